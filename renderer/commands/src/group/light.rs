//! How things are lit, and the frame's light map.

use super::RenderGroup;
use super::problems::{BAD_POSITION, Caller};
use crate::command::FULL_LIGHT;
use crate::geometry::Vec2;
use crate::shade;
use serde::{Deserialize, Serialize};

/// Where a sprite's light comes from. Levels run from 0, the darkest, to 31, which leaves colours as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Light {
    /// Full light, even in a shaded layer: for flames and the HUD.
    Unlit,
    /// One level all over.
    Level(u8),
    /// Levels at the top left, top right, bottom left and bottom right, with a gradient between them.
    Corners([u8; 4]),
    /// Each pixel takes the level of the frame's light map.
    Map,
}

/// While the frame is being drawn, the map holds eighths of a level above the ambient light.
#[derive(Clone, Default)]
pub(super) struct Settings {
    /// In eighths. Without one, a map that is used starts from darkness.
    ambient: Option<u8>,
    pub is_dithered: bool,
}

impl Settings {
    /// Those inside a surface, which has no light map.
    pub fn for_surface(&self) -> Self {
        Self { ambient: None, is_dithered: self.is_dithered }
    }
}

const FULL_EIGHTHS: u8 = FULL_LIGHT * 8;

impl RenderGroup<'_> {
    /// Sets the level of the light map where no other light reaches. The map lights only what has [`Light::Map`].
    pub fn ambient(&mut self, level: u8) {
        self.frame.light.ambient = Some(level.min(FULL_LIGHT) * 8);
    }

    /// Dithers between light levels, instead of showing bands: in the light map, and in the corner and vertex light
    /// of what follows.
    pub fn dither(&mut self, is_dithered: bool) {
        self.frame.light.is_dithered = is_dithered;
    }

    /// The light map, to write directly: a byte for each pixel of the screen, in eighths of a level above the ambient.
    pub fn light_map(&mut self) -> &mut [u8] {
        let buffer = &mut self.store.buffer;
        buffer.light_map.resize(buffer.width as usize * buffer.height as usize, 0);
        &mut buffer.light_map
    }

    /// The level that the lights so far give `position`, or the nearest point on the screen.
    pub fn light_at(&self, position: impl Into<Vec2>) -> u8 {
        let buffer = &self.store.buffer;
        let [x, y] = self.target.camera.pixel(position.into()).unwrap_or_default();
        let along = |at: i32, side: u32| (at.max(0) as u32).min(side.saturating_sub(1)) as usize;
        let eighths = buffer.light_map.get(along(y, buffer.height) * buffer.width as usize + along(x, buffer.width));
        match (self.frame.light.ambient, eighths) {
            (None, None) => FULL_LIGHT,
            (ambient, eighths) => ambient.unwrap_or(0).saturating_add(*eighths.unwrap_or(&0)) / 8,
        }
    }

    /// Adds a light to the map: `strength` levels at `position`, falling smoothly to nothing at `radius`, which has
    /// an x and a y so that it can lie on isometric ground.
    #[track_caller]
    pub fn point_light(&mut self, position: impl Into<Vec2>, radius: impl Into<Vec2>, strength: f32) {
        self.add_light(position.into(), radius.into(), strength, Caller::here());
    }

    fn add_light(&mut self, position: Vec2, radius: Vec2, strength: f32, caller: Caller) {
        if self.target.is_surface {
            return self.report(caller, "lights belong to the screen; add this one outside the surface");
        }
        let camera = self.target.camera;
        let (Some(center), Some(_), false) = (camera.pixel(position), camera.pixel(radius), strength.is_nan()) else {
            return self.report(caller, BAD_POSITION);
        };
        let reach = [radius.x, radius.y].map(|radius| (f64::from(radius) * camera.zoom) as f32);
        let [_, _, width, height] = self.target.area.edges();
        let map = self.light_map();
        if reach[0] < 1.0 || reach[1] < 1.0 {
            return;
        }
        // Distances are squared, with the radius as 65,535, so that a row is 16-bit vector arithmetic.
        let squared = |gap: i32, reach: f32| (gap as f32 / reach * (gap as f32 / reach) * 65_535.0) as u16;
        let span = |axis: usize, side: i32| {
            (center[axis] - reach[axis] as i32).max(0)..(center[axis] + reach[axis] as i32 + 1).min(side)
        };
        let peak = u32::from((strength * 8.0) as u16);
        let (columns, rows) = (span(0, width), span(1, height));
        const RUN: usize = 128;
        for left in columns.clone().step_by(RUN) {
            let across: [u16; RUN] = std::array::from_fn(|x| squared(left + x as i32 - center[0], reach[0]));
            let run = RUN.min((columns.end - left) as usize);
            let nearest = across.into_iter().min().unwrap_or(0);
            for y in rows.clone() {
                let room = u16::MAX - squared(y - center[1], reach[1]);
                if room <= nearest {
                    continue;
                }
                for (eighths, &across) in map[(y * width + left) as usize..][..run].iter_mut().zip(&across) {
                    let near = u32::from(room.saturating_sub(across));
                    let added = ((((near * near) >> 16) * peak) >> 16) as u16;
                    *eighths = eighths.saturating_add((added - added.saturating_sub(255)) as u8);
                }
            }
        }
    }

    /// Turns the map's eighths into levels.
    pub(super) fn finish_light(&mut self) {
        let Settings { ambient, is_dithered } = self.frame.light;
        if ambient.is_none() && self.store.buffer.light_map.is_empty() {
            return;
        }
        let (ambient, width) = (ambient.unwrap_or(0), self.store.buffer.width.max(1) as usize);
        let patterns: [[u8; 32]; 4] = std::array::from_fn(|y| {
            std::array::from_fn(|x| if is_dithered { shade::dither(x as i32, y as i32) } else { 4 })
        });
        let level = |(eighths, rounding): (&mut u8, &u8)| {
            *eighths = (eighths.saturating_add(ambient).min(FULL_EIGHTHS) + rounding) / 8;
        };
        for (row, pattern) in self.light_map().chunks_exact_mut(width).zip(patterns.iter().cycle()) {
            let (runs, rest) = row.as_chunks_mut::<32>();
            runs.iter_mut().for_each(|run| run.iter_mut().zip(pattern).for_each(level));
            rest.iter_mut().zip(pattern).for_each(level);
        }
    }
}
