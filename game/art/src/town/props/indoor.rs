//! The chandler's furniture.

use super::table;
use crate::math::{ORIGIN, V3, v};
use crate::town::mesh::{Mesh, WHOLE, Y, sides};
use crate::town::textures::*;

pub fn candle(m: &mut Mesh, foot: V3, height: f32) {
    m.lathe(WAX, foot, 3, 1., &[[0.045, 0.], [0.04, height]]);
    m.billboard("flame", foot + Y * height, 0.24);
}

pub fn counter(m: &mut Mesh) {
    for side in &sides(ORIGIN, v(2.8, 0.92, 0.7))[..4] {
        m.quad(PANELLING, *side, [0., 0.67, ((side[1] - side[0]).length() / 0.7).round() / 4., 1.]);
    }
    m.block(DEAL, Y * 0.92, v(3., 0.08, 0.9));
    // A pair of scales.
    m.lathe(COPPER, v(0.8, 1., 0.), 4, 1., &[[0.14, 0.], [0.025, 0.07], [0.025, 0.55]]);
    m.beam(COPPER, v(0.5, 1.52, 0.), v(1.1, 1.48, 0.), 0.03);
    for (x, y) in [(0.52, 1.2), (1.08, 1.16)] {
        m.lathe(COPPER, v(x, y, 0.), 5, 1., &[[0., -0.04], [0.14, 0.], [0.015, 0.02], [0.01, 0.32]]);
    }
    m.block(RUG, v(-0.2, 1., 0.), v(0.4, 0.08, 0.3));
}

pub fn hearth(m: &mut Mesh) {
    for x in [-1.05, 1.05] {
        m.block(RUBBLE, v(x, 0., 0.4), v(0.5, 1.5, 0.8));
    }
    m.card(BRICK, v(0., 0., 0.04), [1.6, 1.5], [0., 0., 0.55, 0.5]);
    m.block(OAK, v(0., 1.5, 0.47), v(2.8, 0.22, 0.94));
    m.coarsely(|m| m.block(RUBBLE, v(0., 1.72, 0.3), v(2.2, 2.08, 0.6)));
    m.lathe(COALS, v(0., 0., 0.45), 6, 2., &[[0.6, 0.], [0., 0.2]]);
    m.beam(OAK, v(-0.55, 0.08, 0.75), v(0.4, 0.25, 0.35), 0.14);
    m.beam(OAK, v(0.55, 0.08, 0.75), v(-0.3, 0.3, 0.3), 0.14);
    m.billboard("flame", v(0., 0.12, 0.55), 1.5);
    for x in [-1.1, -0.85, 1.] {
        candle(m, v(x, 1.72, 0.78), 0.3 + x * 0.08);
    }
}

/// Candles drying on a frame.
pub fn rack(m: &mut Mesh) {
    m.coarsely(|m| {
        for x in [-1.1, 1.1] {
            m.beam(OAK, v(x, 0., 0.), v(x, 2.15, 0.), 0.1);
        }
        for y in [0.85, 1.45, 2.05] {
            m.beam(DEAL, v(-1.1, y, 0.), v(1.1, y, 0.), 0.05);
            m.card(TAPERS, v(0., y - 0.5, 0.), [2., 0.5], [y, 0., y + 1., 1.]);
        }
    });
}

pub fn shelves(m: &mut Mesh) {
    let [front, right, _, left, ..] = sides(v(0., 0., 0.2), v(2.4, 2.5, 0.4));
    m.quad(SHELVES, front, WHOLE);
    m.coarsely(|m| {
        m.tiled(OAK, right);
        m.tiled(OAK, left);
        m.block(OAK, v(0., 2.5, 0.25), v(2.55, 0.12, 0.5));
    });
}

pub fn vat(m: &mut Mesh) {
    m.lathe(BRICK, ORIGIN, 8, 2., &[[0.8, 0.], [0.8, 0.5], [0.6, 0.5]]);
    m.lathe(COPPER, ORIGIN, 8, 2., &[[0.6, 0.5], [0.74, 0.8], [0.66, 1.05], [0.74, 1.12], [0.62, 1.02]]);
    m.disc(WAX, Y * 1.03, 8, 0.64);
    m.card(COALS, v(0., 0.06, 0.76), [0.42, 0.3], WHOLE);
    m.coarsely(|m| m.beam(IRON, Y * 2.1, Y * 3.8, 0.04));
    m.star(TAPERS, Y * 1.6, [1.3, 0.5], 2);
    for turn in [20., 110.] {
        m.at(Y * 2.1, turn, |m| m.coarsely(|m| m.beam(OAK, v(-0.7, 0., 0.), v(0.7, 0., 0.), 0.06)));
    }
}

/// A window from inside, with the night beyond it.
pub fn window(m: &mut Mesh) {
    m.card(PANES_DARK, v(0., 1.45, 0.04), [1.2, 1.4], WHOLE);
    m.card(SHUTTERS, v(0., 1.42, 0.08), [2.4, 1.54], [0., 0., 1., 0.5]);
    m.block(DEAL, v(0., 1.35, 0.1), v(1.5, 0.1, 0.2));
}

pub fn workbench(m: &mut Mesh) {
    table(m, v(2.2, 0.85, 0.95));
    m.lathe(COPPER, v(0.6, 0.85, 0.), 6, 1., &[[0.12, 0.], [0.19, 0.16], [0.08, 0.36], [0.12, 0.42]]);
    m.block(DEAL, v(-0.55, 0.85, 0.1), v(0.6, 0.1, 0.4));
    m.quad(TAPERS, sides(v(-0.55, 0.85, 0.1), v(0.55, 0.12, 0.38))[4], [0., 0.3, 0.375, 1.]);
}
