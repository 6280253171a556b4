//! Follows a list of places, in free movement.

use rushlight_api::Vec2;
use serde::{Deserialize, Serialize};

/// How many calls in a row may bring a walker no nearer to its next point.
const PATIENCE: u32 = 20;

/// The places that a walker has yet to pass. [`Grid::route`](super::Grid::route) finds one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Route {
    /// The next one is last.
    points: Vec<Vec2>,
    /// The least that the way to the next point has been.
    nearest: Option<f32>,
    stalls: u32,
}

impl Route {
    /// Passes `points` in order.
    pub fn new(mut points: Vec<Vec2>) -> Self {
        points.reverse();
        Self { points, ..Self::default() }
    }

    /// The motion that takes a walker at `position` a further `distance` along it, for
    /// [`move_and_slide`](crate::move_and_slide). It is zero once the route is done.
    ///
    /// A walker that gets no nearer in 20 calls has met something that the route did not know of, and gives up.
    pub fn motion(&mut self, position: Vec2, distance: f32) -> Vec2 {
        let (mut at, mut left) = (position, distance);
        while let Some(&next) = self.points.last().filter(|_| left > 0.0) {
            let gap = at.distance(next);
            if gap <= left {
                // What is left over goes round the corner, so that no tick is slow.
                (at, left) = (next, left - gap);
                self.points.pop();
                (self.nearest, self.stalls) = (None, 0);
                continue;
            }
            if self.nearest.is_none_or(|nearest| gap < nearest - left / 2.0) {
                (self.nearest, self.stalls) = (Some(gap), 0);
            } else if self.stalls >= PATIENCE {
                self.clear();
                break;
            }
            self.stalls += 1;
            return (at - position) + (next - at) * (left / gap);
        }
        at - position
    }

    /// Where it ends, unless it is done.
    pub fn end(&self) -> Option<Vec2> {
        self.points.first().copied()
    }

    /// Whether the walker has arrived or given up.
    pub fn is_finished(&self) -> bool {
        self.points.is_empty()
    }

    /// Gives it up.
    pub fn clear(&mut self) {
        *self = Self::default();
    }
}
