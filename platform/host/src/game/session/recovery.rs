//! What a session does about mistakes: it goes back along its timeline to just before one.

use super::Session;
use super::ticks::Future;
use crate::error::{Error, Result};
use crate::game::calls::{Answer, Call};
use crate::game::timeline::MarkKind;
use std::time::Duration;

/// How long a tick or a drawing may hold up the window. After that it goes on in the background.
const STALL: Duration = Duration::from_secs(2);

/// Whether the game on the session's thread can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Condition {
    /// Its state is the one at the position.
    Sound,
    /// It is running a tick, or has failed in one.
    Ticking,
    /// It is drawing, or has failed to.
    Drawing,
    /// It has failed in some other call, and may have no state at all.
    Lost,
}

impl Session {
    /// Whether the session was paused by a mistake, and has not moved since.
    pub(crate) fn is_halted(&self) -> bool {
        self.is_halted
    }

    /// After [`Error::Stalled`], how the call has ended, or `None` while it still runs.
    pub(crate) fn settle(&mut self) -> Option<Result<()>> {
        if !self.game.is_busy() {
            // A seek has given it up.
            return Some(Ok(()));
        }
        let answer = self.game.wait(Duration::ZERO)?;
        Some(match self.condition {
            Condition::Drawing => self.finish_drawing(answer),
            Condition::Ticking => self.finish_ticks(answer),
            Condition::Sound | Condition::Lost => answer.checked().map(drop),
        })
    }

    /// Ends a game that has failed, whose state may be half changed, makes the state before the failing tick again, and
    /// halts there. If drawing failed, any tick since the last good frame may be to blame, so it goes back to that.
    ///
    /// The ticks taken back run again, with the same input, after [`replace`](Self::replace).
    ///
    /// # Errors
    /// Why the state could not be made again. The session has then gone back to its snapshot instead.
    pub(crate) fn rewind(&mut self) -> Result<()> {
        let target = if self.condition == Condition::Drawing { self.drawn } else { self.position };
        let target = target.max(self.timeline.start());
        self.condition = Condition::Lost;
        let outcome = self.travel(target).and_then(|()| self.take_snapshot());
        if outcome.is_err() {
            let tick = self.timeline.snapshots.before(target).tick;
            self.condition = Condition::Lost;
            if self.travel(tick).is_err() {
                self.jump_to(tick);
            }
        }
        if self.future == Future::Discard && !self.is_paused && self.looped.is_none() {
            self.future = if self.position < self.timeline.end() { Future::Retry } else { Future::Discard };
        }
        // The last good frame stays.
        (self.is_halted, self.wants_drawing) = (true, false);
        outcome
    }

    /// Makes the game again, if its state cannot be trusted.
    pub(super) fn revive(&mut self) -> Result<()> {
        if self.condition == Condition::Sound { Ok(()) } else { self.travel(self.position) }
    }

    pub(super) fn mark_mistake(&mut self, error: &Error) {
        if let Error::Panicked { message, .. } | Error::Crashed { message, .. } = error {
            self.timeline.mark(self.position, MarkKind::Panic(message.clone()));
        }
    }

    /// Makes a call that, if it stalls, can be left to [`settle`](Self::settle).
    pub(super) fn ask(&mut self, condition: Condition, call: Call) -> Result<Answer> {
        self.condition = condition;
        self.game.send(call);
        self.game.wait(STALL).ok_or_else(|| Error::Stalled { place: self.game.whereabouts() })
    }
}
