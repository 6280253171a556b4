//! Showing the game's own colours in the debugger's pass: swatches, the magnifier, thumbnails and outlines.

use crate::{Cut, Ui, theme};
use rushlight_commands::raw::{Bounds, OPAQUE, Palette};
use rushlight_commands::{PaletteId, Rect, Vec2};

/// The pixels along each side of the magnifier.
const LENS: i32 = 11;
/// The most samples along each side of a thumbnail.
const THUMBNAIL: i32 = 128;

/// Fills rectangles with any colours, using few of the frame's palettes.
#[derive(Default)]
pub(crate) struct Swatches {
    palette: Option<PaletteId>,
    used: u8,
}

impl Swatches {
    pub fn fill(&mut self, ui: &mut Ui, area: Rect, color: u32) {
        let palette = self.palette.filter(|_| self.used != 0).unwrap_or_else(|| ui.group.add_palette(&[]));
        ui.group.edit_palette(palette).set(self.used, color);
        ui.group.rect(area, self.used).palette(palette);
        (self.palette, self.used) = (Some(palette), self.used.wrapping_add(1));
    }

    /// A square with a border, at the left of `row`, which it shortens.
    pub fn lead(&mut self, ui: &mut Ui, row: &mut Rect, color: u32) {
        let (cell, side) = (row.cut_left(ui.em * 1.375), (ui.em * 0.875).round());
        let square = Rect::new(cell.x, cell.y + ((cell.height - side) / 2.0).round(), side, side);
        ui.group.rect(square, theme::RULE);
        self.fill(ui, square.inset(1.0), color);
    }
}

/// One of the game's palettes among the debugger's, shading just as it does in the game.
pub(crate) fn borrow_palette(ui: &mut Ui, palette: &Palette) -> PaletteId {
    let id = ui.group.add_palette(&palette.colors);
    let mut edit = ui.group.edit_palette(id);
    edit.dark(palette.dark).snap(palette.snapped != 0);
    for index in (0..=255).filter(|&index| palette.color(index) < OPAQUE) {
        edit.set_opacity(index, (palette.color(index) >> 24) as f32 / 255.0);
    }
    id
}

pub(crate) fn rect_of(bounds: Bounds) -> Rect {
    let [left, top, right, bottom] = bounds.edges();
    (left, top, right - left, bottom - top).into()
}

/// The side of the magnifier.
pub(super) fn lens_side(ui: &Ui) -> f32 {
    (ui.em * 0.6875).round() * LENS as f32 + 2.0
}

/// Enlarges the `pixels` around `center`, and returns the one that was clicked.
pub(super) fn magnify(ui: &mut Ui, area: Rect, pixels: &[u32], screen: Bounds, center: [i32; 2]) -> Option<[i32; 2]> {
    ui.group.rect(area, theme::WELL);
    ui.group.rect(area, theme::RULE).stroke(1.0);
    let (inner, mut swatches, mut clicked) = (area.inset(1.0), Swatches::default(), None);
    let side = inner.width / LENS as f32;
    let cell =
        |column: i32, row: i32| Rect::new(inner.x + column as f32 * side, inner.y + row as f32 * side, side, side);
    for (column, row) in (0..LENS * LENS).map(|at| (at % LENS, at / LENS)) {
        let (x, y) = (center[0] + column - LENS / 2, center[1] + row - LENS / 2);
        if screen.contains(x, y)
            && let Some(&color) = pixels.get(y as usize * screen.right as usize + x as usize)
        {
            swatches.fill(ui, cell(column, row), color);
            clicked = ui.clicked(cell(column, row)).then_some([x, y]).or(clicked);
        }
    }
    let middle = cell(LENS / 2, LENS / 2);
    ui.group.rect(middle.inset(-2.0), theme::NIGHT).stroke(1.0);
    ui.group.rect(middle.inset(-1.0), theme::TEXT).stroke(1.0);
    clicked
}

/// Draws the `index` of each pixel of `bounds` in full light, on a chequered ground.
pub(super) fn thumbnail(
    ui: &mut Ui,
    frame: Rect,
    bounds: Bounds,
    palette: &Palette,
    index: &dyn Fn(i32, i32) -> Option<u8>,
) {
    let inner = frame.inset(1.0);
    let square = inner.width / 8.0;
    ui.group.rect(frame, theme::RULE);
    ui.group.rect(inner, theme::WELL);
    for (column, row) in (0..64).map(|at| (at % 8, at / 8)).filter(|(column, row)| (column + row) % 2 == 0) {
        ui.group.rect((inner.x + column as f32 * square, inner.y + row as f32 * square, square, square), theme::RAISED);
    }

    let [left, top, right, bottom] = bounds.edges();
    let (room, longer) = (inner.width as i32 - 4, (right - left).max(bottom - top));
    let samples = longer.min(room.clamp(1, THUMBNAIL));
    let [columns, rows] = [right - left, bottom - top].map(|side| (side * samples + longer - 1) / longer);
    let (zoom, along) = ((room / samples).clamp(1, 8) as f32, |sample: i32| sample * longer / samples);
    let corner = inner.min() + (Vec2::new(inner.width, inner.height) - Vec2::from((columns, rows)) * zoom) / 2.0;
    let (corner, palette) = (Vec2::new(corner.x.round(), corner.y.round()), borrow_palette(ui, palette));
    for row in 0..rows {
        let indices: Vec<_> = (0..columns).map(|column| index(left + along(column), top + along(row))).collect();
        let mut x = corner.x;
        for run in indices.chunk_by(|a, b| a == b) {
            let width = run.len() as f32 * zoom;
            if let Some(index) = run[0] {
                ui.group.rect((x, corner.y + row as f32 * zoom, width, zoom), index).palette(palette);
            }
            x += width;
        }
    }
}

/// Draws runs between the game's pixel corners over the picture, with a dark edge so that they show on anything.
pub(super) fn trace(ui: &mut Ui, segments: &[[i32; 4]], color: u8) {
    let (picture, half) = (ui.picture(), (ui.em / 16.0).round().max(1.0));
    for (reach, color) in [(half + 1.0, theme::NIGHT), (half, color)] {
        for &[left, top, right, bottom] in segments {
            let run = picture.rect_to_window((left, top, right - left, bottom - top).into());
            ui.group.rect(run.inset(-reach), color);
        }
    }
}

/// Points at a pixel of the picture without covering it.
pub(crate) fn crosshair(ui: &mut Ui, [x, y]: [i32; 2], color: u8) {
    let center = ui.picture().to_window(Vec2::new(x as f32 + 0.5, y as f32 + 0.5));
    let (gap, arm, half) = (ui.em * 0.3125, ui.em * 0.625, (ui.em / 16.0).round().max(1.0));
    for (reach, color) in [(half + 1.0, theme::NIGHT), (half, color)] {
        for from in [-gap - arm, gap] {
            ui.group.rect(Rect::new(center.x + from, center.y, arm, 0.0).inset(-reach), color);
            ui.group.rect(Rect::new(center.x, center.y + from, 0.0, arm).inset(-reach), color);
        }
    }
}
