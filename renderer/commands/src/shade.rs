//! Palettes, their shade tables, and the blending of colours. Colours are `0xAARRGGBB`, not premultiplied.

use crate::command::{Blend, FULL_LIGHT};
use bytemuck::{Pod, Zeroable};

/// The alpha channel of an opaque colour.
pub const OPAQUE: u32 = 0xff00_0000;

/// A palette's colours at each of the 32 light levels.
pub type ShadeTable = [[u32; 256]; 32];

/// A set of palette indices.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct IndexSet([u64; 4]);

impl IndexSet {
    /// Every index.
    pub const ALL: Self = Self([u64::MAX; 4]);

    /// The indices for which `has` is true.
    pub fn of(has: impl Fn(u8) -> bool) -> Self {
        let word = |word: usize| (0..64).fold(0, |bits, bit| bits | u64::from(has((word * 64 + bit) as u8)) << bit);
        Self(std::array::from_fn(word))
    }

    /// Whether `index` is in the set.
    #[inline]
    pub fn contains(&self, index: u8) -> bool {
        self.0[usize::from(index / 64)] >> (index % 64) & 1 != 0
    }

    /// Whether any index is in both sets.
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |common, (own, other)| common | own & other) != 0
    }

    /// Whether there are no indices.
    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.meets(&Self::ALL)
    }
}

/// A palette as one frame uses it, after all cycling and fading.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
pub struct Palette {
    /// The colours in full light. One with alpha is drawn translucent. Entry 0 is always opaque.
    pub colors: [u32; 256],
    /// The colour that everything tends to as the light fails.
    pub dark: u32,
    /// If not zero, every shade is replaced by the palette's nearest opaque colour.
    pub snapped: u32,
}

impl Palette {
    /// A palette that darkens smoothly to black.
    pub fn new(colors: [u32; 256]) -> Self {
        Self { colors, dark: 0, snapped: 0 }
    }

    /// The palette of a game that brings none: black, six steps of each channel, then greys.
    pub fn built_in() -> Self {
        Self::new(std::array::from_fn(|index| {
            let step = |place: usize| (index / place % 6) as u32 * 51;
            let grey = (index as u32).saturating_sub(215) * 255 / 41;
            OPAQUE | if index < 216 { step(36) << 16 | step(6) << 8 | step(1) } else { grey * 0x01_0101 }
        }))
    }

    /// Entry `index` in full light.
    #[inline]
    pub fn color(&self, index: u8) -> u32 {
        self.colors[usize::from(index)] | if index == 0 { OPAQUE } else { 0 }
    }

    /// The entries that are translucent.
    pub fn soft_entries(&self) -> IndexSet {
        IndexSet::of(|index| self.color(index) < OPAQUE)
    }

    /// Entry `index` at light `level`: `level + 1` thirty-seconds of the way from the dark colour to its own.
    pub fn shade(&self, level: u8, index: u8) -> u32 {
        let color = self.color(index);
        if level >= FULL_LIGHT {
            return color;
        }
        let smooth = self.smooth(level, color);
        color & OPAQUE | if self.snapped == 0 { smooth } else { self.color(self.nearest(smooth)) & !OPAQUE }
    }

    fn smooth(&self, level: u8, color: u32) -> u32 {
        let light = u32::from(level) + 1;
        let scale = |mask: u32| (((color & mask) * light + (self.dark & mask) * (32 - light)) >> 5) & mask;
        scale(0xff_00ff) | scale(0x00_ff00)
    }

    /// Fills `table` with every [`shade`](Self::shade).
    pub fn fill_table(&self, table: &mut ShadeTable) {
        for (level, row) in (0..).zip(table) {
            if self.snapped == 0 {
                // The same sums as `shade`, in a form that the compiler turns into vector code.
                for (entry, &color) in row.iter_mut().zip(&self.colors) {
                    *entry = color & OPAQUE | self.smooth(level, color);
                }
                row[0] |= OPAQUE;
            } else {
                *row = std::array::from_fn(|index| self.shade(level, index as u8));
            }
        }
    }

    /// The opaque entry nearest to `color`. Of equally near ones, the first.
    pub fn nearest(&self, color: u32) -> u8 {
        self.nearest_from(0, color)
    }

    /// Like [`nearest`](Self::nearest), but never entry 0, which an image could not show.
    pub fn nearest_visible(&self, color: u32) -> u8 {
        self.nearest_from(1, color)
    }

    fn nearest_from(&self, first: usize, color: u32) -> u8 {
        let ranks = (first..256).map(|index| {
            let entry = self.colors[index];
            let gap = |shift: u32| ((entry >> shift & 255) as i32 - (color >> shift & 255) as i32).pow(2) as u32;
            // The eye is keenest on green and dullest on blue.
            let distance = if entry >= OPAQUE || index == 0 { 3 * gap(16) + 4 * gap(8) + 2 * gap(0) } else { 1 << 20 };
            distance << 8 | index as u32
        });
        ranks.min().unwrap_or(0) as u8
    }
}

/// `value × factor / 255`, rounded.
#[inline]
pub fn scale(value: u32, factor: u32) -> u32 {
    (value * factor + 127) / 255
}

/// The opaque colour that results from drawing `source` over `behind`.
#[inline]
pub fn blend(behind: u32, source: u32, opacity: u8, mode: Blend) -> u32 {
    let alpha = scale(source >> 24, opacity.into());
    let channel = |shift: u32| {
        let (behind, source) = (behind >> shift & 255, source >> shift & 255);
        let mixed = match mode {
            Blend::Normal => scale(source, alpha) + scale(behind, 255 - alpha),
            Blend::Add => behind + scale(source, alpha),
            Blend::Darken => behind.saturating_sub(scale(255 - source, alpha)),
        };
        mixed.min(255) << shift
    };
    OPAQUE | channel(16) | channel(8) | channel(0)
}

/// The ordered dither at a pixel: 0 to 7 eighths of a level, added before rounding down.
#[inline]
pub fn dither(x: i32, y: i32) -> u8 {
    // A 4×4 Bayer matrix, halved.
    const EIGHTHS: [[u8; 4]; 4] = [[0, 4, 1, 5], [6, 2, 7, 3], [1, 5, 0, 4], [7, 3, 6, 2]];
    EIGHTHS[(y & 3) as usize][(x & 3) as usize]
}
