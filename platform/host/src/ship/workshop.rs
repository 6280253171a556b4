//! Builds the game and the player, in a folder of the game's target folder that is kept for the next time.

use super::places::Places;
use crate::dev::cargo::{self, Failure};
use crate::dev::project::Project;
use crate::error::{Error, Result};
use crate::scaffold::Engine;
use crate::terminal;
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// What both builds need, whatever the developer's own release profile says. The host catches a game's panics.
const PROFILE: [&str; 4] = [r#"panic="unwind""#, r#"strip="symbols""#, "debug=false", "incremental=false"];

/// Separates the flags in `CARGO_ENCODED_RUSTFLAGS`.
const SEPARATOR: &str = "\x1f";

pub(super) struct Workshop<'a> {
    project: &'a Project,
    /// The system that is built for, and the one that builds.
    pub target: String,
    host: String,
    pub sysroot: PathBuf,
    /// The developer's own flags for the compiler.
    flags: Vec<String>,
    /// Every folder that is hidden, and those of them that all games with this target folder have in common.
    pub places: Places,
    shared_places: Places,
    _turn: fs::File,
}

/// A program or a library, and the crates that went into making it.
pub(super) struct Built {
    pub file: PathBuf,
    pub crates: Vec<Crate>,
}

/// A crate that Cargo has built, from its `compiler-artifact` message.
#[derive(Deserialize)]
pub(super) struct Crate {
    pub package_id: String,
    pub manifest_path: PathBuf,
    pub features: Vec<String>,
    filenames: Vec<PathBuf>,
    executable: Option<PathBuf>,
    /// Whether it is part of the result, rather than of a macro or a build script.
    #[serde(skip)]
    pub is_linked: bool,
}

impl<'a> Workshop<'a> {
    pub(super) fn folder(project: &Project) -> PathBuf {
        project.target.join("rushlight-ship")
    }

    pub(super) fn open(project: &'a Project, target: Option<&str>) -> Result<Self> {
        let folder = Self::folder(project);
        let turn = fs::create_dir_all(&folder).and_then(|()| fs::File::create(folder.join("lock")));
        let turn = turn.map_err(|error| Error::write(&folder, error))?;
        if let Err(fs::TryLockError::WouldBlock) = turn.try_lock() {
            terminal::say("waiting for another `ship` that builds in the same target folder");
            let _ = turn.lock();
        }
        let mut facts = probe(project, target)?;
        let mut fact = |name: &str| facts.remove(&format!("ITS_{name}")).unwrap_or_default();
        let (sysroot, flags) = (PathBuf::from(fact("SYSROOT")), fact("CARGO_ENCODED_RUSTFLAGS"));
        if flags.contains("target-cpu=native") {
            terminal::say("warning: with your flag target-cpu=native, the game may crash on another processor");
        }

        let mut shared_places = Places::default();
        let home = env::home_dir();
        let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from).or(home.as_ref().map(|home| home.join(".cargo")));
        let (rust, built) = (Some(sysroot.clone()), Some(project.target.clone()));
        for (folder, stand_in) in [(home, "home"), (cargo_home, "cargo"), (rust, "rust"), (built, "target")] {
            folder.iter().for_each(|folder| shared_places.add(folder, stand_in));
        }
        let mut places = shared_places.clone();
        places.add(&project.root, "game");
        for outside in project.roots.iter().chain(&project.crates).filter(|path| !path.starts_with(&project.root)) {
            places.add(outside, "crate");
        }
        let flags = flags.split(SEPARATOR).filter(|flag| !flag.is_empty()).map(String::from).collect();
        let (target, host) = (fact("TARGET"), fact("HOST"));
        Ok(Self { project, target, host, sysroot, flags, places, shared_places, _turn: turn })
    }

    /// Whether this machine can run what is built.
    pub(super) fn is_native(&self) -> bool {
        let is_ours = self.host.starts_with(env::consts::ARCH) && self.library_suffix() == env::consts::DLL_SUFFIX;
        self.target == self.host && is_ours
    }

    pub(super) fn program_name(&self) -> String {
        format!("{}{}", self.project.name, if self.target.contains("-windows") { ".exe" } else { "" })
    }

    pub(super) fn library_name(&self) -> String {
        format!("game{}", self.library_suffix())
    }

    fn library_suffix(&self) -> &'static str {
        let suffixes = [("-windows", ".dll"), ("-apple", ".dylib")];
        suffixes.iter().find(|(system, _)| self.target.contains(system)).map_or(".so", |(_, suffix)| suffix)
    }

    pub(super) fn build_game(&self) -> Result<Built> {
        let name = &self.project.name;
        let mut command = self.cargo("rustc", "game", &self.places, &[]);
        command.args(["--lib", "--crate-type=cdylib", "--config=profile.release.opt-level=3"]);
        if self.target.contains("-apple") {
            // A library's own name is otherwise the path where it was built.
            command.args(["--", "-Clink-arg=-Wl,-install_name,@rpath/game.dylib"]);
        }
        terminal::say(format_args!("building {name} for {}", self.target));
        let crates = self.run(command, name).map_err(|failure| failure.report(name))?;
        let own = crates.iter().filter(|built| built.package_id == self.project.id && built.is_linked);
        let file =
            own.flat_map(|built| &built.filenames).find(|it| it.to_string_lossy().ends_with(self.library_suffix()));
        let none = || Error::Unusable(format!("Cargo builds no library for {}; choose another --target", self.target));
        Ok(Built { file: file.ok_or_else(none)?.clone(), crates })
    }

    pub(super) fn build_player(&self, engine: &Engine) -> Result<Built> {
        let folder = Self::folder(self.project).join("player");
        let manifest = include_str!("template/player.toml.in").replace("$VERSION", env!("CARGO_PKG_VERSION"));
        let own = [("Cargo.toml", manifest.as_bytes()), ("main.rs", include_bytes!("template/player.rs.in"))];
        refresh(&folder, engine.player_files()).and_then(|()| refresh(&folder, own.into_iter()))?;

        // The developer's lints are for the developer's code.
        let mut command = self.cargo("build", "player/target", &self.shared_places, &["--cap-lints=allow"]);
        command.arg("--manifest-path").arg(folder.join("Cargo.toml"));
        terminal::say("building the player, which takes a few minutes the first time");
        let failed = |failure: Failure| {
            terminal::print(&failure.text);
            let remedy = format!("if the errors above do not say why, delete {} and ship again", folder.display());
            Error::Unusable(format!("the player does not build; {remedy}"))
        };
        let crates = self.run(command, "the player").map_err(failed)?;
        let file = crates.iter().find_map(|built| built.executable.clone());
        Ok(Built { file: file.ok_or_else(|| failed(Failure::plain("Cargo built no program")))?, crates })
    }

    /// Cargo, in the game's folder for its toolchain and configuration. The target is always named, which keeps the
    /// flags from macros and build scripts, and their crates apart from those that are linked.
    fn cargo(&self, verb: &str, target_folder: &str, places: &Places, more_flags: &[&str]) -> Command {
        let mut command = cargo::command(&self.project.folder);
        command.args([verb, "--release", "--message-format=json", &format!("--target={}", self.target)]);
        command.arg("--target-dir").arg(Self::folder(self.project).join(target_folder));
        command.args(PROFILE.map(|setting| format!("--config=profile.release.{setting}")));

        let mut flags: Vec<_> = places.rust_flags().collect();
        flags.extend(self.flags.iter().cloned().chain(more_flags.iter().map(|&flag| flag.into())));
        if self.target.ends_with("-msvc") {
            // Or players would have to install the Visual C++ runtime.
            flags.insert(0, "-Ctarget-feature=+crt-static".into());
        } else {
            for name in ["CFLAGS", "CXXFLAGS"] {
                command.env(name, places.c_flags().chain(env::var(name)).collect::<Vec<_>>().join(" "));
            }
        }
        command.env("CARGO_ENCODED_RUSTFLAGS", flags.join(SEPARATOR));
        command
    }

    fn run(&self, command: Command, name: &str) -> Result<Vec<Crate>, Failure> {
        let label = format!("building {name}");
        let messages = cargo::run(command, &|done, total| terminal::progress(&label, done, total));
        terminal::clear_progress();
        let ours = Path::new(&self.target).join("release");
        let read = |message: Value| {
            let built = Crate::deserialize(&message).ok().filter(|_| message["reason"] == "compiler-artifact")?;
            let is_linked = built.filenames.iter().any(|file| file.ancestors().any(|folder| folder.ends_with(&ours)));
            Some(Crate { is_linked, ..built })
        };
        Ok(messages?.into_iter().filter_map(read).collect())
    }
}

