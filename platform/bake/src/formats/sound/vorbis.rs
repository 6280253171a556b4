//! Ogg Vorbis. An effect is decoded now, and music is left compressed.

use super::{Samples, Sound, check_layout, to_16_bits};
use crate::formats::Decoded;
use crate::formats::bytes::Bits;
use crate::report::Fault;
use lewton::audio::{PreviousWindowRight, get_decoded_sample_count, read_audio_packet_generic};
use lewton::header::{IdentHeader, SetupHeader, read_header_ident, read_header_setup};
use lewton::samples::InterleavedSamples;
use ogg::PacketReader;
use std::io::Cursor;

const MAX_EFFECT_SECONDS: u64 = 10;
/// Ten seconds of stereo at 192 kHz.
const MAX_EFFECT_SAMPLES: u64 = 3_840_000;
/// Encoders use well under a million.
const MAX_CODEBOOK_VALUES: u64 = 1 << 22;

pub fn recognize(bytes: &[u8]) -> bool {
    bytes.starts_with(b"OggS")
}

pub fn decode(bytes: &[u8]) -> Result<Decoded<Sound>, Fault> {
    // `lewton` panics on a few malformed streams whose checksums are nonetheless right.
    std::panic::catch_unwind(|| read(bytes)).unwrap_or_else(|_| Err(broken("its packets are malformed")))
}

fn read(bytes: &[u8]) -> Result<Decoded<Sound>, Fault> {
    if !recognize(bytes) || !bytes.windows(7).take(512).any(|window| window == b"\x01vorbis") {
        return Err(broken("it is not Ogg Vorbis, though it may be Opus or FLAC"));
    }
    let mut reader = PacketReader::new(Cursor::new(bytes));
    let (ident, setup, serial) = headers(&mut reader)?;
    let (rate, channels) = (ident.audio_sample_rate, u16::from(ident.audio_channels));
    check_layout(rate, channels)?;
    let longest_effect = (MAX_EFFECT_SECONDS * u64::from(rate)).min(MAX_EFFECT_SAMPLES / u64::from(channels));

    // Every page's checksum is verified, and the packets are measured without being decoded.
    let (mut effect, mut frames, mut is_first) = (Vec::new(), 0, true);
    let end = loop {
        let damaged = |error: &dyn std::fmt::Display| {
            broken(format!("it is damaged or cut short after {:.2} s ({error})", frames as f64 / f64::from(rate)))
        };
        let Some(packet) = reader.read_packet().map_err(|error| damaged(&error))? else { break None };
        if packet.stream_serial() != serial {
            continue;
        }
        let end = packet.last_in_stream().then(|| packet.absgp_page());
        if !packet.data.is_empty() {
            let count = get_decoded_sample_count(&ident, &setup, &packet.data).map_err(|error| damaged(&error))?;
            // The first packet only primes the overlap.
            frames += if std::mem::take(&mut is_first) { 0 } else { count as u64 };
            // The last packet's padding may pass the limit, by less than the longest block.
            effect.extend((frames <= longest_effect + 8192).then_some(packet.data));
        }
        if end.is_some() {
            break end;
        }
    };
    if matches!(reader.read_packet(), Ok(Some(packet)) if packet.first_in_stream()) {
        return Err(broken("it is several sounds joined end to end"));
    }

    // The last page says where the padding begins.
    let frames = end.map_or(frames, |end| end.min(frames));
    let samples = if frames > longest_effect {
        Samples::Vorbis(bytes.to_vec())
    } else {
        let (mut overlap, mut samples) = (PreviousWindowRight::new(), Vec::new());
        for packet in effect {
            let block: InterleavedSamples<f32> = read_audio_packet_generic(&ident, &setup, &packet, &mut overlap)
                .map_err(|error| broken(format!("a packet is damaged ({error})")))?;
            samples.extend(block.samples.into_iter().map(|sample| to_16_bits(sample.into())));
        }
        samples.resize(frames as usize * usize::from(channels), 0);
        Samples::Pcm(samples)
    };
    let mut decoded = Decoded::from(Sound { rate, channels, frames, samples });
    decoded.warnings.extend(end.is_none().then(|| broken("it has no last page, so it may be cut short")));
    Ok(decoded)
}

/// `lewton` allocates whatever a header claims, so the comments are skipped and the codebooks measured first.
fn headers(reader: &mut PacketReader<Cursor<&[u8]>>) -> Result<(IdentHeader, SetupHeader, u32), Fault> {
    let damaged = |error: &dyn std::fmt::Display| broken(format!("its headers are damaged ({error})"));
    let mut next = || reader.read_packet_expected().map_err(|error| damaged(&error));
    let (first, _comments, third) = (next()?, next()?, next()?);
    let ident = read_header_ident(&first.data).map_err(|error| damaged(&error))?;
    if !codebooks_fit(Bits::new(&third.data, 7)).unwrap_or(false) {
        return Err(broken("its codebooks are damaged or too large"));
    }
    let setup = read_header_setup(&third.data, ident.audio_channels, (ident.blocksize_0, ident.blocksize_1));
    Ok((ident, setup.map_err(|error| damaged(&error))?, first.stream_serial()))
}

/// Steps over each codebook, adding up the values that it would unpack to.
fn codebooks_fit(mut bits: Bits) -> Result<bool, Fault> {
    let mut total = 0;
    for _ in 0..=bits.take(8)? {
        let (_sync, dimensions, entries) = (bits.take(24)?, bits.take(16)?, bits.take(24)?);
        total += u64::from(entries) * u64::from(dimensions.max(4));
        if dimensions == 0 || total > MAX_CODEBOOK_VALUES {
            return Ok(false);
        }
        let is_ordered = bits.flag()?;
        if is_ordered {
            bits.take(5)?;
            let mut left = entries;
            while left > 0 {
                left = left.saturating_sub(bits.take(left.ilog2() + 1)?);
            }
        } else {
            let is_sparse = bits.flag()?;
            for _ in 0..entries {
                if !is_sparse || bits.flag()? {
                    bits.take(5)?;
                }
            }
        }
        let values = match bits.take(4)? {
            0 => continue,
            1 => (1..=entries).take_while(|side| side.saturating_pow(dimensions) <= entries).count(),
            _ => (entries * dimensions) as usize,
        };
        bits.part(64)?;
        let width = bits.take(4)? as usize + 1;
        bits.part(1 + values * width)?;
    }
    Ok(true)
}

fn broken(cause: impl Into<String>) -> Fault {
    Fault::new(cause, "export it again as Ogg Vorbis")
}
