//! Rushlight's platform layer: window, loop, game loading and capture.
//!
//! A game never depends on this crate: it uses `rushlight-api`, and this crate loads it.
//!
//! Each command of the `rushlight` program is one function here: [`play`], [`dev`], [`new_game`], [`upgrade`],
//! [`capture`], [`replay`], [`view`], [`bake`] and [`ship`]. They need the feature `tools`. Without it, there is only
//! [`play_shipped`], the program that players run.
//!
//! To read the code, start with `game::session`, a running game with no window, and `display`, a window with no game.
//! `player` joins the two at the pace that `pace` sets, and `dev` swaps new code in between its frames. The rest:
//!
//! | Job | Modules |
//! |---|---|
//! | A game's data, and the mods over it | `data`, `mods` |
//! | What a game asks of the machine | `sound`, `pads`, `files` |
//! | The host's own keys, and what they do | `hotkeys`, `debugger`, `profile`, `recording`, `screenshot` |
//! | Telling people and scripts what happens | `notice`, `terminal`, `log`, `error`, `image` |
//! | The commands | `play` with its `tour`, `dev`, `scaffold`, `capture`, `replay`, `view`, `bake`, `ship` |
//! | The program that `ship` builds | `shipped` |
//! | What the benchmarks need | `measure` |

// Much of a session is there only for the tools. The linker drops it, which is tidier than a `cfg` on each method.
#![cfg_attr(not(feature = "tools"), allow(dead_code, unused_imports))]

mod data;
#[cfg_attr(not(feature = "tools"), path = "no_debugger.rs")]
mod debugger;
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
mod player;
mod profile;
mod recording;
mod screenshot;
mod shipped;
mod sound;
mod system;
mod terminal;

#[cfg(feature = "tools")]
mod bake;
#[cfg(feature = "tools")]
mod capture;
#[cfg(feature = "tools")]
mod dev;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod measure;
#[cfg(feature = "tools")]
mod play;
#[cfg(feature = "tools")]
mod replay;
#[cfg(feature = "tools")]
mod scaffold;
#[cfg(feature = "tools")]
mod ship;
#[cfg(feature = "tools")]
mod tour;
#[cfg(feature = "tools")]
mod view;

pub use error::Error;
pub use options::{Options, Presenter};
pub use rushlight_api::{Backend, Scaling};
pub use rushlight_cpu::Simd;
pub use shipped::play_shipped;

#[cfg(feature = "tools")]
pub use {
    bake::{bake, bundle},
    capture::capture,
    dev::dev,
    game::source::BuiltIn,
    play::play,
    replay::{Replay, replay},
    scaffold::{Engine, new_game, upgrade},
    ship::{Shipping, ship},
    view::view,
};
