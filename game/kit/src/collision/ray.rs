//! What lies on a straight way.

use super::Obstacle;
use super::obstacle::{across, nearest};
use rushlight_api::Vec2;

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
