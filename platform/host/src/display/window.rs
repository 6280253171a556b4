//! A resizable minifb window that shows the CPU's frames.

use super::collect::Collector;
use super::scale::{self, Viewport};
use super::{Display, Renderer};
use crate::game::event::Event;
use rushlight_api::{Config, Resolution};
use rushlight_commands::raw::{Atlas, Bounds, CommandBuffer, MAX_SIDE};
use std::time::{Duration, Instant};

/// A window opens at the largest whole scale within this, which a small laptop can show.
const OPENING_LIMIT: [u32; 2] = [1280, 720];

/// minifb does not say when an uncovered window needs repainting, so a still picture is sent again this often.
const REPAINT: Duration = Duration::from_millis(500);

pub(crate) struct Window {
    // Before `canvas`, so that it closes first: on Windows it keeps a pointer to the pixels for repaints.
    window: minifb::Window,
    collector: Collector,
    events: Vec<Event>,
    renderer: Renderer,
    resolution: Resolution,
    overlay: Option<CommandBuffer>,
    /// The window's pixels, laid out as `viewport` says.
    canvas: Vec<u32>,
    viewport: Viewport,
    /// The parts of the game's picture that the canvas does not have yet.
    stale: Vec<Bounds>,
    overlay_changed: bool,
    presented: Instant,
}

impl Window {
    /// Opens a window that suits `config`, or says in one line why there can be none.
    pub(crate) fn open(config: &Config, renderer: Renderer) -> Result<Self, String> {
        let screen = config.resolution.size();
        let [width, height] = screen.map(|side| (side * scale::whole_scale(screen, OPENING_LIMIT)) as usize);
        let options = minifb::WindowOptions {
            resize: true,
            scale_mode: minifb::ScaleMode::UpperLeft,
            use_gpu: minifb::UseGPU::Disabled,
            ..Default::default()
        };
        let mut window = minifb::Window::new(&title(config), width, height, options).map_err(|error| match error {
            minifb::Error::WindowCreate(cause) => cause.replace('\n', " "),
            other => other.to_string(),
        })?;
        window.set_target_fps(0);
        Ok(Self {
            collector: Collector::attach(&mut window),
            window,
            events: Vec::new(),
            renderer,
            resolution: config.resolution,
            overlay: None,
            canvas: Vec::new(),
            viewport: Viewport::default(),
            stale: Vec::new(),
            overlay_changed: false,
            presented: Instant::now(),
        })
    }

    fn size(&self) -> [u32; 2] {
        <[usize; 2]>::from(self.window.get_size()).map(|side| side.clamp(1, MAX_SIDE as usize) as u32)
    }

    fn collect(&mut self) {
        self.collector.collect(&self.window, Viewport::new(self.screen_size(), self.size()), &mut self.events);
    }

    /// Brings the canvas up to date, and returns whether it changed.
    fn compose(&mut self, size: [u32; 2]) -> bool {
        let picture = self.renderer.picture();
        let viewport = Viewport::new(picture.size, size);
        // An overlay is translucent, so it can only go over fresh pixels.
        let overlay_needs_all = self.overlay_changed || self.overlay.is_some() && !self.stale.is_empty();
        if std::mem::replace(&mut self.viewport, viewport) != viewport || overlay_needs_all {
            self.canvas.clear();
            self.canvas.resize(size[0] as usize * size[1] as usize, 0xff00_0000);
            self.stale.clear();
            self.stale.push(Bounds::new(0, 0, i32::MAX, i32::MAX));
        } else if self.stale.is_empty() {
            return false;
        }
        for area in self.stale.drain(..) {
            viewport.enlarge(picture, area, &mut self.canvas);
        }
        if let Some(overlay) = self.overlay.as_ref().filter(|overlay| [overlay.width, overlay.height] == size) {
            self.renderer.draw_over(overlay, &mut self.canvas);
        }
        self.overlay_changed = false;
        true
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
        self.window.is_open()
    }

    fn screen_size(&self) -> [u32; 2] {
        scale::screen_size(self.resolution, self.size())
    }

    fn overlay_size(&self) -> Option<[u32; 2]> {
        Some(self.size())
    }

    fn draw(&mut self, commands: &CommandBuffer, atlas: Atlas) {
        self.stale.extend_from_slice(self.renderer.draw(commands, atlas));
    }

    fn set_overlay(&mut self, overlay: Option<&CommandBuffer>) {
        self.overlay_changed |= self.overlay.is_some() || overlay.is_some();
        self.overlay = overlay.cloned();
    }

    fn switch_backend(&mut self) {}

    fn screenshot(&mut self) -> Option<([u32; 2], Vec<u32>)> {
        let picture = self.renderer.picture();
        (!picture.pixels.is_empty()).then(|| (picture.size, picture.pixels.to_vec()))
    }

    fn take_messages(&mut self) -> Vec<String> {
        Vec::new()
    }

    fn present(&mut self) -> bool {
        // Sending the pixels costs several times more than drawing them, so it is skipped whenever it can be.
        let [width, height] = self.size();
        if !self.compose([width, height]) && self.presented.elapsed() < REPAINT {
            return false;
        }
        self.presented = Instant::now();
        let shown = self.window.update_with_buffer(&self.canvas, width as usize, height as usize).is_ok();
        self.collect();
        shown
    }
}

/// The system takes a title as a C string, on one line.
fn title(config: &Config) -> String {
    config.title.replace(char::is_control, " ")
}
