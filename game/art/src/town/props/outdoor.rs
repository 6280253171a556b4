//! Props for streets and yards, and the town's landmarks.

use super::{barrel, crate_at, sack};
use crate::math::{Dice, ORIGIN, v};
use crate::town::house::pitch;
use crate::town::mesh::{Mesh, WHOLE, Y};
use crate::town::textures::*;
use std::f32::consts::PI;

/// A round arch 4 m wide, springing from walls on both sides.
pub fn arch(m: &mut Mesh) {
    let curve = |i: i32| v(-2. * (i as f32 * PI / 8.).cos(), 2.9 + 1.3 * (i as f32 * PI / 8.).sin(), 0.35);
    for i in 0..8 {
        let (a, b, depth) = (curve(i), curve(i + 1), v(0., 0., 0.7));
        let points = [a, b, v(b.x, 5., b.z), v(a.x, 5., a.z)].map(|p| (p, [p.x / 3., -p.y / 3.]));
        m.tiled(FLAGS, [a - depth, b - depth, b, a]);
        for turn in [0., 180.] {
            m.at(ORIGIN, turn, |m| {
                m.polygon(ASHLAR, &points);
                let out = |p: crate::math::V3, k: f32| (p - Y * 2.9) * v(k, k * k.sqrt(), 1.1) + Y * 2.9;
                m.quad(STEP, [out(a, 1.), out(b, 1.), out(b, 1.2), out(a, 1.2)], [0., 0., 0.34, 0.68]);
            });
        }
    }
    m.block(TILES, Y * 5., v(4., 0.2, 1.));
}

/// A string of flags 8 m long, hung from its ends.
pub fn bunting(m: &mut Mesh) {
    let point = |i: i32| v(i as f32 * 2. - 4., ((i - 2) * (i - 2)) as f32 * 0.16 - 0.64, 0.);
    for i in 0..4 {
        m.quad(BUNTING, [point(i) - Y * 0.45, point(i + 1) - Y * 0.45, point(i + 1), point(i)], WHOLE);
    }
}

pub fn cart(m: &mut Mesh) {
    m.block(DEAL, Y * 0.62, v(1.4, 0.12, 2.3));
    m.block(DEAL, v(0., 0.74, -1.1), v(1.4, 0.45, 0.08));
    for side in [-1., 1.] {
        m.block(DEAL, v(side * 0.7, 0.74, 0.), v(0.08, 0.45, 2.3));
        m.beam(OAK, v(side * 0.55, 0.62, 1.), v(side * 0.45, 0.02, 2.6), 0.1);
        for x in [0.8, 0.86] {
            m.at(v(side * x, 0., -0.1), 90., |m| m.card(WHEEL, ORIGIN, [1.3, 1.3], WHOLE));
        }
    }
    m.beam(IRON, v(-0.9, 0.62, -0.1), v(0.9, 0.62, -0.1), 0.1);
    barrel(m, v(0.15, 0.74, -0.55));
    sack(m, v(-0.25, 0.74, 0.3));
    sack(m, v(0.3, 0.7, 0.7));
}

pub fn fountain(m: &mut Mesh) {
    m.lathe(ASHLAR, ORIGIN, 8, 3., &[[1.6, 0.], [1.6, 0.55]]);
    m.lathe(FLAGS, ORIGIN, 8, 3., &[[1.6, 0.55], [1.7, 0.6], [1.65, 0.72], [1.35, 0.72], [1.35, 0.3]]);
    // The basin is shallow enough to step out of.
    m.disc(FLAGS, Y * 0.48, 8, 1.35);
    m.disc(WATER, Y * 0.6, 8, 1.35);
    m.lathe(FLAGS, ORIGIN, 6, 1., &[[0.4, 0.5], [0.18, 1.], [0.2, 1.5], [0.8, 1.85], [0.8, 1.95]]);
    m.disc(WATER, Y * 1.95, 6, 0.8);
    m.lathe(COPPER, ORIGIN, 6, 1., &[[0.1, 1.95], [0.24, 2.4], [0.07, 2.6], [0., 3.]]);
    for turn in [0., 120., 240.] {
        m.at(ORIGIN, turn, |m| {
            m.beam(WATER, v(0., 1.93, 0.65), v(0., 1.6, 0.9), 0.06);
            m.beam(WATER, v(0., 1.62, 0.89), v(0., 0.6, 1.08), 0.06);
        });
    }
}

