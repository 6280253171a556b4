//! Paints the whole ground as one picture, and the animated tiles that lie on it.

use crate::canvas::{Canvas, Pixel, positions};
use crate::layout::{self, BONFIRE, SIZE, ground, path_distance, stream};
use crate::math::{Dice, V3, fractal, hash, noise, rgb, smooth, v};
use crate::models::TILE;
use crate::palette::{RUNE_GLOW, WATER, bayer};
use crate::render::TO_KEY;
use std::f32::consts::TAU;

/// The bounds of a tile around its centre.
pub const CELL: [i32; 4] = [-32, -16, 32, 16];

/// From 0 on bare earth to 1 on thick turf.
fn turf(p: V3) -> f32 {
    let path = smooth(-9., 16., path_distance(p) + 15. * fractal(p * 0.035));
    let worn = smooth(0.62, 0.3, fractal(p * 0.013 + v(9., 4., 0.)));
    path * (0.35 + 0.65 * worn) * smooth(3., 15., stream(p).0)
}

fn grass(p: V3) -> V3 {
    let lush = rgb(0x384c26).mix(rgb(0x606c2c), 0.5 + fractal(p * 0.016));
    lush.mix(
        rgb(0x948038),
        smooth(0.1, 0.8, fractal(p * 0.009 + v(3., 8., 1.))) * 0.6 + smooth(26., 0., path_distance(p)) * 0.3,
    )
}

/// The shading of wheel tracks, which follow the wider paths at a fixed distance from their edges.
fn ruts(p: V3) -> f32 {
    let depth = |p: V3| smooth(3.5, 0., (path_distance(p) + 18. + 2. * noise(p * 0.03)).abs());
    let showing = smooth(-0.4, 0.3, noise(p * 0.02)) * smooth(110., 170., (p - ground(BONFIRE)).length());
    1. + showing * (0.12 * depth(p - v(0., 4., 0.)) - 0.2 * depth(p))
}

fn earth(p: V3) -> V3 {
    let relief = |p: V3| fractal(p * 0.07) + 0.35 * noise(p * 0.3);
    let lit = relief(p) - relief(p + v(-1.5, -1.5, 0.));
    let trodden = smooth(6., -22., path_distance(p) + 12. * fractal(p * 0.03));
    let colour = rgb(0x60442c).mix(rgb(0xac7c48), trodden) * (1. + 0.1 * fractal(p * 0.022) - 0.36 * lit);
    let ash = smooth(58., 26., (p - ground(BONFIRE)).length() + 12. * fractal(p * 0.09));
    let glow = smooth(150., 40., (p - ground(BONFIRE)).length());
    (colour * v(1. + 0.17 * glow, 1. + 0.13 * glow, 1. + 0.1 * glow) * ruts(p)).mix(rgb(0x54382c), ash * 0.75)
}

fn water(p: V3, x: i32, y: i32) -> Pixel {
    let (outside, along) = stream(p);
    // Streaks drawn out along the current carry the cycling colours; the shallows stay still.
    let lane = v(along * 0.022, outside * 0.2, p.y * 0.03);
    if outside < -6. + 4. * noise(p * 0.15) && noise(lane + v(0., 0., 9.)) > -0.25 {
        let phase = along * 0.2 + 9. * noise(lane) + 1.5 * noise(p * 0.2) + hash(x, y, 0) * 0.6;
        return Pixel::Index(WATER.first + phase.rem_euclid(8.) as u8 % 8);
    }
    let bed = rgb(0x48584c) * (1. + 0.35 * noise(p * 0.3));
    let foam = smooth(-2.2, -0.6, outside) * smooth(-0.1, 0.5, noise(p * 0.12));
    Pixel::Surface(bed.mix(rgb(0x1e445c), smooth(1., -12., outside)).mix(rgb(0x88acb0), foam * 0.7), 0)
}

fn soil(p: V3) -> V3 {
    let outside = stream(p).0;
    let colour = earth(p).mix(grass(p) * (0.78 + 0.16 * noise(p * 0.25)), smooth(0.15, 0.8, turf(p)));
    // The far bank faces the camera, so it shows a dark cut face.
    let cut = smooth(0., 4., outside - stream(p + v(0., 6., 0.)).0) * smooth(13., 7., outside);
    colour
        .mix(rgb(0x30241e) * (1. + 0.4 * noise(p * v(0.5, 0.1, 0.))), (cut * 0.85).max(smooth(9., 0., outside) * 0.55))
}

