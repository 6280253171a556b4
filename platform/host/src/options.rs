//! The settings that commands share.

use rushlight_api::{Backend, Scaling};
use rushlight_cpu::Simd;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Instant;

/// How the CPU's frames reach the window. Each way falls back to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Presenter {
    /// OpenGL if it runs on a graphics chip, and else shared memory.
    #[default]
    Auto,
    /// OpenGL stretches them, even if it runs in software.
    Gl,
    /// The changed parts go through memory shared with the X server.
    Shared,
    /// minifb sends each one whole.
    Plain,
}

impl FromStr for Presenter {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "auto" => Ok(Self::Auto),
            "gl" => Ok(Self::Gl),
            "shared" => Ok(Self::Shared),
            "plain" => Ok(Self::Plain),
            _ => Err("choose `auto`, `gl`, `shared` or `plain`".into()),
        }
    }
}

/// How to run a game. Start from the default and set what differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The game's folder. Each command says what it does without one.
    pub game: Option<PathBuf>,
    /// Mods to lay over the game's data, each over those before, rather than any that its settings name. Each is a
    /// folder, or the name of an installed mod.
    pub mods: Vec<PathBuf>,
    /// The scene to start in, rather than the game's first.
    pub scene: Option<String>,
    /// One of the characters that the game declares, rather than its own choice.
    pub character: Option<String>,
    /// What draws the frames, rather than what the game has saved or else the CPU.
    pub backend: Option<Backend>,
    /// How the CPU's frames reach the window.
    pub presenter: Presenter,
    /// How the game's screen is enlarged to the window, rather than as the game has saved.
    pub scaling: Option<Scaling>,
    /// The rasterizer's instruction set, rather than the best that this processor has.
    pub simd: Option<Simd>,
    /// The rasterizer's threads, rather than as many as the game has saved, or else one.
    pub threads: Option<usize>,
    /// The folder of `settings.json`, rather than the system's.
    pub settings_dir: Option<PathBuf>,
    /// The folder of `progress.json`, rather than the system's.
    pub progress_dir: Option<PathBuf>,
    /// Whether to run without a window.
    pub headless: bool,
    /// Stop after this many ticks.
    pub ticks: Option<u64>,
    /// Whether `dev` goes on from the last snapshot of an earlier run.
    pub resume: bool,
    /// A file to record the run into, as it goes.
    pub record: Option<PathBuf>,
    /// A file to append events to, one JSON object a line.
    pub log: Option<PathBuf>,
    /// The moment from which the log counts time. By default, when the options were made.
    pub launched: Instant,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            game: None,
            mods: Vec::new(),
            scene: None,
            character: None,
            backend: None,
            presenter: Presenter::default(),
            scaling: None,
            simd: None,
            threads: None,
            settings_dir: None,
            progress_dir: None,
            headless: false,
            ticks: None,
            resume: false,
            record: None,
            log: None,
            launched: Instant::now(),
        }
    }
}
