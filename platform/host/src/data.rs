//! A game's baked data, wherever it comes from.

use crate::error::{Error, Result};
use crate::mods::Mod;
use crate::terminal;
use rushlight_api::Assets;
use rushlight_api::pack::Pack;
use rushlight_bake::{BakeErrors, Baked, Baker, Layer, Problem, Progress};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A checked pack, which the host and the game's thread share.
#[derive(Clone)]
pub(crate) enum Data {
    /// Read in place from the executable, so that it costs no copy.
    Embedded(&'static [u8], Box<Assets<'static>>),
    Owned(Arc<Pack>),
    /// Baked with the mods of these names.
    Modded(Arc<Pack>, Arc<[String]>),
}

impl Data {
    pub(crate) fn embedded(bytes: &'static [u8]) -> Result<Self> {
        let assets = Assets::open(bytes).map_err(|error| Error::Unusable(format!("the built-in data: {error}")))?;
        Ok(Self::Embedded(bytes, Box::new(assets)))
    }

    /// Reads the pack file at `path`.
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path).map_err(|error| Error::file(path, format_args!("cannot read it: {error}")))?;
        Ok(Self::Owned(Arc::new(Pack::from_bytes(&bytes).map_err(|error| Error::file(path, error))?)))
    }

    /// Bakes `folder`. A game that has no such folder has no assets.
    pub(crate) fn of_game(folder: &Path) -> Result<Self> {
        Oven::new(folder).bake()
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        match self {
            Self::Embedded(bytes, _) => bytes,
            Self::Owned(pack) | Self::Modded(pack, _) => pack.bytes(),
        }
    }

    pub(crate) fn assets(&self) -> Assets<'_> {
        match self {
            Self::Embedded(_, assets) => **assets,
            Self::Owned(pack) | Self::Modded(pack, _) => pack.assets(),
        }
    }

    /// The names of the mods in it, in order.
    pub(crate) fn mods(&self) -> &[String] {
        if let Self::Modded(_, names) = self { names } else { &[] }
    }
}

/// Bakes, with its progress in the terminal.
pub(crate) fn bake_aloud(baker: &mut Baker) -> Result<Baked, BakeErrors> {
    let show = |at: Progress| terminal::progress(&at.stage.to_string(), at.done as u32, at.total as u32);
    let outcome = baker.bake_with_progress(&show);
    terminal::clear_progress();
    outcome
}

/// Bakes one game's data as often as it changes.
pub(crate) struct Oven {
    folder: PathBuf,
    mods: Vec<Mod>,
    baker: Baker,
    /// The last bake's warnings, which are not printed again.
    warned: HashSet<String>,
}

impl Oven {
    pub(crate) fn new(folder: &Path) -> Self {
        Self { folder: folder.into(), mods: Vec::new(), baker: Baker::new(folder), warned: HashSet::new() }
    }

    pub(crate) fn modded(game: Layer, mods: Vec<Mod>) -> Self {
        let folder = game.path().into();
        let baker = Baker::layered(game, mods.iter().map(|each| each.layer.clone()));
        Self { folder, mods, baker, warned: HashSet::new() }
    }

    /// The folders of its mods.
    pub(crate) fn mod_folders(&self) -> Vec<PathBuf> {
        self.mods.iter().filter(|each| each.layer.is_on_disk()).map(|each| each.layer.path().into()).collect()
    }

    pub(crate) fn into_baker(self) -> Baker {
        self.baker
    }

    /// Bakes the folder as it is now. A game that has no such folder has no assets.
    pub(crate) fn bake(&mut self) -> Result<Data> {
        if self.mods.is_empty() && !self.folder.exists() {
            return Ok(Data::Owned(Arc::default()));
        }
        let names: Vec<_> = self.mods.iter().map(|each| each.name.clone()).collect();
        let baked = bake_aloud(&mut self.baker).map_err(|errors| {
            // One of the game's own files gets the blame when a mod's does not fit it.
            let is_games =
                |problem: &Problem| !self.mods.iter().any(|each| problem.path().starts_with(each.layer.path()));
            Error::Unusable(match !names.is_empty() && errors.problems().iter().any(is_games) {
                true => format!("{errors}\nthis is with the mod {}, whose files must fit the game's", names.join(", ")),
                false => errors.to_string(),
            })
        })?;
        let warnings: Vec<_> = baked.warnings().iter().map(ToString::to_string).collect();
        for warning in warnings.iter().filter(|&warning| !self.warned.contains(warning)) {
            terminal::say(format_args!("warning: {warning}"));
        }
        self.warned = warnings.into_iter().collect();
        let pack = Arc::new(baked.into_pack());
        Ok(if names.is_empty() { Data::Owned(pack) } else { Data::Modded(pack, names.into()) })
    }
}
