//! Why some bytes are not a usable pack.

use super::layout::VERSION;
use std::fmt;

/// Why a pack was refused. It displays as one line, with the remedy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackError {
    /// The bytes are some other kind of file.
    Foreign,
    /// The end is missing.
    Truncated {
        /// The number of bytes that are there.
        found: u64,
        /// The least number there should be.
        expected: u64,
    },
    /// Another version of the engine baked it.
    Version {
        /// The version of its layout.
        found: u32,
    },
    /// It has changed since it was baked.
    Corrupt,
    /// The bytes do not start on an 8-byte boundary.
    Misaligned,
}

impl fmt::Display for PackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const REMEDY: &str = "bake it again from its data folder";
        match *self {
            Self::Foreign => write!(f, "this is not a Rushlight pack; make one with `rushlight bake`"),
            Self::Truncated { found, expected } => {
                write!(f, "the pack is truncated, with {found} of {expected} bytes; {REMEDY}")
            }
            Self::Version { found } => {
                write!(f, "the pack has version {found}, and this engine reads version {VERSION}; {REMEDY}")
            }
            Self::Corrupt => write!(f, "the pack is damaged; {REMEDY}"),
            Self::Misaligned => write!(f, "the pack is not 8-byte aligned in memory; copy it with `Pack::from_bytes`"),
        }
    }
}

impl std::error::Error for PackError {}
