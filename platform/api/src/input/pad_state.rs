//! Where everything on one pad is at one moment.

use super::{Control, PadButton, PadKind, Stick, Tilt};
use crate::Vec2;
use bytemuck::{Pod, Zeroable};

/// Sticks and triggers are kept in hundredths: fine enough to aim with, short in a recording, and exact in a script.
const STEPS: f32 = 100.0;
const DEAD_ZONE: f32 = 15.0;

/// A trigger or a tilt goes down at the first and comes up under the second, so that a shaky hand presses it once.
pub(super) const DOWN_AT: i16 = 50;
pub(super) const UP_UNDER: i16 = 35;

/// A pad's buttons, sticks and triggers, for [`Input::set_pad`](super::Input::set_pad). Games read a
/// [`Pad`](super::Pad) instead.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct PadState {
    /// A bit for each button but the triggers.
    buttons: u32,
    pub(super) sticks: [[i8; 2]; 2],
    pub(super) triggers: [u8; 2],
    kind: u16,
}

impl PadState {
    /// A pad that nobody is touching.
    pub fn new(kind: PadKind) -> Self {
        Self { kind: kind as u16, ..Self::default() }
    }

    /// Its family.
    pub fn kind(&self) -> PadKind {
        PadKind::ALL.get(usize::from(self.kind)).copied().unwrap_or(PadKind::Generic)
    }

    /// How far a button is down, from 0 to 1.
    pub fn button(&self, button: PadButton) -> f32 {
        match trigger(button) {
            Some(side) => (f32::from(self.triggers[side]) / STEPS).min(1.0),
            None => (self.buttons >> button as u32 & 1) as f32,
        }
    }

    /// Pushes a button down by an amount from 0 to 1. Only triggers stop part of the way.
    pub fn set_button(&mut self, button: PadButton, amount: f32) {
        match trigger(button) {
            Some(side) => self.triggers[side] = (amount.clamp(0.0, 1.0) * STEPS).round() as u8,
            None => self.buttons = self.buttons & !(1 << button as u32) | u32::from(amount >= 0.5) << button as u32,
        }
    }

    /// Where a stick is, as it was set, to a hundredth.
    pub fn position(&self, stick: Stick) -> Vec2 {
        Vec2::from(self.sticks[stick as usize].map(|part| f32::from(part) / STEPS))
    }

    /// Moves a stick. Each axis goes from −1 to 1, and up is negative y.
    pub fn set_position(&mut self, stick: Stick, position: Vec2) {
        let steps = [position.x, position.y].map(|part| (part.clamp(-1.0, 1.0) * STEPS).round() as i8);
        // A stick that trembles at rest then changes nothing, so it wakes nobody and costs a recording nothing.
        let is_at_rest = Vec2::from(steps.map(f32::from)).length() <= DEAD_ZONE;
        self.sticks[stick as usize] = if is_at_rest { [0; 2] } else { steps };
    }

    /// Pushes a control all the way, or lets go of it. A whole stick is pushed up.
    pub fn set(&mut self, control: impl Into<Control>, down: bool) {
        match control.into() {
            Control::Pad(button) => self.set_button(button, f32::from(down)),
            Control::Stick(stick) => self.set_position(stick, Tilt::Up.direction() * f32::from(down)),
            Control::Tilt(stick, tilt) if down => self.set_position(stick, tilt.direction()),
            Control::Tilt(stick, tilt) => {
                let (position, way) = (self.position(stick), tilt.direction());
                self.set_position(stick, position - way * position.dot(way).max(0.0));
            }
            Control::Key(_) | Control::Mouse(_) => {}
        }
    }

    /// A stick as games see it: rising from 0 at the dead zone's edge, and no longer than 1 in the corners.
    pub(super) fn stick(&self, stick: Stick) -> Vec2 {
        let steps = Vec2::from(self.sticks[stick as usize].map(f32::from));
        steps.normalized() * ((steps.length() - DEAD_ZONE) / (STEPS - DEAD_ZONE)).clamp(0.0, 1.0)
    }
}

impl Tilt {
    /// The vector of length 1 that points this way. Up is negative y.
    pub fn direction(self) -> Vec2 {
        match self {
            Self::Up => Vec2::new(0.0, -1.0),
            Self::Down => Vec2::new(0.0, 1.0),
            Self::Left => Vec2::new(-1.0, 0.0),
            Self::Right => Vec2::new(1.0, 0.0),
        }
    }
}

/// Which of the two triggers a button is, if either.
pub(super) fn trigger(button: PadButton) -> Option<usize> {
    [PadButton::LeftTrigger, PadButton::RightTrigger].iter().position(|&known| known == button)
}
