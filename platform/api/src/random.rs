//! Random numbers that replay.

use crate::Vec2;
use serde::{Deserialize, Serialize};
use std::ops::{Range, RangeInclusive};

/// A SplitMix64 generator. Take a tick's from [`Input::random`](crate::Input::random), or keep one in the state.
///
/// A seed gives the same numbers on every machine and in every release.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Random(u64);

impl Random {
    /// The generator that starts from `seed`.
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The next 64 bits.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// A whole number from 0 up to, but not including, `bound`. It is 0 if `bound` is.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.bits()) * u128::from(bound)) >> 64) as u32
    }

    /// A number from 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    /// A number between the ends of `range`. For whole numbers, see [`between`](Self::between).
    pub fn range(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.unit()
    }

    /// True with this probability, from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// A whole number in `range`, as a die gives `1..=6`. An empty range gives its start.
    pub fn between(&mut self, range: RangeInclusive<i32>) -> i32 {
        let (low, high) = (i64::from(*range.start()), i64::from(*range.end()));
        let count = (high - low + 1).max(0) as u128;
        (low + ((u128::from(self.bits()) * count) >> 64) as i64) as i32
    }

    /// One of `items`, unless there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// Puts `items` in any order, each as likely as another.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    /// A vector of length 1, at any angle.
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.unit() * std::f32::consts::TAU)
    }
}

#[cfg(test)]
mod tests {
    use super::Random;

    #[test]
    fn it_gives_the_published_splitmix64_sequence() {
        let mut random = Random::new(1_234_567);
        let expected = [6_457_827_717_110_365_317, 3_203_168_211_198_807_973, 9_817_491_932_198_370_423];
        assert_eq!(expected.map(|_| random.bits()), expected);
    }

    #[test]
    fn dice_picks_and_shuffles_reach_every_outcome() {
        let mut random = Random::new(7);
        let seen: crate::OrderedSet<i32> = (0..200).map(|_| random.between(-2..=2)).collect();
        assert!(seen.into_iter().eq(-2..=2));
        let seen: crate::OrderedSet<_> = (0..200).filter_map(|_| random.pick(&[1, 2, 3])).collect();
        assert_eq!((seen.len(), random.pick::<u8>(&[])), (3, None));
        let shuffled = |_| {
            let mut items = [1, 2, 3];
            random.shuffle(&mut items);
            items
        };
        assert_eq!((0..200).map(shuffled).collect::<crate::OrderedSet<_>>().len(), 6);
    }

    #[test]
    fn below_reaches_every_value_and_no_other() {
        let mut random = Random::new(7);
        let seen: crate::OrderedSet<u32> = (0..200).map(|_| random.below(6)).collect();
        assert!(seen.into_iter().eq(0..6));
    }
}
