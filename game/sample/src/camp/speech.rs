//! What the seer says to a hero who comes near, in a box that slides up from the bottom of the screen.

use crate::hud::{GOLD, INK, PARCHMENT};
use crate::words::say;
use rushlight_api::prelude::*;

const SLIDE_SECONDS: f32 = 0.2;
const LETTERS_PER_SECOND: f32 = 50.0;
const LEAST_SIZE: Vec2 = Vec2::new(344.0, 76.0);
const MARGIN: f32 = 8.0;
/// From the palette's ramp of gold.
const DARK_GOLD: u8 = 175;
const BRASS: u8 = 179;

#[derive(Default, Serialize, Deserialize)]
pub struct Speech {
    /// How far the box has come in, from 0 to 1.
    pub shown: f32,
    /// Since it opened.
    seconds: f32,
    /// Chosen as it opens, so that the words do not change under the reader.
    after_waking: bool,
}

impl Speech {
    pub fn update(&mut self, is_near: bool, waypoint_woken: bool, dt: f32) {
        if self.shown == 0.0 {
            (self.seconds, self.after_waking) = (0.0, waypoint_woken);
        }
        self.seconds += dt;
        self.shown = (self.shown + if is_near { dt } else { -dt } / SLIDE_SECONDS).clamp(0.0, 1.0);
    }

    pub fn draw(&self, frame: &mut Frame, text_height: u16) {
        if self.shown == 0.0 {
            return;
        }
        let words = say(if self.after_waking { "seer.after" } else { "seer.before" });
        let needed = frame.measure_text(words, text_height, None) + Vec2::new(94.0, 42.0);
        let size = Vec2::new(needed.x.max(LEAST_SIZE.x), needed.y.max(LEAST_SIZE.y));
        let rise = (size.y + MARGIN) * self.shown * (2.0 - self.shown);
        let corner = Vec2::new(((frame.size().x - size.x) / 2.0).floor(), (frame.size().y - rise).round());
        let at = |x, y| corner + Vec2::new(x, y);
        let area = |x, y, width, height| Rect::new(corner.x + x, corner.y + y, width, height);

        frame.layer(Layer::new(3));
        frame.rect(area(0.0, 0.0, size.x, size.y), INK).opacity(0.88);
        frame.rect(area(1.0, 1.0, size.x - 2.0, size.y - 2.0), DARK_GOLD).stroke(1.0);
        for (x, y) in [(0.0, 0.0), (size.x - 3.0, 0.0), (0.0, size.y - 3.0), (size.x - 3.0, size.y - 3.0)] {
            frame.rect(area(x, y, 3.0, 3.0), BRASS);
        }

        // The gem on the portrait has the stream's colours, and would ripple with it in the camp's own palette.
        let camp = frame.default_palette();
        let still = frame.fork_palette(camp);
        frame.rect(area(5.0, 5.0, 66.0, 66.0), BRASS);
        frame.sprite("portraits/seer", at(6.0, 6.0)).palette(still);

        frame.text(say("seer"), at(82.0, 8.0), GOLD).size(16);
        frame.rect(area(82.0, 27.0, size.x - 94.0, 1.0), DARK_GOLD);
        let said: String = words.chars().take((self.seconds * LETTERS_PER_SECOND) as usize).collect();
        frame.text(&said, at(82.0, 35.0), PARCHMENT).size(text_height);
    }
}
