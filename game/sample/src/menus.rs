//! The screens: what each one shows, and what its buttons do. Labels are keys into `data/words*.csv`.

use crate::camp::WAYPOINT;
use crate::colors::{GOLD, INK};
use crate::progress::Progress;
use crate::town::errand::{BY_LIFT, BY_STAIR};
use crate::{CAMP, PLACES, SKIRMISH, Sample, TITLE, controls, title, town};
use rushlight_api::prelude::*;
use rushlight_api::sound::Group;
use rushlight_kit::events;
use rushlight_kit::ui::{Cue, Event, Hint, PAUSE, Page, PauseCause, Theme, Words};

impl Sample {
    pub(crate) fn update_menus(&mut self, input: &Input, host: &mut Host) {
        let page = self.page(&Words::of(&host.assets()));
        let is_talking = self.menu.screen() == events::SCREEN;
        self.is_away &= !input.focused();
        match self.menu.update(input, &page) {
            Some(Event::Paused(cause)) => self.is_away = cause == PauseCause::LostFocus,
            Some(Event::Pressed(button)) if is_talking => self.events.press(button),
            Some(Event::Pressed(button)) => self.press(button, host),
            Some(Event::Bound(action, control)) => controls::rebind(&mut self.settings.bindings, action, control),
            Some(event) => self.settings.change(&mut self.window.shown, event),
            None => {}
        }
        self.play_menu_sounds(host);
    }

    pub(crate) fn draw_menus(&self, frame: &mut Frame, words: &Words) {
        if self.is_away {
            // The other window may be an editor, whose changes to the scene a panel would hide.
            frame.layer(Layer::new(10));
            let middle = (frame.size().x / 2.0).floor();
            frame.text(words.say("paused"), (middle, 8.0), GOLD).size(24).align(Align::Center).outline(INK);
        } else if self.menu.is_open() {
            frame.layer(Layer::new(10));
            let theme = Theme::gilded(frame);
            self.menu.draw(frame, &self.page(words), &theme);
        }
    }

    /// The open screen. It is built afresh for each tick and each frame, so it cannot disagree with the state.
    fn page(&self, words: &Words) -> Page {
        let page = match self.menu.screen() {
            TITLE => self.title_page(words),
            PAUSE => {
                let page = Page::new("paused").button("resume", "resume").closes();
                buttons(page, &["settings", "controls", "help", "restart", "leave"])
            }
            "settings" => with_back(self.settings.page(&self.window.shown)),
            "controls" => with_back(controls::page(&self.settings.bindings, self.menu.device())),
            "help" => with_back(self.help_page(words)),
            "restart" => Page::confirm("restart.title", "restart.question", ("keep", "keep"), ("erase", "erase")),
            WAYPOINT => with_back(self.waypoint_page(words)),
            town::PANEL => match &self.town {
                Some(town) => with_back(town.panel(&self.progress.errand, words)),
                None => return Page::scene(),
            },
            "victory" => result("victory").button(CAMP, "to_camp").button(SKIRMISH, "again"),
            "defeat" => result("defeat").button(SKIRMISH, "try_again").button(CAMP, "to_camp"),
            events::SCREEN => {
                let page = self.events.page("next").unwrap_or_else(Page::scene);
                return page.translated(words).text_size(self.settings.text_size);
            }
            "failure" => with_back(Page::new("failure").text(&self.failure)),
            _ => return Page::scene(),
        };
        let hints = [(Hint::Scroll, "scroll"), (Hint::Adjust, "adjust"), (Hint::Accept, "accept")];
        let page = hints.into_iter().fold(page, |page, (hint, label)| page.hint(hint, label));
        let stays = [TITLE, "victory", "defeat"].contains(&self.menu.screen());
        let page = if stays { page } else { page.hint(Hint::Back, "back") };
        self.with_news(page, words).translated(words).text_size(self.settings.text_size)
    }

    fn title_page(&self, words: &Words) -> Page {
        let page = Page::new("").below(title::MENU_TOP).stays();
        // Narrow enough to show the camp on both sides, unless there is trouble to explain.
        let page = if self.news(words).is_trouble { page.width(440.0) } else { page.width(156.0) };
        let page = buttons(page, if self.progress.scene.is_some() { &["continue", "restart"] } else { &["start"] });
        let page =
            PLACES.iter().fold(page, |page, place| page.button(place, &words.fill("scene", &[words.say(place)])));
        buttons(page, &["settings", "controls", "help", "quit"])
    }

    fn waypoint_page(&self, words: &Words) -> Page {
        let name = |(item, count): (&String, &u32)| {
            words.fill("bag.item", &[words.say(&format!("item.{item}")), &count.to_string()])
        };
        let bag: Vec<String> = self.events.story.items.iter().filter(|(_, count)| **count > 0).map(name).collect();
        let page = Page::new(WAYPOINT).width(260.0).at_bottom().pausable().text("waypoint.question");
        let page = if bag.is_empty() { page } else { page.status(&words.fill("bag", &[&bag.join(", ")])) };
        PLACES.iter().filter(|&&place| place != self.scene).fold(page, |page, place| page.button(place, place))
    }

    fn help_page(&self, words: &Words) -> Page {
        let (mut page, bindings, device) = (Page::new("help"), &self.settings.bindings, self.menu.device());
        for topic in ["help.camp", "help.skirmish", "help.town", "help.saves", "help.keys", "help.about"] {
            page = match topic {
                "help.camp" => page.heading(topic).text(&controls::camp_hint(bindings, device, words)),
                "help.town" => page.heading(topic).text(&controls::town_hint(bindings, device, false, words)),
                _ => page.heading(topic),
            };
            page = page.text(&format!("{topic}.text"));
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
                self.travel(&self.progress.scene.clone().unwrap_or(CAMP.into()), host);
            }
            place if PLACES.contains(&place) => self.travel(place, host),
            BY_STAIR => self.town.iter_mut().for_each(|town| town.chose_wrongly = true),
            BY_LIFT => {
                self.progress.errand.deliver();
                host.play_sound("sounds/errand");
            }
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

    pub(crate) fn travel(&mut self, scene: &str, host: &mut Host) {
        host.stop_group(Group::Effects);
        self.enter(scene, &host.assets());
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
        if self.menu.is_paused() {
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
    names.iter().fold(page, |page, name| page.button(name, name))
}

fn result(name: &str) -> Page {
    Page::new(name).width(280.0).text(&format!("{name}.text")).stays().pausable()
}

fn with_back(page: Page) -> Page {
    page.footer("back", "back").closes()
}
