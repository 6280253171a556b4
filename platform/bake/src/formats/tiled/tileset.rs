//! Tilesets, in a file of their own or inside a map.

use super::element::Element;
use super::{Link, Object, Properties, link, objects, properties};
use crate::report::Fault;
use rushlight_commands::raw::MAX_SIDE;
use std::collections::BTreeMap;

pub struct Tileset {
    /// The sheet and how it is cut, unless each tile has an image of its own.
    pub sheet: Option<(ImageLink, Grid)>,
    /// Where tiles are drawn, from their usual place.
    pub offset: [i16; 2],
    /// The point of a tile object that is at its position, as fractions of its size from the top left.
    pub alignment: Option<[f32; 2]>,
    /// Whether tile layers draw its tiles at the size of the map's cells.
    pub fills_cell: bool,
    /// Whether a tile that is drawn at another size keeps its proportions.
    pub keeps_aspect: bool,
    pub properties: Properties,
    /// The tiles that have anything to say, by id.
    pub tiles: BTreeMap<u32, TileData>,
}

/// A reference to an image.
pub struct ImageLink {
    pub link: Link,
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
    /// The left, top, width and height of its part of that image. A side of 0 reaches to the edge.
    pub part: [u32; 4],
    /// The id of each frame's tile, and its duration in milliseconds.
    pub animation: Vec<(u32, u32)>,
    /// Its collision shapes, in pixels from its top-left corner.
    pub shapes: Vec<Object>,
}

const ALIGNMENTS: [(&str, Option<[f32; 2]>); 10] = [
    ("unspecified", None),
    ("topleft", Some([0.0, 0.0])),
    ("top", Some([0.5, 0.0])),
    ("topright", Some([1.0, 0.0])),
    ("left", Some([0.0, 0.5])),
    ("center", Some([0.5, 0.5])),
    ("right", Some([1.0, 0.5])),
    ("bottomleft", Some([0.0, 1.0])),
    ("bottom", Some([0.5, 1.0])),
    ("bottomright", Some([1.0, 1.0])),
];

pub fn read(element: &Element) -> Result<Tileset, Fault> {
    let sheet = match image(element)? {
        Some(image) => Some((image, grid(element)?)),
        None => None,
    };
    let offset = match element.child("tileoffset") {
        Some(offset) => [offset.number("x", -8192..=8192, Some(0))?, offset.number("y", -8192..=8192, Some(0))?],
        None => [0, 0],
    };
    let tile = |tile: &Element| Ok((tile.number("id", 0..=u32::MAX, None)?, tile_data(tile)?));
    Ok(Tileset {
        sheet,
        offset,
        alignment: element.choice("objectalignment", &ALIGNMENTS)?.flatten(),
        fills_cell: element.choice("tilerendersize", &[("tile", false), ("grid", true)])? == Some(true),
        keeps_aspect: element.choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])? == Some(true),
        properties: properties::read(element)?,
        tiles: element.all("tile").map(tile).collect::<Result<_, Fault>>()?,
    })
}

fn grid(element: &Element) -> Result<Grid, Fault> {
    let side = |name| element.number(name, 1..=MAX_SIDE, None);
    let gap = |name| element.number(name, 0..=MAX_SIDE, Some(0));
    Ok(Grid { tile: [side("tilewidth")?, side("tileheight")?], margin: gap("margin")?, spacing: gap("spacing")? })
}

fn tile_data(tile: &Element) -> Result<TileData, Fault> {
    let frame = |frame: &Element| {
        Ok((frame.number("tileid", 0..=u32::MAX, None)?, frame.number("duration", 0..=86_400_000, None)?))
    };
    let part = |name| tile.number(name, 0..=MAX_SIDE, Some(0));
    let shapes = tile.all("objectgroup").flat_map(|group| group.all("object"));
    Ok(TileData {
        class: tile.class(),
        properties: properties::read(tile)?,
        image: image(tile)?,
        part: [part("x")?, part("y")?, part("width")?, part("height")?],
        animation: tile.all("animation").flat_map(|list| list.all("frame")).map(frame).collect::<Result<_, _>>()?,
        shapes: shapes.map(objects::read).collect::<Result<_, _>>()?,
    })
}

/// The image of a tileset, a tile or an image layer, if one has been chosen.
pub fn image(owner: &Element) -> Result<Option<ImageLink>, Fault> {
    let Some(image) = owner.child("image") else { return Ok(None) };
    if image.child("data").is_some() {
        return Err(image.fault("the image is embedded", "save it as a file, and locate it in Tiled"));
    }
    let key = image.color("trans")?.map(|color| color & 0xff_ffff);
    Ok(link(image, "source").map(|link| ImageLink { link, key }))
}
