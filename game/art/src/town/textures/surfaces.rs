//! Ground, walls and roofs, at about 43 texels a metre.

use crate::math::{Dice, hash, smooth};
use crate::town::paint::*;

const WHOLE: [f32; 4] = [0., 0., 128., 128.];
const GREYS: [Ink; 7] =
    [(STONE, 0.72), (STONE, 0.66), (STONE, 0.78), (STONE, 0.7), (CANVAS, 0.42), (CANVAS, 0.5), (CANVAS, 0.36)];
const SANDY: [Ink; 5] = [(CANVAS, 0.5), (CANVAS, 0.44), (CANVAS, 0.56), (STONE, 0.76), (STONE, 0.8)];
const SETTS: Courses = Courses { rows: 13, length: 14., round: 4., rough: 0.7, inks: &GREYS };
const BRICKS: [Ink; 5] = [(CLAY, 0.35), (CLAY, 0.27), (CLAY, 0.45), (WOOD, 0.66), (EARTH, 0.6)];
const TIMBER: Ink = (WOOD, 0.4);

/// The whole width of a carriageway: cobbles, two cart ruts, gutters and kerbs.
pub fn street() -> Paint {
    let mut p = Paint::new(256, 256, (EARTH, 0.33));
    p.lay([0., 0., 256., 256.], &Courses { rows: 26, ..SETTS }, 1);
    for (kerb, gutter) in [(0., 9.), (247., 235.)] {
        p.rect([gutter, 0., gutter + 12., 256.], (EARTH, 0.2), -1.);
        p.lay([gutter, 0., gutter + 12., 256.], &Courses { rows: 14, inks: &[(STONE, 0.54)], ..SETTS }, 2);
        p.rect([kerb, 0., kerb + 9., 256.], (EARTH, 0.2), 0.);
        p.lay([kerb, 0., kerb + 9., 256.], &Courses { rows: 7, round: 2., inks: &[(STONE, 0.82)], ..SETTS }, 3);
    }
    p.each(|x, y, t| {
        let rut = smooth(16., 0., ((x - 128.).abs() - 36.).abs());
        t.ink.1 += mottle(x, y, 64., 4) * 0.05 - rut * 0.06;
        if rut * 0.9 + mottle(x * 0.7, y / 2., 32., 6) - t.height * 0.55 > 0.25 {
            *t = Texel { ink: (EARTH, 0.5 + mottle(x, y, 4., 7) * 0.09), height: 1. };
        }
    });
    p.moss(|x, _| 0.15 + smooth(80., 114., (x - 128.).abs()) * 0.45);
    p.relief(0.9)
}

pub fn cobbles() -> Paint {
    let mut p = Paint::new(128, 128, (EARTH, 0.33));
    p.lay(WHOLE, &SETTS, 5);
    p.moss(|_, _| 0.42);
    p.relief(0.9)
}

pub fn flags() -> Paint {
    let mut p = Paint::new(128, 128, (EARTH, 0.3));
    p.lay(WHOLE, &Courses { rows: 5, length: 30., round: 2.5, rough: 0.6, inks: &SANDY }, 6);
    p.moss(|_, _| 0.5);
    p.relief(0.9)
}

/// A trodden yard, where old cobbles show through earth, grass and dropped straw.
pub fn dirt() -> Paint {
    let mut p = Paint::new(256, 256, (EARTH, 0.4));
    p.lay([0., 0., 256., 256.], &Courses { rows: 28, length: 12., ..SETTS }, 7);
    p.each(|x, y, t| {
        let depth = mottle(x / 2., y / 2., 32., 9);
        if depth * 3.5 + 2.3 > t.height {
            let tone = 0.64 + depth * 0.13 + mottle(x, y, 8., 10) * 0.06;
            *t = Texel { ink: (EARTH, tone), height: 1.2 + mottle(x, y, 8., 11) * 0.6 };
        }
        if mottle(x / 2., y / 2., 32., 12) + grain(x, y, [1., 4.], 1) * 0.22 > 0.48 {
            t.ink = (GRASS, 0.56 + grain(x, y, [1., 2.], 2) * 0.18);
        }
    });
    let dice = &mut Dice::new(8);
    for _ in 0..110 {
        let [x, y, dx, dy] = [256., 256., 12., 12.].map(|most| dice.range(0., most));
        p.beam([x, y, x + dx - 6., y + dy - 6.], 1., (STRAW, 0.85), 1.6);
        p.blob([y, x], [1. + dx / 7., 1. + dy / 9.], (STONE, 0.7), 2.4);
    }
    p.relief(0.9)
}

