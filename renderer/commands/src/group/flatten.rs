//! Draws commands into palette indices, for a surface.

use crate::command::{Blend, FULL_LIGHT};
use crate::drawable::Drawable;
use crate::geometry::Bounds;
use crate::hash::QuickMap;
use crate::shade::{self, OPAQUE, Palette};

/// An index and a little-endian depth for each pixel.
pub(super) struct Flat {
    pub indices: Vec<u8>,
    pub depths: Vec<[u8; 2]>,
}

pub(super) struct Flattener<'p> {
    palettes: &'p [Palette],
    /// The palette of the result.
    own: &'p Palette,
    /// Searching a palette is slow, and few colours ever come up.
    nearest: QuickMap<u32, u8>,
}

impl<'p> Flattener<'p> {
    pub fn new(palettes: &'p [Palette], own: usize) -> Self {
        Self { palettes, own: &palettes[own], nearest: QuickMap::default() }
    }

    /// Draws the part of `drawables` within `area`, back to front.
    pub fn draw(&mut self, drawables: &[Drawable], area: Bounds) -> Flat {
        let [area_left, area_top, area_right, area_bottom] = area.edges();
        let width = area_right - area_left;
        let count = (width * (area_bottom - area_top)) as usize;
        let mut flat = Flat { indices: vec![0; count], depths: vec![[0; 2]; count] };
        for drawable in drawables {
            let palette = &self.palettes[usize::from(drawable.command.palette)];
            let is_plain = palette == self.own && drawable.command.opacity == 255 && drawable.blend == Blend::Normal;
            let [left, top, right, bottom] = drawable.bounds.intersect(area).edges();
            for y in top..bottom {
                for x in left..right {
                    let Some(index) = drawable.index(x, y) else { continue };
                    let at = ((y - area_top) * width + x - area_left) as usize;
                    let (behind, level) = (flat.indices[at], drawable.level(x, y, FULL_LIGHT));
                    let is_solid = palette.color(index) >= OPAQUE;
                    // A soft edge with nothing solid behind it stays soft.
                    let is_kept = is_solid || behind == 0 || self.own.color(behind) < OPAQUE;
                    flat.indices[at] = match is_plain && is_kept && (level == FULL_LIGHT || !is_solid) {
                        true => index,
                        false => self.mix(behind, palette.shade(level, index), drawable),
                    };
                    if is_solid && drawable.blend == Blend::Normal {
                        flat.depths[at] = (drawable.detail.depth as u16).to_le_bytes();
                    }
                }
            }
        }
        flat
    }

    fn mix(&mut self, behind: u8, color: u32, drawable: &Drawable) -> u8 {
        let mixed = if behind != 0 {
            shade::blend(self.own.color(behind), color, drawable.command.opacity, drawable.blend)
        } else if drawable.blend == Blend::Normal && shade::scale(color >> 24, drawable.command.opacity.into()) >= 128 {
            // An index cannot be partly there, so over nothing it is all or nothing.
            color | OPAQUE
        } else {
            return 0;
        };
        *self.nearest.entry(mixed).or_insert_with(|| self.own.nearest_visible(mixed))
    }
}
