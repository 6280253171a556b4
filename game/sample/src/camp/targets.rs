//! The people and things that the hero can use: the waypoint, and whatever the map gives a script or commands.

use super::{Camp, WAYPOINT, WAYPOINT_RADIUS, World};
use rushlight_api::pack::MapObject;
use rushlight_api::prelude::*;

/// How near, in cells, the hero must be to talk.
pub const REACH: f32 = 1.3;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Target {
    pub id: u32,
    /// Also the key of its words.
    pub name: String,
    pub place: Vec2,
    reach: f32,
    /// Where it can be clicked, in pixels from its place.
    pub body: Rect,
}

impl Target {
    pub fn of(object: MapObject) -> Option<Self> {
        let has_event = ["script", "commands"].iter().any(|name| object.properties().text(name).is_some());
        let (reach, body) = match object.class() {
            WAYPOINT => (WAYPOINT_RADIUS, Rect::new(-40.0, -54.0, 80.0, 80.0)),
            _ if !has_event => return None,
            "villager" => (REACH, Rect::new(-14.0, -54.0, 28.0, 58.0)),
            _ => (REACH, Rect::new(-20.0, -26.0, 40.0, 34.0)),
        };
        Some(Self { id: object.id(), name: object.name().into(), place: object.position(), reach, body })
    }

    pub fn is_within_reach(&self, hero: Vec2) -> bool {
        self.place.distance(hero) < self.reach
    }
}

impl Camp {
    /// Moves the targets of people to where they have strolled.
    pub(super) fn track_targets(&mut self) {
        for target in &mut self.targets {
            if let Some(villager) = self.villagers.iter().find(|villager| villager.id == target.id) {
                target.place = villager.walker.position();
            }
        }
    }

    pub(super) fn nearest_target(&self) -> Option<&Target> {
        let hero = self.hero.position();
        let near = self.targets.iter().filter(|target| target.is_within_reach(hero) && self.hero.height == 0.0);
        near.min_by(|a, b| a.place.distance(hero).total_cmp(&b.place.distance(hero)))
    }

    /// Of several under `pixel`, the narrowest, so that someone standing on the waypoint can be picked.
    pub(super) fn target_under(&self, world: World, pixel: Vec2) -> Option<&Target> {
        let is_under = |target: &&Target| target.body.contains(pixel - world.projection.to_pixels(target.place));
        self.targets.iter().filter(is_under).min_by(|a, b| a.body.width.total_cmp(&b.body.width))
    }
}
