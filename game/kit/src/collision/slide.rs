//! Moves a collider among obstacles, sliding along whatever it meets.

use super::{Collider, Obstacle, outlines};
use rushlight_api::{Vec2, scope};

/// The cosine of the steepest slope that is ground: a little over 45 degrees.
const STEEPEST: f32 = 0.7;
/// An overlap of less than this share of a collider's inner radius is only a touch.
const TOUCH: f32 = 0.001;
/// Feet that are less than this share of it under a one-way platform are on it. It is well over any rounding.
const SUNK: f32 = 0.02;

/// Something that a [`slide`] ran into.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The obstacle's place in the list.
    pub obstacle: usize,
    /// The direction in which it pushed back.
    pub normal: Vec2,
}

/// How a [`slide`] went.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Slide {
    /// Where the collider's centre ended up.
    pub position: Vec2,
    /// What it ran into, in order. An obstacle appears again only if it pushed in another direction.
    pub hits: Vec<Hit>,
}

impl Slide {
    /// Whether something held it up, with a slope of at most 45 degrees. Gravity must keep pressing it down.
    pub fn is_on_ground(&self) -> bool {
        self.hits.iter().any(|hit| hit.normal.y < -STEEPEST)
    }

    /// Whether it hit something overhead.
    pub fn is_on_ceiling(&self) -> bool {
        self.hits.iter().any(|hit| hit.normal.y > STEEPEST)
    }

    /// Whether it hit something too steep to be ground or ceiling.
    pub fn is_on_wall(&self) -> bool {
        self.hits.iter().any(|hit| hit.normal.y.abs() <= STEEPEST)
    }

    /// What is left of `velocity` without the parts that lead into what was hit.
    pub fn deflect(&self, velocity: Vec2) -> Vec2 {
        self.hits.iter().fold(velocity, |left, hit| left - hit.normal * left.dot(hit.normal).min(0.0))
    }

    fn note(&mut self, hit: Hit) {
        if !self.hits.iter().any(|old| old.obstacle == hit.obstacle && old.normal.dot(hit.normal) > 0.999) {
            self.hits.push(hit);
        }
    }
}

/// Where a circle ends up after trying to move by `motion`.
///
/// It passes through nothing but a [one-way platform](Obstacle::OneWay), and a circle that starts inside an obstacle
/// is pushed out. One call moves it by at most 512 times its radius.
///
/// ```
/// # use rushlight_api::{Rect, Vec2};
/// # use rushlight_kit::{Obstacle, move_and_slide};
/// let wall = Obstacle::Rect(Rect::new(2.0, -9.0, 1.0, 18.0));
/// let end = move_and_slide(Vec2::ZERO, 0.5, Vec2::new(4.0, 3.0), &[wall]);
/// assert!((end - Vec2::new(1.5, 3.0)).length() < 0.001);
/// ```
pub fn move_and_slide(position: Vec2, radius: f32, motion: Vec2, obstacles: &[Obstacle]) -> Vec2 {
    slide(position, Collider::Circle(radius), motion, obstacles).position
}

/// [`move_and_slide`] for a circle or a box, which also tells what was hit.
///
/// ```
/// # use rushlight_api::{Rect, Vec2};
/// # use rushlight_kit::{Collider, Obstacle, slide};
/// let floor = Obstacle::Rect(Rect::new(-9.0, 2.0, 18.0, 1.0));
/// let fall = slide(Vec2::ZERO, Collider::Box(Vec2::new(1.0, 2.0)), Vec2::new(1.0, 4.0), &[floor]);
/// assert!(fall.is_on_ground() && !fall.is_on_wall());
/// assert_eq!(fall.deflect(Vec2::new(1.0, 4.0)), Vec2::new(1.0, 0.0));
/// ```
pub fn slide(position: Vec2, collider: Collider, motion: Vec2, obstacles: &[Obstacle]) -> Slide {
    const MAX_STEPS: u32 = 1024;
    const MAX_PUSHES: u32 = 8;
    scope!("move and slide");
    let mut slide = Slide { position, hits: Vec::new() };
    if !motion.length().is_finite() {
        return slide;
    }
    let touch = collider.inner_radius() * TOUCH;
    // In half a radius the centre cannot reach an obstacle, so it is always pushed back the way it came.
    let steps = ((motion.length() / (collider.inner_radius() / 2.0)).ceil() as u32).max(1);
    for _ in 0..steps.min(MAX_STEPS) {
        let (from, mut next) = (slide.position, slide.position + motion / steps as f32);
        let overlap = |center| deepest(collider, from, center, motion, obstacles).filter(|&(depth, _)| depth > touch);
        // Deepest first, or the corner of the next tile in a straight wall would catch a sliding collider.
        for _ in 0..MAX_PUSHES {
            let Some((depth, hit)) = overlap(next) else { break };
            next += hit.normal * depth;
            slide.note(hit);
        }
        // In a gap too narrow for it, each side pushes it into the other.
        if overlap(next).is_some_and(|(depth, _)| overlap(from).is_none_or(|(before, _)| depth > before)) {
            break;
        }
        slide.position = next;
    }
    // At a high tick rate gravity presses too lightly for a push, and standing would flicker.
    if slide.hits.is_empty() {
        let touched = deepest(collider, slide.position, slide.position, motion, obstacles);
        let touched = touched.filter(|&(depth, _)| depth >= 0.0);
        slide.hits.extend(touched.map(|(_, hit)| hit).filter(|hit| hit.normal.dot(motion) < 0.0));
    }
    outlines::show_move(&collider.at(slide.position), obstacles);
    slide
}

/// What reaches deepest into a collider at `center`, which has just come `from` nearby as part of `motion`.
fn deepest(collider: Collider, from: Vec2, center: Vec2, motion: Vec2, obstacles: &[Obstacle]) -> Option<(f32, Hit)> {
    let depths = obstacles.iter().enumerate().filter_map(|(at, obstacle)| {
        let (depth, normal) = match *obstacle {
            Obstacle::OneWay(left, length) => {
                let half = collider.half_size();
                let was_above = from.y + half.y - left.y <= collider.inner_radius() * SUNK;
                let is_over = center.x + half.x > left.x && center.x - half.x < left.x + length;
                (motion.y >= 0.0 && was_above && is_over)
                    .then_some((center.y + half.y - left.y, Vec2::new(0.0, -1.0)))?
            }
            _ => collider.depth(center, obstacle),
        };
        Some((depth, Hit { obstacle: at, normal }))
    });
    depths.min_by(|a, b| b.0.total_cmp(&a.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use rushlight_api::{Random, Rect};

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
