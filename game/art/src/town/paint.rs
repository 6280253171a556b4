//! Paints textures as a pixel artist would: each texel is a tone on one of the palette's ramps.
//!
//! Texels also have a height, from which [`Paint::relief`] draws highlights and shadows. Everything wraps.

use crate::math::{Dice, hash, smooth};
use crate::palette::Ramp;
pub use crate::palette::{BLUE, CANVAS, CLAY, EARTH, GOLD, GRASS, PINE, RED, STONE, STRAW, VIOLET, WOOD};

const CLEAR: Ramp = Ramp { first: 0, len: 1 };

/// A ramp, and how far up it from 0 to 1.
pub type Ink = (Ramp, f32);
pub const HOLE: Ink = (CLEAR, 0.);

#[derive(Clone, Copy)]
pub struct Texel {
    pub ink: Ink,
    /// In texels.
    pub height: f32,
}

/// A kind of masonry, paving or tiling.
pub struct Courses<'a> {
    pub rows: i32,
    /// A stone's mean length.
    pub length: f32,
    /// The radius of its corners, and the width of its bevel.
    pub round: f32,
    /// How far its edges wander.
    pub rough: f32,
    pub inks: &'a [Ink],
}

pub struct Paint {
    pub width: i32,
    pub height: i32,
    texels: Vec<Texel>,
}

/// Smooth noise in `-1..1` with features of `size`, which repeats every 128 texels if that divides it.
pub fn grain(x: f32, y: f32, size: [f32; 2], seed: i32) -> f32 {
    let (x, y) = (x / size[0], y / size[1]);
    let at = |i: f32, j: f32| {
        let wrap = |n: f32, size: f32| n.rem_euclid((128. / size).round()) as i32;
        hash(wrap(x.floor() + i, size[0]), wrap(y.floor() + j, size[1]), seed)
    };
    let (s, t) = (smooth(0., 1., x - x.floor()), smooth(0., 1., y - y.floor()));
    let row = |j| at(0., j) * (1. - s) + at(1., j) * s;
    (row(0.) * (1. - t) + row(1.) * t) * 2. - 1.
}

/// Blotches of `size`, with ragged edges.
pub fn mottle(x: f32, y: f32, size: f32, seed: i32) -> f32 {
    [(1., 0.6), (0.5, 0.35), (0.125, 0.2)]
        .iter()
        .map(|(k, gain)| grain(x, y, [(size * k).max(1.); 2], seed) * gain)
        .sum()
}

impl Paint {
    pub fn new(width: i32, height: i32, ink: Ink) -> Paint {
        Paint { width, height, texels: vec![Texel { ink, height: 0. }; (width * height) as usize] }
    }

    fn slot(&self, x: i32, y: i32) -> usize {
        (y.rem_euclid(self.height) * self.width + x.rem_euclid(self.width)) as usize
    }

    /// Visits the texels from left and top up to right and bottom.
    pub fn within(&mut self, area: [f32; 4], mut visit: impl FnMut(f32, f32, &mut Texel)) {
        for (x, y) in crate::canvas::positions(area.map(|f| f.round() as i32)) {
            let slot = self.slot(x, y);
            visit(x as f32 + 0.5, y as f32 + 0.5, &mut self.texels[slot]);
        }
    }

    pub fn each(&mut self, visit: impl FnMut(f32, f32, &mut Texel)) {
        self.within([0., 0., self.width as f32, self.height as f32], visit);
    }

    pub fn rect(&mut self, area: [f32; 4], ink: Ink, height: f32) {
        self.within(area, |_, _, t| *t = Texel { ink, height });
    }

    /// A dome, lit from the upper left.
    pub fn blob(&mut self, [cx, cy]: [f32; 2], [rx, ry]: [f32; 2], ink: Ink, height: f32) {
        self.within([cx - rx - 1., cy - ry - 1., cx + rx + 1., cy + ry + 1.], |x, y, t| {
            let (dx, dy) = ((x - cx) / rx, (y - cy) / ry);
            if dx.hypot(dy) < 1. {
                *t = Texel { ink: (ink.0, ink.1 - 0.1 * (dx + dy)), height };
            }
        });
    }

    /// A length of timber, or of anything else with a grain, from one point to another.
    pub fn beam(&mut self, [ax, ay, bx, by]: [f32; 4], width: f32, ink: Ink, height: f32) {
        let (length, seed) = ((bx - ax).hypot(by - ay), (ax * 7. + ay * 13. + bx) as i32);
        let (ux, uy) = ((bx - ax) / length, (by - ay) / length);
        let area = [ax.min(bx) - width, ay.min(by) - width, ax.max(bx) + width, ay.max(by) + width];
        self.within(area, |x, y, t| {
            let (along, across) = ((x - ax) * ux + (y - ay) * uy, (y - ay) * ux - (x - ax) * uy);
            let bent = across + grain(along, across * 0.5, [16., 8.], seed) * (width * 0.09).min(0.8);
            if (0. ..length).contains(&along) && bent.abs() <= width / 2. {
                let fibre = grain(along, bent, [32., 1.3], seed);
                let tone =
                    fibre * 0.07 + grain(along, bent, [16., 4.], seed + 1) * 0.05 - smooth(-0.6, -0.9, fibre) * 0.1;
                *t = Texel { ink: (ink.0, ink.1 + tone), height: height + (width / 2. - bent.abs()).min(1.5) * 0.5 };
            }
        });
    }

