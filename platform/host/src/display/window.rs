//! A resizable minifb window that shows either back end's frames.
//!
//! Sending pixels costs more than drawing them, so it keeps track of which are stale, and sends nothing if none are.

use super::backend::EVERYTHING;
use super::canvas::Canvas;
use super::collect::Collector;
use super::gl::Target;
use super::native;
use super::overlay::Overlay;
use super::scale::{self, Viewport};
use super::{Display, Renderer};
use crate::game::event::Event;
use crate::pads::Pads;
use crate::{Backend, Options, Presenter, Scaling};
use rushlight_api::{Config, Resolution};
use rushlight_commands::raw::{Atlas, Bounds, CommandBuffer, MAX_SIDE};
use std::time::Duration;

/// A window opens at the largest whole scale within this, which a small laptop can show.
const OPENING_LIMIT: [u32; 2] = [1280, 720];

pub(crate) struct Window {
    // Fields are dropped in order. These two hold on to the window, and on Windows it keeps a pointer into `canvas`.
    renderer: Renderer,
    collector: Collector,
    window: minifb::Window,
    canvas: Canvas,
    pads: Pads,
    events: Vec<Event>,
    resolution: Resolution,
    scaling: Scaling,
    stage: Option<[u32; 2]>,
    overlay: Overlay,
    /// The layout of what the window shows now.
    shown: Option<Viewport>,
    /// The parts of the window that are out of date.
    stale: Vec<Bounds>,
    /// Whether the player asked for shared memory, and so should hear if there is none.
    expects_sharing: bool,
}

impl Window {
    /// Opens a window that suits `config`, or says in one line why there can be none.
    pub(crate) fn open(config: &Config, mut renderer: Renderer, options: &Options) -> Result<Self, String> {
        let screen = config.resolution.size();
        let [width, height] = screen.map(|side| (side * scale::whole_scale(screen, OPENING_LIMIT)) as usize);
        let style = minifb::WindowOptions {
            resize: true,
            scale_mode: minifb::ScaleMode::UpperLeft,
            use_gpu: minifb::UseGPU::Disabled,
            ..Default::default()
        };
        native::prepare();
        let mut window = minifb::Window::new(&title(config), width, height, style).map_err(|error| match error {
            minifb::Error::WindowCreate(cause) => cause.replace('\n', " "),
            other => other.to_string(),
        })?;
        window.set_target_fps(0);
        // SAFETY: from here on the renderer stays beside the window, and is dropped before it.
        #[allow(unsafe_code)]
        renderer.aim_at(unsafe { Target::window(&window) });
        Ok(Self {
            renderer,
            collector: Collector::attach(&mut window),
            canvas: Canvas::new(&window, options.presenter != Presenter::Plain),
            window,
            pads: Pads::open(),
            events: Vec::new(),
            resolution: config.resolution,
            scaling: options.scaling.unwrap_or_default(),
            stage: None,
            overlay: Overlay::default(),
            shown: None,
            stale: Vec::new(),
            expects_sharing: options.presenter == Presenter::Shared,
        })
    }

    fn size(&self) -> [u32; 2] {
        <[usize; 2]>::from(self.window.get_size()).map(|side| side.clamp(1, MAX_SIDE as usize) as u32)
    }

    fn viewport(&self, screen: [u32; 2]) -> Viewport {
        let viewport = Viewport::new(screen, self.size(), self.scaling);
        self.stage.map_or(viewport, |stage| viewport.on_stage(stage))
    }

    /// A Wayland window must confirm each new size, which minifb does only when it sends a frame itself.
    fn confirm_size(&mut self) {
        while self.renderer.refit(self.size()) {
            let _ = self.window.update_with_buffer(&[0], 1, 1);
            self.collect();
            self.shown = None;
        }
    }

    fn collect(&mut self) {
        let viewport = self.viewport(self.screen_size());
        self.collector.collect(&self.window, viewport, &mut self.events);
    }
}

