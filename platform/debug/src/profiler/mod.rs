//! Where the time of recent frames went: a graph of them all, and a flame view of one.

mod flame;
mod frames;
#[cfg(test)]
mod tests;
mod trace;

pub use frames::Timing;

use crate::theme::{AMBER, BLUE, DIM, GREEN, RED, ROSE, RULE, TEAL, TEXT, VIOLET, WELL};
use crate::{Cut, Ui};
use flame::Flame;
use frames::{Frame, Frames};
use rushlight_api::Key;
use rushlight_commands::Rect;
use std::time::Duration;

/// While the graph runs, the flame view moves on once in this many frames, so that it can be read.
const REFRESH: usize = 30;

/// The most scopes listed under the flame view.
const MAX_TOTALS: usize = 40;

/// The profiler's panel, and the frames that it keeps.
#[derive(Default)]
pub struct Profiler {
    frames: Frames,
    /// How many frames before the newest the flame view's is.
    age: usize,
    /// Whether a frame has been picked. Recording then stops, so that it and those around it stay.
    is_held: bool,
    /// How many frames before the newest the graph ends.
    scroll: usize,
    flame: Flame,
}

impl Profiler {
    /// Adds a frame, whose scopes may be in any order.
    pub fn record(&mut self, tick: u64, timings: Vec<Timing>) {
        if !self.is_held {
            self.frames.push(tick, timings);
            self.age = (self.age + 1) % REFRESH.min(self.frames.recent.len());
        }
    }

    /// Whether no frame has been recorded.
    pub fn is_empty(&self) -> bool {
        self.frames.recent.is_empty()
    }

    /// All the frames that are kept, in Chrome's trace-event JSON.
    pub fn trace(&self) -> String {
        trace::write(self.frames.recent.iter())
    }

    /// Draws the panel for a game that has `budget` for each frame. Returns whether to export the trace.
    pub fn panel(&mut self, ui: &mut Ui, budget: Duration) -> bool {
        if self.is_empty() {
            ui.paragraph("Frames are timed while the debugger is open and the game runs.", DIM);
            return false;
        }
        let (em, budget) = (ui.em, budget.as_nanos() as u64);
        let wants_export = self.buttons(ui);
        ui.gap();
        let graph = ui.take(6.0 * em);
        self.graph(ui, graph, budget);

        let frame = &self.frames.recent[self.frames.recent.len() - 1 - self.age];
        let line = ui.take(2.0 * em);
        let share = format!("{}, {}% of the budget", time(frame.time()), frame.time() * 100 / budget.max(1));
        ui.label(line, &format!("Tick {}", frame.tick), AMBER);
        ui.label_right(line, &share, if frame.time() > budget { RED } else { TEXT });
        if self.flame.draw(ui, frame) {
            self.is_held = true;
        }
        if frame.dropped > 0 {
            ui.paragraph(&format!("The {} shortest scopes were left out.", frame.dropped), DIM);
        }
        ui.gap();
        totals(ui, frame);
        wants_export
    }

    fn hold(&mut self, age: usize) {
        (self.is_held, self.age, self.flame) = (true, age.min(self.frames.recent.len() - 1), Flame::default());
    }

    fn buttons(&mut self, ui: &mut Ui) -> bool {
        let (mut row, em) = (ui.row(), ui.em);
        let (live, slowest, export) = (row.cut_left(4.0 * em), row.cut_left(5.5 * em), row.cut_right(7.5 * em));
        ui.tip(live, "Picking a frame stops the graph. This starts it again.");
        ui.tip(slowest, "Pick the slowest frame that is kept. Page Up and Page Down pick its neighbours.");
        ui.tip(export, "Save every frame that is kept as a trace for ui.perfetto.dev");
        if ui.chip(live, "Live", !self.is_held) {
            (self.is_held, self.scroll, self.flame) = (!self.is_held, 0, Flame::default());
        }
        if ui.button(slowest, "Slowest") {
            let ages = self.frames.recent.iter().rev().enumerate();
            self.hold(ages.max_by_key(|(_, frame)| frame.time()).map_or(0, |(age, _)| age));
        }
        if ui.pressed(Key::PageUp) {
            self.hold(self.age + 1);
        } else if ui.pressed(Key::PageDown) {
            self.hold(self.age.saturating_sub(1));
        }
        ui.button(export, "F11 Export") || ui.pressed(Key::F11)
    }

