//! Menus for keys, pads and the pointer.
//!
//! A game makes a [`Page`] from its state whenever one is needed, and no widget outlives the call. The [`Menu`] in its
//! state remembers only which screens are open and where the player is in them.
//!
//! ```
//! use rushlight_api::prelude::*;
//! use rushlight_kit::ui::{Event, Menu, PAUSE, Page, Theme};
//!
//! #[derive(Default, Serialize, Deserialize)]
//! struct Walk {
//!     menu: Menu,
//!     haste: i32,
//!     hero: Vec2,
//! }
//!
//! impl Walk {
//!     fn page(&self) -> Page {
//!         match self.menu.screen() {
//!             PAUSE => Page::new("Paused")
//!                 .slider("haste", "Haste", self.haste, 0..=100, 10, "%")
//!                 .footer("resume", "Resume")
//!                 .closes(),
//!             _ => Page::scene(),
//!         }
//!     }
//! }
//!
//! impl Game for Walk {
//!     fn update(&mut self, input: &Input, _host: &mut Host) {
//!         let page = self.page();
//!         if let Some(Event::Slid("haste", haste)) = self.menu.update(input, &page) {
//!             self.haste = haste;
//!         }
//!         if !self.menu.is_paused() {
//!             self.hero += self.menu.scene_input(input).movement() * (100 + self.haste) as f32 * input.dt();
//!         }
//!     }
//!
//!     fn draw(&self, frame: &mut Frame) {
//!         frame.sprite("hero", self.hero);
//!         let theme = Theme::gilded(frame);
//!         self.menu.draw(frame, &self.page(), &theme);
//!     }
//! }
//! ```

mod brush;
mod controls;
mod gate;
mod hints;
mod label;
mod layout;
mod menu;
mod page;
mod paint;
mod pointer;
mod rows;
mod theme;
mod turn;
mod words;

pub use menu::{Cue, Event, Menu, PAUSE, PauseCause};
pub use page::{Hint, Page};
pub use theme::Theme;
pub use words::Words;

#[cfg(test)]
mod tests;
