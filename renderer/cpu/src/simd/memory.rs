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
        Self { bytes: &bytes[start..][..count.saturating_sub(1) * stride + 32], stride, count }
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
    bytes: &'a [u8],
    stride: u32,
    size: [u32; 2],
}

impl<'a> Texture<'a> {
    /// Panics unless the rectangle has pixels and is inside `bytes`.
    #[inline(always)]
    pub fn new(bytes: &'a [u8], start: usize, stride: u16, [width, height]: [u16; 2]) -> Self {
        assert!(width > 0 && height > 0);
        let length = usize::from(height - 1) * usize::from(stride) + usize::from(width);
        Self { bytes: &bytes[start..][..length], stride: stride.into(), size: [width.into(), height.into()] }
    }

    /// The indices at eight positions in 16.16, `steps` away from `start`.
    #[inline(always)]
    pub fn sample(&self, start: [u32; 2], steps: &[[u32; 8]; 2]) -> [u8; 8] {
        let (mut offsets, mut inside) = ([0u32; 8], [0u8; 8]);
        for lane in 0..8 {
            let (u, v) = (start[0].wrapping_add(steps[0][lane]) >> 16, start[1].wrapping_add(steps[1][lane]) >> 16);
            let is_inside = (u < self.size[0]) & (v < self.size[1]);
            offsets[lane] = if is_inside { v * self.stride + u } else { 0 };
            inside[lane] = if is_inside { 255 } else { 0 };
        }
        // SAFETY: each offset is 0 or that of a pixel of the rectangle, which `new` checked.
        std::array::from_fn(|lane| unsafe { self.bytes.get_unchecked(offsets[lane] as usize) } & inside[lane])
    }
}
