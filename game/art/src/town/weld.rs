//! Turns faces into triangles with no T-junctions, at which a rasterizer would let single pixels of sky through.

use super::mesh::Face;
use crate::glb::Vertex;
use crate::math::{ORIGIN, V3};

/// How near an edge a corner must be to count as on it: a little over the step of the lattice that corners lie on.
const NEAR: f32 = 0.0015;

/// Gives each face a corner wherever another's corner touches one of its edges.
pub fn weld(faces: &mut [&mut Face]) {
    let mut points: Vec<V3> = faces.iter().flat_map(|f| &f.corners).map(|c| c.position).collect();
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)).then(a.z.total_cmp(&b.z)));
    points.dedup();
    for face in faces {
        let old = std::mem::take(&mut face.corners);
        for (i, a) in old.iter().enumerate() {
            let b = &old[(i + 1) % old.len()];
            let (from, edge) = (a.position, b.position - a.position);
            let first = points.partition_point(|p| p.x < from.x.min(b.position.x) - NEAR);
            let candidates = points[first..].iter().take_while(|p| p.x <= from.x.max(b.position.x) + NEAR);
            let (square, margin) = (edge.dot(edge), 4. * NEAR / edge.length());
            let mut touching: Vec<(f32, V3)> = candidates
                .map(|&p| ((p - from).dot(edge) / square, p))
                .filter(|&(t, p)| t > margin && t < 1. - margin && (from + edge * t - p).length() < NEAR)
                .collect();
            touching.sort_by(|a, b| a.0.total_cmp(&b.0));
            touching.dedup_by(|a, b| a.0 - b.0 < margin);
            face.corners.push(*a);
            face.corners.extend(touching.into_iter().map(|(t, position)| {
                let uv = [0, 1].map(|k| a.uv[k] + (b.uv[k] - a.uv[k]) * t);
                Vertex::new(position, a.normal.mix(b.normal, t), uv)
            }));
        }
    }
}

/// How far a polygon is from being a line: twice its area over its perimeter.
pub fn thickness(points: &[V3]) -> f32 {
    let edges = (0..points.len()).map(|i| (points[i] - points[0], points[(i + 1) % points.len()] - points[0]));
    let (area, around) =
        edges.fold((ORIGIN, 0.), |(area, around), (a, b)| (area + a.cross(b), around + (b - a).length()));
    area.length() / around
}

/// Cuts off the corner with the shortest diagonal until none is left, and never leaves or makes a sliver.
pub fn triangles(mut corners: Vec<Vertex>) -> Vec<[Vertex; 3]> {
    let mut triangles = Vec::new();
    while corners.len() > 2 {
        let n = corners.len();
        let ear = |i: usize| [i + n - 1, i, i + 1].map(|k| corners[k % n]);
        let rest = |i: usize| Vec::from_iter((1..n).map(|k| corners[(i + k) % n].position));
        let sound =
            |&i: &usize| thickness(&ear(i).map(|c| c.position)) > NEAR && (n == 3 || thickness(&rest(i)) > NEAR);
        let diagonal = |&i: &usize| (ear(i)[0].position - ear(i)[2].position).length();
        let Some(best) = (0..n).filter(sound).min_by(|a, b| diagonal(a).total_cmp(&diagonal(b))) else { break };
        triangles.push(ear(best));
        corners.remove(best);
    }
    triangles
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::v;
    use crate::town::{mesh::Mesh, textures::FLAGS};

    #[test]
    fn a_coarse_face_shares_every_edge_with_its_fine_neighbours() {
        let mut m = Mesh::new();
        for (x, y, size) in [(0., 0., 3.), (3., 0., 1.), (3., 1., 1.), (3., 2., 1.)] {
            m.card(FLAGS, v(x + size / 2., y, 0.), [size; 2], [0., 0., 1., 1.]);
        }
        weld(&mut Vec::from_iter(&mut m.faces));
        let all: Vec<_> =
            m.faces.into_iter().flat_map(|f| triangles(f.corners)).map(|t| t.map(|c| c.position)).collect();
        let edges: Vec<_> = all.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
        let open = edges.iter().filter(|&&(a, b)| !edges.contains(&(b, a)));
        assert_eq!(open.map(|&(a, b)| (b - a).length()).sum::<f32>(), 14., "only the outline of 4 by 3 is open");
        assert_eq!(all.iter().map(|&[a, b, c]| (b - a).cross(c - a).z / 2.).sum::<f32>(), 12.);
    }
}
