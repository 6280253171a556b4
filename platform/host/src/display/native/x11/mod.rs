//! X11, through an Xlib that is loaded at run time.
#![allow(unsafe_code)]

mod connection;
mod pointer;
mod text;

use super::System;
use crate::display::keymap;
use crate::game::event::Event;
use connection::Connection;
use minifb::Window;
use pointer::Pointer;
use rushlight_api::{MouseButton, Vec2};
use std::ffi::{c_int, c_long};
use std::time::Duration;
use text::Composer;
use x11_dl::xlib::{self, XButtonEvent, XCrossingEvent, XEvent, XKeyEvent, XMotionEvent};

/// Has minifb pass over Wayland if an X server answers too, as XWayland does on most desktops. Its Wayland windows have
/// no fullscreen or cursor lock, their keys move with the layout, and GNOME gives them no title bar.
pub(super) fn prefer_to_wayland() {
    let (Some(_), Ok(lib)) = (std::env::var_os("WAYLAND_DISPLAY"), xlib::Xlib::open()) else { return };
    // SAFETY: the display is checked before it is closed. No thread can be reading the environment from C: the game's
    // is parked between calls, and those for sound and OpenGL start after the window.
    unsafe {
        let display = (lib.XOpenDisplay)(std::ptr::null());
        if !display.is_null() {
            (lib.XCloseDisplay)(display);
            // minifb has no other way to be told.
            std::env::remove_var("WAYLAND_DISPLAY");
        }
    }
}

pub(super) struct X11 {
    x: Connection,
    composer: Composer,
    pointer: Pointer,
    is_focused: bool,
    wants_lock: bool,
    /// Whether the window is new or has moved, so that the pointer's place in it must be asked for.
    has_moved: bool,
    /// While the window fills the screen with no window manager's help, its place and size before.
    windowed: Option<[c_int; 4]>,
}

impl X11 {
    pub(super) fn attach(window: &Window) -> Option<Self> {
        let x = Connection::open(window)?;
        let (composer, pointer, is_focused) = (Composer::open(&x), Pointer::new(&x), x.has_focus());
        Some(Self { x, composer, pointer, is_focused, wants_lock: false, has_moved: true, windowed: None })
    }

    fn translate(&mut self, mut event: XEvent, events: &mut Vec<Event>) {
        match event.get_type() {
            kind @ (xlib::KeyPress | xlib::KeyRelease) => {
                let XKeyEvent { keycode, state, .. } = event.into();
                // X numbers keys as Linux does, plus 8.
                let key = keycode.checked_sub(8).and_then(keymap::key_at);
                events.extend(key.map(|key| Event::switch(key, kind == xlib::KeyPress)));
                // Control and Alt make shortcuts. AltGr is another modifier, and does type.
                if kind == xlib::KeyPress && state & (xlib::ControlMask | xlib::Mod1Mask) == 0 {
                    events.extend(self.composer.text(&self.x, event).chars().map(Event::Text));
                }
            }
            kind @ (xlib::ButtonPress | xlib::ButtonRelease) => {
                let XButtonEvent { serial, x, y, button, .. } = event.into();
                self.pointer.moved(serial, [x, y], events);
                events.extend(button_event(button, kind == xlib::ButtonPress));
            }
            xlib::MotionNotify => {
                let XMotionEvent { serial, x, y, .. } = event.into();
                self.pointer.moved(serial, [x, y], events);
            }
            xlib::EnterNotify | xlib::LeaveNotify => {
                let XCrossingEvent { x, y, .. } = event.into();
                self.pointer.place([x, y], events);
            }
            // Keys that came because the pointer was over the window now come by right. That is no reason to pause.
            xlib::FocusOut
                if xlib::XFocusChangeEvent::from(event).detail == xlib::NotifyPointer && self.x.has_focus() => {}
            kind @ (xlib::FocusIn | xlib::FocusOut) => {
                self.is_focused = kind == xlib::FocusIn;
                events.push(Event::Focus(self.is_focused));
            }
            xlib::ConfigureNotify => self.has_moved = true,
            xlib::MappingNotify => {
                // SAFETY: the event has this type.
                unsafe { (self.x.xlib.XRefreshKeyboardMapping)(&mut event.mapping) };
            }
            _ => {}
        }
    }

    /// Asks the window manager, in the words of the EWMH specification.
    fn request_fullscreen(&self, is_fullscreen: bool) {
        let Connection { xlib: lib, display, window, root, .. } = &self.x;
        // SAFETY: the display is open, the names end in zero, and zero is valid for the rest of a message.
        unsafe {
            let [message_type, fullscreen] = [c"_NET_WM_STATE", c"_NET_WM_STATE_FULLSCREEN"]
                .map(|name| (lib.XInternAtom)(*display, name.as_ptr(), xlib::False));
            let (type_, window) = (xlib::ClientMessage, *window);
            let data = [c_long::from(is_fullscreen), fullscreen as c_long, 0, 1, 0].into();
            let message =
                xlib::XClientMessageEvent { type_, window, message_type, format: 32, data, ..std::mem::zeroed() };
            let listeners = xlib::SubstructureRedirectMask | xlib::SubstructureNotifyMask;
            (lib.XSendEvent)(*display, *root, xlib::False, listeners, &mut message.into());
        }
    }
}

/// The wheel's four directions are buttons too.
fn button_event(button: u32, down: bool) -> Option<Event> {
    let wheel = |x, y| down.then_some(Event::Wheel(Vec2::new(x, y)));
    match button {
        1 => Some(Event::switch(MouseButton::Left, down)),
        2 => Some(Event::switch(MouseButton::Middle, down)),
        3 => Some(Event::switch(MouseButton::Right, down)),
        4 => wheel(0.0, 1.0),
        5 => wheel(0.0, -1.0),
        6 => wheel(1.0, 0.0),
        7 => wheel(-1.0, 0.0),
        _ => None,
    }
}

impl System for X11 {
    fn read(&mut self, window: &Window, events: &mut Vec<Event>) {
        while let Some(event) = self.x.next_event() {
            self.translate(event, events);
        }
        if std::mem::take(&mut self.has_moved) {
            self.pointer.place(self.x.pointer(), events);
        }
        let centre = <[usize; 2]>::from(window.get_size()).map(|side| side as c_int / 2);
        self.pointer.hold(&self.x, self.wants_lock && self.is_focused, centre);
    }

    fn is_focused(&self) -> bool {
        self.is_focused
    }

    fn set_fullscreen(&mut self, _window: &mut Window, is_fullscreen: bool) {
        let screen = self.x.attributes(self.x.root);
        if screen.all_event_masks & xlib::SubstructureRedirectMask != 0 {
            return self.request_fullscreen(is_fullscreen);
        }
        // No window manager is listening, so the window places itself.
        let place = if is_fullscreen {
            let now = self.x.attributes(self.x.window);
            self.windowed.get_or_insert([now.x, now.y, now.width, now.height]);
            Some([0, 0, screen.width, screen.height])
        } else {
            self.windowed.take()
        };
        if let Some([left, top, width, height]) = place {
            // SAFETY: the display is open, and the window exists.
            unsafe {
                (self.x.xlib.XMoveResizeWindow)(self.x.display, self.x.window, left, top, width as _, height as _)
            };
        }
    }

    fn lock_cursor(&mut self, _window: &mut Window, is_locked: bool) {
        self.wants_lock = is_locked;
    }

    fn wait(&mut self, time: Duration) {
        self.x.wait(time);
    }
}

impl Drop for X11 {
    fn drop(&mut self) {
        self.composer.close(&self.x);
    }
}
