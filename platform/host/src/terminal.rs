//! What the host prints. It all goes to standard error, which leaves standard output to the game.

use std::fmt::Display;
use std::io::{IsTerminal, Write, stderr};
use std::sync::atomic::{AtomicBool, Ordering};

static PROGRESS_SHOWN: AtomicBool = AtomicBool::new(false);

/// Prints one line under the program's name.
pub(crate) fn say(line: impl Display) {
    print(format_args!("rushlight: {line}"));
}

/// Prints `text` as it is. Unlike `eprintln!`, it survives a closed pipe.
pub(crate) fn print(text: impl Display) {
    clear_progress();
    let _ = writeln!(stderr(), "{text}");
}

/// Shows a count, once its total is known, on a line that the next output overwrites. Files and pipes get nothing.
pub(crate) fn progress(label: &str, done: u32, total: u32) {
    if total > 0 && stderr().is_terminal() {
        PROGRESS_SHOWN.store(true, Ordering::Relaxed);
        let _ = write!(stderr(), "\rrushlight: {label} ({done}/{total})");
    }
}

/// Wipes the line that [`progress`] left.
pub(crate) fn clear_progress() {
    if PROGRESS_SHOWN.swap(false, Ordering::Relaxed) {
        let _ = write!(stderr(), "\r{:78}\r", "");
    }
}
