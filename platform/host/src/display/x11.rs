//! Shows pixels on X11 through memory shared with the server (MIT-SHM), and hears when the window is uncovered.
//!
//! It has a connection of its own, since minifb throws away every event on its one that it does not know.
#![allow(unsafe_code)]

use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use rushlight_commands::raw::Bounds;
use std::ffi::c_int;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicBool, Ordering};
use x11_dl::xlib::{self, Xlib};
use x11_dl::xshm::{XShmSegmentInfo, Xext};

pub(super) struct Connection {
    xlib: Xlib,
    /// `None` if the library or the server lacks the extension.
    xext: Option<Xext>,
    display: *mut xlib::Display,
    window: xlib::Window,
    segment: Option<Segment>,
    /// Whether the server may still be reading the segment.
    is_busy: bool,
    is_exposed: bool,
}

/// An image whose pixels are mapped into this process.
struct Segment {
    size: [u32; 2],
    image: *mut xlib::XImage,
    /// Boxed, because the image points to it.
    info: Box<XShmSegmentInfo>,
}

static REFUSED: AtomicBool = AtomicBool::new(false);

/// Stands in for Xlib's own handler, which ends the process.
unsafe extern "C" fn note_refusal(_: *mut xlib::Display, _: *mut xlib::XErrorEvent) -> c_int {
    REFUSED.store(true, Ordering::Relaxed);
    0
}

impl Connection {
    /// `None` unless the window is on X11. Showing pixels after it has closed is an error that ends the process.
    pub(super) fn open(window: &minifb::Window) -> Option<Self> {
        let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else { return None };
        let xlib = Xlib::open().ok()?;
        // SAFETY: the display is checked before use. Without its events selected, a window is only a number.
        let (display, xext) = unsafe {
            let display = Some((xlib.XOpenDisplay)(null())).filter(|display| !display.is_null())?;
            (xlib.XSelectInput)(display, handle.window, xlib::ExposureMask);
            (xlib.XSync)(display, xlib::False);
            (display, Xext::open().ok().filter(|xext| (xext.XShmQueryExtension)(display) != 0))
        };
        Some(Self { xlib, xext, display, window: handle.window, segment: None, is_busy: false, is_exposed: false })
    }

    /// Whether any of the window has been uncovered since the last call.
    pub(super) fn take_exposed(&mut self) -> bool {
        self.read_events();
        std::mem::take(&mut self.is_exposed)
    }

    fn read_events(&mut self) {
        // SAFETY: the display is open, and an event is plain data.
        unsafe {
            let mut event: xlib::XEvent = std::mem::zeroed();
            for _ in 0..(self.xlib.XPending)(self.display) {
                (self.xlib.XNextEvent)(self.display, &mut event);
                let completion = self.xext.as_ref().map(|xext| (xext.XShmGetEventBase)(self.display));
                self.is_busy &= completion != Some(event.get_type());
                self.is_exposed |= event.get_type() == xlib::Expose;
            }
        }
    }

    /// The shared pixels, as they were left unless `size` is new. `None` if the server cannot share them.
    pub(super) fn pixels(&mut self, size: [u32; 2]) -> Option<&mut [u32]> {
        if self.is_busy {
            // SAFETY: the display is open.
            unsafe { (self.xlib.XSync)(self.display, xlib::False) };
            self.read_events();
        }
        if self.segment.as_ref().is_none_or(|segment| segment.size != size) {
            self.release();
            self.segment = self.share(size);
        }
        let start = self.segment.as_ref()?.info.shmaddr.cast();
        // SAFETY: the segment holds this many pixels from the start of a page, and the server only reads it.
        Some(unsafe { std::slice::from_raw_parts_mut(start, size[0] as usize * size[1] as usize) })
    }

    /// Has the server copy these parts of the pixels into the window, and does not wait for it.
    pub(super) fn show(&mut self, parts: &[Bounds]) {
        let Some(segment) = &self.segment else { return };
        for (number, &part) in (1..).zip(parts) {
            self.put(segment, self.window, part, number == parts.len());
        }
        self.is_busy |= !parts.is_empty();
        // SAFETY: the display is open.
        unsafe { (self.xlib.XFlush)(self.display) };
    }

