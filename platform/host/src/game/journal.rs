//! A saved state and the input of every tick since, from which any state in between can be made again.

use rushlight_api::Input;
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

pub(super) struct Journal {
    snapshot: Snapshot,
    /// For each tick, the number of words in which its input differs from the expected one, and then the index and
    /// bytes of each. A tick in which the player does nothing new costs one byte.
    changes: Vec<u8>,
    /// The next input, if nothing happens.
    expected: Input,
}

impl Journal {
    pub(super) fn new(snapshot: Snapshot) -> Self {
        Self { expected: snapshot.input, snapshot, changes: Vec::new() }
    }

    pub(super) fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// Adds the input of the next tick.
    pub(super) fn push(&mut self, input: &Input) {
        let count = self.changes.len();
        self.changes.push(0);
        let [new, old] = [input, &self.expected].map(|input| bytemuck::bytes_of(input).chunks(WORD));
        for (index, (word, _)) in new.zip(old).enumerate().filter(|(_, (new, old))| new != old) {
            self.changes[count] += 1;
            self.changes.push(index as u8);
            self.changes.extend(word);
        }
        self.expected = *input;
        self.expected.advance();
    }

    /// The inputs since the snapshot, bit for bit.
    pub(super) fn inputs(&self) -> impl Iterator<Item = Input> {
        let (mut rest, mut next) = (self.changes.as_slice(), self.snapshot.input);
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
    use rushlight_api::{Key, Random, Vec2};

    fn empty(input: Input) -> Journal {
        Journal::new(Snapshot { input, state: Arc::default() })
    }

    #[test]
    fn any_input_comes_back_exactly() {
        let (mut random, mut input) = (Random::new(5), Input::new(60, 9));
        let (mut journal, mut pushed) = (empty(input), Vec::new());
        for _ in 0..2000 {
            for _ in 0..random.below(4) {
                let point = Vec2::new(random.below(640) as f32 / 3.0, -(random.below(360) as f32));
                match random.below(6) {
                    0 => input.set_pointer(point),
                    1 => input.move_mouse(point),
                    2 => input.set_focus(random.below(4) > 0),
                    3 => _ = input.type_character('語'),
                    _ => input.set(Key::ALL[random.below(Key::ALL.len() as u32) as usize], random.below(2) == 0),
                }
            }
            journal.push(&input);
            pushed.push(input);
            input.advance();
        }
        assert!(journal.inputs().eq(pushed));
    }

    #[test]
    fn holding_a_key_costs_a_byte_a_tick() {
        let mut input = Input::new(60, 9);
        input.set(Key::D, true);
        let mut journal = empty(input);
        for _ in 0..600 {
            journal.push(&input);
            input.advance();
        }
        assert_eq!(journal.changes.len(), 600);
    }
}
