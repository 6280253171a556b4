//! Tile layers, of which only the visible cells are visited.

use super::RenderGroup;
use super::problems::Caller;
use crate::geometry::{Rect, Vec2};
use std::ops::Range;

/// The most cells in view at once: all of a map of 4,096 a side.
const MAX_CELLS: i64 = 1 << 24;

/// The shape of a layer of tiles. The game says what to draw in each cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct TileGrid {
    columns: u32,
    rows: u32,
    tile: Vec2,
    is_isometric: bool,
    overhang: [f32; 4],
}

impl TileGrid {
    /// Rectangular cells of `tile` pixels. A cell's position is its top left, and the first is at the origin.
    pub fn orthogonal(columns: u32, rows: u32, tile: impl Into<Vec2>) -> Self {
        Self { columns, rows, tile: tile.into(), is_isometric: false, overhang: [0.0; 4] }
    }

    /// Diamonds of `tile` pixels, with columns running down to the right and rows down to the left. A cell's position
    /// is its top corner, and the first is at the origin.
    pub fn isometric(columns: u32, rows: u32, tile: impl Into<Vec2>) -> Self {
        Self { is_isometric: true, ..Self::orthogonal(columns, rows, tile) }
    }

    /// How far any tile reaches past the left, top, right and bottom of its cell. A tall tree whose foot is below the
    /// screen is drawn only if the grid knows how tall tiles can be.
    pub fn overhang(self, overhang: [f32; 4]) -> Self {
        Self { overhang, ..self }
    }

    /// The position of a cell.
    pub fn position(&self, column: u32, row: u32) -> Vec2 {
        let (column, row) = (column as f32, row as f32);
        let cells =
            if self.is_isometric { Vec2::new(column - row, column + row) / 2.0 } else { Vec2::new(column, row) };
        Vec2::new(cells.x * self.tile.x, cells.y * self.tile.y)
    }

    /// Calls `visit` with the column and row of each cell that may reach into `view`, from back to front.
    ///
    /// Returns false, having visited none, if a size is NaN or not positive or over 16,777,216 cells are in view.
    pub fn visit(&self, view: Rect, visit: &mut dyn FnMut(u32, u32)) -> bool {
        if !(self.tile.x > 0.0 && self.tile.y > 0.0) || self.overhang.iter().any(|side| side.is_nan()) {
            return false;
        }
        let [left, top, right, bottom] = self.overhang;
        let (start, end) = (view.min() - Vec2::new(right, bottom), view.max() + Vec2::new(left, top));
        // The whole steps at which something from `before` steps back to `after` steps ahead meets the view.
        let steps = |start: f32, end: f32, step: f32, before: i64, after: i64| -> Range<i64> {
            let whole = |steps: f32| i64::from(steps as i32);
            whole(libm::floorf(start / step)) + 1 - after..whole(libm::ceilf(end / step)) + before
        };
        let (columns, rows) = (i64::from(self.columns), i64::from(self.rows));
        let within = |steps: Range<i64>, start: i64, end: i64| steps.start.max(start)..steps.end.min(end);
        let is_too_many = |outer: &Range<i64>, inner: &Range<i64>, steps_per_cell: i64| {
            let cells = (outer.end - outer.start).max(0).saturating_mul((inner.end - inner.start).max(steps_per_cell));
            (cells / steps_per_cell).min(columns.saturating_mul(rows)) > MAX_CELLS
        };
        if !self.is_isometric {
            let (xs, ys) = (steps(start.x, end.x, self.tile.x, 0, 1), steps(start.y, end.y, self.tile.y, 0, 1));
            let (xs, ys) = (within(xs, 0, columns), within(ys, 0, rows));
            if is_too_many(&ys, &xs, 1) {
                return false;
            }
            ys.for_each(|row| xs.clone().for_each(|column| visit(column as u32, row as u32)));
            return true;
        }
        // On the screen, x follows the difference of column and row, and y their sum.
        let differences = steps(start.x, end.x, self.tile.x / 2.0, 1, 1);
        let sums = within(steps(start.y, end.y, self.tile.y / 2.0, 0, 2), 0, columns + rows - 1);
        if is_too_many(&sums, &differences, 2) {
            return false;
        }
        for sum in sums {
            let first = ((sum + differences.start + 1) >> 1).max(sum - rows + 1).max(0);
            let end = ((sum + differences.end + 1) >> 1).min(sum + 1).min(columns);
            (first..end).for_each(|column| visit(column as u32, (sum - column) as u32));
        }
        true
    }
}

impl RenderGroup<'_> {
    /// Calls `draw` with the column, row and position of each cell of `grid` that can be seen, from back to front.
    /// Beyond the grid's edge the background shows.
    #[track_caller]
    pub fn tiles(&mut self, grid: &TileGrid, mut draw: impl FnMut(&mut Self, u32, u32, Vec2)) {
        if !grid.visit(self.visible(), &mut |column, row| draw(self, column, row, grid.position(column, row))) {
            let message =
                "a tile's size is NaN or not positive, or over 16 million cells are in view, so none is drawn";
            self.report(Caller::here(), message);
        }
    }
}
