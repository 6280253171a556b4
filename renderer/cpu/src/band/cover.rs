//! A band's coverage, and the hot loop that tests plain sprites against it.

#![allow(unsafe_code)]

use crate::look::Look;
use crate::plan::Item;
use crate::simd::{Lanes, Vector};
use crate::stencil::mask_pitch;
use crate::{BAND_STRIPS, CELL_HEIGHT, CELL_WIDTH};
use std::mem::MaybeUninit;
use std::ops::Range;

/// The kinds of [`Lighting`](crate::look::Lighting), each of which has its own lists and its own painting loop.
const LIGHTINGS: usize = 3;

/// One sprite's share of one cell, packed so that one addition moves it to the next cell and one store files it.
#[derive(Clone, Copy)]
pub(super) struct Patch(u64);

impl Patch {
    const NEXT_COLUMN: u64 = 1 << 32 | CELL_WIDTH as u64;

    /// The pixel in the arena that belongs at the cell's top left.
    #[inline(always)]
    pub fn start(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline(always)]
    pub fn column(self) -> usize {
        (self.0 >> 32) as usize & 511
    }

    #[inline(always)]
    pub fn stride(self) -> u16 {
        (self.0 >> 41) as u16 & 0x7fff
    }

    /// The light byte that goes with its lighting.
    #[inline(always)]
    pub fn light(self) -> u8 {
        (self.0 >> 56) as u8
    }
}

/// A sprite's way down some columns of cells.
struct Descent<V: Vector> {
    /// Its masks at the top left, and the distance to those eight rows down.
    source: *const u8,
    pitch: usize,
    shift: V::Shift,
    cell: usize,
    lighting: usize,
    slots: Range<usize>,
    patch: u64,
}

/// A patch is listed only if it covers a pixel that nothing did before, so a strip's lists can never be longer than it
/// has pixels. Each has that much room, which saves the hot loop from checking. The system supplies only the memory
/// that is really touched, so the room is left uninitialised: to zero it could touch it all.
#[derive(Default)]
pub(super) struct Cover {
    columns: usize,
    /// Strip by strip, the pixels of each cell that something opaque has taken.
    cells: Vec<Lanes>,
    /// The visible pixels of each patch.
    masks: Box<[MaybeUninit<Lanes>]>,
    patches: Box<[MaybeUninit<Patch>]>,
    /// Where each list ends, in those two.
    ends: [[usize; BAND_STRIPS]; LIGHTINGS],
}

impl Cover {
    /// The odd amount keeps the lists out of one another's cache sets.
    fn room(&self) -> usize {
        self.columns * CELL_WIDTH * CELL_HEIGHT + 17
    }

    /// Empties the lists, and returns the cells for the caller to set.
    pub fn reset(&mut self, columns: usize) -> &mut [Lanes] {
        self.columns = columns;
        self.cells.resize(columns * BAND_STRIPS, Lanes::default());
        let room = self.room();
        // The lists never shrink, because a game and an overlay of another width may take turns in every frame.
        let length = LIGHTINGS * BAND_STRIPS * room;
        if self.masks.len() < length {
            (self.masks, self.patches) = (Box::new_uninit_slice(length), Box::new_uninit_slice(length));
        }
        self.ends.as_flattened_mut().iter_mut().enumerate().for_each(|(list, end)| *end = list * room);
        &mut self.cells
    }

    #[inline(always)]
    pub fn covered<V: Vector>(&self, column: usize, strip: usize) -> V {
        V::load(&self.cells[strip % BAND_STRIPS * self.columns + column].0)
    }

    #[inline(always)]
    pub fn add<V: Vector>(&mut self, column: usize, strip: usize, mask: V) {
        let cell = &mut self.cells[strip % BAND_STRIPS * self.columns + column];
        *cell = Lanes(V::load(&cell.0).or(mask).bytes());
    }

    /// The masks and patches of one lighting in one strip.
    #[inline(always)]
    pub fn list(&self, lighting: usize, strip: usize) -> (&[Lanes], &[Patch]) {
        let list =
            (lighting * BAND_STRIPS + strip % BAND_STRIPS) * self.room()..self.ends[lighting][strip % BAND_STRIPS];
        // SAFETY: a list is empty after `reset`, and `descend` moves its end only past what it has just written.
        unsafe { (self.masks[list.clone()].assume_init_ref(), self.patches[list].assume_init_ref()) }
    }

