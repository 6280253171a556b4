//! Words and floats on NEON.

use super::Words;
use crate::simd::Vector;
use crate::simd::neon::{Neon, halves};
use std::arch::aarch64::*;

macro_rules! floatwise {
    ($($name:ident: $intrinsic:ident, $to_bytes:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(halves!(a = self, b = other => {
                $to_bytes($intrinsic(vreinterpretq_f32_u8(a), vreinterpretq_f32_u8(b)))
            }))
        }
    )*};
}

impl Words for Neon {
    floatwise! {
        add_floats: vaddq_f32, vreinterpretq_u8_f32;
        multiply: vmulq_f32, vreinterpretq_u8_f32;
        divide: vdivq_f32, vreinterpretq_u8_f32;
        min_floats: vminq_f32, vreinterpretq_u8_f32;
        max_floats: vmaxq_f32, vreinterpretq_u8_f32;
        less: vcltq_f32, vreinterpretq_u8_u32;
    }

    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        Self(halves!(a = self, b = other => {
            vreinterpretq_u8_s32(vaddq_s32(vreinterpretq_s32_u8(a), vreinterpretq_s32_u8(b)))
        }))
    }

    #[inline(always)]
    fn shift_up<const BITS: i32>(self) -> Self {
        Self(halves!(a = self => vreinterpretq_u8_s32(vshlq_n_s32::<BITS>(vreinterpretq_s32_u8(a)))))
    }

    #[inline(always)]
    fn shift_down<const BITS: i32>(self) -> Self {
        Self(halves!(a = self => vreinterpretq_u8_s32(vshrq_n_s32::<BITS>(vreinterpretq_s32_u8(a)))))
    }

    #[inline(always)]
    fn signs(self) -> u8 {
        let weighted = self.shift_down::<31>().and(Self::of([1u32, 2, 4, 8, 16, 32, 64, 128]));
        let [low, high] = halves!(a = weighted => vaddvq_u32(vreinterpretq_u32_u8(a)));
        (low | high) as u8
    }

    #[inline(always)]
    fn truncate(self) -> Self {
        Self(halves!(a = self => vreinterpretq_u8_s32(vcvtq_s32_f32(vreinterpretq_f32_u8(a)))))
    }
}
