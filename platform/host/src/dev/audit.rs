//! Checks that a game is deterministic, by replaying its last moments on another thread.

use crate::data::Data;
use crate::error::{Error, Result};
use crate::game::library::Code;
use crate::game::session::{Session, Start};
use crate::game::timeline::Stretch;
use crate::player::Player;
use crate::recording::first_difference;
use crate::terminal;
use serde_json::json;
use std::path::Path;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// The time between checks.
const PERIOD: Duration = Duration::from_secs(10);

const ADVICE: &str = "Rewinding, recordings and recovery from a panic may give other results. Does `update` use a \
                      static, a skipped field, a HashMap's order or the clock?";

#[derive(Default)]
pub(super) struct Auditor {
    running: Option<JoinHandle<Option<String>>>,
    /// When the last check began, and history's revision then.
    last: Option<(Instant, u64)>,
    has_warned: bool,
}

impl Auditor {
    /// Checks a game two seconds after each reload, and then now and again.
    pub(super) fn begin_if_due(&mut self, session: &Session) {
        let is_due = self.last.is_none_or(|(at, revision)| at.elapsed() >= PERIOD || revision != session.revision());
        if is_due && session.snapshot_tick() >= session.unbroken().start + 2 * u64::from(session.tick_rate()) {
            self.begin(session);
        }
    }

    /// Starts to check the second or so before the last snapshot.
    pub(super) fn begin(&mut self, session: &Session) {
        // A game that is linked in cannot have statics of its own, and would disturb the one that is being played.
        let Some(library) = session.code().file() else { return };
        let end = session.snapshot_tick();
        let start = end.saturating_sub(session.tick_rate().into()).max(session.unbroken().start);
        if self.has_warned || self.running.is_some() || start == end || session.is_migrated() {
            return;
        }
        let (library, data, stretch) = (library.to_owned(), session.data().clone(), session.stretch(start..end));
        let code = session.code().clone();
        self.last = Some((Instant::now(), session.revision()));
        let check = move || {
            crate::profile::ignore_this_thread();
            // Its file stays for as long as the code is held.
            let _code = code;
            match replay(&library, data, stretch) {
                Ok(difference) => difference,
                Err(error @ Error::Panicked { .. }) => Some(format!("in a replay of ticks that went well, {error}")),
                Err(_) => None,
            }
        };
        self.running = std::thread::Builder::new().name("audit".into()).spawn(check).ok();
    }

    /// Warns, once in a run, if a check has found something.
    pub(super) fn report(&mut self, player: &mut Player, session: &Session) {
        let finished = self.running.take_if(|thread| thread.is_finished());
        if let Some(finding) = finished.and_then(|thread| thread.join().ok().flatten()) {
            self.has_warned = true;
            let warning = format!("the game is not deterministic: {finding}");
            terminal::say(format_args!("warning: {warning}. {ADVICE}"));
            player.log.event("not_deterministic", session.ticks(), json!({ "message": finding }));
            player.notices.warn(warning);
        }
    }
}

impl Drop for Auditor {
    /// Waits, so that the check's copy of the library is deleted.
    fn drop(&mut self) {
        self.running.take().map(JoinHandle::join);
    }
}

/// Runs `stretch` in a copy of `library`, and says where it first parts from its snapshots.
fn replay(library: &Path, data: Data, mut stretch: Stretch) -> Result<Option<String>> {
    let snapshots = std::mem::take(&mut stretch.snapshots);
    let start = Start { supervised: true, recorded: Some(stretch), ..Start::default() };
    let mut session = Session::start(&Code::open(library)?, data, start)?;
    for snapshot in snapshots {
        let tick = snapshot.input.tick();
        session.seek(tick)?;
        if let Some(difference) = first_difference(&snapshot.state, &session.save()?) {
            return Ok(Some(format!("in a replay to tick {tick}, {difference}")));
        }
    }
    Ok(None)
}
