//! Windows. minifb reports most keys by position there; this adds the rest, the mouse, fullscreen and cursor lock.
#![allow(unsafe_code)]

use super::System;
use super::portable::Portable;
use crate::game::event::Event;
use minifb::Window;
use rushlight_api::{Control, Key, MouseButton, Vec2};
use std::cell::{Cell, RefCell};
use std::ptr::{null, null_mut};
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;
use winapi::shared::minwindef::{LPARAM, LRESULT, UINT, WPARAM};
use winapi::shared::windef::{HWND, POINT, RECT};
use winapi::um::winuser::*;

thread_local! {
    // A window procedure has no argument for these, and minifb has taken the window's own slot.
    static MINIFB_PROCEDURE: Cell<WNDPROC> = const { Cell::new(None) };
    static MOUSE: RefCell<Vec<Event>> = const { RefCell::new(Vec::new()) };
    static KEYS: RefCell<Option<Sender<Event>>> = const { RefCell::new(None) };
}

#[link(name = "winmm")]
unsafe extern "system" {
    safe fn timeBeginPeriod(milliseconds: UINT) -> UINT;
}

pub(super) fn prepare() {
    // Otherwise a wait ends on the next beat of a 64 Hz clock, and frames at 60 Hz stutter. It lasts until we exit.
    timeBeginPeriod(1);
    // SAFETY: it takes nothing. Without it, a desktop at 125% or 150% blurs the window by stretching it.
    unsafe { SetProcessDPIAware() };
}

/// The keys that minifb's table lacks, from the scan code in a key's message.
fn missed_key(long: LPARAM) -> Option<Key> {
    match (long >> 16) & 0x1ff {
        0x038 => Some(Key::LeftAlt),
        0x138 => Some(Key::RightAlt),
        0x15b => Some(Key::LeftSuper),
        0x15c => Some(Key::RightSuper),
        _ => None,
    }
}

/// Sees each message before minifb does, which keeps only the last state of the buttons and the wheel's last turn.
unsafe extern "system" fn procedure(handle: HWND, message: UINT, word: WPARAM, long: LPARAM) -> LRESULT {
    let notches = f32::from(GET_WHEEL_DELTA_WPARAM(word)) / f32::from(WHEEL_DELTA);
    match message {
        WM_MOUSEWHEEL => MOUSE.with_borrow_mut(|mouse| mouse.push(Event::Wheel(Vec2::new(0.0, notches)))),
        WM_MOUSEHWHEEL => MOUSE.with_borrow_mut(|mouse| mouse.push(Event::Wheel(Vec2::new(-notches, 0.0)))),
        WM_KEYDOWN | WM_SYSKEYDOWN | WM_KEYUP | WM_SYSKEYUP => KEYS.with_borrow(|keys| {
            if let (Some(keys), Some(key)) = (keys, missed_key(long)) {
                let _ = keys.send(Event::switch(key, matches!(message, WM_KEYDOWN | WM_SYSKEYDOWN)));
            }
        }),
        _ => {}
    }
    let button = match message {
        WM_LBUTTONDOWN | WM_LBUTTONUP => Some(MouseButton::Left),
        WM_RBUTTONDOWN | WM_RBUTTONUP => Some(MouseButton::Right),
        WM_MBUTTONDOWN | WM_MBUTTONUP => Some(MouseButton::Middle),
        // Alt with a letter is not text.
        WM_SYSCHAR => return 0,
        _ => None,
    };
    if let Some(button) = button {
        let down = matches!(message, WM_LBUTTONDOWN | WM_RBUTTONDOWN | WM_MBUTTONDOWN);
        let place = Vec2::new((long as i16).into(), ((long >> 16) as i16).into());
        MOUSE.with_borrow_mut(|mouse| mouse.extend([Event::Pointer(place), Event::switch(button, down)]));
        // SAFETY: `handle` is the window being served. Capturing brings a release from outside it here too.
        unsafe {
            if down {
                SetCapture(handle);
            } else if word & (MK_LBUTTON | MK_RBUTTON | MK_MBUTTON) == 0 {
                ReleaseCapture();
            }
        }
    }
    // SAFETY: the message goes on unchanged, to the system or to the procedure that this one replaced.
    unsafe {
        match message {
            // minifb would swallow Alt+F4, and a fullscreen window has no button to close it.
            WM_SYSKEYDOWN if word == VK_F4 as WPARAM => DefWindowProcW(handle, message, word, long),
            _ => CallWindowProcW(MINIFB_PROCEDURE.get(), handle, message, word, long),
        }
    }
}

pub(super) struct Win32 {
    portable: Portable,
    handle: HWND,
    /// While fullscreen, the style and place to go back to.
    windowed: Option<(i32, WINDOWPLACEMENT)>,
    wants_lock: bool,
    /// While the cursor is locked, where it was last put.
    anchor: Option<POINT>,
}

