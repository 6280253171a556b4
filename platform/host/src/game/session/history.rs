//! Writing a session's history, and reading it out.

use super::Session;
use super::recovery::Condition;
use super::ticks::Future;
use crate::error::{Error, Result};
use crate::game::calls::Call;
use crate::game::change::{self, Change, Scalar};
use crate::game::journal::Snapshot;
use crate::game::timeline::{self, Mark, Stretch};
use rushlight_api::Input;
use std::ops::Range;
use std::time::{Duration, Instant};

/// Decides when to take a snapshot: every second, or sooner if ticks are slow, or later if snapshots are.
#[derive(Default)]
pub(super) struct Spacing {
    /// The time spent on ticks since the last snapshot, which a seek would spend again.
    pub work: Duration,
    /// Of the last two snapshots. The lesser counts, so that one hiccup does not leave a long gap.
    costs: [Duration; 2],
    /// All the time spent on snapshots and on the journal.
    pub spent: Duration,
}

impl Spacing {
    const MAX_WORK: Duration = Duration::from_millis(25);
    /// Snapshots get one part in this many of the time.
    const SHARE: u32 = 50;

    fn is_due(&self, played: Duration) -> bool {
        let is_wanted = played >= Duration::from_secs(1) || self.work >= Self::MAX_WORK;
        is_wanted && played.max(self.work) >= self.costs[0].min(self.costs[1]) * Self::SHARE
    }
}

impl Session {
    /// The first and last ticks that [`seek`](Self::seek) can reach.
    pub(crate) fn span(&self) -> Range<u64> {
        self.timeline.start()..self.reached
    }

    pub(crate) fn marks(&self) -> &[Mark] {
        &self.timeline.marks
    }

    pub(crate) fn history_bytes(&self) -> usize {
        self.timeline.bytes()
    }

    pub(crate) fn time_on_history(&self) -> Duration {
        self.spacing.spent
    }

    /// Whether the present state was made by today's code from a snapshot of older code's.
    pub(crate) fn is_migrated(&self) -> bool {
        self.era < self.reload_era
    }

    /// Changes whenever history is cut or rewritten, or the code is replaced.
    pub(crate) fn revision(&self) -> u64 {
        self.timeline.revision
    }

    /// One past the last input. After a panic, that is one more than the end of the [`span`](Self::span).
    pub(crate) fn recorded_end(&self) -> u64 {
        self.timeline.end()
    }

    pub(crate) fn inputs(&self, ticks: Range<u64>) -> impl Iterator<Item = Input> {
        self.timeline.journal.inputs(ticks)
    }

    pub(crate) fn changes(&self) -> &[(u64, Change)] {
        &self.timeline.changes
    }

    /// The ticks around the position that one version of the code and data can reproduce.
    pub(crate) fn unbroken(&self) -> Range<u64> {
        self.timeline.era_around(self.position)
    }

    /// History from the snapshot at or before the start of `ticks`, to their end.
    pub(crate) fn stretch(&self, ticks: Range<u64>) -> Stretch {
        self.timeline.stretch(ticks)
    }

    /// The last snapshot at or before the position.
    pub(crate) fn snapshot(&self) -> Snapshot {
        self.timeline.snapshot(self.position)
    }

    /// The tick of that [`snapshot`](Self::snapshot).
    pub(crate) fn snapshot_tick(&self) -> u64 {
        self.timeline.snapshots.before(self.position).tick
    }

    /// Saves the present state into history, unless it is there already or a mistake has spoiled it.
    pub(crate) fn take_snapshot(&mut self) -> Result<()> {
        if self.condition == Condition::Sound && self.snapshot_tick() != self.position {
            let (_scope, began) = (crate::profile::scope("snapshot"), Instant::now());
            let state = self.save()?;
            self.keep(&state);
            self.spacing.costs = [self.spacing.costs[1], began.elapsed()];
            self.spacing.spent += self.spacing.costs[1];
        }
        Ok(())
    }

    pub(crate) fn snapshot_if_due(&mut self) -> Result<()> {
        let played = Duration::from_secs(self.position - self.snapshot_tick()) / self.tick_rate;
        match self.spacing.is_due(played).then(|| self.take_snapshot()) {
            Some(Err(error)) if !self.start.supervised => {
                // A player would rather go on without history.
                self.problems.push(format!("no more snapshots are taken, because {error}"));
                self.spacing.costs = [Duration::from_secs(u32::MAX.into()); 2];
                Ok(())
            }
            outcome => outcome.unwrap_or(Ok(())),
        }
    }

