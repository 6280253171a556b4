//! DC6: Diablo II's run-length sprites.

use super::canvas::{Area, Budget, Canvas, frame_count};
use crate::formats::bytes::Bytes;
use crate::report::Fault;

const END_OF_ROW: u8 = 0x80;

pub fn recognize(bytes: &[u8]) -> bool {
    matches!(bytes, [6, 0, 0, 0, _, 0, 0, 0, 0, 0, 0, 0, ..])
}

/// The number of directions, and all the frames in the file's order.
pub fn decode(bytes: &[u8]) -> Result<(usize, Vec<Canvas>), Fault> {
    let mut header = Bytes::new(bytes, 16);
    let directions = header.size()?;
    let count = frame_count(16, directions, header.size()?)?;
    let (mut pixels, mut runs) = (Budget::default(), Budget::default());
    let frames = (0..count).map(|_| frame(Bytes::new(bytes, header.size()?), &mut pixels, &mut runs));
    Ok((directions, frames.collect::<Result<_, _>>()?))
}

fn frame(mut bytes: Bytes, pixels: &mut Budget, runs: &mut Budget) -> Result<Canvas, Fault> {
    let at = bytes.at;
    let top_first = bytes.i32()? != 0;
    let size = [bytes.i32()?.into(), bytes.i32()?.into()];
    let area = Area::standing(at, [bytes.i32()?, bytes.i32()?], size)?;
    bytes.take(8)?;
    let length = bytes.size()?;
    let mut data = bytes.part(length)?;

    let mut canvas = Canvas::new(at, area, pixels)?;
    let (mut x, mut row) = (0, 0);
    while !data.is_empty() {
        let at = data.at;
        runs.spend(at, 1)?;
        match data.u8()? {
            END_OF_ROW => (x, row) = (0, row + 1),
            skip if skip > END_OF_ROW => x += usize::from(skip - END_OF_ROW),
            count => {
                let y = if top_first { row } else { area.height.wrapping_sub(row + 1) };
                canvas.draw(at, [x, y], data.take(count.into())?)?;
                x += usize::from(count);
            }
        }
    }
    Ok(canvas)
}
