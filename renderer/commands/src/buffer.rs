//! The command buffer: one sorted frame, complete but for the pack's atlas.

use crate::art::{Atlas, Image, ImageView, MAX_SIDE, TextRange};
use crate::command::{Command, Detail, Edge};
use crate::geometry::Bounds;
use crate::shade::{OPAQUE, Palette};
use crate::triangle::Triangle;
use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

/// A place in the game's source that pushed commands.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct Place {
    /// The file's name, in [`CommandBuffer::text`].
    pub file: TextRange,
    /// The line, from 1.
    pub line: u32,
    /// The column, from 1.
    pub column: u32,
}

/// Everything that a back end needs to draw one frame. Back ends trust none of it: a command that refers to
/// something missing is skipped.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CommandBuffer {
    /// The frame's width in pixels.
    pub width: u32,
    /// The frame's height in pixels.
    pub height: u32,
    /// The commands, back to front.
    pub commands: Vec<Command>,
    /// See [`Command::detail`].
    pub details: Vec<Detail>,
    /// The sides of polygons.
    pub edges: Vec<Edge>,
    /// The triangles of views.
    pub triangles: Vec<Triangle>,
    /// The palettes. The frame starts as entry 0 of the first, and is black if there is none.
    pub palettes: Vec<Palette>,
    /// Tables from index to index. An image's pixels stay opaque even if they are mapped to 0.
    pub remaps: Vec<[u8; 256]>,
    /// A level for each pixel. With any other length, all is in full light.
    pub light_map: Vec<u8>,
    /// Images that the game made.
    pub made_images: Vec<Image>,
    /// Their pixels.
    pub made_pixels: Vec<u8>,
    /// For each command, which of the places pushed it.
    pub sources: Vec<u32>,
    /// The places.
    pub places: Vec<Place>,
    /// Their file names.
    pub text: Vec<u8>,
}

impl CommandBuffer {
    /// The number of byte strings in which a buffer crosses the seam.
    pub const PARTS: usize = 14;

    /// The whole frame, held to the largest size that can be drawn.
    #[inline]
    pub fn screen(&self) -> Bounds {
        Bounds::new(0, 0, self.width.min(MAX_SIDE) as i32, self.height.min(MAX_SIDE) as i32)
    }

    /// The colour that the frame starts as.
    pub fn background(&self) -> u32 {
        self.palettes.first().map_or(OPAQUE, |palette| palette.color(0))
    }

    /// The light map, if there is a whole one.
    #[inline]
    pub fn light(&self) -> Option<&[u8]> {
        let whole = self.light_map.len() as u64 == u64::from(self.width) * u64::from(self.height);
        (whole && !self.light_map.is_empty()).then_some(&self.light_map)
    }

    /// The images that the game made.
    #[inline]
    pub fn made(&self) -> Atlas<'_> {
        Atlas { images: &self.made_images, pixels: &self.made_pixels }
    }

    /// The image that a command or a triangle names: one of `atlas`, or one that the game made.
    #[inline]
    pub fn image<'a>(&'a self, image: u32, atlas: Atlas<'a>) -> Option<ImageView<'a>> {
        match image & Command::MADE {
            0 => atlas.view(image),
            _ => self.made().view(image & !Command::MADE),
        }
    }

    /// The file and line that pushed command number `index`.
    pub fn source(&self, index: usize) -> Option<(&str, u32)> {
        self.place(*self.sources.get(index)?)
    }

    /// The file and line of one of the [`places`](Self::places).
    pub fn place(&self, place: u32) -> Option<(&str, u32)> {
        let place = self.places.get(place as usize)?;
        let file = self.text.get(place.file.start as usize..)?.get(..place.file.length as usize)?;
        Some((str::from_utf8(file).ok()?, place.line))
    }

    /// The buffer as bytes.
    pub fn parts(&self) -> [&[u8]; Self::PARTS] {
        [
            bytemuck::bytes_of(&self.width),
            bytemuck::bytes_of(&self.height),
            cast_slice(&self.commands),
            cast_slice(&self.details),
            cast_slice(&self.edges),
            cast_slice(&self.palettes),
            cast_slice(&self.remaps),
            &self.light_map,
            cast_slice(&self.made_images),
            &self.made_pixels,
            cast_slice(&self.sources),
            cast_slice(&self.places),
            &self.text,
            cast_slice(&self.triangles),
        ]
    }

    /// Copies in one of another buffer's [`parts`](Self::parts). Returns false, changing nothing, if it is malformed.
    #[must_use]
    pub fn set_part(&mut self, index: usize, bytes: &[u8]) -> bool {
        match index {
            0 => copy_side(&mut self.width, bytes),
            1 => copy_side(&mut self.height, bytes),
            2 => copy(&mut self.commands, bytes),
            3 => copy(&mut self.details, bytes),
            4 => copy(&mut self.edges, bytes),
            5 => copy(&mut self.palettes, bytes),
            6 => copy(&mut self.remaps, bytes),
            7 => copy(&mut self.light_map, bytes),
            8 => copy(&mut self.made_images, bytes),
            9 => copy(&mut self.made_pixels, bytes),
            10 => copy(&mut self.sources, bytes),
            11 => copy(&mut self.places, bytes),
            12 => copy(&mut self.text, bytes),
            13 => copy(&mut self.triangles, bytes),
            _ => false,
        }
    }
}

fn copy_side(side: &mut u32, bytes: &[u8]) -> bool {
    let value = bytemuck::try_pod_read_unaligned::<u32>(bytes).ok().filter(|&value| value <= MAX_SIDE);
    value.map(|value| *side = value).is_some()
}

fn copy<T: Pod>(into: &mut Vec<T>, bytes: &[u8]) -> bool {
    let whole = bytes.len().is_multiple_of(size_of::<T>());
    if whole {
        into.resize(bytes.len() / size_of::<T>(), T::zeroed());
        cast_slice_mut(into).copy_from_slice(bytes);
    }
    whole
}
