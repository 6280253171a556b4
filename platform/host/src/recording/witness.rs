//! Works out a recording's checks, by playing it again on a thread of its own.
//!
//! So the game that is being played pays for no saving or hashing, and history that was kept without checks can be
//! given them. The keyframes come from the real run, so a game that plays differently the second time is found out.

use super::batch::Batch;
use super::format::Output;
use super::{Playback, picture_check, state_check};
use crate::Options;
use crate::display::Renderer;
use crate::error::{Error, Result};
use crate::game::library::Code;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::Receiver;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

/// How long someone who has closed the window is kept waiting for checks.
const PATIENCE: Duration = Duration::from_secs(5);

/// Checks are written when there are this many ticks of them.
const RUN: u64 = 240;

/// What a recorder and its witnesses know of each other.
#[derive(Default)]
pub(super) struct Backlog {
    /// When the checks were first waited for. From then on only a few pictures are checked, since they take longest.
    pub hurry: OnceLock<Instant>,
    /// How many ticks have been written, and how many of those have been played again.
    pub written: AtomicU32,
    pub checked: AtomicU32,
}

pub(super) struct Witness {
    output: Output,
    backlog: Arc<Backlog>,
    /// Whether to check few pictures from the start.
    is_brief: bool,
    part: u64,
    /// Checks not yet written, and the tick of the first.
    states: (u64, Vec<u8>),
    pictures: (u64, Vec<u8>),
}

impl Witness {
    pub(super) fn new(output: Output, backlog: Arc<Backlog>, is_brief: bool) -> Self {
        Self { output, backlog, is_brief, part: 0, states: Default::default(), pictures: Default::default() }
    }

    /// Checks each batch, which comes with the number of its part in the file.
    pub(super) fn run(mut self, batches: Receiver<(u64, Batch)>) {
        crate::profile::ignore_this_thread();
        let Ok(mut renderer) = Renderer::new(&Options::default()) else { return };
        let mut playback = None;
        for (part, mut batch) in batches {
            if self.is_too_late() {
                break;
            }
            if let Some(start) = batch.start.take() {
                self.write();
                // A library of its own, so that the two games share no statics.
                let code = start.code.file().and_then(|path| Code::open(path).ok());
                playback = Playback::start(code.unwrap_or(start.code), start.data, Some(start.snapshot)).ok();
                self.part = part;
            }
            // After a mistake, the rest of the part has no checks. The recording is still good, and shows the mistake.
            playback = playback.and_then(|mut game| self.check(&batch, &mut game, &mut renderer).ok().map(|()| game));
        }
        self.write();
    }

    fn check(&mut self, batch: &Batch, playback: &mut Playback, renderer: &mut Renderer) -> Result<()> {
        let mut changes = batch.changes.iter().peekable();
        for &input in batch.inputs.iter().take_while(|input| input.tick() < batch.completed) {
            let tick = input.tick();
            while let Some((_, change)) = changes.next_if(|(at, _)| *at <= tick) {
                playback.session.change(change.clone())?;
            }
            playback.feed(input)?;
            let state = state_check::of(&playback.session.save()?);

            let is_sample = tick % 600 < 10 || (batch.is_last && tick + 60 >= batch.completed);
            let is_drawn = is_sample || !(self.is_brief || self.backlog.hurry.get().is_some());
            let picture = is_drawn.then(|| playback.picture(renderer).map(|picture| picture_check::of(picture, tick)));
            let is_next = |(first, checks): &(u64, Vec<u8>), size| first + (checks.len() / size) as u64 == tick;
            if tick >= self.states.0 + RUN
                || !is_next(&self.states, size_of_val(&state))
                || is_drawn && !is_next(&self.pictures, size_of::<picture_check::PictureCheck>())
            {
                self.write();
                (self.states.0, self.pictures.0) = (tick, tick);
            }
            self.states.1.extend(state);
            self.pictures.1.extend(picture.transpose()?.into_iter().flatten());
            self.backlog.checked.fetch_add(1, Ordering::Relaxed);
            if self.is_too_late() {
                return Err(Error::Failed("there was no time for more checks".into()));
            }
        }
        Ok(())
    }

    fn is_too_late(&self) -> bool {
        self.backlog.hurry.get().is_some_and(|since| since.elapsed() > PATIENCE)
    }

    /// If the disk is full, the file merely has fewer checks, as `replay --check` will say.
    fn write(&mut self) {
        let [states, pictures] = [&mut self.states, &mut self.pictures].map(std::mem::take);
        if !states.1.is_empty() {
            let _ = self.output.state_checks(self.part, states.0, &states.1);
        }
        if !pictures.1.is_empty() {
            let _ = self.output.picture_checks(self.part, pictures.0, &pictures.1);
        }
    }
}
