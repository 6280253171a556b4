//! The first stage of a bake: every file, decoded alone, and kept until it changes.

use crate::Statistics;
use crate::files::split_extension;
use crate::formats::{self, Contents, Decoded, Input, PAIRS};
use crate::layer::Layer;
use crate::progress::{Meter, Stage};
use crate::report::Fault;
use crate::stamp::Stamp;
use rushlight_commands::raw::hash;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The files of a data folder, by path.
#[derive(Default)]
pub struct Library {
    files: BTreeMap<String, File>,
}

#[derive(Clone)]
pub struct File {
    stamp: Option<Stamp>,
    /// A hash of its path and bytes, under which later steps remember their work on it.
    pub fingerprint: u64,
    pub length: usize,
    pub contents: Contents,
    /// Kept if it [may be attached](formats::may_be_attached) to a model.
    pub bytes: Option<Arc<[u8]>>,
}

/// How much it took to bring a file up to date.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Effort {
    None,
    Read,
    Decoded,
}

impl Library {
    /// In order of path.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &File)> {
        self.files.iter().map(|(path, file)| (path.as_str(), file))
    }

    /// Catches up with the files `paths` of `layer`, of which `palette` is the project's, and forgets all others.
    pub fn refresh(
        &mut self,
        layer: &Layer,
        mut paths: Vec<String>,
        palette: Option<&str>,
        meter: Meter,
        statistics: &mut Statistics,
    ) {
        let companions: Vec<String> = paths.iter().filter_map(|path| companion(layer, path)).collect();
        paths.retain(|path| !companions.contains(path));
        // Every file called `palette` is taken as one, so that what a file decodes to never depends on its neighbours.
        let is_palette = |path: &str| palette == Some(path) || split_extension(path).0.eq_ignore_ascii_case("palette");
        let loaded = meter.map(Stage::Reading, &paths, |path, _: &mut ()| self.load(layer, path, is_palette(path)));
        let count = |least| loaded.iter().filter(|(_, effort)| *effort >= least).count();
        statistics.files_read += count(Effort::Read);
        statistics.files_decoded += count(Effort::Decoded);
        statistics.files += paths.len();
        statistics.source_bytes += loaded.iter().map(|(file, _)| file.length).sum::<usize>();
        self.files = paths.into_iter().zip(loaded).map(|(path, (file, _))| (path, file)).collect();
    }

    fn load(&self, layer: &Layer, path: &str, is_palette: bool) -> (File, Effort) {
        let (known, companion) = (self.files.get(path), companion(layer, path));
        // One stamp cannot vouch for two files.
        let stamp = layer.stamp(path).filter(|_| companion.is_none());
        if let Some(known) = known.filter(|known| stamp.is_some() && known.stamp == stamp) {
            return (known.clone(), Effort::None);
        }

        let lower = path.to_lowercase();
        let (name, extension) = split_extension(&lower);
        let input = Input { name, extension, bytes: &[], companion: None };
        let read_companion = || companion.map(|path| layer.read(&path)).transpose();
        let (bytes, companion) = match layer.read(path).and_then(|bytes| Ok((bytes, read_companion()?))) {
            Ok(both) => both,
            // A lock can be lifted without touching the file, so this failure gets no stamp.
            Err(fault) => {
                let contents = formats::unreadable(input, fault, layer.is_too_large(path));
                return (File { stamp: None, fingerprint: 0, length: 0, contents, bytes: None }, Effort::None);
            }
        };
        let parts = [path.as_bytes(), &bytes, companion.as_deref().unwrap_or_default()];
        let fingerprint = parts.into_iter().fold(0, hash::bytes);
        if let Some(known) = known.filter(|known| known.fingerprint == fingerprint) {
            return (File { stamp, ..known.clone() }, Effort::Read);
        }
        let input = Input { bytes: &bytes, companion: companion.as_deref(), ..input };
        let contents = formats::decode(input);
        let contents = if is_palette { as_palette(contents) } else { contents };
        let kept = formats::may_be_attached(input, &contents).then(|| Arc::from(&*bytes));
        (File { stamp, fingerprint, length: bytes.len(), contents, bytes: kept }, Effort::Decoded)
    }
}

/// The file that is read along with `path`, if it has one.
pub fn companion(layer: &Layer, path: &str) -> Option<String> {
    let (name, extension) = split_extension(path);
    let (_, other) = PAIRS.iter().find(|(main, _)| main.eq_ignore_ascii_case(extension))?;
    layer.locate(&format!("{name}.{other}"))
}

/// An image may serve as the project's palette.
fn as_palette(contents: Contents) -> Contents {
    let Contents::Sprite(outcome) = contents else { return contents };
    let colors = outcome.as_ref().as_ref().map_err(Fault::clone).and_then(|sprite| sprite.value.to_palette());
    Contents::Palette(colors.map(Decoded::from).into())
}
