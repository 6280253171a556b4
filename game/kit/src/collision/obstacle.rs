//! The shapes that block the way.

use rushlight_api::{Rect, Vec2};
use std::sync::Arc;

/// Something that blocks the way. A clone is cheap, since it shares any points.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Obstacle {
    /// A centre and a radius.
    Circle(Vec2, f32),
    /// A rectangle, which may be as thin as a line.
    Rect(Rect),
    /// A closed outline and all inside it. It may be concave, and wind either way.
    Polygon(Arc<[Vec2]>),
    /// An open line, of no thickness.
    Polyline(Arc<[Vec2]>),
    /// A platform that can be jumped through from below: its left end, and its length.
    ///
    /// It stops a [`slide`](crate::slide) only from above. To everything else it is a level line.
    OneWay(Vec2, f32),
}

/// The way out from a point that has no better one.
const DOWN: Vec2 = Vec2::new(0.0, 1.0);

impl Obstacle {
    /// How far outside `point` is, which is negative inside, and the direction that leads away.
    pub fn distance(&self, point: Vec2) -> (f32, Vec2) {
        match *self {
            Self::Circle(center, radius) => match point - center {
                Vec2::ZERO => (-radius, DOWN),
                away => (away.length() - radius, away.normalized()),
            },
            Self::Rect(rect) => {
                let away = point - rect.center();
                let (x, y) = (away.x.abs() - rect.width / 2.0, away.y.abs() - rect.height / 2.0);
                let (distance, normal) = match (x > 0.0 && y > 0.0, x > y) {
                    (true, _) => (Vec2::new(x, y).length(), Vec2::new(x, y).normalized()),
                    (false, true) => (x, Vec2::new(1.0, 0.0)),
                    (false, false) => (y, DOWN),
                };
                (distance, Vec2::new(normal.x.copysign(away.x), normal.y.copysign(away.y)))
            }
            Self::Polygon(_) | Self::Polyline(_) | Self::OneWay(..) => {
                let ways = self.edges().map(|edge| (point - nearest(edge, point), edge));
                let Some((away, [start, end])) = ways.min_by(|a, b| a.0.dot(a.0).total_cmp(&b.0.dot(b.0))) else {
                    return (f32::INFINITY, DOWN);
                };
                let sign = if self.contains(point) { -1.0 } else { 1.0 };
                let normal = if away == Vec2::ZERO { across(end - start) } else { away.normalized() * sign };
                (away.length() * sign, normal)
            }
        }
    }

    /// Whether `point` is inside. A line has no inside.
    pub fn contains(&self, point: Vec2) -> bool {
        match *self {
            Self::Circle(center, radius) => center.distance(point) < radius,
            Self::Rect(rect) => rect.contains(point),
            Self::Polygon(_) => {
                let is_to_the_right = |&[a, b]: &[Vec2; 2]| {
                    (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
                };
                self.edges().filter(is_to_the_right).count() % 2 == 1
            }
            Self::Polyline(_) | Self::OneWay(..) => false,
        }
    }

    /// The box around it.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Circle(center, radius) => around(&[*center]).grown(*radius),
            Self::Rect(rect) => *rect,
            Self::Polygon(points) | Self::Polyline(points) => around(points),
            Self::OneWay(left, length) => Rect::new(left.x, left.y, *length, 0.0),
        }
    }

    /// The top of the box around it, as a platform.
    pub(super) fn top(&self) -> Self {
        let bounds = self.bounds();
        Self::OneWay(bounds.min(), bounds.width)
    }

    /// The ends of each straight side.
    pub(super) fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let (corners, points, count) = match self {
            Self::Circle(..) => (None, &[][..], 0),
            Self::Rect(rect) => (Some(corners(*rect)), &[][..], 4),
            Self::Polygon(points) => (None, &points[..], points.len()),
            Self::Polyline(points) => (None, &points[..], points.len().saturating_sub(1)),
            Self::OneWay(..) => (Some(corners(self.bounds())), &[][..], 1),
        };
        (0..count).map(move |at| {
            let points = corners.as_ref().map_or(points, |corners| corners);
            [points[at], points[(at + 1) % points.len()]]
        })
    }
}

/// Clockwise from the top left.
pub(super) fn corners(rect: Rect) -> [Vec2; 4] {
    let (min, max) = (rect.min(), rect.max());
    [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
}

pub(crate) fn around(points: &[Vec2]) -> Rect {
    let first = points.first().copied().unwrap_or_default();
    let (min, max) = points.iter().fold((first, first), |(min, max), &point| (min.min(point), max.max(point)));
    Rect::new(min.x, min.y, max.x - min.x, max.y - min.y)
}

/// The point of an edge that is nearest to `point`.
pub(super) fn nearest([start, end]: [Vec2; 2], point: Vec2) -> Vec2 {
    let along = end - start;
    let squared = along.dot(along);
    if squared > 0.0 { start.lerp(end, ((point - start).dot(along) / squared).clamp(0.0, 1.0)) } else { start }
}

/// A direction at right angles to `along`.
pub(super) fn across(along: Vec2) -> Vec2 {
    if along == Vec2::ZERO { DOWN } else { Vec2::new(along.y, -along.x).normalized() }
}
