//! Turns three projected vertices into a [`Triangle`].

use super::{Paint, Triangle, box_around, doubled_area, paint};

/// A corner of a triangle, projected and clipped.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex {
    /// Pixels from the screen's left. A pixel's centre is at a half.
    pub x: f32,
    /// Pixels from the top.
    pub y: f32,
    /// From 0 to 1, larger when nearer, and linear on the screen: the near plane's distance over its own will do.
    pub depth: f32,
    /// One over its distance, at any scale. It must be positive.
    pub q: f32,
    /// From 0 at the texture's left to 1 at its right.
    pub u: f32,
    /// From 0 at the texture's top to 1 at its bottom.
    pub v: f32,
    /// The light level. It may be out of range, since it is clamped at each pixel.
    pub light: f32,
}

impl Triangle {
    /// Sets up a triangle of either winding, whose texture has `size` texels at its largest.
    ///
    /// Returns nothing if it has no area, falls between the pixels, has a corner over 32,768 pixels from the screen's
    /// top left, or has a number that is not finite.
    pub fn new(vertices: [Vertex; 3], paint: Paint, size: [u32; 2], source: u32) -> Option<Self> {
        let guard = Self::GUARD as f32;
        if !vertices.iter().all(|vertex| vertex.x.abs() <= guard && vertex.y.abs() <= guard && vertex.q > 0.0) {
            return None;
        }
        // Planes are measured from the farthest corner, where `q` is small and rounding would hurt most.
        let [a, b, c] = vertices;
        let mut vertices = match (a.q <= b.q && a.q <= c.q, b.q <= c.q) {
            (true, _) => [a, b, c],
            (false, true) => [b, c, a],
            (false, false) => [c, a, b],
        };
        let mut corners = vertices.map(|vertex| [snap(vertex.x), snap(vertex.y)]);
        let ([left, top, right, bottom], area) = (box_around(corners), doubled_area(corners));
        if area == 0 || left == right || top == bottom {
            return None;
        }
        if area < 0 {
            vertices.swap(1, 2);
            corners.swap(1, 2);
        }

        let plane = plane_through(corners);
        let nearest = 1.0 / f64::from(vertices[1].q.max(vertices[2].q));
        let weights = vertices.map(|vertex| f64::from(vertex.q) * nearest);
        let weighted = |[a, b, c]: [f64; 3]| plane([a * weights[0], b * weights[1], c * weights[2]]);
        let q = plane(weights);
        // The half keeps a whole level from rounding down to the one below.
        let light = weighted(vertices.map(|vertex| f64::from(vertex.light) * 8.0 + 0.5));
        let (mut u, mut v) = ([0.0; 3], [0.0; 3]);
        if paint.has(paint::TEXTURED) {
            u = weighted(texels(vertices.map(|vertex| vertex.u), size[0], paint.has(paint::REPEAT_U)));
            v = weighted(texels(vertices.map(|vertex| vertex.v), size[1], paint.has(paint::REPEAT_V)));
        }
        let lod = lod(u, v, q);
        let depth = plane(vertices.map(|vertex| vertex.depth.into()));
        let [depth, q, u, v, light] = [depth, q, u, v, light].map(|plane| plane.map(|term| term as f32));
        Some(Self { corners, depth, q, u, v, light, lod, paint, source }).filter(Self::is_sound)
    }
}

/// The nearest sixteenth. It is made positive first, because a cast rounds toward zero and `floor` may be a call.
#[inline]
fn snap(pixels: f32) -> i32 {
    (f64::from(pixels) * 16.0 + (f64::from(16 * Triangle::GUARD) + 0.5)) as i32 - 16 * Triangle::GUARD
}

/// Gives the plane that has three values at the clockwise `corners`.
#[inline]
fn plane_through(corners: [[i32; 2]; 3]) -> impl Fn([f64; 3]) -> [f64; 3] {
    let [first, second, third] = corners;
    let scale = 16.0 / doubled_area(corners) as f64;
    let [[x1, y1], [x2, y2]] = [second, third].map(|to| [0, 1].map(|axis| f64::from(to[axis] - first[axis]) * scale));
    let [to_centre_x, to_centre_y] = first.map(|at| f64::from(8 - (at & 15)) / 16.0);
    move |[a, b, c]| {
        let (across, down) = ((b - a) * y2 - (c - a) * y1, (c - a) * x1 - (b - a) * x2);
        [a + across * to_centre_x + down * to_centre_y, across, down]
    }
}

/// Texture coordinates in texels. Ones that repeat are moved by whole repeats to be small and never negative.
#[inline]
fn texels(coordinates: [f32; 3], side: u32, repeats: bool) -> [f64; 3] {
    let least = coordinates[0].min(coordinates[1]).min(coordinates[2]);
    let whole = f64::from(least as i32);
    let start = if repeats { whole - f64::from(whole > least.into()) } else { 0.0 };
    coordinates.map(|at| (f64::from(at) - start) * f64::from(side))
}

/// Under perspective, the texels in a pixel are the determinant of these planes over the cube of `q`. The mip level is
/// half the logarithm of that, and the bits of a float are near enough to its logarithm.
#[inline]
fn lod(u: [f64; 3], v: [f64; 3], q: [f64; 3]) -> i32 {
    const BITS_OF_ONE: i32 = 127 << 15;
    // More than the half that would round to the nearest level, since a slanted pixel is longer than its area says.
    const BIAS: i32 = 3 << 14;
    let minor = |a: usize, b: usize| v[a] * q[b] - v[b] * q[a];
    let texels = (u[0] * minor(1, 2) + u[1] * minor(2, 0) + u[2] * minor(0, 1)).abs() as f32;
    (texels.to_bits() >> 8) as i32 - 4 * BITS_OF_ONE + BIAS
}
