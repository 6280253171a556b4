//! The hero and the villagers: one skeleton, two gaits and four costumes. A figure faces +y.

use super::cycle;
use crate::canvas::{Canvas, Pixel, shared_cell};
use crate::materials::{BRASS, CRIMSON, IRON, LEATHER, LINEN, cloth, plain, timber};
use crate::math::{Pose, V3, rgb, v};
use crate::model::{Model, ball_distance};
use crate::output::Output;
use crate::render::render;
use std::f32::consts::{FRAC_PI_4, TAU};
use std::io;

/// The hero's layers, in drawing order after the shadow.
const PARTS: [&str; 4] = ["legs", "body", "head", "gear"];
const LEGS: u8 = 0;
const BODY: u8 = 1;
const HEAD: u8 = 2;
const GEAR: u8 = 3;
pub const SKIN: u32 = 0xe0a478;
pub const STEEL: u32 = 0x9ca4b4;

/// The joints at one moment. Pairs are the figure's right, then its left.
pub struct Skeleton {
    pub hips: V3,
    pub chest: V3,
    pub head: V3,
    /// Hip, knee and ankle.
    pub legs: [[V3; 3]; 2],
    /// Shoulder, elbow and hand.
    pub arms: [[V3; 3]; 2],
    /// How far loose cloth trails behind.
    pub trail: f32,
    phase: f32,
    /// How far what the right hand holds is tipped up and back, in radians.
    pub wrist: f32,
}

impl Skeleton {
    /// `stride` is 0 when standing and 1 when walking.
    pub fn new(time: f32, stride: f32) -> Skeleton {
        const BONE: f32 = 12.4;
        let phase = time * TAU;
        let breath = phase.sin() * 0.5 * (1. - stride);
        // The hips are highest as one leg passes the other.
        let hips = v(phase.sin() * 0.5 * stride, 0., 26.6 - stride * (1.1 + 0.9 * (2. * phase).cos()));
        let chest = hips + v(0., 1.5 * stride, 13. + breath);
        let leg = |side: f32| {
            let (reach, lift) = (side * phase.cos(), (-side * phase.sin()).max(0.));
            let hip = hips + v(side * 2.8, 0., 0.);
            let ankle = v(
                side * (3.9 - stride),
                reach * 9.5 * stride + side * (1. - stride),
                2.2 + stride * (lift * 4.2 + (-reach).max(0.) * 1.5),
            );
            let bend = (BONE * BONE - (ankle - hip).dot(ankle - hip) / 4.).max(0.).sqrt();
            [hip, hip.mix(ankle, 0.5) + v(0., bend, 0.), ankle]
        };
        let arm = |side: f32| {
            let swing = -side * phase.cos() * 0.6 * stride;
            let limb = |angle: f32| v(0., angle.sin(), -angle.cos()) * 7.8;
            let shoulder = chest + v(side * 6.2, swing * 1.5, 1.5);
            let elbow = shoulder + limb(swing - 0.1) + v(side * 1.6, 0., 0.);
            [shoulder, elbow, elbow + limb(swing + 0.6 + breath * 0.2)]
        };
        Skeleton {
            hips,
            chest,
            head: chest + v(0., 0.9, 8.8),
            legs: [leg(-1.), leg(1.)],
            arms: [arm(-1.), arm(1.)],
            trail: stride * 0.2 + breath * 0.04,
            phase,
            wrist: 0.,
        }
    }

    /// An offset along what the right hand holds, turned with the wrist.
    pub fn held(&self, offset: V3) -> V3 {
        let (sin, cos) = self.wrist.sin_cos();
        v(offset.x, offset.y * cos - offset.z * sin, offset.y * sin + offset.z * cos)
    }

    /// The body that every costume starts from.
    pub fn dress(&self, m: &mut Model, shirt: u32, forearms: u32, trousers: u32, girth: f32) {
        m.layer = LEGS;
        for [hip, knee, ankle] in self.legs {
            m.rod(hip, knee, [3., 2.3], cloth(trousers));
            m.rod(knee.mix(ankle, 0.2), ankle, [2.5, 1.8], cloth(LEATHER));
            m.rod(ankle - v(0., 0., 0.5), ankle + v(0., 3.4, -1.), [1.9, 1.5], plain(0x4c3020));
        }
        m.layer = BODY;
        m.ball(self.chest - v(0., 0., 2.), v(6.2, 4.2, 6.4) * girth, cloth(shirt));
        m.ball(self.hips + v(0., 0.3, 4.), v(5., 3.8, 6.) * girth, cloth(shirt));
        m.ball(self.hips + v(0., 0.3, 3.5), v(5.6 * girth, 4.5 * girth, 1.6), plain(0x3c2418));
        m.ball(self.hips + v(0., 4.5 * girth, 3.5), v(1.2, 0.8, 1.2), plain(BRASS));
        for [shoulder, elbow, hand] in self.arms {
            m.rod(shoulder, elbow, [2.5 * girth, 2.], cloth(shirt));
            m.rod(elbow, hand, [2., 1.5], cloth(forearms));
            m.ball(hand, v(1.8, 1.8, 1.9), plain(SKIN));
        }
        m.layer = HEAD;
        m.rod(self.chest, self.head, [2., 1.8], plain(SKIN));
        m.ball(self.head, v(3.5, 3.8, 4.3), |p| {
            let eye = p.y > 0. && (p.x.abs() - 1.5).abs() < 0.65 && (p.z - 0.4).abs() < 0.6;
            rgb(if eye { 0x30201c } else { SKIN })
        });
        m.ball(self.head + v(0., 3.7, -0.5), v(0.8, 1., 1.1), plain(SKIN));
    }

