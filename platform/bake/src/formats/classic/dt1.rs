//! DT1: Diablo II's floors and walls, each made of blocks 32 pixels wide.

use super::canvas::{Area, Budget, Canvas, frame_count};
use crate::formats::bytes::{Bytes, damaged};
use crate::report::Fault;
use std::collections::BTreeMap;

const ANIMATED: i16 = 0x100;
const DIAMOND: i16 = 1;

/// One tile, or the frames of an animated one.
pub struct Tile {
    /// Type, style and sequence, by which a map asks for it.
    pub key: [i32; 3],
    pub frames: Vec<Canvas>,
}

pub fn recognize(bytes: &[u8]) -> bool {
    bytes.starts_with(&[7, 0, 0, 0, 6, 0, 0, 0])
}

/// In the file's order, except that an animation's frames are gathered where the first of them is.
pub fn decode(bytes: &[u8]) -> Result<Vec<Tile>, Fault> {
    let mut header = Bytes::new(bytes, 268);
    let count = frame_count(268, 1, header.size()?)?;
    let mut headers = Bytes::new(bytes, header.size()?);
    let (mut pixels, mut work) = (Budget::default(), Budget::default());
    let mut tiles = Vec::new();
    let mut animations = BTreeMap::new();
    for _ in 0..count {
        let start = headers.part(96)?.at;
        let field = |offset| Bytes::new(bytes, start + offset);
        let key = [field(20).i32()?, field(24).i32()?, field(28).i32()?];
        let canvas = draw(bytes, field(72).size()?, field(80).size()?, &mut pixels, &mut work)?;
        let is_animated = field(6).i16()? & ANIMATED != 0;
        let place = if is_animated { *animations.entry(key).or_insert(tiles.len()) } else { tiles.len() };
        if place == tiles.len() {
            tiles.push((key, Vec::new()));
        }
        tiles[place].1.push((field(32).i32()?, canvas));
    }
    let in_order = |(key, mut frames): (_, Vec<(i32, Canvas)>)| {
        frames.sort_by_key(|frame| frame.0);
        Tile { key, frames: frames.into_iter().map(|frame| frame.1).collect() }
    };
    Ok(tiles.into_iter().map(in_order).collect())
}

/// A row of pixels, placed from the tile's origin.
struct Run<'a> {
    at: usize,
    area: Area,
    indices: &'a [u8],
}

/// The header's size is not that of the blocks, so the runs are walked twice: to measure, then to draw.
fn draw(bytes: &[u8], table: usize, count: usize, pixels: &mut Budget, work: &mut Budget) -> Result<Canvas, Fault> {
    let mut bounds = None;
    runs(bytes, table, count, work, |run| {
        bounds = Some(Area::around(run.at, bounds.into_iter().chain([run.area]))?);
        Ok(())
    })?;
    let bounds = bounds.unwrap_or_default();
    let mut canvas = Canvas::new(table, bounds, pixels)?;
    runs(bytes, table, count, &mut Budget::default(), |Run { at, area, indices }| {
        canvas.draw(at, [(area.left - bounds.left) as usize, (area.top - bounds.top) as usize], indices)
    })?;
    Ok(canvas)
}

fn runs(
    bytes: &[u8],
    table: usize,
    count: usize,
    work: &mut Budget,
    mut visit: impl FnMut(Run) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut headers = Bytes::new(bytes, table);
    for _ in 0..count {
        let start = headers.part(20)?.at;
        let field = |offset| Bytes::new(bytes, start + offset);
        let [left, top] = [field(0).i16()?, field(2).i16()?].map(i64::from);
        let length = field(10).size()?;
        let mut data = Bytes::new(bytes, table.saturating_add(field(16).size()?)).part(length)?;
        work.spend(start, 20 + length)?;
        let mut run = |data: &mut Bytes, x: i64, y: i64, count: i64| {
            let (at, indices) = (data.at, data.take(count as usize)?);
            visit(Run { at, area: Area::new(at, [left + x, top + y], [count, 1])?, indices })
        };
        if field(8).i16()? == DIAMOND {
            for y in 0..15i64 {
                let inset = 2 * (y - 7).abs();
                run(&mut data, inset, y, 32 - 2 * inset)?;
            }
            continue;
        }
        let (mut x, mut y) = (0, 0);
        while !data.is_empty() {
            match [data.u8()?, data.u8()?].map(i64::from) {
                [0, 0] => (x, y) = (0, y + 1),
                [skip, 0] => x += skip,
                [skip, count] if x + skip + count > 32 => return Err(damaged(data.at, "a run leaves its block")),
                [skip, count] => {
                    run(&mut data, x + skip, y, count)?;
                    x += skip + count;
                }
            }
        }
    }
    Ok(())
}
