//! Images made ready for the kernels, the first time that they are drawn.
//!
//! A stencil has the image's pixels with any flip, recolouring and outline applied, so none of those costs anything
//! afterwards. It also has masks, laid out like a cell's coverage: a byte for each column of each eight rows. Moving
//! a mask sideways is then only an unaligned load, and moving it down is a shift.

use crate::copies::Copies;
use crate::shades::{Shade, Shades};
use crate::{CELL_HEIGHT, CELL_WIDTH};
use rushlight_commands::raw::hash::{self, QuickMap};
use rushlight_commands::raw::{Drawable, ImageView, IndexSet, flag};

/// The arena is emptied when it is this much larger than four times what a frame uses.
const SPARE_BYTES: usize = 6 << 20;
/// Places in the arena are counted in 32 bits, and one stencil takes under half a gigabyte.
const FULL_BYTES: usize = 1 << 30;
/// The flags that change an image's pixels.
const LOOKS: u8 = flag::FLIP_X | flag::FLIP_Y | flag::SOLID | flag::OUTLINE;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stencil {
    /// Where its rows start in the arena. They are `width` apart. A cell's worth around them may be read.
    pub pixels: u32,
    /// Where the masks of its opaque and its translucent pixels start, or 0 if it has none. They begin eight rows
    /// above the image, and are [`mask_pitch`] apart, with zeros a cell wide and high all around.
    pub solid: u32,
    pub soft: u32,
    pub width: u16,
    pub height: u16,
    /// The indices that it shows.
    pub uses: IndexSet,
    bytes: usize,
    used_in: u64,
}

#[inline(always)]
pub(crate) fn mask_pitch(width: u16) -> u16 {
    width + CELL_WIDTH as u16
}

/// Where the arena has a row of 32 pixels of `color`, which stands in for the image of a shape.
#[inline(always)]
pub(crate) fn solid_row(color: u8) -> u32 {
    u32::from(color) * CELL_WIDTH as u32
}

#[derive(Default)]
pub(crate) struct Stencils {
    pub arena: Vec<u8>,
    /// How much of the arena is taken. The rest is zeros.
    taken: usize,
    by_key: QuickMap<u64, Stencil>,
    pub copies: Copies,
    frame: u64,
    used_bytes: usize,
}

impl Stencils {
    /// Starts a frame.
    pub fn begin(&mut self) {
        self.make_room();
        self.frame += 1;
        self.used_bytes = 0;
        self.copies.begin();
    }

    /// Empties the arena if most of it is stale.
    pub fn make_room(&mut self) {
        // Starting again is rare and quick, and needs no allocation, unlike freeing stencils one by one.
        if self.arena.is_empty() || self.taken > SPARE_BYTES + 4 * (self.used_bytes + self.copies.used_bytes) {
            self.by_key.clear();
            self.copies.clear();
            self.arena.clear();
            self.arena.extend((0..=255).flat_map(|color| [color; CELL_WIDTH]));
            self.taken = self.arena.len();
        }
    }

    /// Where the copy at `level` is in a set of [`Copies`], or nothing if there is no room to make it.
    #[inline(always)]
    pub fn copy(&mut self, set: u32, level: u8, shades: &Shades, palette: u16) -> Option<u32> {
        match self.copies.find(set, level) {
            0 if self.taken > FULL_BYTES => None,
            0 => Some(self.copies.make(set, level, shades, palette, &mut self.arena, &mut self.taken)),
            start => Some(start),
        }
    }