    fn put(&self, segment: &Segment, target: xlib::Drawable, part: Bounds, wants_reply: bool) {
        let (Some(xext), [x, y, right, bottom]) = (&self.xext, part.edges()) else { return };
        let (display, width, height) = (self.display, (right - x) as u32, (bottom - y) as u32);
        // SAFETY: the display and the image are alive, and it is the server that checks the rectangle.
        unsafe {
            let context = (self.xlib.XDefaultGC)(display, (self.xlib.XDefaultScreen)(display));
            (xext.XShmPutImage)(display, target, context, segment.image, x, y, x, y, width, height, wants_reply.into());
        }
    }

    fn share(&self, size: [u32; 2]) -> Option<Segment> {
        let (xlib, xext, display) = (&self.xlib, self.xext.as_ref()?, self.display);
        let mut info = Box::new(XShmSegmentInfo { shmseg: 0, shmid: -1, shmaddr: null_mut(), readOnly: xlib::True });
        // SAFETY: the display is open, results are checked before use, and the segment owns the image and the mapping.
        unsafe {
            // minifb's window has the screen's default visual.
            let screen = (xlib.XDefaultScreen)(display);
            let (visual, depth) =
                ((xlib.XDefaultVisual)(display, screen), (xlib.XDefaultDepth)(display, screen) as u32);
            let [width, height] = size;
            let image =
                (xext.XShmCreateImage)(display, visual, depth, xlib::ZPixmap, null_mut(), &mut *info, width, height);
            let is_like_ours = image.as_ref()?.bytes_per_line as u32 == width * 4 && (*image).red_mask == 0xff_0000;
            let mut segment = Segment { size, image, info };
            let id = libc::shmget(libc::IPC_PRIVATE, width as usize * height as usize * 4, libc::IPC_CREAT | 0o600);
            let start = libc::shmat(id, null(), 0);
            let is_shared = start as isize != -1 && {
                (segment.info.shmid, segment.info.shmaddr, (*image).data) = (id, start.cast(), start.cast());
                is_like_ours && self.attach(&mut segment, depth)
            };
            // From here the segment lasts only while it is mapped, so not even a crash can leak it.
            libc::shmctl(id, libc::IPC_RMID, null_mut());
            if !is_shared {
                self.free(segment);
                return None;
            }
            Some(segment)
        }
    }

    /// Offers the segment to the server, and returns whether it really sees it. A server on another machine or in
    /// another container may refuse, or may find someone else's segment of the same number, so a pixel is sent round.
    ///
    /// # Safety
    ///
    /// The segment must be mapped.
    unsafe fn attach(&self, segment: &mut Segment, depth: u32) -> bool {
        const PROOF: u32 = 0x005a_c3e1;
        let (xlib, Some(xext), display) = (&self.xlib, &self.xext, self.display) else { return false };
        // SAFETY: the segment has at least one pixel, and the copy is checked before use and freed once.
        unsafe {
            segment.info.shmaddr.cast::<u32>().write(PROOF);
            REFUSED.store(false, Ordering::Relaxed);
            let handler = (xlib.XSetErrorHandler)(Some(note_refusal));
            (xext.XShmAttach)(display, &mut *segment.info);
            let pixmap = (xlib.XCreatePixmap)(display, self.window, 1, 1, depth);
            self.put(segment, pixmap, Bounds::new(0, 0, 1, 1), false);
            let copy = (xlib.XGetImage)(display, pixmap, 0, 0, 1, 1, !0, xlib::ZPixmap);
            let mut is_seen = false;
            if !copy.is_null() {
                is_seen = (xlib.XGetPixel)(copy, 0, 0) as u32 == PROOF && !REFUSED.load(Ordering::Relaxed);
                (xlib.XDestroyImage)(copy);
            }
            (xlib.XFreePixmap)(display, pixmap);
            if !is_seen {
                (xext.XShmDetach)(display, &mut *segment.info);
            }
            (xlib.XSync)(display, xlib::False);
            (xlib.XSetErrorHandler)(handler);
            is_seen
        }
    }

    fn release(&mut self) {
        if let (Some(mut segment), Some(xext)) = (self.segment.take(), &self.xext) {
            // SAFETY: the server has the segment attached, and has a mapping of its own until it lets go.
            unsafe { (xext.XShmDetach)(self.display, &mut *segment.info) };
            self.free(segment);
        }
    }

    fn free(&self, segment: Segment) {
        // SAFETY: both are the segment's own. Destroying a shared image leaves its pixels alone, and detaching an
        // address that was never mapped only returns an error.
        unsafe {
            (self.xlib.XDestroyImage)(segment.image);
            libc::shmdt(segment.info.shmaddr.cast());
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.release();
        // SAFETY: nothing uses the display after this.
        unsafe { (self.xlib.XCloseDisplay)(self.display) };
    }
}
