//! What every sound is made of: ringing tones, filtered noise and sums of them. Times are in seconds.

use crate::math::{Dice, smooth};
use std::f32::consts::TAU;

/// Frames a second. Nothing here has much to say above 16 kHz, and the sounds are embedded in the program.
pub const RATE: f32 = 32_000.;

/// One channel, with samples in `-1..1`.
pub type Signal = Vec<f32>;

pub fn frames(seconds: f32) -> usize {
    (seconds * RATE).round() as usize
}

/// Calls `at` with the time of each frame.
pub fn sampled(seconds: f32, at: impl FnMut(f32) -> f32) -> Signal {
    (0..frames(seconds)).map(|i| i as f32 / RATE).map(at).collect()
}

/// Mixes `part` in from `start`, and grows `whole` to hold it.
pub fn add(whole: &mut Signal, start: f32, part: &[f32], gain: f32) {
    let start = frames(start);
    whole.resize(whole.len().max(start + part.len()), 0.);
    for (sum, sample) in whole[start..].iter_mut().zip(part) {
        *sum += sample * gain;
    }
}

/// A struck tone that falls by a factor of e every `decay`, until it is 60 dB down.
pub fn ring(hertz: f32, decay: f32) -> Signal {
    sampled(decay * 7., |t| (TAU * (hertz * t).fract()).sin() * (-t / decay).exp() * smooth(0., 0.002, t))
}

/// A puff of noise around a frequency, which dies away like a [`ring`].
pub fn puff(dice: &mut Dice, hertz: f32, sharpness: f32, attack: f32, decay: f32) -> Signal {
    let mut band = Band::default();
    sampled(attack + decay * 7., |t| band.hiss(dice, hertz, sharpness) * smooth(0., attack, t) * (-t / decay).exp())
}

/// A state-variable band-pass filter, which stays stable while its frequency moves.
#[derive(Default)]
pub struct Band {
    band: f32,
    low: f32,
}

impl Band {
    /// The next sample of noise around `hertz`. `sharpness` is the filter's Q; neither changes the loudness much.
    pub fn hiss(&mut self, dice: &mut Dice, hertz: f32, sharpness: f32) -> f32 {
        let g = (TAU / 2. * hertz / RATE).tan();
        let band = (self.band + g * (dice.range(-1., 1.) - self.low)) / (1. + g * (g + 1. / sharpness));
        self.low += 2. * g * band;
        self.band = 2. * band - self.band;
        band / (g * sharpness).sqrt()
    }
}

/// Cuts a sound to `seconds`, fading over the last `fade` of them.
pub fn ended(mut signal: Signal, seconds: f32, fade: f32) -> Signal {
    signal.resize(frames(seconds), 0.);
    for (i, sample) in signal.iter_mut().rev().enumerate() {
        *sample *= smooth(0., fade, i as f32 / RATE);
    }
    signal
}

/// Makes a loop: whatever rings on past `seconds` is heard over the start, as it would be on a second playing.
pub fn wrapped(signal: &[f32], seconds: f32) -> Signal {
    let mut lap = vec![0.; frames(seconds)];
    signal.chunks(lap.len()).for_each(|part| add(&mut lap, 0., part, 1.));
    lap
}

/// Takes out the offset and the rumble below about 30 Hz, which use up range and cannot be heard.
pub fn centred(signal: &[f32]) -> Signal {
    let mut drift = 0.;
    let centre = |sample: &f32| {
        drift += (sample - drift) * TAU * 30. / RATE;
        sample - drift
    };
    signal.iter().map(centre).collect()
}

/// Scales the channels together so that the highest sample is at `decibels` of full scale.
pub fn levelled<const N: usize>(channels: [Signal; N], decibels: f32) -> [Signal; N] {
    let peak = channels.iter().flatten().fold(f32::MIN_POSITIVE, |peak, sample| sample.abs().max(peak));
    let gain = 10_f32.powf(decibels / 20.) / peak;
    channels.map(|channel| channel.iter().map(|sample| sample * gain).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrapped_sound_is_what_repeating_it_settles_into() {
        let tone = ring(441.3, 0.03);
        let mut repeated = Signal::new();
        (0..4).for_each(|lap| add(&mut repeated, lap as f32 * 0.1, &tone, 1.));
        let lap = wrapped(&tone, 0.1);
        assert_eq!(lap.len(), 3200);
        assert!(lap.iter().zip(&repeated[9600..]).all(|(a, b)| (a - b).abs() < 1e-6));
    }
}
