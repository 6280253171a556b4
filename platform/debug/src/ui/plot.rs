//! A line plot of a value's recent past.

use super::{Cut, Ui};
use crate::theme::{DIM, RULE, TEXT, WELL};
use rushlight_commands::{Rect, Vec2};

impl Ui<'_> {
    /// Plots `values`, oldest first, under their title and latest value. Those that are not finite leave a gap.
    pub(crate) fn plot(&mut self, area: Rect, title: &str, values: &[f32], color: u8) {
        let em = self.em;
        self.plate(area, WELL, RULE);
        let mut inside = area.inset(em / 2.0);
        let mut head = inside.cut_top(em);
        let latest = self.label_right(head, &values.last().map_or_else(String::new, |&value| brief(value)), TEXT);
        head.cut_right(latest + em / 2.0);
        self.path(head, title, color);
        inside.cut_top(em / 4.0);

        let finite = || values.iter().copied().filter(|value| value.is_finite());
        let Some((low, high)) = finite().reduce(f32::min).zip(finite().reduce(f32::max)) else { return };
        if inside.height >= 2.0 * em && high > low {
            let labels = [brief(high), brief(low)];
            let mut scale = inside.cut_right(self.measure(&labels[0]).max(self.measure(&labels[1])) + em / 2.0);
            self.label_right(scale.cut_top(em), &labels[0], DIM);
            self.label_right(scale.cut_bottom(em), &labels[1], DIM);
        }
        let point = |index: usize| {
            let span = f64::from(high) - f64::from(low);
            let share = if span > 0.0 { (f64::from(values[index]) - f64::from(low)) / span } else { 0.5 };
            let along = index as f32 / (values.len() - 1).max(1) as f32;
            Vec2::new(inside.x + inside.width * along, inside.max().y - inside.height * share as f32)
        };
        for index in (1..values.len()).filter(|&index| values[index - 1].is_finite() && values[index].is_finite()) {
            self.group.line(point(index - 1), point(index), color).stroke((em / 8.0).floor());
        }
        if values[values.len() - 1].is_finite() {
            self.group.circle(point(values.len() - 1), em / 5.0, TEXT);
        }
    }
}

/// About four digits of `value`.
fn brief(value: f32) -> String {
    match value.abs() {
        0.0 => "0".into(),
        ..0.001 | 1e7.. => format!("{value:.2e}"),
        size if size >= 1000.0 || size.fract() == 0.0 => format!("{value:.0}"),
        ..1.0 => format!("{value:.3}"),
        _ => format!("{value:.2}"),
    }
}
