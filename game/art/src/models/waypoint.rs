//! The waypoint: a paved circle among standing stones, whose runes wake.

use super::cycle;
use crate::canvas::{Canvas, Pixel, positions};
use crate::materials::{mossy_stone, stone};
use crate::math::{Dice, Pose, V3, fractal, hash, ring, smooth, v};
use crate::model::{Model, box_distance};
use crate::palette::{RUNE, RUNE_GLOW};
use crate::render::{RISE, project, render};
use std::f32::consts::{PI, TAU};

const FLOOR: f32 = 2.5;
const RUNES: i32 = 12;
/// Glyphs of 3×5 pixels, one octal digit to a row.
const GLYPHS: [u16; 6] = [0o46564, 0o57222, 0o25255, 0o65655, 0o27222, 0o55255];

fn dais() -> Canvas {
    let mut m = Model::new();
    m.drum(v(0., 0., -1.), v(0., 0., FLOOR), 17., stone);
    for (inner, outer, count) in [(18., 34., 12), (35., 45., 18)] {
        for i in 0..count {
            let wedge = TAU / count as f32;
            let middle = (inner + outer) / 2.;
            let slab = move |p: V3| {
                let q = p + v(middle, 0., 0.);
                box_distance(
                    v(q.radius() - middle, q.angle() * middle, q.z),
                    v((outer - inner) / 2., wedge * middle / 2. - 0.4, FLOOR),
                    1.,
                )
            };
            let angle = i as f32 * wedge;
            let paint = move |p: V3| mossy_stone(p + ring(angle, 40., -20.)) * (0.66 + 0.3 * hash(i, count, 0));
            m.shape(Pose::turned(ring(angle, middle, 0.), angle), 14., slab, paint);
        }
    }
    for (angle, height) in menhirs() {
        let menhir = move |p: V3| {
            box_distance(p, v(6. - p.z * 0.07, 4., height / 2.), 2.2) + 1.1 * fractal(p * 0.16 + v(angle * 9., 0., 0.))
        };
        m.shape(
            Pose::turned(ring(angle, 49., height / 2. - 2.), angle.cos() * 0.5),
            height / 2. + 6.,
            menhir,
            move |p| mossy_stone(p + ring(angle, 30., -14.)),
        );
    }
    render(&m)
}

/// Where the stones stand, in pixels from the middle of the circle.
pub fn stones() -> [(f32, f32); 5] {
    menhirs().map(|(angle, _)| project(ring(angle, 49., 0.)))
}

/// Angle and height of each stone. All stand at the back, so that none hides someone on the circle.
fn menhirs() -> [(f32, f32); 5] {
    [(PI * 1.07, 25.), (PI * 1.29, 36.), (PI * 1.5, 45.), (PI * 1.71, 35.), (PI * 1.93, 27.)]
}

/// The circle at a `power` from 0, asleep, to 1.
fn frame(dais: &Canvas, power: f32, time: f32) -> Canvas {
    let mut canvas = dais.reframed([-80, -90, 90, 50]);
    let mut strokes = Vec::new();
    let mut glyph = |at: V3, number: usize, level: f32| {
        let (left, top) = project(at);
        for (x, y) in positions([0, 0, 3, 5]).filter(|(x, y)| GLYPHS[number % 6] >> (14 - y * 3 - x) & 1 == 1) {
            strokes.push((left.round() as i32 + x - 1, top.round() as i32 + y - 2, level));
        }
    };
    let pulse = |turn: f32| 0.74 + 0.26 * ((time - turn) * TAU).cos();
    for i in 0..RUNES {
        let turn = i as f32 / RUNES as f32;
        glyph(ring(turn * TAU, 26., FLOOR), i as usize, pulse(turn) * smooth(turn * 0.6, turn * 0.6 + 0.3, power));
    }
    for (i, (angle, height)) in menhirs().into_iter().enumerate() {
        for row in 0..(height / 14.) as usize {
            glyph(
                ring(angle, 49., height - 14. - row as f32 * 8.) + v(0., 4., 0.),
                i + row * 2,
                pulse(row as f32 * -0.2) * power * power,
            );
        }
    }
    for (x, y) in positions(canvas.bounds) {
        let (across, down) = (x as f32 + 0.5, y as f32 + 0.5 + FLOOR * RISE);
        let p = v(across, down * 2., 0.);
        let star = 5. + 9. * (p.angle() * 2.).cos().abs().powi(5);
        if [17.5, 34.5].iter().any(|r| (p.radius() - r).abs() < 0.55 + 0.45 * p.angle().sin().abs())
            || p.radius() < star
        {
            strokes.push((x, y, power * pulse(p.radius() / 40.) * if p.radius() < 15. { 1. } else { 0.72 }));
        }
        let pool = power * smooth(62., 5., p.radius());
        canvas.tint(x, y, |c| (c * v(1. - 0.5 * pool, 1. - 0.1 * pool, 1. + 0.35 * pool)) + v(0., 0.04, 0.14) * pool);
        let rays = 0.75 + 0.25 * (across * 0.5 + time * TAU).sin() * (across * 0.23 - time * TAU).cos();
        let column = smooth(36., 12., across.abs())
            * smooth(-72. * power - 1., -5., down)
            * smooth(0., -8., down)
            * rays
            * power;
        canvas.veil(x, y, RUNE_GLOW, column * 0.8);
        canvas.tint(x, y, |c| c.mix(v(0.3, 0.62, 0.95), column * 0.35));
    }
    let mut dice = Dice::new(4);
    for _ in 0..(22. * power) as i32 {
        let life = (time + dice.range(0., 1.)).fract();
        let (x, y) =
            project(ring(dice.range(0., TAU) + life * 0.6, dice.range(6., 32.), dice.range(3., 36.) + life * 24.));
        strokes.push((x as i32, y as i32, 0.3 + 0.7 * (life * PI).sin()));
    }
    for (x, y, level) in strokes {
        match RUNE.at(level, 1, 0) {
            Some(index) => canvas.set(x, y, Pixel::Index(index)),
            None => canvas.tint(x, y, |c| c * v(0.45, 0.5, 0.62)),
        }
    }
    canvas
}

/// The asleep, waking and awake modes.
pub fn modes() -> [Vec<Canvas>; 3] {
    let dais = dais();
    [vec![frame(&dais, 0., 0.)], cycle(12, |t| frame(&dais, t + 1. / 12., t)), cycle(16, |t| frame(&dais, 1., t))]
}
