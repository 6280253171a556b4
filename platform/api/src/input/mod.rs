//! Everything from outside that one tick may depend on.

use crate::{Key, Random, Vec2};
use bytemuck::{Pod, Zeroable};

const BACKSPACE: char = '\u{8}';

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
// It crosses the seam as plain data. New fields (pads) go at the end, and zero must mean "nothing".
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
    motion: Vec2,
    /// UTF-8, padded with zeros.
    text: [u8; 32],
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

    /// How far the mouse moved since the last tick, in the desktop's pixels, whatever the window's scale.
    ///
    /// With [`Host::lock_cursor`](crate::Host::lock_cursor) it never meets an edge.
    pub fn motion(&self) -> Vec2 {
        self.motion
    }

    /// What was typed since the last tick, by the player's layout and with auto-repeat.
    ///
    /// The only control character is `'\u{8}'`, for Backspace. [`edit`](Self::edit) deals with it.
    pub fn text(&self) -> &str {
        str::from_utf8(&self.text).unwrap_or_default().trim_end_matches('\0')
    }

    /// Types this tick's [`text`](Self::text) at the end of `line`, up to a length of `limit` characters.
    pub fn edit(&self, line: &mut String, limit: usize) {
        for character in self.text().chars() {
            if character == BACKSPACE {
                line.pop();
            } else if line.chars().count() < limit {
                line.push(character);
            }
        }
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

    /// Moves the mouse, which is apart from where the pointer is.
    pub fn move_mouse(&mut self, by: Vec2) {
        if self.focused() {
            self.motion += by;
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
        (self.pressed, self.released, self.wheel, self.motion, self.text) = Default::default();
    }
}

#[cfg(test)]
mod tests;
