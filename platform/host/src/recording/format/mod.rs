//! A recording as a file: a header, then chunks that are only ever appended. `docs/recordings.md` has the layout.

mod bytes;
mod change;
mod inputs;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use bytes::inflate;
pub(crate) use change::WrittenChange;
pub(crate) use inputs::{Words, from_words, is_playable, to_words};
pub(crate) use read::{Recording, Step};
pub(super) use write::{Output, Writer};

use serde::{Deserialize, Serialize};

pub(super) const MAGIC: &[u8; 8] = b"RUSHPLAY";

/// New kinds of chunk that may be skipped, and new fields at the end of `Input`, need no new version.
const VERSION: u32 = 1;

/// The size of the largest file that is read, and so written.
const MAX_SIZE: u64 = 256 << 20;

/// A chunk's first byte. A reader skips a small letter that it does not know, and refuses a capital.
mod kind {
    pub(super) const GAME: u8 = b'G';
    pub(super) const START: u8 = b'S';
    pub(super) const INPUTS: u8 = b'I';
    pub(super) const CHANGE: u8 = b'C';
    pub(super) const END: u8 = b'E';
    pub(super) const KEYFRAME: u8 = b'k';
    pub(super) const STATE_CHECKS: u8 = b's';
    pub(super) const PICTURE_CHECKS: u8 = b'p';
}

/// The game that was played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Game {
    /// Its package's name.
    pub identity: String,
    /// The scene in which it started.
    pub scene: String,
    /// The character that was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub character: Option<String>,
    /// The names of its mods, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mods: Vec<String>,
}
