//! The ground of a battle.

use super::Cell;
use serde::{Deserialize, Serialize};

/// The four neighbours, by ascending column and then row.
pub(super) const NEIGHBOURS: [Cell; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

/// The steps between two cells of a field, with nothing in the way. A [`Shape`](super::Shape) reaches by this measure.
pub fn distance(from: Cell, to: Cell) -> i32 {
    (from.0 - to.0).abs() + (from.1 - to.1).abs()
}

/// A rectangle of cells, some of which cannot be walked on. They do not stop attacks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Field {
    width: i32,
    height: i32,
    /// A bit for each cell, since a game's state is copied often.
    blocked: Vec<u32>,
}

impl Field {
    /// An open field. Each side is held within 1 to 256 cells.
    pub fn new(columns: i32, rows: i32) -> Self {
        let (width, height) = (columns.clamp(1, 256), rows.clamp(1, 256));
        Self { width, height, blocked: vec![0; ((width * height) as usize).div_ceil(32)] }
    }

    /// The numbers of columns and rows.
    pub fn size(&self) -> (i32, i32) {
        (self.width, self.height)
    }

    /// Whether the cell is on the field.
    pub fn contains(&self, (x, y): Cell) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y)
    }

    /// Opens a cell, or closes it with an obstacle. One that is off the field stays closed.
    pub fn set_open(&mut self, cell: Cell, is_open: bool) {
        if self.contains(cell) {
            let index = self.index(cell);
            let (bits, bit) = (&mut self.blocked[index / 32], 1 << (index % 32));
            *bits = if is_open { *bits & !bit } else { *bits | bit };
        }
    }

    /// Whether the cell is on the field and has no obstacle.
    pub fn is_open(&self, cell: Cell) -> bool {
        let clear = |index: usize| self.blocked.get(index / 32).is_some_and(|bits| bits >> (index % 32) & 1 == 0);
        self.contains(cell) && clear(self.index(cell))
    }

    pub(super) fn area(&self) -> usize {
        (self.width * self.height) as usize
    }

    /// Columns come first, so that indices ascend as cells do: the order in which ties are broken.
    pub(super) fn index(&self, (x, y): Cell) -> usize {
        (x * self.height + y) as usize
    }

    /// The cells of the field within `radius` columns and rows of `center`, in ascending order.
    pub(super) fn square(&self, center: Cell, radius: i32) -> impl Iterator<Item = Cell> + use<> {
        let span = |at: i32, size: i32| at.saturating_sub(radius).max(0)..=at.saturating_add(radius).min(size - 1);
        let rows = span(center.1, self.height);
        span(center.0, self.width).flat_map(move |x| rows.clone().map(move |y| (x, y)))
    }
}
