//! Keeps a game's library built, and learns from each build which files to watch.

use super::{Job, News};
use crate::dev::cargo::{self, Build, Failure, Running};
use crate::dev::project::Project;
use crate::dev::watch::{Save, Scope, Watcher};
use crate::game::library::Code;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant, SystemTime};

/// How often Cargo is asked about a manifest that it cannot read, since the fault may be in a file that is unknown.
const RETRY: Duration = Duration::from_secs(2);

/// The longest step of any file system's clock.
const CLOCK_STEP: Duration = Duration::from_secs(2);

pub(super) struct CodeBuilder<'a> {
    project: Project,
    running: &'a Running,
    news: &'a Sender<News>,
    watcher: Watcher,
    /// What builds have shown that the manifests do not: patched crates, and files that code or scripts pull in.
    crates: BTreeSet<PathBuf>,
    inputs: BTreeSet<PathBuf>,
    /// Whether the manifests must be read again before a build, and when they last were.
    is_lost: bool,
    described: Instant,
    /// When the last build ended.
    ended: Option<SystemTime>,
    /// The library of the last round, if that went well, with its time and length.
    delivered: Option<(PathBuf, SystemTime, u64)>,
    /// The copies that may still be loaded.
    copies: Vec<PathBuf>,
}

impl<'a> CodeBuilder<'a> {
    pub(super) fn new(project: Project, running: &'a Running, news: &'a Sender<News>) -> Self {
        let _ = news.send(News::Building(0, 0));
        Self {
            watcher: Watcher::new(scope(&project, &BTreeSet::new(), &BTreeSet::new())),
            is_lost: project.unreadable.is_some(),
            described: Instant::now(),
            crates: BTreeSet::new(),
            inputs: BTreeSet::new(),
            ended: None,
            delivered: None,
            copies: Vec::new(),
            project,
            running,
            news,
        }
    }

    /// Reads the manifests again. After a failure, what they said before still decides what is watched.
    fn describe(&mut self) -> Result<(), Failure> {
        let began = SystemTime::now();
        let found = Project::find(&self.project.folder).map_err(|error| Failure::plain(&error.to_string()));
        let found = found.and_then(|project| project.unreadable.clone().map_or(Ok(project), Err));
        (self.is_lost, self.described) = (found.is_err(), Instant::now());
        self.project = found?;
        self.watcher.rescope(scope(&self.project, &self.crates, &self.inputs), began);
        Ok(())
    }

    /// Builds, and opens the library unless it is the one that was last delivered.
    fn build(&mut self, save: &Save) -> Result<Option<Code>, Failure> {
        let delivered = self.delivered.take();
        if let Some(ended) = self.ended {
            for path in save.edited.iter().filter(|path| !is_cargos_own(path)) {
                let _ = date_after(path, ended);
            }
        }
        if self.is_lost || save.edited.iter().any(|path| path.ends_with("Cargo.toml")) {
            self.describe()?;
        }

        let (began, compiled, news) = (SystemTime::now(), OnceLock::new(), self.news);
        // The first build has been announced already.
        let is_first = self.ended.is_none();
        let Build { library, crates, inputs } = cargo::build(&self.project, self.running, &|done, total| {
            compiled.get_or_init(SystemTime::now);
            if total > 0 || !is_first {
                let _ = news.send(News::Building(done, total));
            }
        });
        self.ended = Some(SystemTime::now());
        // A failed build stops short, so it can only add to what is known.
        if library.is_ok() {
            (self.crates, self.inputs) = Default::default();
        }
        self.crates.extend(crates);
        self.inputs.extend(inputs.into_iter().filter(|input| !input.starts_with(&self.project.target)));
        self.watcher.rescope(scope(&self.project, &self.crates, &self.inputs), began);
        // Cargo brings the lock file up to date before it compiles anything. Only a later change is someone else's.
        let resolved = compiled.get().copied().unwrap_or_else(SystemTime::now);
        self.watcher.excuse(self.project.root.join("Cargo.lock"), resolved);

        // With nothing compiled the library may still be new, if another process on the same game built it first.
        let library = library?;
        let stamp = library.metadata().ok().and_then(|file| Some((library.clone(), file.modified().ok()?, file.len())));
        let is_new = compiled.get().is_some() || stamp.is_none() || stamp != delivered;
        // A build may already have read a save that was made during it, and the next then gives the same bytes.
        let is_repeat = |copy: &PathBuf| delivered.is_some() && is_same_file(copy, &library).unwrap_or(false);
        let is_new = is_new && !self.copies.last().is_some_and(is_repeat);
        let code = is_new.then(|| self.open(&library)).transpose()?;
        self.delivered = stamp;
        Ok(code)
    }

