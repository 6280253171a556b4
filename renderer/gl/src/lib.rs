//! Rushlight's OpenGL back end. It draws the same command buffer as the CPU rasterizer, into the same pixels.
//!
//! The host links it and a game does not, so any release may change its interface. [`Gl`] is all of that: start one
//! [on a window](Gl::on_window) or [without](Gl::headless), [`draw`](Gl::draw) a frame, and then
//! [`present`](Gl::present) or [`read`](Gl::read) it.
//!
//! It needs OpenGL 3.3 or OpenGL ES 3.0, which it loads when asked, so a program that has it still starts without.
//!
//! Each command is one instance of a quad over its bounds, and shaders repeat the reference rasterizer's integer
//! arithmetic. Opaque commands go front to back under a depth test, so hidden pixels are never shaded. Translucent ones
//! follow, back to front. For a software driver, the CPU first shrinks each quad to the part that shows.
//!
//! A view is drawn as real triangles, between the quads behind it and those before it. The driver finds their pixels,
//! and a shader repeats the reference's sums for depth, texture and light.

mod batch;
mod context;
mod cover;
mod device;
mod error;
mod instance;
mod pages;
mod painter;
mod passes;
mod renderer;
mod tables;
mod view;

pub use error::Error;
pub use renderer::{Gl, Statistics};
