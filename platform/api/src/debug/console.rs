//! Lines for the debugger's console.

use super::probe;
use serde::{Deserialize, Serialize};
use std::fmt::Arguments;

/// The most lines from one tick or one frame.
const MAX_LINES: usize = 64;
/// The most characters in a line.
const MAX_LENGTH: usize = 400;

/// Writes a line in the debugger's console. It takes what `format!` takes.
///
/// A tick or a frame keeps its first 64 lines, and a line its first 400 characters.
#[macro_export]
macro_rules! console {
    ($($argument:tt)+) => {
        $crate::debug::expansion::print(::core::format_args!($($argument)+), ::core::file!(), ::core::line!())
    };
}

/// What one [`console!`](crate::console) said.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// The text.
    pub text: String,
    /// The source file, as the compiler named it.
    pub file: String,
    /// The line in that file, from 1.
    pub line: u32,
}

/// The body of [`console!`](crate::console).
pub fn print(text: Arguments, file: &str, line: u32) {
    // The game's own `Display` may use the probe, so the text is made between two visits to it.
    let text = match probe::with(|probe| probe.lines.len()) {
        Some(..MAX_LINES) => shortened(text.to_string()),
        Some(MAX_LINES) => format!("(lines after the first {MAX_LINES} of a tick or a frame are dropped)"),
        _ => return,
    };
    probe::with(|probe| probe.lines.push(Line { text, file: file.into(), line }));
}

pub(super) fn shortened(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(MAX_LENGTH) {
        text.replace_range(end.., "...");
    }
    text
}
