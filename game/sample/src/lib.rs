//! Rushlight's sample game. Run `rushlight dev`, change a number in here, and save.

mod camp;
mod colors;
mod controls;
mod hud;
mod light;
mod menus;
mod news;
mod progress;
mod settings;
mod skirmish;
mod story;
mod title;
mod town;

use camp::Camp;
use progress::Progress;
use rushlight_api::files::File;
use rushlight_api::prelude::*;
use rushlight_kit::events::Events;
use rushlight_kit::saved::{Saved, WindowControl};
use rushlight_kit::ui::{Menu, Words};
use settings::Settings;
use skirmish::Skirmish;
use title::Title;
use town::Town;

const TITLE: &str = "title";
const CAMP: &str = "camp";
const SKIRMISH: &str = "skirmish";
const TOWN: &str = "town";
/// The scenes that the title and the waypoint list. Each has its name in `data/words*.csv`, its tune in `data/music/`,
/// and a field below.
const PLACES: [&str; 3] = [CAMP, SKIRMISH, TOWN];

/// The whole state of the game.
#[derive(Default, Serialize, Deserialize)]
pub struct Sample {
    /// The name of the one scene that is loaded.
    scene: String,
    title: Option<Title>,
    camp: Option<Camp>,
    skirmish: Option<Skirmish>,
    town: Option<Town>,
    /// Whom `--character` asked to be in the town, if anybody.
    character: String,
    /// The story so far, and the running script. Both outlast a scene.
    events: Events,
    /// Why a scene last failed to load.
    failure: String,
    menu: Menu,
    /// Whether the game has paused for another window, which still has the focus.
    is_away: bool,
    hud: hud::Hud,
    settings: Saved<Settings>,
    window: WindowControl,
    progress: Saved<Progress>,
}

impl Game for Sample {
    fn config() -> Config {
        let config = Config::new().title("Rushlight").resolution(Resolution::Fixed(640, 360)).tick_rate(60);
        let config = config.scenes([TITLE].into_iter().chain(PLACES)).characters(town::CHARACTERS);
        config.file(File::Settings, 4096).file(File::Progress, 65_536)
    }

    fn start(&mut self, scene: &str, host: &mut Host) {
        (self.settings, self.progress) = (Saved::load(host), Saved::load(host));
        self.window = WindowControl::start(self.settings.window, host);
        self.character = host.character().unwrap_or_default().into();
        self.enter(scene, &host.assets());
    }

    fn update(&mut self, input: &Input, host: &mut Host) {
        // The menus go first, so that a pause holds the scene on the very tick that asks for it.
        self.update_menus(input, host);
        if !self.menu.is_paused() {
            let input = &self.menu.scene_input(input);
            if let Some(title) = &mut self.title {
                title.update(input, host, &self.settings);
            }
            self.update_skirmish(input, host);
            self.update_camp(input, host);
            self.update_town(input, host);
        }
        host.play_music(&format!("music/{}", self.scene));
        self.settings.set_volumes(host);

        // These go last, to save whatever this tick has changed.
        self.window.update(&mut self.settings.window, input, host);
        self.settings.update(input, host);
        self.progress.update(input, host);
        let words = Words::of(&host.assets());
        let (bindings, device) = (&self.settings.bindings, input.device());
        let hint = match &self.town {
            Some(town) => controls::town_hint(bindings, device, town.is_mouse_free, &words),
            None if self.camp.is_some() => controls::camp_hint(bindings, device, &words),
            None => String::new(),
        };
        self.hud.update(input, &self.menu, hint, self.news(&words));
    }

    fn draw(&self, frame: &mut Frame) {
        if let Some(title) = &self.title {
            title.draw(frame, &self.settings, self.menu.screen() == TITLE);
        }
        if let Some(camp) = &self.camp {
            camp.draw(frame, &self.settings, &self.events, !self.menu.is_open());
        }
        if let Some(skirmish) = &self.skirmish {
            skirmish.draw(frame, &self.settings, !self.menu.is_open());
        }
        let words = Words::of(&frame.assets());
        if let Some(town) = &self.town {
            town.draw(frame, self.settings.light, &self.progress.errand);
            if !self.menu.is_open() {
                town.draw_hud(frame, &self.settings, &self.progress.errand, &words);
            }
        }
        let is_cut_scene = self.camp.is_some() && self.events.is_running();
        if !self.menu.is_open() && !is_cut_scene {
            self.hud.draw(frame, &self.settings, self.camp.is_some().then(|| words.say(CAMP)));
        }
        self.draw_menus(frame, &words);
    }
}

impl Sample {
    /// Changes the scene. If it cannot be loaded, the title says why.
    fn enter(&mut self, scene: &str, assets: &Assets) {
        (self.title, self.camp, self.skirmish, self.town, self.hud) = Default::default();
        self.events = self.progress.events.clone();
        self.scene = scene.into();
        self.menu.close_all();
        let loaded = match scene {
            CAMP => Camp::new(assets, &self.progress).map(|camp| self.camp = Some(camp)),
            SKIRMISH => {
                self.progress.battle_won = Some(false);
                Skirmish::new(assets, &self.events.story.items).map(|skirmish| self.skirmish = Some(skirmish))
            }
            TOWN => Town::new(assets, &self.character).map(|town| self.town = Some(town)),
            _ => {
                self.title = Some(Title::new(assets));
                return self.menu.open(TITLE);
            }
        };
        match loaded {
            Ok(()) => self.progress.scene = Some(scene.into()),
            Err(why) => {
                self.failure = why;
                self.enter(TITLE, assets);
                self.menu.open("failure");
            }
        }
    }
}

export_game!(Sample);
