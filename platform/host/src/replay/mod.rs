//! `rushlight replay`: plays a recording in the debugger, checks it, or exports it.

mod check;
mod pictures;
mod window;

use crate::data::Data;
use crate::display::Renderer;
use crate::error::{Error, Result};
use crate::files::Folders;
use crate::game::library::Code;
use crate::game::session;
use crate::game::source::{self, BuiltIn};
use crate::log::Log;
use crate::mods::{self, Home};
use crate::recording::{Playback, Recording};
use crate::{Options, capture, terminal};
use serde_json::json;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// What to do with a recording. Start from the default, which plays it in a window, and set what differs.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Replay {
    /// Whether to hold the game's state and pixels against the recorded ones.
    pub check: bool,
    /// A folder for a PNG file of each tick.
    pub out: Option<PathBuf>,
    /// A GIF file to write.
    pub gif: Option<PathBuf>,
    /// A capture script to write.
    pub script: Option<PathBuf>,
    /// The first tick to play, check or export, rather than the recording's.
    pub from: Option<u64>,
    /// The last such tick.
    pub to: Option<u64>,
    /// The ticks from one picture to the next. By default, 1 for PNG files, and a twentieth of a second in a GIF.
    pub every: Option<u64>,
}

/// Does what `wanted` says with the recording at `path`, on the game in [`Options::game`], or else `built_in`.
///
/// # Errors
/// [`Error::Failed`] if a check finds a difference, or the game's own error if it panics; files are still written up to
/// there. [`Error::Unusable`] if the recording is damaged, newer or of another game.
pub fn replay(path: &Path, wanted: &Replay, options: &Options, built_in: &BuiltIn) -> Result<()> {
    let recording = Recording::read(path)?;
    let ticks = choose(recording.ticks(), wanted).map_err(|cause| Error::file(path, cause))?;
    let (mut renderer, mut log) = (Renderer::new(options)?, Log::open(options)?);
    let (code, data, home) = source::find(options.game.as_deref(), built_in)?;
    let (recorded, ours) = (&recording.game.identity, &session::describe(&code)?.identity);
    if recorded != ours {
        let cause = format!("it is a recording of another game, {recorded:?}, and this is {ours:?}");
        return Err(Error::file(path, format_args!("{cause}; give that game's folder with --game")));
    }
    let data = with_mods(&recording.game.mods, &code, &home, options)?.unwrap_or(data);
    if wanted.script.is_some() && !data.mods().is_empty() {
        terminal::say(format_args!("the script will need --mod {}", data.mods().join(" --mod ")));
    }
    let mut playback = Playback::start(code, data, None)?;
    if recording.is_cut_short {
        let last = recording.ticks().end - 1;
        terminal::say(format_args!("{} is truncated, so it plays to its last whole tick, {last}", path.display()));
    }

    let has_pictures = wanted.out.is_some() || wanted.gif.is_some();
    if !(wanted.check || has_pictures || wanted.script.is_some() || options.headless) {
        return window::play(&recording, ticks, playback, options, renderer, log);
    }
    renderer.refuse_fallback()?;
    log.started(&playback.session);
    // A difference or a panic is when the exports are wanted most, so it stops none of them.
    let mut outcome = Ok(());
    if let Some(script) = &wanted.script {
        outcome = capture::export(&recording, ticks.clone(), wanted.from.is_some(), &mut playback, script);
        terminal::clear_progress();
    }
    if has_pictures || !(wanted.check || wanted.script.is_some()) {
        outcome = outcome.and(pictures::write(&recording, ticks.clone(), wanted, &mut playback, &mut renderer));
    }
    if wanted.check {
        outcome = outcome.and(check::run(&recording, ticks, &mut playback, &mut renderer));
    }
    outcome.iter().for_each(|()| drop(log.problems(&mut playback.session)));
    if let Err(error) = &outcome {
        log.panicked(playback.session.ticks(), error);
    }
    log.stopped(&mut playback.session, json!({ "passed": outcome.is_ok() }));
    outcome
}

/// The data under the mods of `--mod`, or else under those `recorded`. The line in the settings plays no part.
fn with_mods(recorded: &[String], code: &Code, home: &Home, options: &Options) -> Result<Option<Data>> {
    if recorded.is_empty() && options.mods.is_empty() {
        return Ok(None);
    }
    let settings = mods::settings_path(code, &Folders::live(options));
    let Some(mut oven) = mods::by_flag(home, options, settings.as_deref())? else {
        return mods::by_recording(home, recorded, settings.as_deref()).map(Some);
    };
    let data = oven.bake()?;
    if data.mods() != recorded {
        let given = data.mods();
        terminal::say(format_args!("warning: it was recorded with the mods {recorded:?}, and plays with {given:?}"));
    }
    Ok(Some(data))
}

/// The ticks that `wanted` picks from a recording's.
fn choose(held: Range<u64>, wanted: &Replay) -> Result<Range<u64>, String> {
    let last = held.end - 1;
    let (from, to) = (wanted.from.unwrap_or(held.start), wanted.to.unwrap_or(last));
    if from > last || to < held.start {
        Err(format!("it holds ticks {} to {last}; choose --from and --to among those", held.start))
    } else if from > to {
        Err(format!("--from ({from}) is after --to ({to}); swap them"))
    } else {
        Ok(from.max(held.start)..to.min(last) + 1)
    }
}
