//! Cloth, wares, water and plants.

use crate::math::{Dice, hash, smooth};
use crate::palette::{FIRE, WATER};
use crate::town::paint::*;
use std::f32::consts::TAU;

/// The camp's flame on a swallow-tailed field.
pub fn banner() -> Paint {
    let mut p = Paint::new(64, 128, HOLE);
    p.each(|x, y, t| {
        let side = (x - 32.).abs();
        let inside = (28. - side).min(100. + side * 0.95 - y);
        let flame =
            |size: f32| (x - 32. - (y * 0.16).sin() * 2.).hypot((y - 60.).max(0.)) < size - (60. - y).max(0.) * 0.38;
        let gilt = (2.5..5.).contains(&inside) || flame(14.) && !flame(7.);
        let fold = (x * 0.36 + y * 0.03).sin() * 0.09 * smooth(0., 50., y);
        if inside > 0. {
            t.ink = if gilt { (GOLD, 0.75 + fold) } else { (RED, 0.62 + fold) };
        }
    });
    p.beam([0., 3., 64., 3.], 4., (WOOD, 0.5), 2.);
    p.relief(1.)
}

pub fn bunting() -> Paint {
    let mut p = Paint::new(64, 16, HOLE);
    p.each(|x, y, t| {
        let (ramp, tone) = [(RED, 0.8), (CANVAS, 0.9), (BLUE, 0.8), (GOLD, 0.8)][x as usize / 16];
        if y < 1. {
            t.ink = (CANVAS, 0.4);
        } else if (x % 16. - 8.).abs() < (15.5 - y) * 0.42 {
            t.ink = (ramp, tone - x % 16. * 0.012);
        }
    });
    p
}

pub fn awning() -> Paint {
    let mut p = Paint::new(128, 64, HOLE);
    p.each(|x, y, t| {
        let side = x % 16. - 8.;
        let (ramp, tone) = if x % 32. < 16. { (RED, 0.7) } else { (CANVAS, 0.86) };
        if side.hypot((y - 55.).max(0.)) < 8.2 {
            let seam = if (48. ..50.).contains(&y) { 0.15 } else { 0. };
            t.ink = (ramp, tone - side * side * 0.002 + mottle(x, y, 16., 1) * 0.07 - seam);
        }
    });
    p
}

pub fn barrel() -> Paint {
    let mut p = Paint::new(64, 64, HOLE);
    p.boards([0., 0., 64., 64.], 8, (WOOD, 0.74));
    for y in [4., 18., 42., 56.] {
        p.beam([0., y + 2., 64., y + 2.], 4., (STONE, 0.45), 1.5);
    }
    p.relief(1.)
}

pub fn crate_side() -> Paint {
    let mut p = Paint::new(64, 64, HOLE);
    p.boards([0., 0., 64., 64.], 5, (EARTH, 0.68));
    for line in [[6., 58., 58., 6.], [4., 0., 4., 64.], [60., 0., 60., 64.], [0., 4., 64., 4.], [0., 60., 64., 60.]] {
        p.beam(line, 7.5, (EARTH, 0.82), if line[0] == 6. { 2. } else { 3. });
    }
    for nail in [[4., 4.], [60., 4.], [4., 60.], [60., 60.], [32., 32.]] {
        p.blob(nail, [1.5, 1.5], (STONE, 0.35), 4.);
    }
    p.relief(1.)
}

pub fn sack() -> Paint {
    let mut p = Paint::new(32, 32, HOLE);
    p.each(|x, y, t| {
        let pucker = (x * TAU / 6.4).sin() * smooth(20., 4., y) * 0.14;
        t.ink = (CANVAS, 0.74 + pucker + (x + y) % 2. * 0.08 - smooth(22., 32., y) * 0.15);
    });
    p.rect([0., 5., 32., 7.], (WOOD, 0.4), 1.);
    p
}

/// Four shelves of candles, jars and boxes.
pub fn shelves() -> Paint {
    let mut p = Paint::new(128, 128, HOLE);
    p.boards([0., 0., 128., 128.], 9, (WOOD, 0.28));
    let dice = &mut Dice::new(3);
    for base in [29., 61., 93., 125.] {
        let mut x = 6.;
        while x < 108. {
            let ink = dice.pick(&[(CANVAS, 0.9), (CANVAS, 0.9), (GOLD, 0.8), (RED, 0.75), (BLUE, 0.75), (PINE, 0.9)]);
            let tall = dice.range(13., 22.);
            match dice.pick(&[0, 0, 0, 1, 2]) {
                0 => {
                    for left in [x, x + 5., x + 10.] {
                        let top = base - tall + dice.range(-1.5, 1.5);
                        p.rect([left, top, left + 4., base], ink, 3.);
                        p.rect([left + 2., top - 2., left + 3., top], (CANVAS, 0.4), 2.);
                    }
                }
                1 => {
                    p.rect([x + 4., base - 18., x + 10., base], (CLAY, 0.4), 3.);
                    p.blob([x + 7., base - 7.], [7., 8.], dice.pick(&[(CLAY, 0.55), (BLUE, 0.7)]), 4.);
                }
                _ => {
                    p.rect([x, base - 13., x + 15., base], (EARTH, 0.7), 3.);
                    p.rect([x + 4., base - 9., x + 11., base - 4.], ink, 3.5);
                }
            }
            x += dice.range(16., 20.);
        }
        p.beam([0., base + 1., 128., base + 1.], 4., (WOOD, 0.68), 5.);
    }
    p.beam([0., 0., 0., 128.], 8., (WOOD, 0.6), 5.);
    p.relief(1.)
}

