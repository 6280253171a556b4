//! Triangles as back ends receive them: already projected, clipped and set up.
//!
//! Coverage is decided in integers. What varies across a triangle is a plane of `f32`, which is only ever added,
//! multiplied and divided, in a fixed order. IEEE 754 defines those to the bit, so every processor agrees.

mod face;
mod setup;

pub use face::{Face, Texture, mip_chain};
pub use setup::Vertex;

use crate::command::Blend;
use crate::geometry::Bounds;
use bytemuck::{Pod, Zeroable};

/// The bits of [`Paint::flags`].
pub mod paint {
    /// The index comes from the image, rather than the colour.
    pub const TEXTURED: u8 = 1;
    /// The image is a [`mip_chain`](super::mip_chain).
    pub const MIPPED: u8 = 2;
    /// The texture repeats across, rather than holding its edge. Its width must be a power of two.
    pub const REPEAT_U: u8 = 4;
    /// The texture repeats downward. Its height must be a power of two.
    pub const REPEAT_V: u8 = 8;
    /// Index 0 of the texture is a hole.
    pub const CUT_OUT: u8 = 16;
    /// The light is dithered between levels.
    pub const DITHER: u8 = 32;
    /// It is not solid even at full opacity, so the palette's translucent entries show as such.
    pub const SOFT: u8 = 64;
}

/// What a triangle is filled with.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Paint {
    /// The texture, numbered as a command's image is.
    pub image: u32,
    /// One of the buffer's palettes.
    pub palette: u16,
    /// See [`paint`].
    pub flags: u8,
    /// The index of a triangle that has no texture.
    pub color: u8,
    /// From 0, unseen, to 255, opaque.
    pub opacity: u8,
    /// A [`Blend`].
    pub blend: u8,
    /// Zero.
    pub reserved: u16,
}

impl Paint {
    /// One solid colour of the first palette.
    #[inline]
    pub fn flat(color: u8) -> Self {
        Self { color, opacity: 255, ..Self::default() }
    }

    /// An opaque texture in the first palette.
    #[inline]
    pub fn textured(image: u32, flags: u8) -> Self {
        Self { image, flags: flags | paint::TEXTURED, ..Self::flat(0) }
    }

    /// Whether any of `flags` is set.
    #[inline]
    pub fn has(&self, flags: u8) -> bool {
        self.flags & flags != 0
    }

    /// Whether it writes depth and hides what is behind it, whatever alpha the palette has.
    #[inline]
    pub fn is_solid(&self) -> bool {
        self.opacity == 255 && self.blend == Blend::Normal as u8 && !self.has(paint::SOFT)
    }
}

/// One triangle of a view.
///
/// A plane `[a, b, c]` has the value `(a + b dx) + c dy` at the pixel `dx` and `dy` from the [`origin`](Self::origin).
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Triangle {
    /// In sixteenths of a pixel, clockwise on the screen.
    pub corners: [[i32; 2]; 3],
    /// The plane of depth: from 0 to 1, and larger is nearer.
    pub depth: [f32; 3],
    /// The plane of one over the distance, at any scale. The next three are divided by it at each pixel.
    pub q: [f32; 3],
    /// The plane of the texture's column, at its full size.
    pub u: [f32; 3],
    /// The plane of the texture's row.
    pub v: [f32; 3],
    /// The plane of light, in eighths of a level.
    pub light: [f32; 3],
    /// The part of the mip level that does not depend on distance, in 16.16. See [`Face::mip`].
    pub lod: i32,
    /// What it is filled with.
    pub paint: Paint,
    /// Which of the buffer's places pushed it.
    pub source: u32,
}

impl Triangle {
    /// No corner is more than this many pixels from the screen's top left, along either axis.
    pub(crate) const GUARD: i32 = 32_768;
    /// The least that `q` is taken to be. With the limit on planes, it keeps every sum finite: processors disagree
    /// about NaN.
    pub const LEAST_Q: f32 = 1e-12;
    /// The most light, in eighths of a level.
    pub const MOST_LIGHT: f32 = 248.0;
    const LARGEST_TERM: f32 = 1e12;

    /// Whether its corners are inside the guard and clockwise, and its planes within their limit. The other methods
    /// take this for granted.
    #[inline]
    pub fn is_sound(&self) -> bool {
        let planes = [self.depth, self.q, self.u, self.v, self.light];
        // Folded without stopping early, which makes vector code of it.
        let is_near = |all, at: &i32| all & (at.unsigned_abs() <= 16 * Self::GUARD as u32);
        planes.as_flattened().iter().fold(true, |all, term| all & (term.abs() <= Self::LARGEST_TERM))
            && self.corners.as_flattened().iter().fold(true, is_near)
            && doubled_area(self.corners) > 0
    }

    /// The pixel from which the planes are measured.
    #[inline]
    pub fn origin(&self) -> [i32; 2] {
        self.corners[0].map(|at| at >> 4)
    }

    /// The pixels whose centres are in the box around it.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds::from_edges(box_around(self.corners))
    }

    /// For each side, `[a, b, c]` such that `a + b x + c y` is not negative at the pixels on its inner side.
    #[inline]
    pub fn sides(&self) -> [[i64; 3]; 3] {
        let [a, b, c] = self.corners;
        [side(a, b), side(b, c), side(c, a)]
    }

    /// Whether the pixel is inside it.
    #[inline]
    pub fn covers(&self, x: i32, y: i32) -> bool {
        self.sides().iter().all(|[a, b, c]| a + b * i64::from(x) + c * i64::from(y) >= 0)
    }

    /// Its depth at a pixel.
    #[inline]
    pub fn depth_at(&self, x: i32, y: i32) -> f32 {
        self.value(self.depth, x, y)
    }

    #[inline]
    fn value(&self, [a, b, c]: [f32; 3], x: i32, y: i32) -> f32 {
        let [left, top] = self.origin();
        (a + b * (x - left) as f32) + c * (y - top) as f32
    }
}

/// A centre exactly on a side belongs to the triangle only if that is its top or a left side. A neighbour runs along
/// the same side the other way, so exactly one of the two has the pixel.
#[inline]
fn side(from: [i32; 2], to: [i32; 2]) -> [i64; 3] {
    let (across, down) = (i64::from(from[1] - to[1]), i64::from(to[0] - from[0]));
    let is_top_or_left = (across > 0) | (across == 0) & (down > 0);
    let at_first_centre = across * i64::from(8 - from[0]) + down * i64::from(8 - from[1]);
    // From pixel to pixel it changes by multiples of 16, so its low four bits never decide its sign.
    [(at_first_centre - i64::from(!is_top_or_left)) >> 4, across, down]
}

#[inline]
fn doubled_area([a, b, c]: [[i32; 2]; 3]) -> i64 {
    i64::from(b[0] - a[0]) * i64::from(c[1] - a[1]) - i64::from(c[0] - a[0]) * i64::from(b[1] - a[1])
}

#[inline]
fn box_around([a, b, c]: [[i32; 2]; 3]) -> [i32; 4] {
    let low = |axis: usize| (a[axis].min(b[axis]).min(c[axis]) + 7) >> 4;
    let high = |axis: usize| (a[axis].max(b[axis]).max(c[axis]) + 7) >> 4;
    [low(0), low(1), high(0), high(1)]
}
