//! IDX and GRP: run-length sprites in one file, and where each ends in another.

use super::canvas::{Area, Budget, Canvas, frame_count};
use crate::formats::bytes::Bytes;
use crate::report::Fault;

/// Index 0 is a colour here, so a clear pixel is `None`.
pub fn decode(index: &[u8], pack: &[u8]) -> Result<Vec<Canvas<Option<u8>>>, Fault> {
    let mismatch = |cause: String| Fault::new(cause, "use the index and the pack that were made together");
    let (ends, []) = index.as_chunks() else {
        return Err(mismatch(format!("its index has {} bytes, which is not a multiple of four", index.len())));
    };
    let mut frames = Vec::with_capacity(frame_count(0, 1, ends.len())?);
    let mut budget = Budget::default();
    let mut start = 0;
    for (number, &end) in ends.iter().enumerate() {
        // Some tools mark an empty entry with 0.
        let end = Some(u32::from_le_bytes(end) as usize).filter(|&end| end > 0).unwrap_or(start);
        if !(start..=pack.len()).contains(&end) {
            let length = pack.len();
            return Err(mismatch(format!("its index puts entry {number} at bytes {start} to {end}, of {length}")));
        }
        frames.push(sprite(Bytes::new(&pack[..end], start), &mut budget)?);
        start = end;
    }
    Ok(frames)
}

fn sprite(mut bytes: Bytes, budget: &mut Budget) -> Result<Canvas<Option<u8>>, Fault> {
    let at = bytes.at;
    if bytes.is_empty() {
        // It stays, as an empty frame, because maps know sprites by number.
        return Canvas::new(at, Area::default(), budget);
    }
    let [width, height, x, y] = [bytes.i16()?, bytes.i16()?, bytes.i16()?, bytes.i16()?].map(i64::from);
    let mut canvas = Canvas::new(at, Area::new(at, [-x, -y], [width, height])?, budget)?;
    for y in 0..canvas.area.height {
        let length = bytes.u8()?;
        let mut row = bytes.part(length.into())?;
        let mut x = 0;
        while !row.is_empty() {
            x += usize::from(row.u8()?);
            let count = if row.is_empty() { 0 } else { row.u8()?.into() };
            canvas.draw(row.at, [x, y], row.take(count)?)?;
            x += count;
        }
    }
    Ok(canvas)
}
