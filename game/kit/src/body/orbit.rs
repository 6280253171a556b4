//! A camera that circles a body and keeps out of walls.

use super::{Body, Space, wrapped};
use rushlight_api::{Vec3, math};
use serde::{Deserialize, Serialize};
use std::f32::consts::PI;

/// How far the aim may trail under and over its place. Within these, the sphere starts inside the body's capsule,
/// where nothing solid can be.
const TRAIL: (f32, f32) = (-0.25, 0.15);

/// An [`Orbit`]'s measures, in metres and radians.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct OrbitTuning {
    /// How far over the feet it aims: 1.35.
    pub aim: f32,
    /// From there to the eye, if nothing is in the way: 3.8.
    pub distance: f32,
    /// Of the sphere around the eye: 0.18.
    pub radius: f32,
    /// Between that sphere and anything solid: 0.04.
    pub gap: f32,
    /// Any nearer than this, the body would fill the view: 0.8.
    pub hide: f32,
    /// How far down it looks at least: −7°, which is a little up.
    pub least_pitch: f32,
    /// How far down it looks at most: 66°.
    pub most_pitch: f32,
    /// How quickly it backs away once the way is clear. It lags by one over this, in seconds: 6.
    pub ease_out: f32,
    /// Likewise for following the body's height, which smooths a stair's bumps: 14.
    pub ease_height: f32,
}

impl Default for OrbitTuning {
    fn default() -> Self {
        Self {
            aim: 1.35,
            distance: 3.8,
            radius: 0.18,
            gap: 0.04,
            hide: 0.8,
            least_pitch: -7f32.to_radians(),
            most_pitch: 66f32.to_radians(),
            ease_out: 6.0,
            ease_height: 14.0,
        }
    }
}

/// A camera behind a [`Body`]. It comes nearer at once when something is in the way, and backs away gently.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Orbit {
    /// Its measures.
    pub tuning: OrbitTuning,
    /// The heading that it looks along.
    pub yaw: f32,
    /// How far it looks down.
    pub pitch: f32,
    distance: f32,
    target: Vec3,
}

impl Orbit {
    /// Looks the way that `body` faces, and a little down.
    pub fn behind(space: &Space, body: &Body) -> Self {
        let mut orbit = Self { yaw: body.heading(), pitch: 12f32.to_radians(), ..Self::default() };
        orbit.follow(space, body, f32::INFINITY);
        orbit
    }

    /// Looks to the right and down by so many radians. [`follow`](Self::follow) must come between this and drawing.
    pub fn turn(&mut self, right: f32, down: f32) {
        let or_zero = |angle: f32| if angle.is_finite() { angle } else { 0.0 };
        self.yaw = or_zero(self.yaw - or_zero(right));
        if self.yaw.abs() > PI {
            self.yaw = wrapped(self.yaw);
        }
        self.pitch = or_zero(self.pitch + or_zero(down)).min(self.tuning.most_pitch).max(self.tuning.least_pitch);
    }

    /// Keeps up with `body` for one tick. A `dt` of infinity settles at once.
    pub fn follow(&mut self, space: &Space, body: &Body, dt: f32) {
        self.turn(0.0, 0.0);
        let tuning = self.tuning;
        let kept = |rate: f32| match dt {
            f32::INFINITY => 0.0,
            _ if dt > 0.0 => math::exp(-rate * dt),
            _ => 1.0,
        };
        let aim = body.position() + Vec3::Y * tuning.aim;
        let trail = (self.target.y - aim.y) * kept(tuning.ease_height);
        self.target = aim + Vec3::Y * if trail.is_finite() { trail.clamp(TRAIL.0, TRAIL.1) } else { 0.0 };

        let farthest = self.target - self.forward() * tuning.distance;
        let hit = space.sweep_sphere(self.target, farthest, tuning.radius + tuning.gap);
        let clear = hit.map_or(tuning.distance, |hit| hit.distance);
        self.distance = clear - (clear - self.distance).max(0.0) * kept(tuning.ease_out);
    }

    /// Where it looks from.
    pub fn eye(&self) -> Vec3 {
        self.target - self.forward() * self.distance
    }

    /// The point that it aims at.
    pub fn target(&self) -> Vec3 {
        self.target
    }

    /// The direction that it looks in, of length 1.
    pub fn forward(&self) -> Vec3 {
        Vec3::from_yaw_pitch(self.yaw, -self.pitch)
    }

    /// From the eye to the target.
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// Whether it is so near that the body should not be drawn.
    pub fn hides_body(&self) -> bool {
        self.distance < self.tuning.hide
    }
}
