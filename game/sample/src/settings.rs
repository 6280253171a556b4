//! What `settings.json` keeps, and the screen that changes it.

use crate::controls;
use rushlight_api::files::File;
use rushlight_api::prelude::*;
use rushlight_api::sound::Group;
use rushlight_api::{Backend, Scaling, WindowSettings};
use rushlight_kit::actions::Bindings;
use rushlight_kit::saved::{Migration, Save};
use rushlight_kit::ui::{Event, Page};

const TEXT_SIZES: [u32; 2] = [100, 125];
const CAMERA_SPEEDS: [u32; 2] = [100, 65];
const QUALITIES: [Quality; 3] = [Quality::Low, Quality::Medium, Quality::High];
/// There is never more than a frame a tick, so a cap of this many is no cap.
const FULL_RATE: u32 = 60;

/// Sizes, speeds and volumes are in percent.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub text_size: u32,
    pub camera_speed: u32,
    master_volume: u32,
    music_volume: u32,
    effects_volume: u32,
    pub walking: Walking,
    pub light: Quality,
    pub window: WindowSettings,
    pub bindings: Bindings,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quality {
    Low,
    Medium,
    High,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Walking {
    Free,
    Tiles,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            text_size: 100,
            camera_speed: 100,
            master_volume: 100,
            music_volume: 80,
            effects_volume: 100,
            walking: Walking::Free,
            light: Quality::High,
            window: WindowSettings::default(),
            bindings: Bindings::default(),
        }
    }
}

impl Save for Settings {
    const FILE: File = File::Settings;
    const MIGRATIONS: &[Migration] = &[];

    fn check(&self) -> Result<(), String> {
        let choices = [("text_size", self.text_size, TEXT_SIZES), ("camera_speed", self.camera_speed, CAMERA_SPEEDS)];
        for (name, value, [one, other]) in choices {
            if value != one && value != other {
                return Err(format!("`{name}` is {value}; use {one} or {other}"));
            }
        }
        for (name, volume) in self.volumes() {
            if volume > 100 {
                return Err(format!("`{name}` is {volume}; use 0 to 100"));
            }
        }
        self.window.check()?;
        self.bindings.check(&controls::all())
    }
}

impl Settings {
    /// The height in pixels of the words in a scene. The font is crisp at these two.
    pub fn text_height(&self) -> u16 {
        if self.text_size > 100 { 16 } else { 12 }
    }

    pub fn set_volumes(&self, host: &mut Host) {
        // Squared, so that each step of a slider sounds about as large as the last.
        let [master, music, effects] = self.volumes().map(|(_, volume)| (volume * volume) as f32 / 10_000.0);
        host.set_master_volume(master);
        host.set_volume(Group::Music, music);
        for group in [Group::Effects, Group::Ambience, Group::Menus] {
            host.set_volume(group, effects);
        }
    }

    /// `window` is the real one, which keys such as F10 also change.
    pub fn page(&self, window: &WindowSettings) -> Page {
        let mut page = Page::new("settings");
        page = choice(page, "text_size", &["100%", "125%"], usize::from(self.text_size != 100));
        page = choice(page, "camera_speed", &["100%", "65%"], usize::from(self.camera_speed != 100));
        for (name, volume) in self.volumes() {
            page = page.slider(name, name, volume as i32, 0..=100, 10, "%");
        }
        page = choice(page, "walking", &["free", "tiles"], self.walking as usize);
        page = choice(page, "fullscreen", &["off", "on"], window.fullscreen.into());
        page = choice(page, "scaling", &["integer", "fit", "stretch"], window.scaling as usize);
        page = choice(page, "light", &["low", "medium", "high"], self.light as usize);
        page = choice(page, "backend", &["cpu", "gl"], window.backend as usize);
        let cap = if window.frame_cap == 0 { FULL_RATE } else { window.frame_cap.min(FULL_RATE) };
        page = page.slider("frame_cap", "frame_cap", cap as i32, 10..=FULL_RATE as i32, 10, "");
        page.slider("threads", "threads", window.threads as i32, 1..=window.threads.max(8) as i32, 1, "")
    }

    /// Does what the player did on the [`page`](Self::page).
    pub fn change(&mut self, window: &mut WindowSettings, event: Event) {
        match event {
            Event::Chose("text_size", at) => self.text_size = TEXT_SIZES[at],
            Event::Chose("camera_speed", at) => self.camera_speed = CAMERA_SPEEDS[at],
            Event::Slid("master_volume", volume) => self.master_volume = volume as u32,
            Event::Slid("music_volume", volume) => self.music_volume = volume as u32,
            Event::Slid("effects_volume", volume) => self.effects_volume = volume as u32,
            Event::Chose("walking", at) => self.walking = [Walking::Free, Walking::Tiles][at],
            Event::Chose("fullscreen", at) => window.fullscreen = at == 1,
            Event::Chose("scaling", at) => window.scaling = Scaling::ALL[at],
            Event::Chose("light", at) => self.light = QUALITIES[at],
            Event::Chose("backend", at) => window.backend = Backend::ALL[at],
            Event::Slid("frame_cap", cap) => window.frame_cap = if cap as u32 == FULL_RATE { 0 } else { cap as u32 },
            Event::Slid("threads", threads) => window.threads = threads as u32,
            _ => {}
        }
    }

    fn volumes(&self) -> [(&'static str, u32); 3] {
        let Self { master_volume, music_volume, effects_volume, .. } = *self;
        [("master_volume", master_volume), ("music_volume", music_volume), ("effects_volume", effects_volume)]
    }
}

fn choice(page: Page, name: &str, options: &[&str], chosen: usize) -> Page {
    page.choice(name, name, options, chosen)
}
