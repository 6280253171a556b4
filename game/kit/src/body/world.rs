//! Triangles, filed by place.

use super::mechanism::Mechanism;
use super::object::objects_of;
use super::sweep::Face;
use super::{Movers, Object, Space, from_parry, to_parry};
use crate::cache::source_id;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use rushlight_api::pack::Model;
use rushlight_api::{Vec3, scope};
use std::collections::BTreeMap;

/// No level reaches so far from its origin, and the square of a much greater distance would overflow.
const FARTHEST: f32 = 1e6;

/// Everything that a body can collide with.
///
/// It follows from the assets alone, so a game keeps it in a `#[serde(skip)]` field, and it is rebuilt after a reload.
#[derive(Clone, Debug, Default)]
pub struct World {
    /// Identifies the model and the data that the rest was found in.
    source: Option<u64>,
    pub(super) names: Vec<String>,
    /// One for each door and lift, and one for all that is fixed.
    pub(super) groups: Vec<Group>,
    /// The height of the lowest point that anything reaches.
    pub(super) lowest: f32,
}

/// Triangles that move as one.
#[derive(Clone, Debug)]
pub(super) struct Group {
    /// Each with the number of its object.
    pub faces: Vec<(Face, usize)>,
    pub tree: Bvh,
    pub mover: Option<Mover>,
}

#[derive(Clone, Debug)]
pub(super) struct Mover {
    pub object: usize,
    pub mechanism: Mechanism,
    /// The corners of the box around it, at rest.
    pub bounds: (Vec3, Vec3),
    /// The height of a lift's floor, at rest.
    pub deck: f32,
}

impl World {
    /// A world of plain triangles. Those with no area, or with a corner that is not finite, are left out.
    pub fn new(objects: impl IntoIterator<Item = Object>) -> Self {
        Self::file(objects.into_iter().collect())
    }

    /// Takes the solid triangles of `model` if that, or any data, has changed, and returns whether it did. Call it on
    /// every tick.
    pub fn update(&mut self, model: Model) -> bool {
        let source = Some(source_id(&model.assets(), model.name()));
        if source == self.source {
            return false;
        }
        *self = Self { source, ..Self::file(objects_of(model)) };
        true
    }

    /// The world with its doors and lifts where `movers` has them.
    pub fn at(&self, movers: &Movers) -> Space<'_> {
        let place = |group: &Group| Some(movers.placement(&self.names[group.mover.as_ref()?.object]));
        Space::new(self, self.groups.iter().map(place).collect())
    }

    fn file(objects: Vec<Object>) -> Self {
        scope!("file triangles");
        let (mut world, mut fixed) = (Self::default(), Vec::new());
        for (number, object) in objects.into_iter().enumerate() {
            let is_near = |corners: &&[Vec3; 3]| corners.iter().all(|corner| corner.length() < FARTHEST);
            let faces = object.triangles.iter().filter(is_near).filter_map(|corners| Face::new(corners.map(to_parry)));
            let faces = faces.map(|face| (face, number));
            match object.mechanism.filter(Mechanism::is_sound) {
                Some(mechanism) => world.groups.push(Group::moving(faces.collect(), number, mechanism)),
                None => fixed.extend(faces),
            }
            world.names.push(object.name);
        }
        world.groups.push(Group::new(fixed));
        let bottom = |group: &Group| {
            group.bounds().0.y + group.mover.as_ref().map_or(0.0, |mover| mover.mechanism.travel.y.min(0.0))
        };
        let filled = world.groups.iter().filter(|group| !group.faces.is_empty());
        world.lowest = filled.map(bottom).reduce(f32::min).unwrap_or(0.0);
        world
    }
}

impl Group {
    fn new(faces: Vec<(Face, usize)>) -> Self {
        let boxes: Vec<_> = faces.iter().map(|(face, _)| face.triangle.local_aabb()).collect();
        Self { faces, tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes), mover: None }
    }

    fn moving(faces: Vec<(Face, usize)>, object: usize, mechanism: Mechanism) -> Self {
        let group = Self::new(faces);
        let bounds = group.bounds();
        Self { mover: Some(Mover { object, mechanism, bounds, deck: group.deck().unwrap_or(bounds.1.y) }), ..group }
    }

    fn bounds(&self) -> (Vec3, Vec3) {
        let corners = || self.faces.iter().flat_map(|(face, _)| face.triangle.vertices()).map(|&at| from_parry(at));
        (corners().reduce(Vec3::min).unwrap_or_default(), corners().reduce(Vec3::max).unwrap_or_default())
    }

    /// The lowest broad surface that faces up: neither a roof nor a rail, nor the foot of a piston.
    fn deck(&self) -> Option<f32> {
        let mut areas = BTreeMap::<i32, f32>::new();
        for (face, _) in self.faces.iter().filter(|(face, _)| face.normal.y > 0.9) {
            *areas.entry((face.triangle.a.y * 10.0).round() as i32).or_default() += face.triangle.area();
        }
        let broadest = areas.values().copied().reduce(f32::max)?;
        areas.into_iter().find(|&(_, area)| area >= broadest / 2.0).map(|(tenths, _)| tenths as f32 / 10.0)
    }
}
