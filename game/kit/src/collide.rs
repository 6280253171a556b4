//! Moves a circle among obstacles, sliding along whatever it meets.

use crate::outlines;
use rushlight_api::{Rect, Vec2, scope};

/// Something that blocks the way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Obstacle {
    /// A centre and a radius.
    Circle(Vec2, f32),
    /// A rectangle, which may be as thin as a line.
    Rect(Rect),
}

impl Obstacle {
    /// How far outside `point` is, which is negative inside, and the direction that leads away.
    pub fn distance(self, point: Vec2) -> (f32, Vec2) {
        match self {
            Self::Circle(center, radius) => match point - center {
                Vec2::ZERO => (-radius, Vec2::new(0.0, 1.0)),
                away => (away.length() - radius, away.normalized()),
            },
            Self::Rect(rect) => {
                let half = Vec2::new(rect.width, rect.height) / 2.0;
                let away = point - (rect.min() + half);
                let (x, y) = (away.x.abs() - half.x, away.y.abs() - half.y);
                let (distance, normal) = match (x > 0.0 && y > 0.0, x > y) {
                    (true, _) => (Vec2::new(x, y).length(), Vec2::new(x, y).normalized()),
                    (false, true) => (x, Vec2::new(1.0, 0.0)),
                    (false, false) => (y, Vec2::new(0.0, 1.0)),
                };
                (distance, Vec2::new(normal.x.copysign(away.x), normal.y.copysign(away.y)))
            }
        }
    }
}

/// Where a circle ends up after trying to move by `motion`.
///
/// It never passes through anything, and a circle that starts inside an obstacle is pushed out. One call moves it by
/// at most 512 times its radius.
///
/// ```
/// # use rushlight_api::{Rect, Vec2};
/// # use rushlight_kit::{Obstacle, move_and_slide};
/// let wall = Obstacle::Rect(Rect::new(2.0, -9.0, 1.0, 18.0));
/// let end = move_and_slide(Vec2::ZERO, 0.5, Vec2::new(4.0, 3.0), &[wall]);
/// assert!((end - Vec2::new(1.5, 3.0)).length() < 0.001);
/// ```
pub fn move_and_slide(mut position: Vec2, radius: f32, motion: Vec2, obstacles: &[Obstacle]) -> Vec2 {
    const MAX_STEPS: u32 = 1024;
    scope!("move and slide");
    if !motion.length().is_finite() {
        return position;
    }
    // In half a radius the centre cannot reach an obstacle, so it is always pushed back the way it came.
    let steps = ((motion.length() / (radius / 2.0)).ceil() as u32).max(1);
    for _ in 0..steps.min(MAX_STEPS) {
        let next = push_out(position + motion / steps as f32, radius, obstacles);
        let depth = |point| deepest(point, radius, obstacles).map_or(0.0, |(depth, _)| depth);
        // In a gap too narrow for it, each side pushes it into the other.
        if depth(next) > depth(position) {
            break;
        }
        position = next;
    }
    outlines::show_move(position, radius, obstacles);
    position
}

/// Deepest first, or the corner of the next tile in a straight wall would catch a sliding circle.
fn push_out(mut position: Vec2, radius: f32, obstacles: &[Obstacle]) -> Vec2 {
    for _ in 0..8 {
        let Some((depth, normal)) = deepest(position, radius, obstacles) else { break };
        position += normal * depth;
    }
    position
}

/// The depth and normal of the greatest overlap, unless it is only a touch.
fn deepest(position: Vec2, radius: f32, obstacles: &[Obstacle]) -> Option<(f32, Vec2)> {
    let overlaps = obstacles.iter().map(|obstacle| obstacle.distance(position));
    let (distance, normal) = overlaps.min_by(|a, b| a.0.total_cmp(&b.0))?;
    (distance < radius * 0.999).then_some((radius - distance, normal))
}

#[cfg(test)]
mod tests {
    use super::*;
    use rushlight_api::Random;

    fn rect(x: f32, y: f32, width: f32, height: f32) -> Obstacle {
        Obstacle::Rect(Rect::new(x, y, width, height))
    }

    #[test]
    fn it_slides_along_a_row_of_tiles_without_catching() {
        let row: Vec<_> = (0..10).map(|column| rect(column as f32, 1.0, 1.0, 1.0)).collect();
        let end = move_and_slide(Vec2::new(0.5, 0.75), 0.25, Vec2::new(8.0, 8.0), &row);
        assert!((end - Vec2::new(8.5, 0.75)).length() < 0.001, "{end:?}");
    }

    #[test]
    fn it_cannot_jump_a_thin_wall_or_squeeze_through_a_gap() {
        let end = move_and_slide(Vec2::ZERO, 0.25, Vec2::new(50.0, 0.0), &[rect(3.0, -5.0, 0.0, 10.0)]);
        assert!((end.x - 2.75).abs() < 0.001, "{end:?}");

        let posts = [-1.24, 1.24].map(|y| Obstacle::Circle(Vec2::new(3.0, y), 1.0));
        assert!(move_and_slide(Vec2::ZERO, 0.25, Vec2::new(9.0, 0.0), &posts).x < 3.0);
    }

    #[test]
    fn it_is_pushed_out_of_something_placed_on_it() {
        let end = move_and_slide(Vec2::new(0.2, 1.0), 0.25, Vec2::ZERO, &[rect(0.0, 0.0, 2.0, 2.0)]);
        assert!((end - Vec2::new(-0.25, 1.0)).length() < 0.001, "{end:?}");
    }

    #[test]
    fn a_random_walk_never_overlaps_anything() {
        let mut random = Random::new(3);
        let mut point = |range: f32| Vec2::new(random.range(-range..range), random.range(-range..range));
        let circles: Vec<Vec2> = (0..40).map(|_| point(6.0)).filter(|center| center.length() > 1.0).collect();
        let mut obstacles: Vec<_> = circles.iter().map(|&center| Obstacle::Circle(center, 0.4)).collect();
        obstacles.extend([-6.0, 6.0].into_iter().flat_map(|at| [rect(at, -6.0, 0.0, 12.0), rect(-6.0, at, 12.0, 0.0)]));

        let (mut position, mut travelled) = (Vec2::ZERO, 0.0);
        for _ in 0..3000 {
            let next = move_and_slide(position, 0.25, point(1.0), &obstacles);
            (travelled, position) = (travelled + (next - position).length(), next);
            assert!(circles.iter().all(|&center| (position - center).length() > 0.649), "{position:?}");
            assert!(position.x.abs().max(position.y.abs()) < 5.751, "{position:?}");
        }
        assert!(travelled > 1000.0, "it was stuck, and went only {travelled}");
    }
}
