//! `rushlight capture`: plays a script without a window, checks it, and writes what happened.

mod actor;
mod check;
mod export;
mod report;
mod script;
mod whole;

pub(crate) use export::export;

use crate::display::Renderer;
use crate::error::{Error, Result};
use crate::files::Folders;
use crate::game::journal::Snapshot;
use crate::game::ready::Loaded;
use crate::game::session::{Session, Start};
use crate::game::source::{self, BuiltIn};
use crate::game::state;
use crate::log::Log;
use crate::recording::{self, Recorder, from_words, to_words};
use crate::sound::Track;
use crate::{Options, image, terminal};
use actor::Actor;
use report::Report;
use rushlight_api::files::{File, Outcome};
use rushlight_api::{Config, Input, Vec2};
use rushlight_commands::raw::hash;
use script::Script;
use serde_json::json;
use std::collections::BTreeSet;
use std::path::Path;

/// Plays the script at `path` on the game in [`Options::game`], or else `built_in`, and writes the shots,
/// `sound.wav`, `state.json` and `report.json` into the folder `out`.
///
/// # Errors
/// [`Error::Failed`] if an expectation is not met, or the game panics or reports a failure; the files are still
/// written. Otherwise, if the script, the game, the back end or `out` cannot be used.
pub fn capture(path: &Path, out: &Path, options: &Options, built_in: &BuiltIn) -> Result<()> {
    let script = Script::read(path)?;
    recording::check_target(options)?;
    let (mut renderer, mut log) = (Renderer::new(options)?, Log::open(options)?);
    // A check must not pass on the wrong back end.
    renderer.refuse_fallback()?;
    let folders = Folders::named(options);
    let Loaded { code, data, .. } = source::load(options, built_in, &folders)?;
    let scene = options.scene.clone().or(script.scene.clone());
    let character = options.character.clone().or(script.character.clone());
    let resume = script.start.as_ref().map(|start| {
        let input = from_words(to_words(&Input::new(1, script.seed)), start.tick.into());
        Snapshot { input, state: start.state.as_slice().into() }
    });
    let (tick_rate, seed) = (script.tick_rate, script.seed);
    let start = Start { scene, character, tick_rate, seed, resume, folders, ..Start::default() };
    let session = Session::start(&code, data, start).inspect_err(|error| log.panicked(0, error))?;
    std::fs::create_dir_all(out).map_err(|error| Error::write(out, error))?;

    log.started(&session);
    let recorder = Recorder::new(&Options { headless: true, ..options.clone() });
    let track = Track::new(out.join("sound.wav"));
    let mut run = Run { script: &script, out, session, renderer, log, recorder, track, report: Report::new() };
    let outcome = run.play();
    terminal::clear_progress();
    run.finish(outcome)
}

/// The input of a script's first tick, before anything happens.
fn first_input(tick_rate: u32, seed: u64, tick: u64, config: &Config) -> Input {
    let (mut input, [width, height]) = (Input::new(tick_rate, seed), config.resolution.size());
    input.set_screen(Vec2::new(width as f32, height as f32));
    from_words(to_words(&input), tick)
}

/// Whether `script` says how writes go, as one that was made from a recording does.
fn brings_outcomes(script: &Script) -> bool {
    let (plain, mut told) = (Input::new(1, 0), Input::new(1, 0));
    File::ALL.iter().for_each(|&file| told.set_written(file, Some((0, Outcome::Written))));
    let [plain, told] = [plain, told].map(|input| to_words(&input));
    script.input.iter().flat_map(|span| span.raw.keys()).any(|&word| plain[word] != told[word])
}

struct Run<'a> {
    script: &'a Script,
    out: &'a Path,
    session: Session,
    renderer: Renderer,
    log: Log,
    recorder: Recorder,
    track: Track,
    report: Report,
}

