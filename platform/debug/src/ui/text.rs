//! Text that fits where it is put.

use super::{Cut, Ui};
use crate::theme::{AMBER, DIM, NIGHT, RAISED, RULE, SHADOW, TEXT};
use rushlight_commands::{Align, Rect};
use std::borrow::Cow;

/// No line shows more characters than this, so no more are measured.
const LONGEST: usize = 400;

impl Ui<'_> {
    /// The width of `text` on one line.
    pub fn measure(&mut self, text: &str) -> f32 {
        self.group.measure_text(text, self.em as u16, None).x
    }

    /// One line at the left of `area`, cut short if it must be. Returns its width.
    pub fn label(&mut self, area: Rect, text: &str, color: u8) -> f32 {
        self.line(area, text, color, Align::Left, false)
    }

    /// Like [`label`](Self::label), at the right.
    pub fn label_right(&mut self, area: Rect, text: &str, color: u8) -> f32 {
        self.line(area, text, color, Align::Right, false)
    }

    /// Like [`label`](Self::label), in the middle.
    pub fn label_center(&mut self, area: Rect, text: &str, color: u8) -> f32 {
        self.line(area, text, color, Align::Center, false)
    }

    /// Like [`label`](Self::label), but it loses its start rather than its end, as suits a `file:line`.
    pub fn path(&mut self, area: Rect, text: &str, color: u8) -> f32 {
        self.line(area, text, color, Align::Left, true)
    }

    fn line(&mut self, area: Rect, text: &str, color: u8, align: Align, keeps_end: bool) -> f32 {
        let text = self.tidy(text.lines().next().unwrap_or_default());
        let text = self.fit(&text, area.width, keeps_end);
        let x = match align {
            Align::Left => area.x,
            Align::Right => area.max().x,
            _ => area.center().x,
        };
        // The font leaves more room under its letters than over them.
        let y = area.y + (area.height - self.em) / 2.0 + self.em / 16.0;
        self.group.text(&text, (x.round(), y.floor()), color).size(self.em as u16).align(align);
        self.measure(&text)
    }

    pub(crate) fn tidy<'t>(&self, text: &'t str) -> Cow<'t, str> {
        self.memory.tidy.as_ref().filter(|_| text.contains(['/', '\\'])).map_or(text.into(), |tidy| tidy(text).into())
    }

    fn fit<'t>(&mut self, text: &'t str, width: f32, keeps_end: bool) -> Cow<'t, str> {
        if text.len() <= LONGEST && self.measure(text) <= width {
            return text.into();
        }
        let cuts: Vec<usize> = match keeps_end {
            true => text.char_indices().rev().take(LONGEST).map(|(at, _)| at).collect(),
            false => text.char_indices().skip(1).take(LONGEST).map(|(at, _)| at).collect(),
        };
        let cut = |at: usize| if keeps_end { format!("...{}", &text[at..]) } else { format!("{}...", &text[..at]) };
        let fitting = cuts.partition_point(|&at| self.measure(&cut(at)) <= width);
        fitting.checked_sub(1).map_or_else(String::new, |last| cut(cuts[last])).into()
    }

    /// Takes a row for the title of what follows.
    pub fn heading(&mut self, text: &str) {
        let mut row = self.take(1.75 * self.em);
        let width = self.label(row, text, AMBER);
        row.cut_left(width + self.em / 2.0);
        self.group.rect((row.x, row.center().y.floor(), row.width, 1.0), RULE);
    }

    /// Takes as many rows as `text` needs.
    pub fn paragraph(&mut self, text: &str, color: u8) {
        let (text, size, width) = (&self.tidy(text), self.em as u16, self.width());
        let height = self.group.measure_text(text, size, Some(width)).y;
        let area = self.take(height + self.em / 2.0);
        self.group.text(text, (area.x, area.y + self.em / 4.0), color).size(size).wrap(width);
    }

    /// Takes a row for a name and its value.
    pub fn fact(&mut self, name: &str, value: &str) {
        let mut row = self.row();
        let column = (self.measure(name) + self.em).max(6.0 * self.em);
        self.label(row.cut_left(column), name, DIM);
        self.label(row, value, TEXT);
    }

    /// A key of the keyboard, at the left of `at`. Returns its width.
    pub fn keycap(&mut self, at: Rect, key: &str) -> f32 {
        let (width, height) = (self.keycap_width(key), 1.25 * self.em);
        let cap = Rect::new(at.x, (at.center().y - height / 2.0).floor(), width, height);
        self.plate(Rect { y: cap.y + self.em / 8.0, ..cap }, SHADOW, SHADOW);
        self.plate(cap, RAISED, RULE);
        self.label_center(cap, key, TEXT);
        width
    }

    /// The width that [`keycap`](Self::keycap) takes.
    fn keycap_width(&mut self, key: &str) -> f32 {
        (self.measure(key) + 0.625 * self.em).max(1.25 * self.em).round()
    }

    /// Shows `text` over everything else while the pointer is in `area`.
    pub fn tip(&mut self, area: Rect, text: &str) {
        if self.hovers(area) {
            self.tip = Some((area, self.tidy(text).into()));
        }
    }

    pub(super) fn draw_tip(&mut self) {
        let Some((owner, text)) = self.tip.take() else { return };
        let (em, window) = (self.em, self.group.size());
        let wrap = (26.0 * em).min(window.x - 2.0 * em);
        let size = self.group.measure_text(&text, em as u16, Some(wrap));
        let (width, height) = (size.x + em, size.y + 0.75 * em);
        let x = (self.pointer().x - width / 2.0).min(window.x - width - em / 4.0).max(em / 4.0).floor();
        let above = owner.y - height - em / 4.0;
        let y = if above < 0.0 { owner.max().y + em / 4.0 } else { above };
        self.plate(Rect::new(x, y, width, height), NIGHT, DIM);
        self.group.text(&text, (x + em / 2.0, y + 0.4 * em), TEXT).size(em as u16).wrap(wrap);
    }
}