    /// The stencil of `drawable`, whose image is `image` and whose palette is `shade`, unless the arena is full.
    #[inline]
    pub fn get(&mut self, drawable: &Drawable, image: &ImageView, shade: &Shade) -> Option<&Stencil> {
        let command = drawable.command;
        let mut key = image.id ^ shade.soft_id;
        if command.has(LOOKS) || drawable.remap.is_some() {
            key = hash::mix(key, u32::from_le_bytes([command.flags & LOOKS, command.color, command.outline, 1]).into());
            key = drawable.remap.map_or(key, |table| hash::bytes(key, table));
        }
        // The size is part of the key so that even an image with a wrong id is never read out of bounds.
        let key = hash::mix(
            key,
            u64::from(command.flags & flag::OUTLINE) << 32 | (image.width as u64) << 16 | image.height as u64,
        );
        if self.taken > FULL_BYTES && !self.by_key.contains_key(&key) {
            return None;
        }
        let stencil = self
            .by_key
            .entry(key)
            .or_insert_with(|| cut(&mut self.arena, &mut self.taken, drawable, image, &shade.soft));
        if std::mem::replace(&mut stencil.used_in, self.frame) != self.frame {
            self.used_bytes += stencil.bytes;
        }
        Some(stencil)
    }
}

#[cold]
fn cut(arena: &mut Vec<u8>, taken: &mut usize, drawable: &Drawable, image: &ImageView, soft: &IndexSet) -> Stencil {
    let [left, top, right, bottom] = drawable.extent();
    let (width, height) = ((right - left) as usize, (bottom - top) as usize);
    let pitch = usize::from(mask_pitch(width as u16));
    let mask_bytes = CELL_WIDTH + (height.div_ceil(CELL_HEIGHT) + 2) * pitch;
    // Kernels read whole cells, and mask off what lies beyond the image. That need only be inside the arena.
    let reach = CELL_HEIGHT * width + CELL_WIDTH;
    let start = (*taken).max(reach);
    arena.resize(arena.len().max(start + width * height + reach.max(2 * mask_bytes)), 0);
    let (pixels, masks) = arena[start..].split_at_mut(width * height);
    let (solid_masks, soft_masks) = masks.split_at_mut(mask_bytes);

    let mut seen = [false; 256];
    let is_plain = !drawable.command.has(LOOKS) && drawable.remap.is_none();
    for (y, row) in pixels.chunks_exact_mut(width).enumerate() {
        let (at, bit) = (CELL_WIDTH + (y / CELL_HEIGHT + 1) * pitch, 0x80 >> (y % CELL_HEIGHT));
        let masks = &mut solid_masks[at..][..width];
        if is_plain {
            // A framebuffer comes this way in every frame, so these loops are kept simple enough to vectorise.
            row.copy_from_slice(image.row(y as i32));
            masks.iter_mut().zip(&*row).for_each(|(mask, &index)| *mask |= if index != 0 { bit } else { 0 });
            row.iter().for_each(|&index| seen[usize::from(index)] = true);
            seen[0] = false;
        } else {
            for (x, (pixel, mask)) in row.iter_mut().zip(masks).enumerate() {
                if let Some(index) = drawable.texel(left + x as i32, top + y as i32) {
                    (*pixel, seen[usize::from(index)]) = (index, true);
                    *mask |= bit;
                }
            }
        }
    }
    let uses = IndexSet::of(|index| seen[usize::from(index)]);
    let has_soft = uses.meets(soft);
    if has_soft {
        for (y, row) in pixels.chunks_exact(width).enumerate() {
            let (at, bit) = (CELL_WIDTH + (y / CELL_HEIGHT + 1) * pitch, 0x80 >> (y % CELL_HEIGHT));
            for (x, _) in row.iter().enumerate().filter(|(_, index)| soft.contains(**index)) {
                solid_masks[at + x] &= !bit;
                soft_masks[at + x] |= bit;
            }
        }
    }
    let has_solid = solid_masks.iter().any(|&mask| mask != 0);
    let masks = start + width * height;
    *taken = masks + mask_bytes * (1 + usize::from(has_soft));
    Stencil {
        pixels: start as u32,
        solid: if has_solid { (masks + CELL_WIDTH) as u32 } else { 0 },
        soft: if has_soft { (masks + mask_bytes + CELL_WIDTH) as u32 } else { 0 },
        width: width as u16,
        height: height as u16,
        uses,
        bytes: *taken - start,
        used_in: 0,
    }
}
