//! The choice of back end.

use crate::error::{Error, Result};
use crate::{Backend, Options};
use rushlight_commands::raw::{Atlas, Bounds, CommandBuffer};
use rushlight_cpu::{Rasterizer, Simd};

/// The back end that the options ask for, and the last frame that it drew.
pub(crate) struct Renderer {
    rasterizer: Rasterizer,
    size: [u32; 2],
}

/// A finished frame: `0xFFRRGGBB`, row after row.
#[derive(Clone, Copy)]
pub(crate) struct Picture<'a> {
    pub size: [u32; 2],
    pub pixels: &'a [u32],
}

impl Renderer {
    pub(crate) fn new(options: &Options) -> Result<Self> {
        let Backend::Cpu = options.backend;
        let simd = options.simd.unwrap_or_else(Simd::best);
        if !simd.is_supported() {
            let best = Simd::best();
            return Err(Error::Unusable(format!("this processor has no {simd}; leave --simd out to use {best}")));
        }
        let mut rasterizer = Rasterizer::new(simd);
        rasterizer.set_threads(options.threads);
        Ok(Self { rasterizer, size: [0; 2] })
    }

    /// Draws a frame, and returns the parts that differ from the one before.
    pub(crate) fn draw(&mut self, commands: &CommandBuffer, atlas: Atlas) -> &[Bounds] {
        self.size = [commands.width, commands.height];
        self.rasterizer.draw(commands, atlas);
        self.rasterizer.changed()
    }

    /// Draws `overlay`, which uses no sprites, over `pixels` of its own size.
    pub(super) fn draw_over(&mut self, overlay: &CommandBuffer, pixels: &mut [u32]) {
        self.rasterizer.draw_over(overlay, Atlas::default(), pixels);
    }

    pub(crate) fn picture(&self) -> Picture<'_> {
        Picture { size: self.size, pixels: self.rasterizer.pixels() }
    }
}
