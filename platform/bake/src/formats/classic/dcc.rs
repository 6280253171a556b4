//! DCC: Diablo II's animations, in cells of about 4×4 pixels with four colours each.
//!
//! A direction is decoded in two passes over all its frames: first each cell's colours, then its pixels.

use super::canvas::{Area, Budget, Canvas, frame_count};
use crate::formats::bytes::{Bits, Bytes, damaged};
use crate::report::Fault;
use std::ops::Range;

const FIELD_WIDTHS: [u32; 16] = [0, 1, 2, 4, 6, 8, 10, 12, 14, 16, 20, 24, 26, 28, 30, 32];

/// A cell's colours, as places in the list of used indices. `None` repeats the frame before.
type Codes = Option<[u8; 4]>;

pub fn recognize(bytes: &[u8]) -> bool {
    matches!(bytes, [0x74, 6, _, _, _, _, _, 1, 0, 0, 0, ..])
}

/// The number of directions, and all the frames in the file's order.
pub fn decode(bytes: &[u8]) -> Result<(usize, Vec<Canvas>), Fault> {
    let mut header = Bytes::new(bytes, 2);
    let (directions, count) = (header.u8()?.into(), header.size()?);
    let mut frames = Vec::with_capacity(frame_count(2, directions, count)?);
    header.take(8)?;
    let starts = (0..directions).map(|_| header.size()).collect::<Result<Vec<_>, _>>()?;

    // Every header is checked before any pixel is made.
    let (mut pixels, mut boxes) = (Budget::default(), Budget::default());
    let mut all = Vec::new();
    for &start in &starts {
        let end = starts.iter().copied().filter(|&other| other > start).fold(bytes.len(), usize::min);
        let direction = Direction::read(Bits::new(&bytes[..end], start), count)?;
        boxes.spend(start, direction.bounds.pixels())?;
        direction.frames.iter().try_for_each(|frame| pixels.spend(start, frame.pixels()))?;
        all.push(direction);
    }
    for mut direction in all {
        let codes = direction.colors()?;
        direction.draw(codes, &mut frames)?;
    }
    Ok((directions, frames))
}

struct Direction<'a> {
    frames: Vec<Area>,
    bounds: Area,
    /// The palette indices that it uses.
    used: Vec<u8>,
    equal: Option<Bits<'a>>,
    masks: Bits<'a>,
    types: Option<Bits<'a>>,
    raw: Bits<'a>,
    pixels: Bits<'a>,
}

impl<'a> Direction<'a> {
    fn read(mut bits: Bits<'a>, count: usize) -> Result<Self, Fault> {
        let start = bits.byte();
        bits.take(32)?;
        let (has_raw, has_equal) = (bits.flag()?, bits.flag()?);
        let frames = frame_headers(&mut bits, count)?;
        let mut length = |present| if present { bits.take(20).map(|length| length as usize) } else { Ok(0) };
        let [equal, masks, types, raw] = [length(has_equal)?, length(true)?, length(has_raw)?, length(has_raw)?];
        let mut used = Vec::new();
        for index in 0..=255 {
            used.extend(bits.flag()?.then_some(index));
        }
        Ok(Self {
            bounds: Area::around(start, frames.iter().copied())?,
            frames,
            used,
            equal: Some(bits.part(equal)?).filter(|_| equal > 0),
            masks: bits.part(masks)?,
            types: Some(bits.part(types)?).filter(|_| types > 0),
            raw: bits.part(raw)?,
            pixels: bits,
        })
    }

    fn colors(&mut self) -> Result<Vec<Codes>, Fault> {
        let mut slots: Vec<Codes> = vec![None; slot_count(self.bounds)];
        let mut all = Vec::new();
        for frame in 0..self.frames.len() {
            for cell in cells(self.bounds, self.frames[frame]) {
                let codes = self.cell_colors(slots[cell.slot])?;
                slots[cell.slot] = codes.or(slots[cell.slot]);
                all.push(codes);
            }
        }
        let streams = [self.equal.as_ref(), Some(&self.masks), self.types.as_ref(), Some(&self.raw)];
        match streams.into_iter().flatten().find(|stream| stream.left() > 0) {
            Some(stream) => Err(damaged(stream.byte(), "a stream is longer than its frames need")),
            None => Ok(all),
        }
    }

    fn cell_colors(&mut self, before: Codes) -> Result<Codes, Fault> {
        let flag = |stream: &mut Option<Bits>| stream.as_mut().map_or(Ok(false), Bits::flag);
        let mask = match before {
            None => 15,
            Some(_) if flag(&mut self.equal)? => return Ok(None),
            Some(_) => self.masks.take(4)?,
        };
        let is_raw = mask != 0 && flag(&mut self.types)?;
        let (mut list, mut length, mut previous) = ([0; 4], 0, 0);
        while length < mask.count_ones() as usize {
            let code = if is_raw { self.raw.take(8)? } else { previous + self.step()? };
            if code == previous {
                break;
            } else if code as usize >= self.used.len() {
                return Err(damaged(self.pixels.byte(), "a cell has a colour that its direction does not list"));
            }
            (list[length], previous) = (code as u8, code);
            length += 1;
        }
        let mut newest_first = list[..length].iter().copied().rev();
        let mut codes = before.unwrap_or_default();
        for place in (0..4).filter(|place| mask >> place & 1 == 1) {
            codes[place] = newest_first.next().unwrap_or(0);
        }
        Ok(Some(codes))
    }

