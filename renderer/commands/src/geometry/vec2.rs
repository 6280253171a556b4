//! A point or direction in the plane.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// A point, a size or a direction. Drawing calls also take `(x, y)` and `[x, y]` for one.
///
/// Everything here gives the same bits on every machine, so it may be used in `update`.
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
    pub const ZERO: Self = Self::splat(0.0);
    /// The scale that changes nothing.
    pub const ONE: Self = Self::splat(1.0);
    /// One along x: rightward.
    pub const X: Self = Self::new(1.0, 0.0);
    /// One along y: downward.
    pub const Y: Self = Self::new(0.0, 1.0);

    /// The vector (`x`, `y`).
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The vector with `value` on both axes.
    #[inline]
    pub const fn splat(value: f32) -> Self {
        Self::new(value, value)
    }

    /// As `[x, y]`.
    #[inline]
    pub const fn to_array(self) -> [f32; 2] {
        [self.x, self.y]
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The length.
    #[inline]
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// The same direction with length 1, or zero for a vector that has no direction.
    #[inline]
    pub fn normalized(self) -> Self {
        let length = self.length();
        if length > 0.0 && length.is_finite() { self / length } else { Self::ZERO }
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

    /// The lesser on each axis.
    #[inline]
    pub fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    /// The greater on each axis.
    #[inline]
    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }

    /// With no minus signs.
    #[inline]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs())
    }

    /// Whether neither part is infinite or NaN.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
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

    /// The direction that is `angle` radians clockwise from rightward.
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

impl From<Vec2> for [f32; 2] {
    #[inline]
    fn from(vector: Vec2) -> Self {
        vector.to_array()
    }
}

crate::operators::vector!(Vec2: x, y);
