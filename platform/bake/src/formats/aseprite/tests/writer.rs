//! Writes small Aseprite files, a chunk at a time.

use flate2::{Compression, write::ZlibEncoder};
use std::io::Write;

pub const VISIBLE: u16 = 1;
pub const BACKGROUND: u16 = 8;
pub const REFERENCE: u16 = 64;
pub const IMAGE: u16 = 0;
pub const GROUP: u16 = 1;
pub const TILEMAP: u16 = 2;

/// The bytes of a file, which is whole after each step.
#[derive(Clone)]
pub struct Ase {
    pub bytes: Vec<u8>,
    frame_start: usize,
}

pub fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn dwords(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Turns `0xAARRGGBB` into the file's order.
pub fn rgba(colors: &[u32]) -> Vec<u8> {
    colors.iter().flat_map(|color| color.rotate_left(8).to_be_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

impl Ase {
    /// Starts a file whose first frame takes the header's 70 ms.
    pub fn new([width, height]: [u16; 2], bits: u16) -> Self {
        let mut bytes = words(&[128, 0, 0xa5e0, 0, width, height, bits, 1, 0, 70]);
        bytes.resize(128, 0);
        Self { bytes, frame_start: 0 }.frame(0)
    }

    pub fn flags(self, flags: u8) -> Self {
        self.patch(14, &[flags])
    }

    pub fn transparent(self, index: u8) -> Self {
        self.patch(28, &[index])
    }

    pub fn patch(mut self, at: usize, bytes: &[u8]) -> Self {
        self.bytes[at..at + bytes.len()].copy_from_slice(bytes);
        self
    }

    pub fn frame(mut self, milliseconds: u16) -> Self {
        self.frame_start = self.bytes.len();
        self.append(&words(&[0, 0, 0xf1fa, 0, milliseconds, 0, 0, 0]), 6)
    }

    pub fn chunk(self, kind: u16, parts: &[&[u8]]) -> Self {
        let (body, counter) = (parts.concat(), self.frame_start + 6);
        self.append(&[dwords(&[body.len() as u32 + 6]), words(&[kind]), body].concat(), counter)
    }

    fn append(mut self, bytes: &[u8], counter: usize) -> Self {
        self.bytes.extend(bytes);
        let count = u16::from_le_bytes([self.bytes[counter], self.bytes[counter + 1]]) + 1;
        let (end, start) = (self.bytes.len() as u32, self.frame_start);
        self.patch(counter, &words(&[count])).patch(0, &dwords(&[end])).patch(start, &dwords(&[end - start as u32]))
    }

    pub fn palette(self, colors: &[u32]) -> Self {
        let entries: Vec<u8> =
            colors.iter().flat_map(|&color| [vec![1, 0], rgba(&[color]), string("ink")].concat()).collect();
        self.chunk(0x2019, &[&dwords(&[colors.len() as u32, 0, colors.len() as u32 - 1, 0, 0]), &entries])
    }

    pub fn old_palette(self, kind: u16, colors: &[u32]) -> Self {
        let entries: Vec<u8> = colors.iter().flat_map(|color| color.to_be_bytes().into_iter().skip(1)).collect();
        self.chunk(kind, &[&[1, 0, 0, colors.len() as u8], &entries])
    }

    pub fn plain_layer(self) -> Self {
        self.layer(VISIBLE, IMAGE, 0, 0, 255)
    }

    /// A tilemap uses tileset 7.
    pub fn layer(self, flags: u16, kind: u16, level: u16, mode: u16, opacity: u16) -> Self {
        let tileset = dwords(&[7][..usize::from(kind == TILEMAP)]);
        let uuid = vec![0xab; if self.bytes[14] & 4 == 0 { 0 } else { 16 }];
        self.chunk(0x2004, &[&words(&[flags, kind, level, 0, 0, mode, opacity, 0]), &string("Layer"), &tileset, &uuid])
    }

    pub fn any_cel(self, layer: u16, [x, y, z]: [i16; 3], opacity: u8, kind: u16, rest: &[&[u8]]) -> Self {
        let place = words(&[layer, x as u16, y as u16]);
        self.chunk(0x2005, &[&place, &[opacity], &words(&[kind, z as u16]), &[0; 5], &rest.concat()])
    }

    /// A compressed cel of one row, at the corner.
    pub fn cel(self, layer: u16, pixels: &[u8]) -> Self {
        self.moved_cel(layer, [0; 3], 255, pixels)
    }

    pub fn moved_cel(self, layer: u16, place: [i16; 3], opacity: u8, pixels: &[u8]) -> Self {
        let width = pixels.len() as u16 / u16::from(self.bytes[12] / 8);
        self.any_cel(layer, place, opacity, 2, &[&words(&[width, 1]), &zlib(pixels)])
    }

    pub fn link(self, layer: u16, frame: u16) -> Self {
        self.any_cel(layer, [0; 3], 255, 1, &[&words(&[frame])])
    }

    pub fn tileset(self, flags: u32, count: u32, size: [u16; 2], pixels: &[u8]) -> Self {
        let (packed, link) = (zlib(pixels), vec![0; 8 * (flags as usize & 1)]);
        let head = [dwords(&[7, flags, count]), words(&size), vec![0; 16], string("Tiles"), link].concat();
        self.chunk(0x2023, &[&head, &dwords(&[packed.len() as u32]), &packed])
    }

    /// One row of tiles, whose top three bits flip them across, down and diagonally.
    pub fn tiles(self, layer: u16, place: [i16; 3], tiles: &[u32]) -> Self {
        let head = [words(&[tiles.len() as u16, 1, 32]), dwords(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29])].concat();
        self.any_cel(layer, place, 255, 3, &[&head, &[0; 10], &zlib(&dwords(tiles))])
    }

    /// Each has a name, and its first frame, last frame, direction and repeats.
    pub fn tags(self, tags: &[(&str, [u16; 4])]) -> Self {
        let tag = |&(name, [first, last, direction, repeat]): &(&str, [u16; 4])| {
            [words(&[first, last]), vec![direction as u8], words(&[repeat]), vec![0; 10], string(name)].concat()
        };
        self.chunk(0x2018, &[&words(&[tags.len() as u16]), &[0; 8], &tags.iter().flat_map(tag).collect::<Vec<_>>()])
    }

    pub fn slice(self, name: &str, flags: u32, keys: &[&[i32]]) -> Self {
        let fields: Vec<u32> = keys.concat().iter().map(|&field| field as u32).collect();
        self.chunk(0x2022, &[&dwords(&[keys.len() as u32, flags, 0]), &string(name), &dwords(&fields)])
    }
}
