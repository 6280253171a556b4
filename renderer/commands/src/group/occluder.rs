//! Hiding things behind the depths that a surface has recorded.

use super::RenderGroup;
use super::brush::Brush;
use super::place::shift;
use super::surface::{PIECE, Surface};
use crate::command::{Command, Detail, flag};
use crate::geometry::Bounds;

/// The surface whose depths hide things, and its top left on the screen.
#[derive(Clone, Copy)]
pub(super) struct Occluder(Surface, [i32; 2]);

impl RenderGroup<'_> {
    pub(super) fn occlude_with(&mut self, surface: Surface, corner: [i32; 2]) {
        self.target.occluder = Some(Occluder(surface, corner));
    }

    /// Pushes a command that has a depth: one for each piece of the occluder that it touches, if there is one.
    pub(super) fn emit_deep(&mut self, brush: &Brush, whole: Command, detail: Detail) {
        let Some(Occluder(surface, corner)) = self.target.occluder else {
            return self.emit_detailed(brush, whole, detail);
        };
        let [left, top, right, bottom] = shift(whole.bounds.edges(), corner.map(|at| -at));
        for row in top.div_euclid(PIECE)..=(bottom - 1).div_euclid(PIECE) {
            for column in left.div_euclid(PIECE)..=(right - 1).div_euclid(PIECE) {
                let (x, y) = (corner[0] + column * PIECE, corner[1] + row * PIECE);
                let bounds = whole.bounds.intersect(Bounds::new(x, y, x + PIECE, y + PIECE));
                let (mut command, mut detail) = (Command { bounds, ..whole }, detail);
                if let Some(image) = self.store.surfaces.depths(surface, column, row).and_then(|id| self.picture(id)) {
                    command.flags |= flag::DEPTH_TEST;
                    (detail.depth_image, detail.depth_origin) = (image, [x as i16, y as i16]);
                }
                self.emit_detailed(brush, command, detail);
            }
        }
    }
}
