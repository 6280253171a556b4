//! Finds the faces of houses and masonry that no camera can see.

use super::mesh::{Face, Y};
use super::plan::{Plan, items};
use crate::canvas::positions;
use crate::math::{ORIGIN, V3, v};

/// How far behind a walker the camera may be, and how far above the feet of one who jumps.
const BOOM: f32 = 3.8;
const HEADROOM: f32 = 5.8;

/// Whether a line misses all the boxes, given by their lowest and highest corners. It may graze them.
pub fn is_clear(solids: &[[V3; 2]], from: V3, to: V3) -> bool {
    let pace = (to - from).map(f32::recip);
    solids.iter().all(|&[low, high]| {
        let [a, b] = [low.map(|f| f + 0.02), high.map(|f| f - 0.02)].map(|corner| (corner - from) * pace);
        let enters = a.x.min(b.x).max(a.y.min(b.y)).max(a.z.min(b.z));
        let leaves = a.x.max(b.x).min(a.y.max(b.y)).min(a.z.max(b.z));
        enters.max(0.) > leaves.min(1.)
    })
}

/// Points spread through all the space that the camera can reach out of doors.
pub fn viewpoints(plan: &Plan) -> Vec<V3> {
    let mut ground = Vec::new();
    for road in &plan.roads {
        let (first, size) = (road.area.0[0] + v(0.2, 0., 0.2), road.area.size(0.) - v(0.4, 0., 0.4));
        let counts = size.map(|metres| (metres / 4.).ceil().max(1.));
        let grid = positions([0, 0, counts.x as i32 + 1, counts.z as i32 + 1]);
        ground.extend(grid.map(|(i, j)| first + size * v(i as f32 / counts.x, 0., j as f32 / counts.z)));
    }
    let stairs = items(&plan.stairs).flat_map(|stair| {
        let (s, c) = stair.facing.degrees().to_radians().sin_cos();
        [0., 0.5, 1.].map(|t| stair.foot.0 + v(s * stair.run.0, stair.rise.0, c * stair.run.0) * t)
    });
    let railings = items(&plan.railings).flat_map(|railing| [railing.from.0, railing.to.0]);
    for p in stairs.chain(railings).chain(plan.lifts.iter().map(|lift| lift.area.middle(lift.rise.0))) {
        ground.extend([ORIGIN, v(BOOM, 0., 0.), v(-BOOM, 0., 0.), v(0., 0., BOOM), v(0., 0., -BOOM)].map(|d| p + d));
    }
    ground.into_iter().flat_map(|p| [p + Y * HEADROOM, p + Y * 0.8]).collect()
}

pub fn is_seen(face: &Face, solids: &[[V3; 2]], viewpoints: &[V3]) -> bool {
    let middle = face.corners.iter().fold(ORIGIN, |sum, c| sum + c.position) * (1. / face.corners.len() as f32);
    let facing =
        |eye: V3| face.material.finish.two_sided || face.corners.iter().any(|c| c.normal.dot(eye - middle) > 0.);
    let targets = || face.corners.iter().map(|c| c.position.mix(middle, 0.05)).chain([middle]);
    viewpoints.iter().any(|&eye| facing(eye) && targets().any(|target| is_clear(solids, eye, target)))
}
