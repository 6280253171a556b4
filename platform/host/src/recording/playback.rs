//! A game with no window, which is given its states and its input.

use super::format::{Step, inflate};
use crate::data::Data;
use crate::display::{Picture, Renderer};
use crate::error::{Error, Result};
use crate::game::change::Change;
use crate::game::journal::Snapshot;
use crate::game::library::Code;
use crate::game::session::{Session, Start};

pub(crate) struct Playback {
    pub session: Session,
    code: Code,
    data: Data,
}

impl Playback {
    /// Starts from `snapshot`, or else in the game's first scene. A crash or an endless loop is an error like a panic.
    pub(crate) fn start(code: Code, data: Data, snapshot: Option<Snapshot>) -> Result<Self> {
        let start = Start { resume: snapshot, supervised: true, ..Start::default() };
        Ok(Self { session: Session::start(&code, data.clone(), start)?, code, data })
    }

    pub(crate) fn take(&mut self, step: &Step) -> Result<()> {
        match *step {
            Step::Start { input, state, .. } => {
                let snapshot = Snapshot { input, state: unpack(state)?.into() };
                *self = Self::start(self.code.clone(), self.data.clone(), Some(snapshot))?;
                Ok(())
            }
            Step::Change(change) => self.session.change(change.clone()),
            Step::Keyframe(_) => Ok(()),
            Step::Tick { input, .. } => self.session.feed(input),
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

/// A state from a recording.
pub(crate) fn unpack(state: &[u8]) -> Result<Vec<u8>> {
    let damaged = || Error::Unusable("a state in the recording is damaged or too large; get another copy".into());
    inflate(state).ok_or_else(damaged)
}
