//! A camp at night. This file moves it on by a tick, and `draw` shows it.

mod acting;
mod bridge;
mod draw;
mod sound;
mod steering;
mod targets;
mod villager;
mod walker;

use crate::controls::ACT;
use crate::progress::Progress;
use crate::settings::Settings;
pub use acting::COMMANDS;
use acting::Trip;
use rushlight_api::Device;
use rushlight_api::pack::{Map, MapObject, Mode};
use rushlight_api::prelude::*;
use rushlight_kit::{Camera, Particles, Projection, Scenery, Solids, beats, map_canvas};
pub use sound::STEPS;
use steering::{Ground, Steering};
use targets::{REACH, Target};
use villager::Villager;
use walker::Walker;

pub const MAP: &str = "camp";
/// Classes of objects on the map.
const HERO: &str = "hero";
pub const WAYPOINT: &str = "waypoint";

/// How near its middle, in cells, the hero must be to wake the waypoint.
const WAYPOINT_RADIUS: f32 = 0.7;
/// From the hero's feet to the middle of the view, in pixels.
const GAZE: Vec2 = Vec2::new(0.0, -4.0);
/// The same while a panel may fill the lower half of the screen, so that whoever speaks is seen above it.
const GAZE_OVER_PANEL: Vec2 = Vec2::new(0.0, 48.0);
const NO_MAP: &str = "The map data/camp.tmx is missing. Put it back, or install the game again.";

#[derive(Default, Serialize, Deserialize)]
pub struct Camp {
    /// The time since the scene began, in twenty-fifths of a second.
    beats: u64,
    hero: Walker,
    steering: Steering,
    /// The id of what the player has clicked, which the hero is on the way to use.
    errand: Option<u32>,
    /// What a click or the action would use, and the device whose button to name beside it.
    offer: Option<Target>,
    device: Device,
    camera: Camera,
    pub waypoint_woken: bool,
    villagers: Vec<Villager>,
    trip: Option<Trip>,
    scenery: Scenery,
    sparks: Particles,
    /// These are found in the map again whenever it changes, to save looking through it on every tick.
    #[serde(skip)]
    solids: Solids,
    #[serde(skip)]
    targets: Vec<Target>,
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
    /// A hero who has woken the waypoint arrives there, unless a script has more to say. The error is about the data.
    pub fn new(assets: &Assets, progress: &Progress) -> Result<Self, String> {
        let world = World::new(assets).ok_or(NO_MAP)?;
        let no_hero = "The map data/camp.tmx has no object of the class \"hero\". Add one where the player starts.";
        let hero = world.find(HERO).ok_or(no_hero)?;
        let villagers = world.map.objects().filter(|object| object.class() == "villager").map(Villager::new).collect();
        let mut camp = Self { hero: Walker::new(hero.position()), villagers, ..Self::default() };
        camp.scenery.update(world.map, 0);
        if let Some(waypoint) = world.find(WAYPOINT).filter(|_| progress.waypoint_woken) {
            camp.waypoint_woken = camp.scenery.set_mode(world.map, waypoint.id(), Mode::On);
            camp.hero = Walker::new(waypoint.position());
        }
        for (name, &place) in &progress.places {
            if let Ok(walker) = camp.actor(name) {
                *walker = Walker::new(place);
            }
        }
        let hero = camp.hero.position();
        if let Some(speaker) = camp.villagers.iter_mut().find(|each| each.walker.position().distance(hero) < REACH) {
            speaker.attend(world, hero);
            camp.hero.face(world, speaker.walker.position());
        }
        camp.camera.jump_to(camp.hero.feet(world) + GAZE);
        Ok(camp)
    }

    /// Unless `is_free`, people do only what a script tells them. Returns the id of the object that the hero uses.
    pub fn update(&mut self, input: &Input, host: &mut Host, settings: &Settings, is_free: bool) -> Option<u32> {
        let assets = &host.assets();
        let world = World::new(assets)?;
        self.beats += u64::from(beats(input));
        self.scenery.update(world.map, beats(input));
        self.sparks.update(input.dt());
        if self.solids.update(world.map) {
            self.camera.set_bounds(Some(map_canvas(world.map)));
            self.targets = world.map.objects().filter_map(Target::of).collect();
            self.waypoint = world.find(WAYPOINT).map(|object| (object.id(), object.position()));
            self.fire = world.find("bonfire").map(|object| object.position());
        }
        self.track_targets();

        let mut used = None;
        if is_free {
            used = self.explore(world, input, settings);
        } else {
            self.act(world, input);
        }
        let rate = tweak!(8.0) * settings.camera_speed as f32 / 100.0;
        let gaze = if is_free { GAZE } else { GAZE_OVER_PANEL };
        self.camera.follow(self.hero.feet(world) + gaze, rate, input.dt());
        self.wake_waypoint(world, host);
        self.play_sounds(world, host, &mut input.random());
        used
    }

