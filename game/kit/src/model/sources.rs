//! A level's lamps and zones, and how much of them reaches a point.

use super::rays::{Caster, Casters, Passage};
use crate::light::{Pattern, Point, Zone};
use crate::nodes::{lineage, triangles, volume};
use rushlight_api::Vec3;
use rushlight_api::pack::{Model, ModelNode, ModelPart, Properties, Role};

/// Triangles that lie wholly this near to a lamp are its housing, and cast no shadow.
const HOUSING: f32 = 0.4;
/// A lamp shines from the corners of a tetrahedron this size, which softens its shadows.
const BULB: f32 = 0.14;
const DEFAULT_RADIUS: f32 = 8.0;
/// Lets a floor some way under a lamp reach the lamp's own level.
const GAIN: f32 = 1.3;
/// The way to the moon.
pub(super) const MOON: Vec3 = Vec3::new(-0.48, 0.7, 0.529);
/// Anything farther than this does not hide the moon.
const SKY: f32 = 30.0;

pub(super) struct Lamp {
    pub position: Vec3,
    pub point: Point,
    radius: f32,
    bulb: [Vec3; 4],
}

/// Everything that gives or stops light.
pub(super) struct Sources {
    pub lamps: Vec<Lamp>,
    /// Smallest first, and last of all the one for whatever is in no box.
    pub zones: Vec<Zone>,
    /// The node of each zone but that last.
    zone_nodes: Vec<usize>,
    pub casters: Casters,
}

impl Sources {
    pub fn of(model: Model) -> Self {
        let mut zones: Vec<_> = model.with_role(Role::Zone).collect();
        zones.sort_by(|a, b| volume(a).total_cmp(&volume(b)));

        let lamps: Vec<_> = model.with_role(Role::Lamp).filter(|lamp| lamp.position().is_finite()).collect();
        let casters = Casters::new(casters(model, &lamps.iter().map(|lamp| lamp.position()).collect::<Vec<_>>()));
        Self {
            lamps: lamps.into_iter().map(|lamp| Lamp::new(lamp, &casters)).collect(),
            zones: zones.iter().map(|zone| zone.properties()).chain([model.properties()]).map(zone).collect(),
            zone_nodes: zones.iter().map(|zone| zone.index()).collect(),
            casters,
        }
    }

    /// The number of the smallest zone that holds `place`.
    pub fn zone_at(&self, model: Model, place: Vec3) -> usize {
        self.find_zone(model, &|zone| zone.contains(place)).unwrap_or(self.zone_nodes.len())
    }

    /// The number of the zone that `node`, or else its nearest ancestor, asks for by name.
    pub fn zone_of(&self, model: Model, node: ModelNode) -> Option<usize> {
        let name = lineage(node).find_map(|node| node.properties().text("zone"))?;
        self.find_zone(model, &|zone| zone.label() == name)
    }

    fn find_zone(&self, model: Model, is_wanted: &dyn Fn(ModelNode) -> bool) -> Option<usize> {
        self.zone_nodes.iter().position(|&node| model.node_at(node).is_some_and(is_wanted))
    }

    /// Reports each share of a lamp's light that gets to `place`: the lamp's number, the door that it must pass, and
    /// the share. A surface has a `normal`; something in mid-air takes light from all around.
    pub fn shine(&self, place: Vec3, normal: Option<Vec3>, report: &mut dyn FnMut(usize, Option<u32>, f32)) {
        for (number, lamp) in self.lamps.iter().enumerate() {
            let way = lamp.position - place;
            let room = 1.0 - way.dot(way) / (lamp.radius * lamp.radius);
            if room.is_nan() || room <= 0.0 {
                continue;
            }
            // Flatter than a cosine, for the light that bounces: the wall behind a lamp is not left dark.
            let facing = normal.map_or(1.0, |normal| normal.dot(way.normalized()));
            let share = GAIN * room * room * (0.45 + 0.55 * facing).min(0.45 + 2.5 * facing);
            if share < 0.01 {
                continue;
            }
            let passages = lamp.bulb.map(|corner| self.casters.between(place, corner));
            for (at, passage) in passages.iter().enumerate().filter(|&(at, new)| !passages[..at].contains(new)) {
                let rays = passages[at..].iter().filter(|&other| other == passage).count() as f32;
                match *passage {
                    Passage::Clear => report(number, None, share * rays / 4.0),
                    Passage::Door(door) => report(number, Some(door), share * rays / 4.0),
                    Passage::Blocked => {}
                }
            }
        }
    }

    pub fn sees_moon(&self, place: Vec3) -> bool {
        self.casters.between(place, place + MOON * SKY) == Passage::Clear
    }
}

impl Lamp {
    fn new(node: ModelNode, casters: &Casters) -> Self {
        let (position, properties) = (node.position(), node.properties());
        let bulb = [(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)].map(|corner| {
            let corner = position + Vec3::from(corner) * BULB;
            // A lamp on a wall must not poke through it.
            if casters.between(position, corner) == Passage::Clear { corner } else { position }
        });
        let radius = properties.number("radius").unwrap_or(DEFAULT_RADIUS);
        Self { position, point: point(properties).unwrap_or_default(), radius, bulb }
    }
}

/// The point's brightness that `properties` give, if any.
pub(super) fn point(properties: Properties) -> Option<Point> {
    if let Some(word) = properties.number("word") {
        return Some(Point::from_word(word as i32 as u16));
    }
    let steady = properties.number("brightness").map(|level| Point::new(level as i8));
    let strength = properties.number("strength").unwrap_or(16.0) as u8;
    pattern(properties).map(|pattern| steady.unwrap_or_default().pattern(pattern, strength)).or(steady)
}

fn zone(properties: Properties) -> Zone {
    let word = properties.number("word").or(properties.number("brightness")).unwrap_or(0.0);
    pattern(properties).map_or(Zone::from_word(word as i32 as i16), Zone::animated)
}

fn pattern(properties: Properties) -> Option<Pattern> {
    Pattern::numbered(properties.number("pattern")? as u8)
}

fn casters(model: Model, lamps: &[Vec3]) -> Vec<Caster> {
    let is_opaque = |part: &ModelPart| !(part.is_unlit() || part.is_cut_out() || part.is_translucent());
    // A lift's shadow would stay behind when it left.
    let stays = |part: &ModelPart| part.node().is_visible() && part.node().within(Role::Lift).is_none();
    let mut casters = Vec::new();
    for part in model.parts().filter(is_opaque).filter(stays) {
        let door = part.node().within(Role::Door).map(|door| door.index() as u32);
        let is_housing = |corners: &[Vec3; 3]| {
            lamps.iter().any(|&lamp| corners.iter().all(|&at| (at - lamp).dot(at - lamp) < HOUSING * HOUSING))
        };
        casters.extend(triangles(part).filter(|corners| !is_housing(corners)).map(|corners| Caster { corners, door }));
    }
    casters
}
