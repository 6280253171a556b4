//! A space in which colours are as far apart as they look.
//!
//! All of its arithmetic is exactly specified, so every machine picks the same entries.

use crate::gamma::linear;

pub const AXES: usize = 7;

/// Lightness, two axes of hue, coverage, and a little of each plain channel.
pub type Point = [f32; AXES];

/// Oklab, scaled by alpha about mid grey. Distance is then the error of a pixel seen over both black and white.
pub fn point(color: u32) -> Point {
    /// A screen is never quite black. Without this, the cube root would lavish entries on shades that look alike.
    const GLARE: f32 = 0.01;
    /// Oklab is tuned for large patches, and would let single pixels drift in hue.
    const HUE: f32 = 1.5;
    /// Oklab alone lets red stray by over 32 levels beside bright green, which shows as bands in a gradient.
    const PLAIN: f32 = 0.4;

    let [alpha, rgb @ ..] = color.to_be_bytes();
    let mix = |[x, y, z]: [f32; 3], [a, b, c]: [f32; 3]| a * x + b * y + c * z;
    let linear = rgb.map(linear);
    let cones = [[0.41222, 0.53633, 0.05145], [0.21190, 0.68070, 0.10740], [0.08830, 0.28172, 0.62998]]
        .map(|weights| libm::cbrtf(mix(linear, weights) + GLARE));
    let [lightness, a, b] = [[0.21045, 0.79362, -0.00407], [1.97800, -2.42859, 0.45059], [0.02590, 0.78277, -0.80867]]
        .map(|weights| mix(cones, weights));
    let [red, green, blue] = rgb.map(|level| (f32::from(level) / 255.0 - 0.5) * PLAIN);
    [lightness - 0.6, a * HUE, b * HUE, 0.55, red, green, blue].map(|axis| axis * f32::from(alpha) / 255.0)
}

pub fn is_opaque(color: u32) -> bool {
    color >> 24 == 255
}

/// Finds the nearest of some numbered colours.
pub struct Finder {
    /// In order of lightness, with whether each is opaque.
    entries: Vec<(Point, u8, bool)>,
    has_opaque: bool,
}

impl Finder {
    pub fn new(colors: impl Iterator<Item = (u32, u8)>) -> Self {
        let mut entries: Vec<_> = colors.map(|(color, index)| (point(color), index, is_opaque(color))).collect();
        entries.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]).then(a.1.cmp(&b.1)));
        Self { has_opaque: entries.iter().any(|entry| entry.2), entries }
    }

    /// An opaque colour stays opaque, and the first of two equal entries wins.
    pub fn nearest(&self, wanted: Point, opaque: bool) -> u8 {
        let mut best = (f32::INFINITY, 0);
        // Walks outwards, until lightness alone is further off than the best so far.
        let mut visit = |&(entry, index, is_opaque): &(Point, u8, bool)| {
            let squares: Point =
                std::array::from_fn(|axis| (entry[axis] - wanted[axis]) * (entry[axis] - wanted[axis]));
            let candidate = (squares.iter().sum::<f32>(), index);
            if candidate < best && (is_opaque || !(opaque && self.has_opaque)) {
                best = candidate;
            }
            squares[0] <= best.0
        };
        let (darker, lighter) = self.entries.split_at(self.entries.partition_point(|entry| entry.0[0] < wanted[0]));
        lighter.iter().all(&mut visit);
        darker.iter().rev().all(&mut visit);
        best.1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rushlight_api::Random;

    #[test]
    fn the_short_search_agrees_with_trying_every_entry() {
        let mut random = Random::new(3);
        let colors: Vec<u32> = (0..255).map(|_| random.bits() as u32).collect();
        let finder = Finder::new(colors.iter().copied().zip(0..=255));
        for _ in 0..500 {
            let wanted = point(random.bits() as u32);
            let distance =
                |at: usize| point(colors[at]).iter().zip(wanted).map(|(a, b)| (a - b) * (a - b)).sum::<f32>();
            let expected = (0..255).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            assert_eq!(Some(finder.nearest(wanted, false).into()), expected);
        }
    }
}