/// Asks Cargo how it builds in the game's folder, by way of a tiny build script.
///
/// Flags can come from two variables and from any configuration file, and only one of those sources counts. So ours
/// could be added to none without the risk of being ignored, or of hiding the developer's.
fn probe(project: &Project, target: Option<&str>) -> Result<BTreeMap<String, String>> {
    let folder = Workshop::folder(project).join("probe");
    let (manifest, script) = (include_str!("template/probe.toml.in"), include_str!("template/probe.rs.in"));
    let files = [("Cargo.toml", manifest), ("build.rs", script), ("lib.rs", "//! Empty.\n")];
    refresh(&folder, files.into_iter().map(|(name, text)| (name, text.as_bytes())))?;

    let mut command = cargo::command(&project.folder);
    command.args(["check", "--message-format=json"]).args(target.map(|target| format!("--target={target}")));
    command.arg("--manifest-path").arg(folder.join("Cargo.toml")).arg("--target-dir").arg(folder.join("target"));
    let messages = cargo::run(command, &|_, _| {}).map_err(|failure| {
        terminal::print(&failure.text);
        Error::Unusable(match target {
            Some(target) => format!("Cargo cannot build for {target:?}; see `rustup target list`, and add the target"),
            None => "Cargo cannot build even an empty crate here; fix the errors above".into(),
        })
    })?;
    let facts = messages.iter().find_map(|message| Vec::<(String, String)>::deserialize(&message["env"]).ok());
    facts
        .map(BTreeMap::from_iter)
        .ok_or_else(|| Error::file(&folder, "Cargo did not run its script; delete the folder"))
}

/// Writes those of `files` that differ, so that Cargo builds only what has changed.
fn refresh<'a>(folder: &Path, files: impl Iterator<Item = (&'a str, &'a [u8])>) -> Result<()> {
    for (name, bytes) in files {
        let path = folder.join(name);
        if !fs::read(&path).is_ok_and(|old| old == bytes) {
            let written = fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| fs::write(&path, bytes));
            written.map_err(|error| Error::write(&path, error))?;
        }
        // A module that has changed between a file and a folder since an earlier engine would be ambiguous.
        let other = match name.strip_suffix("/mod.rs") {
            Some(module) => format!("{module}.rs"),
            None => format!("{}/mod.rs", name.trim_end_matches(".rs")),
        };
        let _ = fs::remove_file(folder.join(other));
    }
    Ok(())
}
