//! The scopes of recent frames, nested and kept within a fixed amount of memory.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

/// Ten seconds at 60 Hz.
pub(super) const MAX_FRAMES: usize = 600;

/// In all frames together, which is 10 MB. Older frames go to make room.
pub(super) const MAX_SPANS: usize = 250_000;

/// In one frame. The longest are kept.
pub(super) const MAX_FRAME_SPANS: usize = 20_000;

const MAX_NAME_BYTES: usize = 80;

/// One run of a scope, in nanoseconds from any fixed moment.
#[derive(Clone, Copy, Debug)]
pub struct Timing<'a> {
    /// It is copied, so it may belong to code that is about to be unloaded.
    pub name: &'a str,
    /// When it began.
    pub start: u64,
    /// When it ended.
    pub end: u64,
    /// Whether the scope is in the game's code, and not the engine's.
    pub is_game: bool,
}

pub(super) struct Span {
    pub name: Arc<str>,
    pub start: u64,
    pub end: u64,
    pub depth: u32,
    pub is_game: bool,
}

impl Span {
    pub(super) fn time(&self) -> u64 {
        self.end - self.start
    }
}

pub(super) struct Frame {
    pub tick: u64,
    /// In order of their starts, each before those inside it.
    pub spans: Vec<Span>,
    /// The indices of those that are inside no other.
    outermost: Vec<u32>,
    /// How many were too many to keep.
    pub dropped: usize,
}

/// All the runs of one scope in a frame.
#[derive(Debug, PartialEq)]
pub(super) struct Total<'a> {
    pub name: &'a str,
    /// The outermost scope around its first run, which may be itself.
    pub family: &'a str,
    pub calls: usize,
    /// Counted once where it calls itself.
    pub time: u64,
    /// Less the scopes inside it.
    pub own_time: u64,
}

impl Frame {
    pub(super) fn outermost(&self) -> impl Iterator<Item = &Span> {
        self.outermost.iter().map(|&index| &self.spans[index as usize])
    }

    /// The time spent working, without the waits between scopes.
    pub(super) fn time(&self) -> u64 {
        self.outermost().map(Span::time).sum()
    }

    /// The costliest first.
    pub(super) fn totals(&self) -> Vec<Total<'_>> {
        let (mut totals, mut places) = (Vec::<Total>::new(), HashMap::new());
        let mut open: Vec<usize> = Vec::new();
        for span in &self.spans {
            open.truncate(span.depth as usize);
            let family = open.first().map_or(&*span.name, |&outermost| totals[outermost].name);
            let at = *places.entry(&*span.name).or_insert_with(|| {
                totals.push(Total { name: &span.name, family, calls: 0, time: 0, own_time: 0 });
                totals.len() - 1
            });
            totals[at].calls += 1;
            totals[at].time += if open.contains(&at) { 0 } else { span.time() };
            totals[at].own_time += span.time();
            if let Some(&parent) = open.last() {
                totals[parent].own_time -= span.time();
            }
            open.push(at);
        }
        totals.sort_by_key(|total| Reverse(total.time));
        totals
    }
}

#[derive(Default)]
pub(super) struct Frames {
    pub recent: VecDeque<Frame>,
    span_count: usize,
    names: HashSet<Arc<str>>,
}

impl Frames {
    pub(super) fn push(&mut self, tick: u64, mut timings: Vec<Timing>) {
        let dropped = timings.len().saturating_sub(MAX_FRAME_SPANS);
        if dropped > 0 {
            timings.select_nth_unstable_by_key(MAX_FRAME_SPANS, |scope| Reverse(scope.end.saturating_sub(scope.start)));
            timings.truncate(MAX_FRAME_SPANS);
        }
        timings.sort_by_key(|scope| (scope.start, Reverse(scope.end), scope.is_game));

        let (mut spans, mut outermost, mut ends) = (Vec::with_capacity(timings.len()), Vec::new(), Vec::new());
        for Timing { name, start, end, is_game } in timings {
            while ends.pop_if(|end| *end <= start).is_some() {}
            // Guards can be dropped out of order, but no viewer can show a scope that outlasts its parent.
            let end = end.clamp(start, ends.last().copied().unwrap_or(u64::MAX));
            if ends.is_empty() {
                outermost.push(spans.len() as u32);
            }
            spans.push(Span { name: self.intern(name), start, end, depth: ends.len() as u32, is_game });
            ends.push(end);
        }
        self.span_count += spans.len();
        self.recent.push_back(Frame { tick, spans, outermost, dropped });
        while self.recent.len() > MAX_FRAMES || self.span_count > MAX_SPANS {
            self.span_count -= self.recent.pop_front().map_or(0, |frame| frame.spans.len());
        }
        self.names.retain(|name| Arc::strong_count(name) > 1);
    }

    fn intern(&mut self, name: &str) -> Arc<str> {
        let name = &name[..name.floor_char_boundary(MAX_NAME_BYTES)];
        self.names.get(name).cloned().unwrap_or_else(|| {
            let name = Arc::<str>::from(name);
            self.names.insert(name.clone());
            name
        })
    }
}
