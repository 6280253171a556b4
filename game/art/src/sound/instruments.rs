//! Instruments. Each is a sum of partials, which keeps it exactly in tune and free of aliasing.

use super::signal::{Band, RATE, Signal, add, ended, puff, ring, sampled};
use crate::math::{Dice, noise, smooth, v};
use std::f32::consts::{PI, TAU};

/// A gut string, stopped after `seconds`.
pub fn lute(dice: &mut Dice, hertz: f32, seconds: f32) -> Signal {
    let mut string = Signal::new();
    // Plucking at this fraction of the length silences the partials that have a node there.
    let place = dice.range(0.13, 0.19);
    let sustain = 0.9 * (220. / hertz).sqrt();
    for k in (1..=18).map(|k| k as f32).take_while(|k| k * hertz < 7000.) {
        // Stiffness sharpens the high partials, and they die first.
        let partial = hertz * k * (1. + 0.00004 * k * k);
        let decay = sustain / (1. + 0.12 * (k - 1.) + (partial / 1500.).powi(2));
        add(&mut string, 0., &ring(partial, decay), (PI * k * place).sin() / k.powf(1.25));
    }
    add(&mut string, 0., &puff(dice, 1800., 1., 0.001, 0.005), 0.08);
    add(&mut string, 0., &ring(185., 0.025), 0.08);
    ended(string, seconds + 0.3, 0.3)
}

/// A small chime, with the partials of a free bar.
pub fn chime(hertz: f32, decay: f32) -> Signal {
    let mut bar = Signal::new();
    for (ratio, gain) in [(1., 1.), (1.003, 0.3), (2.756, 0.2), (5.404, 0.05)] {
        if hertz * ratio < RATE * 0.45 {
            add(&mut bar, 0., &ring(hertz * ratio, decay / ratio), gain);
        }
    }
    bar
}

/// A deep drum, with the partials of a kettledrum's skin.
pub fn drum(dice: &mut Dice, hertz: f32, _seconds: f32) -> Signal {
    let mut skin = puff(dice, 200., 2., 0.002, 0.03);
    for (ratio, gain) in [(1., 1.), (1.5, 0.55), (1.99, 0.4), (2.44, 0.18), (2.9, 0.12)] {
        add(&mut skin, 0., &ring(hertz * ratio, 0.3 / ratio), gain);
    }
    skin
}

/// A blown or bowed instrument.
struct Voice {
    harmonics: &'static [f32],
    attack: f32,
    release: f32,
    /// As a fraction of the pitch.
    vibrato: f32,
    breath: f32,
    /// How far each player is from the true pitch, as a fraction of it.
    players: &'static [f32],
}

pub fn flute(dice: &mut Dice, hertz: f32, seconds: f32) -> Signal {
    let voice = Voice {
        harmonics: &[1., 0.3, 0.2, 0.06, 0.035, 0.012],
        attack: 0.07,
        release: 0.1,
        vibrato: 0.005,
        breath: 0.03,
        players: &[0.],
    };
    voice.play(dice, hertz, seconds)
}

pub fn horn(dice: &mut Dice, hertz: f32, seconds: f32) -> Signal {
    let voice = Voice {
        harmonics: &[0.8, 0.75, 0.5, 0.33, 0.2, 0.12, 0.07, 0.04, 0.02, 0.01],
        attack: 0.08,
        release: 0.14,
        vibrato: 0.0015,
        breath: 0.008,
        players: &[0.],
    };
    voice.play(dice, hertz, seconds)
}

pub fn viols(dice: &mut Dice, hertz: f32, seconds: f32) -> Signal {
    let voice = Voice {
        harmonics: &[1., 0.6, 0.36, 0.3, 0.2, 0.12, 0.13, 0.1, 0.06, 0.05, 0.04, 0.03, 0.02, 0.01],
        attack: 0.35,
        release: 0.45,
        vibrato: 0.0025,
        breath: 0.01,
        players: &[-0.003, 0., 0.0035],
    };
    voice.play(dice, hertz, seconds)
}

impl Voice {
    fn play(&self, dice: &mut Dice, hertz: f32, seconds: f32) -> Signal {
        let mut section = Signal::new();
        for error in self.players {
            add(&mut section, 0., &self.solo(dice, hertz * (1. + error), seconds), 1. / self.players.len() as f32);
        }
        section
    }

    fn solo(&self, dice: &mut Dice, hertz: f32, seconds: f32) -> Signal {
        let (mut phase, quiver, seed) = (dice.range(0., 1.), dice.range(4.6, 5.4), dice.range(0., 99.));
        let mut air = Band::default();
        sampled(seconds + self.release, |t| {
            // A player finds the note from just below, lets it swell, and only then adds vibrato.
            let wander = noise(v(t * 4., seed, 0.));
            let vibrato = (TAU * quiver * t).sin() * smooth(0.2, 0.8, t) * self.vibrato;
            let bend = vibrato + 0.001 * wander - 0.008 * smooth(0.06, 0., t);
            phase = (phase + hertz * (1. + bend) / RATE).fract();
            let swell = 0.8 + 0.2 * (PI * (t / seconds).min(1.)).sin() + 0.04 * wander + vibrato * 12.;
            let level = smooth(0., self.attack, t) * smooth(seconds + self.release, seconds - 0.03, t) * swell;
            let breath = air.hiss(dice, hertz * 2., 1.5) * self.breath * (1. + 3. * smooth(0.1, 0., t));
            (self.wave(phase, 0.55 + 0.45 * level) + breath) * level
        })
    }

    /// Each harmonic is scaled by `brightness` once more than the last, since quiet playing is also duller.
    fn wave(&self, phase: f32, brightness: f32) -> f32 {
        let (mut sum, mut gain) = (0., 1.);
        for (i, harmonic) in self.harmonics.iter().enumerate() {
            sum += harmonic * gain * (TAU * phase * (i + 1) as f32).sin();
            gain *= brightness;
        }
        sum
    }
}
