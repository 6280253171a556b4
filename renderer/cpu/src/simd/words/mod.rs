//! The same 32 bytes as eight words or floats, which is how triangles see them.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "aarch64")]
mod neon;
mod scalar;
#[cfg(target_arch = "x86_64")]
mod sse2;

use super::Vector;
use bytemuck::{Pod, cast};
use std::array::from_fn;

/// Only operations that IEEE 754 defines to the bit are here. No float is ever NaN, since a sound triangle's sums are
/// finite. Processors differ on whether the lesser of 0 and −0 has a sign, so no caller may depend on it.
///
/// All of them work on registers alone. What they compute is used as an index only through checked slices.
pub(crate) trait Words: Vector {
    /// Wraps around.
    fn add_words(self, other: Self) -> Self;
    fn shift_up<const BITS: i32>(self) -> Self;
    /// Keeps the sign.
    fn shift_down<const BITS: i32>(self) -> Self;
    /// The sign of each word, the first word's lowest.
    fn signs(self) -> u8;
    fn add_floats(self, other: Self) -> Self;
    fn multiply(self, other: Self) -> Self;
    fn divide(self, other: Self) -> Self;
    fn min_floats(self, other: Self) -> Self;
    fn max_floats(self, other: Self) -> Self;
    /// All ones where a float is less than `other`'s, and 0 elsewhere.
    fn less(self, other: Self) -> Self;
    /// The whole part of each float, which must fit a word.
    fn truncate(self) -> Self;

    #[inline(always)]
    fn of<T: Pod>(lanes: [T; 8]) -> Self {
        Self::load(&cast(lanes))
    }

    #[inline(always)]
    fn all<T: Pod>(lane: T) -> Self {
        Self::of([lane; 8])
    }

    #[inline(always)]
    fn words(self) -> [i32; 8] {
        cast(self.bytes())
    }

    /// The least of eight floats that are not below zero, and so are in the order of their bits.
    #[inline(always)]
    fn least(self) -> f32 {
        cast(self.words().into_iter().fold(i32::MAX, i32::min))
    }

    /// A word for each of eight bytes, the first lowest.
    #[inline(always)]
    fn spread(bytes: u64) -> Self {
        Self::of(bytes.to_le_bytes().map(u32::from))
    }

    /// The lowest byte of each word, the first lowest.
    #[inline(always)]
    fn low_bytes(self) -> u64 {
        u64::from_le_bytes(self.words().map(|word| word as u8))
    }

    /// The low bytes and the high bytes of 32 words that are all below 65,536.
    #[inline(always)]
    fn split(vectors: [Self; 4]) -> [[u8; 32]; 2] {
        let words: [u32; 32] = cast(vectors.map(Self::words));
        [from_fn(|lane| words[lane] as u8), from_fn(|lane| (words[lane] >> 8) as u8)]
    }

    /// Where the texels at columns `u` and rows `v` of level 0 are in each one's `mip` level, which is clamped here.
    #[inline(always)]
    fn locate(u: Self, v: Self, mip: Self, last_level: i32, stride: i32) -> Self {
        let (u, v, mip) = (u.words(), v.words(), mip.words());
        Self::of::<i32>(from_fn(|lane| {
            let mip = mip[lane].max(0).min(last_level) as u32;
            v[lane].wrapping_shr(mip).wrapping_mul(stride).wrapping_add(u[lane].wrapping_shr(mip))
        }))
    }
}
