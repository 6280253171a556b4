//! The frame's palettes while they may still change: sets of colours, and the slots that show each in some way.

use crate::art::Art;
use crate::command::Blend;
use crate::shade::{self, OPAQUE, Palette};

/// The most palettes in a frame. The first 8 that are asked for draw at full speed.
const MAX_PALETTES: usize = 4_096;

/// A set of colours, which several palettes may show in different ways.
#[derive(Clone)]
pub(super) struct Base {
    pub colors: [u32; 256],
    /// Its place among the pack's palettes.
    packed: Option<u32>,
    first_slot: u16,
}

/// A way of showing a base.
#[derive(Clone)]
pub(super) struct Slot {
    pub base: usize,
    /// Which of the base's entries each index shows.
    pub shown: [u8; 256],
    pub dark: u32,
    /// The colour of full light, which multiplies the entries.
    pub bright: u32,
    /// Its alpha is how far the fade has gone.
    pub fade: u32,
    pub is_snapped: bool,
    /// Another slot, whose effects this one shows instead of its own, and the colour that multiplies it.
    pub tint: Option<(u16, u32)>,
}

#[derive(Clone, Default)]
pub(super) struct Palettes {
    pub bases: Vec<Base>,
    pub slots: Vec<Slot>,
    pub frame: u32,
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

    pub fn add_base(&mut self, colors: [u32; 256], packed: Option<u32>) -> Option<u16> {
        let first_slot = self.add_slot(self.bases.len())?;
        self.bases.push(Base { colors, packed, first_slot });
        Some(first_slot)
    }

    pub fn add_slot(&mut self, base: usize) -> Option<u16> {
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

    pub fn find_or_add(&mut self, packed: u32, art: &Art) -> Option<u16> {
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
