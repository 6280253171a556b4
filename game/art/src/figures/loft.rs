//! The one shape that figures are made of: a skin stretched over a row of oval rings, with a texture of its own.

use crate::math::{V3, v};
use std::f32::consts::PI;

/// An oval's middle, its radii to the side and to the front, and two joints that share it evenly.
pub type Ring = (V3, [f32; 2], [usize; 2]);
/// A colour for a turn around the loft, from -1 through 0 at the front to 1, and a distance along its axis.
pub type Paint = fn(f32, f32) -> V3;

pub const X: V3 = v(1., 0., 0.);
pub const Y: V3 = v(0., 1., 0.);
pub const Z: V3 = v(0., 0., 1.);

#[derive(Clone)]
pub struct Loft {
    /// Lofts of one name share a texture.
    pub name: &'static str,
    /// In order along the axis.
    pub rings: Vec<Ring>,
    pub sides: usize,
    pub paint: Paint,
    pub texels: [usize; 2],
    pub axis: V3,
    pub front: V3,
    /// The part of the way around that there is, either side of the front. Less than 1 is seen from both sides.
    pub arc: f32,
}

pub struct Vertex {
    pub position: V3,
    pub normal: V3,
    pub uv: [f32; 2],
    pub joints: [usize; 2],
}

impl Loft {
    /// Upright, facing +z, and closed all the way around.
    pub fn new(name: &'static str, sides: usize, texels: [usize; 2], paint: Paint, rings: &[Ring]) -> Loft {
        Loft { name, rings: rings.into(), sides, paint, texels, axis: Y, front: Z, arc: 1. }
    }

    fn span(&self) -> [f32; 2] {
        [self.rings[0], self.rings[self.rings.len() - 1]].map(|ring| ring.0.dot(self.axis))
    }

    /// The colour of a texel. The top row is the far end of the axis.
    pub fn texel(&self, x: usize, y: usize) -> V3 {
        let ([low, high], [width, height]) = (self.span(), self.texels.map(|side| side as f32));
        let turn = ((x as f32 + 0.5) / width * 2. - 1.) * self.arc;
        (self.paint)(turn, high - (high - low) * (y as f32 + 0.5) / height)
    }

    pub fn vertices(&self) -> Vec<Vertex> {
        let (side, [low, high], last) = (self.axis.cross(self.front), self.span(), self.rings.len() - 1);
        let point = |ring: usize, angle: f32| {
            let (middle, [across, ahead], _) = self.rings[ring];
            // A ring that is a point still needs a direction around it, for its normal.
            middle + side * (angle.sin() * across.max(1e-3)) + self.front * (angle.cos() * ahead.max(1e-3))
        };
        let vertex = |ring: usize, step: usize| {
            let u = step as f32 / self.sides as f32;
            let angle = (2. * u - 1.) * self.arc * PI;
            let around = point(ring, angle + 0.1) - point(ring, angle - 0.1);
            let along = point((ring + 1).min(last), angle) - point(ring.saturating_sub(1), angle);
            // Textures repeat, so the ends keep a little way inside.
            let down = ((high - self.rings[ring].0.dot(self.axis)) / (high - low)).clamp(0.01, 0.99);
            let normal = around.unit().cross(along.unit()).unit();
            Vertex { position: point(ring, angle), normal, uv: [u, down], joints: self.rings[ring].2 }
        };
        (0..=last).flat_map(|ring| (0..=self.sides).map(move |step| vertex(ring, step))).collect()
    }

    pub fn triangles(&self) -> Vec<[u32; 3]> {
        let (mut triangles, row) = (Vec::new(), self.sides as u32 + 1);
        for (ring, pair) in (0..).zip(self.rings.windows(2)) {
            for at in (0..row - 1).map(|step| ring * row + step) {
                triangles.extend((pair[0].1 != [0.; 2]).then_some([at, at + 1, at + row + 1]));
                triangles.extend((pair[1].1 != [0.; 2]).then_some([at, at + row + 1, at + row]));
            }
        }
        triangles
    }
}
