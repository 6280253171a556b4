//! Puts a shipped folder and its archive in place, and replaces nothing that `ship` did not write.
//!
//! Files are replaced one by one, rather than the folder whole, so that whatever else it holds stays where it is.

#[cfg(test)]
mod tests;

use super::{File, archive};
use crate::error::{Error, Result};
use crate::files::{Replacement, sweep};
use crate::shipped::stamp::{self, Stamp, Unstamped};
use crate::system;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Starts the name of the folder where new files wait, and old ones go. Only a killed `ship` leaves one behind.
const STAGING: &str = ".rushlight-shipping-";

const ELSEWHERE: &str = "name a new or empty folder with --out";

pub(super) struct Output {
    pub folder: PathBuf,
    pub archive: PathBuf,
}

impl Output {
    pub(super) fn new(out: &Path) -> Result<Self> {
        // Without a slash at its end, so that a link or a file is seen as one.
        let folder: PathBuf = out.components().collect();
        let refuse = |cause: &str| Err(Error::file(out, format_args!("{cause}; {ELSEWHERE}")));
        if folder.ancestors().any(|part| part.ends_with("..") && !part.exists()) {
            return refuse("`..` follows a folder that does not exist");
        } else if folder.symlink_metadata().is_ok() && !folder.is_dir() {
            return refuse(if folder.exists() { "this is a file" } else { "this link leads nowhere" });
        } else if !folder.exists() && folder.extension().is_some_and(|extension| extension == "zip") {
            return refuse("the archive is named after the folder, and goes beside it");
        }
        let named =
            if folder.file_name().is_some() { folder.clone() } else { folder.canonicalize().unwrap_or_default() };
        let Some(mut name) = named.file_name().map(ToOwned::to_owned) else { return refuse("this folder has no name") };
        name.push(".zip");
        Ok(Self { archive: named.with_file_name(name), folder })
    }

    /// Refuses to write inside `folder`, which is `what`.
    pub(super) fn keep_out_of(&self, folder: &Path, what: &str) -> Result<()> {
        match [&self.folder, &self.archive].iter().any(|path| resolve(path).starts_with(resolve(folder))) {
            true => Err(Error::file(&self.folder, format_args!("this is in {what}; name another folder with --out"))),
            false => Ok(()),
        }
    }

    /// Makes sure that the archive, and files called `names`, can be written without loss. Returns the names of the
    /// files of an earlier `ship` that are to go.
    pub(super) fn check(&self, names: &[&str]) -> Result<Vec<String>> {
        let earlier: Vec<String> = match Stamp::read(&self.folder) {
            Ok(stamp) => {
                // The list can be edited, so it alone is no reason to delete a file that nothing replaces.
                let goes = |name: &&str| names.contains(name) || stamp.check(&self.folder, &[*name]).is_ok();
                stamp.names().filter(goes).chain([stamp::FILE]).map(String::from).collect()
            }
            Err(Unstamped::Newer) => return Err(Unstamped::Newer.error(&self.folder.join(stamp::FILE), ELSEWHERE)),
            Err(_) if !self.folder.is_dir() || self.entries()?.iter().all(|path| is_staging(path)) => Vec::new(),
            Err(why) => {
                let state = if why == Unstamped::Missing { "missing" } else { "damaged" };
                let cause =
                    format!("this folder is not empty, and `ship` did not make it ({} is {state})", stamp::FILE);
                return Err(Error::file(&self.folder, format_args!("{cause}; {ELSEWHERE}")));
            }
        };
        let foreign = |path: &Path| {
            Error::file(
                path,
                "`ship` did not write this, and would have to replace it; move it, or choose another --out",
            )
        };
        for name in names.iter().copied().chain(earlier.iter().map(String::as_str)) {
            let path = self.folder.join(name);
            if path.symlink_metadata().is_ok_and(|facts| !facts.is_file() || !earlier.iter().any(|old| old == name)) {
                return Err(foreign(&path));
            }
        }
        if self.archive.symlink_metadata().is_ok_and(|facts| !facts.is_file() || !archive::is_ours(&self.archive)) {
            return Err(foreign(&self.archive));
        }
        for path in [&self.folder, &self.archive] {
            let whole = resolve(path);
            let nearest = whole.ancestors().find(|place| *place != whole && place.exists() || place.is_dir());
            tempfile::tempfile_in(nearest.unwrap_or(&whole)).map_err(|error| Error::write(path, error))?;
        }
        Ok(earlier)
    }

