//! Portraits of everyone but the seer, in his frame and under his light.

use super::people::STEEL;
use super::portrait::{face, framed};
use crate::materials::{BRASS, IRON, LINEN, cloth, plain};
use crate::math::{Dice, ORIGIN, Pose, V3, noise, rgb, smooth, v};
use crate::model::{Model, ball_distance, blend};
use crate::output::Output;
use std::io;

const BLACK: u32 = 0x383442;
const VIOLET: u32 = 0x5c4088;
const BONE: u32 = 0xe8dcbc;

/// A bare head. `frown` lowers the inner ends of the brows, and `jaw` is the chin's half width.
fn head(m: &mut Model, skin: u32, brows: u32, frown: f32, jaw: f32) {
    let shape = move |p: V3| blend(face(p), ball_distance(p - v(0., 4.5, -10.), v(jaw, 7.5, 7.)), 2.);
    m.shape(Pose::at(ORIGIN), 21., shape, move |p| {
        let cheek = smooth(5., 0., (v(p.x.abs(), 0., p.z) - v(7., 0., -4.)).length());
        rgb(skin).mix(rgb(0xd07060), cheek * 0.5)
    })
    .gloss = 0.12;
    m.rod(v(0., -1., -12.), v(0., -1., -26.), [jaw, jaw + 1.], move |_| rgb(skin) * 0.75);
    for side in [-1., 1.] {
        m.ball(v(side * 5.2, 10.2, 1.8), v(2.9, 1.9, 1.6), |p| rgb(if p.x.abs() < 1.3 { 0x20302c } else { 0xfff8ec }));
        m.rod(v(side * 2.6, 12.8, 5. - frown), v(side * 8.2, 10.2, 5.2), [jaw * 0.12, 0.6], plain(brows));
        m.ball(v(side * 12.4, 0., 0.), v(1.6, 2.4, 3.8), plain(skin));
        m.rod(v(0., 12.4, -9.2), v(side * 3.8, 11.2, -8.6 - frown * 0.5), [0.9, 0.5], plain(0x983c38));
    }
}

fn shoulders(m: &mut Model, width: f32, colour: u32) {
    let folds = move |p: V3| ball_distance(p, v(width, 16., 19.)) + (p.x / (30. - p.z).max(4.) * 16.).sin() * 0.6;
    m.shape(Pose::at(v(0., -2., -35.5)), width + 3., folds, cloth(colour));
}

fn beard(m: &mut Model, colour: u32, length: f32) {
    let mut dice = Dice::new(2);
    for _ in 0..150 {
        let (angle, drop) = (dice.range(-1.5, 1.5), dice.range(0., 5.));
        let root = v(angle.sin() * 11.5, angle.cos() * 12., -12.5 + angle.abs() * 6. - drop);
        let tip = v(root.x * 0.8 + dice.range(-1.5, 1.5), root.y + 2., root.z - length * dice.range(0.5, 1.));
        let tone = rgb(colour) * dice.range(0.7, 1.15);
        m.rod(root, tip, [1.5, 0.5], move |_| tone);
    }
    for side in [-1., 1.] {
        m.rod(v(side, 14., -6.8), v(side * 7.5, 12.5, -9.5), [1.7, 0.9], cloth(colour));
    }
}

/// Hair or a hood around the head, with an opening of the given half width and half height.
fn hood(m: &mut Model, size: V3, [width, height]: [f32; 2], paint: impl crate::model::Paint) {
    let shell = move |p: V3| {
        let opening = ball_distance(p - v(0., 12., -6.), v(width, 22., height));
        (ball_distance(p, size) + (opening * 1.1 + 2.5 * noise(p * 0.09)).sin() * 0.5).max(-opening) * 0.7
    };
    m.shape(Pose::at(v(0., -1., 0.)), size.z + 3., shell, paint);
}

/// The outlaws' bone mask, which reaches down to `chin`.
fn mask(m: &mut Model, chin: f32, eyes: u32) {
    let socket = |p: V3| v((p.x.abs() - 5.4) / 1.35, 0., p.z - 1.8 - (p.x.abs() - 5.4) * 0.3).length() - 2.5;
    let plate = move |p: V3| (face(p) - 1.3).max(3. - p.y).max(chin + p.x.abs() * 0.35 - p.z).max(-socket(p)) * 0.8;
    m.shape(Pose::at(ORIGIN), 22., plate, move |p| {
        let teeth = p.z < chin + 4.5 && (p.x * 2.2).cos() > 0.6;
        let daub = p.x.abs() < 1.3 && p.z > 4.;
        rgb(if teeth {
            0x403028
        } else if daub {
            VIOLET
        } else {
            BONE
        }) * (0.92 + 0.1 * noise(p * 0.5))
    });
    for side in [-1., 1.] {
        m.ball(v(side * 5.3, 10.4, 1.8), v(4., 2.2, 3.), plain(0x140810));
        m.ball(v(side * 5., 12.4, 1.8), v(1.3, 1., 1.1), move |_| rgb(eyes) * 1.8);
    }
}

