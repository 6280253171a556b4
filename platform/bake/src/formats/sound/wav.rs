//! WAV: whole numbers of 8 to 32 bits and floats of 32 or 64, with plain or extensible headers.

use super::{Samples, Sound, check_layout, to_16_bits};
use crate::formats::{Decoded, riff};
use crate::report::Fault;
use hound::Sample;
use hound::SampleFormat::{Float, Int};

const PCM: u16 = 1;
const FLOAT: u16 = 3;
const EXTENSIBLE: u16 = 0xfffe;

pub fn recognize(bytes: &[u8]) -> bool {
    riff::has_form(bytes, b"WAVE")
}

/// `hound` reads the samples but not the chunks, since it loses its place after one of odd length, such as a title.
pub fn decode(bytes: &[u8]) -> Result<Decoded<Sound>, Fault> {
    let broken = |cause: &str| Fault::new(cause, "export it again as WAV");
    if !recognize(bytes) {
        return Err(broken("it is not a WAV sound, whatever its name says"));
    }
    let format = riff::chunk(bytes, b"fmt ").map(|chunk| chunk.body).filter(|body| body.len() >= 16);
    let format = format.ok_or_else(|| broken("its format chunk is missing or cut short"))?;
    let word = |at: usize| format.get(at..at + 2).map_or(0, |pair| u16::from_le_bytes([pair[0], pair[1]]));
    let (channels, rate) = (word(2), u32::from(word(4)) | u32::from(word(6)) << 16);
    check_layout(rate, channels)?;
    let encoding = if word(0) == EXTENSIBLE { word(24) } else { word(0) };
    // Samples of 12 or 20 bits fill the top of their bytes, so they read as wider ones.
    let width = word(14).div_ceil(8).max(word(12) / channels);
    if !matches!((encoding, width), (PCM, 1..=4) | (FLOAT, 4 | 8)) {
        let cause = format!("its encoding, number {encoding} with {} bits, is not plain PCM or float", word(14));
        return Err(Fault::new(cause, "export it again as 16-bit PCM"));
    }

    let data = riff::chunk(bytes, b"data").ok_or_else(|| broken("its data chunk is missing"))?;
    // A program that writes to a pipe cannot go back for the length, and leaves a huge one.
    if data.body.len() < data.claimed as usize && data.claimed < 0x7fff_0000 {
        return Err(broken(&format!("its data chunk is cut short, at {} bytes of {}", data.body.len(), data.claimed)));
    }
    let frames = data.body.len() / usize::from(width * channels);
    let samples = data.body.chunks_exact(width.into()).take(frames * usize::from(channels));
    let samples = samples.map(|bytes| sample(bytes, encoding)).collect::<Result<Vec<_>, _>>();
    let samples = Samples::Pcm(samples.map_err(|error| broken(&format!("a sample is unreadable ({error})")))?);
    let mut decoded = Decoded::from(Sound { rate, channels, frames: frames as u64, samples });
    if frames == 0 {
        decoded.warnings.push(broken("it has no samples"));
    }
    Ok(decoded)
}

fn sample(mut bytes: &[u8], encoding: u16) -> hound::Result<i16> {
    let width = bytes.len() as u16;
    Ok(to_16_bits(match (encoding, bytes.first_chunk()) {
        (FLOAT, Some(&double)) => f64::from_le_bytes(double),
        (FLOAT, None) => f32::read(&mut bytes, Float, width, 32)?.into(),
        _ => f64::from(i32::read(&mut bytes, Int, width, 8 * width)?) / f64::from(1u32 << (8 * width - 1)),
    }))
}
