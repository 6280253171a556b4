//! Tilesets, in a file of their own or inside a map.

use super::xml::Element;
use super::{Properties, properties};
use crate::formats::text::quote;
use crate::report::Fault;
use rushlight_commands::raw::MAX_SIDE;
use std::collections::BTreeMap;

pub struct Tileset {
    /// The sheet and how it is cut, unless each tile has an image of its own.
    pub sheet: Option<(ImageLink, Grid)>,
    /// Where tiles are drawn, from their usual place.
    pub offset: [i16; 2],
    /// The tiles that have anything to say, by id.
    pub tiles: BTreeMap<u32, TileData>,
}

/// A reference to an image.
pub struct ImageLink {
    pub line: u32,
    pub source: String,
    /// A colour to make transparent, as `0xRRGGBB`.
    pub key: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grid {
    pub tile: [u32; 2],
    pub margin: u32,
    pub spacing: u32,
}

impl Grid {
    /// The columns and rows in an image. Leftover pixels are ignored, and no margin is needed on the far sides.
    pub fn count(self, image: [u32; 2]) -> [u32; 2] {
        [0, 1].map(|axis| (image[axis] + self.spacing).saturating_sub(self.margin) / (self.tile[axis] + self.spacing))
    }

    /// The top-left corner of a tile.
    pub fn corner(self, cell: [u32; 2]) -> [u32; 2] {
        [0, 1].map(|axis| self.margin + cell[axis] * (self.tile[axis] + self.spacing))
    }
}

pub struct TileData {
    pub class: String,
    pub properties: Properties,
    pub image: Option<ImageLink>,
    /// The id of each frame's tile, and its duration in milliseconds.
    pub animation: Vec<(u32, u32)>,
}

pub fn read(element: Element, warnings: &mut Vec<Fault>) -> Result<Tileset, Fault> {
    element.only("tilerendersize", &["tile"], "set the tileset's Tile Render Size to Tile Size")?;
    let sheet = match element.child("image") {
        Some(image) => Some((image_link(image)?, grid(element)?)),
        None => None,
    };
    let offset = match element.child("tileoffset") {
        Some(offset) => [offset.number("x", -8192..=8192, Some(0))?, offset.number("y", -8192..=8192, Some(0))?],
        None => [0, 0],
    };
    let mut tiles = BTreeMap::new();
    for tile in element.all("tile") {
        tiles.insert(tile.number("id", 0..=u32::MAX, None)?, tile_data(tile)?);
    }
    if let Some(shapes) = element.all("tile").find_map(|tile| tile.child("objectgroup")?.child("object")) {
        let remedy = "give solid tiles a property, or draw the shapes on an object layer";
        warnings.push(shapes.fault("the collision shapes of tiles are left out", remedy));
    }
    Ok(Tileset { sheet, offset, tiles })
}

fn grid(element: Element) -> Result<Grid, Fault> {
    let side = |name| element.number(name, 1..=MAX_SIDE, None);
    let gap = |name| element.number(name, 0..=MAX_SIDE, Some(0));
    Ok(Grid { tile: [side("tilewidth")?, side("tileheight")?], margin: gap("margin")?, spacing: gap("spacing")? })
}

fn tile_data(tile: Element) -> Result<TileData, Fault> {
    if let Some(image) = tile.child("image") {
        let (width, height) = (image.string("width"), image.string("height"));
        for (name, whole) in [("x", "0"), ("y", "0"), ("width", &width), ("height", &height)] {
            tile.only(name, &[whole], "let the tile use the whole of its image")?;
        }
    }
    let frame = |frame: Element| {
        Ok((frame.number("tileid", 0..=u32::MAX, None)?, frame.number("duration", 0..=86_400_000, None)?))
    };
    Ok(TileData {
        class: tile.class(),
        properties: properties::read(tile)?,
        image: tile.child("image").map(image_link).transpose()?,
        animation: tile.all("animation").flat_map(|list| list.all("frame")).map(frame).collect::<Result<_, _>>()?,
    })
}

fn image_link(image: Element) -> Result<ImageLink, Fault> {
    let source = image.get("source").ok_or_else(|| image.fault("the image has no source", "save it as a PNG file"))?;
    let key = image.get("trans").map(|color| {
        let digits = color.trim().trim_start_matches('#');
        let key = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6);
        key.ok_or_else(|| image.fault(format!("{} is not a colour", quote(color)), "write it as RRGGBB"))
    });
    Ok(ImageLink { line: image.line(), source: source.to_owned(), key: key.transpose()? })
}
