//! What lies behind the title's menu: the camp going about its night, sparks from its fire, and the logo.

use crate::camp::Camp;
use crate::colors::{FLAME, INK};
use crate::progress::Progress;
use crate::settings::Settings;
use rushlight_api::prelude::*;

/// The menu is centred in what lies under this row.
pub const MENU_TOP: f32 = 108.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Title {
    /// The title must work without it, to say why it did not load.
    backdrop: Option<Camp>,
    seconds: f32,
}

impl Title {
    pub fn new(assets: &Assets) -> Self {
        let progress = Progress { waypoint_woken: true, ..Progress::default() };
        Self { backdrop: Camp::new(assets, &progress).ok(), seconds: 0.0 }
    }

    pub fn update(&mut self, input: &Input, host: &mut Host, settings: &Settings) {
        // Starting again each hour keeps a tick from being lost in rounding.
        self.seconds = (self.seconds + input.dt()) % 3600.0;
        if let Some(camp) = &mut self.backdrop {
            camp.update(input, host, settings, true);
        }
    }

    pub fn draw(&self, frame: &mut Frame, settings: &Settings, has_logo: bool) {
        if let Some(camp) = &self.backdrop {
            camp.draw_as_backdrop(frame, settings.light);
        }
        frame.layer(Layer::new(2));
        draw_dusk(frame);
        self.draw_sparks(frame);
        if has_logo {
            let middle = (frame.size().x / 2.0).floor();
            frame.sprite("ui/logo", (middle, 62.0));
        }
    }

    /// A spark's place follows from its number and the time, so there is nothing to keep.
    fn draw_sparks(&self, frame: &mut Frame) {
        let (mut random, screen) = (Random::new(1), frame.size());
        for _ in 0..48 {
            let (start, phase, lifetime) = (random.range(-80.0..screen.x), random.unit(), random.range(6.0..13.0));
            let age = (self.seconds / lifetime + phase).fract();
            let x = start + 90.0 * age + 9.0 * math::sin(11.0 * age + 40.0 * phase);
            let side = if lifetime < 7.5 { 2.0 } else { 1.0 };
            let spark = Rect::new(x.round(), (screen.y * (1.0 - 0.9 * age)).round(), side, side);
            frame.rect(spark, FLAME + (12.0 - 9.0 * age) as u8).opacity((3.0 - 3.0 * age).min(1.0));
        }
    }
}

/// Darkens the top of the screen, where the logo would be lost among the tents and torches.
fn draw_dusk(frame: &mut Frame) {
    const BANDS: u8 = 48;
    let width = frame.size().x;
    for band in (0..BANDS).map(f32::from) {
        let depth = band / f32::from(BANDS);
        frame.rect(Rect::new(0.0, 3.0 * band, width, 3.0), INK).opacity(0.8 * (1.0 - depth * depth));
    }
}