    /// Covers with `item`, a whole stencil in `arena`, in these columns and in these strips of one band, and lists
    /// the cells in which any of it shows.
    #[inline(always)]
    pub fn add_sprite<V: Vector>(
        &mut self,
        arena: &[u8],
        item: &Item,
        look: &Look,
        columns: Range<usize>,
        strips: Range<usize>,
    ) {
        let (masks, shift, offset) = item.in_cell(look, look.solid, columns.start, strips.start);
        let ((lighting, light), pitch) = (look.lamp.at(item.level), usize::from(mask_pitch(look.stride)));
        let [rows, mut count] =
            [&strips, &columns].map(|range| usize::from(range.end.wrapping_sub(range.start) as u16));
        let slot = strips.start % BAND_STRIPS;
        let high = columns.start as u32 | u32::from(look.stride) << 9 | u32::from(light) << 24;
        let mut descent = Descent {
            source: arena.as_ptr().wrapping_add(masks),
            pitch,
            shift: V::shift(shift),
            cell: slot * self.columns + columns.start,
            lighting: lighting as usize,
            slots: slot..slot + rows,
            patch: u64::from(high) << 32 | u64::from(item.pixels.wrapping_add_signed(offset)),
        };
        assert!(count > 0 && columns.start + count <= self.columns && slot + rows <= BAND_STRIPS);
        assert!(masks as u64 + (rows * pitch + count * CELL_WIDTH) as u64 <= arena.len() as u64);
        // Most sprites touch three columns or fewer. With the count fixed, the only loop left is the one downward.
        // SAFETY: the assertions above hold every mask, cell and list that the columns reach.
        unsafe {
            while count > 3 {
                self.descend::<V, 2>(&descent);
                (descent.source, descent.cell) = (descent.source.add(2 * CELL_WIDTH), descent.cell + 2);
                (descent.patch, count) = (descent.patch + 2 * Patch::NEXT_COLUMN, count - 2);
            }
            match count {
                2 => self.descend::<V, 2>(&descent),
                3 => self.descend::<V, 3>(&descent),
                _ => self.descend::<V, 1>(&descent),
            }
        }
    }

    /// # Safety
    ///
    /// The stencil's masks, the cells and the slots must all be there, for `COLUMNS` columns.
    #[inline(always)]
    unsafe fn descend<V: Vector, const COLUMNS: usize>(&mut self, descent: &Descent<V>) {
        let &Descent { mut source, pitch, shift, mut patch, .. } = descent;
        let columns = self.columns;
        let step = CELL_HEIGHT as u64 * u64::from(Patch(patch).stride());

        // SAFETY: the caller vouches for the masks, cells and slots, and every lighting has its lists. A list's end
        // moves only when a pixel of its strip is newly covered, and nothing but `reset` uncovers one, so the place
        // after the end is within the list's room.
        unsafe {
            let (masks, patches) = (self.masks.as_mut_ptr(), self.patches.as_mut_ptr());
            let mut cells = self.cells.as_mut_ptr().add(descent.cell);
            let mut upper = [V::splat(0); COLUMNS];
            for (at, upper) in upper.iter_mut().enumerate() {
                *upper = V::load(&*source.add(at * CELL_WIDTH).cast());
            }
            for list_end in self.ends.get_unchecked_mut(descent.lighting).get_unchecked_mut(descent.slots.clone()) {
                source = source.add(pitch);
                let (mut end, mut visible) = (*list_end, upper);
                for (at, upper) in upper.iter_mut().enumerate() {
                    let lower = V::load(&*source.add(at * CELL_WIDTH).cast());
                    let mask = std::mem::replace(upper, lower).funnel(lower, shift);
                    let covered = V::load(&(*cells.add(at)).0);
                    *cells.add(at) = Lanes(covered.or(mask).bytes());
                    visible[at] = mask.without(covered);
                }
                for (at, visible) in visible.into_iter().enumerate() {
                    // Whether any of it shows is as good as random, so it is always written, and kept only if so.
                    (*masks.add(end)).write(Lanes(visible.bytes()));
                    (*patches.add(end)).write(Patch(patch + at as u64 * Patch::NEXT_COLUMN));
                    end += usize::from(visible.any());
                }
                *list_end = end;
                cells = cells.wrapping_add(columns);
                patch += step;
            }
        }
    }
}
