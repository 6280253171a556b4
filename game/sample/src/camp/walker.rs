//! Someone on foot.

use super::steering::Ground;
use super::{World, bridge};
use rushlight_api::prelude::*;
use rushlight_kit::{Facing, Obstacle, Solids, move_and_slide};

/// In cells.
pub const RADIUS: f32 = 0.22;
/// Above this many pixels, a walker on the bridge is clear of what stands on the ground.
const OVERHEAD: f32 = 24.0;
const WALK_FRAMES: f32 = 8.0;
const BEATS_PER_IDLE_FRAME: u64 = 5;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Walker {
    /// In cells.
    x: f32,
    y: f32,
    /// In pixels above the ground.
    pub height: f32,
    pub facing: Facing,
    pub walking: bool,
    /// Whether a foot came down on this tick.
    pub stepped: bool,
    /// How much of the walk cycle is done. It follows the distance covered, so that feet do not slide.
    stride: f32,
}

impl Walker {
    pub fn new(Vec2 { x, y }: Vec2) -> Self {
        Self { x, y, ..Self::default() }
    }

    pub fn position(&self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    /// Where the feet are, in pixels.
    pub fn feet(&self, world: World) -> Vec2 {
        world.projection.to_pixels(self.position()) - Vec2::new(0.0, self.height)
    }

    /// The whole pixel at which they are drawn.
    pub fn pixel(&self, world: World) -> Vec2 {
        self.feet(world).round()
    }

    pub fn stand(&mut self) {
        (self.walking, self.stepped) = (false, false);
    }

    pub fn face(&mut self, world: World, place: Vec2) {
        self.facing = Facing::of(world.projection.to_heading(place - self.position())).unwrap_or(self.facing);
    }

    /// Tries the walk with a double, so that tiles obey just what free walking does, the bridge included.
    pub fn can_walk(&self, ground: Ground, from: Vec2, to: Vec2) -> bool {
        let mut double = Self { height: self.height, ..Self::new(from) };
        for _ in 0..8 {
            double.walk(ground.world, ground.solids, (to - double.position()).at_most(1.0 / 7.0), ground.crowd);
        }
        double.position().distance(to) < 0.01
    }

    /// Tries to move by `motion`, keeping clear of the other people in `crowd`.
    pub fn walk(&mut self, world: World, solids: &Solids, motion: Vec2, crowd: &[Vec2]) {
        let Some(facing) = Facing::of(world.projection.to_heading(motion)) else { return self.stand() };
        let from = self.position();
        let mut obstacles = Vec::new();
        bridge::add_obstacles(&mut obstacles, world, from, self.height > OVERHEAD);
        if self.height <= OVERHEAD {
            solids.add_near(&mut obstacles, world.map, from, 2.0 * RADIUS + motion.length());
            obstacles.extend(crowd.iter().map(|&other| Obstacle::Circle(other, RADIUS)));
        }
        let to = move_and_slide(from, RADIUS, motion, &obstacles);

        let covered = (to - from).length();
        (self.x, self.y, self.facing) = (to.x, to.y, facing);
        self.height = bridge::floor(world, to, self.height);
        self.walking = covered > motion.length() * 0.2;
        // The art takes one cycle to cross a cell. A little less keeps a run from blurring.
        let stride = self.stride + covered * 0.85;
        // A foot lands as each half of the cycle begins.
        self.stepped = (2.0 * stride).floor() > (2.0 * self.stride).floor();
        self.stride = stride.fract();
    }

    /// For the debugger. The kit shows these by itself, but only for someone who is moving.
    pub fn show_obstacles(&self, world: World) {
        if debug::wants_collisions() {
            let mut obstacles = vec![Obstacle::Circle(self.position(), RADIUS)];
            bridge::add_obstacles(&mut obstacles, world, self.position(), self.height > OVERHEAD);
            obstacles.into_iter().for_each(Obstacle::show);
        }
    }

    /// The ending of the sheet to draw, and its frame.
    pub fn pose(&self, beats: u64) -> (&'static str, u32) {
        if self.walking {
            ("walk", (self.stride * WALK_FRAMES) as u32)
        } else {
            ("idle", (beats / BEATS_PER_IDLE_FRAME) as u32)
        }
    }
}
