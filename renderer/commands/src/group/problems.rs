//! Who pushed what, and telling them once about each mistake.

use super::RenderGroup;
use crate::art::TextRange;
use crate::buffer::{CommandBuffer, Place};
use crate::handle::{Handle, Name};
use crate::hash::{self, QuickMap};
use std::panic::Location;

pub(super) const BAD_POSITION: &str = "a position or size is NaN or beyond ±16 million, so this is not drawn";

/// A game that builds a new wrong name every frame must not fill the memory.
const MAX_PROBLEMS: usize = 1_000;

/// The line of game code behind a call.
#[derive(Clone, Copy, Debug)]
pub(super) struct Caller(pub &'static Location<'static>);

impl Caller {
    #[track_caller]
    #[inline]
    pub fn here() -> Self {
        Self(Location::caller())
    }

    #[inline]
    fn address(self) -> usize {
        std::ptr::from_ref(self.0).addr()
    }
}

/// Numbers the callers, and copies each into the buffer so that the host needs no pointer into the game.
#[derive(Default)]
pub(super) struct Places {
    numbers: QuickMap<usize, u32>,
    /// Most commands come from the same line as the one before.
    last: (usize, u32),
}

impl Places {
    #[inline]
    pub fn number(&mut self, caller: Caller, buffer: &mut CommandBuffer) -> u32 {
        if self.last.0 != caller.address() {
            self.look_up(caller, buffer);
        }
        self.last.1
    }

    fn look_up(&mut self, caller: Caller, buffer: &mut CommandBuffer) {
        let number = self.numbers.entry(caller.address()).or_insert_with(|| {
            let name = caller.0.file().as_bytes();
            let file = TextRange { start: buffer.text.len() as u32, length: name.len() as u32 };
            buffer.text.extend_from_slice(name);
            buffer.places.push(Place { file, line: caller.0.line(), column: caller.0.column() });
            buffer.places.len() as u32 - 1
        });
        self.last = (caller.address(), *number);
    }
}

#[derive(Default)]
pub(super) struct Problems {
    seen: QuickMap<u64, ()>,
    pub pending: Vec<String>,
}

impl Problems {
    pub fn once(&mut self, key: u64, message: impl FnOnce() -> String) {
        if self.seen.len() < MAX_PROBLEMS && self.seen.insert(key, ()).is_none() {
            self.pending.push(message());
        }
    }
}

impl RenderGroup<'_> {
    #[cold]
    pub(super) fn report(&mut self, caller: Caller, message: &str) {
        let key = hash::mix(Handle::new(message).bits(), caller.address() as u64);
        self.store.problems.once(key, || format!("{}:{}: {message}", caller.0.file(), caller.0.line()));
    }

    /// Reports that there is no `kind` of asset called `name`, and suggests the nearest of `known`.
    #[cold]
    pub(super) fn report_unknown(
        &mut self,
        caller: Caller,
        kind: &str,
        name: Name,
        known: impl Iterator<Item = TextRange>,
    ) {
        let art = self.art;
        self.store.problems.once(hash::mix(Handle::new(kind).bits(), name.handle().bits()), || {
            let place = format!("{}:{}", caller.0.file(), caller.0.line());
            let Some(text) = name.text() else {
                let bits = name.handle().bits();
                return format!("{place}: no {kind} has the handle {bits:#018x}; was its file renamed or removed?");
            };
            // A forgotten folder or suffix is as common as a slip of the finger.
            let distance = |known: &&str| {
                let stem = known.rsplit('/').next().unwrap_or(known);
                let slips = strsim::osa_distance(text, known).min(strsim::osa_distance(text, stem) + 1);
                (if known.contains(text) { slips.min(2) } else { slips }, slips)
            };
            match known.map(|range| art.text(range)).min_by_key(distance) {
                Some(nearest) => format!("{place}: there is no {kind} named {text:?}; did you mean {nearest:?}?"),
                None => format!("{place}: there is no {kind} named {text:?}; put one in the game's data folder"),
            }
        });
    }
}
