//! One skeleton and its four clips, for a figure 1.7 m tall. Here y is up and the figure faces +z, as in glTF.

use crate::math::{ORIGIN, V3, smooth, v};
use std::f32::consts::{PI, TAU};

pub const HIPS: usize = 0;
pub const CHEST: usize = 1;
pub const HEAD: usize = 2;
/// Whatever hangs down the back, and its lower half.
pub const CLOAK: usize = 3;
pub const HEM: usize = 4;
/// For the left side (+x) and then the right: its sign, and its shoulder, elbow, thigh, knee and ankle.
pub const SIDES: [(f32, [usize; 5]); 2] = [(1., [5, 6, 7, 8, 9]), (-1., [10, 11, 12, 13, 14])];

/// Each joint's name, parent and place at rest.
pub const JOINTS: [(&str, Option<usize>, V3); 15] = [
    ("Hips", None, v(0., 0.9, 0.)),
    ("Chest", Some(HIPS), v(0., 1.04, 0.)),
    ("Head", Some(CHEST), v(0., 1.45, 0.)),
    ("Cloak", Some(CHEST), v(0., 1.4, -0.1)),
    ("Hem", Some(CLOAK), v(0., 0.95, -0.2)),
    ("Shoulder.L", Some(CHEST), v(0.225, 1.36, 0.)),
    ("Elbow.L", Some(5), v(0.25, 1.1, 0.)),
    ("Thigh.L", Some(HIPS), v(0.095, 0.9, 0.)),
    ("Knee.L", Some(7), v(0.095, 0.49, 0.)),
    ("Ankle.L", Some(8), v(0.095, ANKLE, 0.)),
    ("Shoulder.R", Some(CHEST), v(-0.225, 1.36, 0.)),
    ("Elbow.R", Some(10), v(-0.25, 1.1, 0.)),
    ("Thigh.R", Some(HIPS), v(-0.095, 0.9, 0.)),
    ("Knee.R", Some(12), v(-0.095, 0.49, 0.)),
    ("Ankle.R", Some(13), v(-0.095, ANKLE, 0.)),
];
const ANKLE: f32 = 0.08;
/// The length of a thigh, and of a shin.
const BONE: f32 = 0.41;

pub struct Clip {
    pub name: &'static str,
    pub seconds: f32,
    /// The ground that two steps cover, in metres. The clip itself stays in place.
    pub stride: f32,
    /// The pose at a time from 0 to 1.
    pub pose: fn(f32) -> Pose,
}

pub const CLIPS: [Clip; 4] = [
    Clip { name: "Idle", seconds: 3.2, stride: 0., pose: idle },
    Clip { name: "Walk", seconds: 0.8, stride: WALK.stride, pose: |time| WALK.pose(time) },
    Clip { name: "Run", seconds: 0.6, stride: RUN.stride, pose: |time| RUN.pose(time) },
    Clip { name: "Jump", seconds: 0.55, stride: 0., pose: jump },
];

pub struct Pose {
    /// How far the hips are from their place at rest.
    pub shift: V3,
    /// Each joint's angles about x, y and z. A positive x swings a hanging limb back, and leans the chest forward.
    pub angles: [V3; JOINTS.len()],
}

impl Pose {
    fn new(shift: V3) -> Pose {
        Pose { shift, angles: [ORIGIN; JOINTS.len()] }
    }

    /// Bends a leg so that its ankle is `ahead` and `lift` from where it rests, with the toes dipped by an angle.
    fn plant(&mut self, [.., thigh, knee, ankle]: [usize; 5], ahead: f32, lift: f32, toes: f32) {
        let down = 2. * BONE + self.shift.y - lift;
        let bend = (ahead.hypot(down) / (2. * BONE)).min(1.).acos();
        let swing = -(ahead.atan2(down) + bend);
        self.angles[thigh].x = swing;
        self.angles[knee].x = 2. * bend;
        self.angles[ankle].x = toes - swing - 2. * bend;
    }

    fn swing(&mut self, (side, [shoulder, elbow, ..]): (f32, [usize; 5]), back: f32, out: f32, bend: f32) {
        self.angles[shoulder] = v(back, 0., side * out);
        self.angles[elbow].x = -bend;
    }
}

struct Gait {
    stride: f32,
    /// The share of a cycle for which a foot is down.
    contact: f32,
    lift: f32,
    lean: f32,
    /// How far the arms swing, and how far the elbows are bent.
    arms: [f32; 2],
    /// How far the cloak streams out.
    wind: f32,
}

const WALK: Gait = Gait { stride: 2., contact: 0.42, lift: 0.13, lean: 0.07, arms: [0.55, 0.5], wind: 0.2 };
const RUN: Gait = Gait { stride: 3.2, contact: 0.28, lift: 0.34, lean: 0.26, arms: [0.9, 1.35], wind: 0.45 };

