//! The vector layer on AVX2.

use super::{Colors, Texture, Vector};
use bytemuck::cast;
use std::arch::x86_64::*;

#[derive(Clone, Copy)]
pub(super) struct Avx2(pub __m256i);

pub(super) fn is_supported() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2")
}

macro_rules! avx2 {
    ($body:expr) => {
        // SAFETY: what is passed here takes no raw pointers, and needs only the features that
        // `Simd::dispatch` checks before it names this type.
        unsafe { $body }
    };
}
pub(super) use avx2;

macro_rules! lanewise {
    ($($name:ident: $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(avx2!($intrinsic(self.0, other.0)))
        }
    )*};
}

impl Vector for Avx2 {
    /// The distances left and right, and the bits of a byte that come from the first.
    type Shift = (__m256i, __m256i, Self);

    #[inline(always)]
    fn run<R>(kernel: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        #[inline(never)]
        fn with_avx2<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        avx2!(with_avx2(kernel))
    }

    lanewise! {
        and: _mm256_and_si256;
        or: _mm256_or_si256;
        add: _mm256_add_epi8;
        add_saturating: _mm256_adds_epu8;
        sub_saturating: _mm256_subs_epu8;
        min: _mm256_min_epu8;
        average: _mm256_avg_epu8;
        equals: _mm256_cmpeq_epi8;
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
        Self(avx2!(_mm256_set1_epi8(byte.cast_signed())))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(avx2!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn scale(self, other: Self) -> Self {
        Self(avx2!({
            // (x + 128) × 257 >> 16 is x / 255, rounded, for every product of two bytes.
            let (zero, half, factor) = (_mm256_setzero_si256(), _mm256_set1_epi16(128), _mm256_set1_epi16(257));
            let low = _mm256_mullo_epi16(_mm256_unpacklo_epi8(self.0, zero), _mm256_unpacklo_epi8(other.0, zero));
            let high = _mm256_mullo_epi16(_mm256_unpackhi_epi8(self.0, zero), _mm256_unpackhi_epi8(other.0, zero));
            _mm256_packus_epi16(
                _mm256_mulhi_epu16(_mm256_add_epi16(low, half), factor),
                _mm256_mulhi_epu16(_mm256_add_epi16(high, half), factor),
            )
        }))
    }

    #[inline(always)]
    fn any(self) -> bool {
        avx2!(_mm256_testz_si256(self.0, self.0)) == 0
    }

    #[inline(always)]
    fn top_bits(self) -> u32 {
        avx2!(_mm256_movemask_epi8(self.0)).cast_unsigned()
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        Self(avx2!(_mm256_blendv_epi8(clear.0, set.0, self.0)))
    }

    #[inline(always)]
    fn shift(bits: u32) -> Self::Shift {
        const SHIFTS: [[u32; 4]; 8] = {
            let (mut shifts, mut bits) = ([[0; 4]; 8], 0);
            while bits < 8 {
                shifts[bits as usize] = [bits, 8 - bits, (255 << bits & 255) * 0x0101_0101, 0];
                bits += 1;
            }
            shifts
        };
        let [left, right, own, _] = &SHIFTS[bits as usize % 8];
        (cast([*left; 8]), cast([*right; 8]), Self(cast([*own; 8])))
    }

    #[inline(always)]
    fn funnel(self, next: Self, (left, right, own): Self::Shift) -> Self {
        // There are no byte shifts, so wider ones are used and what leaks between bytes is masked off.
        let (high, low) = avx2!((_mm256_sllv_epi32(self.0, left), _mm256_srlv_epi32(next.0, right)));
        Self(high).and(own).or(Self(low).without(own))
    }

    #[inline(always)]
    fn alphas(self) -> Self {
        let order: [u32; 8] = [3, 7, 11, 15, 3, 7, 11, 15].map(|byte| byte * 0x0101_0101);
        Self(avx2!(_mm256_shuffle_epi8(self.0, cast(order))))
    }

    #[inline(always)]
    fn widen(self, high: Self) -> [u16; 32] {
        avx2!({
            let (first, second) = (_mm256_unpacklo_epi8(self.0, high.0), _mm256_unpackhi_epi8(self.0, high.0));
            cast([_mm256_permute2x128_si256::<0x20>(first, second), _mm256_permute2x128_si256::<0x31>(first, second)])
        })
    }

    #[inline(always)]
    fn sample(texture: &Texture, start: [u32; 2], steps: &[[u32; 8]; 2]) -> [u8; 8] {
        let pair = |low: u32, high: u32| cast::<_, __m256i>([high << 16 | low; 8]);
        let (last, weights) = (pair(texture.size[0] - 1, texture.size[1] - 1), pair(1, texture.stride));
        // SAFETY: the processor has AVX2, as above. Only lanes inside the texture are fetched, and it has three bytes
        // to spare after its last pixel.
        unsafe {
            let u = _mm256_add_epi32(cast([start[0]; 8]), cast(steps[0]));
            let v = _mm256_add_epi32(cast([start[1]; 8]), cast(steps[1]));
            // Both whole parts side by side, so that one subtraction tests them and one multiplication combines them.
            let both = _mm256_blend_epi16::<0xaa>(_mm256_srli_epi32::<16>(u), v);
            let zero = _mm256_setzero_si256();
            let inside = _mm256_cmpeq_epi32(_mm256_subs_epu16(both, last), zero);
            let offsets = _mm256_madd_epi16(both, weights);
            let words = _mm256_mask_i32gather_epi32::<1>(zero, texture.bytes.as_ptr().cast(), offsets, inside);
            let bytes = _mm256_shuffle_epi8(words, _mm256_set1_epi32(0x0c08_0400));
            let joined = _mm_unpacklo_epi32(_mm256_castsi256_si128(bytes), _mm256_extracti128_si256::<1>(bytes));
            _mm_cvtsi128_si64(joined).to_le_bytes()
        }
    }

    #[inline(always)]
    fn look_up(colors: &Colors, keys: &[u16; 8]) -> Self {
        avx2!(look_up(colors, keys))
    }
}

/// Eight broadcast loads, blended together. In assembly, because the compiler would make inserts or a gather of it,
/// which are both slower.
#[target_feature(enable = "avx2")]
#[inline]
fn look_up(colors: &Colors, keys: &[u16; 8]) -> Avx2 {
    let result: __m256i;
    // SAFETY: it reads the 16 bytes of `keys` and one colour for each, and no 16-bit key can reach past the colours.
    unsafe {
        std::arch::asm!(
            ".irp half, 0, 1",
            "mov {d}, qword ptr [{keys} + 8 * \\half]",
            "movzx {a:e}, {d:x}",
            "mov {b:e}, {d:e}",
            "shr {b:e}, 16",
            "shr {d}, 32",
            "movzx {c:e}, {d:x}",
            "shr {d:e}, 16",
            ".if \\half",
            "vpbroadcastd {t}, dword ptr [{colors} + {a} * 4]",
            "vpblendd {r}, {r}, {t}, 16",
            ".else",
            "vpbroadcastd {r}, dword ptr [{colors} + {a} * 4]",
            ".endif",
            "vpbroadcastd {t}, dword ptr [{colors} + {b} * 4]",
            "vpblendd {r}, {r}, {t}, 2 << (4 * \\half)",
            "vpbroadcastd {t}, dword ptr [{colors} + {c} * 4]",
            "vpblendd {r}, {r}, {t}, 4 << (4 * \\half)",
            "vpbroadcastd {t}, dword ptr [{colors} + {d} * 4]",
            "vpblendd {r}, {r}, {t}, 8 << (4 * \\half)",
            ".endr",
            colors = in(reg) colors, keys = in(reg) keys,
            a = out(reg) _, b = out(reg) _, c = out(reg) _, d = out(reg) _,
            r = out(ymm_reg) result, t = out(ymm_reg) _,
            options(pure, readonly, nostack),
        );
    }
    Avx2(result)
}
