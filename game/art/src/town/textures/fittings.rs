//! Doors, windows, signs and ironwork.

use crate::math::{hash, smooth};
use crate::palette::FIRE;
use crate::town::paint::*;
use std::f32::consts::TAU;

const BLACK_IRON: Ink = (STONE, 0.24);
const GILT: Ink = (GOLD, 0.8);

fn hoop(p: &mut Paint, [cx, cy]: [f32; 2], radius: f32, width: f32, ink: Ink) {
    p.each(|x, y, t| {
        if ((x - cx).hypot(y - cy) - radius).abs() < width / 2. {
            *t = Texel { ink: (ink.0, ink.1 + grain(x, y, [4., 4.], 1) * 0.06), height: 3. };
        }
    });
}

/// The line from `from` to `to` texels out from the middle of a 64-texel square.
fn spoke(turns: f32, from: f32, to: f32) -> [f32; 4] {
    let (s, c) = (turns * TAU).sin_cos();
    [32. + s * from, 32. - c * from, 32. + s * to, 32. - c * to]
}

pub fn door(ink: Ink) -> Paint {
    let mut p = Paint::new(64, 128, HOLE);
    p.boards([0., 0., 64., 128.], 6, ink);
    for y in [20., 62., 104.] {
        p.rect([0., y - 2., 46., y + 3.], BLACK_IRON, 2.);
        p.blob([47., y + 0.5], [5., 4.5], BLACK_IRON, 2.);
        for x in [5., 16., 27., 38., 47.] {
            p.blob([x, y], [1.3, 1.3], (STONE, 0.7), 3.);
        }
    }
    p.blob([54., 73.], [3., 3.], (GOLD, 0.4), 2.);
    hoop(&mut p, [54., 78.], 4.5, 1.8, GILT);
    p.each(|x, y, t| t.ink.1 -= smooth(104., 128., y + grain(x, y, [2., 32.], 1) * 10.) * 0.2);
    p.relief(1.)
}

/// A leaded casement, with candlelight and curtains behind it or the night sky in it.
pub fn panes(lit: bool) -> Paint {
    let mut p = Paint::new(64, 64, HOLE);
    p.each(|x, y, t| {
        let (a, b) = ((x + y * 0.75) / 10.67, (x - y * 0.75 + 64.) / 10.67);
        let quarry = hash(a as i32, b as i32, 1) * 0.14;
        let curtain = (x - 32.).abs() > 8. + 20. * smooth(0., 46., y);
        t.ink = match (lit, a.fract() < 0.13 || b.fract() < 0.13) {
            (true, true) => (GOLD, 0.12),
            (true, false) if curtain => (FIRE, 0.3 + (x * 1.3).sin() * 0.07 + quarry * 0.5),
            (true, false) => (FIRE, 0.8 - (x - 32.).hypot(y - 46.) * 0.007 + quarry * 0.7),
            (false, true) => (STONE, 0.05),
            (false, false) => (BLUE, 0.06 + quarry + smooth(14., 0., (x + y - 46.).abs()) * 0.16),
        };
    });
    for line in [[0., 0., 0., 64.], [32., 0., 32., 64.], [0., 0., 64., 0.], [0., 22., 64., 22.]] {
        p.beam(line, 4., (WOOD, if lit { 0.16 } else { 0.02 }), 0.);
    }
    p
}

/// Small panes, with wares dark against the light.
pub fn shopfront() -> Paint {
    let mut p = Paint::new(128, 64, HOLE);
    p.each(|x, y, t| {
        let swirl = ((x % 16. - 8.).hypot(y % 16. - 8.) * 1.5).sin() * 0.025;
        t.ink = (FIRE, 0.8 - ((x - 64.) * 0.6).hypot(y - 26.) * 0.008 + swirl);
    });
    for i in 0..22 {
        let (x, base, luck) = (7. + (i / 2) as f32 * 11.5, if i % 2 == 0 { 32. } else { 62. }, hash(i, 2, 2));
        let top = base - 9. - luck * 11.;
        p.rect([x - 1., top, x + 2., base], (GOLD, 0.2), 0.);
        match i % 3 {
            0 => p.blob([x + 0.5, base - 5.], [4.5, 6.], (GOLD, 0.12), 0.),
            _ => p.blob([x + 0.5, top - 3.], [1.3, 2.6], (FIRE, 1.1), 0.),
        }
    }
    p.each(|x, y, t| {
        if (x + 1.) % 16. < 2. || (y + 1.) % 16. < 2. {
            t.ink = (WOOD, 0.2);
        }
    });
    p
}

/// One side of a lantern.
pub fn glass() -> Paint {
    let mut p = Paint::new(16, 32, HOLE);
    p.each(|x, y, t| t.ink = (FIRE, 1.05 - (x - 8.).hypot((y - 18.) * 0.55) * 0.065));
    for area in [[-1., 0., 1., 32.], [0., -2., 16., 2.], [0., 7., 16., 8.]] {
        p.rect(area, (WOOD, 0.14), 0.);
    }
    p
}

