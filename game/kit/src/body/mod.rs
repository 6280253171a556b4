//! A body that walks through a model's triangles, the camera that follows it, and doors, lifts and places.
//!
//! Distances are in metres, with +y up. A heading of 0 is +z, the way that a model faces. The [`World`] follows from
//! the assets, so it stays out of a game's state; [`Body`], [`Orbit`] and [`Movers`] belong in it.
//!
//! ```
//! use rushlight_api::{Vec2, Vec3};
//! use rushlight_kit::body::{Body, Intent, Movers, Object, Orbit, World};
//!
//! let floor = [(-50, 0, -50), (0, 0, 50), (50, 0, -50)].map(Vec3::from);
//! let (world, mut movers) = (World::new([Object::fixed("floor", vec![floor])]), Movers::default());
//! let mut body = Body::spawn(&world.at(&movers), Vec3::ZERO, 0.0)?;
//! let mut orbit = Orbit::behind(&world.at(&movers), &body);
//! for _ in 0..60 {
//!     movers.update(&world, &mut body, 1.0 / 60.0);
//!     let space = world.at(&movers);
//!     body.update(&space, Intent::new(Vec2::new(0.0, -1.0), orbit.yaw), 1.0 / 60.0);
//!     orbit.follow(&space, &body, 1.0 / 60.0);
//! }
//! assert!((body.position().z - 3.2).abs() < 0.001);
//! assert_eq!(body.ground(), Some("floor"));
//! # Ok::<(), rushlight_kit::body::SpawnError>(())
//! ```

mod controller;
mod mechanism;
mod movers;
mod object;
mod orbit;
mod outline;
mod places;
mod space;
mod stride;
mod sweep;
#[cfg(test)]
mod tests;
mod tuning;
mod world;

pub use controller::{Body, SpawnError};
pub use movers::Movers;
pub use object::Object;
pub use orbit::{Orbit, OrbitTuning};
pub use places::Places;
pub use space::{RayHit, Space};
pub use tuning::{Intent, Tuning};
pub use world::World;

use parry3d::math::Vector;
use rushlight_api::Vec3;
use std::f32::consts::{PI, TAU};

fn to_parry(vector: Vec3) -> Vector {
    Vector::from_array(vector.to_array())
}

fn from_parry(vector: Vector) -> Vec3 {
    vector.to_array().into()
}

/// The same angle, from −π to π.
fn wrapped(angle: f32) -> f32 {
    (angle + PI).rem_euclid(TAU) - PI
}

/// Divides a tick into equal steps of at most a 60th of a second, so that a slow tick rate changes nothing. A tick of
/// over a quarter of a second is cut short, and one that is not positive has no steps.
fn steps(dt: f32) -> impl Iterator<Item = f32> {
    let dt = if dt > 0.0 { dt.min(0.25) } else { 0.0 };
    let count = (dt * 59.99).ceil();
    std::iter::repeat_n(dt / count, count as usize)
}
