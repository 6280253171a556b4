//! The shape of something that moves, and what it overlaps.

use super::Obstacle;
use super::obstacle::across;
use rushlight_api::{Rect, Vec2};

/// The shape of something that moves. Its position is its centre.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Collider {
    /// A radius.
    Circle(f32),
    /// A width and a height. It does not turn.
    Box(Vec2),
}

impl Collider {
    /// From its centre to its nearest edge.
    pub(super) fn inner_radius(self) -> f32 {
        match self {
            Self::Circle(radius) => radius,
            Self::Box(size) => size.x.min(size.y) / 2.0,
        }
    }

    /// Half of the box around it.
    pub(super) fn half_size(self) -> Vec2 {
        match self {
            Self::Circle(radius) => Vec2::splat(radius),
            Self::Box(size) => size / 2.0,
        }
    }

    pub(super) fn at(self, center: Vec2) -> Obstacle {
        match self {
            Self::Circle(radius) => Obstacle::Circle(center, radius),
            Self::Box(size) => Obstacle::Rect(Rect::from_center(center, size)),
        }
    }

    /// How deep it is in `obstacle`, which is negative if they are apart, and the way out.
    pub(super) fn depth(self, center: Vec2, obstacle: &Obstacle) -> (f32, Vec2) {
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
    let axes = [Vec2::Y, Vec2::X, across(end - start)];
    let ways = axes.into_iter().flat_map(|axis| [axis, -axis]);
    let depths = ways.map(|way| (reach(half, way) + start.dot(way).max(end.dot(way)), way));
    depths.fold((f32::INFINITY, Vec2::ZERO), |least, next| if next.0 < least.0 { next } else { least })
}

/// The places in `obstacles` of those that `collider` overlaps. Touching is not enough.
pub fn overlaps(center: Vec2, collider: Collider, obstacles: &[Obstacle]) -> Vec<usize> {
    (0..obstacles.len()).filter(|&at| collider.depth(center, &obstacles[at]).0 > 0.0).collect()
}
