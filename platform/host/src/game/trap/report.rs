//! Puts a crash into words, with the lines of the game's source that led to it.
//!
//! The lines come from `addr2line`, which is installed with the linker that built the game. Without it there are none.

use crate::error::Error;
use std::path::Path;
use std::process::{Command, Stdio};

const MAX_LISTED: usize = 5;

pub(super) enum Cause {
    Overflow,
    /// A segfault or a bus error, at this address.
    Memory(usize),
    Abort,
    Arithmetic,
    Instruction,
}

/// One frame of a stack.
pub(super) struct Call {
    function: String,
    /// Its `file:line`, if it is in the developer's own source.
    place: Option<String>,
}

/// Names the calls at these offsets into `library`.
pub(super) fn look_up(library: &Path, offsets: impl Iterator<Item = usize>) -> Vec<Call> {
    let mut command = Command::new("addr2line");
    command.args(["--functions", "--demangle", "--inlines", "-e"]).arg(library).stdin(Stdio::null());
    let output = command.args(offsets.map(|offset| format!("{offset:#x}"))).output().map(|output| output.stdout);
    let text = String::from_utf8_lossy(&output.unwrap_or_default()).into_owned();
    let lines: Vec<&str> = text.lines().collect();
    let calls = lines.chunks_exact(2).map(|pair| Call { function: pair[0].into(), place: own_place(pair[1]) });
    calls.collect()
}

/// Shortens a place as the compiler would, unless it is unknown or in Rust's library, a registry's crate or the seam.
fn own_place(place: &str) -> Option<String> {
    let (file, line) = place.split(" (discriminator").next()?.rsplit_once(':')?;
    let is_foreign = ["/rustc/", "/rustlib/", "/registry/src/", "api/src/"].iter().any(|mark| file.contains(mark));
    let (file, line) = (Path::new(file), line.parse::<u32>().ok().filter(|&line| line > 0 && !is_foreign)?);
    let root = file.ancestors().find(|folder| folder.join("Cargo.lock").exists()).unwrap_or(Path::new(""));
    file.exists().then(|| format!("{}:{line}", file.strip_prefix(root).unwrap_or(file).display()))
}

/// The innermost place in the developer's source.
pub(super) fn place(calls: &[Call]) -> Option<String> {
    calls.iter().find_map(|call| call.place.clone())
}

pub(super) fn crash(cause: Cause, calls: &[Call]) -> Error {
    let through = |name| calls.iter().any(|call| call.function.contains(name));
    let mut message = match cause {
        Cause::Overflow => "stack overflow; look for endless recursion, or a huge local value".into(),
        Cause::Memory(address) => format!("segmentation fault at address {address:#x}; look at the `unsafe` code"),
        Cause::Abort if through("null_pointer") => "aborted on following a null pointer".into(),
        Cause::Abort if through("misaligned_pointer") => "aborted on following a misaligned pointer".into(),
        Cause::Abort if through("alloc_error") => "aborted, because an allocation was too large".into(),
        Cause::Abort if through("panic_in_cleanup") => "aborted, because a `Drop` panicked during a panic".into(),
        Cause::Abort if through("panic") => "aborted by a panic that cannot be caught".into(),
        Cause::Abort => "aborted".into(),
        Cause::Arithmetic => "arithmetic fault, such as a division by zero in foreign code".into(),
        Cause::Instruction => String::from("illegal instruction; look at the `unsafe` code"),
    };
    let line = |call: &Call| Some(format!("\n  in {} at {}", call.function, call.place.as_ref()?));
    let mut lines: Vec<String> = calls.iter().filter_map(line).collect();
    lines.dedup();
    message.extend(lines.into_iter().take(MAX_LISTED));
    Error::Crashed { message, place: place(calls) }
}
