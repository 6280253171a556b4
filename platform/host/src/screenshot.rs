//! Saves screenshots, on threads of their own: compressing one takes longer than a frame.

use crate::display::Picture;
use crate::error::{Error, Result};
use crate::{files, image};
use std::path::PathBuf;
use std::thread::JoinHandle;

/// The screenshots that are being written.
#[derive(Default)]
pub(crate) struct Screenshots(Vec<JoinHandle<Result<PathBuf>>>);

impl Screenshots {
    /// Starts to write a picture into the current folder.
    pub(crate) fn save(&mut self, size: [u32; 2], pixels: Vec<u32>) {
        self.0.push(std::thread::spawn(move || {
            let folder = std::env::current_dir().unwrap_or_default();
            let (name, file) = files::create_numbered(&folder, "screenshot", "png");
            let path = folder.join(name);
            file.map_err(|error| Error::write(&path, error))?;
            let written = image::write_png(&path, Picture { size, pixels: &pixels });
            written.inspect_err(|_| drop(std::fs::remove_file(&path))).map(|()| path)
        }));
    }

    /// Where each newly finished one went. With `wait`, that is all of them.
    pub(crate) fn take_finished(&mut self, wait: bool) -> Vec<Result<PathBuf>> {
        self.0.extract_if(.., |thread| wait || thread.is_finished()).filter_map(|thread| thread.join().ok()).collect()
    }
}