/// Dipped candles, hung in pairs by their wicks.
pub fn tapers() -> Paint {
    let mut p = Paint::new(128, 32, HOLE);
    p.each(|x, y, t| {
        let (pair, side) = (x as i32 / 16, (x % 8. - 4.).abs());
        let (ramp, tone) = [(CANVAS, 0.95), (GOLD, 0.9), (CANVAS, 0.95), (RED, 0.8)][pair as usize % 4];
        if y < 9. && ((x % 16. - 8.).abs() - y * 0.45).abs() < 0.7 {
            t.ink = (CANVAS, 0.5);
        } else if y > 8. && y < 26. + hash(pair, 0, 0) * 6. && side < 0.9 + y * 0.06 {
            t.ink = (ramp, tone - (x % 8. - 2.) * 0.06);
        }
    });
    p
}

pub fn rug() -> Paint {
    let mut p = Paint::new(128, 128, HOLE);
    p.each(|x, y, t| {
        let (dx, dy) = ((x - 64.).abs(), (y - 64.).abs());
        let (edge, motif) = (64. - dx.max(dy), (x % 16. - 8.).abs() + (y % 16. - 8.).abs());
        let (ramp, tone) = match (edge as i32, (dx + dy) as i32) {
            (0..2 | 14..16, _) => (GOLD, 0.6),
            (2..14, _) if (3. ..5.).contains(&motif) => (CANVAS, 0.7),
            (2..14, _) | (_, 8..18 | 30..35) => (BLUE, 0.45),
            (_, 0..4 | 18..21 | 35..37) => (GOLD, 0.7),
            _ if motif < 2.5 => (GOLD, 0.5),
            _ => (RED, 0.52),
        };
        t.ink = (ramp, tone + mottle(x, y, 16., 1) * 0.08);
    });
    p
}

pub fn coals() -> Paint {
    let mut p = Paint::new(32, 32, (FIRE, 0.55));
    let inks = [(FIRE, 0.1), (FIRE, 0.25), (RED, 0.25), (WOOD, 0.1)];
    p.lay([0., 0., 32., 32.], &Courses { rows: 5, length: 7., round: 3., rough: 0.6, inks: &inks }, 1);
    p
}

/// Ripples in the running-water colours, which move if the game cycles them.
pub fn water() -> Paint {
    let mut p = Paint::new(64, 64, HOLE);
    p.each(|x, y, t| t.ink = (WATER, (y / 16. + grain(x * 2., y * 2., [32., 16.], 1) * 0.8).rem_euclid(1.)));
    p
}

/// A round clump of leaves, lighter towards its top.
pub fn foliage(flowering: bool) -> Paint {
    let mut p = Paint::new(64, 64, HOLE);
    let dice = &mut Dice::new(4);
    for i in 0..330 {
        let ((s, c), out) = (dice.range(0., TAU).sin_cos(), dice.range(0., 1.).sqrt() * 28.);
        let at = [32. + c * out, 32. + s * out];
        if flowering && i > 295 {
            p.blob(at, [2.8, 2.8], dice.pick(&[(RED, 0.9), (RED, 0.75), (CANVAS, 0.95), (GOLD, 0.9)]), 4.);
        } else {
            let tone = 0.3 + i as f32 * 0.001 - s * out * 0.006;
            p.blob(at, [dice.range(2., 3.4), dice.range(1.4, 2.4)], (GRASS, tone), i as f32 * 0.01);
        }
    }
    p.relief(0.8)
}

pub fn ivy() -> Paint {
    let mut p = Paint::new(128, 128, HOLE);
    let dice = &mut Dice::new(5);
    for stem in 0..13 {
        let (mut x, mut y, lean) = (64. + dice.range(-14., 14.), 124., (stem - 6) as f32 * 0.33);
        for step in 0..dice.range(20., 38.) as i32 {
            let next = [(x + lean + dice.range(-2.5, 2.5)).clamp(10., 118.), y - 3.];
            p.beam([x, y, next[0], next[1]], 1.5, (WOOD, 0.35), 0.);
            [x, y] = next;
            for _ in 0..2 {
                let ink = dice.pick(&[(GRASS, 0.5), (GRASS, 0.62), (PINE, 0.7), (PINE, 0.55)]);
                p.blob([x + dice.range(-6., 6.), y + dice.range(-4., 3.)], [2.8, 2.3], ink, 1. + (step % 3) as f32);
            }
        }
    }
    p.relief(1.)
}

pub fn weeds() -> Paint {
    let mut p = Paint::new(64, 32, HOLE);
    let dice = &mut Dice::new(6);
    for i in 0..34 {
        let x = dice.range(-16., 16.);
        let tip = [32. + x * 1.5 + dice.range(-5., 5.), dice.range(3., 16.) + x.abs() * 0.7];
        p.beam([32. + x, 31., tip[0], tip[1]], 1.4, (GRASS, 0.35 + i as f32 * 0.012), 0.);
        if i % 9 == 8 {
            p.blob(tip, [1.8, 1.8], (GOLD, 0.9), 0.);
        }
    }
    p
}

pub fn fir() -> Paint {
    let mut p = Paint::new(64, 128, HOLE);
    p.rect([30., 90., 34., 127.], (WOOD, 0.3), 0.);
    p.each(|x, y, t| {
        let side = (x - 32.).abs();
        let bough = ((y - side * 0.45 + grain(x, y, [2., 8.], 1) * 3.) / 13.).rem_euclid(1.);
        if y > 2. && y - side * 0.3 < 108. && side < y * 0.26 * (0.55 + bough * 0.45) + 0.6 {
            t.ink = (PINE, 0.3 + bough * 0.45 - (x - 32.) * 0.005 + grain(x, y, [1., 4.], 2) * 0.1);
        }
    });
    p
}
