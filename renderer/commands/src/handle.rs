//! Asset handles, which are hashes of names.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// Names an asset. It is a hash of the name, so one kept in game state stays right when files come and go.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Handle(u64);

impl Handle {
    /// The handle of the asset called `name`: its path under `data/`, without the extension.
    pub const fn new(name: &str) -> Self {
        // FNV-1a. Saved games hold these values, so the function can never change.
        let bytes = name.as_bytes();
        let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
        let mut at = 0;
        while at < bytes.len() {
            hash = (hash ^ bytes[at] as u64).wrapping_mul(0x0100_0000_01b3);
            at += 1;
        }
        Self(hash)
    }

    /// The hash itself.
    pub const fn bits(self) -> u64 {
        self.0
    }
}

/// An asset as a call asks for it: by its name, or by a [`Handle`].
///
/// A name is kept beside its hash so that a misspelling can be reported with the nearest real name.
#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    handle: Handle,
    text: Option<&'a str>,
}

impl<'a> Name<'a> {
    /// The hash of the name.
    pub fn handle(self) -> Handle {
        self.handle
    }

    /// The name, unless only its handle was given.
    pub fn text(self) -> Option<&'a str> {
        self.text
    }
}

impl<'a> From<&'a str> for Name<'a> {
    fn from(text: &'a str) -> Self {
        Self { handle: Handle::new(text), text: Some(text) }
    }
}

impl<'a> From<&'a String> for Name<'a> {
    fn from(text: &'a String) -> Self {
        text.as_str().into()
    }
}

impl From<Handle> for Name<'_> {
    fn from(handle: Handle) -> Self {
        Self { handle, text: None }
    }
}
