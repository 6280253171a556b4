//! The host's notices, in places where they hide nothing that the debugger is opened for.

use super::Mistake;
use crate::theme::{BLUE, DIM, PANEL, RED, RULE, TEXT};
use crate::{Cut, Ui};
use rushlight_commands::Rect;

/// The first lines of a mistake, in its strip.
pub(super) fn mistake(ui: &mut Ui, mistake: Mistake) {
    let (em, area) = (ui.em, ui.room());
    ui.plate(area, PANEL, RULE);
    ui.group.rect(Rect { width: em / 4.0, ..area }, RED);
    let mut text = area.inset(em / 2.0);
    text.cut_left(em / 2.0);
    let mut head = text.cut_top(1.5 * em);
    let width = ui.label(head, mistake.title, RED);
    head.cut_left(width + em);
    ui.path(head, mistake.place.unwrap_or_default(), BLUE);
    ui.scroll("mistake", text, |ui| {
        // The compiler's carets need a terminal's grid, and its arrow only repeats the place.
        for line in mistake.text.lines().filter(|line| !line.trim_start().starts_with("-->")).take(40) {
            let remark =
                line.trim_start().strip_prefix('|').map(|rest| rest.trim_start_matches([' ', '^', '-', '|', '_']));
            let (line, size, width) = (remark.unwrap_or(line), em as u16, ui.width());
            if !line.is_empty() {
                let height = ui.group.measure_text(line, size, Some(width)).y;
                let row = ui.take(height + em / 8.0);
                ui.group.text(line, row.min(), if remark.is_some() { DIM } else { TEXT }).size(size).wrap(width);
            }
        }
    });
}

/// Passing lines, stacked up from the picture's bottom left.
pub(super) fn news(ui: &mut Ui, news: &[(&str, u8)]) {
    let (em, mut room) = (ui.em, ui.room().inset(ui.em / 2.0));
    for &(text, color) in news.iter().rev() {
        let (text, wrap) = (ui.tidy(text), (room.width - 3.0 * em).max(em));
        let size = ui.group.measure_text(&text, em as u16, Some(wrap));
        let area = Rect { width: size.x + 2.75 * em, ..room.cut_bottom(size.y + em) };
        room.cut_bottom(em / 4.0);
        ui.plate(area, PANEL, RULE);
        ui.group.circle((area.x + em, area.y + em), em / 4.0, color);
        ui.group.text(&text, (area.x + 1.875 * em, area.y + 0.5625 * em), TEXT).size(em as u16).wrap(wrap);
    }
}
