//! Why a command stopped.

use rushlight_api::seam::Fault;
use std::fmt::{self, Display};
use std::path::Path;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a command stopped. It displays as the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A file, folder or argument cannot be used.
    Unusable(String),
    /// A capture's expectations were not met, or a replay differs from its recording.
    Failed(String),
    /// The game panicked.
    #[non_exhaustive]
    Panicked {
        /// The panic's message.
        message: String,
        /// Its `file:line:column`.
        place: Option<String>,
    },
    /// The game's code was stopped where it stood, as by a segfault or a stack overflow.
    #[non_exhaustive]
    Crashed {
        /// What happened, and in which functions.
        message: String,
        /// Its `file:line`.
        place: Option<String>,
    },
    /// The game is taking very long over a call, which may yet end.
    #[non_exhaustive]
    Stalled {
        /// The `file:line` at which it was seen.
        place: Option<String>,
    },
    /// The game's state could not be saved, or does not fit its types.
    State(String),
}

impl Error {
    /// The exit status: 2 for unusable input, and 1 for a game that ran and failed.
    pub fn exit_status(&self) -> u8 {
        match self {
            Self::Unusable(_) => 2,
            Self::Failed(_) | Self::Panicked { .. } | Self::Crashed { .. } | Self::Stalled { .. } | Self::State(_) => 1,
        }
    }

    /// Something is wrong with the file or folder at `path`.
    pub(crate) fn file(path: &Path, cause: impl Display) -> Self {
        Self::Unusable(format!("{}: {cause}", path.display()))
    }

    /// A file or folder at `path` could not be written.
    pub(crate) fn write(path: &Path, cause: impl Display) -> Self {
        Self::file(path, format_args!("cannot write it: {cause}; choose a place that you can write to"))
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Panic { message, place } => Self::Panicked { message, place },
            Fault::State(cause) => Self::State(cause),
            Fault::Pack(cause) => Self::Unusable(format!("the game cannot read its data: {cause}")),
            other => Self::Unusable(format!("the game failed: {other:?}")),
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at = |place: &Option<String>| place.as_ref().map_or_else(String::new, |place| format!(" at {place}"));
        match self {
            Self::Unusable(text) | Self::Failed(text) => f.write_str(text),
            Self::Panicked { message, place } => write!(f, "the game panicked{}: {message}", at(place)),
            Self::Crashed { message, place } => write!(f, "the game crashed{}: {message}", at(place)),
            Self::Stalled { place } => write!(f, "the game does not answer{}; look for an endless loop", at(place)),
            Self::State(cause) => write!(f, "the game's state cannot be carried over: {cause}"),
        }
    }
}

impl std::error::Error for Error {}

/// The name among `names` that `wrong` is most likely a misspelling of.
pub(crate) fn nearest<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // The distance costs the product of the lengths, and nothing this long is a misspelling.
    let wrong = wrong.chars().take(64).collect::<String>().to_lowercase();
    names.into_iter().min_by_key(|name| strsim::damerau_levenshtein(&wrong, &name.to_lowercase()))
}
