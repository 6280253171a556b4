//! Images that are made while the game runs (glyphs, pieces of surfaces), kept by content.

use super::RenderGroup;
use crate::art::Image;
use crate::buffer::CommandBuffer;
use crate::command::Command;
use crate::hash::QuickMap;

/// Pictures that the last frame did not use are dropped when there are more bytes of them than this.
const IDLE_BUDGET: usize = 8 << 20;

struct Picture {
    size: [u16; 2],
    pixels: Vec<u8>,
    used_in: u64,
    /// The last frame whose buffer it was copied into, and its image number there.
    copied: (u64, u32),
}

#[derive(Default)]
pub(super) struct Pictures {
    by_id: QuickMap<u64, Picture>,
    /// Counts from 1.
    pub frame: u64,
    bytes: usize,
    used_bytes: usize,
}

impl Picture {
    /// Small pictures cost more in bookkeeping than in pixels.
    fn cost(&self) -> usize {
        self.pixels.len() + 128
    }
}

impl Pictures {
    pub fn begin(&mut self) {
        if self.bytes - self.used_bytes > IDLE_BUDGET {
            self.by_id.retain(|_, picture| picture.used_in == self.frame);
            self.bytes = self.used_bytes;
        }
        self.frame += 1;
        self.used_bytes = 0;
    }

    /// Whether the picture is here. If so, it stays at least until the next frame ends.
    pub fn keep(&mut self, id: u64) -> bool {
        self.used(id).is_some()
    }

    fn used(&mut self, id: u64) -> Option<&mut Picture> {
        let picture = self.by_id.get_mut(&id)?;
        if std::mem::replace(&mut picture.used_in, self.frame) != self.frame {
            self.used_bytes += picture.cost();
        }
        Some(picture)
    }

    /// Adds a picture unless it is here. `id` must be decided by the size and pixels.
    pub fn insert(&mut self, id: u64, size: [u16; 2], pixels: Vec<u8>) {
        self.by_id.entry(id).or_insert_with(|| {
            let picture = Picture { size, pixels, used_in: 0, copied: (0, 0) };
            self.bytes += picture.cost();
            picture
        });
        self.keep(id);
    }

    /// The picture's pixels, or none if it is not here.
    pub fn pixels(&self, id: u64) -> &[u8] {
        self.by_id.get(&id).map_or(&[], |picture| &picture.pixels)
    }

    /// The picture's image number in this frame, copying it into `buffer` the first time.
    pub fn image(&mut self, id: u64, buffer: &mut CommandBuffer) -> Option<u32> {
        let frame = self.frame;
        let picture = self.used(id)?;
        if picture.copied.0 != frame {
            picture.copied = (frame, add_image(buffer, id, picture.size));
            buffer.made_pixels.extend_from_slice(&picture.pixels);
        }
        Some(picture.copied.1)
    }
}

impl RenderGroup<'_> {
    /// The number by which a command of this frame names the picture `id`.
    pub(super) fn picture(&mut self, id: u64) -> Option<u32> {
        self.store.pictures.image(id, &mut self.store.buffer)
    }
}

/// Declares an image whose pixels are about to be appended to the buffer's, and returns its number for a command.
pub(super) fn add_image(buffer: &mut CommandBuffer, id: u64, [width, height]: [u16; 2]) -> u32 {
    let offset = buffer.made_pixels.len() as u64;
    buffer.made_images.push(Image { id, offset, stride: width.into(), width, height });
    Command::MADE | (buffer.made_images.len() as u32 - 1)
}