impl Display for Window {
    fn configure(&mut self, config: &Config) {
        self.window.set_title(&title(config));
        self.resolution = config.resolution;
    }

    fn poll(&mut self, events: &mut Vec<Event>) -> bool {
        self.window.update();
        self.collect();
        events.append(&mut self.events);
        self.pads.read(events);
        self.window.is_open()
    }

    fn screen_size(&self) -> [u32; 2] {
        scale::screen_size(self.resolution, self.size())
    }

    fn overlay_size(&self) -> Option<[u32; 2]> {
        Some(self.size())
    }

    fn set_stage(&mut self, stage: Option<[u32; 2]>) {
        self.stage = stage;
    }

    fn area_of(&self, screen: [u32; 2]) -> [i32; 4] {
        self.viewport(screen).area()
    }

    fn draw(&mut self, commands: &CommandBuffer, atlas: Atlas) {
        self.confirm_size();
        let viewport = self.viewport([commands.width, commands.height]);
        let had_gl = self.renderer.has_gl();
        self.stale.extend(self.renderer.draw(commands, atlas).iter().map(|&part| viewport.to_window(part)));
        // The parts just noted are only right for the layout that is shown.
        if self.renderer.has_gl() != had_gl || self.shown != Some(viewport) {
            self.shown = None;
        }
    }

    fn set_overlay(&mut self, overlay: Option<&CommandBuffer>) {
        self.overlay.set(overlay, &mut self.stale);
    }

    fn present(&mut self) -> bool {
        self.confirm_size();
        let viewport = self.viewport(self.renderer.size());
        let is_laid_out_anew = self.shown.replace(viewport) != Some(viewport);
        let is_new = is_laid_out_anew || !self.stale.is_empty();
        if self.canvas.take_exposed() || is_laid_out_anew {
            self.stale.push(EVERYTHING);
        }
        if self.stale.is_empty() || !self.window.is_open() {
            return false;
        }
        if self.renderer.has_gl() {
            self.canvas.forget();
            if !self.renderer.present(viewport, self.overlay.commands(viewport.window())) {
                self.shown = None;
            }
        } else if self.canvas.show(&mut self.window, &mut self.renderer, viewport, &self.overlay, &mut self.stale) {
            self.collect();
        }
        self.stale.clear();
        is_new
    }

    fn backend(&self) -> Backend {
        self.renderer.backend()
    }

    fn switch_backend(&mut self) {
        self.renderer.switch();
    }

    fn scaling(&self) -> Scaling {
        self.scaling
    }

    fn set_scaling(&mut self, scaling: Scaling) {
        self.scaling = scaling;
    }

    fn set_threads(&mut self, threads: usize) {
        self.renderer.set_threads(threads);
    }

    fn screenshot(&mut self) -> Option<([u32; 2], Vec<u32>)> {
        self.renderer.screenshot()
    }

    fn set_fullscreen(&mut self, is_fullscreen: bool) {
        self.collector.set_fullscreen(&mut self.window, is_fullscreen);
    }

    fn lock_cursor(&mut self, is_locked: bool) {
        self.collector.lock_cursor(&mut self.window, is_locked);
    }

    fn is_focused(&self) -> bool {
        self.collector.is_focused()
    }

    fn wait(&mut self, time: Duration) {
        // Input that was read while presenting is no longer there to end the sleep.
        if self.events.is_empty() {
            self.collector.wait(self.pads.limit_sleep(time));
        }
    }

    fn take_messages(&mut self) -> Vec<String> {
        let mut messages = self.renderer.take_messages();
        messages.extend(self.pads.take_message());
        if !self.canvas.shares_memory() && std::mem::take(&mut self.expects_sharing) {
            messages.push("Sending whole frames, because the display does not share memory".into());
        }
        messages
    }
}

/// The system takes a title as a C string, on one line.
fn title(config: &Config) -> String {
    config.title.replace(char::is_control, " ")
}
