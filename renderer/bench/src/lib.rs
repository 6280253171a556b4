//! Compares Rushlight's rasterizer with its peers.
//!
//! A [`Scene`] is pushed through a real render group, and every [`Contender`] draws the sorted commands that come out.
//! [`check`] holds their pixels to the reference rasterizer's, and [`timing`] races them.

mod art;
pub mod check;
mod contender;
mod gl;
mod peers;
mod random;
mod scene;
mod street;
pub mod timing;

pub use contender::{Contender, Entry, Lineup, Role};
pub use gl::GlLineup;
pub use scene::{FRAMES, HEIGHT, Kind, Scene, WIDTH};
