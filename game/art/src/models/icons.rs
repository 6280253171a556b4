//! Icons for skills and items: tiny models that face the camera, on dark tiles.

use crate::canvas::{Canvas, Pixel, positions};
use crate::materials::{BRASS, plain};
use crate::math::{ORIGIN, Pose, V3, rgb, v};
use crate::model::Model;
use crate::output::Output;
use crate::render::{FACING_CAMERA, render};
use std::f32::consts::TAU;
use std::io;

const BLADE: u32 = 0xecf0f8;

fn at(x: f32, up: f32) -> V3 {
    v(x, 0., up)
}

/// A line through `points`, tapering between two radii.
fn stroke(m: &mut Model, points: &[(f32, f32)], [r0, r1]: [f32; 2], colour: u32) {
    let radius = |i: usize| r0 + (r1 - r0) * i as f32 / (points.len() - 1) as f32;
    for (i, pair) in points.windows(2).enumerate() {
        m.rod(at(pair[0].0, pair[0].1), at(pair[1].0, pair[1].1), [radius(i), radius(i + 1)], plain(colour)).gloss =
            0.4;
    }
}

fn sword(m: &mut Model, tip: f32, guard: f32) {
    stroke(m, &[(-2., -2.), (tip, tip)], [1.6, 0.7], BLADE);
    stroke(m, &[(-2.5 - guard, -2.5 + guard), (-2.5 + guard, -2.5 - guard)], [0.9, 0.9], BRASS);
    stroke(m, &[(-3., -3.), (-5.2, -5.2)], [1., 1.1], 0xa86c34);
}

fn flask(m: &mut Model, colour: u32) {
    m.ball(at(0., -2.), v(4.6, 4., 4.4), plain(colour)).gloss = 1.;
    stroke(m, &[(0., 2.), (0., 3.8)], [1.7, 1.7], 0xb8d0dc);
    m.ball(at(0., 5.6), v(2., 2., 1.1), plain(0xb88c48));
}

fn loop_at(m: &mut Model, centre: V3, radius: f32, thickness: f32) {
    m.hoop(Pose::along(centre, v(0., 1., 0.)), radius, thickness, plain(BRASS)).gloss = 0.7;
}

type Icon = (&'static str, fn(&mut Model));

const ICONS: &[Icon] = &[
    ("slash", |m| sword(m, 5.6, 2.4)),
    ("thrust", |m| {
        stroke(m, &[(-6., 0.), (1., 0.)], [0.9, 0.9], BLADE);
        stroke(m, &[(1., 0.), (6.4, 0.)], [2.6, 0.4], BLADE);
        [-4., 4.].into_iter().for_each(|up| stroke(m, &[(-5.5, up), (-0.5, up)], [0.5, 0.8], 0xffc03c));
    }),
    ("fire", |m| {
        stroke(m, &[(0., -2.4), (-0.6, 2.), (1., 6.)], [4.2, 0.5], 0xff6414);
        stroke(m, &[(2., -2.), (4.6, 2.6)], [2.4, 0.5], 0xff6414);
        m.rod(v(0., 4., -3.4), v(0., 3., 1.), [2.2, 0.6], |_| rgb(0xffec94) * 1.3);
    }),
    ("frost", |m| {
        for i in 0..6 {
            let (x, up) = (i as f32 * TAU / 6.).sin_cos();
            stroke(m, &[(0., 0.), (x * 6., up * 6.)], [0.9, 0.7], 0x90e4ff);
            m.ball(at(x * 4.2, up * 4.2), v(1.4, 1.4, 1.4), plain(0xecffff));
        }
    }),
    ("lightning", |m| stroke(m, &[(2., 5.4), (-2.6, 0.), (2.6, 0.4), (-2., -6.)], [1.7, 0.7], 0xffe860)),
    ("heal", |m| {
        m.block(ORIGIN, v(6., 1., 2.), plain(0x6c9864));
        m.block(ORIGIN, v(2., 1., 6.), plain(0x6c9864));
    }),
    ("poison", |m| {
        stroke(m, &[(0., -2.), (0., 6.)], [4.4, 0.5], 0x7c58a8);
        [-1.7, 1.7].into_iter().for_each(|x| _ = m.ball(v(x, 4., -1.6), v(1.1, 1., 1.3), plain(0x100c18)));
    }),
    ("knife", |m| sword(m, 3.6, 1.2)),
    ("move", |m| {
        stroke(m, &[(-2., 4.), (-2., -3.)], [2.7, 2.2], 0xb8783c);
        stroke(m, &[(-2., -3.6), (4., -4.)], [2.2, 1.7], 0xb8783c);
        m.ball(at(-2., 4.6), v(3.8, 3.6, 1.6), plain(0xd0bc98));
    }),
    ("wait", |m| {
        for side in [-1., 1.] {
            stroke(m, &[(0., 0.), (0., side * 3.4)], [0.7, 2.9], if side < 0. { 0xf0d080 } else { 0x88b0dc });
            m.block(v(0., 2., side * 5.6), v(4.6, 2., 1.), plain(BRASS));
        }
    }),
    ("tonic", |m| flask(m, 0xe83c30)),
    ("ether", |m| flask(m, 0x4090f0)),
    ("whirl", |m| {
        let turn = |i: usize| (i as f32 * 0.5).sin_cos();
        let spiral: [_; 18] =
            std::array::from_fn(|i| (turn(i).0 * (5.8 - i as f32 * 0.25), turn(i).1 * (5.8 - i as f32 * 0.25)));
        stroke(m, &spiral, [0.6, 1.1], BLADE);
    }),
    ("staff", |m| {
        stroke(m, &[(-5.4, -5.4), (2.6, 2.6)], [0.9, 1.2], 0xa86c34);
        m.ball(at(3.6, 3.6), v(2.4, 2.4, 2.4), plain(0x64d8fc)).gloss = 1.;
    }),
    ("cleanse", |m| {
        stroke(m, &[(-3., -6.), (0., -1.), (1., 2.)], [0.7, 0.6], 0x84a43c);
        for (x, up) in [(-4.6, 3.), (2., 6.), (5.6, 0.)] {
            stroke(m, &[(x * 0.45, up * 0.5), (x, up)], [2., 0.6], 0x50a050);
        }
    }),
    ("charm", |m| {
        stroke(m, &[(-4.6, 6.), (0., 1.), (4.6, 6.)], [0.6, 0.6], 0xd0bc98);
        loop_at(m, at(0., -2.4), 3.2, 1.);
        m.ball(at(0., -2.4), v(2.6, 2., 2.6), plain(0x64d8fc)).gloss = 1.;
    }),
];

pub fn write(out: &Output) -> io::Result<()> {
    const CELL: [i32; 4] = [0, 0, 16, 16];
    for &(name, build) in ICONS {
        let mut m = Model::new();
        m.grounded = false;
        m.within(Pose { origin: ORIGIN, axes: FACING_CAMERA }, build);
        let (figure, mut canvas) = (render(&m), Canvas::new(CELL));
        for (x, y) in positions(CELL) {
            match (figure.get(x - 8, y - 8), x % 15 == 0, y % 15 == 0) {
                (_, true, true) => {}
                (_, true, _) | (_, _, true) => canvas.paint(x, y, rgb(0x64380c)),
                (Pixel::Surface(colour, _), ..) => canvas.paint(x, y, colour * 1.15),
                _ => canvas.paint(x, y, rgb(0x161014)),
            }
        }
        out.sheet(&format!("icons/{name}"), &[canvas], CELL, 1)?;
    }
    Ok(())
}