    /// A bar for each frame, newest at the right, stacked from its outermost scopes.
    fn graph(&mut self, ui: &mut Ui, area: Rect, budget: u64) {
        ui.plate(area, WELL, RULE);
        let (em, inside) = (ui.em, area.inset(ui.em / 4.0));
        let step = (em / 4.0).floor();
        let count = ((inside.width / step) as usize).max(1);
        if !(self.scroll..self.scroll + count).contains(&self.age) {
            self.scroll = self.age.saturating_sub(count / 2);
        }
        // A fixed scale keeps the budget's line still. What overshoots it is cut off, and capped in red.
        let height = |time: u64| (inside.height * 0.75 * time as f32 / budget.max(1) as f32).min(inside.height).round();
        let mut picked = None;
        for (age, frame) in self.frames.recent.iter().rev().enumerate().skip(self.scroll).take(count) {
            let column = Rect { x: inside.max().x - (age - self.scroll + 1) as f32 * step, width: step, ..inside };
            let is_hovered = ui.hovers(column);
            if is_hovered || self.is_held && age == self.age {
                ui.group.rect(Rect { width: step - 1.0, ..column }, if is_hovered { DIM } else { TEXT });
            }
            let bar = |low: f32, high: f32| Rect::new(column.x, column.max().y - high, step - 1.0, high - low);
            let (mut sum, mut top) = (0, 0.0);
            for span in frame.outermost() {
                sum += span.time();
                if height(sum) > top {
                    ui.group.rect(bar(top, height(sum)), color(&span.name));
                    top = height(sum);
                }
            }
            if sum > budget {
                ui.group.rect(bar(height(budget), top.max(height(budget) + 1.0)), RED);
            }
            if is_hovered {
                ui.tip(column, &format!("Tick {}: {}", frame.tick, time(sum)));
                picked = ui.clicked(column).then_some(age);
            }
        }
        let line = inside.max().y - height(budget);
        ui.group.rect((inside.x, line, inside.width, ui.hairline()), DIM);
        let text = format!("budget {}", time(budget));
        let sign = Rect { width: ui.measure(&text) + em / 2.0, height: line - inside.y, ..inside };
        ui.group.rect(sign, WELL);
        ui.label_center(sign, &text, DIM);
        picked.into_iter().for_each(|age| self.hold(age));
    }
}

fn totals(ui: &mut Ui, frame: &Frame) {
    let (em, millis) = (ui.em, |nanos: u64| format!("{:.3}", nanos as f64 / 1e6));
    let line = |ui: &mut Ui, cells: [&str; 4], swatch: Option<u8>| {
        let (mut row, ink) = (ui.take(1.25 * em), if swatch.is_some() { TEXT } else { DIM });
        for (cell, width) in [(cells[3], 5.0), (cells[2], 5.0), (cells[1], 3.0)] {
            ui.label_right(row.cut_right(width * em), cell, ink);
        }
        if let Some(swatch) = swatch {
            ui.group.rect((row.cut_left(em).x, row.y + 0.3125 * em, 0.625 * em, 0.625 * em), swatch);
        }
        ui.label(row, cells[0], ink);
    };
    line(ui, ["scope", "calls", "total ms", "self ms"], None);
    for total in frame.totals().iter().take(MAX_TOTALS) {
        let cells = [total.name, &total.calls.to_string(), &millis(total.time), &millis(total.own_time)];
        line(ui, cells, Some(color(total.family)));
    }
}

/// The colour of an outermost scope, and of all that runs inside it.
fn color(name: &str) -> u8 {
    match name {
        "update" => GREEN,
        "draw" => AMBER,
        "rasterize" => BLUE,
        "present" => TEAL,
        "debugger" => VIOLET,
        _ => ROSE,
    }
}

/// To about three digits.
fn time(nanos: u64) -> String {
    let digits = match nanos {
        ..100_000 => 3,
        100_000..10_000_000 => 2,
        _ => 1,
    };
    format!("{:.digits$} ms", nanos as f64 / 1e6)
}
