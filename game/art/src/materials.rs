//! Paints shared by many models.

use crate::math::{V3, fractal, hash, noise, rgb, smooth, v};
use crate::model::Paint;

pub const IRON: u32 = 0x4a4a54;
pub const BRASS: u32 = 0xd09c34;
pub const ROPE: u32 = 0xb09868;
pub const CRIMSON: u32 = 0x942824;
pub const LINEN: u32 = 0xd0bc98;
pub const LEATHER: u32 = 0x6a4226;

pub fn plain(colour: u32) -> impl Paint + Copy {
    move |_| rgb(colour)
}

pub fn cloth(colour: u32) -> impl Paint + Copy {
    move |p: V3| rgb(colour) * (1. + 0.14 * noise(p * v(0.7, 0.7, 0.25)))
}

/// Sawn wood. Each seed has its own tone and grain.
pub fn timber(seed: i32) -> impl Paint + Copy {
    move |p: V3| {
        let grain = fractal(p * v(0.7, 0.7, 0.06) + v(seed as f32 * 3.7, 0., 0.));
        rgb(0x7c5430).mix(rgb(0x94744c), hash(seed, 1, 2)) * (0.85 + 0.25 * hash(seed, 3, 4) + 0.3 * grain)
    }
}

pub fn bark(p: V3) -> V3 {
    let furrow = noise(p * v(0.7, 0.7, 0.12)).abs();
    rgb(0x30221c).mix(rgb(0x7a5a3c), furrow * 2.2)
}

/// Bark, with growth rings on the ends of a log `length` long.
pub fn log(length: f32) -> impl Paint + Copy {
    move |p: V3| {
        if p.z.abs() > length / 2. - 0.3 { rgb(0xc89c60) * (0.9 + 0.14 * (p.radius() * 2.6).sin()) } else { bark(p) }
    }
}

pub fn stone(p: V3) -> V3 {
    let crack = smooth(0.07, 0., fractal(p * v(0.07, 0.07, 0.14)).abs());
    rgb(0x7c7874) * (1. + 0.22 * fractal(p * 0.22) + 0.14 * noise(p * 0.9) - 0.3 * crack)
}

pub fn mossy_stone(p: V3) -> V3 {
    let moss = rgb(0x56622c) * (1. + 0.3 * noise(p));
    stone(p).mix(moss, smooth(0.1, 0.4, fractal(p * 0.13 + v(5., 1., 2.)) + p.z * 0.008))
}
