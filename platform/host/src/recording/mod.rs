//! Recordings: a starting state, the input, edits and tweaks, and what is needed to check a replay.
//!
//! `recorder` takes a `batch` of history from a session and writes it in the `format`. The `witness` then plays it
//! again, and adds a `state_check` and a `picture_check` for each tick.

mod batch;
mod fields;
mod files;
mod format;
pub(crate) mod picture_check;
mod playback;
mod recorder;
pub(crate) mod state_check;
#[cfg(test)]
mod tests;
mod witness;

pub(crate) use fields::{first_difference, first_difference_among};
pub(crate) use files::check_target;
pub(crate) use format::{Recording, Step, Words, WrittenChange, from_words, is_playable, to_words};
pub(crate) use playback::{Playback, show_progress, unpack};
pub(crate) use recorder::Recorder;
