//! `rushlight view`: one file, as the engine bakes and draws it.
//!
//! `subject` is the baked file. `export` writes it out, and `window` shows it, with `stage` for the picture and
//! `panel` for the controls.

mod camera;
mod clips;
mod export;
mod folder;
mod matte;
mod model;
mod panel;
mod playhead;
mod sound;
mod stage;
mod subject;
mod swatches;
mod transport;
mod watch;
mod window;

use crate::error::{Error, Result};
use crate::{Options, terminal};
use rushlight_bake::Baker;
use std::path::Path;
use subject::Subject;

/// Shows `file` in a window until that is closed, or writes its frames and `info.json` into the folder `out`.
///
/// Art is matched to `palette` as it would be to a project's.
///
/// # Errors
/// If a file is missing or broken, `out` cannot be written, or there is neither `out` nor a display.
pub fn view(file: &Path, out: Option<&Path>, palette: Option<&Path>, options: &Options) -> Result<()> {
    if file.is_dir() {
        return Err(Error::file(file, "it is a folder; view one of its files, or pack them all with `rushlight bake`"));
    }
    let mut baker = Baker::of_file(file, palette);
    let subject = Subject::bake(&mut baker, file)?;
    subject.warnings.iter().for_each(|warning| terminal::say(format_args!("warning: {warning}")));
    match out {
        Some(out) => export::write(&subject, file, out),
        None => window::show(subject, baker, file, options),
    }
}
