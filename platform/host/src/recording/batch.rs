//! Takes history out of a session, in pieces that can be sent to another thread.

use crate::data::Data;
use crate::game::change::Change;
use crate::game::journal::Snapshot;
use crate::game::library::Code;
use crate::game::session::Session;
use crate::game::timeline::{MarkKind, Stretch};
use rushlight_api::Input;
use std::ops::Range;

/// Ticks with no reload or restart among them.
pub(super) struct Batch {
    /// Without one, it goes on from the batch before.
    pub start: Option<Beginning>,
    pub inputs: Vec<Input>,
    pub changes: Vec<(u64, Change)>,
    pub snapshots: Vec<Snapshot>,
    /// The ticks below this one ended well.
    pub completed: u64,
    pub is_last: bool,
}

pub(super) struct Beginning {
    pub snapshot: Snapshot,
    pub is_break: bool,
    pub code: Code,
    pub data: Data,
}

/// The ticks before which the state was replaced, in order.
fn breaks(session: &Session) -> impl Iterator<Item = u64> {
    session
        .marks()
        .iter()
        .filter(|mark| matches!(mark.kind, MarkKind::Reload | MarkKind::Restart))
        .map(|mark| mark.tick)
}

/// The history of `ticks`. Unless it `goes_on` from an earlier batch, it starts at a snapshot, which may be sooner.
///
/// What stands at the very end (a change or a snapshot) may yet be added to, so it is left out unless this
/// `is_last`.
pub(super) fn take(session: &Session, ticks: Range<u64>, goes_on: bool, is_last: bool) -> Vec<Batch> {
    let mut edges: Vec<u64> = breaks(session).filter(|&tick| tick > ticks.start && tick <= ticks.end).collect();
    edges.dedup();
    let starts = std::iter::once(ticks.start).chain(edges.iter().copied());
    let ends = edges.iter().copied().chain([ticks.end]);
    let batch = |(index, (first, end)): (usize, (u64, u64))| {
        let Stretch { start, mut inputs, mut changes, mut snapshots } = session.stretch(first..end);
        let (goes_on, is_last) = (goes_on && index == 0, is_last && index == edges.len());
        let kept = if goes_on { first } else { start.input.tick() }..end + u64::from(is_last);
        if goes_on {
            // A stretch leaves out the edits at its first tick, which its snapshot holds.
            changes = session.changes().iter().filter(|(tick, _)| kept.contains(tick)).cloned().collect();
            snapshots.insert(0, start.clone());
        }
        inputs.retain(|input| kept.contains(&input.tick()));
        changes.retain(|(tick, _)| kept.contains(tick));
        snapshots.retain(|snapshot| kept.contains(&snapshot.input.tick()));
        let start = (!goes_on).then(|| Beginning {
            is_break: breaks(session).any(|tick| tick == kept.start),
            snapshot: start,
            code: session.code().clone(),
            data: session.data().clone(),
        });
        Batch { start, inputs, changes, snapshots, completed: end.min(session.span().end), is_last }
    };
    starts.zip(ends).enumerate().map(batch).collect()
}
