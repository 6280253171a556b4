//! The light on something that moves.

use crate::light::{FULL, Lighting};
use rushlight_api::prelude::*;

/// The light around a figure or a billboard: how much there is, and where most of it comes from.
#[derive(Clone, Copy, Debug)]
pub struct Glow<'a> {
    pub(super) lighting: &'a Lighting,
    /// In levels.
    pub(super) ambient: f32,
    direct: f32,
    /// The sum of the ways to the lights, each as long as it is bright. So lamps on both sides cancel.
    toward: Vec3,
}

impl<'a> Glow<'a> {
    /// Light of `level`, from 0 to 31, and mostly from above. [`Level::light_at`](super::Level::light_at) measures it.
    pub fn new(lighting: &'a Lighting, level: f32) -> Self {
        let mut glow = Self { lighting, ambient: 0.6 * level, direct: 0.0, toward: Vec3::ZERO };
        glow.add(0.4 * level, super::sources::MOON);
        glow
    }

    /// Its level, from 0 to 31, before flashes, distance and fog.
    pub fn level(&self) -> f32 {
        (self.ambient + self.direct).min(FULL)
    }

    /// The light for a billboard at `place` in the current view.
    pub fn sprite(&self, group: &RenderGroup, place: Vec3) -> Light {
        self.lighting.sprite(group, self.level(), place)
    }

    pub(super) fn add(&mut self, level: f32, toward: Vec3) {
        self.direct += level;
        self.toward += toward * level;
    }

    /// The level of a surface that faces `normal`, seen from the way `to_eye`.
    pub(super) fn on(&self, normal: Vec3, to_eye: Vec3) -> f32 {
        // The little that comes from the eye keeps a figure round, and in sight, where no lamp reaches.
        let fill = 0.85 + 0.2 * normal.y + 0.45 * normal.dot(to_eye).max(0.0);
        self.ambient * fill + 0.55 * self.direct + 0.45 * self.toward.dot(normal)
    }
}
