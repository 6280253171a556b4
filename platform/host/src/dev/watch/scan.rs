//! Looks over a set of files, and tells two such looks apart.

use super::bell::Bell;
use std::collections::HashMap;
use std::fs::Metadata;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// Which files to watch. None of them need exist yet.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::dev) struct Scope {
    /// Folders that are searched for `wanted` files.
    pub folders: Vec<PathBuf>,
    /// Folders in which every file counts, and no link is followed.
    pub confined: Vec<PathBuf>,
    /// The extensions that count in `folders`, or `None` for all.
    pub wanted: Option<&'static [&'static str]>,
    /// Folders within `folders` that are passed over.
    pub skipped: Vec<PathBuf>,
    /// Files, and folders in which every file counts.
    pub named: Vec<PathBuf>,
    /// Whether to read each file that is written, to learn if it really differs.
    pub reads: bool,
}

pub(super) type Files = HashMap<PathBuf, File>;

/// What is known of a file at one moment.
#[derive(Clone, Copy)]
pub(super) struct File {
    stamp: Stamp,
    digest: Option<u64>,
    /// Whether its clock had yet to move on, so that another save of the same length could leave the same stamp.
    is_fresh: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    modified: SystemTime,
    /// On Unix, the time of the last change of any kind, which a rename moves and no program can set back.
    touched: SystemTime,
    length: u64,
}

impl Stamp {
    fn of(metadata: &Metadata) -> Self {
        let modified = metadata.modified().unwrap_or(UNIX_EPOCH);
        #[cfg(unix)]
        let touched = {
            use std::os::unix::fs::MetadataExt;
            let since = Duration::new(metadata.ctime().max(0) as u64, metadata.ctime_nsec() as u32);
            UNIX_EPOCH.checked_add(since).unwrap_or(modified)
        };
        #[cfg(not(unix))]
        let touched = modified;
        Self { modified, touched, length: metadata.len() }
    }

    fn is_fresh(&self, now: SystemTime) -> bool {
        // A whole second suggests a file system like FAT, which counts in twos. The rest follow the kernel's tick.
        let is_coarse = self.touched.duration_since(UNIX_EPOCH).is_ok_and(|time| time.subsec_nanos() == 0);
        let step = Duration::from_millis(if is_coarse { 2020 } else { 20 });
        now.duration_since(self.touched).unwrap_or_else(|ahead| ahead.duration()) < step
    }
}

impl File {
    fn look(path: &Path, stamp: Stamp, known: Option<&Self>, reads: bool) -> Self {
        let is_fresh = stamp.is_fresh(SystemTime::now());
        let same = known.filter(|known| known.stamp == stamp);
        if let Some(&settled) = same.filter(|known| !known.is_fresh) {
            return settled;
        }
        let digest = (reads || is_fresh || same.is_some()).then(|| digest(path).ok()).flatten();
        Self { stamp, digest, is_fresh }
    }

    pub(super) fn touched(&self) -> SystemTime {
        self.stamp.touched
    }

    pub(super) fn is_empty(&self) -> bool {
        self.stamp.length == 0
    }

    /// Whether both are known to hold the same bytes.
    pub(super) fn reads_like(&self, other: &Self) -> bool {
        self.digest.is_some() && self.digest == other.digest
    }

    fn differs(&self, other: &Self) -> bool {
        self.stamp != other.stamp || self.digest.zip(other.digest).is_some_and(|(ours, theirs)| ours != theirs)
    }
}

fn digest(path: &Path) -> io::Result<u64> {
    let (mut reader, mut hasher) = (BufReader::new(std::fs::File::open(path)?), DefaultHasher::new());
    while let part @ [_, ..] = reader.fill_buf()? {
        hasher.write(part);
        let length = part.len();
        reader.consume(length);
    }
    Ok(hasher.finish())
}

/// The files that have come, gone or been written between two looks.
pub(super) fn differences<'a>(before: &'a Files, after: &'a Files) -> impl Iterator<Item = &'a PathBuf> {
    let written = after.iter().filter(|&(path, file)| before.get(path).is_none_or(|old| old.differs(file)));
    written.map(|(path, _)| path).chain(before.keys().filter(|&path| !after.contains_key(path)))
}

