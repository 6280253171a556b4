//! One drawing command, as every back end receives it. All of it is integers, so that a shader can repeat it exactly.

use crate::geometry::Bounds;
use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// The [light level](crate::Light) at which a colour is unchanged. Level 0 is the darkest.
pub const FULL_LIGHT: u8 = 31;

/// The values of [`Command::kind`]. Below, `dx` and `dy` are a pixel's distance from [`Command::origin`].
pub mod kind {
    /// Every pixel of the bounds.
    pub const RECT: u8 = 0;
    /// An image with its top-left corner at the origin.
    pub const SPRITE: u8 = 1;
    /// A scaled or rotated image. The geometry is `[u, v, du/dx, dv/dx, du/dy, dv/dy]` in 16.16 fixed point.
    pub const WARP: u8 = 2;
    /// The geometry is `[x, y, inner, outer]` in half pixels: a centre, and the squares of two radii.
    pub const CIRCLE: u8 = 3;
    /// The geometry is `[a, b, c, width]`, and covers pixels where `0 <= a dx + b dy + c < width`.
    pub const LINE: u8 = 4;
    /// The geometry is `[first, count]` of the buffer's edges. Covers pixels with an odd number of edges to their left.
    pub const POLYGON: u8 = 5;
    /// A view. The geometry is `[first, count]` of the buffer's triangles, which have their own paint and light.
    ///
    /// They share a depth buffer that starts at 0, and a pixel passes if it is at least as near. The solid ones are
    /// drawn first, and write their depth. The rest are then blended in order, and do not.
    pub const TRIANGLES: u8 = 6;
}

/// The bits of [`Command::flags`].
pub mod flag {
    /// Mirrors the image left to right.
    pub const FLIP_X: u8 = 1;
    /// Mirrors the image top to bottom.
    pub const FLIP_Y: u8 = 2;
    /// Every pixel of the image becomes the command's colour.
    pub const SOLID: u8 = 4;
    /// Clear pixels that share a side with the image get the outline colour.
    pub const OUTLINE: u8 = 8;
    /// The level comes from the light map, less the command's own distance from full light.
    pub const LIGHT_MAP: u8 = 16;
    /// The level comes from the detail's corners. The light map wins if both are set.
    pub const CORNERS: u8 = 32;
    /// Corner light is dithered between levels.
    pub const DITHER: u8 = 64;
    /// Pixels are skipped where the detail's depth image holds more than its depth.
    pub const DEPTH_TEST: u8 = 128;
}

/// How a pixel is combined with what lies behind it.
#[repr(u8)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Blend {
    /// Covers it, or mixes with it when translucent.
    #[default]
    Normal,
    /// Adds light to it. Black changes nothing.
    Add,
    /// Takes light from it, in each channel as much as the colour lacks. White changes nothing.
    Darken,
}

impl Blend {
    #[inline]
    pub(crate) fn from_byte(byte: u8) -> Option<Self> {
        [Self::Normal, Self::Add, Self::Darken].get(usize::from(byte)).copied()
    }
}

/// One thing to draw.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Command {
    /// No pixel outside is touched. Clip rectangles are already applied.
    pub bounds: Bounds,
    /// The pixel from which the command's geometry is measured.
    pub origin: [i16; 2],
    /// An image of the pack's atlas, or with [`Command::MADE`] one of the buffer's own.
    pub image: u32,
    /// One more than its place among the buffer's details, or 0 for none.
    pub detail: u32,
    /// One of the buffer's palettes.
    pub palette: u16,
    /// One more than its place among the buffer's remap tables, or 0 for none.
    pub remap: u16,
    /// See [`kind`].
    pub kind: u8,
    /// See [`flag`].
    pub flags: u8,
    /// The index of a shape, or of a solid image.
    pub color: u8,
    /// The index of the outline.
    pub outline: u8,
    /// The light level.
    pub level: u8,
    /// From 0, unseen, to 255, opaque.
    pub opacity: u8,
    /// A [`Blend`].
    pub blend: u8,
    /// Zero.
    pub reserved: u8,
}

impl Command {
    /// Marks an image that the game made, such as a glyph or a surface.
    pub const MADE: u32 = 1 << 31;

    /// Whether any of `flags` is set.
    #[inline]
    pub fn has(&self, flags: u8) -> bool {
        self.flags & flags != 0
    }
}

/// What only a few commands need, kept apart so that the rest stay at 32 bytes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Detail {
    /// See [`kind`].
    pub geometry: [i32; 6],
    /// The part of a warped image that is drawn.
    pub source: Bounds,
    /// `[a, b, c, d]` in 8.24 fixed point. The level at (u, v) of the image is `a + b u + c v + d u v`.
    pub corners: [i32; 4],
    /// An image of 16-bit depths: twice as wide as it seems, low byte first.
    pub depth_image: u32,
    /// Where that image lies on the screen.
    pub depth_origin: [i16; 2],
    /// The command's own depth.
    pub depth: u32,
    /// Zero.
    pub reserved: u32,
}

/// One side of a polygon.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Edge {
    /// The first row that it crosses.
    pub top: i32,
    /// One past the last.
    pub bottom: i32,
    /// The first column to its right on the top row, in 16.16 fixed point.
    pub x: i32,
    /// How far that moves with each row.
    pub slope: i32,
}

impl Edge {
    /// The first column to its right on row `y`, if it crosses that row.
    #[inline]
    pub fn crossing(&self, y: i32) -> Option<i32> {
        let x = self.x.wrapping_add(self.slope.wrapping_mul(y.wrapping_sub(self.top)));
        (self.top..self.bottom).contains(&y).then_some(x >> 16)
    }
}
