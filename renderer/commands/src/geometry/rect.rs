//! A rectangle, as a game measures one.

use super::Vec2;
use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// A rectangle with upright sides. Drawing calls also take `(x, y, width, height)` for one.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// How far it reaches to the right.
    pub width: f32,
    /// How far it reaches downward.
    pub height: f32,
}

impl Rect {
    /// The rectangle with its top-left corner at (`x`, `y`).
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    /// The rectangle of `size` whose middle is at `center`.
    pub fn from_center(center: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let size = size.into();
        let corner = center.into() - size / 2.0;
        Self::new(corner.x, corner.y, size.x, size.y)
    }

    /// The width and the height.
    pub fn size(self) -> Vec2 {
        Vec2::new(self.width, self.height)
    }

    /// The top-left corner.
    pub fn min(self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    /// The bottom-right corner.
    pub fn max(self) -> Vec2 {
        Vec2::new(self.x + self.width, self.y + self.height)
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        Vec2::new(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// The same size, `offset` away.
    pub fn moved(self, offset: Vec2) -> Self {
        Self { x: self.x + offset.x, y: self.y + offset.y, ..self }
    }

    /// With each edge moved outward by `margin`.
    pub fn grown(self, margin: f32) -> Self {
        Self::new(self.x - margin, self.y - margin, self.width + 2.0 * margin, self.height + 2.0 * margin)
    }

    /// Whether the two overlap. Sharing an edge is not enough.
    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.max().x && other.x < self.max().x && self.y < other.max().y && other.y < self.max().y
    }

    /// Whether `point` is inside. The right and bottom edges are outside.
    pub fn contains(self, point: Vec2) -> bool {
        (self.x..self.max().x).contains(&point.x) && (self.y..self.max().y).contains(&point.y)
    }
}

impl From<(f32, f32, f32, f32)> for Rect {
    fn from((x, y, width, height): (f32, f32, f32, f32)) -> Self {
        Self { x, y, width, height }
    }
}

impl From<(i32, i32, i32, i32)> for Rect {
    fn from((x, y, width, height): (i32, i32, i32, i32)) -> Self {
        Self::new(x as f32, y as f32, width as f32, height as f32)
    }
}