impl Win32 {
    pub(super) fn attach(window: &mut Window) -> Option<Self> {
        let handle: HWND = window.get_window_handle().cast();
        // SAFETY: the window is this thread's, and the slot holds a procedure, or zero after a failure.
        let replaced: WNDPROC =
            unsafe { std::mem::transmute(SetWindowLongPtrW(handle, GWLP_WNDPROC, procedure as *const () as _)) };
        MINIFB_PROCEDURE.set(Some(replaced?));
        let keys = channel();
        KEYS.set(Some(keys.0.clone()));
        Some(Self {
            portable: Portable::sharing(window, keys),
            handle,
            windowed: None,
            wants_lock: false,
            anchor: None,
        })
    }

    /// Puts the cursor back in the middle, and returns how far it had moved.
    fn recentre(&mut self) -> Option<Vec2> {
        let (mut area, mut cursor) = (RECT { left: 0, top: 0, right: 0, bottom: 0 }, POINT { x: 0, y: 0 });
        // SAFETY: each pointer is to a local of the right type, and a rectangle is laid out as two points.
        let centre = unsafe {
            GetClientRect(self.handle, &mut area);
            MapWindowPoints(self.handle, null_mut(), (&raw mut area).cast(), 2);
            let centre = POINT { x: area.left.midpoint(area.right), y: area.top.midpoint(area.bottom) };
            GetCursorPos(&mut cursor);
            if self.anchor.is_none() || (cursor.x, cursor.y) != (centre.x, centre.y) {
                ClipCursor(&area);
                SetCursorPos(centre.x, centre.y);
            }
            centre
        };
        let from = self.anchor.replace(centre)?;
        Some(Vec2::new((cursor.x - from.x) as f32, (cursor.y - from.y) as f32)).filter(|&by| by != Vec2::default())
    }

    fn free_cursor(&mut self) {
        if self.anchor.take().is_some() {
            // SAFETY: null means no limits.
            unsafe { ClipCursor(null()) };
        }
    }
}

impl System for Win32 {
    fn read(&mut self, window: &Window, events: &mut Vec<Event>) {
        let mut polled = Vec::new();
        self.portable.read(window, &mut polled);
        polled.retain(|event| {
            !matches!(event, Event::Down(Control::Mouse(_)) | Event::Up(Control::Mouse(_)) | Event::Wheel(_))
        });
        // The click that brings the focus counts, so it goes after that news. The polled pointer is older than a click.
        let end = polled.len() - usize::from(polled.last() == Some(&Event::Focus(false)));
        polled.splice(end..end, MOUSE.take());

        if self.wants_lock && window.is_active() {
            polled.retain(|event| !matches!(event, Event::Pointer(_) | Event::Motion(_)));
            polled.extend(self.recentre().map(Event::Motion));
        } else {
            self.free_cursor();
        }
        events.append(&mut polled);
    }

    fn is_focused(&self) -> bool {
        self.portable.is_focused()
    }

    fn set_fullscreen(&mut self, _window: &mut Window, is_fullscreen: bool) {
        let (handle, flags) = (self.handle, SWP_NOZORDER | SWP_NOOWNERZORDER | SWP_FRAMECHANGED);
        // SAFETY: the window is open, and both structs are integers that state their own size.
        unsafe {
            if is_fullscreen && self.windowed.is_none() {
                let mut place = WINDOWPLACEMENT { length: size_of::<WINDOWPLACEMENT>() as u32, ..std::mem::zeroed() };
                let mut monitor = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..std::mem::zeroed() };
                if GetWindowPlacement(handle, &mut place) == 0
                    || GetMonitorInfoW(MonitorFromWindow(handle, MONITOR_DEFAULTTONEAREST), &mut monitor) == 0
                {
                    return;
                }
                let style = GetWindowLongW(handle, GWL_STYLE);
                self.windowed = Some((style, place));
                SetWindowLongW(handle, GWL_STYLE, style & !(WS_OVERLAPPEDWINDOW as i32));
                let RECT { left, top, right, bottom } = monitor.rcMonitor;
                SetWindowPos(handle, null_mut(), left, top, right - left, bottom - top, flags);
            } else if let Some((style, place)) = self.windowed.take_if(|_| !is_fullscreen) {
                SetWindowLongW(handle, GWL_STYLE, style);
                SetWindowPlacement(handle, &place);
                SetWindowPos(handle, null_mut(), 0, 0, 0, 0, flags | SWP_NOMOVE | SWP_NOSIZE);
            }
        }
    }

    fn lock_cursor(&mut self, window: &mut Window, is_locked: bool) {
        self.wants_lock = is_locked;
        self.portable.lock_cursor(window, is_locked);
    }

    fn wait(&mut self, time: Duration) {
        let millis = time.as_micros().div_ceil(1000) as u32;
        // SAFETY: there are no handles to read.
        unsafe { MsgWaitForMultipleObjectsEx(0, null(), millis, QS_ALLINPUT, MWMO_INPUTAVAILABLE) };
    }
}

impl Drop for Win32 {
    fn drop(&mut self) {
        self.free_cursor();
    }
}
