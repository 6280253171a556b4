//! Starts OpenGL. In a build without it, a stand-in that can never be made spares the rest of the host any `cfg`.
#![allow(unsafe_code)]

use raw_window_handle::{RawDisplayHandle, RawWindowHandle};

#[cfg(not(feature = "gl"))]
pub(super) use absent::{Error, Gl};
#[cfg(feature = "gl")]
pub(super) use rushlight_gl::{Error, Gl};

/// What OpenGL draws into: nothing by default, or a window.
#[derive(Clone, Copy, Default)]
pub(super) struct Target(Option<(RawDisplayHandle, RawWindowHandle)>);

impl Target {
    /// # Safety
    ///
    /// The window must outlive this, and every context started from it.
    pub(super) unsafe fn window(window: &minifb::Window) -> Self {
        use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
        let display = window.display_handle().ok().map(|handle| handle.as_raw());
        Self(display.zip(window.window_handle().ok().map(|handle| handle.as_raw())))
    }

    pub(super) fn is_window(self) -> bool {
        self.0.is_some()
    }

    pub(super) fn is_wayland(self) -> bool {
        matches!(self.0, Some((_, RawWindowHandle::Wayland(_))))
    }

    pub(super) fn start(self, size: [u32; 2]) -> Result<Gl, Error> {
        match self.0 {
            // SAFETY: whoever made this target keeps the window alive. Each present gives the surface its true size.
            Some((display, window)) => unsafe { Gl::on_window(display, window, size) },
            None => Gl::headless(),
        }
    }
}

/// Whether a graphics chip may be at hand. Asking the driver would load a software one where there is none, which
/// takes more time and memory than the whole game.
pub(super) fn may_have_hardware() -> bool {
    let has_device =
        || ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"].iter().any(|path| std::path::Path::new(path).exists());
    // On macOS, minifb's own path already goes through the graphics chip.
    cfg!(feature = "gl") && !cfg!(target_vendor = "apple") && (cfg!(windows) || has_device())
}

#[cfg(not(feature = "gl"))]
mod absent {
    use raw_window_handle::{RawDisplayHandle, RawWindowHandle};
    use rushlight_commands::raw::{Atlas, Bounds, CommandBuffer};

    pub(crate) type Error = &'static str;
    type Outcome = Result<(), Error>;

    pub(crate) enum Gl {}

    impl Gl {
        pub fn headless() -> Result<Self, Error> {
            Err("this build has no OpenGL, since Cargo's feature `gl` was off")
        }
        pub unsafe fn on_window(_: RawDisplayHandle, _: RawWindowHandle, _: [u32; 2]) -> Result<Self, Error> {
            Self::headless()
        }
        pub fn driver(&self) -> &str {
            match *self {}
        }
        pub fn is_software(&self) -> bool {
            match *self {}
        }
        pub fn draw(&mut self, _: &CommandBuffer, _: Atlas) -> Outcome {
            match *self {}
        }
        pub fn upload(&mut self, _: &[u32], _: [u32; 2], _: &[Bounds]) -> Outcome {
            match *self {}
        }
        pub fn read(&mut self, _: &mut Vec<u32>) -> Outcome {
            match *self {}
        }
        pub fn finish(&mut self) -> Outcome {
            match *self {}
        }
        pub fn present(&mut self, _: [u32; 2], _: [i32; 4], _: Option<(&CommandBuffer, Atlas)>) -> Outcome {
            match *self {}
        }
    }
}
