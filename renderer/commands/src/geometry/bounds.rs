//! A rectangle of whole pixels, as commands and back ends count them.

use bytemuck::{Pod, Zeroable};

/// Whole pixels from (`left`, `top`) up to, but not including, (`right`, `bottom`).
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct Bounds {
    /// The first column.
    pub left: i16,
    /// The first row.
    pub top: i16,
    /// One past the last column.
    pub right: i16,
    /// One past the last row.
    pub bottom: i16,
}

impl Bounds {
    /// Bounds with these edges, each held to what 16 bits can count.
    #[inline]
    pub fn new(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        let narrow = |edge: i32| edge.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        Self { left: narrow(left), top: narrow(top), right: narrow(right), bottom: narrow(bottom) }
    }

    /// The reverse of [`edges`](Self::edges).
    #[inline]
    pub fn from_edges([left, top, right, bottom]: [i32; 4]) -> Self {
        Self::new(left, top, right, bottom)
    }

    /// Left, top, right and bottom.
    #[inline]
    pub fn edges(self) -> [i32; 4] {
        [self.left.into(), self.top.into(), self.right.into(), self.bottom.into()]
    }

    /// The pixels in both.
    #[inline]
    pub fn intersect(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// Whether there are no pixels.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    /// Whether the pixel (`x`, `y`) is inside.
    #[inline]
    pub fn contains(self, x: i32, y: i32) -> bool {
        let [left, top, right, bottom] = self.edges();
        (left..right).contains(&x) && (top..bottom).contains(&y)
    }
}
