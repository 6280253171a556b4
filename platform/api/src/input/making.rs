//! Making input, which is for hosts and for a game's own tests.

use super::{BACKSPACE, Control, Input, Pad, bits};
use crate::Vec2;
use bytemuck::Zeroable;

/// Making input, which is for hosts and for a game's own tests.
impl Input {
    /// The input for tick 0, with nothing pressed. `seed` decides its [random numbers](Self::random), and its
    /// [`screen`](Self::screen) has no size until one is [set](Self::set_screen).
    pub fn new(tick_rate: u32, seed: u64) -> Self {
        Self { size: size_of::<Self>() as u32, tick_rate, seed, ..Self::zeroed() }
    }

    /// Moves `control` down or up. It does nothing if the control is there already, which drops auto-repeat.
    ///
    /// A pad's control is moved on pad 0, which is plugged in if need be.
    pub fn set(&mut self, control: impl Into<Control>, down: bool) {
        let control = control.into();
        let Some(bit) = bits(control).next() else {
            let mut state = self.pads[0].state().unwrap_or_default();
            state.set(control, down);
            return self.set_pad(0, Some(state));
        };
        if self.down.get(bit) != down && self.focused() {
            self.down.set(bit, down);
            if down { &mut self.pressed } else { &mut self.released }.set(bit, true);
            self.note_use(if down { 0 } else { self.last_pad });
        }
    }

    /// Gains or loses focus. Losing it releases everything, and nothing can be pressed until it is back.
    pub fn set_focus(&mut self, focused: bool) {
        self.unfocused = u32::from(!focused);
        if !focused {
            for (released, down) in self.released.0.iter_mut().zip(&mut self.down.0) {
                *released |= std::mem::take(down);
            }
            self.pads.iter_mut().for_each(Pad::let_go);
        }
    }

    /// Puts the pointer at a place on the screen, in the game's pixels.
    pub fn set_pointer(&mut self, pointer: Vec2) {
        if self.focused() && self.pointer() != Some(pointer) {
            self.note_use(0);
        }
        (self.pointer, self.has_pointer) = (pointer, 1);
    }

    /// Adds to this tick's [`motion`](Self::motion). It does not move the pointer.
    pub fn move_mouse(&mut self, by: Vec2) {
        if self.focused() && by != Vec2::default() {
            self.motion += by;
            self.note_use(0);
        }
    }

    /// Types a character. Returns false if this tick's 32 bytes have no room for it, so that it must wait for the next.
    pub fn type_character(&mut self, character: char) -> bool {
        if !self.focused() || character.is_control() && character != BACKSPACE {
            return true;
        }
        let length = self.text().len();
        self.text.get_mut(length..length + character.len_utf8()).map(|room| character.encode_utf8(room)).is_some()
    }

    /// Adds to this tick's [`wheel`](Self::wheel).
    pub fn turn_wheel(&mut self, notches: Vec2) {
        if notches != Vec2::default() {
            self.wheel += notches;
            self.note_use(0);
        }
    }

    /// Sets what [`screen`](Self::screen) returns.
    pub fn set_screen(&mut self, screen: Vec2) {
        self.screen = screen;
    }

    /// Sets the ticks a second, and so [`dt`](Self::dt).
    pub fn set_tick_rate(&mut self, tick_rate: u32) {
        self.tick_rate = tick_rate;
    }

    /// Moves on to the next tick. What is down stays down.
    pub fn advance(&mut self) {
        self.tick += 1;
        (self.pressed, self.released, self.wheel, self.motion, self.text) = Default::default();
        self.pads.iter_mut().for_each(Pad::advance);
    }
}