    /// Writes everything beside its place, and then moves it in. After a failure, all is as it was.
    pub(super) fn write(&self, files: &[File], archive: &[u8]) -> Result<()> {
        // Again, because a build takes minutes.
        let earlier = self.check(&files.iter().map(|file| file.name.as_str()).collect::<Vec<_>>())?;
        // What is left takes a moment, and is better finished.
        system::catch_interrupts();
        let is_new = !self.folder.exists();
        fs::create_dir_all(&self.folder).map_err(|error| Error::write(&self.folder, error))?;
        for left in self.entries()?.iter().filter(|path| is_staging(path)) {
            let _ = fs::remove_dir_all(left);
        }
        sweep(&self.archive, Duration::from_secs(60));
        let outcome = self.replace(&earlier, files, archive);
        if outcome.is_err() && is_new {
            let _ = fs::remove_dir(&self.folder);
        }
        outcome
    }

    fn replace(&self, earlier: &[String], files: &[File], archive: &[u8]) -> Result<()> {
        let staging = tempfile::Builder::new().prefix(STAGING).tempdir_in(&self.folder);
        let staging = staging.map_err(|error| Error::write(&self.folder, error))?;
        let staged = |age: &str, name: &str| staging.path().join(format!("{age}-{name}"));
        for file in files {
            create(&staged("new", &file.name), file).map_err(|e| Error::write(&self.folder.join(&file.name), e))?;
        }
        let archive = Replacement::prepare(&self.archive, archive).map_err(|e| Error::write(&self.archive, e))?;

        // Old files leave before the stamp changes and new ones come after it, so each is listed while it is there.
        // Moving them aside also works on a program that Windows is running, which replacing it does not.
        let order = |name: &str| name == stamp::FILE;
        let (mut leaving, mut coming): (Vec<_>, Vec<_>) = (earlier.iter().collect(), files.iter().collect());
        leaving.retain(|name| self.folder.join(name).exists());
        leaving.sort_by_key(|name| order(name));
        coming.sort_by_key(|file| !order(&file.name));
        let leaving = leaving.into_iter().map(|name| (self.folder.join(name), staged("old", name)));
        let coming = coming.into_iter().map(|file| (staged("new", &file.name), self.folder.join(&file.name)));

        let mut moved = Vec::new();
        let outcome: Result<()> = leaving.chain(coming).try_for_each(|(from, to)| {
            let cause = |error| format!("cannot replace its files: {error}; close the game, and ship again");
            fs::rename(&from, &to).map_err(|error| Error::file(&self.folder, cause(error)))?;
            moved.push((from, to));
            Ok(())
        });
        let outcome = outcome.and_then(|()| archive.commit().map_err(|error| Error::write(&self.archive, error)));
        if outcome.is_err() {
            moved.iter().rev().for_each(|(from, to)| drop(fs::rename(to, from)));
        }
        outcome
    }

    fn entries(&self) -> Result<Vec<PathBuf>> {
        let entries = fs::read_dir(&self.folder).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
        entries.map_err(|error| Error::write(&self.folder, error))
    }
}

fn is_staging(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(STAGING.as_bytes()))
}

/// `path` with no links in it, even if its end does not exist yet.
fn resolve(path: &Path) -> PathBuf {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let real = |start: &Path| Some(start.canonicalize().ok()?.join(whole.strip_prefix(start).ok()?));
    whole.ancestors().find_map(real).map_or_else(|| whole.clone(), |path| path.components().collect())
}

fn create(path: &Path, file: &File) -> io::Result<()> {
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, file.mode());
    let mut created = options.write(true).create_new(true).open(path)?;
    created.write_all(&file.bytes)?;
    created.sync_all()
}
