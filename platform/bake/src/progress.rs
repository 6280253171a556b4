//! Tells how far a bake has got.

use crate::parallel;
use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};

/// How far one stage of a bake has got. A stage with nothing to do is never reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done.
    pub stage: Stage,
    /// The files that are finished. Threads may report out of order.
    pub done: usize,
    /// The files of this stage.
    pub total: usize,
}

/// The slow parts of a bake, in order. Each displays as a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Stage {
    /// Files are read and decoded.
    Reading,
    /// Colours are counted and reduced, to derive palettes.
    Coloring,
    /// Colours are matched and frames trimmed.
    Cutting,
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Reading => "reading",
            Self::Coloring => "colouring",
            Self::Cutting => "cutting",
        })
    }
}

/// Runs jobs, and counts them aloud.
#[derive(Clone, Copy)]
pub(crate) struct Meter<'a>(pub &'a (dyn Fn(Progress) + Sync));

impl Meter<'_> {
    /// As [`parallel::map`].
    pub fn map<T: Sync, S: Default, R: Send>(
        self,
        stage: Stage,
        items: &[T],
        job: impl Fn(&T, &mut S) -> R + Sync,
    ) -> Vec<R> {
        let done = AtomicUsize::new(0);
        parallel::map(items, |item, scratch| {
            let result = job(item, scratch);
            self.0(Progress { stage, done: done.fetch_add(1, Ordering::Relaxed) + 1, total: items.len() });
            result
        })
    }
}
