//! Notices when files are saved.
//!
//! What has changed is always found by looking at every file, which behaves the same on every system and file system,
//! however an editor saves. The more files there are, the less often it looks, and on Linux a bell tells it when to.

mod bell;
mod scan;

use bell::Bell;
pub(super) use scan::Scope;
use scan::{Files, differences};
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

/// The least time between two looks that nothing called for, and the longest that [`Watcher::wait`] idles.
const INTERVAL: Duration = Duration::from_millis(40);

/// The most time between two looks.
const MAX_INTERVAL: Duration = Duration::from_secs(3);

/// How long files must stay the same before they count as saved.
const SETTLE: Duration = Duration::from_millis(10);

/// The same for a file that is empty or gone, as it is halfway through many editors' saves.
const SETTLE_HOLLOW: Duration = Duration::from_millis(300);

/// A file that never stops changing holds the others back no longer than this.
const MAX_SETTLE: Duration = Duration::from_secs(1);

/// Changes that came together.
pub(super) struct Save {
    /// When the last of them was made.
    pub at: Instant,
    /// The files that came, went or have new contents. It leaves out those known to be written as they were.
    pub edited: Vec<PathBuf>,
}

pub(super) struct Watcher {
    scope: Scope,
    seen: Files,
    bell: Bell,
    /// When the last look began, and how long it took.
    looked: Instant,
    cost: Duration,
}

impl Watcher {
    /// Starts watching the files in `scope`, from how they are now.
    pub(super) fn new(scope: Scope) -> Self {
        let (mut bell, looked) = (Bell::new(), Instant::now());
        let seen = scope.scan(&Files::new(), &mut bell);
        Self { scope, seen, bell, looked, cost: looked.elapsed() }
    }

    /// Watches `scope` instead. A file that is new to it counts as saved only if it has changed after `since`.
    pub(super) fn rescope(&mut self, scope: Scope, since: SystemTime) {
        if scope == self.scope {
            return;
        }
        let before = self.scope.scan(&self.seen, &mut self.bell);
        let after = scope.scan(&before, &mut self.bell);
        self.seen.retain(|path, _| after.contains_key(path) || !before.contains_key(path));
        for (path, file) in after {
            if !before.contains_key(&path) && file.touched() < since {
                self.seen.insert(path, file);
            }
        }
        self.scope = scope;
    }

    /// Takes `path` as it now is for no save, unless it has changed after `until`.
    pub(super) fn excuse(&mut self, path: PathBuf, until: SystemTime) {
        let alone = Scope { named: vec![path], reads: self.scope.reads, ..Scope::default() };
        let files = alone.scan(&self.seen, &mut self.bell);
        self.seen.extend(files.into_iter().filter(|(_, file)| file.touched() <= until));
    }

    /// Waits a moment for a save.
    pub(super) fn wait(&mut self) -> Option<Save> {
        let rang = self.bell.wait(INTERVAL);
        // Looking takes a twentieth of a core at most. With a bell it is only for what that misses, such as a change
        // to a shared drive from another machine, and takes a hundredth.
        let pause = self.cost * if self.bell.is_whole() { 100 } else { 20 };
        if !rang && self.looked.elapsed() < pause.min(MAX_INTERVAL) {
            return None;
        }
        let save = self.check();
        if rang && save.is_none() {
            // Some file of no interest, such as a log, may be written all the time.
            std::thread::sleep((self.cost * 10).min(INTERVAL));
        }
        save
    }

    /// Looks now for anything saved since the last [`Save`], and lets a save that is under way finish.
    pub(super) fn check(&mut self) -> Option<Save> {
        let earliest = std::mem::replace(&mut self.looked, Instant::now());
        self.bell.wait(Duration::ZERO);
        let mut files = self.scope.scan(&self.seen, &mut self.bell);
        self.cost = self.looked.elapsed();
        if differences(&self.seen, &files).next().is_some() {
            files = self.settle(files);
        }
        let before = std::mem::replace(&mut self.seen, files);
        let changed: Vec<_> = differences(&before, &self.seen).collect();
        if changed.is_empty() {
            return None;
        }

        // The file system's clock may be coarse, or another machine's, so it is believed only between two looks.
        let latest = changed.iter().filter_map(|&path| self.seen.get(path)).map(|file| file.touched()).max();
        let age = latest.and_then(|time| time.elapsed().ok()).unwrap_or(self.looked.elapsed());
        let at = Instant::now() - age.min(earliest.elapsed());
        let is_as_it_was = |path| before.get(path).zip(self.seen.get(path)).is_some_and(|(a, b)| a.reads_like(b));
        Some(Save { at, edited: changed.into_iter().filter(|&path| !is_as_it_was(path)).cloned().collect() })
    }

