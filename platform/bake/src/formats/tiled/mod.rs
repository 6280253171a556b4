//! Tiled's XML maps and tilesets. What the engine cannot show as Tiled does is an error.

mod cells;
mod map;
mod objects;
mod properties;
mod tileset;
mod xml;

pub use cells::Gid;
pub use map::{Contents, Layer, TiledMap, TilesetSource};
pub use objects::Object;
pub use properties::{Properties, Value};
pub use tileset::{Grid, ImageLink, Tileset};

use super::Decoded;
use crate::report::Fault;

pub fn decode_map(bytes: &[u8]) -> Result<Decoded<TiledMap>, Fault> {
    xml::read(bytes, "map", map::read)
}

pub fn decode_tileset(bytes: &[u8]) -> Result<Decoded<Tileset>, Fault> {
    xml::read(bytes, "tileset", tileset::read)
}
