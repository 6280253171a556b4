//! Points, turns and placements in three dimensions.
//!
//! The conventions are glTF's: metres, right-handed, +y up, and a model faces +z. Everything here gives the same bits
//! on every machine, so it may be used in `update`.

mod quat;
#[cfg(test)]
mod tests;
mod transform;
mod vec3;

pub use quat::Quat;
pub use transform::Transform;
pub use vec3::Vec3;
