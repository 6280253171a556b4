//! The body: walking, jumping, falling and finding its way back.

use super::stride::{Footing, Moved, Stride};
use super::{Intent, Space, Tuning, outline, steps, wrapped};
use rushlight_api::pack::ModelNode;
use rushlight_api::{Vec3, scope};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A body this far under the world's lowest point has left it.
const ABYSS: f32 = 10.0;
const FASTEST_FALL: f32 = 50.0;
/// How far over the ground a spawn point may be.
const SPAWN_DROP: f32 = 2.0;
/// Slower motion than this does not turn the body, which would otherwise twitch against a wall.
const CREEP: f32 = 0.2;

/// An upright capsule that walks, sprints and jumps. Its position is that of its feet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Body {
    /// Its size and abilities.
    pub tuning: Tuning,
    position: Vec3,
    heading: f32,
    speed: f32,
    rise: f32,
    grounded: bool,
    /// The height that steps are measured from.
    foothold: f32,
    ground: Option<String>,
    /// Whether that ground is a door or a lift.
    riding: bool,
    bumped: Option<String>,
    jump_held: bool,
    jumps: u32,
    recoveries: u32,
    spawn: Vec3,
    spawn_heading: f32,
}

/// Why a body cannot start at a point.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SpawnError {
    /// There is no ground to stand on within 2 m below the point.
    Unsupported(Vec3),
    /// At the point, the named object leaves no room for the body.
    Blocked(Vec3, String),
}

impl Body {
    /// A body with the default [`Tuning`], standing on the ground at `point` or up to 2 m below it.
    ///
    /// # Errors
    ///
    /// If there is no such ground, or no room.
    pub fn spawn(space: &Space, point: Vec3, heading: f32) -> Result<Self, SpawnError> {
        let mut body = Self::default();
        body.set_spawn(space, point, heading)?;
        body.go_to_spawn(space);
        Ok(body)
    }

    /// Like [`spawn`](Self::spawn), at a node's position and facing its way.
    ///
    /// # Errors
    ///
    /// If there is no ground there, or no room.
    pub fn at_anchor(space: &Space, anchor: ModelNode) -> Result<Self, SpawnError> {
        Self::spawn(space, anchor.position(), anchor.transform().vector(Vec3::Z).yaw())
    }

    /// Changes where the body returns to, as a checkpoint does.
    ///
    /// # Errors
    ///
    /// If there is no ground there, or no room. The old point then stays.
    pub fn set_spawn(&mut self, space: &Space, point: Vec3, heading: f32) -> Result<(), SpawnError> {
        self.find_footing(space, point)?;
        (self.spawn, self.spawn_heading) = (point, if heading.is_finite() { heading } else { 0.0 });
        Ok(())
    }

    /// Returns to the spawn point, and counts a recovery.
    pub fn reset(&mut self, space: &Space) {
        self.recoveries = self.recoveries.saturating_add(1);
        self.go_to_spawn(space);
    }

    /// Moves for one tick. A body that has left the world, or is stuck inside something, is [`reset`](Self::reset).
    pub fn update(&mut self, space: &Space, intent: Intent, dt: f32) {
        self.advance(space, intent, dt);
        outline::show(space, self);
    }

    fn advance(&mut self, space: &Space, intent: Intent, dt: f32) {
        scope!("move body");
        let stride = Stride::new(space, self.tuning);
        let velocity = intent.direction * if intent.sprint { self.tuning.sprint } else { self.tuning.walk };
        if intent.jump && !self.jump_held && self.grounded {
            (self.rise, self.grounded, self.jumps) = (self.tuning.jump, false, self.jumps.wrapping_add(1));
        }
        (self.jump_held, self.bumped) = (intent.jump, None);

        let (mut motion, mut time) = (Vec3::ZERO, 0.0);
        for dt in steps(dt) {
            let Ok(start) = stride.free(self.position) else { return self.reset(space) };
            let moved = match self.grounded {
                true => stride.walk(start, velocity * dt, self.foothold),
                false => self.fly(&stride, start, velocity * dt, dt),
            };
            if !moved.feet.is_finite() || moved.feet.y < space.world.lowest - ABYSS {
                return self.reset(space);
            }
            self.stand(moved.feet, moved.footing);
            self.bumped = moved.bumped.map(str::to_owned).or(self.bumped.take());
            let made = (moved.feet - start).flat();
            self.face(made / dt, dt);
            (motion, time) = (motion + made, time + dt);
        }
        if time > 0.0 {
            self.speed = motion.length() / time;
        }
    }

