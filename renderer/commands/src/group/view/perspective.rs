//! A camera in three dimensions, and the way from its world to the screen.

use crate::geometry::{Rect, Vec2};
use crate::space::{Transform, Vec3};
use std::f32::consts::FRAC_PI_3;

/// Where a [view](crate::RenderGroup::view) is seen from, and what part of the screen it fills.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Perspective {
    eye: Vec3,
    direction: Vec3,
    up: Vec3,
    fov: f32,
    near: f32,
    pub(super) area: Option<Rect>,
}

impl Perspective {
    /// Looks from `eye` along `direction`, which may have any length but zero.
    pub fn new(eye: impl Into<Vec3>, direction: impl Into<Vec3>) -> Self {
        let (eye, direction) = (eye.into(), direction.into().normalized());
        Self { eye, direction, up: Vec3::Y, fov: FRAC_PI_3, near: 0.1, area: None }
    }

    /// Looks from `eye` at `target`.
    pub fn look_at(eye: impl Into<Vec3>, target: impl Into<Vec3>) -> Self {
        let eye = eye.into();
        Self::new(eye, target.into() - eye)
    }

    /// The radians between the top and the bottom of the view, from 0.01 to 3. It starts as 60°.
    pub const fn fov(self, fov: f32) -> Self {
        Self { fov, ..self }
    }

    /// Nothing nearer than this is drawn. It starts as 0.1, and is at least 0.001.
    pub const fn near(self, near: f32) -> Self {
        Self { near, ..self }
    }

    /// Rolls the view so that `up` points up the screen. It starts as +y.
    pub fn up(self, up: impl Into<Vec3>) -> Self {
        Self { up: up.into(), ..self }
    }

    /// Fills only `area`, which is measured in the layer's world, instead of the whole screen.
    pub fn area(self, area: impl Into<Rect>) -> Self {
        Self { area: Some(area.into()), ..self }
    }

    /// Where it is seen from.
    pub const fn eye(&self) -> Vec3 {
        self.eye
    }

    /// Which way it looks, with length 1.
    pub const fn direction(&self) -> Vec3 {
        self.direction
    }

    /// The camera as a thing in the world, for placing what it carries: x is right, y is up, and −z is ahead.
    pub fn transform(&self) -> Transform {
        // Looking straight along `up` leaves the roll open, so another axis settles it.
        let sides = [self.up, -Vec3::Z, Vec3::Y].map(|up| self.direction.cross(up));
        let right = sides.into_iter().find(|side| side.length() > 1e-6).unwrap_or_default().normalized();
        Transform { x: right, y: right.cross(self.direction), z: -self.direction, translation: self.eye }
    }

    /// Where `point` shows on a screen of `size`. It is `None` behind the near plane, and may lie outside the view.
    pub fn world_to_screen(&self, point: impl Into<Vec3>, size: impl Into<Vec2>) -> Option<Vec2> {
        self.lens_on(size.into())?.show(point.into())
    }

    /// The direction from the eye, with length 1, of what shows at `position` on a screen of `size`. It is `None` if
    /// the view cannot be drawn.
    pub fn screen_to_ray(&self, position: impl Into<Vec2>, size: impl Into<Vec2>) -> Option<Vec3> {
        Some(self.lens_on(size.into())?.ray(position.into()))
    }

    fn lens_on(&self, size: Vec2) -> Option<Lens> {
        self.lens(self.area.unwrap_or(Rect::new(0.0, 0.0, size.x, size.y)))
    }

    /// How it fills `area` of the screen, unless one of its numbers is unusable.
    pub(super) fn lens(&self, area: Rect) -> Option<Lens> {
        let is_aimed = self.eye.is_finite() && self.up.is_finite() && self.direction != Vec3::ZERO;
        let is_in_range = (0.01..=3.0).contains(&self.fov) && (0.001..f32::INFINITY).contains(&self.near);
        let focal = area.height / 2.0 / libm::tanf(self.fov / 2.0);
        let Transform { x: right, y: up, .. } = self.transform();
        let axes = [right * focal, up * -focal, self.direction];
        (is_aimed && is_in_range).then_some(Lens { eye: self.eye, axes, center: area.center(), focal, near: self.near })
    }
}

/// A perspective made ready for one area of the screen.
///
/// It takes the world to *eye space*, where z is the distance ahead, and x / z and y / z are pixels from the centre.
#[derive(Clone, Copy, Debug)]
pub(in crate::group) struct Lens {
    eye: Vec3,
    /// What to dot an offset from the eye with, for each axis of eye space.
    axes: [Vec3; 3],
    pub center: Vec2,
    /// The pixels that a metre spans, one metre ahead.
    pub focal: f32,
    pub near: f32,
}

impl Lens {
    #[inline]
    fn turn(&self, offset: Vec3) -> Vec3 {
        self.axes.map(|axis| axis.dot(offset)).into()
    }

    /// A point of the world in eye space.
    #[inline]
    pub fn see(&self, point: Vec3) -> Vec3 {
        self.turn(point - self.eye)
    }

    /// From the space of a model that `placed` puts in the world, to eye space.
    pub fn see_model(&self, placed: &Transform) -> Transform {
        let [x, y, z] = [placed.x, placed.y, placed.z].map(|axis| self.turn(axis));
        Transform { x, y, z, translation: self.see(placed.translation) }
    }

    /// A point of eye space on the screen.
    #[inline]
    pub fn project(&self, seen: Vec3) -> Vec2 {
        self.center + Vec2::new(seen.x, seen.y) / seen.z
    }

    /// A point of the world on the screen, unless it is behind the near plane.
    pub fn show(&self, point: Vec3) -> Option<Vec2> {
        let seen = self.see(point);
        (seen.z >= self.near && seen.is_finite()).then(|| self.project(seen))
    }

    /// The ends on the screen of the part of a line that is beyond the near plane.
    pub fn show_line(&self, ends: [Vec3; 2]) -> Option<[Vec2; 2]> {
        let [a, b] = ends.map(|end| self.see(end));
        let cut = |end: Vec3, other: Vec3| match end.z < self.near {
            true => Vec3 { z: self.near, ..end.lerp(other, (self.near - end.z) / (other.z - end.z)) },
            false => end,
        };
        (a.z.max(b.z) >= self.near).then(|| [self.project(cut(a, b)), self.project(cut(b, a))])
    }

    pub fn ray(&self, position: Vec2) -> Vec3 {
        let Vec2 { x, y } = (position - self.center) / (self.focal * self.focal);
        (self.axes[0] * x + self.axes[1] * y + self.axes[2]).normalized()
    }
}
