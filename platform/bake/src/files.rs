//! Finds and reads the files of a data folder. A file is known by its path in that folder, with forward slashes.

use crate::layer::MODS;
use crate::report::{Fault, Report};
use std::fs;
use std::io::Read;
use std::path::Path;

/// Also ends a loop of symbolic links.
const MAX_DEPTH: usize = 32;
const MAX_FILE_BYTES: u64 = 128 << 20;

/// Every file under `root` that could be an asset, sorted.
pub fn list(root: &Path, report: &mut Report) -> Vec<String> {
    list_within(root, usize::MAX, &|_| true, report)
}

/// Gives up soon after `limit` files, and lists a folder as a file unless it `may_enter` it.
pub fn list_within(root: &Path, limit: usize, may_enter: &dyn Fn(&Path) -> bool, report: &mut Report) -> Vec<String> {
    let mut files = Vec::new();
    let mut folders = vec![String::new()];
    let mut entered = 0;
    while let Some(folder) = folders.pop().filter(|_| files.len() <= limit) {
        // Links that stay inside can still multiply the ways to reach a folder.
        entered += 1;
        if entered > limit {
            report.error("", Fault::new(format!("it holds more than {limit} folders"), "look for links among them"));
            break;
        }
        if folder.matches('/').count() > MAX_DEPTH {
            let cause = format!("folders nest more than {MAX_DEPTH} deep");
            report.error(&folder, Fault::new(cause, "look for a link that leads back to its own folder"));
            break;
        }
        let entries = fs::read_dir(root.join(&folder)).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let entries = entries.map_err(|error| Fault::new(format!("cannot list the folder: {error}"), "check its path"));
        for entry in report.check(&folder, entries).unwrap_or_default() {
            let name = entry.file_name();
            let path = format!("{folder}{}", name.to_string_lossy());
            if is_stray(&name.to_string_lossy()) || path == MODS {
                continue;
            } else if name.to_str().is_none() {
                report.error(&path, Fault::new("its name is not valid Unicode", "rename it"));
            } else if is_folder(&entry) && may_enter(&entry.path()) {
                folders.push(path + "/");
            } else {
                files.push(path);
            }
        }
    }
    files.sort();
    files
}

/// Only a link costs a system call.
fn is_folder(entry: &fs::DirEntry) -> bool {
    match entry.file_type() {
        Ok(kind) if !kind.is_symlink() => kind.is_dir(),
        _ => entry.path().is_dir(),
    }
}

/// Whether a file or folder is a note for people, or was left by an editor or a file manager.
pub fn is_stray(name: &str) -> bool {
    const NAMES: [&str; 4] = ["thumbs.db", "desktop.ini", "__macosx", "icon\r"];
    const NOTES: [&str; 6] = ["readme", "license", "licence", "copying", "credits", "changelog"];
    const EXTENSIONS: [&str; 8] = ["md", "bak", "orig", "tmp", "swp", "autosave", "tiled-project", "tiled-session"];
    let name = name.to_lowercase();
    let (stem, extension) = split_extension(&name);
    name.starts_with(['.', '#', '~'])
        || name.ends_with('~')
        || NAMES.contains(&name.as_str())
        || EXTENSIONS.contains(&extension)
        || (NOTES.contains(&stem) && matches!(extension, "" | "txt"))
}

/// A path as an asset's name and an extension.
pub fn split_extension(path: &str) -> (&str, &str) {
    path.rsplit_once('.').filter(|(_, extension)| !extension.contains('/')).unwrap_or((path, ""))
}

/// `path` as it is spelled on disk, where it may differ in letter case.
pub fn locate(root: &Path, path: &str) -> Option<String> {
    let mut found = String::new();
    for part in path.split('/') {
        let (folder, lower) = (root.join(&found), part.to_lowercase());
        let names = fs::read_dir(&folder).into_iter().flatten().flatten().flat_map(|at| at.file_name().into_string());
        let best = names.filter(|name| name.to_lowercase() == lower).min_by_key(|name| (name != part, name.clone()));
        // A folder may be entered but not listed.
        found += &best.or_else(|| folder.join(part).exists().then(|| part.to_owned()))?;
        found.push('/');
    }
    found.pop();
    Some(found)
}

pub fn is_too_large(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| metadata.len() > MAX_FILE_BYTES)
}

pub fn read(path: &Path) -> Result<Vec<u8>, Fault> {
    let unreadable = |error| Fault::new(format!("cannot read it: {error}"), "check that it exists and may be read");
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(Fault::new("it is not an ordinary file", "move it out of the data folder"));
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(Fault::new(format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20), "split it up"));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    fs::File::open(path).and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)).map_err(unreadable)?;
    Ok(bytes)
}

/// Follows `reference`, written in the file `from` with either kind of slash. `None` if it leaves the data folder.
pub fn join(from: &str, reference: &str) -> Option<String> {
    if reference.starts_with(['/', '\\']) || reference.contains(':') {
        return None;
    }
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in reference.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