/// Shut gates under an arch.
pub fn gate(m: &mut Mesh) {
    m.card(DOOR, v(-1., 0., 0.05), [2., 4.4], WHOLE);
    m.card(DOOR, v(1., 0., 0.05), [2., 4.4], [1., 0., 0., 1.]);
    m.at(v(0., 0., 0.1), 0., arch);
    for x in [-2.35, 2.35] {
        m.coarsely(|m| m.block(ASHLAR, v(x, 0., 0.25), v(0.7, 5.2, 0.6)));
    }
    m.block(OAK, v(0., 1.5, 0.14), v(4., 0.25, 0.18));
}

/// The top of a tower 6 m square, with a clock below it.
pub fn spire(m: &mut Mesh) {
    m.lathe(ASHLAR, ORIGIN, 4, 8., &[[4.25, -0.6], [4.7, -0.1], [4.7, 0.2]]);
    m.lathe(SLATES, ORIGIN, 4, 6., &[[5., 0.2], [2.8, 2.2], [0., 9.]]);
    m.lathe(COPPER, Y * 8.6, 4, 1., &[[0., 0.], [0.35, 0.5], [0.06, 0.9], [0., 2.4]]);
    for side in 0..4 {
        m.at(ORIGIN, side as f32 * 90., |m| m.card(DIAL, v(0., -4.2, 3.08), [3.2, 3.2], WHOLE));
    }
    m.card(PANES, v(0., -7., 3.08), [0.9, 1.6], WHOLE);
}

pub fn stall(m: &mut Mesh) {
    m.block(DEAL, v(0., 0., 0.), v(2.6, 0.85, 1.2));
    for (x, z, height) in [(-1.3, 0.6, 2.3), (1.3, 0.6, 2.3), (-1.3, -0.6, 2.75), (1.3, -0.6, 2.75)] {
        m.coarsely(|m| m.beam(OAK, v(x, 0., z), v(x, height, z), 0.1));
    }
    m.quad(AWNING, [v(-1.5, 2.2, 1.), v(1.5, 2.2, 1.), v(1.5, 2.8, -0.7), v(-1.5, 2.8, -0.7)], [0., 0., 1., 0.76]);
    m.card(AWNING, v(0., 1.92, 1.), [3., 0.28], [0., 0.76, 1., 1.]);
    crate_at(m, v(-0.8, 0.85, 0.), 0.5);
    m.star(FLOWERS, v(0.1, 0.8, 0.1), [0.7, 0.55], 2);
    m.star(FLOWERS, v(0.85, 0.8, 0.), [0.7, 0.7], 2);
}

pub fn tree(m: &mut Mesh) {
    m.lathe(OAK, ORIGIN, 6, 1., &[[0.45, 0.], [0.26, 0.5], [0.2, 2.6], [0., 4.6]]);
    let dice = &mut Dice::new(2);
    for i in 0..7 {
        m.at(ORIGIN, i as f32 * 137., |m| {
            let tip = v(0., 3.3 + i as f32 * 0.36, 1.5 - i as f32 * 0.16);
            if i < 3 {
                m.coarsely(|m| m.beam(BOUGH, Y * 2.1, tip, 0.15));
            }
            m.coarsely(|m| m.star(LEAVES, tip - Y * 0.9, [dice.range(2.2, 2.8), 2.1], 2));
        });
    }
}

pub fn turret(m: &mut Mesh) {
    m.lathe(ASHLAR, ORIGIN, 8, 4., &[[1.8, 0.], [1.8, 4.5], [1.8, 9.], [2.15, 9.5], [2.15, 11.]]);
    m.lathe(TILES, ORIGIN, 8, 4., &[[0., 11.], [2.6, 11.], [1.4, 12.6], [0., 16.]]);
    m.card(PANES, v(0., 9.75, 2.04), [0.6, 0.95], WHOLE);
}

pub fn well(m: &mut Mesh) {
    m.lathe(RUBBLE, ORIGIN, 8, 2., &[[1.05, 0.], [1., 0.8]]);
    m.lathe(FLAGS, ORIGIN, 8, 2., &[[1., 0.8], [1.1, 0.82], [1.1, 0.95], [0.75, 0.95], [0.75, 0.6]]);
    m.disc(IRON, Y * 0.7, 8, 0.75);
    m.disc(WATER, Y * 0.76, 8, 0.75);
    for z in [-0.9, 0.9] {
        m.beam(OAK, v(0., 0.9, z), v(0., 2.6, z), 0.16);
    }
    m.beam(DEAL, v(0., 1.95, -0.95), v(0., 1.95, 0.95), 0.18);
    m.beam(SACK, Y * 1.5, Y * 1.9, 0.04);
    m.lathe(BARREL, Y * 1.2, 6, 1., &[[0., 0.], [0.15, 0.], [0.2, 0.32], [0., 0.28]]);
    for turn in [0., 180.] {
        m.at(Y * 2.55, turn, |m| pitch(m, TILES, OAK, v(0.8, 0.7, 0.98), true));
    }
}
