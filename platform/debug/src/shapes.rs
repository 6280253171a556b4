//! The game's debug shapes, drawn over its picture at the window's resolution.

use crate::Ui;
use crate::theme::{self, SHADOW};
use rushlight_api::debug::Shape;
use rushlight_commands::Vec2;

/// Draws `shape` with a dark edge, so that it reads on any ground.
pub fn draw(ui: &mut Ui, shape: &Shape) {
    let (em, picture, color) = (ui.em, ui.picture(), theme::nearest(shape.color));
    let points: Vec<Vec2> = shape.points.iter().map(|&point| picture.to_window(point)).collect();
    let Some(&first) = points.first() else { return };
    let width = (em / 8.0).floor();
    for (color, width, opacity) in [(SHADOW, width + 2.0, 0.5), (color, width, 1.0)] {
        let closing = shape.is_closed.then_some([points[points.len() - 1], first]);
        for [from, to] in points.windows(2).map(|pair| [pair[0], pair[1]]).chain(closing) {
            ui.group.line(from, to, color).stroke(width).opacity(opacity);
        }
        if points.len() == 1 {
            ui.group.circle(first, width + em / 8.0, color).opacity(opacity);
        }
    }
    if !shape.label.is_empty() {
        let label = ui.tidy(&shape.label);
        ui.group.text(&label, first + Vec2::new(em / 2.0, -em), color).size(em as u16).outline(SHADOW);
    }
}