fn knight(m: &mut Model) {
    head(m, 0xe0a478, 0x5c341e, 0.5, 8.);
    hood(m, v(15.5, 14., 21.), [12., 16.], |p: V3| rgb(0x7c8494) * (0.8 + 0.3 * (p.x * 2.4).sin() * (p.z * 2.4).sin()));
    let helmet = |p: V3| ball_distance(p, v(15.5, 16., 17.)).max(1. - p.z);
    m.shape(Pose::at(v(0., 0., 6.)), 19., helmet, |p| rgb(if p.z < 3.4 || p.x.abs() < 1.2 { BRASS } else { STEEL }))
        .gloss = 0.9;
    for i in 0..9 {
        let i = i as f32;
        m.rod(v(0., 2., 23.), v(6. + i * 1.8, -8., 30. - i * i * 0.22), [2.2, 1.6], cloth(0xd03828));
    }
    m.hoop(Pose::at(v(0., 1., -20.)), 9., 3.6, cloth(0xb82c26));
    shoulders(m, 30., 0xb82c26);
    m.ball(v(0., 7., -36.), v(15., 12., 14.), plain(STEEL)).gloss = 0.8;
    for side in [-1., 1.] {
        m.ball(v(side * 24., 3., -32.), v(11., 12., 9.), |p| rgb(if p.z < -2. { BRASS } else { STEEL })).gloss = 0.9;
        m.ball(v(side * 12., 13., -27.), v(2.6, 2., 2.6), plain(BRASS)).gloss = 0.9;
    }
}

fn smith(m: &mut Model) {
    head(m, 0xd89468, 0x9c4820, 0., 10.);
    beard(m, 0xa85024, 9.);
    for side in [-1., 1.] {
        m.ball(v(side * 11., -2., 4.), v(3.4, 8., 6.), cloth(0x9c4820));
        m.rod(v(side * 15., 5., -20.), v(side * 13., 15., -35.), [2.4, 2.4], cloth(0x5c341e));
    }
    shoulders(m, 38., LINEN);
    m.ball(v(0., 9., -38.), v(17., 9., 12.), cloth(0x5c341e));
}

fn herbalist(m: &mut Model) {
    const HAIR: u32 = 0xd09438;
    let strands = |p: V3| rgb(HAIR) * (0.92 + 0.25 * noise(v(p.x.abs().atan2(p.z + 6.) * 14., p.y * 0.1, 0.)));
    let soft = |p: V3| {
        let skull = blend(ball_distance(p, v(12., 12., 14.)), ball_distance(p - v(0., 4., -9.), v(6., 7., 7.)), 5.);
        blend(skull, ball_distance(p - v(0., 12., -3.5), v(1.5, 2., 2.2)), 2.)
    };
    m.shape(Pose::at(ORIGIN), 21., soft, |p| {
        let blush = smooth(5., 0., (v(p.x.abs(), 0., p.z) - v(7., 0., -4.5)).length());
        rgb(0xf0b48c).mix(rgb(0xe07c68), blush * 0.6)
    });
    m.rod(v(0., 0., -12.), v(0., 1., -26.), [4.6, 6.], plain(0xe0a478));
    for side in [-1., 1.] {
        m.ball(v(side * 5., 10.2, 0.8), v(2.8, 1.6, 1.9), |p| {
            rgb(if p.z > 1. {
                0x30201c
            } else if p.x.abs() < 1.4 {
                0x2c5842
            } else {
                0xfff8ec
            })
        });
        m.rod(v(side * 3., 11.2, 4.8), v(side * 7.6, 9., 4.6), [0.55, 0.45], plain(0x8a5228));
        m.rod(v(0., 11.6, -8.8), v(side * 3.2, 10.6, -7.8), [1., 0.5], plain(0xc04c44));
        m.rod(v(side * 2., 9., 13.), v(side * 12., 6., 3.), [3.4, 2.4], strands);
    }
    hood(m, v(16., 15., 19.), [12.5, 17.], strands);
    for i in 0..8 {
        let at = v(13. + (i % 2) as f32 * 1.8, 5. + i as f32 * 1.5, -8. - i as f32 * 3.4);
        m.ball(at, v(3.6, 3.2, 3.2), cloth(HAIR));
    }
    for i in 0..11 {
        let angle = (i as f32 - 5.) * 0.3;
        let at = v(angle.sin() * 14., angle.cos() * 12.5, 14. - angle.abs() * 3.);
        m.ball(at, v(2.3, 1.8, 1.8), plain([0x5c9040, 0xfcf0d0, 0x4c7c40][i % 3]));
    }
    shoulders(m, 27., 0x4c7c40);
    m.ball(v(0., 7., -32.), v(9., 7., 11.), cloth(LINEN));
}

