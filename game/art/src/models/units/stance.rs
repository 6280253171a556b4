//! Key poses for the people's skeleton, and the clips made of them.

use crate::math::{Pose, UP, v};
use crate::models::people::Skeleton;
use std::f32::consts::TAU;

/// Lengths are in pixels. A limb's angle is 0 when it hangs, and π/2 when it points forward.
#[derive(Clone, Copy)]
pub struct Stance {
    /// How far the hips have sunk.
    crouch: f32,
    /// How far the hips are ahead of the anchor.
    lunge: f32,
    /// How far the chest is ahead of the hips.
    lean: f32,
    /// How far the left foot is ahead of the right.
    step: f32,
    /// The upper arm's angle and the forearm's.
    right: [f32; 2],
    left: [f32; 2],
    wrist: f32,
    /// How far the whole figure has toppled backwards, from 0 to 1.
    topple: f32,
}

const STANDING: Stance =
    Stance { crouch: 0., lunge: 0., lean: 0., step: 2., right: [-0.1, 0.6], left: [-0.1, 0.6], wrist: 0., topple: 0. };
const READY: Stance = Stance { crouch: 1.2, lean: 1., step: 5., right: [0.1, 1.1], left: [0.2, 1.1], ..STANDING };
const STRUCK: Stance =
    Stance { crouch: 2., lunge: -4., lean: -5., right: [0.7, 1.7], left: [0.8, 1.9], wrist: 0.4, ..READY };

impl Stance {
    /// Where the figure stands. As it topples its feet slide forward, so that it lies in its own cell.
    pub fn pose(&self) -> Pose {
        let (sin, cos) = (self.topple * 1.5).sin_cos();
        let origin = v(0., 22. * self.topple, 3.5 * self.topple);
        Pose { origin, axes: [v(1., 0., 0.), v(0., cos, sin), v(0., -sin, cos)] }
    }

    /// A robe hangs straight, so under one the steps are short and the knees do not bend.
    pub fn skeleton(&self, robed: bool) -> Skeleton {
        const BONE: f32 = 12.4;
        let mut s = Skeleton::new(0., 0.);
        s.hips = v(0., self.lunge, 26.6 - self.crouch);
        s.chest = s.hips + v(0., self.lean, 13.).unit() * 13.;
        s.head = s.chest + v(0., 0.9 + self.lean * 0.6, 8.8).unit() * 8.8;
        let stride = self.step * if robed { 0.2 } else { 0.5 };
        s.legs = [-1., 1.].map(|side| {
            let hip = s.hips + v(side * 2.8, 0., 0.);
            let ankle =
                v(side * if robed { 3.6 } else { 5.2 }, stride * side + self.lunge * if robed { 1. } else { 0.6 }, 2.2);
            let span = ankle - hip;
            let bend = if robed { 0. } else { (BONE * BONE - span.dot(span) / 4.).max(0.).sqrt() };
            [hip, hip.mix(ankle, 0.5) + v(0., -span.z, span.y).unit() * bend, ankle]
        });
        s.arms = [(-1., self.right), (1., self.left)].map(|(side, [upper, fore])| {
            let limb = |angle: f32| v(0., angle.sin(), -angle.cos()) * 7.8;
            let shoulder = s.chest + v(side * 6.2, 0., 0.) + UP * 1.5;
            let elbow = shoulder + limb(upper) + v(side * 1.6, 0., 0.);
            [shoulder, elbow, elbow + limb(fore)]
        });
        s.trail = (self.lean * 0.045).max(0.);
        s.wrist = self.wrist;
        s
    }
}

pub fn ready(time: f32) -> Stance {
    let breath = (time * TAU).sin();
    Stance { crouch: 1.4 + 0.8 * breath, wrist: 0.05 * (time * TAU).cos(), ..READY }
}

