//! Collects the town's faces, cut small enough near lamps for light at the vertices to look smooth.

use super::sight::is_clear;
use super::textures::Mat;
use crate::glb::{Node, Vertex, turn};
use crate::math::{ORIGIN, Pose, V3, v};
use serde_json::{Value, json};
use std::f32::consts::TAU;

pub const Y: V3 = v(0., 1., 0.);
/// Left, top, right and bottom of a whole texture.
pub const WHOLE: [f32; 4] = [0., 0., 1., 1.];

/// A convex polygon.
pub struct Face {
    pub material: Mat,
    pub corners: Vec<Vertex>,
    /// An index into [`Mesh::nodes`].
    pub node: usize,
}

impl Face {
    /// Whether it is more than a strip or a facet of something small.
    pub fn is_broad(&self) -> bool {
        super::weld::thickness(&Vec::from_iter(self.corners.iter().map(|c| c.position))) > 0.3
    }
}

pub struct Mesh {
    pub faces: Vec<Face>,
    pub nodes: Vec<Node>,
    /// The lowest and highest corners of boxes that hide any face within them.
    pub solids: Vec<[V3; 2]>,
    /// Where the lamps are.
    pub lamps: Vec<V3>,
    /// How many times the usual size the cells are.
    coarseness: f32,
    pose: Pose,
    node: usize,
}

impl Mesh {
    pub fn new() -> Mesh {
        Mesh {
            faces: vec![],
            nodes: vec![],
            solids: vec![],
            lamps: vec![],
            coarseness: 1.,
            pose: Pose::at(ORIGIN),
            node: 0,
        }
    }

    pub fn world(&self, p: V3) -> V3 {
        self.pose.origin + self.pose.rotate(p)
    }

    pub fn local(&self, p: V3) -> V3 {
        self.pose.local(p)
    }

    /// Runs `build` with larger cells, for things too thin or plain to show fine light.
    pub fn coarsely(&mut self, build: impl FnOnce(&mut Mesh)) {
        let outer = std::mem::replace(&mut self.coarseness, 2.);
        build(self);
        self.coarseness = outer;
    }

    /// Hides the faces that are later built within a box, given by opposite corners.
    pub fn fill(&mut self, corners: [V3; 2]) {
        let [a, b] = corners.map(|p| self.world(p));
        let (middle, half) = (a.mix(b, 0.5), (b - a).map(f32::abs) * 0.5);
        self.solids.push([middle - half, middle + half]);
    }

    /// Adds a node that stands for a box.
    pub fn volume(&mut self, name: &str, middle: V3, size: V3, extras: Value) {
        self.nodes.push(Node { translation: self.world(middle), scale: size * 0.5, extras, ..Node::named(name) });
    }

    /// Runs `build` with the origin moved, and +z turned towards +x.
    pub fn at(&mut self, origin: V3, degrees: f32, build: impl FnOnce(&mut Mesh)) {
        let (outer, (s, c)) = (self.pose, degrees.to_radians().sin_cos());
        self.pose = outer.then(Pose { origin, axes: [v(c, 0., -s), Y, v(s, 0., c)] });
        build(self);
        self.pose = outer;
    }

    /// Starts the node that the next faces belong to. A node is the unit of culling.
    pub fn begin(&mut self, name: &str, origin: V3, extras: Value) {
        self.node = self.nodes.len();
        self.mark(name, origin, 0., extras);
    }

    /// Adds a node with no faces.
    pub fn mark(&mut self, name: &str, at: V3, degrees: f32, extras: Value) {
        let rotation = turn(Y, degrees.to_radians());
        self.nodes.push(Node { translation: self.world(at), rotation, extras, ..Node::named(name) });
    }

    /// Asks the game for a billboard, `flame` or `glow`.
    pub fn billboard(&mut self, sprite: &str, at: V3, size: f32) {
        self.mark(&format!("anchor:{sprite}-{}", self.nodes.len()), at, 0., json!({"size": size}));
    }

    pub fn is_buried(&self, p: V3) -> bool {
        self.solids.iter().any(|solid| holds(solid, self.world(p)))
    }