pub fn pebble(canvas: &mut Canvas, x: i32, y: i32, size: f32, colour: V3) {
    let reach = size as i32 + 2;
    let local = |dx: i32, dy: i32| v(dx as f32 / size, dy as f32 / (size * 0.62), 0.);
    for (dx, dy) in positions([-reach, -reach, reach + 1, reach + 1]) {
        let q = local(dx, dy) * (1. + 0.25 * noise(v((x + dx) as f32, (y + dy) as f32, 0.) * 0.4));
        if q.length() < 1. {
            let normal = v(q.x, q.y - 0.2, (1. - q.dot(q)).sqrt());
            let light = 0.62 + 0.55 * normal.dot(v(TO_KEY.x, -0.4, TO_KEY.z));
            canvas.paint(x + dx, y + dy, colour * light);
        } else if local(dx - 1, dy - 1).length() < 1. {
            canvas.tint(x + dx, y + dy, |c| c * 0.66);
        }
    }
}

/// A blade rising from a dark root to a bright, leaning tip.
pub fn blade(canvas: &mut Canvas, x: f32, y: i32, height: f32, lean: f32, colour: V3) {
    canvas.tint(x as i32 + 1, y + 1, |c| c * 0.84);
    for up in 0..height as i32 {
        let t = (up + 1) as f32 / height;
        canvas.paint(
            (x + lean * t * t).floor() as i32,
            y - up,
            colour * v(0.62 + 0.68 * t, 0.66 + 0.58 * t, 0.8 + 0.3 * t),
        );
    }
}

/// Stones, tufts, flowers and fallen leaves. Nearer ones must be drawn later.
fn scatter(canvas: &mut Canvas, dice: &mut Dice, x: i32, y: i32) {
    let p = ground((x as f32, y as f32));
    let (turf, outside) = (turf(p), stream(p).0);
    let tone = rgb(0x8c8478).mix(rgb(0xa48460), dice.range(0., 1.)) * dice.range(0.75, 1.1);
    if (-7.0..7.).contains(&outside) && dice.chance(0.13) {
        pebble(canvas, x, y, dice.range(1.4, 4.6), tone * 0.8);
    } else if outside < 2. {
        if dice.chance(0.002) {
            pebble(canvas, x, y, dice.range(3., 6.), rgb(0x74787c));
        }
    } else if dice.chance(turf * turf * 0.62 + 0.002) {
        let tall = smooth(0., 0.7, noise(p * 0.045)) + smooth(28., 10., outside);
        let colour = grass(p) * (dice.range(0.85, 1.12) + 0.16 * noise(p * 0.07));
        for side in -1..=1 {
            let height = dice.range(2., 4.5) + tall * dice.range(0., 4.);
            blade(
                canvas,
                (x + side) as f32 + 0.5,
                y,
                height,
                side as f32 * height * 0.35 + dice.range(-0.6, 1.4),
                colour,
            );
        }
        if noise(p * 0.021 + v(4., 4., 4.)) > 0.5 && dice.chance(0.09) {
            let petal = rgb(if noise(p * 0.01) > 0. { 0xece0b0 } else { 0xa878b4 });
            canvas.paint(x, y - 6, petal);
            canvas.paint(x + 1, y - 6, petal * 0.75);
            canvas.paint(x, y - 5, petal * 0.6);
        }
    } else if dice.chance((1. - turf) * (0.012 + 0.09 * smooth(0.2, 0.7, noise(p * 0.03)))) {
        pebble(canvas, x, y, 1. + dice.range(0., 1.5).powi(3), tone);
    } else if dice.chance(0.02) {
        let leaf = rgb(dice.pick(&[0xb07c30, 0x8c5024, 0xb8a060]));
        canvas.paint(x, y, leaf);
        canvas.paint(x + 1, y - i32::from(dice.chance(0.5)), leaf * 0.8);
    }
}

/// The bridge's pieces float, so its shadow is painted on the ground.
fn under_bridge(x: i32, y: i32) -> f32 {
    let (column, row) = layout::cell((x as f32, y as f32));
    let (along, across) = (column - layout::BRIDGE_START.0 as f32, row - layout::BRIDGE_START.1 as f32);
    smooth(5.7, 5.2, (along - 5.5).abs()) * smooth(0.9, 0.4, (across - 0.5).abs())
}

