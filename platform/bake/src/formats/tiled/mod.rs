//! Tiled's maps, tilesets and templates. Both syntaxes become one tree of elements, which the other modules read.

mod cells;
mod element;
mod json;
mod map;
mod objects;
mod properties;
mod tileset;
mod xml;

pub use cells::{Chunk, Gid, MAX_CELLS};
pub use map::{Contents, Layer, Orientation, TiledMap, TilesetSource};
pub use objects::{Object, Shape, Template};
pub use tileset::{Grid, ImageLink, TileData, Tileset};

use super::properties::{Properties, Value};
use super::{Decoded, text};
use crate::report::Fault;
use element::{Element, RESAVE};

/// A reference to another file, as written.
#[derive(Clone)]
pub struct Link {
    pub line: u32,
    pub source: String,
}

/// Whether a file holds a Tiled `map`, `tileset` or `template`, whichever `tag` asks.
pub fn is(bytes: &[u8], tag: &str) -> bool {
    // Most files are not text, and the start is enough to tell.
    // Cutting it can split a character, after which a byte-order mark would be taken for letters.
    let unmarked = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let start = text::decode(&unmarked[..unmarked.len().min(4096)]);
    match start.trim_start().chars().next() {
        Some('<') => xml::root_tag(&start) == Some(tag),
        Some('{') => json::root_tag(&text::decode(bytes)) == Some(tag),
        _ => false,
    }
}

pub fn decode_map(bytes: &[u8]) -> Result<Decoded<TiledMap>, Fault> {
    let mut warnings = Vec::new();
    Ok(Decoded { value: map::read(&parse(bytes, "map")?, &mut warnings)?, warnings })
}

pub fn decode_tileset(bytes: &[u8]) -> Result<Decoded<Tileset>, Fault> {
    let root = parse(bytes, "tileset")?;
    // With the like rule for templates, this leaves no way to make a cycle of references.
    if root.get("source").is_some() {
        return Err(root.fault("a tileset file cannot refer to a tileset", "let the map use that one directly"));
    }
    tileset::read(&root).map(Decoded::from)
}

pub fn decode_template(bytes: &[u8]) -> Result<Decoded<Template>, Fault> {
    objects::template(&parse(bytes, "template")?).map(Decoded::from)
}

fn parse(bytes: &[u8], tag: &str) -> Result<Element, Fault> {
    let text = text::decode(bytes);
    let root = if text.trim_start().starts_with('{') { json::parse(&text, tag) } else { xml::parse(&text) }?;
    if root.tag != tag {
        return Err(root.fault(format!("it holds a <{}>, not a <{tag}>", root.tag), RESAVE));
    }
    Ok(root)
}

fn link(element: &Element, attribute: &str) -> Option<Link> {
    Some(Link { line: element.line, source: element.given(attribute)?.to_owned() })
}
