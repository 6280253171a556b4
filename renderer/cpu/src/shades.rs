//! The frame's shade tables, rebuilt only when their palettes change.

use crate::simd::Colors;
use rushlight_commands::raw::{IndexSet, OPAQUE, Palette, ShadeTable, hash};

/// The palettes that the light plane's byte has room for, beside 32 levels.
pub(crate) const PLANE_PALETTES: usize = 8;
const TABLE: usize = size_of::<ShadeTable>() / 4;

pub(crate) struct Shade {
    palette: Palette,
    /// The entries that are translucent.
    pub soft: IndexSet,
    /// A hash of that set, which is 0 if it is empty.
    pub soft_id: u64,
    /// A hash of the whole palette.
    pub id: u64,
    /// The entries whose shades differ from the last frame's.
    pub changed: IndexSet,
    /// The frames for which the palette has stayed the same.
    pub age: u32,
}

#[derive(Default)]
pub(crate) struct Shades {
    pub palettes: Vec<Shade>,
    /// One table after another, with room for seven more after the last.
    tables: Vec<u32>,
}

impl Shades {
    pub fn update(&mut self, palettes: &[Palette]) {
        // The background needs a palette even when no command can have one.
        let black = [Palette::new([OPAQUE; 256])];
        let palettes = if palettes.is_empty() { &black } else { &palettes[..palettes.len().min(1 << 16)] };
        let length = (palettes.len() + PLANE_PALETTES - 1) * TABLE;
        self.tables.resize(length.max(self.tables.len()), 0);
        self.palettes.truncate(palettes.len());
        for (slot, palette) in palettes.iter().enumerate() {
            let changed = match self.palettes.get_mut(slot) {
                Some(known) if known.palette == *palette => {
                    (known.changed, known.age) = (IndexSet::default(), known.age.saturating_add(1));
                    continue;
                }
                Some(Shade { palette: old, .. })
                    if (old.dark, old.snapped, 0) == (palette.dark, 0, palette.snapped) =>
                {
                    IndexSet::of(|index| old.color(index) != palette.color(index))
                }
                _ => IndexSet::ALL,
            };
            palette.fill_table(bytemuck::from_bytes_mut(bytemuck::cast_slice_mut(
                &mut self.tables[slot * TABLE..][..TABLE],
            )));
            let soft = palette.soft_entries();
            let soft_id = if soft.is_empty() { 0 } else { hash::bytes(0, bytemuck::bytes_of(&soft)) | 1 };
            let shade = Shade {
                palette: *palette,
                soft,
                soft_id,
                id: hash::bytes(0, bytemuck::bytes_of(palette)),
                changed,
                age: 0,
            };
            match self.palettes.get_mut(slot) {
                Some(known) => *known = shade,
                None => self.palettes.push(shade),
            }
        }
    }

    /// The tables of eight palettes, starting with `first`.
    #[inline(always)]
    pub fn colors(&self, first: u16) -> &Colors {
        self.tables[usize::from(first) * TABLE..].first_chunk().expect("update leaves room after the last table")
    }
}
