//! The bytes of a pack, shared with the baker. Games use the accessors instead.
//!
//! A pack is a [`Header`], a list of [`Section`]s, and their contents, each on an 8-byte boundary. Every section is an
//! array of one kind of little-endian record. A reader skips tags it does not know and takes a missing section as
//! empty, so a new kind of asset needs no new version. A changed record does.

pub use super::model::layout::*;
use bytemuck::{Pod, Zeroable};
use rushlight_commands::Handle;
use rushlight_commands::raw::{Art, TextRange, hash};

pub const MAGIC: [u8; 8] = *b"RUSHPACK";
pub const VERSION: u32 = 2;

/// Declares plain-data records.
macro_rules! records {
    ($($item:item)*) => { $(#[repr(C)] #[derive(Clone, Copy, Debug, Default, Pod, Zeroable)] $item)* };
}
pub(super) use records;

records! {
    pub struct Header {
        pub magic: [u8; 8],
        pub version: u32,
        pub sections: u32,
        /// Of the whole pack.
        pub length: u64,
        /// Of everything after the header. It is also the id of the pack's art.
        pub checksum: u64,
    }

    pub struct Section {
        pub tag: [u8; 8],
        pub offset: u64,
        pub length: u64,
    }

    /// A run of records in another section.
    pub struct Span {
        pub start: u32,
        pub count: u32,
    }

    /// A row of the object table. Sorted by handle.
    pub struct KindRecord {
        pub handle: Handle,
        pub name: TextRange,
        pub offset: [i16; 2],
        pub radius: f32,
        pub synchronized: u32,
        /// Its row in the table, from 0.
        pub id: u32,
        pub modes: [ModeRecord; 8],
    }

    /// One mode of an object, which does not exist if it has no frames.
    pub struct ModeRecord {
        pub sheet: Handle,
        pub frames: u16,
        pub speed: u16,
        pub start: u16,
        pub looping: u16,
        pub light: f32,
        pub reserved: u32,
    }

    /// A sheet's durations and named animations. Sorted by handle.
    pub struct TimingRecord {
        pub handle: Handle,
        /// Milliseconds for each frame of a direction, or none.
        pub durations: Span,
        pub clips: Span,
    }

    pub struct ClipRecord {
        pub name: TextRange,
        pub first: u32,
        pub last: u32,
        pub playback: u32,
        /// 0 is for ever.
        pub repeats: u32,
    }

    /// Sorted by handle.
    pub struct SoundRecord {
        pub handle: Handle,
        pub name: TextRange,
        /// Among the samples or the streams, as the encoding says.
        pub data: Span,
        pub frames: u64,
        pub rate: u32,
        pub channels: u16,
        pub encoding: u16,
    }

    /// A script or a table. Sorted by path.
    pub struct TextFileRecord {
        pub path: TextRange,
        pub text: TextRange,
    }

    /// Sorted by handle.
    pub struct MapRecord {
        pub handle: Handle,
        pub name: TextRange,
        pub class: TextRange,
        pub layers: Span,
        pub properties: Span,
        /// The first column and row.
        pub origin: [i32; 2],
        pub size: [u32; 2],
        pub tile_size: [u32; 2],
        /// Left, top, right and bottom of all its tiles' pictures, from the bottom-left corner of a cell's box.
        pub reach: [i32; 4],
        pub orientation: u32,
        pub flags: u32,
        pub hex_side: u32,
        /// The height that the file states, from which Tiled places the origin of an isometric map's picture.
        pub declared_rows: u32,
        pub parallax_origin: [f32; 2],
        pub background: u32,
        pub reserved: u32,
    }

    /// A layer has cells, row after row, or objects, or an image. Its looks include those of its groups.
    pub struct LayerRecord {
        pub name: TextRange,
        pub class: TextRange,
        pub cells: Span,
        pub objects: Span,
        pub properties: Span,
        pub offset: [f32; 2],
        pub opacity: f32,
        pub visible: u32,
        pub parallax: [f32; 2],
        pub tint: u32,
        pub flags: u32,
        /// One picture, or none.
        pub image: Span,
    }

    pub struct TileRecord {
        pub class: TextRange,
        pub properties: Span,
        pub pictures: Span,
        /// Objects, measured in pixels from the top left of the tile.
        pub shapes: Span,
        /// Within its tileset.
        pub id: u32,
    }

    /// What a tile shows until a time in its loop. The sheet's anchor is its top-left corner.
    pub struct PictureRecord {
        pub sheet: Handle,
        pub frame: u32,
        pub until_ms: u32,
        /// From the bottom-left corner of the cell's box.
        pub offset: [i16; 2],
        pub size: [u16; 2],
        /// The size of the frame, if it is stretched to another. Otherwise 0.
        pub frame_size: [u16; 2],
        pub reserved: u32,
    }

    /// Lengths are in cells.
    pub struct ObjectRecord {
        pub name: TextRange,
        pub class: TextRange,
        pub properties: Span,
        pub points: Span,
        pub position: [f32; 2],
        pub size: [f32; 2],
        pub id: u32,
        pub shape: u32,
        /// A cell, for a tile object.
        pub cell: u32,
        /// In degrees.
        pub rotation: f32,
        /// Where the position is in a tile object's box, in fractions from its top left.
        pub anchor: [f32; 2],
        pub hidden: u32,
        pub text: TextRange,
    }

    pub struct PropertyRecord {
        pub name: TextRange,
        pub text: TextRange,
        pub number: f64,
        pub kind: u32,
        pub reserved: u32,
    }
}

/// A cell is 0 when empty. Otherwise it is a tile's index plus one, with flags.
pub mod cell {
    pub const FLIP_X: u32 = 1 << 31;
    pub const FLIP_Y: u32 = 1 << 30;
    pub const TURN_60: u32 = 1 << 29;
    pub const TURN_120: u32 = 1 << 28;
    pub const TILE: u32 = TURN_120 - 1;
}

pub mod map_flag {
    pub const STAGGER_X: u32 = 1;
    pub const STAGGER_EVEN: u32 = 2;
    pub const LEFTWARD: u32 = 4;
    pub const UPWARD: u32 = 8;
}

pub mod layer_flag {
    pub const REPEAT_X: u32 = 1;
    pub const REPEAT_Y: u32 = 2;
    pub const INDEX_ORDER: u32 = 4;
}

pub mod playback {
    pub const FORWARD: u32 = 0;
    pub const REVERSE: u32 = 1;
    pub const PING_PONG: u32 = 2;
    pub const PING_PONG_REVERSE: u32 = 3;
}

pub mod encoding {
    pub const PCM: u16 = 0;
    pub const VORBIS: u16 = 1;
}

pub mod orientation {
    pub const ORTHOGONAL: u32 = 0;
    pub const ISOMETRIC: u32 = 1;
    pub const STAGGERED: u32 = 2;
    pub const HEXAGONAL: u32 = 3;
}

pub mod shape {
    pub const POINT: u32 = 0;
    pub const RECTANGLE: u32 = 1;
    pub const ELLIPSE: u32 = 2;
    pub const POLYGON: u32 = 3;
    pub const POLYLINE: u32 = 4;
    pub const TILE: u32 = 5;
    pub const TEXT: u32 = 6;
}

pub mod property {
    pub const TEXT: u32 = 0;
    pub const NUMBER: u32 = 1;
    pub const FLAG: u32 = 2;
}

impl Span {
    /// The run, or nothing if it reaches outside `records`.
    pub fn of<T>(self, records: &[T]) -> &[T] {
        records.get(self.start as usize..).and_then(|rest| rest.get(..self.count as usize)).unwrap_or_default()
    }
}

/// All the sections of a pack.
#[derive(Clone, Copy, Default)]
pub struct Tables<'a> {
    pub art: Art<'a>,
    pub kinds: &'a [KindRecord],
    pub maps: &'a [MapRecord],
    pub layers: &'a [LayerRecord],
    pub cells: &'a [u32],
    pub tiles: &'a [TileRecord],
    pub pictures: &'a [PictureRecord],
    pub objects: &'a [ObjectRecord],
    pub points: &'a [rushlight_commands::Vec2],
    pub properties: &'a [PropertyRecord],
    pub timings: &'a [TimingRecord],
    pub durations: &'a [u32],
    pub clips: &'a [ClipRecord],
    pub sounds: &'a [SoundRecord],
    pub samples: &'a [i16],
    pub streams: &'a [u8],
    pub text_files: &'a [TextFileRecord],
    pub models: ModelTables<'a>,
}

/// Writes both directions from one list, so that they cannot disagree.
macro_rules! sections {
    ($($tag:literal => $($field:ident).+,)*) => {
        impl<'a> Tables<'a> {
            /// Takes in one section. `None` means that it is not a whole array of its records.
            pub(super) fn set(&mut self, tag: &[u8; 8], bytes: &'a [u8]) -> Option<()> {
                match tag {
                    $($tag => self.$($field).+ = bytemuck::try_cast_slice(bytes).ok()?,)*
                    _ => {}
                }
                Some(())
            }

            fn sections(&self) -> Vec<([u8; 8], &'a [u8])> {
                vec![$((*$tag, bytemuck::cast_slice(self.$($field).+)),)*]
            }
        }
    };
}

sections! {
    b"text    " => art.text,
    b"palettes" => art.palettes,
    b"sheets  " => art.sheets,
    b"frames  " => art.frames,
    b"images  " => art.atlas.images,
    b"kinds   " => kinds,
    b"maps    " => maps,
    b"layers  " => layers,
    b"cells   " => cells,
    b"tiles   " => tiles,
    b"pictures" => pictures,
    b"objects " => objects,
    b"points  " => points,
    b"props   " => properties,
    b"timings " => timings,
    b"duration" => durations,
    b"clips   " => clips,
    b"sounds  " => sounds,
    b"samples " => samples,
    b"streams " => streams,
    b"txtfiles" => text_files,
    b"models  " => models.all,
    b"nodes   " => models.nodes,
    b"parts   " => models.parts,
    b"vectors " => models.vectors,
    b"uvs     " => models.uvs,
    b"shades  " => models.shades,
    b"triangle" => models.triangles,
    b"joints  " => models.joints,
    b"weights " => models.influences,
    b"motions " => models.motions,
    b"tracks  " => models.tracks,
    b"times   " => models.times,
    b"keys    " => models.keys,
    b"pixels  " => art.atlas.pixels,
}

impl Tables<'_> {
    /// Lays the sections out as a pack.
    pub fn to_pack(&self) -> super::Pack {
        let sections = self.sections();
        let mut end = size_of::<Header>() + sections.len() * size_of::<Section>();
        let mut list = Vec::new();
        for &(tag, contents) in &sections {
            list.push(Section { tag, offset: end as u64, length: contents.len() as u64 });
            end += contents.len().next_multiple_of(8);
        }

        let mut words = vec![0u64; end / 8];
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut words);
        let list_bytes: &[u8] = bytemuck::cast_slice(&list);
        bytes[size_of::<Header>()..][..list_bytes.len()].copy_from_slice(list_bytes);
        for (section, (_, contents)) in list.iter().zip(&sections) {
            bytes[section.offset as usize..][..contents.len()].copy_from_slice(contents);
        }
        let (sections, length, checksum) = (list.len() as u32, end as u64, checksum(bytes));
        let header = Header { magic: MAGIC, version: VERSION, sections, length, checksum };
        bytes[..size_of::<Header>()].copy_from_slice(bytemuck::bytes_of(&header));
        super::Pack::from_words(words)
    }
}

/// What [`Header::checksum`] should be. `pack` must be at least a header long.
pub fn checksum(pack: &[u8]) -> u64 {
    hash::bytes(0, &pack[size_of::<Header>()..])
}
