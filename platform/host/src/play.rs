//! `rushlight play`.

use crate::display::Renderer;
use crate::error::Result;
use crate::files::Folders;
use crate::game::session::{Session, Start};
use crate::game::source::{self, BuiltIn};
use crate::log::Log;
use crate::player::{self, Played};
use crate::{Options, recording, tour};

/// Plays the game in [`Options::game`], or else `built_in`, until it is closed.
///
/// Where no window can open, it says so and writes a short tour of the game into the current folder instead.
///
/// # Errors
/// If the game cannot be loaded or started, or if it panics.
pub fn play(options: &Options, built_in: &BuiltIn) -> Result<()> {
    recording::check_target(options)?;
    let (log, renderer) = (Log::open(options)?, Renderer::new(options)?);
    let game = source::load(options, built_in, &Folders::live(options))?;
    let Played::NoWindow { cause, mut log } = player::play(&game, renderer, log, options)? else { return Ok(()) };
    // The tour presses keys, which must not change the player's files.
    let start = Start { folders: Folders::default(), ..Start::live(options) };
    tour::write(&cause, &mut Session::start(&game.code, game.data, start)?, options, &mut log)
}
