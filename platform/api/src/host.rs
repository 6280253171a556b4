//! The host as a game sees it during a tick.

use crate::Assets;
use serde::{Deserialize, Serialize};

/// Something that a game asks its host to do after the tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request {
    /// Close the game.
    Quit,
    /// Keep the cursor locked until the next tick.
    LockCursor,
    /// Fill the monitor, or go back to a window.
    SetFullscreen(bool),
    /// Enlarge the screen in this way.
    SetScaling(Scaling),
    /// Draw with this back end, if the machine can.
    SetBackend(Backend),
}

/// How the screen is enlarged to the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Scaling {
    /// By the largest whole number that fits, so that all pixels are equal.
    #[default]
    Integer,
    /// As far as it fits, keeping its shape.
    Fit,
    /// Over the whole window.
    Stretch,
}

/// What draws the frames. The pixels are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Backend {
    /// The rasterizer.
    #[default]
    Cpu,
    /// OpenGL.
    Gl,
}

/// Gives a game its assets and takes its requests.
///
/// A game never acts on the world itself. It asks, so that a tick can be run again without repeating its effects.
pub struct Host<'a> {
    assets: Assets<'a>,
    requests: Vec<Request>,
}

impl<'a> Host<'a> {
    /// A host with these assets. A game needs to make one only in its tests.
    pub fn new(assets: Assets<'a>) -> Self {
        Self { assets, requests: Vec::new() }
    }

    /// The game's baked `data/` folder.
    pub fn assets(&self) -> Assets<'a> {
        self.assets
    }

    /// Asks to close the game after this tick.
    pub fn quit(&mut self) {
        self.requests.push(Request::Quit);
    }

    /// Hides the cursor and keeps it in the window, for steering by [`Input::motion`](crate::Input::motion).
    ///
    /// Call it on every tick that wants the lock. The first tick that does not frees the cursor, so the lock follows
    /// the game's state through menus and reloads. The cursor is also free while another window has the focus.
    pub fn lock_cursor(&mut self) {
        self.requests.push(Request::LockCursor);
    }

    /// Asks to fill the monitor, or to go back to a window. Ask once, since the player may also press Alt+Enter.
    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        self.requests.push(Request::SetFullscreen(is_fullscreen));
    }

    /// Asks to enlarge the screen in this way. Ask once, since the player may also press F10.
    pub fn set_scaling(&mut self, scaling: Scaling) {
        self.requests.push(Request::SetScaling(scaling));
    }

    /// Asks to draw with this back end. Without OpenGL, the host tells the player why and stays with the CPU.
    ///
    /// Ask once: the player may also press F9, and a driver that has failed is tried again at each request.
    pub fn set_backend(&mut self, backend: Backend) {
        self.requests.push(Request::SetBackend(backend));
    }

    /// What has been asked for so far, in order.
    pub fn requests(&self) -> &[Request] {
        &self.requests
    }
}
