//! A small fighter, which the shooter shows from above and the tunnel from behind.

use super::head_on;
use crate::canvas::{Canvas, Pixel, positions};
use crate::materials::{IRON, plain};
use crate::math::{ORIGIN, Pose, V3, rgb, v};
use crate::model::{Model, box_distance};
use crate::models::cycle;
use crate::palette::{RUNE, RUNE_GLOW};
use std::f32::consts::TAU;

const HULL: u32 = 0xe8e4dc;
const STRIPE: u32 = 0xe04028;
const ENGINE: V3 = v(7., 1., -15.);

/// Its nose is along z, and its canopy along y.
fn build(m: &mut Model) {
    m.rod(v(0., 0., -8.), v(0., 0., 21.), [5.5, 1.4], |p: V3| rgb(if p.z > 9. { STRIPE } else { HULL })).gloss = 0.6;
    m.ball(v(0., 4., 2.), v(2.8, 3., 6.5), plain(0x2468d0)).gloss = 1.;
    let wings = |p: V3| {
        let span = p.x.abs();
        box_distance(v(span, p.y + span * 0.12, p.z + 2. + span * 0.45), v(21., 1.3, 8. - span * 0.22), 0.8) * 0.8
    };
    m.shape(Pose::at(ORIGIN), 30., wings, |p: V3| rgb(if (12.0..16.).contains(&p.x.abs()) { STRIPE } else { HULL }));
    for side in [-1., 1.] {
        m.drum(v(side * ENGINE.x, ENGINE.y, -3.), ENGINE * v(side, 1., 1.), 3.2, plain(IRON * 2)).gloss = 0.7;
        m.rod(v(side * 21., -2.5, -14.), v(side * 21., -2.5, 1.), [1.7, 0.9], plain(STRIPE));
        m.rod(v(side * 7., 3., -9.), v(side * 10., 11., -15.), [2., 0.9], plain(STRIPE));
    }
}

/// The frames of the ship with its nose pitched away from the viewer by `pitch` radians.
pub fn frames(pitch: f32) -> Vec<Canvas> {
    let (sin, cos) = pitch.sin_cos();
    let pose = Pose { origin: ORIGIN, axes: [v(1., 0., 0.), v(0., cos, sin), v(0., -sin, cos)] };
    let hull = head_on(|m| m.within(pose, build));
    let nozzle = pose.rotate(ENGINE);
    cycle(4, |time| {
        let mut canvas = hull.reframed([-26, -26, 26, 36]);
        let length = 3. + cos * (9. + 2. * (time * TAU).sin());
        for (x, y) in positions(canvas.bounds) {
            let (across, down) = ((x as f32 + 0.5).abs() - nozzle.x, y as f32 + 0.5 + nozzle.z);
            let out = (across / 2.8).hypot(down / if down > 0. { length } else { 0.5 + 2.3 * sin });
            match RUNE.at(1.35 - out, x, y).filter(|_| out < 1.) {
                Some(index) => canvas.set(x, y, Pixel::Index(index)),
                None => canvas.veil(x, y, RUNE_GLOW, 1.8 - out),
            }
        }
        canvas
    })
}
