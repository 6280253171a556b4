//! Everything a Rushlight game needs, and the seam between it and its host.
//!
//! A game is its state, two functions and one macro:
//!
//! ```
//! use rushlight_api::prelude::*;
//!
//! #[derive(Default, Serialize, Deserialize)]
//! struct Walk {
//!     hero: Vec2,
//! }
//!
//! impl Game for Walk {
//!     fn update(&mut self, input: &Input, _host: &mut Host) {
//!         self.hero += input.movement() * 90.0 * input.dt();
//!     }
//!
//!     fn draw(&self, frame: &mut Frame) {
//!         let centre = frame.size() / 2.0;
//!         frame.sprite("hero", centre + self.hero);
//!     }
//! }
//!
//! export_game!(Walk);
//! ```
//!
//! Its crate is a `cdylib` that depends on this one and on `serde`.

mod config;
pub mod debug;
pub mod files;
mod frame;
mod game;
mod guard;
mod host;
mod input;
mod instance;
mod key;
pub mod math;
mod migrate;
pub mod pack;
mod random;
pub mod seam;
pub mod sound;
mod window;

pub use config::{Config, Resolution};
pub use frame::Frame;
pub use game::Game;
pub use host::{Host, Request};
pub use input::*;
pub use key::Key;
pub use pack::Assets;
pub use random::Random;
pub use window::{Backend, Scaling, WindowSettings};

// Naming `raw` privately keeps it out of the glob: it is for back ends and bakers, not games.
#[allow(hidden_glob_reexports)]
use rushlight_commands::raw;
pub use rushlight_commands::*;

/// A map that iterates in the order of its keys. `HashMap`'s order changes from run to run, which breaks replays.
pub type OrderedMap<K, V> = std::collections::BTreeMap<K, V>;

/// A set that iterates in order. See [`OrderedMap`].
pub type OrderedSet<T> = std::collections::BTreeSet<T>;

/// What most games use, for `use rushlight_api::prelude::*`.
pub mod prelude {
    pub use crate::{
        Align, Handle, Layer, Light, Mesh, Perspective, Quat, Rect, RenderGroup, Sort, Transform, Vec2, Vec3,
    };
    pub use crate::{Assets, Config, Frame, Game, Host, Input, Key, MouseButton, PadButton, Resolution, Stick};
    pub use crate::{OrderedMap, OrderedSet, Random, export_game, math};
    pub use crate::{console, debug, scope, tweak};
    pub use serde::{Deserialize, Serialize};
}
