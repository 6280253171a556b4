//! Making a game from its code and data, at the start and at each reload.

use super::recovery::Condition;
use super::{Session, Start};
use crate::data::Data;
use crate::error::{Error, Result};
use crate::game::calls::Call;
use crate::game::change::Change;
use crate::game::library::Code;
use crate::game::thread::GameThread;
use crate::game::timeline::MarkKind;
use rushlight_api::Config;
use rushlight_api::files::File;
use rushlight_commands::raw::MAX_SIDE;

impl Session {
    /// Swaps in `code` and `data`, going on from `state`, or starting afresh without one. A loop that is playing
    /// starts over instead, since the new code may part from the old at any tick of it.
    ///
    /// The new game is made whole before the old one is touched, so after an error the old one runs on.
    pub(crate) fn replace(&mut self, code: &Code, data: &Data, state: Option<Vec<u8>>) -> Result<()> {
        let (mut game, config) = load(code, &self.start)?;
        let is_fresh = state.is_none();
        let (tick, state) = match self.looped.as_ref().filter(|_| !is_fresh && !self.is_paused) {
            Some(looped) => (looped.start, self.timeline.snapshots.before(looped.start).state()),
            None => (self.position, state.unwrap_or_default()),
        };
        let found = if is_fresh { self.files.read(&config) } else { Vec::new() };
        let answer = game.call(create(data, &config, &self.start, state, &found))?;
        let state = game.call(Call::Save)?.state;

        if let Err(error) = std::mem::replace(&mut self.game, game).close() {
            self.problems.push(format!("while the old state was dropped, {error}"));
        }
        self.drawn_with.get_or_insert(std::mem::replace(&mut self.data, data.clone()));
        self.tick_rate = self.start.tick_rate.unwrap_or(config.tick_rate);
        (self.code, self.config, self.condition, self.is_halted) = (code.clone(), config, Condition::Sound, false);
        self.jump_to(tick);
        if is_fresh {
            // The press that made the old game panic is not meant for the new one.
            self.drop_future();
            self.timeline.add(tick, Change::Restart);
            self.found.retain(|&earlier, _| earlier < tick);
            self.found.insert(tick, found);
            self.is_paused = false;
        }
        self.timeline.mark(tick, if is_fresh { MarkKind::Restart } else { MarkKind::Reload });
        self.timeline.revision += 1;
        self.begin_era(&state);
        self.reload_era = self.era;
        self.carry_out(answer);
        self.carry_over_tweaks()
    }
}

/// The starting scene or character may since have been renamed, which is no reason to refuse new code.
pub(super) fn create(data: &Data, config: &Config, start: &Start, state: Vec<u8>, found: &[u8]) -> Call {
    let scene = scene(config, start).or_else(|_| scene(config, &Start::default())).unwrap_or_default();
    let character = character(config, start).unwrap_or_default();
    let files = if state.is_empty() { found.into() } else { Vec::new() };
    Call::Create { data: data.clone(), scene: scene.into(), character: character.into(), state, files }
}

/// What `code` declares, without starting a game.
pub(crate) fn describe(code: &Code) -> Result<Config> {
    load(code, &Start { supervised: true, ..Start::default() }).map(|(_, config)| config)
}

/// Starts a thread for `code`, and checks what the game declares.
pub(super) fn load(code: &Code, start: &Start) -> Result<(GameThread, Config)> {
    let mut game = GameThread::spawn(code, start.supervised)?;
    let config = game.call(Call::Describe)?.config.unwrap_or_default();
    let (rate, [width, height]) = (config.tick_rate, config.resolution.size());
    let wrong = if !(1..=Config::MAX_TICK_RATE).contains(&rate) {
        format!("a tick rate of {rate}; use 1 to {}", Config::MAX_TICK_RATE)
    } else if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        format!("a resolution of {width}x{height}; use 1 to {MAX_SIDE} pixels a side")
    } else if let Some((file, limit)) = config.files.iter().find(|(_, limit)| **limit > File::MAX_LIMIT) {
        format!("a limit of {limit} bytes for {}; use at most {}", file.name(), File::MAX_LIMIT)
    } else {
        return Ok((game, config));
    };
    Err(Error::Unusable(format!("the game's `config` asks for {wrong}")))
}

pub(super) fn scene<'a>(config: &'a Config, start: &Start) -> Result<&'a str> {
    let Some(wanted) = &start.scene else { return Ok(config.scenes.first().map_or("", String::as_str)) };
    choose("scene", &config.scenes, wanted)
}

pub(super) fn character<'a>(config: &'a Config, start: &Start) -> Result<&'a str> {
    start.character.as_ref().map_or(Ok(""), |wanted| choose("character", &config.characters, wanted))
}

/// The one of `names` that is `wanted`, in any letter case.
fn choose<'a>(kind: &str, names: &'a [String], wanted: &str) -> Result<&'a str> {
    let loosely = || names.iter().find(|name| name.to_lowercase() == wanted.trim().to_lowercase());
    names.iter().find(|name| *name == wanted).or_else(loosely).map(String::as_str).ok_or_else(|| {
        Error::Unusable(match names {
            [] => format!("there is no {kind} {wanted:?}; this game declares no {kind}s, so leave it out"),
            _ => format!("there is no {kind} {wanted:?}; choose from: {}", names.join(", ")),
        })
    })
}
