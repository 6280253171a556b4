//! How much of each zone and lamp every vertex of a level gets. Only their brightness changes from frame to frame.

use super::rays::Passage;
use super::sources::{self, MOON, Sources};
use crate::light::Point;
use crate::nodes::lineage;
use rushlight_api::pack::{Model, ModelPart, Role};
use rushlight_api::{OrderedMap, Transform, Vec3, scope};
use std::cell::RefCell;
use std::rc::Rc;

/// Light is measured this far off a surface, and this far in from its edges, to keep clear of its neighbours.
const LIFT: f32 = 0.03;
const INSET: f32 = 0.07;
/// How near something must be to darken a corner, and how much of the light it can take.
const CORNER_REACH: f32 = 0.9;
const CORNER_SHADE: f32 = 0.75;
const LEVELS_KEPT: usize = 4;

/// A lamp's part in the light of a vertex.
#[derive(Clone, Copy)]
pub(super) struct Beam {
    pub vertex: u32,
    pub lamp: u32,
    pub door: Option<u32>,
    pub share: f32,
}

/// The light of one part's vertices.
#[derive(Default)]
pub(super) struct Shares {
    /// For each vertex, a zone's number and the share of its light.
    pub zones: Vec<(u32, f32)>,
    pub beams: Vec<Beam>,
}

pub(super) struct BakedPart {
    pub is_visible: bool,
    /// The node of the door or lift that it moves with.
    pub mover: Option<usize>,
    /// The darkness that it adds to its zone's.
    pub point: Option<Point>,
    pub shares: Shares,
}

pub(super) struct Baked {
    pub sources: Sources,
    /// In the order of the model's parts.
    pub parts: Vec<BakedPart>,
}

thread_local! {
    /// The latest last. It follows from the assets alone, and is kept out of the game's state so that rewinding,
    /// which replaces the state, does not cast every ray again. It goes when the game's thread ends.
    static CACHE: RefCell<Vec<(u64, Rc<Baked>)>> = const { RefCell::new(Vec::new()) };
}

impl Baked {
    pub fn of(model: Model) -> Rc<Self> {
        CACHE.with_borrow_mut(|cache| {
            let key = model.content_id();
            let known = cache.iter().position(|entry| entry.0 == key).map(|at| cache.remove(at).1);
            let baked = known.unwrap_or_else(|| Rc::new(Self::new(model)));
            if cache.len() == LEVELS_KEPT {
                cache.remove(0);
            }
            cache.push((key, baked.clone()));
            baked
        })
    }

    fn new(model: Model) -> Self {
        scope!("bake light");
        let sources = Sources::of(model);
        let mut welds = Welds::default();
        let (mut parts, mut spots) = (Vec::new(), Vec::new());
        for part in model.parts() {
            let node = part.node();
            let mover = node.within(Role::Door).or(node.within(Role::Lift)).map(|mover| mover.index());
            let point = lineage(node).filter(|node| node.role() != Some(Role::Lamp));
            let point = point.filter_map(|node| sources::point(node.properties())).next();
            let is_visible = node.is_visible();
            let mut own = Vec::new();
            if is_visible && !part.is_unlit() {
                let named = sources.zone_of(model, node);
                for ((&position, &normal), inward) in part.positions().iter().zip(part.normals()).zip(inward(part)) {
                    let zone = named.unwrap_or_else(|| sources.zone_at(model, probe(position, normal, inward)));
                    let spot = Spot::new(position, normal, zone, mover, part.is_two_sided());
                    own.push(welds.join(&sources, spot, Weld { position, normal, inward, ..Weld::default() }));
                }
            }
            parts.push(BakedPart { is_visible, mover, point, shares: Shares::default() });
            spots.push(own);
        }
        for (spot, weld) in &mut welds.all {
            weld.measure(&sources, spot.is_two_sided, spot.mover.is_none());
        }
        for (part, spots) in parts.iter_mut().zip(spots) {
            spots.into_iter().map(|at| &welds.all[at]).for_each(|(spot, weld)| part.shares.push(spot.zone, weld));
        }
        Self { sources, parts }
    }

    /// The light of a door's or a lift's `part`, which `transform` has taken away from where it was baked.
    pub fn moved(&self, model: Model, part: ModelPart, transform: Transform) -> Shares {
        let (mut shares, named) = (Shares::default(), self.sources.zone_of(model, part.node()));
        for ((&position, &normal), inward) in part.positions().iter().zip(part.normals()).zip(inward(part)) {
            let (position, normal) = (transform.point(position), transform.normal(normal));
            let mut weld = Weld { position, normal, inward: transform.vector(inward), ..Weld::default() };
            weld.measure(&self.sources, part.is_two_sided(), false);
            let zone = named.unwrap_or_else(|| self.sources.zone_at(model, probe(position, normal, weld.inward)));
            shares.push(zone, &weld);
        }
        shares
    }
}

