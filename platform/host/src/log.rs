//! The `--log` file: one JSON object a line, for tests and measurements to read while the game runs.

use crate::error::{Error, Result};
use crate::game::session::Session;
use crate::{Options, system, terminal};
use serde_json::{Value, json};
use std::fs::{File, OpenOptions};
use std::io::Write;
use std::time::{Duration, Instant};

/// The version of the events' fields, given in `started`.
const VERSION: u32 = 1;

/// A state longer than this as CBOR is left out of `stopped`.
const MAX_LOGGED_STATE: usize = 256 * 1024;

pub(crate) struct Log {
    file: Option<File>,
    launched: Instant,
}

impl Log {
    pub(crate) fn open(options: &Options) -> Result<Self> {
        let open = |path| OpenOptions::new().create(true).append(true).open(path).map_err(|e| Error::write(path, e));
        Ok(Self { file: options.log.as_deref().map(open).transpose()?, launched: options.launched })
    }

    /// Appends an event. `tick` is the number of ticks run so far, and `fields` is a JSON object.
    pub(crate) fn event(&mut self, event: &str, tick: u64, fields: Value) {
        let Some(file) = &mut self.file else { return };
        let mut line = format!(r#"{{"event":"{event}","tick":{tick},"ms":{}"#, millis(self.launched.elapsed()));
        for (name, value) in fields.as_object().into_iter().flatten() {
            line += &format!(r#","{name}":{value}"#);
        }
        line += "}\n";
        // One unbuffered write, so that a reader never waits for a line or sees half of one.
        if let Err(error) = file.write_all(line.as_bytes()) {
            terminal::say(format_args!("cannot write the log, so going on without it: {error}"));
            self.file = None;
        }
    }

    pub(crate) fn started(&mut self, session: &Session) {
        let (title, scene, tick_rate) = (&session.config().title, session.scene(), session.tick_rate());
        let mut fields = json!({ "version": VERSION, "title": title, "scene": scene, "tick_rate": tick_rate });
        if let mods @ [_, ..] = session.data().mods() {
            fields["mods"] = json!(mods);
        }
        self.event("started", session.ticks(), fields);
    }

    /// Logs `error` if it is a panic, a crash or a stall.
    pub(crate) fn panicked(&mut self, tick: u64, error: &Error) {
        let (kind, message, place) = match error {
            Error::Panicked { message, place } => ("panic", message.as_str(), place),
            Error::Crashed { message, place } => ("crash", message.as_str(), place),
            Error::Stalled { place } => ("stall", "no answer; look for an endless loop", place),
            _ => return,
        };
        self.event("panicked", tick, json!({ "kind": kind, "message": message, "place": place }));
    }

    /// Prints and logs the mistakes that the game has survived since the last call, and returns them.
    pub(crate) fn problems(&mut self, session: &mut Session) -> Vec<String> {
        let problems = session.take_problems();
        for problem in &problems {
            terminal::say(problem);
            self.event("problem", session.ticks(), json!({ "message": problem }));
        }
        problems
    }

    /// Logs the end of a run, adding the process's costs and the game's last state to `fields`.
    pub(crate) fn stopped(&mut self, session: &mut Session, mut fields: Value) {
        if self.file.is_some() {
            fields["peak_rss_kb"] = json!(system::peak_resident_kb());
            fields["cpu_ms"] = json!(system::cpu_seconds().map(|seconds| (seconds * 1e3).round()));
            let state = session.save().ok().filter(|state| state.len() <= MAX_LOGGED_STATE);
            fields["state"] = json!(state.and_then(|state| crate::game::state::to_json(&state).ok()));
            self.event("stopped", session.ticks(), fields);
        }
    }
}

/// A duration in milliseconds, to a tenth.
pub(crate) fn millis(duration: Duration) -> f64 {
    (duration.as_secs_f64() * 1e4).round() / 10.0
}
