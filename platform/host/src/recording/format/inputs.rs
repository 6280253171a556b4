//! Each tick's input as its difference from the tick before.
//!
//! An input is taken as a row of 32-bit words, of any length, so that fields can be appended to `Input` without a new
//! version of the format. A tick costs one byte if nothing changed, and five to seven while the mouse moves.

use super::bytes::{put_number, take_number};
use rushlight_api::{Config, Input};
use rushlight_commands::raw::MAX_SIDE;

const WORDS: usize = size_of::<Input>() / 4;

/// The words that hold an input's size and its tick. A file stores neither.
const SIZE: usize = 0;
const TICK: [usize; 2] = [2, 3];

/// A tick starts with one of these, or else with one more than the number of word indices that follow.
const UNCHANGED: u64 = 0;
const SAME_WORDS: u64 = 1;

/// How a word changes, in the low two bits of a number.
const EXCLUSIVE_OR: u64 = 0;
const FLIP_BIT: u64 = 1;
const ADD_WHOLE: u64 = 2;
/// A pointer in a window enlarged 2, 3, 4 or 6 times is at a whole number of twelfths.
const ADD_TWELFTHS: u64 = 3;

pub(crate) type Words = [u32; WORDS];

/// The words of `input`, with its size and tick as zero.
pub(crate) fn to_words(input: &Input) -> Words {
    let mut words: Words = bytemuck::cast(*input);
    (words[SIZE], words[TICK[0]], words[TICK[1]]) = (0, 0, 0);
    words
}

/// The input that these words make for `tick`.
pub(crate) fn from_words(mut words: Words, tick: u64) -> Input {
    (words[SIZE], words[TICK[0]], words[TICK[1]]) = (size_of::<Input>() as u32, tick as u32, (tick >> 32) as u32);
    bytemuck::cast(words)
}

/// Whether its screen and tick rate are ones that a game may have.
pub(crate) fn is_playable(input: &Input) -> bool {
    [input.screen().x, input.screen().y].iter().all(|side| (1.0..=MAX_SIDE as f32).contains(side))
        && (1..=Config::MAX_TICK_RATE).contains(&input.tick_rate())
}

/// Why a tick could not be read.
#[derive(Debug, PartialEq)]
pub(super) enum Flaw {
    /// It ends early or makes no sense.
    Broken,
    /// It uses a word past the end of our `Input`.
    Newer,
}

/// What the writer and the reader both remember between ticks.
#[derive(Clone)]
pub(super) struct Coder {
    words: Words,
    /// The indices that were last listed.
    listed: Vec<usize>,
}

impl Default for Coder {
    fn default() -> Self {
        Self { words: [0; WORDS], listed: Vec::new() }
    }
}

impl Coder {
    pub(super) fn encode(&mut self, input: &Input, out: &mut Vec<u8>) {
        let words = to_words(input);
        let changed: Vec<usize> = (0..WORDS).filter(|&index| words[index] != self.words[index]).collect();
        if changed.is_empty() {
            return put_number(out, UNCHANGED);
        }
        // A word that is listed but unchanged costs a byte, and so does each index of a new list.
        if changed.iter().all(|index| self.listed.contains(index)) && self.listed.len() <= changed.len() * 2 {
            put_number(out, SAME_WORDS);
        } else {
            put_number(out, changed.len() as u64 + 1);
            changed.iter().for_each(|&index| put_number(out, index as u64));
            self.listed = changed;
        }
        self.listed.iter().for_each(|&index| put_number(out, shortest_step(self.words[index], words[index])));
        self.words = words;
    }

    pub(super) fn decode(&mut self, bytes: &mut &[u8], tick: u64) -> Result<Input, Flaw> {
        let mut number = || take_number(bytes).ok_or(Flaw::Broken);
        match number()? {
            UNCHANGED => return Ok(from_words(self.words, tick)),
            SAME_WORDS => {}
            count => {
                self.listed.clear();
                for _ in 1..count {
                    match number()? {
                        index if index >= WORDS as u64 => return Err(Flaw::Newer),
                        index if self.listed.last() >= Some(&(index as usize)) => return Err(Flaw::Broken),
                        index => self.listed.push(index as usize),
                    }
                }
            }
        }
        for &index in &self.listed {
            self.words[index] = apply(self.words[index], number()?).ok_or(Flaw::Broken)?;
        }
        Ok(from_words(self.words, tick))
    }
}

/// Tries each way to tell of a change, and keeps the smallest that gives back every bit.
fn shortest_step(old: u32, new: u32) -> u64 {
    let [from, to] = [old, new].map(|word| f64::from(f32::from_bits(word)));
    let signed = |steps: f64| u64::from(((steps as i32) << 1 ^ (steps as i32) >> 31) as u32);
    let plain = u64::from(old ^ new) << 2 | EXCLUSIVE_OR;
    let others = [
        u64::from((old ^ new).trailing_zeros()) << 2 | FLIP_BIT,
        signed(to - from) << 2 | ADD_WHOLE,
        signed((to * 12.0).round() - (from * 12.0).round()) << 2 | ADD_TWELFTHS,
    ];
    others.into_iter().filter(|&step| apply(old, step) == Some(new)).fold(plain, u64::min)
}

