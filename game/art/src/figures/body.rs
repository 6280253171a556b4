//! The limbs that every costume is painted on, and the paints that costumes share.

use super::loft::{Loft, Paint, Ring, Y, Z};
use super::rig::{CHEST, HEAD, HIPS, SIDES};
use crate::math::{V3, noise, rgb, smooth, v};
use crate::models::people::SKIN;
use std::f32::consts::PI;

pub struct Costume {
    pub head: Paint,
    pub torso: Paint,
    pub skirt: Paint,
    pub arm: Paint,
    pub leg: Paint,
    /// How stout the trunk and limbs are.
    pub girth: f32,
}

/// A ring at a height on the body's middle line, `ahead` of it.
pub fn ring(y: f32, ahead: f32, radii: [f32; 2], joint: usize) -> Ring {
    (v(0., y, ahead), radii, [joint; 2])
}

impl Costume {
    pub fn lofts(&self) -> Vec<Loft> {
        let stout = |(at, radii, joints): Ring| (at, radii.map(|radius| radius * self.girth), joints);
        let head = [
            ring(1.41, 0., [0.055, 0.055], CHEST),
            ring(1.465, 0.01, [0.052, 0.06], HEAD),
            ring(1.48, 0.018, [0.078, 0.092], HEAD),
            ring(1.57, 0.008, [0.098, 0.11], HEAD),
            ring(1.655, 0., [0.092, 0.104], HEAD),
            ring(1.705, 0., [0., 0.], HEAD),
        ];
        let torso = [
            ring(0.98, 0., [0.155, 0.115], HIPS),
            (v(0., 1.08, 0.), [0.15, 0.112], [HIPS, CHEST]),
            ring(1.26, 0.012, [0.2, 0.142], CHEST),
            ring(1.385, 0., [0.2, 0.11], CHEST),
            ring(1.44, 0., [0.055, 0.055], CHEST),
        ];
        let skirt = [ring(0.68, 0., [0.225, 0.2], HIPS), ring(0.88, 0., [0.2, 0.15], HIPS), torso[0]];
        let mut lofts = vec![
            Loft::new("head", 8, [64, 32], self.head, &head),
            Loft::new("torso", 8, [64, 32], self.torso, &torso.map(stout)),
            Loft::new("skirt", 8, [64, 32], self.skirt, &skirt.map(stout)),
        ];
        for (side, [shoulder, elbow, thigh, knee, ankle]) in SIDES {
            let limb = |x: f32, y, radius, joints| stout((v(side * x, y, 0.), [radius; 2], joints));
            let arm = [
                limb(0.255, 0.765, 0., [elbow; 2]),
                limb(0.255, 0.815, 0.052, [elbow; 2]),
                limb(0.255, 0.885, 0.038, [elbow; 2]),
                limb(0.25, 1.1, 0.058, [shoulder, elbow]),
                limb(0.23, 1.33, 0.068, [shoulder; 2]),
                limb(0.19, 1.41, 0., [shoulder, CHEST]),
            ];
            let leg = [
                limb(0.095, 0.06, 0.052, [ankle; 2]),
                limb(0.095, 0.16, 0.052, [knee; 2]),
                limb(0.095, 0.38, 0.078, [knee; 2]),
                limb(0.095, 0.49, 0.068, [thigh, knee]),
                limb(0.095, 0.7, 0.09, [thigh; 2]),
                limb(0.085, 0.92, 0.085, [thigh, HIPS]),
            ];
            let sole = |z, radii: [f32; 2]| (v(side * 0.095, radii[1].max(0.03), z), radii, [ankle; 2]);
            let foot = [sole(-0.08, [0.; 2]), sole(-0.05, [0.056; 2]), sole(0.13, [0.062, 0.036]), sole(0.19, [0.; 2])];
            lofts.push(Loft::new("arm", 6, [16, 64], self.arm, &arm));
            lofts.push(Loft::new("leg", 6, [32, 64], self.leg, &leg));
            lofts.push(Loft { axis: Z, front: Y, ..Loft::new("foot", 6, [16, 16], boot, &foot) });
        }
        lofts
    }
}

/// Whether `at` is less than `reach` from `middle`.
pub fn near(at: f32, middle: f32, reach: f32) -> bool {
    (at - middle).abs() < reach
}

fn grain(turn: f32, along: f32) -> f32 {
    noise(v(turn * 14., along * 40., 3.))
}

/// Cloth that hangs in `folds` folds.
pub fn cloth(colour: u32, folds: f32, turn: f32, along: f32) -> V3 {
    let fold = (turn * folds * PI + 1.5 * noise(v(turn * 3., along * 5., 0.))).cos();
    rgb(colour) * (0.92 + 0.2 * fold + 0.05 * grain(turn, along))
}

pub fn leather(colour: u32, turn: f32, along: f32) -> V3 {
    rgb(colour) * (0.95 + 0.16 * (turn * 2. * PI).cos() + 0.12 * grain(turn, along))
}

/// Polished metal, with its gleams painted on, since the light at the vertices has none.
pub fn metal(colour: u32, turn: f32, height: f32) -> V3 {
    let gleam = smooth(0.55, 1., ((turn - 0.1) * 3. * PI).cos());
    rgb(colour) * (0.62 + 0.3 * height + 0.42 * gleam)
}

fn boot(turn: f32, along: f32) -> V3 {
    if turn.abs() > 0.62 { rgb(0x30201c) } else { leather(0x6a4226, turn, along) }
}

/// A face, in hair that comes down to `fringe` in front.
pub fn face(hair: u32, fringe: f32, turn: f32, y: f32) -> V3 {
    let side = turn.abs();
    let hairline = fringe - (fringe - 1.49) * smooth(0.26, 0.56, side) + 0.008 * (turn * 50.).sin();
    match () {
        _ if y > hairline => cloth(hair, 15., turn, y),
        _ if near(y, 1.583, 0.009) && near(side, 0.11, 0.03) => rgb(0x1a1820),
        _ if near(y, 1.583, 0.006) && near(side, 0.15, 0.03) => rgb(0xfcecc4),
        _ if near(y, 1.607, 0.005) && near(side, 0.13, 0.06) => rgb(hair) * 0.6,
        _ if near(y, 1.511, 0.005) && side < 0.07 => rgb(0x8c4034),
        _ if near(y, 1.54, 0.005) && side < 0.04 => rgb(SKIN) * 0.72,
        _ if y < 1.475 => rgb(SKIN) * 0.7,
        _ => rgb(SKIN) * (1.08 - 0.6 * side),
    }
}
