//! Finds a mod by its name, and the game's sources to lay it over.

use crate::error::{Error, Result};
use rushlight_bake::Layer;
use std::path::{Path, PathBuf};

/// A mod that has been found.
#[derive(Clone)]
pub(crate) struct Mod {
    /// Its folder's name, without the path, which is nobody else's business.
    pub name: String,
    pub layer: Layer,
}

impl Mod {
    pub(crate) fn at(folder: &Path) -> Result<Self> {
        if !folder.is_dir() {
            return Err(Error::file(folder, "a mod is a folder, and this is a file; if it is an archive, unpack it"));
        }
        let real = folder.canonicalize().unwrap_or_default();
        let name = folder.file_name().or(real.file_name()).unwrap_or_default().to_string_lossy().into();
        Ok(Self { name, layer: Layer::confined(folder) })
    }
}

/// The files that a game's pack is baked from.
pub(crate) enum Sources {
    Folder(PathBuf),
    /// A bundle in the executable. It is empty if the game has none.
    Embedded(&'static [u8]),
    /// A bundle beside a pack, which may be missing.
    File(PathBuf),
}

impl Sources {
    pub(super) fn open(&self) -> Result<Layer> {
        let data = Path::new("data");
        match self {
            // A game without assets can still be given some.
            Self::Folder(folder) if !folder.exists() => Ok(Layer::empty()),
            Self::Folder(folder) => Ok(Layer::folder(folder)),
            Self::Embedded([]) => {
                Err(Error::Unusable("this game was built without its sources, so takes no mod".into()))
            }
            Self::Embedded(bytes) => Layer::bundled((*bytes).into(), data)
                .map_err(|error| Error::Unusable(format!("the built-in sources: {error}"))),
            Self::File(path) => {
                let remedy = "a mod needs the game's sources; its maker adds them with `rushlight ship --sources`, or \
                              `rushlight bake --sources`";
                let bytes =
                    std::fs::read(path).map_err(|error| Error::file(path, format_args!("{error}, and {remedy}")))?;
                Layer::bundled(bytes.into(), data).map_err(|error| Error::file(path, error))
            }
        }
    }
}

/// Where a game is.
pub(crate) struct Home {
    /// The game's folder, or else the executable's is meant.
    pub folder: Option<PathBuf>,
    pub sources: Sources,
}

impl Home {
    /// The folders of the settings and of the game, each of which may have a `mods` folder.
    fn folders(&self, settings: Option<&Path>) -> Vec<PathBuf> {
        let beside_program = || Some(std::env::current_exe().ok()?.parent()?.to_owned());
        let own = self.folder.clone().or_else(beside_program);
        settings.and_then(Path::parent).map(Path::to_owned).into_iter().chain(own).collect()
    }

    /// The mods that can be chosen by name alone. The player's come before those that the game ships.
    pub(super) fn installed(&self, game: &Layer, settings: Option<&Path>) -> Vec<Mod> {
        let places = self.folders(settings).into_iter().map(|folder| Layer::folder(&folder)).chain([game.clone()]);
        places.flat_map(|place| place.mods()).map(|(name, layer)| Mod { name, layer }).collect()
    }

    pub(super) fn find(&self, wanted: &Path, game: &Layer, settings: Option<&Path>) -> Result<Mod> {
        let (installed, folders) = (self.installed(game, settings), self.folders(settings));
        let name = wanted.to_string_lossy().to_lowercase();
        let exact = installed.iter().find(|known| Path::new(&known.name) == wanted);
        if let Some(known) = exact.or_else(|| installed.iter().find(|known| known.name.to_lowercase() == name)) {
            return Ok(known.clone());
        }
        let shelves = || folders.iter().map(|folder| folder.join("mods"));
        let mut places = shelves().chain(folders.iter().cloned()).map(|folder| folder.join(wanted));
        if let Some(place) = places.find(|place| place.exists()) {
            return Mod::at(&place);
        }
        let shelf = shelves().next().unwrap_or_else(|| "mods".into());
        let mut remedy = format!("give its folder's path, or put it in {}", shelf.display());
        if !installed.is_empty() {
            let names: std::collections::BTreeSet<_> = installed.iter().map(|known| known.name.as_str()).collect();
            remedy += &format!(", or choose from: {}", Vec::from_iter(names).join(", "));
        }
        Err(Error::Unusable(format!("there is no mod {wanted:?}; {remedy}")))
    }
}
