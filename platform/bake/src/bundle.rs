//! A data folder's files in one block of bytes, so that a game without the folder can be baked again under a mod.
//!
//! The layout is `RUSHSRCS`, a 32-bit version and a 64-bit checksum of the rest. Then each file has a path and its
//! contents, both after a 32-bit length. Numbers are little-endian.

use crate::layer::{Layer, MODS};
use crate::report::{BakeErrors, Report};
use rushlight_commands::raw::hash;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::path::Path;

/// How a bundle begins.
pub const BUNDLE_MAGIC: [u8; 8] = *b"RUSHSRCS";
const VERSION: u32 = 1;
const HEADER: usize = 20;

/// Gathers the files under `data`, and the mods that it ships in `mods/`, for [`Layer::bundled`].
///
/// # Errors
/// Lists every file that cannot be read.
pub fn bundle(data: &Path) -> Result<Vec<u8>, BakeErrors> {
    let game = Layer::folder(data);
    let mods = game.mods().into_iter().map(|(name, layer)| (format!("{MODS}/{name}/"), layer));
    let mut body = Vec::new();
    for (prefix, layer) in [(String::new(), game.clone())].into_iter().chain(mods) {
        let mut report = Report::new(layer.path());
        for path in layer.list(&mut report) {
            // A bake leaves out a huge foreign file, such as a video, and refuses any other.
            if !layer.is_too_large(&path)
                && let Some(contents) = report.check(&path, layer.read(&path))
            {
                for part in [format!("{prefix}{path}").as_bytes(), &contents] {
                    body.extend((part.len() as u32).to_le_bytes());
                    body.extend(part);
                }
            }
        }
        report.stop_on_errors()?;
    }
    Ok([&BUNDLE_MAGIC[..], &VERSION.to_le_bytes(), &hash::bytes(0, &body).to_le_bytes(), &body].concat())
}

/// Why some bytes are not a usable bundle. It displays as the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BundleError(String);

impl fmt::Display for BundleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; make it again with `rushlight bake --sources`", self.0)
    }
}

impl std::error::Error for BundleError {}

#[derive(Default)]
pub(crate) struct Bundle {
    bytes: Cow<'static, [u8]>,
    files: BTreeMap<String, Range<usize>>,
}

impl Bundle {
    pub fn open(bytes: Cow<'static, [u8]>) -> Result<Self, BundleError> {
        let damaged = || BundleError("it is damaged or cut short".into());
        let rest = bytes.strip_prefix(&BUNDLE_MAGIC).ok_or(BundleError("it is not a game's sources".into()))?;
        let (version, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
        let version = u32::from_le_bytes(*version);
        if version != VERSION {
            return Err(BundleError(format!("it has version {version}, and this reads {VERSION}")));
        }
        let (checksum, body) = rest.split_first_chunk().ok_or_else(damaged)?;
        let files = (u64::from_le_bytes(*checksum) == hash::bytes(0, body)).then(|| index(&bytes)).flatten();
        Ok(Self { files: files.ok_or_else(damaged)?, bytes })
    }

    /// The paths under `prefix`, without it, in order.
    pub fn paths<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a str> {
        self.files.keys().filter_map(move |path| path.strip_prefix(prefix))
    }

    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.bytes.get(self.files.get(path)?.clone())
    }
}

fn index(bytes: &[u8]) -> Option<BTreeMap<String, Range<usize>>> {
    let part = |at: usize| {
        let length = u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize;
        Some(at + 4..(at + 4).checked_add(length).filter(|&end| end <= bytes.len())?)
    };
    let (mut files, mut at) = (BTreeMap::new(), HEADER);
    while at < bytes.len() {
        let path = part(at)?;
        let contents = part(path.end)?;
        at = contents.end;
        files.insert(str::from_utf8(&bytes[path]).ok()?.to_owned(), contents);
    }
    Some(files)
}
