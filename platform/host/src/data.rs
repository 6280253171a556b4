//! A game's baked data, wherever it comes from.

use crate::error::{Error, Result};
use crate::terminal;
use rushlight_api::Assets;
use rushlight_api::pack::Pack;
use std::io::Write;
use std::path::Path;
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
        if folder.exists() { Self::bake(folder) } else { Ok(Self::Owned(Arc::default())) }
    }

    fn bake(folder: &Path) -> Result<Self> {
        let baked = rushlight_bake::bake(folder).map_err(|errors| Error::Unusable(errors.to_string()))?;
        for warning in baked.warnings() {
            terminal::say(format_args!("warning: {warning}"));
        }
        Ok(Self::Owned(Arc::new(baked.into_pack())))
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

/// Bakes the folder `data` into the pack file `out`.
///
/// # Errors
/// If a file in `data` is missing or broken, or `out` cannot be written. An older `out` is then left as it was.
pub fn bake(data: &Path, out: &Path) -> Result<()> {
    let baked = Data::bake(data)?;
    let write = || {
        let folder = out.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        // Opened by us, because a temporary file's own permissions would hide the pack from other users.
        let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        file.write_all(baked.bytes())?;
        file.persist(out).map(drop).map_err(|failed| failed.error)
    };
    write().map_err(|error| Error::write(out, error))
}
