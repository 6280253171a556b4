//! Rushlight's live debugger, drawn with ordinary commands at the window's resolution.
//!
//! It does no I/O and knows nothing of the host: facts go in, and actions and commands come out. Start with [`Ui`],
//! the widgets that every panel is made of, and [`Shell`], which holds the panels and the timeline.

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

pub use shell::{Action, Facts, Mark, Mistake, Part, Shell, Time};
pub use tab::Tab;
pub use ui::{Canvas, Cut, Event, Picture, Ui};
