//! Words that lie over a scene for a while: its name, how to play, and how saving went.

use crate::colors::{GOLD, INK, PARCHMENT, RED};
use crate::news::News;
use crate::settings::Settings;
use rushlight_api::prelude::*;
use rushlight_kit::ui::Menu;

#[derive(Default, Serialize, Deserialize)]
pub struct Hud {
    hint: String,
    news: News,
    /// The seconds for which each is still to be shown.
    hint_left: f32,
    news_left: f32,
}

impl Hud {
    /// Each comes back when it changes, as the hint does when the player picks up another device.
    pub fn update(&mut self, input: &Input, menu: &Menu, hint: String, news: News) {
        if menu.is_open() {
            return;
        }
        if hint != self.hint {
            (self.hint, self.hint_left) = (hint, 8.0);
        }
        if news != self.news {
            (self.news_left, self.news) = (if news.is_trouble { 12.0 } else { 2.5 }, news);
        }
        self.hint_left = (self.hint_left - input.dt()).max(0.0);
        self.news_left = (self.news_left - input.dt()).max(0.0);
    }

    /// The scene's `name` comes and goes with the hint.
    pub fn draw(&self, frame: &mut Frame, settings: &Settings, name: Option<&str>) {
        let (size, screen) = (settings.text_height(), frame.size());
        if self.hint_left > 0.0 && !self.hint.is_empty() {
            frame.layer(Layer::new(9).opacity(self.hint_left.min(1.0)));
            if let Some(name) = name {
                plate(frame, name, (12.0, 8.0), Align::Left, 24, GOLD);
            }
            let height = frame.measure_text(&self.hint, size, Some(screen.x - 24.0)).y;
            plate(frame, &self.hint, (screen.x / 2.0, screen.y - height - 10.0), Align::Center, size, PARCHMENT);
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

/// Writes `text` on a dark plate, so that it can be read over anything. Returns where a plate below it goes.
pub fn plate(frame: &mut Frame, text: &str, (x, y): (f32, f32), align: Align, size: u16, color: u8) -> f32 {
    let wrap = frame.size().x - 24.0;
    let Vec2 { x: width, y: height } = frame.measure_text(text, size, Some(wrap));
    let corner = Vec2::new(if align == Align::Center { x - width / 2.0 } else { x }, y).floor();
    frame.rect(Rect::new(corner.x - 5.0, corner.y - 2.0, width + 10.0, height + 4.0), INK).opacity(0.8);
    frame.text(text, corner, color).size(size).wrap(wrap);
    corner.y + height + 4.0
}