    /// How far the nearest lamp that shines on a point is.
    pub fn gloom(&self, p: V3) -> f32 {
        let p = self.world(p);
        let shining = self.lamps.iter().filter(|&&lamp| (lamp - p).length() < 15. && is_clear(&self.solids, lamp, p));
        shining.map(|&lamp| (lamp - p).length()).fold(f32::MAX, f32::min)
    }

    /// Adds a face, unless nobody could see it.
    pub fn face(&mut self, material: Mat, corners: &[Vertex]) {
        // On a lattice, corners that were reached by different sums become the same point.
        let place = |c: &Vertex| Vertex {
            position: self.world(c.position).map(|f| (f * 1024.).round() / 1024.),
            normal: self.pose.rotate(c.normal).map(|f| (f * 1024.).round() / 1024.),
            ..*c
        };
        let mut corners: Vec<Vertex> = corners.iter().map(place).collect();
        corners.dedup_by_key(|c| c.position);
        if corners[0].position == corners[corners.len() - 1].position {
            corners.pop();
        }
        let middle = corners.iter().fold(ORIGIN, |sum, c| sum + c.position) * (1. / corners.len().max(1) as f32);
        let hides = |solid| corners.iter().all(|c| holds(solid, c.position.mix(middle, 0.02) + c.normal * 0.03));
        if corners.len() > 2 && !self.solids.iter().any(hides) {
            self.faces.push(Face { material, corners, node: self.node });
        }
    }

    /// A flat face from points and their texture coordinates.
    pub fn polygon(&mut self, material: Mat, points: &[(V3, [f32; 2])]) {
        let normal = (points[1].0 - points[0].0).cross(points[2].0 - points[0].0).unit();
        self.face(material, &Vec::from_iter(points.iter().map(|&(p, uv)| Vertex::new(p, normal, uv))));
    }

    /// A face from its bottom left corner round to its top left, cut into cells.
    pub fn quad(&mut self, material: Mat, [a, b, c, d]: [V3; 4], [left, top, right, bottom]: [f32; 4]) {
        let at = |s: f32, t: f32| a.mix(b, s).mix(d.mix(c, s), t);
        let gloom = (0..25).map(|i| self.gloom(at((i % 5) as f32 / 4., (i / 5) as f32 / 4.))).fold(f32::MAX, f32::min);
        let cell = match gloom {
            _ if material.finish.unlit => f32::MAX,
            _ if material.finish.cut_out || (b - a).length().min((d - a).length()) < 0.55 => 3. + gloom.min(9.) / 2.,
            ..4. if (b - a).cross(d - a).unit().y > 0.99 => 1.15,
            ..1.5 => 1.2,
            ..4.5 => 1.6,
            ..7.5 => 3.,
            _ => 12.,
        };
        let count = |edge: V3| (edge.length() / (cell * self.coarseness) - 0.21).ceil().max(1.);
        let (columns, rows, normal) = (count(b - a), count(d - a), (c - a).cross(d - b).unit());
        for (i, j) in crate::canvas::positions([0, 0, columns as i32, rows as i32]) {
            let corner = |(di, dj): (i32, i32)| {
                let (s, t) = ((i + di) as f32 / columns, (j + dj) as f32 / rows);
                Vertex::new(at(s, t), normal, [left + (right - left) * s, bottom + (top - bottom) * t])
            };
            self.face(material, &[(0, 0), (1, 0), (1, 1), (0, 1)].map(corner));
        }
    }

    /// A quad whose texture repeats at its own size, and runs on into its neighbours.
    pub fn tiled(&mut self, material: Mat, corners @ [a, b, _, d]: [V3; 4]) {
        let (across, up) = ((b - a).unit(), (d - a).unit());
        self.quad(
            material,
            corners,
            [a.dot(across), -d.dot(up), b.dot(across), -a.dot(up)].map(|f| f / material.metres),
        );
    }

    /// An upright picture that faces +z, standing on the middle of its lower edge.
    pub fn card(&mut self, material: Mat, foot: V3, [width, height]: [f32; 2], uv: [f32; 4]) {
        let corner = |(x, y): (f32, f32)| foot + v(x * width, y * height, 0.);
        self.quad(material, [(-0.5, 0.), (0.5, 0.), (0.5, 1.), (-0.5, 1.)].map(corner), uv);
    }

