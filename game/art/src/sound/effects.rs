//! Sound effects. Those with a pitch use notes that suit the music's D minor.

use super::instruments::{chime, lute, viols};
use super::reverb::reverb;
use super::score::pitch;
use super::signal::{Band, Signal, add, centred, ended, levelled, puff, ring, sampled, wrapped};
use crate::math::{Dice, noise, smooth, v};
use std::f32::consts::FRAC_PI_2;

/// A sound that plays once, and ends in silence.
pub fn finished(sound: &[f32], seconds: f32, decibels: f32) -> Signal {
    let [sound] = levelled([ended(centred(sound), seconds, seconds * 0.4)], decibels);
    sound
}

pub fn with_echoes(mut sound: Signal, seconds: f32, gain: f32) -> Signal {
    let [echoes, _] = reverb(&sound, seconds);
    add(&mut sound, 0., &echoes, gain);
    sound
}

/// A loop: the flutter of flames, the hiss of sap, and wood that ticks and now and then snaps.
pub fn fire() -> Signal {
    const SECONDS: f32 = 6.;
    let dice = &mut Dice::new(31);
    let [mut roar, mut lick, mut sap]: [Band; 3] = Default::default();
    let mut fire = sampled(SECONDS + 1., |t| {
        let gust = |speed: f32, row: f32| 0.5 + 0.5 * noise(v(t * speed, row, 0.));
        let flames = roar.hiss(dice, 95., 0.9) * (0.04 + 0.04 * gust(7., 1.))
            + lick.hiss(dice, 280. + 300. * gust(2., 2.), 0.8) * 0.045 * gust(1.3, 3.) * gust(11., 4.)
            + sap.hiss(dice, 4500., 0.7) * 0.016 * gust(0.9, 5.) * gust(37., 6.);
        // The extra second wraps onto the first. Unrelated noises keep their loudness under a sine-shaped fade.
        flames * (t.min(SECONDS + 1. - t).min(1.) * FRAC_PI_2).sin()
    });
    for _ in 0..120 {
        // Crackles come in runs, and few of them are loud.
        let (mut time, size) = (dice.range(0., SECONDS), 0.08 + 0.5 * dice.range(0., 1.).powi(4));
        for _ in 0..dice.pick(&[1, 1, 1, 2, 3]) {
            let (hertz, decay) = (900. * dice.range(0., 3.).exp2(), dice.range(0.0005, 0.002) + size * 0.004);
            add(&mut fire, time, &puff(dice, hertz, 1.6, 0.0001, decay), size * dice.range(0.4, 1.));
            time += dice.range(0.006, 0.06);
        }
    }
    let [fire] = levelled([wrapped(&centred(&fire), SECONDS)], -6.);
    fire
}

/// A boot on packed earth: the heel, then the sole, each grinding a little grit.
pub fn step(number: i32) -> Signal {
    let dice = &mut Dice::new(40 + number);
    let mut step = Signal::new();
    for (time, weight) in [(0., 1.), (dice.range(0.05, 0.075), dice.range(0.4, 0.55))] {
        let size = dice.range(0.85, 1.2);
        add(&mut step, time, &ring(105. * size, 0.014), weight * 0.7);
        add(&mut step, time, &puff(dice, 300. * size, 1., 0.004, 0.018), weight * 0.8);
        add(&mut step, time, &puff(dice, 1100. * size, 0.8, 0.012, 0.028), 0.16);
        for _ in 0..22 {
            let (delay, hertz) = (dice.range(0., 1.).powi(2) * 0.09, dice.range(1400., 5000.));
            add(&mut step, time + delay, &puff(dice, hertz, 2., 0.0003, 0.0012), dice.range(0.2, 1.) * (0.16 - delay));
        }
    }
    finished(&step, 0.2, -11.)
}

/// A tap on wood, short enough to be heard many times a second.
pub fn menu_move() -> Signal {
    let mut tap = ring(pitch("A5"), 0.014);
    add(&mut tap, 0., &ring(pitch("A4"), 0.02), 0.6);
    add(&mut tap, 0., &ring(2420., 0.005), 0.2);
    finished(&tap, 0.11, -12.)
}

pub fn menu_accept() -> Signal {
    finished(&two_notes("A4", "D5"), 0.55, -12.)
}

pub fn menu_back() -> Signal {
    finished(&two_notes("D4", "A3"), 0.42, -13.)
}

fn two_notes(first: &str, second: &str) -> Signal {
    let dice = &mut Dice::new(51);
    let mut notes = ended(lute(dice, pitch(first), 0.1), 0.16, 0.12);
    add(&mut notes, 0.075, &ended(lute(dice, pitch(second), 0.3), 0.45, 0.45), 1.);
    with_echoes(notes, 0.6, 0.25)
}

/// A rush of air and climbing chimes while the runes light, and then a chord that hangs.
pub fn waypoint() -> Signal {
    /// How long the stones' animation takes.
    const WAKING: f32 = 0.6;
    let dice = &mut Dice::new(61);
    let mut air = Band::default();
    let mut sound = sampled(1.6, |t| {
        air.hiss(dice, 250. * (t.min(1.) * 4.5).exp2(), 4.) * smooth(0., WAKING, t) * smooth(1.4, WAKING, t) * 0.25
    });
    for (i, name) in ["D5", "G5", "A5", "D6", "E6", "A6"].into_iter().enumerate() {
        add(&mut sound, WAKING * i as f32 / 6., &chime(pitch(name), 0.3), 0.14 + 0.02 * i as f32);
    }
    for name in ["D3", "A3", "D4", "A4"] {
        add(&mut sound, 0.25, &ended(viols(dice, pitch(name), 1.6), 1.9, 1.4), 0.3);
    }
    for (name, gain) in [("D5", 0.45), ("A5", 0.3), ("E6", 0.18), ("D7", 0.1)] {
        add(&mut sound, WAKING, &chime(pitch(name), 0.6), gain);
    }
    finished(&with_echoes(sound, 2., 0.5), 2.6, -7.)
}
