//! Why OpenGL cannot be used.

use std::fmt;

/// One line that says what went wrong. After an error from a [`Gl`](crate::Gl), drop it and go on with the CPU.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    /// Drivers' messages often run over many lines, so they are joined.
    pub(crate) fn new(what: &str, cause: impl fmt::Display) -> Self {
        Self(format!("{what}: {}", cause.to_string().split_whitespace().collect::<Vec<_>>().join(" ")))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
