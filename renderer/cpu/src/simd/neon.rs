//! The vector layer on NEON, as two halves.

use super::Vector;
use std::arch::aarch64::*;

#[derive(Clone, Copy)]
pub(super) struct Neon(pub [uint8x16_t; 2]);

/// Works out `$body` for each half of the named vectors.
macro_rules! halves {
    ($($name:ident = $vector:expr),* => $body:expr) => {
        // SAFETY: these intrinsics need only NEON, which every 64-bit ARM processor has.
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

impl Vector for Neon {
    /// The distances of both shifts. A negative one goes right.
    type Shift = [i8; 2];

    lanewise! {
        and: vandq_u8;
        or: vorrq_u8;
        without: vbicq_u8;
        add: vaddq_u8;
        add_saturating: vqaddq_u8;
        sub_saturating: vqsubq_u8;
        min: vminq_u8;
        average: vrhaddq_u8;
        equals: vceqq_u8;
    }

    #[inline(always)]
    fn load(bytes: &[u8; 32]) -> Self {
        // SAFETY: both are 32 bytes, and any bits are valid in either.
        Self(unsafe { std::mem::transmute::<[u8; 32], [uint8x16_t; 2]>(*bytes) })
    }

    #[inline(always)]
    fn bytes(self) -> [u8; 32] {
        // SAFETY: as in `load`.
        unsafe { std::mem::transmute::<[uint8x16_t; 2], [u8; 32]>(self.0) }
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self(halves!(=> vdupq_n_u8(byte)))
    }

    #[inline(always)]
    fn scale(self, other: Self) -> Self {
        Self(halves!(a = self, b = other => {
            // (x + (x + 128 >> 8) + 128) >> 8 is x / 255, rounded, for every product of two bytes.
            let (low, high) = (vmull_u8(vget_low_u8(a), vget_low_u8(b)), vmull_high_u8(a, b));
            vcombine_u8(vraddhn_u16(low, vrshrq_n_u16::<8>(low)), vraddhn_u16(high, vrshrq_n_u16::<8>(high)))
        }))
    }

    #[inline(always)]
    fn any(self) -> bool {
        let either = self.or(Self([self.0[1], self.0[0]]));
        halves!(a = either => vmaxvq_u32(vreinterpretq_u32_u8(a)))[0] != 0
    }

    #[inline(always)]
    fn top_bits(self) -> u32 {
        // NEON has no such instruction, so each byte is given its bit's weight and they are added in eights.
        let weights = Self::load(&std::array::from_fn(|lane| 1 << (lane % 8)));
        let weighted = self.select(weights, Self::splat(0));
        let bytes = halves!(a = weighted => [vaddv_u8(vget_low_u8(a)), vaddv_u8(vget_high_u8(a))]);
        u32::from_le_bytes(bytemuck::cast(bytes))
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        Self(halves!(a = self, b = set, c = clear => vbslq_u8(vcltzq_s8(vreinterpretq_s8_u8(a)), b, c)))
    }

    #[inline(always)]
    fn shift(bits: u32) -> Self::Shift {
        [bits as i8, bits as i8 - 8]
    }

    #[inline(always)]
    fn funnel(self, next: Self, [left, right]: Self::Shift) -> Self {
        Self(halves!(a = self, b = next => vorrq_u8(vshlq_u8(a, vdupq_n_s8(left)), vshlq_u8(b, vdupq_n_s8(right)))))
    }

    #[inline(always)]
    fn alphas(self) -> Self {
        let order = Self::load(&std::array::from_fn(|lane| (lane % 16) as u8 | 3));
        Self(halves!(a = self, b = order => vqtbl1q_u8(a, b)))
    }

    #[inline(always)]
    fn widen(self, high: Self) -> [u16; 32] {
        let pairs = halves!(a = self, b = high => Self([vzip1q_u8(a, b), vzip2q_u8(a, b)]));
        bytemuck::cast(pairs.map(Self::bytes))
    }
}
