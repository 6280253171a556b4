//! PNG images of every colour type and depth.

use super::Decoded;
use super::sprite::{Picture, Pixels, check_size};
use crate::report::Fault;
use png::{ColorType, Decoder, DecodingError, Transformations};
use std::io::Cursor;

pub fn decode(bytes: &[u8]) -> Result<Decoded<Picture>, Fault> {
    if !bytes.starts_with(b"\x89PNG") {
        return Err(Fault::new("it is not a PNG image, whatever its name says", "export it again as PNG"));
    }
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(broken)?;
    let (width, height, indexed) = (header.width, header.height, header.color_type == ColorType::Indexed);
    check_size(width, height, 1)?;

    // Indices are kept as they are, because two entries may share a colour and still cycle differently.
    if !indexed {
        decoder.set_transformations(Transformations::normalize_to_color8());
    }
    let mut reader = decoder.read_info().map_err(broken)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut samples).map_err(broken)?;
    if (frame.width, frame.height) != (width, height) {
        return Err(Fault::new("its first frame does not fill the image", "export it again as a still PNG"));
    }

    let info = reader.info();
    let pixels = if indexed {
        let palette = palette(info.palette.as_deref().unwrap_or_default(), info.trns.as_deref().unwrap_or_default());
        let indices = unpack(samples, frame.line_size, width as usize, frame.bit_depth as usize);
        if usize::from(indices.iter().copied().fold(0, u8::max)) >= palette.len() {
            return Err(Fault::new("a pixel's index is beyond the end of its palette", "export it again"));
        }
        Pixels::Indexed { palette, indices }
    } else {
        Pixels::Direct(samples.chunks_exact(frame.color_type.samples()).map(argb).collect())
    };

    let mut decoded = Decoded::from(Picture { width, height, pixels });
    if info.animation_control.is_some() {
        decoded.warnings.push(Fault::new("only the first frame of an animated PNG is read", "export it as a sheet"));
    }
    Ok(decoded)
}

fn broken(error: DecodingError) -> Fault {
    let cause = match error {
        DecodingError::IoError(_) => "the PNG is cut short".to_owned(),
        _ => format!("the PNG is damaged ({})", error.to_string().trim_end_matches('.')),
    };
    Fault::new(cause, "export it again")
}

fn palette(rgb: &[u8], alpha: &[u8]) -> Vec<u32> {
    let alpha = alpha.iter().copied().chain(std::iter::repeat(255));
    rgb.as_chunks().0.iter().zip(alpha).map(|(&[r, g, b], a)| u32::from_be_bytes([a, r, g, b])).collect()
}

/// Spreads indices of 1, 2, 4 or 8 bits to a byte each.
fn unpack(samples: Vec<u8>, line_size: usize, width: usize, bits: usize) -> Vec<u8> {
    if bits == 8 {
        return samples;
    }
    let index = |row: &[u8], x: usize| (row[x * bits / 8] << (x * bits % 8)) >> (8 - bits);
    samples.chunks_exact(line_size).flat_map(|row| (0..width).map(move |x| index(row, x))).collect()
}

pub(super) fn argb(samples: &[u8]) -> u32 {
    u32::from_be_bytes(match *samples {
        [grey] => [255, grey, grey, grey],
        [grey, a] => [a, grey, grey, grey],
        [r, g, b] => [255, r, g, b],
        [r, g, b, a, ..] => [a, r, g, b],
        [] => [0; 4],
    })
}
