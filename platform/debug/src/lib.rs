//! Rushlight's live debugger, drawn with ordinary commands at the window's resolution.
//!
//! It does no I/O and knows nothing of the host: facts go in, and actions and commands come out. Start with [`Ui`],
//! the widgets that every panel is made of, and [`Shell`], which holds the panels and the timeline.
//! Each public module is a panel, or something that the panels share.
//!
//! This crate serves the `rushlight` program. A game does not link it, and its items may change in any release. What a
//! game tells the debugger is in [`rushlight_api::debug`].

pub mod inspector;
pub mod picker;
pub mod profiler;
pub mod shapes;
pub mod theme;
pub mod tweaks;
pub mod views;

mod shell;
mod tab;
mod ui;
mod words;

pub use shell::{Action, Facts, Mark, Mistake, Part, Shell, Time};
pub use tab::Tab;
pub use ui::{Canvas, Cut, Event, Picture, Ui};
