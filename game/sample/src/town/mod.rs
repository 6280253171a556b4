//! A town at night, in perspective. This file moves it on by a tick, and `draw` shows it.

mod draw;
pub mod errand;
mod figure;
mod hud;
mod rocket;
mod sound;

use crate::controls::{EXAMINE, FREE_MOUSE, JUMP, LOOK, RESET, SPRINT, WALK};
use crate::settings::Settings;
use errand::Errand;
pub use figure::CHARACTERS;
use figure::Character;
use rocket::Rocket;
use rushlight_api::Device;
use rushlight_api::pack::Model;
use rushlight_api::prelude::*;
use rushlight_kit::body::{Body, Intent, Movers, Orbit, Places, World};

/// The screen that describes what the player examines.
pub const PANEL: &str = "place";
const MODEL: &str = "town";
const NO_MODEL: &str = "The model data/town.glb is missing. Put it back, or install the game again.";
const NO_SPAWN: &str = "The model data/town.glb has no node \"anchor:spawn\". Add one where the player starts.";

#[derive(Default, Serialize, Deserialize)]
pub struct Town {
    /// The time since the scene began. It stands still in a pause, and so do the lights.
    seconds: f64,
    body: Body,
    /// The height of the ground under it, where its shadow lies.
    floor: f32,
    orbit: Orbit,
    movers: Movers,
    pub character: Character,
    /// The room that the body is in, or else the nearest place.
    place: Option<String>,
    /// What the action would examine, and the device whose button to name beside it.
    offer: Option<String>,
    device: Device,
    /// What the panel is about, and whether the player has just chosen the wrong route on it.
    pub examined: String,
    pub chose_wrongly: bool,
    /// Whether the player has asked for the cursor. Menus free it without changing this.
    pub is_mouse_free: bool,
    rocket: Rocket,
    is_door_moving: bool,
    /// It is built from the model again whenever that changes.
    #[serde(skip)]
    world: World,
}

impl Town {
    /// The error is about the data.
    pub fn new(assets: &Assets, character: &str) -> Result<Self, String> {
        let model = assets.model(MODEL).ok_or(NO_MODEL)?;
        let spawn = model.node("anchor:spawn").ok_or(NO_SPAWN)?;
        let mut town = Self { character: Character::new(character), ..Self::default() };
        town.world.update(model);
        let space = town.world.at(&town.movers);
        let body = Body::at_anchor(&space, spawn);
        town.body = body.map_err(|why| format!("Move \"anchor:spawn\" in data/town.glb: {why}"))?;
        (town.orbit, town.floor) = (Orbit::behind(&space, &town.body), town.body.position().y);
        town.place = Places::of(model).name_at(town.body.position()).map(Into::into);
        Ok(town)
    }

    /// Returns whether the player examines something, which is then in `examined`.
    pub fn update(&mut self, input: &Input, host: &mut Host, settings: &Settings, errand: &Errand) -> bool {
        let assets = host.assets();
        let Some(model) = assets.model(MODEL) else { return false };
        self.seconds += f64::from(input.dt());
        self.look(input, settings);
        let before = self.body.clone();
        self.walk(model, input, settings);
        let has_stepped = self.character.update(host, &self.body, input.dt());

        let (places, feet) = (Places::of(model), self.body.position());
        self.place = places.name_at(feet).map(Into::into);
        self.offer = places.examinable(&self.world.at(&self.movers), feet, self.orbit.forward()).map(Into::into);
        self.device = input.device();
        self.rocket.update(input.dt(), errand.is_delivered() || self.place.as_deref() == Some(rocket::PLACE));
        self.play_sounds(model, host, &mut input.random(), &before, has_stepped);

        let Some(place) = self.offer.clone().filter(|_| settings.bindings.pressed(input, EXAMINE)) else {
            return false;
        };
        (self.examined, self.chose_wrongly) = (place, false);
        true
    }

    fn look(&mut self, input: &Input, settings: &Settings) {
        self.is_mouse_free ^= settings.bindings.pressed(input, FREE_MOUSE);
        let is_dragging = input.held(MouseButton::Left) || input.held(MouseButton::Right);
        let mouse = if !self.is_mouse_free || is_dragging { input.motion() } else { Vec2::ZERO };
        // In radians: for each pixel of the desktop, and for each second of a key or a stick.
        let turn = mouse * tweak!(0.003) + settings.bindings.direction(input, LOOK) * tweak!(2.4) * input.dt();
        let turn = turn * (settings.camera_speed as f32 / 100.0);
        self.orbit.turn(turn.x, turn.y);
    }

    fn walk(&mut self, model: Model, input: &Input, settings: &Settings) {
        scope!("body");
        let (bindings, recoveries) = (&settings.bindings, self.body.recoveries());
        self.world.update(model);
        self.movers.update(&self.world, &mut self.body, input.dt());
        let space = self.world.at(&self.movers);
        if bindings.pressed(input, RESET) {
            self.body.reset(&space);
        } else {
            let intent = Intent::new(bindings.direction(input, WALK), self.orbit.yaw);
            let intent = intent.sprint(bindings.held(input, SPRINT)).jump(bindings.pressed(input, JUMP));
            self.body.update(&space, intent, input.dt());
        }
        let feet = self.body.position();
        let below = space.raycast(feet + Vec3::Y * 0.5, feet - Vec3::Y * 4.0);
        self.floor = below.map_or(feet.y - 4.0, |hit| hit.point.y);
        if self.body.recoveries() == recoveries {
            self.orbit.follow(&space, &self.body, input.dt());
        } else {
            self.orbit = Orbit::behind(&space, &self.body);
        }
    }
}
