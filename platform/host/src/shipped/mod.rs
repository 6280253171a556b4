//! The program that players run. `ship` builds it from this crate without the feature `tools`.

mod arguments;
mod console;
pub(crate) mod stamp;

use crate::display::Renderer;
use crate::error::{Error, Result};
use crate::files::Folders;
use crate::game::ready;
use crate::log::Log;
use crate::player::{self, Played};
use crate::{Options, recording, terminal};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

/// The whole `main` of a shipped game: plays the game beside this executable, as the command line asks.
pub fn play_shipped() -> ExitCode {
    let mut options = Options::default();
    let is_heard = console::attach();
    let program = program();
    let name = program.iter().flat_map(|path| path.file_stem()).next().map_or("game".into(), |it| it.to_string_lossy());
    let outcome = match arguments::read(lexopt::Parser::from_env(), &mut options) {
        Ok(true) => program.clone().and_then(|program| {
            options.game = program.parent().map(PathBuf::from);
            play(&options)
        }),
        Ok(false) => {
            let _ = writeln!(std::io::stdout(), "Usage: {name} [OPTIONS]\n\n{}", arguments::HELP);
            Ok(())
        }
        Err(error) => Err(Error::Unusable(format!("{error}; see `{name} --help`"))),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    error.to_string().lines().for_each(|line| terminal::print(format_args!("{name}: {line}")));
    if !is_heard && !options.headless {
        console::alert(&name, &error.to_string());
    }
    ExitCode::from(error.exit_status())
}

/// The executable itself, rather than a link to it.
fn program() -> Result<PathBuf> {
    let lost = |error| Error::Unusable(format!("the system does not say where this program is: {error}"));
    let path = std::env::current_exe().map_err(lost)?;
    // Only where it is needed, because on Windows the result is a form of path that people do not know.
    if path.is_symlink() { path.canonicalize().map_err(lost) } else { Ok(path) }
}

fn play(options: &Options) -> Result<()> {
    recording::check_target(options)?;
    let (log, renderer) = (Log::open(options)?, Renderer::new(options)?);
    let folder = options.game.as_deref().unwrap_or(".".as_ref());
    let game = ready::shipped(folder)?;
    // The bundle would notice damage too, but its remedy is one for the game's maker.
    if !options.mods.is_empty()
        && let Ok(stamp) = stamp::Stamp::read(folder)
        && stamp.names().any(|name| name == ready::SOURCES)
    {
        stamp.check(folder, &[ready::SOURCES])?;
    }
    match player::play(&ready::with_mods(game, options, &Folders::live(options))?, renderer, log, options)? {
        Played::Whole => Ok(()),
        Played::NoWindow { cause, .. } => Err(Error::Unusable(format!(
            "no window can open ({cause}); start the game from a desktop, or test it with --headless --ticks 60"
        ))),
    }
}
