//! The courier: a blue tunic, a feathered cap, a long braid, and a pack with a bedroll on it.

use super::body::{Costume, cloth, face, leather, near, ring};
use super::loft::{Loft, X, Y, Z};
use super::rig::{CHEST, CLOAK, HEAD, HEM, HIPS};
use crate::materials::{BRASS, LEATHER, LINEN};
use crate::math::{V3, rgb, v};
use crate::models::people::SKIN;

const BLUE: u32 = 0x4878b8;
const GREEN: u32 = 0x6c9048;
const HAIR: u32 = 0xb85c28;

pub fn lofts() -> Vec<Loft> {
    let head = |turn, y| face(HAIR, 1.628, turn, y);
    let mut lofts = Costume { head, torso, skirt, arm, leg, girth: 0.94 }.lofts();
    let cap = [
        ring(1.635, 0., [0.09, 0.1], HEAD),
        ring(1.645, 0.02, [0.135, 0.185], HEAD),
        ring(1.675, 0., [0.104, 0.118], HEAD),
        ring(1.745, -0.03, [0.066, 0.08], HEAD),
        ring(1.79, -0.1, [0., 0.], HEAD),
    ];
    let felt = |turn, y| cloth(if near(y, 1.685, 0.012) { BRASS } else { GREEN }, 2., turn, y);
    lofts.push(Loft::new("cap", 8, [32, 16], felt, &cap));
    let feather = [(1.67, 0.03, 0.), (1.78, -0.08, 0.045), (1.86, -0.22, 0.)];
    let feather = feather.map(|(y, z, radius)| (v(0.105, y, z), [radius / 3., radius], [HEAD; 2]));
    let vane = |turn, y| cloth(if y > 1.8 { 0xe04830 } else { 0xfcecc4 }, 2., turn, y);
    lofts.push(Loft::new("feather", 4, [8, 16], vane, &feather));
    let braid = [(1.16, 0.15, 0.), (1.22, 0.15, 0.03), (1.4, 0.1, 0.034), (1.56, -0.02, 0.04)];
    let braid = braid.map(|(y, z, radius)| (v(-0.09, y, z), [radius; 2], [if y > 1.5 { HEAD } else { CHEST }; 2]));
    let plait = |turn: f32, y: f32| rgb(HAIR) * (0.95 + 0.25 * (y * 130. + turn.abs() * 6.).sin());
    lofts.push(Loft::new("braid", 4, [8, 32], plait, &braid));

    let mantle =
        [ring(1.29, 0., [0.3, 0.165], CHEST), ring(1.41, 0., [0.235, 0.125], CHEST), ring(1.47, 0., [0.06; 2], CHEST)];
    let wool = |turn, y| cloth(if y < 1.31 { 0xd8c470 } else { GREEN }, 8., turn, y);
    lofts.push(Loft::new("mantle", 8, [64, 16], wool, &mantle));
    let sack = [(0.97, 0., 0.), (0.99, 0.15, 0.085), (1.15, 0.175, 0.105), (1.31, 0.15, 0.085), (1.34, 0., 0.)];
    let sack = sack.map(|(y, across, ahead)| ring(y, -0.2, [across, ahead], CHEST));
    lofts.push(Loft { front: Z * -1., ..Loft::new("pack", 8, [64, 32], pack, &sack) });
    let roll = [(-0.225, 0.), (-0.21, 0.06), (0.21, 0.06), (0.225, 0.)];
    let roll = roll.map(|(x, radius)| (v(x, 1.37, -0.22), [radius; 2], [CLOAK; 2]));
    let blanket = |turn, x: f32| cloth(if near(x.abs(), 0.11, 0.015) { 0x4c3020 } else { 0xb83830 }, 3., turn, x);
    lofts.push(Loft { axis: X, ..Loft::new("bedroll", 6, [16, 32], blanket, &roll) });
    let case = [(-0.2, 0.), (-0.19, 0.036), (0.14, 0.036), (0.15, 0.)];
    let case =
        case.map(|(z, radius)| (v(-0.21, 0.9 + 0.4 * z, z), [radius; 2], [HIPS, if z < 0. { HEM } else { HIPS }]));
    let tube = |turn, z: f32| if near(z, -0.025, 0.13) { leather(LINEN, turn, z) } else { rgb(BRASS) };
    lofts.push(Loft { axis: Z, front: Y, ..Loft::new("letter case", 5, [8, 16], tube, &case) });
    lofts
}

fn torso(turn: f32, y: f32) -> V3 {
    match y {
        ..1.04 if turn.abs() < 0.06 => rgb(0xffdc68),
        ..1.04 => leather(LEATHER, turn, y),
        _ if near(turn.abs(), 0.2, 0.035) => leather(0x8a5228, turn, y),
        _ if turn.abs() < 0.02 && (y * 17.).fract() < 0.4 => rgb(0xffdc68),
        _ => cloth(BLUE, 5., turn, y),
    }
}

fn skirt(turn: f32, y: f32) -> V3 {
    cloth(if y < 0.705 { LINEN } else { BLUE }, 9., turn, y)
}

fn arm(turn: f32, y: f32) -> V3 {
    match y {
        ..0.89 => leather(SKIN, turn, y),
        ..0.99 => leather(LEATHER, turn, y),
        ..1.2 => cloth(0xe4d4b0, 3., turn, y),
        _ => cloth(BLUE, 3., turn, y),
    }
}

fn leg(turn: f32, y: f32) -> V3 {
    match y {
        ..0.33 => leather(if (y * 16. + turn.abs()).fract() < 0.25 { 0x4c3020 } else { 0x8a5228 }, turn, y),
        ..0.39 => leather(0xb88448, turn, y),
        _ => cloth(0xa89474, 3., turn, y),
    }
}

fn pack(turn: f32, y: f32) -> V3 {
    let (side, flap) = (turn.abs(), 1.15 + 0.5 * turn * turn);
    match () {
        _ if near(side, 0.17, 0.035) && near(y, 1.13, 0.02) => rgb(0xffdc68),
        _ if near(side, 0.17, 0.025) => rgb(0x4c3020),
        _ if (turn * 0.5).hypot(y - 1.23) < 0.035 => rgb(0xc03028),
        _ if near(y, flap, 0.008) => rgb(0x40281c),
        _ => leather(if y > flap { 0xb88448 } else { 0x8a5830 }, turn, y),
    }
}
