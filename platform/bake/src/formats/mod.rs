//! A module for each format. Each turns one file's bytes into a value, and reads nothing else.

pub mod gpl;
pub mod object_table;
pub mod png;
pub mod settings;
mod text;
pub mod tiled;

use crate::files::split_extension;
use crate::report::Fault;
use std::sync::Arc;

/// Turns a file's bytes, or the failure to read them, into its contents.
pub type Decoder = fn(Result<&[u8], Fault>) -> Contents;

/// What [`decoder`] knows, for people.
pub const KNOWN: &str = ".png, .toml, .gpl, .tmx, .tsx and objects.txt";

/// The list of formats.
pub fn decoder(path: &str) -> Option<Decoder> {
    Some(match split_extension(&path.to_lowercase()) {
        (_, "gpl") => |bytes| Contents::Palette(bytes.and_then(gpl::decode).into()),
        (_, "png") => |bytes| Contents::Picture(bytes.and_then(png::decode).into()),
        (_, "toml") => |bytes| Contents::Settings(bytes.and_then(settings::decode).into()),
        (_, "tsx") => |bytes| Contents::Tileset(bytes.and_then(tiled::decode_tileset).into()),
        (_, "tmx") => |bytes| Contents::Map(bytes.and_then(tiled::decode_map).into()),
        ("objects", "txt") => |bytes| Contents::ObjectTable(bytes.and_then(object_table::decode).into()),
        _ => return None,
    })
}

/// A decoded file, by the kind of thing that it holds. Any number of formats may give the same kind.
#[derive(Clone)]
pub enum Contents {
    Palette(Outcome<Vec<u32>>),
    Picture(Outcome<png::Picture>),
    Settings(Outcome<settings::Settings>),
    Tileset(Outcome<tiled::Tileset>),
    Map(Outcome<tiled::TiledMap>),
    ObjectTable(Outcome<Vec<object_table::ObjectRow>>),
    Unknown,
}

/// A decoder's result, shared by every bake until the file changes.
pub type Outcome<T> = Arc<Result<Decoded<T>, Fault>>;

/// What a file holds, and what was left out of that.
pub struct Decoded<T> {
    pub value: T,
    pub warnings: Vec<Fault>,
}

impl<T> From<T> for Decoded<T> {
    fn from(value: T) -> Self {
        Self { value, warnings: Vec::new() }
    }
}
