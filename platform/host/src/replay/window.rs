//! `replay` in a window: a session whose future is the recording, with the debugger open.

use crate::display::{Renderer, Window};
use crate::error::{Error, Result};
use crate::game::journal::Snapshot;
use crate::game::session::{Session, Start};
use crate::game::timeline::Stretch;
use crate::log::Log;
use crate::player::Player;
use crate::recording::{Playback, Recording, Step, show_progress};
use crate::{Options, terminal};
use std::ops::Range;

/// The most ticks that the timeline is given at once: an hour at 60 a second.
const MAX_SECTION: u64 = 216_000;

pub(super) fn play(
    recording: &Recording,
    ticks: Range<u64>,
    mut playback: Playback,
    options: &Options,
    renderer: Renderer,
    log: Log,
) -> Result<()> {
    let (mut session, mut end) = section(recording, ticks.clone(), &mut playback)?;
    let window = Window::open(session.config(), renderer, options).map_err(|cause| {
        Error::Unusable(format!("no display ({cause}); --check, --out, --gif and --script need none"))
    })?;
    let mut player = Player::new(Box::new(window), log, options, true);
    player.recorder.saves_mistakes = false;
    options.game.iter().for_each(|folder| player.set_game_folder(folder));
    player.begin(&session);
    player.open_debugger();
    if recording.is_cut_short {
        player.notices.warn(format!("the recording is truncated, and ends at tick {}", recording.ticks().end - 1));
    }

    let mut outcome = Ok(());
    while player.goes_on(Some(&session)) {
        // A panic is what many recordings are for, so the window stays, just before it.
        if let Err(error) = player.frame(&mut session) {
            terminal::say(&error);
            player.notices.warn(error.to_string());
            let _ = session.rewind();
            outcome = Err(error);
        } else if session.ticks() == end && end < ticks.end {
            player.notices.inform(format!("the timeline starts again at tick {end}, with the recording's next part"));
            (session, end) = section(recording, end..ticks.end, &mut playback)?;
        }
    }
    player.end(&mut session);
    outcome
}

/// A session that plays `ticks` up to the first reload or restart, and the tick at which it ends.
fn section(recording: &Recording, ticks: Range<u64>, playback: &mut Playback) -> Result<(Session, u64)> {
    let (mut inputs, mut changes) = (Vec::new(), Vec::new());
    let end = ticks.end.min(ticks.start + MAX_SECTION);
    for (tick, step) in recording.steps(ticks.start).take_while(|(tick, _)| *tick < end) {
        match step {
            Step::Tick { input, .. } if tick >= ticks.start => inputs.push(input),
            _ if tick <= ticks.start => {
                show_progress("replaying", tick, &ticks);
                playback.take(&step).inspect_err(|_| terminal::clear_progress())?;
            }
            Step::Start { is_break: true, .. } => break,
            Step::Change(change) => changes.push((tick, change.clone())),
            _ => {}
        }
    }
    terminal::clear_progress();
    changes.splice(..0, playback.tweaks().map(|tweak| (ticks.start, tweak)));
    let end = ticks.start + inputs.len() as u64;
    let start = Snapshot { input: inputs[0], state: playback.session.save()?.into() };
    // The recording's keyframes are left out, so that seeking shows what today's code does.
    let recorded = Some(Stretch { start, inputs, changes, snapshots: Vec::new() });
    let start = Start { recorded, supervised: true, ..Start::default() };
    Ok((Session::start(playback.session.code(), playback.session.data().clone(), start)?, end))
}