/// An overhead cut. Like the other attacks, it lands on its fourth frame.
pub fn swing() -> Vec<Stance> {
    let lunging = Stance { crouch: 4.5, lunge: 9., lean: 5., step: 20., left: [-0.5, 0.5], ..READY };
    vec![
        Stance { lunge: -1., lean: -1., right: [1.2, 2.3], wrist: 0.9, ..READY },
        Stance { lunge: -3., lean: -3., right: [2.4, 3.4], wrist: 2., left: [0.7, 1.5], ..READY },
        Stance { crouch: 2., lunge: 3., lean: 2., step: 15., right: [2.3, 2.6], wrist: 0.8, ..READY },
        Stance { right: [1.4, 1.5], wrist: -0.6, ..lunging },
        Stance { right: [0.7, 0.8], wrist: -1.2, ..lunging },
        Stance { crouch: 2.5, lunge: 4., lean: 3., step: 13., right: [0.3, 0.9], wrist: -0.5, ..READY },
    ]
}

/// The staff is raised, and then levelled.
pub fn cast() -> Vec<Stance> {
    let levelled = Stance { crouch: 3., lunge: 4., lean: 4., step: 14., left: [-0.7, -0.2], ..READY };
    vec![
        Stance { right: [0.8, 1.8], left: [0.8, 1.8], wrist: 0.1, ..READY },
        Stance { crouch: 0., lean: -2., right: [1.7, 2.4], left: [1.8, 2.5], wrist: 0.2, ..READY },
        Stance { crouch: 0., lean: -3., right: [2.2, 2.8], left: [2.3, 2.9], wrist: 0.3, ..READY },
        Stance { right: [1.4, 1.7], wrist: -0.8, ..levelled },
        Stance { right: [1.3, 1.6], wrist: -0.9, ..levelled },
        Stance { lunge: 2., lean: 2., right: [0.6, 1.3], wrist: -0.3, ..READY },
    ]
}

pub fn throw() -> Vec<Stance> {
    let released = Stance { crouch: 3., lunge: 5., lean: 5., step: 16., left: [-0.6, 0.1], ..READY };
    vec![
        Stance { lean: -1., right: [1.3, 2.8], wrist: 1., ..READY },
        Stance { lunge: -3., lean: -3., right: [3.4, 4.1], wrist: 2.2, left: [1.1, 1.5], ..READY },
        Stance { lunge: 1., step: 13., right: [2.6, 3.2], wrist: 1.2, left: [0.6, 1.], ..READY },
        Stance { right: [1.7, 1.7], wrist: -0.4, ..released },
        Stance { right: [1., 0.9], wrist: -1., ..released },
        Stance { lunge: 2., lean: 2., right: [0.4, 0.9], wrist: -0.4, ..READY },
    ]
}

pub fn hurt() -> Vec<Stance> {
    vec![STRUCK, Stance { crouch: 4., lunge: -5., lean: -2., ..STRUCK }, Stance { crouch: 3., lunge: -2., ..READY }]
}

/// Those in robes hold their staffs upright, so they need not turn the wrist to lay them flat.
pub fn fall(robed: bool) -> Vec<Stance> {
    let flung = Stance { crouch: 4., right: [1.2, 1.9], left: [1.5, 2.1], ..READY };
    let limp = Stance { right: [-0.2, 0.1], left: [2.9, 3.3], step: 3., ..STANDING };
    vec![
        STRUCK,
        Stance { topple: 0.2, lean: -3., ..flung },
        Stance { topple: 0.55, ..flung },
        Stance { topple: 0.93, lean: 2., right: [0.4, 0.8], left: [2.2, 2.6], ..limp },
        Stance { topple: 1., wrist: if robed { -0.1 } else { -1.9 }, ..limp },
    ]
}

/// Down on the right knee, with the head bowed and the sword's point in the ground.
pub fn kneel() -> Vec<Stance> {
    let at = |t: f32| Stance {
        crouch: 12.5 * t,
        lean: 4. * t * t,
        step: 2. + 20. * t.sqrt(),
        right: [-0.1 + 1.2 * t, 0.6 + 1.1 * t],
        left: [-0.1 + 0.3 * t, 0.6 + 0.4 * t],
        wrist: -2.1 * t,
        ..STANDING
    };
    [0., 0.2, 0.55, 0.87, 1.].map(at).to_vec()
}
