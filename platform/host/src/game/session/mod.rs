//! A running game: its ticks, its state, and the swapping of its code and data.

mod recovery;

use super::calls::{Answer, Call};
use super::event::{Event, EventQueue};
use super::journal::Snapshot;
use super::library::Code;
use super::thread::GameThread;
use crate::Options;
use crate::data::Data;
use crate::error::{Error, Result};
use recovery::History;
use rushlight_api::{Config, Input, Request, Vec2};
use rushlight_commands::raw::{Atlas, CommandBuffer, MAX_SIDE};
use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::mem::discriminant;

/// How a session begins.
#[derive(Clone, Debug, Default)]
pub(crate) struct Start {
    /// The scene, rather than the game's first.
    pub scene: Option<String>,
    /// The tick rate, rather than the game's own.
    pub tick_rate: Option<u32>,
    /// The seed of the random numbers in the input.
    pub seed: u64,
    /// Whether to outlive the game's mistakes, and keep what it takes to [`rewind`](Session::rewind) after one.
    pub supervised: bool,
    /// An earlier run to go on with, rather than a new game. It brings its own seed.
    pub resume: Option<Snapshot>,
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
    code: Code,
    config: Config,
    data: Data,
    start: Start,
    /// The next tick's input, as far as it is known.
    input: Input,
    /// Inputs that come before that one: of a tick that is running or has failed, and of those taken back.
    unfinished: VecDeque<Input>,
    /// Only a supervised session has one.
    history: Option<History>,
    events: EventQueue,
    commands: CommandBuffer,
    /// The frame before. The two buffers take turns, so comparing them costs no copy.
    earlier: CommandBuffer,
    /// The data that `commands` refer to, if it has been replaced since.
    drawn_with: Option<Data>,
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
        let resumed = start.resume.take();
        let (mut input, state) =
            resumed.map_or((Input::new(1, start.seed), Vec::new()), |old| (old.input, old.state.to_vec()));
        // What was held down in an earlier run is not now.
        input.set_focus(false);
        input.set_focus(true);
        input.set_tick_rate(start.tick_rate.unwrap_or(config.tick_rate));
        let answer = game.call(create(&data, scene(&config, &start)?, state))?;
        let mut session = Self {
            history: first_history(&mut game, &start, input)?,
            input,
            unfinished: VecDeque::new(),
            code: code.clone(),
            drawn_with: None,
            notes: Vec::new(),
            events: EventQueue::default(),
            commands: CommandBuffer::default(),
            earlier: CommandBuffer::default(),
            problems: Vec::new(),
            requests: Vec::new(),
            wants_cursor_locked: false,
            wants_to_quit: false,
            game,
            config,
            data,
            start,
        };
        session.set_screen(session.config.resolution.size());
        session.carry_out(answer);
        Ok(session)
    }

    /// The code that is running.
    pub(crate) fn code(&self) -> &Code {
        &self.code
    }

    pub(crate) fn config(&self) -> &Config {
        &self.config
    }

    /// The scene in which the game started.
    pub(crate) fn scene(&self) -> &str {
        scene(&self.config, &self.start).unwrap_or_default()
    }

    /// The number of ticks run so far.
    pub(crate) fn ticks(&self) -> u64 {
        self.unfinished.front().unwrap_or(&self.input).tick()
    }

    pub(crate) fn tick_rate(&self) -> u32 {
        self.input.tick_rate()
    }

    pub(crate) fn wants_to_quit(&self) -> bool {
        self.wants_to_quit
    }

    /// Whether the last tick asked for the lock.
    pub(crate) fn wants_cursor_locked(&self) -> bool {
        self.wants_cursor_locked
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

    /// Queues an event for the next tick.
    pub(crate) fn send(&mut self, event: Event) {
        self.events.push(event);
    }

    pub(crate) fn set_screen(&mut self, [width, height]: [u32; 2]) {
        self.input.set_screen(Vec2::new(width as f32, height as f32));
    }

    /// Runs one tick. After a panic the tick does not count, and the state must be replaced.
    pub(crate) fn tick(&mut self) -> Result<()> {
        self.run(1)
    }

    /// Runs `count` ticks, or fewer if the game quits or panics.
    pub(crate) fn run(&mut self, count: u64) -> Result<()> {
        let end = self.ticks() + count;
        while self.ticks() < end && !self.wants_to_quit {
            if self.history.is_some() {
                self.supervise_tick()?;
                continue;
            }
            self.events.fill(&mut self.input);
            // Waking the game's thread costs more than a quiet tick, so those with no events go in one trip.
            let count = if self.events.is_empty() { end - self.ticks() } else { 1 };
            let mut answer = self.ask(Call::Update(self.input, count))?;
            (0..answer.ticks).for_each(|_| self.input.advance());
            let error = answer.error.take();
            self.carry_out_tick(answer);
            error.map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    /// Has the game draw its state, and returns all that a back end needs.
    pub(crate) fn draw(&mut self) -> Result<(&CommandBuffer, Atlas<'_>)> {
        let size = [self.input.screen().x as u32, self.input.screen().y as u32];
        if let Some(history) = &mut self.history {
            history.is_drawing = true;
        }
        let buffer = std::mem::take(&mut self.earlier);
        let answer = self.ask(Call::Draw(size, buffer))?;
        self.finish_drawing(answer)?;
        Ok(self.last_frame())
    }

    fn finish_drawing(&mut self, answer: Answer) -> Result<()> {
        let (mut answer, ticks) = (answer.checked()?, self.ticks());
        if let Some(history) = &mut self.history {
            (history.drawn, history.is_drawing) = (ticks, false);
        }
        self.earlier = std::mem::replace(&mut self.commands, answer.commands.take().unwrap_or_default());
        self.drawn_with = None;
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
        let rewound = self.history.as_ref().and_then(History::rewound_state);
        rewound.map_or_else(|| Ok(self.game.call(Call::Save)?.state), Ok)
    }

    /// Swaps in `code` and `data`, going on from `state`, or starting afresh without one.
    ///
    /// The new game is made whole before the old one is touched, so after an error the old one runs on.
    pub(crate) fn replace(&mut self, code: &Code, data: &Data, state: Option<Vec<u8>>) -> Result<()> {
        let (mut game, config) = load(code, &self.start)?;
        // The starting scene may since have been renamed, which is no reason to refuse the code.
        let scene = scene(&config, &self.start).or_else(|_| scene(&config, &Start::default()))?;
        let is_fresh = state.is_none();
        let answer = game.call(create(data, scene, state.unwrap_or_default()))?;
        let (mut input, mut unfinished) = (self.input, self.unfinished.clone());
        if is_fresh {
            // The press that made the old game panic is not meant for the new one.
            unfinished.clear();
        }
        let tick_rate = self.start.tick_rate.unwrap_or(config.tick_rate);
        unfinished.iter_mut().chain([&mut input]).for_each(|input| input.set_tick_rate(tick_rate));
        self.history = first_history(&mut game, &self.start, *unfinished.front().unwrap_or(&input))?;

        if let Err(error) = std::mem::replace(&mut self.game, game).close() {
            self.problems.push(format!("while the old state was dropped, {error}"));
        }
        self.drawn_with.get_or_insert(std::mem::replace(&mut self.data, data.clone()));
        (self.code, self.config, self.input, self.unfinished) = (code.clone(), config, input, unfinished);
        self.carry_out(answer);
        Ok(())
    }

    fn next_input(&self) -> Input {
        *self.unfinished.front().unwrap_or(&self.input)
    }

    fn carry_out_tick(&mut self, answer: Answer) {
        self.wants_cursor_locked = answer.requests.contains(&Request::LockCursor);
        self.carry_out(answer);
    }

    fn carry_out(&mut self, answer: Answer) {
        self.problems.extend(answer.problems);
        self.notes.extend(answer.notes);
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

/// Takes the first snapshot of a game that has just been made, if it is supervised.
fn first_history(game: &mut GameThread, start: &Start, input: Input) -> Result<Option<History>> {
    start.supervised.then(|| Ok(History::new(input, game.call(Call::Save)?.state))).transpose()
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

#[cfg(test)]
mod tests;
