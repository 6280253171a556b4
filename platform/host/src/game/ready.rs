//! Loads a game that needs no building, and lays the chosen mods over any game.

use super::library::Code;
use crate::Options;
use crate::data::Data;
use crate::error::Result;
use crate::files::Folders;
use crate::mods::{self, Complaint, Home, Sources};
use crate::shipped::stamp::{self, Stamp};
use std::env::consts::DLL_SUFFIX;
use std::path::Path;

pub(crate) const PACK: &str = "game.pack";
pub(crate) const SOURCES: &str = "game.sources";

/// What a player can do about a shipped file that is missing or damaged.
pub(crate) const REINSTALL: &str = "unpack or download the whole game again";

/// The name of a game's library on this system.
pub(crate) fn library() -> String {
    format!("game{DLL_SUFFIX}")
}

/// A game, ready to start.
pub(crate) struct Loaded {
    pub code: Code,
    pub data: Data,
    /// Why the mod of its settings is left out, if it is.
    pub complaint: Option<Complaint>,
}

/// Lays the mods of `options` over a game, or else those of the settings in `folders`.
pub(crate) fn with_mods(
    (code, data, home): (Code, Data, Home),
    options: &Options,
    folders: &Folders,
) -> Result<Loaded> {
    let settings = mods::settings_path(&code, folders);
    let (data, complaint) = match mods::by_flag(&home, options, settings.as_deref())? {
        Some(mut oven) => {
            drop(data);
            (oven.bake()?, None)
        }
        None => match mods::by_settings(&home, settings.as_deref()) {
            Ok(modded) => (modded.map_or(data, |modded| modded.data), None),
            Err(complaint) => (data, Some(complaint)),
        },
    };
    Ok(Loaded { code, data, complaint })
}

/// Loads a folder that `ship` wrote. Its files are checked first, since loading a damaged library can crash.
pub(crate) fn shipped(folder: &Path) -> Result<(Code, Data, Home)> {
    let stamp = Stamp::read(folder).map_err(|cause| cause.error(&folder.join(stamp::FILE), REINSTALL))?;
    stamp.check(folder, &[&library(), PACK])?;
    let data = Data::read(&folder.join(PACK))?;
    let code = Code::open_in_place(&folder.join(library()), REINSTALL)?;
    Ok((code, data, Home { folder: Some(folder.into()), sources: Sources::File(folder.join(SOURCES)) }))
}

/// Loads a folder that holds a library, with a pack or a data folder.
pub(crate) fn assembled(folder: &Path) -> Result<(Code, Data, Home)> {
    let [pack, bundle, loose] = [PACK, SOURCES, "data"].map(|name| folder.join(name));
    let data = if pack.exists() { Data::read(&pack)? } else { Data::of_game(&loose)? };
    let is_bundled = pack.exists() && (bundle.exists() || !loose.exists());
    let sources = if is_bundled { Sources::File(bundle) } else { Sources::Folder(loose) };
    Ok((Code::open(&folder.join(library()))?, data, Home { folder: Some(folder.into()), sources }))
}
