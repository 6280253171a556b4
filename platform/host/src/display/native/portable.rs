//! What minifb can do by itself. It is all that Wayland and macOS get, and Windows builds on it.

use super::System;
use super::typing::Typist;
use crate::display::keymap;
use crate::game::event::Event;
use crate::terminal;
use minifb::Window;
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use rushlight_api::{MouseButton, Vec2};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

const BUTTONS: [(minifb::MouseButton, MouseButton); 3] = [
    (minifb::MouseButton::Left, MouseButton::Left),
    (minifb::MouseButton::Right, MouseButton::Right),
    (minifb::MouseButton::Middle, MouseButton::Middle),
];

/// minifb cannot wait for input, so it is asked this often.
const POLL: Duration = Duration::from_millis(16);

/// What minifb reports for one notch of the wheel away from the player, which differs on each system.
fn notch(window: &Window) -> f32 {
    match window.window_handle().map(|handle| handle.as_raw()) {
        // The wheel is a button there, and minifb counts both its press and its release.
        Ok(RawWindowHandle::Xlib(_)) => 2.0,
        Ok(RawWindowHandle::Wayland(_)) => -15.0,
        _ => 1.0,
    }
}

/// Keys come by callback, because polling loses a tap that starts and ends between two frames.
struct KeyListener {
    events: Sender<Event>,
    /// The last unit of text, since Windows sends a character past U+FFFF as two.
    previous: u16,
}

impl minifb::InputCallback for KeyListener {
    fn add_char(&mut self, unit: u32) {
        let pair = [std::mem::replace(&mut self.previous, unit as u16), unit as u16];
        let joined = || char::decode_utf16(pair).next()?.ok().filter(|character| character.len_utf16() == 2);
        if let Some(character) = char::from_u32(unit).or_else(joined) {
            let _ = self.events.send(Event::Text(character));
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        if let Some(key) = keymap::key(key) {
            let _ = self.events.send(Event::switch(key, down));
        }
    }
}

pub(super) struct Portable {
    keys: Receiver<Event>,
    /// `None` on Windows, whose text is right as it comes.
    typist: Option<Typist>,
    pointer: Option<Vec2>,
    buttons: [bool; BUTTONS.len()],
    /// `None` until the window is first active: with no window manager, X11 delivers keys to one that never is.
    active: Option<bool>,
    is_hidden: bool,
}

impl Portable {
    pub(super) fn attach(window: &mut Window) -> Self {
        Self::sharing(window, channel())
    }

    /// Whoever keeps a sender can add the keys that minifb misses, in order with the rest.
    pub(super) fn sharing(window: &mut Window, (events, keys): (Sender<Event>, Receiver<Event>)) -> Self {
        window.set_input_callback(Box::new(KeyListener { events, previous: 0 }));
        let typist = (!cfg!(windows)).then(|| Typist::new(cfg!(target_os = "macos")));
        Self { keys, typist, pointer: None, buttons: Default::default(), active: None, is_hidden: false }
    }
}

impl System for Portable {
    fn read(&mut self, window: &Window, events: &mut Vec<Event>) {
        // minifb 0.29 has the answer backwards on macOS.
        let (active, was_active) = (window.is_active() != cfg!(target_os = "macos"), self.active == Some(true));
        if active && !was_active {
            self.active = Some(true);
            events.push(Event::Focus(true));
        }

        match &mut self.typist {
            Some(typist) => self.keys.try_iter().for_each(|event| typist.pass(event, events)),
            None => events.extend(self.keys.try_iter()),
        }
        let pointer = window.get_mouse_pos(minifb::MouseMode::Pass).map(Vec2::from);
        let before = std::mem::replace(&mut self.pointer, pointer);
        if before != pointer {
            events.extend(pointer.map(Event::Pointer));
            events.extend(pointer.zip(before).map(|(to, from)| Event::Motion(to - from)));
        }
        for ((theirs, ours), was_down) in BUTTONS.into_iter().zip(&mut self.buttons) {
            let down = window.get_mouse_down(theirs);
            if std::mem::replace(was_down, down) != down {
                events.push(Event::switch(ours, down));
            }
        }
        events.extend(window.get_scroll_wheel().map(|turn| Event::Wheel(Vec2::from(turn) / notch(window))));

        if was_active && !active {
            self.active = Some(false);
            self.typist.iter_mut().for_each(Typist::let_go);
            events.push(Event::Focus(false));
        }
    }

    fn is_focused(&self) -> bool {
        self.active != Some(false)
    }

    fn set_fullscreen(&mut self, _window: &mut Window, is_fullscreen: bool) {
        if is_fullscreen {
            terminal::say("fullscreen needs X11 or Windows; maximise the window instead");
        }
    }

    fn lock_cursor(&mut self, window: &mut Window, is_locked: bool) {
        // Windows counts these calls, so only changes are passed on.
        if std::mem::replace(&mut self.is_hidden, is_locked) != is_locked {
            window.set_cursor_visibility(!is_locked);
        }
    }

    fn wait(&mut self, time: Duration) {
        std::thread::sleep(time.min(POLL));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use minifb::InputCallback;

    #[test]
    fn text_sent_as_utf16_arrives_as_characters() {
        let (events, heard) = channel();
        let mut listener = KeyListener { events, previous: 0 };
        "a𝄞é".encode_utf16().for_each(|unit| listener.add_char(unit.into()));
        assert!(heard.try_iter().eq(['a', '𝄞', 'é'].map(Event::Text)));
    }
}
