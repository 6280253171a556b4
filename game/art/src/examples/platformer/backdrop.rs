//! A sky at dusk, and ridges that repeat from side to side.

use crate::canvas::{Canvas, positions};
use crate::examples::{OwnColours, shade};
use crate::math::{Dice, fractal, noise, ring, smooth, v};
use crate::output::Output;
use std::f32::consts::TAU;
use std::io;

pub const SIZE: [i32; 2] = [640, 360];
const BOUNDS: [i32; 4] = [0, 0, SIZE[0], SIZE[1]];

pub fn write(out: &Output) -> io::Result<()> {
    sky(out)?;
    mountains(out)?;
    forest(out, "far-forest", 222., 26., &[0x40386c, 0x54447c, 0x8c608c])?;
    forest(out, "near-forest", 275., 62., &[0x1c2244, 0x282c54, 0x48406c])
}

/// Noise that repeats across the picture, with about `features` bumps in that width.
fn around(x: f32, y: f32, features: f32) -> f32 {
    fractal(ring(x / SIZE[0] as f32 * TAU, features / TAU, y) + v(20., 20., 0.))
}

fn sky(out: &Output) -> io::Result<()> {
    let mut colours = OwnColours::new();
    let air = colours.ramp(40, &[0x141840, 0x2c2c68, 0x644488, 0xbc6088, 0xf89070, 0xffd08c, 0xfff8d8]);
    let (mut canvas, mut dice) = (Canvas::new(BOUNDS), Dice::new(3));
    for (x, y) in positions(BOUNDS) {
        let (across, down) = (x as f32, y as f32);
        let sun = (across - 440.).hypot(down - 132.);
        let mut level = (down / 290.).min(0.72) + 0.3 * (-sun / 90.).exp();
        if sun < 27. {
            level = 1.02 - 0.1 * smooth(115., 160., down);
        }
        // Clouds are dark above, and lit from below.
        let cloud =
            |down: f32| fractal(v(across * 0.008, down * 0.06, 4.)) - 0.6 * smooth(40., 90., (down - 90.).abs());
        if cloud(down) > 0.24 {
            level += if cloud(down + 3.) < 0.24 { 0.13 } else { -0.04 };
        } else if dice.chance(0.004 * smooth(110., 0., down)) {
            level = dice.range(0.3, 1.).powi(2).max(level);
        }
        shade(&mut canvas, x, y, air, level);
    }
    colours.sheet(out, "sky", &[canvas])
}

fn mountains(out: &Output) -> io::Result<()> {
    let mut colours = OwnColours::new();
    let rock = colours.ramp(16, &[0x5c4888, 0x80588c, 0xb87490, 0xf0a898]);
    let mut canvas = Canvas::new(BOUNDS);
    let crest = |x: f32| 122. + 105. * around(x, 0., 4.).abs() + 3. * around(x, 5., 40.);
    for (x, y) in positions(BOUNDS) {
        let (across, down) = (x as f32, y as f32);
        let depth = down - crest(across);
        if depth >= 0. {
            // Each slope's light runs down from the crest in a wandering gully, until the mist takes it.
            let from = across + depth * (0.25 + 0.5 * around(across, down * 0.025, 30.));
            let lit = smooth(-0.6, 0.9, (crest(from + 5.) - crest(from - 5.)) * 0.3);
            let bare = 0.12 + lit * (0.2 + 0.55 * smooth(34., 0., depth));
            let mist = smooth(165., 225., down);
            shade(&mut canvas, x, y, rock, bare + (0.66 - bare) * mist);
        }
    }
    colours.sheet(out, "mountains", &[canvas])
}

/// A hill around `horizon` with pines of about `height`, which fades into mist below.
fn forest(out: &Output, name: &str, horizon: f32, height: f32, keys: &[u32]) -> io::Result<()> {
    let mut colours = OwnColours::new();
    let tone = colours.ramp(12, keys);
    let (mut canvas, mut dice) = (Canvas::new(BOUNDS), Dice::new(horizon as i32));
    let hill = |x: f32| horizon + 26. * around(x, horizon, 3.);
    let mist = |y: i32| 0.15 + 0.85 * smooth(horizon - 20., horizon + 70., y as f32);
    for (x, y) in positions(BOUNDS).filter(|&(x, y)| y as f32 > hill(x as f32)) {
        shade(&mut canvas, x, y, tone, mist(y));
    }
    // Rows of trees, each nearer, lower and darker against the mist than the last.
    let in_a_row = (4000. / height) as i32;
    for tree in 0..3 * in_a_row {
        let (middle, tall) = (dice.range(0., SIZE[0] as f32), height * dice.range(0.55, 1.3));
        let top = hill(middle) + (dice.range(0.1, 0.5) + 0.6 * (tree / in_a_row) as f32) * height - tall;
        for (i, j) in positions([-height as i32, 0, height as i32, (tall * 1.5) as i32]) {
            let bough = (j as f32 / (2.5 + height * 0.07)).fract();
            let ragged = noise(v(i as f32 * 0.7, j as f32 * 0.7, tree as f32));
            let half = 0.4 + j as f32 * 0.24 * (0.62 + 0.45 * bough + 0.2 * ragged);
            if (i as f32).abs() < half {
                let (x, y) = ((middle as i32 + i).rem_euclid(SIZE[0]), top as i32 + j);
                shade(
                    &mut canvas,
                    x,
                    y,
                    tone,
                    mist(y) * smooth(-0.5, 1.3, j as f32 / tall) + if i as f32 > half - 2. { 0.1 } else { 0. },
                );
            }
        }
    }
    colours.sheet(out, name, &[canvas])
}
