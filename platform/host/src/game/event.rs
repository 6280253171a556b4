//! The one route by which input reaches a game, from a window or from a script.

use rushlight_api::{Control, Input, MouseButton, PadState, Vec2};
use std::collections::VecDeque;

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
    /// All of the pad with this number, or `None` once it is unplugged.
    Pad(usize, Option<PadState>),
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
    /// The pads as they are, since they go on reporting while another window has the focus.
    pads: Input,
    /// What was held on each pad when the focus came back. It was meant for that window, and must be let go first.
    stale: Vec<(usize, Control)>,
}

impl Default for EventQueue {
    fn default() -> Self {
        Self { events: VecDeque::new(), hands: Input::new(1, 0), pads: Input::new(1, 0), stale: Vec::new() }
    }
}

impl EventQueue {
    pub(crate) fn push(&mut self, event: Event) {
        let event = self.note(event);
        self.events.push_back(event);
    }

    /// Notes an event that no tick is to see, so that the next one still knows what is held.
    pub(crate) fn watch(&mut self, event: Event) {
        self.note(event);
    }

    fn note(&mut self, event: Event) -> Event {
        let event = self.without_stale(event);
        match event {
            Event::Down(control) => self.hands.set(control, true),
            Event::Up(control) => self.hands.set(control, false),
            Event::Pointer(position) => self.hands.set_pointer(position),
            Event::Focus(focused) => self.hands.set_focus(focused),
            Event::Pad(number, state) => self.hands.set_pad(number, state),
            Event::Motion(_) | Event::Wheel(_) | Event::Text(_) => {}
        }
        self.hands.advance();
        event
    }

    fn without_stale(&mut self, mut event: Event) -> Event {
        if event == Event::Focus(true) && !self.hands.focused() {
            let controls_of = |number| Control::all().map(move |control| (number, control));
            self.stale = (0..Input::MAX_PADS).flat_map(controls_of).collect();
        } else if let Event::Pad(number, state) = event {
            self.pads.set_pad(number, state);
            self.pads.advance();
        }
        self.stale.retain(|&(number, control)| self.pads.pad(number).held(control));
        if let Event::Pad(number, Some(state)) = &mut event {
            self.stale.iter().filter(|stale| stale.0 == *number).for_each(|stale| state.set(stale.1, false));
        }
        event
    }

    pub(crate) fn clear(&mut self) {
        self.events.clear();
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    /// Moves as many events into `input` as one tick can tell apart.
    pub(crate) fn fill(&mut self, input: &mut Input) {
        let mut lost_focus = false;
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
                // However short the absence, a game must get its chance to pause.
                Event::Focus(true) if lost_focus => return,
                Event::Focus(focused) => {
                    lost_focus |= input.focused() && !focused;
                    input.set_focus(focused);
                }
                Event::Pad(number, state) if presses_again(input, number, state) => return,
                Event::Pad(number, state) => input.set_pad(number, state),
            }
            self.events.pop_front();
        }
        input.set_focus(self.hands.focused());
        self.hands.pointer().into_iter().for_each(|position| input.set_pointer(position));
        for control in Control::all().filter(|control| !control.is_on_pad()) {
            input.set(control, self.hands.held(control));
        }
        for (number, pad) in self.hands.pads().iter().enumerate() {
            input.set_pad(number, pad.state());
        }
    }
}

fn is_clicked(input: &Input) -> bool {
    MouseButton::ALL.iter().any(|&button| input.pressed(button))
}

/// Whether `state` presses something for the second time in this tick. A stick can cross the edge of its dead zone
/// faster than ticks run, so that does not count.
fn presses_again(input: &Input, number: usize, state: Option<PadState>) -> bool {
    let mut next = *input;
    next.advance();
    next.set_pad(number, state);
    let mut pressed = next.pressed_controls().filter(|control| !matches!(control, Control::Stick(_)));
    pressed.any(|control| input.pad(number).pressed(control))
}

#[cfg(test)]
mod tests {
    use super::*;
    use rushlight_api::{Key, PadButton, Stick};

    fn pad(controls: &[Control]) -> Event {
        let mut state = PadState::default();
        controls.iter().for_each(|&control| state.set(control, true));
        Event::Pad(1, Some(state))
    }

    /// Sends each tick its events, and says what it then holds.
    fn held<const TICKS: usize>(ticks: [&[Event]; TICKS]) -> [String; TICKS] {
        let (mut queue, mut input) = (EventQueue::default(), Input::new(60, 0));
        ticks.map(|events| {
            input.advance();
            events.iter().for_each(|&event| queue.push(event));
            queue.fill(&mut input);
            let held = input.held_controls().map(|control| control.to_string());
            held.chain((!input.focused()).then(|| "away".into())).collect::<Vec<_>>().join(" ")
        })
    }

    #[test]
    fn two_taps_on_a_pad_between_two_ticks_count_twice() {
        let [down, up] = [pad(&[PadButton::South.into()]), pad(&[])];
        assert_eq!(held([&[down, up, down, up], &[], &[]]), ["pad_south", "pad_south", ""]);
    }

    #[test]
    fn what_a_pad_held_for_another_window_counts_once_it_is_let_go() {
        let [start, east, stick] = [PadButton::Start.into(), PadButton::East.into(), Stick::Left.into()];
        let away = [Event::Focus(false), pad(&[start, stick])];
        let ticks: [&[Event]; 5] =
            [&away, &[Event::Focus(true)], &[pad(&[start, stick, east])], &[pad(&[])], &[pad(&[start])]];
        assert_eq!(held(ticks), ["away", "", "pad_east", "", "pad_start"]);
    }

    #[test]
    fn a_loss_of_focus_between_two_ticks_is_seen() {
        assert_eq!(held([&[Event::Focus(false), Event::Focus(true)], &[]]), ["away", ""]);
    }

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
