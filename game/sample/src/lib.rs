//! Rushlight's sample game. Run `rushlight dev`, change a number in here, and save.

mod camp;
mod controls;
mod hud;
mod menus;
mod progress;
mod settings;
mod title;
mod words;

use camp::Camp;
use progress::Progress;
use rushlight_api::files::File;
use rushlight_api::prelude::*;
use rushlight_kit::saved::{Saved, WindowControl};
use rushlight_kit::ui::Menu;
use settings::Settings;
use title::Title;

const TITLE: &str = "title";
/// The scenes that are played. Each has its name in `words.rs`, its tune in `data/music/`, and a field below.
const PLACES: [&str; 1] = ["camp"];

/// The whole state of the game.
#[derive(Default, Serialize, Deserialize)]
pub struct Sample {
    /// The name of the one scene that is loaded.
    scene: String,
    title: Option<Title>,
    camp: Option<Camp>,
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
        config.scenes([TITLE].into_iter().chain(PLACES)).file(File::Settings, 4096).file(File::Progress, 65_536)
    }

    fn start(&mut self, scene: &str, host: &mut Host) {
        (self.settings, self.progress) = (Saved::load(host), Saved::load(host));
        self.window = WindowControl::start(self.settings.window, host);
        self.enter(scene, &host.assets());
    }

    fn update(&mut self, input: &Input, host: &mut Host) {
        // The menus go first, so that a pause holds the scene on the very tick that asks for it.
        self.update_menus(input, host);
        if !self.menu.paused() {
            let input = &self.menu.scene_input(input);
            if let Some(title) = &mut self.title {
                title.update(input, host, &self.settings);
            }
            if let Some(camp) = &mut self.camp {
                camp.update(input, host, &self.settings, &mut self.progress);
            }
        }
        host.play_music(&format!("music/{}", self.scene));
        self.settings.set_volumes(host);

        // These go last, to save whatever this tick has changed.
        self.window.update(&mut self.settings.window, input, host);
        self.settings.update(input, host);
        self.progress.update(input, host);
        self.hud.update(input, &self.menu, &self.settings, self.news());
    }

    fn draw(&self, frame: &mut Frame) {
        if let Some(title) = &self.title {
            title.draw(frame, &self.settings, self.menu.screen() == TITLE);
        }
        if let Some(camp) = &self.camp {
            camp.draw(frame, &self.settings);
        }
        if !self.menu.is_open() {
            self.hud.draw(frame, &self.settings, &self.scene);
        }
        self.draw_menus(frame);
    }
}

impl Sample {
    /// Changes the scene. If it cannot be loaded, the title says why.
    fn enter(&mut self, scene: &str, assets: &Assets) {
        (self.title, self.camp, self.hud) = Default::default();
        self.scene = scene.into();
        self.menu.close_all();
        let loaded = match scene {
            "camp" => Camp::new(assets, &self.progress).map(|camp| self.camp = Some(camp)),
            _ => {
                self.title = Some(Title::new(assets));
                return self.menu.open(TITLE);
            }
        };
        match loaded {
            Ok(()) => self.progress.scene = Some(scene.into()),
            Err(why) => {
                self.failure = words::fill("failure.why", &[words::say(scene), &why]);
                self.enter(TITLE, assets);
                self.menu.open("failure");
            }
        }
    }
}

export_game!(Sample);
