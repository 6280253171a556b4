//! Copies of stencils in colour, for translucent sprites with one level all over. Blending one needs no look-ups.
//!
//! Opaque sprites have none. Shaded copies of them outgrow the nearer caches, and that costs what they save.

use crate::shades::Shades;
use crate::stencil::Stencil;
use crate::{CELL_HEIGHT, CELL_WIDTH};
use rushlight_commands::raw::hash::{self, QuickMap};

/// Larger images would push all else out of the processor's caches, and are often new in every frame.
const MAX_PIXELS: usize = 256 * 256;

/// The copies of one stencil in one palette.
struct Set {
    /// For each level, where the copy is in the arena, or 0.
    starts: [u32; 32],
    stencil: Stencil,
    bytes: usize,
    used_in: u64,
}

#[derive(Default)]
pub(crate) struct Copies {
    sets: Vec<Set>,
    by_key: QuickMap<u64, u32>,
    frame: u64,
    pub used_bytes: usize,
}

impl Copies {
    pub fn begin(&mut self) {
        self.frame += 1;
        self.used_bytes = 0;
    }

    pub fn clear(&mut self) {
        self.sets.clear();
        self.by_key.clear();
    }

    /// The set for `stencil` in the palette whose id is given. Large images have none.
    pub fn set(&mut self, stencil: &Stencil, palette_id: u64) -> Option<u32> {
        if usize::from(stencil.width) * usize::from(stencil.height) > MAX_PIXELS {
            return None;
        }
        let number = *self.by_key.entry(hash::mix(palette_id, stencil.pixels.into())).or_insert_with(|| {
            self.sets.push(Set { starts: [0; 32], stencil: *stencil, bytes: 0, used_in: 0 });
            self.sets.len() as u32 - 1
        });
        let set = &mut self.sets[number as usize];
        if std::mem::replace(&mut set.used_in, self.frame) != self.frame {
            self.used_bytes += set.bytes;
        }
        Some(number)
    }

    #[inline(always)]
    pub fn find(&self, set: u32, level: u8) -> u32 {
        self.sets[set as usize].starts[usize::from(level) % 32]
    }

    /// Appends a copy to the `taken` part of `arena`, and returns where it starts.
    #[cold]
    pub fn make(
        &mut self,
        set: u32,
        level: u8,
        shades: &Shades,
        palette: u16,
        arena: &mut Vec<u8>,
        taken: &mut usize,
    ) -> u32 {
        let set = &mut self.sets[set as usize];
        let (width, unit) = (usize::from(set.stencil.width), size_of::<u32>());
        let count = width * usize::from(set.stencil.height);
        let reach = (CELL_HEIGHT * width + CELL_WIDTH) * unit;
        let start = (*taken).max(reach).next_multiple_of(4);
        arena.resize(arena.len().max(start + count * unit + reach), 0);
        let (older, copy) = arena.split_at_mut(start);
        let original = &older[set.stencil.pixels as usize..][..count];
        let colors = &shades.colors(palette)[usize::from(level) * 256..][..256];
        for (pixel, &index) in copy.as_chunks_mut().0.iter_mut().zip(original) {
            *pixel = colors[usize::from(index)].to_ne_bytes();
        }
        *taken = start + count * unit;
        set.bytes += count * unit;
        self.used_bytes += count * unit;
        set.starts[usize::from(level)] = start as u32;
        start as u32
    }
}
