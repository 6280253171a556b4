//! Turns key presses into text, by the layout and with dead keys and Compose.
#![allow(unsafe_code)]

use super::connection::Connection;
use std::ffi::c_void;
use std::ptr::null_mut;
use x11_dl::xlib::{self, XEvent, XIC, XIM};

pub(super) struct Composer {
    method: XIM,
    /// Null if Xlib could not make one, and then nothing can be typed.
    context: XIC,
}

impl Composer {
    pub(super) fn open(x: &Connection) -> Self {
        // SAFETY: the display is open, the strings and the list of options end in zero, and null results go unused.
        // The game's thread is parked between calls, so it is not reading the locale.
        unsafe {
            // Xlib picks its table of accents by the locale, and that of "C" stops at Latin-1.
            libc::setlocale(libc::LC_CTYPE, c"C.UTF-8".as_ptr());
            // Xlib's own method: an outside one would hold WASD back while it waits for a word.
            (x.xlib.XSetLocaleModifiers)(c"@im=none".as_ptr());
            let method = (x.xlib.XOpenIM)(x.display, null_mut(), null_mut(), null_mut());
            if method.is_null() {
                return Self { method, context: null_mut() };
            }
            let (style, client) = (xlib::XNInputStyle_0.as_ptr(), xlib::XNClientWindow_0.as_ptr());
            let plain = (xlib::XIMPreeditNothing | xlib::XIMStatusNothing) as std::ffi::c_ulong;
            let context = (x.xlib.XCreateIC)(method, style, plain, client, x.window, null_mut::<c_void>());
            if !context.is_null() {
                (x.xlib.XSetICFocus)(context);
            }
            Self { method, context }
        }
    }

    /// What a key press types. A finished accent is put back in the queue, as a press with no key code.
    pub(super) fn text(&self, x: &Connection, mut press: XEvent) -> String {
        let mut bytes = [0u8; 64];
        let mut status = 0;
        // SAFETY: the context is checked, the event is a key press, and the buffer has the length given.
        let length = unsafe {
            if self.context.is_null() || (x.xlib.XFilterEvent)(&mut press, 0) != 0 {
                return String::new();
            }
            let (buffer, room) = (bytes.as_mut_ptr().cast(), bytes.len() as _);
            (x.xlib.Xutf8LookupString)(self.context, &mut press.key, buffer, room, &mut 0, &mut status)
        };
        String::from_utf8_lossy(bytes.get(..length as usize).unwrap_or_default()).into_owned()
    }

    /// Call it once, before the connection closes.
    pub(super) fn close(&mut self, x: &Connection) {
        // SAFETY: each is live if it is not null, and is forgotten here.
        unsafe {
            if !self.context.is_null() {
                (x.xlib.XDestroyIC)(std::mem::take(&mut self.context));
            }
            if !self.method.is_null() {
                (x.xlib.XCloseIM)(std::mem::take(&mut self.method));
            }
        }
    }
}
