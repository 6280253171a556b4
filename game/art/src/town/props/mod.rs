//! What stands about the town. Each prop is built on the origin, facing +z; one for a wall has the wall at z = 0.

mod indoor;
pub mod lamps;
mod outdoor;

use super::mesh::{Mesh, WHOLE, Y, sides};
use super::textures::*;
use crate::math::{ORIGIN, V3, v};

pub type Build = fn(&mut Mesh);

pub const ALL: &[(&str, Build)] = &[
    ("arch", outdoor::arch),
    ("banner", |m| m.card(BANNER, v(0., -3., 0.1), [1.5, 3.], WHOLE)),
    ("barrel", |m| barrel(m, ORIGIN)),
    ("bench", |m| table(m, v(1.8, 0.45, 0.45))),
    ("bunting", outdoor::bunting),
    ("bush", |m| m.star(FLOWERS, Y * -0.15, [1.3, 1.15], 3)),
    ("cart", outdoor::cart),
    ("counter", indoor::counter),
    ("crate", |m| crate_at(m, ORIGIN, 0.9)),
    ("crates", crates),
    ("fir", |m| m.coarsely(|m| m.star(FIR, ORIGIN, [6., 13.], 2))),
    ("fountain", outdoor::fountain),
    ("gate", outdoor::gate),
    ("hearth", indoor::hearth),
    ("ivy", |m| m.card(IVY, v(0., -0.05, 0.11), [3.6, 3.8], WHOLE)),
    ("rack", indoor::rack),
    ("rug", |m| m.quad(RUG, sides(ORIGIN, v(3.4, 0.02, 2.4))[4], WHOLE)),
    ("sacks", sacks),
    ("shelves", indoor::shelves),
    ("spire", outdoor::spire),
    ("stall", outdoor::stall),
    ("table", indoor::workbench),
    ("tree", outdoor::tree),
    ("turret", outdoor::turret),
    ("vat", indoor::vat),
    ("weeds", |m| m.star(WEEDS, ORIGIN, [1., 0.5], 2)),
    ("well", outdoor::well),
    ("window", indoor::window),
];

fn barrel(m: &mut Mesh, foot: V3) {
    m.lathe(BARREL, foot, 8, 2., &[[0.36, 0.], [0.45, 0.5], [0.36, 1.]]);
    m.disc(DEAL, foot + Y, 8, 0.36);
}

fn crate_at(m: &mut Mesh, foot: V3, size: f32) {
    sides(foot, v(size, size, size))[..5].iter().for_each(|side| m.quad(CRATE, *side, WHOLE));
}

fn crates(m: &mut Mesh) {
    crate_at(m, v(-0.5, 0., 0.), 1.);
    m.at(v(0.5, 0., 0.05), 8., |m| crate_at(m, ORIGIN, 0.85));
    m.at(v(-0.35, 1., 0.), -14., |m| crate_at(m, ORIGIN, 0.7));
}

fn sack(m: &mut Mesh, foot: V3) {
    m.lathe(SACK, foot, 6, 2., &[[0.26, 0.], [0.34, 0.25], [0.26, 0.56], [0.05, 0.7], [0.12, 0.8]]);
}

fn sacks(m: &mut Mesh) {
    sack(m, v(-0.28, 0., 0.));
    sack(m, v(0.3, -0.1, 0.12));
}

fn table(m: &mut Mesh, size: V3) {
    m.block(DEAL, Y * (size.y - 0.08), v(size.x, 0.08, size.z));
    for x in [-0.38, 0.38] {
        let trestle = sides(v(x * size.x, 0., 0.), v(0.1, size.y - 0.08, size.z * 0.7));
        trestle[..4].iter().for_each(|side| m.tiled(OAK, *side));
    }
}
