//! Replaces a file in one step, so that whatever happens it holds all of the old contents or all of the new.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::NamedTempFile;

const SUFFIX: &str = ".tmp";

/// New contents that are safely on the disk, beside the file that they are for. Dropping them removes them.
pub(crate) struct Replacement {
    temporary: NamedTempFile,
    path: PathBuf,
}

impl Replacement {
    pub(crate) fn prepare(path: &Path, contents: &[u8]) -> io::Result<Self> {
        // Opened by us, because a temporary file's own permissions would hide it from other users.
        let mut temporary = tempfile::Builder::new()
            .prefix(&prefix(path))
            .suffix(SUFFIX)
            .make_in(folder(path), |path| fs::File::create_new(path))?;
        if let Some(old) = fs::metadata(path).ok().filter(fs::Metadata::is_file) {
            // Some file systems have no permissions to keep.
            let _ = temporary.as_file().set_permissions(old.permissions());
        }
        temporary.as_file_mut().write_all(contents)?;
        // Or a power cut could leave the new name with no contents.
        temporary.as_file().sync_all()?;
        Ok(Self { temporary, path: path.into() })
    }

    pub(crate) fn commit(self) -> io::Result<()> {
        self.temporary.persist(&self.path).map_err(|failed| failed.error)?;
        // This makes the rename itself last. Not every system can open a folder, and the file is whole either way.
        let _ = fs::File::open(folder(&self.path)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// Makes `contents` the file at `path`, and its folder if there is none.
pub(crate) fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder(path))?;
    Replacement::prepare(path, contents)?.commit()
}

/// Removes the replacements for `path` that killed processes have left, if they are at least `age` old.
pub(crate) fn sweep(path: &Path, age: Duration) {
    let prefix = prefix(path);
    for entry in fs::read_dir(folder(path)).into_iter().flatten().flatten() {
        let is_ours =
            entry.file_name().to_str().is_some_and(|name| name.starts_with(&prefix) && name.ends_with(SUFFIX));
        let modified = || entry.metadata().and_then(|facts| facts.modified());
        if is_ours && modified().is_ok_and(|time| time.elapsed().unwrap_or_default() >= age) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

pub(super) fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Cut short, so that a name near the system's limit leaves room for the rest.
fn prefix(path: &Path) -> String {
    format!(".{:.48}.", path.file_name().unwrap_or_default().to_string_lossy())
}