    /// Pleated cloth hanging from `top`. It is cut away forward of `front`, which makes a cloak.
    pub fn drape(&self, m: &mut Model, top: V3, length: f32, [r0, r1]: [f32; 2], front: f32, [colour, hem]: [u32; 2]) {
        let (trail, phase) = (self.trail * if front < 5. { 1.5 } else { 0.3 }, self.phase);
        let pleats = move |p: V3| {
            let down = length / 2. - p.z;
            let t = (down / length).clamp(0., 1.);
            let q = v(p.x - phase.sin() * trail * t * 4., (p.y + down * trail) * 1.15, 0.);
            let pleat = (q.angle() * 9. + phase.sin() * trail * 5.).sin() * 0.8 * t;
            ((q.radius() - r0 - (r1 - r0) * t + pleat).abs() - 0.9).max(p.z.abs() - length / 2.).max(q.y - front) * 0.7
        };
        m.shape(Pose::at(top - v(0., 0., length / 2.)), length / 2. + r1 + 4., pleats, move |p| {
            rgb(if p.z < 1.6 - length / 2. { hem } else { colour })
        });
    }

    /// Hair or a hood: a ball around the head, open at the face.
    pub fn cowl(&self, m: &mut Model, size: f32, colour: u32) {
        let shell = move |p: V3| {
            ball_distance(p, v(size, size, size * 1.08)).max(-ball_distance(p - v(0., 4., -1.8), v(3.3, 4., 3.9)))
        };
        m.shape(Pose::at(self.head + v(0., -0.5, 0.7)), size * 1.1, shell, cloth(colour));
    }
}

pub fn hero(m: &mut Model, s: &Skeleton) {
    s.dress(m, 0x7c8494, LEATHER, 0x484050, 1.);
    m.shape(
        Pose::at(s.head + v(0., -0.2, 1.)),
        6.,
        |p| ball_distance(p, v(4.3, 4.5, 4.8)).max((0.5 - p.z).min(p.y - 0.8)),
        plain(STEEL),
    )
    .gloss = 0.9;
    m.rod(s.head + v(0., 0., 6.), s.head + v(0., -5. - s.trail * 5., 3.5), [1.4, 1.], cloth(0xd03828));
    m.layer = BODY;
    m.ball(s.chest + v(0., 1.2, -2.), v(4.6, 3.8, 5.4), plain(STEEL)).gloss = 0.8;
    s.drape(m, s.hips + v(0., 0., 3.), 9., [4.6, 6.6], 20., [CRIMSON, BRASS]);
    s.drape(m, s.chest + v(0., -0.5, 3.), 29., [5., 9.], -2., [0xb82c26, BRASS]);
    for [shoulder, ..] in s.arms {
        m.ball(shoulder + v(0., 0., 0.6), v(3.4, 3.3, 2.7), plain(STEEL)).gloss = 0.9;
    }
    m.layer = GEAR;
    let (hand, blade) = (s.arms[0][2], s.held(v(-0.2, 0.8, 0.55)));
    m.rod(hand + blade * 2., hand + blade * 19., [1.15, 0.6], plain(0xdce0e8)).gloss = 0.9;
    let guard = s.held(v(0., -1.6, 2.4));
    m.rod(hand + blade * 2. - guard, hand + blade * 2. + guard, [0.8, 0.8], plain(BRASS));
    let shield = Pose::along(s.arms[1][1].mix(s.arms[1][2], 0.6) + v(2.2, 1.5, 1.), v(1., 0.7, 0.15));
    m.shape(
        shield,
        7.5,
        |p| ball_distance(p, v(6.2, 7.2, 1.7)),
        |p| rgb(if (1.7..5.4).contains(&(p * v(1., 0.86, 0.)).radius()) { 0x305c9c } else { BRASS }),
    )
    .gloss = 0.4;
}

