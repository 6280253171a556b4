//! The footbridge, in pieces one tile long so that people can be sorted between them.

use super::{MAP_AXES, TILE};
use crate::materials::{ROPE, bark, log, plain, stone, timber};
use crate::math::{Pose, hash, ring, v};
use crate::model::Model;
use crate::output::Output;
use crate::render::{RISE, render};
use std::io;

/// The deck's height in pixels.
pub const DECK_HEIGHT: i32 = 64;
/// The pixels that a ramp climbs in one tile.
pub const STEP: i32 = 16;

fn aloft() -> Model {
    let mut m = Model::turned(MAP_AXES);
    m.grounded = false;
    m
}

fn planks(slope: f32) -> Model {
    let mut m = aloft();
    let half = TILE / 2.;
    for i in 0..7 {
        let x = (i as f32 - 3.) * TILE / 7.;
        let end = half + hash(i, 0, 9) * 2.;
        m.within(Pose::along(v(x, 0., x * slope - 1.2), v(1., 0., slope)), |m| {
            m.block(v(0., 0., 0.), v(end, 1.2, 3.1 * slope.hypot(1.)), move |p| {
                timber(i)(v(p.z, p.y, p.x)) * if p.z.abs() > 2.5 { 0.6 } else { 1.35 }
            });
        });
    }
    for y in [-half + 4., 0., half - 4.] {
        m.beam(v(-half, y, -half * slope - 5.), v(half, y, half * slope - 5.), [6., 6.], |p| timber(11)(p) * 0.85);
    }
    m
}

fn rail(slope: f32) -> Model {
    let mut m = aloft();
    let at = |x: f32, z: f32| v(x * TILE / 2., 0., x * TILE / 2. * slope + z);
    m.rod(at(-1., 22.), at(1., 22.), [1.7, 1.7], |p| timber(5)(p) * 1.35);
    m.rod(at(-1., 11.), at(1., 11.), [0.8, 0.8], plain(ROPE));
    for x in [-0.5, 0.5] {
        m.beam(at(x, -3.), at(x, 26.), [3., 3.], timber(6));
    }
    m
}

fn post(pixels: i32) -> Model {
    let mut m = Model::turned(MAP_AXES);
    let top = pixels as f32 / RISE - 4.;
    m.drum(v(0., 0., 0.), v(0., 0., top), 3.8, log(top));
    m.hoop(Pose::at(v(0., 0., top - 6.)), 3.9, 0.9, plain(ROPE));
    if pixels == DECK_HEIGHT {
        for side in [-1., 1.] {
            m.rod(v(0., 0., top - 24.), v(side * 15., 0., top - 7.), [1.8, 1.8], bark);
        }
    }
    for i in 0..5 {
        m.rock(ring(i as f32 * 1.26, 5., 1.), v(4., 4., 4.), i, stone);
    }
    m
}

pub fn write(out: &Output) -> io::Result<()> {
    let slope = STEP as f32 / RISE / TILE;
    for (floor, side, slope) in
        [("deck", "rail", 0.), ("ramp-up", "rail-up", slope), ("ramp-down", "rail-down", -slope)]
    {
        out.sprite(&format!("bridge/{floor}"), render(&planks(slope)))?;
        out.sprite(&format!("bridge/{side}"), render(&rail(slope)))?;
    }
    (1..=DECK_HEIGHT / STEP).try_for_each(|i| out.sprite(&format!("bridge/post-{}", i * STEP), render(&post(i * STEP))))
}
