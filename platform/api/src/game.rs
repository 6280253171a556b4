//! The trait that a game implements, and the macro that exports it.

use crate::{Config, Frame, Host, Input};
use serde::{Serialize, de::DeserializeOwned};

/// A game. The implementing type is its whole state.
///
/// The state is saved and restored whenever code or data is reloaded, so anything kept outside it (a `static`, a
/// `#[serde(skip)]` field) may be reset between any two ticks. Its types may change between reloads: fields and
/// variants are matched by name, and a new field takes its value from [`Default`].
pub trait Game: Default + Serialize + DeserializeOwned + 'static {
    /// The game's title, tick rate, resolution, scenes, characters and files.
    fn config() -> Config {
        Config::new()
    }

    /// Sets up a new game, once, starting from [`Default`]. A reload does not call it again.
    ///
    /// `scene` is one of [`Config::scenes`]: the one asked for with `--scene`, else the first. It is empty if the
    /// game declares none. This is the one place where the game's [files](crate::files) can be read.
    fn start(&mut self, scene: &str, host: &mut Host) {
        let _ = (scene, host);
    }

    /// Advances the game by one tick.
    ///
    /// The result must depend only on the state, `input` and the assets. Take time and random numbers from `input`,
    /// and use [`OrderedMap`](crate::OrderedMap) and [`math`](crate::math), so that the same input gives the same
    /// game on every machine.
    fn update(&mut self, input: &Input, host: &mut Host);

    /// Draws the state. A slow machine or a still picture skips calls, so nothing may depend on how often it runs.
    fn draw(&self, frame: &mut Frame);
}

/// Exports a [`Game`] from its crate, as the function `rushlight_game`. Call it once, at the crate's root.
///
/// The package's name becomes the game's title and identity, unless its [`Config`] gives others.
#[macro_export]
macro_rules! export_game {
    ($game:ty) => {
        /// The table through which a Rushlight host runs this game.
        #[unsafe(no_mangle)]
        pub extern "C" fn rushlight_game() -> &'static $crate::seam::Exports {
            extern "C" fn describe(reply: &$crate::seam::Reply) {
                $crate::seam::describe_with(<$game as $crate::Game>::config, ::core::env!("CARGO_PKG_NAME"), reply);
            }
            const { &$crate::seam::Exports { describe, ..$crate::seam::Exports::of::<$game>() } }
        }
    };
}
