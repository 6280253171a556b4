//! Pausing, seeking and looping.

use super::Session;
use super::loading::create;
use super::recovery::Condition;
use super::ticks::{Future, TRIP};
use crate::error::{Error, Result};
use crate::game::calls::Call;
use crate::game::thread::GameThread;
use std::ops::Range;

/// A long seek leaves a snapshot this many seconds apart, so that the next one is short.
const STRIDE: u64 = 10;

impl Session {
    /// Whether ticks have stopped, by the developer's wish or for a mistake.
    pub(crate) fn is_paused(&self) -> bool {
        self.is_paused || self.is_halted
    }

    pub(crate) fn pause(&mut self) {
        self.is_paused = true;
        self.events.clear();
    }

    /// Plays on: the loop or recording if there is one, and else a new future.
    pub(crate) fn resume(&mut self) {
        if self.is_recording_over() {
            self.future = Future::Discard;
        }
        (self.is_paused, self.is_halted) = (false, false);
    }

    /// Pauses at the nearest tick to `tick` that history has, keeping the future.
    ///
    /// # Errors
    /// If the snapshot does not fit today's code, or a tick on the way fails. The session is then where it was.
    pub(crate) fn seek(&mut self, tick: u64) -> Result<()> {
        self.seek_exactly(tick.clamp(self.timeline.start(), self.reached))
    }

    /// Seeks `by` ticks from here. A step forward from the last tick runs one more.
    pub(crate) fn step(&mut self, by: i64) -> Result<()> {
        if by <= 0 || self.position < self.reached {
            return self.seek(self.position.saturating_add_signed(by));
        }
        if self.position < self.timeline.end() {
            return self.seek_exactly(self.position + 1);
        }
        self.pause();
        (self.future, self.is_halted) = (Future::Discard, false);
        self.play(1).map(drop).inspect_err(|_| _ = self.rewind())
    }

    /// The ticks that are being played over and over.
    pub(crate) fn looped(&self) -> Option<Range<u64>> {
        self.looped.clone()
    }

    /// Plays `ticks` over and over. A loop that ends at a panic takes in the failing tick, to show when that is fixed.
    ///
    /// # Errors
    /// If it holds no tick, or as for [`seek`](Self::seek).
    pub(crate) fn set_loop(&mut self, ticks: Range<u64>) -> Result<()> {
        let start = ticks.start.max(self.timeline.start());
        let end = if ticks.end >= self.reached { self.timeline.end() } else { ticks.end };
        if start >= end {
            return Err(Error::Unusable("a loop must end after it starts; mark its end at a later tick".into()));
        }
        self.seek(start)?;
        self.take_snapshot()?;
        self.looped = Some(start..end);
        self.resume();
        Ok(())
    }

    /// Ends the loop, and pauses, because playing on would drop the rest of it.
    pub(crate) fn clear_loop(&mut self) {
        if self.looped.take().is_some() {
            self.pause();
        }
    }

    pub(super) fn start_lap(&mut self, start: u64) -> Result<()> {
        let _scope = crate::profile::scope("seek");
        self.travel(start)
    }

    fn seek_exactly(&mut self, target: u64) -> Result<()> {
        let (_scope, origin) = (crate::profile::scope("seek"), self.position);
        if origin == self.reached && target != origin {
            // The way back to the present then depends on nothing.
            self.take_snapshot()?;
        }
        if let Err(error) = self.travel_leaving_snapshots(target) {
            if self.travel(origin).is_err() {
                self.position = origin;
            }
            // The last frame is of this state, and drawing it again might only repeat a mistake.
            self.wants_drawing &= !self.is_halted;
            if !self.is_halted {
                self.pause();
            }
            return Err(error);
        }
        self.reached = self.reached.max(target);
        self.pause();
        if target != origin {
            self.is_halted = false;
            if self.future == Future::Retry {
                self.future = Future::Discard;
            }
        }
        Ok(())
    }

    /// The last is left a second short of `target`, so that stepping back from there is quick.
    fn travel_leaving_snapshots(&mut self, target: u64) -> Result<()> {
        let second = u64::from(self.tick_rate);
        loop {
            let from = self.timeline.snapshots.before(target).tick;
            if target - from <= 2 * second {
                return self.travel(target);
            }
            self.travel((from + STRIDE * second).min(target - second))?;
            self.take_snapshot()?;
        }
    }

    /// Makes the state at `target` from the snapshot before it. What the game says on the way is dropped.
    pub(super) fn travel(&mut self, target: u64) -> Result<()> {
        let saved = self.timeline.snapshots.before(target);
        let is_on_the_way = self.era == saved.era && (saved.tick..=target).contains(&self.position);
        if self.condition != Condition::Sound || !is_on_the_way {
            let (tick, era, state) = (saved.tick, saved.era, saved.state());
            if self.condition != Condition::Sound {
                self.code = self.game.sound_code();
                let _ = self.game.close();
                self.game = GameThread::spawn(&self.code, self.start.supervised)?;
            }
            self.condition = Condition::Lost;
            self.restore(state)?;
            self.era = era;
            self.jump_to(tick);
            self.send_settings()?;
        }
        while self.position < target {
            self.condition = Condition::Lost;
            let inputs = self.recorded(target.min(self.position + TRIP));
            let answer = self.game.call(Call::Update { inputs, is_replay: true })?;
            self.advance(answer.ticks);
            self.repeat_changes()?;
        }
        (self.condition, self.drawn, self.wants_cursor_locked) = (Condition::Sound, target, false);
        Ok(())
    }

    /// Puts a game made from `state` in place of the present one, which is left alone if `state` does not fit.
    /// Returns how it had to be changed to fit.
    pub(super) fn restore(&mut self, state: Vec<u8>) -> Result<Vec<String>> {
        let found = self.found.range(..=self.position).next_back().map_or(&[][..], |(_, found)| found);
        let answer = self.game.call(create(&self.data, &self.config, &self.start, state, found))?;
        self.insight.forget_sent();
        self.advance(0);
        Ok(answer.notes)
    }

    /// Notes that the game's state is now the one at `tick`.
    pub(super) fn jump_to(&mut self, tick: u64) {
        (self.position, self.drawn) = (tick, tick);
        self.advance(0);
    }

    /// Notes that the game's state has changed, in `ticks` ticks.
    pub(super) fn advance(&mut self, ticks: u64) {
        self.position += ticks;
        self.state_version += 1;
        self.wants_drawing = true;
    }
}
