//! Turns what minifb knows about the keyboard and the mouse into events.

use super::keymap;
use super::scale::Viewport;
use crate::game::event::Event;
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use rushlight_api::{MouseButton, Vec2};
use std::sync::mpsc::{Receiver, Sender, channel};

const BUTTONS: [(minifb::MouseButton, MouseButton); 3] = [
    (minifb::MouseButton::Left, MouseButton::Left),
    (minifb::MouseButton::Right, MouseButton::Right),
    (minifb::MouseButton::Middle, MouseButton::Middle),
];

/// What minifb reports for one notch of the wheel away from the player, which differs on each system.
fn notch(window: &minifb::Window) -> f32 {
    match window.window_handle().map(|handle| handle.as_raw()) {
        // The wheel is a button there, and minifb counts both its press and its release.
        Ok(RawWindowHandle::Xlib(_)) => 2.0,
        Ok(RawWindowHandle::Wayland(_)) => -15.0,
        Ok(RawWindowHandle::Win32(_)) => 12.0,
        _ => 1.0,
    }
}

/// Keys come by callback, because polling loses a tap that starts and ends between two frames.
struct KeyListener(Sender<Event>);

impl minifb::InputCallback for KeyListener {
    fn add_char(&mut self, _character: u32) {}

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        if let Some(key) = keymap::key(key) {
            let _ = self.0.send(if down { Event::Down(key.into()) } else { Event::Up(key.into()) });
        }
    }
}

pub(super) struct Collector {
    keys: Receiver<Event>,
    pointer: Option<Vec2>,
    buttons: [bool; BUTTONS.len()],
    active: bool,
}

impl Collector {
    pub(super) fn attach(window: &mut minifb::Window) -> Self {
        let (sender, keys) = channel();
        window.set_input_callback(Box::new(KeyListener(sender)));
        Self { keys, pointer: None, buttons: Default::default(), active: false }
    }

    pub(super) fn set_fullscreen(&mut self, window: &mut minifb::Window, fullscreen: bool) {
        window.topmost(fullscreen);
    }

    pub(super) fn lock_cursor(&mut self, window: &mut minifb::Window, locked: bool) {
        window.set_cursor_visibility(!locked);
    }

    pub(super) fn is_focused(&self) -> bool {
        self.active
    }

    /// Sleeps for at most `time`.
    pub(super) fn wait(&mut self, time: std::time::Duration) {
        std::thread::sleep(time);
    }

    /// Appends what has changed. Call it after each of minifb's updates, since the next forgets the wheel.
    pub(super) fn collect(&mut self, window: &minifb::Window, viewport: Viewport, events: &mut Vec<Event>) {
        // Only changes count: with no window manager, X11 delivers keys to a window that it never calls active.
        // minifb 0.29 has the answer backwards on macOS.
        let active = window.is_active() != cfg!(target_os = "macos");
        let was_active = std::mem::replace(&mut self.active, active);
        if active && !was_active {
            events.push(Event::Focus(true));
        }

        events.extend(self.keys.try_iter());
        let pointer = window.get_mouse_pos(minifb::MouseMode::Pass).map(|point| viewport.to_screen(point.into()));
        if std::mem::replace(&mut self.pointer, pointer) != pointer {
            events.extend(pointer.map(Event::Pointer));
        }
        for ((theirs, ours), was_down) in BUTTONS.into_iter().zip(&mut self.buttons) {
            let down = window.get_mouse_down(theirs);
            if std::mem::replace(was_down, down) != down {
                events.push(if down { Event::Down(ours.into()) } else { Event::Up(ours.into()) });
            }
        }
        events.extend(window.get_scroll_wheel().map(|turn| Event::Wheel(Vec2::from(turn) / notch(window))));

        if was_active && !active {
            events.push(Event::Focus(false));
        }
    }
}
