//! The host as a game sees it during a tick.

use crate::Assets;
use serde::{Deserialize, Serialize};

/// Something that a game asks its host to do after the tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request {
    /// Close the game.
    Quit,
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

    /// What has been asked for so far, in order.
    pub fn requests(&self) -> &[Request] {
        &self.requests
    }
}
