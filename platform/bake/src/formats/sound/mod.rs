//! Sounds, at their own rate and with their own channels.

pub mod vorbis;
pub mod wav;

use crate::report::Fault;

const MAX_CHANNELS: u16 = 8;
const MAX_RATE: u32 = 768_000;

/// A sound at its own rate.
pub struct Sound {
    pub rate: u32,
    pub channels: u16,
    pub frames: u64,
    pub samples: Samples,
}

pub enum Samples {
    /// Interleaved.
    Pcm(Vec<i16>),
    /// A whole Ogg file, to be streamed.
    Vorbis(Vec<u8>),
}

fn check_layout(rate: u32, channels: u16) -> Result<(), Fault> {
    if (1..=MAX_RATE).contains(&rate) && (1..=MAX_CHANNELS).contains(&channels) {
        return Ok(());
    }
    let remedy = format!("export it with 1 to {MAX_CHANNELS} channels, at {MAX_RATE} Hz or less");
    Err(Fault::new(format!("its header claims {channels} channels at {rate} Hz"), remedy))
}

/// Rounds a sample whose full scale is 1, and clips it.
fn to_16_bits(sample: f64) -> i16 {
    (sample * 32768.0).round() as i16
}
