//! Reads what Cargo prints and writes during a build.

use super::Failure;
use serde_json::Value;
use std::env::consts::DLL_SUFFIX;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

/// What matters among Cargo's JSON messages.
#[derive(Default)]
pub(super) struct Messages {
    pub library: Option<PathBuf>,
    pub failure: Option<Failure>,
    /// The folders of the crates that came from a path, which includes patched ones.
    pub crates: Vec<PathBuf>,
    /// The files that errors point at, from the workspace's root.
    pub blamed: Vec<PathBuf>,
}

impl Messages {
    /// Reads the messages from a build of the package `id`.
    pub(super) fn read(stdout: impl Read, id: &str) -> Self {
        let mut messages = Self::default();
        for line in BufReader::new(stdout).split(b'\n').map_while(Result::ok) {
            let Ok(event) = serde_json::from_slice::<Value>(&line) else { continue };
            if let (true, Some(manifest)) =
                (text(&event["package_id"]).starts_with("path+"), event["manifest_path"].as_str())
            {
                messages.crates.extend(Path::new(manifest).parent().map(PathBuf::from));
            }
            if event["reason"] == "compiler-artifact" && event["package_id"] == id {
                let is_library = list(&event["target"]["crate_types"]).any(|kind| kind == "cdylib");
                let file = list(&event["filenames"]).map(text).find(|file| is_library && file.ends_with(DLL_SUFFIX));
                messages.library = file.map(PathBuf::from).or(messages.library);
            } else if event["message"]["level"] == "error" {
                messages.add_error(&event["message"]);
            }
        }
        if let Some(failure) = &mut messages.failure {
            failure.text.truncate(failure.text.trim_end().len());
        }
        messages
    }

    fn add_error(&mut self, diagnostic: &Value) {
        let message = text(&diagnostic["message"]);
        let first = || Failure { message: message.into(), place: place(diagnostic), ..Failure::default() };
        self.failure.get_or_insert_with(first).text += text(&diagnostic["rendered"]);
        self.blamed.extend(list(&diagnostic["spans"]).map(|span| text(&span["file_name"]).into()));
        // A file that is yet to be made has no span.
        let missing = message.strip_prefix("couldn't read `").and_then(|rest| rest.split_once("`: "));
        self.blamed.extend(missing.map(|(file, _)| file.into()));
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn place(diagnostic: &Value) -> Option<String> {
    let span = list(&diagnostic["spans"]).find(|span| span["is_primary"] == true)?;
    Some(format!("{}:{}:{}", text(&span["file_name"]), span["line_start"], span["column_start"]))
}

/// Runs `read_stdout`, and [`read_status`] on another thread, since Cargo stops when either pipe is full.
pub(super) fn read_status_during<T>(
    stderr: impl Read + Send,
    progress: &(dyn Fn(u32, u32) + Sync),
    read_stdout: impl FnOnce() -> T,
) -> (T, String) {
    std::thread::scope(|scope| {
        let said = scope.spawn(|| read_status(stderr, progress));
        (read_stdout(), said.join().unwrap_or_default())
    })
}

/// Reports progress once a crate is being downloaded or compiled. Returns Cargo's own errors, such as a missing
/// dependency.
fn read_status(stderr: impl Read, progress: &dyn Fn(u32, u32)) -> String {
    let (mut said, mut line, mut has_begun) = (String::new(), Vec::new(), false);
    // The progress bar's line ends in a carriage return, and the others in a line feed.
    for byte in BufReader::new(stderr).bytes().map_while(Result::ok).chain(*b"\r") {
        if !matches!(byte, b'\r' | b'\n') {
            line.push(byte);
            continue;
        }
        let text = String::from_utf8_lossy(&std::mem::take(&mut line)).replace("\x1b[K", "");
        if let Some((done, total)) = counts(&text) {
            if has_begun {
                progress(done, total);
            }
        } else if !has_begun && ["Downloading ", "Compiling "].iter().any(|it| text.trim_start().starts_with(it)) {
            has_begun = true;
            progress(0, 0);
        } else if text.starts_with("error") || !(said.is_empty() || (byte == b'\r' && text.trim().is_empty())) {
            said = said + &text + "\n";
        }
    }
    said
}

/// Reads a line such as `Building [===>   ] 12/45: serde`.
fn counts(line: &str) -> Option<(u32, u32)> {
    let (_bar, rest) = line.trim_start().strip_prefix("Building [")?.split_once("] ")?;
    let (done, total) = rest.split(':').next()?.trim().split_once('/')?;
    Some((done.parse().ok()?, total.parse().ok()?))
}

/// The files that a failed build script asked to be run again for. Cargo shows them only among its errors.
pub(super) fn script_inputs(said: &str) -> impl Iterator<Item = &str> {
    said.lines().filter_map(|line| {
        line.trim().strip_prefix("cargo:")?.trim_start_matches(':').strip_prefix("rerun-if-changed=")
    })
}

/// The files in a dep-info file, which is a rule for Make: `library: file file`, with `\ ` for a space in a name.
pub(super) fn dep_info(rule: &str) -> Vec<PathBuf> {
    // No name can hold a zero, so one stands in for the spaces that do not split.
    let rule = rule.lines().next().unwrap_or_default().replace("\\ ", "\0");
    rule.split(' ').skip(1).filter(|name| !name.is_empty()).map(|name| name.replace('\0', " ").into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::RefCell;

    #[test]
    fn dep_info_keeps_spaces_and_drive_letters() {
        let files = dep_info("C:\\my\\ game\\a.dll: C:\\my\\ game\\src\\lib.rs /é/b.txt\n");
        assert_eq!(files, ["C:\\my game\\src\\lib.rs", "/é/b.txt"].map(PathBuf::from));
        assert!(dep_info("").is_empty());
    }

    #[test]
    fn progress_starts_with_the_first_crate_compiled() {
        let heard = RefCell::new(Vec::new());
        let stderr = "  Building [=> ] 1/9\r\x1b[K  Compiling a\n  Building [==>] 8/9: a\r\x1b[Kerror: no\n\n  why\n";
        let said = read_status(stderr.as_bytes(), &|done, total| heard.borrow_mut().push((done, total)));
        assert_eq!((heard.into_inner(), said.as_str()), (vec![(0, 0), (8, 9)], "error: no\n\n  why\n"));
    }
}
