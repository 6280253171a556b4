//! Aseprite's own files, flattened to the frames that it shows.
//!
//! `document` finds the parts of the file, `plan` puts each frame's cels in order, and `painter` draws them.

mod blend;
mod cel;
mod colors;
mod document;
mod painter;
mod plan;
mod reader;
#[cfg(test)]
mod tests;

use super::Decoded;
use super::sprite::{Animation, Frame, Order, Picture, Pixels, Sprite, check_size};
use crate::report::Fault;
use document::{Document, Slice};
use painter::Painter;
use plan::Needs;
use std::collections::HashSet;

/// The mark in the header is only two bytes, so the first frame's must be there too.
pub fn recognize(bytes: &[u8]) -> bool {
    has_header_mark(bytes) && bytes.get(132..134) == Some(&[0xfa, 0xf1])
}

fn has_header_mark(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

pub fn decode(bytes: &[u8]) -> Result<Decoded<Sprite>, Fault> {
    if bytes.starts_with(b"ASEF") {
        return Err(Fault::new("it holds Adobe swatches, not an Aseprite sprite", "export them as .act or .gpl"));
    }
    if !has_header_mark(bytes) {
        return Err(Fault::new("it is not an Aseprite file, whatever its name says", "save it again from Aseprite"));
    }
    let document = Document::read(bytes)?;
    let [width, height] = document.size.map(|side| side as u32);
    check_size(width, height, document.frames.len() as u32)?;
    let needs = Needs::of(&document)?;
    let indexed = document.depth == 1;
    if indexed && document.frames[0].colors.count == 0 {
        return Err(Fault::new("it is indexed but has no palette", "save it again from Aseprite"));
    }

    // Mixing makes colours that are in no palette.
    let keep_indices = indexed && !needs.mixing;
    let painter = Painter::new(&document, keep_indices)?;
    let clear = usize::from(document.transparent_index);
    let pivot = pivot(&document.slices);
    let mut frames = Vec::new();
    for (number, frame) in document.frames.iter().enumerate() {
        let mut palette = frame.colors.entries().to_vec();
        palette.resize(palette.len().max(clear + 1), 0);
        if !(indexed && needs.background) {
            palette[clear] &= 0x00ff_ffff;
        }
        let pixels = if keep_indices {
            let indices = painter.flatten(frame, clear as u32)?.iter().map(|&index| index as u8).collect();
            Pixels::Indexed { palette, indices }
        } else {
            Pixels::Direct(painter.flatten(frame, if palette[clear] >> 24 == 0 { 0 } else { palette[clear] })?)
        };
        let offset = pivot.map_or([0, 0], |slice| offset(slice, number));
        frames.push(Frame {
            picture: Picture { width, height, pixels },
            offset,
            duration_ms: frame.milliseconds.into(),
        });
    }

    let mut warnings = Vec::new();
    let [across, down] = document.pixel_shape;
    if across != down && across.min(down) > 0 {
        let cause = format!("its {across}:{down} pixels are drawn square");
        warnings.push(Fault::new(cause, "resize it, and set square pixels in its properties"));
    }
    let mut sprite = Sprite::new(frames, 1, animations(&document, &mut warnings))?;
    let colors = &document.frames[0].colors;
    if colors.count <= 256 {
        sprite.swatches = colors.entries().to_vec();
    }
    Ok(Decoded { value: sprite, warnings })
}

/// The slice that gives the anchor: one named for that, or else the first with a pivot.
fn pivot(slices: &[Slice]) -> Option<&Slice> {
    let named = |slice: &&Slice| matches!(slice.name.trim().to_lowercase().as_str(), "anchor" | "origin" | "pivot");
    slices.iter().find(named).or_else(|| slices.iter().find(|slice| slice.has_pivot))
}

/// Where the canvas's corner lies from the anchor. Frames before the slice's first key use that key.
fn offset(slice: &Slice, frame: usize) -> [i32; 2] {
    let key = slice.points.range(..=frame).next_back().or(slice.points.first_key_value());
    key.map_or([0, 0], |(_, point)| point.map(|at| (-at).clamp(i32::MIN.into(), i32::MAX.into()) as i32))
}

/// Aseprite lets tags share a name or outlive their frames, so neither is an error.
fn animations(document: &Document, warnings: &mut Vec<Fault>) -> Vec<Animation> {
    let (mut animations, mut names) = (Vec::new(), HashSet::new());
    for tag in &document.tags {
        let name = tag.name.clone();
        let (first, last) = (u32::from(tag.frames[0]), u32::from(tag.frames[1]).min(document.frames.len() as u32 - 1));
        if first > last {
            warnings.push(Fault::new(format!("the tag \"{name}\" has no frames, so it is left out"), "delete it"));
        } else if !names.insert(&tag.name) {
            warnings.push(Fault::new(format!("only the first tag named \"{name}\" is kept"), "rename the others"));
        } else {
            let order = match tag.direction {
                1 => Order::Reverse,
                2 => Order::PingPong,
                3 => Order::PingPongReverse,
                _ => Order::Forward,
            };
            animations.push(Animation { name, first, last, order, repeat: tag.repeat.into() });
        }
    }
    animations
}
