//! Things made of cloth: tents and banners.

use super::{MAP_AXES, cycle};
use crate::canvas::Canvas;
use crate::materials::{BRASS, CRIMSON, LINEN, ROPE, cloth, plain, stone, timber};
use crate::math::{Pose, V3, fractal, hash, noise, rgb, ring, smooth, v};
use crate::model::{Lamp, Model};
use crate::render::render;
use std::f32::consts::{PI, TAU};

/// Stains cloth, and muddies it near the ground.
fn weathered(colour: u32, p: V3, height: f32) -> V3 {
    (rgb(colour) * (0.96 + 0.1 * fractal(p * 0.12)))
        .mix(rgb(0x584430), 0.6 * smooth(11., -2., height + 4. * noise(p * 0.2)))
}

fn guy_rope(m: &mut Model, from: V3, peg: V3) {
    m.rod(from, peg + v(0., 0., 2.), [0.5, 0.5], plain(ROPE));
    m.rod(peg, peg * 1.03 + v(0., 0., 5.), [1., 1.1], timber(1));
}

/// A round tent with a dyed roof, whose door faces `angle`, clockwise from screen right.
pub fn pavilion(dye: u32, angle: f32) -> Model {
    const PANELS: f32 = 12.;
    let mut m = Model::turned(angle);
    m.lamp = Some(Lamp { at: ring(angle, 24., 16.), colour: v(2., 1.4, 0.4), reach: 38. });
    let from_seam = |p: V3| (p.angle() * PANELS / 2.).sin().abs() * p.radius() * 2. / PANELS;
    let wall = |p: V3| {
        let folds = (p.angle() * 30. + 2. * noise(p * 0.08)).sin() * (1.1 - p.z * 0.02);
        let shell = ((p.radius() - 49. + p.z * 0.1 + folds).abs() - 1.).max(p.z - 43.);
        let door = (p.y.abs() - 15. * smooth(46., 10., p.z)).max(-p.x);
        shell.max(-door) * 0.8
    };
    m.shape(Pose::at(v(0., 0., 0.)), 68., wall, move |p| {
        weathered(if from_seam(p) < 1.6 || (p.z - 9.).abs() < 1.5 { dye } else { LINEN }, p, p.z)
    });
    let roof = |p: V3| {
        let r = p.radius() / 50.;
        let sag = (p.angle() * PANELS / 2.).sin().abs() * 3.6 * r;
        (((p.z - 42. * (1. - r).abs().powf(1.35) + sag).abs() - 1.4) * 0.6).max(p.radius() - 50.)
    };
    m.shape(Pose::at(v(0., 0., 44.)), 54., roof, move |p| {
        let trim = from_seam(p) < 0.6 || (p.radius() - 13.).abs() < 0.9;
        let crown = p.radius() < 13. || (p.radius() - 41. - from_seam(p) * 0.5).abs() < 1.3;
        weathered(
            if trim {
                0xb88438
            } else if crown {
                LINEN
            } else {
                dye
            },
            p,
            50.,
        ) * (0.9 + 0.12 * noise(v(p.angle() * 22., p.radius() * 0.05, 0.)))
    });
    let hem = |p: V3| -5. - 3.5 * (p.angle() * PANELS).cos().abs();
    let valance = move |p: V3| ((p.radius() - 50.3).abs() - 0.8).max(p.z).max((hem(p) - p.z) * 0.7);
    m.shape(Pose::at(v(0., 0., 43.5)), 54., valance, move |p| {
        rgb(if p.z < hem(p) + 1.6 || p.z > -1.2 { BRASS } else { dye })
    });
    m.drum(v(0., 0., 0.), v(0., 0., 0.6), 47., |p| {
        rgb(0x7c5428) * (0.85 + 0.15 * (p.x * 0.7).sin() * (p.y * 0.7).sin())
    });
    m.rod(v(0., 0., 0.), v(0., 0., 92.), [1.8, 1.2], timber(4));
    m.ball(v(0., 0., 93.), v(2.8, 2.8, 3.2), plain(BRASS)).gloss = 0.7;
    for side in [-1., 1.] {
        m.rod(v(45., side * 4., 37.), v(47., side * 15., 16.), [1.5, 3.], cloth(LINEN));
        m.rod(v(47., side * 15., 16.), v(47., side * 16., 1.), [1.8, 3.6], cloth(LINEN));
    }
    for i in 0..8 {
        let angle = (i as f32 + 0.5) / 8. * TAU;
        guy_rope(&mut m, ring(angle, 50., 42.), ring(angle, 68., 0.));
    }
    m
}

