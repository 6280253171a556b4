//! The pass that applies a light map for peers that have none.

#![allow(unsafe_code)]

use rushlight_commands::raw::OPAQUE;

/// Scales each pixel by `(level + 1) / 32`, with the widest vectors that the processor has.
pub fn multiply(pixels: &mut [u32], levels: &[u8]) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2.
        return unsafe { multiply_avx2(pixels, levels) };
    }
    multiply_plain(pixels, levels);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn multiply_avx2(pixels: &mut [u32], levels: &[u8]) {
    multiply_plain(pixels, levels);
}

#[inline(always)]
fn multiply_plain(pixels: &mut [u32], levels: &[u8]) {
    for (pixel, &level) in pixels.iter_mut().zip(levels) {
        let scale = |mask: u32| (((*pixel & mask) * (u32::from(level) + 1)) >> 5) & mask;
        *pixel = OPAQUE | scale(0xff_00ff) | scale(0x00_ff00);
    }
}
