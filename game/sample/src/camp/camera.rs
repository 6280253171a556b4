//! A camera that trails the hero, and catches up at a speed that the player chooses.

use rushlight_api::prelude::*;

/// It holds how far the hero is ahead, and not a place of its own. Two places that were rounded to pixels apart
/// would step on different ticks, and the hero would shiver.
#[derive(Default, Serialize, Deserialize)]
pub struct Camera {
    exact: Vec2,
    /// In whole pixels.
    lead: Vec2,
}

impl Camera {
    /// The hero has moved by `motion`, which is `step` in whole pixels. A `speed` of 1 is the usual one.
    pub fn follow(&mut self, motion: Vec2, step: Vec2, speed: f32, dt: f32) {
        self.exact = (self.exact + motion) / (1.0 + tweak!(8.0) * speed * dt);
        // The lead grows by no more than the hero's step, or else the ground would slip back a pixel.
        let along = |exact: f32, most: f32| exact.round().clamp(most.min(0.0), most.max(0.0));
        let most = self.lead + step;
        self.lead = Vec2::new(along(self.exact.x, most.x), along(self.exact.y, most.y));
    }

    /// The top-left corner of the view, given the pixel of the hero's feet.
    pub fn corner(&self, hero: Vec2, screen: Vec2) -> Vec2 {
        hero - self.lead - Vec2::new((screen.x / 2.0).floor(), (screen.y / 2.0).floor() + 4.0)
    }
}
