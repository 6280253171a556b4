//! A game's history: every input and change, and enough snapshots to reach any tick quickly.
//!
//! The state *at* a tick is the one after that many ticks, and after the changes made there.

mod snapshots;

pub(super) use snapshots::Era;

use super::change::Change;
use super::journal::{Journal, Snapshot};
use rushlight_api::Input;
use rushlight_api::debug::{TweakId, Value};
use snapshots::Snapshots;
use std::collections::BTreeMap;
use std::mem::discriminant;
use std::ops::Range;

/// The most memory that history takes, unless its input and three snapshots alone need more. A shipped game never
/// seeks, and needs its snapshots only to start a recording from.
pub(crate) const BUDGET: usize = if cfg!(feature = "tools") { 64 << 20 } else { 4 << 20 };

/// How far back history reaches, at least.
pub(crate) const SECONDS: u64 = 600;

/// About the most that a stretch's later snapshots take, uncompressed.
const STRETCH_BUDGET: usize = 16 << 20;

/// A piece of history as plain data.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stretch {
    pub start: Snapshot,
    /// One for each tick from the start's. After a panic, the last is the failing tick's.
    pub inputs: Vec<Input>,
    /// With the tick at which each was made, in order. Tweaks that were in force already come at the start's tick.
    pub changes: Vec<(u64, Change)>,
    /// Some later states, in order.
    pub snapshots: Vec<Snapshot>,
}

/// Something to show on the timeline.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mark {
    pub tick: u64,
    pub kind: MarkKind,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum MarkKind {
    /// Of code or data.
    Reload,
    Restart,
    /// Or a crash, with its message.
    Panic(String),
}

pub(super) struct Timeline {
    pub journal: Journal,
    pub snapshots: Snapshots,
    /// In order of tick.
    pub changes: Vec<(u64, Change)>,
    pub marks: Vec<Mark>,
    /// Goes up whenever what has been recorded is cut or rewritten.
    pub revision: u64,
    newest_era: Era,
}

impl Timeline {
    pub(super) fn new(Stretch { start, inputs, changes, snapshots: later }: Stretch) -> Self {
        let (first, mut journal) = (start.input.tick(), Journal::new(start.input));
        inputs.iter().for_each(|input| journal.push(input));
        let mut snapshots = Snapshots::new(first, &start.state);
        for later in later.iter().filter(|later| (first + 1..=journal.end()).contains(&later.input.tick())) {
            snapshots.put(later.input.tick(), 0, &later.state);
        }
        Self { journal, snapshots, changes, marks: Vec::new(), revision: 0, newest_era: 0 }
    }

    /// The earliest tick that can be reached.
    pub(super) fn start(&self) -> u64 {
        self.snapshots.before(0).tick
    }

    /// One past the last input.
    pub(super) fn end(&self) -> u64 {
        self.journal.end()
    }

    pub(super) fn bytes(&self) -> usize {
        self.snapshots.bytes() + self.journal.bytes() + size_of_val(&*self.changes) + size_of_val(&*self.marks)
    }

    pub(super) fn new_era(&mut self) -> Era {
        self.newest_era += 1;
        self.newest_era
    }

    pub(super) fn mark(&mut self, tick: u64, kind: MarkKind) {
        self.marks.retain(|mark| mark.tick != tick || discriminant(&mark.kind) != discriminant(&kind));
        self.marks.insert(self.marks.partition_point(|mark| mark.tick <= tick), Mark { tick, kind });
    }

    /// Adds a change, after any others at `tick`. A tweak takes the place of what it overrides, from there on.
    pub(super) fn add(&mut self, tick: u64, change: Change) {
        if let Change::Tweak { id: tweaked, .. } = change {
            self.changes.retain(|(at, old)| *at < tick || !matches!(old, Change::Tweak { id, .. } if *id == tweaked));
        }
        self.revision += u64::from(tick < self.end());
        self.changes.insert(self.changes.partition_point(|(at, _)| *at <= tick), (tick, change));
    }

