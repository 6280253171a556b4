//! What a draw call is made of, in the layout that the shaders read.

use bytemuck::{Pod, Zeroable};
use rushlight_commands::raw::Bounds;
use std::ops::Range;

/// Each command has a depth of its own, and `quad.vert` has room for this many.
pub(crate) const DEPTHS: usize = 4_000_000;

/// The bits of [`Instance::style`] above its level, which takes five. `quad.vert` has the same.
pub(crate) mod style {
    pub const LIGHT_MAP: u32 = 1 << 5;
    /// Index 0 is a colour, not a hole.
    pub const SHAPE: u32 = 1 << 6;
    /// `address` is that of a record.
    pub const RECORD: u32 = 1 << 7;
    pub const OPACITY_SHIFT: u32 = 8;
    pub const BLEND_SHIFT: u32 = 16;
    /// Two bits hold one more than the step in the pages for a pixel to the right: -1, 0 or 1.
    pub const ACROSS_SHIFT: u32 = 18;
}

/// One quad.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Instance {
    pub bounds: Bounds,
    /// The command's number, which gives its depth.
    pub number: u32,
    /// Where in the pages the screen's top left would be, if the image reached that far.
    pub address: i32,
    /// The step in the pages for a pixel down.
    pub down: i16,
    pub palette: u16,
    pub style: u32,
}

/// Which shader draws a quad or a triangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shader {
    /// Opaque, unscaled sprites at one level: two fetches for a pixel.
    Sprite,
    /// Those lit by the map too, and rectangles.
    Lit,
    /// Any opaque command.
    Any,
    /// What `Lit` draws, translucent.
    LitBlended,
    AnyBlended,
    Triangle,
    TriangleBlended,
}

impl Shader {
    pub fn is_blended(self) -> bool {
        matches!(self, Self::LitBlended | Self::AnyBlended | Self::TriangleBlended)
    }
}

/// Quads or triangles for one draw call.
pub(crate) struct Run {
    pub shader: Shader,
    pub subtracts: bool,
    pub instances: Range<usize>,
}
