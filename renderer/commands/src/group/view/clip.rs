//! Culling and clipping, in eye space.
//!
//! Only the near plane must be clipped to. A rasterizer skips what is off the screen by itself, so the sides are cut
//! only where they would overflow its integers, at a guard band far outside the screen. Few triangles reach that.

use super::Lens;
use crate::geometry::{Bounds, Vec2};
use crate::space::Vec3;

/// How far outside the screen the guard band ends, in pixels.
const GUARD: f32 = 2_048.0;
/// Each of five planes adds a corner to a triangle. The rest is room for a sliver that rounding makes concave.
const MAX_CORNERS: usize = 12;

/// The bits of [`Frustum::outside`]. A triangle cannot be seen if all its corners share one of these.
pub(super) const UNSEEN: u16 = 0b0_0001_1111;
/// It must be clipped if any corner has one of these.
pub(super) const CLIPPED: u16 = 0b1_1111_0000;

/// A vertex in eye space.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Corner {
    pub at: Vec3,
    pub uv: Vec2,
    pub light: f32,
}

/// The planes around what a view shows. Sides are left, top, right and bottom, in pixels from the centre.
#[derive(Clone, Copy)]
pub(super) struct Frustum {
    shown: [f32; 4],
    guard: [f32; 4],
    near: f32,
}

impl Frustum {
    pub fn new(lens: &Lens, shown: Bounds, screen: Bounds) -> Self {
        let sides = |bounds: Bounds, margin: f32| {
            let ([left, top, right, bottom], Vec2 { x, y }) = (bounds.edges().map(|edge| edge as f32), lens.center);
            [left - margin - x, top - margin - y, right + margin - x, bottom + margin - y]
        };
        // The guard goes around the screen rather than the clip, so that a clip changes no pixel inside it.
        Self { shown: sides(shown, 1.0), guard: sides(screen, GUARD), near: lens.near }
    }

    /// A bit for each plane that `at` is outside: four for the shown sides, the near plane, and four for the guard.
    #[inline]
    pub fn outside(&self, at: Vec3) -> u16 {
        let beyond = |[left, top, right, bottom]: [f32; 4]| {
            u16::from(at.x < left * at.z)
                | u16::from(at.y < top * at.z) << 1
                | u16::from(at.x > right * at.z) << 2
                | u16::from(at.y > bottom * at.z) << 3
        };
        beyond(self.shown) | u16::from(at.z < self.near) << 4 | beyond(self.guard) << 5
    }

    /// How far inside one of the five clipping planes `at` is. Its sign agrees exactly with `outside`.
    fn inside(&self, plane: usize, at: Vec3) -> f64 {
        let [left, top, right, bottom] = self.guard.map(|side| side * at.z);
        let (more, less) = [(at.z, self.near), (at.x, left), (at.y, top), (right, at.x), (bottom, at.y)][plane];
        f64::from(more) - f64::from(less)
    }

    /// The part of a triangle that is inside the near plane and the guard: its corners, and how many they are.
    ///
    /// Neighbours must cut their shared side at the very same point, or a crack opens. So the planes always come in
    /// one order, and a side is always cut from its inner end.
    pub fn clip(&self, triangle: [Corner; 3]) -> ([Corner; MAX_CORNERS], usize) {
        let (mut corners, mut count) = ([Corner::default(); MAX_CORNERS], 3);
        corners[..3].copy_from_slice(&triangle);
        for plane in 0..5 {
            if corners[..count].iter().all(|corner| self.inside(plane, corner.at) >= 0.0) {
                continue;
            }
            let (whole, sides) = (corners, std::mem::take(&mut count));
            for side in 0..sides {
                let [from, to] = [side, (side + 1) % sides].map(|at| (whole[at], self.inside(plane, whole[at].at)));
                let kept = match (from.1 >= 0.0, to.1 >= 0.0) {
                    (true, true) => [Some(from.0), None],
                    (true, false) => [Some(from.0), Some(self.cut(from, to))],
                    (false, true) => [Some(self.cut(to, from)), None],
                    (false, false) => [None; 2],
                };
                for corner in kept.into_iter().flatten().take(MAX_CORNERS - count) {
                    corners[count] = corner;
                    count += 1;
                }
            }
        }
        (corners, count)
    }

    /// Where a side crosses a plane, given how far inside it each end is.
    fn cut(&self, (inner, depth): (Corner, f64), (outer, outer_depth): (Corner, f64)) -> Corner {
        // In `f64`, since a floor may be kilometres wide and is cut centimetres from the eye.
        let share = depth / (depth - outer_depth);
        let mix = |from: f32, to: f32| (f64::from(from) + (f64::from(to) - f64::from(from)) * share) as f32;
        let z = mix(inner.at.z, outer.at.z).max(self.near);
        Corner {
            at: Vec3::new(mix(inner.at.x, outer.at.x), mix(inner.at.y, outer.at.y), z),
            uv: Vec2::new(mix(inner.uv.x, outer.uv.x), mix(inner.uv.y, outer.uv.y)),
            light: mix(inner.light, outer.light),
        }
    }
}
