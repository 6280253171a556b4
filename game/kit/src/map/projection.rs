//! Between a map's cells and the pixels of its picture.

use super::Cell;
use super::stagger::Lattice;
use rushlight_api::Vec2;
use rushlight_api::pack::{Map, Orientation};
use std::f32::consts::FRAC_1_SQRT_2;

/// How a map's ground is seen. The corner where its first row and column meet is the pixel (0, 0).
///
/// Staggered and hexagonal cells interlock, so there a place is only its pixel divided by the size of a cell.
/// [`cell_at`](Self::cell_at) and [`cell_center`](Self::cell_center) name cells in every orientation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    cell: Vec2,
    is_isometric: bool,
    pub(crate) lattice: Option<Lattice>,
}

impl Projection {
    /// The projection of `map`.
    pub fn of(map: Map) -> Self {
        let cell = map.cell_size();
        match map.orientation() {
            Orientation::Isometric => Self::isometric(cell),
            Orientation::Staggered(stagger) | Orientation::Hexagonal(stagger) => {
                Self { lattice: Some(Lattice::new(stagger, cell)), ..Self::orthogonal(cell) }
            }
            _ => Self::orthogonal(cell),
        }
    }

    /// Rectangles of `cell` pixels.
    pub const fn orthogonal(cell: Vec2) -> Self {
        Self { cell, is_isometric: false, lattice: None }
    }

    /// Diamonds of `cell` pixels.
    pub const fn isometric(cell: Vec2) -> Self {
        Self { cell, is_isometric: true, lattice: None }
    }

    /// Where a place on the ground is drawn.
    pub fn to_pixels(self, Vec2 { x, y }: Vec2) -> Vec2 {
        let (x, y) = if self.is_isometric { ((x - y) / 2.0, (x + y) / 2.0) } else { (x, y) };
        Vec2::new(x * self.cell.x, y * self.cell.y)
    }

    /// The place on the ground that is drawn at `pixels`.
    pub fn to_cells(self, pixels: Vec2) -> Vec2 {
        let (x, y) = (pixels.x / self.cell.x, pixels.y / self.cell.y);
        if self.is_isometric { Vec2::new(y + x, y - x) } else { Vec2::new(x, y) }
    }

    /// The pixel at the middle of a cell.
    pub fn cell_center(self, (column, row): Cell) -> Vec2 {
        self.cell_corner(column, row) + self.cell_box() / 2.0
    }

    /// The column and row of the cell that is drawn at `pixels`, which may be off the map.
    pub fn cell_at(self, pixels: Vec2) -> Cell {
        if let Some(lattice) = self.lattice {
            return lattice.cell_at(pixels);
        }
        let place = self.to_cells(pixels);
        (place.x.floor() as i32, place.y.floor() as i32)
    }

    /// The top left of the box around a cell.
    #[inline]
    pub(crate) fn cell_corner(self, column: i32, row: i32) -> Vec2 {
        match self.lattice {
            Some(lattice) => lattice.corner(column, row),
            None if self.is_isometric => self.to_pixels((column, row).into()) - Vec2::new(self.cell.x / 2.0, 0.0),
            None => self.to_pixels((column, row).into()),
        }
    }

    pub(crate) fn cell_box(self) -> Vec2 {
        self.lattice.map_or(self.cell, |lattice| lattice.size)
    }

    /// The radii, in pixels, of a circle on the ground.
    pub fn circle(self, radius: f32) -> Vec2 {
        self.cell * radius * if self.is_isometric { FRAC_1_SQRT_2 } else { 1.0 }
    }

    /// Turns a compass heading, such as that of the arrow keys, into motion over the cells, of the same length.
    ///
    /// On an isometric map a diagonal heading follows the rows or the columns, as paths and walls do.
    pub fn to_motion(self, heading: Vec2) -> Vec2 {
        let Vec2 { x, y } = heading;
        if self.is_isometric { Vec2::new(y + x, y - x) * FRAC_1_SQRT_2 } else { heading }
    }

    /// The opposite of [`to_motion`](Self::to_motion), for [`Facing::of`](crate::Facing::of).
    pub fn to_heading(self, motion: Vec2) -> Vec2 {
        let Vec2 { x, y } = motion;
        if self.is_isometric { Vec2::new(x - y, x + y) * FRAC_1_SQRT_2 } else { motion }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DIAMONDS: Projection = Projection::isometric(Vec2::new(32.0, 16.0));

    #[test]
    fn cells_go_to_pixels_and_back() {
        let place = Vec2::new(5.0, 1.5);
        let squares = Projection::orthogonal(Vec2::new(32.0, 16.0));
        for (projection, pixels) in [(DIAMONDS, (16.0 * 3.5, 8.0 * 6.5)), (squares, (160.0, 24.0))] {
            assert_eq!(projection.to_pixels(place), pixels.into());
            assert_eq!(projection.to_cells(pixels.into()), place);
        }
    }

    #[test]
    fn a_diagonal_heading_follows_an_axis_at_full_speed() {
        let south_east = Vec2::new(1.0, 1.0).normalized();
        assert!((DIAMONDS.to_motion(south_east) - Vec2::new(1.0, 0.0)).length() < 1e-6);
        assert!((DIAMONDS.to_heading(Vec2::new(1.0, 0.0)) - south_east).length() < 1e-6);
    }
}
