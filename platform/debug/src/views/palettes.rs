//! The frame's palettes in the panel, and the chosen one's shade table over the picture.

use super::legend;
use crate::picker::paint::borrow_palette;
use crate::words::{counted, hex};
use crate::{Cut, Ui, theme};
use rushlight_commands::raw::{CommandBuffer, FULL_LIGHT, Palette, kind};
use rushlight_commands::{Light, Rect};

/// The table is cut into this many bands, one above another, so that its columns are wide enough to point at.
const BANDS: usize = 4;
const COLUMNS: usize = 256 / BANDS;
/// The entries in a row of the panel's grid.
const ACROSS: usize = 16;

#[derive(Default)]
pub(super) struct Palettes {
    chosen: usize,
    /// The index under the pointer in the panel, and in the table.
    in_grid: Option<u8>,
    in_table: Option<u8>,
}

/// What the table holds for one index and level.
pub(super) fn read_out(palette: &Palette, index: u8, level: u8) -> String {
    let color = palette.shade(level, index);
    let alpha = if color >> 24 == 255 { String::new() } else { format!(", alpha {}", color >> 24) };
    format!("index {index}, level {level}: {}{alpha}", hex(color))
}

impl Palettes {
    pub fn over_picture(&mut self, ui: &mut Ui, frame: &CommandBuffer) {
        let Some(palette) = frame.palettes.get(self.chosen) else { return };
        let (stage, id) = (ui.picture().area, borrow_palette(ui, palette));
        ui.group.rect(stage, theme::NIGHT);
        let (caption, levels) = ((ui.em * 1.25).round(), f32::from(FULL_LIGHT) + 1.0);
        let width = ((stage.width - ui.em) / COLUMNS as f32).floor().max(1.0);
        let height = ((stage.height / BANDS as f32 - caption) / levels).floor().max(1.0);
        let band_height = caption + height * levels;
        let left = (stage.x + (stage.width - width * COLUMNS as f32) / 2.0).round();
        let first_top = (stage.y + (stage.height - band_height * BANDS as f32).max(0.0) / 2.0).round();
        let column_of = |index: u8| {
            let (band, column) = (usize::from(index) / COLUMNS, usize::from(index) % COLUMNS);
            let top = first_top + band as f32 * band_height + caption;
            Rect::new(left + column as f32 * width, top, width, height * levels)
        };
        self.in_table = None;
        for index in 0..=255 {
            let column = column_of(index);
            if usize::from(index) % ACROSS == 0 {
                ui.label(Rect::new(column.x, column.y - caption, ui.em * 3.0, caption), &index.to_string(), theme::DIM);
            }
            ui.group.rect(column, theme::RAISED);
            for level in 0..=FULL_LIGHT {
                let cell = Rect { y: column.y + f32::from(FULL_LIGHT - level) * height, height, ..column };
                ui.group.rect(cell, index).palette(id).light(Light::Level(level));
                if ui.hovers(cell) {
                    self.in_table = Some(index);
                    ui.tip(column, &read_out(palette, index, level));
                }
            }
        }
        if let Some(index) = self.in_table.or(self.in_grid) {
            ui.group.rect(column_of(index).inset(-2.0), theme::TEXT).stroke(2.0);
        }
    }

    pub fn panel(&mut self, ui: &mut Ui, frame: &CommandBuffer) {
        let count = frame.palettes.len();
        legend::figure(ui, &count.to_string(), if count == 1 { "palette" } else { "palettes" }, theme::VIOLET);
        if count == 0 {
            return;
        }
        let mut row = ui.row();
        let back = usize::from(ui.button(row.cut_left(ui.em * 1.75), "<"));
        let on = usize::from(ui.button(row.cut_left(ui.em * 1.75), ">"));
        self.chosen = (self.chosen.min(count - 1) + on + count - back) % count;
        let palette = &frame.palettes[self.chosen];
        let is_chosen = |palette: u16| usize::from(palette) == self.chosen;
        let commands = frame.commands.iter().filter(|it| it.kind != kind::TRIANGLES && is_chosen(it.palette)).count();
        let users = match frame.triangles.iter().filter(|triangle| is_chosen(triangle.paint.palette)).count() {
            0 => counted(commands, "command"),
            triangles if commands == 0 => counted(triangles, "triangle"),
            triangles => counted(commands + triangles, "thing"),
        };
        row.cut_left(ui.em / 2.0);
        ui.label(row, &format!("Palette {}, in {users}", self.chosen), theme::TEXT);
        ui.gap();

        let (width, height) = ((ui.width() / ACROSS as f32).floor(), ui.em.round());
        let (grid, id) = (ui.take(height * (256 / ACROSS) as f32), borrow_palette(ui, palette));
        let cell_of = |index: u8| {
            let (row, column) = (usize::from(index) / ACROSS, usize::from(index) % ACROSS);
            Rect::new(grid.x + column as f32 * width, grid.y + row as f32 * height, width - 1.0, height - 1.0)
        };
        for index in 0..=255 {
            ui.group.rect(cell_of(index), theme::RAISED);
            ui.group.rect(cell_of(index), index).palette(id);
        }
        self.in_grid = (0..=255).find(|&index| ui.hovers(Rect { width, height, ..cell_of(index) }));
        if let Some(index) = self.in_grid.or(self.in_table) {
            ui.group.rect(cell_of(index).inset(-2.0), theme::TEXT).stroke(2.0);
            ui.tip(Rect { width, height, ..cell_of(index) }, &read_out(palette, index, FULL_LIGHT));
        }
        ui.gap();
        let snapped = if palette.snapped == 0 { "" } else { ", snapped" };
        legend::fact(ui, "Darkens toward", &format!("{}{snapped}", hex(palette.dark)));
        ui.paragraph("Each column of the table is one index, from level 31 down to 0.", theme::DIM);
    }
}
