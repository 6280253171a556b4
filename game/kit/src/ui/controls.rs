//! What keys and pads mean in a menu. These are fixed, so that no rebinding can lock a player out.

use rushlight_api::Control::{self, Key as K, Pad};
use rushlight_api::{Input, Key, PadButton, Stick, Tilt};
use serde::{Deserialize, Serialize};

pub(super) const ACCEPT: &[Control] = &[K(Key::Enter), K(Key::NumpadEnter), K(Key::Space), Pad(PadButton::South)];
pub(super) const BACK: &[Control] = &[K(Key::Escape), Pad(PadButton::East)];
pub(super) const START: &[Control] = &[K(Key::Tab), Pad(PadButton::Start)];

const DELAY_SECONDS: f32 = 0.4;
const REPEAT_SECONDS: f32 = 0.08;

pub(super) fn pressed(input: &Input, controls: &[Control]) -> bool {
    // Alt+Tab and Alt+Enter are spoken to the desktop and the window.
    let is_chord = |control| matches!(control, K(Key::Tab | Key::Enter | Key::NumpadEnter)) && input.held(Key::Alt);
    controls.iter().any(|&control| input.pressed(control) && !is_chord(control))
}

/// A move, which repeats while it is held. Accepting is not one, so it never does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Step {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
}

impl Step {
    const OPPOSITES: [[Self; 2]; 3] =
        [[Self::Up, Self::Down], [Self::Left, Self::Right], [Self::PageUp, Self::PageDown]];

    fn controls(self) -> &'static [Control] {
        match self {
            Self::Up => &[K(Key::Up), K(Key::W), Pad(PadButton::DpadUp), Control::Tilt(Stick::Left, Tilt::Up)],
            Self::Down => &[K(Key::Down), K(Key::S), Pad(PadButton::DpadDown), Control::Tilt(Stick::Left, Tilt::Down)],
            Self::Left => &[K(Key::Left), K(Key::A), Pad(PadButton::DpadLeft), Control::Tilt(Stick::Left, Tilt::Left)],
            Self::Right => {
                &[K(Key::Right), K(Key::D), Pad(PadButton::DpadRight), Control::Tilt(Stick::Left, Tilt::Right)]
            }
            Self::PageUp => &[K(Key::PageUp), Pad(PadButton::LeftShoulder)],
            Self::PageDown => &[K(Key::PageDown), Pad(PadButton::RightShoulder)],
        }
    }

    /// The step that was just pressed, unless its opposite was too.
    fn pressed(input: &Input) -> Option<Self> {
        Self::OPPOSITES.into_iter().find_map(|pair| match pair.map(|step| pressed(input, step.controls())) {
            [true, false] => Some(pair[0]),
            [false, true] => Some(pair[1]),
            _ => None,
        })
    }

    /// -1 toward the start, and 1 toward the end.
    pub fn sign(self) -> isize {
        if matches!(self, Self::Up | Self::Left | Self::PageUp) { -1 } else { 1 }
    }
}

/// The step that was pressed last, and for how many ticks it has been held.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Repeat {
    step: Option<Step>,
    ticks: u32,
}

impl Repeat {
    /// This tick's step, and whether it is a new press.
    pub fn update(&mut self, input: &Input) -> Option<(Step, bool)> {
        if let Some(step) = Step::pressed(input) {
            *self = Self { step: Some(step), ticks: 0 };
            return Some((step, true));
        }
        let Some(step) = self.step.filter(|step| step.controls().iter().any(|&control| input.held(control))) else {
            *self = Self::default();
            return None;
        };
        self.ticks = self.ticks.saturating_add(1);
        let since = self.ticks.checked_sub(ticks(input, DELAY_SECONDS))?;
        since.is_multiple_of(ticks(input, REPEAT_SECONDS)).then_some((step, false))
    }
}

pub(super) fn ticks(input: &Input, seconds: f32) -> u32 {
    ((seconds * input.tick_rate() as f32).round() as u32).max(1)
}
