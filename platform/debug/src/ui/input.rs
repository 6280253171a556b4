//! What the developer does to the debugger, gathered a frame at a time.

use rushlight_api::Key;
use rushlight_commands::Vec2;
use std::collections::VecDeque;

/// Something that the developer did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The pointer moved to here, in the window's pixels.
    Pointer(Vec2),
    /// The left button went down or up.
    Button(bool),
    /// The wheel turned by so many notches. Up is positive.
    Wheel(f32),
    /// A key went down, or repeated.
    Key(Key),
    /// A character was typed.
    Text(char),
}

#[derive(Default)]
pub(super) struct Input {
    pub queue: VecDeque<Event>,
    pub pointer: Option<Vec2>,
    pub is_held: bool,
    /// Whether there was a press that no widget has taken yet.
    pub is_pressed: bool,
    pub wheel: f32,
    /// This frame's key or text.
    pub typed: Vec<Event>,
}

impl Input {
    /// Takes as many events as one frame can tell apart. A press or a key ends them, so none is lost to a slow frame.
    pub fn advance(&mut self) {
        (self.is_pressed, self.wheel) = (false, 0.0);
        self.typed.clear();
        while let Some(event) = self.queue.pop_front() {
            match event {
                Event::Pointer(at) => self.pointer = Some(at),
                Event::Wheel(notches) => self.wheel += notches,
                Event::Text(_) => self.typed.push(event),
                Event::Button(is_down) => {
                    (self.is_held, self.is_pressed) = (is_down, is_down);
                    return;
                }
                Event::Key(_) => return self.typed.push(event),
            }
        }
    }
}
