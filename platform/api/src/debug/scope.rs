//! Named stretches of time, for the profiler.

use super::probe;
use crate::seam::{Reply, Topic};
use bytemuck::{Pod, Zeroable};
use std::marker::PhantomData;

/// The most scopes timed in one tick or one frame.
const MAX_SCOPES: usize = 1 << 14;

/// Times the rest of the enclosing block under a name, while the profiler is open.
///
/// A tick or a frame keeps its first 16,384 scopes.
#[macro_export]
macro_rules! scope {
    ($name:expr) => {
        let _timer = $crate::debug::expansion::Timer::start($name);
    };
}

/// The host's clock, in a unit of its own. Its readings go straight back to the host, so no game can depend on them.
pub type Clock = extern "C" fn() -> u64;

/// One run of a [`scope!`](crate::scope).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scope {
    /// The host's own copy of its name.
    pub name: &'static str,
    /// What the [`Clock`] said as it began.
    pub start: u64,
    /// What the clock said as it ended.
    pub end: u64,
    /// How many of the game's scopes are around it.
    pub depth: u32,
}

/// A [`Scope`] as it crosses the seam. Encoding CBOR would take several times as long as the timing does.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Span {
    pub start: u64,
    pub end: u64,
    pub name: u32,
    pub depth: u32,
}

pub(super) struct Stopwatch {
    clock: Clock,
    names: Vec<&'static str>,
    spans: Vec<Span>,
    depth: u32,
}

impl Stopwatch {
    pub fn new(clock: Clock) -> Self {
        Self { clock, names: Vec::new(), spans: Vec::new(), depth: 0 }
    }

    #[inline]
    fn open(&mut self, name: &'static str) -> Option<usize> {
        if self.spans.len() == MAX_SCOPES {
            return None;
        }
        // A scope in a loop is nearly always among the last few names.
        let name = self.names.iter().rposition(|known| std::ptr::eq(*known, name)).unwrap_or_else(|| {
            self.names.push(name);
            self.names.len() - 1
        });
        let start = (self.clock)();
        self.spans.push(Span { start, end: start, name: name as u32, depth: self.depth });
        self.depth += 1;
        Some(self.spans.len() - 1)
    }

    #[inline]
    fn close(&mut self, place: usize) {
        if let Some(span) = self.spans.get_mut(place) {
            (span.end, self.depth) = ((self.clock)(), span.depth);
        }
    }

    /// Sends the scopes so far, and forgets them.
    pub fn send(&mut self, reply: &Reply) {
        for name in self.names.drain(..) {
            reply.send(Topic::SCOPE_NAME, name.as_bytes());
        }
        reply.send(Topic::SCOPES, bytemuck::cast_slice(&self.spans));
        self.spans.clear();
        self.depth = 0;
    }
}

/// An open [`scope!`](crate::scope), which ends when this is dropped. It stays on its thread.
pub struct Timer(Option<usize>, PhantomData<*const ()>);

impl Timer {
    /// Opens a scope.
    #[inline]
    pub fn start(name: &'static str) -> Self {
        Self(if probe::IS_TIMING.get() { open(name) } else { None }, PhantomData)
    }
}

impl Drop for Timer {
    #[inline]
    fn drop(&mut self) {
        if let Some(place) = self.0 {
            close(place);
        }
    }
}

#[inline(never)]
fn open(name: &'static str) -> Option<usize> {
    probe::with(|probe| probe.stopwatch.as_mut()?.open(name)).flatten()
}

#[inline(never)]
fn close(place: usize) {
    probe::with(|probe| probe.stopwatch.as_mut().map(|stopwatch| stopwatch.close(place)));
}
