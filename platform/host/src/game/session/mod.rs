//! A running game: its ticks, its state, and the swapping of its code and data.
//!
//! A session is at some tick of its timeline. `ticks` moves it forward as the game is played, `travel` moves it
//! anywhere, `recovery` takes it back from a mistake, and `history` and `insight` are what the debugger sees of it.
//! `start` says how it begins, `loading` gives it new code, `feed` gives it a script's or a recording's input, and
//! `drawing` gets its frames.

mod drawing;
mod feed;
mod history;
mod insight;
mod loading;
mod recovery;
mod start;
mod ticks;
mod travel;

pub(crate) use loading::describe;
pub(crate) use start::Start;

use super::calls::{Answer, Call};
use super::event::EventQueue;
use super::journal::Snapshot;
use super::library::Code;
use super::thread::GameThread;
use super::timeline::{Era, Stretch, Timeline};
use crate::data::Data;
use crate::error::{Error, Result};
use crate::files::Files;
use history::Spacing;
use insight::Insight;
use loading::{character, create, load, scene};
use recovery::Condition;
use rushlight_api::sound::SoundRequest;
use rushlight_api::{Config, Input, Request, WindowSettings};
use rushlight_commands::raw::CommandBuffer;
use std::collections::{BTreeMap, BTreeSet};
use std::mem::discriminant;
use std::ops::Range;
use ticks::Future;

pub(crate) struct Session {
    game: GameThread,
    condition: Condition,
    code: Code,
    config: Config,
    data: Data,
    start: Start,
    tick_rate: u32,
    screen: [u32; 2],
    events: EventQueue,
    files: Files,
    /// What the game found of its files at each tick where it started, so that history restarts it the same way.
    found: BTreeMap<u64, Vec<u8>>,
    window: Option<(WindowSettings, u32)>,

    timeline: Timeline,
    spacing: Spacing,
    /// The tick at which the game's state is.
    position: u64,
    /// The last tick that has a state. The timeline's input goes further if a tick has failed.
    reached: u64,
    /// The position of the last good frame, or of the last jump if that came later.
    drawn: u64,
    /// The era to which the game's state belongs.
    era: Era,
    /// The eras before this one were made by other code or data.
    reload_era: Era,
    future: Future,
    looped: Option<Range<u64>>,
    /// By the developer.
    is_paused: bool,
    /// By a mistake, until there is a fix.
    is_halted: bool,

    state_version: u64,
    wants_drawing: bool,
    commands: CommandBuffer,
    /// The frame before. The two buffers take turns, so comparing them costs no copy.
    earlier: CommandBuffer,
    /// The data that `commands` refer to, if it has been replaced since.
    drawn_with: Option<Data>,
    insight: Insight,
    problems: Vec<String>,
    /// Those of the problems that the game calls failures, each once.
    failures: BTreeSet<String>,
    notes: Vec<String>,
    /// Why edits in history could not be made again. Each cause is a problem only once, not on every lap.
    skipped: BTreeSet<String>,
    /// What the game has asked of the window, the last of each kind.
    requests: Vec<Request>,
    sounds: Vec<SoundRequest>,
    wants_cursor_locked: bool,
    wants_to_quit: bool,
}

impl Session {
    pub(crate) fn start(code: &Code, data: Data, mut start: Start) -> Result<Self> {
        let (mut game, config) = load(code, &start)?;
        let (resumed, recorded) = (start.resume.take(), start.recorded.take());
        let old = recorded.as_ref().map(|stretch| &stretch.start).or(resumed.as_ref());
        let recorded_rate = recorded.as_ref().and_then(|stretch| stretch.inputs.first()).map(Input::tick_rate);
        let tick_rate = start.tick_rate.or(recorded_rate).unwrap_or(config.tick_rate).clamp(1, Config::MAX_TICK_RATE);
        let mut input = old.map_or(Input::new(tick_rate, start.seed), |old| old.input);
        input.set_tick_rate(tick_rate);

        let state = old.map_or_else(Vec::new, |old| old.state.to_vec());
        let mut files = Files::new(start.folders.clone());
        let found = files.read(&config);
        // Only now is an unknown name refused: see `create`.
        scene(&config, &start).and(character(&config, &start))?;
        let answer = game.call(create(&data, &config, &start, state.clone(), &found))?;
        let state = match game.call(Call::Save) {
            // A game that cannot be saved can still be played, and what it was made from will make it again.
            Err(_) if !start.supervised => state,
            saved => saved?.state,
        };
        let first = Snapshot { input, state: state.into() };
        let future = if recorded.is_some() { Future::Recording } else { Future::Discard };
        let (inputs, changes, snapshots) =
            recorded.map(|stretch| (stretch.inputs, stretch.changes, stretch.snapshots)).unwrap_or_default();
        let timeline = Timeline::new(Stretch { start: first, inputs, changes, snapshots });
        let mut session = Self {
            condition: Condition::Sound,
            code: code.clone(),
            screen: config.resolution.size(),
            events: EventQueue::default(),
            found: [(0, found)].into(),
            window: None,
            spacing: Spacing::default(),
            position: input.tick(),
            reached: timeline.end(),
            drawn: input.tick(),
            era: 0,
            reload_era: 0,
            looped: None,
            is_paused: false,
            is_halted: false,
            state_version: 0,
            wants_drawing: false,
            commands: CommandBuffer::default(),
            earlier: CommandBuffer::default(),
            drawn_with: None,
            insight: Insight::new(),
            problems: Vec::new(),
            failures: BTreeSet::new(),
            notes: Vec::new(),
            skipped: BTreeSet::new(),
            requests: Vec::new(),
            sounds: Vec::new(),
            wants_cursor_locked: false,
            wants_to_quit: false,
            game,
            files,
            config,
            data,
            start,
            tick_rate,
            timeline,
            future,
        };
        session.send_settings()?;
        session.carry_out(answer);
        Ok(session)
    }

