//! Words that lie over a scene for a while: its name, how to play, and how saving went.

use crate::controls;
use crate::settings::Settings;
use rushlight_api::prelude::*;
use rushlight_kit::ui::{Menu, Words};

pub const INK: u8 = 249;
const RED: u8 = 252;
pub const GOLD: u8 = 253;
pub const PARCHMENT: u8 = 254;

#[derive(Default, Serialize, Deserialize)]
pub struct Hud {
    hint: String,
    news: News,
    /// The seconds for which each is still to be shown.
    hint_left: f32,
    news_left: f32,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct News {
    pub text: String,
    pub is_trouble: bool,
}

impl Hud {
    /// Each comes back when it changes, as the hint does when the player picks up another device.
    pub fn update(&mut self, input: &Input, menu: &Menu, settings: &Settings, words: &Words, news: News) {
        if menu.is_open() {
            return;
        }
        let hint = controls::hint(&settings.bindings, input.device(), words);
        if hint != self.hint {
            (self.hint, self.hint_left) = (hint, 6.0);
        }
        if news != self.news {
            (self.news_left, self.news) = (if news.is_trouble { 12.0 } else { 2.5 }, news);
        }
        self.hint_left = (self.hint_left - input.dt()).max(0.0);
        self.news_left = (self.news_left - input.dt()).max(0.0);
    }

    /// A scene that explains itself passes no `name`, and gets only the news.
    pub fn draw(&self, frame: &mut Frame, settings: &Settings, name: Option<&str>) {
        let (size, screen) = (settings.text_height(), frame.size());
        if let Some(name) = name.filter(|_| self.hint_left > 0.0) {
            frame.layer(Layer::new(9).opacity(self.hint_left.min(1.0)));
            frame.text(name, (12, 8), GOLD).size(24).outline(INK);
            frame.text(&self.hint, (12, 35), PARCHMENT).size(size).wrap(screen.x - 24.0).outline(INK);
        }
        if self.news_left > 0.0 {
            frame.layer(Layer::new(9).opacity(self.news_left.min(1.0)));
            let News { text, is_trouble } = &self.news;
            if *is_trouble {
                let height = frame.measure_text(text, size, Some(screen.x - 24.0)).y;
                let band = Rect::new(6.0, 58.0, screen.x - 12.0, height + 12.0);
                frame.rect(band, INK).opacity(0.88);
                frame.rect(band, RED).stroke(1.0);
                frame.text(text, (12, 64), PARCHMENT).size(size).wrap(screen.x - 24.0);
            } else {
                frame.text(text, (screen.x - 12.0, 8.0), PARCHMENT).size(size).align(Align::Right).outline(INK);
            }
        }
    }
}
