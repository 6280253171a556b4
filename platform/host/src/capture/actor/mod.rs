//! Acts out a script's input as the events that a window would send.

mod guide;
#[cfg(test)]
mod tests;

use super::script::Span;
use crate::error::Result;
use crate::game::event::{Event, EventQueue};
use crate::recording::{from_words, to_words};
use guide::Guide;
use rushlight_api::{Control, Input, PadKind, PadState, Stick};
use serde_json::Value;
use std::collections::BTreeSet;

pub(super) struct Actor<'a> {
    /// The spans yet to start, the soonest last.
    waiting: Vec<&'a Span>,
    active: Vec<&'a Span>,
    down: BTreeSet<Control>,
    focused: bool,
    /// The family of each pad that has been named so far.
    kinds: [Option<PadKind>; Input::MAX_PADS],
    pads: [Option<PadState>; Input::MAX_PADS],
    /// The routes yet to be finished.
    guides: Vec<Guide<'a>>,
    queue: EventQueue,
    /// The last tick's input.
    pub input: Input,
}

impl<'a> Actor<'a> {
    /// `first` is the first tick's input, before anything happens.
    pub(super) fn new(spans: &'a [Span], first: Input) -> Self {
        let mut waiting: Vec<&Span> = spans.iter().collect();
        waiting.sort_by_key(|span| *span.range().start());
        // A pad that a script first names to unplug it must have been there from the start.
        let kinds = std::array::from_fn(|number| {
            let first = waiting.iter().flat_map(|span| &span.pad).find(|pad| pad.number() == number)?;
            first.unplugs().then(|| first.kind().unwrap_or(PadKind::Generic))
        });
        waiting.reverse();
        Self {
            waiting,
            active: Vec::new(),
            down: BTreeSet::new(),
            focused: true,
            kinds,
            pads: Default::default(),
            guides: spans.iter().filter_map(|span| Some(Guide::new(span.route.as_ref()?, span.range()))).collect(),
            queue: EventQueue::default(),
            input: first,
        }
    }

    /// Aims the stick along any route, by the game's `state` before `tick`. Returns why any route has failed.
    ///
    /// After the last tick, call it with `u64::MAX`.
    pub(super) fn steer(&mut self, tick: u64, state: impl FnOnce() -> Result<Value>) -> Result<Vec<String>> {
        let mut failures = Vec::new();
        if self.guides.iter().any(|guide| guide.has_begun(tick)) {
            let state = state()?;
            self.guides.retain_mut(|guide| {
                !guide.has_begun(tick) || guide.steer(tick, &state).map_err(|cause| failures.push(cause)) == Ok(true)
            });
        }
        Ok(failures)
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
        for number in 0..Input::MAX_PADS {
            let state = self.pad(number);
            if std::mem::replace(&mut self.pads[number], state) != state {
                events.push(Event::Pad(number, state));
            }
        }
        // Last, so that a text too long for one tick does not hold up this tick's keys.
        let starting = self.active.iter().filter(|span| *span.range().start() == tick);
        events.extend(starting.flat_map(|span| span.text.chars()).map(Event::Text));
        events
    }

    /// What the active spans make of one pad.
    fn pad(&mut self, number: usize) -> Option<PadState> {
        let uses = self.active.iter().flat_map(|span| &span.pad).filter(|pad| pad.number() == number);
        let steering = self.guides.iter().find_map(Guide::stick).filter(|_| number == 0);
        let kind = &mut self.kinds[number];
        for named in uses.clone().map(|pad| pad.kind()).chain(steering.map(|_| None)) {
            *kind = named.or(*kind).or(Some(PadKind::Generic));
        }
        let mut state = PadState::new(kind.filter(|_| !uses.clone().any(|pad| pad.unplugs()))?);
        uses.for_each(|pad| pad.apply(&mut state));
        steering.into_iter().for_each(|position| state.set_position(Stick::Left, position));
        Some(state)
    }
}
