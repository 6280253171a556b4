//! People who stroll about near their homes.

use super::World;
use super::walker::Walker;
use rushlight_api::pack::MapObject;
use rushlight_api::prelude::*;
use rushlight_kit::Solids;

/// In cells a second.
const SPEED: f32 = 0.8;
/// How far from home they go, in cells along each axis.
const RANGE: f32 = 1.6;
/// The seconds after which they give up on a goal.
const PATIENCE: f32 = 5.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Villager {
    /// Those of the object on the map.
    pub id: u32,
    pub name: String,
    /// The name of the sprites, without `-idle` or `-walk`.
    pub sheet: String,
    pub walker: Walker,
    home: Vec2,
    goal: Option<Vec2>,
    /// The seconds left of this walk or this rest.
    timer: f32,
}

impl Villager {
    pub fn new(object: MapObject) -> Self {
        let (sheet, home) = (object.properties().text("sheet").unwrap_or(object.name()).into(), object.position());
        // Different first rests keep them from all setting off together.
        let timer = 0.4 + (object.id() % 3) as f32 * 0.7;
        Self { id: object.id(), name: object.name().into(), sheet, walker: Walker::new(home), home, goal: None, timer }
    }

    /// Stands still, and looks at `place`.
    pub fn attend(&mut self, world: World, place: Vec2) {
        self.walker.face(world, place);
        self.walker.stand();
    }

    pub fn update(&mut self, world: World, solids: &Solids, dt: f32, crowd: &[Vec2], random: &mut Random) {
        self.timer -= dt;
        let way = self.goal.map_or(Vec2::ZERO, |goal| goal - self.walker.position());
        self.walker.walk(world, solids, way.normalized() * (SPEED * dt).min(way.length()), crowd);
        // Shown with the collision shapes. Alone, an unlabelled line on a villager looks like a fault in the picture.
        if let Some(goal) = self.goal.filter(|_| debug::wants_collisions()) {
            debug::line(self.walker.position(), goal).ground();
        }

        if self.goal.is_some() && (way.length() <= SPEED * dt || !self.walker.walking || self.timer <= 0.0) {
            (self.goal, self.timer) = (None, random.range(1.5..4.5));
        } else if self.timer <= 0.0 {
            let offset = Vec2::new(random.range(-RANGE..RANGE), random.range(-RANGE..RANGE));
            (self.goal, self.timer) = (Some(self.home + offset), PATIENCE);
        }
    }
}
