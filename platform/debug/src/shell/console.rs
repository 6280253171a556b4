//! The lines that the game has logged, and the switch for the shapes that it draws.

use super::{Action, Time};
use crate::theme::{AMBER, BLUE, DIM, TEXT};
use crate::{Cut, Ui};
use rushlight_api::debug::Line;
use std::collections::VecDeque;

const MAX_LINES: usize = 500;

#[derive(Default)]
pub(super) struct Console {
    /// Newest first.
    entries: VecDeque<Entry>,
    pub has_unread: bool,
    pub hides_shapes: bool,
}

struct Entry {
    line: Line,
    /// When it was last logged, and how many times in a row.
    tick: u64,
    count: u64,
}

impl Console {
    pub fn log(&mut self, tick: u64, line: Line) {
        self.has_unread = true;
        match self.entries.front_mut().filter(|last| last.line == line) {
            Some(last) => (last.tick, last.count) = (tick, last.count + 1),
            None => self.entries.push_front(Entry { line, tick, count: 1 }),
        }
        self.entries.truncate(MAX_LINES);
    }

    pub fn panel(&mut self, ui: &mut Ui, time: &Time) -> Option<Action> {
        let em = ui.em;
        self.has_unread = false;
        let (row, mut shows_shapes) = (ui.take(1.75 * em), !self.hides_shapes);
        self.hides_shapes ^= ui.toggle(row, "Show the game's debug shapes", &mut shows_shapes);
        if self.entries.is_empty() {
            ui.heading("Nothing logged yet");
            ui.paragraph("A line that the game logs appears here, with its time and its place in the source:", DIM);
            ui.paragraph("console!(\"hit for {damage}\");", BLUE);
            return None;
        }
        let mut head = ui.take(1.75 * em);
        if ui.button(head.cut_right(4.0 * em), "Clear") {
            self.entries.clear();
        }
        ui.label(head, "Newest first. Click to go there.", DIM);
        ui.gap();

        let mut action = None;
        for Entry { line, tick, count } in &self.entries {
            let area = ui.take(3.0 * em);
            if !ui.is_visible(area) {
                continue;
            }
            if ui.item(area, time.is_paused && *tick == time.tick) {
                action = Some(Action::Seek(*tick));
            }
            let mut text = area.inset(0.375 * em);
            let mut origin = text.cut_bottom(1.125 * em);
            if ui.label(text, &line.text, TEXT) > text.width - 2.0 * em || line.text.contains('\n') {
                ui.tip(area, &line.text);
            }
            if *count > 1 {
                let width = ui.label_right(origin, &format!("x{count}"), AMBER);
                origin.cut_right(width + em / 2.0);
            }
            ui.label(origin.cut_left(4.5 * em), &time.clock(*tick), DIM);
            ui.path(origin, &format!("{}:{}", line.file, line.line), BLUE);
        }
        action
    }
}
