//! The sounds of a fight, and of what comes after it.

use super::effects::{finished, with_echoes};
use super::instruments::{chime, drum, horn, viols};
use super::score::pitch;
use super::signal::{Band, Signal, add, puff, ring, sampled};
use crate::math::{Dice, noise, smooth, v};
use std::f32::consts::{PI, TAU};

type Sound = (&'static str, fn() -> Signal);

pub const ALL: [Sound; 14] = [
    ("slash", slash),
    ("thrust", thrust),
    ("fire-spell", fire),
    ("frost", frost),
    ("lightning", lightning),
    ("heal", heal),
    ("poison", poison),
    ("knife", knife),
    ("hit", || finished(&thud(&mut Dice::new(70), 130.), 0.2, -8.)),
    ("fall", fall),
    ("victory", victory),
    ("defeat", defeat),
    ("item", || finished(&with_echoes(chimes(&["A5", "D6", "A6"], 0.07, 0.14), 0.6, 0.3), 0.6, -12.)),
    ("anvil", || finished(&with_echoes(clang(&mut Dice::new(71), 1175., 0.16), 0.6, 0.2), 0.6, -10.)),
];

/// Air rushing by, gliding between two pitches.
fn whoosh(dice: &mut Dice, seconds: f32, [from, to]: [f32; 2]) -> Signal {
    let mut air = Band::default();
    sampled(seconds, |t| air.hiss(dice, from * (to / from).powf(t / seconds), 2.5) * (PI * t / seconds).sin().powi(2))
}

fn thud(dice: &mut Dice, hertz: f32) -> Signal {
    let mut thud = ring(hertz, 0.035);
    add(&mut thud, 0., &puff(dice, hertz * 3.5, 1., 0.002, 0.025), 1.);
    add(&mut thud, 0., &puff(dice, 2200., 1., 0.0005, 0.008), 0.5);
    thud
}

/// Struck steel, whose partials are not in tune with each other.
fn clang(dice: &mut Dice, hertz: f32, decay: f32) -> Signal {
    let mut steel = puff(dice, 4000., 1., 0.0003, 0.006);
    for (ratio, gain) in [(1., 0.6), (1.47, 0.4), (2.09, 0.35), (2.83, 0.2)] {
        add(&mut steel, 0., &ring(hertz * ratio, decay / ratio), gain);
    }
    steel
}

fn chimes(notes: &[&str], gap: f32, decay: f32) -> Signal {
    let mut run = Signal::new();
    for (i, name) in notes.iter().enumerate() {
        add(&mut run, i as f32 * gap, &chime(pitch(name), decay), 1.);
    }
    run
}

fn crackle(sound: &mut Signal, dice: &mut Dice, [from, to]: [f32; 2], gain: f32) {
    for _ in 0..40 {
        let (time, hertz) = (dice.range(from, to), dice.range(1200., 6000.));
        add(sound, time, &puff(dice, hertz, 2., 0.0002, 0.002), gain * dice.range(0.2, 1.));
    }
}

fn slash() -> Signal {
    let dice = &mut Dice::new(72);
    let mut sound = whoosh(dice, 0.15, [3600., 700.]);
    add(&mut sound, 0.09, &clang(dice, 2350., 0.07), 0.7);
    finished(&sound, 0.35, -9.)
}

fn thrust() -> Signal {
    let dice = &mut Dice::new(73);
    let mut sound = whoosh(dice, 0.11, [600., 3200.]);
    add(&mut sound, 0.09, &thud(dice, 170.), 0.9);
    add(&mut sound, 0.09, &clang(dice, 1760., 0.04), 0.5);
    finished(&sound, 0.3, -9.)
}

fn knife() -> Signal {
    let dice = &mut Dice::new(74);
    let mut sound = Signal::new();
    for turn in [0., 1., 2., 3.] {
        add(&mut sound, turn * 0.06, &whoosh(dice, 0.07, [3400. - turn * 400., 1800.]), 1. - turn * 0.2);
    }
    finished(&sound, 0.28, -13.)
}

fn fire() -> Signal {
    let dice = &mut Dice::new(75);
    let mut sound = whoosh(dice, 0.25, [200., 1300.]);
    add(&mut sound, 0.08, &puff(dice, 110., 1., 0.04, 0.2), 1.2);
    add(&mut sound, 0.08, &puff(dice, 520., 0.7, 0.05, 0.22), 0.9);
    crackle(&mut sound, dice, [0.12, 0.65], 0.6);
    finished(&sound, 0.8, -7.)
}

fn frost() -> Signal {
    let dice = &mut Dice::new(76);
    let mut sound = whoosh(dice, 0.25, [2500., 7000.]);
    crackle(&mut sound, dice, [0., 0.2], 1.);
    add(&mut sound, 0.1, &chimes(&["A6", "E7", "D7"], 0.03, 0.12), 0.5);
    for _ in 0..16 {
        add(&mut sound, dice.range(0.35, 0.55), &chime(dice.range(2400., 5200.), 0.04), 0.3);
    }
    finished(&with_echoes(sound, 0.8, 0.3), 0.8, -10.)
}

fn lightning() -> Signal {
    let dice = &mut Dice::new(77);
    let [mut arc, mut thunder]: [Band; 2] = Default::default();
    let mut sound = sampled(1., |t| {
        let buzz = 0.5 + 0.5 * (TAU * 73. * t).sin().signum();
        arc.hiss(dice, 3000., 0.6) * buzz * smooth(0.4, 0., t) * 0.6
            + thunder.hiss(dice, 170. - 100. * t, 0.9)
                * smooth(0.05, 0.14, t)
                * (1. - t)
                * (0.6 + 0.3 * noise(v(t * 18., 0., 0.)))
    });
    add(&mut sound, 0.1, &puff(dice, 1500., 0.5, 0.001, 0.05), 1.4);
    finished(&sound, 1., -6.)
}

fn heal() -> Signal {
    let mut sound = chimes(&["F5", "A5", "C6", "F6", "A6"], 0.075, 0.22);
    add(&mut sound, 0., &viols(&mut Dice::new(78), pitch("F4"), 0.45), 0.6);
    finished(&with_echoes(sound, 1., 0.4), 1., -11.)
}

/// A hiss, and bubbles, which rise in pitch as they near the surface.
fn poison() -> Signal {
    let dice = &mut Dice::new(79);
    let mut sound = Signal::new();
    add(&mut sound, 0., &whoosh(dice, 0.6, [4200., 2000.]), 0.2);
    for i in 0..13 {
        let hertz = dice.range(190., 560.);
        let bubble =
            sampled(0.1, |t| (TAU * hertz * t * (1. + 7. * t)).sin() * (-t * 48.).exp() * smooth(0., 0.004, t));
        add(&mut sound, i as f32 * 0.04 + dice.range(0., 0.03), &bubble, dice.range(0.5, 1.));
    }
    finished(&sound, 0.7, -11.)
}

/// The knees, then the body, in time with the clip.
fn fall() -> Signal {
    let dice = &mut Dice::new(80);
    let mut sound = Signal::new();
    add(&mut sound, 0., &whoosh(dice, 0.33, [900., 250.]), 0.2);
    for (time, hertz, gain) in [(0.2, 110., 0.4), (0.33, 70., 1.), (0.44, 90., 0.35)] {
        add(&mut sound, time, &thud(dice, hertz), gain);
    }
    add(&mut sound, 0.37, &clang(dice, 1900., 0.04), 0.15);
    finished(&sound, 0.7, -8.)
}

/// Horn chords, each with its start and its length, over a drum on the last.
fn fanfare(chords: &[(f32, f32, &str)], seconds: f32) -> Signal {
    let dice = &mut Dice::new(81);
    let mut sound = Signal::new();
    for &(start, length, chord) in chords {
        chord.split(' ').for_each(|name| add(&mut sound, start, &horn(dice, pitch(name), length), 0.4));
    }
    add(&mut sound, chords[chords.len() - 1].0, &drum(dice, pitch("D2"), 1.), 0.6);
    finished(&with_echoes(sound, 1.5, 0.35), seconds, -7.)
}

fn victory() -> Signal {
    let chords =
        [(0., 0.1, "A4"), (0.15, 0.1, "A4"), (0.3, 0.25, "F4 Bb4"), (0.6, 0.25, "G4 C5"), (0.9, 0.9, "D4 F#4 A4 D5")];
    fanfare(&chords, 2.3)
}

fn defeat() -> Signal {
    fanfare(&[(0., 0.35, "D4 F4"), (0.4, 0.35, "Bb3 E4"), (0.8, 0.35, "A3 C#4"), (1.2, 0.8, "D3 F3 D4")], 2.4)
}
