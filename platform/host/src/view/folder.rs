//! The folder that `view --out` writes into. Its files are signed, so that a later run can tell them from an artist's.

use crate::error::{Error, Result};
use serde_json::Value;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

const SIGNATURE: &str = "rushlight view";
/// Both kinds of file are signed within this many bytes of their start.
const SIGNED_WITHIN: u64 = 96;
const INFO: &str = "info.json";
const INFO_VERSION: u32 = 1;

pub(super) struct Folder {
    path: PathBuf,
    /// Every name has as many digits as the last, so that the names sort.
    digits: usize,
}

impl Folder {
    /// Makes room for `frames` frames of `source` by removing what an earlier run wrote.
    /// If anything else is in their way, it fails and removes nothing.
    pub(super) fn prepare(path: &Path, frames: usize, source: &Path) -> Result<Self> {
        let folder = Self { path: path.into(), digits: frames.saturating_sub(1).to_string().len().max(3) };
        let unwritable = |error| Error::write(path, error);
        fs::create_dir_all(path).map_err(unwritable)?;
        let (source, mut stale) = (source.canonicalize().ok(), Vec::new());
        for entry in fs::read_dir(path).map_err(unwritable)? {
            let entry = entry.map_err(unwritable)?;
            let (name, file) = (entry.file_name().to_string_lossy().to_lowercase(), entry.path());
            let number = name.strip_prefix("frame-").and_then(|rest| rest.strip_suffix(".png")?.parse().ok());
            if number.is_none() && name != INFO {
                continue;
            }
            if is_signed(&file) && file.canonicalize().ok() != source {
                stale.push(file);
            } else if number.is_none_or(|number| number < frames && name == folder.name(number)) {
                return Err(Error::file(&file, "this file of yours would be overwritten; give --out another folder"));
            }
        }
        stale.iter().try_for_each(|file| fs::remove_file(file).map_err(|error| Error::write(file, error)))?;
        Ok(folder)
    }

    fn name(&self, frame: usize) -> String {
        format!("frame-{frame:0digits$}.png", digits = self.digits)
    }

    pub(super) fn write_frame(&self, frame: usize, [width, height]: [u32; 2], rgba: &[u8]) -> Result<()> {
        let path = self.path.join(self.name(frame));
        let write = || {
            let mut bytes = Vec::new();
            let mut encoder = png::Encoder::new(&mut bytes, width, height);
            encoder.set_color(png::ColorType::Rgba);
            encoder.set_compression(png::Compression::Fast);
            encoder.add_text_chunk("Software".into(), SIGNATURE.into())?;
            let mut writer = encoder.write_header()?;
            writer.write_image_data(rgba)?;
            writer.finish()?;
            fs::write(&path, bytes)
        };
        write().map_err(|error| Error::write(&path, error))
    }

    /// `facts` is a JSON object, and each of its fields gets a line.
    pub(super) fn write_info(&self, facts: &Value) -> Result<()> {
        let mut text = format!("{{\n  \"software\": \"{SIGNATURE}\",\n  \"version\": {INFO_VERSION}");
        for (name, value) in facts.as_object().into_iter().flatten() {
            text += &format!(",\n  \"{name}\": {value}");
        }
        let path = self.path.join(INFO);
        fs::write(&path, text + "\n}\n").map_err(|error| Error::write(&path, error))
    }
}

fn is_signed(path: &Path) -> bool {
    let mut start = Vec::new();
    path.symlink_metadata().is_ok_and(|metadata| metadata.is_file())
        && File::open(path).and_then(|file| file.take(SIGNED_WITHIN).read_to_end(&mut start)).is_ok()
        && start.windows(SIGNATURE.len()).any(|bytes| bytes == SIGNATURE.as_bytes())
}
