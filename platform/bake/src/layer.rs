//! Where the files of a bake come from: a game's folder, a mod's, or a bundle.

use crate::bundle::{Bundle, BundleError};
use crate::files;
use crate::report::{Fault, Report};
use crate::stamp::Stamp;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The folder, within a game's data, of the mods that it ships. They are not among its own assets.
pub const MODS: &str = "mods";

/// Far above any mod, but soon reached by a home folder or a drive that was named by mistake.
const MAX_MOD_FILES: usize = 50_000;
const MAX_MOD_BYTES: u64 = 2 << 30;

/// A game's files, or those of a mod that is laid over them by [`Baker::layered`](crate::Baker::layered).
#[derive(Clone)]
pub struct Layer {
    root: PathBuf,
    store: Store,
}

#[derive(Clone)]
enum Store {
    /// The developer's own, whose links may lead anywhere.
    Trusted,
    /// A stranger's.
    Confined,
    /// The files under a prefix.
    Bundled(Arc<Bundle>, String),
}

impl Layer {
    /// A game's data folder.
    pub fn folder(path: &Path) -> Self {
        Self { root: path.into(), store: Store::Trusted }
    }

    /// A mod's folder. Nothing outside it is read, wherever its links lead.
    pub fn confined(path: &Path) -> Self {
        Self { root: path.into(), store: Store::Confined }
    }

    /// A game's files as [`bundle`](crate::bundle()) gathered them. Messages place them under `label`.
    ///
    /// # Errors
    /// If `bytes` is not a whole, undamaged bundle of this version.
    pub fn bundled(bytes: Cow<'static, [u8]>, label: &Path) -> Result<Self, BundleError> {
        Ok(Self { root: label.into(), store: Store::Bundled(Arc::new(Bundle::open(bytes)?), String::new()) })
    }

    /// No files at all.
    pub fn empty() -> Self {
        Self { root: PathBuf::new(), store: Store::Bundled(Arc::default(), String::new()) }
    }

    /// Its folder, or its label.
    pub fn path(&self) -> &Path {
        &self.root
    }

    /// Whether it is a folder, whose files may change.
    pub fn is_on_disk(&self) -> bool {
        !matches!(self.store, Store::Bundled(..))
    }

    /// The mods in its `mods` folder, by name.
    pub fn mods(&self) -> BTreeMap<String, Self> {
        let folder = self.root.join(MODS);
        let Store::Bundled(bundle, prefix) = &self.store else {
            let names = folder.read_dir().into_iter().flatten().flatten().flat_map(|at| at.file_name().into_string());
            let names = names.filter(|name| !files::is_stray(name) && folder.join(name).is_dir());
            return names.map(|name| (name.clone(), Self::confined(&folder.join(name)))).collect();
        };
        let prefix = format!("{prefix}{MODS}/");
        let names: BTreeSet<_> = bundle.paths(&prefix).filter_map(|path| Some(path.split_once('/')?.0)).collect();
        let inner = |name: &str| {
            let store = Store::Bundled(bundle.clone(), format!("{prefix}{name}/"));
            (name.to_owned(), Self { root: folder.join(name), store })
        };
        names.into_iter().map(inner).collect()
    }

    /// Every file that could be an asset, sorted.
    pub(crate) fn list(&self, report: &mut Report) -> Vec<String> {
        match &self.store {
            Store::Trusted => files::list(&self.root, report),
            Store::Confined => {
                // A linked folder outside is listed as a file, which `read` then refuses.
                let paths = files::list_within(&self.root, MAX_MOD_FILES, &|folder| self.holds(folder), report);
                let size = |path: &String| Some(self.root.join(path).symlink_metadata().ok()?.len());
                if paths.len() <= MAX_MOD_FILES && paths.iter().filter_map(size).sum::<u64>() <= MAX_MOD_BYTES {
                    return paths;
                }
                let cause = format!("it holds more than {MAX_MOD_FILES} files or {} GiB", MAX_MOD_BYTES >> 30);
                report.error("", Fault::new(cause, "name a folder that holds only the mod"));
                Vec::new()
            }
            Store::Bundled(bundle, prefix) => {
                let is_own = |path: &&str| path.split('/').next() != Some(MODS);
                bundle.paths(prefix).filter(is_own).map(String::from).collect()
            }
        }
    }

    pub(crate) fn read(&self, path: &str) -> Result<Cow<'_, [u8]>, Fault> {
        let place = self.root.join(path);
        match &self.store {
            Store::Confined if !self.holds(&place) && (place.is_symlink() || place.exists()) => {
                Err(Fault::new("it is a link that leads outside the mod", "put a copy in its place"))
            }
            Store::Trusted | Store::Confined => files::read(&place).map(Cow::Owned),
            Store::Bundled(bundle, prefix) => {
                let missing = || Fault::new("it is not among the game's sources", "bake them again");
                bundle.get(&format!("{prefix}{path}")).map(Cow::Borrowed).ok_or_else(missing)
            }
        }
    }

    /// `path` as it is spelled here, where it may differ in letter case.
    pub(crate) fn locate(&self, path: &str) -> Option<String> {
        let Store::Bundled(bundle, prefix) = &self.store else { return files::locate(&self.root, path) };
        let lower = path.to_lowercase();
        bundle.paths(prefix).filter(|own| own.to_lowercase() == lower).min_by_key(|&own| own != path).map(String::from)
    }

    pub(crate) fn stamp(&self, path: &str) -> Option<Stamp> {
        self.is_on_disk().then(|| Stamp::of(&self.root.join(path))).flatten()
    }

    pub(crate) fn is_too_large(&self, path: &str) -> bool {
        self.is_on_disk() && files::is_too_large(&self.root.join(path))
    }

    /// Whether `place` is really inside the folder, once every link has been followed.
    fn holds(&self, place: &Path) -> bool {
        matches!((place.canonicalize(), self.root.canonicalize()), (Ok(real), Ok(root)) if real.starts_with(&root))
    }
}

impl fmt::Debug for Layer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Layer").field(&self.root).finish()
    }
}
