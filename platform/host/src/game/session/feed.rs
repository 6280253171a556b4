//! Input and changes that come from outside: from a script or a recording.

use super::Session;
use super::ticks::Future;
use crate::error::{Error, Result};
use crate::game::change::Change;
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

    /// Like [`change`](Self::change), for one that may have been made for other code, with other tweaks.
    pub(crate) fn feed_change(&mut self, change: Change) -> Result<()> {
        if let Change::Tweak { id, .. } = change
            && !self.tweak_sites()?.iter().any(|site| site.id == id)
        {
            self.send_settings()?;
            let cause = "a tweak gets another id when its literal is edited, or its function renamed";
            return Err(Error::Unusable(format!("the game has no tweak {:016x} ({cause})", id.0)));
        }
        self.change(change)
    }
}
