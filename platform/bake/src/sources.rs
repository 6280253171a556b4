//! The first stage of a bake: every file, decoded alone.

use crate::files::{self, split_extension};
use crate::formats::object_table::{self, ObjectRow};
use crate::formats::png::{self, Picture};
use crate::formats::settings::{self, Settings};
use crate::formats::tiled::{self, TiledMap, Tileset};
use crate::formats::{Decoded, gpl};
use crate::report::{Fault, Report};
use std::collections::BTreeMap;
use std::path::Path;

/// The decoded files of one kind.
pub struct Shelf<T> {
    /// By name in lower case, since Windows and macOS let references get the case wrong. `None` is a broken file.
    files: BTreeMap<String, (String, Option<T>)>,
}

/// One decoded file.
pub struct Source<'a, T> {
    pub path: &'a str,
    pub name: &'a str,
    pub value: &'a T,
}

/// The result of looking for a file.
pub enum Found<'a, T> {
    Sound(Source<'a, T>),
    /// It has been reported already, so whatever refers to it need not be.
    Broken,
    Missing,
}

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self { files: BTreeMap::new() }
    }
}

impl<T> Shelf<T> {
    /// The sound files, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = Source<'_, T>> {
        self.files.values().filter_map(Self::source)
    }

    pub fn find(&self, name: &str) -> Found<'_, T> {
        match self.files.get(&name.to_lowercase()) {
            Some(file) => Self::source(file).map_or(Found::Broken, Found::Sound),
            None => Found::Missing,
        }
    }

    fn source((path, value): &(String, Option<T>)) -> Option<Source<'_, T>> {
        Some(Source { path, name: split_extension(path).0, value: value.as_ref()? })
    }

    fn add(&mut self, root: &Path, path: &str, decode: fn(&[u8]) -> Result<Decoded<T>, Fault>, report: &mut Report) {
        let key = split_extension(path).0.to_lowercase();
        if let Some((other, _)) = self.files.get(&key) {
            return report.error(path, Fault::new(format!("it has the same name as {other}"), "rename one of them"));
        }
        let decoded = report.check(path, files::read(&root.join(path)).and_then(|bytes| decode(&bytes)));
        let value = decoded.map(|Decoded { value, warnings }| {
            warnings.into_iter().for_each(|warning| report.warn(path, warning));
            value
        });
        self.files.insert(key, (path.to_owned(), value));
    }
}

/// The decoded files of a data folder.
#[derive(Default)]
pub struct Sources {
    pub palettes: Shelf<Vec<u32>>,
    pub pictures: Shelf<Picture>,
    pub settings: Shelf<Settings>,
    pub object_tables: Shelf<Vec<ObjectRow>>,
    pub tilesets: Shelf<Tileset>,
    pub maps: Shelf<TiledMap>,
}

impl Sources {
    pub fn read(root: &Path, report: &mut Report) -> Self {
        let mut all = Self::default();
        for path in &files::list(root, report) {
            match split_extension(&path.to_lowercase()) {
                (_, "gpl") => all.palettes.add(root, path, gpl::decode, report),
                (_, "png") => all.pictures.add(root, path, png::decode, report),
                (_, "toml") => all.settings.add(root, path, settings::decode, report),
                (_, "tsx") => all.tilesets.add(root, path, tiled::decode_tileset, report),
                (_, "tmx") => all.maps.add(root, path, tiled::decode_map, report),
                ("objects", "txt") => all.object_tables.add(root, path, object_table::decode, report),
                _ => {
                    let remedy = "the baker reads .png, .toml, .gpl, .tmx, .tsx and objects.txt";
                    report.warn(path, Fault::new("this file was left out", remedy));
                }
            }
        }
        all
    }
}
