//! A module for each format. Each turns one file's bytes into a value, and reads nothing else.

mod aseprite;
mod bytes;
mod classic;
mod gif;
pub mod gltf;
mod jpeg;
#[cfg(test)]
mod mutations;
pub mod object_table;
mod palette;
mod png;
pub mod properties;
mod riff;
pub mod settings;
pub mod sound;
pub mod sprite;
pub mod text;
pub mod tiled;

use crate::report::Fault;
use sound::Sound;
use sprite::Sprite;
use std::sync::Arc;

/// A file to decode.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// Its path in lower case, without the extension.
    pub name: &'a str,
    /// In lower case.
    pub extension: &'a str,
    pub bytes: &'a [u8],
    /// The other file of one of the [`PAIRS`].
    pub companion: Option<&'a [u8]>,
}

struct Format {
    /// A file with one of these is broken, rather than foreign, if no format knows its contents.
    extensions: &'static [&'static str],
    is: fn(Input) -> bool,
    decode: fn(Input) -> Contents,
}

/// The first that knows a file decodes it, so sure signatures come before guesses.
const FORMATS: &[Format] = &[
    Format {
        extensions: &["png"],
        is: |file| file.bytes.starts_with(b"\x89PNG"),
        decode: |file| Contents::Sprite(png::decode(file.bytes).map(|png| png.map(Sprite::from)).into()),
    },
    Format {
        extensions: &["gif"],
        is: |file| file.bytes.starts_with(b"GIF87a") || file.bytes.starts_with(b"GIF89a"),
        decode: |file| Contents::Sprite(gif::decode(file.bytes).into()),
    },
    Format {
        extensions: &["aseprite", "ase"],
        is: |file| aseprite::recognize(file.bytes),
        decode: |file| Contents::Sprite(aseprite::decode(file.bytes).into()),
    },
    Format {
        extensions: &["gltf", "glb"],
        is: |file| gltf::recognize(file.extension, file.bytes),
        decode: |file| Contents::Model(gltf::decode(file.bytes).into()),
    },
    Format {
        extensions: &["toml"],
        is: |file| file.extension == "toml",
        decode: |file| Contents::Settings(settings::decode(file.bytes).into()),
    },
    Format {
        extensions: &[],
        is: |file| file.name == "objects" && ["txt", "tsv", "csv"].contains(&file.extension),
        decode: |file| Contents::ObjectTable(object_table::decode(file.bytes).into()),
    },
    Format {
        extensions: &[],
        is: |file| text::EXTENSIONS.contains(&file.extension),
        decode: |file| Contents::Text(text::decode_file(file.bytes).into()),
    },
    Format {
        extensions: &["tmx", "tmj"],
        is: |file| tiled::is(file.bytes, "map"),
        decode: |file| Contents::Map(tiled::decode_map(file.bytes).into()),
    },
    Format {
        extensions: &["tx", "tj"],
        is: |file| tiled::is(file.bytes, "template"),
        decode: |file| Contents::Template(tiled::decode_template(file.bytes).into()),
    },
    Format {
        extensions: &["tsx", "tsj"],
        is: |file| tiled::is(file.bytes, "tileset"),
        decode: |file| Contents::Tileset(tiled::decode_tileset(file.bytes).into()),
    },
    Format {
        extensions: &["dc6"],
        is: |file| classic::is_dc6(file.bytes),
        decode: |file| Contents::Sprite(classic::decode_dc6(file.bytes).into()),
    },
    Format {
        extensions: &["dcc"],
        is: |file| classic::is_dcc(file.bytes),
        decode: |file| Contents::Sprite(classic::decode_dcc(file.bytes).into()),
    },
    Format {
        extensions: &["dt1"],
        is: |file| classic::is_dt1(file.bytes),
        decode: |file| Contents::Sprite(classic::decode_dt1(file.bytes).into()),
    },
    Format {
        extensions: &["wav"],
        is: |file| sound::wav::recognize(file.bytes),
        decode: |file| Contents::Sound(sound::wav::decode(file.bytes).into()),
    },
    Format {
        extensions: &["ogg", "oga"],
        is: |file| sound::vorbis::recognize(file.bytes),
        decode: |file| Contents::Sound(sound::vorbis::decode(file.bytes).into()),
    },
    Format {
        extensions: &["grp", "smp", "wmp"],
        is: |file| file.companion.is_some(),
        decode: |file| Contents::Sprite(classic::decode_grp(file.companion, file.bytes).into()),
    },
    Format {
        extensions: &["gpl", "pal", "hex", "act", "col", "pl2"],
        is: |file| palette::recognize(file.extension, file.bytes),
        decode: |file| Contents::Palette(palette::decode(file.extension, file.bytes).into()),
    },
];

