//! A game under `dev`, which is running, paused by a mistake, or busy with a call that may never end.

use super::audit::Auditor;
use super::resume::Keeper;
use crate::data::Data;
use crate::error::{Error, Result};
use crate::game::event::Event;
use crate::game::library::Code;
use crate::game::session::Session;
use crate::notice::{Card, Subject};
use crate::player::Player;
use crate::terminal;
use serde_json::json;
use std::time::{Duration, Instant};

/// How long a stalled game is waited for, when nobody is there to decide.
const UNATTENDED_PATIENCE: Duration = Duration::from_secs(30);

const PAUSED: &str = "Paused. Save a fix to go on, or press F5 to restart.";
const STALLED: &str = "Still waiting. Save a fix to run the tick again, or press F5 to restart.";

/// A call that has taken too long. It may be merely slow, so it runs until there is something to put in its place.
struct Stall {
    since: Instant,
    place: Option<String>,
}

pub(super) struct Live {
    pub session: Session,
    stall: Option<Stall>,
    /// Whether the card of the mistake that halted the game is still due.
    shows_mistake: bool,
    /// The tick of the last snapshot given to the keeper, and history's revision then.
    kept: Option<(u64, u64)>,
    auditor: Auditor,
    unattended: bool,
}

impl Live {
    pub(super) fn new(session: Session, unattended: bool) -> Self {
        Self { session, stall: None, shows_mistake: false, kept: None, auditor: Auditor::default(), unattended }
    }

    /// Whether no mistake holds the game up.
    pub(super) fn is_running(&self) -> bool {
        self.stall.is_none() && !self.session.is_halted()
    }

    /// Plays one frame, or only serves the window. A mistake is an error only if nobody will come to fix it.
    pub(super) fn frame(&mut self, player: &mut Player, keeper: &mut Keeper) -> Result<()> {
        let outcome = if self.stall.is_none() { self.play(player, keeper) } else { self.wait(player) };
        match outcome {
            Ok(()) => {}
            Err(Error::Stalled { place }) => {
                show(player, &Error::Stalled { place: place.clone() }, STALLED);
                self.stall = Some(Stall { since: Instant::now(), place });
            }
            Err(error) if self.unattended => {
                self.pause(player, keeper);
                return Err(error);
            }
            Err(error) => {
                terminal::say(&error);
                let remark = self.pause(player, keeper);
                player.notices.show(Subject::Game, card(&error, PAUSED, &remark));
                self.shows_mistake = true;
            }
        }
        Ok(())
    }

    /// Puts `code` and `data` in place of the game's. After an error, it goes on as it was, or stays paused.
    pub(super) fn replace(
        &mut self,
        (code, data): (&Code, &Data),
        keep_state: bool,
        player: &mut Player,
        keeper: &mut Keeper,
    ) -> Result<()> {
        let state = if keep_state { Some(self.state(player, keeper)?) } else { None };
        self.session.replace(code, data, state)?;
        (self.stall, self.shows_mistake) = (None, false);
        self.keep(keeper);
        Ok(())
    }

    /// Leaves the very last state for `--resume`.
    pub(super) fn end(&mut self, player: &mut Player, keeper: &mut Keeper) {
        if self.stall.is_some() || self.session.take_snapshot().is_err() {
            self.pause(player, keeper);
        }
        self.keep(keeper);
        player.end(&mut self.session);
    }

    pub(super) fn keep(&mut self, keeper: &mut Keeper) {
        self.kept = Some((self.session.snapshot_tick(), self.session.revision()));
        keeper.keep(&self.session.snapshot());
    }

    /// Plays a frame. While the game is halted, that still serves the debugger.
    fn play(&mut self, player: &mut Player, keeper: &mut Keeper) -> Result<()> {
        player.frame(&mut self.session)?;
        if self.shows_mistake && !self.session.is_halted() {
            // The developer has gone back to look, and the card is in the way. The timeline has its mark.
            player.notices.hide(Subject::Game);
            self.shows_mistake = false;
        }
        let is_new = self.kept != Some((self.session.snapshot_tick(), self.session.revision()));
        if is_new && !self.session.is_paused() && self.session.looped().is_none() {
            self.keep(keeper);
            self.auditor.begin_if_due(&self.session);
        }
        self.auditor.report(player, &self.session);
        Ok(())
    }

    fn wait(&mut self, player: &mut Player) -> Result<()> {
        player.idle(Some(&self.session));
        // Releases still count, or a key let go during the pause would stay down after it.
        let is_release = |event: &&Event| matches!(event, Event::Up(_) | Event::Focus(_) | Event::Pad(..));
        player.events().iter().filter(is_release).for_each(|&event| self.session.send(event));

        let Some(Stall { since, place }) = &self.stall else { return Ok(()) };
        let error = match self.session.settle() {
            Some(Ok(())) => {
                self.stall = None;
                terminal::say("the game was only slow, and goes on");
                player.log.event("recovered", self.session.ticks(), json!({}));
                player.notices.hide(Subject::Game);
                return Ok(());
            }
            Some(Err(error)) => error,
            None if self.unattended && since.elapsed() > UNATTENDED_PATIENCE => {
                Error::Crashed { message: "no answer in 30 s; look for an endless loop".into(), place: place.clone() }
            }
            None => return Ok(()),
        };
        player.log.panicked(self.session.ticks(), &error);
        Err(error)
    }

    /// The state to carry over, which is never one that a failed call has touched.
    fn state(&mut self, player: &mut Player, keeper: &mut Keeper) -> Result<Vec<u8>> {
        if self.stall.is_none() {
            match self.session.save() {
                Ok(state) => return Ok(state),
                Err(error) => player.log.panicked(self.session.ticks(), &error),
            }
        }
        self.pause(player, keeper);
        self.session.save()
    }

    /// Goes back to before the mistake. Returns what the developer should know about that, if anything.
    fn pause(&mut self, player: &mut Player, keeper: &mut Keeper) -> String {
        self.stall = None;
        let failed_at = self.session.ticks();
        let failure = self.session.rewind().err().map(|error| error.to_string());
        self.keep(keeper);
        if failure.is_none() {
            self.auditor.begin(&self.session);
        }
        player.log.event("rewound", self.session.ticks(), json!({ "from": failed_at, "replay_failed": failure }));
        failure.map_or_else(String::new, |failure| {
            let remark = format!(
                "The last {} ticks could not be replayed and saved, so a fix goes on from the snapshot before them, \
                 with the same input. Does `update` depend on a static, a skipped field or the clock? In the replay, \
                 {failure}",
                failed_at.saturating_sub(self.session.ticks())
            );
            terminal::say(&remark);
            remark
        })
    }
}

/// Tells of a mistake in the terminal and the window.
pub(super) fn show(player: &mut Player, error: &Error, hint: &'static str) {
    terminal::say(error);
    player.notices.show(Subject::Game, card(error, hint, ""));
}

fn card(error: &Error, hint: &'static str, remark: &str) -> Card {
    let (title, place, text) = match error.clone() {
        Error::Panicked { message, place } => ("The game panicked", place, message),
        Error::Crashed { message, place } => ("The game crashed", place, message),
        Error::Stalled { place } => (
            "The game does not answer",
            place,
            "This may be an endless loop. If it is only slow, it will go on.".into(),
        ),
        Error::State(cause) => ("The state cannot be carried over", None, cause),
        other => ("The game cannot run", None, other.to_string()),
    };
    Card { title, place, text: format!("{text}\n\n{remark}").trim_end().into(), hint }
}
