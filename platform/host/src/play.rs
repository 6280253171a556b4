//! `rushlight play`.

use crate::display::{Display, Headless, Renderer, Window};
use crate::error::Result;
use crate::files::Folders;
use crate::game::session::{Session, Start};
use crate::game::source::{self, BuiltIn, Loaded};
use crate::log::Log;
use crate::player::Player;
use crate::{Options, recording, tour};

/// Plays the game in [`Options::game`], or else `built_in`, until it is closed.
///
/// Where no window can open, it says so and writes a short tour of the game into the current folder instead.
///
/// # Errors
/// If the game cannot be loaded or started, or if it panics.
pub fn play(options: &Options, built_in: &BuiltIn) -> Result<()> {
    recording::check_target(options)?;
    let mut log = Log::open(options)?;
    let renderer = Renderer::new(options)?;
    let Loaded { code, data, complaint } = source::load(options, built_in, &Folders::live(options))?;
    let started = Session::start(&code, data.clone(), Start::live(options));
    let mut session = started.inspect_err(|error| log.panicked(0, error))?;

    let display: Box<dyn Display> = match options.headless {
        true => Box::new(Headless::new(renderer)),
        false => match Window::open(session.config(), renderer, options) {
            Ok(window) => Box::new(window),
            Err(cause) => {
                // The tour presses keys, which must not change the player's files.
                session = Session::start(&code, data, Start { folders: Folders::default(), ..Start::live(options) })?;
                return tour::write(&cause, &mut session, options, &mut log);
            }
        },
    };
    let mut player = Player::new(display, log, options, !options.headless);
    options.game.iter().for_each(|folder| player.set_game_folder(folder));
    player.begin(&session);
    complaint.iter().for_each(|complaint| complaint.show(&mut player));
    let mut outcome = Ok(());
    while outcome.is_ok() && player.goes_on(Some(&session)) {
        outcome = player.frame(&mut session);
    }
    player.end(&mut session);
    outcome
}
