//! The models, one family to a module.

pub mod bridge;
pub mod faces;
pub mod fires;
pub mod icons;
pub mod people;
pub mod plants;
pub mod portrait;
pub mod props;
pub mod ruins;
pub mod tents;
pub mod units;
pub mod waypoint;

/// The side of a map tile in model units.
pub const TILE: f32 = 32. * std::f32::consts::SQRT_2;
/// The turn that lays a model's x and y along the map's.
pub const MAP_AXES: f32 = std::f32::consts::FRAC_PI_4;

/// The frames of a loop, each drawn at its time in `0..1`.
pub fn cycle<T>(frames: usize, draw: impl Fn(f32) -> T) -> Vec<T> {
    (0..frames).map(|i| draw(i as f32 / frames as f32)).collect()
}
