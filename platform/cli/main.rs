//! The `rushlight` program: arguments in, one call to the host out.

mod arguments;
mod help;
mod sample;

use arguments::{Arguments, Command};
use clap::Parser;
use rushlight_host::{Engine, Error, Options, Shipping};
use std::io::Write;
use std::process::ExitCode;

static ENGINE: Engine = Engine::new(
    include!(concat!(env!("OUT_DIR"), "/engine.rs")),
    include_str!(concat!(env!("OUT_DIR"), "/engine.lock")),
    include!(concat!(env!("OUT_DIR"), "/player.rs")),
);

fn main() -> ExitCode {
    // Made first, because the log counts time from here.
    let options = Options::default();
    match parse().and_then(|command| run(command, options)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            for line in error.to_string().lines() {
                let _ = writeln!(std::io::stderr(), "rushlight: {line}");
            }
            ExitCode::from(error.exit_status())
        }
    }
}

fn parse() -> Result<Command, Error> {
    std::env::args_os().nth(1).map_or(Ok(()), |first| help::refuse_typo(first.as_ref()))?;
    let Arguments { command, play } = Arguments::parse();
    Ok(command.unwrap_or(Command::Play(play)))
}

fn run(command: Command, options: Options) -> Result<(), Error> {
    let sample = sample::built_in();
    match command {
        Command::Play(live) => rushlight_host::play(&live.apply(options), &sample),
        Command::Dev { live, resume } => {
            let mut options = live.apply(options);
            options.resume = resume;
            rushlight_host::dev(&options, &sample)
        }
        Command::New { dir } => rushlight_host::new_game(&dir, &ENGINE),
        Command::Upgrade { game } => rushlight_host::upgrade(&game, &ENGINE),
        Command::Capture { script, out, game, run } => {
            rushlight_host::capture(&script, &out, &run.apply(game.or_else(arguments::game_here), options), &sample)
        }
        Command::Replay(replaying) => {
            let file = replaying.file.clone();
            let (wanted, options) = replaying.apply(options);
            rushlight_host::replay(&file, &wanted, &options, &sample)
        }
        Command::View { file, out, palette, log } => {
            let mut options = options;
            options.log = log;
            rushlight_host::view(&file, out.as_deref(), palette.as_deref(), &options)
        }
        Command::Bake { data, out, mods, sources } => {
            let mut options = options;
            options.mods = mods;
            rushlight_host::bake(&data, &out, &options)?;
            sources.map_or(Ok(()), |sources| rushlight_host::bundle(&data, &sources))
        }
        Command::Ship { game, out, target, sources, no_sources } => {
            let mut wanted = Shipping::default();
            (wanted.target, wanted.sources) = (target, (sources || no_sources).then_some(sources));
            rushlight_host::ship(&game, &out, &wanted, &ENGINE)
        }
    }
}