    fn explore(&mut self, world: World, input: &Input, settings: &Settings) -> Option<u32> {
        let pixel = input.pointer().map(|pointer| self.camera.to_world(pointer, input.screen()));
        let pointer = pixel.map(|pixel| world.projection.to_cells(pixel));
        let under = pixel.and_then(|pixel| self.target_under(world, pixel)).cloned();
        let crowd = self.crowd();
        let ground = Ground { world, solids: &self.solids, crowd: &crowd };
        self.steering.set_walking(settings.walking, self.hero.position());
        if let Some(place) = pointer.filter(|_| input.pressed(MouseButton::Left)) {
            self.errand = under.as_ref().map(|target| target.id);
            self.steering.go_to(ground, &self.hero, under.as_ref().map_or(place, |target| target.place));
        }
        // On the ground that is as high as the hero's feet, so that the pointer also leads straight on the bridge.
        let lead = pixel.map(|pixel| world.projection.to_cells(pixel + Vec2::new(0.0, self.hero.height)));
        self.steering.walk(ground, &mut self.hero, input, settings, lead);
        self.move_villagers(world, input);

        let nearest = self.nearest_target().cloned();
        let errand = self.targets.iter().find(|target| Some(target.id) == self.errand);
        let reached = errand.filter(|target| target.is_within_reach(self.hero.position())).cloned();
        let used = reached.or(nearest.clone().filter(|_| settings.bindings.pressed(input, ACT)));
        (self.offer, self.device, self.trip) = (nearest.or(under), input.device(), None);
        self.errand.take_if(|_| self.steering.destination().is_none());
        let used = used?;
        (self.steering, self.errand) = Default::default();
        self.hero.face(world, used.place);
        Some(used.id)
    }

    /// Everybody stands, but for the one whom a script has sent somewhere.
    fn act(&mut self, world: World, input: &Input) {
        self.offer = None;
        let villagers = self.villagers.iter_mut().map(|villager| (villager.name.as_str(), &mut villager.walker));
        for (name, walker) in villagers.chain([(HERO, &mut self.hero)]) {
            match self.trip.as_mut().filter(|trip| trip.actor == name) {
                Some(trip) => trip.advance(world, &self.solids, walker, input.dt()),
                None => walker.stand(),
            }
        }
    }

    fn crowd(&self) -> Vec<Vec2> {
        self.villagers.iter().map(|villager| villager.walker.position()).collect()
    }

    fn move_villagers(&mut self, world: World, input: &Input) {
        scope!("villagers");
        let (mut crowd, mut random, hero) = (self.crowd(), input.random(), self.hero.position());
        for (at, villager) in self.villagers.iter_mut().enumerate() {
            // Nobody walks off as the hero comes to talk.
            if crowd[at].distance(hero) < REACH || self.errand == Some(villager.id) {
                villager.attend(world, hero);
                continue;
            }
            // Each must avoid everyone else, so for its turn the hero takes its place in the crowd.
            crowd[at] = hero;
            villager.update(world, &self.solids, input.dt(), &crowd, &mut random);
            crowd[at] = villager.walker.position();
        }
    }

    /// The waypoint sleeps until the hero first steps on it, and then stays awake.
    fn wake_waypoint(&mut self, world: World, host: &mut Host) {
        let Some((id, place)) = self.waypoint else { return };
        if !self.waypoint_woken && (place - self.hero.position()).length() < WAYPOINT_RADIUS {
            self.waypoint_woken = self.scenery.set_mode(world.map, id, Mode::Operating);
            host.play_sound("sounds/waypoint");
            console!("the hero woke the waypoint at ({:.1}, {:.1})", place.x, place.y);
        }
    }
}
