//! The general way into a band's lists, with clips, depth, gradients of light and translucency.

use super::{Block, Frame, Glaze, Plane, Source, Workspace, paint, window};
use crate::look::Look;
use crate::plan::Item;
use crate::simd::{Lanes, Vector};
use crate::{BAND_STRIPS, CELL_HEIGHT, CELL_WIDTH};
use rushlight_commands::raw::{Bounds, Drawable, FULL_LIGHT, dither, flag, kind};
use std::array::from_fn;

/// One item in one band.
pub(super) struct Depositor<'a> {
    pub frame: &'a Frame<'a>,
    pub item: Item,
    pub look: Look,
    pub is_soft: bool,
    pub is_glaze: bool,
    /// The look's command, whose place and level may be another item's.
    pub drawable: Drawable<'a>,
    /// The item's bounds within the band.
    pub bounds: Bounds,
    pub workspace: &'a mut Workspace,
}

/// The screen pixel at a cell's top left.
#[inline(always)]
pub(super) fn corner(column: usize, strip: usize) -> (i32, i32) {
    ((column * CELL_WIDTH) as i32, (strip * CELL_HEIGHT) as i32)
}

/// The mask of the pixels of a cell for which `has` is true.
pub(super) fn mask_where(column: usize, strip: usize, mut has: impl FnMut(i32, i32) -> bool) -> [u8; CELL_WIDTH] {
    let (left, top) = corner(column, strip);
    from_fn(|x| (0..CELL_HEIGHT as i32).fold(0, |bits, y| bits << 1 | u8::from(has(left + x as i32, top + y))))
}

impl Depositor<'_> {
    /// The pixels of a cell that the item may take: inside its bounds, and not yet covered or hidden by depth.
    #[inline(always)]
    pub fn open<V: Vector>(&self, column: usize, strip: usize) -> V {
        self.open_within(self.bounds, column, strip)
    }

    /// The same within a part of its bounds.
    #[inline(always)]
    pub fn open_within<V: Vector>(&self, bounds: Bounds, column: usize, strip: usize) -> V {
        let (x, y) = corner(column, strip);
        let covered = self.workspace.cover.covered(column, strip);
        let open = window::<V>(bounds, x, y).without(covered);
        if self.drawable.depths.is_none() || !open.any() {
            return open;
        }
        open.without(V::load(&mask_where(column, strip, |x, y| self.drawable.is_hidden(x, y))))
    }

    /// Gives the item the pixels in `visible`, which must be [`open`](Self::open), with indices from `source`.
    #[inline(always)]
    pub fn deposit<V: Vector>(&mut self, column: usize, strip: usize, visible: V, source: Source) {
        let (item, command, slot) = (self.item, self.drawable.command, strip % BAND_STRIPS);
        // An opaque block takes the map's light from the planes. A glaze is too late for that.
        let varies = if command.has(flag::LIGHT_MAP) { self.is_glaze } else { command.has(flag::CORNERS) };
        let levels = if varies && visible.any() { Some(self.levels::<V>(column, strip)) } else { None };
        let workspace = &mut *self.workspace;
        if self.is_glaze {
            let glaze = Glaze {
                source,
                column: column as u16,
                levels,
                level: item.level,
                palette: command.palette,
                opacity: command.opacity,
                blend: self.drawable.blend,
                is_soft: self.is_soft,
                is_colored: item.is_colored,
            };
            return workspace.glazes[slot].push_if_any(visible, glaze);
        }
        workspace.cover.add(column, strip, visible);
        let (lighting, light) = self.look.lamp.at(item.level);
        let block = Block { source, levels, column: column as u16, lighting, light };
        workspace.blocks[slot].push_if_any(visible, block);
    }

    /// Works out the item's light bytes for a cell, in the scratch.
    #[inline(always)]
    fn levels<V: Vector>(&mut self, column: usize, strip: usize) -> Source {
        let (drawable, command) = (&self.drawable, self.drawable.command);
        let (left, top) = corner(column, strip);
        let mut plane = Plane::default();
        let mut dim = 0;
        if command.has(flag::LIGHT_MAP) {
            paint::copy_light::<V>(self.frame, column, strip, &mut plane);
            dim = FULL_LIGHT - self.item.level;
        } else if command.kind == kind::WARP {
            plane = from_fn(|y| Lanes(from_fn(|x| drawable.level(left + x as i32, top + y as i32, FULL_LIGHT))));
        } else {
            // Along a row the gradient is a straight line.
            let [a, b, c, d] = drawable.detail.corners;
            for (y, row) in (top..).zip(&mut plane) {
                let (u, v) = drawable.local(left, y);
                let step = b.wrapping_add(d.wrapping_mul(v));
                let start = a.wrapping_add(c.wrapping_mul(v)).wrapping_add(step.wrapping_mul(u));
                let rounding: [i32; 4] =
                    from_fn(|x| if command.has(flag::DITHER) { dither(x as i32, y).into() } else { 4 });
                for (x, level) in row.0.iter_mut().enumerate() {
                    let eighths = (start.wrapping_add(step.wrapping_mul(x as i32)) >> 21) + rounding[x % 4];
                    *level = (eighths >> 3).clamp(0, FULL_LIGHT.into()) as u8;
                }
            }
        }
        let palette = if self.is_glaze { 0 } else { (command.palette as u8) << 5 };
        for row in &mut plane {
            *row = Lanes(V::load(&row.0).sub_saturating(V::splat(dim)).or(V::splat(palette)).bytes());
        }
        self.workspace.scratch.push(plane);
        Source::last_of(&self.workspace.scratch)
    }
}
