//! A game with no window, which is given its states and its input.

use super::format::{Step, inflate};
use crate::data::Data;
use crate::display::{Picture, Renderer};
use crate::error::{Error, Result};
use crate::game::change::Change;
use crate::game::journal::Snapshot;
use crate::game::library::Code;
use crate::game::session::{Session, Start};
use crate::terminal;
use rushlight_api::Input;
use std::collections::BTreeSet;
use std::ops::Range;

pub(crate) struct Playback {
    pub session: Session,
    code: Code,
    data: Data,
    /// Why changes have been skipped. Each cause is told once.
    skipped: BTreeSet<String>,
}

impl Playback {
    /// Starts from `snapshot`, or else in the game's first scene. A crash or an endless loop is an error like a panic.
    pub(crate) fn start(code: Code, data: Data, snapshot: Option<Snapshot>) -> Result<Self> {
        let start = Start { resume: snapshot, supervised: true, ..Start::default() };
        Ok(Self { session: Session::start(&code, data.clone(), start)?, code, data, skipped: BTreeSet::new() })
    }

    pub(crate) fn take(&mut self, step: &Step) -> Result<()> {
        match *step {
            Step::Start { input, state, .. } => {
                let snapshot = Snapshot { input, state: unpack(state)?.into() };
                self.session = Self::start(self.code.clone(), self.data.clone(), Some(snapshot))?.session;
                Ok(())
            }
            Step::Change(change) => self.change(change).map(drop),
            Step::Keyframe(_) => Ok(()),
            Step::Tick { input, .. } => self.feed(input),
        }
    }

    /// Runs one tick.
    pub(super) fn feed(&mut self, input: Input) -> Result<()> {
        // Nobody plays them, and they would pile up for as long as the recording lasts.
        self.session.take_sounds();
        self.session.feed(input)
    }

    /// Makes `change` if today's code has a place for it, and returns whether it did.
    pub(crate) fn change(&mut self, change: &Change) -> Result<bool> {
        match self.session.feed_change(change.clone()) {
            Err(cause @ (Error::State(_) | Error::Unusable(_))) => {
                if self.skipped.insert(cause.to_string()) {
                    terminal::say(format_args!(
                        "the change at tick {} is skipped, because {cause}",
                        self.session.ticks()
                    ));
                }
                Ok(false)
            }
            outcome => outcome.map(|()| true),
        }
    }

    /// The tweaks in force.
    pub(crate) fn tweaks(&self) -> impl Iterator<Item = Change> {
        self.session.settings().overrides.iter().map(|(&id, &value)| Change::Tweak { id, value: Some(value) })
    }

    pub(crate) fn picture<'a>(&mut self, renderer: &'a mut Renderer) -> Result<Picture<'a>> {
        let (commands, atlas) = self.session.draw()?;
        renderer.draw(commands, atlas);
        renderer.refuse_fallback()?;
        Ok(renderer.picture())
    }
}

/// Shows how far `tick` is through `ticks`, or on the way to them.
pub(crate) fn show_progress(label: &str, tick: u64, ticks: &Range<u64>) {
    match tick.checked_sub(ticks.start) {
        Some(done) => terminal::progress(label, done as u32, (ticks.end - ticks.start) as u32),
        None => terminal::progress("seeking", tick as u32, ticks.start as u32),
    }
}

/// A state from a recording.
pub(crate) fn unpack(state: &[u8]) -> Result<Vec<u8>> {
    let damaged = || Error::Unusable("a state in the recording is damaged or too large; get another copy".into());
    inflate(state).ok_or_else(damaged)
}
