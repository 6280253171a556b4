//! A game's two files, as text. Most games use the kit's `Saved`, which adds versions and checks, instead of this.
//!
//! A game [declares](crate::Config::file) its files, and the host reads them before it [starts](crate::Game::start).
//! They are then part of the first state, so a replay needs no files. [Writing](Host::write) is a request, and
//! [how it went](Input::written) comes back as input.

use crate::{Host, Input, Request};
use serde::{Deserialize, Serialize};
use std::fmt;

/// One of the files that a game may keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum File {
    /// `settings.json`: what the player prefers.
    Settings,
    /// `progress.json`: how far the player has come.
    Progress,
}

impl File {
    /// Every one, in order.
    pub const ALL: &[Self] = &[Self::Settings, Self::Progress];

    /// The largest size limit that a game may declare, in bytes.
    pub const MAX_LIMIT: u32 = 16 << 20;

    /// Its name on disk.
    pub fn name(self) -> &'static str {
        match self {
            Self::Settings => "settings.json",
            Self::Progress => "progress.json",
        }
    }
}

/// Why a file could not be read or written. It displays as a clause, such as "the disk is full".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Trouble {
    /// Any error of the system's that has no name here. The host prints the system's own words.
    System,
    /// The game's [`Config`](crate::Config) does not declare the file.
    Undeclared,
    /// The system has no folder for it, or a file is in the folder's place.
    NoFolder,
    /// The system forbids reading it.
    Forbidden,
    /// It is a folder or a device, or its bytes are not text.
    NotText,
    /// It is past the size limit that the game declares.
    TooLarge,
    /// The file, its folder or its disk may not be written to.
    ReadOnly,
    /// There is no room for it.
    DiskFull,
    /// It is no longer the file that the game read or wrote.
    Changed,
}

impl Trouble {
    /// In the order of their codes in an [`Input`], which recordings keep.
    const ALL: [Self; 9] = {
        use Trouble::*;
        [System, Undeclared, NoFolder, Forbidden, NotText, TooLarge, ReadOnly, DiskFull, Changed]
    };
}

impl fmt::Display for Trouble {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::System => "the system reported an error",
            Self::Undeclared => "the game does not declare it with `Config::file`",
            Self::NoFolder => "there is no folder to keep it in",
            Self::Forbidden => "there is no permission to read it",
            Self::NotText => "it is not a text file",
            Self::TooLarge => "it is past the game's size limit",
            Self::ReadOnly => "it or its folder is read-only",
            Self::DiskFull => "the disk is full",
            Self::Changed => "something else has changed it since the game started",
        })
    }
}

/// What a host found of a file: its text without any byte-order mark, `None` if there is no such file, or why not.
pub type Found = Result<Option<String>, Trouble>;

/// Tells one text from another, for [`Write::replaces`].
pub fn fingerprint(text: &str) -> u64 {
    rushlight_commands::raw::hash::bytes(0, text.as_bytes())
}

/// A request to replace a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Write {
    /// The file.
    pub file: File,
    /// All that it is to hold.
    pub text: String,
    /// Names this request in [`Input::written`]. Asking again with the file's last ticket does nothing.
    pub ticket: u64,
    /// The [`fingerprint`] of what the game takes the file to hold. A host replaces only that, or its own writing.
    pub replaces: Option<u64>,
}

/// How far a [`Write`] has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The host is at it.
    Writing,
    /// It is on the disk.
    Written,
    /// The old file is as it was. The host will not try again by itself.
    Failed(Trouble),
}

/// Files.
impl Host<'_> {
    /// What `file` held when the game started.
    ///
    /// # Panics
    /// Outside [`Game::start`](crate::Game::start), unless a test has [given](Self::with_file) the file.
    #[track_caller]
    pub fn found(&self, file: File) -> &Found {
        self.found.get(&file).expect("files can be read only in `Game::start`; keep what you need in the state")
    }

    /// This host, having found `file` so. It is for a game's own tests.
    #[must_use]
    pub fn with_file(mut self, file: File, found: Found) -> Self {
        self.found.insert(file, found);
        self
    }

    /// Asks to replace `file` with `text`, off the frame. Of several requests that wait, only the newest is written.
    /// [`Write`] explains the other arguments.
    pub fn write(&mut self, file: File, text: String, ticket: u64, replaces: Option<u64>) {
        self.push(Request::Write(Write { file, text, ticket, replaces }));
    }

    /// Says why the game cannot use or save `file`. The host prints that once, with the file's whole path.
    pub fn complain(&mut self, file: File, why: &str) {
        self.push(Request::Complain(file, why.into()));
    }
}

/// Files.
impl Input {
    /// How the write with this ticket is going. It is `None` if that is not the last one that the host has heard of,
    /// as after a rewind, and then the game should ask again.
    pub fn written(&self, file: File, ticket: u64) -> Option<Outcome> {
        let outcome = match self.outside.outcomes[file as usize] {
            0 => return None,
            1 => Outcome::Writing,
            2 => Outcome::Written,
            code => Outcome::Failed(Trouble::ALL.get(usize::from(code - 3)).copied().unwrap_or(Trouble::System)),
        };
        (self.outside.tickets[file as usize] == ticket).then_some(outcome)
    }

    /// Tells of a file's last write, by its ticket, or that there has been none. It is for hosts and tests.
    pub fn set_written(&mut self, file: File, last: Option<(u64, Outcome)>) {
        (self.outside.tickets[file as usize], self.outside.outcomes[file as usize]) = match last {
            None => (0, 0),
            Some((ticket, Outcome::Writing)) => (ticket, 1),
            Some((ticket, Outcome::Written)) => (ticket, 2),
            Some((ticket, Outcome::Failed(trouble))) => (ticket, 3 + trouble as u16),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_outcome_reaches_only_its_own_file_and_ticket() {
        let mut input = Input::new(60, 0);
        for outcome in [Outcome::Writing, Outcome::Written].into_iter().chain(Trouble::ALL.map(Outcome::Failed)) {
            input.set_written(File::Progress, Some((0, outcome)));
            input.advance();
            assert_eq!(input.written(File::Progress, 0), Some(outcome));
            assert_eq!([input.written(File::Progress, 1), input.written(File::Settings, 0)], [None; 2]);
        }
    }
}
