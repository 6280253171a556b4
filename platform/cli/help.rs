//! The examples that end each command's help, and the suggestion for a mistyped command.

use crate::arguments::Arguments;
use clap::CommandFactory;
use rushlight_host::Error;
use std::path::Path;

pub const PROGRAM: &str = "\
Examples:
  rushlight                          Play the sample
  rushlight new my-game              Make a game of your own
  rushlight dev my-game              Play it, and edit it while it runs
  rushlight ship my-game --out dist  Write a folder that players can run
  rushlight help capture             See a command's options and examples

Exit status: 0 for success, 1 for a failed check, 2 for unusable input.";

pub const PLAY: &str = "\
Examples:
  rushlight play --scene town               Start the sample in its town
  rushlight play --mod chinese              Play the sample with a mod
  rushlight play my-game --record run.rush  Play your game, and record it";

pub const DEV: &str = "\
Examples:
  rushlight dev                   Edit the game in this folder while it runs. F1 opens the debugger
  rushlight dev my-game --resume  Go on from where the last run ended";

pub const NEW: &str = "\
Example:
  rushlight new my-game
  rushlight dev my-game";

pub const UPGRADE: &str = "\
Example:
  rushlight upgrade my-game  After installing a newer rushlight";

pub const CAPTURE: &str = "\
Example:
  rushlight capture my-game/captures/first-star.json --game my-game --out out

A script:
  { \"version\": 1, \"ticks\": 60, \"shots\": [59],
    \"input\": [{ \"from\": 0, \"to\": 30, \"keys\": [\"D\"] }],
    \"expect\": [{ \"from\": 59, \"to\": 59, \"path\": \"hero.x\", \"min\": 10 }] }";

pub const REPLAY: &str = "\
Examples:
  rushlight replay run.rush --game my-game                    Watch it in the debugger
  rushlight replay run.rush --game my-game --check            See whether today's code plays it the same
  rushlight replay run.rush --from 600 --to 900 --gif a.gif   Make a GIF of five seconds of the sample";

pub const VIEW: &str = "\
Examples:
  rushlight view data/hero.aseprite           Watch its animations while you draw them
  rushlight view data/level.tmx --out frames  Write the map as a picture";

pub const BAKE: &str = "\
Example:
  rushlight bake my-game/data --out game.pack";

pub const SHIP: &str = "\
Examples:
  rushlight ship --out dist                                    Write the folder dist, and dist.zip
  rushlight ship my-game --out dist --sources                  Let players use mods
  rushlight ship --out windows --target x86_64-pc-windows-gnu  Build for another system";

/// Refuses a `first` argument that is no folder, but nearly the name of a command. clap would take it for a game.
pub fn refuse_typo(first: &Path) -> Result<(), Error> {
    let Some(word) = first.to_str().filter(|word| !word.starts_with('-') && !first.exists()) else { return Ok(()) };
    let program = Arguments::command();
    let names = program.get_subcommands().map(clap::Command::get_name).chain(["help"]);
    match names.map(|name| (strsim::osa_distance(&word.to_lowercase(), name), name)).min() {
        Some((distance, name)) if word != name && distance <= name.len() / 3 => Err(Error::Unusable(format!(
            "there is no command or folder called `{word}`; did you mean `rushlight {name}`?"
        ))),
        _ => Ok(()),
    }
}
