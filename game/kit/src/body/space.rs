//! Questions about the world as it now stands.

use super::mechanism::Placement;
use super::sweep::{Capsule, Face, Gap};
use super::{World, from_parry, to_parry};
use parry3d::bounding_volume::Aabb;
use parry3d::math::Vector;
use parry3d::query::{Ray, RayCast};
use rushlight_api::Vec3;

/// A [`World`] with its doors and lifts in place. [`World::at`] makes one cheaply, so make it anew on every tick.
#[derive(Clone, Debug)]
pub struct Space<'a> {
    pub(super) world: &'a World,
    /// For each group that moves.
    pub(super) placements: Vec<Option<Placement>>,
    scope: Scope<'a>,
}

/// Which triangles count, by their group's number or their object's name.
#[derive(Clone, Copy, Debug)]
pub(super) enum Scope<'a> {
    All,
    Only(usize),
    Except(usize),
    NotNamed(&'a str),
}

/// What a ray or a sphere met first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit<'a> {
    /// The object's name. In a model, that is its node's label.
    pub object: &'a str,
    /// On its surface.
    pub point: Vec3,
    /// Away from its surface, on the side that was met.
    pub normal: Vec3,
    /// How far the ray or the sphere's centre had come.
    pub distance: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Touch<'a> {
    pub object: &'a str,
    pub is_mover: bool,
    pub point: Vec3,
    pub normal: Vec3,
    /// For a sweep, the share of the motion that was made. For an overlap, its depth.
    pub amount: f32,
}

impl<'a> Space<'a> {
    pub(super) fn new(world: &'a World, placements: Vec<Option<Placement>>) -> Self {
        Self { world, placements, scope: Scope::All }
    }

    pub(super) fn within(&self, scope: Scope<'a>) -> Self {
        Self { scope, ..self.clone() }
    }

    /// The first thing on the line between two points.
    pub fn raycast(&self, from: Vec3, to: Vec3) -> Option<RayHit<'a>> {
        let point = Capsule { base: to_parry(from), length: 0.0, radius: 0.0 };
        let touch = self.least(point, to - from, &|face, point, motion, limit| {
            let hit = face.triangle.cast_local_ray_and_get_normal(&Ray::new(point.base, motion), limit, false)?;
            let point = point.base + motion * hit.time_of_impact;
            Some((hit.time_of_impact, Gap { point, normal: hit.normal, width: 0.0 }))
        });
        touch.map(|touch| touch.hit(from.distance(to)))
    }

    /// The first thing that a sphere runs into between two points. It is free to leave whatever it starts against.
    pub fn sweep_sphere(&self, from: Vec3, to: Vec3, radius: f32) -> Option<RayHit<'a>> {
        if radius <= 2.0 * super::sweep::SLACK {
            return self.raycast(from, to);
        }
        let sphere = Capsule { base: to_parry(from), length: 0.0, radius };
        self.sweep(sphere, to - from).map(|touch| touch.hit(from.distance(to)))
    }

    pub(super) fn sweep(&self, capsule: Capsule, motion: Vec3) -> Option<Touch<'a>> {
        self.least(capsule, motion, &Face::sweep)
    }

    /// Whatever reaches deepest into the capsule, if that is by more than `depth`.
    pub(super) fn overlap(&self, capsule: Capsule, depth: f32) -> Option<Touch<'a>> {
        let touch = self.least(capsule, Vec3::ZERO, &|face, capsule, _, _| {
            let gap = (!face.is_clear(capsule, Vector::ZERO, -depth)).then(|| face.gap(capsule))?;
            (gap.width < -depth).then_some((gap.width, gap))
        });
        touch.map(|touch| Touch { amount: -touch.amount, ..touch })
    }

    /// Puts each triangle near the capsule's path to `test`, in that triangle's own space, along with the least
    /// result so far. Returns the least of all that are 1 or under.
    fn least(&self, capsule: Capsule, motion: Vec3, test: Test) -> Option<Touch<'a>> {
        if !(capsule.base.is_finite() && motion.is_finite() && (capsule.length + capsule.radius).is_finite()) {
            return None;
        }
        let mut best: Option<Touch> = None;
        for (number, (group, placement)) in self.world.groups.iter().zip(&self.placements).enumerate() {
            match self.scope {
                Scope::Only(only) if only != number => continue,
                Scope::Except(except) if except == number => continue,
                _ => {}
            }
            let (base, motion) = match placement {
                Some(at) => (to_parry(at.to_local(from_parry(capsule.base))), to_parry(at.turn.inverse() * motion)),
                None => (capsule.base, to_parry(motion)),
            };
            let reach = Vector::splat(capsule.radius);
            let top = base.max(base + motion) + Vector::Y * capsule.length;
            let area = Aabb::new(base.min(base + motion) - reach, top + reach);
            for (face, object) in group.tree.intersect_aabb(&area).map(|face| &group.faces[face as usize]) {
                if matches!(self.scope, Scope::NotNamed(name) if name == self.world.names[*object]) {
                    continue;
                }
                let limit = best.map_or(1.0, |best| best.amount);
                let Some((amount, gap)) = test(face, Capsule { base, ..capsule }, motion, limit) else { continue };
                if amount < limit || (best.is_none() && amount == limit) {
                    let (point, normal) = (from_parry(gap.point), from_parry(gap.normal));
                    let (point, normal) =
                        placement.map_or((point, normal), |at| (at.to_world(point), at.turn * normal));
                    let object = &self.world.names[*object];
                    best = Some(Touch { object, is_mover: placement.is_some(), point, normal, amount });
                }
            }
        }
        best
    }
}

type Test<'a> = &'a dyn Fn(&Face, Capsule, Vector, f32) -> Option<(f32, Gap)>;

impl<'a> Touch<'a> {
    fn hit(self, length: f32) -> RayHit<'a> {
        RayHit { object: self.object, point: self.point, normal: self.normal, distance: self.amount * length }
    }
}
