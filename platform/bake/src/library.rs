//! The first stage of a bake: every file, decoded alone, and kept until it changes.

use crate::formats::{self, Contents};
use crate::report::Report;
use crate::stamp::Stamp;
use crate::{Statistics, files, parallel};
use rushlight_commands::raw::hash;
use std::collections::BTreeMap;
use std::path::Path;

/// The files of a data folder, by path.
#[derive(Default)]
pub struct Library {
    files: BTreeMap<String, File>,
}

#[derive(Clone)]
pub struct File {
    stamp: Option<Stamp>,
    /// A hash of its path and bytes, under which later steps remember their work on it.
    pub fingerprint: u64,
    pub contents: Contents,
}

/// How much it took to bring a file up to date.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Effort {
    None,
    Read,
    Decoded,
}

impl Library {
    /// In order of path.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &File)> {
        self.files.iter().map(|(path, file)| (path.as_str(), file))
    }

    /// Catches up with the folder `root`.
    pub fn refresh(&mut self, root: &Path, report: &mut Report, statistics: &mut Statistics) {
        let paths = files::list(root, report);
        let loaded = parallel::map(&paths, |path, _: &mut ()| self.load(root, path));
        let count = |least| loaded.iter().filter(|(_, effort)| *effort >= least).count();
        (statistics.files_read, statistics.files_decoded) = (count(Effort::Read), count(Effort::Decoded));
        self.files = paths.into_iter().zip(loaded).map(|(path, (file, _))| (path, file)).collect();
    }

    fn load(&self, root: &Path, path: &str) -> (File, Effort) {
        let unread = |contents| (File { stamp: None, fingerprint: 0, contents }, Effort::None);
        let Some(decode) = formats::decoder(path) else { return unread(Contents::Unknown) };
        let (known, place) = (self.files.get(path), root.join(path));
        let stamp = Stamp::of(&place);
        if let Some(known) = known.filter(|known| stamp.is_some() && known.stamp == stamp) {
            return (known.clone(), Effort::None);
        }

        let bytes = match files::read(&place) {
            Ok(bytes) => bytes,
            // A lock can be lifted without touching the file, so this failure gets no stamp.
            Err(fault) => return unread(decode(Err(fault))),
        };
        let fingerprint = hash::bytes(hash::bytes(0, path.as_bytes()), &bytes);
        match known.filter(|known| known.fingerprint == fingerprint) {
            Some(known) => (File { stamp, ..known.clone() }, Effort::Read),
            None => (File { stamp, fingerprint, contents: decode(Ok(&bytes)) }, Effort::Decoded),
        }
    }
}
