//! The night sky, as an unlit dome, and the sprites of flames and their glow.

use super::paint::{BLUE, CANVAS, Ink, PINE, STONE};
use crate::canvas::{Canvas, Pixel, positions};
use crate::flame::Flame;
use crate::glb::{Finish, Glb, Vertex};
use crate::math::{V3, fractal, hash, smooth, v};
use crate::output::Output;
use crate::palette::{FIRE, FIRE_GLOW, bayer};
use std::f32::consts::TAU;
use std::io;

const RADIUS: f32 = 150.;
/// The dome is a drum of this many flat pictures, with a cone above and below.
const PANELS: i32 = 8;
const SIZE: i32 = 256;
/// The row that is level with the ground.
const HORIZON: f32 = 226.;
/// A little east of south, over the roofs as seen from the lookout.
const MOON: [f32; 2] = [36., 142.];

/// The ink at a point of the panorama, whose x starts in the south and goes east.
fn night(x: f32, y: f32) -> Ink {
    let around = (PANELS * SIZE) as f32;
    // Noise is read round a circle, so that the panorama joins up.
    let (s, c) = (x / around * TAU).sin_cos();
    let wave = |scale: f32, z: f32| fractal(v(s * scale, c * scale, z));
    let (up, to_moon) = (HORIZON - y, ((x - MOON[0] + around * 1.5) % around - around / 2.).hypot(y - MOON[1]));
    let firs = (x * 0.9).sin().abs() * 3.5 * hash(x as i32 / 4, 0, 0);
    let hills = [(12. + wave(4., 9.) * 12. + firs, PINE, 0.1), (24. + wave(3., 5.) * 18., BLUE, 0.05)];
    for (crest, ramp, tone) in
        hills.into_iter().chain([(44. - wave(4.5, 1.).abs() * 44. + wave(1., 3.) * 16., BLUE, 0.14)])
    {
        if up < crest {
            let farm = up > 4. && up < crest - 5. && hash(x as i32, y as i32, 3) < 0.0009 && tone < 0.12;
            let lit = smooth(12., 0., crest - up) * (0.05 + wave(30., y * 0.08) * 0.06);
            return if farm { (FIRE, 0.55) } else { (ramp, tone + lit) };
        }
    }
    let cloud = |y: f32| smooth(0.12, 0.6, wave(4., y * 0.055)) * smooth(20., 80., y);
    if to_moon < 15. {
        let seas = smooth(0., 0.4, fractal(v(x * 0.16, y * 0.16, 2.)));
        return (CANVAS, 1. - seas * 0.2 - smooth(11., 16., to_moon) * 0.08);
    }
    let (halo, star) = ((-(to_moon - 15.) / 42.).exp(), hash(x as i32, y as i32, 7));
    if star < 0.0035 * smooth(30., 100., up) * (1. - halo * 2.) && cloud(y) < 0.1 && y > 2. {
        return if star < 0.0007 { (STONE, 1.) } else { (BLUE, 0.55 + star * 130.) };
    }
    let rim = (cloud(y) - cloud(y - 3.)).max(0.);
    (BLUE, 0.04 + smooth(210., 10., up) * 0.27 + halo * 0.34 + cloud(y) * 0.07 + rim * (0.25 + halo * 0.9))
}

/// Adds the dome's mesh.
pub fn dome(out: &Output, glb: &mut Glb) -> io::Result<usize> {
    let metres = TAU * RADIUS / (PANELS * SIZE) as f32;
    let mut parts = Vec::new();
    for panel in 0..PANELS {
        let index = |(x, y): (i32, i32)| {
            let (ramp, tone) = night((panel * SIZE + x) as f32, y as f32);
            ramp.first + ((tone * f32::from(ramp.len) + bayer(x, y) - 0.5) as u8).min(ramp.len - 1)
        };
        let indices: Vec<u8> = positions([0, 0, SIZE, SIZE]).map(index).collect();
        let png = out.png(SIZE as usize, SIZE as usize, &indices)?;
        let material = glb.material(&format!("sky-{panel}"), &png, Finish { unlit: true, ..Finish::default() });
        // Half a texel is left at each edge, lest the opposite one show.
        let inset = |t: f32| (0.5 + t * (SIZE - 1) as f32) / SIZE as f32;
        let corner = |s: f32, t: f32| {
            let (x, z) = ((panel as f32 + s) / PANELS as f32 * TAU).sin_cos();
            let position = v(x * RADIUS, (HORIZON - t * SIZE as f32) * metres, z * RADIUS);
            Vertex::new(position.map(|f| (f * 64.).round() / 64.), v(-x, 0., -z), [inset(s), inset(t)])
        };
        let pole = |position: V3, t: f32| Vertex { position, ..corner(0.5, t) };
        let [a, b, c, d] = [corner(1., 1.), corner(0., 1.), corner(0., 0.), corner(1., 0.)];
        let (zenith, nadir) = (pole(v(0., RADIUS, 0.), 0.), pole(v(0., -20., 0.), 1.));
        let flat = |corners: [Vertex; 3]| corners.map(|corner| Vertex { uv: corners[2].uv, ..corner });
        parts.push((material, [[a, b, c], [a, c, d], flat([d, c, zenith]), flat([b, a, nadir])]));
    }
    Ok(glb.mesh("sky", &Vec::from_iter(parts.iter().map(|(material, triangles)| (*material, &triangles[..])))))
}

/// The billboards, at 64 pixels to a metre.
pub fn write_sprites(out: &Output) -> io::Result<()> {
    let flame = Flame { root: 0., half_width: 13., height: 52., tongues: 36, sparks: 5 };
    // Its halo and smoke are left out, so that it can be drawn as a plain cut-out.
    let burns = |pixel| matches!(pixel, Pixel::Index(i) if i < FIRE.first + FIRE.len);
    let frames = Vec::from_iter((0..16).map(|i| flame.over(&Canvas::new([0, 0, 1, 1]), i as f32 / 16.).only(burns)));
    out.clip("town/flame", &frames, 1, 60)?;
    let mut glow = Canvas::new([-40, -40, 40, 40]);
    for (x, y) in positions(glow.bounds) {
        glow.veil(x, y, FIRE_GLOW, (1. - (x as f32 + 0.5).hypot(y as f32 + 0.5) / 40.).max(0.).powf(1.3));
    }
    out.sprite("town/glow", glow)
}
