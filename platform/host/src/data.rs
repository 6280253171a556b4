//! A game's baked data, wherever it comes from.

use crate::error::{Error, Result};
use crate::terminal;
use rushlight_api::Assets;
use rushlight_api::pack::Pack;
use rushlight_bake::Baker;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A checked pack, which the host and the game's thread share.
#[derive(Clone)]
pub(crate) enum Data {
    /// Read in place from the executable, so that it costs no copy.
    Embedded(&'static [u8], Box<Assets<'static>>),
    Owned(Arc<Pack>),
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
            Self::Owned(pack) => pack.bytes(),
        }
    }

    pub(crate) fn assets(&self) -> Assets<'_> {
        match self {
            Self::Embedded(_, assets) => **assets,
            Self::Owned(pack) => pack.assets(),
        }
    }
}

/// Bakes one game's data as often as it changes.
pub(crate) struct Oven {
    folder: PathBuf,
    baker: Baker,
    /// The last bake's warnings, which are not printed again.
    warned: HashSet<String>,
}

impl Oven {
    pub(crate) fn new(folder: &Path) -> Self {
        Self { folder: folder.into(), baker: Baker::new(folder), warned: HashSet::new() }
    }

    /// Bakes the folder as it is now. A game that has no such folder has no assets.
    pub(crate) fn bake(&mut self) -> Result<Data> {
        if !self.folder.exists() {
            return Ok(Data::Owned(Arc::default()));
        }
        let baked = self.baker.bake().map_err(|errors| Error::Unusable(errors.to_string()))?;
        let warnings: Vec<_> = baked.warnings().iter().map(ToString::to_string).collect();
        for warning in warnings.iter().filter(|&warning| !self.warned.contains(warning)) {
            terminal::say(format_args!("warning: {warning}"));
        }
        self.warned = warnings.into_iter().collect();
        Ok(Data::Owned(Arc::new(baked.into_pack())))
    }
}
