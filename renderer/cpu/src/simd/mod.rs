//! A small layer over 32 bytes of vector, so that each kernel is written once for every instruction set.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod memory;
#[cfg(target_arch = "aarch64")]
mod neon;
mod scalar;
#[cfg(target_arch = "x86_64")]
mod sse2;
mod words;

pub(crate) use memory::{Lanes, Rows, Texture, prefetch};
pub(crate) use words::Words;

use once_cell::sync::Lazy;
use std::fmt;
use std::str::FromStr;

/// The shade tables of eight palettes, so that any light byte and index find a colour.
pub(crate) type Colors = [u32; 1 << 16];

/// Thirty-two bytes, or eight colours.
pub(crate) trait Vector: Copy {
    /// What [`funnel`](Self::funnel) needs to know about its distance, worked out once.
    type Shift: Copy;

    /// Runs `kernel`, which must be `#[inline(always)]`, compiled for this instruction set.
    #[inline(always)]
    fn run<R>(kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    fn load(bytes: &[u8; 32]) -> Self;
    fn bytes(self) -> [u8; 32];
    fn splat(byte: u8) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// The bits that are not in `other`.
    fn without(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn add_saturating(self, other: Self) -> Self;
    fn sub_saturating(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    /// The mean of each pair of bytes, rounded up.
    fn average(self, other: Self) -> Self;
    /// Each byte times `other`'s, over 255 and rounded.
    fn scale(self, other: Self) -> Self;
    /// 255 where the bytes are equal, and 0 elsewhere.
    fn equals(self, other: Self) -> Self;
    /// Whether any bit is set.
    fn any(self) -> bool;
    /// The highest bit of each byte, the first byte's lowest.
    fn top_bits(self) -> u32;
    /// `set` where a byte's highest bit is set, and `clear` elsewhere.
    fn select(self, set: Self, clear: Self) -> Self;
    /// Prepares a funnel shift by 0 to 7 bits.
    fn shift(bits: u32) -> Self::Shift;
    /// Shifts each byte left, filling it from the high bits of `next`'s.
    fn funnel(self, next: Self, shift: Self::Shift) -> Self;
    /// Each of eight colours with its alpha in all four channels.
    fn alphas(self) -> Self;
    /// Pairs each byte with the one of `high`.
    fn widen(self, high: Self) -> [u16; 32];

    /// The indices at eight positions in 16.16, `steps` away from `start`.
    #[inline(always)]
    fn sample(texture: &Texture, start: [u32; 2], steps: &[[u32; 8]; 2]) -> [u8; 8] {
        std::array::from_fn(|lane| {
            texture.get(start[0].wrapping_add(steps[0][lane]), start[1].wrapping_add(steps[1][lane]))
        })
    }

    /// The colours at eight `keys`.
    #[inline(always)]
    fn look_up(colors: &Colors, keys: &[u16; 8]) -> Self {
        Self::load(bytemuck::cast_ref(&keys.map(|key| colors[usize::from(key)])))
    }
}

/// Work that is generic over the instruction set.
pub(crate) trait Kernel {
    fn run<V: Words>(self);
}

/// An instruction set for the rasterizer. All give the same pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Simd {
    /// Plain Rust, for any processor.
    Scalar,
    /// Every x86-64 processor.
    Sse2,
    /// Most x86-64 processors since 2013.
    Avx2,
    /// Every 64-bit ARM processor.
    Neon,
}

impl Simd {
    const NAMES: [(Self, &'static str); 4] =
        [(Self::Scalar, "scalar"), (Self::Sse2, "sse2"), (Self::Avx2, "avx2"), (Self::Neon, "neon")];

    /// The fastest that this processor has.
    pub fn best() -> Self {
        static BEST: Lazy<Simd> = Lazy::new(|| Simd::supported().last().unwrap_or(Simd::Scalar));
        *BEST
    }

    /// All that this processor has, from the slowest.
    pub fn supported() -> impl Iterator<Item = Self> {
        Self::NAMES.into_iter().map(|(simd, _)| simd).filter(|simd| simd.is_supported())
    }

    /// Whether this processor has it.
    pub fn is_supported(self) -> bool {
        match self {
            Self::Scalar => true,
            Self::Sse2 => cfg!(target_arch = "x86_64"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => avx2::is_supported(),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Avx2 => false,
            Self::Neon => cfg!(target_arch = "aarch64"),
        }
    }

    /// Runs `kernel` on this instruction set, or as plain Rust if the processor lacks it. This is the only way to
    /// reach a vector type, which is what makes their methods safe.
    pub(crate) fn dispatch(self, kernel: impl Kernel) {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 if avx2::is_supported() => kernel.run::<avx2::Avx2>(),
            #[cfg(target_arch = "x86_64")]
            Self::Sse2 => kernel.run::<sse2::Sse2>(),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => kernel.run::<neon::Neon>(),
            _ => kernel.run::<scalar::Scalar>(),
        }
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(Self::NAMES[*self as usize].1)
    }
}

impl FromStr for Simd {
    type Err = UnknownSimd;

    fn from_str(text: &str) -> Result<Self, UnknownSimd> {
        Self::NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text)).map(|(simd, _)| *simd).ok_or(UnknownSimd)
    }
}

/// The error for a name that is no [`Simd`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownSimd;

impl fmt::Display for UnknownSimd {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("choose scalar, sse2, avx2 or neon")
    }
}

impl std::error::Error for UnknownSimd {}
