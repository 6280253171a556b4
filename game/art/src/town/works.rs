//! Roads, stairs, masonry, rooms, doorways and lifts.

use super::house::{materials, pitch};
use super::mesh::{Mesh, WHOLE, Y, sides};
use super::plan::{Area, Block, Lift, Opening, Paving, Railing, Road, Room, Stair};
use super::textures::*;
use crate::canvas::positions;
use crate::math::{ORIGIN, V3, v};
use serde_json::{Value, json};

/// From a room's face of a wall to the next room's, or to the street's.
const WALL: f32 = 0.4;

/// Builds a bay of wall that faces +z, less any opening in it. Says whether one takes up its middle.
pub fn pierced(m: &mut Mesh, material: Mat, [width, height]: [f32; 2], openings: &[&Opening]) -> bool {
    let half = width / 2.;
    let gap = openings.iter().find_map(|opening| {
        let (at, reach) = (m.local(opening.at.0), opening.width.0 / 2.);
        let cuts = at.z.abs() < WALL && at.x.abs() < half + reach && at.y.abs() < 0.1;
        cuts.then_some([(at.x - reach).max(-half), (at.x + reach).min(half), opening.height.0])
    });
    let [from, to, top] = gap.unwrap_or([half, half, 0.]);
    for [left, right, bottom] in [[-half, from, 0.], [from, to, top], [to, half, 0.]] {
        if right - left > 0.01 && bottom < height {
            let uv = [left / width + 0.5, 0., right / width + 0.5, 1. - bottom / height];
            m.card(material, v((left + right) / 2., bottom, 0.), [right - left, height - bottom], uv);
        }
    }
    from < 1.1 && to > -1.1 && gap.is_some()
}

/// Paves an area in patches, each a node of its own so that those out of sight are culled.
fn pave(m: &mut Mesh, name: &str, area: Area, y: f32, material: Mat) {
    let (corner, size) = (area.0[0] + Y * y, area.size(0.));
    let counts = size.map(|metres| (metres / 8.).ceil().max(1.));
    for (i, j) in positions([0, 0, counts.x as i32, counts.z as i32]) {
        let point = |(di, dj): (i32, i32)| size * v((i + di) as f32 / counts.x, 0., (j + dj) as f32 / counts.z);
        let [low, high] = [(0, 0), (1, 1)].map(point);
        // A carriageway's texture spans it from kerb to kerb.
        let across = if material.name == STREET.name { size.x } else { material.metres };
        let uv = [low.x / across, low.z / material.metres, high.x / across, high.z / material.metres];
        m.begin(name, ORIGIN, Value::Null);
        m.quad(material, [(0, 1), (1, 1), (1, 0), (0, 0)].map(|step| corner + point(step)), uv);
    }
}

/// Calls `build` at the foot of each bay round an area, facing out or in, with the bay's width.
fn around(m: &mut Mesh, area: Area, inward: bool, mut build: impl FnMut(&mut Mesh, f32)) {
    let size = area.size(0.);
    for (side, (length, depth)) in [(size.x, size.z), (size.z, size.x)].repeat(2).into_iter().enumerate() {
        let bays = (length / 3.).round().max(1.);
        for bay in 0..bays as i32 {
            let foot = v(((bay as f32 + 0.5) / bays - 0.5) * length, 0., depth * if inward { -0.5 } else { 0.5 });
            m.at(area.middle(0.), side as f32 * 90., |m| m.at(foot, 0., |m| build(m, length / bays)));
        }
    }
}

impl Road {
    pub fn build(&self, m: &mut Mesh) {
        let material = match self.paving {
            Paving::Street => STREET,
            Paving::Cobbles => COBBLES,
            Paving::Flags => FLAGS,
            Paving::Dirt => DIRT,
        };
        pave(m, "road", self.area, 0., material);
    }
}

