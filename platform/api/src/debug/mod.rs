//! What a game tells the debugger: [`tweak!`](crate::tweak), [`scope!`](crate::scope), [`console!`](crate::console)
//! and shapes such as [`circle`].
//!
//! ```
//! use rushlight_api::prelude::*;
//!
//! fn chase(wolf: &mut Vec2, hero: Vec2) {
//!     scope!("chase");
//!     *wolf += (hero - *wolf).normalized() * tweak!(1.5);
//!     debug::line(*wolf, hero).layer(1).color(0xff_4040);
//!     if (hero - *wolf).length() < 8.0 {
//!         console!("caught at {hero:?}");
//!     }
//! }
//! # let mut wolf = Vec2::ZERO;
//! # chase(&mut wolf, Vec2::new(4.0, 0.0));
//! # assert_eq!(wolf.x, 1.5);
//! ```
//!
//! They work anywhere on the thread that runs `update` and `draw`. Elsewhere, as in a unit test, a tweak is its
//! literal and the rest do nothing.

mod console;
mod literal;
pub(crate) mod probe;
mod report;
mod scope;
mod shape;
#[cfg(test)]
mod tests;
mod tweak;

pub use shape::{
    Mark, box_3d, circle, label, label_3d, line, line_3d, point, point_3d, rect, set_ground, wants_collisions,
};

// The host's half, which is no part of what later releases promise a game: it sends `Settings` and gathers a `Report`.
#[doc(hidden)]
pub use {
    crate::raw::{CommandInsight, Insight, MeshInsight, SpriteInsight},
    console::Line,
    literal::Value,
    report::{Report, Settings},
    scope::{Clock, Scope},
    shape::Shape,
    tweak::{Tweak, TweakId},
};

/// What the macros expand to.
#[doc(hidden)]
pub mod expansion {
    pub use super::console::print;
    pub use super::scope::Timer;
    pub use super::tweak::{Listed, Site, Tweakable};
    pub use inventory::submit;
}
