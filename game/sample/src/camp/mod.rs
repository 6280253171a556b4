//! A camp at night. This file moves it on by a tick, and `draw` shows it.

mod bridge;
mod draw;
mod light;
mod speech;
mod villager;
mod walker;

use rushlight_api::pack::{Map, Mode};
use rushlight_api::prelude::*;
use rushlight_kit::{Projection, Scenery, Solids, beats};
use speech::Speech;
use villager::Villager;
use walker::Walker;

const MAP: &str = "camp";

/// How near its middle, in cells, the hero must be to wake the waypoint.
const WAYPOINT_RADIUS: f32 = 0.7;

const SEER: &str = "people/seer";
/// How near, in cells, the hero must be for the seer to speak.
const EARSHOT: f32 = 1.4;

#[derive(Default, Serialize, Deserialize)]
pub struct Camp {
    /// The time since the scene began, in twenty-fifths of a second.
    beats: u64,
    hero: Walker,
    waypoint_woken: bool,
    speech: Speech,
    villagers: Vec<Villager>,
    scenery: Scenery,
    /// These two are found in the map again whenever it changes, to save looking through it on every tick.
    #[serde(skip)]
    solids: Solids,
    #[serde(skip)]
    waypoint: Option<(u32, Vec2)>,
}

/// What stays the same through a tick or a frame.
#[derive(Clone, Copy)]
struct World<'a> {
    assets: &'a Assets<'a>,
    map: Map<'a>,
    projection: Projection,
}

impl<'a> World<'a> {
    fn new(assets: &'a Assets) -> Option<Self> {
        assets.map(MAP).map(|map| Self { assets, map, projection: Projection::of(map) })
    }
}

impl Camp {
    pub fn new(assets: &Assets) -> Self {
        let mut camp = Self::default();
        let Some(world) = World::new(assets) else { return camp };
        for object in world.map.objects() {
            match object.class() {
                "hero" => camp.hero = Walker::new(object.position()),
                "villager" => camp.villagers.push(Villager::new(object)),
                _ => {}
            }
        }
        camp.scenery.update(assets, world.map, 0);
        camp
    }

    pub fn update(&mut self, input: &Input, assets: &Assets) {
        let Some(world) = World::new(assets) else { return };
        self.beats += u64::from(beats(input));
        self.scenery.update(assets, world.map, beats(input));
        if self.solids.update(assets, world.map) {
            let waypoint = world.map.objects().find(|object| object.class() == "waypoint");
            self.waypoint = waypoint.map(|object| (object.id(), object.position()));
        }

        let mut crowd: Vec<Vec2> = self.villagers.iter().map(|villager| villager.walker.position()).collect();
        // In cells a second. Along a path these are two pixels a tick and one, so the view scrolls evenly.
        let speed = if input.held(Key::Shift) { tweak!(3.75) } else { tweak!(1.875) };
        self.hero.walk(world, &self.solids, self.steering(world, input) * speed * input.dt(), &crowd);
        self.wake_waypoint(world);

        scope!("villagers");
        let mut random = input.random();
        let mut seer_is_near = false;
        for (at, villager) in self.villagers.iter_mut().enumerate() {
            if villager.sheet == SEER && (crowd[at] - self.hero.position()).length() < EARSHOT {
                villager.attend(world, self.hero.position());
                seer_is_near = true;
                continue;
            }
            // Each must avoid everyone else, so for its turn the hero takes its place in the crowd.
            crowd[at] = self.hero.position();
            villager.update(world, &self.solids, input.dt(), &crowd, &mut random);
            crowd[at] = villager.walker.position();
        }
        self.speech.update(seer_is_near, self.waypoint_woken, input.dt());
    }

    /// The way that the player wants to go over the cells, with length 1 or 0.
    fn steering(&self, world: World, input: &Input) -> Vec2 {
        let keys = world.projection.to_motion(input.movement());
        let Some(pointer) = input.pointer().filter(|_| keys == Vec2::ZERO && input.held(MouseButton::Left)) else {
            return keys;
        };
        let way = world.projection.to_cells(pointer + self.camera(world, input.screen()) - self.hero.pixel(world));
        // With the pointer at the hero's feet, a pixel's difference would spin the hero round.
        if way.length() > 0.25 { way.normalized() } else { Vec2::ZERO }
    }

    /// The waypoint sleeps until the hero first steps on it, and then stays awake.
    fn wake_waypoint(&mut self, world: World) {
        let Some((id, place)) = self.waypoint else { return };
        if !self.waypoint_woken && (place - self.hero.position()).length() < WAYPOINT_RADIUS {
            self.waypoint_woken = self.scenery.set_mode(world.assets, world.map, id, Mode::Operating);
            console!("the hero woke the waypoint at ({:.1}, {:.1})", place.x, place.y);
        }
    }

    /// The top-left corner of the view. It starts from the hero's own rounded position, so the hero never shivers.
    fn camera(&self, world: World, screen: Vec2) -> Vec2 {
        self.hero.pixel(world) - Vec2::new((screen.x / 2.0).floor(), (screen.y / 2.0).floor() + 4.0)
    }
}
