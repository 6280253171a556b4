//! An upright capsule against one triangle: how near they are, and when they meet.

use parry3d::math::Vector;
use parry3d::query::details::closest_points_segment_segment_with_locations_nD as closest_on_segments;
use parry3d::query::{PointQueryWithLocation, Ray, RayCast};
use parry3d::shape::{Segment, Triangle, TrianglePointLocation};

/// A sweep ignores whatever it would graze by less than this. Otherwise rounding would make an obstacle of the wall
/// that a body slides along, and of every seam in its floor.
pub(super) const SLACK: f32 = 0.001;

/// The points within `radius` of an upright line. With no `length` it is a sphere.
#[derive(Clone, Copy, Debug)]
pub(super) struct Capsule {
    /// The lower end of the line.
    pub base: Vector,
    pub length: f32,
    pub radius: f32,
}

/// Where a triangle comes nearest to a capsule.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    /// On the triangle.
    pub point: Vector,
    /// From there toward the capsule.
    pub normal: Vector,
    /// Negative if they overlap.
    pub width: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Face {
    pub triangle: Triangle,
    pub normal: Vector,
}

impl Capsule {
    pub fn moved(self, motion: Vector) -> Self {
        Self { base: self.base + motion, ..self }
    }
}

impl Face {
    /// Nothing for a triangle that has no area or is not finite: it is not drawn either.
    pub fn new([a, b, c]: [Vector; 3]) -> Option<Self> {
        let normal = (b - a).cross(c - a).try_normalize()?;
        Some(Self { triangle: Triangle::new(a, b, c), normal })
    }

    /// How far each end of the capsule's line is in front of the plane.
    fn heights(&self, capsule: Capsule) -> [f32; 2] {
        let base = self.normal.dot(capsule.base - self.triangle.a);
        [base, base + self.normal.y * capsule.length]
    }

    /// Whether the capsule stays on one side of the plane, at least `margin` clear of it. This spares most triangles
    /// the full test.
    pub fn is_clear(&self, capsule: Capsule, motion: Vector, margin: f32) -> bool {
        let ([a, b], [c, d]) = (self.heights(capsule), self.heights(capsule.moved(motion)));
        let clear = capsule.radius + margin;
        a.min(b).min(c).min(d) >= clear || a.max(b).max(c).max(d) <= -clear
    }

    pub fn gap(&self, capsule: Capsule) -> Gap {
        // Measured from the capsule, so that precision does not fall away with distance from the world's origin.
        let [a, b, c] = self.triangle.vertices().map(|corner| corner - capsule.base);
        let (triangle, top) = (Triangle::new(a, b, c), Vector::Y * capsule.length);
        let [low, high] = self.heights(capsule);
        let facing = if low + high < 0.0 { -self.normal } else { self.normal };

        if low * high < 0.0
            && let Some(along) = triangle.cast_local_ray(&Ray::new(Vector::ZERO, top), 1.0, false)
        {
            let width = -capsule.radius - low.abs().min(high.abs());
            return Gap { point: capsule.base + top * along, normal: facing, width };
        }

        let mut best = Gap { point: capsule.base, normal: facing, width: f32::INFINITY };
        let mut offer = |point: Vector, way: Vector, handicap: f32| {
            let distance = way.length();
            if distance - capsule.radius + handicap < best.width {
                let normal = if distance > 1e-6 { way / distance } else { facing };
                best = Gap { point: capsule.base + point, normal, width: distance - capsule.radius };
            }
        };
        for (end, height) in [(Vector::ZERO, low), (top, high)] {
            let (nearest, location) = triangle.project_local_point_and_get_location(end, false);
            let is_inside = matches!(location, TrianglePointLocation::OnFace(..));
            offer(nearest.point, if is_inside { self.normal * height } else { end - nearest.point }, 0.0);
        }
        if capsule.length > 0.0 {
            let line = Segment::new(Vector::ZERO, top);
            for edge in triangle.edges() {
                let (on_line, on_edge) = closest_on_segments((&line.a, &line.b), (&edge.a, &edge.b));
                let point = edge.point_at(&on_edge);
                // In a tie the face wins, since its normal is exact.
                offer(point, line.point_at(&on_line) - point, 1e-6);
            }
        }
        best
    }

    /// The share of `motion`, if under `limit`, after which the capsule touches the triangle.
    ///
    /// The gap between two convex shapes is a convex function of that share. So its tangent never overestimates it,
    /// and Newton's method closes in from the near side: no speed carries the capsule through.
    pub fn sweep(&self, capsule: Capsule, motion: Vector, limit: f32) -> Option<(f32, Gap)> {
        const CLOSE_ENOUGH: f32 = 2e-5;
        const MOST_ROUNDS: u32 = 16;
        if self.is_clear(capsule, motion * limit, 0.0) {
            return None;
        }
        let (mut share, mut round) = (0.0, 0);
        loop {
            let gap = self.gap(capsule.moved(motion * share));
            let closing = -gap.normal.dot(motion);
            let still_to_close = closing * (1.0 - share);
            if still_to_close <= CLOSE_ENOUGH || gap.width - still_to_close >= -SLACK {
                return None;
            }
            if gap.width <= CLOSE_ENOUGH || round == MOST_ROUNDS {
                return Some((share, gap));
            }
            (share, round) = (share + gap.width / closing, round + 1);
            if share >= limit || share.is_nan() {
                return None;
            }
        }
    }
}