fn smith(m: &mut Model, s: &Skeleton) {
    s.dress(m, LINEN, SKIN, 0x50483c, 1.18);
    m.ball(s.head + v(0., 2.2, -3.6), v(3.2, 2.6, 3.4), cloth(0x9c4820));
    m.ball(s.head + v(0., -1.4, -0.6), v(4., 3.2, 2.4), cloth(0x9c4820));
    m.ball(s.chest + v(0., 2.6, -4.), v(4.6, 3.2, 7.), cloth(0x5c341e));
    s.drape(m, s.hips + v(0., 0.5, 3.), 13., [5.6, 7.4], 20., [0x5c341e, 0x3c2418]);
    let hand = s.arms[0][2];
    m.rod(hand, hand + v(0., 6., -6.), [0.8, 0.8], timber(1));
    m.beam(hand + v(0., 4., -8.), hand + v(0., 8., -4.), [3.4, 3.4], plain(IRON)).gloss = 0.7;
}

pub fn seer(m: &mut Model, s: &Skeleton) {
    const ROBE: u32 = 0x345ca0;
    s.dress(m, ROBE, ROBE, 0x242c48, 0.98);
    s.cowl(m, 5., ROBE);
    m.rod(s.head + v(0., -2., 3.), s.head + v(0., -6., 1.), [3., 1.], cloth(ROBE));
    m.rod(s.head + v(0., 2.8, -3.2), s.head + v(0., 4.6, -10.), [2.4, 0.8], cloth(0xe8e4d8));
    s.drape(m, s.hips + v(0., 0., 3.), 25., [4.6, 9.4], 20., [ROBE, BRASS]);
    s.drape(m, s.chest + v(0., 0., 4.5), 7., [4., 8.6], 20., [0x284478, BRASS]);
    let hand = s.arms[0][2] + v(-1., 1., 0.);
    m.rod(hand - s.held(v(0., 1., 23.)), hand + s.held(v(0., 1., 25.)), [0.9, 1.1], timber(2));
    m.ball(hand + s.held(v(0., 1., 27.)), v(2., 2., 2.7), plain(0x80e8ff)).gloss = 1.;
}

pub fn herbalist(m: &mut Model, s: &Skeleton) {
    const HAIR: u32 = 0xd09438;
    s.dress(m, LINEN, SKIN, 0x50483c, 0.88);
    s.cowl(m, 4.4, HAIR);
    m.rod(s.head + v(0., -3.5, -1.), s.head + v(s.phase.sin() * s.trail * 6., -5.6, -13.), [2.2, 1.1], cloth(HAIR));
    m.ball(s.chest + v(0., 0.3, -4.5), v(5.2, 4.3, 5.4), cloth(0x74386c));
    s.drape(m, s.hips + v(0., 0., 4.), 24., [4., 9.8], 20., [0x4c7c40, LINEN]);
    let basket = s.arms[1][2] + v(1.5, 0., -5.);
    m.ball(basket, v(3.6, 4.6, 3.), |p| rgb(0xb88c48) * (0.85 + 0.2 * (p.z * 3.).sin()));
    m.ball(basket + v(0., 0., 1.8), v(2.8, 3.8, 2.), cloth(0x84a43c));
}

pub type Costume = fn(&mut Model, &Skeleton);

/// The idle and walk sheets, each direction by direction, and the cell that they share.
fn sheets(costume: Costume) -> ([(&'static str, Vec<Canvas>); 2], [i32; 4]) {
    let sheets = [("idle", 6, 0.), ("walk", 8, 1.)].map(|(name, count, stride)| {
        let row = |direction: i32| {
            cycle(count, |time| {
                let mut m = Model::turned(direction as f32 * FRAC_PI_4);
                costume(&mut m, &Skeleton::new(time, stride));
                render(&m)
            })
        };
        (name, (0..8).flat_map(row).collect::<Vec<_>>())
    });
    let cell = shared_cell(sheets.iter().flat_map(|sheet| &sheet.1));
    (sheets, cell)
}

pub fn write(out: &Output) -> io::Result<()> {
    for (name, costume) in [("smith", smith as Costume), ("seer", seer), ("herbalist", herbalist)] {
        let (sheets, cell) = sheets(costume);
        for (gait, frames) in sheets {
            out.sheet(&format!("people/{name}-{gait}"), &frames, cell, 8)?;
        }
    }
    let (sheets, cell) = sheets(hero);
    for (gait, frames) in sheets {
        let part = |name: &str, keep: &dyn Fn(Pixel) -> bool| {
            let frames: Vec<Canvas> = frames.iter().map(|frame| frame.only(keep)).collect();
            out.sheet(&format!("people/hero-{name}-{gait}"), &frames, cell, 8)
        };
        part("shadow", &|p| matches!(p, Pixel::Index(_)))?;
        for (layer, name) in (0..).zip(PARTS) {
            part(name, &|p| matches!(p, Pixel::Surface(_, l) if l == layer))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_walker_keeps_one_foot_down_and_it_moves_backwards() {
        for frame in 0..8 {
            let [now, next] = [0., 0.01].map(|dt| Skeleton::new((frame as f32 + 0.5) / 8. + dt, 1.));
            let planted = usize::from(now.legs[1][2].z < now.legs[0][2].z);
            assert!(now.legs[planted][2].z < 3.8, "frame {frame}");
            assert!(next.legs[planted][2].y < now.legs[planted][2].y, "frame {frame}");
        }
    }
}
