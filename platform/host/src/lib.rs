//! Rushlight's platform layer: window, loop, game loading and capture.
//!
//! Each command of the `rushlight` program is one function here: [`play`], [`dev`], [`new_game`], [`upgrade`],
//! [`capture`], [`replay`], [`view`] and [`bake`].
//!
//! To read the code, start with `game::session`, a running game with no window, and `display`, a window with no game.
//! `player` joins the two at the pace that `pace` sets, and `dev` swaps new code in between its frames.

mod bake;
mod capture;
mod data;
mod debugger;
mod dev;
mod display;
mod error;
mod files;
mod game;
mod hotkeys;
mod image;
mod log;
mod mods;
mod notice;
mod options;
mod pace;
mod pads;
mod play;
mod player;
mod profile;
mod recording;
mod replay;
mod scaffold;
mod screenshot;
mod sound;
mod system;
mod terminal;
mod tour;
mod view;

pub use bake::{bake, bundle};
pub use capture::capture;
pub use dev::dev;
pub use error::Error;
#[doc(hidden)]
pub use game::measure::measure_history;
pub use game::source::BuiltIn;
pub use options::{Options, Presenter};
pub use play::play;
pub use replay::{Replay, replay};
pub use rushlight_api::{Backend, Scaling};
pub use rushlight_cpu::Simd;
pub use scaffold::{Engine, new_game, upgrade};
#[doc(hidden)]
pub use sound::measure_mixer;
pub use view::view;
