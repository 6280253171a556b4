//! The meshes that no model supplies: a contact shadow, and a capsule.

use rushlight_api::prelude::*;
use std::f32::consts::{FRAC_PI_2, TAU};

const SIDES: u32 = 12;

fn around(side: u32) -> Vec3 {
    Vec3::from_yaw_pitch(TAU * side as f32 / SIDES as f32, 0.0)
}

/// Darkens the ground at `center`, by faint discs that overlap toward the middle. `strength` is from 0 to 1.
#[track_caller]
pub(super) fn shadow(group: &mut RenderGroup, center: Vec3, radius: f32, strength: f32) {
    // Enough to stay out of the ground in the depth buffer.
    const HOVER: f32 = 0.015;
    let rim: [Vec3; SIDES as usize] = std::array::from_fn(|side| around(side as u32));
    let fan: [[u32; 3]; SIDES as usize - 2] = std::array::from_fn(|at| [0, at as u32 + 1, at as u32 + 2]);
    let black = group.nearest(0);
    for share in [1.0, 0.9, 0.8, 0.7, 0.58, 0.45] {
        let disc = Transform::at(center + Vec3::Y * HOVER).scaled(radius * share);
        let mesh = Mesh::new(&rim, &fan).named("shadow");
        // Partly the dark colour, like every other shadow.
        group.solid_mesh(mesh, disc, black).light(Light::Level(14)).opacity(0.13 * strength);
    }
}

/// The positions, normals and triangles of a capsule that stands on the origin.
pub(super) fn capsule(height: f32, radius: f32) -> (Vec<Vec3>, Vec<Vec3>, Vec<[u32; 3]>) {
    const BANDS: u32 = 3;
    let (mut positions, mut normals, mut triangles) = (Vec::new(), Vec::new(), Vec::new());
    for ring in 0..2 * (BANDS + 1) {
        let (center, bands) = if ring <= BANDS { (radius, ring) } else { (height - radius, ring - 1) };
        let pitch = FRAC_PI_2 * (bands as f32 / BANDS as f32 - 1.0);
        for side in 0..SIDES {
            let normal = around(side) * math::cos(pitch) + Vec3::Y * math::sin(pitch);
            positions.push(Vec3::Y * center + normal * radius);
            normals.push(normal);
            if ring > 0 {
                let (here, next) = (ring * SIDES + side, ring * SIDES + (side + 1) % SIDES);
                triangles.extend([[here - SIDES, next - SIDES, next], [here - SIDES, next, here]]);
            }
        }
    }
    (positions, normals, triangles)
}
