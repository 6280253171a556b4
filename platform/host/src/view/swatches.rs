//! A palette: a grid of its colours, and a read-out of one.

use super::panel::axis;
use super::playhead::wrap;
use rushlight_api::Key;
use rushlight_commands::{Light, Rect};
use rushlight_debug::theme::{RULE, SHADOW, TEXT};
use rushlight_debug::{Cut, Ui};

/// Draws `colors` at the level `light`, and lets the pointer and the arrows change which is `chosen`.
pub(super) fn grid(ui: &mut Ui, stage: Rect, colors: &[u32], light: u8, chosen: &mut usize) {
    let columns = if colors.len() > 64 { 16 } else { colors.len().clamp(1, 8) };
    let (rows, room) = (colors.len().div_ceil(columns), stage.inset(1.5 * ui.em));
    let side = (room.width / columns as f32).min(room.height / rows as f32).min(6.0 * ui.em).floor();
    let [left, top] = [(room.center().x, columns), (room.center().y, rows)]
        .map(|(middle, count)| (middle - side * count as f32 / 2.0).floor());
    let cell =
        |at: usize| Rect::new(left + (at % columns) as f32 * side, top + (at / columns) as f32 * side, side, side);

    let by = axis(ui, Key::Left, Key::Right) + axis(ui, Key::Up, Key::Down) * columns as isize;
    *chosen = wrap(*chosen, by, colors.len());
    for (page, colors) in colors.chunks(256).enumerate() {
        let palette = ui.group.add_palette(colors);
        for (index, color) in colors.iter().enumerate() {
            let area = cell(page * 256 + index);
            ui.group.rect(area.inset(1.0), RULE);
            ui.group.rect(area.inset(2.0), index as u8).palette(palette).light(Light::Level(light));
            if ui.clicked(area) {
                *chosen = page * 256 + index;
            }
            if ui.hovers(area) {
                ui.tip(area, &format!("{}: #{:06X}", page * 256 + index, color & 0xff_ffff));
            }
        }
    }
    ui.group.rect(cell(*chosen).inset(1.0), SHADOW).stroke(2.0);
    ui.group.rect(cell(*chosen).inset(-1.0), TEXT).stroke(2.0);
}

pub(super) fn read_out(ui: &mut Ui, colors: &[u32], chosen: usize) {
    let Some(&color) = colors.get(chosen) else { return };
    let [alpha, red, green, blue] = color.to_be_bytes();
    ui.heading(&format!("Entry {chosen}"));
    let (palette, area) = (ui.group.add_palette(&[color]), ui.take(2.5 * ui.em));
    ui.plate(area, RULE, RULE);
    ui.group.rect(area.inset(1.0), 0).palette(palette);
    ui.gap();
    ui.fact("Hex", &format!("#{:06X}", color & 0xff_ffff));
    ui.fact("RGB", &format!("{red}, {green}, {blue}"));
    if alpha != 255 {
        ui.fact("Alpha", &alpha.to_string());
    }
    ui.gap();
}