impl Scope {
    /// Looks at every file, reading again only those that `known` cannot vouch for, and hangs `bell` on each folder.
    pub(super) fn scan(&self, known: &Files, bell: &mut Bell) -> Files {
        let found = Files::with_capacity(known.len());
        let mut scan = Scan { scope: self, known, bell, found, within: Vec::new(), is_confined: true };
        for folder in &self.confined {
            scan.enter(folder, None);
        }
        scan.is_confined = false;
        for folder in &self.folders {
            scan.enter(folder, self.wanted);
        }
        for path in &self.named {
            scan.bell.hang(path.parent().unwrap_or(path));
            match path.metadata() {
                Ok(metadata) if metadata.is_dir() => scan.enter(path, None),
                Ok(metadata) => scan.note(path.clone(), &metadata),
                Err(_) => {}
            }
        }
        scan.found
    }
}

struct Scan<'a> {
    scope: &'a Scope,
    known: &'a Files,
    bell: &'a mut Bell,
    found: Files,
    /// Where the roots and links now being followed really lead.
    within: Vec<PathBuf>,
    is_confined: bool,
}

impl Scan<'_> {
    /// Searches a root or a linked folder, unless it leads in a circle.
    fn enter(&mut self, folder: &Path, wanted: Option<&[&str]>) {
        if let Some(real) = folder.canonicalize().ok().filter(|real| !self.within.contains(real)) {
            self.within.push(real);
            self.search(folder, wanted);
            self.within.pop();
        }
    }

    fn search(&mut self, folder: &Path, wanted: Option<&[&str]>) {
        // Cargo puts this tag in its output folder, whatever that is called.
        if folder.join("CACHEDIR.TAG").exists() {
            return;
        }
        self.bell.hang(folder);
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            let (path, Ok(kind)) = (entry.path(), entry.file_type()) else { continue };
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            }
            if kind.is_symlink() && self.is_confined {
                // The link itself is watched, so that replacing it with a copy counts as a save.
                let look = |metadata| File { stamp: Stamp::of(&metadata), digest: None, is_fresh: false };
                self.found.extend(entry.metadata().ok().map(|metadata| (path, look(metadata))));
            } else if kind.is_dir() || (kind.is_symlink() && path.is_dir()) {
                match (wanted.is_some() && self.scope.skipped.contains(&path), kind.is_symlink()) {
                    (true, _) => {}
                    (false, true) => self.enter(&path, wanted),
                    (false, false) => self.search(&path, wanted),
                }
            } else if wanted.is_none_or(|wanted| path.extension().is_some_and(|own| wanted.iter().any(|&e| own == e)))
                // Asking the entry saves the system a walk down the whole path, but does not follow a link.
                && let Ok(metadata) = if kind.is_symlink() { path.metadata() } else { entry.metadata() }
            {
                self.note(path, &metadata);
            }
        }
    }

    fn note(&mut self, path: PathBuf, metadata: &Metadata) {
        if metadata.is_file() {
            let file = File::look(&path, Stamp::of(metadata), self.known.get(&path), self.scope.reads);
            self.found.insert(path, file);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_saves_within_one_step_of_a_coarse_clock_are_told_apart() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("speed.txt");
        let second = UNIX_EPOCH + Duration::from_secs(UNIX_EPOCH.elapsed().unwrap().as_secs() + 1);
        let stamp = Stamp { modified: second, touched: second, length: 1 };
        let save = |text, known| {
            std::fs::write(&path, text).unwrap();
            File::look(&path, stamp, known, false)
        };
        let first = save("1", None);
        assert!(!first.differs(&save("1", Some(&first))));
        assert!(first.differs(&save("2", Some(&first))));
    }

    #[test]
    fn an_old_file_is_not_read() {
        let stamp = Stamp { modified: UNIX_EPOCH, touched: UNIX_EPOCH, length: 1 };
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml");
        assert!(File::look(&path, stamp, None, false).digest.is_none());
        assert!(File::look(&path, stamp, None, true).digest.is_some());
    }
}