/// A clock's face, lit from behind.
pub fn dial() -> Paint {
    let mut p = Paint::new(64, 64, HOLE);
    p.blob([32., 32.], [30., 30.], (GOLD, 0.88), 0.);
    hoop(&mut p, [32., 32.], 29.5, 4., (WOOD, 0.15));
    hoop(&mut p, [32., 32.], 17., 1.2, (GOLD, 0.3));
    for hour in 0..12 {
        p.beam(spoke(hour as f32 / 12., 20., 26.), if hour % 3 == 0 { 4. } else { 2. }, (WOOD, 0.2), 0.);
    }
    p.beam(spoke(0.85, -4., 15.), 3.5, (WOOD, 0.1), 0.);
    p.beam(spoke(0.16, -5., 23.), 2.5, (WOOD, 0.1), 0.);
    p
}

/// A window's frame between open shutters, in two colours, one above the other.
pub fn shutters() -> Paint {
    let mut p = Paint::new(128, 128, HOLE);
    for (top, ink) in [(0., (PINE, 0.75)), (64., (RED, 0.5))] {
        for left in [3., 99.] {
            p.boards([left, top + 5., left + 26., top + 61.], 3, ink);
            for y in [14., 52.] {
                p.beam([left, top + y, left + 26., top + y], 4., (ink.0, ink.1 - 0.1), 2.);
            }
            p.blob([left + 13., top + 31.], [3., 5.], (WOOD, 0.05), -1.);
        }
        for x in [32., 96.] {
            p.beam([x, top + 1., x, top + 63.], 6., (WOOD, 0.5), 3.);
        }
        p.beam([27., top + 4., 101., top + 4.], 6., (WOOD, 0.5), 3.5);
    }
    p.relief(1.)
}

/// Four boards on chains, side by side: a candle, a tankard, a key and a boot.
pub fn signs() -> Paint {
    let mut p = Paint::new(256, 64, HOLE);
    for (i, ink) in [(BLUE, 0.5), (RED, 0.5), (PINE, 0.65), (VIOLET, 0.6)].into_iter().enumerate() {
        let left = i as f32 * 64.;
        p.within([left, 0., left + 64., 64.], |x, y, t| {
            let side = (x - left - 32.).abs();
            let inside = (27. - side).min(y - 9.).min(63. - y - side * side * 0.016);
            if inside > 0. {
                let board = (ink.0, ink.1 + grain(x, y, [16., 2.], 1) * 0.07);
                *t = if inside < 3. {
                    Texel { ink: (GOLD, 0.55), height: 1. }
                } else {
                    Texel { ink: board, height: 0. }
                };
            } else if y < 10. && (side - 18.).abs() < 1.2 {
                t.ink = BLACK_IRON;
            }
        });
    }
    p.rect([28., 29., 36., 50.], (CANVAS, 0.92), 2.);
    p.blob([32., 51.], [13., 3.], GILT, 2.);
    p.blob([32., 21.], [4., 7.5], (FIRE, 0.5), 2.);
    p.blob([32., 23.], [2., 4.], (FIRE, 0.9), 2.);
    hoop(&mut p, [105., 38.], 7., 3., GILT);
    p.rect([84., 26., 103., 51.], GILT, 3.);
    for x in [86., 93., 100.] {
        p.rect([x, 30., x + 1., 48.], (GOLD, 0.4), 3.);
        p.blob([x, 24.], [5., 4.5], (CANVAS, 0.95), 4.);
    }
    hoop(&mut p, [160., 23.], 6., 3.5, GILT);
    p.blob([227., 47.], [14., 5.], GILT, 2.);
    let bars = [[158., 29., 162., 56.], [162., 45., 170., 48.], [162., 52., 170., 55.], [213., 20., 226., 53.]];
    for area in bars.into_iter().chain([[211., 17., 229., 23.]]) {
        p.rect(area, GILT, 2.);
    }
    p.relief(1.)
}

/// A wrought bracket, fixed on its left.
pub fn scroll() -> Paint {
    let mut p = Paint::new(64, 32, HOLE);
    p.rect([0., 1., 62., 4.], BLACK_IRON, 1.);
    p.rect([0., 1., 3., 31.], BLACK_IRON, 1.);
    for (centre, radius) in [([13., 14.], 10.), ([15., 12.], 4.5), ([29., 10.], 6.), ([39., 7.5], 3.5)] {
        hoop(&mut p, centre, radius, 2., BLACK_IRON);
    }
    p.relief(1.)
}

pub fn railing() -> Paint {
    let mut p = Paint::new(64, 64, HOLE);
    for x in [8., 24., 40., 56.] {
        p.rect([x - 1., 4., x + 1., 64.], (STONE, 0.4), 1.);
        p.blob([x, 5.], [2., 4.], (GOLD, 0.5), 1.);
    }
    for x in [16., 48.] {
        hoop(&mut p, [x, 20.], 6.5, 1.6, (STONE, 0.4));
    }
    for y in [11., 58.] {
        p.rect([0., y, 64., y + 2.], (STONE, 0.4), 1.);
    }
    p.relief(0.7)
}

pub fn wheel() -> Paint {
    let mut p = Paint::new(64, 64, HOLE);
    for i in 0..10 {
        p.beam(spoke(i as f32 / 10., 0., 26.), 3.5, (WOOD, 0.7), 1.);
    }
    hoop(&mut p, [32., 32.], 27., 6., (WOOD, 0.66));
    hoop(&mut p, [32., 32.], 30.5, 2.5, (STONE, 0.42));
    p.blob([32., 32.], [7., 7.], (WOOD, 0.55), 3.);
    p.blob([32., 32.], [3., 3.], BLACK_IRON, 4.);
    p.relief(1.)
}
