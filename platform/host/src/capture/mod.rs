//! `rushlight capture`: plays a script without a window, checks it, and writes what happened.

mod actor;
mod check;
mod script;

use crate::display::Renderer;
use crate::error::{Error, Result};
use crate::game::session::{Session, Start};
use crate::game::source::{self, BuiltIn};
use crate::game::state;
use crate::log::Log;
use crate::{Options, image, terminal};
use actor::Actor;
use rushlight_commands::raw::hash;
use script::Script;
use serde::Serialize;
use serde_json::json;
use std::collections::BTreeSet;
use std::path::Path;

const REPORT_VERSION: u32 = 1;

#[derive(Default, Serialize)]
struct Report {
    version: u32,
    passed: bool,
    failures: Vec<Failure>,
    problems: Vec<String>,
    frames: Vec<String>,
}

#[derive(Serialize)]
struct Failure {
    tick: u64,
    path: Option<String>,
    message: String,
}

/// Plays the script at `path` on the game in [`Options::game`], or else `built_in`, and writes the shots,
/// `state.json` and `report.json` into the folder `out`.
///
/// # Errors
/// [`Error::Failed`] if an expectation is not met or the game panics; the files are still written. Otherwise, if the
/// script, the game, the back end or `out` cannot be used.
pub fn capture(path: &Path, out: &Path, options: &Options, built_in: &BuiltIn) -> Result<()> {
    let script = Script::read(path)?;
    let (mut renderer, mut log) = (Renderer::new(options)?, Log::open(options)?);
    // A check must not pass on the wrong back end.
    renderer.refuse_fallback()?;
    let (code, data) = source::load(options.game.as_deref(), built_in)?;
    let scene = options.scene.clone().or(script.scene.clone());
    let session = Session::start(
        &code,
        data,
        Start { scene, tick_rate: script.tick_rate, seed: script.seed, ..Start::default() },
    )
    .inspect_err(|error| log.panicked(0, error))?;
    std::fs::create_dir_all(out).map_err(|error| Error::write(out, error))?;

    log.started(&session);
    let mut run = Run { script: &script, out, session, renderer, log, report: Report::default() };
    let outcome = run.play();
    run.finish(outcome)
}

struct Run<'a> {
    script: &'a Script,
    out: &'a Path,
    session: Session,
    renderer: Renderer,
    log: Log,
    report: Report,
}

impl Run<'_> {
    fn play(&mut self) -> Result<()> {
        let last = self.script.ticks - 1;
        let mut actor = Actor::new(&self.script.input);
        let mut shots: BTreeSet<u64> = self.script.shots.iter().copied().collect();
        // Each expectation is dropped after its first failure, so that one mistake makes one line.
        let mut open: Vec<_> = self.script.expect.iter().collect();

        for tick in 0..=last {
            actor.events(tick).into_iter().for_each(|event| self.session.send(event));
            self.session.tick()?;
            self.draw()?;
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
                    self.report.failures.push(Failure { tick, path: Some(expectation.path.clone()), message });
                    false
                });
            }
            if self.session.wants_to_quit() {
                if !open.is_empty() || !shots.is_empty() {
                    let message = "the game quit before the script's last check or shot".into();
                    self.report.failures.push(Failure { tick, path: None, message });
                }
                break;
            }
        }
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
        let Self { out, mut session, mut log, mut report, .. } = self;
        let state = session.save().and_then(|state| state::to_json(&state));
        let tick = report.frames.len() as u64;
        match outcome.and(state.as_ref().map(drop).map_err(Error::clone)) {
            Err(error @ Error::Unusable(_)) => return Err(error),
            Err(error) => {
                log.panicked(tick, &error);
                report.failures.push(Failure { tick, path: None, message: error.to_string() });
            }
            Ok(()) => {}
        }
        (report.version, report.passed) = (REPORT_VERSION, report.failures.is_empty());
        log.stopped(&mut session, json!({ "frames": tick, "passed": report.passed }));
        write_json(&out.join("state.json"), &state.unwrap_or_default())?;
        let path = out.join("report.json");
        write_json(&path, &report)?;

        for Failure { tick, message, .. } in &report.failures {
            terminal::say(format_args!("tick {tick}: {message}"));
        }
        if report.passed { Ok(()) } else { Err(Error::Failed(format!("the capture failed; see {}", path.display()))) }
    }
}

fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    let text = serde_json::to_string_pretty(value).map_err(|error| Error::write(path, error))?;
    std::fs::write(path, text + "\n").map_err(|error| Error::write(path, error))
}
