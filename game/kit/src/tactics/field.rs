//! The ground of a battle.

use super::Cell;
use serde::{Deserialize, Serialize};

/// The four neighbours, by ascending column and then row.
pub(super) const NEIGHBOURS: [Cell; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

/// Steps between two cells, with nothing in the way.
pub(super) fn distance(a: Cell, b: Cell) -> i32 {
    (a.0 - b.0).abs() + (a.1 - b.1).abs()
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
    pub fn new(width: i32, height: i32) -> Self {
        let (width, height) = (width.clamp(1, 256), height.clamp(1, 256));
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

    /// Puts an obstacle on a cell. One off the field is ignored.
    pub fn block(&mut self, cell: Cell) {
        if self.contains(cell) {
            let index = self.index(cell);
            self.blocked[index / 32] |= 1 << (index % 32);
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

    /// The cells of the field within `radius` columns and rows of `centre`, in ascending order.
    pub(super) fn square(&self, centre: Cell, radius: i32) -> impl Iterator<Item = Cell> + use<> {
        let span = |at: i32, size: i32| at.saturating_sub(radius).max(0)..=at.saturating_add(radius).min(size - 1);
        let rows = span(centre.1, self.height);
        span(centre.0, self.width).flat_map(move |x| rows.clone().map(move |y| (x, y)))
    }
}
