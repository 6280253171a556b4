//! The shooter's nebula, clockwork flower, bullets and beam.

use super::{OwnColours, head_on, shade, ship};
use crate::canvas::{Canvas, Pixel, positions};
use crate::materials::{BRASS, IRON, plain};
use crate::math::{Dice, ORIGIN, Pose, V3, fractal, rgb, ring, smooth, v};
use crate::model::{Lamp, ball_distance};
use crate::models::cycle;
use crate::output::Output;
use crate::palette::{FIRE, FIRE_GLOW, RUNE, RUNE_GLOW};
use std::f32::consts::TAU;
use std::io;

/// The key colours of each kind of bullet.
const BULLETS: [[u32; 4]; 3] = [
    [0xa81810, 0xf86014, 0xffb838, 0xfffce0],
    [0x1c34c0, 0x2480f8, 0x48d0ff, 0xf0fffc],
    [0x6818b8, 0xd030c0, 0xff70b0, 0xfff0f4],
];

pub fn write(out: &Output) -> io::Result<()> {
    out.file("palette.gpl", out.palette.to_gpl())?;
    for (name, frames) in [("ship", ship::frames(0.)), ("flower", cycle(12, flower)), ("beam", cycle(3, beam))] {
        out.sheet(name, &frames, frames[0].bounds, 1)?;
    }
    bullets(out)?;
    space(out)
}

/// Three colours of 15 shades. The bullets are opaque, since 20,000 translucent halos are much slower to draw.
fn bullets(out: &Output) -> io::Result<()> {
    const BEAD: [&str; 4] = [".32.", "3751", "2530", ".10."];
    let (mut colours, mut frames) = (OwnColours::new(), Vec::new());
    for keys in BULLETS {
        let bead = colours.ramp(22, &keys);
        for tone in 0..15 {
            let mut canvas = Canvas::new([-2, -2, 2, 2]);
            for ((x, y), light) in positions(canvas.bounds).zip(BEAD.concat().bytes()) {
                if light != b'.' {
                    canvas.set(x, y, Pixel::Index(bead.first + tone + light - b'0'));
                }
            }
            frames.push(canvas);
        }
    }
    colours.sheet(out, "bullet", &frames)
}

/// One row, which the game stretches.
fn beam(time: f32) -> Canvas {
    let mut canvas = Canvas::new([-9, 0, 9, 1]);
    for x in -9..9 {
        let out = (x as f32 + 0.5).abs() / (3. + 1.5 * time);
        match out < 1. {
            true => shade(&mut canvas, x, 0, RUNE, 1.2 - 0.7 * out),
            false => canvas.veil(x, 0, RUNE_GLOW, 2. - out),
        }
    }
    canvas
}

/// Two crowns of enamelled petals that turn against each other, around a burning eye.
fn flower(time: f32) -> Canvas {
    let facing = Pose { origin: ORIGIN, axes: [v(1., 0., 0.), v(0., 0., -1.), v(0., 1., 0.)] };
    let model = head_on(|m| {
        m.lamp = Some(Lamp { at: v(0., 26., 15.), colour: v(1.2, 0.6, 0.15), reach: 60. });
        m.within(facing, |m| {
            for (count, reach, z, turn, enamel) in [(12, 33., -6., time, 0x3c6cc0), (8, 21., 2., -time, 0xd03828)] {
                for petal in 0..count {
                    let angle = (petal as f32 + turn) / count as f32 * TAU;
                    let leaf = |p: V3| ball_distance(v(p.x, p.y.abs() + 3.5, p.z - p.x * 0.2), v(19., 11., 5.));
                    let paint = move |p: V3| {
                        let is_rim = (p.x / 19.).hypot((p.y.abs() + 3.5) / 11.) > 0.84 || p.y.abs() < 0.6;
                        if is_rim { rgb(0xf0c050) } else { rgb(enamel) }
                    };
                    m.shape(Pose::turned(ring(angle, reach, z), angle), 20., leaf, paint).gloss = 0.7;
                }
            }
            m.drum(v(0., 0., 0.), v(0., 0., 8.), 15., plain(IRON));
            m.hoop(Pose::at(v(0., 0., 9.)), 14., 2.6, plain(BRASS)).gloss = 0.9;
        });
    });
    let mut canvas = model.reframed([-64, -64, 64, 64]);
    for (x, y) in positions(canvas.bounds) {
        let out = (x as f32 + 0.5).hypot(y as f32 + 0.5);
        match out < 11. {
            true => shade(&mut canvas, x, y, FIRE, 1.05 + 0.08 * (time * TAU).sin() - (out / 12.).powi(2)),
            false => canvas.veil(x, y, FIRE_GLOW, smooth(66., 30., out)),
        }
    }
    canvas
}

/// A dim nebula over the edge of a planet, dark enough for every bullet to show.
fn space(out: &Output) -> io::Result<()> {
    let mut colours = OwnColours::new();
    let nebula = colours.ramp(10, &[0x04040e, 0x0c0a24, 0x1c1038, 0x341848]);
    let planet = colours.ramp(16, &[0x04060f, 0x08142c, 0x10305c, 0x2868a0]);
    let starlight = colours.ramp(4, &[0x24244c, 0x7878a8]);
    let (mut canvas, mut dice) = (Canvas::new([0, 0, 1280, 720]), Dice::new(11));
    let altitude = |x: i32, y: i32| ((x - 900) as f32).hypot((y - 1900) as f32) - 1330.;
    for (x, y) in positions(canvas.bounds) {
        let (at, height) = (v(x as f32, y as f32, 0.), altitude(x, y));
        let swirl = v(fractal(at * 0.004), fractal(at * 0.004 + v(0., 0., 9.)), 0.);
        let air = (-height.abs() / if height > 0. { 9. } else { 34. }).exp();
        if height < 0. {
            let cloud = smooth(0., 0.6, fractal(v(at.x * 0.008, height * 0.035, 3.) + swirl));
            shade(&mut canvas, x, y, planet, 0.18 + 0.6 * air + 0.2 * cloud);
        } else if air > 0.1 {
            shade(&mut canvas, x, y, planet, 0.15 + 0.8 * air);
        } else {
            let band = smooth(380., 0., (at.y - 520. + at.x * 0.36).abs());
            shade(&mut canvas, x, y, nebula, 0.1 + band * (0.45 + 0.5 * fractal(at * 0.005 + swirl * 0.9)));
        }
    }
    for _ in 0..700 {
        let (x, y) = (dice.range(0., 1280.) as i32, dice.range(0., 720.) as i32);
        if altitude(x, y) > 20. {
            shade(&mut canvas, x, y, starlight, dice.range(0.2, 1.));
        }
    }
    colours.sheet(out, "space", &[canvas])
}
