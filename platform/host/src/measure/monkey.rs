//! A seeded player who does not look at the screen, for the soak and for tests that want any input at all.

use crate::game::event::Event;
use rushlight_api::{Control, Input, Key, MouseButton, PadButton, PadKind, PadState, Random, Stick, Vec2};

/// Evenly random keys would never walk anywhere, and would leave a game paused half of the time.
const USUAL_KEYS: [Key; 14] = {
    use Key::*;
    [W, A, S, D, Up, Down, Left, Right, LeftShift, E, F, Q, Space, Enter]
};

/// What the player uses for some seconds. Keys cancel a click's walk, so a mix of both would finish none.
#[derive(Clone, Copy)]
enum Device {
    Keys,
    Mouse,
    Pad,
    /// Any key, and all the devices at once.
    Everything,
}

pub(crate) struct Monkey {
    random: Random,
    screen: Vec2,
    device: Device,
    /// Oldest first.
    held: Vec<Control>,
    pads: [Option<PadState>; Input::MAX_PADS],
    is_focused: bool,
    events: Vec<Event>,
}

impl Monkey {
    pub(crate) fn new(seed: u64, screen: Vec2) -> Self {
        let (held, pads, events) = Default::default();
        Self { random: Random::new(seed), screen, device: Device::Everything, held, pads, is_focused: true, events }
    }

    /// What happens in one frame, of which there should be about 15 a second.
    pub(crate) fn act(&mut self, is_in_menu: bool) -> Vec<Event> {
        if self.one_in(100) {
            self.device = self.pick(&[Device::Keys, Device::Mouse, Device::Pad, Device::Everything]);
            self.let_go(0);
            (0..Input::MAX_PADS).for_each(|number| self.set_pad(number, self.pads[number].map(at_rest)));
        }
        self.interrupt();
        if is_in_menu && self.one_in(2) {
            self.choose();
        } else if self.one_in(250) {
            self.tap(Key::Escape);
        } else {
            match self.device {
                Device::Keys => self.press_one_of(&USUAL_KEYS),
                Device::Mouse => self.use_mouse(),
                Device::Pad => self.use_pad(0),
                Device::Everything => self.use_everything(),
            }
        }
        std::mem::take(&mut self.events)
    }

    /// Another window takes the focus for a moment, or a pad is pulled out with whatever it held.
    fn interrupt(&mut self) {
        if self.one_in(if self.is_focused { 400 } else { 4 }) {
            self.is_focused = !self.is_focused;
            self.events.push(Event::Focus(self.is_focused));
        }
        let number = self.random.below(Input::MAX_PADS as u32) as usize;
        if self.one_in(250) {
            self.set_pad(number, None);
        }
    }

    /// Goes to any row of a menu and presses or adjusts it, or backs out.
    fn choose(&mut self) {
        self.let_go(0);
        let way = self.pick(&[Key::Up, Key::Down]);
        (0..self.random.below(6)).for_each(|_| self.tap(way));
        let key = self.pick(&[Key::Enter, Key::Enter, Key::Enter, Key::Left, Key::Right, Key::Escape, Key::Escape]);
        self.tap(key);
    }

    fn use_mouse(&mut self) {
        let (point, by) = (self.point(), self.random.direction() * self.random.range(0.0..40.0));
        self.events.extend([Event::Pointer(point), Event::Motion(by)]);
        match self.random.below(60) {
            0..4 => self.tap(MouseButton::Left),
            4 => self.press_one_of(MouseButton::ALL),
            5 => self.events.push(Event::Wheel(by / 10.0)),
            6..12 => self.let_go(0),
            _ => {}
        }
    }

    fn use_pad(&mut self, number: usize) {
        let kind = self.pick(PadKind::ALL);
        let mut state = self.pads[number].unwrap_or(PadState::new(kind));
        match self.random.below(8) {
            0 => {
                let (stick, lean) = (self.pick(Stick::ALL), self.random.range(0.0..1.2));
                state.set_position(stick, self.random.direction() * lean);
            }
            1 => {
                let button = self.pick(PadButton::ALL);
                state.set_button(button, self.random.range(0.0..2.0).min(1.0));
            }
            2 => state.set_button(PadButton::South, 1.0),
            3..6 => PadButton::ALL.iter().for_each(|&button| state.set_button(button, 0.0)),
            _ => {}
        }
        self.set_pad(number, Some(state));
    }

    fn use_everything(&mut self) {
        let (number, character) = (self.random.below(Input::MAX_PADS as u32), self.pick(&['a', ' ', 'ñ', '語', '𝄞']));
        self.press_one_of(Key::ALL);
        self.press_one_of(&USUAL_KEYS);
        self.use_mouse();
        self.use_pad(number as usize);
        if self.one_in(10) {
            self.events.push(Event::Text(character));
        }
    }

    /// Now and then holds one more of `controls`, and lets an old one go.
    fn press_one_of(&mut self, controls: &[impl Into<Control> + Copy]) {
        if self.one_in(3) {
            let (control, kept) = (self.pick(controls).into(), self.random.below(4));
            self.let_go(kept as usize);
            self.held.push(control);
            self.events.push(Event::Down(control));
        }
    }

    fn let_go(&mut self, kept: usize) {
        let count = self.held.len().saturating_sub(kept);
        self.events.extend(self.held.drain(..count).map(Event::Up));
    }

    fn tap(&mut self, control: impl Into<Control>) {
        let control = control.into();
        self.events.extend([Event::Down(control), Event::Up(control)]);
    }

    fn set_pad(&mut self, number: usize, state: Option<PadState>) {
        if std::mem::replace(&mut self.pads[number], state) != state {
            self.events.push(Event::Pad(number, state));
        }
    }

    /// On the screen, or a little way off it.
    fn point(&mut self) -> Vec2 {
        let [x, y] = [self.screen.x, self.screen.y].map(|side| side * self.random.range(-0.02..1.02));
        Vec2::new(x, y)
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.random.below(count) == 0
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random.below(items.len() as u32) as usize]
    }
}

fn at_rest(pad: PadState) -> PadState {
    PadState::new(pad.kind())
}

/// The inputs of `count` ticks from `first` on, with a frame's worth of events in each, and a screen that changes size.
#[cfg(test)]
pub(crate) fn inputs(first: Input, count: usize) -> Vec<Input> {
    let mut monkey = Monkey::new(2, Vec2::new(640.0, 360.0));
    let (mut queue, mut input) = (crate::game::event::EventQueue::default(), first);
    let next = |_| {
        let is_in_menu = monkey.one_in(20);
        monkey.act(is_in_menu).into_iter().for_each(|event| queue.push(event));
        queue.fill(&mut input);
        if monkey.one_in(50) {
            input.set_screen(monkey.point());
        }
        let filled = input;
        input.advance();
        filled
    };
    (0..count).map(next).collect()
}

#[test]
fn it_does_a_little_of_everything() {
    let inputs = inputs(Input::new(60, 5), 2000);
    let kinds: [fn(&Input) -> bool; 7] = [
        |input| !input.focused(),
        |input| input.pad_unplugged(),
        |input| input.pad(3).stick(Stick::Left) != Vec2::ZERO,
        |input| input.wheel() != Vec2::ZERO,
        |input| input.text().len() > 1,
        |input| input.held(Key::W),
        |input| input.pressed(MouseButton::Left) && input.released(MouseButton::Left),
    ];
    assert_eq!(kinds.map(|kind| inputs.iter().any(kind)), [true; 7]);
}
