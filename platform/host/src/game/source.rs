//! Finds a game's code and data: built in, ready made in a folder, or as a crate to build.

use super::library::Code;
use crate::data::Data;
use crate::dev::cargo::{self, Running};
use crate::dev::project::Project;
use crate::error::{Error, Result};
use crate::terminal;
use rushlight_api::seam::Entry;
use std::env::consts::DLL_SUFFIX;
use std::path::Path;

/// The game that is linked into the program.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    pub(crate) package: &'static str,
    entry: Entry,
    pack: &'static [u8],
}

impl BuiltIn {
    /// The game in the Cargo package `package`, with its `rushlight_game` function and its pack, aligned to 8 bytes.
    pub fn new(package: &'static str, entry: Entry, pack: &'static [u8]) -> Self {
        Self { package, entry, pack }
    }

    pub(crate) fn load(&self) -> Result<(Code, Data)> {
        Ok((Code::linked(self.entry), Data::embedded(self.pack)?))
    }
}

/// Loads the game in `folder`, building it first if it is a crate, or else the built-in game.
pub(crate) fn load(folder: Option<&Path>, built_in: &BuiltIn) -> Result<(Code, Data)> {
    let Some(folder) = folder else { return built_in.load() };
    let library = folder.join(format!("game{DLL_SUFFIX}"));
    if folder.join("Cargo.toml").exists() {
        let project = Project::find(folder)?;
        let data = Data::of_game(&project.data)?;
        Ok((build(&project)?, data))
    } else if library.exists() {
        let pack = folder.join("game.pack");
        let data = if pack.exists() { Data::read(&pack)? } else { Data::of_game(&folder.join("data"))? };
        Ok((Code::open(&library)?, data))
    } else if folder.is_dir() {
        Err(Error::file(folder, format_args!("there is no game here; expected Cargo.toml or game{DLL_SUFFIX}")))
    } else {
        Err(Error::file(folder, "there is no such folder; name a game's folder, or see `rushlight --help`"))
    }
}

fn build(project: &Project) -> Result<Code> {
    let label = format!("building {}", project.name);
    let progress = |done, total| terminal::progress(&label, done, total);
    let built =
        project.unreadable.clone().map_or_else(|| cargo::build(project, &Running::default(), &progress).library, Err);
    terminal::clear_progress();
    match built {
        Ok(library) => Code::open(&library),
        Err(failure) => {
            terminal::print(&failure.text);
            Err(Error::Unusable(format!("{} does not build; fix the errors above", project.name)))
        }
    }
}
