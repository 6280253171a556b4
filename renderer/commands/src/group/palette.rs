//! The calls that choose, cycle, fade and remap colours. All of them change tables, never pixels.

use super::RenderGroup;
use super::layer::opacity_byte;
use super::problems::Caller;
use super::slots::{Base, Palettes, Slot};
use crate::handle::Name;
use crate::shade::{OPAQUE, Palette};
use std::ops::RangeInclusive;

/// The most different remap tables in a frame.
const MAX_REMAPS: usize = 4_096;

/// One of this frame's palettes. It is not good in any other frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PaletteId {
    slot: u16,
    frame: u32,
}

/// Changes a palette for the whole of this frame, also for what was pushed earlier. Colours are `0xRRGGBB`.
pub struct PaletteEdit<'g>(Option<(&'g mut Slot, &'g mut Base)>);

impl PaletteEdit<'_> {
    fn with(&mut self, change: impl FnOnce(&mut Slot, &mut Base)) -> &mut Self {
        if let Some((slot, base)) = &mut self.0 {
            change(slot, base);
        }
        self
    }

    /// Writes one colour, keeping its alpha. This also reaches every [fork](RenderGroup::fork_palette).
    pub fn set(&mut self, index: u8, color: u32) -> &mut Self {
        self.with(|_, base| {
            let entry = &mut base.colors[usize::from(index)];
            *entry = *entry & OPAQUE | color & !OPAQUE;
        })
    }

    /// Makes one entry translucent, from 0 to 1, wherever it is used. This also reaches every fork.
    pub fn set_opacity(&mut self, index: u8, opacity: f32) -> &mut Self {
        self.with(|_, base| {
            let entry = &mut base.colors[usize::from(index)];
            *entry = u32::from(opacity_byte(opacity)) << 24 | *entry & !OPAQUE;
        })
    }

    /// Moves the colours in `range` up by `steps` places, wrapping around.
    pub fn cycle(&mut self, range: RangeInclusive<u8>, steps: u64) -> &mut Self {
        self.with(|slot, _| {
            if !range.is_empty() {
                let ring = &mut slot.shown[usize::from(*range.start())..=usize::from(*range.end())];
                ring.rotate_right((steps % ring.len() as u64) as usize);
            }
        })
    }

    /// Sets the colour that things tend to as the light fails, such as a night blue or a fog. It starts as black.
    pub fn dark(&mut self, color: u32) -> &mut Self {
        self.with(|slot, _| slot.dark = color & !OPAQUE)
    }

    /// Multiplies every colour by `color`, as a warm lamp would. The dark colour stays as it is.
    pub fn tint(&mut self, color: u32) -> &mut Self {
        self.with(|slot, _| slot.bright = OPAQUE | color)
    }

    /// Moves every colour, lit or not, toward `color` by `amount`, from 0 to 1.
    pub fn fade(&mut self, color: u32, amount: f32) -> &mut Self {
        self.with(|slot, _| slot.fade = u32::from(opacity_byte(amount)) << 24 | color & !OPAQUE)
    }

    /// Limits shaded colours to the palette's own, for the classic look.
    pub fn snap(&mut self, is_snapped: bool) -> &mut Self {
        self.with(|slot, _| slot.is_snapped = is_snapped)
    }
}

