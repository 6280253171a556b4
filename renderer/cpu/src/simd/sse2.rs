//! The vector layer on SSE2, as two halves.

use super::{Colors, Vector};
use bytemuck::cast;
use std::arch::x86_64::*;

#[derive(Clone, Copy)]
pub(super) struct Sse2(pub [__m128i; 2]);

/// Works out `$body` for each half of the named vectors.
macro_rules! halves {
    ($($name:ident = $vector:expr),* => $body:expr) => {
        // SAFETY: these intrinsics need only SSE2, which every x86-64 processor has.
        unsafe { [{ $(let $name = $vector.0[0];)* $body }, { $(let $name = $vector.0[1];)* $body }] }
    };
}
pub(super) use halves;

macro_rules! lanewise {
    ($($name:ident: $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(halves!(a = self, b = other => $intrinsic(a, b)))
        }
    )*};
}

impl Vector for Sse2 {
    /// The distances left and right, and the bits of a byte that come from the first.
    type Shift = (__m128i, __m128i, Self);

    lanewise! {
        and: _mm_and_si128;
        or: _mm_or_si128;
        add: _mm_add_epi8;
        add_saturating: _mm_adds_epu8;
        sub_saturating: _mm_subs_epu8;
        min: _mm_min_epu8;
        average: _mm_avg_epu8;
        equals: _mm_cmpeq_epi8;
    }

    #[inline(always)]
    fn load(bytes: &[u8; 32]) -> Self {
        Self(cast(*bytes))
    }

    #[inline(always)]
    fn bytes(self) -> [u8; 32] {
        cast(self.0)
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self(halves!(=> _mm_set1_epi8(byte.cast_signed())))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(halves!(a = self, b = other => _mm_andnot_si128(b, a)))
    }

    #[inline(always)]
    fn scale(self, other: Self) -> Self {
        Self(halves!(a = self, b = other => {
            // (x + 128) × 257 >> 16 is x / 255, rounded, for every product of two bytes.
            let (zero, half, factor) = (_mm_setzero_si128(), _mm_set1_epi16(128), _mm_set1_epi16(257));
            let low = _mm_mullo_epi16(_mm_unpacklo_epi8(a, zero), _mm_unpacklo_epi8(b, zero));
            let high = _mm_mullo_epi16(_mm_unpackhi_epi8(a, zero), _mm_unpackhi_epi8(b, zero));
            _mm_packus_epi16(
                _mm_mulhi_epu16(_mm_add_epi16(low, half), factor),
                _mm_mulhi_epu16(_mm_add_epi16(high, half), factor),
            )
        }))
    }

    #[inline(always)]
    fn any(self) -> bool {
        let either = self.or(Self([self.0[1], self.0[0]]));
        halves!(a = either.equals(Self::splat(0)) => _mm_movemask_epi8(a))[0] != 0xffff
    }

    #[inline(always)]
    fn top_bits(self) -> u32 {
        let [low, high] = halves!(a = self => _mm_movemask_epi8(a));
        (high << 16 | low).cast_unsigned()
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        let mask = Self(halves!(a = self => _mm_cmplt_epi8(a, _mm_setzero_si128())));
        set.and(mask).or(clear.without(mask))
    }

    #[inline(always)]
    fn shift(bits: u32) -> Self::Shift {
        (cast([u64::from(bits), 0]), cast([u64::from(8 - bits), 0]), Self::splat(255 << bits))
    }

    #[inline(always)]
    fn funnel(self, next: Self, (left, right, own): Self::Shift) -> Self {
        let (high, low) = (halves!(a = self => _mm_sll_epi16(a, left)), halves!(a = next => _mm_srl_epi16(a, right)));
        Self(high).and(own).or(Self(low).without(own))
    }

    #[inline(always)]
    fn alphas(self) -> Self {
        Self(halves!(a = self => {
            let once = _mm_srli_epi32::<24>(a);
            let twice = _mm_or_si128(once, _mm_slli_epi32::<8>(once));
            _mm_or_si128(twice, _mm_slli_epi32::<16>(twice))
        }))
    }

    #[inline(always)]
    fn widen(self, high: Self) -> [u16; 32] {
        cast(halves!(a = self, b = high => [_mm_unpacklo_epi8(a, b), _mm_unpackhi_epi8(a, b)]))
    }

    #[inline(always)]
    fn look_up(colors: &Colors, keys: &[u16; 8]) -> Self {
        // Keys are fetched two at a time, since loads are what limit this.
        let pair = |both: u32| [colors[both as usize & 0xffff], colors[both as usize >> 16]];
        Self(cast(cast::<_, [u32; 4]>(*keys).map(pair)))
    }
}
