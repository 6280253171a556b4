//! Views of memory that are checked once, so that the loops over them need no checks.

use bytemuck::{Pod, Zeroable};

/// A vector's worth of bytes, on a boundary where it never straddles two cache lines.
#[repr(C, align(32))]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub(crate) struct Lanes(pub [u8; 32]);

/// Rows of 32 bytes, a stride apart.
#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    bytes: &'a [u8],
    stride: usize,
    count: usize,
}

impl<'a> Rows<'a> {
    /// `count` rows, the first at `start`. Panics unless all are inside `bytes`.
    #[inline(always)]
    pub fn new(bytes: &'a [u8], start: usize, stride: u16, count: u8) -> Self {
        let (stride, count) = (usize::from(stride), usize::from(count));
        Self { bytes: &bytes[start..start + count.saturating_sub(1) * stride + 32], stride, count }
    }

    #[inline(always)]
    pub fn get(&self, row: usize) -> &'a [u8; 32] {
        assert!(row < self.count);
        // SAFETY: `new` checked that the last row ends inside the slice, and this one is no later.
        unsafe { &*self.bytes.as_ptr().add(row * self.stride).cast() }
    }
}

/// A rectangle of indices that is sampled at fixed-point positions, with nothing all around it.
#[derive(Clone, Copy)]
pub(crate) struct Texture<'a> {
    /// From its top left to three bytes past its bottom right, so that a pixel may be fetched as a word.
    pub(super) bytes: &'a [u8],
    /// Each of these is from 1 to 32,767.
    pub(super) stride: u32,
    pub(super) size: [u32; 2],
}

impl<'a> Texture<'a> {
    /// Panics unless the rectangle has pixels and is inside `bytes`, with three to spare.
    #[inline(always)]
    pub fn new(bytes: &'a [u8], start: usize, stride: u16, [width, height]: [u16; 2]) -> Self {
        assert!([stride, width, height].iter().all(|side| (1..0x8000).contains(side)));
        let length = usize::from(height - 1) * usize::from(stride) + usize::from(width) + 3;
        Self { bytes: &bytes[start..][..length], stride: stride.into(), size: [width.into(), height.into()] }
    }

    /// The index at a position in 16.16.
    #[inline(always)]
    pub(super) fn get(&self, u: u32, v: u32) -> u8 {
        let (u, v) = (u >> 16, v >> 16);
        let inside = u32::from((u < self.size[0]) & (v < self.size[1])).wrapping_neg();
        // SAFETY: the offset is 0 or that of a pixel of the rectangle, which `new` checked.
        unsafe { self.bytes.get_unchecked(((v * self.stride + u) & inside) as usize) & inside as u8 }
    }
}

/// Asks for the cache line that holds `bytes[at]`. It is only a hint, so `at` may be anywhere.
#[inline(always)]
pub(crate) fn prefetch(bytes: &[u8], at: usize) {
    let address = bytes.as_ptr().wrapping_add(at);
    // SAFETY: a prefetch never faults and changes nothing.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    // Other processors are left to their own prefetchers, for want of measurements.
    let _ = address;
}
