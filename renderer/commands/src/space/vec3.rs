//! A point or direction in the world.

use crate::Vec2;
use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// A point, a size or a direction in a right-handed world with +y up. Drawing calls also take `(x, y, z)` and
/// `[x, y, z]` for one.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
pub struct Vec3 {
    /// Rightward, for someone who looks along −z.
    pub x: f32,
    /// Upward.
    pub y: f32,
    /// The way that a model faces.
    pub z: f32,
}

impl Vec3 {
    /// The origin.
    pub const ZERO: Self = Self::splat(0.0);
    /// The scale that changes nothing.
    pub const ONE: Self = Self::splat(1.0);
    /// One along x.
    pub const X: Self = Self::new(1.0, 0.0, 0.0);
    /// One along y: up.
    pub const Y: Self = Self::new(0.0, 1.0, 0.0);
    /// One along z.
    pub const Z: Self = Self::new(0.0, 0.0, 1.0);

    /// The vector (`x`, `y`, `z`).
    #[inline]
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z }
    }

    /// The vector with `value` on every axis.
    #[inline]
    pub const fn splat(value: f32) -> Self {
        Self::new(value, value, value)
    }

    /// The direction `yaw` radians from +z toward +x, raised by `pitch` radians.
    pub fn from_yaw_pitch(yaw: f32, pitch: f32) -> Self {
        let (around, raised) = (Vec2::from_angle(yaw), Vec2::from_angle(pitch));
        Self::new(around.y * raised.x, raised.y, around.x * raised.x)
    }

    /// Its radians from +z toward +x, from −π to π. [`Quat::from_yaw`](crate::Quat::from_yaw) of this faces a model
    /// along it.
    pub fn yaw(self) -> f32 {
        libm::atan2f(self.x, self.z)
    }

    /// Its radians above the horizon, from −π/2 to π/2.
    pub fn pitch(self) -> f32 {
        libm::atan2f(self.y, self.flat().length())
    }

    /// With no height: its shadow on the ground.
    #[inline]
    pub const fn flat(self) -> Self {
        Self::new(self.x, 0.0, self.z)
    }

    /// As `[x, y, z]`.
    #[inline]
    pub const fn to_array(self) -> [f32; 3] {
        [self.x, self.y, self.z]
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The cross product: `X.cross(Y)` is `Z`.
    #[inline]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    /// The length.
    #[inline]
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// How far away `other` is.
    #[inline]
    pub fn distance(self, other: Self) -> f32 {
        (other - self).length()
    }

    /// The same direction with length 1, or zero for a vector that has no direction.
    #[inline]
    pub fn normalized(self) -> Self {
        let length = self.length();
        if length > 0.0 && length.is_finite() { self / length } else { Self::ZERO }
    }

    /// The same direction, no longer than `length`.
    pub fn at_most(self, length: f32) -> Self {
        if self.length() > length { self.normalized() * length } else { self }
    }

    /// The point that is `share` of the way to `other`: exactly this at 0, and exactly that at 1.
    #[inline]
    pub fn lerp(self, other: Self, share: f32) -> Self {
        if share == 1.0 { other } else { self + (other - self) * share }
    }

    /// Without its part along `normal`, whose length is 1: what is left of a motion that meets a wall.
    #[inline]
    pub fn slide(self, normal: Self) -> Self {
        self - normal * self.dot(normal)
    }

    /// The lesser on each axis.
    #[inline]
    pub fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y), self.z.min(other.z))
    }

    /// The greater on each axis.
    #[inline]
    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y), self.z.max(other.z))
    }

    /// With no minus signs.
    #[inline]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs(), self.z.abs())
    }

    /// Whether no part is infinite or NaN.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite() && self.z.is_finite()
    }
}

impl From<(f32, f32, f32)> for Vec3 {
    #[inline]
    fn from((x, y, z): (f32, f32, f32)) -> Self {
        Self { x, y, z }
    }
}

impl From<(i32, i32, i32)> for Vec3 {
    #[inline]
    fn from((x, y, z): (i32, i32, i32)) -> Self {
        Self::new(x as f32, y as f32, z as f32)
    }
}

impl From<[f32; 3]> for Vec3 {
    #[inline]
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Vec3> for [f32; 3] {
    #[inline]
    fn from(vector: Vec3) -> Self {
        vector.to_array()
    }
}

crate::operators::vector!(Vec3: x, y, z);
