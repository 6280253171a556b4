//! Finding a sprite by its name, and what stands in for one that is missing.

use super::RenderGroup;
use super::place::{Piece, shift};
use super::problems::Caller;
use super::style::Style;
use crate::art::{Sheet, SheetFrame};
use crate::command::{Command, FULL_LIGHT};
use crate::geometry::Vec2;
use crate::handle::Name;
use crate::sort::SortKey;

impl RenderGroup<'_> {
    /// The sprite called `name`, or nothing, with a report, if there is none.
    #[inline]
    pub(super) fn find_sheet(&mut self, name: Name, caller: Caller) -> Option<Sheet> {
        let art = self.art;
        let sheet = art.sheet(name.handle()).copied();
        if sheet.is_none() {
            self.report_unknown(caller, "sprite", name, art.sheets.iter().map(|sheet| sheet.name));
        }
        sheet
    }

    /// The edges of a frame's trimmed image and of its whole cell, relative to the anchor.
    #[inline]
    pub(super) fn frame_edges(&self, frame: &SheetFrame) -> ([i32; 4], [i32; 4]) {
        let edges = |[x, y]: [i16; 2], [width, height]: [u16; 2]| {
            shift([0, 0, width.into(), height.into()], [x.into(), y.into()])
        };
        let size = self.art.atlas.images.get(frame.image as usize).map_or([0; 2], |image| [image.width, image.height]);
        (edges(frame.offset, size), edges(frame.cell_offset, frame.cell_size))
    }

    /// Draws what stands in for a missing sprite. It has its own palette, so that it shows in any game and any light.
    pub(super) fn placeholder(&mut self, style: &Style, position: Vec2) -> Option<()> {
        let brush = self.brush(style, SortKey::upright(position.y, 0.0), 0)?;
        let placement = self.placement(&brush, position, Vec2::ONE, 0.0)?;
        let (id, palette) = (self.placeholder_picture(), self.store.palettes.placeholder());
        let command = Command { palette, level: FULL_LIGHT, opacity: 255, ..Command::default() };
        self.place(&brush, command, &placement, &Piece::whole([-8, -8, 8, 8], [-8, -8, 8, 8]), |group| {
            group.picture(id)
        })
    }

    /// The id of the placeholder's chequers, which are 16 pixels a side.
    pub(super) fn placeholder_picture(&mut self) -> u64 {
        const ID: u64 = 0x6d69_7373_696e_6721;
        if !self.store.pictures.keep(ID) {
            self.store.pictures.insert(ID, [16, 16], (0..256).map(|at| 1 + ((at / 4 + at / 64) % 2) as u8).collect());
        }
        ID
    }
}
