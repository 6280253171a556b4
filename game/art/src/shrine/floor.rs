//! Paints the shrine's ground: flagstones that the grass is taking back, a path and a pond.

use super::{SIZE, mark};
use crate::canvas::{Canvas, Pixel, positions};
use crate::ground::{blade, pebble};
use crate::layout::ground;
use crate::materials::stone;
use crate::math::{Dice, V3, fractal, hash, noise, rgb, smooth, v};
use crate::models::TILE;
use crate::palette::{WATER, bayer};

/// A point on the ground, in cells from the map's top corner.
fn cell(p: V3) -> (f32, f32) {
    (SIZE as f32 / 2. + (p.y + p.x) / 64., SIZE as f32 / 2. + (p.y - p.x) / 64.)
}

/// Positive in the pond and negative on land: a blur of the water's cells, which rounds their corners.
fn depth(p: V3) -> f32 {
    let (x, y) = cell(p);
    let near = positions([x as i32 - 1, y as i32 - 1, x as i32 + 2, y as i32 + 2]);
    let weight = |(cx, cy): (i32, i32)| smooth(1.15, 0., (cx as f32 + 0.5 - x).hypot(cy as f32 + 0.5 - y));
    near.filter(|&(cx, cy)| mark(cx, cy) == b'~').map(weight).sum::<f32>() - 0.6 + 0.08 * noise(p * 0.08)
}

/// The colour of the flagstone at a point, if one is left there. Four make a cell, so the joints show the grid.
fn paving(p: V3) -> Option<V3> {
    let (x, y) = cell(p);
    let (column, row) = ((x * 2.) as i32, (y * 2.) as i32);
    let (across, along) = ((column as f32 / 2. - 13.25).abs(), row as f32 / 2.);
    let court = (across - 4.2).max(along - 13.6).max(4.6 - along);
    let road = (across - 1.1).max(along - 17.5).max(10. - along) + 0.25;
    if court.min(road) + 1.5 * hash(column, row, 3).powi(2) > 0.75 || fractal(p * 0.028 + v(2., 7., 0.)) > 0.52 {
        return None;
    }
    let chip = 0.035 * noise(p * 0.3);
    let (u, w) = ((x * 2.).fract(), (y * 2.).fract());
    let moss = rgb(0x4a5c26) * (1. + 0.3 * noise(p * 0.6));
    let joint = |part: f32, n: i32| part < chip + if n % 2 == 0 { 0.1 } else { 0.045 };
    if joint(u, column) || joint(w, row) {
        return Some(rgb(0x34343a).mix(moss, smooth(-0.2, 0.4, noise(p * 0.05))));
    }
    let bevel = 1. + 0.14 * smooth(0.25, 0.1, u.min(w)) - 0.16 * smooth(0.86, 1., u.max(w));
    let tone = v(1., 0.98, 0.96).mix(v(1.1, 1., 0.84), hash(column, row, 1)) * (0.86 + 0.22 * hash(column, row, 2));
    let slab = stone(p + v(0., 0., hash(column, row, 4) * 90.)).mix(rgb(0x7c7874), 0.3) * tone * bevel;
    // Rings of brass lie before the altar. Blue ones would look like a marker.
    let ring = (x - 13.5).hypot(y - 9.5) + 0.02 * noise(p * 0.4);
    let inlay = [(1.9, 0.09), (1.6, 0.04), (0.55, 0.07)].iter().any(|(radius, half)| (ring - radius).abs() < *half);
    let slab = if inlay { slab.mix(rgb(0xc09c50), 0.55) } else { slab };
    Some(slab.mix(moss, 0.8 * smooth(0.2, 0.6, fractal(p * 0.028 + v(2., 7., 0.)) + 0.2 * noise(p * 0.4))))
}

/// From 0 on bare earth to 1 on thick turf.
fn turf(p: V3) -> f32 {
    let (x, y) = cell(p);
    let off_path = (x - 13.5 - 0.5 * (y * 0.6).sin()).abs() + smooth(13., 10., y) * 3.;
    smooth(0.6, 1.7, off_path + 0.6 * fractal(p * 0.035)) * (0.4 + 0.6 * smooth(0.6, 0.3, fractal(p * 0.015)))
}

fn grass(p: V3) -> V3 {
    rgb(0x344c2a).mix(rgb(0x5c6c2e), 0.5 + fractal(p * 0.016))
}

fn soil(p: V3) -> V3 {
    let relief = fractal(p * 0.07) - fractal((p - v(1.5, 1.5, 0.)) * 0.07);
    let earth = rgb(0x84603a) * (1. + 0.16 * fractal(p * 0.03) - 0.4 * relief + 0.06 * noise(p * 0.5));
    let land = earth.mix(grass(p) * (0.8 + 0.16 * noise(p * 0.25)), smooth(0.15, 0.8, turf(p)));
    land.mix(rgb(0x30241e), smooth(-0.3, 0., depth(p)) * 0.8)
}

