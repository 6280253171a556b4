//! Houses: storeys that jut out over each other, their windows and doors, and roofs.
//!
//! A house is built with the middle of its front at the origin, facing +z.

use super::mesh::{Mesh, WHOLE, Y};
use super::plan::{Front, House, Opening, Roof, Walls};
use super::textures::*;
use super::works::pierced;
use crate::math::{Dice, ORIGIN, V3, v};
use serde_json::json;

const STOREY: f32 = 2.7;
const JETTY: f32 = 0.4;
/// Further than this from a lamp, a house is only part of the view from above.
const NEAR: f32 = 11.;

/// A wall's material on the ground, and higher up.
pub fn materials(walls: Walls) -> [Mat; 2] {
    match walls {
        Walls::Ashlar => [ASHLAR_FOOT, ASHLAR],
        Walls::Rubble => [RUBBLE_FOOT, RUBBLE],
        Walls::Brick => [BRICK_FOOT, BRICK],
        Walls::White => [FRAME_FOOT, FRAME_WHITE],
        Walls::Ochre => [FRAME_FOOT, FRAME_OCHRE],
        Walls::Rose => [FRAME_FOOT, FRAME_ROSE],
    }
}

impl House {
    /// The height of a storey's floor. The one after the last is the eaves.
    fn level(&self, storey: i32) -> f32 {
        if storey == 0 { 0. } else { self.ground.map_or(3., |height| height.0) + STOREY * (storey - 1) as f32 }
    }

    fn is_framed(&self) -> bool {
        matches!(self.above, Walls::White | Walls::Ochre | Walls::Rose)
    }

    fn jetty(&self, storey: i32) -> f32 {
        if self.is_framed() { JETTY * storey as f32 } else { 0. }
    }

    /// Two opposite corners of what it hides.
    pub fn extent(&self) -> [V3; 2] {
        [v(-self.width.0 / 2., -1., -self.depth.0), v(self.width.0 / 2., self.level(self.storeys.0), 0.)]
    }

    pub fn build(&self, m: &mut Mesh, openings: &[&Opening]) {
        let dice = &mut Dice::new((self.at.0.x * 31. + self.at.0.z * 17.) as i32);
        let (width, back, shade) = (self.width.0, -self.depth.0, dice.pick(&[0., 0.5]));
        for storey in 0..self.storeys.0 {
            let (floor, front) = (self.level(storey), self.jetty(storey));
            let height = self.level(storey + 1) - floor;
            let material = if storey == 0 { materials(self.below)[0] } else { materials(self.above)[1] };
            let (middle, depth) = ((front + back) / 2., front - back);
            let walls = [(0., front, width), (0.5, middle, depth), (0., back, width), (-0.5, middle, depth)];
            for (side, (x, z, length)) in walls.into_iter().enumerate() {
                let bays = (length / 2.8).round().max(1.) as i32;
                for bay in 0..bays {
                    let size = [length / bays as f32, height];
                    let along = v((bay as f32 + 0.5) * size[0] - length / 2., 0., 0.);
                    let entrance = side == 0 && storey == 0;
                    let mut build = |m: &mut Mesh| {
                        let hidden = [-0.6, 0.6].iter().any(|&x| m.is_buried(v(x, 0.9, 0.3)));
                        match (pierced(m, material, size, openings) || hidden, self.front) {
                            (true, _) => {}
                            (_, Front::Door | Front::Shop) if entrance && bay == bays / 2 => door(m, dice),
                            (_, Front::Shop) if entrance => shop_window(m),
                            _ if side == 0 || dice.chance(0.6) => window(m, dice, storey, shade),
                            _ => {}
                        }
                    };
                    m.at(v(x * width, floor, z), side as f32 * 90., |m| m.at(along, 0., &mut build));
                }
            }
            if front > 0. && m.gloom(Y) < NEAR {
                m.at(v(0., floor, front), 0., |m| overhang(m, width));
            } else if front > 0. {
                m.tiled(OAK, super::mesh::sides(v(0., floor, front - JETTY / 2.), v(width, 1., JETTY))[5]);
            }
        }
        if let Some(sign) = self.sign {
            m.at(v(0.35 - width / 2., 3.75, self.jetty(1) + 0.8), -90., |m| {
                let left = sign as i32 as f32 / 4.;
                m.card(SCROLL, v(0., -0.1, 0.), [1.6, 0.8], WHOLE);
                m.card(SIGNS, v(0.25, -0.72, 0.03), [1.3, 1.35], [left, 0., left + 0.25, 1.]);
            });
        }
        let front = self.jetty(self.storeys.0 - 1);
        let (span, length, turn) = if self.gable { (width, front - back, 0.) } else { (front - back, width, 90.) };
        m.at(v(0., self.level(self.storeys.0), (front + back) / 2.), turn, |m| self.roof(m, dice, span, length));
    }

