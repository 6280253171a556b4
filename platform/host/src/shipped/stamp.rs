//! The list of files that `ship` leaves in its folder. By it, the player finds damage and `ship` knows its own work.

use crate::error::{Error, Result};
use crate::files;
use crate::game::ready::REINSTALL;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::path::Path;

pub(crate) const FILE: &str = "shipped.json";

const FORMAT: &str = "rushlight-ship";
const VERSION: u32 = 1;
const MAX_BYTES: u32 = 1 << 20;

#[derive(Serialize, Deserialize)]
pub(crate) struct Stamp {
    #[serde(flatten)]
    heading: Heading,
    /// The version of the program that shipped the game.
    engine: String,
    /// The system that the game is for, as Rust names it.
    target: String,
    files: BTreeMap<String, Sum>,
}

/// The part that every version has.
#[derive(Serialize, Deserialize)]
struct Heading {
    format: String,
    version: u32,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Sum {
    bytes: u64,
    crc32: u32,
}

/// Why a folder has no usable stamp.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unstamped {
    Missing,
    Damaged,
    Newer,
}

impl Unstamped {
    pub(crate) fn error(self, path: &Path, remedy: &str) -> Error {
        let (cause, remedy) = match self {
            Self::Missing => ("this file is missing", remedy),
            Self::Damaged => ("this file is damaged", remedy),
            Self::Newer => ("a newer Rushlight wrote this", "use that one"),
        };
        Error::file(path, format_args!("{cause}; {remedy}"))
    }
}

impl Stamp {
    pub(crate) fn new<'a>(target: &str, files: impl Iterator<Item = (&'a str, &'a [u8])>) -> Self {
        let sum = |bytes: &[u8]| Sum { bytes: bytes.len() as u64, crc32: crc32fast::hash(bytes) };
        Self {
            heading: Heading { format: FORMAT.into(), version: VERSION },
            engine: env!("CARGO_PKG_VERSION").into(),
            target: target.into(),
            files: files.map(|(name, bytes)| (name.into(), sum(bytes))).collect(),
        }
    }

    pub(crate) fn read(folder: &Path) -> Result<Self, Unstamped> {
        let text = files::read(&folder.join(FILE), MAX_BYTES).or(Err(Unstamped::Damaged))?.ok_or(Unstamped::Missing)?;
        match serde_json::from_str(&text) {
            Ok(Heading { format, version }) if format == FORMAT && version > VERSION => return Err(Unstamped::Newer),
            Ok(Heading { format, version: VERSION }) if format == FORMAT => {}
            _ => return Err(Unstamped::Damaged),
        }
        // `ship` replaces what is listed, so no name may lead out of the folder.
        let is_plain = |name: &str| Path::new(name).file_name() == Some(name.as_ref()) && name != FILE;
        serde_json::from_str(&text).ok().filter(|stamp: &Self| stamp.names().all(is_plain)).ok_or(Unstamped::Damaged)
    }

    pub(crate) fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("its keys are strings") + "\n"
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// Makes sure that the files `names` are in `folder`, and that those which are listed are as they were shipped.
    pub(crate) fn check(&self, folder: &Path, names: &[&str]) -> Result<()> {
        let fault = |name: &&str| {
            let path = folder.join(name);
            let cause = match (sum_of(&path), self.files.get(*name)) {
                (Err(error), None) if error.kind() == ErrorKind::NotFound => {
                    let target = self.target.escape_debug();
                    format!("this file is missing, and the game is for {target}; get the game for this system")
                }
                (Err(error), _) if error.kind() == ErrorKind::NotFound => format!("this file is missing; {REINSTALL}"),
                (Err(error), _) => format!("cannot read it: {error}; {REINSTALL}"),
                (Ok(found), Some(listed)) if found.bytes != listed.bytes => {
                    format!("this file is damaged: it has {} bytes, not {}; {REINSTALL}", found.bytes, listed.bytes)
                }
                (Ok(found), Some(listed)) if found != *listed => {
                    format!("this file is damaged: its checksum is wrong; {REINSTALL}")
                }
                (Ok(_), _) => return None,
            };
            Some(Error::file(&path, cause).to_string())
        };
        let faults: Vec<_> = names.iter().filter_map(fault).collect();
        if faults.is_empty() { Ok(()) } else { Err(Error::Unusable(faults.join("\n"))) }
    }
}

fn sum_of(path: &Path) -> io::Result<Sum> {
    // Opening a pipe would wait for a writer.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut file = BufReader::with_capacity(1 << 16, fs::File::open(path)?);
    let (mut hasher, mut bytes) = (crc32fast::Hasher::new(), 0);
    while let length @ 1.. = file.fill_buf()?.len() {
        hasher.update(file.buffer());
        file.consume(length);
        bytes += length as u64;
    }
    Ok(Sum { bytes, crc32: hasher.finalize() })
}
