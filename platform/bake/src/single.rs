//! Bakes one file from anywhere on disk. The data folder is then the whole drive, of which only what is wanted is read.

use crate::files::{self, split_extension};
use crate::formats::{Contents, PAIRS};
use crate::library::Library;
use crate::report::{Fault, Report};
use crate::sources::{Found, Sources};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// What one file became.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Subject {
    /// Its name in the pack.
    pub name: String,
    /// What kind of asset it is.
    pub kind: Kind,
    /// A sprite's directions in the order of its file, or nothing if the pack has them in that order.
    pub source_directions: Vec<u32>,
}

/// A kind of asset.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// An image, a sheet, an animation, or a tileset's image.
    Sprite,
    /// A map.
    Map,
    /// A model.
    Model,
    /// A sound.
    Sound,
    /// A palette, with the file's own entries as `0xAARRGGBB`.
    Palette(Vec<u32>),
    /// The object table.
    ObjectTable,
}

/// The files to read. Paths are from the root of the drive.
pub(crate) struct Single {
    file: String,
    pub palette: Option<String>,
    /// Set for an object table, which refers to its sheets by name. The root is then its folder, all of which is read.
    pub whole_folder: bool,
    /// As references spell them.
    wanted: BTreeSet<String>,
}

impl Single {
    /// Also returns the root.
    pub fn new(file: &Path, palette: Option<&Path>) -> (PathBuf, Self) {
        let (place, name) = (resolve(file), file.file_name().unwrap_or_default());
        let whole_folder = ["objects.txt", "objects.tsv", "objects.csv"].iter().any(|at| name.eq_ignore_ascii_case(at));
        let root = if whole_folder { place.parent() } else { place.ancestors().last() };
        let root = root.map(Path::to_owned).unwrap_or_default();
        let from_root = |path: &Path| {
            let path = resolve(path);
            path.strip_prefix(&root).unwrap_or(&path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
        };
        let (file, palette) = (from_root(file), palette.map(from_root));
        let file = pack_of(&file).and_then(|pack| files::locate(&root, &pack)).unwrap_or(file);
        (root, Self { file, palette, whole_folder, wanted: BTreeSet::new() })
    }

    /// Forgets references that may since have been removed.
    pub fn restart(&mut self) {
        self.wanted.clear();
    }

    /// The paths that would be read if they existed.
    pub fn sought(&self) -> impl Iterator<Item = String> {
        [format!("{}.toml", split_extension(&self.file).0)].into_iter().chain(self.wanted.iter().cloned())
    }

    pub fn paths(&self, root: &Path, report: &mut Report) -> Vec<String> {
        let listed = if self.whole_folder { files::list(root, report) } else { Vec::new() };
        let found = self.sought().filter_map(|path| files::locate(root, &path));
        let all: BTreeSet<String> =
            found.chain(listed).chain([self.file.clone()]).chain(self.palette.clone()).collect();
        all.into_iter().collect()
    }

    /// Asks for more files, and says whether any of them is new.
    pub fn want(&mut self, paths: Vec<String>) -> bool {
        let before = self.wanted.len();
        self.wanted.extend(paths);
        self.wanted.len() > before
    }

    /// `None` if the file is broken, or is nothing by itself. Either has then been reported.
    pub fn subject(&self, library: &Library, sources: &Sources, report: &mut Report) -> Option<Subject> {
        if let (Some(path), Some(name)) = (&self.palette, &sources.project)
            && matches!(sources.palettes.find(name), Found::Missing)
        {
            report.error(path, Fault::new("it is not a palette", "give a palette file or an image"));
        }
        let mut refuse = |cause: &str, remedy: &str| {
            report.error(&self.file, Fault::new(cause, remedy));
            None
        };
        let (mut name, mut source_directions) = (split_extension(&self.file).0, Vec::new());
        let kind = match library.iter().find(|(path, _)| *path == self.file).map(|(_, file)| &file.contents) {
            Some(Contents::Sprite(outcome)) => {
                source_directions.clone_from(&outcome.as_ref().as_ref().ok()?.value.source_directions);
                Kind::Sprite
            }
            Some(Contents::Palette(outcome)) => Kind::Palette(outcome.as_ref().as_ref().ok()?.value.clone()),
            Some(Contents::Sound(_)) => Kind::Sound,
            Some(Contents::Map(_)) => Kind::Map,
            Some(Contents::Model(_)) => Kind::Model,
            Some(Contents::ObjectTable(_)) => Kind::ObjectTable,
            Some(Contents::Unreadable(_)) => return None,
            Some(Contents::Tileset(outcome)) => {
                let Some((image, _)) = &outcome.as_ref().as_ref().ok()?.value.sheet else {
                    return refuse("it is a collection of images", "give one of them, or a map that uses it");
                };
                match files::join(&self.file, &image.link.source).map(|path| sources.pictures.find_file(&path)) {
                    Some(Found::Good(file)) => name = file.name,
                    Some(Found::Broken) => return None,
                    _ => return refuse("its image is missing", "restore it, or locate it again in Tiled"),
                }
                Kind::Sprite
            }
            Some(Contents::Unknown) | None => {
                if let Some(pack) = pack_of(&self.file) {
                    let pack = pack.rsplit('/').next().unwrap_or_default();
                    return refuse("it is an index without its pack", &format!("put {pack} beside it"));
                }
                return refuse(
                    "it is in no format that the baker reads",
                    "give an image, palette, map, model or sound",
                );
            }
            Some(_) => return refuse("it is only a part of a map or a sprite", "give the map or image that uses it"),
        };
        Some(Subject { name: name.to_owned(), kind, source_directions })
    }
}

/// If `path` is the index of one of the [`PAIRS`], the pack that it stands for.
fn pack_of(path: &str) -> Option<String> {
    let (name, extension) = split_extension(path);
    let (pack, _) = PAIRS.iter().find(|(_, index)| index.eq_ignore_ascii_case(extension))?;
    Some(format!("{name}.{pack}"))
}

/// An absolute path with no `..` in it. The file itself may be missing, or a link whose neighbours are meant.
fn resolve(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolved = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    resolved().unwrap_or(path)
}
