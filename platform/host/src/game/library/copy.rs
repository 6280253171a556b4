//! Makes the copy of a library that is really loaded, and clears away those of processes that were killed.
//!
//! A process holds a lock on each of its copies, which the system lets go however the process ends. So a copy that
//! can be locked belongs to nobody.

use std::env::consts::DLL_SUFFIX;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use tempfile::TempPath;

const PREFIX: &str = ".loaded-rushlight-";

/// A copy under a new name, which is deleted when this is dropped.
pub(super) struct Duplicate {
    _lock: File,
    path: TempPath,
}

impl Duplicate {
    pub(super) fn of(original: &Path) -> io::Result<Self> {
        let original = std::path::absolute(original)?;
        // Beside the original if possible, because many systems forbid running code from the temporary folder.
        let beside = original.parent().unwrap_or(&original);
        Self::make(&original, beside).or_else(|_| Self::make(&original, &std::env::temp_dir()))
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    fn make(original: &Path, folder: &Path) -> io::Result<Self> {
        sweep(folder);
        loop {
            let mut source = File::open(original)?;
            let (mut file, path) =
                tempfile::Builder::new().prefix(PREFIX).suffix(DLL_SUFFIX).tempfile_in(folder)?.into_parts();
            // Where files cannot be locked, a sweep cannot lock them either, and leaves them alone.
            let _ = file.lock();
            io::copy(&mut source, &mut file)?;
            if cfg!(windows) {
                // Windows loads no file that is open for writing, or locked against reading.
                drop(file);
                file = File::open(&path)?;
                let _ = file.lock_shared();
            }
            // Another process may have swept in the moment before the lock.
            if path.exists() {
                return Ok(Self { _lock: file, path });
            }
        }
    }
}

fn sweep(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_copy_clears_away_only_those_that_nobody_holds() {
        let folder = tempfile::tempdir().unwrap();
        let [original, orphan] = ["game".into(), format!("{PREFIX}orphan")].map(|name| folder.path().join(name));
        fs::write(&original, "code").unwrap();
        let held = Duplicate::of(&original).unwrap();
        fs::write(&orphan, "code").unwrap();

        let second = Duplicate::of(&original).unwrap();
        assert!(!orphan.exists());
        assert_eq!([held.path(), second.path()].map(|path| fs::read(path).unwrap()), [b"code"; 2]);
        drop((held, second));
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
