//! Cels, which are what one layer shows in one frame, and the tilesets that some are made of.

use super::reader::Reader;
use crate::report::Fault;
use flate2::bufread::ZlibDecoder;
use std::io::{ErrorKind, Read};

pub const NEWER: &str = "export it as a sheet: it may be from a newer Aseprite than this version reads";

#[derive(Clone, Copy)]
pub struct Cel<'a> {
    pub position: [i32; 2],
    pub opacity: u8,
    /// How many layers up it is moved.
    pub z_index: i32,
    pub grid: Grid<'a>,
    /// Present if the grid holds tiles.
    pub tile_bits: Option<TileBits>,
}

/// Rows of pixels or tiles, still as they are in the file.
#[derive(Clone, Copy)]
pub struct Grid<'a> {
    pub size: [usize; 2],
    pub data: Reader<'a>,
    item_bytes: usize,
    compressed: bool,
}

/// Which bits of a tile mean what.
#[derive(Clone, Copy)]
pub struct TileBits {
    pub number: u32,
    pub flips: [u32; 2],
    pub diagonal: u32,
}

pub struct Tileset<'a> {
    pub tile_size: [usize; 2],
    pub zero_is_empty: bool,
    /// The tiles in one column. Absent if they are in another file.
    pub grid: Option<Grid<'a>>,
}

impl<'a> Cel<'a> {
    /// Reads a chunk after its layer's number. `earlier` finds that layer's cel in a frame already read.
    pub fn read(mut chunk: Reader<'a>, depth: usize, earlier: impl Fn(usize) -> Option<Self>) -> Result<Self, Fault> {
        let position = [chunk.short()?.into(), chunk.short()?.into()];
        let (opacity, kind, z_index) = (chunk.byte()?, chunk.word()?, chunk.short()?.into());
        chunk.bytes(5)?;
        let (size, item_bytes, tile_bits) = match kind {
            0 | 2 => (chunk.size()?, depth, None),
            1 => {
                let frame = usize::from(chunk.word()?);
                let missing = || chunk.damaged(&format!("is linked to frame {}, which has no earlier cel", frame + 1));
                return Ok(Self { position, opacity, z_index, ..earlier(frame).ok_or_else(missing)? });
            }
            3 => {
                let (size, bits) = (chunk.size()?, chunk.word()?);
                if !matches!(bits, 8 | 16 | 32) {
                    return Err(chunk.fault(&format!("has tiles of {bits} bits"), NEWER));
                }
                let (number, flips, diagonal) = (chunk.dword()?, [chunk.dword()?, chunk.dword()?], chunk.dword()?);
                chunk.bytes(10)?;
                (size, usize::from(bits / 8), Some(TileBits { number, flips, diagonal }))
            }
            _ => return Err(chunk.fault(&format!("is of the unknown type {kind}"), NEWER)),
        };
        let grid = Grid { size, data: chunk, item_bytes, compressed: kind != 0 };
        Ok(Self { position, opacity, z_index, grid, tile_bits })
    }
}

impl<'a> Tileset<'a> {
    /// Reads a chunk after the tileset's number.
    pub fn read(mut chunk: Reader<'a>, depth: usize) -> Result<Self, Fault> {
        let (flags, count, [width, height]) = (chunk.dword()?, chunk.dword()? as usize, chunk.size()?);
        if width == 0 || height == 0 {
            return Err(chunk.damaged("has tiles of no size"));
        }
        chunk.bytes(16)?;
        chunk.string()?;
        let (linked, embedded) = (flags & 1 != 0, flags & 2 != 0);
        chunk.bytes(8 * usize::from(linked) + 4 * usize::from(embedded))?;
        let grid =
            Grid { size: [width, height.saturating_mul(count)], data: chunk, item_bytes: depth, compressed: true };
        Ok(Self { tile_size: [width, height], zero_is_empty: flags & 4 != 0, grid: embedded.then_some(grid) })
    }
}

impl Grid<'_> {
    pub fn area(&self) -> u64 {
        (self.size[0] as u64).saturating_mul(self.size[1] as u64)
    }

    /// Visits each row, with its items as little-endian numbers. Only one row is ever unpacked at a time.
    pub fn rows(&self, mut visit: impl FnMut(usize, &[u32])) -> Result<(), Fault> {
        if self.area() == 0 {
            return Ok(());
        }
        let mut source: Box<dyn Read> =
            if self.compressed { Box::new(ZlibDecoder::new(self.data.rest)) } else { Box::new(self.data.rest) };
        let broken = || self.data.damaged("has damaged or missing pixels");
        let (mut bytes, mut row) = (vec![0; self.size[0] * self.item_bytes], Vec::new());
        for y in 0..self.size[1] {
            source.read_exact(&mut bytes).map_err(|_| broken())?;
            row.clear();
            match self.item_bytes {
                1 => row.extend(bytes.iter().map(|&item| u32::from(item))),
                2 => row.extend(bytes.as_chunks().0.iter().map(|&item| u32::from(u16::from_le_bytes(item)))),
                _ => row.extend(bytes.as_chunks().0.iter().map(|&item| u32::from_le_bytes(item))),
            }
            visit(y, &row);
        }
        // Reading past the end is what tests the checksum. A stream that lacks one has lost no pixels.
        match source.read(&mut [0]) {
            Ok(1) if self.compressed => Err(self.data.damaged("holds more pixels than its size says")),
            Err(error) if error.kind() != ErrorKind::UnexpectedEof => Err(broken()),
            _ => Ok(()),
        }
    }
}
