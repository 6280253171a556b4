//! Where frames go and input comes from. The loop knows only [`Display`].

mod backend;
mod collect;
mod headless;
mod keymap;
mod scale;
mod window;

pub(crate) use backend::{Picture, Renderer};
pub(crate) use headless::Headless;
pub(crate) use window::Window;

use crate::game::event::Event;
use rushlight_api::Config;
use rushlight_commands::raw::{Atlas, CommandBuffer};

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

    /// Replaces the game's picture.
    fn draw(&mut self, commands: &CommandBuffer, atlas: Atlas);

    /// Replaces what is drawn over the game.
    fn set_overlay(&mut self, overlay: Option<&CommandBuffer>);

    /// Shows the picture and the overlay. Returns false if there was nothing new to show.
    fn present(&mut self) -> bool;
}
