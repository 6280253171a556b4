//! Having the game draw, and keeping its last good frame.

use super::Session;
use super::recovery::Condition;
use super::ticks::Future;
use crate::error::Result;
use crate::game::calls::{Answer, Call};
use rushlight_commands::raw::{Atlas, CommandBuffer, MAX_SIDE};

impl Session {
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

    pub(super) fn finish_drawing(&mut self, answer: Answer) -> Result<()> {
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
}
