//! What both lighting and the body ask of a model's nodes.

use rushlight_api::Vec3;
use rushlight_api::pack::{ModelNode, ModelPart};

/// `node`, its parent, and so on.
pub(crate) fn lineage(node: ModelNode) -> impl Iterator<Item = ModelNode> {
    std::iter::successors(Some(node), |node| node.parent())
}

/// Of the box around `node`.
pub(crate) fn volume(node: &ModelNode) -> f32 {
    let (min, max) = node.bounds();
    (max.x - min.x) * (max.y - min.y) * (max.z - min.z)
}

/// The corners of each of `part`'s triangles.
pub(crate) fn triangles(part: ModelPart<'_>) -> impl Iterator<Item = [Vec3; 3]> {
    let positions = part.positions();
    part.triangles().iter().filter_map(move |triangle| {
        let [a, b, c] = triangle.map(|corner| positions.get(corner as usize).copied());
        Some([a?, b?, c?])
    })
}
