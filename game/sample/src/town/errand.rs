//! The errand, and the panel on which it is done. What they say is in `data/words-town.csv`.

use super::Town;
use rushlight_api::prelude::*;
use rushlight_kit::ui::{Page, Words};

/// The places to examine, in any order. The route is chosen at the last.
const CLUES: [&str; 3] = ["shop", "stair", "yard"];
/// The panel's buttons.
pub const BY_STAIR: &str = "errand.by_stair";
pub const BY_LIFT: &str = "errand.by_lift";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Errand {
    examined: OrderedSet<String>,
    deliveries: u32,
}

impl Errand {
    pub fn examine(&mut self, place: &str) {
        self.examined.extend(CLUES.contains(&place).then(|| place.into()));
    }

    pub fn deliver(&mut self) {
        self.deliveries += u32::from(self.awaits_choice());
    }

    pub fn is_delivered(&self) -> bool {
        self.deliveries > 0
    }

    fn awaits_choice(&self) -> bool {
        self.examined.len() == CLUES.len() && !self.is_delivered()
    }

    /// The places that the player still has to go to.
    pub fn goals(&self) -> impl Iterator<Item = &str> {
        CLUES.into_iter().filter(|&clue| !self.examined.contains(clue) || clue == "yard" && self.awaits_choice())
    }

    pub fn next_step(&self, words: &Words) -> String {
        let count = format!("{}/{}", self.examined.len(), CLUES.len());
        match CLUES.into_iter().find(|&clue| !self.examined.contains(clue)) {
            Some(clue) => words.fill("errand.step", &[&count, words.say(&format!("errand.{clue}"))]),
            None => words.say(if self.is_delivered() { "errand.done" } else { "errand.choose" }).into(),
        }
    }

    /// For one that was read from a file.
    pub fn check(&self) -> Result<(), String> {
        let most = u32::from(self.examined.len() == CLUES.len());
        match self.examined.iter().find(|place| !CLUES.contains(&place.as_str())) {
            Some(place) => Err(format!("the errand has `examined` {place:?}; use any of {CLUES:?}")),
            None if self.deliveries > most => {
                Err(format!("the errand has {} `deliveries`; use {most}", self.deliveries))
            }
            None => Ok(()),
        }
    }
}

impl Town {
    /// Its buttons are in the footer, so that they stay in sight while the text scrolls.
    pub fn panel(&self, errand: &Errand, words: &Words) -> Page {
        let place = self.examined.as_str();
        let page = Page::new(&format!("town.{place}")).width(380.0).at_bottom().pausable();
        let text = format!("town.{place}.text");
        match place {
            "yard" if errand.is_delivered() => page.text("errand.right"),
            "yard" if errand.awaits_choice() => {
                let page = page.text(if self.chose_wrongly { "errand.wrong" } else { "errand.ready" });
                page.status("errand.question").footer(BY_STAIR, BY_STAIR).footer(BY_LIFT, BY_LIFT)
            }
            "gate" => page.text(&text).footer(crate::CAMP, "town.leave"),
            _ if CLUES.contains(&place) => page.text(&text).status(&errand.next_step(words)),
            _ => page.text(&text),
        }
    }
}
