//! One frame's scopes as bars, each under the one that it ran inside.

use super::frames::Frame;
use super::{color, time};
use crate::theme::{DIM, NIGHT, RULE, TEXT, WELL};
use crate::{Cut, Ui};
use rushlight_commands::Rect;
use std::ops::Range;

/// The view has at least the first many rows, so that what is under it holds still, and at most the second.
const ROWS: [u32; 2] = [4, 24];

#[derive(Default)]
pub(super) struct Flame {
    /// The part of the frame that fills the view, if not all of it.
    zoom: Option<Range<u64>>,
}

impl Flame {
    /// Returns whether it was clicked.
    pub(super) fn draw(&mut self, ui: &mut Ui, frame: &Frame) -> bool {
        let (em, row) = (ui.em, 1.375 * ui.em);
        let rows = frame.spans.iter().map(|span| span.depth + 1).max().unwrap_or(0).clamp(ROWS[0], ROWS[1]);
        let area = ui.take(rows as f32 * row + em / 2.0);
        ui.plate(area, WELL, RULE);
        let (inside, view) = (area.inset(em / 4.0), self.zoom.clone().unwrap_or(0..frame.time()));
        let x = |time: u64| {
            let share = (time.clamp(view.start, view.end) - view.start) as f64 / (view.end - view.start).max(1) as f64;
            (inside.x + inside.width * share as f32).round()
        };

        // The waits between outermost scopes are left out.
        let (mut waited, mut last_end, mut hue, mut clicked) = (0, 0, TEXT, None);
        let mut filled = vec![f32::MIN; rows as usize];
        for span in frame.spans.iter().filter(|span| span.depth < rows) {
            if span.depth == 0 {
                (waited, last_end, hue) = (waited + span.start - last_end, span.end, color(&span.name));
            }
            let (start, end, filled) = (span.start - waited, span.end - waited, &mut filled[span.depth as usize]);
            // However many scopes there are, a pixel is drawn once.
            let (left, right) = (x(start).max(*filled), x(end).max(x(start) + 1.0));
            if end <= view.start || start >= view.end || right <= left {
                continue;
            }
            *filled = right;
            let whole = Rect::new(left, inside.y + span.depth as f32 * row, right - left, row);
            let mut bar = Rect { width: (whole.width - 1.0).max(1.0), height: row - 1.0, ..whole };
            let is_hovered = ui.hovers(whole);
            ui.group.rect(bar, if is_hovered { TEXT } else { hue }).opacity(if span.depth % 2 == 0 {
                1.0
            } else {
                0.75
            });
            if bar.width > 2.5 * em {
                bar.cut_left(em / 4.0);
                ui.label(bar, &span.name, NIGHT);
            }
            if is_hovered {
                let (side, share) = (if span.is_game { "game" } else { "engine" }, span.time() * 100 / frame.time());
                ui.tip(whole, &format!("{} ({side})\n{}, {share}% of the frame", span.name, time(span.time())));
                clicked = ui.clicked(whole).then_some(start..end);
            }
        }

        let hint = ui.take(1.25 * em);
        let text = if self.zoom.is_some() { "Click the background to see it all" } else { "Click a scope to zoom in" };
        ui.label_right(hint, text, DIM);
        let is_clicked = clicked.is_some() || ui.clicked(area);
        if is_clicked {
            self.zoom = clicked.filter(|range| *range != view && !range.is_empty());
        }
        is_clicked
    }
}