fn water(p: V3, x: i32, y: i32) -> Pixel {
    let glint = noise(p * v(0.05, 0.22, 0.));
    if depth(p) > 0.3 && glint > 0.15 {
        return Pixel::Index(WATER.first + (glint * 9. + p.x * 0.08 + hash(x, y, 0) * 0.6).rem_euclid(8.) as u8 % 8);
    }
    let bed = rgb(0x48584c) * (1. + 0.35 * noise(p * 0.3));
    Pixel::Surface(bed.mix(rgb(0x1e445c), smooth(0., 0.3, depth(p))), 0)
}

fn lily(canvas: &mut Canvas, dice: &mut Dice, x: i32, y: i32) {
    let green = rgb(0x5c8c48) * dice.range(0.75, 1.1);
    for (dx, dy) in positions([-4, -2, 5, 3]).filter(|&(dx, dy)| dx * dx + 4 * dy * dy < 18 && (dy != 0 || dx < 2)) {
        canvas.paint(x + dx, y + dy, green * (1. - 0.1 * dy as f32));
    }
    if dice.chance(0.4) {
        positions([-1, -2, 1, 0]).for_each(|(dx, dy)| canvas.paint(x + dx, y + dy, rgb(0xfcecc4)));
    }
}

fn scatter(canvas: &mut Canvas, dice: &mut Dice, x: i32, y: i32) {
    let p = ground((x as f32, y as f32));
    let (depth, turf) = (depth(p), turf(p));
    if depth > 0.15 {
        if dice.chance(0.012) {
            lily(canvas, dice, x, y);
        }
    } else if depth > -0.15 {
        if dice.chance(0.2) {
            pebble(canvas, x, y, dice.range(1.4, 4.4), rgb(0x7c7468));
        } else if noise(p * 0.04) > 0.2 {
            blade(canvas, x as f32, y, dice.range(7., 15.), dice.range(-3., 3.), rgb(0x647c34));
        }
    } else if paving(p).is_some() {
        if dice.chance(0.006) {
            pebble(canvas, x, y, dice.range(1., 2.6), rgb(0x948c84));
        } else if dice.chance(0.008) {
            canvas.paint(x, y, rgb(0xb07c30));
            canvas.paint(x + 1, y, rgb(0x8c5024));
        }
    } else if dice.chance(turf * turf * 0.6 + 0.004) {
        // The grass is short where people can stand, and rank in the thicket.
        let (column, row) = cell(p);
        let rank = if mark(column as i32, row as i32) == b'.' { 1.5 } else { 6. };
        let colour = grass(p) * (dice.range(0.88, 1.12) + 0.16 * noise(p * 0.07));
        for side in [-1., 0., 1.] {
            let height = dice.range(2., 3.5 + rank * smooth(-0.5, 0.6, noise(p * 0.045)));
            blade(canvas, x as f32 + side + 0.5, y, height, side * height * 0.35 + dice.range(-0.6, 1.4), colour);
        }
        if noise(p * 0.025 + v(4., 4., 4.)) > 0.45 && dice.chance(0.08) {
            canvas.paint(x, y - 5, rgb(0xc8dcf0));
            canvas.paint(x + 1, y - 5, rgb(0x88b0dc));
        }
    } else if dice.chance((1. - turf) * 0.04) {
        pebble(canvas, x, y, 1. + dice.range(0., 1.4).powi(3), rgb(0x948470));
    }
}

/// The ground, anchored at the middle of the map.
pub fn paint() -> Canvas {
    let radius = SIZE as f32 / 2. * TILE;
    let reach = radius as i32 + 8;
    let mut canvas = Canvas::new([-reach, -reach / 2, reach, reach / 2]);
    let point = |x: i32, y: i32| ground((x as f32 + 0.5, y as f32 + 0.5));
    for (x, y) in positions(canvas.bounds) {
        let p = point(x, y);
        let land = || Pixel::Surface(paving(p).unwrap_or_else(|| soil(p)), 0);
        canvas.set(x, y, if depth(p) > 0. { water(p, x, y) } else { land() });
    }
    let mut dice = Dice::new(13);
    for (x, y) in positions(canvas.bounds).filter(|&(x, y)| hash(x, y, 5) < 0.14) {
        scatter(&mut canvas, &mut dice, x, y);
    }
    for (x, y) in positions(canvas.bounds) {
        let p = point(x, y);
        let (column, row) = cell(p);
        if mark(column as i32, row as i32) == b'.' && column.fract().min(row.fract()) < 0.035 {
            canvas.tint(x, y, |c| c * 0.7);
        }
        let outside = (column - 13.).abs().max((row - 13.).abs());
        let dusk = smooth(8.5 * TILE, radius, p.length()).max(0.42 * smooth(6.85, 7.3, outside));
        canvas.tint(x, y, |c| c.mix(rgb(0x060e14), dusk));
        if smooth(radius - 50., radius, p.length()) > bayer(x, y) {
            canvas.set(x, y, Pixel::Clear);
        }
    }
    canvas
}
