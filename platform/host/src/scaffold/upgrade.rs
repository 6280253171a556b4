//! Replaces a game's copy of the engine.
//!
//! The new copy is written whole beside the old, and two renames swap them. Whichever step is interrupted, the next
//! upgrade can tell from the folders that it finds.

use super::stamp::{self, Stamp};
use super::{COPY, Engine, files};
use crate::error::{Error, Result};
use crate::terminal;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

const INCOMING: &str = ".engine-incoming";
/// Only a copy without edits is ever put here, so it is always safe to remove.
const OUTGOING: &str = ".engine-outgoing";

/// Makes the copy of the engine in the folder `game` equal to `engine`. A copy with edits is kept beside it.
///
/// # Errors
/// If the game has no copy, has one from a newer engine, or cannot be written.
pub fn upgrade(game: &Path, engine: &Engine) -> Result<()> {
    let manifest = game.join("Cargo.toml");
    if !manifest.is_file() {
        return Err(Error::file(
            game,
            "there is no Cargo.toml here; name the folder of a game that `rushlight new` made",
        ));
    }
    // Two upgrades take turns, where the file system has locks.
    let _turn = fs::File::open(&manifest).inspect(|file| drop(file.lock()));

    let [copy, incoming, outgoing] = [COPY, INCOMING, OUTGOING].map(|name| game.join(name));
    if !copy.exists() && incoming.join(stamp::FILE).is_file() {
        rename(&incoming, &copy)?;
    }
    if !copy.join(stamp::FILE).is_file() {
        let cause = "this game has no copy of the engine (engine/stamp.json is missing); if it builds with a checkout, \
                     update that, or else make a game with `rushlight new` and move its `engine` folder here";
        return Err(Error::file(game, cause));
    }
    let (theirs, ours) = (Stamp::read(&copy), Stamp::of(engine));
    if theirs.is_newer_than(&ours) {
        let (theirs, ours) = (theirs.engine.escape_debug(), ours.engine);
        let cause = format!("this copy ({theirs}) is newer than this program ({ours}); install a newer rushlight");
        return Err(Error::file(&copy, cause));
    }
    remove(&incoming)?;
    remove(&outgoing)?;
    if theirs == ours && ours.is_intact(&copy) {
        terminal::say(format_args!("{} is up to date ({})", copy.display(), ours.engine));
        return Ok(());
    }

    files::create(&incoming, engine.copy())?;
    let mut places = (1..u32::MAX).map(|number| game.join(format!("engine-edited-{number}")));
    let kept = theirs.finds_edits(&copy).then(|| places.find(|place| place.symlink_metadata().is_err())).flatten();
    let aside = kept.as_ref().unwrap_or(&outgoing);
    rename(&copy, aside).inspect_err(|_| drop(remove(&incoming)))?;
    rename(&incoming, &copy).inspect_err(|_| drop(rename(aside, &copy)))?;
    if let Some(kept) = &kept {
        terminal::say(format_args!("the old copy had been edited, so it is kept as {}", kept.display()));
    }
    terminal::say(format_args!("refreshed {} to {}; `rushlight dev` will rebuild it", copy.display(), ours.engine));
    remove(&outgoing)
}

fn rename(from: &Path, to: &Path) -> Result<()> {
    let cause = |error| format!("cannot move it: {error}; close whatever is using it, and upgrade again");
    fs::rename(from, to).map_err(|error| Error::file(from, cause(error)))
}

fn remove(folder: &Path) -> Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            Err(Error::file(folder, format_args!("cannot remove it: {error}; delete it, and upgrade again")))
        }
        _ => Ok(()),
    }
}
