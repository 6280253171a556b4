//! Nine-slice panels.

use super::RenderGroup;
use super::place::shift;
use super::problems::Caller;
use super::style::{Draw, Figure, Style};
use crate::art::{Sheet, SheetFrame};
use crate::command::{Command, Detail, kind};
use crate::geometry::{Bounds, Rect};
use crate::handle::Name;
use crate::sort::SortKey;

/// The options of [`RenderGroup::panel`]. They are set through [`Draw`].
pub struct Panel {
    sheet: Option<Sheet>,
    area: Rect,
    frame: u32,
    border: Option<[u16; 4]>,
}

impl<'a> RenderGroup<'a> {
    /// Fills `area` with the sprite called `name`: its corners keep their size, and its sides and middle stretch.
    #[track_caller]
    pub fn panel<'n>(&mut self, name: impl Into<Name<'n>>, area: impl Into<Rect>) -> Draw<'_, 'a, Panel> {
        let sheet = self.find_sheet(name.into(), Caller::here());
        Draw::new(self, Panel { sheet, area: area.into(), frame: 0, border: None })
    }
}

impl Draw<'_, '_, Panel> {
    /// The widths of the left, top, right and bottom borders. Each is a third of the sprite unless set.
    pub fn border(&mut self, border: [u16; 4]) -> &mut Self {
        self.figure.border = Some(border);
        self
    }

    /// Which frame of the sprite to use.
    pub fn frame(&mut self, frame: u32) -> &mut Self {
        self.figure.frame = frame;
        self
    }
}

/// The four lines that cut the stretch from `start` to `end` in three. Borders that do not fit share what there is.
fn cuts(start: i32, end: i32, [before, after]: [f64; 2]) -> [i32; 4] {
    let squeeze = (f64::from(end - start) / (before + after)).clamp(0.0, 1.0);
    let first = start + (before * squeeze + 0.5) as i32;
    [start, first, (end - (after * squeeze + 0.5) as i32).max(first), end]
}

impl Panel {
    fn push_slices(&self, group: &mut RenderGroup, style: &Style, sheet: &Sheet) -> Option<()> {
        if group.target.is_inspected {
            group.note_sprite(sheet, 0, self.frame);
        }
        let frame = group.art.frame(sheet, 0, self.frame).filter(|frame| frame.image != SheetFrame::EMPTY)?;
        let screen = group.project(self.area, style.caller)?;
        let brush = group.brush(style, SortKey::upright(self.area.max().y, self.area.height), sheet.palette)?;
        let (image, cell) = group.frame_edges(frame);
        let cell = shift(cell, [-image[0], -image[1]]);
        let [width, height] = frame.cell_size;
        let border = self.border.unwrap_or([width / 3, height / 3, width / 3, height / 3]);
        let zoom = group.target.camera.zoom;
        let [columns, rows] = [0, 1].map(|axis| {
            let border = [border[axis], border[axis + 2]].map(f64::from);
            (
                cuts(cell[axis], cell[axis + 2], border),
                cuts(screen[axis], screen[axis + 2], border.map(|side| side * zoom)),
            )
        });
        for (column, row) in (0..9).map(|slice| (slice % 3, slice / 3)) {
            let source = [columns.0[column], rows.0[row], columns.0[column + 1], rows.0[row + 1]];
            let target = [columns.1[column], rows.1[row], columns.1[column + 1], rows.1[row + 1]];
            let Some(bounds) = group.clipped(target) else { continue };
            // Steps are rounded down, so that the last pixel never falls past its slice and leaves a gap.
            let [(u, across), (v, down)] = [0, 1].map(|axis| {
                let step =
                    (i64::from(source[axis + 2] - source[axis]) << 16) / i64::from(target[axis + 2] - target[axis]);
                let skipped = i64::from(bounds.edges()[axis] - target[axis]);
                (((i64::from(source[axis]) << 16) + step / 2 + step * skipped) as i32, step as i32)
            });
            let corners = if brush.has_corners() { brush.corners(cell) } else { [0; 4] };
            let detail = Detail {
                geometry: [u, v, across, 0, 0, down],
                source: Bounds::from_edges(source),
                corners,
                ..Detail::default()
            };
            let origin = [bounds.left, bounds.top];
            group.emit(
                &brush,
                Command { kind: kind::WARP, bounds, origin, image: frame.image, ..brush.command },
                Some(detail),
            );
        }
        Some(())
    }
}

impl Figure for Panel {
    fn push(&self, group: &mut RenderGroup, style: &Style) {
        match &self.sheet {
            Some(sheet) => self.push_slices(group, style, sheet),
            None => group.placeholder(style, self.area.center()),
        };
    }
}