    /// Pictures that cross each other, for plants.
    pub fn star(&mut self, material: Mat, foot: V3, size: [f32; 2], count: i32) {
        for i in 0..count {
            self.at(foot, 20. + 180. * i as f32 / count as f32, |m| m.card(material, ORIGIN, size, WHOLE));
        }
    }

    /// A box standing on the middle of its base. It has no bottom if that is on the ground.
    pub fn block(&mut self, material: Mat, foot: V3, size: V3) {
        for side in &sides(foot, size)[..if foot.y > 0. { 6 } else { 5 }] {
            self.tiled(material, *side);
        }
    }

    /// A square bar with open ends.
    pub fn beam(&mut self, material: Mat, from: V3, to: V3, width: f32) {
        let along = (to - from).unit();
        let x = if along.y.abs() > 0.999 { v(1., 0., 0.) } else { Y.cross(along).unit() } * (width / 2.);
        let y = along.cross(x);
        let ring = [x + y, y - x, ORIGIN - x - y, x - y];
        for i in 0..4 {
            let (p, q) = (ring[i], ring[(i + 1) % 4]);
            let uv = [0.02, 0., 0.23, (to - from).length() / material.metres];
            self.quad(material, [from + p, from + q, to + q, to + p], uv);
        }
    }

    /// Spins an outline of radii and heights, given from the bottom up. The texture goes round `repeats` times.
    pub fn lathe(&mut self, material: Mat, foot: V3, sides: i32, repeats: f32, outline: &[[f32; 2]]) {
        let length = |pair: &[[f32; 2]]| (pair[1][0] - pair[0][0]).hypot(pair[1][1] - pair[0][1]);
        let total: f32 = outline.windows(2).map(length).sum();
        // Masonry and roofing keep their size, and anything else is stretched to fit.
        let (span, mut done) = (if material.metres > 1. { material.metres } else { total }, 0.);
        let outward = |pair: &[[f32; 2]]| v(pair[1][1] - pair[0][1], pair[0][0] - pair[1][0], 0.).unit();
        let normals: Vec<V3> = outline.windows(2).map(outward).collect();
        for (i, pair) in outline.windows(2).enumerate() {
            // A gentle bend is shaded as a curve, and a sharp one as an edge.
            let bend = |other: usize| normals.get(other).filter(|n| n.dot(normals[i]) > 0.6).map_or(ORIGIN, |n| *n);
            let ends = [i.wrapping_sub(1), i + 1].map(|other| (normals[i] + bend(other)).unit());
            for side in 0..sides {
                let corner = |(step, end): (i32, usize)| {
                    let (turns, [radius, y]) = ((side + step) as f32 / sides as f32, pair[end]);
                    let (s, c) = ((turns + 0.5 / sides as f32) * TAU).sin_cos();
                    let normal = v(s, 0., c) * ends[end].x + Y * ends[end].y;
                    let uv = [turns * repeats, 1. - (done + length(pair) * end as f32) / span];
                    Vertex::new(foot + v(s * radius, y, c * radius), normal, uv)
                };
                self.face(material, &[(0, 0), (1, 0), (1, 1), (0, 1)].map(corner));
            }
            done += length(pair);
        }
    }

    /// A level lid that fits a [`Mesh::lathe`] of as many sides.
    pub fn disc(&mut self, material: Mat, centre: V3, sides: i32, radius: f32) {
        let point = |i| {
            let (s, c) = ((i as f32 + 0.5) / sides as f32 * TAU).sin_cos();
            (centre + v(s, 0., c) * radius, [s, c].map(|f| f * radius / material.metres))
        };
        self.polygon(material, &Vec::from_iter((0..sides).map(point)));
    }
}

fn holds([low, high]: &[V3; 2], p: V3) -> bool {
    p.x > low.x && p.x < high.x && p.y > low.y && p.y < high.y && p.z > low.z && p.z < high.z
}

/// The front, right, back, left, top and bottom of a box.
pub fn sides(foot: V3, size: V3) -> [[V3; 4]; 6] {
    let corner = |i: i32| foot + v((i & 1) as f32 - 0.5, (i >> 1 & 1) as f32, (i >> 2) as f32 - 0.5) * size;
    [[4, 5, 7, 6], [5, 1, 3, 7], [1, 0, 2, 3], [0, 4, 6, 2], [6, 7, 3, 2], [0, 1, 5, 4]].map(|side| side.map(corner))
}
