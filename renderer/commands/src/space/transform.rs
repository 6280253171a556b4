//! Where something is, how it is turned and how large it is.

use super::{Quat, Vec3};
use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use std::ops::Mul;

/// An affine map, such as from a model's own space to the world: where its three axes and its origin go.
///
/// `a * b` applies `b` and then `a`, so a child's place in the world is `parent * child`. Drawing calls also take a
/// position or a [`Quat`] for one.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
pub struct Transform {
    /// Where the x axis goes.
    pub x: Vec3,
    /// Where the y axis goes.
    pub y: Vec3,
    /// Where the z axis goes: the way that a model ends up facing.
    pub z: Vec3,
    /// Where the origin goes.
    pub translation: Vec3,
}

impl Transform {
    /// The one that changes nothing.
    pub const IDENTITY: Self = Self { x: Vec3::X, y: Vec3::Y, z: Vec3::Z, translation: Vec3::ZERO };

    /// Scales, then turns, then moves, as a glTF node does.
    pub fn new(translation: Vec3, rotation: Quat, scale: Vec3) -> Self {
        let [x, y, z] = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| rotation * axis);
        Self { x: x * scale.x, y: y * scale.y, z: z * scale.z, translation }
    }

    /// Only moves.
    #[inline]
    pub fn at(position: impl Into<Vec3>) -> Self {
        Self { translation: position.into(), ..Self::IDENTITY }
    }

    /// Stands a model at `position`, upright and facing `target`.
    pub fn look_at(position: impl Into<Vec3>, target: impl Into<Vec3>) -> Self {
        let position = position.into();
        Self::new(position, Quat::facing(target.into() - position), Vec3::ONE)
    }

    /// The same, with the model first turned about its own origin.
    pub fn turned(self, rotation: Quat) -> Self {
        self * Self::from(rotation)
    }

    /// The same, with the model first made `factor` times as large.
    pub fn scaled(self, factor: f32) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor, ..self }
    }

    /// From the four columns of a matrix, as glTF stores one. The bottom row is ignored.
    pub fn from_columns(columns: [[f32; 4]; 4]) -> Self {
        let [x, y, z, translation] = columns.map(|[x, y, z, _]| Vec3::new(x, y, z));
        Self { x, y, z, translation }
    }

    /// The four columns of its matrix.
    pub fn to_columns(self) -> [[f32; 4]; 4] {
        [(self.x, 0.0), (self.y, 0.0), (self.z, 0.0), (self.translation, 1.0)].map(|(c, w)| [c.x, c.y, c.z, w])
    }

    /// The translation, rotation and scale that [`new`](Self::new) would make it from. A mirror shows as a negative
    /// scale in x, and shear is lost.
    pub fn parts(self) -> (Vec3, Quat, Vec3) {
        let mirror = if self.determinant() < 0.0 { -1.0 } else { 1.0 };
        let rotation = Quat::from_axes(self.x.normalized() * mirror, self.y.normalized(), self.z.normalized());
        (self.translation, rotation, Vec3::new(self.x.length() * mirror, self.y.length(), self.z.length()))
    }

    /// Where `point` goes.
    #[inline]
    pub fn point(&self, point: Vec3) -> Vec3 {
        self.vector(point) + self.translation
    }

    /// What a direction or an offset becomes: turned and scaled, but not moved.
    #[inline]
    pub fn vector(&self, vector: Vec3) -> Vec3 {
        self.x * vector.x + self.y * vector.y + self.z * vector.z
    }

    /// What a surface's normal becomes, with length 1. Under an uneven scale this differs from
    /// [`vector`](Self::vector).
    pub fn normal(&self, normal: Vec3) -> Vec3 {
        let [x, y, z] = self.cofactors();
        let turned = (x * normal.x + y * normal.y + z * normal.z).normalized();
        if self.x.dot(x) < 0.0 { -turned } else { turned }
    }

    /// How many times larger it makes a volume. Negative for a mirror.
    #[inline]
    pub fn determinant(&self) -> f32 {
        self.x.dot(self.y.cross(self.z))
    }

    /// The transform that undoes this one, or `None` if this one flattens space or is not finite.
    pub fn inverse(&self) -> Option<Self> {
        let [a, b, c] = self.cofactors().map(|row| row / self.determinant());
        let [x, y, z] = [[a.x, b.x, c.x], [a.y, b.y, c.y], [a.z, b.z, c.z]].map(Vec3::from);
        let mut inverse = Self { x, y, z, translation: Vec3::ZERO };
        inverse.translation = -inverse.vector(self.translation);
        inverse.is_finite().then_some(inverse)
    }

    /// Whether no part is infinite or NaN.
    pub fn is_finite(&self) -> bool {
        [self.x, self.y, self.z, self.translation].iter().all(|column| column.is_finite())
    }

    fn cofactors(&self) -> [Vec3; 3] {
        [self.y.cross(self.z), self.z.cross(self.x), self.x.cross(self.y)]
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<Vec3> for Transform {
    fn from(position: Vec3) -> Self {
        Self::at(position)
    }
}

impl From<(f32, f32, f32)> for Transform {
    fn from(position: (f32, f32, f32)) -> Self {
        Self::at(position)
    }
}

impl From<(i32, i32, i32)> for Transform {
    fn from(position: (i32, i32, i32)) -> Self {
        Self::at(position)
    }
}

impl From<[f32; 3]> for Transform {
    fn from(position: [f32; 3]) -> Self {
        Self::at(position)
    }
}

impl From<Quat> for Transform {
    fn from(rotation: Quat) -> Self {
        Self::new(Vec3::ZERO, rotation, Vec3::ONE)
    }
}

impl Mul for Transform {
    type Output = Self;
    #[inline]
    fn mul(self, first: Self) -> Self {
        let [x, y, z] = [first.x, first.y, first.z].map(|axis| self.vector(axis));
        Self { x, y, z, translation: self.point(first.translation) }
    }
}
