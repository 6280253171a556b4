//! The title screen's logo: chiselled gold letters, whose I is a burning rush.

mod letters;
mod outline;

use crate::canvas::{Canvas, Pixel, positions};
use crate::flame::Flame;
use crate::math::{ORIGIN, UP, V3, noise, rgb, smooth, v};
use crate::output::Output;
use crate::palette::{SHADOW, SMOKE};
use letters::RUSH;
use outline::Shape;
use std::io;

const CELL: [i32; 4] = [-180, -45, 180, 45];
/// The screen y on which the letters stand.
const BASELINE: f32 = 24.;
const RUSH_HEIGHT: f32 = 39.;
/// Samples along each side of a pixel.
const FINENESS: i32 = 3;
const INK: V3 = rgb(0x1e0f10);

pub fn write(out: &Output) -> io::Result<()> {
    let title = letters::title();
    let mut canvas = Canvas::new(CELL);
    for (x, y) in positions(CELL) {
        let centre = v(x as f32 + 0.5, BASELINE - y as f32 - 0.5, 0.);
        if colour(&title, centre).is_some() {
            canvas.paint(x, y, average(&title, centre));
        } else {
            // A soft shadow keeps the letters clear of whatever is behind them.
            canvas.veil(x, y, SHADOW, smooth(-8., 0., title.depth(centre + v(-1., 2., 0.)).0));
        }
    }
    light(&mut canvas);
    out.sheet("ui/logo", &[canvas], CELL, 1)
}

fn average(title: &Shape, centre: V3) -> V3 {
    let offset = |i: i32| (i as f32 + 0.5) / FINENESS as f32 - 0.5;
    let samples = positions([0, 0, FINENESS, FINENESS]).map(|(i, j)| centre + v(offset(i), offset(j), 0.));
    samples.fold(ORIGIN, |sum, p| sum + colour(title, p).unwrap_or(INK)) * (1. / (FINENESS * FINENESS) as f32)
}

/// From the front: the face of the gold, the rush, the sides of the gold, and a dark line round them.
fn colour(title: &Shape, p: V3) -> Option<V3> {
    let (depth, outward) = title.depth(p);
    if depth > 0. {
        return Some(gold(p, depth, outward));
    }
    let side = title.depth(p + v(-0.8, 1.6, 0.)).0;
    rush(p).or((side > 0.).then_some(rgb(0x4e2a1a))).or((depth.max(side) > -1.1).then_some(INK))
}

fn gold(p: V3, depth: f32, outward: V3) -> V3 {
    const SHADES: [u32; 6] = [0x4e2a1a, 0x64380c, 0xa06a18, 0xdca840, 0xffdc68, 0xfffef0];
    // The bevel is steepest at the edge, and both sides meet in a ridge.
    let normal = (outward * (0.55 + 0.6 * smooth(1.6, 0., depth)) + UP).unit();
    let lamp = normal.dot(v(-0.55, 0.65, 0.52)).max(0.);
    let to_flame = v(RUSH, RUSH_HEIGHT + 8., 14.) - p;
    let firelight = normal.dot(to_flame.unit()).max(0.) * smooth(95., 10., to_flame.length());
    // Polished metal mirrors a bright sky over a dark horizon.
    let horizon = (p.y * 0.17 + normal.y * 1.5 + p.x * 0.012 - 3.6).sin();
    let hammered = noise(p * 0.45);
    let level = 0.24 + 0.5 * lamp + 0.2 * lamp.powi(12) + 0.1 * horizon + 0.035 * hammered + 0.15 * firelight;
    let place = level.clamp(0., 0.999) * (SHADES.len() - 1) as f32;
    let shade = rgb(SHADES[place as usize]).mix(rgb(SHADES[place as usize + 1]), place.fract());
    shade.mix(rgb(0xffc03c), firelight * 0.25)
}

/// A bundle of three stalks, which spread and char at the top.
fn rush(p: V3) -> Option<V3> {
    let across = (p.x - RUSH) / (3.9 + 2.2 * smooth(26., RUSH_HEIGHT + 4., p.y));
    if across.abs() > 1. || !(8.0..RUSH_HEIGHT).contains(&p.y) {
        return None;
    }
    let stalk = ((across + 1.) * 1.5).fract();
    let lit = 1.15 - 1.1 * stalk - 0.15 * across + 0.15 * noise(v(p.x, p.y * 0.2, 0.));
    let straw = rgb(0x24361e).mix(rgb(0xc4bc5c), lit).mix(rgb(0xffc03c), smooth(20., RUSH_HEIGHT, p.y) * lit * 0.6);
    Some(straw.mix(rgb(0x701408), smooth(RUSH_HEIGHT - 6., RUSH_HEIGHT - 2., p.y)))
}

/// Sets the rush alight. Its smoke is left out, since the top of the picture would cut it off.
fn light(canvas: &mut Canvas) {
    let flame = Flame { root: BASELINE - RUSH_HEIGHT + 2., half_width: 5., height: 32., tongues: 30, sparks: 3 };
    let shift = RUSH as i32;
    let mut moved = Canvas::new([CELL[0] - shift, CELL[1], CELL[2] - shift, CELL[3]]);
    positions(CELL).for_each(|(x, y)| moved.set(x - shift, y, canvas.get(x, y)));
    let smoke = SMOKE.first..SMOKE.first + SMOKE.len;
    let burning = flame.over(&moved, 0.55).only(|pixel| !matches!(pixel, Pixel::Index(i) if smoke.contains(&i)));
    positions(CELL).for_each(|(x, y)| canvas.set(x, y, burning.get(x - shift, y)));
}
