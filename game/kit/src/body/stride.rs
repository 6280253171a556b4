//! The moves that a body's step is made of: across, up and down, each a few swept slides.
//!
//! They are kept apart because a wall must only ever turn level motion aside, and ground must only ever stop a fall.
//! One slide for both would let a body run up steep slopes and creep down gentle ones.

use super::space::Touch;
use super::sweep::{Capsule, SLACK};
use super::{Space, Tuning, to_parry};
use rushlight_api::{Vec3, math};

const MOST_SLIDES: usize = 4;
/// So that a step of exactly the greatest height is not refused over rounding.
const LEEWAY: f32 = 0.002;

/// A body's shape and limits, in a space. Positions are those of its feet.
pub(super) struct Stride<'s, 'a> {
    space: &'s Space<'a>,
    tuning: Tuning,
    /// The least y of a normal that can be stood on.
    flat: f32,
}

/// What a body stands on.
#[derive(Clone, Copy)]
pub(super) struct Footing<'a> {
    pub touch: Touch<'a>,
    /// Steps are measured from here. On a step's edge the capsule's round foot hangs lower than this.
    pub height: f32,
}

/// Where a move ended.
#[derive(Clone, Copy)]
pub(super) struct Moved<'a> {
    pub feet: Vec3,
    pub footing: Option<Footing<'a>>,
    pub bumped: Option<&'a str>,
}

impl<'s, 'a> Stride<'s, 'a> {
    pub fn new(space: &'s Space<'a>, tuning: Tuning) -> Self {
        Self { space, tuning, flat: (math::cos(tuning.slope) - 0.001).max(0.1) }
    }

    /// With its skin, on which it stands.
    fn capsule(&self, feet: Vec3) -> Capsule {
        let Tuning { height, radius, skin, .. } = self.tuning;
        let base = to_parry(feet + Vec3::Y * (radius + skin));
        Capsule { base, length: (height - 2.0 * radius).max(0.0), radius: radius + skin }
    }

