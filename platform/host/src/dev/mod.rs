//! `rushlight dev`: plays a game while rebuilding it, and swaps each build in between two ticks.

mod abridge;
mod audit;
mod builder;
pub(crate) mod cargo;
mod live;
pub(crate) mod project;
mod reloader;
mod resume;
mod watch;

use crate::display::{Display, Headless, Renderer, Window};
use crate::error::Result;
use crate::game::source::BuiltIn;
use crate::log::Log;
use crate::player::Player;
use crate::{Options, terminal};
use builder::Builder;
use project::Project;
use reloader::Reloader;
use rushlight_api::Config;
use std::path::Path;

/// Builds and runs the game in [`Options::game`], or else in the current folder, and reloads its code and data
/// whenever they are saved.
///
/// # Errors
/// If there is no game's crate there, the options do not suit it, or there is no snapshot to resume. Mistakes in the
/// game's code and data are shown and waited out, unless a headless run has [`Options::ticks`] to finish.
pub fn dev(options: &Options, built_in: &BuiltIn) -> Result<()> {
    crate::recording::check_target(options)?;
    let (log, renderer) = (Log::open(options)?, Renderer::new(options)?);
    let project = Project::find(options.game.as_deref().unwrap_or(Path::new(".")))?;
    let resumed = options.resume.then(|| resume::latest(&project)).transpose()?;
    let display: Box<dyn Display> = match options.headless {
        true => Box::new(Headless::new(renderer)),
        false => match Window::open(&Config::new().title(&project.name), renderer, options) {
            Ok(window) => Box::new(window),
            Err(cause) => {
                terminal::say(format_args!("no display ({cause}), so the game runs without a window"));
                Box::new(Headless::new(Renderer::new(options)?))
            }
        },
    };
    let watched = display.overlay_size().is_some();

    let mut player = Player::new(display, log, options, true);
    player.set_game_folder(&project.folder);
    let mut reloader = Reloader::new(player, options, &project, resumed, watched);
    // A person need not wait for a game that is linked in already: its first build is then just a reload. A script
    // waits, so that what it tests is the source, and so does a snapshot, which the source made.
    if watched && !options.resume && project.name == built_in.package {
        let (code, data) = built_in.load()?;
        reloader.begin_with(code, data)?;
    }
    let builder = Builder::start(&project);
    let mut outcome = Ok(());
    while outcome.is_ok() && reloader.goes_on() {
        outcome = match builder.news() {
            Some(news) => reloader.hear(news),
            None => reloader.frame(),
        };
    }
    reloader.end();
    outcome
}
