//! Tile layers, of which only the visible cells are visited.

use super::RenderGroup;
use crate::geometry::{Rect, Vec2};
use std::ops::Range;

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
    pub fn visit(&self, view: Rect, visit: &mut dyn FnMut(u32, u32)) {
        if !(self.tile.x > 0.0 && self.tile.y > 0.0) {
            return;
        }
        let [left, top, right, bottom] = self.overhang;
        let (start, end) = (view.min() - Vec2::new(right, bottom), view.max() + Vec2::new(left, top));
        // The whole steps at which something from `before` steps back to `after` steps ahead meets the view.
        let steps = |start: f32, end: f32, step: f32, before: i64, after: i64| -> Range<i64> {
            let whole = |steps: f32| i64::from(steps as i32);
            whole(libm::floorf(start / step)) + 1 - after..whole(libm::ceilf(end / step)) + before
        };
        let (columns, rows) = (i64::from(self.columns), i64::from(self.rows));
        if !self.is_isometric {
            let (xs, ys) = (steps(start.x, end.x, self.tile.x, 0, 1), steps(start.y, end.y, self.tile.y, 0, 1));
            for row in ys.start.max(0)..ys.end.min(rows) {
                (xs.start.max(0)..xs.end.min(columns)).for_each(|column| visit(column as u32, row as u32));
            }
            return;
        }
        // On the screen, x follows the difference of column and row, and y their sum.
        let differences = steps(start.x, end.x, self.tile.x / 2.0, 1, 1);
        let sums = steps(start.y, end.y, self.tile.y / 2.0, 0, 2);
        for sum in sums.start.max(0)..sums.end.min(columns + rows - 1) {
            let first = ((sum + differences.start + 1) >> 1).max(sum - rows + 1).max(0);
            let end = ((sum + differences.end + 1) >> 1).min(sum + 1).min(columns);
            (first..end).for_each(|column| visit(column as u32, (sum - column) as u32));
        }
    }
}

impl RenderGroup<'_> {
    /// Calls `draw` with the column, row and position of each cell of `grid` that can be seen, from back to front.
    /// Beyond the grid's edge the background shows.
    pub fn tiles(&mut self, grid: &TileGrid, mut draw: impl FnMut(&mut Self, u32, u32, Vec2)) {
        grid.visit(self.visible(), &mut |column, row| draw(self, column, row, grid.position(column, row)));
    }
}