    pub fn sweep(&self, feet: Vec3, motion: Vec3) -> Option<Touch<'a>> {
        self.space.sweep(self.capsule(feet), motion)
    }

    /// Moves out of whatever it overlaps, or names what it cannot leave. Usually this only restores the skin that
    /// grazing has worn.
    pub fn free(&self, mut feet: Vec3) -> Result<Vec3, &'a str> {
        const MOST_PUSHES: usize = 8;
        for _ in 0..MOST_PUSHES {
            let Some(touch) = self.space.overlap(self.capsule(feet), SLACK / 2.0) else { return Ok(feet) };
            feet += touch.normal * touch.amount;
        }
        let too_deep = self.tuning.skin.max(4.0 * SLACK);
        self.space.overlap(self.capsule(feet), too_deep).map_or(Ok(feet), |touch| Err(touch.object))
    }

    /// Slides along whatever it meets, until `stops` accepts something. Returns the end, and the last thing met.
    pub fn slide(
        &self,
        mut feet: Vec3,
        motion: Vec3,
        stops: &mut dyn FnMut(Vec3, Touch<'a>) -> bool,
    ) -> (Vec3, Option<Touch<'a>>) {
        let (mut rest, mut last) = (motion, None::<Touch>);
        for _ in 0..MOST_SLIDES {
            let Some(touch) = self.sweep(feet, rest) else { return (feet + rest, last) };
            feet += rest * touch.amount;
            let before = last.replace(touch);
            if stops(feet, touch) {
                break;
            }
            rest = (rest * (1.0 - touch.amount)).slide(touch.normal);
            if let Some(before) = before.filter(|before| rest.dot(before.normal) < 0.0) {
                let crease = before.normal.cross(touch.normal).normalized();
                rest = crease * rest.dot(crease);
            }
            if rest.dot(motion) <= 0.0 {
                break;
            }
        }
        (feet, last)
    }

    /// Makes a level `motion`, along walls and up gentle slopes. Also returns the height of the highest thing in the
    /// way that is no higher than `reach`.
    pub fn across(&self, mut feet: Vec3, motion: Vec3, reach: f32) -> (Moved<'a>, Option<f32>) {
        let (mut rest, mut ramp, mut last_wall) = (motion, Vec3::Y, Vec3::ZERO);
        let (mut bumped, mut ledge) = (None, None::<f32>);
        for _ in 0..MOST_SLIDES {
            if rest.dot(motion) <= 0.0 {
                break;
            }
            let way = rest + Vec3::Y * (-rest.dot(ramp) / ramp.y).max(0.0);
            let Some(touch) = self.sweep(feet, way) else {
                feet += way;
                break;
            };
            feet += way * touch.amount;
            rest *= 1.0 - touch.amount;
            if touch.normal.y >= self.flat {
                ramp = touch.normal;
                continue;
            }
            bumped = Some(touch.object);
            if touch.normal.y > 0.0 && touch.point.y <= reach {
                ledge = Some(ledge.map_or(touch.point.y, |ledge| ledge.max(touch.point.y)));
            }
            let wall = touch.normal.flat().normalized();
            rest -= wall * rest.dot(wall).min(0.0);
            // In a corner, sliding along one wall leads into the other.
            if rest.dot(last_wall) < -1e-5 {
                break;
            }
            last_wall = wall;
        }
        (Moved { feet, footing: None, bumped }, ledge)
    }

    /// Falls by up to `drop`, off whatever is too steep.
    pub fn fall(&self, start: Vec3, drop: f32) -> Moved<'a> {
        self.down(start, drop, f32::MAX, f32::MAX)
    }

    /// No edge over `reach` bears the body. Any other does if the feet come to it at or over `level`.
    fn down(&self, start: Vec3, drop: f32, level: f32, reach: f32) -> Moved<'a> {
        let mut footing = None;
        let (feet, last) = self.slide(start, Vec3::Y * -drop, &mut |feet, touch| {
            footing = self.footing(feet, touch, feet.y >= level - SLACK / 4.0).filter(|it| it.height <= reach);
            footing.is_some()
        });
        // Unless being wedged between steep slopes counts as ground, the body can never jump out.
        let is_wedged = |_: &Touch| feet.y - self.slide(feet, Vec3::Y * -0.1, &mut |_, _| false).0.y < LEEWAY;
        let footing = footing.or_else(|| last.filter(is_wedged).map(|touch| Footing { touch, height: feet.y }));
        Moved { feet, footing, bumped: None }
    }

    fn footing(&self, feet: Vec3, touch: Touch<'a>, is_climbing: bool) -> Option<Footing<'a>> {
        if touch.normal.y >= self.flat {
            return Some(Footing { touch, height: touch.point.y });
        }
        // A round foot meets a step's edge at a steep angle, so look for a tread just behind the edge, or else behind
        // a rounded nosing.
        let tread = |behind: f32, over: f32| {
            let at = touch.point - touch.normal.flat().normalized() * behind;
            let hit = self.space.raycast(at + Vec3::Y * over, at - Vec3::Y * behind * 1.5)?;
            (hit.normal.y >= self.flat).then_some(hit.point.y)
        };
        let height = tread(0.005, 0.02).map(|_| touch.point.y).or_else(|| tread(0.06, 0.1))?;
        // On a stair the next tread is close below. From a cliff the body slips, rather than hang by its heels.
        let (above, below) = (feet + Vec3::Y * self.tuning.radius, height - 2.0 * (self.tuning.step + LEEWAY));
        let is_stair = || self.space.raycast(above, Vec3::new(feet.x, below, feet.z)).is_some();
        (is_climbing || is_stair()).then_some(Footing { touch, height })
    }

    /// Makes a level `motion` from ground at the height `foothold`: up a step if one is in the way, and then down to
    /// the ground if that is still near.
    pub fn walk(&self, start: Vec3, motion: Vec3, foothold: f32) -> Moved<'a> {
        let step = self.tuning.step + LEEWAY;
        let slope_drop = motion.length() * (1.0 - self.flat * self.flat).sqrt() / self.flat;
        let most_drop = step.max(slope_drop + LEEWAY);
        let settle = |moved: Moved<'a>, raised: f32| {
            // A ramp may have taken the feet up by more than a step.
            let reach = foothold.max(moved.feet.y - raised) + step;
            let landed = self.down(moved.feet, raised + most_drop + slope_drop, start.y, reach);
            landed.footing.filter(|footing| footing.height >= foothold - most_drop)?;
            Some(Moved { bumped: moved.bumped, ..landed })
        };
        let (level, ledge) = self.across(start, motion, foothold + step);
        let stepped = ledge.and_then(|ledge| {
            // No higher than need be, or a low lintel would bar a doorway that has a sill.
            let up = Vec3::Y * (ledge - start.y + LEEWAY).max(0.0);
            let up = up * self.sweep(start, up).map_or(1.0, |touch| touch.amount);
            let stepped = settle(self.across(start + up, motion, f32::MIN).0, up.y)?;
            let is_farther = (stepped.feet - level.feet).dot(motion) > SLACK / 4.0 * motion.length();
            (is_farther && stepped.footing?.height <= foothold + most_drop).then_some(stepped)
        });
        stepped.or_else(|| settle(level, 0.0)).unwrap_or(level)
    }
}
