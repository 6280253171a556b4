//! The one palette, and ordered dithering into it.

use crate::math::{V3, rgb, v};
use std::fmt::Write;

/// A run of consecutive palette entries, from dark or faint to bright or dense.
#[derive(Clone, Copy)]
pub struct Ramp {
    pub first: u8,
    pub len: u8,
}

pub const STONE: Ramp = Ramp { first: 1, len: 22 };
pub const EARTH: Ramp = Ramp { first: 23, len: 24 };
pub const WOOD: Ramp = Ramp { first: 47, len: 18 };
pub const GRASS: Ramp = Ramp { first: 65, len: 22 };
pub const PINE: Ramp = Ramp { first: 87, len: 15 };
pub const STRAW: Ramp = Ramp { first: 102, len: 14 };
pub const CANVAS: Ramp = Ramp { first: 116, len: 16 };
pub const RED: Ramp = Ramp { first: 132, len: 16 };
pub const BLUE: Ramp = Ramp { first: 148, len: 16 };
pub const CLAY: Ramp = Ramp { first: 164, len: 10 };
pub const GOLD: Ramp = Ramp { first: 174, len: 10 };
pub const VIOLET: Ramp = Ramp { first: 184, len: 6 };
pub const FIRE: Ramp = Ramp { first: 196, len: 16 };
pub const RUNE: Ramp = Ramp { first: 212, len: 12 };
pub const WATER: Ramp = Ramp { first: 224, len: 8 };
pub const SHADOW: Ramp = Ramp { first: 232, len: 6 };
pub const SMOKE: Ramp = Ramp { first: 238, len: 3 };
pub const FIRE_GLOW: Ramp = Ramp { first: 241, len: 4 };
pub const RUNE_GLOW: Ramp = Ramp { first: 245, len: 4 };

/// Name, length and key colours. Shadows lean to blue and violet, highlights to yellow.
const RAMPS: &[(&str, usize, &[u32])] = &[
    ("night", 1, &[0x05070f]),
    ("stone", 22, &[0x0b0c14, 0x2e303c, 0x5c5a60, 0x948c84, 0xdcd2bc]),
    ("earth", 24, &[0x161014, 0x403028, 0x745234, 0xac7c48, 0xdcac68]),
    ("wood", 18, &[0x1e0f10, 0x4e2a1a, 0x8a5228, 0xd0944c]),
    ("grass", 22, &[0x0a1414, 0x24361e, 0x4a5c26, 0x7e8634, 0xc4bc5c]),
    ("pine", 15, &[0x060e14, 0x14302e, 0x2c5842, 0x6c9864]),
    ("straw", 14, &[0x222014, 0x544e28, 0x8c803c, 0xd8c470]),
    ("canvas", 16, &[0x3c343c, 0x7c6c60, 0xbca684, 0xfcecc4]),
    ("red", 16, &[0x1e0814, 0x5c1420, 0xa42826, 0xec6440]),
    ("blue", 16, &[0x0a1026, 0x1a305c, 0x3460a0, 0x88b0dc]),
    ("skin", 10, &[0x58302c, 0xb0704e, 0xfcc898]),
    ("gold", 10, &[0x64380c, 0xc08420, 0xffdc68]),
    ("violet", 6, &[0x26162e, 0x54305c, 0x9c64a0]),
    ("pool", 6, &[0x122430, 0x244852, 0x487c7c]),
    ("fire", 16, &[0x701408, 0xcc380c, 0xf87c14, 0xffc03c, 0xffec94, 0xfffef0]),
    ("rune", 12, &[0x143c84, 0x2488e0, 0x64d8fc, 0xecffff]),
    ("water", 8, &[0x1c4058, 0x1e4660, 0x24526c, 0x30667e, 0x68a4b4, 0x3a748a, 0x265670, 0x204a62]),
];

const VEILS: &[(&str, u32, &[u8])] = &[
    ("shadow", 0x04050c, &[24, 50, 78, 106, 134, 164]),
    ("smoke", 0x8c8488, &[22, 44, 70]),
    ("fire glow", 0xff8424, &[20, 42, 72, 112]),
    ("rune glow", 0x50b8ff, &[24, 52, 90, 140]),
];

const TEXT: [(&str, u32); 7] = [
    ("text ink", 0x0e0a08),
    ("text grey", 0x9a968e),
    ("text green", 0x78d060),
    ("text red", 0xf04838),
    ("text gold", 0xf0c450),
    ("text parchment", 0xeee0b8),
    ("text white", 0xffffff),
];

/// The 4×4 Bayer threshold at a pixel, in `0..1`.
pub fn bayer(x: i32, y: i32) -> f32 {
    const ORDER: [u8; 16] = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];
    (f32::from(ORDER[((y & 3) * 4 + (x & 3)) as usize]) + 0.5) / 16.
}

