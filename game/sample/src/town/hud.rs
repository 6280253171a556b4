//! The words over the town: where the player is, what to do next, and what can be examined.

use super::Town;
use super::errand::Errand;
use crate::colors::{GOLD, PARCHMENT};
use crate::controls::EXAMINE;
use crate::hud::plate;
use crate::settings::Settings;
use rushlight_api::prelude::*;
use rushlight_kit::ui::Words;

impl Town {
    pub fn draw_hud(&self, frame: &mut Frame, settings: &Settings, errand: &Errand, words: &Words) {
        let (size, screen) = (settings.text_height(), frame.size());
        let title = |place: &str| words.say(&format!("town.{place}")).to_owned();
        frame.layer(Layer::new(8));
        let name = self.place.as_deref().map_or_else(|| words.say(crate::TOWN).into(), title);
        let below = plate(frame, &name, (12.0, 8.0), Align::Left, 16, GOLD);
        plate(frame, &errand.next_step(words), (12.0, below), Align::Left, size, PARCHMENT);
        if let Some(place) = &self.offer {
            let prompt = words.fill("town.offer", &[&settings.bindings.hint(EXAMINE, self.device), &title(place)]);
            plate(frame, &prompt, (screen.x / 2.0, screen.y * 0.78), Align::Center, size, GOLD);
        }
    }
}
