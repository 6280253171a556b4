//! Words and floats in plain Rust. It also says what each operation means.

use super::Words;
use crate::simd::scalar::Scalar;
use bytemuck::cast;
use std::array::from_fn;

macro_rules! lanewise {
    ($($name:ident: |$a:ident, $b:ident: $lane:ty| $result:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            let (own, other): ([$lane; 8], [$lane; 8]) = (cast(self.words()), cast(other.words()));
            Self::of(from_fn(|lane| {
                let ($a, $b) = (own[lane], other[lane]);
                $result
            }))
        }
    )*};
}

impl Words for Scalar {
    lanewise! {
        add_words: |a, b: i32| a.wrapping_add(b);
        add_floats: |a, b: f32| a + b;
        multiply: |a, b: f32| a * b;
        divide: |a, b: f32| a / b;
        min_floats: |a, b: f32| if a < b { a } else { b };
        max_floats: |a, b: f32| if a > b { a } else { b };
        less: |a, b: f32| -i32::from(a < b);
    }

    #[inline(always)]
    fn shift_up<const BITS: i32>(self) -> Self {
        Self::of(self.words().map(|word| word << BITS))
    }

    #[inline(always)]
    fn shift_down<const BITS: i32>(self) -> Self {
        Self::of(self.words().map(|word| word >> BITS))
    }

    #[inline(always)]
    fn signs(self) -> u8 {
        self.words().iter().rev().fold(0, |bits, &word| bits << 1 | u8::from(word < 0))
    }

    #[inline(always)]
    fn truncate(self) -> Self {
        Self::of(self.words().map(|bits| cast::<_, f32>(bits) as i32))
    }
}