fn apply(old: u32, step: u64) -> Option<u32> {
    let amount = u32::try_from(step >> 2).ok()?;
    let (from, steps) = (f64::from(f32::from_bits(old)), f64::from((amount >> 1) as i32 ^ -((amount & 1) as i32)));
    // Processors disagree about the bits of a NaN.
    let finite = |number: f64| number.is_finite().then_some((number as f32).to_bits());
    match step & 3 {
        EXCLUSIVE_OR => Some(old ^ amount),
        FLIP_BIT => Some(old ^ 1u32.checked_shl(amount)?),
        ADD_WHOLE => finite(from + steps),
        _ => finite(((from * 12.0).round() + steps) / 12.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rushlight_api::{Key, PadButton, PadKind, PadState, Random, Stick, Vec2, math};

    fn size_of_round_trip(inputs: &[Input]) -> usize {
        let (mut writer, mut reader, mut bytes) = (Coder::default(), Coder::default(), Vec::new());
        inputs.iter().for_each(|input| writer.encode(input, &mut bytes));
        let mut rest = bytes.as_slice();
        for input in inputs {
            assert_eq!(bytemuck::bytes_of(&reader.decode(&mut rest, input.tick()).unwrap()), bytemuck::bytes_of(input));
        }
        assert!(rest.is_empty());
        bytes.len()
    }

    #[test]
    fn any_bits_come_back_exactly() {
        let (mut random, mut words) = (Random::new(3), [0; WORDS]);
        let odd = [0.0, -0.0, 1.0, -7.5, 1.0 / 3.0, f32::NAN, f32::INFINITY, f32::MAX, 1e-40].map(f32::to_bits);
        let next = |tick| {
            for _ in 0..random.below(4) {
                let choices = [random.bits() as u32, odd[random.below(9) as usize], 1 << random.below(32)];
                words[4 + random.below(6) as usize] = choices[random.below(3) as usize];
            }
            from_words(words, tick)
        };
        size_of_round_trip(&(u64::from(u32::MAX) - 9..).take(5000).map(next).collect::<Vec<_>>());
    }

    #[test]
    fn a_mouse_that_never_rests_costs_about_seven_bytes_a_tick() {
        let (mut random, mut input, mut at) = (Random::new(4), Input::new(60, 1), Vec2::new(900.0, 500.0));
        let next = |_| {
            input.advance();
            let by = Vec2::new(random.below(15) as f32 - 7.0, random.below(15) as f32 - 7.0);
            at += by;
            input.move_mouse(by);
            input.set_pointer(Vec2::new(at.x / 3.0, at.y / 3.0));
            input
        };
        assert!(size_of_round_trip(&(0..1000).map(next).collect::<Vec<_>>()) < 7500);
    }

    #[test]
    fn a_trembling_pad_costs_nothing_and_a_circling_stick_about_four_bytes_a_tick() {
        let size = |reach: f32| {
            let mut input = Input::new(60, 1);
            let next = |tick| {
                let angle = tick as f32 / 20.0;
                input.advance();
                input.set_stick(Stick::Left, Vec2::new(math::cos(angle), math::sin(angle)) * reach);
                input
            };
            size_of_round_trip(&(0..1000).map(next).collect::<Vec<_>>())
        };
        assert!(size(0.1) < 1030 && size(1.0) < 4500, "{} {}", size(0.1), size(1.0));
    }

    #[test]
    fn the_words_of_a_pad_stay_where_they_are() {
        let (mut input, mut state) = (Input::new(0, 0), PadState::new(PadKind::Switch));
        state.set(PadButton::East, true);
        state.set_button(PadButton::RightTrigger, 0.25);
        state.set_position(Stick::Right, Vec2::new(0.0, 1.0));
        input.set_pad(3, Some(state));
        let down = 1 << 1 | 1 << 21 | 1 << 23 | 1 << 29;
        assert_eq!(to_words(&input)[72..80], [down, down, 0, 1 << 1, 100 << 24, 3 << 16 | 25 << 8, 4, 0]);
    }

    /// Files hold these positions for good. New fields go after them.
    #[test]
    fn the_words_of_an_input_stay_where_they_are() {
        let mut input = Input::new(60, 7);
        input.advance();
        input.set(Key::A, true);
        input.set_screen(Vec2::new(1.0, 0.0));
        input.set_pointer(Vec2::new(2.0, 0.0));
        input.turn_wheel(Vec2::new(3.0, 0.0));
        input.move_mouse(Vec2::new(4.0, 0.0));
        input.type_character('a');
        input.set_focus(false);
        let used: Vec<_> = to_words(&input).into_iter().enumerate().filter(|&(_, word)| word != 0).collect();
        let [one, two, three, four] = [1.0, 2.0, 3.0, 4.0].map(f32::to_bits);
        let rest = [(36, one), (38, two), (40, three), (42, 1), (43, 1), (44, four), (46, 97)];
        assert_eq!(used, [&[(1, 60), (4, 7), (16, 1 << 4), (26, 1 << 4)], &rest[..]].concat());
        assert_eq!(from_words(to_words(&input), 1), input);
    }

    #[test]
    fn a_word_that_we_lack_is_from_a_newer_version() {
        assert_eq!(Coder::default().decode(&mut &[2, 0xff, 0x7f, 4][..], 0), Err(Flaw::Newer));
    }
}
