//! The record that a copy of the engine keeps of itself: which engine wrote it, and what each file held.

use super::Engine;
use rushlight_api::seam;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::Path;

pub(super) const FILE: &str = "stamp.json";

const VERSION: u32 = 1;

/// Far more than any file of ours. A longer one is cut short, and so counts as edited.
const MAX_BYTES: u64 = 16 << 20;

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Stamp {
    version: u32,
    /// The version of the program that wrote the copy.
    pub engine: String,
    seam: u32,
    /// Each file's [`hash`].
    files: BTreeMap<String, String>,
}

impl Stamp {
    pub(super) fn of(engine: &Engine) -> Self {
        let files = engine.files.iter().map(|&(path, bytes)| (path.into(), hash(bytes))).collect();
        Self { version: VERSION, engine: env!("CARGO_PKG_VERSION").into(), seam: seam::VERSION, files }
    }

    /// The stamp in `copy`. A damaged one vouches for no file, so that the whole copy counts as edited.
    pub(super) fn read(copy: &Path) -> Self {
        let bytes = read(&copy.join(FILE)).unwrap_or_default();
        serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes)).unwrap_or_default()
    }

    pub(super) fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("its keys are strings") + "\n"
    }

    pub(super) fn is_newer_than(&self, other: &Self) -> bool {
        let numbers = |stamp: &Self| -> Vec<u64> {
            stamp.engine.split(['.', '-', '+']).take(3).map_while(|number| number.parse().ok()).collect()
        };
        self.version > other.version || self.seam > other.seam || numbers(self) > numbers(other)
    }

    /// Whether every file that the stamp lists is in `copy`, unchanged.
    pub(super) fn is_intact(&self, copy: &Path) -> bool {
        self.files.keys().all(|name| self.vouches_for(copy, name))
    }

    /// Whether `copy` holds anything that we did not write, or that cannot be read to find out.
    pub(super) fn finds_edits(&self, copy: &Path) -> bool {
        copy.is_symlink() || self.finds_edits_below(copy, "")
    }

    fn finds_edits_below(&self, copy: &Path, prefix: &str) -> bool {
        let Ok(mut entries) = fs::read_dir(copy.join(prefix)) else { return true };
        entries.any(|entry| {
            let Ok((kind, name)) = entry.and_then(|entry| Ok((entry.file_type()?, entry.file_name()))) else {
                return true;
            };
            let name = format!("{prefix}{}", name.to_string_lossy());
            if kind.is_dir() {
                let prefix = name + "/";
                !self.files.keys().any(|file| file.starts_with(&prefix)) || self.finds_edits_below(copy, &prefix)
            } else {
                !kind.is_file() || (name != FILE && !self.vouches_for(copy, &name))
            }
        })
    }

    fn vouches_for(&self, copy: &Path, name: &str) -> bool {
        self.files.get(name).is_some_and(|known| read(&copy.join(name)).is_some_and(|bytes| hash(&bytes) == *known))
    }
}

fn read(path: &Path) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    path.is_file().then(|| fs::File::open(path).ok())??.take(MAX_BYTES).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// 64-bit FNV-1a, without carriage returns, which Git adds on Windows.
fn hash(bytes: &[u8]) -> String {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", bytes.iter().filter(|&&byte| byte != b'\r').fold(0xcbf2_9ce4_8422_2325, step))
}
