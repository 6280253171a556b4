//! What `progress.json` keeps of the player's game.

use crate::PLACES;
use rushlight_api::files::File;
use rushlight_api::prelude::*;
use rushlight_kit::saved::{Migration, Save};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// Where Continue leads. Until there is one, the title offers Start.
    pub scene: Option<String>,
    pub waypoint_woken: bool,
}

impl Save for Progress {
    const FILE: File = File::Progress;
    /// A new field needs none. Add one when a field is renamed, or changes its meaning.
    const MIGRATIONS: &[Migration] = &[];

    fn check(&self) -> Result<(), String> {
        match self.scene.as_deref().filter(|scene| !PLACES.contains(scene)) {
            Some(scene) => Err(format!("`scene` is {scene:?}; use one of {PLACES:?}")),
            None => Ok(()),
        }
    }
}