/// A ridge tent, open towards the map's +x and then turned by `turn`.
pub fn ridge_tent(colour: u32, turn: f32) -> Model {
    const HEIGHT: f32 = 56.;
    const HALF: f32 = 38.;
    let mut m = Model::turned(MAP_AXES + turn);
    m.lamp = Some(Lamp { at: ring(MAP_AXES + turn, 24., 12.), colour: v(2.6, 1.4, 0.3), reach: 32. });
    // The distance outside the two slopes, which sag between the poles.
    let slopes = |p: V3| {
        let slack = (p.x / HALF * PI / 2.).cos();
        let folds = noise(v(p.x * 0.17 + p.z * p.x * 0.002, p.z * 0.025, 3.)) * 1.5;
        p.y.abs() * 0.82 + (p.z - HEIGHT) * 0.57 + slack * 1.8 + (p.z / HEIGHT * PI).sin() * 2. + folds
    };
    let sheet = move |p: V3| (slopes(p).abs() - 0.9).max(p.x.abs() - HALF - 2.) * 0.85;
    let paint = move |p: V3| {
        let patch = (p.x + 12.).abs() < 6. && (p.z - 24.).abs() < 5.;
        let band = (p.x.abs() - 32.).abs() < 2.2;
        let seam = if (p.x + 48.).rem_euclid(19.) < 1. { 0.75 } else { 1. };
        let tone = 0.92 + 0.12 * hash(((p.x + 48.) / 19.) as i32, 2, 5);
        weathered(
            if band {
                0x8c3828
            } else if patch {
                0x94744c
            } else {
                colour
            },
            p,
            p.z,
        ) * (seam * tone)
    };
    m.shape(Pose::at(v(0., 0., 0.)), 72., sheet, paint);
    let gables = move |p: V3| {
        let door = (p.y.abs() - 17. * smooth(52., 2., p.z)).max(-p.x);
        let folds = (p.y / (HEIGHT + 8. - p.z).max(4.) * 26.).sin() * 0.9;
        ((p.x.abs() - HALF + 2. + folds).abs() - 0.9).max(slopes(p)).max(-door) * 0.7
    };
    m.shape(Pose::at(v(0., 0., 0.)), 72., gables, move |p| weathered(colour, p, p.z) * 0.9);
    m.block(v(0., 0., 0.), v(36., 30., 0.7), cloth(0x6c5430));
    m.rod(v(28., -8., 3.), v(28., 9., 3.), [4., 4.], cloth(CRIMSON));
    m.rod(v(-46., 0., HEIGHT), v(46., 0., HEIGHT), [1.5, 1.5], timber(3));
    for end in [-1., 1.] {
        m.rod(v(end * 41., 0., 0.), v(end * 41., 0., HEIGHT + 7.), [1.6, 1.3], timber(6));
        for side in [-1., 1.] {
            guy_rope(&mut m, v(end * 41., 0., HEIGHT), v(end * 54., side * 34., 0.));
        }
    }
    m
}

/// A swallow-tailed banner bearing a golden flame.
pub fn banner(colour: u32) -> Vec<Canvas> {
    cycle(10, |time| {
        let mut m = Model::turned(0.25);
        m.rod(v(0., 0., 0.), v(0., 0., 84.), [1.7, 1.3], timber(8));
        m.rod(v(0., 0., 85.), v(0., 0., 93.), [2., 0.3], plain(BRASS)).gloss = 0.6;
        m.rod(v(-13., 2., 79.), v(13., 2., 79.), [1.2, 1.2], timber(9));
        for i in 0..5 {
            m.rock(ring(i as f32 * 1.26, 4.5, 1.), v(4., 4., 3.8), i + 7, stone);
        }
        // The cloth's own coordinates: across from its middle, and down from the yard.
        let weave = move |p: V3| {
            let down = 22. - p.z;
            (p.x - (down * 0.13 - time * TAU).sin() * down * 0.055, down)
        };
        let margin = |x: f32, down: f32| (10.5 - x.abs()).min((35. + x.abs() * 0.9 - down) * 0.7);
        let sheet = move |p: V3| {
            let (x, down) = weave(p);
            let wave = (down * 0.2 + x * 0.33 - time * TAU).sin() * (0.3 + down * 0.055);
            ((p.y - wave - down * 0.06).abs() - 0.6).max(-margin(x, down)).max(-down) * 0.7
        };
        m.shape(Pose::at(v(0., 3.5, 57.)), 29., sheet, move |p| {
            let (x, down) = weave(p);
            let drop = |scale: f32| {
                (x + (down * 0.5).sin() * 0.7).abs()
                    < scale * 5. * smooth(6., 21., down) * smooth(27.5, 22., down).sqrt()
            };
            rgb(if margin(x, down) < 1.5 || (drop(1.) && !(drop(0.4) && down > 17.)) { 0xecb840 } else { colour })
        });
        render(&m)
    })
}
