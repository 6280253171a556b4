//! Where frames go and input comes from. The loop knows only [`Display`].

mod backend;
mod canvas;
mod collect;
mod enlarge;
mod gl;
mod headless;
mod keymap;
mod native;
mod overlay;
mod scale;
mod window;
#[cfg_attr(not(all(unix, not(target_vendor = "apple"))), path = "no_x11.rs")]
mod x11;

pub(crate) use backend::{Picture, Renderer};
pub(crate) use headless::Headless;
pub(crate) use window::Window;

use crate::game::event::Event;
use crate::{Backend, Scaling};
use rushlight_api::Config;
use rushlight_commands::raw::{Atlas, CommandBuffer};
use std::time::Duration;

/// A window, or the lack of one.
pub(crate) trait Display {
    /// Takes the game's title and resolution, at the start and after each reload.
    fn configure(&mut self, config: &Config);

    /// Appends what the player has done since the last call. Returns false once they have closed the window.
    fn poll(&mut self, events: &mut Vec<Event>) -> bool;

    /// The size at which the game should draw.
    fn screen_size(&self) -> [u32; 2];

    /// The size at which the overlay should be drawn, if anyone can see it.
    fn overlay_size(&self) -> Option<[u32; 2]>;

    /// Confines the picture to this much of the window's top left, or gives it the whole window back. The game draws
    /// at the same size either way.
    fn set_stage(&mut self, _stage: Option<[u32; 2]>) {}

    /// The left, top, width and height in the window of a picture of the size `screen`.
    fn area_of(&self, screen: [u32; 2]) -> [i32; 4] {
        [0, 0, screen[0] as i32, screen[1] as i32]
    }

    /// Replaces the game's picture.
    fn draw(&mut self, commands: &CommandBuffer, atlas: Atlas);

    /// Replaces what is drawn over the game.
    fn set_overlay(&mut self, overlay: Option<&CommandBuffer>);

    /// Shows the picture and the overlay. Returns false if there was nothing new to show.
    fn present(&mut self) -> bool;

    /// What is to draw the next frame.
    fn backend(&self) -> Backend;

    /// Changes from the CPU to OpenGL or back, from the next [`draw`](Self::draw). A message tells how it went.
    fn switch_backend(&mut self);

    /// How the picture is enlarged to the window.
    fn scaling(&self) -> Scaling {
        Scaling::default()
    }

    fn set_scaling(&mut self, _scaling: Scaling) {}

    /// Rasterizes on this many threads.
    fn set_threads(&mut self, threads: usize);

    /// The size and pixels of the game's picture, if it has drawn one.
    fn screenshot(&mut self) -> Option<([u32; 2], Vec<u32>)>;

    fn set_fullscreen(&mut self, _is_fullscreen: bool) {}

    fn lock_cursor(&mut self, _is_locked: bool) {}

    /// Whether the player's keys come here.
    fn is_focused(&self) -> bool {
        true
    }

    /// Sleeps for `time`, or until there is input.
    fn wait(&mut self, time: Duration) {
        std::thread::sleep(time);
    }

    /// Lines for the player since the last call, such as why OpenGL was given up.
    fn take_messages(&mut self) -> Vec<String>;
}
