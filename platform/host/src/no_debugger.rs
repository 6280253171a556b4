//! Stands in for the debugger in a shipped game, which spares the loop any `cfg`. It never opens.

use crate::display::Display;
use crate::game::event::Event;
use crate::game::session::Session;
use crate::notice::{Notices, Paths};
use std::path::PathBuf;

#[derive(Default)]
pub(crate) struct Debugger {
    pub folder: Option<PathBuf>,
    pub is_replay: bool,
}

impl Debugger {
    pub(crate) fn tidy_paths(&mut self, _: Paths) {}
    pub(crate) fn is_open(&self) -> bool {
        false
    }
    pub(crate) fn is_shown(&self) -> bool {
        false
    }
    pub(crate) fn set_open(&mut self, _: bool) {}
    pub(crate) fn is_busy(&self, _: &Session) -> bool {
        false
    }
    pub(crate) fn take_wish_to_record(&mut self) -> bool {
        false
    }
    pub(crate) fn take_input(&mut self, _: &mut Vec<Event>, _: &mut Session, _: &dyn Display) {}
    pub(crate) fn pace(&mut self, due: u64) -> u64 {
        due
    }
    pub(crate) fn step_aside(&mut self, _: &mut Vec<Event>, _: &mut dyn Display) -> bool {
        false
    }
    pub(crate) fn frame(&mut self, session: &mut Session, _: &mut dyn Display, _: &mut Notices) -> bool {
        // Nobody else reads the game's log.
        session.take_lines();
        false
    }
    pub(crate) fn end_frame(&mut self, _: &mut Session) {}
}