    /// The code that is running.
    pub(crate) fn code(&self) -> &Code {
        &self.code
    }

    pub(crate) fn data(&self) -> &Data {
        &self.data
    }

    pub(crate) fn config(&self) -> &Config {
        &self.config
    }

    /// The scene in which the game started.
    pub(crate) fn scene(&self) -> &str {
        scene(&self.config, &self.start).unwrap_or_default()
    }

    /// The character that was asked for, or "".
    pub(crate) fn character(&self) -> &str {
        character(&self.config, &self.start).unwrap_or_default()
    }

    /// The number of ticks that lead to the present state. It goes down at a seek, and at the end of a loop.
    pub(crate) fn ticks(&self) -> u64 {
        self.position
    }

    pub(crate) fn tick_rate(&self) -> u32 {
        self.tick_rate
    }

    pub(crate) fn wants_to_quit(&self) -> bool {
        self.wants_to_quit
    }

    /// Whether the game has asked to quit. It then plays on, as if it had not.
    pub(crate) fn take_wish_to_quit(&mut self) -> bool {
        std::mem::take(&mut self.wants_to_quit)
    }

    /// Whether the last tick asked for the lock.
    pub(crate) fn wants_cursor_locked(&self) -> bool {
        self.wants_cursor_locked && !self.is_paused()
    }

    pub(crate) fn files(&mut self) -> &mut Files {
        &mut self.files
    }

    /// Sets what the player's input says of the window from now on.
    pub(crate) fn set_window(&mut self, window: Option<(WindowSettings, u32)>) {
        self.window = window;
    }

    pub(crate) fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    pub(crate) fn take_sounds(&mut self) -> Vec<SoundRequest> {
        std::mem::take(&mut self.sounds)
    }

    pub(crate) fn add_problem(&mut self, problem: String) {
        self.problems.push(problem);
    }

    pub(crate) fn take_problems(&mut self) -> Vec<String> {
        std::mem::take(&mut self.problems)
    }

    pub(crate) fn take_failures(&mut self) -> BTreeSet<String> {
        std::mem::take(&mut self.failures)
    }

    /// How the state has been changed to fit new code, since the last call.
    pub(crate) fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    /// The game's state as CBOR.
    pub(crate) fn save(&mut self) -> Result<Vec<u8>> {
        let saved = self.timeline.snapshots.before(self.position);
        if self.condition == Condition::Lost && saved.tick == self.position {
            return Ok(saved.state());
        }
        if self.game.is_busy() {
            return Err(Error::Stalled { place: None });
        }
        if self.condition == Condition::Lost {
            self.revive()?;
        }
        Ok(self.game.call(Call::Save)?.state)
    }

    fn carry_out(&mut self, answer: Answer) {
        self.problems.extend(answer.problems);
        self.notes.extend(answer.notes);
        self.insight.hear(answer.report, self.position);
        for request in answer.requests {
            match request {
                Request::Sound(sound) => self.sounds.push(sound),
                Request::Write(write) => self.files.write(write, &self.config),
                Request::Complain(file, why) => self.files.complain(file, &why, &self.config),
                Request::Fail(why) => self.problems.extend(self.failures.insert(why.clone()).then_some(why)),
                request => {
                    self.wants_to_quit |= request == Request::Quit;
                    self.requests.retain(|earlier| discriminant(earlier) != discriminant(&request));
                    self.requests.push(request);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests;
#[cfg(test)]
mod travel_tests;
