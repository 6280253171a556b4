//! Keeps each run's latest snapshot on disk, for `dev --resume`.
//!
//! A run has a file of its own, so it never overwrites another's, and holds a lock beside it for as long as it lives.

mod file;

use super::project::Project;
use crate::error::{Error, Result};
use crate::game::journal::Snapshot;
use crate::{files, terminal};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime};

const EXTENSION: &str = "snapshot";

/// How many ended runs' files are kept.
const KEPT: usize = 3;

/// A fresh game that is closed sooner than this was probably meant to be resumed, and does not displace an earlier one.
const FALSE_START: Duration = Duration::from_secs(30);

/// Reads the snapshot of the run that ended last.
pub(super) fn latest(project: &Project) -> Result<Snapshot> {
    let folder = folder(project);
    let Some(path) = ended_runs(&folder).into_iter().next() else {
        let remedy = "no run of this game has ended and left a snapshot here; run `rushlight dev` without --resume";
        return Err(Error::file(&folder, remedy));
    };
    let read = || match fs::metadata(&path)?.len() {
        ..=file::MAX_SIZE => fs::read(&path),
        _ => Err(io::Error::other("it is larger than 1 GB")),
    };
    let bytes = read().map_err(|error| format!("cannot read it: {error}"));
    bytes.and_then(|bytes| file::decode(&project.name, &bytes)).map_err(|cause| {
        Error::file(&path, format_args!("{cause}; delete it to resume the run before, or leave out --resume"))
    })
}

fn folder(project: &Project) -> PathBuf {
    // A target folder outside the game may be shared with another game of the same name.
    let name = match project.target.starts_with(&project.folder) {
        true => project.name.clone(),
        false => format!("{}-{:08x}", project.name, crc32fast::hash(project.folder.as_os_str().as_encoded_bytes())),
    };
    project.target.join("resume").join(name)
}

/// The snapshots of the runs that are over, the latest first.
fn ended_runs(folder: &Path) -> Vec<PathBuf> {
    let is_running = |path: &Path| {
        let lock = File::open(path.with_extension("lock"));
        lock.is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(fs::TryLockError::WouldBlock)))
    };
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut ended: Vec<_> =
        paths.filter(|path| path.extension() == Some(EXTENSION.as_ref()) && !is_running(path)).collect();
    ended.sort_by_cached_key(|path| std::cmp::Reverse(fs::metadata(path).and_then(|file| file.modified()).ok()));
    ended
}

fn forget_run(path: &Path) {
    for extension in [EXTENSION, "lock"] {
        let _ = fs::remove_file(path.with_extension(extension));
    }
    files::sweep(path, Duration::ZERO);
}

/// Writes this run's snapshots, on a thread of its own so that no frame waits for the disk.
pub(super) struct Keeper {
    snapshots: Sender<Snapshot>,
    thread: JoinHandle<()>,
    path: PathBuf,
    is_resumed: bool,
    first_kept: Option<Instant>,
}

impl Keeper {
    pub(super) fn start(project: &Project, is_resumed: bool) -> Self {
        let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let path = folder(project).join(format!("{seconds}-{}.{EXTENSION}", std::process::id()));
        let (snapshots, inbox) = channel();
        let (game, own) = (project.name.clone(), path.clone());
        let thread = std::thread::spawn(move || write_each(&inbox, &game, &own));
        Self { snapshots, thread, path, is_resumed, first_kept: None }
    }

    pub(super) fn keep(&mut self, snapshot: &Snapshot) {
        self.first_kept.get_or_insert_with(Instant::now);
        let _ = self.snapshots.send(snapshot.clone());
    }

    /// Waits for the last snapshot to be written.
    pub(super) fn finish(self) {
        drop(self.snapshots);
        let _ = self.thread.join();
        let is_false_start = !self.is_resumed && self.first_kept.is_some_and(|first| first.elapsed() < FALSE_START);
        if is_false_start && self.path.parent().is_some_and(|folder| ended_runs(folder).len() > 1) {
            forget_run(&self.path);
        }
    }
}

fn write_each(inbox: &Receiver<Snapshot>, game: &str, path: &Path) {
    let (mut lock, mut has_warned) = (None, false);
    while let Ok(snapshot) = inbox.recv() {
        let snapshot = inbox.try_iter().last().unwrap_or(snapshot);
        let mut write = || {
            // The second case is after `cargo clean`.
            if lock.is_none() || !path.exists() {
                lock = None;
                lock = Some(claim(path)?);
            }
            files::replace(path, &file::encode(game, &snapshot))
        };
        if let Err(error) = write()
            && !std::mem::replace(&mut has_warned, true)
        {
            terminal::say(format_args!("{}: cannot write it, so --resume will not work: {error}", path.display()));
        }
    }
}

/// Makes room for a run, and marks it as running until the file is closed.
fn claim(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
        ended_runs(folder).iter().skip(KEPT).for_each(|old| forget_run(old));
    }
    let lock = File::create(path.with_extension("lock"))?;
    // On a file system without locks, a run only looks as if it had ended.
    let _ = lock.try_lock();
    Ok(lock)
}