impl Stair {
    /// The front, left, bottom and the back, right, top of each step, from the foot and climbing towards +z.
    pub fn steps(&self) -> impl Iterator<Item = [V3; 2]> {
        let (step, half) = (v(0., self.rise.0, self.run.0) * (1. / self.steps.0 as f32), v(self.width.0 / 2., 0., 0.));
        (0..self.steps.0).map(move |i| [step * i as f32 - half, step * (i + 1) as f32 + half])
    }

    pub fn build(&self, m: &mut Mesh) {
        for (i, [low, high]) in self.steps().enumerate() {
            let (left, edge) = (i as f32 * 0.37, 22. / 32.);
            let right = left + self.width.0 / STEP.metres;
            let line = |y, z| [v(high.x, y, z), v(low.x, y, z)];
            let ([a, b], [c, d], [e, f]) = (line(low.y, low.z), line(high.y, low.z), line(high.y, high.z));
            // The cells are set by hand: a step is too shallow to need them as fine as a wall's.
            for (lower, upper, top, bottom) in [([a, b], [c, d], edge, 1.), ([c, d], [e, f], 0., edge)] {
                for [s, t] in [[0., 0.5], [0.5, 1.]] {
                    let point = |line: [V3; 2], s: f32, y| (line[0].mix(line[1], s), [left + (right - left) * s, y]);
                    let corners = [(lower, s, bottom), (lower, t, bottom), (upper, t, top), (upper, s, top)];
                    m.polygon(STEP, &corners.map(|(line, s, y)| point(line, s, y)));
                }
            }
        }
    }
}

impl Block {
    pub fn build(&self, m: &mut Mesh) {
        let ([foot, upper], top) = (materials(self.walls), self.top.0);
        m.begin("masonry", ORIGIN, Value::Null);
        let tiers = (top / 3.).round().max(1.);
        around(m, self.area, false, |m, width| {
            for tier in 0..tiers as i32 {
                let material = if tier == 0 { foot } else { upper };
                m.card(material, Y * (top * tier as f32 / tiers), [width, top / tiers], WHOLE);
            }
            if self.battlements {
                for x in [-0.25, 0.25] {
                    let merlon = sides(v(x * width, top, -0.25), v(width * 0.3, 0.8, 0.5));
                    merlon[..5].iter().for_each(|side| m.tiled(upper, *side));
                }
            }
        });
        pave(m, "terrace", self.area, top, FLAGS);
    }
}

impl Railing {
    /// Too tall to jump, with its kerb on the far side so as to give no foothold. That is the left, seen from `from`.
    pub fn build(&self, m: &mut Mesh) {
        let span = self.to.0 - self.from.0;
        let (length, posts) = (span.length(), (span.length() / 4.).ceil());
        m.at(self.from.0, (-span.z).atan2(span.x).to_degrees(), |m| {
            m.card(RAILING, v(length / 2., 0., 0.), [length, 1.45], [0., 0., (length / 1.4).round().max(1.), 1.]);
            m.block(FLAGS, v(length / 2., -0.3, -0.16), v(length, 0.5, 0.3));
            for i in 0..=posts as i32 {
                let outline = [[0.26, -0.3], [0.26, 1.5], [0., 1.85]];
                m.lathe(ASHLAR, v(length * i as f32 / posts, 0., -0.15), 4, 0.5, &outline);
            }
        });
    }
}

impl Room {
    pub fn build(&self, m: &mut Mesh, openings: &[&Opening]) {
        let (height, size) = (self.height.0, self.area.size(self.height.0));
        pave(m, "floorboards", self.area, 0., FLOOR);
        m.begin("interior", ORIGIN, Value::Null);
        around(m, self.area, true, |m, width| _ = pierced(m, PANELLING, [width, height], openings));
        m.at(self.area.middle(height), 0., |m| {
            let ceiling = sides(ORIGIN, size)[5];
            // Seen at a slant and between the joists, it can do with coarser cells than the floor.
            m.coarsely(|m| m.tiled(DEAL, ceiling));
            let joists = (size.z / 1.8).round();
            for i in 1..joists as i32 {
                let end = v(size.x / 2., -0.1, (i as f32 / joists - 0.5) * size.z);
                m.coarsely(|m| m.beam(OAK, end * v(-1., 1., 1.), end, 0.26));
            }
        });
        let reach = size + v(WALL, 0.4, WALL);
        m.volume(&format!("room:{}", self.name), self.area.middle(height / 2.), reach, Value::Null);
        let light = json!({"brightness": self.darkness.0});
        m.volume(&format!("zone:{}", self.name), self.area.middle(height / 2.), reach, light);
    }
}

