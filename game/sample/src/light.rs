//! Firelight, and the night around it.

use crate::settings::Quality;
use rushlight_api::prelude::*;
use rushlight_kit::light::{Pattern, Point, step_at};
use rushlight_kit::{BEATS_PER_SECOND, Projection, Prop};
use std::ops::RangeInclusive;

/// The colour that things tend to far from a fire.
const NIGHT: u32 = 0x02_0922;
/// The palette's colours for running water.
const STREAM: RangeInclusive<u8> = 224..=231;
const BEATS_PER_RIPPLE: u64 = 3;
/// At medium quality, only what lights more cells than this is drawn into the light map.
const GREAT_LIGHT: f32 = 10.0;

/// Returns how things are to be lit. Low quality has no light map, which saves filling and reading it.
pub fn night(frame: &mut Frame, beats: u64, quality: Quality) -> Light {
    let palette = frame.default_palette();
    frame.edit_palette(palette).dark(NIGHT).cycle(STREAM, beats / BEATS_PER_RIPPLE);
    // The moon's light level, out of 31. It makes up for the lights that are left out.
    match quality {
        Quality::Low => return Light::Level(21),
        Quality::Medium => frame.ambient(13),
        Quality::High => frame.ambient(tweak!(8)),
    }
    frame.dither(tweak!(true));
    Light::Map
}

/// How bright a fire is now, as a share of its usual light. Those with another `phase` flicker out of step with it.
pub fn flicker(milliseconds: u64, phase: u32) -> f32 {
    // Three eighths of the pattern: 4 rows of darkness most of the time, and 7 as it gutters.
    let darkness = Point::new(0).pattern(Pattern::Flame, 6).darkness(step_at(milliseconds) + 11 * u64::from(phase));
    (31 - darkness) as f32 / 26.0
}

/// Adds the light of `prop`, if it gives any. The object table has its diameter, in cells.
pub fn shine(frame: &mut Frame, projection: Projection, prop: &Prop, beats: u64, quality: Quality) {
    let diameter = prop.animation.light;
    if diameter == 0.0 || quality == Quality::Low || (quality == Quality::Medium && diameter < GREAT_LIGHT) {
        return;
    }
    scope!("firelight");
    let flicker = flicker(beats * 1000 / u64::from(BEATS_PER_SECOND), prop.object.id());
    let radius = projection.circle(diameter * tweak!(0.41) * (0.6 + 0.4 * flicker));
    let strength = (10.0 + diameter * 0.85) * flicker;
    // A little above the ground, so that it also reaches the faces and walls around it.
    let center = projection.to_pixels(prop.object.position()) - Vec2::new(0.0, 8.0);
    frame.point_light(center, (radius.x, radius.y * 1.15), strength);
}

/// A faint light that keeps the hero in sight. It goes last, and makes up part of what the fires leave dark.
pub fn follow(frame: &mut Frame, hero: Vec2, quality: Quality) {
    if quality != Quality::High {
        return;
    }
    let strength = f32::from(FULL_LIGHT - frame.light_at(hero)) * tweak!(0.55);
    frame.point_light(hero - Vec2::new(0.0, 20.0), (96.0, 72.0), strength);
}
