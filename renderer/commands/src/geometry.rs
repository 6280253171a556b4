//! Points and rectangles. The origin is the top left, and y grows downward.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use std::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub, SubAssign};

/// A point, a size or a direction. Calls that take one also take `(x, y)` and `[x, y]`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
pub struct Vec2 {
    /// Rightward.
    pub x: f32,
    /// Downward.
    pub y: f32,
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The vector (`x`, `y`).
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The length. Square roots are exact in IEEE 754, so this is the same on every machine.
    #[inline]
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// The same direction with length 1, or zero for a zero vector.
    pub fn normalized(self) -> Self {
        let length = self.length();
        if length > 0.0 { self / length } else { Self::ZERO }
    }

    /// The cross product: positive if `other` lies clockwise of this on the screen.
    #[inline]
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// How far away `other` is.
    #[inline]
    pub fn distance(self, other: Self) -> f32 {
        (other - self).length()
    }

    /// The point that is `share` of the way to `other`: exactly this at 0, and exactly that at 1.
    #[inline]
    pub fn lerp(self, other: Self, share: f32) -> Self {
        if share == 1.0 { other } else { self + (other - self) * share }
    }

    /// The same direction, no longer than `length`.
    pub fn at_most(self, length: f32) -> Self {
        if self.length() > length { self.normalized() * length } else { self }
    }

    /// The nearest whole numbers.
    #[inline]
    pub fn round(self) -> Self {
        Self::new(self.x.round(), self.y.round())
    }

    /// Rounded down to whole numbers.
    #[inline]
    pub fn floor(self) -> Self {
        Self::new(self.x.floor(), self.y.floor())
    }

    /// The direction that is `angle` radians clockwise from rightward. It is the same on every machine.
    pub fn from_angle(angle: f32) -> Self {
        Self::new(libm::cosf(angle), libm::sinf(angle))
    }

    /// Its radians clockwise from rightward, from −π to π.
    pub fn angle(self) -> f32 {
        libm::atan2f(self.y, self.x)
    }

    /// Turned clockwise by `angle` radians.
    pub fn rotated(self, angle: f32) -> Self {
        let Self { x: cos, y: sin } = Self::from_angle(angle);
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }
}

impl From<(f32, f32)> for Vec2 {
    #[inline]
    fn from((x, y): (f32, f32)) -> Self {
        Self { x, y }
    }
}

impl From<(i32, i32)> for Vec2 {
    #[inline]
    fn from((x, y): (i32, i32)) -> Self {
        Self::new(x as f32, y as f32)
    }
}

impl From<[f32; 2]> for Vec2 {
    #[inline]
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl Add for Vec2 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f32> for Vec2 {
    type Output = Self;
    #[inline]
    fn div(self, divisor: f32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl MulAssign<f32> for Vec2 {
    #[inline]
    fn mul_assign(&mut self, factor: f32) {
        *self = *self * factor;
    }
}

impl SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// A rectangle. Calls that take one also take `(x, y, width, height)`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The width.
    pub width: f32,
    /// The height.
    pub height: f32,
}

impl Rect {
    /// The rectangle with its top-left corner at (`x`, `y`).
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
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
