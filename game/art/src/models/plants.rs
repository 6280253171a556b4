//! Trees and undergrowth, grown needle by needle and leaf by leaf.

use crate::materials::{bark, plain};
use crate::math::{Dice, Pose, UP, V3, noise, rgb, ring, v};
use crate::model::{Model, Paint, ball_distance};
use std::f32::consts::TAU;

fn roots(m: &mut Model, dice: &mut Dice, girth: f32) {
    for i in 0..6 {
        let angle = i as f32 + dice.range(0., 0.6);
        m.rod(
            ring(angle, girth * 0.5, girth * 1.1),
            ring(angle, girth * dice.range(1.8, 2.6), -1.),
            [girth * 0.5, 1.2],
            bark,
        );
    }
}

pub fn pine(seed: i32, height: f32) -> Model {
    let mut m = Model::new();
    let mut dice = Dice::new(seed);
    m.rod(v(0., 0., 0.), v(0., 0., height - 6.), [5., 0.8], bark);
    m.rod(v(0., 0., height - 12.), v(0., 0., height + 3.), [2., 0.4], plain(0x4c7c4c));
    roots(&mut m, &mut dice, 5.);
    let mut z = height * 0.24;
    while z < height - 3. {
        let spread = (height - z) * 0.32 + 3.;
        let boughs = 5 + (spread / 7.) as i32;
        let start = dice.range(0., TAU);
        for i in 0..boughs {
            let angle = start + (i as f32 + dice.range(-0.25, 0.25)) / boughs as f32 * TAU;
            let (length, root) = (spread * dice.range(0.78, 1.12), z + dice.range(-2., 2.));
            let tone = dice.range(0.85, 1.15);
            let sprays = (length / 2.2) as i32 + 1;
            for n in 1..=sprays {
                let t = n as f32 / sprays as f32;
                let at = ring(angle, length * t, root - length * (0.75 * t - 0.38 * t * t));
                for side in [-0.95, 0., 0.95] {
                    let needle = (3.5 + length * 0.2 * (1.15 - t)) * dice.range(0.8, 1.3);
                    let tip = at + ring(angle + side + dice.range(-0.2, 0.2), needle, -needle * dice.range(0.15, 0.6));
                    let green = rgb(0x1c4034).mix(rgb(0x52804a), t * t + dice.range(-0.15, 0.15)) * tone;
                    m.rod(at, tip, [1.7, 0.5], move |p: V3| green * (1. + p.z * 0.05));
                }
            }
        }
        z += 7. + spread * 0.2;
    }
    m
}

/// A clump of leaves around a dark core, shaded from `colours[0]` below to `colours[1]` on top.
fn foliage(m: &mut Model, dice: &mut Dice, at: V3, radius: f32, colours: [u32; 2]) {
    let [dark, light] = colours.map(rgb);
    m.ball(at, v(0.7, 0.7, 0.5) * radius, move |_| dark * 0.7);
    let tone = dice.range(0.85, 1.1);
    for _ in 0..(radius * radius * 1.1) as i32 {
        let out = dice.direction();
        let colour = dark.mix(light, 0.4 + out.z * 0.5 + dice.range(-0.2, 0.2)) * tone;
        let pose = Pose::along(
            at + out * v(1., 1., 0.72) * (radius * dice.range(0.75, 1.1)),
            out + UP * 0.8 + dice.direction() * 0.5,
        );
        m.shape(pose, 2.6, |p| ball_distance(p, v(1.7, 2.6, 0.8)), move |_| colour);
    }
}

fn broadleaf(seed: i32, girth: f32, crown: V3, leaves: [u32; 2], wood: impl Paint + Copy) -> Model {
    let mut m = Model::new();
    let mut dice = Dice::new(seed);
    let (bend, fork) = (v(dice.range(-4., 4.), 0., 24.), v(dice.range(-4., 4.), 0., 50.));
    m.rod(v(0., 0., 0.), bend, [girth, girth * 0.8], wood);
    m.rod(bend, fork, [girth * 0.8, girth * 0.7], wood);
    roots(&mut m, &mut dice, girth);
    for i in 0..26 {
        let z = 1. - 1.45 * i as f32 / 25.;
        let out = ring(i as f32 * 2.4, (1. - z * z).sqrt(), z) * crown * dice.range(0.75, 1.1);
        let end = v(0., 0., 66. + crown.z * 0.45) + out;
        let elbow = fork.mix(end, 0.5) + dice.direction() * 6.;
        m.rod(fork, elbow, [girth * 0.45, girth * 0.25], wood);
        m.rod(elbow, end, [girth * 0.25, 0.7], wood);
        let radius = (6. + crown.x * 0.18) * dice.range(0.8, 1.2);
        foliage(&mut m, &mut dice, end, radius, leaves);
    }
    m
}

pub fn oak(seed: i32) -> Model {
    broadleaf(seed, 8., v(46., 46., 44.), [0x284820, 0x749034], bark)
}

pub fn birch() -> Model {
    let wood = |p: V3| rgb(if noise(p * v(0.3, 0.3, 0.8)) > 0.35 { 0x38302c } else { 0xd0c8b4 });
    broadleaf(8, 3.8, v(27., 27., 42.), [0x8c4818, 0xe0a434], wood)
}

pub fn bush() -> Model {
    let mut m = Model::new();
    let mut dice = Dice::new(2);
    for i in 0..5 {
        foliage(&mut m, &mut dice, ring(i as f32 * 1.3, 11., 6.), 8.5, [0x284820, 0x648430]);
    }
    foliage(&mut m, &mut dice, v(0., 0., 14.), 10., [0x284820, 0x749034]);
    for i in 0..14 {
        m.ball(ring(i as f32 * 2.4, 8. + i as f32 * 0.9, 23. - i as f32), v(1.2, 1.2, 1.2), plain(0xe04030));
    }
    m
}

pub fn fern() -> Model {
    let mut m = Model::new();
    let mut dice = Dice::new(6);
    for frond in 0..10 {
        let (angle, length, lift) = (frond as f32 * 2.4, dice.range(13., 21.), dice.range(9., 17.));
        for n in 1..9 {
            let t = n as f32 / 8.;
            let at = ring(angle, length * t, lift * (t * 2.4).sin());
            let green = rgb(0x305824).mix(rgb(0x7c9c3c), t);
            for side in [-1.2, 1.2] {
                m.rod(at, at + ring(angle + side, 5. - 4. * t, -0.6), [0.8, 0.45], move |_| green);
            }
        }
    }
    m
}