    /// Builds the roof with its ridge along z.
    fn roof(&self, m: &mut Mesh, dice: &mut Dice, span: f32, length: f32) {
        let covering = if self.roof == Roof::Slate { SLATES } else { TILES };
        let (half, rise) = (span / 2., (span * dice.range(0.5, 0.62)).min(4.2));
        let near = m.lamps.iter().any(|&lamp| m.local(lamp).length() < NEAR);
        for turn in [0., 180.] {
            m.at(ORIGIN, turn, |m| pitch(m, covering, materials(self.above)[1], v(half, rise, length / 2.), near));
            if self.gable && turn == 0. {
                m.card(
                    if dice.chance(0.6) { PANES } else { PANES_DARK },
                    v(0., 0.8, length / 2. + 0.05),
                    [0.9; 2],
                    WHOLE,
                );
            }
        }
        let dormers = if self.gable { 0 } else { (length / 3.6) as i32 };
        for i in 0..dormers {
            let z = ((i as f32 + 0.5) / dormers as f32 - 0.5) * length;
            m.at(v(1.3 - half, 1.45, z), -90., |m| {
                m.block(OAK, v(0., -1.3, 0.), v(1.3, 1.3, 2.));
                m.card(PANES, v(0., -0.95, 1.04), [0.95, 0.9], WHOLE);
                [0., 180.]
                    .into_iter()
                    .for_each(|turn| m.at(ORIGIN, turn, |m| pitch(m, covering, OAK, v(0.65, 0.7, 1.), false)));
            });
        }
        let stack = v(dice.pick(&[-0.9, 0.9]), rise - 1.8, dice.pick(&[-0.3, 0.3]) * length);
        m.block(BRICK, stack, v(0.8, 2.7, 1.1));
        if near {
            m.block(ASHLAR, stack + Y * 2.7, v(1., 0.2, 1.3));
        }
        m.lathe(BRICK, stack + Y * 2.7, 4, 1., &[[0.28, 0.], [0.18, 0.7]]);
    }
}

/// One slope of a roof and one of its gables. `size` is half its span, its rise, and half its length.
pub fn pitch(m: &mut Mesh, covering: Mat, wall: Mat, size: V3, boarded: bool) {
    let (out, lift) = ((size.x * 0.3).min(0.45), 0.1);
    let (eave, ridge) = (v(size.x + out, lift - out * size.y / size.x, 0.), Y * (size.y + lift));
    let end = v(0., 0., size.z + out);
    m.tiled(covering, [eave + end, eave - end, ridge - end, ridge + end]);
    let corner = |x: f32, y: f32| (v(x, y, size.z), [x / 2.8 + 0.5, 1. - y / STOREY]);
    let top = size.y + lift;
    m.polygon(
        wall,
        &[corner(-size.x, 0.), corner(size.x, 0.), corner(size.x, lift), corner(0., top), corner(-size.x, lift)],
    );
    if boarded {
        let under = |p: V3| (p - Y * 0.06, [p.z / 1.5, p.x / 1.5]);
        m.polygon(OAK, &[eave - end, eave + end, ridge + end, ridge - end].map(under));
        for mirror in [v(1., 1., 1.), v(-1., 1., 1.)] {
            m.beam(OAK, eave * mirror + end - Y * 0.08, ridge + end - Y * 0.08, 0.22 + mirror.x * 0.01);
        }
        m.lathe(OAK, ridge + end, 3, 1., &[[0.16, 0.], [0., 0.7]]);
    }
}

/// The beam under a storey that juts out, and the brackets that bear it.
fn overhang(m: &mut Mesh, width: f32) {
    m.block(OAK, v(0., 0.02, -JETTY / 2. + 0.03) - Y * 0.01, v(width + 0.04, 0.2, JETTY + 0.06));
    for x in [0.15 - width / 2., width / 2. - 0.15] {
        m.beam(OAK, v(x, -0.7, -JETTY - 0.08), v(x, 0.08, -0.08), 0.17);
    }
}

fn window(m: &mut Mesh, dice: &mut Dice, storey: i32, shade: f32) {
    let (lit, foot) = (dice.chance(0.62), v(0., if storey == 0 { 1.2 } else { 0.95 }, 0.04));
    m.card(if lit { PANES } else { PANES_DARK }, foot, [1.05, 1.2], WHOLE);
    if m.gloom(foot) > NEAR {
        return;
    }
    m.card(SHUTTERS, foot + v(0., -0.02, 0.04), [2.1, 1.32], [0., shade, 1., shade + 0.5]);
    if storey == 0 {
        let sill = super::mesh::sides(foot + v(0., -0.14, 0.05), v(1.3, 0.14, 0.18));
        [0, 1, 3, 4].into_iter().for_each(|side| m.tiled(DEAL, sill[side]));
    }
    if dice.chance(0.4) {
        m.card(FLOWERS, foot + v(0., -0.25, 0.18), [1.25, 0.55], [0., 0., 2., 1.]);
    }
    if lit && storey == 0 {
        glimmer(m, foot + v(0., 0.4, 0.6), 9);
    }
}

/// The light that a window throws.
fn glimmer(m: &mut Mesh, at: V3, darkness: i32) {
    m.mark(&format!("lamp:window-{}", m.nodes.len()), at, 0., json!({"brightness": darkness, "radius": 3.5}));
}

fn door(m: &mut Mesh, dice: &mut Dice) {
    m.card(dice.pick(&[DOOR, DOOR_GREEN]), v(0., 0., 0.04), [1.25, 2.25], WHOLE);
    if m.gloom(ORIGIN) < NEAR {
        for x in [-0.7, 0.7] {
            m.beam(OAK, v(x, 0., 0.04), v(x, 2.25, 0.04), 0.18);
        }
        m.block(OAK, v(0., 2.25, 0.08), v(1.8, 0.2, 0.26));
        m.block(FLAGS, v(0., 0., 0.2), v(1.7, 0.1, 0.4));
    }
}

fn shop_window(m: &mut Mesh) {
    m.card(SHOPFRONT, v(0., 1., 0.05), [2.1, 1.25], WHOLE);
    m.block(OAK, v(0., 0.86, 0.1), v(2.3, 0.14, 0.24));
    let (low, high) = (v(1.2, 2.3, 0.85), v(1.2, 2.85, 0.02));
    let across = v(2.4, 0., 0.);
    m.quad(AWNING, [low - across, low, high, high - across], [0., 0., 1., 0.76]);
    m.card(AWNING, v(0., 2.05, 0.85), [2.4, 0.25], [0., 0.76, 1., 1.]);
    glimmer(m, v(0., 1.5, 0.7), 5);
}
