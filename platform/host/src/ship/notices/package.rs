//! What a crate's folder says about its licence.

use crate::files;
use std::fs;
use std::path::{Path, PathBuf};
use toml::{Table, Value};

/// A file is a notice if its name has one of these words.
const WORDS: &str = "licence license licences licenses unlicense copying copyright notice credits attribution ofl";

/// A crate's folders whose contents are not built into anything.
pub(super) const UNBUILT: [&str; 5] = ["tests", "examples", "benches", "fuzz", "target"];

const MAX_BYTES: u32 = 4 << 20;

#[derive(Default)]
pub(super) struct Package {
    pub name: String,
    pub version: String,
    /// An SPDX expression, or empty.
    pub licence: String,
    pub authors: Vec<String>,
    pub repository: String,
    pub folder: PathBuf,
    /// Its own notices, or else those of the repository around it.
    pub files: Vec<PathBuf>,
}

impl Package {
    /// Reads the manifest itself, since `cargo metadata` would download crates that the build did not need.
    pub(super) fn read(manifest: &Path, is_from_registry: bool) -> Self {
        let folder = manifest.parent().unwrap_or(manifest);
        let table = |folder: &Path| text(&folder.join("Cargo.toml"))?.parse::<Table>().ok().map(Value::Table);
        let mut roots = folder.ancestors().filter(|_| !is_from_registry);
        let root = roots.find_map(|root| Some((root, table(root)?.get("workspace")?.clone())));
        let own = table(folder);
        let field = |key: &str| match own.as_ref()?.get("package")?.get(key)? {
            Value::Table(_) => root.as_ref()?.1.get("package")?.get(key),
            value => Some(value),
        };
        let word = |key| field(key).and_then(Value::as_str).unwrap_or_default().to_owned();
        let authors = field("authors").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str);

        let top = root.as_ref().map_or(folder, |(root, _)| root);
        let around = folder.ancestors().take_while(|around| around.starts_with(top));
        let nearest = around.map(|folder| notices_in(folder, 0, &[])).find(|files| !files.is_empty());
        let mut files = nearest.unwrap_or_default();
        files.extend(Some(folder.join(word("license-file"))).filter(|file| file.is_file()));
        Self {
            name: word("name"),
            version: word("version"),
            licence: word("license"),
            authors: authors.map(String::from).collect(),
            repository: word("repository"),
            folder: folder.into(),
            files,
        }
    }

    /// The line that names it above its notices.
    pub(super) fn heading(&self) -> String {
        let licence = if self.licence.is_empty() { String::new() } else { format!("({})", self.licence) };
        let parts = [&self.name, &self.version, &licence, &self.repository];
        parts.into_iter().filter(|part| !part.is_empty()).cloned().collect::<Vec<_>>().join(" ")
    }
}

pub(super) fn text(path: &Path) -> Option<String> {
    files::read(path, MAX_BYTES).ok().flatten()
}

/// The notices in `folder` and `depth` levels below it, and every text in a folder such as `LICENSES`. Folders whose
/// names are `skipped` are not searched.
pub(super) fn notices_in(folder: &Path, depth: u32, skipped: &[&str]) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in entries(folder) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_named =
            name.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|it| WORDS.split(' ').any(|w| w == it));
        if !path.is_dir() {
            found.extend((is_named && is_prose(&path)).then_some(path));
        } else if is_named {
            found.extend(entries(&path).into_iter().filter(|path| is_prose(path)));
        } else if depth > 0 && !name.starts_with('.') && !skipped.contains(&&*name) {
            found.extend(notices_in(&path, depth - 1, skipped));
        }
    }
    found
}

pub(super) fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// Tells `LICENSE.txt`, `LICENSE.MIT` and `LICENSE-2.0` from `license.rs` and `credits.png`.
fn is_prose(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    path.is_file() && (!extension.starts_with(char::is_lowercase) || ["txt", "md", "rst"].contains(&&*extension))
}
