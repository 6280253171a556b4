//! Camp furniture, stores and rocks.

use super::{MAP_AXES, TILE};
use crate::materials::{BRASS, IRON, LINEN, ROPE, bark, cloth, log, mossy_stone, plain, timber};
use crate::math::{Dice, ORIGIN, Pose, V3, hash, noise, rgb, ring, v};
use crate::model::{Model, ball_distance, box_distance};
use std::f32::consts::TAU;

fn barrel(m: &mut Model, at: V3) {
    let staves = |p: V3| {
        let lid = (p.radius() - 6.).max(9.5 - p.z);
        (p.radius() - 9. + p.z * p.z * 0.016).max(p.z.abs() - 11.).max(-lid)
    };
    m.shape(Pose::at(at + v(0., 0., 11.)), 14., staves, |p| {
        let stave = if p.radius() < 6. { p.x / 3.5 + 9. } else { (p.angle() / TAU + 1.) * 14. };
        if (p.z.abs() - 6.).abs() < 1.1 {
            rgb(IRON)
        } else {
            timber(stave as i32)(p) * if stave.fract() < 0.2 { 0.6 } else { 1.1 }
        }
    })
    .gloss = 0.12;
}

fn packing_crate(m: &mut Model, pose: Pose, half: f32) {
    m.within(pose, |m| {
        m.block(v(0., 0., half), v(half - 1., half - 1., half - 0.6), |p| {
            let board = (p.z + p.x * 0.98 * f32::from(p.z > 6.)) / 4. + 9.;
            timber(board as i32)(v(p.z, p.y, p.x)) * if board.fract() < 0.22 { 0.55 } else { 1. }
        });
        let corners = [(1., 1.), (-1., 1.), (-1., -1.), (1., -1.)].map(|(x, y)| v(x, y, 0.) * (half - 1.));
        let (low, high) = (v(0., 0., 1.), v(0., 0., half * 2. - 1.));
        for i in 0..4 {
            let (a, b) = (corners[i], corners[(i + 1) % 4]);
            for (from, to) in [(a + low, a + high), (a + low, b + low), (a + high, b + high), (a + low, b + high)] {
                m.beam(from, to, [2.4, 2.4], |p| timber(4)(p) * 1.3);
            }
        }
    });
}

fn sack(m: &mut Model, at: V3) {
    let lumpy = |p| ball_distance(p, v(7., 6.5, 8.)) + 0.7 * noise(p * v(0.4, 0.4, 0.15));
    m.shape(Pose::at(at + v(0., 0., 6.)), 9., lumpy, cloth(0xb09868));
    m.rod(at + v(0., 0., 13.), at + v(1., 0., 16.), [1.4, 2.5], cloth(LINEN));
}

pub fn barrels() -> Model {
    let mut m = Model::new();
    barrel(&mut m, v(-9., -5., 0.));
    barrel(&mut m, v(9., -2., 0.));
    sack(&mut m, v(-3., 11., 0.));
    m
}

pub fn crates() -> Model {
    let mut m = Model::turned(MAP_AXES);
    packing_crate(&mut m, Pose::at(v(-9., 4., 0.)), 10.);
    packing_crate(&mut m, Pose::turned(v(11., -2., 0.), 0.2), 8.5);
    packing_crate(&mut m, Pose::turned(v(-6., 2., 20.), -0.35), 7.5);
    sack(&mut m, v(9., 15., 0.));
    m
}

pub fn stash() -> Model {
    let mut m = Model::turned(MAP_AXES - 0.15);
    let chest =
        |p: V3| box_distance(p + v(0., 0., 6.), v(14., 8.5, 6.), 0.6).min((p.y.hypot(p.z) - 8.5).max(p.x.abs() - 14.));
    m.shape(Pose::at(v(0., 0., 12.)), 22., chest, |p| {
        let board = p.z / 3.2 + 9.;
        rgb(0x84401f) * (0.85 + 0.3 * hash(board as i32, 0, 1)) * if board.fract() < 0.25 { 0.65 } else { 1. }
    });
    let straps =
        move |p: V3| (chest(p) - 0.6).max(((p.x.abs() - 10.).abs() - 1.3).min(p.z.abs() - 0.8).min(p.z + 10.5));
    m.shape(Pose::at(v(0., 0., 12.)), 23., straps, plain(BRASS)).gloss = 0.6;
    m.block(v(0., 9., 10.), v(2.3, 1.2, 3.), plain(0xf0c858)).gloss = 0.6;
    m
}

/// A log to sit on.
pub fn bench(angle: f32) -> Model {
    let mut m = Model::turned(angle);
    m.drum(v(-22., 0., 5.), v(22., 0., 5.), 6., log(44.));
    m.drum(v(6., 0., 7.), v(9., -5., 14.), 2., log(9.1));
    m
}

pub fn woodpile() -> Model {
    let mut m = Model::turned(MAP_AXES);
    for row in 0..3 {
        for i in 0..5 - row {
            let at = v((i as f32 - 2. + row as f32 / 2.) * 7.4, hash(i, row, 3) * 4. - 2., 3.6 + row as f32 * 6.3);
            m.drum(at - v(0., 12., 0.), at + v(0., 12., 0.), 3.7, log(24.));
        }
    }
    m
}

pub fn anvil() -> Model {
    let mut m = Model::turned(-0.3);
    m.drum(ORIGIN, v(0., 0., 11.), 8.5, log(11.));
    m.block(v(0., 0., 12.), v(5.5, 4., 1.5), plain(IRON));
    m.block(v(0., 0., 15.), v(3., 2.2, 3.), plain(IRON));
    m.block(v(1., 0., 19.), v(7.5, 3.4, 2.), plain(0x787c88)).gloss = 0.5;
    m.rod(v(-6., 0., 19.), v(-13., 0., 20.), [2.1, 0.5], plain(0x787c88)).gloss = 0.6;
    m
}

