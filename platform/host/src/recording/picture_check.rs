//! Five bytes that tell whether a picture is the recorded one, and if not, about where it differs.
//!
//! The screen is cut into 16 columns and 9 rows. Each has one bit of hash, and the whole picture has the other 15. A
//! changed column flips its bit only half of the time, but the bits are salted with the tick, so a few ticks show all.

use super::state_check::scramble;
use crate::display::Picture;

const COLUMNS: usize = 16;
const ROWS: usize = 9;

pub(crate) type PictureCheck = [u8; 5];

/// Where band number `index` of `count` starts along a side.
fn edge(index: usize, count: usize, side: u32) -> usize {
    index * side as usize / count
}

pub(crate) fn of(Picture { size: [width, height], pixels }: Picture, tick: u64) -> PictureCheck {
    let (mut bits, blank) = (0, crc32fast::Hasher::new());
    for row in 0..ROWS {
        let mut cells: [_; COLUMNS] = std::array::from_fn(|_| blank.clone());
        for y in edge(row, ROWS, height)..edge(row + 1, ROWS, height) {
            let line = &pixels[y * width as usize..];
            for (column, cell) in cells.iter_mut().enumerate() {
                cell.update(bytemuck::cast_slice(
                    &line[edge(column, COLUMNS, width)..edge(column + 1, COLUMNS, width)],
                ));
            }
        }
        for (column, cell) in cells.into_iter().enumerate() {
            let hash = scramble(scramble(tick) ^ ((row * COLUMNS + column) as u64) << 32 ^ u64::from(cell.finalize()));
            bits ^= hash & (1 << column | 1 << (COLUMNS + row) | u64::MAX << (COLUMNS + ROWS));
        }
    }
    std::array::from_fn(|byte| (bits >> (byte * 8)) as u8)
}

/// The columns and rows that are known to differ.
#[derive(Default)]
pub(crate) struct Region(u32);

impl Region {
    pub(crate) fn add(&mut self, recorded: PictureCheck, found: PictureCheck) {
        self.0 |= u32::from_le_bytes(std::array::from_fn(|byte| recorded[byte] ^ found[byte]));
    }

    /// The first and last x, and the first and last y. Along a side of which nothing is known, that is all of it.
    pub(crate) fn bounds(&self, [width, height]: [u32; 2]) -> [[usize; 2]; 2] {
        [(self.0, COLUMNS, width), (self.0 >> COLUMNS, ROWS, height)].map(|(bits, count, side)| {
            let mut bands = (0..count).filter(|band| bits >> band & 1 != 0);
            let (first, last) = (bands.clone().next().unwrap_or(0), bands.next_back().unwrap_or(count - 1));
            [edge(first, count, side), edge(last + 1, count, side).saturating_sub(1)]
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_changed_pixel_is_seen_at_once_and_placed_within_a_few_ticks() {
        let (size, recorded) = ([160, 90], vec![0xff10_2030; 160 * 90]);
        for (x, y) in [(0, 0), (159, 89), (73, 41)] {
            let (mut found, mut region) = (recorded.clone(), Region::default());
            found[y * 160 + x] += 1;
            for tick in 0..12 {
                let [recorded, found] = [&recorded, &found].map(|pixels| of(Picture { size, pixels }, tick));
                assert_ne!(recorded, found);
                region.add(recorded, found);
            }
            assert_eq!(region.bounds(size), [x, y].map(|at| [at / 10 * 10, at / 10 * 10 + 9]));
        }
    }

    #[test]
    fn a_screen_smaller_than_the_grid_is_covered() {
        let check = |pixel| of(Picture { size: [1, 1], pixels: &[pixel] }, 0);
        assert_ne!(check(1), check(2));
    }
}
