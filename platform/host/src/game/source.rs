//! Finds a game's code and data: built in, ready made in a folder, or as a crate to build.

use super::library::Code;
use super::ready::{self, Loaded};
use crate::data::Data;
use crate::dev::cargo::{self, Running};
use crate::dev::project::Project;
use crate::error::{Error, Result};
use crate::files::Folders;
use crate::mods::{Home, Sources};
use crate::shipped::stamp;
use crate::{Options, terminal};
use rushlight_api::seam::Entry;
use std::path::Path;

/// The game that is linked into the program.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    pub(crate) package: &'static str,
    entry: Entry,
    pack: &'static [u8],
    sources: &'static [u8],
}

impl BuiltIn {
    /// The game in the Cargo package `package`, with its `rushlight_game` function and its pack, aligned to 8 bytes.
    pub fn new(package: &'static str, entry: Entry, pack: &'static [u8]) -> Self {
        Self { package, entry, pack, sources: &[] }
    }

    /// Lets it take mods. `sources` is the [`bundle`](rushlight_bake::bundle()) of its data, and is read only for one.
    #[must_use]
    pub fn sources(self, sources: &'static [u8]) -> Self {
        Self { sources, ..self }
    }

    pub(crate) fn load(&self) -> Result<(Code, Data)> {
        Ok((Code::linked(self.entry), Data::embedded(self.pack)?))
    }
}

/// Loads the game that `options` name, with their mods, or else with those of the settings in `folders`.
pub(crate) fn load(options: &Options, built_in: &BuiltIn, folders: &Folders) -> Result<Loaded> {
    ready::with_mods(find(options.game.as_deref(), built_in)?, options, folders)
}

/// Loads the game in `folder`, building it first if it is a crate, or else the built-in game. Its data is unmodded.
pub(crate) fn find(folder: Option<&Path>, built_in: &BuiltIn) -> Result<(Code, Data, Home)> {
    let Some(folder) = folder else {
        let (code, data) = built_in.load()?;
        return Ok((code, data, Home { folder: None, sources: Sources::Embedded(built_in.sources) }));
    };
    let library = ready::library();
    if folder.join("Cargo.toml").exists() {
        let project = Project::find(folder)?;
        let data = Data::of_game(&project.data)?;
        Ok((build(&project)?, data, Home { folder: Some(folder.into()), sources: Sources::Folder(project.data) }))
    } else if folder.join(stamp::FILE).exists() {
        ready::shipped(folder)
    } else if folder.join(&library).exists() {
        ready::assembled(folder)
    } else if folder.is_dir() {
        Err(Error::file(folder, format_args!("there is no game here; expected Cargo.toml or {library}")))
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
    Code::open(&built.map_err(|failure| failure.report(&project.name))?)
}
