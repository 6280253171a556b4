//! Writes a set of new files: all of them, or none.

use crate::error::{Error, Result};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A file to write.
pub(super) struct File {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl File {
    pub(super) fn new(path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into() }
    }

    pub(super) fn within(self, folder: &str) -> Self {
        Self { path: Path::new(folder).join(self.path), ..self }
    }
}

/// Writes `files` below `folder`, and overwrites nothing. After a failure, it removes exactly what it made.
///
/// Renaming a finished folder into place would be simpler, but would strand a shell that is in the empty one.
pub(super) fn create(folder: &Path, mut files: impl Iterator<Item = File>) -> Result<()> {
    let mut made = Vec::new();
    let outcome = files.try_for_each(|file| {
        let path = folder.join(file.path);
        create_one(&path, &file.bytes, &mut made).map_err(|error| Error::write(&path, error))
    });
    if outcome.is_err() {
        for path in made.iter().rev() {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
    outcome
}

fn create_one(path: &Path, bytes: &[u8], made: &mut Vec<PathBuf>) -> io::Result<()> {
    let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
    let missing: Vec<_> = path.ancestors().skip(1).take_while(is_missing).collect();
    for folder in missing.into_iter().rev() {
        fs::create_dir(folder)?;
        made.push(folder.into());
    }
    let mut file = fs::File::create_new(path)?;
    made.push(path.into());
    file.write_all(bytes)
}
