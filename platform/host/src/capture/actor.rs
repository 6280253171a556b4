//! Acts out a script's input as the events that a window would send.

use super::script::Span;
use crate::game::event::{Event, EventQueue};
use crate::recording::{from_words, to_words};
use rushlight_api::{Control, Input};
use std::collections::BTreeSet;

pub(super) struct Actor<'a> {
    /// The spans yet to start, the soonest last.
    waiting: Vec<&'a Span>,
    active: Vec<&'a Span>,
    down: BTreeSet<Control>,
    focused: bool,
    queue: EventQueue,
    /// The last tick's input.
    pub input: Input,
}

impl<'a> Actor<'a> {
    /// `first` is the first tick's input, before anything happens.
    pub(super) fn new(spans: &'a [Span], first: Input) -> Self {
        let mut waiting: Vec<&Span> = spans.iter().collect();
        waiting.sort_by_key(|span| *span.range().start());
        waiting.reverse();
        Self {
            waiting,
            active: Vec::new(),
            down: BTreeSet::new(),
            focused: true,
            queue: EventQueue::default(),
            input: first,
        }
    }

    /// The input for `tick`. Ask for each tick in turn.
    pub(super) fn act(&mut self, tick: u64) -> Input {
        if tick > 0 {
            self.input.advance();
        }
        self.events(tick).into_iter().for_each(|event| self.queue.push(event));
        self.queue.fill(&mut self.input);
        let mut words = to_words(&self.input);
        self.active.iter().flat_map(|span| &span.raw).for_each(|(&index, &word)| words[index] = word);
        self.input = from_words(words, self.input.tick());
        self.input
    }

    /// The events that come before `tick`.
    fn events(&mut self, tick: u64) -> Vec<Event> {
        self.active.retain(|span| span.range().contains(&tick));
        while let Some(span) = self.waiting.pop_if(|span| span.range().contains(&tick)) {
            self.active.push(span);
        }

        let mut events = Vec::new();
        let focused = self.active.iter().all(|span| span.focus != Some(false));
        if std::mem::replace(&mut self.focused, focused) != focused {
            events.push(Event::Focus(focused));
        }
        let mut down = BTreeSet::new();
        for span in &self.active {
            down.extend(span.keys.iter().map(|key| Control::from(key.0)));
            down.extend(span.buttons.iter().map(|button| Control::from(button.0)));
            events.extend(span.pointer.map(|point| Event::Pointer(point.into())));
            events.extend(span.motion.map(|by| Event::Motion(by.into())));
            events.extend(span.wheel.map(|wheel| Event::Wheel(wheel.notches().into())));
        }
        events.extend(self.down.difference(&down).copied().map(Event::Up));
        events.extend(down.difference(&self.down).copied().map(Event::Down));
        self.down = down;
        // Last, so that a text too long for one tick does not hold up this tick's keys.
        let starting = self.active.iter().filter(|span| *span.range().start() == tick);
        events.extend(starting.flat_map(|span| span.text.chars()).map(Event::Text));
        events
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::capture::script::Script;
    use rushlight_api::Key;

    #[test]
    fn overlapping_ranges_make_one_press_and_include_both_ends() {
        let script =
            br#"{"ticks": 9, "input": [{"from": 2, "to": 4, "keys": ["D"]}, {"from": 1, "to": 2, "keys": ["D"]}]}"#;
        let script = Script::parse(script).unwrap();
        let mut actor = Actor::new(&script.input, Input::new(60, 0));
        let events: Vec<_> = (0..9).flat_map(|tick| actor.events(tick).into_iter().map(move |e| (tick, e))).collect();
        assert_eq!(events, [(1, Event::Down(Key::D.into())), (5, Event::Up(Key::D.into()))]);
    }
}
