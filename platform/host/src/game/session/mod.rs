//! A running game: its ticks, its state, and the swapping of its code and data.
//!
//! A session is at some tick of its timeline. `ticks` moves it forward as the game is played, `travel` moves it
//! anywhere, `recovery` takes it back from a mistake, and `history` and `insight` are what the debugger sees of it.

mod feed;
mod history;
mod insight;
mod recovery;
mod ticks;
mod travel;

use super::calls::{Answer, Call};
use super::change::Change;
use super::event::EventQueue;
use super::journal::Snapshot;
use super::library::Code;
use super::thread::GameThread;
use super::timeline::{Era, MarkKind, Stretch, Timeline};
use crate::Options;
use crate::data::Data;
use crate::error::{Error, Result};
use history::Spacing;
use insight::Insight;
use recovery::Condition;
use rushlight_api::{Config, Input, Request};
use rushlight_commands::raw::{Atlas, CommandBuffer, MAX_SIDE};
use std::hash::{BuildHasher, RandomState};
use std::mem::discriminant;
use std::ops::Range;
use ticks::Future;

/// How a session begins.
#[derive(Clone, Debug, Default)]
pub(crate) struct Start {
    /// The scene, rather than the game's first.
    pub scene: Option<String>,
    /// The tick rate, rather than the game's own.
    pub tick_rate: Option<u32>,
    /// The seed of the random numbers in the input.
    pub seed: u64,
    /// Whether to outlive the game's crashes and endless loops, as well as its panics.
    pub supervised: bool,
    /// An earlier run to go on with, rather than a new game. It brings its own seed.
    pub resume: Option<Snapshot>,
    /// History to start from and play, with its own input. The session pauses at its end.
    pub recorded: Option<Stretch>,
}

impl Start {
    /// The start that `options` ask for. A person gets new random numbers on each run; a headless run repeats.
    pub(crate) fn live(options: &Options) -> Self {
        let seed = if options.headless { 0 } else { RandomState::new().hash_one(()) };
        Self { scene: options.scene.clone(), seed, ..Self::default() }
    }
}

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
    notes: Vec<String>,
    /// What the game has asked of the window, the last of each kind.
    requests: Vec<Request>,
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
        let answer = game.call(create(&data, scene(&config, &start)?, state.clone()))?;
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
            notes: Vec::new(),
            requests: Vec::new(),
            wants_cursor_locked: false,
            wants_to_quit: false,
            game,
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

    /// Whether the last tick asked for the lock.
    pub(crate) fn wants_cursor_locked(&self) -> bool {
        self.wants_cursor_locked && !self.is_paused()
    }

    pub(crate) fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    pub(crate) fn take_problems(&mut self) -> Vec<String> {
        std::mem::take(&mut self.problems)
    }

    /// How the state has been changed to fit new code, since the last call.
    pub(crate) fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    pub(crate) fn set_screen(&mut self, screen: [u32; 2]) {
        self.wants_drawing |= std::mem::replace(&mut self.screen, screen) != screen && !self.is_halted;
    }

    /// Whether anything has happened since the last [`draw`](Self::draw) that it might show.
    pub(crate) fn wants_drawing(&self) -> bool {
        self.wants_drawing && !self.game.is_busy()
    }

    /// Has the game draw its state, and returns all that a back end needs.
    pub(crate) fn draw(&mut self) -> Result<(&CommandBuffer, Atlas<'_>)> {
        let revived = self.revive();
        self.wants_drawing = false;
        revived?;
        let last = self.inputs(self.position.saturating_sub(1)..self.position).next();
        let recorded = last.filter(|_| self.future == Future::Recording).map(|input| input.screen());
        let size = recorded.map_or(self.screen, |size| [size.x, size.y].map(|side| (side as u32).clamp(1, MAX_SIDE)));
        let (scope, buffer) = (crate::profile::scope("draw"), std::mem::take(&mut self.earlier));
        let answer = self.ask(Condition::Drawing, Call::Draw(size, buffer))?;
        drop(scope);
        self.finish_drawing(answer)?;
        // Only a state that has been drawn is trusted.
        self.snapshot_if_due()?;
        Ok(self.last_frame())
    }

    fn finish_drawing(&mut self, answer: Answer) -> Result<()> {
        let mut answer = answer.checked().inspect_err(|error| self.mark_mistake(error))?;
        (self.condition, self.drawn) = (Condition::Sound, self.position);
        self.earlier = std::mem::replace(&mut self.commands, answer.commands.take().unwrap_or_default());
        self.drawn_with = None;
        self.insight.hear_drawing(&mut answer.report);
        self.carry_out(answer);
        Ok(())
    }

    /// What [`draw`](Self::draw) last returned.
    pub(crate) fn last_frame(&self) -> (&CommandBuffer, Atlas<'_>) {
        (&self.commands, self.drawn_with.as_ref().unwrap_or(&self.data).assets().art().atlas)
    }

    /// Whether the last two frames' commands differ.
    pub(crate) fn picture_changed(&self) -> bool {
        self.commands != self.earlier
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
        let answer = game.call(create(data, surviving_scene(&config, &self.start), state))?;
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
            self.is_paused = false;
        }
        self.timeline.mark(tick, if is_fresh { MarkKind::Restart } else { MarkKind::Reload });
        self.timeline.revision += 1;
        self.begin_era(&state);
        self.reload_era = self.era;
        self.carry_out(answer);
        self.carry_over_tweaks()
    }

    fn carry_out(&mut self, answer: Answer) {
        self.problems.extend(answer.problems);
        self.notes.extend(answer.notes);
        self.insight.hear(answer.report, self.position);
        for request in answer.requests {
            self.wants_to_quit |= request == Request::Quit;
            self.requests.retain(|earlier| discriminant(earlier) != discriminant(&request));
            self.requests.push(request);
        }
    }
}

fn create(data: &Data, scene: &str, state: Vec<u8>) -> Call {
    Call::Create { data: data.clone(), scene: scene.into(), state }
}

/// Starts a thread for `code`, and checks what the game declares.
fn load(code: &Code, start: &Start) -> Result<(GameThread, Config)> {
    let mut game = GameThread::spawn(code, start.supervised)?;
    let config = game.call(Call::Describe)?.config.unwrap_or_default();
    let (rate, [width, height]) = (config.tick_rate, config.resolution.size());
    let wrong = if !(1..=Config::MAX_TICK_RATE).contains(&rate) {
        format!("a tick rate of {rate}; use 1 to {}", Config::MAX_TICK_RATE)
    } else if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        format!("a resolution of {width}x{height}; use 1 to {MAX_SIDE} pixels a side")
    } else {
        return Ok((game, config));
    };
    Err(Error::Unusable(format!("the game's `config` asks for {wrong}")))
}

fn scene<'a>(config: &'a Config, start: &Start) -> Result<&'a str> {
    let Some(wanted) = &start.scene else { return Ok(config.scenes.first().map_or("", String::as_str)) };
    config.scenes.iter().find(|scene| *scene == wanted).map(String::as_str).ok_or_else(|| {
        Error::Unusable(match config.scenes.as_slice() {
            [] => format!("there is no scene {wanted:?}; this game declares no scenes, so leave it out"),
            scenes => format!("there is no scene {wanted:?}; choose from: {}", scenes.join(", ")),
        })
    })
}

/// The starting scene may since have been renamed, which is no reason to refuse new code.
fn surviving_scene<'a>(config: &'a Config, start: &Start) -> &'a str {
    scene(config, start).or_else(|_| scene(config, &Start::default())).unwrap_or_default()
}

#[cfg(test)]
mod tests;
#[cfg(test)]
mod travel_tests;
