//! The sprites of Diablo II and of Jin Yong Qun Xia Zhuan. They hold indices, but no palette.

mod canvas;
mod dc6;
mod dcc;
mod dt1;
mod grp;

pub use {dc6::recognize as is_dc6, dcc::recognize as is_dcc, dt1::recognize as is_dt1};

use super::Decoded;
use super::sprite::{Animation, Frame, Order, Picture, Pixels, Sprite};
use crate::report::Fault;
use canvas::Canvas;
use std::collections::BTreeMap;

/// 80/256 of a frame in each tick of 40 ms.
const TILE_FRAME_MS: u32 = 128;

pub fn decode_dc6(bytes: &[u8]) -> Result<Decoded<Sprite>, Fault> {
    require(is_dc6(bytes), "DC6")?;
    turned(dc6::decode(bytes)?)
}

pub fn decode_dcc(bytes: &[u8]) -> Result<Decoded<Sprite>, Fault> {
    require(is_dcc(bytes), "DCC")?;
    turned(dcc::decode(bytes)?)
}

/// Each tile is an animation, of one frame or more, named `TYPE-STYLE-SEQUENCE`.
pub fn decode_dt1(bytes: &[u8]) -> Result<Decoded<Sprite>, Fault> {
    require(is_dt1(bytes), "DT1 of version 7.6")?;
    let (mut frames, mut animations, mut variants) = (Vec::new(), Vec::new(), BTreeMap::new());
    for tile in dt1::decode(bytes)? {
        let [kind, style, sequence] = tile.key;
        let name = match variants.entry(tile.key).and_modify(|count| *count += 1).or_insert(1) {
            1 => format!("{kind}-{style}-{sequence}"),
            variant => format!("{kind}-{style}-{sequence}-{variant}"),
        };
        let first = frames.len() as u32;
        let timed = |canvas| Frame { duration_ms: TILE_FRAME_MS, ..frame(canvas, Pixels::Bare) };
        frames.extend(tile.frames.into_iter().map(timed));
        animations.push(Animation { name, first, last: frames.len() as u32 - 1, order: Order::Forward, repeat: 0 });
    }
    Sprite::new(frames, 1, animations).map(Decoded::from)
}

pub fn decode_grp(index: Option<&[u8]>, pack: &[u8]) -> Result<Decoded<Sprite>, Fault> {
    let index = index.ok_or_else(|| Fault::new("its index is missing", "put the .idx of the same name beside it"))?;
    let frames = grp::decode(index, pack)?.into_iter().map(|canvas| frame(canvas, Pixels::Masked));
    Sprite::new(frames.collect(), 1, Vec::new()).map(Decoded::from)
}

fn require(is_right: bool, format: &str) -> Result<(), Fault> {
    let fault = || Fault::new(format!("it is not a {format}, whatever its name says"), "extract or export it again");
    is_right.then_some(()).ok_or_else(fault)
}

fn frame<P>(Canvas { area, pixels }: Canvas<P>, wrap: fn(Vec<P>) -> Pixels) -> Frame {
    let picture = Picture { width: area.width as u32, height: area.height as u32, pixels: wrap(pixels) };
    Frame { picture, offset: [area.left, area.top], duration_ms: 0 }
}

/// Puts Diablo's directions in our order.
fn turned((directions, canvases): (usize, Vec<Canvas>)) -> Result<Decoded<Sprite>, Fault> {
    let length = canvases.len() / directions;
    let mut frames: Vec<_> = canvases.into_iter().enumerate().collect();
    frames.sort_by_key(|(number, _)| clockwise(number / length, directions));
    let frames = frames.into_iter().map(|(_, canvas)| frame(canvas, Pixels::Bare)).collect();
    let source_directions = (0..directions).map(|direction| clockwise(direction, directions) as u32).collect();
    Ok(Sprite { source_directions, ..Sprite::new(frames, directions as u32, Vec::new())? }.into())
}

/// Where a direction comes, clockwise from south. Diablo stores the four diagonals, then south, west, north and
/// east, then the eight between all those, and so on, each group clockwise.
fn clockwise(direction: usize, count: usize) -> usize {
    match direction {
        _ if !matches!(count, 8 | 16 | 32 | 64) => direction,
        0..4 => (2 * direction + 1) * count / 8,
        4..8 => (direction - 4) * count / 4,
        _ => {
            let group = 1 << direction.ilog2();
            (2 * (direction - group) + 1) * count / (2 * group)
        }
    }
}
