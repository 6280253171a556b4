//! Reads and writes one of a game's files, and never replaces what the game has not seen.

use super::replace::{Replacement, folder, replace, sweep};
use crate::terminal;
use rushlight_api::files::{Found, Trouble, fingerprint};
use rushlight_bake::decode_text;
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A temporary file this old belongs to no write that is still going on.
const ABANDONED: Duration = Duration::from_secs(60);

/// More links in a row than any system follows. Reading then fails, so a ring of them is never replaced.
const MAX_LINKS: usize = 64;

pub(crate) fn read(path: &Path, limit: u32) -> Found {
    let Some(text) = read_bytes(path, limit)?.map(|bytes| decode_text(&bytes)) else { return Ok(None) };
    if text.contains('\0') { Err(Trouble::NotText) } else { Ok(Some(text)) }
}

fn read_bytes(path: &Path, limit: u32) -> Result<Option<Vec<u8>>, Trouble> {
    let failed = |error| trouble(path, &error, Trouble::Forbidden);
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(failed(error)),
        // Opening a pipe would wait for a writer.
        Ok(facts) if !facts.is_file() => return Err(Trouble::NotText),
        Ok(_) => {}
    }
    let mut bytes = Vec::new();
    fs::File::open(path).and_then(|file| file.take(u64::from(limit) + 1).read_to_end(&mut bytes)).map_err(failed)?;
    if bytes.len() > limit as usize { Err(Trouble::TooLarge) } else { Ok(Some(bytes)) }
}

/// Writes files, and remembers what it has written.
#[derive(Default)]
pub(super) struct Disk {
    /// The fingerprint of the last text written to each path. The game may not have heard of that write yet.
    own: BTreeMap<PathBuf, u64>,
    has_lost_a_backup: bool,
}

impl Disk {
    /// Replaces the file if it is missing, is our own writing, or has the fingerprint `replaces`.
    pub(super) fn write(&mut self, path: &Path, limit: u32, text: &str, replaces: Option<u64>) -> Result<(), Trouble> {
        let failed = |error| trouble(path, &error, Trouble::ReadOnly);
        let target = follow_links(path);
        // A rename would take no notice of this.
        if fs::metadata(&target).is_ok_and(|facts| facts.permissions().readonly()) {
            return Err(Trouble::ReadOnly);
        }
        fs::create_dir_all(folder(&target)).map_err(failed)?;
        if !self.own.contains_key(path) {
            sweep(&target, ABANDONED);
        }
        // First, so that a full disk stops us before anything has changed.
        let new = Replacement::prepare(&target, text.as_bytes()).map_err(failed)?;
        match read_bytes(&target, limit) {
            Ok(None) => {}
            Ok(Some(old)) if [replaces, self.own.get(path).copied()].contains(&Some(fingerprint_of(&old))) => {
                self.back_up(path, &old);
            }
            Ok(Some(_)) | Err(Trouble::TooLarge | Trouble::NotText) => return Err(Trouble::Changed),
            Err(trouble) => return Err(trouble),
        }
        new.commit().map_err(failed)?;
        self.own.insert(path.into(), fingerprint_of(text.as_bytes()));
        Ok(())
    }

    /// A copy, because moving the file aside would leave a moment with none. Failing is no reason to lose the new one.
    fn back_up(&mut self, path: &Path, old: &[u8]) {
        let backup = path.with_extension("json.bak");
        if let Err(error) = replace(&backup, old)
            && !std::mem::replace(&mut self.has_lost_a_backup, true)
        {
            terminal::say(format_args!("{}: cannot write it, so saving without a backup: {error}", backup.display()));
        }
    }
}

/// Where `path` leads, so that a link stays a link. Unlike `canonicalize`, this needs no file at the end.
fn follow_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(folder(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.into()), next).take(MAX_LINKS).last().unwrap_or_else(|| path.into())
}

fn fingerprint_of(bytes: &[u8]) -> u64 {
    fingerprint(&decode_text(bytes))
}

/// `denied` is what a lack of permission means here.
pub(super) fn trouble(path: &Path, error: &io::Error, denied: Trouble) -> Trouble {
    match error.kind() {
        ErrorKind::PermissionDenied => denied,
        ErrorKind::ReadOnlyFilesystem => Trouble::ReadOnly,
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => Trouble::DiskFull,
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists | ErrorKind::NotFound => Trouble::NoFolder,
        _ => {
            terminal::say(format_args!("{}: {error}", path.display()));
            Trouble::System
        }
    }
}
