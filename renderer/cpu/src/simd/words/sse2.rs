//! Words and floats on SSE2.

use super::Words;
use crate::simd::sse2::{Sse2, halves};
use bytemuck::cast;
use std::arch::x86_64::*;

macro_rules! lanewise {
    ($($name:ident: $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(cast(halves!(a = self, b = other => $intrinsic(cast(a), cast(b)))))
        }
    )*};
}

impl Words for Sse2 {
    lanewise! {
        add_words: _mm_add_epi32;
        add_floats: _mm_add_ps;
        multiply: _mm_mul_ps;
        divide: _mm_div_ps;
        min_floats: _mm_min_ps;
        max_floats: _mm_max_ps;
        less: _mm_cmplt_ps;
    }

    #[inline(always)]
    fn shift_up<const BITS: i32>(self) -> Self {
        Self(halves!(a = self => _mm_slli_epi32::<BITS>(a)))
    }

    #[inline(always)]
    fn shift_down<const BITS: i32>(self) -> Self {
        Self(halves!(a = self => _mm_srai_epi32::<BITS>(a)))
    }

    #[inline(always)]
    fn signs(self) -> u8 {
        let [low, high] = halves!(a = self => _mm_movemask_ps(cast(a)));
        (high << 4 | low) as u8
    }

    #[inline(always)]
    fn truncate(self) -> Self {
        Self(halves!(a = self => _mm_cvttps_epi32(cast(a))))
    }
}
