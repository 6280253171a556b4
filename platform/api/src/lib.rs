//! Everything that a Rushlight game needs.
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
//! Its crate is a `cdylib` that depends on this one and on `serde`. `rushlight new` makes one.
//!
//! | To | See |
//! |---|---|
//! | Declare a title, a resolution and scenes | [`Game`], [`Config`] |
//! | Read the keys, the mouse, pads and the time | [`Input`] |
//! | Draw | [`Frame`], whose calls are those of [`RenderGroup`] |
//! | Ask about sprites, maps, models and tables | [`Assets`], [`pack`] |
//! | Play sounds, change the window, keep files and quit | [`Host`], [`sound`], [`files`] |
//! | Get the same game on every machine | [`Random`], [`math`], [`OrderedMap`] |
//! | Tweak, time, mark and log | [`debug`] |
//! | Run `update` in a unit test | [`Input::new`], [`Host::new`], [`Request`] |
//!
//! Animation, cameras, collision, menus and saves are in `rushlight-kit`.
//!
//! # What later releases keep
//!
//! They keep all that these pages show. Items that are hidden from them are public only for the host, the baker, the
//! kit or a macro, and may change in any release. So may the bytes of an [`Input`] and of a [pack](pack::Pack).

mod config;
pub mod debug;
pub mod files;
mod frame;
mod game;
mod guard;
mod host;
mod input;
mod instance;
pub mod math;
mod migrate;
pub mod pack;
mod random;
#[doc(hidden)]
pub mod seam;
pub mod sound;
mod window;

pub use config::{Config, Resolution};
pub use frame::Frame;
pub use game::Game;
pub use host::{Host, Request};
pub use input::{Control, Device, Input, Key, MouseButton, Pad, PadButton, PadKind, PadState, Stick, Tilt};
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
        Align, Blend, FULL_LIGHT, Handle, Layer, Light, Mesh, Perspective, Quat, Rect, RenderGroup, Sort, SortKey,
        TileGrid, Transform, Vec2, Vec3,
    };
    pub use crate::{Assets, Config, Frame, Game, Host, Input, Key, MouseButton, PadButton, Resolution, Stick};
    pub use crate::{OrderedMap, OrderedSet, Random, export_game, math};
    pub use crate::{console, debug, scope, tweak};
    pub use serde::{Deserialize, Serialize};
}
