//! Follows the pointer, and locks it by a grab and by warping it back to the window's middle.
#![allow(unsafe_code)]

use super::connection::{Connection, POINTER_EVENTS};
use crate::game::event::Event;
use rushlight_api::Vec2;
use std::ffi::{c_int, c_ulong};
use x11_dl::xlib;

pub(super) struct Pointer {
    /// Where the last event saw it.
    at: [c_int; 2],
    /// While it is locked, where it was before.
    locked_at: Option<[c_int; 2]>,
    /// The request number and target of a warp that no event has shown yet.
    warp: Option<(c_ulong, [c_int; 2])>,
    /// A cursor with no pixels.
    blank: xlib::Cursor,
}

fn vector([x, y]: [c_int; 2]) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}

impl Pointer {
    pub(super) fn new(x: &Connection) -> Self {
        // SAFETY: the display is open, one byte covers a 1×1 bitmap, and a colour is integers.
        let blank = unsafe {
            let bitmap = (x.xlib.XCreateBitmapFromData)(x.display, x.root, [0].as_ptr(), 1, 1);
            let (mut front, mut back) = std::mem::zeroed();
            (x.xlib.XCreatePixmapCursor)(x.display, bitmap, bitmap, &mut front, &mut back, 0, 0)
        };
        Self { at: x.pointer(), locked_at: None, warp: None, blank }
    }

    /// Takes the position from an event, which the server sent after handling request number `serial`.
    pub(super) fn moved(&mut self, serial: c_ulong, to: [c_int; 2], events: &mut Vec<Event>) {
        // Events from before a warp may still be on their way, and the number tells them apart exactly.
        if let Some((_, target)) = self.warp.take_if(|(request, _)| serial >= *request) {
            self.at = target;
        }
        if self.at != to {
            events.push(Event::Motion(vector(to) - vector(self.at)));
            self.place(to, events);
        }
    }

    /// Takes a position that is no movement of the mouse, as when the window has moved under it.
    pub(super) fn place(&mut self, at: [c_int; 2], events: &mut Vec<Event>) {
        self.at = at;
        if self.locked_at.is_none() {
            events.push(Event::Pointer(vector(at)));
        }
    }

    /// Brings the lock into line. Call it often: a grab fails while a window manager has one of its own.
    pub(super) fn hold(&mut self, x: &Connection, is_wanted: bool, centre: [c_int; 2]) {
        if !is_wanted {
            if let Some(before) = self.locked_at.take() {
                // SAFETY: the display is open.
                unsafe { (x.xlib.XUngrabPointer)(x.display, xlib::CurrentTime) };
                self.warp_to(x, before);
            }
        } else if self.locked_at.is_none() {
            let (mask, mode, now) = (POINTER_EVENTS as _, xlib::GrabModeAsync, xlib::CurrentTime);
            // SAFETY: the display is open, and the window and the cursor exist.
            let status =
                unsafe { (x.xlib.XGrabPointer)(x.display, x.window, 0, mask, mode, mode, x.window, self.blank, now) };
            if status == xlib::GrabSuccess {
                self.locked_at = Some(self.at);
                self.warp_to(x, centre);
            }
        } else if self.at != centre && self.warp.is_none() {
            self.warp_to(x, centre);
        }
    }

    fn warp_to(&mut self, x: &Connection, target: [c_int; 2]) {
        // SAFETY: the display is open, and the window exists.
        unsafe {
            self.warp = Some(((x.xlib.XNextRequest)(x.display), target));
            (x.xlib.XWarpPointer)(x.display, 0, x.window, 0, 0, 0, 0, target[0], target[1]);
            (x.xlib.XFlush)(x.display);
        }
    }
}