    /// Opens the library here, before the next build can overwrite it, and off the thread that draws.
    fn open(&mut self, library: &Path) -> Result<Code, Failure> {
        // Another process's build may be replacing it just now.
        let code = patiently(|| Code::open(library)).map_err(|error| Failure::plain(&error.to_string()))?;
        self.copies.retain(|copy| copy.exists());
        self.copies.extend(code.file().map(PathBuf::from));
        Ok(code)
    }
}

impl Job for CodeBuilder<'_> {
    fn watcher(&mut self) -> &mut Watcher {
        &mut self.watcher
    }

    fn run(&mut self, save: &Save) -> Option<News> {
        // Saving a file as it was is how to try again after a failure. Otherwise it is only habit.
        if save.edited.is_empty() && self.delivered.is_some() {
            return None;
        }
        let _ = self.news.send(News::Began(SystemTime::now()));
        Some(self.build(save).transpose().map_or(News::Unchanged, |built| News::Built(built, save.at)))
    }

    fn wait(&mut self) -> Option<Save> {
        if self.is_lost && self.described.elapsed() > RETRY && self.describe().is_ok() {
            return self.watcher.check().or(Some(Save { at: self.described, edited: Vec::new() }));
        }
        self.watcher.wait()
    }
}

impl Drop for CodeBuilder<'_> {
    /// A library that crashed is never closed, and so would leave its copy behind.
    fn drop(&mut self) {
        for copy in &self.copies {
            let _ = fs::remove_file(copy);
        }
    }
}

/// Tries again after a failure, for about a third of a second.
fn patiently<T, E>(mut attempt: impl FnMut() -> Result<T, E>) -> Result<T, E> {
    [10, 50, 250].into_iter().fold(attempt(), |outcome, pause| {
        outcome.or_else(|_| {
            std::thread::sleep(Duration::from_millis(pause));
            attempt()
        })
    })
}

fn scope(project: &Project, crates: &BTreeSet<PathBuf>, inputs: &BTreeSet<PathBuf>) -> Scope {
    let crates: BTreeSet<_> = project.crates.iter().chain(crates).cloned().collect();
    let manifests = crates.iter().chain(&project.roots).map(|folder| folder.join("Cargo.toml"));
    let named: BTreeSet<_> = manifests.chain([project.root.join("Cargo.lock")]).chain(inputs.iter().cloned()).collect();
    // Cargo knows only the files that are in use. Watching all of them notices the module that a build has missed.
    let skipped = [&project.data, &project.target].map(|folder| std::path::absolute(folder).unwrap_or_default());
    Scope {
        confined: Vec::new(),
        folders: crates.into_iter().collect(),
        wanted: Some(&["rs"]),
        skipped: skipped.into(),
        named: named.into_iter().collect(),
        reads: true,
    }
}

/// Whether two files hold the same bytes. It stops at the first difference, which in a new build comes early.
fn is_same_file(ours: &Path, theirs: &Path) -> io::Result<bool> {
    let (mut ours, mut theirs) = (File::open(ours)?, File::open(theirs)?);
    let (mut our_part, mut their_part) = (vec![0; 1 << 16], vec![0; 1 << 16]);
    loop {
        let length = ours.read(&mut our_part)?;
        if length == 0 {
            return Ok(theirs.read(&mut their_part)? == 0);
        }
        theirs.read_exact(&mut their_part[..length])?;
        if our_part[..length] != their_part[..length] {
            return Ok(false);
        }
    }
}

/// Whether Cargo judges this file by its contents.
fn is_cargos_own(path: &Path) -> bool {
    path.ends_with("Cargo.toml") || path.ends_with("Cargo.lock")
}

/// Makes sure that an edited file is dated after `time`.
///
/// Cargo overlooks a file that is no newer than its last build, such as a backup that was moved into place.
fn date_after(path: &Path, time: SystemTime) -> io::Result<()> {
    // The second is for a clock so coarse that it has not moved on yet.
    for date in [SystemTime::now(), time + CLOCK_STEP] {
        if path.metadata()?.modified()? <= time {
            // Unix lets a file's owner date it through any handle, and Windows only through one for writing.
            File::options().read(true).write(cfg!(windows)).open(path)?.set_modified(date)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_library_that_is_still_being_written_is_waited_for_but_not_for_ever() {
        for (whole_at, expected) in [(1, Ok(1)), (3, Ok(3)), (99, Err(4))] {
            let mut attempts = 0;
            let outcome = patiently(|| {
                attempts += 1;
                if attempts >= whole_at { Ok(attempts) } else { Err(attempts) }
            });
            assert_eq!(outcome, expected);
        }
    }
}
