//! A game's baked data: sprites, palettes, sounds, maps, models, scripts and tables, read in place from one block.
//!
//! [`Assets`] is a view of those bytes, which a game gets from its [`Host`](crate::Host) or its
//! [`Frame`](crate::Frame). Nothing that borrows from it can be part of the state, so keep names or
//! [handles](crate::Handle) there, and look them up on each tick. A test that needs data owns it as a [`Pack`].
//!
//! ```
//! use rushlight_api::prelude::*;
//!
//! /// Where the map's object called `start` is, in cells.
//! fn start(host: &Host) -> Option<Vec2> {
//!     let assets = host.assets();
//!     let start = assets.map("maps/cave")?.objects().find(|object| object.name() == "start")?;
//!     Some(start.position())
//! }
//! # assert_eq!(start(&Host::new(Assets::default())), None);
//! ```

mod clip;
mod error;
#[doc(hidden)]
pub mod layout;
mod map;
mod map_layer;
mod map_object;
mod model;
mod objects;
mod open;
mod properties;
mod sound;
mod sprite;
mod tile;

pub use clip::{Clip, Playback};
pub use error::PackError;
pub use map::{Map, Orientation, Stagger};
pub use map_layer::MapLayer;
pub use map_object::{MapObject, Shape};
pub use model::{Model, ModelClip, ModelNode, ModelPart, Pose, Posed, Role};
pub use objects::{Animation, Mode, ObjectKind};
pub use open::Pack;
pub use properties::{Properties, Value};
pub use sound::Sound;
#[doc(hidden)]
pub use sound::SoundData;
pub use sprite::SpriteInfo;
pub use tile::{Tile, TilePicture};

use layout::Tables;
use rushlight_commands::raw::Art;
use rushlight_commands::{Handle, Name};
use std::fmt;

/// Everything baked from a game's `data/` folder. An asset's name is its path there, without the extension.
///
/// The default is empty.
#[derive(Clone, Copy, Default)]
pub struct Assets<'a> {
    tables: Tables<'a>,
}

impl<'a> Assets<'a> {
    /// Reads a pack in place. It checks the bytes against their checksum, and neither copies nor decodes them.
    ///
    /// # Errors
    /// If `bytes` is not a whole, undamaged pack of this version, starting on an 8-byte boundary.
    pub fn open(bytes: &'a [u8]) -> Result<Self, PackError> {
        let tables = open::tables(bytes)?;
        open::verify(bytes, tables.art.id)?;
        Ok(Self { tables })
    }

    /// A number that changes whenever the data does, as when a file is saved under `rushlight dev`. Keep it beside
    /// whatever is worked out from the assets, to know when to work that out again.
    pub fn id(&self) -> u64 {
        self.tables.art.id
    }

    /// The sprites and palettes, as a render group and its back ends take them.
    #[doc(hidden)]
    pub fn art(&self) -> Art<'a> {
        self.tables.art
    }

    /// The sizes and animations of the sprite called `name`.
    pub fn sprite<'n>(&self, name: impl Into<Name<'n>>) -> Option<SpriteInfo<'a>> {
        self.tables.art.sheet(name.into().handle()).map(|sheet| SpriteInfo::new(&self.tables, sheet))
    }

    /// Every sprite, in no particular order.
    pub fn sprites(&self) -> impl Iterator<Item = SpriteInfo<'a>> {
        self.tables.art.sheets.iter().map(|sheet| SpriteInfo::new(&self.tables, sheet))
    }

    /// The sound called `name`.
    pub fn sound<'n>(&self, name: impl Into<Name<'n>>) -> Option<Sound<'a>> {
        find(self.tables.sounds, name.into(), |sound| sound.handle).map(|sound| Sound::new(&self.tables, sound))
    }

    /// Every sound, in no particular order.
    pub fn sounds(&self) -> impl Iterator<Item = Sound<'a>> {
        self.tables.sounds.iter().map(|sound| Sound::new(&self.tables, sound))
    }

    /// The map called `name`. It borrows from this value, so keep that in a variable of its own.
    pub fn map<'n>(&self, name: impl Into<Name<'n>>) -> Option<Map<'_>> {
        find(self.tables.maps, name.into(), |map| map.handle).map(|map| Map::new(&self.tables, map))
    }

    /// Every map, in no particular order.
    pub fn maps(&self) -> impl Iterator<Item = Map<'_>> {
        self.tables.maps.iter().map(|map| Map::new(&self.tables, map))
    }

    /// The model called `name`. It borrows from this value, so keep that in a variable of its own.
    pub fn model<'n>(&self, name: impl Into<Name<'n>>) -> Option<Model<'_>> {
        find(self.tables.models.all, name.into(), |model| model.handle).map(|model| Model::new(&self.tables, model))
    }

    /// Every model, in no particular order.
    pub fn models(&self) -> impl Iterator<Item = Model<'_>> {
        self.tables.models.all.iter().map(|model| Model::new(&self.tables, model))
    }

    /// The row of the object table called `name`.
    pub fn object<'n>(&self, name: impl Into<Name<'n>>) -> Option<ObjectKind<'a>> {
        find(self.tables.kinds, name.into(), |kind| kind.handle).map(|kind| ObjectKind::new(&self.tables.art, kind))
    }

    /// Every row of the object table, in no particular order.
    pub fn objects(&self) -> impl Iterator<Item = ObjectKind<'a>> {
        self.tables.kinds.iter().map(|kind| ObjectKind::new(&self.tables.art, kind))
    }

    /// The `.lua`, `.csv` or `.tsv` file at `path`, which includes the extension: `"scripts/seer.lua"`.
    ///
    /// However it was saved, its lines end with `\n` and it has no byte-order mark.
    pub fn text(&self, path: &str) -> Option<&'a str> {
        let Tables { art, text_files, .. } = &self.tables;
        let at = text_files.binary_search_by_key(&path, |file| art.text(file.path)).ok()?;
        Some(art.text(text_files[at].text))
    }

    /// The path and the [text](Self::text) of every such file, in order of path.
    pub fn texts(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        let art = self.tables.art;
        self.tables.text_files.iter().map(move |file| (art.text(file.path), art.text(file.text)))
    }
}

/// The one of `records`, which are in order of `handle`, that is called `name`.
fn find<'a, T>(records: &'a [T], name: Name, handle: fn(&T) -> Handle) -> Option<&'a T> {
    Some(&records[records.binary_search_by_key(&name.handle(), handle).ok()?])
}

/// Shows each view by what tells it from its fellows, since all that it can reach is the whole pack.
macro_rules! debug_by {
    ($($view:ident.$method:ident,)+) => {$(
        impl fmt::Debug for $view<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($view)).field(stringify!($method), &self.$method()).finish_non_exhaustive()
            }
        }
    )+};
}

debug_by! {
    Map.name, MapLayer.name, MapObject.id, Model.name, ModelClip.name, ModelNode.name, ModelPart.material, Sound.name,
    SpriteInfo.name, Tile.id,
}

impl fmt::Debug for Assets<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Assets")
            .field("sprites", &self.tables.art.sheets.len())
            .field("maps", &self.tables.maps.len())
            .field("objects", &self.tables.kinds.len())
            .finish_non_exhaustive()
    }
}
