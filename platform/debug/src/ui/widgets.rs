//! Buttons, rows and sliders.

use super::{Cut, Ui};
use crate::theme::{AMBER, DIM, EMBER, NIGHT, RAISED, RULE, TEXT, WELL};
use rushlight_commands::{Rect, Vec2};
use std::hash::Hash;
use std::ops::RangeInclusive;

impl Ui<'_> {
    /// A filled rectangle with a border, and its corners nicked.
    pub fn plate(&mut self, area: Rect, fill: u8, border: u8) {
        let (Rect { x, y, width, height }, line) = (area, self.hairline());
        if width > 2.0 * line && height > 2.0 * line {
            self.group.rect((x + line, y, width - 2.0 * line, height), border);
            self.group.rect((x, y + line, width, height - 2.0 * line), border);
            self.group.rect(area.inset(line), fill);
        }
    }

    /// The width of a thin line.
    pub fn hairline(&self) -> f32 {
        (self.em / 16.0).floor().max(1.0)
    }

    /// A polygon whose points are in ems from `center`.
    pub fn icon<const N: usize>(&mut self, center: Vec2, points: [(f32, f32); N], color: u8) {
        let center = Vec2::new(center.x.round(), center.y.round());
        self.group.polygon(&points.map(|point| center + Vec2::from(point) * self.em), color);
    }

    /// Returns whether it was clicked.
    pub fn button(&mut self, area: Rect, text: &str) -> bool {
        self.chip(area, text, false)
    }

    /// A button that can be lit. Returns whether it was clicked.
    pub fn chip(&mut self, area: Rect, text: &str, is_on: bool) -> bool {
        let border = if self.hovers(area) { DIM } else { RULE };
        let (fill, border, ink) = if is_on { (EMBER, AMBER, AMBER) } else { (RAISED, border, TEXT) };
        self.plate(area.inset(self.hairline()), fill, border);
        self.label_center(area, text, ink);
        self.clicked(area)
    }

    /// A check box. Returns whether it changed.
    pub fn toggle(&mut self, mut area: Rect, text: &str, is_on: &mut bool) -> bool {
        let (em, is_clicked) = (self.em, self.clicked(area));
        *is_on ^= is_clicked;
        let border = if self.hovers(area) { TEXT } else { DIM };
        let square = Rect::new(area.cut_left(1.5 * em).x, (area.center().y - em / 2.0).floor(), em, em);
        if *is_on {
            self.plate(square, AMBER, AMBER);
            let tick = [(-0.36, 0.05), (-0.22, -0.09), (-0.1, 0.04), (0.22, -0.3), (0.36, -0.16), (-0.1, 0.32)];
            self.icon(square.center(), tick, NIGHT);
        } else {
            self.plate(square, WELL, border);
        }
        self.label(area, text, TEXT);
        is_clicked
    }

    /// The background of a row in a list. Returns whether it was clicked.
    pub fn item(&mut self, area: Rect, is_selected: bool) -> bool {
        if is_selected {
            self.group.rect(area, EMBER);
            self.group.rect(Rect { width: self.em / 8.0, ..area }, AMBER);
        } else if self.hovers(area) {
            self.group.rect(area, RAISED);
        }
        self.clicked(area)
    }

    /// The indent and arrow of a row in a tree, where `is_open` is `None` for a leaf. Returns whether a branch was
    /// clicked, and the rest of the row. A leaf leaves its clicks to what is put in it.
    pub(crate) fn tree_row(&mut self, mut area: Rect, depth: usize, is_open: Option<bool>) -> (bool, Rect) {
        if self.hovers(area) {
            self.group.rect(area, RAISED);
        }
        let is_clicked = is_open.is_some() && self.clicked(area);
        for _ in 0..depth.min(12) {
            let step = area.cut_left(0.75 * self.em);
            self.group.rect((step.x + self.em / 2.0, step.y, 1.0, step.height), RULE);
        }
        let arrow = area.cut_left(self.em).center();
        match is_open {
            Some(true) => self.icon(arrow, [(-0.32, -0.15), (0.32, -0.15), (0.0, 0.22)], DIM),
            Some(false) => self.icon(arrow, [(-0.15, -0.32), (0.22, 0.0), (-0.15, 0.32)], DIM),
            None => {}
        }
        (is_clicked, area)
    }

    /// Returns whether the value changed.
    pub fn slider(&mut self, id: impl Hash, area: Rect, value: &mut f64, range: RangeInclusive<f64>) -> bool {
        let (em, before, (low, high)) = (self.em, *value, range.into_inner());
        let track = Rect::new(area.x + em / 2.0, area.center().y - em / 8.0, (area.width - em).max(1.0), em / 4.0);
        let held = self.drag(id, area);
        if let Some(at) = held {
            *value = low + (high - low) * f64::from(((at.x - track.x) / track.width).clamp(0.0, 1.0));
        }
        let share = ((*value - low) / (high - low)) as f32;
        let filled = if share.is_nan() { 0.0 } else { track.width * share.clamp(0.0, 1.0) };
        self.group.rect(track, RULE);
        self.group.rect(Rect { width: filled, ..track }, AMBER);
        let color = if held.is_some() || self.hovers(area) { TEXT } else { AMBER };
        self.plate(Rect::new(track.x + filled - em / 4.0, track.center().y - em / 2.0, em / 2.0, em), color, color);
        held.is_some() && *value != before
    }
}
