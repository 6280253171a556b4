//! Everything from outside that one tick may depend on.

mod control;
mod key;
mod making;
mod pad;
mod pad_state;

pub use control::{Control, Device, MouseButton, PadButton, PadKind, Stick, Tilt};
pub use key::Key;
pub use pad::Pad;
pub use pad_state::PadState;

use crate::{Random, Vec2, window};
use bytemuck::{Pod, Zeroable};

const BACKSPACE: char = '\u{8}';

/// The bits of a [`Switches`] that stand for a control: two for keys such as `Shift`, and none for a pad's.
fn bits(control: Control) -> impl Iterator<Item = usize> {
    let bits = match control {
        Control::Key(key) => Some(key.sides().map(|side| side as usize)),
        Control::Mouse(button) => Some([256 + button as usize; 2]),
        _ => None,
    };
    bits.into_iter().flatten()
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
        bits(control).any(|bit| self.get(bit))
    }
}

/// What a host tells a game of its files and its window. It stands until it changes, so a rewind cannot lose it.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub(crate) struct Outside {
    /// Of each file's last write.
    pub tickets: [u64; 2],
    /// 0 for none, 1 for writing, 2 for written, and then each trouble.
    pub outcomes: [u16; 2],
    pub window: window::Report,
}

/// The player's input, the time and the random numbers for one tick.
///
/// A game only reads it. A unit test makes one, to give to [`Game::update`](crate::Game::update):
///
/// ```
/// use rushlight_api::prelude::*;
///
/// let mut input = Input::new(60, 0);
/// input.set(Key::Space, true);
/// assert!(input.pressed(Key::Space));
/// // game.update(&input, &mut Host::new(Assets::default()));
/// input.advance();
/// assert!(input.held(Key::Space) && !input.pressed(Key::Space));
/// ```
// It crosses the seam as plain data. New fields go at the end, and zero must mean "nothing".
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
    pads: [Pad; Input::MAX_PADS],
    /// One more than the number of the pad that was used last, or 0 after the keyboard or the mouse.
    last_pad: u64,
    pub(crate) outside: Outside,
}

/// Reading input.
impl Input {
    /// Whether `control` is down, on any pad if it is a pad's. A tap shorter than a tick is held for that one tick.
    pub fn held(&self, control: impl Into<Control>) -> bool {
        let control = control.into();
        self.down.any(control) || self.pressed.any(control) || self.pads.iter().any(|pad| pad.held(control))
    }

    /// Whether `control` went down since the last tick. Auto-repeat does not count.
    pub fn pressed(&self, control: impl Into<Control>) -> bool {
        let control = control.into();
        self.pressed.any(control) || self.pads.iter().any(|pad| pad.pressed(control))
    }

    /// Whether `control` came up since the last tick. Losing focus releases everything.
    pub fn released(&self, control: impl Into<Control>) -> bool {
        let control = control.into();
        self.released.any(control) || self.pads.iter().any(|pad| pad.released(control))
    }

    /// How far `control` is down, from 0 to 1. Triggers, sticks and tilts have values in between.
    pub fn strength(&self, control: impl Into<Control>) -> f32 {
        match control.into() {
            control if control.is_on_pad() => self.pads.iter().map(|pad| pad.strength(control)).fold(0.0, f32::max),
            control => f32::from(self.held(control)),
        }
    }

    /// Everything that is [`held`](Self::held).
    pub fn held_controls(&self) -> impl Iterator<Item = Control> {
        Control::all().filter(|&control| self.held(control))
    }

    /// Everything that was [`pressed`](Self::pressed).
    pub fn pressed_controls(&self) -> impl Iterator<Item = Control> {
        Control::all().filter(|&control| self.pressed(control))
    }

    /// The direction asked for with WASD, the arrows, a d-pad or a left stick, no longer than 1. Up is negative y.
    pub fn movement(&self) -> Vec2 {
        let either = |letter, arrow| f32::from(self.held(letter) || self.held(arrow));
        let x = either(Key::D, Key::Right) - either(Key::A, Key::Left);
        let y = either(Key::S, Key::Down) - either(Key::W, Key::Up);
        pad::at_most_one(self.pads.iter().fold(Vec2::new(x, y).normalized(), |sum, pad| sum + pad.movement()))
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

/// Hiding input, in a copy that is handed on to a part of the game which should not see it.
impl Input {
    /// Makes `control` neither held, pressed nor released. Hiding a stick centres it and hides its tilts.
    pub fn hide(&mut self, control: impl Into<Control>) {
        let control = control.into();
        for switches in [&mut self.down, &mut self.pressed, &mut self.released] {
            bits(control).for_each(|bit| switches.set(bit, false));
        }
        self.pads.iter_mut().for_each(|pad| pad.hide(control));
    }

    /// Hides every control, the wheel, the mouse's motion and the text.
    pub fn hide_all(&mut self) {
        (self.down, self.pressed, self.released, self.wheel, self.motion, self.text) = Default::default();
        Control::of_pads().for_each(|control| self.hide(control));
    }
}

#[cfg(test)]
mod pad_tests;
#[cfg(test)]
mod tests;
