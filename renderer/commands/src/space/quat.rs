//! A turn in the world.

use super::Vec3;
use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use std::ops::{Mul, Neg};

/// A rotation, as a quaternion of length 1 in glTF's order. `a * b` turns by `b` and then by `a`, and `turn * vector`
/// turns a vector.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
pub struct Quat {
    /// The axis's x, times the sine of half the angle.
    pub x: f32,
    /// The axis's y, likewise.
    pub y: f32,
    /// The axis's z, likewise.
    pub z: f32,
    /// The cosine of half the angle.
    pub w: f32,
}

impl Quat {
    /// No turn at all.
    pub const IDENTITY: Self = Self::new(0.0, 0.0, 0.0, 1.0);

    /// The quaternion with these parts.
    #[inline]
    pub const fn new(x: f32, y: f32, z: f32, w: f32) -> Self {
        Self { x, y, z, w }
    }

    /// A turn of `angle` radians about `axis`, anticlockwise when the axis points at you.
    pub fn from_axis_angle(axis: impl Into<Vec3>, angle: f32) -> Self {
        let Vec3 { x, y, z } = axis.into().normalized() * libm::sinf(angle / 2.0);
        Self::new(x, y, z, libm::cosf(angle / 2.0)).normalized()
    }

    /// A turn about the vertical that takes +z toward +x. See [`Vec3::yaw`].
    pub fn from_yaw(angle: f32) -> Self {
        Self::from_axis_angle(Vec3::Y, angle)
    }

    /// The turn that makes a model face along `direction` and stay upright.
    pub fn facing(direction: Vec3) -> Self {
        Self::from_yaw(direction.yaw()) * Self::from_axis_angle(Vec3::X, -direction.pitch())
    }

    /// The turn that takes the axes to `x`, `y` and `z`, which have length 1 and are at right angles.
    pub(super) fn from_axes(x: Vec3, y: Vec3, z: Vec3) -> Self {
        // Each row is the answer times one of its own parts. The largest part loses the fewest bits.
        let rows = [
            (1.0 + x.x + y.y + z.z, [y.z - z.y, z.x - x.z, x.y - y.x, 1.0 + x.x + y.y + z.z]),
            (1.0 + x.x - y.y - z.z, [1.0 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y]),
            (1.0 - x.x + y.y - z.z, [x.y + y.x, 1.0 - x.x + y.y - z.z, y.z + z.y, z.x - x.z]),
            (1.0 - x.x - y.y + z.z, [z.x + x.z, y.z + z.y, 1.0 - x.x - y.y + z.z, x.y - y.x]),
        ];
        let best = rows.into_iter().fold(rows[0], |best, row| if row.0 > best.0 { row } else { best });
        Self::from(best.1).normalized()
    }

    /// As `[x, y, z, w]`.
    #[inline]
    pub const fn to_array(self) -> [f32; 4] {
        [self.x, self.y, self.z, self.w]
    }

    /// The dot product: the cosine of half the angle between two turns, or its negative.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y + self.z * other.z + self.w * other.w
    }

    /// With length 1, or no turn for a quaternion that is zero or not finite.
    pub fn normalized(self) -> Self {
        let length = self.dot(self).sqrt();
        if length > 0.0 && length.is_finite() {
            self.to_array().map(|part| part / length).into()
        } else {
            Self::IDENTITY
        }
    }

    /// The turn that undoes this one.
    #[inline]
    pub fn inverse(self) -> Self {
        Self::new(-self.x, -self.y, -self.z, self.w)
    }

    /// The turn that is `share` of the way to `other`, by the short way round and at an even speed.
    pub fn slerp(self, other: Self, share: f32) -> Self {
        let cosine = self.dot(other);
        let (other, cosine) = if cosine < 0.0 { (-other, -cosine) } else { (other, cosine) };
        // Between turns this close the sines are mostly rounding, and a straight line is as good.
        let (from, to) = if cosine > 0.9995 {
            (1.0 - share, share)
        } else {
            let angle = libm::acosf(cosine);
            (libm::sinf((1.0 - share) * angle), libm::sinf(share * angle))
        };
        let (a, b) = (self.to_array(), other.to_array());
        Self::from(std::array::from_fn(|part| a[part] * from + b[part] * to)).normalized()
    }
}

impl Default for Quat {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<[f32; 4]> for Quat {
    #[inline]
    fn from([x, y, z, w]: [f32; 4]) -> Self {
        Self { x, y, z, w }
    }
}

/// The same turn, written with the other sign.
impl Neg for Quat {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z, -self.w)
    }
}

impl Mul for Quat {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        let (a, b) = (Vec3::new(self.x, self.y, self.z), Vec3::new(other.x, other.y, other.z));
        let Vec3 { x, y, z } = b * self.w + a * other.w + a.cross(b);
        Self::new(x, y, z, self.w * other.w - a.dot(b))
    }
}

impl Mul<Vec3> for Quat {
    type Output = Vec3;
    #[inline]
    fn mul(self, vector: Vec3) -> Vec3 {
        let axis = Vec3::new(self.x, self.y, self.z);
        let twice = axis.cross(vector) * 2.0;
        vector + twice * self.w + axis.cross(twice)
    }
}
