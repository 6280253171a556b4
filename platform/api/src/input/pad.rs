//! One pad as a tick sees it, and all of them together.

use super::pad_state::{DOWN_AT, UP_UNDER, trigger};
use super::{Control, Device, Input, PadButton, PadKind, PadState, Stick, Tilt};
use crate::Vec2;
use bytemuck::{Pod, Zeroable};

/// In a pad's switches, buttons come first, then its own presence, the two sticks and their eight tilts.
const CONNECTED: u32 = 1 << 21;
const FIRST_STICK: u32 = 22;
const FIRST_TILT: u32 = 24;

/// One place for a pad, which may be empty. [`Input::pad`] hands it out, for games with a pad for each player.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Pad {
    down: u32,
    pressed: u32,
    released: u32,
    state: PadState,
}

impl Pad {
    /// Whether there is a pad here.
    pub fn is_connected(&self) -> bool {
        self.down & CONNECTED != 0
    }

    /// Whether it was plugged in since the last tick.
    pub fn plugged(&self) -> bool {
        self.pressed & CONNECTED != 0
    }

    /// Whether it was unplugged since the last tick, which releases everything on it.
    pub fn unplugged(&self) -> bool {
        self.released & CONNECTED != 0
    }

    /// Its family.
    pub fn kind(&self) -> PadKind {
        self.state.kind()
    }

    /// Like [`Input::held`], for this pad alone.
    pub fn held(&self, control: impl Into<Control>) -> bool {
        (self.down | self.pressed) & mask(control.into()) != 0
    }

    /// Like [`Input::pressed`], for this pad alone.
    pub fn pressed(&self, control: impl Into<Control>) -> bool {
        self.pressed & mask(control.into()) != 0
    }

    /// Like [`Input::released`], for this pad alone.
    pub fn released(&self, control: impl Into<Control>) -> bool {
        self.released & mask(control.into()) != 0
    }

    /// Like [`Input::strength`], for this pad alone.
    pub fn strength(&self, control: impl Into<Control>) -> f32 {
        match control.into() {
            Control::Stick(stick) => self.stick(stick).length().min(1.0),
            Control::Tilt(stick, tilt) => self.stick(stick).dot(tilt.direction()).max(0.0),
            Control::Pad(button) if self.state.button(button) > 0.0 => self.state.button(button),
            control => f32::from(self.held(control)),
        }
    }

    /// Like [`Input::stick`], for this pad alone.
    pub fn stick(&self, stick: Stick) -> Vec2 {
        self.state.stick(stick)
    }

    /// The direction asked for with the d-pad and the left stick, with a length of at most 1.
    pub fn movement(&self) -> Vec2 {
        let axis = |less, more| f32::from(self.held(more)) - f32::from(self.held(less));
        let x = axis(PadButton::DpadLeft, PadButton::DpadRight);
        let y = axis(PadButton::DpadUp, PadButton::DpadDown);
        at_most_one(Vec2::new(x, y).normalized() + self.stick(Stick::Left))
    }

    /// What [`Input::set_pad`] was last given.
    pub fn state(&self) -> Option<PadState> {
        self.is_connected().then_some(self.state)
    }

    fn set(&mut self, state: Option<PadState>) {
        self.state = state.unwrap_or_default();
        let buttons = PadButton::ALL.iter().filter(|&&button| self.is_down(button)).map(|&button| mask(button.into()));
        let sticks = Stick::ALL.iter().map(|&stick| self.switches_of(stick));
        let down = buttons.chain(sticks).fold(if state.is_some() { CONNECTED } else { 0 }, |all, bits| all | bits);
        self.pressed |= down & !self.down;
        self.released |= self.down & !down;
        self.down = down;
    }

    fn is_down(&self, button: PadButton) -> bool {
        let limit = if self.down & mask(button.into()) != 0 { UP_UNDER } else { DOWN_AT };
        trigger(button).map_or(self.state.button(button) > 0.0, |side| i16::from(self.state.triggers[side]) >= limit)
    }

    fn switches_of(&self, stick: Stick) -> u32 {
        let [x, y] = self.state.sticks[stick as usize].map(i16::from);
        let ways = [(Tilt::Up, -y, x), (Tilt::Down, y, x), (Tilt::Left, -x, y), (Tilt::Right, x, y)];
        let ways = ways.map(|(tilt, along, across)| (mask(Control::Tilt(stick, tilt)), along, across.abs()));
        // A tilt lasts a little past the diagonal, or a thumb that rests there would flick between two.
        let kept = ways
            .iter()
            .find(|&&(bit, along, across)| self.down & bit != 0 && along >= UP_UNDER && along * 3 >= across * 2);
        let tilt = kept.or_else(|| ways.iter().find(|&&(_, along, across)| along >= DOWN_AT.max(across)));
        tilt.map_or(0, |way| way.0) | if [x, y] == [0; 2] { 0 } else { mask(stick.into()) }
    }

