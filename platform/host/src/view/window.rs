//! The viewer's window and its loop.

use super::camera::Camera;
use super::playhead::Playhead;
use super::subject::Subject;
use super::watch::Watch;
use super::{panel, stage};
use crate::display::{Display, Renderer, Window};
use crate::error::{Error, Result};
use crate::game::event::Event;
use crate::log::Log;
use crate::{Options, terminal};
use rushlight_api::{Config, Control, Key, MouseButton, Resolution};
use rushlight_bake::Baker;
use rushlight_commands::raw::{FULL_LIGHT, GroupStore};
use rushlight_commands::{Rect, RenderGroup};
use rushlight_debug::{self as debug, Canvas};
use serde_json::json;
use std::path::Path;
use std::time::{Duration, Instant};

const OPENING_SIZE: [u32; 2] = [1280, 720];
const FRAME: Duration = Duration::from_millis(16);
/// How often a still picture looks for a reload.
const IDLE: Duration = Duration::from_millis(50);

/// All that the user has chosen. It outlasts a reload.
#[derive(Default)]
pub(super) struct Viewer {
    /// The file's name, without its folder.
    pub title: String,
    pub camera: Camera,
    pub playhead: Playhead,
    pub light: u8,
    /// A place in [`stage::GROUNDS`].
    pub ground: usize,
    pub shows_guides: bool,
    /// The palette's entry in the read-out.
    pub swatch: usize,
    /// Why the last save cannot be shown.
    pub failure: Option<String>,
    pub reloaded: Option<Instant>,
    /// The part of the window that is left for the picture.
    pub stage: Rect,
}

pub(super) fn show(mut subject: Subject, baker: Baker, file: &Path, options: &Options) -> Result<()> {
    let title = file.file_name().unwrap_or(file.as_os_str()).to_string_lossy().into_owned();
    let config = Config::new().title(&format!("{title} - Rushlight"));
    let config = |[width, height]: [u32; 2]| config.clone().resolution(Resolution::Fixed(width, height));
    let mut log = Log::open(options)?;
    let mut window = Window::open(&config(OPENING_SIZE), Renderer::new(options)?, options).map_err(|cause| {
        Error::Unusable(format!("no display ({cause}); add --out DIR to write the frames as PNG files instead"))
    })?;
    let watch = Watch::start(baker, file);
    let mut viewer = Viewer { title, light: FULL_LIGHT, shows_guides: true, ..Viewer::default() };
    let (mut canvas, mut store, mut events) = (Canvas::default(), GroupStore::default(), Vec::new());
    let mut last_frame = Instant::now();
    log.event("started", 0, json!({ "title": config(OPENING_SIZE).title }));

    while window.poll(&mut events) && !events.contains(&Event::Down(Key::Escape.into())) {
        events.drain(..).filter_map(translate).for_each(|event| canvas.send(event));
        if let Some(outcome) = watch.take() {
            viewer.reload(&mut subject, outcome, &mut log);
        }
        let elapsed = std::mem::replace(&mut last_frame, Instant::now()).elapsed();
        if !viewer.playhead.is_paused {
            viewer.playhead.time += elapsed;
        }

        // The picture has the window's own resolution, so that it can be zoomed and panned freely.
        let size = window.overlay_size().unwrap_or(OPENING_SIZE);
        if size != window.screen_size() {
            window.configure(&config(size));
        }
        canvas.paint(size, debug::Picture::default(), |ui| panel::draw(ui, &mut viewer, &subject));
        let art = subject.assets().art();
        let mut group = RenderGroup::new(&mut store, art, size[0], size[1]);
        stage::draw(&mut group, &viewer, &subject);
        group.finish();
        window.draw(store.buffer(), art.atlas);
        window.set_overlay(Some(canvas.commands()));
        let has_changed = window.present();
        window.take_messages().into_iter().for_each(terminal::say);

        let is_playing = !viewer.playhead.is_paused && subject.kind.is_picture();
        if !canvas.is_behind() {
            window.wait(if is_playing || has_changed { FRAME } else { IDLE }.saturating_sub(last_frame.elapsed()));
        }
    }
    log.event("stopped", 0, json!({}));
    Ok(())
}

impl Viewer {
    /// Shows a new bake, or keeps the old one and says why.
    fn reload(&mut self, subject: &mut Subject, outcome: Result<Subject>, log: &mut Log) {
        match outcome {
            Ok(new) => {
                let news = new.warnings.iter().filter(|warning| !subject.warnings.contains(warning));
                news.for_each(|warning| terminal::say(format_args!("warning: {warning}")));
                if let Some(chosen) = self.playhead.clip(&subject.kind) {
                    self.playhead.clip = new.kind.clips().iter().position(|clip| clip.name == chosen.name).unwrap_or(0);
                }
                (*subject, self.failure, self.reloaded) = (new, None, Some(Instant::now()));
                log.event("assets_reloaded", 0, json!({}));
            }
            Err(error) => {
                let message = error.to_string();
                if self.failure.as_ref() != Some(&message) {
                    message.lines().for_each(terminal::say);
                    log.event("bake_failed", 0, json!({ "message": message }));
                }
                self.failure = Some(message);
            }
        }
    }
}

fn translate(event: Event) -> Option<debug::Event> {
    const BUTTON: Control = Control::Mouse(MouseButton::Left);
    Some(match event {
        Event::Pointer(at) => debug::Event::Pointer(at),
        Event::Down(BUTTON) => debug::Event::Button(true),
        Event::Up(BUTTON) | Event::Focus(false) => debug::Event::Button(false),
        Event::Down(Control::Key(key)) => debug::Event::Key(key),
        Event::Wheel(turn) => debug::Event::Wheel(turn.y),
        _ => return None,
    })
}
