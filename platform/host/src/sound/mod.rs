//! Sound: from a game's requests to a device or a file.
//!
//! On each frame the `director` turns the requests into orders for the `mixer`, which adds up a `voice` for each
//! sound. The `speaker` sends the orders to a thread that feeds the `device`, so sound goes on whatever holds up the
//! frame. A capture's `track` has a mixer of its own, which it runs by the tick.

mod clip;
mod device;
mod director;
pub(crate) mod measure;
mod mixer;
mod resample;
mod source;
mod speaker;
mod track;
mod voice;
mod vorbis;

pub(crate) use speaker::Speaker;
pub(crate) use track::Track;

/// Left and right, whose full scale is ±1.
type Frame = [f32; 2];

/// Frames a second, wherever the choice is ours.
const RATE: u32 = 48_000;

fn to_16_bits(sample: f32) -> i16 {
    (sample * 32_768.0).round() as i16
}

#[cfg(test)]
mod tests;
