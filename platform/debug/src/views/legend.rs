//! The parts that every view's panel is made of.

use crate::picker::paint::Swatches;
use crate::{Cut, Ui, theme};
use rushlight_commands::{Rect, Vec2};

/// The view's key figure, large, with what it counts beside it.
pub(super) fn figure(ui: &mut Ui, value: &str, meaning: &str, color: u8) {
    let (mut area, size) = (ui.take((ui.em * 2.5).round()), ui.em as u16 * 2);
    let width = ui.group.measure_text(value, size, None).x;
    ui.group.text(value, area.min() + Vec2::new(0.0, ui.em / 4.0), color).size(size);
    area.cut_left(width + ui.em * 0.75);
    area.cut_top(ui.em / 2.0);
    ui.label(area, meaning, theme::TEXT);
}

/// Says what one of the theme's colours means.
pub(super) fn key(ui: &mut Ui, color: u8, meaning: &str) {
    let mut row = ui.row();
    let (cell, side) = (row.cut_left(ui.em * 1.375), (ui.em * 0.875).round());
    ui.group.rect((cell.x, cell.y + ((cell.height - side) / 2.0).round(), side, side), color);
    ui.label(row, meaning, theme::TEXT);
}

/// A row of a histogram: a colour, what it stands for, and its share of the screen. The bar is full at `largest`.
pub(super) fn bar(ui: &mut Ui, swatches: &mut Swatches, color: u32, name: &str, share: f32, largest: f32) {
    let mut row = ui.take((ui.em * 1.25).round());
    swatches.lead(ui, &mut row, color);
    ui.label(row.cut_left(ui.em * 4.0), name, theme::TEXT);
    ui.label_right(row.cut_right(ui.em * 3.5), &percent(share), if share > 0.0 { theme::TEXT } else { theme::DIM });
    let track = row.inset((ui.em * 0.3125).round());
    ui.group.rect(track, theme::WELL);
    if share > 0.0 {
        ui.group.rect(Rect { width: (track.width * share / largest).max(1.0), ..track }, theme::DIM);
    }
}

pub(super) fn percent(share: f32) -> String {
    match share {
        0.0 => "0%".into(),
        ..0.001 => "<0.1%".into(),
        ..0.0995 => format!("{:.1}%", share * 100.0),
        _ => format!("{:.0}%", share * 100.0),
    }
}

/// A line in the corner of the picture.
pub(super) fn badge(ui: &mut Ui, text: &str) {
    let (corner, margin) = (ui.picture().area.min(), ui.em / 2.0);
    let area = Rect::new(corner.x + margin, corner.y + margin, ui.measure(text) + ui.em, ui.em * 1.5);
    ui.group.rect(area, theme::NIGHT).opacity(0.85);
    ui.label_center(area, text, theme::AMBER);
}

/// Darkens the picture, so that marks stand out from it.
pub(super) fn dim(ui: &mut Ui) {
    let area = ui.picture().area;
    ui.group.rect(area, theme::NIGHT).opacity(0.35);
}

/// A name at the left and its value at the right.
pub(super) fn fact(ui: &mut Ui, name: &str, value: &str) {
    let mut row = ui.row();
    let width = ui.label(row, name, theme::DIM);
    row.cut_left(width + ui.em);
    ui.label_right(row, value, theme::TEXT);
}