impl RenderGroup<'_> {
    /// The project's palette, which shapes and text use unless told otherwise.
    pub fn default_palette(&self) -> PaletteId {
        PaletteId { slot: 0, frame: self.store.palettes.frame }
    }

    /// The palette called `name` in the game's data.
    #[track_caller]
    pub fn palette<'n>(&mut self, name: impl Into<Name<'n>>) -> PaletteId {
        let (name, art) = (name.into(), self.art);
        let Some(packed) = art.palettes.iter().position(|palette| palette.handle == name.handle()) else {
            self.report_unknown(Caller::here(), "palette", name, art.palettes.iter().map(|palette| palette.name));
            return self.default_palette();
        };
        let slot = self.store.palettes.find_or_add(packed as u32, &art);
        self.palette_id(slot)
    }

    /// A new palette of up to 256 opaque `0xRRGGBB` colours. The rest are black.
    #[track_caller]
    pub fn add_palette(&mut self, colors: &[u32]) -> PaletteId {
        let colors = std::array::from_fn(|index| OPAQUE | colors.get(index).unwrap_or(&0));
        let slot = self.store.palettes.add_base(colors, None);
        self.palette_id(slot)
    }

    /// A new palette that shares the colours of `palette` but has its own cycles, fade, dark colour and snapping.
    /// It starts with none of those, so a portrait can stay still while the water cycles.
    #[track_caller]
    pub fn fork_palette(&mut self, palette: PaletteId) -> PaletteId {
        let original = self.palette_slot(palette, Caller::here()).unwrap_or(0);
        let palettes = &mut self.store.palettes;
        let slot = palettes.add_slot(palettes.slots[usize::from(original)].base);
        self.palette_id(slot)
    }

    /// Changes `palette` for this frame.
    #[track_caller]
    pub fn edit_palette(&mut self, palette: PaletteId) -> PaletteEdit<'_> {
        let slot = self.palette_slot(palette, Caller::here());
        let Palettes { bases, slots, .. } = &mut self.store.palettes;
        PaletteEdit(slot.map(|slot| {
            let slot = &mut slots[usize::from(slot)];
            let base = &mut bases[slot.base];
            (slot, base)
        }))
    }

    /// The index in the default palette whose colour is nearest to `0xRRGGBB`. It searches all 256, so ask outside a
    /// loop. It may be 0, which a shape or text shows but a [framebuffer](Self::framebuffer) does not.
    pub fn nearest(&self, color: u32) -> u8 {
        Palette::new(self.store.palettes.bases[0].colors).nearest(color)
    }

    #[track_caller]
    fn palette_id(&mut self, slot: Option<u16>) -> PaletteId {
        if slot.is_none() {
            self.report(Caller::here(), "a frame holds at most 4096 palettes; make each once and use it many times");
        }
        PaletteId { slot: slot.unwrap_or(0), frame: self.store.palettes.frame }
    }

    /// The slot that shows `original` multiplied by `color`.
    pub(super) fn tinted_slot(&mut self, original: u16, color: u32, caller: Caller) -> u16 {
        let (palettes, tint) = (&mut self.store.palettes, Some((original, color)));
        if let Some(known) = palettes.slots.iter().rposition(|slot| slot.tint == tint) {
            return known as u16;
        }
        let Some(slot) = palettes.add_slot(palettes.slots[usize::from(original)].base) else {
            self.report(caller, "a frame holds at most 4096 palettes and tints, so this sprite keeps its own colours");
            return original;
        };
        palettes.slots[usize::from(slot)].tint = tint;
        slot
    }

    /// The [`Command::remap`](crate::command::Command::remap) that replaces these `pairs` of indices.
    pub(super) fn remap_number(&mut self, pairs: &[(u8, u8)], caller: Caller) -> u16 {
        let mut table: [u8; 256] = std::array::from_fn(|index| index as u8);
        for &(old, new) in pairs {
            table[usize::from(old)] = new;
        }
        let remaps = &mut self.store.buffer.remaps;
        if let Some(known) = remaps.iter().rposition(|other| *other == table) {
            return known as u16 + 1;
        }
        if remaps.len() >= MAX_REMAPS {
            self.report(caller, "a frame holds at most 4096 different remaps, so this sprite keeps its own colours");
            return 0;
        }
        remaps.push(table);
        remaps.len() as u16
    }

    #[inline]
    pub(super) fn palette_slot(&mut self, id: PaletteId, caller: Caller) -> Option<u16> {
        let palettes = &self.store.palettes;
        let is_fresh = id.frame == palettes.frame && usize::from(id.slot) < palettes.slots.len();
        if !is_fresh {
            self.report(caller, "this palette is from another frame, so the call is skipped; ask for it in each frame");
        }
        is_fresh.then_some(id.slot)
    }
}
