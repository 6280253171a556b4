//! Sprites and palettes as plain data, which a pack holds and the renderer reads in place.

use crate::{Handle, hash};
use bytemuck::{Pod, Zeroable};

/// The longest side of an image, a surface or the screen, in pixels.
pub const MAX_SIDE: u32 = 16_384;

/// A rectangle of palette indices inside an [`Atlas`]. Index 0 is transparent.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Image {
    /// A hash of the size and pixels, from [`Image::content_id`]. Back ends cache by it.
    pub id: u64,
    /// Where the top-left pixel is in the atlas.
    pub offset: u64,
    /// The distance from one row to the next.
    pub stride: u32,
    /// The width in pixels.
    pub width: u16,
    /// The height in pixels.
    pub height: u16,
}

impl Image {
    /// The id of an image with these pixels, given row after row without gaps.
    pub fn content_id(width: u16, height: u16, pixels: &[u8]) -> u64 {
        hash::bytes(u64::from(width) << 16 | u64::from(height), pixels)
    }
}

/// Images and the pixels that they point into.
#[derive(Clone, Copy, Debug, Default)]
pub struct Atlas<'a> {
    /// The images.
    pub images: &'a [Image],
    /// The pixels of all pages.
    pub pixels: &'a [u8],
}

impl<'a> Atlas<'a> {
    /// Image number `index`, unless it is missing, empty or reaches outside the pixels.
    #[inline]
    pub fn view(&self, index: u32) -> Option<ImageView<'a>> {
        let image = self.images.get(index as usize)?;
        let (width, height) = (u32::from(image.width), u32::from(image.height));
        if !(1..=MAX_SIDE).contains(&width) || !(1..=MAX_SIDE).contains(&height) {
            return None;
        }
        let length = u64::from(height - 1) * u64::from(image.stride) + u64::from(width);
        let pixels = self.pixels.get(usize::try_from(image.offset).ok()?..)?;
        pixels.get(..usize::try_from(length).ok()?)?;
        Some(ImageView {
            id: image.id,
            width: width as i32,
            height: height as i32,
            stride: image.stride as usize,
            pixels,
        })
    }
}

/// An image whose pixels are known to be there.
#[derive(Clone, Copy, Debug)]
pub struct ImageView<'a> {
    /// See [`Image::id`].
    pub id: u64,
    /// The width in pixels, at least 1.
    pub width: i32,
    /// The height in pixels, at least 1.
    pub height: i32,
    stride: usize,
    pixels: &'a [u8],
}

impl<'a> ImageView<'a> {
    /// Row `y`, which must be inside the image.
    #[inline]
    pub fn row(&self, y: i32) -> &'a [u8] {
        &self.pixels[y as usize * self.stride..][..self.width as usize]
    }

    /// The atlas's pixels from the image's top left onward, and the distance from one row to the next.
    #[inline]
    pub fn memory(&self) -> (&'a [u8], usize) {
        (self.pixels, self.stride)
    }

    /// The index at (`x`, `y`), or 0 outside the image.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> u8 {
        if (0..self.width).contains(&x) && (0..self.height).contains(&y) { self.row(y)[x as usize] } else { 0 }
    }
}

/// A stretch of [`Art::text`].
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct TextRange {
    /// The first byte.
    pub start: u32,
    /// The length in bytes.
    pub length: u32,
}

/// A named sprite: one or more directions, each with the same number of frames.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Sheet {
    /// The hash of the name.
    pub handle: Handle,
    /// The name.
    pub name: TextRange,
    /// Where its frames start in [`Art::frames`]. They run direction by direction.
    pub first_frame: u32,
    /// Frames in each direction.
    pub frames: u32,
    /// The number of directions.
    pub directions: u32,
    /// Its default palette, in [`Art::palettes`].
    pub palette: u32,
}

/// One frame of a [`Sheet`]: a trimmed image, and where it lies around the anchor.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct SheetFrame {
    /// The image in the atlas, or [`SheetFrame::EMPTY`].
    pub image: u32,
    /// The image's top-left corner, relative to the anchor.
    pub offset: [i16; 2],
    /// The top-left corner of the untrimmed frame, relative to the anchor.
    pub cell_offset: [i16; 2],
    /// The size of the untrimmed frame.
    pub cell_size: [u16; 2],
}

impl SheetFrame {
    /// The image of a frame that is wholly transparent.
    pub const EMPTY: u32 = u32::MAX;

    #[inline]
    pub(crate) fn drawn_image(&self) -> Option<u32> {
        (self.image != Self::EMPTY).then_some(self.image)
    }
}

/// A named palette.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
pub struct NamedPalette {
    /// The hash of the name.
    pub handle: Handle,
    /// The name.
    pub name: TextRange,
    /// `0xAARRGGBB`, not premultiplied. Entry 0 is the background of a frame.
    pub colors: [u32; 256],
}

/// Everything that a render group can draw by name.
#[derive(Clone, Copy, Debug, Default)]
pub struct Art<'a> {
    /// Changes whenever anything below does, so that what was cached from older art is dropped.
    pub id: u64,
    /// The images.
    pub atlas: Atlas<'a>,
    /// The sprites, sorted by handle.
    pub sheets: &'a [Sheet],
    /// The frames of all sheets.
    pub frames: &'a [SheetFrame],
    /// The palettes. The first is the default.
    pub palettes: &'a [NamedPalette],
    /// The names, in UTF-8.
    pub text: &'a [u8],
}

impl<'a> Art<'a> {
    /// The sprite with this handle.
    #[inline]
    pub fn sheet(&self, handle: Handle) -> Option<&'a Sheet> {
        self.sheets.binary_search_by_key(&handle, |sheet| sheet.handle).ok().map(|at| &self.sheets[at])
    }

    /// One frame of `sheet`. Both numbers wrap around.
    #[inline]
    pub fn frame(&self, sheet: &Sheet, direction: u32, frame: u32) -> Option<&'a SheetFrame> {
        let wrap = |value: u32, count: u32| if value < count { Some(value) } else { value.checked_rem(count) };
        let within = u64::from(wrap(direction, sheet.directions)?) * u64::from(sheet.frames);
        let index = u64::from(sheet.first_frame) + within + u64::from(wrap(frame, sheet.frames)?);
        self.frames.get(usize::try_from(index).ok()?)
    }

    /// The text in `range`, or nothing if the range is broken.
    pub fn text(&self, range: TextRange) -> &'a str {
        let bytes = self.text.get(range.start as usize..).and_then(|rest| rest.get(..range.length as usize));
        bytes.and_then(|bytes| str::from_utf8(bytes).ok()).unwrap_or_default()
    }
}
