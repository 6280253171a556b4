//! Lamps and what holds them. Each is built round its flame, with any wall behind it towards -z.

use super::indoor::candle;
use crate::math::{ORIGIN, v};
use crate::town::mesh::{Mesh, WHOLE, Y};
use crate::town::plan::Fixture;
use crate::town::textures::*;

pub fn build(m: &mut Mesh, kind: Fixture) {
    match kind {
        Fixture::Post => {
            lantern(m);
            m.lathe(IRON, Y * -3., 4, 1., &[[0.24, 0.], [0.18, 0.5], [0.08, 0.7], [0.06, 2.7]]);
        }
        Fixture::Bracket => {
            lantern(m);
            m.at(v(0., 0.05, -0.4), -90., |m| m.card(SCROLL, ORIGIN, [1., 0.5], WHOLE));
        }
        Fixture::Torch => {
            m.beam(OAK, v(0., -0.9, -0.5), v(0., -0.3, 0.), 0.07);
            m.lathe(IRON, Y * -0.38, 5, 1., &[[0.03, 0.], [0.13, 0.2]]);
            m.billboard("flame", Y * -0.22, 0.8);
            m.billboard("glow", ORIGIN, 1.1);
        }
        Fixture::Brazier => {
            m.lathe(ASHLAR, Y * -2.2, 6, 1., &[[0.55, 0.], [0.3, 0.5], [0.28, 1.1]]);
            m.lathe(COPPER, Y * -1.1, 6, 1., &[[0.28, 0.], [0.62, 0.25], [0.7, 0.5]]);
            m.lathe(COALS, Y * -0.6, 6, 2., &[[0.7, 0.], [0., 0.12]]);
            m.billboard("flame", Y * -0.6, 2.);
            m.billboard("glow", ORIGIN, 2.2);
        }
        Fixture::Chandelier => {
            m.beam(IRON, Y * 0.1, Y * 0.95, 0.03);
            m.quad(WHEEL, crate::town::mesh::sides(Y * -0.2, v(1.1, 0., 1.1))[5], WHOLE);
            m.beam(IRON, Y * -0.2, Y * 0.1, 0.05);
            for i in 0..5 {
                m.at(ORIGIN, i as f32 * 72., |m| candle(m, v(0., -0.2, 0.48), 0.2));
            }
        }
        Fixture::Candle => {
            m.lathe(COPPER, Y * -0.45, 5, 1., &[[0.11, 0.], [0.03, 0.05], [0.06, 0.14]]);
            candle(m, Y * -0.31, 0.25);
            m.billboard("glow", ORIGIN, 0.5);
        }
        Fixture::Bare => {}
    }
}

fn lantern(m: &mut Mesh) {
    m.lathe(GLASS, Y * -0.25, 4, 4., &[[0.16, 0.], [0.25, 0.48]]);
    m.lathe(IRON, Y * 0.23, 4, 1., &[[0., 0.], [0.33, 0.], [0., 0.28]]);
    m.lathe(IRON, Y * -0.34, 4, 1., &[[0., 0.], [0.17, 0.09]]);
    m.billboard("glow", ORIGIN, 1.3);
}
