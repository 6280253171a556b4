//! Parts that any Rushlight game may use: animation, maps and walking.
//!
//! Places and distances on a map are in cells, and a [`Projection`] turns them into pixels. Whatever belongs in a
//! game's state is `Default`, `Serialize` and `Deserialize`. Nothing here is generic, so it is compiled once, with
//! optimisation, and a game's own rebuilds stay short.

mod animator;
mod collide;
mod facing;
mod outlines;
mod projection;
mod scenery;
mod solids;
mod tiles;

pub use animator::{Animator, BEATS_PER_SECOND, beats};
pub use collide::{Obstacle, move_and_slide};
pub use facing::Facing;
pub use outlines::show_ground;
pub use projection::Projection;
pub use scenery::{Prop, Scenery};
pub use solids::Solids;
pub use tiles::{draw_map, draw_tile_layer};
