//! Where the cells of staggered and hexagonal maps lie. A diamond is a hexagon with two sides of no length.

use super::Cell;
use rushlight_api::Vec2;
use rushlight_api::pack::Stagger;

/// Interlocking cells. The sums are written for shifted rows, and shifted columns swap the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lattice {
    pub stagger: Stagger,
    /// The box around a cell. Tiled rounds it down to even numbers.
    pub size: Vec2,
    /// From one column and row to the next, without the shift.
    pub step: Vec2,
}

impl Lattice {
    pub fn new(stagger: Stagger, cell: Vec2) -> Self {
        let even = |length: f32| ((length / 2.0).floor() * 2.0).max(2.0);
        let mut lattice = Self { stagger, size: Vec2::new(even(cell.x), even(cell.y)), step: Vec2::ZERO };
        let (size, side) = (lattice.swapped(lattice.size), stagger.side as f32);
        lattice.step = lattice.swapped(Vec2::new(size.x, ((size.y - side) / 2.0).trunc() + side));
        lattice
    }

    /// Whether this row, or this column, is one of those that are shifted.
    pub fn is_shifted(self, line: i32) -> bool {
        (line & 1 == 0) == self.stagger.shifts_even
    }

    /// The top left of a cell's box.
    pub fn corner(self, column: i32, row: i32) -> Vec2 {
        let shift = self.shift(if self.stagger.shifts_columns { column } else { row });
        Vec2::new(column as f32 * self.step.x, row as f32 * self.step.y) + self.swapped(Vec2::new(shift, 0.0))
    }

    pub fn cell_at(self, pixels: Vec2) -> Cell {
        let (at, step) = (self.swapped(pixels), self.swapped(self.step));
        let along = |line: i32| (at.x - self.shift(line)) / step.x;
        let mut line = (at.y / step.y).floor() as i32;
        // The two corners above a cell's sloping sides belong to the line before.
        let off_middle = (2.0 * (along(line) - along(line).floor()) - 1.0).abs();
        if at.y - line as f32 * step.y < off_middle * (step.y - self.stagger.side as f32) {
            line = line.saturating_sub(1);
        }
        let place = along(line).floor() as i32;
        if self.stagger.shifts_columns { (line, place) } else { (place, line) }
    }

    pub fn swapped(self, vector: Vec2) -> Vec2 {
        if self.stagger.shifts_columns { Vec2::new(vector.y, vector.x) } else { vector }
    }

    fn shift(self, line: i32) -> f32 {
        if self.is_shifted(line) { self.swapped(self.size).x / 2.0 } else { 0.0 }
    }
}
