//! A fox that faces right, with its paws on the anchor.

use crate::canvas::Canvas;
use crate::examples::head_on;
use crate::materials::plain;
use crate::math::{ORIGIN, Pose, V3, rgb, smooth, v};
use std::f32::consts::TAU;

const FUR: u32 = 0xf86c24;
const BIB: u32 = 0xfff4e0;
const SOCKS: u32 = 0x40242c;

/// `gallop` is 0 when it stands and 1 when it runs. At time 0 it is stretched out furthest.
pub fn fox(time: f32, gallop: f32) -> Canvas {
    let turn = time * TAU;
    let (stretch, bounce) = (gallop * turn.cos(), gallop * (0.6 + 1.3 * turn.cos()) + 0.3 * turn.sin());
    let hips = v(-6.5 - stretch, 0., 12. + bounce + gallop * turn.sin());
    let chest = v(4. + stretch, 0., 12.5 + bounce - gallop * turn.sin());
    let head = chest + v(6. + 2. * gallop, 0.5, 7.5 - 3. * gallop);
    let coat = |belly: f32| move |p: V3| rgb(FUR).mix(rgb(BIB), smooth(belly + 0.6, belly - 0.6, p.z));
    head_on(|m| {
        m.within(Pose::turned(ORIGIN, 0.25), |m| {
            m.rod(hips, chest, [4.4, 4.8], plain(FUR));
            m.ball(chest + v(3., 0., 1.), v(3.8, 4.2, 5.), plain(BIB));
            m.ball(head, v(5.4, 5., 4.8), coat(-1.2));
            m.rod(head + v(3., 0., -1.4), head + v(9., 0., -2.), [2.7, 1.2], plain(BIB));
            m.rod(head + v(3., 0., 0.), head + v(8.5, 0., -1.2), [2.2, 0.9], plain(FUR));
            m.ball(head + v(10., 0., -1.4), v(1.3, 1.4, 1.3), plain(0x100810));
            for side in [-1., 1.] {
                m.ball(head + v(2.9, side * 3.9, 0.8), v(1., 1., 1.4), plain(0x100810));
                let (root, tip) = (v(-1., side * 2.8, 3.), v(-1.5 - 2.5 * gallop - side, side * 4., 10.));
                let ear = |p: V3| rgb(if p.z > 1. { SOCKS } else { FUR });
                m.rod(head + root, head + tip, [2.6, 0.6], ear);
                for (top, forward) in [(chest, 1.), (hips, -1.)] {
                    let phase = turn + side * 0.35;
                    let swing = gallop * forward * (0.2 + phase.cos()) + (1. - gallop) * side * 0.12;
                    let limb = |angle: f32| v(angle.sin(), 0., -angle.cos()) * 4.6;
                    let hip = top + v(0., side * 2.6, -2.);
                    let knee = hip + limb(swing + 0.2 * forward * (1. - gallop));
                    let paw = knee + limb(swing - gallop * (0.3 - 0.7 * forward * phase.sin()));
                    m.rod(hip, knee, [2.6, 1.5], plain(FUR));
                    m.rod(knee, paw, [1.4, 1.3], plain(SOCKS));
                }
            }
            let mut at = hips + v(-3., 0., 1.5);
            for (joint, radii) in [[1.8, 3.4], [3.4, 4.2], [4.2, 3.3], [3.3, 0.8]].into_iter().enumerate() {
                let lift = (0.15 + 0.28 * joint as f32) * (1. - 0.8 * gallop) + 0.3 * (turn - joint as f32).sin();
                let next = at + v(-lift.cos(), 0., lift.sin()) * if joint == 3 { 5.5 } else { 4. };
                m.rod(at, next, radii, plain(if joint == 3 { BIB } else { FUR }));
                at = next;
            }
        });
    })
}