pub fn cauldron() -> Model {
    let mut m = Model::new();
    for i in 0..3 {
        let angle = i as f32 / 3. * TAU + 0.55;
        m.rod(ring(angle, 15., 0.), ring(angle, -2., 39.), [1.3, 1.], timber(i));
    }
    m.rod(v(0., 0., 34.), v(0., 0., 20.), [0.6, 0.6], plain(IRON));
    m.hoop(Pose::along(v(0., 0., 15.), v(0., 1., 0.)), 6.5, 0.6, plain(IRON));
    m.shape(
        Pose::at(v(0., 0., 11.)),
        8.,
        |p| (p.length() - 8.).max(p.z - 4.),
        |p| rgb(if p.z > 3.9 { 0xa06428 } else { 0x34343c }),
    )
    .gloss = 0.4;
    m.hoop(Pose::at(v(0., 0., 15.5)), 6.8, 1., plain(IRON)).gloss = 0.5;
    m
}

/// A rack of spears with two shields leaning on it.
pub fn rack() -> Model {
    let mut m = Model::turned(-0.45);
    m.beam(v(-18., 0., 26.), v(18., 0., 26.), [2.5, 2.5], timber(1));
    for x in [-15., 15.] {
        m.beam(v(x, 0., 0.), v(x, 0., 30.), [3., 3.], timber(2));
    }
    for x in [-9., -3., 4., 10.] {
        m.rod(v(x, 7., 0.), v(x * 1.1, 0., 42.), [0.8, 0.8], timber(7));
        m.rod(v(x * 1.1, 0., 42.), v(x * 1.12, -1., 50.), [1.6, 0.3], plain(0xb4b8c4)).gloss = 0.8;
    }
    for (x, colour) in [(-10., 0xa02824), (10., 0x305c9c)] {
        m.shape(
            Pose::along(v(x, 10., 8.5), v(0., 1., 0.4)),
            9.,
            |p| ball_distance(p, v(8.5, 8.5, 2.)),
            move |p| {
                rgb(if !(2.2..7.3).contains(&p.radius()) {
                    0x94949c
                } else if p.x * p.y > 0. {
                    colour
                } else {
                    LINEN
                })
            },
        )
        .gloss = 0.2;
    }
    m
}

pub fn cart() -> Model {
    let mut m = Model::turned(MAP_AXES);
    m.block(v(0., 0., 17.), v(27., 15., 1.5), timber(1));
    for side in [-1., 1.] {
        for i in 0..3 {
            let z = 21. + i as f32 * 4.6;
            m.beam(v(-28., side * 15., z), v(28., side * 15., z), [1.8, 4.], timber(i + 3));
            m.beam(v(side * 27., -15., z), v(side * 27., 15., z), [1.8, 4.], timber(i + 9));
            let x = (i - 1) as f32 * 25.;
            m.beam(v(x, side * 16.5, 15.), v(x, side * 16.5, 36.), [2.4, 2.4], timber(2));
        }
        m.rod(v(20., side * 11., 15.), v(56., side * 9., 2.), [1.8, 1.4], timber(5));
        m.within(Pose::along(v(-5., side * 20., 15.), v(0., 1., 0.)), |m| {
            m.hoop(Pose::at(ORIGIN), 13.2, 1.8, |p| if p.radius() > 14.2 { rgb(IRON) } else { rgb(0xb08450) });
            m.ball(ORIGIN, v(3., 3., 3.5), plain(IRON));
            for i in 0..10 {
                m.rod(ORIGIN, ring(i as f32 / 10. * TAU, 13., 0.), [0.9, 0.8], plain(0xb08450));
            }
        });
    }
    barrel(&mut m, v(-16., -3., 19.));
    for at in [v(2., -5., 24.), v(4., 6., 22.), v(17., 0., 22.)] {
        sack(&mut m, at);
    }
    m
}

/// One tile's length of sharpened stakes.
pub fn palisade(angle: f32) -> Model {
    let mut m = Model::turned(angle);
    let mut dice = Dice::new(11);
    for i in 0..6 {
        let (x, height) = ((i as f32 - 2.5) * TILE / 6., dice.range(46., 56.));
        let stake = move |p: V3| (p.radius() - 3.9).max((p.radius() + (p.z - height / 2.) * 0.45) * 0.9);
        let paint = move |p: V3| if p.z > height / 2. - 8. { rgb(0xb89058) } else { bark(p + v(x, 0., 0.)) * 1.15 };
        m.shape(Pose::at(v(x, dice.range(-0.7, 0.7), height / 2.)), height / 2. + 3., stake, paint);
        m.hoop(Pose::at(v(x, 0., 31.)), 4., 0.7, plain(ROPE));
    }
    m.rod(v(-TILE / 2., 4.5, 14.), v(TILE / 2., 4.5, 14.), [1.7, 1.7], timber(3));
    m
}

pub fn rocks(seed: i32, size: f32) -> Model {
    let mut m = Model::new();
    for (i, (at, scale)) in (0..).zip([(v(0., 0., 0.3), 1.), (v(0.85, 0.5, 0.1), 0.5), (v(-0.7, 0.8, 0.05), 0.33)]) {
        m.rock(at * size, v(1.1, 0.95, 1.) * (size * scale), seed + i, mossy_stone);
    }
    m
}
