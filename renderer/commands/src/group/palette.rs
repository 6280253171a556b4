//! The frame's palettes: writing colours, cycling and fading. All of it changes tables, never pixels.

use super::RenderGroup;
use super::problems::Caller;
use crate::art::Art;
use crate::command::Blend;
use crate::handle::Name;
use crate::shade::{self, OPAQUE, Palette};
use std::ops::RangeInclusive;

/// The most palettes in a frame. The first 8 that are asked for draw at full speed.
const MAX_PALETTES: usize = 4_096;

/// One of this frame's palettes. It is not good in any other frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PaletteId {
    slot: u16,
    frame: u32,
}

/// A set of colours, which several palettes may show in different ways.
#[derive(Clone)]
struct Base {
    colors: [u32; 256],
    /// Its place among the pack's palettes.
    packed: Option<u32>,
    first_slot: u16,
}

/// A way of showing a base.
#[derive(Clone)]
struct Slot {
    base: usize,
    /// Which of the base's entries each index shows.
    shown: [u8; 256],
    dark: u32,
    /// The colour of full light, which multiplies the entries.
    bright: u32,
    /// Its alpha is how far the fade has gone.
    fade: u32,
    is_snapped: bool,
    /// Another slot, whose effects this one shows instead of its own, and the colour that multiplies it.
    tint: Option<(u16, u32)>,
}

#[derive(Clone, Default)]
pub(super) struct Palettes {
    bases: Vec<Base>,
    slots: Vec<Slot>,
    frame: u32,
    placeholder: Option<u16>,
}

impl Palettes {
    pub fn begin(&mut self, art: &Art) {
        self.frame = self.frame.wrapping_add(1);
        self.placeholder = None;
        self.bases.clear();
        self.slots.clear();
        self.add_base(packed_colors(0, art), Some(0));
    }

    /// Gives the pack's palettes their own colours back.
    pub fn undo_writes(&mut self, art: &Art) {
        for base in &mut self.bases {
            base.colors = base.packed.map_or(base.colors, |packed| packed_colors(packed, art));
        }
    }

    fn add_base(&mut self, colors: [u32; 256], packed: Option<u32>) -> Option<u16> {
        let first_slot = self.add_slot(self.bases.len())?;
        self.bases.push(Base { colors, packed, first_slot });
        Some(first_slot)
    }

    fn add_slot(&mut self, base: usize) -> Option<u16> {
        (self.slots.len() < MAX_PALETTES).then(|| {
            let shown = std::array::from_fn(|index| index as u8);
            self.slots.push(Slot { base, shown, dark: 0, bright: u32::MAX, fade: 0, is_snapped: false, tint: None });
            self.slots.len() as u16 - 1
        })
    }

    /// The slot of the pack's palette number `packed`.
    #[inline]
    pub fn slot_of(&mut self, packed: u32, art: &Art) -> u16 {
        if packed == 0 { 0 } else { self.find_or_add(packed, art).unwrap_or(0) }
    }

    fn find_or_add(&mut self, packed: u32, art: &Art) -> Option<u16> {
        match self.bases.iter().find(|base| base.packed == Some(packed)) {
            Some(base) => Some(base.first_slot),
            None => self.add_base(art.palettes.get(packed as usize)?.colors, Some(packed)),
        }
    }

    /// The slot in which entry 1 is magenta and the rest are black.
    pub fn placeholder(&mut self) -> u16 {
        if self.placeholder.is_none() {
            self.placeholder =
                self.add_base(std::array::from_fn(|index| OPAQUE | if index == 1 { 0xff_00ff } else { 0 }), None);
        }
        self.placeholder.unwrap_or(0)
    }

    /// The colours of `slot` without this frame's effects, and their place in the pack if they have one.
    pub fn plain(&self, slot: u16, art: &Art) -> (Palette, Option<u32>) {
        let slot = &self.slots[usize::from(slot)];
        let base = &self.bases[slot.base];
        let colors = base.packed.map_or(base.colors, |packed| packed_colors(packed, art));
        match slot.tint {
            Some((_, tint)) => (Palette::new(colors.map(|color| multiply(color, OPAQUE | tint))), None),
            None => (Palette::new(colors), base.packed),
        }
    }

    pub fn resolve(&self, palettes: &mut Vec<Palette>) {
        palettes.clear();
        palettes.extend(self.slots.iter().map(|slot| {
            let tint = slot.tint.map(|(_, tint)| OPAQUE | tint);
            let slot = slot.tint.map_or(slot, |(original, _)| &self.slots[usize::from(original)]);
            let tint =
                if slot.bright == u32::MAX { tint } else { Some(multiply(slot.bright, tint.unwrap_or(u32::MAX))) };
            let tinted = |color: u32| tint.map_or(color, |tint| multiply(color, tint));
            let faded = |color: u32| match slot.fade >> 24 {
                0 => color,
                _ => color & OPAQUE | shade::blend(color, slot.fade, 255, Blend::Normal) & !OPAQUE,
            };
            let colors = slot.shown.map(|entry| faded(tinted(self.bases[slot.base].colors[usize::from(entry)])));
            Palette { colors, dark: faded(slot.dark), snapped: slot.is_snapped.into() }
        }));
    }
}

fn multiply(color: u32, by: u32) -> u32 {
    [0, 8, 16, 24].into_iter().map(|at| shade::scale(color >> at & 255, by >> at & 255) << at).sum()
}

fn packed_colors(packed: u32, art: &Art) -> [u32; 256] {
    art.palettes.get(packed as usize).map_or_else(|| Palette::built_in().colors, |palette| palette.colors)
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
            *entry = u32::from(super::layer::opacity_byte(opacity)) << 24 | *entry & !OPAQUE;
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
        self.with(|slot, _| slot.fade = u32::from(super::layer::opacity_byte(amount)) << 24 | color & !OPAQUE)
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
    /// So a portrait can stay still while the water cycles.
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

    /// The index in the default palette whose colour is nearest to `0xRRGGBB`.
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