impl Ramp {
    /// The dithered entry for a level in `0..=1`, where the lowest levels give no entry at all.
    pub fn at(self, level: f32, x: i32, y: i32) -> Option<u8> {
        let step = (level * f32::from(self.len) + 0.15 + 0.7 * bayer(x, y)) as u8;
        (step > 0).then(|| self.first + step.min(self.len) - 1)
    }
}

pub struct Palette {
    pub entries: Vec<[u8; 4]>,
    names: Vec<&'static str>,
    /// The entries that lit surfaces may use, weighted for comparison.
    surfaces: Vec<V3>,
}

/// Stretches the colour cube so that distances are closer to what the eye sees.
fn weighted(c: V3) -> V3 {
    v(0.3 * c.x + 0.59 * c.y + 0.11 * c.z, (c.x - c.y) * 0.6, (c.z - c.y) * 0.45)
}

impl Palette {
    pub fn new() -> Palette {
        let mut colours = Vec::new();
        for &(name, len, keys) in RAMPS {
            for i in 0..len {
                let t = (i * (keys.len() - 1)) as f32 / (len - 1).max(1) as f32;
                let next = keys[(t as usize + 1).min(keys.len() - 1)];
                colours.push((name, rgb(keys[t as usize]).mix(rgb(next), t.fract()), 255));
            }
        }
        for &(name, colour, alphas) in VEILS {
            // A nudge to blue keeps them distinct in editors that ignore alpha.
            let nudged = |i: usize| rgb(colour ^ i as u32);
            colours.extend(alphas.iter().enumerate().map(|(i, &a)| (name, nudged(i), a)));
        }
        colours.extend(TEXT.map(|(name, colour)| (name, rgb(colour), 255)));
        let byte = |f: f32| (f * 255.).round() as u8;
        Palette {
            entries: colours.iter().map(|&(_, c, a)| [byte(c.x), byte(c.y), byte(c.z), a]).collect(),
            names: colours.iter().map(|c| c.0).collect(),
            surfaces: colours[1..WATER.first as usize].iter().map(|c| weighted(c.1)).collect(),
        }
    }

    fn nearest(&self, wanted: V3, except: usize) -> usize {
        let mut best = (f32::MAX, 0);
        for (i, &c) in self.surfaces.iter().enumerate() {
            let error = (c - wanted).dot(c - wanted);
            if error < best.0 && i != except {
                best = (error, i);
            }
        }
        best.1
    }

    /// Chooses between the nearest entry and one on the far side of `colour`.
    pub fn dither(&self, colour: V3, x: i32, y: i32) -> u8 {
        let wanted = weighted(colour.map(|c| c.clamp(0., 1.)));
        let a = self.nearest(wanted, usize::MAX);
        let error = wanted - self.surfaces[a];
        let b = self.nearest(wanted + error, a);
        let span = self.surfaces[b] - self.surfaces[a];
        1 + if error.dot(span) / span.dot(span) > bayer(x, y) { b } else { a } as u8
    }

    /// The text of a GIMP palette with Aseprite's alpha column.
    pub fn to_gpl(&self) -> String {
        let mut text = String::from("GIMP Palette\nChannels: RGBA\n#\n");
        for ([r, g, b, a], name) in self.entries.iter().zip(&self.names) {
            let _ = writeln!(text, "{r:3} {g:3} {b:3} {a:3}\t{name}");
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn has_256_distinct_colours() {
        let entries = Palette::new().entries;
        assert_eq!(entries.len(), 256);
        assert_eq!(entries.iter().map(|e| &e[..3]).collect::<BTreeSet<_>>().len(), 256);
    }

    #[test]
    fn ramp_constants_cover_their_named_entries() {
        let names = Palette::new().names;
        for (ramp, name) in [
            (STONE, "stone"),
            (EARTH, "earth"),
            (WOOD, "wood"),
            (GRASS, "grass"),
            (PINE, "pine"),
            (STRAW, "straw"),
            (CANVAS, "canvas"),
            (RED, "red"),
            (BLUE, "blue"),
            (CLAY, "skin"),
            (GOLD, "gold"),
            (VIOLET, "violet"),
            (FIRE, "fire"),
            (RUNE, "rune"),
            (WATER, "water"),
            (SHADOW, "shadow"),
            (SMOKE, "smoke"),
            (FIRE_GLOW, "fire glow"),
            (RUNE_GLOW, "rune glow"),
        ] {
            let found: Vec<u8> = (0..=255).filter(|&i| names[usize::from(i)] == name).collect();
            assert_eq!(found, Vec::from_iter(ramp.first..ramp.first + ramp.len), "{name}");
        }
    }

    #[test]
    fn dithering_keeps_exact_colours_and_avoids_reserved_entries() {
        let palette = Palette::new();
        for (i, &[r, g, b, _]) in palette.entries.iter().enumerate() {
            let index = palette.dither(rgb(u32::from_be_bytes([0, r, g, b])), 1, 0);
            assert!((1..224).contains(&index));
            if (1..224).contains(&i) {
                assert_eq!(usize::from(index), i);
            }
        }
    }
}
