//! A running game: its ticks, its state, and the swapping of its code and data.

use super::calls::{Answer, Call};
use super::event::{Event, EventQueue};
use super::library::Code;
use super::thread::GameThread;
use crate::Options;
use crate::data::Data;
use crate::error::{Error, Result};
use rushlight_api::{Config, Input, Request, Vec2};
use rushlight_commands::raw::{Atlas, CommandBuffer, MAX_SIDE};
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
}

impl Start {
    /// The start that `options` ask for. A person gets new random numbers on each run; a headless run repeats.
    pub(crate) fn live(options: &Options) -> Self {
        let seed = if options.headless { 0 } else { RandomState::new().hash_one(()) };
        Self { scene: options.scene.clone(), tick_rate: None, seed }
    }
}

pub(crate) struct Session {
    game: GameThread,
    config: Config,
    data: Data,
    start: Start,
    /// The next tick's input, as far as it is known.
    input: Input,
    events: EventQueue,
    commands: CommandBuffer,
    /// The frame before. The two buffers take turns, so comparing them costs no copy.
    earlier: CommandBuffer,
    problems: Vec<String>,
    /// What the game has asked of the window, the last of each kind.
    requests: Vec<Request>,
    wants_cursor_locked: bool,
    wants_to_quit: bool,
}

impl Session {
    pub(crate) fn start(code: &Code, data: Data, start: Start) -> Result<Self> {
        let (game, config) = load(code)?;
        let answer = game.call(create(&data, scene(&config, &start)?, Vec::new()))?;
        let mut session = Self {
            input: Input::new(start.tick_rate.unwrap_or(config.tick_rate), start.seed),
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

    pub(crate) fn config(&self) -> &Config {
        &self.config
    }

    /// The scene in which the game started.
    pub(crate) fn scene(&self) -> &str {
        scene(&self.config, &self.start).unwrap_or_default()
    }

    /// The number of ticks run so far.
    pub(crate) fn ticks(&self) -> u64 {
        self.input.tick()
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
            self.events.fill(&mut self.input);
            // Waking the game's thread costs more than a quiet tick, so those with no events go in one trip.
            let count = if self.events.is_empty() { end - self.ticks() } else { 1 };
            let mut answer = self.game.exchange(Call::Update(self.input, count))?;
            (0..answer.ticks).for_each(|_| self.input.advance());
            let error = answer.error.take();
            self.wants_cursor_locked = answer.requests.contains(&Request::LockCursor);
            self.carry_out(answer);
            error.map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    /// Has the game draw its state, and returns all that a back end needs.
    pub(crate) fn draw(&mut self) -> Result<(&CommandBuffer, Atlas<'_>)> {
        let size = [self.input.screen().x as u32, self.input.screen().y as u32];
        let mut answer = self.game.call(Call::Draw(size, std::mem::take(&mut self.earlier)))?;
        self.earlier = std::mem::replace(&mut self.commands, answer.commands.take().unwrap_or_default());
        self.carry_out(answer);
        Ok(self.last_frame())
    }

    /// What [`draw`](Self::draw) last returned.
    pub(crate) fn last_frame(&self) -> (&CommandBuffer, Atlas<'_>) {
        (&self.commands, self.data.assets().art().atlas)
    }

    /// Whether the last two frames' commands differ.
    pub(crate) fn picture_changed(&self) -> bool {
        self.commands != self.earlier
    }

    /// The game's state as CBOR.
    pub(crate) fn save(&mut self) -> Result<Vec<u8>> {
        Ok(self.game.call(Call::Save)?.state)
    }

    /// Swaps in `code` and `data`, going on from `state`, or starting afresh without one.
    ///
    /// The new game is made whole before the old one is touched, so after an error the old one runs on.
    pub(crate) fn replace(&mut self, code: &Code, data: &Data, state: Option<Vec<u8>>) -> Result<()> {
        let (game, config) = load(code)?;
        // The starting scene may since have been renamed, which is no reason to refuse the code.
        let scene = scene(&config, &self.start).or_else(|_| scene(&config, &Start::default()))?;
        let is_fresh = state.is_none();
        let answer = game.call(create(data, scene, state.unwrap_or_default()))?;
        if is_fresh {
            // The press that made the old game panic is not meant for the new one.
            self.input.advance();
        }
        self.input.set_tick_rate(self.start.tick_rate.unwrap_or(config.tick_rate));
        (self.game, self.config, self.data) = (game, config, data.clone());
        self.carry_out(answer);
        Ok(())
    }

    fn carry_out(&mut self, answer: Answer) {
        self.problems.extend(answer.problems);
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
fn load(code: &Code) -> Result<(GameThread, Config)> {
    let game = GameThread::spawn(code)?;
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
