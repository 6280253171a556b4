//! What the host prints. It all goes to standard error, which leaves standard output to the game.

use std::fmt::Display;
use std::io::{IsTerminal, Write, stderr};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A terminal is slower than most work that is counted.
const REDRAW: Duration = Duration::from_millis(50);

/// How long work may go on before a file or a pipe is told of it.
const SILENCE: Duration = Duration::from_secs(15);

/// Threads share the line.
static METER: Mutex<Meter> = Mutex::new(Meter { width: 0, last: None });

/// What has been shown of the work in hand.
#[derive(Default)]
struct Meter {
    /// The columns that the line takes on a terminal.
    width: usize,
    /// The work's label, and when it was last shown, or else began.
    last: Option<(String, Instant)>,
}

impl Meter {
    /// What to write for a count at `now`.
    fn update(&mut self, label: &str, [done, total]: [u32; 2], now: Instant, is_terminal: bool) -> String {
        let (shown, at) = self.last.get_or_insert((String::new(), now));
        let is_due = if is_terminal { shown != label || now - *at >= REDRAW } else { now - *at >= SILENCE };
        if !is_due {
            return String::new();
        }
        self.last = Some((label.into(), now));
        let count = if total > 0 { format!(" ({done}/{total})") } else { String::new() };
        let line = format!("rushlight: {label}{count}");
        if !is_terminal {
            return line + "\n";
        }
        self.width = self.width.max(line.len());
        format!("\r{line:0$}", self.width)
    }

    /// What to write to wipe the line.
    fn clear(&mut self) -> String {
        match std::mem::take(self).width {
            0 => String::new(),
            width => format!("\r{:width$}\r", ""),
        }
    }
}

fn meter() -> MutexGuard<'static, Meter> {
    METER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Unlike `eprint!`, it survives a closed pipe.
fn write(text: &str) {
    let _ = stderr().write_all(text.as_bytes());
}

/// Prints one line under the program's name.
pub(crate) fn say(line: impl Display) {
    print(format_args!("rushlight: {line}"));
}

/// Prints `text` as it is, and ends its line.
pub(crate) fn print(text: impl Display) {
    write(&format!("{}{text}\n", meter().clear()));
}

/// Shows a count, whose `total` is 0 until it is known. It may be called at any rate. A terminal gets a line that the
/// next output overwrites, and a file or a pipe gets a plain one now and then.
pub(crate) fn progress(label: &str, done: u32, total: u32) {
    // Asking is a system call, and this may run on every tick.
    static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| stderr().is_terminal());
    write(&meter().update(label, [done, total], Instant::now(), *IS_TERMINAL));
}

/// Wipes the line that [`progress`] left.
pub(crate) fn clear_progress() {
    write(&meter().clear());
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

#[cfg(test)]
mod tests {
    use super::*;

    /// What is written for counts made at these milliseconds, and then for the wipe.
    fn written(counts: &[(u64, &str, [u32; 2])], is_terminal: bool) -> String {
        let (mut meter, start) = (Meter::default(), Instant::now());
        let update = |&(at, label, count)| meter.update(label, count, start + Duration::from_millis(at), is_terminal);
        counts.iter().map(update).collect::<String>() + &meter.clear()
    }

    #[test]
    fn a_terminal_gets_one_line_that_covers_itself_and_is_wiped() {
        let counts = [(0, "abc", [0, 0]), (10, "abc", [1, 9]), (60, "abc", [2, 9]), (61, "d", [3, 9])];
        let lines = ["rushlight: abc", "rushlight: abc (2/9)", "rushlight: d (3/9)  ", "                    ", ""];
        assert_eq!(written(&counts, true), format!("\r{}", lines.join("\r")));
    }

    #[test]
    fn a_pipe_gets_plain_lines_and_only_for_long_work() {
        let counts: Vec<_> = (0..40).map(|second| (u64::from(second) * 1000, "abc", [second, 40])).collect();
        assert_eq!(written(&counts[..15], false), "");
        assert_eq!(written(&counts, false), "rushlight: abc (15/40)\nrushlight: abc (30/40)\n");
    }
}
