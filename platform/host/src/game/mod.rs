//! Running a game, with no window in sight.
//!
//! From the seam outward: `library` opens the code, `calls` wraps its functions, `thread` gives them a thread of their
//! own, and `session` adds input, ticks and reloading. To survive mistakes, `trap` stops a thread that has crashed,
//! and `journal` holds what it takes to make its state again.

mod calls;
pub(crate) mod event;
pub(crate) mod journal;
pub(crate) mod library;
pub(crate) mod session;
pub(crate) mod source;
pub(crate) mod state;
mod thread;
mod trap;
