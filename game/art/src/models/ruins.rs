//! What is left of the shrine. Whatever stands on the field is low, so that it hides nobody.

use super::fires::embers;
use super::{MAP_AXES, cycle};
use crate::canvas::Canvas;
use crate::flame::Flame;
use crate::materials::{BRASS, IRON, mossy_stone, plain};
use crate::math::{Dice, Pose, UP, V3, fractal, rgb, ring, v};
use crate::model::{Lamp, Model, Paint, box_distance};
use crate::output::Output;
use crate::render::render;
use std::f32::consts::TAU;
use std::io;

fn masonry(seed: i32) -> impl Paint + Copy {
    move |p: V3| mossy_stone(p + v(seed as f32 * 17., 0., -14.)) * v(1.2, 1.17, 1.1)
}

fn ashlar(m: &mut Model, at: V3, half: V3, seed: i32) {
    let worn = move |p: V3| box_distance(p, half, 1.2) + 0.6 * fractal(p * 0.2 + v(seed as f32, 0., 0.));
    m.shape(Pose::at(at), half.length() + 1., worn, masonry(seed));
}

/// A fluted shaft whose far end has snapped off.
fn shaft(m: &mut Model, from: V3, to: V3, seed: i32) {
    let half = (to - from).length() / 2.;
    let fluted = move |p: V3| {
        let broken = 3.5 * fractal(v(p.x, p.y, seed as f32 * 9.) * 0.16) + p.x * 0.25;
        (p.radius() - 8.5 + 0.6 * (p.angle() * 12.).cos()).max(p.z - half + broken).max(-half - p.z) * 0.7
    };
    m.shape(Pose::along(from.mix(to, 0.5), to - from), half + 11., fluted, masonry(seed));
}

fn rubble(m: &mut Model, count: i32, seed: i32) {
    let mut dice = Dice::new(seed);
    for i in 0..count {
        let size = dice.range(2.5, 4.5);
        m.rock(ring(dice.range(0., TAU), dice.range(14., 19.), 1.), v(size, size, size), i + seed, masonry(i));
    }
}

fn pillar(m: &mut Model, at: V3, height: f32, seed: i32) {
    ashlar(m, at + UP * 2.5, v(13., 13., 3.5), seed);
    m.hoop(Pose::at(at + UP * 7.5), 9., 2.2, masonry(seed));
    shaft(m, at + UP * 6., at + UP * height, seed);
}

fn column(height: f32, seed: i32) -> Model {
    let mut m = Model::turned(MAP_AXES);
    pillar(&mut m, v(0., 0., 0.), height, seed);
    rubble(&mut m, 4, seed);
    m
}

/// Two columns, two cells apart, that still carry their arch.
fn arch() -> Model {
    const SPAN: f32 = super::TILE;
    let mut m = Model::turned(MAP_AXES);
    for (seed, side) in [(1, -1.), (2, 1.)] {
        pillar(&mut m, v(side * SPAN, 0., 0.), 54., seed);
        ashlar(&mut m, v(side * SPAN, 0., 53.), v(12., 12., 4.), seed);
    }
    for i in 0..11 {
        let (sin, cos) = ((i as f32 + 0.5) / 11. * TAU / 2.).sin_cos();
        let axes = [v(sin, 0., -cos), v(0., 1., 0.), v(cos, 0., sin)];
        let depth = if i == 5 { 9. } else { 6.5 };
        m.within(Pose { origin: v(cos * SPAN, 0., 54. + sin * SPAN * 0.85), axes }, |m| {
            ashlar(m, v(0., 0., 0.), v(6.8, 8., depth), i);
        });
    }
    m
}

fn fallen() -> Model {
    let mut m = Model::turned(MAP_AXES);
    shaft(&mut m, v(-18., -2., 7.), v(17., 3., 7.), 7);
    rubble(&mut m, 5, 3);
    m
}

/// One cell of tumbled wall.
fn wall(angle: f32, seed: i32) -> Model {
    let mut m = Model::turned(angle);
    for (course, blocks) in [&[-15., 0., 15.][..], &[-8., 7.], &[-3.]].into_iter().enumerate() {
        for (i, &x) in (0..).zip(blocks) {
            ashlar(&mut m, v(x, 0., 3.5 + course as f32 * 7.6), v(7.4, 7., 3.9), seed + i + course as i32 * 3);
        }
    }
    rubble(&mut m, 4, seed);
    m
}

fn altar() -> Model {
    let mut m = Model::turned(MAP_AXES);
    m.lamp = Some(Lamp { at: v(0., 12., 40.), colour: v(0.2, 0.9, 1.8), reach: 50. });
    ashlar(&mut m, v(0., 0., 2.), v(21., 18., 3.), 1);
    ashlar(&mut m, v(0., 0., 11.), v(14., 10., 7.), 2);
    ashlar(&mut m, v(0., 0., 20.), v(19., 14., 2.6), 3);
    m.block(v(0., 0., 16.), v(5., 14.6, 7.2), |p| rgb(if p.x.abs() > 3.6 || p.z < -5.6 { BRASS } else { 0x305c9c }));
    m.hoop(Pose::at(v(0., 0., 24.)), 5., 1.5, plain(BRASS)).gloss = 0.8;
    let crystal = |p: V3| (p.x.abs() + p.y.abs() + p.z.abs() * 0.5 - 6.) * 0.6;
    m.shape(Pose::turned(v(0., 0., 35.), 0.5), 13., crystal, plain(0x80e8ff)).gloss = 1.;
    m
}

fn brazier() -> Vec<Canvas> {
    let mut m = Model::turned(MAP_AXES);
    m.lamp = Some(Lamp { at: v(0., 12., 28.), colour: v(2., 1., 0.2), reach: 40. });
    ashlar(&mut m, v(0., 0., 2.), v(11., 11., 3.), 4);
    for i in 0..4 {
        let angle = i as f32 / 4. * TAU + 0.5;
        m.rod(ring(angle, 9., 5.), ring(angle, 4., 11.), [1.3, 1.1], plain(IRON));
        m.rod(ring(angle, 4., 11.), ring(angle, 11., 22.), [1.1, 0.9], plain(IRON));
    }
    m.shape(Pose::at(v(0., 0., 21.)), 11., |p| (p.length() - 10.).max(p.z + 1.), plain(IRON)).gloss = 0.5;
    m.hoop(Pose::at(v(0., 0., 20.)), 10., 1.2, plain(BRASS)).gloss = 0.7;
    m.ball(v(0., 0., 20.), v(8.5, 8.5, 3.), embers);
    let base = render(&m);
    let flame = Flame { root: -18., half_width: 6., height: 27., tongues: 22, sparks: 5 };
    cycle(20, |time| flame.over(&base, time))
}

pub fn write(out: &Output) -> io::Result<()> {
    for (name, model) in [
        ("column", column(74., 1)),
        ("column-broken", column(48., 5)),
        ("stump", column(21., 8)),
        ("arch", arch()),
        ("fallen", fallen()),
        ("wall-x", wall(MAP_AXES, 10)),
        ("wall-y", wall(-MAP_AXES, 20)),
        ("altar", altar()),
    ] {
        out.sprite(&format!("shrine/{name}"), render(&model))?;
    }
    out.clip("shrine/brazier", &brazier(), 1, 50)
}
