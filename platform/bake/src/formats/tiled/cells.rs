//! The cells of a tile layer, in each of Tiled's encodings.

use super::xml::Element;
use crate::formats::text::quote;
use crate::report::Fault;
use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use std::io::Read;

const REMEDY: &str = "save the map again from Tiled";

/// A tile's number among all of a map's tilesets, under four flag bits.
#[derive(Clone, Copy, Debug)]
pub struct Gid(pub u32);

impl Gid {
    /// The number alone, which is 0 for no tile. The fourth flag matters only on hexagonal maps, but can be left over.
    pub fn number(self) -> u32 {
        self.0 & 0x0fff_ffff
    }

    pub fn flip_x(self) -> bool {
        self.0 & 1 << 31 != 0
    }

    pub fn flip_y(self) -> bool {
        self.0 & 1 << 30 != 0
    }

    /// Whether x and y are swapped, which happens before the other flips.
    pub fn transposed(self) -> bool {
        self.0 & 1 << 29 != 0
    }
}

/// Reads a `<data>` element, which must hold exactly `count` cells.
pub fn read(data: Element, count: usize) -> Result<Vec<Gid>, Fault> {
    data.only("encoding", &["csv", "base64"], "set the map's Tile Layer Format to CSV")?;
    data.only("compression", &["", "zlib", "gzip"], "set the map's Tile Layer Format to CSV or zlib")?;
    let cells: Vec<Gid> = match data.string("encoding").trim().to_lowercase().as_str() {
        "csv" => csv(data)?,
        "base64" => base64(data, count)?,
        _ => {
            data.all("tile").map(|tile| tile.number("gid", 0..=u32::MAX, Some(0)).map(Gid)).collect::<Result<_, _>>()?
        }
    };
    if cells.len() != count {
        let found = if cells.len() > count { "more".to_owned() } else { cells.len().to_string() };
        return Err(data.fault(format!("the layer should have {count} cells, and has {found}"), REMEDY));
    }
    Ok(cells)
}

fn csv(data: Element) -> Result<Vec<Gid>, Fault> {
    let mut cells = Vec::new();
    for (line, row) in (data.line()..).zip(data.text().lines()) {
        for cell in row.split(',').map(str::trim).filter(|cell| !cell.is_empty()) {
            let not_a_tile = |_| Fault::new(format!("{} is not a tile number", quote(cell)), REMEDY).at(line);
            cells.push(Gid(cell.parse().map_err(not_a_tile)?));
        }
    }
    Ok(cells)
}

fn base64(data: Element, count: usize) -> Result<Vec<Gid>, Fault> {
    let damaged = |error: &dyn std::fmt::Display| data.fault(format!("the layer's data is damaged ({error})"), REMEDY);
    let text: String = data.text().split_whitespace().collect();
    let packed = base64::engine::general_purpose::STANDARD.decode(text).map_err(|error| damaged(&error))?;
    let reader: Box<dyn Read> = match data.string("compression").trim().to_lowercase().as_str() {
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        _ => Box::new(&packed[..]),
    };
    // One cell too many shows that the size is wrong, without inflating the rest.
    let mut bytes = Vec::new();
    reader.take(count as u64 * 4 + 4).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    match bytes.as_chunks() {
        (cells, []) => Ok(cells.iter().map(|&cell| Gid(u32::from_le_bytes(cell))).collect()),
        _ => Err(damaged(&"it ends inside a cell")),
    }
}
