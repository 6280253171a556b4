//! The town's sounds and its tune.

use super::effects::{finished, with_echoes};
use super::instruments::{chime, flute, lute, viols};
use super::score::{Part, Score, pitch};
use super::signal::{Band, Signal, add, ended, puff, ring, sampled};
use crate::math::{Dice, smooth};

pub fn effects() -> Vec<(String, Signal)> {
    let steps =
        (1..=4).flat_map(|n| [(format!("step-stone-{n}"), on_stone(n)), (format!("step-wood-{n}"), on_wood(n))]);
    let others =
        [("jump", jump()), ("land", land()), ("door", door()), ("lift", lift()), ("pop", pop()), ("errand", errand())];
    steps.chain(others.map(|(name, sound)| (name.into(), sound))).collect()
}

/// A hard heel and a scuff of the sole, between walls.
fn on_stone(number: i32) -> Signal {
    let dice = &mut Dice::new(100 + number);
    let size = dice.range(0.85, 1.15);
    let mut step = puff(dice, 1900. * size, 2.5, 0.0005, 0.006);
    add(&mut step, 0., &ring(150. * size, 0.01), 0.6);
    add(&mut step, 0., &puff(dice, 700. * size, 2., 0.001, 0.012), 0.7);
    add(&mut step, 0.05 * size, &puff(dice, 2800. * size, 1., 0.008, 0.012), 0.2);
    finished(&with_echoes(step, 0.4, 0.2), 0.22, -13.)
}

/// A hollow board, struck.
fn knock(dice: &mut Dice, hertz: f32) -> Signal {
    let mut knock = puff(dice, hertz * 7., 1.5, 0.001, 0.008);
    for (overtone, decay, gain) in [(1., 0.03, 1.3), (2.3, 0.02, 0.9), (3.9, 0.012, 0.5)] {
        add(&mut knock, 0., &ring(hertz * overtone, decay), gain);
    }
    knock
}

fn on_wood(number: i32) -> Signal {
    let dice = &mut Dice::new(110 + number);
    let hertz = dice.range(105., 135.);
    let mut step = knock(dice, hertz);
    add(&mut step, 0.06, &knock(dice, hertz * 1.2), 0.35);
    finished(&step, 0.2, -12.)
}

fn jump() -> Signal {
    let (dice, mut cloth) = (&mut Dice::new(120), Band::default());
    let mut sound =
        sampled(0.25, |t| cloth.hiss(dice, 500. + t * 4000., 1.5) * smooth(0., 0.07, t) * smooth(0.25, 0.07, t));
    add(&mut sound, 0., &puff(dice, 900., 1., 0.004, 0.015), 1.5);
    finished(&sound, 0.25, -16.)
}

fn land() -> Signal {
    let dice = &mut Dice::new(121);
    let mut sound = ring(78., 0.035);
    add(&mut sound, 0., &puff(dice, 260., 1., 0.003, 0.03), 0.9);
    add(&mut sound, 0.03, &puff(dice, 1500., 1., 0.002, 0.02), 0.35);
    finished(&sound, 0.28, -9.)
}

/// A latch, and a hinge that sticks and slips ever faster.
fn door() -> Signal {
    let dice = &mut Dice::new(122);
    let mut sound = knock(dice, 140.);
    add(&mut sound, 0.03, &ring(2350., 0.012), 0.7);
    let mut time = 0.12;
    while time < 0.75 {
        let gain = smooth(0.1, 0.3, time) * smooth(0.78, 0.55, time) * dice.range(0.3, 0.5);
        add(&mut sound, time, &ring(760., 0.004), gain);
        add(&mut sound, time, &ring(1430., 0.003), gain * 0.7);
        time += dice.range(0.9, 1.1) / (30. + 420. * time * time);
    }
    finished(&with_echoes(sound, 0.5, 0.2), 0.9, -11.)
}

