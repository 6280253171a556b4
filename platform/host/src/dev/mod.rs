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

use crate::data::Oven;
use crate::display::{Display, Headless, Renderer, Window};
use crate::error::Result;
use crate::files::Folders;
use crate::game::library::Code;
use crate::game::source::BuiltIn;
use crate::log::Log;
use crate::mods::{self, Home, Modded, Sources};
use crate::player::Player;
use crate::{Options, terminal};
use builder::{Builder, News};
use project::Project;
use reloader::Reloader;
use rushlight_api::Config;
use rushlight_api::files::File;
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
    let home = Home {
        folder: Some(options.game.clone().unwrap_or(".".into())),
        sources: Sources::Folder(project.data.clone()),
    };
    // A game's identity is known only once it is built. Until then its package's name stands in, as by default.
    let folders = Folders::live(options);
    let likely_settings = folders.path(File::Settings, &project.name).ok().flatten();
    let flagged = mods::by_flag(&home, options, likely_settings.as_deref())?;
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
    let linked =
        (watched && !options.resume && project.name == built_in.package).then(|| built_in.load()).transpose()?;
    let mut reads_settings = flagged.is_none();
    let mut builder = Builder::start(&project, flagged.unwrap_or_else(|| Oven::new(&project.data)));
    // The first code tells where the settings are, and so whether there is a mod to start with.
    let mut consult = |code: &Code, builder: &mut Builder, reloader: &mut Reloader| {
        if !std::mem::take(&mut reads_settings) {
            return None;
        }
        let chosen = mods::by_settings(&home, mods::settings_path(code, &folders).as_deref());
        let Modded { oven, data } = chosen.inspect_err(|complaint| reloader.complain(complaint)).ok()??;
        builder.change_oven(&project, oven);
        Some(data)
    };
    if let Some((code, data)) = linked {
        let data = consult(&code, &mut builder, &mut reloader).unwrap_or(data);
        reloader.begin_with(code, options.mods.is_empty().then_some(data))?;
    }
    let mut outcome = Ok(());
    while outcome.is_ok() && reloader.goes_on() {
        let news = builder.news();
        if let Some(News::Built(Ok(code), _)) = &news
            && let Some(data) = consult(code, &mut builder, &mut reloader)
        {
            reloader.prefer(data);
        }
        outcome = match news {
            Some(news) => reloader.hear(news),
            None => reloader.frame(),
        };
    }
    reloader.end();
    outcome
}
