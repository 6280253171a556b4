//! The settings that commands share.

use rushlight_cpu::Simd;
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Instant;

/// What turns a command buffer into pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// The CPU rasterizer.
    #[default]
    Cpu,
    /// OpenGL, which draws the same pixels.
    Gl,
}

impl FromStr for Backend {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "cpu" => Ok(Self::Cpu),
            "gl" => Ok(Self::Gl),
            _ => Err("choose `cpu` or `gl`".into()),
        }
    }
}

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

/// How the game's screen is enlarged to the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scaling {
    /// By the largest whole number that fits, so that all pixels are equal.
    #[default]
    Integer,
    /// As far as it fits, keeping its shape.
    Fit,
    /// Over the whole window.
    Stretch,
}

impl Scaling {
    /// The one after this, going round.
    #[must_use]
    pub fn next(self) -> Self {
        match self {
            Self::Integer => Self::Fit,
            Self::Fit => Self::Stretch,
            Self::Stretch => Self::Integer,
        }
    }
}

impl fmt::Display for Scaling {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Integer => "integer",
            Self::Fit => "fit",
            Self::Stretch => "stretch",
        })
    }
}

impl FromStr for Scaling {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let named = [Self::Integer, Self::Fit, Self::Stretch].into_iter().find(|scaling| scaling.to_string() == name);
        named.ok_or_else(|| "choose `integer`, `fit` or `stretch`".into())
    }
}

/// How to run a game. Start from the default and set what differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The game's folder. Each command says what it does without one.
    pub game: Option<PathBuf>,
    /// The scene to start in, rather than the game's first.
    pub scene: Option<String>,
    /// What draws the frames.
    pub backend: Backend,
    /// How the CPU's frames reach the window.
    pub presenter: Presenter,
    /// How the game's screen is enlarged to the window, at the start.
    pub scaling: Scaling,
    /// The rasterizer's instruction set, rather than the best that this processor has.
    pub simd: Option<Simd>,
    /// The rasterizer's threads.
    pub threads: usize,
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
            scene: None,
            backend: Backend::default(),
            presenter: Presenter::default(),
            scaling: Scaling::default(),
            simd: None,
            threads: 1,
            headless: false,
            ticks: None,
            resume: false,
            record: None,
            log: None,
            launched: Instant::now(),
        }
    }
}
