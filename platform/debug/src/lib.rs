//! Rushlight's live debugger, drawn with ordinary commands at the window's resolution.
//!
//! It does no I/O and knows nothing of the host: facts go in, and actions and commands come out. Start with [`Ui`],
//! the widgets that every panel is made of.

pub mod inspector;
pub mod profiler;
pub mod theme;
pub mod tweaks;

mod tab;
mod ui;

pub use tab::Tab;
pub use ui::{Canvas, Cut, Event, Picture, Ui};