    /// How far a code is above the one before.
    fn step(&mut self) -> Result<u32, Fault> {
        let mut sum = 0;
        loop {
            let part = self.pixels.take(4)?;
            sum += part;
            if part < 15 || sum > 255 {
                return Ok(sum);
            }
        }
    }

    fn draw(mut self, codes: Vec<Codes>, frames: &mut Vec<Canvas>) -> Result<(), Fault> {
        let bounds = self.bounds;
        let mut canvas = vec![0; bounds.pixels()];
        let mut sizes = vec![[0; 2]; slot_count(bounds)];
        let mut codes = codes.into_iter();
        for &area in &self.frames {
            for (cell, codes) in cells(bounds, area).zip(&mut codes) {
                let size = [cell.columns.len() as u8, cell.rows.len() as u8];
                let same_size = std::mem::replace(&mut sizes[cell.slot], size) == size;
                let colors = match codes {
                    None if same_size => continue,
                    None => [0; 4],
                    Some(codes) => codes.map(|code| self.used.get(usize::from(code)).copied().unwrap_or(0)),
                };
                let selector = if colors[0] == colors[1] { 0 } else { 1 + u32::from(colors[1] != colors[2]) };
                for y in cell.rows {
                    let row = &mut canvas[y * bounds.width..][cell.columns.clone()];
                    if selector == 0 {
                        row.fill(colors[0]);
                        continue;
                    }
                    let choices = self.pixels.take(selector * row.len() as u32)?;
                    for (x, pixel) in (0..).zip(row) {
                        *pixel = colors[(choices >> (x * selector) & ((1 << selector) - 1)) as usize];
                    }
                }
            }
            let [left, top] = corner(bounds, area);
            let mut pixels = Vec::with_capacity(area.pixels());
            for y in (top..top + area.height).filter(|_| area.width > 0) {
                pixels.extend_from_slice(&canvas[y * bounds.width + left..][..area.width]);
            }
            frames.push(Canvas { area, pixels });
        }
        Ok(())
    }
}

fn frame_headers(bits: &mut Bits, count: usize) -> Result<Vec<Area>, Fault> {
    let mut widths = [0; 7];
    for width in &mut widths {
        *width = FIELD_WIDTHS[bits.take(4)? as usize];
    }
    let [unused, width, height, x, y, optional, coded] = widths;
    let mut frames = Vec::new();
    let mut optional_bytes = 0usize;
    for _ in 0..count {
        let at = bits.byte();
        bits.take(unused)?;
        let size = [bits.take(width)?.into(), bits.take(height)?.into()];
        frames.push(Area::standing(at, [bits.signed(x)?, bits.signed(y)?], size)?);
        optional_bytes = optional_bytes.saturating_add(bits.take(optional)? as usize);
        bits.take(coded)?;
        if bits.flag()? {
            let cause = format!("at byte {at}, a frame is stored bottom up, whose layout is not known");
            return Err(Fault::new(cause, "convert the file to DC6 or PNG"));
        }
    }
    if optional_bytes > 0 {
        bits.align();
        bits.part(optional_bytes.saturating_mul(8))?;
    }
    Ok(frames)
}

/// A piece of a frame, measured in its direction's bounds.
struct Cell {
    columns: Range<usize>,
    rows: Range<usize>,
    /// The 4×4 square of the bounds that holds its top left pixel.
    slot: usize,
}

fn slot_count(bounds: Area) -> usize {
    bounds.width.div_ceil(4) * bounds.height.div_ceil(4)
}

fn corner(bounds: Area, frame: Area) -> [usize; 2] {
    [(frame.left - bounds.left) as usize, (frame.top - bounds.top) as usize]
}

fn cells(bounds: Area, frame: Area) -> impl Iterator<Item = Cell> {
    let [left, top] = corner(bounds, frame);
    strips(top, if frame.width == 0 { 0 } else { frame.height }).flat_map(move |rows| {
        strips(left, frame.width).map(move |columns| {
            let slot = rows.start / 4 * bounds.width.div_ceil(4) + columns.start / 4;
            Cell { columns, rows: rows.clone(), slot }
        })
    })
}

/// Cuts at multiples of four, except that a last strip of one pixel joins the strip before.
fn strips(mut start: usize, length: usize) -> impl Iterator<Item = Range<usize>> {
    let end = start + length;
    std::iter::from_fn(move || {
        let line = start / 4 * 4 + 4;
        let strip = start..if line + 1 >= end { end } else { line };
        start = strip.end;
        (!strip.is_empty()).then_some(strip)
    })
}

#[test]
fn a_last_strip_of_one_pixel_is_merged() {
    let cases: [(_, _, &[usize]); 5] =
        [(0, 5, &[5]), (0, 6, &[4, 2]), (0, 9, &[4, 5]), (3, 2, &[2]), (3, 7, &[1, 4, 2])];
    for (start, length, expected) in cases {
        assert_eq!(strips(start, length).map(|strip| strip.len()).collect::<Vec<_>>(), expected);
    }
}
