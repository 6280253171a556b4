//! The peers, and what they share.

pub mod classic;
mod library;
mod light;
mod list;
#[cfg(target_os = "linux")]
pub mod llvmpipe;
pub mod pixman;
pub mod sdl;
pub mod sdl_gl;
pub mod skia;

pub use list::DrawList;

use crate::check::Tolerance;
use crate::{HEIGHT, WIDTH};
use std::ops::{Deref, DerefMut};

/// A frame of pixels that starts on a cache line, as our rasterizer's does.
pub struct Canvas<T = u32> {
    storage: Vec<T>,
    start: usize,
}

impl<T: Copy + From<u8>> Canvas<T> {
    pub fn new() -> Self {
        // Not zeros, which the system would hand out as one shared page that is unfairly quick to read.
        let storage = vec![T::from(1); WIDTH * HEIGHT + 64];
        Self { start: storage.as_ptr().align_offset(64).min(64), storage }
    }
}

impl<T> Deref for Canvas<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.storage[self.start..][..WIDTH * HEIGHT]
    }
}

impl<T> DerefMut for Canvas<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.storage[self.start..][..WIDTH * HEIGHT]
    }
}

/// A blend that rounds otherwise is off by a step or two. Each further blend halves that and adds its own.
fn blend_tolerance(has_blends: bool) -> Tolerance {
    if has_blends { Tolerance::Rounding(4) } else { Tolerance::Exact }
}
