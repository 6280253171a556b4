//! Numbers that are watched over time.
//!
//! A pin is a path, so it outlives reloads, and its samples are filed by tick, so its plot follows a seek.

use super::node::{Kind, Node, Step};
use crate::theme::{DIM, SERIES, TEXT};
use crate::{Cut, Ui};
use std::collections::BTreeMap;

/// As many as can be read side by side on a 720p stream. Another replaces the oldest.
const MAX_PINS: usize = 4;

/// Ten minutes at 60 Hz.
const MAX_SAMPLES: usize = 36_000;

/// The ticks in a plot.
const WINDOW: u64 = 240;

/// Samples further apart than this many ticks are not joined, since anything may have happened between them.
const MAX_GAP: u64 = 30;

struct Pin {
    path: Vec<Step>,
    name: String,
    color: u8,
    /// NaN where the path led to no number.
    samples: BTreeMap<u64, f32>,
}

#[derive(Default)]
pub(super) struct Pins {
    pins: Vec<Pin>,
    tick: u64,
    revision: u64,
}

impl Pins {
    pub(super) fn is_empty(&self) -> bool {
        self.pins.is_empty()
    }

    pub(super) fn color(&self, path: &[Step]) -> Option<u8> {
        self.pins.iter().find(|pin| pin.path == path).map(|pin| pin.color)
    }

    pub(super) fn toggle(&mut self, path: Vec<Step>, name: String, state: Node) {
        if self.color(&path).is_some() {
            return self.pins.retain(|pin| pin.path != path);
        }
        if self.pins.len() == MAX_PINS {
            self.pins.remove(0);
        }
        let color = SERIES.into_iter().find(|&color| self.pins.iter().all(|pin| pin.color != color)).unwrap_or(TEXT);
        self.pins.push(Pin { path, name, color, samples: BTreeMap::new() });
        self.sample(state, self.tick, self.revision);
    }

    pub(super) fn sample(&mut self, state: Node, tick: u64, revision: u64) {
        for pin in &mut self.pins {
            if revision != self.revision {
                pin.samples.split_off(&(self.tick.min(tick) + 1));
            }
            let number = match state.find(&pin.path).map(Node::kind) {
                Some(Kind::Plain(value)) => value.number(),
                _ => None,
            };
            pin.samples.insert(tick, number.map_or(f32::NAN, |number| number as f32));
            if pin.samples.len() > MAX_SAMPLES {
                let is_at_start = pin.samples.keys().next() == Some(&tick);
                if is_at_start {
                    pin.samples.pop_last()
                } else {
                    pin.samples.pop_first()
                };
            }
        }
        (self.tick, self.revision) = (tick, revision);
    }

    /// A value for each tick of a pin's plot, ending at the present.
    pub(super) fn curve(&self, pin: usize) -> Vec<f32> {
        let samples = &self.pins[pin].samples;
        let at = |tick: u64| match (samples.range(..=tick).next_back(), samples.range(tick..).next()) {
            (Some((&before, &value)), _) if before == tick => value,
            (Some((&before, &from)), Some((&after, &to))) if after - before <= MAX_GAP => {
                from + (to - from) * (tick - before) as f32 / (after - before) as f32
            }
            _ => f32::NAN,
        };
        (0..WINDOW).rev().map(|ago| self.tick.checked_sub(ago).map_or(f32::NAN, at)).collect()
    }

    pub(super) fn draw(&mut self, ui: &mut Ui) {
        let (mut strip, gap, count) = (ui.room(), ui.em / 2.0, self.pins.len() as f32);
        let width = ((strip.width - gap * (count - 1.0)) / count).floor();
        let mut closed = None;
        for (index, pin) in self.pins.iter().enumerate() {
            let (area, curve) = (strip.cut_left(width), self.curve(index));
            strip.cut_left(gap);
            ui.plot(area, &pin.name, &curve, pin.color);
            if curve.iter().all(|value| value.is_nan()) {
                ui.label_center(area, "no number here now", DIM);
            }
            ui.tip(area, &format!("{}, over the last {WINDOW} ticks. Click to unpin it.", pin.name));
            closed = closed.or(ui.clicked(area).then_some(index));
        }
        closed.map(|index| self.pins.remove(index));
    }
}
