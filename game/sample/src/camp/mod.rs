//! A camp at night. This file moves it on by a tick, and `draw` shows it.

mod bridge;
mod camera;
mod draw;
mod light;
mod sound;
mod speech;
mod villager;
mod walker;

use crate::controls::{RUN, WALK};
use crate::progress::Progress;
use crate::settings::Settings;
use crate::words::fill;
use camera::Camera;
use rushlight_api::pack::{Map, MapObject, Mode};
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
    camera: Camera,
    waypoint_woken: bool,
    speech: Speech,
    villagers: Vec<Villager>,
    scenery: Scenery,
    /// These are found in the map again whenever it changes, to save looking through it on every tick.
    #[serde(skip)]
    solids: Solids,
    #[serde(skip)]
    waypoint: Option<(u32, Vec2)>,
    #[serde(skip)]
    fire: Option<Vec2>,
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

    fn find(self, class: &str) -> Option<MapObject<'a>> {
        self.map.objects().find(|object| object.class() == class)
    }
}

impl Camp {
    /// A hero who has woken the waypoint arrives there. The error says what is wrong with the data.
    pub fn new(assets: &Assets, progress: &Progress) -> Result<Self, String> {
        let world = World::new(assets).ok_or_else(|| fill("failure.no_map", &[MAP]))?;
        let hero = world.find("hero").ok_or_else(|| fill("failure.no_hero", &[MAP]))?;
        let villagers = world.map.objects().filter(|object| object.class() == "villager").map(Villager::new).collect();
        let mut camp = Self { hero: Walker::new(hero.position()), villagers, ..Self::default() };
        camp.scenery.update(assets, world.map, 0);
        if let Some(waypoint) = world.find("waypoint").filter(|_| progress.waypoint_woken) {
            camp.waypoint_woken = camp.scenery.set_mode(assets, world.map, waypoint.id(), Mode::On);
            camp.hero = Walker::new(waypoint.position());
        }
        Ok(camp)
    }

    pub fn update(&mut self, input: &Input, host: &mut Host, settings: &Settings, progress: &mut Progress) {
        let assets = &host.assets();
        let Some(world) = World::new(assets) else { return };
        self.beats += u64::from(beats(input));
        self.scenery.update(assets, world.map, beats(input));
        if self.solids.update(assets, world.map) {
            self.waypoint = world.find("waypoint").map(|object| (object.id(), object.position()));
            self.fire = world.find("bonfire").map(|object| object.position());
        }
        self.move_hero(world, input, settings);
        self.wake_waypoint(world, host);
        progress.waypoint_woken |= self.waypoint_woken;
        self.move_villagers(world, input);
        self.play_sounds(world, host, &mut input.random());
    }

    fn move_hero(&mut self, world: World, input: &Input, settings: &Settings) {
        let (feet, pixel) = (self.hero.feet(world), self.hero.pixel(world));
        // In cells a second. Along a path these are two pixels a tick and one, so the view scrolls evenly.
        let speed = if settings.bindings.held(input, RUN) { tweak!(3.75) } else { tweak!(1.875) };
        let motion = self.steering(world, input, settings) * speed * input.dt();
        self.hero.walk(world, &self.solids, motion, &self.crowd());
        let speed = settings.camera_speed as f32 / 100.0;
        self.camera.follow(self.hero.feet(world) - feet, self.hero.pixel(world) - pixel, speed, input.dt());
    }

    fn crowd(&self) -> Vec<Vec2> {
        self.villagers.iter().map(|villager| villager.walker.position()).collect()
    }

    fn move_villagers(&mut self, world: World, input: &Input) {
        scope!("villagers");
        let (mut crowd, mut random) = (self.crowd(), input.random());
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

    /// The way that the player wants to go over the cells, with a length of at most 1.
    fn steering(&self, world: World, input: &Input, settings: &Settings) -> Vec2 {
        let keys = world.projection.to_motion(settings.bindings.direction(input, WALK));
        let Some(pointer) = input.pointer().filter(|_| keys == Vec2::ZERO && input.held(MouseButton::Left)) else {
            return keys;
        };
        let hero = self.hero.pixel(world);
        let way = world.projection.to_cells(pointer + self.camera.corner(hero, input.screen()) - hero);
        // With the pointer at the hero's feet, a pixel's difference would spin the hero round.
        if way.length() > 0.25 { way.normalized() } else { Vec2::ZERO }
    }

    /// The waypoint sleeps until the hero first steps on it, and then stays awake.
    fn wake_waypoint(&mut self, world: World, host: &mut Host) {
        let Some((id, place)) = self.waypoint else { return };
        if !self.waypoint_woken && (place - self.hero.position()).length() < WAYPOINT_RADIUS {
            self.waypoint_woken = self.scenery.set_mode(world.assets, world.map, id, Mode::Operating);
            host.play_sound("sounds/waypoint");
            console!("the hero woke the waypoint at ({:.1}, {:.1})", place.x, place.y);
        }
    }
}
