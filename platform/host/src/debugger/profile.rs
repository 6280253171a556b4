//! Feeds the profiler's panel with the engine's scopes and the game's, and saves its traces.

use super::News;
use crate::game::session::Session;
use crate::{files, profile};
use rushlight_debug::Ui;
use rushlight_debug::profiler::{Profiler, Timing};
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

pub(super) struct Profile {
    profiler: Profiler,
    /// One moment on the scopes' clock and on the real one.
    origin: (u64, Instant),
    /// The last frame's end on the scopes' clock, and in nanoseconds from the origin.
    last: (u64, u64),
    /// The [`Session::state_version`] in the last frame.
    version: Option<u64>,
    budget: Duration,
}

impl Default for Profile {
    fn default() -> Self {
        let origin = (profile::now(), Instant::now());
        Self { profiler: Profiler::default(), origin, last: (origin.0, 0), version: None, budget: Duration::ZERO }
    }
}

impl Profile {
    /// Collects the scopes that have ended since the last call.
    pub(super) fn end_frame(&mut self, session: &mut Session) {
        let (engine, game, now) = (profile::take(), session.take_scopes(), profile::now());
        // The rate is known better as time goes on. Counting from the last frame keeps frames in order as it changes.
        let rate = self.origin.1.elapsed().as_nanos() as f64 / now.saturating_sub(self.origin.0).max(1) as f64;
        let (count, base) = self.last;
        let nanos = |time: u64| base.saturating_add_signed((time.wrapping_sub(count) as i64 as f64 * rate) as i64);
        self.last = (now, nanos(now));
        self.budget = Duration::from_secs(1) / session.tick_rate().max(1);

        // The frames of a paused game would push out those that it was paused to look at.
        let has_moved = self.version.replace(session.state_version()) != Some(session.state_version());
        if has_moved && !engine.is_empty() {
            let timing = |name, start, end, is_game| Timing { name, start: nanos(start), end: nanos(end), is_game };
            let engine = engine.iter().map(|span| timing(span.name, span.start, span.end, false));
            let game = game.iter().map(|scope| timing(scope.name, scope.start, scope.end, true));
            self.profiler.record(session.ticks(), engine.chain(game).collect());
        }
    }

    /// Returns any news.
    pub(super) fn panel(&mut self, ui: &mut Ui) -> Option<News> {
        self.profiler.panel(ui, self.budget).then(|| match export(Path::new("."), &self.profiler.trace()) {
            Ok(name) => Ok(format!("saved {name}; open it at ui.perfetto.dev")),
            Err(error) => {
                Err(format!("cannot save the trace ({}); run in a folder that you can write to", error.kind()))
            }
        })
    }
}

/// Writes the first numbered file that does not exist yet, and returns its name.
fn export(folder: &Path, trace: &str) -> io::Result<String> {
    let (name, file) = files::create_numbered(folder, "trace", "json");
    let written = file?.write_all(trace.as_bytes());
    written.inspect_err(|_| drop(std::fs::remove_file(folder.join(&name)))).map(|()| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trace_replaces_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let names = ["first", "second"].map(|trace| export(folder.path(), trace).unwrap());
        assert_eq!(names, ["trace-001.json", "trace-002.json"]);
        assert_eq!(std::fs::read_to_string(folder.path().join(&names[0])).unwrap(), "first");
        assert_eq!(export(&folder.path().join("missing"), "").unwrap_err().kind(), io::ErrorKind::NotFound);
    }
}
