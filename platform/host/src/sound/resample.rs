//! Plays a source at any speed, by cubic interpolation.

use super::Frame;
use super::source::Source;

/// A position is in source frames with this many bits of fraction, so that it never drifts.
const FRACTION: u32 = 32;

/// The frames around a position: one before, and two after.
const TAPS: usize = 4;

/// The weights are looked up by this many bits of the fraction. Working them out for each frame took over twice as
/// long, and the rounding is 77 dB below a tone of 1 kHz.
const PHASE_BITS: u32 = 10;

/// The Catmull-Rom weights of the taps. Each is there twice, for left and right, which lets the compiler use vectors.
static WEIGHTS: [[f32; 2 * TAPS]; 1 << PHASE_BITS] = {
    let (mut table, mut phase) = ([[0.0; 2 * TAPS]; 1 << PHASE_BITS], 0);
    while phase < table.len() {
        let t = phase as f32 / table.len() as f32;
        let (a, b) = (((1.0 - 0.5 * t) * t - 0.5) * t, (1.5 * t - 2.5) * t * t + 1.0);
        let (c, d) = (((2.0 - 1.5 * t) * t + 0.5) * t, (0.5 * t - 0.5) * t * t);
        table[phase] = [a, a, b, b, c, c, d, d];
        phase += 1;
    }
    table
};

pub(super) struct Resampler {
    source: Source,
    /// The source from the first tap on.
    window: Vec<Frame>,
    fraction: u64,
    /// The silent frames added since the source ended.
    padding: usize,
}

impl Resampler {
    pub(super) fn new(source: Source) -> Self {
        Self { source, window: vec![[0.0; 2]], fraction: 0, padding: 0 }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.padding >= self.window.len()
    }

    /// Adds the next frames to `out`, whose rate is `rate`, with gains that slide from `from` to `to`.
    pub(super) fn add_to(&mut self, out: &mut [Frame], rate: u32, pitch: f32, from: Frame, to: Frame) {
        let speed = f64::from(pitch) * f64::from(self.source.rate()) / f64::from(rate);
        let step = (speed * (1u64 << FRACTION) as f64).round() as u64;
        let end = self.fraction + step * out.len() as u64;
        let passed = (end >> FRACTION) as usize;
        self.fill_window(passed + TAPS);
        if from != [0.0; 2] || to != [0.0; 2] {
            interpolate(self.window.as_flattened(), self.fraction, step, out, from, to);
        }
        self.window.drain(..passed);
        self.fraction = end & ((1 << FRACTION) - 1);
    }

    fn fill_window(&mut self, length: usize) {
        if self.padding == 0 {
            self.source.read(length - self.window.len(), &mut self.window);
        }
        self.padding += length - self.window.len();
        self.window.resize(length, [0.0; 2]);
    }
}

fn interpolate(samples: &[f32], mut position: u64, step: u64, out: &mut [Frame], from: Frame, to: Frame) {
    let slope = [0, 1].map(|side| (to[side] - from[side]) / out.len() as f32);
    let mut gain = from;
    for frame in out {
        let first = 2 * (position >> FRACTION) as usize;
        let taps = &samples[first..first + 2 * TAPS];
        let weights = &WEIGHTS[(position as u32 >> (FRACTION - PHASE_BITS)) as usize];
        let sums: [f32; TAPS] = std::array::from_fn(|at| taps[at] * weights[at] + taps[at + TAPS] * weights[at + TAPS]);
        for side in 0..2 {
            gain[side] += slope[side];
            frame[side] += (sums[side] + sums[side + 2]) * gain[side];
        }
        position += step;
    }
}
