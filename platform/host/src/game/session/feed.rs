//! Ticks whose input comes whole from outside: from a script or a recording.

use super::Session;
use super::ticks::Future;
use crate::error::Result;
use rushlight_api::Input;

impl Session {
    /// Runs one tick with `input`, which must be for the position. Later frames are drawn at its screen's size.
    pub(crate) fn feed(&mut self, input: Input) -> Result<()> {
        self.drop_future();
        self.timeline.journal.push(&input);
        self.screen = [input.screen().x as u32, input.screen().y as u32];
        (self.tick_rate, self.future) = (input.tick_rate(), Future::Retry);
        self.play(1).map(drop)
    }
}
