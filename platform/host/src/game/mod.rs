//! Running a game, with no window in sight.
//!
//! From the seam outward: `library` opens the code, `calls` wraps its functions, `thread` gives them a thread of their
//! own, and `session` adds input, ticks and reloading. To survive mistakes, `trap` stops a thread that has crashed,
//! and `timeline` holds what it takes to make any recent state again: snapshots, a `journal` of the input, and each
//! `change` made from outside.
//!
//! Before all that, `source` finds or builds the game that a command names, and `ready` loads one that is built
//! already. Input arrives as an `event`, and `state` shows what the game has saved as JSON.

mod calls;
pub(crate) mod change;
pub(crate) mod event;
pub(crate) mod journal;
pub(crate) mod library;
pub(crate) mod ready;
pub(crate) mod session;
#[cfg(feature = "tools")]
pub(crate) mod source;
pub(crate) mod state;
mod thread;
pub(crate) mod timeline;
mod trap;
