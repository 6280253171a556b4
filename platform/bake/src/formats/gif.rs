//! GIF images and animations, played through as a browser would to get whole frames.

#[cfg(test)]
mod tests;

use super::Decoded;
use super::sprite::{Frame, MAX_PIXELS, Picture, Pixels, Sprite, check_size};
use crate::report::Fault;
use gif::{DecodeOptions, DecodingError, DisposalMethod};
use std::io::Read;
use std::ops::Range;

/// Lower than a sheet's limit, as each frame carries a palette.
const MAX_FRAMES: u32 = 65_535;
/// Some programs leave out this last byte, so one is always supplied.
const TRAILER: &[u8] = b";";
/// Marks an index on the canvas, where 0 is transparent.
const DRAWN: u32 = 0x100;

/// What the frames' headers say, found without unpacking a pixel.
struct Survey {
    size: [usize; 2],
    frames: u32,
    /// The palette, if every frame has the same one.
    shared_palette: Option<Vec<u32>>,
    first_transparent: Option<u8>,
    has_trailer: bool,
}

pub fn decode(bytes: &[u8]) -> Result<Decoded<Sprite>, Fault> {
    if !bytes.starts_with(b"GIF8") {
        return Err(Fault::new("it is not a GIF image, whatever its name says", "export it again as GIF"));
    }
    let survey = Survey::of(bytes)?;
    let mut decoder = options().read_info(bytes.chain(TRAILER)).map_err(|error| broken(error, 0))?;
    let mut canvas = vec![0; survey.size[0] * survey.size[1]];
    let (mut frames, mut clipped) = (Vec::new(), false);
    for number in 1..=survey.frames {
        let broken = |error| broken(error, number);
        let Some(patch) = decoder.next_frame_info().map_err(broken)?.cloned() else { break };
        let mut indices = vec![0; decoder.buffer_size()];
        if !indices.is_empty() {
            decoder.read_into_buffer(&mut indices).map_err(broken)?;
        }
        let mut inks = colors(decoder.palette().map_err(broken)?);
        if survey.shared_palette.is_some() {
            inks = (DRAWN..).take(inks.len()).collect();
        }
        // An index beyond the palette draws nothing, like the transparent one.
        inks.resize(256, 0);
        patch.transparent.into_iter().for_each(|index| inks[usize::from(index)] = 0);

        let mut shown = canvas.clone();
        for (row, span) in indices.chunks(usize::from(patch.width).max(1)).zip(spans(&patch, survey.size)) {
            let (inside, outside) = row.split_at(span.len());
            clipped |= outside.iter().any(|&index| inks[usize::from(index)] != 0);
            for (pixel, &index) in shown[span].iter_mut().zip(inside) {
                *pixel = Some(inks[usize::from(index)]).filter(|&ink| ink != 0).unwrap_or(*pixel);
            }
        }
        match patch.dispose {
            DisposalMethod::Previous => {}
            // Browsers clear to transparent, whatever background colour the file names.
            DisposalMethod::Background => spans(&patch, survey.size).for_each(|span| canvas[span].fill(0)),
            DisposalMethod::Any | DisposalMethod::Keep => canvas.copy_from_slice(&shown),
        }

        let pixels = match &survey.shared_palette {
            Some(palette) => indexed(&shown, palette, [survey.first_transparent, patch.transparent]),
            None => Pixels::Direct(shown),
        };
        let [width, height] = survey.size.map(|side| side as u32);
        // Browsers take the two shortest delays to mean that none was chosen.
        let duration_ms = if patch.delay < 2 { 100 } else { u32::from(patch.delay) * 10 };
        frames.push(Frame { picture: Picture { width, height, pixels }, offset: [0, 0], duration_ms });
    }

    let mut decoded = Decoded::from(Sprite::new(frames, 1, Vec::new())?);
    if clipped {
        decoded.warnings.push(Fault::new("pixels outside its canvas are left out", "export it on a larger canvas"));
    }
    if !survey.has_trailer {
        let cause = format!("it has no end mark, so frames after frame {} may be lost", survey.frames);
        decoded.warnings.push(Fault::new(cause, "export it again"));
    }
    Ok(decoded)
}

