//! A view that trails its target, stays within bounds and shakes.

use rushlight_api::{Random, Rect, Vec2};
use serde::{Deserialize, Serialize};

/// A view of the world, in pixels. Its corner is always a whole pixel.
///
/// It holds how far its target is ahead, and not a place of its own. Two places that were rounded to pixels apart
/// would step on different ticks, and a hero would shiver. So draw the hero at `target.round()`.
///
/// ```
/// # use rushlight_api::{Rect, Vec2};
/// # use rushlight_kit::Camera;
/// let (mut camera, screen) = (Camera::default(), Vec2::new(320.0, 180.0));
/// camera.set_bounds(Some(Rect::new(0.0, 0.0, 1000.0, 1000.0)));
/// camera.follow(Vec2::new(500.0, 20.0), 8.0, 1.0 / 60.0);
/// assert_eq!(camera.corner(screen), Vec2::new(340.0, 0.0));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    target: Option<Vec2>,
    exact_lead: Vec2,
    /// In whole pixels.
    lead: Vec2,
    bounds: Option<Rect>,
    shake: Shake,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Shake {
    /// In pixels.
    strength: f32,
    seconds_left: f32,
    offset: Vec2,
    random: Random,
}

impl Camera {
    /// Trails `target`, which need not be a whole pixel, and runs down any shake. Call it on every tick.
    ///
    /// It lags by what the target covers in `1 / rate` seconds: 8 is gentle, and infinity is rigid. The first call
    /// centres it. A target that is not finite is ignored.
    pub fn follow(&mut self, target: Vec2, rate: f32, dt: f32) {
        // One NaN would stay in the lead for ever.
        if !target.length().is_finite() {
            return;
        }
        let before = self.target.replace(target).unwrap_or(target);
        self.exact_lead = (self.exact_lead + (target - before)) / (1.0 + (rate * dt).max(0.0));
        // The lead grows by no more than the target's step, or else the ground would slip back a pixel.
        let along = |exact: f32, most: f32| exact.round().clamp(most.min(0.0), most.max(0.0));
        let most = self.lead + (target.round() - before.round());
        self.lead = Vec2::new(along(self.exact_lead.x, most.x), along(self.exact_lead.y, most.y));

        let shake = &mut self.shake;
        shake.offset = Vec2::ZERO;
        if shake.seconds_left > 0.0 {
            shake.offset = (shake.random.direction() * shake.strength).round();
            shake.strength *= (1.0 - dt / shake.seconds_left).max(0.0);
            shake.seconds_left -= dt;
        }
    }

    /// Centres on `target` at once, as after a change of scene.
    pub fn jump_to(&mut self, target: Vec2) {
        if target.length().is_finite() {
            (self.target, self.exact_lead, self.lead) = (Some(target), Vec2::ZERO, Vec2::ZERO);
        }
    }

    /// Shows nothing outside `bounds`, such as a [`map_canvas`](crate::map_canvas). Bounds that are smaller than the
    /// screen are centred on it.
    pub fn set_bounds(&mut self, bounds: Option<Rect>) {
        self.bounds = bounds;
    }

    /// Shakes by `pixels`, dying away over `seconds`, unless it is already shaking harder.
    pub fn shake(&mut self, pixels: f32, seconds: f32) {
        if pixels.is_finite() && pixels >= self.shake.strength && seconds > 0.0 {
            (self.shake.strength, self.shake.seconds_left) = (pixels, seconds);
        }
    }

    /// The top-left corner of the view, for [`Layer::scroll`](rushlight_api::Layer::scroll).
    pub fn corner(&self, screen: Vec2) -> Vec2 {
        let free = self.target.unwrap_or_default().round() - self.lead - (screen / 2.0).floor();
        let Some(bounds) = self.bounds else { return free + self.shake.offset };
        let along = |free: f32, shake: f32, start: f32, room: f32| {
            let (least, most) = (start.ceil(), (start + room).floor());
            // Held before the shake as well as after, or a view that is pressed against an edge would not shake.
            let held = |at: f32| at.max(least).min(most);
            if most <= least { (start + room / 2.0).round() + shake } else { held(held(free) + shake) }
        };
        Vec2::new(
            along(free.x, self.shake.offset.x, bounds.x, bounds.width - screen.x),
            along(free.y, self.shake.offset.y, bounds.y, bounds.height - screen.y),
        )
    }

    /// The world's pixel under a pixel of the screen, such as the pointer.
    pub fn to_world(&self, pixel: Vec2, screen: Vec2) -> Vec2 {
        pixel + self.corner(screen)
    }

    /// Where a pixel of the world is on the screen.
    pub fn to_screen(&self, pixel: Vec2, screen: Vec2) -> Vec2 {
        pixel - self.corner(screen)
    }
}
