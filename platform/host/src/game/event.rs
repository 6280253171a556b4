//! The one route by which input reaches a game, from a window or from a script.

use rushlight_api::{Control, Input, Key, MouseButton, Vec2};
use std::collections::VecDeque;

const BUTTONS: [MouseButton; 3] = [MouseButton::Left, MouseButton::Right, MouseButton::Middle];

/// Something that the player did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    Down(Control),
    Up(Control),
    /// In the game's pixels.
    Pointer(Vec2),
    /// In the desktop's pixels.
    Motion(Vec2),
    Wheel(Vec2),
    Text(char),
    Focus(bool),
}

impl Event {
    pub(crate) fn switch(control: impl Into<Control>, down: bool) -> Self {
        if down { Self::Down(control.into()) } else { Self::Up(control.into()) }
    }
}

/// Events that no tick has seen yet.
pub(crate) struct EventQueue {
    events: VecDeque<Event>,
    /// What is really held now. After a pause or a seek, the game's last input may say otherwise.
    hands: Input,
}

impl Default for EventQueue {
    fn default() -> Self {
        Self { events: VecDeque::new(), hands: Input::new(1, 0) }
    }
}

impl EventQueue {
    pub(crate) fn push(&mut self, event: Event) {
        self.watch(event);
        self.events.push_back(event);
    }

    /// Notes an event that no tick is to see, so that the next one still knows what is held.
    pub(crate) fn watch(&mut self, event: Event) {
        match event {
            Event::Down(control) => self.hands.set(control, true),
            Event::Up(control) => self.hands.set(control, false),
            Event::Pointer(position) => self.hands.set_pointer(position),
            Event::Focus(focused) => self.hands.set_focus(focused),
            Event::Motion(_) | Event::Wheel(_) | Event::Text(_) => {}
        }
        self.hands.advance();
    }

    pub(crate) fn clear(&mut self) {
        self.events.clear();
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    /// Moves as many events into `input` as one tick can tell apart.
    pub(crate) fn fill(&mut self, input: &mut Input) {
        while let Some(&event) = self.events.front() {
            match event {
                // A second tap waits for the next tick, so that both count even when frames are slow.
                Event::Down(control) if input.pressed(control) && input.released(control) => return,
                Event::Down(control) => input.set(control, true),
                Event::Up(control) => input.set(control, false),
                // The tick that sees a click must see where it was.
                Event::Pointer(position) if is_clicked(input) && input.pointer() != Some(position) => return,
                Event::Text(character) if !input.type_character(character) => return,
                Event::Text(_) => {}
                Event::Motion(by) => input.move_mouse(by),
                Event::Pointer(position) => input.set_pointer(position),
                Event::Wheel(notches) => input.turn_wheel(notches),
                Event::Focus(focused) => input.set_focus(focused),
            }
            self.events.pop_front();
        }
        input.set_focus(self.hands.focused());
        self.hands.pointer().into_iter().for_each(|position| input.set_pointer(position));
        let keys = Key::ALL.iter().filter(|key| !matches!(key, Key::Control | Key::Shift | Key::Alt));
        for control in keys.map(|&key| Control::from(key)).chain(BUTTONS.map(Control::from)) {
            input.set(control, self.hands.held(control));
        }
    }
}

fn is_clicked(input: &Input) -> bool {
    BUTTONS.into_iter().any(|button| input.pressed(button))
}

#[cfg(test)]
mod tests {
    use super::*;
    use rushlight_api::Key;

    #[test]
    fn text_too_long_for_one_tick_goes_on_in_the_next() {
        let (mut queue, mut input, mut typed) = (EventQueue::default(), Input::new(60, 0), String::new());
        let text = "añ語𝄞".repeat(9);
        text.chars().for_each(|character| queue.push(Event::Text(character)));
        for _ in 0..3 {
            queue.fill(&mut input);
            typed += input.text();
            input.advance();
        }
        assert_eq!(typed, text);
    }

    #[test]
    fn three_taps_between_two_ticks_count_three_times() {
        let (mut queue, mut input) = (EventQueue::default(), Input::new(60, 0));
        for _ in 0..3 {
            queue.push(Event::Down(Key::Space.into()));
            queue.push(Event::Up(Key::Space.into()));
        }
        let presses = [(); 4].map(|()| {
            queue.fill(&mut input);
            let pressed = input.pressed(Key::Space);
            input.advance();
            pressed
        });
        assert_eq!(presses, [true, true, true, false]);
    }
}
