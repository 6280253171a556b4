//! Input, fullscreen and cursor lock, which each window system does in its own way.

mod portable;
mod typing;
#[cfg(windows)]
mod win32;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod x11;

use crate::game::event::Event;
use minifb::Window;
use std::time::Duration;

/// What a window system does for the one window that it was attached to.
pub(super) trait System {
    /// Appends what has happened, with the pointer in the window's pixels.
    fn read(&mut self, window: &Window, events: &mut Vec<Event>);

    fn is_focused(&self) -> bool;

    fn set_fullscreen(&mut self, window: &mut Window, is_fullscreen: bool);

    /// Hides the cursor and keeps it in the window whenever that has the focus, or stops doing so.
    fn lock_cursor(&mut self, window: &mut Window, is_locked: bool);

    /// Sleeps for at most `time`, and not long past any input.
    fn wait(&mut self, time: Duration);
}

/// Settles what must be settled before a window opens.
pub(super) fn prepare() {
    #[cfg(all(unix, not(target_vendor = "apple")))]
    x11::prefer_to_wayland();
    #[cfg(windows)]
    win32::prepare();
}

/// The best that can be had for `window`.
pub(super) fn attach(window: &mut Window) -> Box<dyn System> {
    #[cfg(all(unix, not(target_vendor = "apple")))]
    if let Some(system) = x11::X11::attach(window) {
        return Box::new(system);
    }
    #[cfg(windows)]
    if let Some(system) = win32::Win32::attach(window) {
        return Box::new(system);
    }
    Box::new(portable::Portable::attach(window))
}
