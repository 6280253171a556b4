//! Rushlight's platform layer: window, loop, game loading and capture.
//!
//! Each command of the `rushlight` program is one function here: [`play`], [`dev`], [`new_game`], [`upgrade`],
//! [`capture`] and [`bake`].
//!
//! To read the code, start with `game::session`, a running game with no window, and `display`, a window with no game.
//! `player` joins the two at the pace that `pace` sets, and `dev` swaps new code in between its frames.

mod capture;
mod data;
mod dev;
mod display;
mod error;
mod game;
mod hotkeys;
mod image;
mod log;
mod notice;
mod options;
mod pace;
mod play;
mod player;
mod profile;
mod scaffold;
mod screenshot;
mod system;
mod terminal;
mod tour;

pub use capture::capture;
pub use data::bake;
pub use dev::dev;
pub use error::Error;
pub use game::source::BuiltIn;
pub use options::{Backend, Options, Presenter, Scaling};
pub use play::play;
pub use rushlight_cpu::Simd;
pub use scaffold::{Engine, new_game, upgrade};