/// A jolt, and then a ratchet over rumbling timber.
fn lift() -> Signal {
    let (dice, mut drum) = (&mut Dice::new(123), Band::default());
    let mut sound = sampled(1.8, |t| drum.hiss(dice, 110., 3.) * smooth(0., 0.3, t) * 0.35);
    add(&mut sound, 0., &knock(dice, 75.), 1.);
    for tooth in 1..14 {
        add(&mut sound, tooth as f32 * 0.125, &knock(dice, 330. + (tooth % 2) as f32 * 50.), 0.3);
        add(&mut sound, tooth as f32 * 0.125, &ring(dice.range(2500., 3300.), 0.015), 0.12);
    }
    finished(&sound, 1.8, -11.)
}

/// A firework's report, and its crackle.
fn pop() -> Signal {
    let dice = &mut Dice::new(124);
    let mut sound = puff(dice, 420., 0.6, 0.0005, 0.04);
    add(&mut sound, 0., &ring(70., 0.06), 0.9);
    for _ in 0..40 {
        let (time, hertz) = (dice.range(0.15, 0.8), dice.range(1800., 5500.));
        add(&mut sound, time, &puff(dice, hertz, 1.5, 0.0002, 0.002), 0.4 * (1. - time));
    }
    finished(&with_echoes(sound, 1., 0.35), 1., -7.)
}

fn errand() -> Signal {
    let mut sound = Signal::new();
    for (i, name) in ["A4", "D5", "F#5", "A5"].into_iter().enumerate() {
        add(&mut sound, i as f32 * 0.1, &chime(pitch(name), 0.2 + i as f32 * 0.05), 1.);
    }
    finished(&with_echoes(sound, 1., 0.35), 1.3, -11.)
}

fn bell(_: &mut Dice, hertz: f32, _seconds: f32) -> Signal {
    ended(chime(hertz, 0.7), 3., 1.5)
}

/// A lamplighter's round at a walking pace: the lute begins, the flute goes on, and a far bell marks the phrases.
pub fn tune() -> [Signal; 2] {
    const CHORDS: &str = "
        D3 A3 D4 F4    | G2 G3 B3 D4 | D3 A3 D4 F4 | C3 G3 C4 E4  | F2 F3 A3 C4   | A2 E3 A3 C4 |
        Bb2 F3 Bb3 D4  | F2 F3 A3 C4 | C3 G3 C4 E4 | G2 G3 Bb3 D4 | A2 E3 A3 C#4 | D3 A3 D4 F4";
    const OPENING: &str = "
        A4:2 F4:1 G4:1 A4:2 D5:2 | B4:3 A4:1 G4:4 | F4:2 A4:2 D5:2 F5:2 | E5:3 D5:1 C5:4 |
        A4:2 C5:1 D5:1 C5:2 A4:2 | E4:3 G4:1 A4:4";
    const ROUND: &str = "
        D5:3 F5:1 Bb5:2 A5:1 G5:1 | A5:4 F5:2 -:1 C5:1 | E5:2 G5:2 C6:2 G5:2 | Bb5:3 A5:1 G5:2 D5:2 |
        E5:2 A5:2 G5:1 F5:1 E5:2  | D5:6 -:2";
    let lute = Part { instrument: lute, gain: 0.45, pan: -0.25 };
    let mut score = Score::new(84., 8., 12);
    score.melody(Part { gain: 0.85, pan: 0.1, ..lute }, 0, OPENING);
    score.melody(Part { instrument: flute, gain: 0.36, pan: 0.2 }, 6, ROUND);
    let bell = Part { instrument: bell, gain: 0.1, pan: 0.4 };
    score.melody(bell, 0, "D5:8 | -:8 | A4:8 | -:8 | C5:8 | -:8 | D5:8");
    score.chords(lute, CHORDS, &[(0., 0), (1., 1), (2., 2), (3., 3), (4., 1), (6., 2)]);
    score.chords(Part { instrument: viols, gain: 0.11, pan: 0.2 }, CHORDS, &[(0., 0), (0., 2)]);
    score.perform(2.6, -10.)
}
