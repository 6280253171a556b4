//! Collision on a flat map: what blocks the way, moving along it, and rays.

mod collider;
pub(crate) mod obstacle;
pub(crate) mod outlines;
pub(crate) mod ray;
mod shapes;
mod slide;
mod solids;

pub use collider::{Collider, overlaps};
pub use obstacle::Obstacle;
pub use outlines::show_ground;
pub use ray::{RayHit, raycast};
pub use slide::{Hit, Slide, move_and_slide, slide};
pub use solids::Solids;
