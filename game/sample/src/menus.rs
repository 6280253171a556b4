//! The screens: what each one shows, and what its buttons do. A widget's name is also the key of its label.

use crate::hud::{GOLD, INK, News};
use crate::progress::Progress;
use crate::words::say;
use crate::{PLACES, Sample, TITLE, controls, title};
use rushlight_api::prelude::*;
use rushlight_api::sound::Group;
use rushlight_kit::saved::Status;
use rushlight_kit::ui::{Cue, Event, Hint, PAUSE, Page, PauseCause, Theme};

impl Sample {
    pub(crate) fn update_menus(&mut self, input: &Input, host: &mut Host) {
        let page = self.page();
        self.is_away &= !input.focused();
        match self.menu.update(input, &page) {
            Some(Event::Paused(cause)) => self.is_away = cause == PauseCause::LostFocus,
            Some(Event::Pressed(button)) => self.press(button, host),
            Some(Event::Bound(action, control)) => controls::rebind(&mut self.settings.bindings, action, control),
            Some(event) => self.settings.change(&mut self.window.shown, event),
            None => {}
        }
        self.play_menu_sounds(host);
    }

    pub(crate) fn draw_menus(&self, frame: &mut Frame) {
        if self.is_away {
            // The other window may be an editor, whose changes to the scene a panel would hide.
            frame.layer(Layer::new(10));
            let middle = (frame.size().x / 2.0).floor();
            frame.text(say("paused"), (middle, 8.0), GOLD).size(24).align(Align::Center).outline(INK);
        } else if self.menu.is_open() {
            frame.layer(Layer::new(10));
            let theme = Theme::gilded(frame);
            self.menu.draw(frame, &self.page(), &theme);
        }
    }

    /// The open screen. It is built afresh for each tick and each frame, so it cannot disagree with the state.
    fn page(&self) -> Page {
        let page = match self.menu.screen() {
            TITLE => self.title_page(),
            PAUSE => {
                let page = Page::new(say("paused")).button("resume", say("resume")).closes();
                buttons(page, &["settings", "controls", "help", "restart", "leave"])
            }
            "settings" => with_back(self.settings.page(&self.window.shown)),
            "controls" => with_back(controls::page(&self.settings.bindings, self.menu.device())),
            "help" => with_back(self.help_page()),
            "restart" => {
                let (keep, erase) = (("keep", say("keep")), ("erase", say("erase")));
                Page::confirm(say("restart.title"), say("restart.question"), keep, erase)
            }
            "failure" => with_back(Page::new(say("failure")).text(&self.failure)),
            _ => return Page::scene(),
        };
        let hints = [(Hint::Scroll, "scroll"), (Hint::Adjust, "adjust"), (Hint::Accept, "accept")];
        let page = hints.into_iter().fold(page, |page, (hint, label)| page.hint(hint, say(label)));
        let page = if self.menu.screen() == TITLE { page } else { page.hint(Hint::Back, say("back")) };
        self.with_news(page).text_size(self.settings.text_size)
    }

    fn title_page(&self) -> Page {
        let page = Page::new("").below(title::MENU_TOP).stays();
        // Narrow enough to show the camp on both sides, unless there is trouble to explain.
        let page = if self.news().is_trouble { page.width(440.0) } else { page.width(132.0) };
        let page = buttons(page, if self.progress.scene.is_some() { &["continue", "restart"] } else { &["start"] });
        // A list of one would only repeat Start.
        let page = if PLACES.len() > 1 { buttons(page, &PLACES) } else { page };
        buttons(page, &["settings", "controls", "help", "quit"])
    }

    fn help_page(&self) -> Page {
        let hint = controls::hint(&self.settings.bindings, self.menu.device());
        let mut page = Page::new(say("help")).text(&hint);
        for topic in ["help.camp", "help.saves", "help.keys", "help.about"] {
            page = page.heading(say(topic)).text(say(&format!("{topic}.text")));
        }
        page
    }

    fn press(&mut self, button: &str, host: &mut Host) {
        match button {
            "settings" | "controls" | "help" | "restart" => self.menu.open(button),
            "start" | "continue" | "erase" => {
                if button == "erase" {
                    *self.progress = Progress::default();
                }
                self.travel(&self.progress.scene.clone().unwrap_or(PLACES[0].into()), host);
            }
            place if PLACES.contains(&place) => self.travel(place, host),
            "leave" => self.travel(TITLE, host),
            "defaults" => self.settings.bindings.reset(),
            "retry" => {
                self.settings.retry();
                self.progress.retry();
            }
            "quit" => host.quit(),
            _ => {}
        }
    }

    fn travel(&mut self, scene: &str, host: &mut Host) {
        host.stop_group(Group::Effects);
        self.enter(scene, &host.assets());
    }

    /// What there is to say of the two files: any trouble, or else how the one that this screen changes is doing.
    pub(crate) fn news(&self) -> News {
        let (settings, progress) = (self.settings.status(), self.progress.status());
        let troubles = [(settings, self.settings.message()), (progress, self.progress.message())];
        let troubles: Vec<_> = troubles.into_iter().filter(|each| each.0.is_trouble()).map(|each| each.1).collect();
        let calm = match (self.menu.screen(), settings, progress) {
            _ if !troubles.is_empty() => return News { text: troubles.join("\n"), is_trouble: true },
            ("settings" | "controls", Status::Saving, _) | ("" | PAUSE, _, Status::Saving) => say("saving"),
            ("settings" | "controls", Status::Saved, _) => say("settings.saved"),
            ("" | PAUSE, _, Status::Saved) => say("progress.saved"),
            _ => "",
        };
        News { text: calm.into(), is_trouble: false }
    }

    fn with_news(&self, page: Page) -> Page {
        let News { text, is_trouble } = self.news();
        let page = match self.menu.screen() {
            TITLE | PAUSE | "settings" | "controls" if is_trouble => page.warning(&text),
            PAUSE | "settings" | "controls" => page.status(&text),
            _ => return page,
        };
        let has_failed = [self.settings.status(), self.progress.status()].contains(&Status::Failed);
        if has_failed { page.footer("retry", say("retry")) } else { page }
    }

    fn play_menu_sounds(&self, host: &mut Host) {
        if let Some(cue) = self.menu.cue() {
            let sound = match cue {
                Cue::Accept => "sounds/menu-accept",
                Cue::Back => "sounds/menu-back",
                _ => "sounds/menu-move",
            };
            host.play_sound(sound).group(Group::Menus);
        }
        if self.menu.paused() {
            host.pause_group(Group::Effects);
            host.pause_group(Group::Ambience);
            // The music plays on while its volume is being set.
            if self.menu.screen() != "settings" {
                host.pause_group(Group::Music);
            }
        }
    }
}

fn buttons(page: Page, names: &[&str]) -> Page {
    names.iter().fold(page, |page, name| page.button(name, say(name)))
}

fn with_back(page: Page) -> Page {
    page.footer("back", say("back")).closes()
}