    pub(super) fn hide(&mut self, control: Control) {
        let tilts = if let Control::Stick(stick) = control { 0xf * mask(Control::Tilt(stick, Tilt::Up)) } else { 0 };
        for switches in [&mut self.down, &mut self.pressed, &mut self.released] {
            *switches &= !(mask(control) | tilts);
        }
        self.state.set(control, false);
    }

    pub(super) fn let_go(&mut self) {
        self.set(self.state().map(|state| PadState::new(state.kind())));
    }

    pub(super) fn advance(&mut self) {
        (self.pressed, self.released) = (0, 0);
    }

    fn was_used(&self) -> bool {
        self.is_connected() && self.pressed & !CONNECTED != 0
    }
}

/// Pads.
impl Input {
    /// How many pads can be in use at once. One more waits until a place is free.
    pub const MAX_PADS: usize = 4;

    /// Where a stick is, with a length of at most 1. Up is negative y. The sticks of several pads are added.
    ///
    /// It is zero within 0.15 of the centre, and grows smoothly from there.
    pub fn stick(&self, stick: Stick) -> Vec2 {
        at_most_one(self.pads.iter().fold(Vec2::default(), |sum, pad| sum + pad.stick(stick)))
    }

    /// One pad by itself. A pad keeps its number while it is plugged in. Past the last, there is never one.
    pub fn pad(&self, number: usize) -> Pad {
        self.pads.get(number).copied().unwrap_or_default()
    }

    /// All [`MAX_PADS`](Self::MAX_PADS) places, by number, with or without a pad in them.
    pub fn pads(&self) -> &[Pad] {
        &self.pads
    }

    /// Whether any pad was plugged in since the last tick.
    pub fn pad_plugged(&self) -> bool {
        self.pads.iter().any(Pad::plugged)
    }

    /// Whether any pad was unplugged since the last tick.
    pub fn pad_unplugged(&self) -> bool {
        self.pads.iter().any(Pad::unplugged)
    }

    /// What the player last used, for hints on the screen. Unplugging that pad goes back to the keyboard.
    pub fn device(&self) -> Device {
        let pad = self.last_pad.checked_sub(1).and_then(|number| self.pads.get(number as usize)?.state());
        pad.map_or(Device::Keyboard, |state| Device::Pad(state.kind()))
    }

    /// For hosts and tests: plugs a pad in or moves what is on it, or unplugs it with `None`.
    ///
    /// Without the focus, only plugging and unplugging count. A number past the last is ignored.
    pub fn set_pad(&mut self, number: usize, state: Option<PadState>) {
        let state = state.map(|state| if self.focused() { state } else { PadState::new(state.kind()) });
        let Some(pad) = self.pads.get_mut(number) else { return };
        pad.set(state);
        if state.is_none() && self.last_pad == number as u64 + 1 {
            self.last_pad = 0;
        }
        self.note_use(self.last_pad);
    }

    /// For tests: moves a stick of pad 0, plugging that in if need be.
    pub fn set_stick(&mut self, stick: Stick, position: Vec2) {
        let mut state = self.pads[0].state;
        state.set_position(stick, position);
        self.set_pad(0, Some(state));
    }

    /// Within a tick the first pad that was used wins, so that the order of events, which no file keeps, is no matter.
    pub(super) fn note_use(&mut self, otherwise: u64) {
        self.last_pad = self.pads.iter().position(Pad::was_used).map_or(otherwise, |number| number as u64 + 1);
    }
}

fn mask(control: Control) -> u32 {
    match control {
        Control::Pad(button) => 1 << button as u32,
        Control::Stick(stick) => 1 << (FIRST_STICK + stick as u32),
        Control::Tilt(stick, tilt) => 1 << (FIRST_TILT + stick as u32 * 4 + tilt as u32),
        Control::Key(_) | Control::Mouse(_) => 0,
    }
}

/// The slack leaves a vector that is already normalized as it is, to the bit.
pub(super) fn at_most_one(vector: Vec2) -> Vec2 {
    if vector.length() > 1.000_001 { vector.normalized() } else { vector }
}
