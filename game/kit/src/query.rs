//! What a body overlaps, and what a ray meets.

use crate::Obstacle;
use crate::obstacle::{across, nearest};
use rushlight_api::{Rect, Vec2};

/// The shape of something that moves. Its position is its centre.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Body {
    /// A radius.
    Circle(f32),
    /// A width and a height. It does not turn.
    Box(Vec2),
}

impl Body {
    /// From its centre to its nearest edge.
    pub(crate) fn inner_radius(self) -> f32 {
        match self {
            Self::Circle(radius) => radius,
            Self::Box(size) => size.x.min(size.y) / 2.0,
        }
    }

    pub(crate) fn at(self, center: Vec2) -> Obstacle {
        match self {
            Self::Circle(radius) => Obstacle::Circle(center, radius),
            Self::Box(size) => {
                Obstacle::Rect(Rect::new(center.x - size.x / 2.0, center.y - size.y / 2.0, size.x, size.y))
            }
        }
    }

    /// How deep it is in `obstacle`, which is negative if they are apart, and the way out.
    pub(crate) fn depth(self, center: Vec2, obstacle: &Obstacle) -> (f32, Vec2) {
        let size = match self {
            Self::Box(size) => size,
            Self::Circle(radius) => {
                let (distance, normal) = obstacle.distance(center);
                return (radius - distance, normal);
            }
        };
        let half = size / 2.0;
        match *obstacle {
            Obstacle::Circle(middle, radius) => {
                let (distance, normal) = self.at(center).distance(middle);
                (radius - distance, -normal)
            }
            Obstacle::Rect(Rect { x, y, width, height }) => {
                let widened = Rect::new(x - half.x, y - half.y, width + size.x, height + size.y);
                let (distance, normal) = Obstacle::Rect(widened).distance(center);
                (-distance, normal)
            }
            _ if obstacle.contains(center) => {
                let (distance, normal) = obstacle.distance(center);
                (reach(half, normal) - distance, normal)
            }
            _ => {
                let depths = obstacle.edges().map(|edge| edge_depth(half, edge.map(|end| end - center)));
                depths.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f32::NEG_INFINITY, Vec2::ZERO))
            }
        }
    }
}

/// How far a box reaches from its centre along `axis`.
fn reach(half: Vec2, axis: Vec2) -> f32 {
    half.x * axis.x.abs() + half.y * axis.y.abs()
}

/// A box at the origin and an edge can only be parted along a side of one or the other, so the least of those wins.
fn edge_depth(half: Vec2, [start, end]: [Vec2; 2]) -> (f32, Vec2) {
    let axes = [Vec2::new(0.0, 1.0), Vec2::new(1.0, 0.0), across(end - start)];
    let ways = axes.into_iter().flat_map(|axis| [axis, -axis]);
    let depths = ways.map(|way| (reach(half, way) + start.dot(way).max(end.dot(way)), way));
    depths.fold((f32::INFINITY, Vec2::ZERO), |least, next| if next.0 < least.0 { next } else { least })
}

/// The places in `obstacles` of those that `body` overlaps. Touching is not enough.
pub fn overlaps(body: Body, center: Vec2, obstacles: &[Obstacle]) -> Vec<usize> {
    (0..obstacles.len()).filter(|&at| body.depth(center, &obstacles[at]).0 > 0.0).collect()
}

/// Where a [`raycast`] ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The obstacle's place in the list.
    pub obstacle: usize,
    /// Where the ray met it.
    pub point: Vec2,
    /// The direction in which its surface faces there.
    pub normal: Vec2,
    /// How far that is from the ray's start.
    pub distance: f32,
}

/// The first obstacle on the straight way from `from` to `to`. A ray that starts inside one meets it at once.
///
/// ```
/// # use rushlight_api::Vec2;
/// # use rushlight_kit::{Obstacle, raycast};
/// let tree = Obstacle::Circle(Vec2::new(5.0, 0.0), 1.0);
/// let hit = raycast(Vec2::ZERO, Vec2::new(8.0, 0.0), &[tree]).unwrap();
/// assert_eq!((hit.distance, hit.normal), (4.0, Vec2::new(-1.0, 0.0)));
/// ```
pub fn raycast(from: Vec2, to: Vec2, obstacles: &[Obstacle]) -> Option<RayHit> {
    let (direction, length) = ((to - from).normalized(), from.distance(to));
    let hits = obstacles.iter().enumerate().filter_map(|(at, obstacle)| {
        let (distance, normal) = meet(obstacle, from, direction).filter(|hit| hit.0 <= length)?;
        Some(RayHit { obstacle: at, point: from + direction * distance, normal, distance })
    });
    hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
}

/// The distance and normal at which an endless ray meets `obstacle`.
fn meet(obstacle: &Obstacle, from: Vec2, direction: Vec2) -> Option<(f32, Vec2)> {
    if obstacle.contains(from) && obstacle.distance(from).0 < 0.0 {
        return Some((0.0, -direction));
    }
    if let Obstacle::Circle(center, radius) = *obstacle {
        let (ahead, aside) = (direction.dot(center - from), direction.cross(center - from));
        let distance = (ahead - (radius * radius - aside * aside).max(0.0).sqrt()).max(0.0);
        return (ahead > 0.0 && aside.abs() <= radius)
            .then(|| (distance, (from + direction * distance - center).normalized()));
    }
    let hits = obstacle.edges().filter_map(|[start, end]| {
        // Neighbouring edges get the same number for the end that they share, so no ray slips between them.
        let [a, b] = [start, end].map(|end| direction.cross(end - from));
        if a == b || a.min(b) > 0.0 || a.max(b) < 0.0 {
            return None;
        }
        let (distance, normal) = (direction.dot(start.lerp(end, a / (a - b)) - from), across(end - start));
        (distance >= 0.0).then_some((distance, if normal.dot(direction) > 0.0 { -normal } else { normal }))
    });
    hits.min_by(|a, b| a.0.total_cmp(&b.0))
}

/// Whether a circle that is clear of `obstacle` at both ends of `way` would touch it in between.
pub(crate) fn is_in_the_way(obstacle: &Obstacle, way: [Vec2; 2], radius: f32) -> bool {
    let gap = |point: Vec2| nearest(way, point).distance(point);
    if let Obstacle::Circle(center, own) = *obstacle {
        return gap(center) < radius + own;
    }
    obstacle.edges().flatten().any(|corner| gap(corner) < radius)
        || raycast(way[0], way[1], std::slice::from_ref(obstacle)).is_some()
}
