//! The bytes of a pack, shared with the baker. They are no part of what later releases promise a game.
//!
//! A pack is a [`Header`], a list of [`Section`]s, and their contents, each on an 8-byte boundary. Every section is an
//! array of one kind of little-endian record. A reader skips tags it does not know and takes a missing section as
//! empty, so a new kind of asset needs no new version. A changed record does.

mod map;
mod media;
mod model;

pub use map::*;
pub use media::*;
pub use model::*;

use bytemuck::{Pod, Zeroable};
use rushlight_commands::raw::{Art, hash};

pub const MAGIC: [u8; 8] = *b"RUSHPACK";
pub const VERSION: u32 = 2;

/// Declares plain-data records.
macro_rules! records {
    ($($item:item)*) => { $(#[repr(C)] #[derive(Clone, Copy, Debug, Default, Pod, Zeroable)] $item)* };
}
use records;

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
