//! The decoded files, sorted by kind and found by name.

use crate::files::{self, split_extension};
use crate::formats::gltf::Document;
use crate::formats::object_table::ObjectRow;
use crate::formats::settings::Settings;
use crate::formats::sound::Sound;
use crate::formats::sprite::Sprite;
use crate::formats::tiled::{Template, TiledMap, Tileset};
use crate::formats::{Contents, Outcome};
use crate::overlay::Laid;
use crate::report::{Fault, Report};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The decoded files of one kind.
pub struct Shelf<T> {
    /// By name in lower case, since Windows and macOS let references get the case wrong.
    files: BTreeMap<String, Entry<T>>,
    /// The paths that were asked for in vain.
    missed: RefCell<Vec<String>>,
}

struct Entry<T> {
    path: String,
    fingerprint: u64,
    outcome: Outcome<T>,
}

/// One decoded file.
pub struct Source<'a, T> {
    pub path: &'a str,
    pub name: &'a str,
    pub value: &'a T,
    /// Changes whenever the value does.
    pub fingerprint: u64,
}

impl<T> Clone for Source<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Source<'_, T> {}

/// The result of looking for a file.
pub enum Found<'a, T> {
    Good(Source<'a, T>),
    /// It has been reported already, so whatever refers to it need not be.
    Broken,
    Missing,
}

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self { files: BTreeMap::new(), missed: RefCell::default() }
    }
}

impl<T> Shelf<T> {
    /// Those that are not broken, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = Source<'_, T>> {
        self.files.values().filter_map(Self::source)
    }

    /// The path of the file called `name`, even if it is broken.
    pub fn path(&self, name: &str) -> Option<&str> {
        Some(&self.files.get(&name.to_lowercase())?.path)
    }

    pub fn find(&self, name: &str) -> Found<'_, T> {
        match self.files.get(&name.to_lowercase()) {
            Some(file) => Self::source(file).map_or(Found::Broken, Found::Good),
            None => Found::Missing,
        }
    }

    /// Follows a reference. A miss is noted, which is how a bake of one file learns what else to read.
    pub fn find_file(&self, path: &str) -> Found<'_, T> {
        let found = self.find(split_extension(path).0);
        if matches!(found, Found::Missing) {
            self.miss(path);
        }
        found
    }

    pub fn miss(&self, path: &str) {
        self.missed.borrow_mut().push(path.to_owned());
    }

    fn source(Entry { path, fingerprint, outcome }: &Entry<T>) -> Option<Source<'_, T>> {
        let value = &outcome.as_ref().as_ref().ok()?.value;
        Some(Source { path, name: split_extension(path).0, value, fingerprint: *fingerprint })
    }

    fn add(&mut self, path: &str, fingerprint: u64, outcome: &Outcome<T>, report: &mut Report) {
        self.add_as(split_extension(path).0, path, fingerprint, outcome, report);
    }

    fn add_as(&mut self, name: &str, path: &str, fingerprint: u64, outcome: &Outcome<T>, report: &mut Report) {
        let key = name.to_lowercase();
        if let Some(Entry { path: other, .. }) = self.files.get(&key) {
            return report.error(path, Fault::new(format!("it has the same name as {other}"), "rename one of them"));
        }
        match &**outcome {
            Ok(decoded) => decoded.warnings.iter().for_each(|warning| report.warn(path, warning.clone())),
            Err(fault) => report.error(path, fault.clone()),
        }
        self.files.insert(key, Entry { path: path.to_owned(), fingerprint, outcome: outcome.clone() });
    }
}

/// The decoded files of a data folder.
#[derive(Default)]
pub struct Sources {
    /// The name of the project's palette.
    pub project: Option<String>,
    /// Whether these are only some of a folder's files.
    pub partial: bool,
    pub palettes: Shelf<Vec<u32>>,
    pub pictures: Shelf<Sprite>,
    pub sounds: Shelf<Sound>,
    pub settings: Shelf<Settings>,
    pub object_tables: Shelf<Vec<ObjectRow>>,
    pub tilesets: Shelf<Tileset>,
    pub templates: Shelf<Template>,
    pub maps: Shelf<TiledMap>,
    pub models: Shelf<Document>,
    /// The bytes and fingerprints of the buffers and JPEG images that models name, by path in lower case.
    pub attachments: BTreeMap<String, (Arc<[u8]>, u64)>,
    /// The names of the pictures that models name, in lower case.
    pub textures: BTreeSet<String>,
    /// Known by their whole paths, so that `seer.lua` and `seer.csv` can be neighbours.
    pub texts: Shelf<String>,
}

impl Sources {
    /// Also reports each file's problems, however long ago it was decoded.
    pub fn new(files: &[Laid], palette: Option<&str>, report: &mut Report) -> Self {
        let mut all = Self { project: palette.map(|path| split_extension(path).0.to_owned()), ..Self::default() };
        let linked = linked(files);
        for Laid { path, file } in files {
            if let Some(&is_needed) = linked.get(&path.to_lowercase()) {
                match (&file.bytes, &file.contents) {
                    (Some(bytes), _) => {
                        all.attachments.insert(path.to_lowercase(), (bytes.clone(), file.fingerprint));
                        if palette != Some(path.as_str()) {
                            continue;
                        }
                    }
                    // A map of bumps is never read, so it may be of any size.
                    (None, Contents::Sprite(outcome)) if !is_needed && outcome.is_err() => continue,
                    (None, _) => _ = all.textures.insert(split_extension(path).0.to_lowercase()),
                }
            }
            match &file.contents {
                Contents::Model(outcome) => all.models.add(path, file.fingerprint, outcome, report),
                Contents::Palette(outcome) => all.palettes.add(path, file.fingerprint, outcome, report),
                Contents::Sprite(outcome) => all.pictures.add(path, file.fingerprint, outcome, report),
                Contents::Sound(outcome) => all.sounds.add(path, file.fingerprint, outcome, report),
                Contents::Settings(outcome) => all.settings.add(path, file.fingerprint, outcome, report),
                Contents::Tileset(outcome) => all.tilesets.add(path, file.fingerprint, outcome, report),
                Contents::Template(outcome) => all.templates.add(path, file.fingerprint, outcome, report),
                Contents::Map(outcome) => all.maps.add(path, file.fingerprint, outcome, report),
                Contents::ObjectTable(outcome) => all.object_tables.add(path, file.fingerprint, outcome, report),
                Contents::Text(outcome) => all.texts.add_as(path, path, file.fingerprint, outcome, report),
                Contents::Unreadable(fault) => report.error(path, fault.clone()),
                Contents::Unknown => {
                    let remedy =
                        "save it as an image, palette, map, model, sound, script or table that the baker reads";
                    report.warn(path, Fault::new("this file was left out", remedy));
                }
            }
        }
        all
    }

    /// The files that references asked for and did not find.
    pub fn missed(&self) -> Vec<String> {
        [&self.palettes.missed, &self.pictures.missed, &self.tilesets.missed, &self.templates.missed]
            .map(RefCell::take)
            .concat()
    }
}

/// The paths that models name, in lower case, and whether any of them needs that file.
fn linked(files: &[Laid]) -> BTreeMap<String, bool> {
    let mut all = BTreeMap::new();
    for Laid { path, file } in files {
        let Contents::Model(outcome) = &file.contents else { continue };
        for link in outcome.iter().flat_map(|decoded| decoded.value.links()) {
            for to in link.spellings().filter_map(|to| files::join(path, &to)) {
                *all.entry(to.to_lowercase()).or_default() |= link.is_needed;
            }
        }
    }
    all
}
