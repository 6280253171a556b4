//! Living light: the brightness of points and zones, patterns, flashes, distance and fog.
//!
//! The formulas are the integer ones of Alien Breed 3D II. They measure darkness, in rows of a shade table, and
//! [`Lighting`] turns rows into the renderer's light levels. [`model`](crate::model) lights whole levels with them.

mod brightness;
mod flash;
mod lighting;
mod pattern;
pub mod rows;
#[cfg(test)]
mod tests;

pub use brightness::{Point, Zone};
pub use flash::Flash;
pub use lighting::Lighting;
pub use pattern::{Pattern, STEPS_PER_SECOND, step_at};

/// The scale of the distances in the integer formulas.
pub const UNITS_PER_METRE: f32 = 64.0;

/// The level that leaves colours as they are.
pub(crate) const FULL: f32 = rushlight_api::FULL_LIGHT as f32;
