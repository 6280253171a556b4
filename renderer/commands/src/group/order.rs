//! The game's own say in sorting: aggregates and tags.

use super::RenderGroup;
use super::problems::Caller;
use crate::sort::{SortKey, Tag};

/// An aggregate that has begun.
pub(super) struct Aggregate {
    caller: Caller,
    key: Option<SortKey>,
    /// Begins that were refused for nesting. Their ends must not close this one.
    nested: u32,
}

impl RenderGroup<'_> {
    /// Starts an aggregate: all that is pushed until [`end_aggregate`](Self::end_aggregate) sorts as one thing, and
    /// stacks in the order of pushing. Its members must be all upright or all flat, and aggregates do not nest.
    #[track_caller]
    pub fn begin_aggregate(&mut self) {
        let caller = Caller::here();
        match &mut self.target.aggregate {
            Some(open) => {
                open.nested += 1;
                self.report(caller, "aggregates cannot nest; end the other one first");
            }
            none => *none = Some(Aggregate { caller, key: None, nested: 0 }),
        }
    }

    /// Ends the aggregate and returns its key, which can be kept and given to [`Draw::key`](crate::Draw::key) later.
    ///
    /// Upright members share the first one's y, flat members the union of their ranges, and all the highest top.
    #[track_caller]
    pub fn end_aggregate(&mut self) -> SortKey {
        let Some(open) = &mut self.target.aggregate else {
            self.report(Caller::here(), "end_aggregate has no begin_aggregate to match; remove it");
            return SortKey::default();
        };
        let key = open.key.unwrap_or_default();
        if open.nested > 0 {
            open.nested -= 1;
        } else {
            self.target.aggregate = None;
            self.store.queue.settle_members(|rank| rank.key = key);
        }
        key
    }

    /// A fresh tag, good for this frame, for [`Draw::over`](crate::Draw::over) and [`Draw::under`](crate::Draw::under).
    pub fn tag(&mut self) -> Tag {
        self.frame.tags = self.frame.tags.saturating_add(1);
        Tag(self.frame.tags)
    }

    /// Adds `key` to the open aggregate, and says whether there is one and it fits. Sprites that are off the screen
    /// count too, or an actor would change order as it left.
    #[inline]
    pub(super) fn join_aggregate(&mut self, key: SortKey, caller: Caller) -> bool {
        let Some(open) = &mut self.target.aggregate else { return false };
        let merged = open.key.map_or(Some(key), |so_far| so_far.merge(key));
        open.key = merged.or(open.key);
        if merged.is_none() {
            self.report(caller, "an aggregate cannot mix upright and flat sprites, so this one keeps its own key");
        }
        merged.is_some()
    }

    pub(super) fn close_aggregate(&mut self) {
        if let Some(Aggregate { caller, key, .. }) = self.target.aggregate.take() {
            self.report(caller, "this begin_aggregate is never ended; add an end_aggregate");
            self.store.queue.settle_members(|rank| rank.key = key.unwrap_or_default());
        }
    }
}
