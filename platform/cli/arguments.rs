//! The command line. The doc comments here are its help.

use clap::builder::RangedU64ValueParser;
use clap::{Args, Parser, Subcommand};
use rushlight_host::{Backend, Options, Presenter, Scaling, Simd};
use std::path::PathBuf;

/// A handmade-style game engine. With no command, it plays.
#[derive(Parser)]
#[command(name = "rushlight", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Exit status: 0 for success, 1 for a failed check, 2 for unusable input.")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: Live,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play the built-in sample, or the game in a folder
    Play(Live),
    /// Build and run a game, and reload its code and data on every save
    #[command(mut_arg("game", |game| game.help("The folder of the game's crate [default: the current folder]")))]
    Dev {
        #[command(flatten)]
        live: Live,
        /// Go on from the last snapshot of a `dev` that has ended
        #[arg(long)]
        resume: bool,
    },
    /// Make a small playable game, ready for `dev`
    New {
        /// A new or empty folder, whose name becomes the game's
        dir: PathBuf,
    },
    /// Refresh a game's copy of the engine, leaving its own files alone
    Upgrade {
        /// The game's folder
        #[arg(default_value = ".")]
        game: PathBuf,
    },
    /// Play scripted input without a window, and check it
    Capture {
        /// The script, a JSON file
        script: PathBuf,
        /// The folder for the shots, state.json and report.json
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// The game's folder [default: the built-in sample]
        #[arg(long)]
        game: Option<PathBuf>,
        #[command(flatten)]
        common: Common,
    },
    /// Bake a data folder into one pack
    Bake {
        /// The folder of artists' files
        data: PathBuf,
        /// The pack to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
}

#[derive(Args)]
pub struct Live {
    /// The game's folder [default: the built-in sample]
    game: Option<PathBuf>,
    /// Run without a window: in real time for `dev`, else as fast as possible
    #[arg(long)]
    headless: bool,
    /// Stop after N ticks
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// How the game is enlarged to the window: integer, fit or stretch
    #[arg(long, value_name = "NAME", default_value = "integer")]
    scaling: Scaling,
    /// How the CPU's frames reach the window: auto, gl, shared or plain
    #[arg(long, value_name = "NAME", default_value = "auto")]
    present: Presenter,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
pub struct Common {
    /// Start in this scene
    #[arg(long, value_name = "NAME")]
    scene: Option<String>,
    /// What draws the frames: cpu or gl
    #[arg(long, value_name = "NAME", default_value = "cpu")]
    backend: Backend,
    /// The rasterizer's instructions: scalar, sse2, avx2 or neon [default: the best available]
    #[arg(long, value_name = "NAME")]
    simd: Option<Simd>,
    /// The rasterizer's threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    threads: usize,
    /// Append events to this file, one JSON object a line
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

impl Live {
    pub fn apply(self, mut options: Options) -> Options {
        options.headless = self.headless;
        options.ticks = self.ticks;
        options.scaling = self.scaling;
        options.presenter = self.present;
        self.common.apply(self.game, options)
    }
}

impl Common {
    pub fn apply(self, game: Option<PathBuf>, mut options: Options) -> Options {
        options.game = game;
        options.scene = self.scene;
        options.backend = self.backend;
        options.simd = self.simd;
        options.threads = self.threads;
        options.log = self.log;
        options
    }
}