impl Survey {
    fn of(bytes: &[u8]) -> Result<Self, Fault> {
        let mut options = options();
        options.skip_frame_decoding(true);
        let mut decoder = options.read_info(bytes.chain(TRAILER)).map_err(|error| broken(error, 0))?;
        let mut size = [decoder.width(), decoder.height()].map(u32::from);
        let (mut frames, mut stored_pixels, mut first_transparent, mut shared_palette) = (0, 0, None, None);
        while let Some(patch) = decoder.next_frame_info().map_err(|error| broken(error, frames))? {
            frames += 1;
            let [left, top, width, height] = [patch.left, patch.top, patch.width, patch.height].map(u32::from);
            first_transparent = first_transparent.or(patch.transparent);
            let palette = colors(decoder.palette().map_err(|error| broken(error, frames))?);
            if frames == 1 {
                // Browsers grow the canvas for the first frame, and clip the others.
                size = [size[0].max(left + width).max(1), size[1].max(top + height).max(1)];
                shared_palette = Some(palette);
            } else {
                shared_palette = shared_palette.filter(|shared| *shared == palette);
            }
            check_size(size[0], size[1], frames)?;
            stored_pixels += u64::from(width) * u64::from(height);
            if stored_pixels > MAX_PIXELS || frames > MAX_FRAMES {
                let remedy = format!("split it into files of at most {MAX_FRAMES} frames and {MAX_PIXELS} pixels");
                return Err(Fault::new(format!("it is too large by frame {frames}, of {width}x{height}"), remedy));
            }
        }
        let has_trailer = !decoder.into_inner().into_inner().into_inner().1.is_empty();
        Ok(Self { size: size.map(|side| side as usize), frames, shared_palette, first_transparent, has_trailer })
    }
}

fn options() -> DecodeOptions {
    let mut options = DecodeOptions::new();
    options.allow_unknown_blocks(true);
    options
}

/// Frames count from 1, and 0 is the header.
fn broken(error: DecodingError, frame: u32) -> Fault {
    let place = if frame == 0 { "its header".to_owned() } else { format!("frame {frame}") };
    let cause = match error {
        DecodingError::UnexpectedEof | DecodingError::Io(_) => format!("the GIF is cut short at {place}"),
        _ => format!("the GIF is damaged at {place} ({error})"),
    };
    Fault::new(cause, "export it again")
}

fn colors(rgb: &[u8]) -> Vec<u32> {
    rgb.as_chunks().0.iter().map(|&[r, g, b]| u32::from_be_bytes([255, r, g, b])).collect()
}

/// The part of the canvas that each row of a frame covers.
fn spans(patch: &gif::Frame, [width, height]: [usize; 2]) -> impl Iterator<Item = Range<usize>> {
    let [left, top, columns, rows] = [patch.left, patch.top, patch.width, patch.height].map(usize::from);
    let (left, right) = (left.min(width), (left + columns).min(width));
    (top..top + rows).map(move |y| if y < height { y * width + left..y * width + right } else { 0..0 })
}

/// Gives a canvas of indices a transparent entry. Each frame may declare another, and earlier frames
/// may have drawn with it, so any unused entry will do. Only with none left are the indices given up.
fn indexed(canvas: &[u32], palette: &[u32], declared: [Option<u8>; 2]) -> Pixels {
    let mut used = [false; 2 * DRAWN as usize];
    canvas.iter().for_each(|&pixel| used[pixel as usize] = true);
    let spare = (0..=255).filter(|_| used[0]);
    let clear = declared.into_iter().flatten().chain(spare).find(|&index| !used[DRAWN as usize + usize::from(index)]);
    if used[0] && clear.is_none() {
        let color = |&pixel: &u32| pixel.checked_sub(DRAWN).map_or(0, |index| palette[index as usize]);
        return Pixels::Direct(canvas.iter().map(color).collect());
    }
    let mut palette = palette.to_vec();
    if let Some(clear) = clear.map(usize::from) {
        palette.resize(palette.len().max(clear + 1), 0);
        palette[clear] &= 0x00ff_ffff;
    }
    let indices = canvas.iter().map(|&pixel| if pixel == 0 { clear.unwrap_or(0) } else { pixel as u8 }).collect();
    Pixels::Indexed { palette, indices }
}
