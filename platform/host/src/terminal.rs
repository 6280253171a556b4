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
        // One write, since threads share the line, and padded to cover a longer one.
        let line = format!("\r{:40}", format!("rushlight: {label} ({done}/{total})"));
        let _ = stderr().write_all(line.as_bytes());
    }
}

/// Wipes the line that [`progress`] left.
pub(crate) fn clear_progress() {
    if PROGRESS_SHOWN.swap(false, Ordering::Relaxed) {
        let _ = write!(stderr(), "\r{:78}\r", "");
    }
}

/// Such as "1 frame" or "8 frames".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A size, in the unit that suits it.
pub(crate) fn bytes(size: usize) -> String {
    match size {
        ..1024 => count(size, "byte"),
        1024..1_048_576 => format!("{:.1} KiB", size as f64 / 1024.0),
        _ => format!("{:.1} MiB", size as f64 / 1_048_576.0),
    }
}
