//! A game's baked data: sprites, palettes, sounds, maps, models, scripts and tables, read in place from one block.
//!
//! [`Assets`] is a view of those bytes, and is free to copy. [`Pack`] owns them.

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
pub use sound::{Sound, SoundData};
pub use sprite::SpriteInfo;
pub use tile::{Tile, TilePicture};

use layout::Tables;
use rushlight_commands::Name;
use rushlight_commands::raw::Art;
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

    /// The sprites and palettes, as a render group and its back ends take them.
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
        let sounds = self.tables.sounds;
        let at = sounds.binary_search_by_key(&name.into().handle(), |sound| sound.handle).ok()?;
        Some(Sound::new(&self.tables, &sounds[at]))
    }

    /// Every sound, in no particular order.
    pub fn sounds(&self) -> impl Iterator<Item = Sound<'a>> {
        self.tables.sounds.iter().map(|sound| Sound::new(&self.tables, sound))
    }

    /// The map called `name`. It borrows from this value, so keep that in a variable of its own.
    pub fn map<'n>(&self, name: impl Into<Name<'n>>) -> Option<Map<'_>> {
        let maps = self.tables.maps;
        let at = maps.binary_search_by_key(&name.into().handle(), |map| map.handle).ok()?;
        Some(Map::new(&self.tables, &maps[at]))
    }

    /// Every map, in no particular order.
    pub fn maps(&self) -> impl Iterator<Item = Map<'_>> {
        self.tables.maps.iter().map(|map| Map::new(&self.tables, map))
    }

    /// The model called `name`. It borrows from this value, so keep that in a variable of its own.
    pub fn model<'n>(&self, name: impl Into<Name<'n>>) -> Option<Model<'_>> {
        let models = self.tables.models.all;
        let at = models.binary_search_by_key(&name.into().handle(), |model| model.handle).ok()?;
        Some(Model::new(&self.tables, &models[at]))
    }

    /// Every model, in no particular order.
    pub fn models(&self) -> impl Iterator<Item = Model<'_>> {
        self.tables.models.all.iter().map(|model| Model::new(&self.tables, model))
    }

    /// The row of the object table called `name`.
    pub fn object<'n>(&self, name: impl Into<Name<'n>>) -> Option<ObjectKind<'a>> {
        let kinds = self.tables.kinds;
        let at = kinds.binary_search_by_key(&name.into().handle(), |kind| kind.handle).ok()?;
        Some(ObjectKind::new(&self.tables.art, &kinds[at]))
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

impl fmt::Debug for Assets<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Assets")
            .field("sprites", &self.tables.art.sheets.len())
            .field("maps", &self.tables.maps.len())
            .field("objects", &self.tables.kinds.len())
            .finish_non_exhaustive()
    }
}
