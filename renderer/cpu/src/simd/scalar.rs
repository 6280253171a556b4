//! The vector layer in plain Rust. It also says what each operation means.

use super::Vector;
use std::array::from_fn;

#[derive(Clone, Copy)]
pub(super) struct Scalar([u8; 32]);

impl Scalar {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        Self(from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }
}

macro_rules! lanewise {
    ($($name:ident: |$a:ident, $b:ident| $result:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            self.zip(other, |$a, $b| $result)
        }
    )*};
}

impl Vector for Scalar {
    type Shift = u32;

    lanewise! {
        and: |a, b| a & b;
        or: |a, b| a | b;
        without: |a, b| a & !b;
        add: |a, b| a.wrapping_add(b);
        add_saturating: |a, b| a.saturating_add(b);
        sub_saturating: |a, b| a.saturating_sub(b);
        min: |a, b| Ord::min(a, b);
        average: |a, b| (u16::from(a) + u16::from(b)).div_ceil(2) as u8;
        scale: |a, b| ((u16::from(a) * u16::from(b) + 127) / 255) as u8;
        equals: |a, b| if a == b { 255 } else { 0 };
    }

    #[inline(always)]
    fn load(bytes: &[u8; 32]) -> Self {
        Self(*bytes)
    }

    #[inline(always)]
    fn bytes(self) -> [u8; 32] {
        self.0
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self([byte; 32])
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0 != [0; 32]
    }

    #[inline(always)]
    fn top_bits(self) -> u32 {
        self.0.iter().rev().fold(0, |bits, byte| bits << 1 | u32::from(byte >> 7))
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        let mask = Self(self.0.map(|byte| (byte.cast_signed() >> 7).cast_unsigned()));
        set.and(mask).or(clear.without(mask))
    }

    #[inline(always)]
    fn shift(bits: u32) -> u32 {
        bits
    }

    #[inline(always)]
    fn funnel(self, next: Self, shift: u32) -> Self {
        self.zip(next, |high, low| ((u16::from(high) << 8 | u16::from(low)) >> (8 - shift)) as u8)
    }

    #[inline(always)]
    fn alphas(self) -> Self {
        Self(bytemuck::cast(bytemuck::cast::<_, [u32; 8]>(self.0).map(|color| (color >> 24) * 0x0101_0101)))
    }

    #[inline(always)]
    fn widen(self, high: Self) -> [u16; 32] {
        from_fn(|lane| u16::from_le_bytes([self.0[lane], high.0[lane]]))
    }
}
