//! The framebuffer that a game may write directly.

use super::problems::Caller;
use super::style::Style;
use super::{RenderGroup, picture};
use crate::art::Image;
use crate::command::{Command, Detail, kind};
use crate::sort::SortKey;

/// A palette index for each pixel of the screen. In every frame it starts as 0, which is transparent.
pub struct Framebuffer<'g> {
    pixels: &'g mut [u8],
    width: usize,
    height: usize,
}

impl Framebuffer<'_> {
    /// The width in pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    /// All the pixels, row after row.
    pub fn pixels(&mut self) -> &mut [u8] {
        self.pixels
    }

    /// The rows, from the top.
    pub fn rows(&mut self) -> impl Iterator<Item = &mut [u8]> {
        self.pixels.chunks_exact_mut(self.width.max(1))
    }

    /// Reads one pixel, which is 0 off the screen. It shows only what was written here in this frame.
    pub fn get(&self, x: i32, y: i32) -> u8 {
        self.place(x, y).map_or(0, |at| self.pixels[at])
    }

    /// Writes one pixel, unless it is off the screen.
    pub fn set(&mut self, x: i32, y: i32, color: u8) {
        if let Some(at) = self.place(x, y) {
            self.pixels[at] = color;
        }
    }

    fn place(&self, x: i32, y: i32) -> Option<usize> {
        ((x as usize) < self.width && (y as usize) < self.height).then(|| y as usize * self.width + x as usize)
    }
}

impl RenderGroup<'_> {
    /// The frame's one framebuffer. It is drawn like a screen-sized sprite pushed at the first call: with that
    /// layer's order, light and opacity, though not through its camera.
    #[track_caller]
    pub fn framebuffer(&mut self) -> Framebuffer<'_> {
        let area = self.target.area;
        let (width, height) = (area.right as usize, area.bottom as usize);
        if self.target.framebuffer.is_none() {
            let buffer = &mut self.store.buffer;
            self.target.framebuffer = Some(buffer.made_images.len());
            let image = picture::add_image(buffer, 0, [width as u16, height as u16]);
            buffer.made_pixels.resize(buffer.made_pixels.len() + width * height, 0);
            let key = SortKey::upright(self.visible().y, 0.0);
            if let Some(brush) = self.brush(&Style::new(Caller::here()), key, 0) {
                let detail =
                    brush.has_corners().then(|| Detail { corners: brush.corners(area.edges()), ..Detail::default() });
                self.emit(&brush, Command { kind: kind::SPRITE, bounds: area, image, ..brush.command }, detail);
            }
        }
        let buffer = &mut self.store.buffer;
        let offset = self.target.framebuffer.map_or(0, |index| buffer.made_images[index].offset as usize);
        Framebuffer { pixels: &mut buffer.made_pixels[offset..][..width * height], width, height }
    }

    /// Gives the framebuffer its id, now that its pixels are final.
    pub(super) fn close_framebuffer(&mut self) {
        if let Some(index) = self.target.framebuffer {
            let buffer = &mut self.store.buffer;
            let image = &mut buffer.made_images[index];
            let pixels =
                &buffer.made_pixels[image.offset as usize..][..usize::from(image.width) * usize::from(image.height)];
            image.id = Image::content_id(image.width, image.height, pixels);
        }
    }
}