    fn fly<'a>(&mut self, stride: &Stride<'_, 'a>, start: Vec3, motion: Vec3, dt: f32) -> Moved<'a> {
        let (level, _) = stride.across(start, motion, f32::MIN);
        // The mean of the two speeds follows the parabola exactly, so a jump is the same at any tick rate.
        let next = (self.rise - self.tuning.gravity * dt).max(-FASTEST_FALL);
        let climb = (self.rise + next) / 2.0 * dt;
        self.rise = next;
        if climb <= 0.0 {
            return Moved { bumped: level.bumped, ..stride.fall(level.feet, -climb) };
        }
        let is_ceiling = |normal: Vec3| normal.y < -0.7;
        let (feet, last) = stride.slide(level.feet, Vec3::Y * climb, &mut |_, touch| is_ceiling(touch.normal));
        if last.is_some_and(|touch| is_ceiling(touch.normal) || feet.y - level.feet.y < climb / 4.0) {
            self.rise = self.rise.min(0.0);
        }
        Moved { feet, footing: None, bumped: last.map(|touch| touch.object).or(level.bumped) }
    }

    fn stand(&mut self, feet: Vec3, footing: Option<Footing>) {
        (self.position, self.grounded) = (feet, footing.is_some());
        self.riding = footing.is_some_and(|footing| footing.touch.is_mover);
        let ground = footing.map(|footing| footing.touch.object);
        if self.ground.as_deref() != ground {
            self.ground = ground.map(str::to_owned);
        }
        if let Some(footing) = footing {
            (self.foothold, self.rise) = (footing.height, 0.0);
        }
    }

    fn face(&mut self, velocity: Vec3, dt: f32) {
        if velocity.length() > CREEP {
            let most = self.tuning.turn * dt;
            self.heading = wrapped(self.heading + wrapped(velocity.yaw() - self.heading).min(most).max(-most));
        }
    }

    fn find_footing<'a>(&self, space: &Space<'a>, point: Vec3) -> Result<Moved<'a>, SpawnError> {
        let stride = Stride::new(space, self.tuning);
        let blocked = |object: &str| SpawnError::Blocked(point, object.to_owned());
        // From a little above, since a point that is meant to be on the floor is often just under it.
        let start = stride.free(point + Vec3::Y * self.tuning.skin).map_err(blocked)?;
        let landed = stride.fall(start, SPAWN_DROP + self.tuning.skin * 2.0);
        let is_below = (landed.feet - start).flat().length() < self.tuning.radius;
        if landed.footing.is_some() && is_below { Ok(landed) } else { Err(SpawnError::Unsupported(point)) }
    }

    fn go_to_spawn(&mut self, space: &Space) {
        (self.heading, self.speed, self.rise, self.bumped) = (self.spawn_heading, 0.0, 0.0, None);
        match self.find_footing(space, self.spawn) {
            Ok(landed) => self.stand(landed.feet, landed.footing),
            // The level has changed since the point was checked.
            Err(_) => self.stand(self.spawn, None),
        }
    }

    /// Whether it stands on the door or lift of this name.
    pub(super) fn rides(&self, mover: &str) -> bool {
        self.riding && self.ground() == Some(mover)
    }

    pub(super) fn carry_to(&mut self, feet: Vec3) {
        self.foothold += feet.y - self.position.y;
        self.position = feet;
    }

    /// Where its feet are.
    pub fn position(&self) -> Vec3 {
        self.position
    }

    /// The yaw that it faces, which turns toward its real motion.
    pub fn heading(&self) -> f32 {
        self.heading
    }

    /// How fast it really moved across the ground in the last tick. Being carried does not count.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// Its upward speed in the air, which is negative in a fall, and 0 on the ground.
    pub fn rise(&self) -> f32 {
        self.rise
    }

    /// Whether it stands on something.
    pub fn is_on_ground(&self) -> bool {
        self.grounded
    }

    /// The object that it stands on.
    pub fn ground(&self) -> Option<&str> {
        self.ground.as_deref()
    }

    /// The object that it ran into in the last tick.
    pub fn bumped(&self) -> Option<&str> {
        self.bumped.as_deref()
    }

    /// How often it has jumped.
    pub fn jumps(&self) -> u32 {
        self.jumps
    }

    /// How often it has returned to its spawn point.
    pub fn recoveries(&self) -> u32 {
        self.recoveries
    }
}

impl fmt::Display for SpawnError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (Self::Unsupported(at) | Self::Blocked(at, _)) = self;
        write!(f, "the spawn point ({:.2}, {:.2}, {:.2}) ", at.x, at.y, at.z)?;
        match self {
            Self::Unsupported(_) => write!(f, "has no ground within {SPAWN_DROP} m below; move it over a solid floor"),
            Self::Blocked(_, object) => write!(f, "is blocked by `{object}`; move it to where a body fits"),
        }
    }
}

impl std::error::Error for SpawnError {}
