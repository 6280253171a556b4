//! The light of one frame.

use super::{FULL, Flash, UNITS_PER_METRE, step_at};
use rushlight_api::prelude::*;

/// What lights everything in one frame: the patterns' step, flashes, distance, fog and the darkest level.
///
/// ```
/// # use rushlight_api::Vec3;
/// # use rushlight_kit::light::Lighting;
/// let lighting = Lighting::at(0).fog(20.0, 40.0);
/// assert_eq!(lighting.level(25.0, Vec3::ZERO, 16.0), 23.0); // One level less for each 8 metres,
/// assert_eq!(lighting.level(25.0, Vec3::ZERO, 50.0), 3.0); // and never under a tenth of full light.
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Lighting {
    step: u64,
    darkest: f32,
    rows_per_metre: f32,
    fog_start: f32,
    fog_per_metre: f32,
    dark: u32,
    bright: u32,
    flashes: Vec<Flash>,
}

impl Lighting {
    /// The light when the game's clock reads `milliseconds`.
    pub fn at(milliseconds: u64) -> Self {
        let plain = Self {
            step: step_at(milliseconds),
            darkest: 0.0,
            // The rate of `rows::floor`. A mesh's walls take it too, or they would not match where they meet.
            rows_per_metre: UNITS_PER_METRE / 512.0,
            fog_start: 0.0,
            fog_per_metre: 0.0,
            dark: 0x01_0d2e,
            bright: 0xff_e6b8,
            flashes: Vec::new(),
        };
        plain.darkest(0.1)
    }

    /// Keeps everything at `share` of full light or more. It starts as 0.1.
    pub fn darkest(self, share: f32) -> Self {
        Self { darkest: (share * 32.0 - 1.0).ceil().clamp(0.0, FULL), ..self }
    }

    /// Takes one level of light away for each `metres` of depth. It starts as 8, and infinity turns it off.
    pub fn dimming(self, metres: f32) -> Self {
        Self { rows_per_metre: 1.0 / metres.max(0.01), ..self }
    }

    /// Fades things into the dark colour, from `start` metres deep until `end`, where they are at the darkest level.
    pub fn fog(self, start: f32, end: f32) -> Self {
        Self { fog_start: start, fog_per_metre: 1.0 / (end - start).max(0.01), ..self }
    }

    /// Sets the `0xRRGGBB` colours of darkness and of full light for [`tint`](Self::tint): at first, night and flame.
    pub fn colors(self, dark: u32, bright: u32) -> Self {
        Self { dark, bright, ..self }
    }

    /// Adds the light of a shot or an explosion.
    pub fn flash(mut self, flash: Flash) -> Self {
        self.flashes.push(flash);
        self
    }

    /// The step that the patterns are at.
    pub fn step(&self) -> u64 {
        self.step
    }

    /// Gives the default palette this light's [`colors`](Self::colors). Forks of it keep their own.
    pub fn tint(&self, group: &mut RenderGroup) {
        let palette = group.default_palette();
        group.edit_palette(palette).dark(self.dark).tint(self.bright);
    }

    /// The level to draw with at `place`, `depth` metres into the view, where lamps and zones give `level`.
    ///
    /// Distance is not rounded to rows, so that light does not jump as the camera moves.
    #[inline]
    pub fn level(&self, level: f32, place: Vec3, depth: f32) -> f32 {
        let flashed = self.flashes.iter().fold(level, |level, flash| level + f32::from(flash.rows_at(place)));
        let clear = 1.0 - ((depth - self.fog_start) * self.fog_per_metre).clamp(0.0, 1.0);
        ((flashed.min(FULL) - depth.max(0.0) * self.rows_per_metre) * clear).max(self.darkest)
    }

    /// The light for a billboard at `place` in the current view, where lamps and zones give `level`.
    pub fn sprite(&self, group: &RenderGroup, level: f32, place: Vec3) -> Light {
        let depth = group.current_view().map_or(0.0, |view| (place - view.eye()).dot(view.direction()));
        Light::Level(self.level(level, place, depth).round() as u8)
    }

    /// The light for a sprite or a wall at one of the [`rows`](super::rows), no darker than the darkest level.
    pub fn row(&self, row: u8) -> Light {
        Light::Level(FULL_LIGHT.saturating_sub(row).max(self.darkest as u8))
    }
}
