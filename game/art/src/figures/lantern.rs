//! The lantern that is seen in a gloved hand when the camera is too near to show the figure. Its origin is the grip.
//!
//! It is drawn unlit, so all of its light is painted on.

use super::body::{leather, metal, near, ring};
use super::loft::{Loft, Y, Z};
use crate::math::{V3, rgb, smooth, v};

pub fn lofts() -> Vec<Loft> {
    let outline = [(-0.27, 0.), (-0.265, 0.07), (-0.245, 0.058), (-0.13, 0.074), (-0.12, 0.088), (-0.07, 0.024)];
    let outline = outline.into_iter().chain([(-0.055, 0.008), (0., 0.006)]);
    let rings: Vec<_> = outline.map(|(y, radius)| ring(y, 0., [radius; 2], 0)).collect();
    let fist = [
        (-0.036, 0., 0.),
        (-0.032, 0., 0.03),
        (-0.01, 0., 0.04),
        (0.03, 0., 0.038),
        (0.055, -0.005, 0.026),
        (0.13, -0.04, 0.042),
        (0.4, -0.2, 0.05),
    ];
    let fist =
        fist.map(|(z, y, radius)| (v(0.9 * f32::max(z - 0.03, 0.), y + 0.01, z), [radius * 1.15, radius], [0; 2]));
    vec![
        Loft::new("lantern", 6, [128, 64], cage, &rings),
        Loft { axis: Z, front: Y, ..Loft::new("glove", 8, [32, 64], glove, &fist) },
    ]
}

fn cage(turn: f32, y: f32) -> V3 {
    let across = (turn * 3.).rem_euclid(1.) - 0.5;
    if !near(y, -0.187, 0.052) || across.abs() > 0.41 {
        return metal(0xb07828, turn, if near(y, -0.122, 0.006) || near(y, -0.25, 0.006) { 1.6 } else { 0.2 });
    }
    let glow = smooth(0.07, 0., (across * 0.1).hypot((y + 0.2) * 0.8));
    rgb(0xe06410).mix(rgb(0xffc03c), 2. * glow).mix(rgb(0xfffef0), 2.5 * glow - 1.4)
}

fn glove(turn: f32, z: f32) -> V3 {
    let is_seam = near(z, 0.065, 0.005) || z < 0.02 && (turn * 5.).rem_euclid(1.) < 0.2;
    let colour = match z {
        _ if is_seam => 0x40281c,
        ..0.13 => 0x8a5228,
        ..0.145 => 0xd09c34,
        _ => 0x5c5a60,
    };
    leather(colour, turn, z) * (0.6 + 0.7 * turn.abs())
}
