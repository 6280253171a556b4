//! What a supervised session does about mistakes: it keeps a journal, and goes back by it to just before one.

use super::{Session, create};
use crate::error::{Error, Result};
use crate::game::calls::{Answer, Call};
use crate::game::journal::{Journal, Snapshot};
use crate::game::thread::GameThread;
use rushlight_api::Input;
use std::time::{Duration, Instant};

/// How long a tick or a drawing may hold up the window. After that it goes on in the background.
const STALL: Duration = Duration::from_secs(2);

/// The time between snapshots, and so about the longest that going back takes.
const SNAPSHOT_PERIOD: Duration = Duration::from_secs(1);

pub(super) struct History {
    journal: Journal,
    taken: Instant,
    /// The ticks that had been run at the last good frame, or at the snapshot if that is later.
    pub drawn: u64,
    /// Whether the last call was to draw, and has not ended well.
    pub is_drawing: bool,
    /// Whether the game has been ended, so that the snapshot is all there is of it.
    is_rewound: bool,
}

impl History {
    pub(super) fn new(input: Input, state: Vec<u8>) -> Self {
        let journal = Journal::new(Snapshot { input, state: state.into() });
        Self { journal, taken: Instant::now(), drawn: input.tick(), is_drawing: false, is_rewound: false }
    }

    /// The state, if there is no game to ask for it.
    pub(super) fn rewound_state(&self) -> Option<Vec<u8>> {
        self.is_rewound.then(|| self.journal.snapshot().state.to_vec())
    }
}

impl Session {
    /// The latest snapshot of a supervised session.
    pub(crate) fn snapshot(&self) -> Option<&Snapshot> {
        self.history.as_ref().map(|history| history.journal.snapshot())
    }

    /// Whether it is time for a snapshot. Only a state that has been drawn is trusted.
    pub(crate) fn is_snapshot_due(&self) -> bool {
        self.history.as_ref().is_some_and(|History { journal, taken, drawn, .. }| {
            *drawn == self.ticks() && *drawn > journal.snapshot().input.tick() && taken.elapsed() >= SNAPSHOT_PERIOD
        })
    }

    /// Saves the state, and starts a new journal from it.
    pub(crate) fn take_snapshot(&mut self) -> Result<()> {
        if self.history.as_ref().is_some_and(|history| !history.is_rewound) {
            let state = self.save()?;
            self.history = Some(History::new(self.next_input(), state));
        }
        Ok(())
    }

    /// After [`Error::Stalled`], how the call has ended, or `None` while it still runs.
    pub(crate) fn settle(&mut self) -> Option<Result<()>> {
        let answer = self.game.wait(Duration::ZERO)?;
        let is_drawing = self.history.as_ref().is_some_and(|history| history.is_drawing);
        Some(if is_drawing { self.finish_drawing(answer) } else { self.finish_tick(answer) })
    }

    /// Ends a game that has failed, whose state may be half changed, and makes the state before the failing tick again.
    /// If drawing failed, any tick since the last good frame may be to blame, so it goes back to that.
    ///
    /// The ticks taken back run again, with the same input, after [`replace`](Self::replace).
    ///
    /// # Errors
    /// Why the state could not be made again. The session has then gone back to its snapshot instead.
    pub(crate) fn rewind(&mut self) -> Result<()> {
        let Some(mut history) = self.history.take_if(|history| !history.is_rewound) else { return Ok(()) };
        self.code = self.game.sound_code();
        let _ = self.game.close();

        let target = if history.is_drawing { history.drawn } else { self.ticks() };
        let rebuilt = self.replay(&history.journal, target);
        let reached = if rebuilt.is_ok() { target } else { history.journal.snapshot().input.tick() };
        let undone = history.journal.inputs().filter(|input| input.tick() >= reached);
        self.unfinished = undone.chain(self.unfinished.drain(..)).collect();
        let outcome = rebuilt.map(|state| history = History::new(self.next_input(), state));
        if outcome.is_err() {
            history.journal = Journal::new(history.journal.snapshot().clone());
        }
        self.history = Some(History { is_rewound: true, ..history });
        outcome
    }

    /// The state after `target` ticks, by the code and data that made it the first time. Requests are skipped.
    fn replay(&mut self, journal: &Journal, target: u64) -> Result<Vec<u8>> {
        let Snapshot { input, state } = journal.snapshot();
        if input.tick() == target {
            return Ok(state.to_vec());
        }
        let mut game = GameThread::spawn(&self.code, true)?;
        let mut run = || {
            game.call(create(&self.data, "", state.to_vec()))?;
            for input in journal.inputs().take_while(|input| input.tick() < target) {
                game.call(Call::Update(input, 1))?;
            }
            Ok(game.call(Call::Save)?.state)
        };
        let outcome = run();
        self.code = game.sound_code();
        outcome
    }

    /// Runs one tick by itself, so that it is known which one failed.
    pub(super) fn supervise_tick(&mut self) -> Result<()> {
        if self.unfinished.is_empty() {
            self.events.fill(&mut self.input);
            self.unfinished.push_back(self.input);
            self.input.advance();
        }
        let answer = self.ask(Call::Update(self.next_input(), 1))?;
        self.finish_tick(answer)
    }

    fn finish_tick(&mut self, answer: Answer) -> Result<()> {
        let answer = answer.checked()?;
        if let (Some(input), Some(history)) = (self.unfinished.pop_front(), &mut self.history) {
            history.journal.push(&input);
        }
        self.carry_out_tick(answer);
        Ok(())
    }

    /// Makes a call that, if it stalls, can be left to [`settle`](Self::settle).
    pub(super) fn ask(&mut self, call: Call) -> Result<Answer> {
        self.game.send(call);
        self.game.wait(STALL).ok_or_else(|| Error::Stalled { place: self.game.whereabouts() })
    }
}
