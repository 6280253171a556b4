//! The command line. The doc comments here are its help.

use crate::help;
use clap::builder::RangedU64ValueParser;
use clap::{Args, Parser, Subcommand};
use rushlight_host::{Backend, Options, Presenter, Replay, Scaling, Simd};
use std::path::{Path, PathBuf};

/// A handmade-style game engine. With no command, it plays.
#[derive(Parser)]
#[command(name = "rushlight", version, args_conflicts_with_subcommands = true)]
#[command(after_help = help::PROGRAM)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: Live,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play the built-in sample, or the game in a folder
    #[command(after_help = help::PLAY)]
    Play(Live),
    /// Build and run a game, and reload its code and data on every save
    #[command(mut_arg("game", |game| game.help("The folder of the game's crate [default: the current folder]")))]
    #[command(after_help = help::DEV)]
    Dev {
        #[command(flatten)]
        live: Live,
        /// Go on from the last snapshot of a `dev` that has ended
        #[arg(long)]
        resume: bool,
    },
    /// Make a small playable game, ready for `dev`
    #[command(after_help = help::NEW)]
    New {
        /// A new or empty folder, whose name becomes the game's
        dir: PathBuf,
    },
    /// Refresh a game's copy of the engine, leaving its own files alone
    #[command(after_help = help::UPGRADE)]
    Upgrade {
        /// The game's folder
        #[arg(default_value = ".")]
        game: PathBuf,
    },
    /// Play scripted input without a window, and check it
    #[command(after_help = help::CAPTURE)]
    Capture {
        /// The script, a JSON file
        script: PathBuf,
        /// The folder for the shots, state.json and report.json
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// The game's folder [default: this one if `new` made it, or else the built-in sample]
        #[arg(long)]
        game: Option<PathBuf>,
        #[command(flatten)]
        run: Run,
    },
    /// Play a recording with the debugger, check it against today's code, or export it
    #[command(after_help = help::REPLAY)]
    Replay(Replaying),
    /// Show a sprite, map, palette or sound as the engine bakes and draws it, and reload it on every save
    #[command(after_help = help::VIEW)]
    View {
        /// Any file that can go in a game's data folder
        file: PathBuf,
        /// Write its frames as PNG files, and info.json, into this folder instead of opening a window
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
        /// Match its colours to this palette, as to a project's. DC6, DCC, DT1 and GRP files have none of their own
        #[arg(long, value_name = "FILE")]
        palette: Option<PathBuf>,
        /// Append the window's events to this file, one JSON object a line
        #[arg(long, value_name = "FILE", conflicts_with = "out")]
        log: Option<PathBuf>,
    },
    /// Bake a data folder into one pack
    #[command(after_help = help::BAKE)]
    Bake {
        /// The folder of artists' files
        data: PathBuf,
        /// The pack to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// Lay this mod over the data: a folder, or an installed mod's name. Of several, the later wins
        #[arg(long = "mod", value_name = "DIR")]
        mods: Vec<PathBuf>,
        /// Also gather the folder's files into this one, which as game.sources lets a packed game take mods
        #[arg(long, value_name = "FILE", conflicts_with = "mods")]
        sources: Option<PathBuf>,
    },
    /// Write a folder and an archive that players can run without Rust
    #[command(after_help = help::SHIP)]
    Ship {
        /// The folder of the game's crate
        #[arg(default_value = ".")]
        game: PathBuf,
        /// A new or empty folder, or one that `ship` wrote. The archive goes beside it, as DIR.zip
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// Build for this system, as Rust names it [default: this one]
        #[arg(long, value_name = "TRIPLE")]
        target: Option<String>,
        /// Add the files of data/, so that players can use mods [default: only if there are mods in data/mods]
        #[arg(long)]
        sources: bool,
        /// Leave those files out, and so take no mods
        #[arg(long, conflicts_with = "sources")]
        no_sources: bool,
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
    /// How the game is enlarged to the window: integer, fit or stretch [default: as saved, or integer]
    #[arg(long, value_name = "NAME")]
    scaling: Option<Scaling>,
    /// How the CPU's frames reach the window: auto, gl, shared or plain
    #[arg(long, value_name = "NAME", default_value = "auto")]
    present: Presenter,
    #[command(flatten)]
    run: Run,
}

#[derive(Args)]
pub struct Replaying {
    /// The recording
    pub file: PathBuf,
    /// The game's folder [default: this one if `new` made it, or else the built-in sample]
    #[arg(long)]
    game: Option<PathBuf>,
    /// Name the first tick at which the state or the pixels differ from the recorded ones
    #[arg(long)]
    check: bool,
    /// Write a PNG file of each tick into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write a GIF
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Write a script for `capture` that plays the same
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Start at this tick
    #[arg(long, value_name = "TICK")]
    from: Option<u64>,
    /// End with this tick
    #[arg(long, value_name = "TICK")]
    to: Option<u64>,
    /// Take a picture every N ticks [default: 1 for --out, 20 a second for --gif]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<u64>::new().range(1..))]
    every: Option<u64>,
    /// Play without a window, as fast as possible
    #[arg(long)]
    headless: bool,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
pub struct Run {
    /// Start in this scene
    #[arg(long, value_name = "NAME")]
    scene: Option<String>,
    /// Play as this one of the game's characters
    #[arg(long, value_name = "NAME")]
    character: Option<String>,
    /// Record the run into this file, for `replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Keep settings.json in this folder [default: the system's; none for `capture` and --headless]
    #[arg(long, value_name = "DIR")]
    settings_dir: Option<PathBuf>,
    /// Keep progress.json in this folder [default: the system's; none for `capture` and --headless]
    #[arg(long, value_name = "DIR")]
    progress_dir: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
pub struct Common {
    /// Lay this mod over the game's data: a folder, or an installed mod's name. Of several, the later wins
    #[arg(long = "mod", value_name = "DIR")]
    mods: Vec<PathBuf>,
    /// What draws the frames: cpu or gl [default: as saved, or cpu]
    #[arg(long, value_name = "NAME")]
    backend: Option<Backend>,
    /// The rasterizer's instructions: scalar, sse2, avx2 or neon [default: the best available]
    #[arg(long, value_name = "NAME")]
    simd: Option<Simd>,
    /// The rasterizer's threads [default: as saved, or 1]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    threads: Option<usize>,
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
        self.run.apply(self.game, options)
    }
}

impl Replaying {
    pub fn apply(self, mut options: Options) -> (Replay, Options) {
        let mut wanted = Replay::default();
        (wanted.check, wanted.out, wanted.gif, wanted.script) = (self.check, self.out, self.gif, self.script);
        (wanted.from, wanted.to, wanted.every) = (self.from, self.to, self.every);
        options.headless = self.headless;
        (wanted, self.common.apply(self.game.or_else(game_here), options))
    }
}

impl Run {
    pub fn apply(self, game: Option<PathBuf>, mut options: Options) -> Options {
        (options.scene, options.character) = (self.scene, self.character);
        options.record = self.record;
        (options.settings_dir, options.progress_dir) = (self.settings_dir, self.progress_dir);
        self.common.apply(game, options)
    }
}

impl Common {
    pub fn apply(self, game: Option<PathBuf>, mut options: Options) -> Options {
        options.game = game;
        options.mods = self.mods;
        options.backend = self.backend;
        options.simd = self.simd;
        options.threads = self.threads;
        options.log = self.log;
        options
    }
}

/// The current folder, if `new` made it. Whoever checks a game from there does not mean the sample.
pub fn game_here() -> Option<PathBuf> {
    Path::new("engine/stamp.json").is_file().then(|| ".".into())
}
