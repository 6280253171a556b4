//! What a triangle means: whether it can be drawn, and which index and light it gives each pixel.

use super::{Paint, Triangle, paint};
use crate::art::{Atlas, ImageView};
use crate::buffer::CommandBuffer;
use crate::command::Blend;
use crate::shade;

/// Lays out a texture and its mip levels as one image, `2 × width` by `height`. Both must be powers of two.
///
/// `texel` is given a level, a column and a row. Each level is half the size of the last, until a side is 1, and
/// starts at the column that equals its own width. So one shift finds a texel at any level.
pub fn mip_chain(width: u32, height: u32, mut texel: impl FnMut(u32, u32, u32) -> u8) -> Vec<u8> {
    let stride = 2 * width as usize;
    let mut pixels = vec![0; stride * height as usize];
    for level in (0..u32::BITS).take_while(|level| width.min(height) >> level != 0) {
        for y in 0..height >> level {
            for x in 0..width >> level {
                pixels[y as usize * stride + ((width >> level) + x) as usize] = texel(level, x, y);
            }
        }
    }
    pixels
}

/// An image as a triangle reads it.
#[derive(Clone, Copy, Debug)]
pub struct Texture<'a> {
    /// The image, with all its levels.
    pub image: ImageView<'a>,
    /// The width and height of level 0.
    pub size: [i32; 2],
    /// The column at which level 0 starts.
    pub left: i32,
    /// The smallest level.
    pub last_level: i32,
    /// For each axis, the most that a coordinate is taken to be, and the bits of it that are kept.
    pub limits: [(f32, i32); 2],
}

impl<'a> Texture<'a> {
    /// The texture of `paint`, unless its image is missing or has a size that its flags do not allow.
    #[inline]
    pub fn new(paint: &Paint, buffer: &'a CommandBuffer, atlas: Atlas<'a>) -> Option<Self> {
        let (image, is_mipped) = (buffer.image(paint.image, atlas)?, paint.has(paint::MIPPED));
        let left = if is_mipped { image.width / 2 } else { 0 };
        let size = [image.width - left, image.height];
        let limit = |side: i32, flag: u8| {
            let fits = (side & (side - 1) == 0) | !paint.has(flag | paint::MIPPED);
            fits.then_some(if paint.has(flag) { (16_777_215.0, side - 1) } else { ((side - 1) as f32, -1) })
        };
        let limits = [limit(size[0], paint::REPEAT_U)?, limit(size[1], paint::REPEAT_V)?];
        let last_level = if is_mipped { size[0].min(size[1]).trailing_zeros() as i32 } else { 0 };
        // Vector code finds texels with 32-bit offsets.
        let is_compact = image.memory().1.checked_mul(size[1] as usize).is_some_and(|length| length < 1 << 30);
        (is_compact && (!is_mipped || left == size[0])).then_some(Self { image, size, left, last_level, limits })
    }
}

/// A triangle that has been checked, with its texture. This is written for reading, one pixel at a time.
#[derive(Clone, Copy, Debug)]
pub struct Face<'a> {
    /// The triangle.
    pub triangle: &'a Triangle,
    /// Its texture, unless it is one colour.
    pub texture: Option<Texture<'a>>,
    /// Its blend.
    pub blend: Blend,
}

impl<'a> Face<'a> {
    /// Checks `triangle`. Returns nothing if it is malformed, in which case back ends skip it.
    #[inline]
    pub fn new(triangle: &'a Triangle, buffer: &'a CommandBuffer, atlas: Atlas<'a>) -> Option<Self> {
        let paint = &triangle.paint;
        if usize::from(paint.palette) >= buffer.palettes.len() || !triangle.is_sound() {
            return None;
        }
        let texture = if paint.has(paint::TEXTURED) { Some(Texture::new(paint, buffer, atlas)?) } else { None };
        Some(Self { triangle, texture, blend: Blend::from_byte(paint.blend)? })
    }

    /// The palette index at (`x`, `y`), or nothing outside the triangle or in a hole.
    pub fn index(&self, x: i32, y: i32) -> Option<u8> {
        let triangle = self.triangle;
        if !triangle.covers(x, y) {
            return None;
        }
        let Some(texture) = &self.texture else { return Some(triangle.paint.color) };
        let texel = |plane, (most, kept): (f32, i32)| self.in_perspective(plane, most, x, y) & kept;
        let (u, v) = (texel(triangle.u, texture.limits[0]), texel(triangle.v, texture.limits[1]));
        let mip = self.mip(x, y);
        let index = texture.image.get((u + texture.left) >> mip, v >> mip);
        (index != 0 || !triangle.paint.has(paint::CUT_OUT)).then_some(index)
    }

    /// The light level at (`x`, `y`).
    pub fn level(&self, x: i32, y: i32) -> u8 {
        let eighths = self.in_perspective(self.triangle.light, Triangle::MOST_LIGHT, x, y) as u8;
        (eighths + if self.triangle.paint.has(paint::DITHER) { shade::dither(x, y) } else { 4 }) >> 3
    }

    /// The mip level at (`x`, `y`). The texels in a pixel grow as the cube of the distance, whose bits stand in for its
    /// logarithm.
    pub fn mip(&self, x: i32, y: i32) -> u32 {
        let level = (3 * (self.distance(x, y).to_bits() >> 8) as i32).wrapping_add(self.triangle.lod) >> 16;
        level.clamp(0, self.texture.map_or(0, |texture| texture.last_level)) as u32
    }

    fn distance(&self, x: i32, y: i32) -> f32 {
        1.0 / self.triangle.value(self.triangle.q, x, y).max(Triangle::LEAST_Q)
    }

    fn in_perspective(&self, plane: [f32; 3], most: f32, x: i32, y: i32) -> i32 {
        (self.triangle.value(plane, x, y) * self.distance(x, y)).clamp(0.0, most) as i32
    }
}