impl Opening {
    pub fn build(&self, m: &mut Mesh) {
        let (width, height) = (self.width.0, self.height.0);
        m.begin("doorway", ORIGIN, Value::Null);
        m.tiled(FLAGS, sides(Y * -1., v(width, 1., WALL))[4]);
        for x in [-1., 1.] {
            let jamb = sides(v(x * (width / 2. + 0.1), 0., 0.), v(0.24, height, WALL + 0.14));
            m.coarsely(|m| jamb[..4].iter().for_each(|side| m.tiled(OAK, *side)));
        }
        m.coarsely(|m| m.block(OAK, Y * (height - 0.02), v(width + 0.7, 0.3, WALL + 0.2)));
        if let Some(name) = &self.door {
            let extras = json!({"swing": -95, "seconds": 0.8, "both_ways": true});
            m.begin(&format!("door:{name}"), v(width / 2. - 0.03, 0., 0.), extras);
            let leaf = sides(Y * 0.01, v(width - 0.04, height - 0.03, 0.08));
            m.quad(DOOR, leaf[0], [1., 0., 0., 1.]);
            m.quad(DOOR, leaf[2], WHOLE);
            [1, 3, 4].into_iter().for_each(|side| m.tiled(OAK, leaf[side]));
        }
    }
}

impl Lift {
    /// A platform in a timber tower, entered from the south below and left to the north above.
    pub fn build(&self, m: &mut Mesh) {
        const DECK: f32 = 0.1;
        let (size, top) = (self.area.size(DECK), self.rise.0 + 3.2);
        m.begin("hoist", ORIGIN, Value::Null);
        let (x, z) = (size.x / 2. + 0.13, size.z / 2. + 0.13);
        let posts = [v(-x, 0., 0.25 - z), v(-x, 0., z), v(x, 0., z), v(x, 0., 0.25 - z)];
        m.coarsely(|m| {
            posts.iter().for_each(|&post| m.beam(OAK, post, post + Y * top, 0.24));
            let tiers = ((top - 3.) / 3.).ceil();
            for (side, tier) in positions([0, 0, 3, tiers as i32]) {
                let (floor, up) = (Y * (3. + (top - 3.) * tier as f32 / tiers), Y * ((top - 3.) / tiers));
                let [a, b] = [side, side + 1].map(|i| posts[i as usize] + floor);
                m.beam(OAK, a, b, 0.2);
                let (from, to) = if tier % 2 == 0 { (a, b) } else { (b, a) };
                m.beam(OAK, from, to + up, 0.14);
                // The bars keep a rider from leaping onto the roofs.
                m.quad(RAILING, [a, b, b + up, a + up], [0., 0.45, 2., 0.85]);
            }
        });
        m.card(WHEEL, v(0., top - 0.7, z + 0.2), [1.5, 1.5], WHOLE);
        for turn in [0., 180.] {
            m.at(Y * top, turn, |m| pitch(m, TILES, OAK, v(x + 0.1, 1.4, z + 0.1), true));
        }
        m.begin(&format!("lift:{}", self.name), ORIGIN, json!({"rise": self.rise.0, "seconds": 5, "wait": 1}));
        let deck = sides(ORIGIN, size);
        deck.iter().enumerate().for_each(|(i, side)| m.tiled(if i == 4 { FLOOR } else { OAK }, *side));
    }
}
