//! Parts that any Rushlight game may use. Each stands alone, so take only those that the game needs.
//!
//! | To | Use |
//! |---|---|
//! | Draw a map from Tiled | [`draw_map`], [`draw_map_with_actors`], [`Projection`], [`Scenery`] |
//! | Follow the hero | [`Camera`] |
//! | Stop at walls, and stand on floors | [`Solids`], [`move_and_slide`], [`slide`], [`overlaps`], [`raycast`] |
//! | Animate | [`ClipPlayer`], [`Animator`], [`Facing`], [`Tween`], [`Particles`] |
//! | Find paths, and walk tile by tile | [`walk`] |
//! | Let players choose their controls | [`actions`] |
//! | Show menus, pause, and translate | [`ui`] |
//! | Keep settings and progress | [`saved`] |
//! | Run conversations and cut-scenes | [`events`], with the feature `lua` for scripts in Lua |
//! | Read rules from CSV, and fight by turns | [`table`], [`tactics`] |
//! | Light and draw 3D levels and figures | [`light`], [`model`] |
//! | Walk through a 3D level | `body`, with the feature `body` |
//!
//! Places and distances on a map are in cells, and a [`Projection`] turns them into pixels. Whatever belongs in a
//! game's state is `Default`, `Serialize` and `Deserialize`. What follows from the assets alone, such as [`Solids`],
//! goes in a `#[serde(skip)]` field and is made again after a reload.
//!
//! ```
//! use rushlight_api::prelude::*;
//! use rushlight_kit::{Camera, Projection, Solids, draw_map, move_and_slide};
//!
//! #[derive(Default, Serialize, Deserialize)]
//! struct Stroll {
//!     hero: Vec2,
//!     camera: Camera,
//!     #[serde(skip)]
//!     solids: Solids,
//! }
//!
//! impl Game for Stroll {
//!     fn update(&mut self, input: &Input, host: &mut Host) {
//!         let assets = host.assets();
//!         let Some(map) = assets.map("meadow") else { return };
//!         let mut obstacles = Vec::new();
//!         self.solids.update(map);
//!         self.solids.add_near(&mut obstacles, map, self.hero, 1.0);
//!         self.hero = move_and_slide(self.hero, 0.3, input.movement() * 4.0 * input.dt(), &obstacles);
//!         self.camera.follow(Projection::of(map).to_pixels(self.hero), 8.0, input.dt());
//!     }
//!
//!     fn draw(&self, frame: &mut Frame) {
//!         let assets = frame.assets();
//!         let Some(map) = assets.map("meadow") else { return };
//!         let corner = self.camera.corner(frame.size());
//!         frame.layer(Layer::new(0).scroll(corner));
//!         draw_map(frame, map, 0);
//!         frame.sprite("hero", Projection::of(map).to_pixels(self.hero).round());
//!     }
//! }
//! ```

// Next to nothing here is generic, so it is compiled once, with optimisation, and a game's own rebuilds stay short.

pub mod actions;
mod animation;
#[cfg(feature = "body")]
pub mod body;
mod cache;
mod camera;
mod collision;
pub mod events;
pub mod light;
mod map;
pub mod model;
mod nodes;
pub mod saved;
pub mod table;
pub mod tactics;
pub mod ui;
pub mod walk;

pub use animation::{
    Animator, BEATS_PER_SECOND, Burst, ClipEvent, ClipPlayer, Ease, Facing, Particle, Particles, Tween, beats,
};
pub use camera::Camera;
pub use collision::{
    Collider, Hit, Obstacle, RayHit, Slide, Solids, move_and_slide, overlaps, raycast, show_ground, slide,
};
pub use map::{
    Cell, Projection, Prop, Scenery, draw_map, draw_map_layer, draw_map_still, draw_map_with_actors, map_canvas,
};
