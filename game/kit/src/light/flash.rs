//! The light of a shot or an explosion.

use super::UNITS_PER_METRE;
use super::brightness::BIAS;
use rushlight_api::Vec3;
use serde::{Deserialize, Serialize};

/// A light that lasts one frame. Flashes add up, and cast no shadows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flash {
    position: Vec3,
    power: u8,
}

impl Flash {
    /// A flash that takes `power` rows of darkness away at `position`, and one fewer for each half metre.
    pub fn new(position: Vec3, power: u8) -> Self {
        Self { position, power }
    }

    /// What a point's `value` becomes under a flash of `power` that is `distance` units away, summed over the axes.
    pub fn brighten(value: i32, power: u8, distance: i32) -> i32 {
        let excess = (distance >> 5) - i32::from(power);
        if excess < 0 { (value.saturating_abs() + excess).max(BIAS) } else { value }
    }

    /// The rows of darkness that it takes away at `place`.
    pub fn rows_at(&self, place: Vec3) -> u8 {
        const DARKEST: i32 = BIAS + u8::MAX as i32;
        let gap = place - self.position;
        // `min` also turns a NaN into a great distance.
        let distance = ((gap.x.abs() + gap.y.abs() + gap.z.abs()) * UNITS_PER_METRE).min(1e9);
        (DARKEST - Self::brighten(DARKEST, self.power, distance as i32)) as u8
    }
}
