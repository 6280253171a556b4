//! The camp's knight: plate, a plumed helmet, a blue shield, and a red cloak with the rushlight on it.

use super::body::{Costume, cloth, face, leather, metal, near, ring};
use super::loft::{Loft, X, Y, Z};
use super::rig::{CHEST, CLOAK, HEAD, HEM, HIPS, SIDES};
use crate::materials::{BRASS, CRIMSON, LEATHER};
use crate::math::{V3, rgb, smooth, v};

const STEEL: u32 = 0xc4c4c8;
const RED: u32 = 0xb82c26;

pub fn lofts() -> Vec<Loft> {
    let head = |turn, y| face(0x6a4226, 1.64, turn, y);
    let mut lofts = Costume { head, torso, skirt, arm, leg, girth: 1.04 }.lofts();
    let dome = [
        ring(1.615, 0., [0.122, 0.136], HEAD),
        ring(1.69, 0., [0.104, 0.116], HEAD),
        ring(1.74, 0., [0.058, 0.064], HEAD),
        ring(1.765, 0., [0., 0.], HEAD),
    ];
    lofts.push(Loft::new("helmet", 8, [64, 16], helmet, &dome));
    let guard = [ring(1.47, -0.01, [0.132, 0.14], HEAD), ring(1.62, 0., [0.116, 0.13], HEAD)];
    let plates = |turn, y| if y < 1.487 { rgb(BRASS) } else { plate(turn, y, 1.47, 0.05) };
    lofts.push(Loft { front: Z * -1., arc: 0.66, ..Loft::new("neck guard", 6, [32, 16], plates, &guard) });
    let plume = [(1.6, -0.25, 0.), (1.74, -0.18, 0.05), (1.8, -0.06, 0.045), (1.76, 0.04, 0.)];
    let plume = plume.map(|(y, z, radius)| ring(y, z, [radius * 0.7, radius], HEAD));
    let feathers = |turn, z| cloth(0xe04830, 4., turn, z);
    lofts.push(Loft { axis: Z, front: Y, ..Loft::new("plume", 4, [16, 16], feathers, &plume) });

    let drape = [
        ring(0.5, -0.13, [0.3, 0.19], HEM),
        (v(0., 0.92, -0.08), [0.27, 0.16], [CLOAK, HEM]),
        ring(1.24, -0.04, [0.235, 0.135], CLOAK),
        ring(1.39, -0.02, [0.2, 0.125], CHEST),
        ring(1.455, 0., [0.09, 0.08], CHEST),
    ];
    lofts.push(Loft { front: Z * -1., arc: 0.42, ..Loft::new("cloak", 6, [64, 64], cloak, &drape) });
    for (side, [shoulder, ..]) in SIDES {
        let cap = [(0.255, 1.27, 0.095), (0.24, 1.38, 0.1), (0.2, 1.445, 0.)];
        let cap = cap.map(|(x, y, radius)| (v(side * x, y, 0.), [radius; 2], [shoulder; 2]));
        let paint = |turn, y| if y < 1.292 { rgb(BRASS) } else { plate(turn, y, 1.29, 0.078) };
        lofts.push(Loft::new("pauldron", 6, [32, 16], paint, &cap));
    }
    let disc = [(0.3, 0.), (0.315, 0.21), (0.355, 0.07), (0.39, 0.)];
    let disc = disc.map(|(x, radius)| (v(x, 0.98, 0.), [radius; 2], [SIDES[0].1[1]; 2]));
    lofts.push(Loft { axis: X, ..Loft::new("shield", 10, [32, 32], shield, &disc) });
    let blade = [(0.3, 0.), (0.36, 0.028), (0.93, 0.036), (0.94, 0.1), (0.965, 0.018), (1.09, 0.026), (1.12, 0.)];
    let blade =
        blade.map(|(y, radius): (f32, f32)| (v(-0.215, y, 0.45 * y - 0.32), [radius.min(0.018), radius], [HIPS; 2]));
    let sheath =
        |turn, y| if y < 0.38 || near(y, 0.92, 0.05) || y > 1.07 { rgb(BRASS) } else { leather(0x4c3020, turn, y) };
    lofts.push(Loft::new("sword", 4, [8, 32], sheath, &blade));
    lofts
}

/// Overlapping bands of steel, from `from` up.
fn plate(turn: f32, y: f32, from: f32, band: f32) -> V3 {
    metal(STEEL, turn, 1. - ((y - from) / band).rem_euclid(1.))
}

fn mail(turn: f32, y: f32) -> V3 {
    rgb(0x74747c) * if (turn * 8. + 8.).floor() % 2. == (y * 99.).floor() % 2. { 1.2 } else { 0.75 }
}

fn helmet(turn: f32, y: f32) -> V3 {
    if y < 1.637 || turn.abs() < 0.04 { metal(0xf0b840, turn, 0.8) } else { metal(STEEL, turn, smooth(1.62, 1.74, y)) }
}

fn torso(turn: f32, y: f32) -> V3 {
    match y {
        ..1.04 if turn.abs() < 0.07 => rgb(0xffdc68),
        ..1.04 => leather(0x4c3020, turn, y),
        ..1.15 => plate(turn, y, 1.04, 0.055),
        ..1.39 if (turn * 0.55).abs() + 0.7 * (y - 1.28).abs() < 0.04 => rgb(BRASS),
        ..1.39 => metal(STEEL, turn, smooth(1.12, 1.32, y)),
        _ => cloth(RED, 6., turn, y),
    }
}

fn skirt(turn: f32, y: f32) -> V3 {
    cloth(if near(y, 0.71, 0.018) { BRASS } else { CRIMSON }, 10., turn, y) * 1.1
}

fn arm(turn: f32, y: f32) -> V3 {
    match y {
        ..0.9 => leather(0x8a5228, turn, y),
        ..0.92 => rgb(BRASS),
        ..1.14 => plate(turn, y, 0.92, 0.15),
        _ => mail(turn, y),
    }
}

fn leg(turn: f32, y: f32) -> V3 {
    match y {
        ..0.37 if near(y, 0.17, 0.01) => rgb(BRASS),
        ..0.37 => leather(LEATHER, turn, y),
        ..0.42 => leather(0x9c6434, turn, y),
        ..0.56 if turn.abs() < 0.45 => metal(STEEL, turn, smooth(0.42, 0.52, y)),
        _ => cloth(0x585060, 3., turn, y),
    }
}

fn cloak(turn: f32, y: f32) -> V3 {
    // A flame: round below, and drawn up into a leaning point.
    let flame = |size: f32| {
        let up = (y - 1.) / size;
        let width = if up < 0. { (1. - 9. * up * up).max(0.).sqrt() } else { 1. - smooth(0., 1., up) };
        (turn - 0.02 * (up * 5.).sin() * up.max(0.)).abs() < 0.4 * size * width
    };
    let is_gold = near(y, 0.545, 0.022)
        || turn.abs() > 0.39
        || flame(0.3) && !flame(0.15)
        || near(y, 0.84, 0.06) && turn.abs() < 0.016;
    let folds = cloth(if is_gold { 0xecb440 } else { RED }, 13., turn, y);
    rgb(if is_gold { 0xecb440 } else { RED }).mix(folds * 0.95, 0.35 + smooth(1.35, 0.7, y))
}

fn shield(turn: f32, x: f32) -> V3 {
    match x {
        ..0.314 => leather(LEATHER, turn, x),
        ..0.321 | 0.354.. => metal(0xf0b840, turn, 0.7),
        _ => rgb(if (turn * 2. + 2.).floor() % 2. == 0. { 0x3c6cb0 } else { 0x28487c }),
    }
}
