//! Lays the decoded files of mods over a game's.
//!
//! Files decode alone, so each layer keeps a library of its own, and what is merged is only the list of them. From
//! there on a bake cannot tell the result from a single folder.

use crate::files::split_extension;
use crate::formats::Contents;
use crate::layer::Layer;
use crate::library::{File, Library};
use crate::report::{Fault, Report};
use std::collections::{HashMap, HashSet};
use std::mem::{Discriminant, discriminant};

/// A file that no later layer has replaced.
pub struct Laid<'a> {
    /// In the merged folder.
    pub path: String,
    pub file: &'a File,
}

/// The merged folder, in order of path. `report` learns where each of the mods' files really is.
pub fn merge<'a>(layers: &'a [(Layer, Library)], report: &mut Report) -> Vec<Laid<'a>> {
    let Some(((_, game), mods)) = layers.split_first() else { return Vec::new() };
    let mut merged: Vec<_> = game.iter().map(|(path, file)| Laid { path: path.into(), file }).collect();
    for (layer, library) in mods {
        let below: HashMap<_, _> = merged.iter().map(|old| (key(&old.path, old.file), old.path.clone())).collect();
        let keys: HashSet<_> = library.iter().map(|(path, file)| key(path, file)).collect();
        if !keys.iter().any(|key| below.contains_key(key))
            && let Some(fault) = why_idle(library, &below)
        {
            report.warn_of_folder(layer.path(), fault);
        }
        merged.retain(|old| !keys.contains(&key(&old.path, old.file)));
        for (own, file) in library.iter() {
            // The game asks for an asset by its own spelling, which a mod made on Windows need not have kept.
            let path = match below.get(&key(own, file)) {
                Some(old) if has_plain_name(file) => format!("{}.{}", split_extension(old).0, split_extension(own).1),
                Some(old) => old.clone(),
                None => own.to_owned(),
            };
            report.redirect(&path, layer.path(), own);
            merged.push(Laid { path, file });
        }
    }
    merged.sort_by(|a, b| a.path.cmp(&b.path));
    merged
}

type Key = (Discriminant<Contents>, String);

/// A file replaces those of its kind and name, so a PNG replaces an Aseprite file and leaves its settings alone.
fn key(path: &str, file: &File) -> Key {
    let name = if has_plain_name(file) { split_extension(path).0 } else { path };
    (discriminant(&file.contents), name.to_lowercase())
}

/// Whether it is known by its path without the extension.
fn has_plain_name(file: &File) -> bool {
    !matches!(file.contents, Contents::Text(_) | Contents::Unreadable(_) | Contents::Unknown)
}

/// What is likely to be wrong with a mod that replaces nothing. It may also just add.
fn why_idle(library: &Library, below: &HashMap<Key, String>) -> Option<Fault> {
    if library.iter().next().is_none() {
        return Some(Fault::new("the mod is empty", "put files in it, at the paths that they have in the game's data"));
    }
    // Unpacking an archive often adds a level.
    library.iter().find_map(|(path, file)| {
        let (folder, rest) = path.split_once('/')?;
        let cause = format!("the mod replaces nothing, but its folder {folder} would");
        below.contains_key(&key(rest, file)).then(|| Fault::new(cause, "name that folder, or move its files up"))
    })
}
