//! What scripts can make people and things do. They are known by the names of their objects on the map.

use super::walker::Walker;
use super::{Camp, HERO, MAP, World, steering};
use rushlight_api::prelude::*;
use rushlight_kit::events::Value;
use rushlight_kit::walk::Route;
use rushlight_kit::{Burst, Solids};
use std::f32::consts::FRAC_PI_2;

/// This game's own commands, beside the kit's: `face(actor, target)` and `sparks(target)`.
pub const COMMANDS: [&str; 2] = ["face", "sparks"];

/// In cells a second.
const PACE: f32 = 1.6;

/// A walk that a script has asked for.
#[derive(Default, Serialize, Deserialize)]
pub struct Trip {
    pub actor: String,
    to: Vec2,
    route: Route,
}

impl Trip {
    /// The route already leads around the others, and nobody must be able to hold up a script.
    pub fn advance(&mut self, world: World, solids: &Solids, walker: &mut Walker, dt: f32) {
        walker.walk(world, solids, self.route.motion(walker.position(), PACE * dt), &[]);
    }
}

impl Camp {
    /// Sends `actor` to a place, or as near as can be, and returns whether they are there.
    pub fn direct(&mut self, assets: &Assets, actor: &str, to: Vec2) -> Result<bool, String> {
        let Some(world) = World::new(assets) else { return Ok(true) };
        if let Some(trip) = self.trip.as_ref().filter(|trip| trip.actor == actor && trip.to == to) {
            let has_arrived = trip.route.is_finished();
            self.trip.take_if(|_| has_arrived);
            return Ok(has_arrived);
        }
        let from = self.actor(actor)?.position();
        let others: Vec<Vec2> = self.places().into_values().filter(|&place| place != from).collect();
        let route = steering::grid(world, &self.solids, &others, steering::FINE).route(from, to);
        self.trip = Some(Trip { actor: actor.into(), to, route });
        Ok(false)
    }

    /// Carries out one of the [`COMMANDS`].
    pub fn perform(&mut self, assets: &Assets, name: &str, arguments: &[Value], input: &Input) -> Result<(), String> {
        let Some(world) = World::new(assets) else { return Ok(()) };
        match (name, arguments) {
            ("face", [Value::Text(actor), Value::Text(target)]) => {
                let place = self.place_of(world, target)?;
                self.actor(actor)?.face(world, place);
            }
            ("sparks", [Value::Text(target)]) => {
                let at = world.projection.to_pixels(self.place_of(world, target)?) - Vec2::new(0.0, 20.0);
                let burst = Burst::new(28).speed(40.0..120.0).life(0.3..0.8).aim(-FRAC_PI_2, 2.2).gravity((0.0, 220.0));
                self.sparks.emit(&burst, at, &mut input.random());
                self.camera.shake(tweak!(2.0), 0.15);
            }
            _ => return Err("use face(actor, target) or sparks(target), with names from the map".into()),
        }
        Ok(())
    }

    /// Where everybody is.
    pub fn places(&self) -> OrderedMap<String, Vec2> {
        let villagers = self.villagers.iter().map(|villager| (villager.name.clone(), villager.walker.position()));
        villagers.chain([(HERO.into(), self.hero.position())]).collect()
    }

    pub(super) fn actor(&mut self, name: &str) -> Result<&mut Walker, String> {
        match self.villagers.iter_mut().find(|villager| villager.name == name) {
            Some(villager) => Ok(&mut villager.walker),
            None if name == HERO => Ok(&mut self.hero),
            None => Err(format!("nobody is called {name:?}; use \"{HERO}\" or the name of a villager in {MAP}.tmx")),
        }
    }

    fn place_of(&self, world: World, name: &str) -> Result<Vec2, String> {
        let on_map = || world.map.objects().find(|object| object.name() == name).map(|object| object.position());
        let place = self.places().get(name).copied().or_else(on_map);
        place.ok_or_else(|| format!("nothing is called {name:?}; give an object in {MAP}.tmx that name"))
    }
}
