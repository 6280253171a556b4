//! The seer's portrait. The gem at his throat uses the cycling water colours.

use crate::canvas::{Canvas, Pixel, positions};
use crate::materials::{BRASS, cloth, plain};
use crate::math::{Dice, ORIGIN, Pose, V3, noise, rgb, smooth, v};
use crate::model::{Lamp, Model, ball_distance, blend};
use crate::output::Output;
use crate::palette::WATER;
use crate::render::{FACING_CAMERA, render};
use std::io;

const GEM: u8 = 1;
const HAIR: u32 = 0xd8d4cc;

pub fn face(p: V3) -> f32 {
    let q = v(p.x.abs(), p.y, p.z);
    let lump = |at: V3, radii: V3| ball_distance(q - at, radii);
    let mut d = lump(ORIGIN, v(12.5, 13., 17.));
    d = -blend(-d, lump(v(5.3, 13.2, 2.), v(3.6, 2.8, 2.2)), 2.);
    d = blend(d, lump(v(6.6, 9., -3.), v(3.4, 3., 2.6)), 2.);
    d = blend(d, lump(v(0., 13., -0.5), v(1.6, 3., 5.5)), 1.5);
    blend(d, lump(v(0.6, 14.6, -4.), v(2.3, 2.4, 1.8)), 1.2)
}

fn bust(m: &mut Model) {
    let mut dice = Dice::new(1);
    m.shape(Pose::at(ORIGIN), 21., face, |p| {
        let wrinkle = smooth(0.5, 1., (p.z * 2.2 + p.x * p.x * 0.02).sin()) * smooth(6., 8., p.z);
        rgb(0xd89c74).mix(rgb(0xc87058), smooth(0., -5., p.z) * 0.6) * (1. - 0.2 * wrinkle)
    })
    .gloss = 0.12;
    for side in [-1., 1.] {
        m.ball(v(side * 5.2, 10., 1.8), v(2.8, 1.8, 1.4), |p| rgb(if p.x.abs() < 1.2 { 0x142850 } else { 0xfff8ec }));
        for i in 0..6 {
            let at = v(side * (2.4 + i as f32), 13. - i as f32 * 0.4, 4.4 + i as f32 * 0.15);
            m.rod(at, at + v(side * 2.4, 0.3, dice.range(-0.6, 1.)), [0.9, 0.5], plain(HAIR));
            m.rod(
                v(side * 1.2, 14.5, -6.8),
                v(side * dice.range(6., 10.), 14., -9. - i as f32),
                [1.3, 0.6],
                plain(0xf0ece0),
            );
        }
    }
    for _ in 0..150 {
        let (angle, drop) = (dice.range(-1.4, 1.4), dice.range(0., 6.));
        let root = v(angle.sin() * 11., angle.cos() * 12., -12. + angle.abs() * 5. - drop);
        let tip = v(root.x * 0.55 + dice.range(-1.5, 1.5), root.y + 3., root.z - dice.range(5., 10.));
        let grey = rgb(HAIR) * dice.range(0.75, 1.05);
        m.rod(root, tip, [1.4, 0.4], move |_| grey);
    }
    let opening = |p: V3| ball_distance(p - v(0., 12., -6.), v(14.5, 22., 21.));
    let hood = move |p: V3| {
        let folds = (opening(p) * 1.1 + 2.5 * noise(p * 0.09)).sin() * 0.7;
        let peak = ball_distance(p - v(0., 2., 14.), v(7., 11., 13.));
        (blend(ball_distance(p, v(20., 19., 24.)), peak, 6.) + folds).max(-opening(p)) * 0.7
    };
    m.shape(Pose::at(v(0., -1., 0.)), 33., hood, move |p| {
        rgb(if opening(p) < 1.3 && p.y > 6. { BRASS } else { 0x345ca0 })
    });
    let shoulders = |p: V3| ball_distance(p, v(34., 16., 19.)) + (p.x / (30. - p.z).max(4.) * 16.).sin() * 0.8;
    m.shape(Pose::at(v(0., -2., -36.)), 37., shoulders, cloth(0x2c4c88));
    m.hoop(Pose::along(v(-14., 13., -27.), v(0., 1., 0.2)), 4.6, 1.1, plain(BRASS)).gloss = 0.8;
    m.layer = GEM;
    m.ball(v(-14., 13., -27.), v(4., 3., 4.), plain(0));
}

/// A bust in a brass frame, before a `glow` of colour.
pub fn framed(bust: impl FnOnce(&mut Model), glow: u32) -> Canvas {
    let mut m = Model::new();
    m.grounded = false;
    m.lamp = Some(Lamp { at: v(-22., 44., 14.), colour: v(0.6, 0.42, 0.2), reach: 110. });
    // Tilted back to face the camera, then turned a little aside.
    let upright = Pose { origin: v(0., 0., 5.), axes: FACING_CAMERA };
    m.within(upright.then(Pose::turned(ORIGIN, -0.25)), bust);
    let figure = render(&m);
    let mut canvas = Canvas::new([0, 0, 64, 64]);
    for (x, y) in positions(canvas.bounds) {
        match (x.min(y).min(63 - x).min(63 - y), figure.get(x - 32, y - 32)) {
            (0, _) => canvas.paint(x, y, rgb(BRASS) * if x + y < 63 { 0.9 } else { 0.55 }),
            (_, Pixel::Surface(_, GEM)) => canvas.set(x, y, Pixel::Index(WATER.first + ((x + y) % 8) as u8)),
            (_, Pixel::Surface(colour, _)) => canvas.paint(x, y, colour),
            _ => canvas.paint(x, y, rgb(0x100c18).mix(rgb(glow), smooth(64., 0., (x as f32).hypot(y as f32 - 48.)))),
        }
    }
    canvas
}

pub fn write(out: &Output) -> io::Result<()> {
    out.sheet("portraits/seer", &[framed(bust, 0x8a4820)], [0, 0, 64, 64], 1)
}
