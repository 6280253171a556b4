//! Where recordings are saved.

use super::format::MAGIC;
use crate::Options;
use crate::error::{Error, Result};
use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

const FOLDER: &str = "recordings";

/// How many recordings of panics are kept, so that a game that panics on every run does not fill the disk.
const PANICS_KEPT: usize = 5;

/// Makes sure, before the game starts, that `--record` can write its file and would replace nothing but a recording.
pub(crate) fn check_target(options: &Options) -> Result<()> {
    let Some(path) = &options.record else { return Ok(()) };
    let mut start = Vec::new();
    let open = OpenOptions::new().read(true).append(true).create(true).open(path);
    let read = |file: File| if path.is_file() { file.take(MAGIC.len() as u64).read_to_end(&mut start) } else { Ok(0) };
    open.and_then(read).map_err(|error| Error::write(path, error))?;
    match MAGIC.starts_with(&start) {
        true => Ok(()),
        false => Err(Error::file(path, "it exists and is not a recording, so it is left alone; choose another name")),
    }
}

/// Why a recording is made.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Purpose {
    /// `--record`, with its file.
    Run(PathBuf),
    /// The key was pressed in the game that has this folder.
    Request(PathBuf),
    Panic(PathBuf),
}

impl Purpose {
    /// Creates the file, and returns it with its name for the screen, which shows no home folder.
    pub(super) fn create(&self) -> io::Result<(File, String)> {
        let (game, stem, kept) = match self {
            Self::Run(path) => return Ok((File::create(path)?, shown(path))),
            Self::Request(game) => (game, "recording", usize::MAX),
            Self::Panic(game) => (game, "panic", PANICS_KEPT),
        };
        match create_next(&game.join(FOLDER), stem, kept) {
            Ok((file, name)) if game.is_relative() => Ok((file, game.join(FOLDER).join(name).display().to_string())),
            Ok((file, name)) => Ok((file, format!("{FOLDER}/{name} in the game's folder"))),
            // An installed game's folder is often not the player's to write in.
            Err(error) if game.as_os_str().is_empty() => Err(error),
            Err(_) => create_next(Path::new(FOLDER), stem, kept).map(|(file, name)| (file, format!("{FOLDER}/{name}"))),
        }
    }
}

fn shown(path: &Path) -> String {
    path.file_name().filter(|_| path.is_absolute()).map_or(path, Path::new).display().to_string()
}

/// Creates the file after the highest numbered, and removes the oldest so that `kept` remain.
fn create_next(folder: &Path, stem: &str, kept: usize) -> io::Result<(File, String)> {
    fs::create_dir_all(folder)?;
    let name = |number: u64| format!("{stem}-{number:03}.rush");
    let number = |entry: io::Result<fs::DirEntry>| {
        let found = entry.ok()?.file_name().into_string().ok()?;
        let number = found.strip_prefix(stem)?.strip_prefix('-')?.strip_suffix(".rush")?.parse::<u32>().ok()?.into();
        (name(number) == found).then_some(number)
    };
    let mut numbers: Vec<u64> = fs::read_dir(folder)?.filter_map(number).collect();
    numbers.sort_unstable();
    let mut next = numbers.last().map_or(1, |last| last + 1);
    let file = loop {
        match File::create_new(folder.join(name(next))) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => next += 1,
            file => break file?,
        }
    };
    numbers.iter().rev().skip(kept - 1).for_each(|&old| drop(fs::remove_file(folder.join(name(old)))));
    Ok((file, name(next)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_old_panics_are_removed() {
        let game = tempfile::tempdir().unwrap();
        let folder = game.path().join(FOLDER);
        Purpose::Request(game.path().into()).create().unwrap();
        fs::write(folder.join("panic-1.rush"), "renamed by hand").unwrap();
        let said = [(); 7].map(|()| Purpose::Panic(game.path().into()).create().unwrap().1);
        assert_eq!(said[6], "recordings/panic-007.rush in the game's folder");

        let mut left: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name()).collect();
        left.sort();
        let panics = ["003", "004", "005", "006", "007", "1"].map(|number| format!("panic-{number}.rush"));
        assert_eq!(left.join(" ".as_ref()), *(panics.join(" ") + " recording-001.rush"));
    }
}
