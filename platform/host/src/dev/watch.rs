//! Notices when files change.
//!
//! It polls. A game's few hundred files take about a millisecond to look over, and polling behaves the same on every
//! system and file system, however an editor saves.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const INTERVAL: Duration = Duration::from_millis(50);

/// How long files must stay the same before they count as saved.
const SETTLE: Duration = Duration::from_millis(15);

/// Deeper than any real project, and an end to links that lead in a circle.
const MAX_DEPTH: u32 = 24;

type Stamps = BTreeMap<PathBuf, (Option<SystemTime>, u64)>;

pub(super) struct Watcher {
    roots: Vec<PathBuf>,
    wanted: fn(&Path) -> bool,
    seen: Stamps,
}

impl Watcher {
    /// Starts watching the `wanted` files under `roots`, from how they are now.
    pub(super) fn new(roots: Vec<PathBuf>, wanted: fn(&Path) -> bool) -> Self {
        let mut watcher = Self { roots, wanted, seen: Stamps::new() };
        watcher.seen = watcher.scan();
        watcher
    }

    /// Waits a moment, and returns whether anything has been saved since it last returned true.
    pub(super) fn wait(&mut self) -> bool {
        std::thread::sleep(INTERVAL);
        let stamps = self.scan();
        if stamps == self.seen {
            return false;
        }
        std::thread::sleep(SETTLE);
        let settled = stamps == self.scan();
        if settled {
            self.seen = stamps;
        }
        settled
    }

    fn scan(&self) -> Stamps {
        let mut stamps = Stamps::new();
        for root in &self.roots {
            self.visit(root, 0, &mut stamps);
        }
        stamps
    }

    fn visit(&self, path: &Path, depth: u32, stamps: &mut Stamps) {
        let Ok(metadata) = path.metadata() else { return };
        if !metadata.is_dir() {
            if (self.wanted)(path) {
                stamps.insert(path.into(), (metadata.modified().ok(), metadata.len()));
            }
        // Cargo puts this tag in its output folder, whatever that is called.
        } else if depth < MAX_DEPTH && !path.join("CACHEDIR.TAG").exists() {
            for entry in path.read_dir().into_iter().flatten().flatten() {
                if !entry.file_name().as_encoded_bytes().starts_with(b".") {
                    self.visit(&entry.path(), depth + 1, stamps);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn it_sees_each_kind_of_save_once_and_ignores_the_rest() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name);
        fs::create_dir(at("out")).unwrap();
        fs::write(at("out/CACHEDIR.TAG"), "").unwrap();
        let mut watcher = Watcher::new(vec![folder.path().into()], |path| path.extension().is_some_and(|e| e == "rs"));

        for ignored in ["out/built.rs", ".#lib.rs", "lib.tmp"] {
            fs::write(at(ignored), "renamed").unwrap();
        }
        assert!(!watcher.wait());
        fs::write(at("lib.rs"), "new").unwrap();
        assert!(watcher.wait() && !watcher.wait());
        fs::rename(at("lib.tmp"), at("lib.rs")).unwrap();
        assert!(watcher.wait() && !watcher.wait());
        fs::remove_file(at("lib.rs")).unwrap();
        assert!(watcher.wait());
    }
}