impl Run<'_> {
    fn play(&mut self) -> Result<()> {
        let last = self.script.ticks - 1;
        let first =
            first_input(self.session.tick_rate(), self.script.seed, self.session.ticks(), self.session.config());
        let mut actor = Actor::new(&self.script.input, first);
        let mut changes: Vec<_> = self.script.changes.iter().collect();
        changes.sort_by_key(|change| change.tick);
        let mut changes = changes.into_iter().peekable();
        let mut shots: BTreeSet<u64> = self.script.shots.iter().copied().collect();
        // Each expectation is dropped after its first failure, so that one mistake makes one line.
        let mut open: Vec<_> = self.script.expect.iter().collect();
        let brings_outcomes = brings_outcomes(self.script);

        for tick in 0..=last {
            terminal::progress("capturing", tick as u32, self.script.ticks as u32);
            while let Some(change) = changes.next_if(|change| change.tick == tick) {
                self.session.feed_change(change.to_change().map_err(Error::Unusable)?)?;
            }
            self.steer(&mut actor, Some(tick))?;
            let mut input = actor.act(tick);
            if !brings_outcomes {
                // Each write ends before the next tick, so that a run does not depend on the disk's speed.
                self.session.files().wait();
                self.session.files().tell(&mut input);
            }
            if !recording::is_playable(&input) {
                return Err(Error::Unusable(format!("at tick {tick}, `raw` gives an impossible screen or tick rate")));
            }
            self.session.feed(input)?;
            self.track.tick(&mut self.session)?;
            self.draw()?;
            self.session.take_failures().into_iter().for_each(|message| self.report.fail(tick, None, message));
            self.recorder.follow(&mut self.session);
            if shots.remove(&tick) {
                image::write_png(&self.out.join(format!("tick-{tick:06}.png")), self.renderer.picture())?;
            }
            self.renderer.refuse_fallback()?;
            if open.iter().any(|expectation| expectation.range(last).contains(&tick)) {
                let state = state::to_json(&self.session.save()?)?;
                open.retain(|expectation| {
                    let range = expectation.range(last);
                    let Some(Err(message)) = range.contains(&tick).then(|| expectation.judge(&state)) else {
                        return tick < *range.end();
                    };
                    self.report.fail(tick, Some(&expectation.path), message);
                    false
                });
            }
            if self.session.wants_to_quit() {
                if !open.is_empty() || !shots.is_empty() {
                    self.report.fail(tick, None, "the game quit before the script's last check or shot".into());
                }
                break;
            }
        }
        self.steer(&mut actor, None)
    }

    /// Shows the script's routes where the walker is, before `tick` or at the end of the run.
    fn steer(&mut self, actor: &mut Actor, tick: Option<u64>) -> Result<()> {
        let failures = actor.steer(tick.unwrap_or(u64::MAX), || state::to_json(&self.session.save()?))?;
        let tick = self.report.frames.len().saturating_sub(1) as u64;
        failures.into_iter().for_each(|message| self.report.fail(tick, None, message));
        Ok(())
    }

    fn draw(&mut self) -> Result<()> {
        let (commands, atlas) = self.session.draw()?;
        self.renderer.draw(commands, atlas);
        let picture = self.renderer.picture();
        let hash = hash::bytes(picture.size[0].into(), bytemuck::cast_slice(picture.pixels));
        self.report.frames.push(format!("{hash:016x}"));
        self.report.problems.extend(self.log.problems(&mut self.session));
        Ok(())
    }

    fn finish(self, outcome: Result<()>) -> Result<()> {
        let Self { out, mut session, mut log, mut recorder, track, mut report, .. } = self;
        session.files().finish();
        track.finish()?;
        recorder.finish(&mut session);
        recorder.take_messages().iter().for_each(terminal::say);
        let state = session.save().and_then(|state| state::to_json(&state));
        let tick = report.frames.len() as u64;
        match outcome.and(state.as_ref().map(drop).map_err(Error::clone)) {
            Err(error @ Error::Unusable(_)) => return Err(error),
            Err(error) => {
                log.panicked(tick, &error);
                report.fail(tick, None, error.to_string());
            }
            Ok(()) => {}
        }
        log.stopped(&mut session, json!({ "frames": tick, "passed": report.has_passed() }));
        report.write(&state.unwrap_or_default(), out)
    }
}
