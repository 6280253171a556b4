//! Keeps one screen's input from reaching the next.

use rushlight_api::{Control, Input};
use serde::{Deserialize, Serialize};

/// Hides whatever was down when the screen changed, until it has been let go.
///
/// It follows single controls rather than directions, since two that cancel out would otherwise pass for released.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Gate {
    /// What is down on this tick. A game changes screens without handing the input over again.
    held: Vec<Control>,
    stale: Vec<Control>,
    /// Set for the rest of the tick in which the screen changed.
    is_shut: bool,
    was_away: bool,
}

impl Gate {
    pub fn begin(&mut self, input: &Input) {
        self.stale.retain(|&control| lingers(input, control));
        (self.held, self.is_shut) = (input.held_controls().collect(), false);
        // The click or key that brings the window back is not meant for what is in it.
        if std::mem::replace(&mut self.was_away, !input.focused()) {
            self.shut();
        }
    }

    pub fn shut(&mut self) {
        (self.stale, self.is_shut) = (self.held.clone(), true);
    }

    pub fn pass(&self, input: &Input) -> Input {
        let mut passed = *input;
        if self.is_shut {
            passed.hide_all();
        }
        self.stale.iter().for_each(|&control| passed.hide(control));
        passed
    }
}

/// Whether an old press is still going on, up to and including its release. One pad's press does not free another's.
fn lingers(input: &Input, control: Control) -> bool {
    let on_a_pad = input.pads().iter().any(|pad| pad.held(control) && !pad.pressed(control));
    on_a_pad || !input.pressed(control) && (input.held(control) || input.released(control))
}
