//! `rushlight ship`: builds a game and a program to play it, and writes them where players can run them.
//!
//! `workshop` runs the builds, with the folders of `places` kept out of them. `notices` lists what they linked.
//! `output` puts the folder and its `archive` in place. The program that results is the module `shipped`.

mod archive;
mod notices;
mod output;
mod places;
mod workshop;

use crate::data::Data;
use crate::dev::project::Project;
use crate::error::{Error, Result};
use crate::game::library::Code;
use crate::game::ready::{PACK, SOURCES};
use crate::game::session;
use crate::scaffold::Engine;
use crate::shipped::stamp::{self, Stamp};
use crate::terminal::{self, bytes};
use output::Output;
use std::path::Path;
use workshop::Workshop;

/// How to ship a game. Start from the default and set what differs.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Shipping {
    /// The system to build for, as Rust names it, rather than the one that Cargo would choose.
    pub target: Option<String>,
    /// Whether to add the files of `data/`, which mods need. By default, only if the game has mods of its own.
    pub sources: Option<bool>,
}

/// One file of the folder.
struct File {
    name: String,
    bytes: Vec<u8>,
    is_program: bool,
}

impl File {
    fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into(), is_program: false }
    }

    fn built(name: &str, path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path).map_err(|error| Error::file(path, format_args!("cannot read it: {error}")))?;
        Ok(Self { is_program: true, ..Self::new(name, bytes) })
    }

    fn mode(&self) -> u32 {
        if self.is_program { 0o755 } else { 0o644 }
    }
}

/// Writes the game in the folder `game` into the folder `out`, and into a zip archive beside that, for players who have
/// no Rust. The program that plays it is built from `engine`.
///
/// # Errors
/// If the game or its data does not build, or if writing would replace anything that this function did not write. An
/// earlier folder and archive are then left as they were.
pub fn ship(game: &Path, out: &Path, wanted: &Shipping, engine: &Engine) -> Result<()> {
    let project = Project::find(game)?;
    project.unreadable.iter().try_for_each(|failure| Err(failure.report(&project.name)))?;
    let output = Output::new(out)?;
    output.keep_out_of(&project.data, "the game's data, and would be baked into the next pack")?;
    output.keep_out_of(&Workshop::folder(&project), "the folder where `ship` builds")?;
    output.check(&[])?;
    let data = bake(&project, wanted)?;

    let workshop = Workshop::open(&project, wanted.target.as_deref())?;
    let (program, library) = (workshop.program_name(), workshop.library_name());
    let names = [program.as_str(), &library, notices::FILE, notices::RUST_FILE].into_iter();
    output.check(&names.chain(data.iter().map(|file| file.name.as_str())).collect::<Vec<_>>())?;
    let built_game = workshop.build_game()?;
    if workshop.is_native() {
        // A game that is made for another version of the seam builds, and would fail only in a player's hands.
        session::describe(&Code::open(&built_game.file)?)?;
    }
    let built_player = workshop.build_player(engine)?;

    let mut files = vec![File::built(&program, &built_player.file)?, File::built(&library, &built_game.file)?];
    files.extend(data);
    files.extend(notices::gather(&project, &[built_game.crates, built_player.crates], &workshop.sysroot, engine));
    for file in &files {
        if let Some(path) = workshop.places.find_in(&file.bytes) {
            terminal::say(format_args!("warning: {} names a folder of yours, in `{path}`", file.name));
        }
    }
    let stamp = Stamp::new(&workshop.target, files.iter().map(|file| (file.name.as_str(), file.bytes.as_slice())));
    files.push(File::new(stamp::FILE, stamp.to_json()));
    terminal::say("packing the archive");
    let archive = archive::pack(&project.name, &files).map_err(|error| Error::write(&output.archive, error))?;
    output.write(&files, &archive)?;
    report(&project, &output, &files, archive.len());
    Ok(())
}

/// The pack, and the sources if they are wanted.
fn bake(project: &Project, wanted: &Shipping) -> Result<Vec<File>> {
    terminal::say(format_args!("baking {}", project.data.display()));
    let mut files = vec![File::new(PACK, Data::of_game(&project.data)?.bytes())];
    if wanted.sources.unwrap_or_else(|| !rushlight_bake::Layer::folder(&project.data).mods().is_empty()) {
        // A game without assets can still be given some.
        let empty = tempfile::tempdir().map_err(|error| Error::write(&std::env::temp_dir(), error))?;
        let sources = rushlight_bake::bundle(if project.data.exists() { &project.data } else { empty.path() });
        files.push(File::new(SOURCES, sources.map_err(|errors| Error::Unusable(errors.to_string()))?));
    }
    Ok(files)
}

fn report(project: &Project, output: &Output, files: &[File], archived: usize) {
    let (folder, total) = (output.folder.display(), bytes(files.iter().map(|file| file.bytes.len()).sum()));
    let archive = format!("{} ({})", output.archive.display(), bytes(archived));
    terminal::say(format_args!("shipped {} into {folder} ({total}) and {archive}", project.name));
    files.iter().for_each(|file| terminal::print(format_args!("  {:<24}{:>10}", file.name, bytes(file.bytes.len()))));
    terminal::say(match files.iter().any(|file| file.name == SOURCES) {
        true => "game.sources gives players the files of data/, so that they can use mods; --no-sources leaves it out",
        false => "this game takes no mods; --sources allows them, by giving players the files of data/",
    });
}