impl Shares {
    fn push(&mut self, zone: usize, weld: &Weld) {
        let vertex = self.zones.len() as u32;
        self.zones.push((zone as u32, weld.ambient));
        self.beams.extend(weld.beams.iter().map(|&beam| Beam { vertex, ..beam }));
    }
}

/// Vertices that agree in this are lit as one, so that no seam shows between parts or at the edge of a texture.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Spot {
    position: [i32; 3],
    normal: [i8; 3],
    zone: usize,
    mover: Option<usize>,
    is_two_sided: bool,
}

impl Spot {
    fn new(position: Vec3, normal: Vec3, zone: usize, mover: Option<usize>, is_two_sided: bool) -> Self {
        let position = position.to_array().map(|along| (along * 512.0).round() as i32);
        Self {
            position,
            normal: normal.to_array().map(|along| (along * 16.0).round() as i8),
            zone,
            mover,
            is_two_sided,
        }
    }
}

#[derive(Default)]
struct Welds {
    all: Vec<(Spot, Weld)>,
    /// The welds at each spot, with where their first vertices are measured.
    filed: OrderedMap<Spot, Vec<(usize, Vec3)>>,
}

impl Welds {
    /// Returns the number of the weld that `vertex` becomes part of. Floors that meet under a thin wall stay apart.
    fn join(&mut self, sources: &Sources, spot: Spot, vertex: Weld) -> usize {
        const MOST_TRIED: usize = 8;
        let (place, known) =
            (probe(vertex.position, vertex.normal, vertex.inward), self.filed.entry(spot).or_default());
        let is_in_sight = |known: &&(usize, Vec3)| sources.casters.between(place, known.1) == Passage::Clear;
        if let Some(&(at, _)) = known.iter().take(MOST_TRIED).find(is_in_sight) {
            self.all[at].1.inward += vertex.inward;
            return at;
        }
        known.push((self.all.len(), place));
        self.all.push((spot, vertex));
        self.all.len() - 1
    }
}

#[derive(Default)]
struct Weld {
    position: Vec3,
    normal: Vec3,
    inward: Vec3,
    ambient: f32,
    beams: Vec<Beam>,
}

impl Weld {
    fn measure(&mut self, sources: &Sources, is_two_sided: bool, has_corners: bool) {
        let place = probe(self.position, self.normal, self.inward);
        // A leaf or a cloth has one level for both of its sides, so it takes light from all around.
        let normal = Some(self.normal).filter(|_| !is_two_sided);
        let open = normal.filter(|_| has_corners).map_or(1.0, |normal| openness(sources, place, normal));
        let moon = normal.map_or(0.5, |normal| normal.dot(MOON));
        let moon = if moon > 0.0 && sources.sees_moon(place) { moon } else { 0.0 };
        // An open floor under the moon has exactly its zone's light.
        self.ambient = (0.6 + 0.12 * normal.map_or(0.0, |normal| normal.y) + 0.4 * moon) * open;
        sources.shine(place, normal, &mut |lamp, door, share| {
            self.beams.push(Beam { vertex: 0, lamp: lamp as u32, door, share: share * (0.3 + 0.7 * open) });
        });
    }
}

fn probe(position: Vec3, normal: Vec3, inward: Vec3) -> Vec3 {
    position + normal * LIFT + inward.at_most(1.0) * INSET
}

/// For each vertex, the way into its triangles, weighted by their angles. It is zero in the middle of a flat surface.
fn inward(part: ModelPart) -> Vec<Vec3> {
    let (positions, mut inward) = (part.positions(), vec![Vec3::ZERO; part.positions().len()]);
    for &[a, b, c] in part.triangles() {
        for corners in [[a, b, c], [b, c, a], [c, a, b]] {
            if let [Some(&at), Some(&next), Some(&last)] = corners.map(|corner| positions.get(corner as usize)) {
                let (first, second) = ((next - at).normalized(), (last - at).normalized());
                inward[corners[0] as usize] += (first + second).normalized() * first.distance(second);
            }
        }
    }
    inward
}

/// 1 in the open, and less in a corner. Every vertex casts the same rays, since random ones would mottle a wall.
fn openness(sources: &Sources, place: Vec3, normal: Vec3) -> f32 {
    const RAYS: [(f32, f32); 8] =
        [(1.5, 0.6), (-0.6, 1.5), (-1.5, -0.6), (0.6, -1.5), (0.35, 0.8), (-0.8, 0.35), (-0.35, -0.8), (0.8, -0.35)];
    let across = normal.cross(if normal.y.abs() < 0.9 { Vec3::Y } else { Vec3::X }).normalized();
    let along = normal.cross(across);
    let is_blocked = |&(x, y): &(f32, f32)| {
        let way = (normal + across * x + along * y).normalized();
        sources.casters.between(place, place + way * CORNER_REACH) == Passage::Blocked
    };
    1.0 - CORNER_SHADE * RAYS.into_iter().filter(is_blocked).count() as f32 / RAYS.len() as f32
}