/// The ground, anchored at the middle of the map. It is round, and darkens under the forest.
pub fn paint() -> Canvas {
    let radius = SIZE as f32 / 2. * TILE;
    let reach = radius as i32 + 8;
    let mut canvas = Canvas::new([-reach, -reach / 2, reach, reach / 2]);
    let point = |x: i32, y: i32| ground((x as f32, y as f32));
    for (x, y) in positions(canvas.bounds) {
        let p = point(x, y);
        canvas.set(x, y, if stream(p).0 < 0. { water(p, x, y) } else { Pixel::Surface(soil(p), 0) });
    }
    let mut dice = Dice::new(12);
    for (x, y) in positions(canvas.bounds).filter(|&(x, y)| hash(x, y, 5) < 0.14) {
        scatter(&mut canvas, &mut dice, x, y);
    }
    for (x, y) in positions(canvas.bounds) {
        let p = point(x, y);
        let dusk = smooth(layout::CLEARING * TILE, radius, p.length());
        canvas.tint(x, y, |c| c.mix(rgb(0x060e14), dusk.max(0.45 * under_bridge(x, y))));
        let is_water = matches!(canvas.get(x, y), Pixel::Index(_));
        if smooth(radius - 50., radius, p.length()) > bayer(x, y) {
            canvas.set(x, y, Pixel::Clear);
        } else if is_water && dusk * 1.3 > bayer(x, y) {
            canvas.paint(x, y, rgb(0x1e445c).mix(rgb(0x060e14), dusk * 1.3));
        }
    }
    canvas
}

/// The diamond of cell `(column, row)`. Each pixel belongs to exactly one cell, so none has a seam.
pub fn tile(ground: &Canvas, column: i32, row: i32) -> Canvas {
    let (centre_x, centre_y) = layout::spot(column as f32 + 0.5, row as f32 + 0.5);
    let mut tile = Canvas::new(CELL);
    for (x, y) in positions(CELL).filter(|&(x, y)| (2 * x + 1).abs() + 2 * (2 * y + 1).abs() < 64) {
        tile.set(x, y, ground.get(centre_x as i32 + x, centre_y as i32 + y));
    }
    tile
}

/// A clump of bulrushes swaying.
pub fn reeds(seed: i32, time: f32) -> Canvas {
    let mut canvas = Canvas::new(CELL);
    let mut dice = Dice::new(seed);
    for i in 0..22 {
        let (x, y, height) = (dice.range(-12., 12.), 2 + i / 3, dice.range(8., 17.));
        let lean = x * 0.25 + dice.range(-2., 2.) + (time * TAU + x * 0.12).sin() * 1.6;
        blade(&mut canvas, x, y, height, lean, rgb(0x647c34) * dice.range(0.75, 1.15));
        if height > 14. {
            for (down, colour) in (0..).zip([0xa86c34, 0x7c4824, 0x5c341e]) {
                canvas.paint((x + lean).floor() as i32, y - height as i32 + down, rgb(colour));
            }
        }
    }
    canvas
}

/// Rings spreading on the water.
pub fn ripple(time: f32) -> Canvas {
    let mut canvas = Canvas::new(CELL);
    for (x, y) in positions(CELL) {
        let radius = ground((x as f32, y as f32)).length();
        let crest = smooth(0.55, 1., ((radius / 9. - time) * TAU).cos());
        canvas.veil(x, y, RUNE_GLOW, crest * smooth(20., 4., radius) * 0.7);
    }
    canvas
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_tiles_cover_each_pixel_once() {
        let mut ground = Canvas::new([-200, -100, 200, 100]);
        positions(ground.bounds).for_each(|(x, y)| ground.set(x, y, Pixel::Index(1)));
        let tiles: Vec<_> = positions([17, 17, 21, 21])
            .map(|(c, r)| (layout::spot(c as f32 + 0.5, r as f32 + 0.5), tile(&ground, c, r)))
            .collect();
        for (x, y) in positions(CELL) {
            let covering = tiles.iter().filter(|(at, tile)| tile.get(x - at.0 as i32, y - at.1 as i32) != Pixel::Clear);
            assert_eq!(covering.count(), 1, "at {x}, {y}");
        }
    }
}
