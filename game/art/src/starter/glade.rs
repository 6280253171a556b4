//! A backdrop that fills the screen: grass and a path, ringed by the sample's trees.

use crate::canvas::{Canvas, Pixel, positions};
use crate::math::{Dice, noise, rgb, smooth, v};
use crate::models::{MAP_AXES, plants, props};
use crate::palette::{EARTH, GRASS, Palette, Ramp};
use crate::render::render;

const SCREEN: [i32; 4] = [0, 0, 640, 360];
const PETALS: [u8; 2] = [131, 189];

fn patches(x: i32, y: i32, size: f32) -> f32 {
    // Twice as wide as they are tall, as on ground that is seen at a slant.
    noise(v(x as f32 / size, y as f32 * 2. / size, size))
}

/// The distance from the middle of the path, roughened.
fn from_path(x: i32, y: i32) -> f32 {
    let middle = 196. + 26. * (x as f32 / 105. + 0.2).sin() - (x - 320) as f32 * 0.07;
    (y as f32 - middle).abs() + 7. * patches(x, y, 26.) + 3. * patches(x, y, 7.)
}

/// The ground's brightness, which falls toward the trees.
fn tone(x: i32, y: i32) -> f32 {
    let out = ((x - 320) as f32 / 320.).hypot((y - 195) as f32 / 170.);
    0.6 + 0.1 * patches(x, y, 70.) + 0.05 * patches(x, y, 19.) - 0.3 * smooth(0.7, 1.35, out)
}

fn shade(canvas: &mut Canvas, x: i32, y: i32, ramp: Ramp, level: f32) {
    canvas.set(x, y, Pixel::Index(ramp.at(level, x, y).unwrap_or(ramp.first)));
}

fn ground() -> Canvas {
    let (mut canvas, mut dice) = (Canvas::new(SCREEN), Dice::new(4));
    for (x, y) in positions(SCREEN) {
        let away = from_path(x, y);
        let (ramp, lift) = match dice.chance(smooth(19., 11., away)) {
            true => (EARTH, 0.17 * smooth(19., 2., away) + 0.04 * patches(x, y, 5.)),
            false => (GRASS, 0.04 * patches(x, y, 3.)),
        };
        shade(&mut canvas, x, y, ramp, tone(x, y) - 0.1 + lift);
    }
    for (x, y) in positions(SCREEN) {
        if !dice.chance(0.07 * smooth(12., 28., from_path(x, y))) {
            continue;
        }
        let (level, lush) = (tone(x, y) + dice.range(-0.06, 0.06), smooth(0., 0.7, patches(x, y, 24.)));
        for side in [-1., 0., 1.] {
            let height = (dice.range(2., 4.5) + lush * dice.range(0., 4.)).floor();
            let lean = side * height * 0.35 + dice.range(-0.6, 1.4);
            for up in 0..height as i32 {
                let t = (up + 1) as f32 / height;
                shade(&mut canvas, x + (side + lean * t * t).round() as i32, y - up, GRASS, level - 0.21 + 0.34 * t);
            }
        }
        if patches(x, y, 40.) > 0.45 && dice.chance(0.09) {
            let petal = Pixel::Index(PETALS[usize::from(patches(x, y, 120.) > 0.)]);
            for (i, j) in [(0, -7), (-1, -6), (0, -6), (1, -6), (0, -5)] {
                canvas.set(x + i, y + j, petal);
            }
        }
    }
    canvas
}

/// Paints `object` with its anchor at `at`. Its shadow darkens what is there, so the backdrop stays opaque.
fn stand(canvas: &mut Canvas, object: &Canvas, at: (i32, i32), palette: &Palette) {
    for (i, j) in positions(object.bounds).filter(|&(i, j)| object.get(i, j) != Pixel::Clear) {
        let (x, y, index) = (at.0 + i, at.1 + j, object.index(i, j, palette));
        match palette.entries[usize::from(index)][3] {
            255 => canvas.set(x, y, Pixel::Index(index)),
            alpha => {
                let [r, g, b, _] = palette.entries[usize::from(canvas.index(x, y, palette))];
                canvas.paint(x, y, rgb(u32::from_be_bytes([0, r, g, b])) * (1. - f32::from(alpha) / 255.));
            }
        }
    }
}

/// The glade, anchored in its middle.
pub fn glade(palette: &Palette) -> Canvas {
    let kinds: [(_, &[(i32, i32)]); 10] = [
        (plants::pine(1, 150.), &[(10, 70), (235, 36), (465, 44), (-8, 172), (8, 372), (640, 420)]),
        (plants::pine(2, 185.), &[(70, 48), (335, 30), (632, 96), (652, 290)]),
        (plants::pine(3, 100.), &[(280, 58), (40, 128), (612, 140), (70, 410), (585, 405)]),
        (plants::oak(4), &[(150, 62), (560, 70)]),
        (plants::birch(), &[(405, 60)]),
        (plants::bush(), &[(105, 92), (365, 58), (505, 76), (130, 356), (520, 358), (205, 66)]),
        (plants::fern(), &[(62, 150), (182, 90), (310, 72), (570, 300), (178, 340), (470, 330), (300, 356)]),
        (props::rocks(20, 20.), &[(92, 306), (452, 84)]),
        (props::rocks(31, 10.), &[(124, 320), (540, 110), (420, 342)]),
        (props::bench(MAP_AXES), &[(520, 280)]),
    ];
    let kinds = kinds.map(|(model, places)| (render(&model), places));
    let mut objects: Vec<_> =
        kinds.iter().flat_map(|(kind, places)| places.iter().map(move |&at| (kind, at))).collect();
    objects.sort_by_key(|&(_, (_, y))| y);
    let mut canvas = ground();
    for (object, at) in objects {
        stand(&mut canvas, object, at, palette);
    }
    canvas.bounds = [-320, -180, 320, 180];
    canvas
}
