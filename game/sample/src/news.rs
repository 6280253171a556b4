//! What the player is told about saving, and about files that are wrong.

use crate::{Sample, TITLE};
use rushlight_api::prelude::*;
use rushlight_kit::saved::Status;
use rushlight_kit::ui::{PAUSE, Page, Words};

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct News {
    pub text: String,
    pub is_trouble: bool,
}

impl Sample {
    /// What there is to say of the two files: any trouble, or else how the one that this screen changes is doing.
    pub(crate) fn news(&self, words: &Words) -> News {
        let (settings, progress) = (self.settings.status(), self.progress.status());
        let troubles = [(settings, self.settings.message()), (progress, self.progress.message())];
        let mut troubles: Vec<_> = troubles.into_iter().filter(|each| each.0.is_trouble()).map(|each| each.1).collect();
        troubles.extend(words.error().map(ToString::to_string));
        troubles.extend(self.town.as_ref().and_then(|town| town.character.trouble.as_deref()).map(Into::into));
        // The file has only that there is a battle, and nothing of how it stands.
        let is_fighting = self.skirmish.is_some() && self.progress.battle_won != Some(true);
        let calm = match (self.menu.screen(), settings, progress) {
            _ if !troubles.is_empty() => return News { text: troubles.join("\n"), is_trouble: true },
            (PAUSE, ..) if is_fighting => "battle.unsaved",
            ("", ..) if is_fighting => "",
            ("settings" | "controls", Status::Saving, _) | ("" | PAUSE, _, Status::Saving) => "saving",
            ("settings" | "controls", Status::Saved, _) => "settings.saved",
            ("" | PAUSE, _, Status::Saved) => "progress.saved",
            _ => "",
        };
        News { text: words.say(calm).into(), is_trouble: false }
    }

    pub(crate) fn with_news(&self, page: Page, words: &Words) -> Page {
        let News { text, is_trouble } = self.news(words);
        let page = match self.menu.screen() {
            TITLE | PAUSE | "settings" | "controls" if is_trouble => page.warning(&text),
            PAUSE | "settings" | "controls" => page.status(&text),
            _ => return page,
        };
        let has_failed = [self.settings.status(), self.progress.status()].contains(&Status::Failed);
        if has_failed { page.footer("retry", "retry") } else { page }
    }
}
