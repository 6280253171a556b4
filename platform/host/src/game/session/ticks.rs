//! Playing: ticks with the player's input, or with the timeline's.

use super::Session;
use super::recovery::Condition;
use crate::error::Result;
use crate::game::calls::{Answer, Call};
use crate::game::event::Event;
use rushlight_api::{Input, Request, Vec2};
use std::time::Instant;

/// The most ticks in one trip to the game's thread. Waking it costs more than a quiet tick, but a trip must not look
/// like an endless loop.
pub(super) const TRIP: u64 = 64;

/// What playing does with the ticks that are recorded after the position, outside a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Future {
    /// Drops them, and starts a new future.
    Discard,
    /// Runs them as if for the first time, because a mistake took them back.
    Retry,
    /// Replays them, and then pauses.
    Recording,
}

impl Session {
    /// Queues an event for the next tick. If the player is not playing, it only counts toward what is held.
    pub(crate) fn send(&mut self, event: Event) {
        if self.is_paused() || self.is_replaying() { self.events.watch(event) } else { self.events.push(event) }
    }

    /// Runs one tick. After a panic the tick does not count, and the session must [`rewind`](Self::rewind).
    pub(crate) fn tick(&mut self) -> Result<()> {
        self.run(1)
    }

    /// Runs `count` ticks, or fewer if the game quits, panics or is paused.
    pub(crate) fn run(&mut self, mut count: u64) -> Result<()> {
        while count > 0 && !self.wants_to_quit && !self.is_paused() {
            if let Some(looped) = self.looped.clone().filter(|looped| !looped.contains(&self.position)) {
                self.start_lap(looped.start)?;
            }
            if !self.is_recording_over() {
                count -= self.play(count)?;
            }
            self.is_paused |= self.is_recording_over();
        }
        Ok(())
    }

    /// Runs up to `count` ticks in one trip, and returns how many.
    pub(super) fn play(&mut self, count: u64) -> Result<u64> {
        self.revive()?;
        if self.future == Future::Discard && self.looped.is_none() {
            self.drop_future();
        }
        self.adopt_state()?;
        // A supervised tick runs by itself, so that it has all the time that is allowed for one.
        let count = if self.start.supervised { 1 } else { count.min(TRIP) };
        let (first, is_new) = (self.position, self.position == self.timeline.end());
        let began = Instant::now();
        let inputs = if is_new { self.record(count) } else { self.recorded(first + count) };
        self.spacing.spent += began.elapsed();

        let (_scope, began) = (crate::profile::scope("update"), Instant::now());
        let answer = self.ask(Condition::Ticking, Call::Update { inputs, is_replay: self.is_replaying() })?;
        self.spacing.work += began.elapsed();
        if is_new {
            self.timeline.journal.truncate(first + answer.ticks + u64::from(answer.error.is_some()));
        }
        self.finish_ticks(answer)?;
        Ok(self.position - first)
    }

    pub(super) fn finish_ticks(&mut self, mut answer: Answer) -> Result<()> {
        let (first, error) = (self.position, answer.error.take());
        self.advance(answer.ticks);
        if first < self.reached {
            // Another era's snapshots tell of a past that has just been played differently.
            self.timeline.snapshots.remove(first + 1..=self.position, Some(self.era));
        }
        self.reached = self.reached.max(self.position);
        self.wants_cursor_locked = answer.requests.contains(&Request::LockCursor);
        if error.is_some() {
            answer.requests.clear();
        }
        self.carry_out(answer);
        if let Some(error) = error {
            if self.position + 1 == self.timeline.end() {
                self.reached = self.position;
            }
            self.mark_mistake(&error);
            return Err(error);
        }
        if self.future == Future::Retry && self.position == self.timeline.end() {
            self.future = Future::Discard;
        }
        self.repeat_changes()?;
        self.condition = Condition::Sound;
        Ok(())
    }

    /// The recorded inputs from the position to `end`, or to the next change or the loop's end if that is sooner.
    pub(super) fn recorded(&self, end: u64) -> Vec<Input> {
        let change = self.timeline.changes_from(self.position + 1).first().map(|(tick, _)| *tick);
        let lap = self.looped.as_ref().map(|looped| looped.end).filter(|&lap| lap > self.position);
        self.inputs(self.position..change.into_iter().chain(lap).fold(end, u64::min)).collect()
    }

    /// Adds the player's input to the timeline, for one tick, or for `count` if nothing more is to happen in them.
    fn record(&mut self, count: u64) -> Vec<Input> {
        let mut input = self.timeline.journal.expected(self.position);
        input.set_tick_rate(self.tick_rate);
        input.set_screen(Vec2::new(self.screen[0] as f32, self.screen[1] as f32));
        self.events.fill(&mut input);
        self.files.tell(&mut input);
        input.set_window(self.window);
        let next = |_| {
            let recorded = input;
            self.timeline.journal.push(&recorded);
            input.advance();
            recorded
        };
        (0..if self.events.is_empty() { count } else { 1 }).map(next).collect()
    }

    fn is_replaying(&self) -> bool {
        self.looped.is_some() || self.future == Future::Recording
    }

    pub(super) fn is_recording_over(&self) -> bool {
        self.future == Future::Recording && self.looped.is_none() && self.position == self.timeline.end()
    }
}
