//! How a door or a lift moves, and where that puts it.

use rushlight_api::{Quat, Transform, Vec3};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Door,
    Lift,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Mechanism {
    pub kind: Kind,
    pub travel: Vec3,
    pub hinge: Vec3,
    pub swing: f32,
    pub both_ways: bool,
    /// From one end to the other.
    pub seconds: f32,
    /// Before a door shuts, or a lift leaves.
    pub wait: f32,
}

/// A turn about the y axis, and then a shift. Nothing tilts, so a body is upright in every object's own space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Placement {
    pub turn: Quat,
    pub offset: Vec3,
}

impl Mechanism {
    pub fn new(kind: Kind) -> Self {
        let (seconds, wait) = if kind == Kind::Door { (0.6, 1.0) } else { (4.0, 0.6) };
        Self { kind, travel: Vec3::ZERO, hinge: Vec3::ZERO, swing: 0.0, both_ways: true, seconds, wait }
    }

    /// Whether its numbers can be worked with. One whose numbers cannot stays where it is.
    pub fn is_sound(&self) -> bool {
        self.travel.is_finite() && self.hinge.is_finite() && self.swing.is_finite()
    }

    /// The share of the whole way that it covers in `dt`. No step turns a door so far that its arc is far from the
    /// straight line that is swept for it.
    pub fn pace(&self, dt: f32) -> f32 {
        const MOST_TURN: f32 = 0.15;
        (dt / self.seconds.max(dt)).min(MOST_TURN / self.swing.abs())
    }

    /// It starts and stops gently.
    pub fn placement(&self, progress: f32, is_reversed: bool) -> Placement {
        let share = progress * progress * (3.0 - 2.0 * progress);
        let turn = Quat::from_yaw(if is_reversed { -self.swing } else { self.swing } * share);
        Placement { turn, offset: self.hinge - turn * self.hinge + self.travel * share }
    }
}

impl Placement {
    pub fn to_world(self, point: Vec3) -> Vec3 {
        self.turn * point + self.offset
    }

    pub fn to_local(self, point: Vec3) -> Vec3 {
        self.turn.inverse() * (point - self.offset)
    }

    pub fn transform(self) -> Transform {
        Transform::new(self.offset, self.turn, Vec3::ONE)
    }
}
