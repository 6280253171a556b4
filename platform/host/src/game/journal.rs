//! The input of every tick, in about a byte each.

use rushlight_api::Input;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

/// A game's state as CBOR, as it was just before a tick.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Snapshot {
    /// That tick's input as far as it was known, which holds the tick's number and the run's seed.
    pub input: Input,
    pub state: Arc<[u8]>,
}

/// An input is compared in words of this many bytes.
const WORD: usize = 4;
const _: () = assert!(size_of::<Input>().is_multiple_of(WORD) && size_of::<Input>() / WORD <= u8::MAX as usize);

/// Finding a tick means reading from the start of its page.
const PAGE: u64 = 256;

pub(super) struct Journal {
    pages: VecDeque<Page>,
    ticks: Range<u64>,
    /// The next input, if nothing happens.
    expected: Input,
}

struct Page {
    expected: Input,
    /// For each tick, the number of words in which its input differs from the expected one, and then the index and
    /// bytes of each. A tick in which the player does nothing new costs one byte.
    changes: Vec<u8>,
}

impl Journal {
    pub(super) fn new(expected: Input) -> Self {
        Self { pages: VecDeque::new(), ticks: expected.tick()..expected.tick(), expected }
    }

    /// One past the last tick.
    pub(super) fn end(&self) -> u64 {
        self.ticks.end
    }

    pub(super) fn bytes(&self) -> usize {
        self.pages.iter().map(|page| size_of::<Page>() + page.changes.capacity()).sum()
    }

    /// Adds the input of the next tick.
    pub(super) fn push(&mut self, input: &Input) {
        let page = self.page_of(self.ticks.end);
        if page == self.pages.len() {
            self.pages.push_back(Page { expected: self.expected, changes: Vec::new() });
        }
        let changes = &mut self.pages[page].changes;
        let count = changes.len();
        changes.push(0);
        let [new, old] = [input, &self.expected].map(|input| bytemuck::bytes_of(input).chunks(WORD));
        for (index, (word, _)) in new.zip(old).enumerate().filter(|(_, (new, old))| new != old) {
            changes[count] += 1;
            changes.push(index as u8);
            changes.extend(word);
        }
        self.expected = *input;
        self.expected.advance();
        self.ticks.end += 1;
    }

    /// The inputs of those of `ticks` that it has, bit for bit.
    pub(super) fn inputs(&self, ticks: Range<u64>) -> impl Iterator<Item = Input> {
        let start = ticks.start.clamp(self.ticks.start, self.ticks.end);
        let inputs = self.pages.range(self.page_of(start)..).flat_map(Page::inputs);
        inputs.skip(((start - self.ticks.start) % PAGE) as usize).take(ticks.end.saturating_sub(start) as usize)
    }

    /// The input that `tick` would have had if the player had done nothing new.
    pub(super) fn expected(&self, tick: u64) -> Input {
        if tick >= self.ticks.end {
            return self.expected;
        }
        let before = self.inputs(tick.saturating_sub(1)..tick).next();
        before.map_or(self.pages[0].expected, |mut input| {
            input.advance();
            input
        })
    }

    /// Drops the inputs of `tick` and after.
    pub(super) fn truncate(&mut self, tick: u64) {
        if tick < self.ticks.end {
            let page = self.page_of(tick);
            let start = self.ticks.start + page as u64 * PAGE;
            let kept: Vec<_> = self.inputs(start..tick).collect();
            (self.expected, self.ticks.end) = (self.pages[page].expected, start);
            self.pages.truncate(page);
            kept.iter().for_each(|input| self.push(input));
        }
    }

    /// Drops the pages that end by `tick`.
    pub(super) fn forget(&mut self, tick: u64) {
        let count = self.page_of(tick.min(self.ticks.end));
        self.pages.drain(..count);
        self.ticks.start += count as u64 * PAGE;
    }

    fn page_of(&self, tick: u64) -> usize {
        (tick.saturating_sub(self.ticks.start) / PAGE) as usize
    }
}

impl Page {
    fn inputs(&self) -> impl Iterator<Item = Input> {
        let (mut rest, mut next) = (self.changes.as_slice(), self.expected);
        std::iter::from_fn(move || {
            let count = usize::from(*rest.split_off_first()?);
            for change in rest.split_off(..count * (1 + WORD))?.chunks(1 + WORD) {
                let at = usize::from(change[0]) * WORD;
                bytemuck::bytes_of_mut(&mut next)[at..at + WORD].copy_from_slice(&change[1..]);
            }
            let input = next;
            next.advance();
            Some(input)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::monkey;
    use rushlight_api::Key;

    #[test]
    fn any_input_comes_back_exactly() {
        let first = Input::new(60, 9);
        let (mut journal, pushed) = (Journal::new(first), monkey::inputs(first, 2000));
        pushed.iter().for_each(|input| journal.push(input));
        assert!(journal.inputs(0..2000).eq(pushed.iter().copied()));

        journal.forget(600);
        for end in [1999, 1025, 1024, 700, 512] {
            journal.truncate(end as u64);
            assert!(journal.inputs(513..u64::MAX).eq(pushed[..end].iter().copied().skip(513)));
            let mut expected = pushed[end - 1];
            expected.advance();
            assert_eq!((journal.end(), journal.expected(end as u64)), (end as u64, expected));
        }
    }

    #[test]
    fn holding_a_key_costs_a_byte_a_tick() {
        let mut input = Input::new(60, 9);
        input.set(Key::D, true);
        let mut journal = Journal::new(input);
        for _ in 0..600 {
            journal.push(&input);
            input.advance();
        }
        assert_eq!(journal.pages.iter().map(|page| page.changes.len()).sum::<usize>(), 600);
    }
}
