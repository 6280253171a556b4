//! Words and floats on AVX2.

use super::Words;
use crate::simd::avx2::{Avx2, avx2};
use bytemuck::cast;
use std::arch::x86_64::*;

macro_rules! lanewise {
    ($($name:ident: $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(cast(avx2!($intrinsic(cast(self.0), cast(other.0)))))
        }
    )*};
}

impl Words for Avx2 {
    lanewise! {
        add_words: _mm256_add_epi32;
        add_floats: _mm256_add_ps;
        multiply: _mm256_mul_ps;
        divide: _mm256_div_ps;
        min_floats: _mm256_min_ps;
        max_floats: _mm256_max_ps;
    }

    #[inline(always)]
    fn shift_up<const BITS: i32>(self) -> Self {
        Self(avx2!(_mm256_slli_epi32::<BITS>(self.0)))
    }

    #[inline(always)]
    fn shift_down<const BITS: i32>(self) -> Self {
        Self(avx2!(_mm256_srai_epi32::<BITS>(self.0)))
    }

    #[inline(always)]
    fn signs(self) -> u8 {
        avx2!(_mm256_movemask_ps(cast(self.0))) as u8
    }

    #[inline(always)]
    fn less(self, other: Self) -> Self {
        Self(cast(avx2!(_mm256_cmp_ps::<_CMP_LT_OQ>(cast(self.0), cast(other.0)))))
    }

    #[inline(always)]
    fn truncate(self) -> Self {
        Self(avx2!(_mm256_cvttps_epi32(cast(self.0))))
    }

    #[inline(always)]
    fn least(self) -> f32 {
        cast(avx2!({
            let four = _mm_min_epi32(_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            let two = _mm_min_epi32(four, _mm_shuffle_epi32::<0b1110>(four));
            _mm_cvtsi128_si32(_mm_min_epi32(two, _mm_shuffle_epi32::<0b01>(two)))
        }))
    }

    #[inline(always)]
    fn spread(bytes: u64) -> Self {
        Self(avx2!(_mm256_cvtepu8_epi32(_mm_cvtsi64_si128(bytes.cast_signed()))))
    }

    #[inline(always)]
    fn low_bytes(self) -> u64 {
        avx2!({
            let bytes = _mm256_shuffle_epi8(self.0, _mm256_set1_epi32(0x0c08_0400));
            let joined = _mm_unpacklo_epi32(_mm256_castsi256_si128(bytes), _mm256_extracti128_si256::<1>(bytes));
            _mm_cvtsi128_si64(joined).cast_unsigned()
        })
    }

    #[inline(always)]
    fn split([a, b, c, d]: [Self; 4]) -> [[u8; 32]; 2] {
        avx2!({
            let (first, second) = (_mm256_packus_epi32(a.0, b.0), _mm256_packus_epi32(c.0, d.0));
            let byte = _mm256_set1_epi16(255);
            let low = _mm256_packus_epi16(_mm256_and_si256(first, byte), _mm256_and_si256(second, byte));
            let high = _mm256_packus_epi16(_mm256_srli_epi16::<8>(first), _mm256_srli_epi16::<8>(second));
            // Packing works within each half of a vector, which leaves the groups of four out of order.
            let order = cast([0, 4, 1, 5, 2, 6, 3, 7]);
            cast([_mm256_permutevar8x32_epi32(low, order), _mm256_permutevar8x32_epi32(high, order)])
        })
    }

    #[inline(always)]
    fn locate(u: Self, v: Self, mip: Self, last_level: i32, stride: i32) -> Self {
        Self(avx2!({
            let mip = _mm256_min_epi32(_mm256_max_epi32(mip.0, _mm256_setzero_si256()), Self::all(last_level).0);
            let rows = _mm256_mullo_epi32(_mm256_srlv_epi32(v.0, mip), Self::all(stride).0);
            _mm256_add_epi32(rows, _mm256_srlv_epi32(u.0, mip))
        }))
    }
}
