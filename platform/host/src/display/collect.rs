//! Gathers a window's input from its system, and puts the pointer in the game's pixels.

use super::native::{self, System};
use super::scale::Viewport;
use crate::game::event::Event;
use rushlight_api::Vec2;
use std::time::Duration;

pub(super) struct Collector {
    system: Box<dyn System>,
    /// Where the pointer last was in the window, and on the game's screen.
    pointer: Option<(Vec2, Vec2)>,
}

impl Collector {
    pub(super) fn attach(window: &mut minifb::Window) -> Self {
        Self { system: native::attach(window), pointer: None }
    }

    pub(super) fn set_fullscreen(&mut self, window: &mut minifb::Window, is_fullscreen: bool) {
        self.system.set_fullscreen(window, is_fullscreen);
    }

    /// Hides the cursor and keeps it in the window whenever that has the focus, or stops doing so.
    pub(super) fn lock_cursor(&mut self, window: &mut minifb::Window, is_locked: bool) {
        self.system.lock_cursor(window, is_locked);
    }

    pub(super) fn is_focused(&self) -> bool {
        self.system.is_focused()
    }

    /// Sleeps for at most `time`, and not long past any input.
    pub(super) fn wait(&mut self, time: Duration) {
        self.system.wait(time);
    }

    /// Appends what has changed. Call it after each of minifb's updates, since the next forgets the wheel.
    pub(super) fn collect(&mut self, window: &minifb::Window, viewport: Viewport, events: &mut Vec<Event>) {
        // A new scaling moves the picture under a pointer that is lying still.
        if let Some((in_window, on_screen)) = &mut self.pointer
            && std::mem::replace(on_screen, viewport.to_screen(*in_window)) != *on_screen
        {
            events.push(Event::Pointer(*on_screen));
        }
        let first = events.len();
        self.system.read(window, events);
        for event in &mut events[first..] {
            if let Event::Pointer(point) = event {
                *point = self.pointer.insert((*point, viewport.to_screen(*point))).1;
            }
        }
    }
}