pub fn floor() -> Paint {
    let mut p = Paint::new(128, 128, HOLE);
    p.boards(WHOLE, 12, (EARTH, 0.66));
    for i in 0..12 {
        let (x, y) = (i as f32 * 128. / 12., (hash(i, 0, 1) * 128.).round());
        p.rect([x, y, x + 10., y + 1.], (EARTH, 0.25), -0.5);
        for [dx, dy] in [[2., -3.], [7., -3.], [2., 3.], [7., 3.]] {
            p.rect([x + dx, y + dy, x + dx + 1., y + dy + 1.], (STONE, 0.3), 0.7);
        }
        p.blob([x + 5., y + 50.], [1.6, 3.], (EARTH, 0.45), 0.6);
    }
    p.relief(0.7)
}

/// A tread above, with its worn nosing, and a riser below.
pub fn step() -> Paint {
    let mut p = Paint::new(128, 32, (EARTH, 0.3));
    p.lay([0., 0., 128., 22.], &Courses { rows: 1, length: 44., round: 2., rough: 0.5, inks: &SANDY }, 9);
    p.lay([0., 22., 128., 32.], &Courses { rows: 1, length: 22., round: 2., rough: 0.5, inks: &GREYS }, 10);
    p.each(|_, y, t| t.ink.1 += if y < 22. { smooth(2., 21., y) * 0.26 - 0.1 } else { -0.02 });
    p.moss(|_, y| smooth(9., 0., y) * 0.8);
    p.relief(0.7)
}

pub fn ashlar() -> Paint {
    let mut p = Paint::new(128, 128, (STONE, 0.42));
    p.lay(WHOLE, &Courses { rows: 7, length: 32., round: 2.5, rough: 0.7, inks: &GREYS }, 11);
    p.relief(1.)
}

pub fn rubble() -> Paint {
    let mut p = Paint::new(128, 128, (EARTH, 0.42));
    let inks = [(CANVAS, 0.55), (CANVAS, 0.46), (CANVAS, 0.62), (EARTH, 0.72), (STONE, 0.76), (CANVAS, 0.5)];
    p.lay(WHOLE, &Courses { rows: 11, length: 19., round: 3.5, rough: 1.1, inks: &inks }, 12);
    p.relief(1.)
}

pub fn brick() -> Paint {
    let mut p = Paint::new(128, 128, (CANVAS, 0.36));
    p.lay(WHOLE, &Courses { rows: 21, length: 14., round: 1.2, rough: 0.25, inks: &BRICKS }, 13);
    p.relief(0.8)
}

/// A wall where it meets the ground, on a plinth of larger stones.
pub fn footed(mut wall: Paint) -> Paint {
    let mut plinth = Paint::new(128, 128, (STONE, 0.3));
    let area = [0., 98., 128., 128.];
    plinth.lay(area, &Courses { rows: 2, length: 30., round: 3., rough: 0.9, inks: &GREYS }, 14);
    let mut stones = Vec::new();
    plinth.relief(1.).within(area, |_, _, t| stones.push(*t));
    let mut stones = stones.into_iter();
    wall.within(area, |_, _, t| *t = stones.next().unwrap_or(*t));
    wall.weather();
    wall
}

/// Limewash that has cracked, and fallen from the bricks here and there.
fn plaster(ink: Ink, seed: i32) -> Paint {
    let mut p = brick();
    p.each(|x, y, t| {
        let loss = mottle(x, y, 32., seed);
        t.height = 0.;
        if loss < 0.56 {
            let crack = (loss - 0.36).abs() < 0.014 && grain(x, y, [16., 16.], seed + 1) > 0.;
            let tone = ink.1 + mottle(x, y, 16., seed + 2) * 0.06 - smooth(0.2, 0.6, loss) * 0.07;
            *t = Texel { ink: (ink.0, tone - if crack { 0.2 } else { 0. }), height: 0.9 };
        }
    });
    p
}

