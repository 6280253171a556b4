//! A body and the triangles around it, for the debugger's view of collisions.

use super::sweep::Capsule;
use super::{Body, Space, from_parry, to_parry};
use crate::collision::outlines::{MOVER, SOLID};
use parry3d::bounding_volume::Aabb;
use parry3d::math::Vector;
use rushlight_api::{Vec3, debug};
use std::collections::BTreeSet;
use std::f32::consts::TAU;

/// How near to a body's middle a triangle is shown.
const NEAR: f32 = 2.0;
const RING_SIDES: u8 = 16;

pub(super) fn show(space: &Space, body: &Body) {
    if debug::wants_collisions() {
        // The capsule goes first, since a tick keeps only so many shapes.
        for (lines, color) in [(capsule(body), MOVER), (edges_near(space, body), SOLID)] {
            lines.into_iter().for_each(|[from, to]| _ = debug::line_3d(from, to).color(color).collision());
        }
    }
}

/// A ring where each round end begins, and two upright loops. The skin is left out.
pub(super) fn capsule(body: &Body) -> Vec<[Vec3; 2]> {
    let (radius, length) = (body.tuning.radius, (body.tuning.height - 2.0 * body.tuning.radius).max(0.0));
    let low = body.position() + Vec3::Y * (radius + body.tuning.skin);
    let high = low + Vec3::Y * length;
    let mut lines = Vec::new();
    for side in 0..RING_SIDES {
        let ends = [side, side + 1].map(|at| Vec3::from_yaw_pitch(TAU * f32::from(at) / f32::from(RING_SIDES), 0.0));
        lines.extend([low, high].map(|center| ends.map(|end| center + end * radius)));
        let center = if side < RING_SIDES / 2 { high } else { low };
        lines.extend([Vec3::X, Vec3::Z].map(|way| ends.map(|end| center + (way * end.z + Vec3::Y * end.x) * radius)));
    }
    lines.extend([Vec3::X, -Vec3::X, Vec3::Z, -Vec3::Z].map(|way| [low, high].map(|end| end + way * radius)));
    lines
}

/// Each once, and with doors and lifts where they now are.
pub(super) fn edges_near(space: &Space, body: &Body) -> Vec<[Vec3; 2]> {
    let middle = body.position() + Vec3::Y * (body.tuning.height / 2.0);
    let mut edges = BTreeSet::new();
    for (group, placement) in space.world.groups.iter().zip(&space.placements) {
        let placement = placement.unwrap_or_default();
        let sphere = Capsule { base: to_parry(placement.to_local(middle)), length: 0.0, radius: NEAR };
        let area = Aabb::from_half_extents(sphere.base, Vector::splat(NEAR));
        let faces = group.tree.intersect_aabb(&area).map(|face| &group.faces[face as usize].0);
        for edge in faces.filter(|face| face.gap(sphere).width < 0.0).flat_map(|face| face.triangle.edges()) {
            let [a, b] = [edge.a, edge.b].map(|end| placement.to_world(from_parry(end)).to_array().map(f32::to_bits));
            edges.insert([a.min(b), a.max(b)]);
        }
    }
    edges.into_iter().map(|ends| ends.map(|end| end.map(f32::from_bits).into())).collect()
}