    /// Keeps `state` as the first of a new era, at the position.
    pub(super) fn begin_era(&mut self, state: &[u8]) {
        self.era = self.timeline.new_era();
        self.keep(state);
    }

    /// Makes a migrated state today's own, before today's code adds to it.
    pub(super) fn adopt_state(&mut self) -> Result<()> {
        if self.is_migrated() {
            let state = self.save()?;
            self.begin_era(&state);
        }
        Ok(())
    }

    fn keep(&mut self, state: &[u8]) {
        self.timeline.snapshots.put(self.position, self.era, state);
        self.spacing.work = Duration::ZERO;
        let focus = self.looped.as_ref().map_or(self.position, |looped| looped.start);
        if self.future != Future::Recording {
            let oldest = self.timeline.end().saturating_sub(timeline::SECONDS * u64::from(self.tick_rate));
            self.timeline.forget(oldest.min(focus).min(self.position));
        }
        self.timeline.fit(focus);
    }

    pub(super) fn drop_future(&mut self) {
        self.timeline.truncate(self.position);
        (self.reached, self.future, self.looped) = (self.position, Future::Discard, None);
    }

    /// Makes a change now, and adds it to history. In the past, that starts a new future. In a loop, or before a tick
    /// that has failed, the input is kept instead, and in a loop a tweak holds from its start.
    ///
    /// # Errors
    /// If an edit leads nowhere or does not fit. Nothing has then changed.
    pub(crate) fn change(&mut self, change: Change) -> Result<()> {
        self.revive()?;
        self.apply(&change)?;
        let is_tweak = matches!(change, Change::Tweak { .. });
        let looped = self.looped.clone().filter(|looped| (looped.start..=looped.end).contains(&self.position));
        let tick = looped.as_ref().filter(|_| is_tweak).map_or(self.position, |looped| looped.start);
        if let Some(looped) = &looped {
            self.timeline.snapshots.remove(looped.start + 1..=looped.end, None);
            // The next lap will differ from both the last one and the rest of this one.
            let next_lap = self.timeline.new_era();
            self.timeline.snapshots.set_era(looped.start, next_lap);
            self.era = if tick == self.position { next_lap } else { self.timeline.new_era() };
        } else if self.future == Future::Retry {
            self.timeline.snapshots.remove(self.position + 1.., None);
        } else {
            self.drop_future();
        }
        self.timeline.add(tick, change);
        self.advance(0);
        self.send_settings()?;
        if !is_tweak {
            let state = self.save()?;
            self.keep(&state);
            // The ticks before an edit are not to blame if it cannot be drawn.
            self.drawn = self.position;
        }
        Ok(())
    }

    /// Makes the changes that history has at the position. An edit that today's types have no place for is skipped,
    /// and that is a problem to report.
    pub(super) fn repeat_changes(&mut self) -> Result<()> {
        let due = self.timeline.changes_from(self.position).iter().take_while(|(tick, _)| *tick == self.position);
        let due: Vec<_> = due.cloned().collect();
        for (_, change) in &due {
            match self.apply(change) {
                Err(cause @ (Error::State(_) | Error::Unusable(_))) => {
                    if self.skipped.insert(cause.to_string()) {
                        self.problems.push(format!("the edit at tick {} is skipped, because {cause}", self.position));
                    }
                }
                outcome => outcome?,
            }
        }
        if due.is_empty() { Ok(()) } else { self.send_settings() }
    }

    /// Does a change's part in the state. A tweak has none.
    fn apply(&mut self, change: &Change) -> Result<()> {
        let (path, value) = match change {
            Change::Tweak { .. } => return Ok(()),
            Change::Restart => return self.restore(Vec::new()).map(drop),
            Change::Edit { path, value } => (path, value),
        };
        let old = self.game.call(Call::Save)?.state;
        let notes = self.restore(change::edit(&old, path, value).map_err(Error::Unusable)?)?;
        // A migration would give such a field its starting value, which is not what was asked for.
        if *value == Scalar::None && !notes.is_empty() {
            self.restore(old)?;
            self.send_settings()?;
            return Err(Error::Unusable(format!("`{}` is not an Option, so it cannot be None", path.join("."))));
        }
        Ok(())
    }
}
