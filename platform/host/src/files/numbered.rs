//! Names for files that are never replaced, such as screenshots.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

/// Creates the first of `STEM-001.EXTENSION` and so on that does not exist yet, which no other writer can then choose.
/// Returns its name too, also if it could not be created.
pub(crate) fn create_numbered(folder: &Path, stem: &str, extension: &str) -> (String, io::Result<File>) {
    let mut number = 0;
    loop {
        number += 1;
        let name = format!("{stem}-{number:03}.{extension}");
        match File::create_new(folder.join(&name)) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            file => return (name, file),
        }
    }
}
