//! What a body is like, and what its player asks of it.

use rushlight_api::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// A body's size and abilities, in metres, seconds and radians.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Tuning {
    /// Of the capsule: 1.7.
    pub height: f32,
    /// Of the capsule: 0.3.
    pub radius: f32,
    /// The gap kept all round the capsule, so that rounding never puts it inside anything: 0.02.
    pub skin: f32,
    /// Speed across the ground: 3.2.
    pub walk: f32,
    /// Speed across the ground while sprinting: 5.6.
    pub sprint: f32,
    /// Upward speed at the start of a jump: 6.
    pub jump: f32,
    /// Downward acceleration: 18, which makes that jump 1 m high.
    pub gravity: f32,
    /// The highest step that is walked up or down: 0.26. It must be less than the radius.
    pub step: f32,
    /// The steepest ground: 45°.
    pub slope: f32,
    /// How fast the heading turns toward the motion: 14 a second.
    pub turn: f32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            height: 1.7,
            radius: 0.3,
            skin: 0.02,
            walk: 3.2,
            sprint: 5.6,
            jump: 6.0,
            gravity: 18.0,
            step: 0.26,
            slope: 45f32.to_radians(),
            turn: 14.0,
        }
    }
}

/// What the player asks of a body in one tick. The default is to stand still.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intent {
    /// Level, and no longer than 1.
    pub(super) direction: Vec3,
    pub(super) sprint: bool,
    pub(super) jump: bool,
}

impl Intent {
    /// Moves relative to a camera that looks along `yaw`. As in `Input::movement`, forward is negative y.
    pub fn new(movement: Vec2, yaw: f32) -> Self {
        let forward = Vec3::from_yaw_pitch(yaw, 0.0);
        Self::toward(forward.cross(Vec3::Y) * movement.x - forward * movement.y)
    }

    /// Moves along a direction in the world. One that is shorter than 1 is slower.
    pub fn toward(direction: Vec3) -> Self {
        let direction = direction.flat().at_most(1.0);
        Self { direction: if direction.is_finite() { direction } else { Vec3::ZERO }, ..Self::default() }
    }

    /// Sprints instead of walking.
    #[must_use]
    pub fn sprint(self, sprint: bool) -> Self {
        Self { sprint, ..self }
    }

    /// Jumps, if the body is on the ground and the last tick did not ask too. So holding the button jumps once.
    #[must_use]
    pub fn jump(self, jump: bool) -> Self {
        Self { jump, ..self }
    }
}
