//! Makes a new game, and refreshes the copy of the engine that it builds with.

mod files;
mod name;
mod stamp;
mod upgrade;

pub use upgrade::upgrade;

use crate::error::{Error, Result};
use crate::terminal;
use files::File;
use name::Name;
use std::io::ErrorKind;
use std::path::Path;
use std::{env, fs};

/// The folder of a game that holds its copy of the engine.
const COPY: &str = "engine";

macro_rules! template {
    ($($path:literal),*) => { [$(($path, include_bytes!(concat!("template/", $path)))),*] };
}

/// The files that are the same in every new game.
const FIXED: [(&str, &[u8]); 8] = template![
    "captures/first-star.json",
    "data/palette.gpl",
    "data/glade.png",
    "data/glade.toml",
    "data/hero.png",
    "data/hero.toml",
    "data/star.png",
    "data/star.toml"
];

/// Paths within a folder, with their contents.
type Files = &'static [(&'static str, &'static [u8])];

/// The sources of the crates that a game and its player are built from, which the program carries inside it.
#[derive(Clone, Copy, Debug)]
pub struct Engine {
    files: Files,
    lock: &'static str,
    player: Files,
}

impl Engine {
    /// `files` are a game's copy of the engine, and `lock` is a `Cargo.lock` that lacks only the game. `player` has the
    /// further crates that [`ship`](crate::ship()) builds, and their `Cargo.lock`.
    pub const fn new(files: Files, lock: &'static str, player: Files) -> Self {
        Self { files, lock, player }
    }

    /// Every file that the player is built from.
    pub(crate) fn player_files(&self) -> impl Iterator<Item = (&'static str, &'static [u8])> {
        self.files.iter().chain(self.player).copied()
    }

    /// Every file of a copy. The stamp is last, so a copy that has one is whole.
    fn copy(&self) -> impl Iterator<Item = File> {
        let files = self.files.iter().map(|&(path, bytes)| File::new(path, bytes));
        files.chain([File::new(stamp::FILE, stamp::Stamp::of(self).to_json())])
    }

    /// The names of all the packages that a game is built with.
    fn packages(&self) -> impl Iterator<Item = &'static str> {
        self.lock.lines().filter_map(|line| line.strip_prefix("name = \"")?.strip_suffix('"'))
    }

    /// The lock file, with the game where Cargo would put it.
    fn lock_for(&self, package: &str) -> String {
        let heading = |name: &str| format!("\n[[package]]\nname = \"{name}\"\n");
        let next = self.packages().find(|&other| other > package).and_then(|next| self.lock.find(&heading(next)));
        let (before, after) = self.lock.split_at(next.unwrap_or(self.lock.len()));
        let rest = "version = \"0.1.0\"\ndependencies = [\n \"rushlight-api\",\n \"rushlight-kit\",\n \"serde\",\n]\n";
        [before, &heading(package), rest, after].concat()
    }
}

/// Makes a small playable game in `folder`, with its own copy of `engine`.
///
/// # Errors
/// If `folder` is not empty, has a path that Cargo cannot build in, or cannot be written. Nothing is then changed.
pub fn new_game(folder: &Path, engine: &Engine) -> Result<()> {
    let whole = folder.canonicalize().or_else(|_| std::path::absolute(folder));
    let whole = whole.map_err(|error| Error::write(folder, error))?;
    check(folder, &whole)?;
    let name = Name::new(whole.file_name().and_then(|name| name.to_str()).unwrap_or_default(), engine.packages());

    let own = [
        File::new(".gitignore", include_str!("template/gitignore.in")),
        File::new("README.md", include_str!("template/README.md.in").replace("$TITLE", &name.markdown())),
        File::new("src/lib.rs", include_str!("template/lib.rs.in")),
        File::new("Cargo.lock", engine.lock_for(&name.package)),
        File::new("Cargo.toml", include_str!("template/Cargo.toml.in").replace("$PACKAGE", &name.package)),
    ];
    let fixed = FIXED.map(|(path, bytes)| File::new(path, bytes));
    files::create(folder, engine.copy().map(|file| file.within(COPY)).chain(fixed).chain(own))?;

    terminal::say(format_args!("made a game in {}. Play it, and edit src/lib.rs while it runs:\n", folder.display()));
    if env::current_dir().and_then(fs::canonicalize).ok() != Some(whole) {
        terminal::print(format_args!("    cd {}", name::shell_word(&folder.to_string_lossy())));
    }
    terminal::print("    rushlight dev\n");
    Ok(())
}

/// Refuses a `folder` that is in use, or whose `whole` path would fail the first build.
fn check(folder: &Path, whole: &Path) -> Result<()> {
    let cause = match fs::read_dir(folder).map(|mut entries| entries.next()) {
        Ok(Some(_)) => "this folder is not empty; name a new or empty one",
        Err(_) if folder.is_file() => "this is a file; name a new or empty folder",
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(Error::write(folder, error)),
        // `missing/..` cannot be read yet, but would lead to a folder that is in use.
        Err(_) if folder.ancestors().any(|part| part.ends_with("..") && !part.exists()) => {
            "`..` follows a folder that does not exist; name the place directly"
        }
        _ if whole.to_str().is_none_or(|path| path.contains(char::is_control)) => {
            "Cargo cannot build in a path that is not plain Unicode text; choose another name"
        }
        // Cargo puts the target folder on the search path for libraries.
        _ if env::join_paths([whole]).is_err() => "Cargo cannot build in a path that has a colon; choose another name",
        _ => return Ok(()),
    };
    Err(Error::file(folder, cause))
}