impl Gait {
    fn pose(&self, time: f32) -> Pose {
        let (phase, travel) = (TAU * time, self.stride * self.contact);
        // A walker is highest as the legs pass, and a runner in the air between two steps.
        let bob = (2. * (phase - PI * self.contact)).cos() * if self.contact > 1. / 3. { 0.018 } else { -0.03 };
        let mut pose = Pose::new(v(0., bob - 0.055, 0.));
        for (limbs, time) in SIDES.into_iter().zip([time, (time + 0.5).fract()]) {
            let (front, back) = (0.36 * travel, -0.64 * travel);
            if time < self.contact {
                // The foot goes back exactly as fast as the ground does, which is what makes the stride true.
                let heel = smooth(0.55, 1.1, time / self.contact);
                pose.plant(limbs.1, front - self.stride * time, 0.13 * heel, 0.9 * heel);
            } else {
                let t = (time - self.contact) / (1. - self.contact);
                let lift = 0.12 * (1. - t) + self.lift * (PI * t.powf(0.8)).sin().max(0.);
                pose.plant(
                    limbs.1,
                    back + travel * smooth(0., 0.95, t),
                    lift,
                    0.85 * (1. - t) - 0.3 * (PI * t * t).sin(),
                );
            }
            let swing = (TAU * time + 0.3).cos();
            pose.swing(limbs, self.arms[0] * swing, 0.12, self.arms[1] * (1. - 0.25 * swing));
        }
        let twist = 0.2 * self.arms[0] * phase.cos();
        pose.angles[CHEST] = v(self.lean, twist, 0.);
        pose.angles[HEAD] = v(-0.7 * self.lean, -twist, 0.);
        pose.angles[CLOAK] = v(self.wind * (0.6 + 0.12 * (2. * phase).sin()), -0.6 * twist, 0.05 * phase.sin());
        pose.angles[HEM] = v(self.wind * (1.3 + 0.4 * (2. * phase - 1.4).sin()), 0., 0.1 * (phase - 1.).sin());
        pose
    }
}

fn idle(time: f32) -> Pose {
    let (phase, breath) = (TAU * time, (TAU * time).sin());
    let mut pose = Pose::new(v(0., 0.005 * breath - 0.012, 0.));
    for limbs @ (side, [.., thigh, _, ankle]) in SIDES {
        pose.plant(limbs.1, 0.05 * side, 0., 0.);
        (pose.angles[thigh].z, pose.angles[ankle].z, pose.angles[ankle].y) = (0.06 * side, -0.06 * side, 0.2 * side);
        pose.swing(limbs, 0.06, 0.13 + 0.015 * breath, 0.3 + 0.04 * breath);
    }
    pose.angles[CHEST].x = -0.018 * breath;
    pose.angles[HEAD] = v(0.02 * breath, 0.1 * phase.cos(), 0.);
    pose.angles[HEM] = v(0.04 + 0.04 * (phase - 1.).sin(), 0., 0.025 * phase.cos());
    pose
}

/// Pushes off, tucks up at the top, and ends reaching for the ground, which is the pose that a long fall holds.
fn jump(time: f32) -> Pose {
    let (tuck, fall) = (smooth(0., 0.45, time) - 0.65 * smooth(0.55, 1., time), smooth(0.4, 1., time));
    let mut pose = Pose::new(ORIGIN);
    pose.plant(SIDES[0].1, 0.06 + 0.2 * tuck, 0.02 + 0.36 * tuck, 0.6 - 0.3 * fall);
    pose.plant(SIDES[1].1, -0.16 - 0.14 * tuck, 0.03 + 0.26 * tuck, 0.9 - 0.3 * fall);
    for limbs in SIDES {
        pose.swing(limbs, limbs.0 * 0.6 * tuck - 0.3, 0.25 + 0.3 * tuck + 0.4 * fall, 0.9 - 0.3 * fall);
    }
    pose.angles[CHEST].x = 0.16 * tuck;
    (pose.angles[CLOAK].x, pose.angles[HEM].x) = (0.1 + 0.5 * fall, 0.25 + 0.5 * fall);
    pose
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Adds up the bones as a player of the clip would, which is the reverse of how the angles were found.
    fn ankle(pose: &Pose) -> [f32; 2] {
        let [.., thigh, knee, _] = SIDES[0].1;
        let (upper, lower) = (pose.angles[thigh].x, pose.angles[thigh].x + pose.angles[knee].x);
        [-BONE * (upper.sin() + lower.sin()), 0.9 + pose.shift.y - BONE * (upper.cos() + lower.cos())]
    }

    #[test]
    fn a_planted_foot_stays_on_the_ground_and_keeps_pace_with_the_stride() {
        for clip in CLIPS.iter().filter(|clip| clip.stride > 0.) {
            let ([early, low], [late, high]) = (ankle(&(clip.pose)(0.05)), ankle(&(clip.pose)(0.15)));
            assert!(((early - late) / 0.1 - clip.stride).abs() < 0.01, "{}", clip.name);
            assert!((low - ANKLE).abs() < 0.002 && (high - ANKLE).abs() < 0.002, "{}", clip.name);
        }
    }
}
