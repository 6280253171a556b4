//! What a game declares about itself.

use crate::OrderedMap;
use crate::files::File;
use serde::{Deserialize, Serialize};

/// The size of a game's screen, in its own pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Resolution {
    /// Always this width and height. The window scales it by a whole number and adds black bars.
    Fixed(u32, u32),
    /// At least this width and height. The screen grows to fill what would have been the bars.
    Expanding(u32, u32),
}

impl Resolution {
    /// The declared width and height.
    pub fn size(self) -> [u32; 2] {
        let (Self::Fixed(width, height) | Self::Expanding(width, height)) = self;
        [width, height]
    }
}

/// A game's title, tick rate, resolution, scenes, characters and files.
///
/// ```
/// # use rushlight_api::prelude::*;
/// let config = Config::new().title("Embers").resolution(Resolution::Fixed(320, 180)).scenes(["camp", "town"]);
/// assert_eq!(config.tick_rate, 60);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Config {
    /// The window's title. If it is empty, the name of the game's package is used.
    pub title: String,
    /// What tells this game's recordings from another's, and names the folders of its files. If it is empty, the name
    /// of the game's package is used.
    pub identity: String,
    /// Ticks a second.
    pub tick_rate: u32,
    /// The size of the screen.
    pub resolution: Resolution,
    /// The names that `--scene` accepts. The first is where the game starts.
    pub scenes: Vec<String>,
    /// The names that `--character` accepts.
    pub characters: Vec<String>,
    /// The files that the game keeps, each with its size limit in bytes.
    pub files: OrderedMap<File, u32>,
}

impl Default for Config {
    fn default() -> Self {
        let (title, identity, scenes, characters, files) = Default::default();
        Self { title, identity, tick_rate: 60, resolution: Resolution::Fixed(640, 360), scenes, characters, files }
    }
}

impl Config {
    /// The highest tick rate that a host accepts.
    pub const MAX_TICK_RATE: u32 = 1000;

    /// 60 ticks a second on a fixed screen of 640×360, with no scenes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the window's title.
    #[must_use]
    pub fn title(self, title: &str) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets the identity, so that recordings and saves stay good when the package is renamed.
    #[must_use]
    pub fn identity(self, identity: &str) -> Self {
        Self { identity: identity.into(), ..self }
    }

    /// Sets the ticks a second, from 1 to [`Self::MAX_TICK_RATE`].
    #[must_use]
    pub fn tick_rate(self, tick_rate: u32) -> Self {
        Self { tick_rate, ..self }
    }

    /// Sets the size of the screen.
    #[must_use]
    pub fn resolution(self, resolution: Resolution) -> Self {
        Self { resolution, ..self }
    }

    /// Names the scenes that the game can start in, the usual one first.
    #[must_use]
    pub fn scenes<'a>(self, scenes: impl IntoIterator<Item = &'a str>) -> Self {
        Self { scenes: scenes.into_iter().map(String::from).collect(), ..self }
    }

    /// Names the characters that a player can ask for. [`Host::character`](crate::Host::character) has the choice.
    #[must_use]
    pub fn characters<'a>(self, characters: impl IntoIterator<Item = &'a str>) -> Self {
        Self { characters: characters.into_iter().map(String::from).collect(), ..self }
    }

    /// Declares that the game keeps `file`, of at most `limit` bytes, up to [`File::MAX_LIMIT`].
    #[must_use]
    pub fn file(mut self, file: File, limit: u32) -> Self {
        self.files.insert(file, limit);
        self
    }
}