    /// The changes made at `tick` and after.
    pub(super) fn changes_from(&self, tick: u64) -> &[(u64, Change)] {
        &self.changes[self.changes.partition_point(|(at, _)| *at < tick)..]
    }

    /// The tweaks in force at `tick`.
    pub(super) fn overrides(&self, tick: u64) -> BTreeMap<TweakId, Value> {
        let mut overrides = BTreeMap::new();
        for (_, change) in self.changes.iter().take_while(|(at, _)| *at <= tick) {
            match *change {
                Change::Tweak { id, value: Some(value) } => _ = overrides.insert(id, value),
                Change::Tweak { id, value: None } => _ = overrides.remove(&id),
                _ => {}
            }
        }
        overrides
    }

    /// Drops all that comes after the state at `tick`.
    pub(super) fn truncate(&mut self, tick: u64) {
        if tick < self.end() {
            self.journal.truncate(tick);
            self.snapshots.remove(tick + 1.., None);
            self.changes.retain(|(at, _)| *at <= tick);
            self.marks.retain(|mark| mark.tick <= tick);
            self.revision += 1;
        }
    }

    /// Drops all that is not needed to reach `tick` and after.
    pub(super) fn forget(&mut self, tick: u64) {
        let start = self.snapshots.before(tick).tick;
        if start > self.start() {
            self.changes = self.changes_for(start, u64::MAX);
            self.snapshots.remove(..start, None);
            self.journal.forget(start);
            self.marks.retain(|mark| mark.tick >= start);
        }
    }

    /// Thins the snapshots to fit the [`BUDGET`], sparing those near `focus`.
    pub(super) fn fit(&mut self, focus: u64) {
        // The slack is for the input that arrives before the next snapshot.
        let others = self.bytes() - self.snapshots.bytes() + BUDGET / 256;
        self.snapshots.thin(BUDGET.saturating_sub(others), focus);
    }

    /// The snapshot from which `tick` is reached.
    pub(super) fn snapshot(&self, tick: u64) -> Snapshot {
        let saved = self.snapshots.before(tick);
        Snapshot { input: self.journal.expected(saved.tick), state: saved.state().into() }
    }

    /// The ticks of the era in which `tick` lies.
    pub(super) fn era_around(&self, tick: u64) -> Range<u64> {
        let (earlier, later) = self.snapshots.all().split_at(self.snapshots.index(tick));
        let start = earlier.iter().rev().take_while(|saved| saved.era == later[0].era).last().unwrap_or(&later[0]);
        start.tick..later.iter().find(|saved| saved.era != later[0].era).map_or(self.end(), |saved| saved.tick)
    }

    pub(super) fn stretch(&self, ticks: Range<u64>) -> Stretch {
        let (start, end) = (self.snapshot(ticks.start), ticks.end.min(self.end()));
        let first = start.input.tick();
        let era = self.snapshots.before(first).era;
        // The state at a reload is the new code's, so the stretch that ends there does not lead to it.
        let is_inside = |tick, of| tick > first && (tick < end || tick == end && of == era);
        let later: Vec<_> = self.snapshots.all().iter().filter(|saved| is_inside(saved.tick, saved.era)).collect();
        let size = later.last().map_or(0, |last| last.state().len()).max(start.state.len());
        let step = (later.len() * size).div_ceil(STRETCH_BUDGET).max(1);
        Stretch {
            inputs: self.journal.inputs(first..end).collect(),
            changes: self.changes_for(first, end),
            snapshots: later.iter().rev().step_by(step).rev().map(|saved| self.snapshot(saved.tick)).collect(),
            start,
        }
    }

    /// The changes that it takes to go from the snapshot at `start` to the state at `end`.
    fn changes_for(&self, start: u64, end: u64) -> Vec<(u64, Change)> {
        let tweaks = self.overrides(start).into_iter();
        let tweaks = tweaks.map(|(id, value)| (start, Change::Tweak { id, value: Some(value) }));
        tweaks.chain(self.changes_from(start + 1).iter().take_while(|(at, _)| *at <= end).cloned()).collect()
    }
}
