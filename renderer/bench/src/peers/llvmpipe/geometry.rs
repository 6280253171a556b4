//! Turns a view's triangles back into the vertices that graphics hardware takes.

use crate::{HEIGHT, WIDTH};
use bytemuck::{Pod, Zeroable};
use rushlight_commands::raw::{Atlas, CommandBuffer, Face, Paint, Triangle};
use std::ops::Range;

/// See `view.vert`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Corner {
    position: [f32; 4],
    look: [f32; 3],
    lod: i32,
}

/// One frame, ready to draw.
#[derive(Default)]
pub struct Geometry {
    pub corners: Vec<Corner>,
    /// The corners that share a paint.
    pub runs: Vec<(Paint, Range<i32>)>,
}

impl Geometry {
    /// All triangles of `buffer`, which must be solid and textured, in their order.
    pub fn new(buffer: &CommandBuffer, atlas: Atlas) -> Self {
        let mut geometry = Self::default();
        for run in buffer.triangles.chunk_by(|one, next| one.paint == next.paint) {
            let texture = Face::new(&run[0], buffer, atlas).and_then(|face| face.texture);
            let (size, start) = (texture.expect("the street is textured").size, geometry.corners.len() as i32);
            let corners = |triangle: &Triangle| triangle.corners.map(|at| corner(triangle, at, size));
            geometry.corners.extend(run.iter().flat_map(corners));
            geometry.runs.push((run[0].paint, start..geometry.corners.len() as i32));
        }
        geometry
    }
}

fn corner(triangle: &Triangle, sixteenths: [i32; 2], size: [i32; 2]) -> Corner {
    let [x, y] = sixteenths.map(|at| f64::from(at) / 16.0);
    let [left, top] = triangle.origin().map(|at| f64::from(at) + 0.5);
    let value = |[a, b, c]: [f32; 3]| f64::from(a) + f64::from(b) * (x - left) + f64::from(c) * (y - top);
    let w = 1.0 / value(triangle.q);
    let position = [2.0 * x / WIDTH as f64 - 1.0, 2.0 * y / HEIGHT as f64 - 1.0, 0.5 - value(triangle.depth), 1.0];
    let look = [(triangle.u, size[0]), (triangle.v, size[1]), (triangle.light, 8)];
    Corner {
        position: position.map(|at| (at * w) as f32),
        look: look.map(|(plane, unit)| (value(plane) * w / f64::from(unit)) as f32),
        lod: triangle.lod,
    }
}
