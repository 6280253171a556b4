//! Parts that any Rushlight game may use: animation, maps, collision, paths, a camera, menus, scripts and battles.
//!
//! Places and distances on a map are in cells, and a [`Projection`] turns them into pixels. Whatever belongs in a
//! game's state is `Default`, `Serialize` and `Deserialize`. Nothing here is generic, so it is compiled once, with
//! optimisation, and a game's own rebuilds stay short.

pub mod actions;
mod animator;
#[cfg(feature = "body")]
pub mod body;
mod camera;
mod canvas;
mod clip;
mod collide;
pub mod events;
mod facing;
mod layers;
pub mod light;
pub mod model;
mod obstacle;
mod outlines;
mod particles;
mod projection;
mod query;
pub mod saved;
mod scenery;
mod shapes;
mod solids;
mod stagger;
pub mod table;
pub mod tactics;
mod tween;
pub mod ui;
mod visible;
pub mod walk;

pub use animator::{Animator, BEATS_PER_SECOND, beats};
pub use camera::Camera;
pub use canvas::map_canvas;
pub use clip::{ClipEvent, ClipPlayer};
pub use collide::{Hit, Slide, move_and_slide, slide};
pub use facing::Facing;
pub use layers::{draw_map, draw_map_layer, draw_map_still, draw_map_with_actors};
pub use obstacle::Obstacle;
pub use outlines::show_ground;
pub use particles::{Burst, Particle, Particles};
pub use projection::Projection;
pub use query::{Body, RayHit, overlaps, raycast};
pub use scenery::{Prop, Scenery};
pub use solids::Solids;
pub use tween::{Ease, Tween};
