//! What `progress.json` keeps of the player's game.

use crate::PLACES;
use crate::town::errand::Errand;
use rushlight_api::files::File;
use rushlight_api::prelude::*;
use rushlight_kit::events::Events;
use rushlight_kit::saved::{Migration, Save};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// Where Continue leads. Until there is one, the title offers Start.
    pub scene: Option<String>,
    pub waypoint_woken: bool,
    /// Flags, variables and items, and the script that is running.
    pub events: Events,
    /// While a script runs, where each of its actors stands.
    pub places: OrderedMap<String, Vec2>,
    /// How the battle went, until the hero is back in the camp. Leaving it early counts as a defeat.
    pub battle_won: Option<bool>,
    pub errand: Errand,
}

impl Progress {
    pub fn remember(&mut self, events: &Events, places: OrderedMap<String, Vec2>) {
        (self.events, self.places) = (events.clone(), places);
    }
}

impl Save for Progress {
    const FILE: File = File::Progress;
    /// A new field needs none. Add one when a field is renamed, or changes its meaning.
    const MIGRATIONS: &[Migration] = &[];

    fn check(&self) -> Result<(), String> {
        if let Some((name, _)) = self.places.iter().find(|(_, place)| place.length() > 1000.0) {
            return Err(format!("the place of {name:?} is far off the map; remove it from `places`"));
        }
        self.errand.check()?;
        match self.scene.as_deref().filter(|scene| !PLACES.contains(scene)) {
            Some(scene) => Err(format!("`scene` is {scene:?}; use one of {PLACES:?}")),
            None => Ok(()),
        }
    }
}
