//! Follows a route as a player would: it looks where the walker is, and pushes the stick towards the next point.

use crate::capture::script::{Axes, Route};
use crate::game::state;
use rushlight_api::{Vec2, math};
use serde_json::Value;
use std::f32::consts::{FRAC_PI_4, PI};
use std::ops::RangeInclusive;

/// The gentlest push, which is just outside the dead zone.
const LIGHTEST: f32 = 0.18;

pub(super) struct Guide<'a> {
    route: &'a Route,
    ticks: RangeInclusive<u64>,
    /// The index of the point to reach.
    next: usize,
    /// From the walker to that point, on the tick before.
    way: Vec2,
    /// Halved each time the point is overshot, or a long stride would step to and fro over it for ever.
    pace: f32,
    stick: Option<Vec2>,
}

impl<'a> Guide<'a> {
    pub(super) fn new(route: &'a Route, ticks: RangeInclusive<u64>) -> Self {
        Self { route, ticks, next: 0, way: Vec2::ZERO, pace: 1.0, stick: None }
    }

    pub(super) fn has_begun(&self, tick: u64) -> bool {
        tick >= *self.ticks.start()
    }

    /// Where the left stick should be, once the route has begun.
    pub(super) fn stick(&self) -> Option<Vec2> {
        self.stick
    }

    /// Chooses the stick for `tick`. Returns whether there is still some way to go.
    pub(super) fn steer(&mut self, tick: u64, state: &Value) -> Result<bool, String> {
        let Route { x, y, points, within, .. } = self.route;
        let at = Vec2::new(number(state, x)?, number(state, y)?);
        while points.get(self.next).is_some_and(|&point| (Vec2::from(point) - at).length() <= *within) {
            (self.next, self.way, self.pace) = (self.next + 1, Vec2::ZERO, 1.0);
        }
        let Some(&[to_x, to_y]) = points.get(self.next) else { return Ok(false) };
        if tick > *self.ticks.end() || tick == u64::MAX {
            let goal = format!("points[{}] at [{to_x}, {to_y}]", self.next);
            return Err(format!("the route ran out of ticks at [{}, {}], on its way to {goal}", at.x, at.y));
        }
        let way = Vec2::new(to_x, to_y) - at;
        if std::mem::replace(&mut self.way, way).dot(way) < 0.0 {
            self.pace /= 2.0;
        }
        let turn = self.heading(state)?;
        let (right, down) = (Vec2::new(math::cos(turn), math::sin(turn)), Vec2::new(-math::sin(turn), math::cos(turn)));
        let push = LIGHTEST + (1.0 - LIGHTEST) * self.pace;
        self.stick = Some(Vec2::new(way.dot(right), way.dot(down)).normalized() * push);
        Ok(true)
    }

    /// The angle from the ground's negative y, towards its x, at which pushing the stick up walks.
    fn heading(&self, state: &Value) -> Result<f32, String> {
        let view = match self.route.heading.as_deref().map(|path| (path, path.strip_prefix('-'))) {
            None => 0.0,
            Some((_, Some(path))) => -number(state, path)?,
            Some((path, None)) => number(state, path)?,
        };
        Ok(match self.route.axes {
            Axes::Screen => view,
            Axes::Isometric => view - FRAC_PI_4,
            Axes::World => PI - view,
        })
    }
}

fn number(state: &Value, path: &str) -> Result<f32, String> {
    let found = state::find(state, path).map_err(|cause| format!("the route's {path} leads nowhere: {cause}"))?;
    let number = found.as_f64().map(|number| number as f32);
    number.ok_or_else(|| format!("the route's {path} is {:.200}, expected a number", found.to_string()))
}
