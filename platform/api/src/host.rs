//! The host as a game sees it during a tick.

use crate::files::{File, Found, Write};
use crate::{Assets, Backend, OrderedMap, Scaling, WindowSettings};
use serde::{Deserialize, Serialize};

/// Something that a game asks its host to do after the tick.
///
/// The methods of [`Host`] make these. A game meets them only in its tests, through [`Host::requests`].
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
    /// Show at most this many frames a second, or with 0 one a tick.
    SetFrameCap(u32),
    /// Rasterize on this many threads.
    SetThreads(u32),
    /// Take these settings, except where the command line gives others.
    PreferWindow(WindowSettings),
    /// Replace a file.
    Write(Write),
    /// Tell the player why a file cannot be used.
    Complain(File, String),
    /// Play something, or change what is playing.
    Sound(crate::sound::SoundRequest),
    /// Report something that the game goes on without, and fail a capture.
    Fail(String),
}

/// Gives a game its assets and takes its requests.
///
/// A game never acts on the world itself. It asks, so that a tick can be run again without repeating its effects.
#[derive(Debug)]
pub struct Host<'a> {
    assets: Assets<'a>,
    requests: Vec<Request>,
    /// Empty, except when a game starts.
    pub(crate) found: OrderedMap<File, Found>,
    character: String,
}

impl<'a> Host<'a> {
    /// A host for a game's own tests, which notes [requests](Self::requests) and carries none out.
    ///
    /// Give it `Assets::default()`, or the assets of a [`Pack`](crate::pack::Pack) that `rushlight bake` wrote.
    pub fn new(assets: Assets<'a>) -> Self {
        Self { assets, requests: Vec::new(), found: OrderedMap::new(), character: String::new() }
    }

    /// This host, as if `--character` had given this name. It is for a game's own tests.
    #[must_use]
    pub fn with_character(self, character: &str) -> Self {
        Self { character: character.into(), ..self }
    }

    /// The one of [`Config::characters`](crate::Config::characters) that `--character` asked for, if any.
    ///
    /// Only [`Game::start`](crate::Game::start) is told, so keep it in the state.
    pub fn character(&self) -> Option<&str> {
        Some(self.character.as_str()).filter(|name| !name.is_empty())
    }

    /// Reports something that is wrong but that the game can go on without, such as a model that did not load.
    ///
    /// The host prints and logs `why`, and a capture fails. Report it once, not on every tick.
    pub fn fail(&mut self, why: &str) {
        self.push(Request::Fail(why.into()));
    }

    /// The game's baked `data/` folder.
    pub fn assets(&self) -> Assets<'a> {
        self.assets
    }

    /// Asks to close the game after this tick.
    pub fn quit(&mut self) {
        self.push(Request::Quit);
    }

    /// Hides the cursor and keeps it in the window, for steering by [`Input::motion`](crate::Input::motion).
    ///
    /// Call it on every tick that wants the lock. The first tick that does not frees the cursor, so the lock follows
    /// the game's state through menus and reloads. The cursor is also free while another window has the focus.
    pub fn lock_cursor(&mut self) {
        self.push(Request::LockCursor);
    }

    pub(crate) fn push(&mut self, request: Request) {
        self.requests.push(request);
    }

    /// What has been asked for so far, in order.
    pub fn requests(&self) -> &[Request] {
        &self.requests
    }
}
