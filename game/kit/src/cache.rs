//! For what the kit works out from the assets, and keeps out of a game's state.

use rushlight_api::{Assets, Handle};
use std::fmt;

/// Identifies the map or model called `name`. It changes whenever any data does.
pub(crate) fn source_id(assets: &Assets, name: &str) -> u64 {
    assets.id() ^ Handle::new(name).bits()
}

/// A `#[serde(skip)]` field that leaves its owner free to derive the usual traits. A copy starts empty, and any two
/// are equal.
#[derive(Default)]
pub(crate) struct Cache<T>(pub T);

impl<T: Default> Clone for Cache<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> PartialEq for Cache<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> fmt::Debug for Cache<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("..")
    }
}