/// The extensions of formats that come as two files: the one that is decoded, and its companion.
pub const PAIRS: [(&str, &str); 3] = [("grp", "idx"), ("smp", "sdx"), ("wmp", "wdx")];

/// Whether a file's bytes are kept beside its `contents`, since only a model that names it can tell what it is.
///
/// A buffer may have any name and may by chance look like another format, and an image may be both the project's
/// palette and a texture.
pub fn may_be_attached(file: Input, contents: &Contents) -> bool {
    matches!(contents, Contents::Unknown | Contents::Palette(_))
        || ["bin", "glbin", "glbuf", "dat", "raw", "jpg", "jpeg", ""].contains(&file.extension)
        || file.bytes.starts_with(jpeg::SIGNATURE)
}

/// Decodes a file as what it holds, or failing that as what its extension claims.
pub fn decode(file: Input) -> Contents {
    let format = FORMATS.iter().find(|format| (format.is)(file)).or_else(|| by_extension(file.extension));
    format.map_or(Contents::Unknown, |format| (format.decode)(file))
}

/// Stands for a file that cannot be read, on the shelf where references to it will look. A huge file of
/// no known extension, such as a video, is merely foreign.
pub fn unreadable(file: Input, fault: Fault, too_large: bool) -> Contents {
    match decode(file) {
        Contents::Palette(_) => Contents::Palette(Err(fault).into()),
        Contents::Sprite(_) => Contents::Sprite(Err(fault).into()),
        Contents::Model(_) => Contents::Model(Err(fault).into()),
        Contents::Unknown if too_large => Contents::Unknown,
        _ => Contents::Unreadable(fault),
    }
}

fn by_extension(extension: &str) -> Option<&'static Format> {
    FORMATS.iter().find(|format| format.extensions.contains(&extension))
}

/// A decoded file, by the kind of thing that it holds. Any number of formats may give the same kind.
#[derive(Clone)]
pub enum Contents {
    Palette(Outcome<Vec<u32>>),
    Sprite(Outcome<Sprite>),
    Sound(Outcome<Sound>),
    Settings(Outcome<settings::Settings>),
    Tileset(Outcome<tiled::Tileset>),
    Template(Outcome<tiled::Template>),
    Map(Outcome<tiled::TiledMap>),
    Model(Outcome<gltf::Document>),
    ObjectTable(Outcome<Vec<object_table::ObjectRow>>),
    Text(Outcome<String>),
    Unreadable(Fault),
    Unknown,
}

/// A decoder's result, shared by every bake until the file changes.
pub type Outcome<T> = Arc<Result<Decoded<T>, Fault>>;

/// What a file holds, and what was left out of that.
pub struct Decoded<T> {
    pub value: T,
    pub warnings: Vec<Fault>,
}

impl<T> Decoded<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Decoded<U> {
        Decoded { value: change(self.value), warnings: self.warnings }
    }
}

impl<T> From<T> for Decoded<T> {
    fn from(value: T) -> Self {
        Self { value, warnings: Vec::new() }
    }
}
