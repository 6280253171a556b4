//! What a capture has found, and the files that tell of it.

use crate::error::{Error, Result};
use crate::terminal;
use serde::Serialize;
use serde_json::Value;
use std::path::Path;

const VERSION: u32 = 1;

#[derive(Serialize)]
pub(super) struct Report {
    version: u32,
    passed: bool,
    failures: Vec<Failure>,
    pub problems: Vec<String>,
    /// A hash of the pixels after each tick.
    pub frames: Vec<String>,
}

#[derive(Serialize)]
struct Failure {
    tick: u64,
    path: Option<String>,
    message: String,
}

impl Report {
    pub(super) fn new() -> Self {
        Self { version: VERSION, passed: true, failures: Vec::new(), problems: Vec::new(), frames: Vec::new() }
    }

    /// `path` is that of the expectation, if it is one that has failed.
    pub(super) fn fail(&mut self, tick: u64, path: Option<&str>, message: String) {
        self.passed = false;
        self.failures.push(Failure { tick, path: path.map(Into::into), message });
    }

    pub(super) fn has_passed(&self) -> bool {
        self.passed
    }

    /// Writes `state.json` and `report.json` into `out`, and prints the failures. With any, it is an error.
    pub(super) fn write(&self, state: &Value, out: &Path) -> Result<()> {
        let path = out.join("report.json");
        write_json(&out.join("state.json"), state)?;
        write_json(&path, self)?;
        for Failure { tick, message, .. } in &self.failures {
            terminal::say(format_args!("tick {tick}: {message}"));
        }
        if self.passed { Ok(()) } else { Err(Error::Failed(format!("the capture failed; see {}", path.display()))) }
    }
}

fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    let text = serde_json::to_string_pretty(value).map_err(|error| Error::write(path, error))?;
    std::fs::write(path, text + "\n").map_err(|error| Error::write(path, error))
}
