//! Reverberation, by a network of delay lines that feed each other.

use super::signal::{RATE, Signal, frames};

/// In frames. They are primes, so that echoes seldom fall together.
const LINES: [usize; 8] = [1009, 1201, 1429, 1637, 1871, 2137, 2411, 2729];
const DIFFUSERS: [usize; 4] = [113, 167, 277, 389];

/// The echoes of `dry` in the left ear and the right. They fall by 60 dB in `seconds`.
pub fn reverb(dry: &[f32], seconds: f32) -> [Signal; 2] {
    let mut input = dry.to_vec();
    input.resize(dry.len() + frames(seconds * 1.5), 0.);
    DIFFUSERS.iter().for_each(|&length| diffuse(&mut input, length));
    let losses = LINES.map(|length| 0.001_f32.powf(length as f32 / RATE / seconds));
    let mut lines = LINES.map(|length| vec![0.; length]);
    let mut heard = [0_f32; LINES.len()];
    let mut ears = [Signal::new(), Signal::new()];
    for (now, sample) in input.iter().enumerate() {
        for (i, line) in lines.iter().enumerate() {
            // Smoothing on every trip makes the treble die first, as it does in air.
            heard[i] += (line[now % line.len()] * losses[i] - heard[i]) * 0.7;
        }
        // A Householder reflection spreads each line over all the others, and neither adds energy nor loses it.
        let shared = heard.iter().sum::<f32>() * 2. / LINES.len() as f32;
        for (i, line) in lines.iter_mut().enumerate() {
            line[now % LINES[i]] = heard[i] - shared + if i % 3 == 0 { -sample } else { *sample };
        }
        for (i, ear) in ears.iter_mut().enumerate() {
            ear.push((heard[i] - heard[i + 2] + heard[i + 4] - heard[i + 6]) * 0.3);
        }
    }
    ears
}

/// An all-pass filter: it smears a click into many, and leaves the tone alone.
fn diffuse(signal: &mut [f32], length: usize) {
    let mut line = vec![0.; length];
    for (now, sample) in signal.iter_mut().enumerate() {
        let delayed = line[now % length];
        line[now % length] = *sample + 0.6 * delayed;
        *sample = delayed - 0.6 * line[now % length];
    }
}
