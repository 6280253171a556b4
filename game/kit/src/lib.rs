//! Parts that any Rushlight game may use: animation, maps and walking.
//!
//! Places and distances on a map are in cells, and a [`Projection`] turns them into pixels. Whatever belongs in a
//! game's state is `Default`, `Serialize` and `Deserialize`. Nothing here is generic, so it is compiled once, with
//! optimisation, and a game's own rebuilds stay short.

pub mod actions;
mod animator;
mod canvas;
mod collide;
mod facing;
mod layers;
mod outlines;
mod projection;
pub mod saved;
mod scenery;
mod solids;
mod stagger;
pub mod ui;
mod visible;

pub use animator::{Animator, BEATS_PER_SECOND, beats};
pub use canvas::map_canvas;
pub use collide::{Obstacle, move_and_slide};
pub use facing::Facing;
pub use layers::{draw_map, draw_map_layer, draw_map_still, draw_map_with_actors};
pub use outlines::show_ground;
pub use projection::Projection;
pub use scenery::{Prop, Scenery};
pub use solids::Solids;
