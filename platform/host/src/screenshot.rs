//! Saves screenshots, on threads of their own: compressing one takes longer than a frame.

use crate::display::Picture;
use crate::error::{Error, Result};
use crate::image;
use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

/// The screenshots that are being written.
#[derive(Default)]
pub(crate) struct Screenshots(Vec<JoinHandle<Result<PathBuf>>>);

impl Screenshots {
    /// Starts to write a picture into the current folder.
    pub(crate) fn save(&mut self, size: [u32; 2], pixels: Vec<u32>) {
        self.0.push(std::thread::spawn(move || {
            let path = claim_name(&std::env::current_dir().unwrap_or_default())?;
            let written = image::write_png(&path, Picture { size, pixels: &pixels });
            written.inspect_err(|_| drop(std::fs::remove_file(&path))).map(|()| path)
        }));
    }

    /// Where each newly finished one went. With `wait`, that is all of them.
    pub(crate) fn take_finished(&mut self, wait: bool) -> Vec<Result<PathBuf>> {
        self.0.extract_if(.., |thread| wait || thread.is_finished()).filter_map(|thread| thread.join().ok()).collect()
    }
}

/// Creates the first numbered file that does not exist yet, which no other writer can then choose.
fn claim_name(folder: &Path) -> Result<PathBuf> {
    let mut number = 0;
    loop {
        number += 1;
        let path = folder.join(format!("screenshot-{number:03}.png"));
        match File::create_new(&path) {
            Ok(_) => return Ok(path),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(Error::write(&path, error)),
        }
    }
}
