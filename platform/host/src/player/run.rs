//! Plays a game that will not change, from its start to its end.

use super::Player;
use crate::display::{Display, Headless, Renderer, Window};
use crate::error::Result;
use crate::game::ready::Loaded;
use crate::game::session::{Session, Start};
use crate::log::Log;
use crate::{Options, terminal};

/// How far [`play`] got.
pub(crate) enum Played {
    /// To the end.
    Whole,
    /// No tick has run, and the caller gets the log back for whatever it does instead.
    NoWindow { cause: String, log: Log },
}

pub(crate) fn play(game: &Loaded, renderer: Renderer, mut log: Log, options: &Options) -> Result<Played> {
    let started = Session::start(&game.code, game.data.clone(), Start::live(options));
    let mut session = started.inspect_err(|error| log.panicked(0, error))?;
    let display: Box<dyn Display> = match options.headless {
        true => Box::new(Headless::new(renderer)),
        false => match Window::open(session.config(), renderer, options) {
            Ok(window) => Box::new(window),
            Err(cause) => return Ok(Played::NoWindow { cause, log }),
        },
    };
    let mut player = Player::new(display, log, options, !options.headless);
    options.game.iter().for_each(|folder| player.set_game_folder(folder));
    player.begin(&session);
    game.complaint.iter().for_each(|complaint| complaint.show(&mut player));
    let mut outcome = Ok(());
    while outcome.is_ok() && player.goes_on(Some(&session)) {
        outcome = player.frame(&mut session);
        if let Some(ticks) = options.ticks.filter(|_| options.headless) {
            terminal::progress("playing", session.ticks() as u32, ticks as u32);
        }
    }
    terminal::clear_progress();
    player.end(&mut session);
    outcome.map(|()| Played::Whole)
}