/// One bay of an upper storey, with a space for a window, in one of three carpenters' patterns.
pub fn frame(ink: Ink, pattern: i32) -> Paint {
    let mut p = plaster(ink, 20 + pattern * 3);
    let braces: &[[f32; 4]] = match pattern {
        0 => &[[4., 84., 34., 8.], [38., 88., 64., 122.], [64., 88., 38., 122.], [4., 88., 32., 122.]],
        1 => &[[18., 4., 18., 124.], [50., 88., 50., 124.], [64., 88., 64., 124.]],
        _ => &[[4., 46., 34., 8.], [4., 46., 34., 84.], [36., 122., 64., 88.], [4., 122., 34., 88.]],
    };
    for &[ax, ay, bx, by] in braces {
        p.beam([ax, ay, bx, by], 5.5, TIMBER, 2.);
        p.beam([128. - ax, ay, 128. - bx, by], 5.5, TIMBER, 2.);
    }
    for (line, width) in [([35., 0., 35., 128.], 6.), ([93., 0., 93., 128.], 6.), ([0., 86., 128., 86.], 6.)] {
        p.beam(line, width, TIMBER, 2.5);
    }
    p.beam([0., 0., 0., 128.], 10., TIMBER, 3.);
    p.beam([0., 0., 128., 0.], 13., TIMBER, 3.2);
    for peg in [[35., 86.], [93., 86.], [0., 86.], [35., 3.], [93., 3.], [35., 125.], [93., 125.]] {
        p.blob(peg, [1.2, 1.2], (WOOD, 0.62), 4.);
    }
    p.relief(1.)
}

/// A framed ground storey, with brick nogging below the rail.
pub fn frame_foot() -> Paint {
    let mut p = plaster((CANVAS, 0.76), 31);
    p.rect([0., 76., 128., 98.], (CANVAS, 0.36), 0.);
    p.lay([0., 78., 128., 96.], &Courses { rows: 3, length: 13., round: 1.2, rough: 0.25, inks: &BRICKS }, 15);
    for line in [[4., 36., 30., 4.], [124., 36., 98., 4.], [32., 0., 32., 98.], [96., 0., 96., 98.]] {
        p.beam(line, 5.5, TIMBER, 2.);
    }
    p.beam([0., 0., 0., 98.], 10., TIMBER, 3.);
    for y in [3., 76., 96.] {
        p.beam([0., y, 128., y], 6., TIMBER, 3.);
    }
    footed(p.relief(1.))
}

/// An inside wall: wainscot, and plaster that candles have blackened near the ceiling.
pub fn panelling() -> Paint {
    let mut p = plaster((CANVAS, 0.76), 35);
    p.each(|x, y, t| t.ink.1 -= smooth(50., 0., y + grain(x, y, [8., 32.], 1) * 14.) * 0.16);
    p.boards([0., 88., 128., 128.], 16, (WOOD, 0.6));
    for x in [0., 32., 64., 96.] {
        p.beam([x, 88., x, 128.], 5., (WOOD, 0.48), 2.);
    }
    for line in [[4., 30., 30., 4.], [124., 30., 98., 4.], [0., 0., 0., 128.]] {
        p.beam(line, 7., (WOOD, 0.42), 2.5);
    }
    for y in [3., 88., 125.] {
        p.beam([0., y, 128., y], 5., (WOOD, 0.48), 3.);
    }
    p.relief(1.)
}

/// Overlapping rows of slates or tiles, whose lower corners have a radius of `round`.
pub fn roof(inks: &[Ink], round: f32) -> Paint {
    let mut p = Paint::new(128, 128, HOLE);
    let size = 12.8;
    p.each(|x, y, t| {
        // The row above hangs over this one, so it is tried first.
        for row in [(y / size).floor() - 1., (y / size).floor()] {
            let across = x / size + row.rem_euclid(2.) / 2.;
            let luck = |seed| hash((across as i32).rem_euclid(10), (row as i32).rem_euclid(10), seed);
            let (side, down) = ((across.fract() - 0.5).abs() * size, y - row * size);
            let end = size + 4. + luck(1) * 2.;
            if (side - size / 2. + round).max(0.).hypot((down - end + round).max(0.)) < round || down < size {
                let (ramp, tone) = inks[(luck(2) * inks.len() as f32) as usize];
                let gap = if side > size / 2. - 0.7 { 0.22 } else { 0. };
                let tone = tone - 0.14 + down * 0.016 + luck(3) * 0.08 + mottle(x, y, 8., 3) * 0.05 - gap;
                *t = Texel { ink: (ramp, tone), height: down * 0.2 };
                break;
            }
        }
    });
    p.moss(|_, _| 0.6);
    p.relief(1.)
}

pub fn planks(ink: Ink, count: i32) -> Paint {
    let mut p = Paint::new(64, 64, ink);
    if count > 1 {
        p.boards([0., 0., 64., 64.], count, ink);
    }
    p.each(|x, y, t| t.ink.1 += mottle(x * 2., y * 2., 16., 1) * 0.06);
    p.relief(0.5)
}
