//! The cells of a tile layer, in each of Tiled's encodings.

use super::element::{self, Element, RESAVE};
use crate::formats::text::{self, quote};
use crate::report::Fault;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use std::fmt::Display;
use std::io::Read;

/// In all of a map's layers together.
pub const MAX_CELLS: usize = 1 << 24;
/// How far a cell can be from the origin.
pub const MAX_REACH: i32 = 1 << 20;

/// A tile's number among all of a map's tilesets, under four flag bits.
#[derive(Clone, Copy, Debug)]
pub struct Gid(pub u32);

impl Gid {
    /// The number alone, which is 0 for no tile.
    pub fn number(self) -> u32 {
        self.0 & 0x0fff_ffff
    }

    pub fn flip_x(self) -> bool {
        self.0 & 1 << 31 != 0
    }

    pub fn flip_y(self) -> bool {
        self.0 & 1 << 30 != 0
    }

    /// Whether x and y are swapped, which happens before the other flips. Hexagonal maps use it for a turn.
    pub fn transposed(self) -> bool {
        self.0 & 1 << 29 != 0
    }

    /// On a hexagonal map, the clockwise turn in sixths of a circle. Other maps can have the fourth flag left over.
    pub fn sixths(self) -> u32 {
        u32::from(self.transposed()) + 2 * (self.0 >> 28 & 1)
    }
}

/// A rectangle of cells, row after row. A layer of a finite map has one.
pub struct Chunk {
    pub corner: [i32; 2],
    pub width: u32,
    pub gids: Vec<Gid>,
}

impl Chunk {
    /// The cells that hold a tile, with their column and row.
    pub fn tiles(&self) -> impl Iterator<Item = ([i32; 2], Gid)> {
        let ([left, top], width) = (self.corner, self.width as i32);
        let filled = (0..).zip(&self.gids).filter(|(_, gid)| gid.number() != 0);
        filled.map(move |(at, &gid)| ([left + at % width, top + at / width], gid))
    }
}

pub fn too_many() -> Fault {
    Fault::new(format!("the map's layers have more than {MAX_CELLS} cells"), "split it into smaller maps")
}

/// Reads a tile layer of a map of `size`, and takes its cells from `budget`.
pub fn read(layer: &Element, size: [u32; 2], infinite: bool, budget: &mut usize) -> Result<Vec<Chunk>, Fault> {
    let data = match layer.child("data") {
        Some(data) if infinite && data.children.is_empty() && data.text.trim().is_empty() => return Ok(Vec::new()),
        Some(data) => data,
        None if infinite => return Ok(Vec::new()),
        // It is then refused for its size, or for having no cells.
        None => layer,
    };
    let mut chunk = |place: &Element, cells: &Element| {
        let at = |name| place.number(name, -MAX_REACH..=MAX_REACH, Some(0));
        let side = |name, whole| place.number(name, 0..=MAX_REACH as u32, Some(whole));
        let (corner, width) = ([at("x")?, at("y")?], side("width", size[0])?);
        let count = (width as usize).saturating_mul(side("height", size[1])? as usize);
        *budget = budget.checked_sub(count).ok_or_else(|| too_many().at(place.line))?;
        Ok(Chunk { corner, width, gids: decode(data, cells, count)? })
    };
    match data.child("chunk") {
        Some(_) => data.all("chunk").map(|part| chunk(part, part)).collect(),
        None => Ok(vec![chunk(layer, data)?]),
    }
}

#[derive(Clone, Copy)]
enum Encoding {
    Csv,
    Base64,
}

#[derive(Clone, Copy)]
enum Compression {
    Zlib,
    Gzip,
    Zstandard,
}

/// Reads exactly `count` cells from `cells`, which is `data` itself or one of its chunks.
fn decode(data: &Element, cells: &Element, count: usize) -> Result<Vec<Gid>, Fault> {
    use Compression::*;
    let compression = data.choice("compression", &[("zlib", Zlib), ("gzip", Gzip), ("zstd", Zstandard)])?;
    let gids = match data.choice("encoding", &[("csv", Encoding::Csv), ("base64", Encoding::Base64)])? {
        Some(Encoding::Csv) => csv(cells, count)?,
        Some(Encoding::Base64) => base64(cells, compression, count)?,
        None => cells.all("tile").map(|tile| Ok(gid(tile)?.unwrap_or(Gid(0)))).collect::<Result<_, Fault>>()?,
    };
    if gids.len() != count {
        let found = if gids.len() > count { "more".to_owned() } else { gids.len().to_string() };
        return Err(cells.fault(format!("the {} should have {count} cells, and has {found}", part(cells)), RESAVE));
    }
    Ok(gids)
}

fn part(cells: &Element) -> &str {
    if cells.tag == "chunk" { "chunk" } else { "layer" }
}

/// The `gid` of a tile or an object.
pub fn gid(element: &Element) -> Result<Option<Gid>, Fault> {
    Ok(element.optional("gid", 0..=u32::MAX)?.map(Gid))
}

fn csv(cells: &Element, count: usize) -> Result<Vec<Gid>, Fault> {
    let rows = (cells.line..).zip(cells.text.lines());
    let words = rows.flat_map(|(line, row)| row.split(',').map(move |word| (line, word.trim())));
    let parse = |(line, word): (u32, &str)| {
        element::parse(word)
            .map(Gid)
            .ok_or_else(|| Fault::new(format!("{} is not a tile number", quote(word)), RESAVE).at(line))
    };
    words.filter(|(_, word)| !word.is_empty()).take(count + 1).map(parse).collect()
}

fn base64(cells: &Element, compression: Option<Compression>, count: usize) -> Result<Vec<Gid>, Fault> {
    let damaged = |error: &dyn Display| cells.fault(format!("the {}'s data is damaged ({error})", part(cells)), RESAVE);
    let digits: String = cells.text.split_whitespace().collect();
    let packed = text::base64(digits.as_bytes()).map_err(|error| damaged(&error))?;
    let reader: Box<dyn Read> = match compression {
        Some(Compression::Zlib | Compression::Gzip) if packed.starts_with(&[0x1f, 0x8b]) => {
            Box::new(GzDecoder::new(&packed[..]))
        }
        Some(Compression::Zlib | Compression::Gzip) => Box::new(ZlibDecoder::new(&packed[..])),
        // The decoder fills its whole window before it gives anything out.
        Some(Compression::Zstandard) => {
            let window = (count as u64 * 4).max(8 << 20);
            Box::new(StreamingDecoder::new_with_max_window_size(&packed[..], window).map_err(|error| damaged(&error))?)
        }
        None => Box::new(&packed[..]),
    };
    // One cell too many shows that the size is wrong, without inflating the rest.
    let mut bytes = Vec::new();
    reader.take(count as u64 * 4 + 4).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    match bytes.as_chunks() {
        (gids, []) => Ok(gids.iter().map(|&gid| Gid(u32::from_le_bytes(gid))).collect()),
        _ => Err(damaged(&"it ends inside a cell")),
    }
}
