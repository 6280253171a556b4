//! The foes. They share black, violet and bone, which nobody from the camp wears much of.

use crate::materials::{IRON, cloth, plain, timber};
use crate::math::{Pose, V3, noise, rgb, v};
use crate::model::{Model, ball_distance};
use crate::models::people::{SKIN, STEEL, Skeleton};

const BLACK: u32 = 0x383442;
const VIOLET: u32 = 0x74509c;
const BONE: u32 = 0xf0e4c4;

fn mask(m: &mut Model, s: &Skeleton) {
    m.ball(s.head + v(0., 2., -0.2), v(3.3, 3., 3.9), |p| {
        rgb(if (p.x.abs() - 1.5).abs() < 0.85 && (p.z - 0.7).abs() < 0.9 { 0x200810 } else { BONE })
    });
}

/// Broad, with a horned helmet and an axe.
pub fn brigand(m: &mut Model, s: &Skeleton) {
    s.dress(m, BLACK, SKIN, BLACK, 1.3);
    mask(m, s);
    m.ball(s.head + v(0., -0.4, 2.), v(4.3, 4.3, 3.6), plain(IRON)).gloss = 0.7;
    for side in [-1., 1.] {
        let bend = s.head + v(side * 7., 0.5, 4.);
        m.rod(s.head + v(side * 3., 0., 2.5), bend, [1.7, 1.3], plain(BONE));
        m.rod(bend, s.head + v(side * 7.5, 1.5, 9.), [1.3, 0.5], plain(BONE));
    }
    for [shoulder, elbow, _] in s.arms {
        m.rod(shoulder, elbow, [3.5, 2.7], plain(SKIN));
        let fur = |p| ball_distance(p, v(4.8, 4.8, 3.4)) + 0.7 * noise(p * 0.9);
        m.shape(Pose::at(shoulder + v(0., -0.6, 1.2)), 6., fur, cloth(0x504858));
    }
    m.ball(s.chest + v(0., 0., -3.), v(5.4, 6.1, 7.4), cloth(VIOLET));
    s.drape(m, s.hips + v(0., 0., 3.), 12., [6., 8.4], 20., [VIOLET, BLACK]);
    let along = |length: f32, out: f32| s.arms[0][2] + s.held(v(-0.1, 0.75, 0.66) * length + v(0., 0.66, -0.75) * out);
    m.rod(along(-5., 0.), along(20., 0.), [1., 1.], timber(3));
    // The head flares from the haft to a curved edge.
    let blade =
        |p: V3| (p.z.abs() - 0.9).max(p.radius() - 9.).max((p.y.abs() - 1.6 - p.x * p.x * 0.08) * 0.6).max(-p.x - 2.);
    let axes = [v(0., 0.66, -0.75), v(0., 0.75, 0.66), v(1., 0., 0.)].map(|axis| s.held(axis.unit()));
    m.shape(Pose { origin: along(16., 0.), axes }, 10., blade, |p| {
        rgb(if p.radius() > 7. { 0xdce0e8 } else { STEEL })
    })
    .gloss = 0.9;
}

/// Slight, hooded, with a trailing scarf and a knife in each hand.
pub fn knifer(m: &mut Model, s: &Skeleton) {
    s.dress(m, BLACK, BLACK, BLACK, 0.85);
    s.cowl(m, 4.7, BLACK);
    mask(m, s);
    m.rod(s.head + v(0., -2., 3.), s.head + v(0., -7., 4.), [2.8, 0.6], cloth(BLACK));
    m.ball(s.chest + v(0., 0.5, 3.4), v(5.6, 5., 2.4), cloth(VIOLET));
    for side in [-1., 1.] {
        let end = s.chest + v(side * 4., -9. - s.trail * 22., -9. + side * 3. + s.trail * 30.);
        m.rod(s.chest + v(0., -4., 3.), end, [2.2, 1.1], cloth(VIOLET));
    }
    m.rod(s.chest + v(-4., 3., 1.), s.hips + v(4., 3.4, 5.), [1., 1.], plain(BONE));
    s.drape(m, s.hips + v(0., 0., 3.), 7., [4., 5.8], 20., [VIOLET, VIOLET]);
    for (hand, blade) in [(s.arms[0][2], s.held(v(-0.2, 0.9, 0.4))), (s.arms[1][2], v(0.3, 0.5, -0.8))] {
        m.rod(hand + blade * 2., hand + blade * 11., [1.3, 0.5], plain(0xdce0e8)).gloss = 0.9;
    }
}

/// Robed and antlered, with a skull on a staff.
pub fn hexer(m: &mut Model, s: &Skeleton) {
    s.dress(m, VIOLET, VIOLET, BLACK, 0.92);
    s.cowl(m, 4.9, BLACK);
    mask(m, s);
    for side in [-1., 1.] {
        let fork = s.head + v(side * 6., 0., 8.);
        m.rod(s.head + v(side * 2., 0., 4.), fork, [1., 0.8], plain(BONE));
        for tip in [v(side * 4.5, 0., 2.), v(side * 0.5, 1., 6.)] {
            m.rod(fork, fork + tip, [0.8, 0.55], plain(BONE));
        }
    }
    s.drape(m, s.hips + v(0., 0., 3.), 26., [4.4, 10.], 20., [VIOLET, BONE]);
    s.drape(m, s.chest + v(0., 0., 4.5), 11., [4., 9.6], 20., [BLACK, BLACK]);
    let along = |length: f32| s.arms[0][2] + v(-1., 1., 0.) + s.held(v(0., 0., length));
    m.rod(along(-23.), along(19.), [0.8, 1.1], plain(0x4c3020));
    m.ball(along(20.), v(2.8, 3., 3.), plain(BONE));
    m.rod(along(23.5), along(28.), [2., 0.5], plain(0x58d070));
}