    /// Upright boards with dark gaps.
    pub fn boards(&mut self, [left, top, right, bottom]: [f32; 4], count: i32, ink: Ink) {
        self.rect([left, top, right, bottom], (ink.0, ink.1 * 0.3), -1.);
        let width = (right - left) / count as f32;
        for i in 0..count {
            let x = left + (i as f32 + 0.5) * width;
            self.beam([x, top, x, bottom], width - 0.7, (ink.0, ink.1 + hash(i, count, 3) * 0.14 - 0.07), 0.);
        }
    }

    /// Lays stones over what is there, which shows between them as mortar.
    pub fn lay(&mut self, [left, top, right, bottom]: [f32; 4], kind: &Courses, seed: i32) {
        let dice = &mut Dice::new(seed);
        let shares = |dice: &mut Dice, count: i32, from: f32, to: f32, slack: f32| -> Vec<f32> {
            let mut edge = |i| i as f32 + if i % count == 0 { 0. } else { dice.range(-slack, slack) };
            (0..=count).map(|i| from + (to - from) * edge(i) / count as f32).collect()
        };
        let whole = right - left >= self.width as f32;
        for row in shares(dice, kind.rows, top, bottom, 0.14).windows(2) {
            let shift = if whole { dice.range(0., right) } else { 0. };
            let count = ((right - left) / kind.length + dice.range(0., 1.)).max(1.) as i32;
            for span in shares(dice, count, left + shift, right + shift, 0.27).windows(2) {
                self.stone([span[0], row[0], span[1], row[1]], kind, dice);
            }
        }
    }

    fn stone(&mut self, [left, top, right, bottom]: [f32; 4], kind: &Courses, dice: &mut Dice) {
        let (ramp, tone) = dice.pick(kind.inks);
        let (tone, seed, lean) = (tone + dice.range(-0.06, 0.06), dice.range(0., 999.) as i32, dice.range(-0.05, 0.05));
        let cracked = kind.length > 20. && dice.chance(0.2);
        self.within([left - 1., top - 1., right + 1., bottom + 1.], |x, y, t| {
            let (dx, dy) = (x - (left + right) / 2., y - (top + bottom) / 2.);
            let past = |d: f32, size: f32| (d.abs() - size / 2. + kind.round).max(0.);
            let inside = kind.round - past(dx, right - left).hypot(past(dy, bottom - top)) - 0.55
                + grain(x, y, [4., 4.], seed) * kind.rough;
            if inside > 0. {
                let crack = cracked && (dx + dy * lean * 14. + grain(x, y, [4., 4.], seed) * 2.5).abs() < 0.5;
                let wear = mottle(x, y, 8., seed);
                let tone = tone + wear * 0.055 - dy / (bottom - top) * 0.08 - if crack { 0.17 } else { 0. };
                *t = Texel { ink: (ramp, tone), height: 0.5 + inside.min(kind.round).sqrt() + wear * 0.45 + dx * lean };
            }
        });
    }

    /// Grows moss in the hollows, as thickly as `damp` says from 0 to 1.
    pub fn moss(&mut self, damp: impl Fn(f32, f32) -> f32) {
        self.each(|x, y, t| {
            if damp(x, y) * 1.3 + mottle(x, y, 16., 41) * 0.7 - t.height * 0.42 > 0.75 {
                t.ink = (GRASS, 0.2 + t.ink.1 * 0.38 + grain(x, y, [1., 2.], 5) * 0.1);
            }
        });
    }

    /// Streaks of rain from the top of a wall, and splashed dirt and moss at its foot.
    pub fn weather(&mut self) {
        let foot = self.height as f32;
        self.each(|x, y, t| {
            let streak = grain(x, y, [4., 64.], 8).max(0.) * smooth(70., 0., y) * 0.13;
            t.ink.1 -= streak + smooth(foot - 30., foot, y + mottle(x, y, 16., 2) * 12.) * 0.15;
        });
        self.moss(|_, y| smooth(foot - 36., foot + 4., y));
    }

    /// Lights the heights from above and a little to the left.
    pub fn relief(mut self, strength: f32) -> Paint {
        let heights: Vec<f32> = self.texels.iter().map(|t| t.height).collect();
        for (x, y) in crate::canvas::positions([0, 0, self.width, self.height]) {
            let at = |dx, dy| heights[self.slot(x + dx, y + dy)];
            let slope = (at(0, 0) - at(0, -1)) + (at(0, 1) - at(0, 0)).min(0.) * 0.5 + (at(1, 0) - at(-1, 0)) * 0.3;
            let shadow = (1..5).map(|d| at(-d / 2, -d) - at(0, 0) - d as f32 * 0.6).fold(0., f32::max);
            let slot = self.slot(x, y);
            self.texels[slot].ink.1 += (slope.clamp(-1.2, 1.4) * 0.1 - shadow.min(2.) * 0.08) * strength;
        }
        self
    }

    pub fn indices(&self) -> Vec<u8> {
        let index = |(ramp, tone): Ink| ramp.first + ((tone * f32::from(ramp.len)) as u8).min(ramp.len - 1);
        self.texels.iter().map(|t| index(t.ink)).collect()
    }
}