    /// Looks again and again until the files stay the same.
    fn settle(&mut self, mut files: Files) -> Files {
        let began = Instant::now();
        let mut still_since = began;
        while began.elapsed() < MAX_SETTLE {
            std::thread::sleep(SETTLE);
            let later = self.scope.scan(&files, &mut self.bell);
            let moved = differences(&files, &later).next().is_some();
            files = later;
            let is_hollow = |path| files.get(path).is_none_or(|file| file.is_empty());
            if moved {
                still_since = Instant::now();
            } else if still_since.elapsed() >= SETTLE_HOLLOW || !differences(&self.seen, &files).any(is_hollow) {
                break;
            }
        }
        files
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;
    use std::path::Path;

    fn rust_files(folders: &[&Path]) -> Scope {
        Scope {
            folders: folders.iter().map(PathBuf::from).collect(),
            wanted: Some(&["rs"]),
            reads: true,
            ..Scope::default()
        }
    }

    #[test]
    fn it_sees_each_kind_of_save_once_and_ignores_the_rest() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name);
        fs::create_dir(at("out")).unwrap();
        fs::write(at("out/CACHEDIR.TAG"), "").unwrap();
        let mut watcher = Watcher::new(rust_files(&[folder.path()]));
        let mut edited = || {
            let save = watcher.check();
            assert!(watcher.check().is_none());
            save.map(|save| save.edited)
        };

        for ignored in ["out/built.rs", ".#lib.rs", "lib.tmp"] {
            fs::write(at(ignored), "renamed").unwrap();
        }
        assert_eq!(edited(), None);
        fs::write(at("lib.rs"), "new").unwrap();
        assert_eq!(edited(), Some(vec![at("lib.rs")]));
        fs::rename(at("lib.tmp"), at("lib.rs")).unwrap();
        assert_eq!(edited(), Some(vec![at("lib.rs")]));
        fs::write(at("lib.rs"), "renamed").unwrap();
        assert_eq!(edited(), Some(vec![]));
        fs::remove_file(at("lib.rs")).unwrap();
        assert_eq!(edited(), Some(vec![at("lib.rs")]));
    }

    #[test]
    fn a_new_scope_loses_no_save_and_invents_none() {
        let [kept, left, joined] = [(); 3].map(|()| tempfile::tempdir().unwrap());
        for folder in [&kept, &left, &joined] {
            fs::write(folder.path().join("lib.rs"), "old").unwrap();
        }
        let hour = Duration::from_secs(3600);
        for (since, expected) in
            [(SystemTime::now() + hour, vec![&kept]), (SystemTime::now() - hour, vec![&kept, &joined])]
        {
            let mut watcher = Watcher::new(rust_files(&[kept.path(), left.path()]));
            fs::write(kept.path().join("lib.rs"), format!("{since:?}")).unwrap();
            watcher.rescope(rust_files(&[kept.path(), joined.path()]), since);
            let edited = watcher.check().unwrap().edited;
            assert_eq!(edited.len(), expected.len(), "{edited:?}");
            assert!(expected.iter().all(|folder| edited.contains(&folder.path().join("lib.rs"))), "{edited:?}");
        }
    }

    #[test]
    fn an_excused_file_is_no_save_unless_it_changed_later() {
        let folder = tempfile::tempdir().unwrap();
        let [ours, theirs] = ["ours.rs", "theirs.rs"].map(|name| folder.path().join(name));
        let mut watcher = Watcher::new(rust_files(&[folder.path()]));
        let hour = Duration::from_secs(3600);
        for (path, until) in [(&ours, SystemTime::now() + hour), (&theirs, SystemTime::now() - hour)] {
            fs::write(path, "new").unwrap();
            watcher.excuse(path.clone(), until);
        }
        assert_eq!(watcher.check().unwrap().edited, [theirs]);
        fs::write(&ours, "newer").unwrap();
        assert_eq!(watcher.check().unwrap().edited, [ours]);
    }

    #[test]
    #[cfg(unix)]
    fn links_are_followed_but_not_in_circles() {
        let [folder, outside] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        for (name, target) in [("a", &folder), ("b", &folder), ("shared", &outside)] {
            std::os::unix::fs::symlink(target.path(), folder.path().join(name)).unwrap();
        }
        let mut watcher = Watcher::new(rust_files(&[folder.path()]));
        fs::write(outside.path().join("lib.rs"), "new").unwrap();
        assert_eq!(watcher.check().unwrap().edited, [folder.path().join("shared/lib.rs")]);
    }
}
