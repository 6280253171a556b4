//! Sparks, dust and smoke.

use rushlight_api::{Light, Random, RenderGroup, Vec2, scope};
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;
use std::ops::Range;

/// How to throw out some particles, in pixels and seconds.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Burst {
    count: u32,
    speed: Range<f32>,
    life: Range<f32>,
    angles: Range<f32>,
    radius: f32,
    gravity: Vec2,
    drag: f32,
    kind: u32,
}

impl Burst {
    /// `count` particles of kind 0, which fly in all directions at 20 to 60 pixels a second for about half a second.
    pub const fn new(count: u32) -> Self {
        let (speed, life, angles) = (20.0..60.0, 0.4..0.6, 0.0..TAU);
        Self { count, speed, life, angles, radius: 0.0, gravity: Vec2::ZERO, drag: 0.0, kind: 0 }
    }

    /// How fast they start.
    pub fn speed(self, speed: Range<f32>) -> Self {
        Self { speed, ..self }
    }

    /// How many seconds they last.
    pub fn life(self, life: Range<f32>) -> Self {
        Self { life, ..self }
    }

    /// Sends them in a fan that is `spread` radians wide, around `angle` radians clockwise from rightward.
    pub fn aim(self, angle: f32, spread: f32) -> Self {
        Self { angles: angle - spread / 2.0..angle + spread / 2.0, ..self }
    }

    /// Starts them anywhere in a circle.
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// What each second adds to their velocity.
    pub fn gravity(self, gravity: impl Into<Vec2>) -> Self {
        Self { gravity: gravity.into(), ..self }
    }

    /// Slows them, to about a third of their speed in `1 / drag` seconds.
    pub fn drag(self, drag: f32) -> Self {
        Self { drag: drag.max(0.0), ..self }
    }

    /// A number of the game's choosing, by which to draw them.
    pub fn kind(self, kind: u32) -> Self {
        Self { kind, ..self }
    }
}

/// One of some [`Particles`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Particle {
    /// Where it is.
    pub position: Vec2,
    /// How far it goes in a second.
    pub velocity: Vec2,
    /// What [`Burst::kind`] gave it.
    pub kind: u32,
    age: f32,
    life: f32,
    gravity: Vec2,
    drag: f32,
}

impl Particle {
    /// How much of its life is over, from 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.age < self.life { self.age / self.life } else { 1.0 }
    }
}

/// Particles in flight. They are part of the state, so they rewind with it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Particles(Vec<Particle>);

impl Particles {
    /// The most that it holds. Past that, the oldest make room.
    pub const MAX: usize = 16_384;

    /// Adds a burst at `position`.
    pub fn emit(&mut self, burst: &Burst, position: Vec2, random: &mut Random) {
        let (count, &Burst { gravity, drag, kind, .. }) = ((burst.count as usize).min(Self::MAX), burst);
        self.0.drain(..(self.0.len() + count).saturating_sub(Self::MAX));
        self.0.extend((0..count).map(|_| {
            // Without the root they would crowd the middle.
            let position = position + random.direction() * (burst.radius * random.unit().sqrt());
            let velocity = Vec2::from_angle(random.range(burst.angles.clone())) * random.range(burst.speed.clone());
            Particle { position, velocity, kind, age: 0.0, life: random.range(burst.life.clone()), gravity, drag }
        }));
    }

    /// Moves them on by `dt` seconds, and drops those whose time is up.
    pub fn update(&mut self, dt: f32) {
        scope!("particles");
        self.0.retain_mut(|particle| {
            particle.velocity = (particle.velocity + particle.gravity * dt) / (1.0 + particle.drag * dt);
            particle.position += particle.velocity * dt;
            particle.age += dt;
            particle.age < particle.life
        });
    }

    /// Draws those of one `kind` as unlit squares of `size` pixels, which pass through `colors` as they age.
    #[track_caller]
    pub fn draw(&self, group: &mut RenderGroup, kind: u32, colors: &[u8], size: f32) {
        let Some(last) = colors.len().checked_sub(1) else { return };
        for particle in self.iter().filter(|particle| particle.kind == kind) {
            let color = colors[((particle.progress() * colors.len() as f32) as usize).min(last)];
            let Vec2 { x, y } = (particle.position - Vec2::splat(size) / 2.0).round();
            group.rect((x, y, size, size), color).light(Light::Unlit);
        }
    }

    /// All of them, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &Particle> {
        self.0.iter()
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
