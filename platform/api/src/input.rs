//! Everything from outside that one tick may depend on.

use crate::{Key, Random, Vec2};
use bytemuck::{Pod, Zeroable};

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum MouseButton {
    /// The primary button.
    Left,
    /// The secondary button.
    Right,
    /// The wheel, pressed.
    Middle,
}

/// Anything that is either up or down. Calls that take one also take a [`Key`] or a [`MouseButton`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Control {
    /// A key.
    Key(Key),
    /// A button of the mouse.
    Mouse(MouseButton),
}

impl From<Key> for Control {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Control {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl Control {
    /// The bits of a [`Switches`] that stand for this control: two for keys such as `Shift`, else one twice.
    fn bits(self) -> [usize; 2] {
        match self {
            Self::Key(key) => key.sides().map(|side| side as usize),
            Self::Mouse(button) => [256 + button as usize; 2],
        }
    }
}

/// One bit a control: 256 keys, then the mouse's buttons.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
struct Switches([u64; 5]);

impl Switches {
    fn get(&self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 != 0
    }

    fn set(&mut self, bit: usize, on: bool) {
        self.0[bit / 64] = self.0[bit / 64] & !(1 << (bit % 64)) | u64::from(on) << (bit % 64);
    }

    fn any(&self, control: Control) -> bool {
        control.bits().into_iter().any(|bit| self.get(bit))
    }
}

/// The player's input, the time and the random numbers for one tick.
// It crosses the seam as plain data. New fields (pads, text) go at the end, and zero must mean "nothing".
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Input {
    size: u32,
    tick_rate: u32,
    tick: u64,
    seed: u64,
    down: Switches,
    pressed: Switches,
    released: Switches,
    screen: Vec2,
    pointer: Vec2,
    wheel: Vec2,
    has_pointer: u32,
    unfocused: u32,
}

/// Reading input.
impl Input {
    /// Whether `control` is down. A tap shorter than a tick is held for that one tick.
    pub fn held(&self, control: impl Into<Control>) -> bool {
        let control = control.into();
        self.down.any(control) || self.pressed.any(control)
    }

    /// Whether `control` went down since the last tick. Auto-repeat does not count.
    pub fn pressed(&self, control: impl Into<Control>) -> bool {
        self.pressed.any(control.into())
    }

    /// Whether `control` came up since the last tick. Losing focus releases everything.
    pub fn released(&self, control: impl Into<Control>) -> bool {
        self.released.any(control.into())
    }

    /// The direction asked for with WASD or the arrows, with length 1 or 0. Up is negative y.
    pub fn movement(&self) -> Vec2 {
        let either = |letter, arrow| f32::from(self.held(letter) || self.held(arrow));
        let x = either(Key::D, Key::Right) - either(Key::A, Key::Left);
        let y = either(Key::S, Key::Down) - either(Key::W, Key::Up);
        Vec2::new(x, y).normalized()
    }

    /// Where the pointer last was, in the screen's pixels, once it has been seen. It may be outside the screen.
    pub fn pointer(&self) -> Option<Vec2> {
        (self.has_pointer != 0).then_some(self.pointer)
    }

    /// How many notches the wheel turned since the last tick. Positive y is away from the player.
    pub fn wheel(&self) -> Vec2 {
        self.wheel
    }

    /// Whether the game's window has the keyboard.
    pub fn focused(&self) -> bool {
        self.unfocused == 0
    }

    /// The screen's width and height in pixels.
    pub fn screen(&self) -> Vec2 {
        self.screen
    }

    /// The number of this tick, from 0.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> u32 {
        self.tick_rate
    }

    /// The length of a tick in seconds.
    pub fn dt(&self) -> f32 {
        1.0 / self.tick_rate as f32
    }

    /// This tick's random numbers. Each call starts the same sequence, so take one and pass it around.
    pub fn random(&self) -> Random {
        Random::new(self.seed ^ Random::new(self.tick).bits())
    }
}

/// Making input, which is for hosts and for a game's own tests.
impl Input {
    /// The input for tick 0, with nothing pressed.
    pub fn new(tick_rate: u32, seed: u64) -> Self {
        Self { size: size_of::<Self>() as u32, tick_rate, seed, ..Self::zeroed() }
    }

    /// Moves `control` down or up. It does nothing if the control is there already, which drops auto-repeat.
    pub fn set(&mut self, control: impl Into<Control>, down: bool) {
        let [bit, _] = control.into().bits();
        if self.down.get(bit) != down && self.focused() {
            self.down.set(bit, down);
            if down { &mut self.pressed } else { &mut self.released }.set(bit, true);
        }
    }

    /// Gains or loses focus. Losing it releases everything, and nothing can be pressed until it is back.
    pub fn set_focus(&mut self, focused: bool) {
        self.unfocused = u32::from(!focused);
        if !focused {
            for (released, down) in self.released.0.iter_mut().zip(&mut self.down.0) {
                *released |= std::mem::take(down);
            }
        }
    }

    /// Moves the pointer.
    pub fn set_pointer(&mut self, pointer: Vec2) {
        (self.pointer, self.has_pointer) = (pointer, 1);
    }

    /// Turns the wheel.
    pub fn turn_wheel(&mut self, notches: Vec2) {
        self.wheel += notches;
    }

    /// Sets the screen's size.
    pub fn set_screen(&mut self, screen: Vec2) {
        self.screen = screen;
    }

    /// Sets the ticks a second.
    pub fn set_tick_rate(&mut self, tick_rate: u32) {
        self.tick_rate = tick_rate;
    }

    /// Moves on to the next tick. What is down stays down.
    pub fn advance(&mut self) {
        self.tick += 1;
        (self.pressed, self.released, self.wheel) = Default::default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn states(input: &Input, key: Key) -> [bool; 3] {
        [input.pressed(key), input.held(key), input.released(key)]
    }

    #[test]
    fn a_tap_within_a_tick_counts_once() {
        let mut input = Input::new(60, 0);
        input.set(Key::Space, true);
        input.set(Key::Space, false);
        assert_eq!(states(&input, Key::Space), [true, true, true]);
        input.advance();
        assert_eq!(states(&input, Key::Space), [false, false, false]);
    }

    #[test]
    fn auto_repeat_is_not_a_press() {
        let mut input = Input::new(60, 0);
        input.set(Key::D, true);
        input.advance();
        input.set(Key::D, true);
        assert_eq!(states(&input, Key::D), [false, true, false]);
    }

    #[test]
    fn losing_focus_releases_keys_and_buttons() {
        let mut input = Input::new(60, 0);
        input.set(Key::D, true);
        input.set(MouseButton::Left, true);
        input.advance();
        input.set_focus(false);
        input.set(Key::A, true);
        assert_eq!(states(&input, Key::D), [false, false, true]);
        assert!(input.released(MouseButton::Left) && !input.held(MouseButton::Left) && !input.held(Key::A));
    }

    #[test]
    fn shift_means_either_side() {
        let mut input = Input::new(60, 0);
        input.set(Key::RightShift, true);
        assert!(input.held(Key::Shift) && !input.held(Key::LeftShift));
    }

    #[test]
    fn random_numbers_follow_the_seed_and_the_tick() {
        let mut input = Input::new(60, 5);
        let first = input.random().bits();
        assert_eq!(first, Input::new(30, 5).random().bits());
        assert_ne!(first, Input::new(60, 6).random().bits());
        input.advance();
        assert_ne!(first, input.random().bits());
    }
}
