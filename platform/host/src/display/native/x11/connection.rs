//! A second connection to the X server, which takes a window's input over from minifb's.
//!
//! minifb reads every event on its own connection, and keeps neither key codes nor the order of clicks.
#![allow(unsafe_code)]

use minifb::Window;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
use std::ffi::{c_int, c_long};
use std::time::Duration;
use x11_dl::xlib::{self, Display, XEvent, XWindowAttributes, Xlib};

pub(super) const POINTER_EVENTS: c_long = xlib::ButtonPressMask | xlib::ButtonReleaseMask | xlib::PointerMotionMask;
const INPUT_EVENTS: c_long = POINTER_EVENTS | xlib::KeyPressMask | xlib::KeyReleaseMask;
const OTHER_EVENTS: c_long =
    xlib::FocusChangeMask | xlib::EnterWindowMask | xlib::LeaveWindowMask | xlib::StructureNotifyMask;

/// `display` is open for as long as this lives. `window` is minifb's, and nothing here uses it when dropped.
pub(super) struct Connection {
    pub xlib: Xlib,
    pub display: *mut Display,
    pub window: xlib::Window,
    pub root: xlib::Window,
    /// Ours and minifb's, which still hears the request to close.
    sockets: [c_int; 2],
}

impl Connection {
    /// Returns `None` unless the window is on X11.
    pub(super) fn open(window: &Window) -> Option<Self> {
        let (RawWindowHandle::Xlib(handle), RawDisplayHandle::Xlib(theirs)) =
            (window.window_handle().ok()?.as_raw(), window.display_handle().ok()?.as_raw())
        else {
            return None;
        };
        let (xlib, window, theirs) = (Xlib::open().ok()?, handle.window, theirs.display?.as_ptr().cast());
        // SAFETY: minifb's display and window are open while it is borrowed, and ours is checked before use.
        unsafe {
            let display = (xlib.XOpenDisplay)((xlib.XDisplayString)(theirs));
            if display.is_null() {
                return None;
            }
            // Only one client may listen for clicks, so minifb must have let go before we ask.
            let mut attributes: XWindowAttributes = std::mem::zeroed();
            (xlib.XGetWindowAttributes)(theirs, window, &mut attributes);
            (xlib.XSelectInput)(theirs, window, attributes.your_event_mask & !INPUT_EVENTS);
            (xlib.XSync)(theirs, xlib::False);
            (xlib.XSelectInput)(display, window, INPUT_EVENTS | OTHER_EVENTS);
            // Otherwise each auto-repeat comes with a false release.
            (xlib.XkbSetDetectableAutoRepeat)(display, xlib::True, &mut 0);
            let sockets = [display, theirs].map(|display| (xlib.XConnectionNumber)(display));
            Some(Self { xlib, display, window, root: attributes.root, sockets })
        }
    }

    /// The next event, if one has arrived. Asking also sends any requests that were waiting.
    pub(super) fn next_event(&self) -> Option<XEvent> {
        let mut event = XEvent { pad: [0; 24] };
        // SAFETY: the display is open, and `event` has room for any event.
        unsafe { ((self.xlib.XPending)(self.display) > 0).then(|| (self.xlib.XNextEvent)(self.display, &mut event)) }?;
        Some(event)
    }

    /// Sleeps until either connection has something to read, or `time` has passed.
    pub(super) fn wait(&self, time: Duration) {
        let mut sockets = self.sockets.map(|fd| libc::pollfd { fd, events: libc::POLLIN, revents: 0 });
        // SAFETY: the display is open, and the count is the array's length.
        unsafe {
            if (self.xlib.XPending)(self.display) == 0 {
                libc::poll(sockets.as_mut_ptr(), sockets.len() as _, time.as_micros().div_ceil(1000) as c_int);
            }
        }
    }

    /// The size, place and listeners of our window or the root.
    pub(super) fn attributes(&self, window: xlib::Window) -> XWindowAttributes {
        // SAFETY: the display is open, and zero is valid for the struct's integers and pointers.
        unsafe {
            let mut attributes = std::mem::zeroed();
            (self.xlib.XGetWindowAttributes)(self.display, window, &mut attributes);
            attributes
        }
    }

    /// Whether keys come to the window. With no window manager they go to whatever is under the pointer.
    pub(super) fn has_focus(&self) -> bool {
        let mut focus = 0;
        // SAFETY: the display is open, and the answers go to locals.
        unsafe { (self.xlib.XGetInputFocus)(self.display, &mut focus, &mut 0) };
        [self.window, self.root, xlib::PointerRoot as xlib::Window].contains(&focus)
    }

    /// Where the pointer is, from the window's top left.
    pub(super) fn pointer(&self) -> [c_int; 2] {
        let (Self { xlib, display, window, .. }, mut x, mut y) = (self, 0, 0);
        // SAFETY: the display is open, and the answers go to locals.
        unsafe { (xlib.XQueryPointer)(*display, *window, &mut 0, &mut 0, &mut 0, &mut 0, &mut x, &mut y, &mut 0) };
        [x, y]
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // SAFETY: the display is open, and is not used again. Closing it ends any grab.
        unsafe { (self.xlib.XCloseDisplay)(self.display) };
    }
}