fn brigand(m: &mut Model) {
    head(m, 0xc88860, BLACK, 1.5, 10.5);
    beard(m, 0x403840, 6.);
    mask(m, -5.5, 0xff7030);
    let helmet = |p: V3| ball_distance(p, v(15.5, 16., 14.)).max(1. - p.z);
    m.shape(Pose::at(v(0., 0., 7.)), 18., helmet, |p| rgb(if p.z < 3.5 { 0x7c7880 } else { IRON })).gloss = 0.8;
    for side in [-1., 1.] {
        let path = [v(12., 2., 13.), v(20., 3., 14.), v(24., 4., 19.), v(23., 5., 27.)].map(|p| p * v(side, 1., 1.));
        for (i, pair) in path.windows(2).enumerate() {
            m.rod(pair[0], pair[1], [4. - i as f32 * 1.1, 2.9 - i as f32 * 1.1], cloth(BONE));
        }
        let fur = |p: V3| (ball_distance(p, v(15., 14., 11.)) + 1.6 * noise(p * v(0.6, 0.6, 0.2))) * 0.6;
        m.shape(Pose::at(v(side * 23., 2., -28.)), 18., fur, cloth(0x5c5460));
    }
    shoulders(m, 36., VIOLET);
}

fn knifer(m: &mut Model) {
    head(m, 0xd89c74, BLACK, 1.5, 6.);
    mask(m, -6., 0xffd040);
    hood(m, v(18., 19., 23.), [13.5, 18.], cloth(BLACK));
    for (z, radius) in [(-12., 10.5), (-17., 12.), (-22., 13.)] {
        m.hoop(Pose::along(v(0., 2., z), v(0.12, 0.25, 1.)), radius, 3.6, cloth(VIOLET));
    }
    shoulders(m, 28., BLACK);
    m.shape(
        Pose::along(v(-19., 18., -12.), v(-0.2, 0., 1.)),
        15.,
        |p| ball_distance(p, v(2.6, 2.6, 14.)),
        plain(0xdce0e8),
    )
    .gloss = 1.;
    m.rod(v(-21., 19., -24.), v(-12., 19., -22.), [1.3, 1.3], plain(BRASS));
    m.ball(v(-16., 19., -29.), v(4., 4., 4.6), plain(0xd89c74));
}

fn hexer(m: &mut Model) {
    head(m, 0x504858, BLACK, 1.5, 6.);
    mask(m, -14., 0x90f060);
    hood(m, v(19., 18., 22.), [14., 21.], cloth(BLACK));
    for side in [-1., 1.] {
        let fork = v(side * 19., 8., 20.);
        m.rod(v(side * 9., 9., 13.), fork, [2.2, 1.7], cloth(BONE));
        for tip in [v(side * 9., 0., -1.), v(side * 6., 0., 8.), v(side * -3., 0., 9.)] {
            m.rod(fork, fork + tip, [1.6, 0.6], cloth(BONE));
        }
    }
    shoulders(m, 31., VIOLET);
    for i in -3..=3 {
        let at = v(i as f32 * 4.5, 15., -26. + (i * i) as f32 * 0.6);
        m.rod(at, at - v(0., -1., 4.5), [1.4, 0.5], plain(BONE));
    }
}

pub fn write(out: &Output) -> io::Result<()> {
    const FIRELIGHT: u32 = 0x8a4820;
    const GLOOM: u32 = 0xa42826;
    for (name, bust, glow) in [
        ("knight", knight as fn(&mut Model), FIRELIGHT),
        ("smith", smith, FIRELIGHT),
        ("herbalist", herbalist, FIRELIGHT),
        ("brigand", brigand, GLOOM),
        ("knifer", knifer, GLOOM),
        ("hexer", hexer, GLOOM),
    ] {
        out.sheet(&format!("portraits/{name}"), &[framed(bust, glow)], [0, 0, 64, 64], 1)?;
    }
    Ok(())
}
