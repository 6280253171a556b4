//! A display with no window. It still draws, so that a headless run does the work of a real one.

use super::{Display, Renderer};
use crate::Backend;
use crate::game::event::Event;
use rushlight_api::Config;
use rushlight_commands::raw::{Atlas, CommandBuffer};

pub(crate) struct Headless {
    renderer: Renderer,
    size: [u32; 2],
}

impl Headless {
    pub(crate) fn new(renderer: Renderer) -> Self {
        Self { renderer, size: Config::new().resolution.size() }
    }
}

impl Display for Headless {
    fn configure(&mut self, config: &Config) {
        self.size = config.resolution.size();
    }

    fn poll(&mut self, _events: &mut Vec<Event>) -> bool {
        true
    }

    fn screen_size(&self) -> [u32; 2] {
        self.size
    }

    fn overlay_size(&self) -> Option<[u32; 2]> {
        None
    }

    fn draw(&mut self, commands: &CommandBuffer, atlas: Atlas) {
        self.renderer.draw(commands, atlas);
    }

    fn set_overlay(&mut self, _overlay: Option<&CommandBuffer>) {}

    fn backend(&self) -> Backend {
        self.renderer.backend()
    }

    fn switch_backend(&mut self) {
        self.renderer.switch();
    }

    fn set_threads(&mut self, threads: usize) {
        self.renderer.set_threads(threads);
    }

    fn screenshot(&mut self) -> Option<([u32; 2], Vec<u32>)> {
        self.renderer.screenshot()
    }

    fn take_messages(&mut self) -> Vec<String> {
        self.renderer.take_messages()
    }

    fn present(&mut self) -> bool {
        self.renderer.finish();
        false
    }
}
