//! The memory behind a render group. It outlives the frame, so that a steady frame allocates nothing.

use super::font::Font;
use super::insight::Inspector;
use super::picture::Pictures;
use super::problems::{Caller, Places, Problems};
use super::queue::{Queue, Sorters};
use super::slots::Palettes;
use super::surface::Surfaces;
use super::view::Workbench;
use crate::art::Art;
use crate::buffer::CommandBuffer;
use crate::geometry::Bounds;

/// Holds a render group's caches and its finished frame. Nothing in it can change what a frame looks like.
#[derive(Default)]
pub struct GroupStore {
    pub(super) buffer: CommandBuffer,
    pub(super) queue: Queue,
    pub(super) sorters: Sorters,
    pub(super) clips: Vec<(Bounds, Caller)>,
    pub(super) palettes: Palettes,
    pub(super) pictures: Pictures,
    pub(super) surfaces: Surfaces,
    pub(super) workbench: Workbench,
    pub(super) font: Font,
    pub(super) places: Places,
    pub(super) problems: Problems,
    pub(super) inspector: Option<Box<Inspector>>,
}

impl GroupStore {
    /// The frame that was last finished.
    pub fn buffer(&self) -> &CommandBuffer {
        &self.buffer
    }

    /// The mistakes found since the last call, a line each. None is given twice.
    pub fn take_problems(&mut self) -> Vec<String> {
        std::mem::take(&mut self.problems.pending)
    }

    /// Has every surface drawn again, after a change in something that their keys do not cover.
    pub fn forget_surfaces(&mut self) {
        self.surfaces = Surfaces::default();
    }

    pub(super) fn begin(&mut self, screen: Bounds, art: &Art) {
        let buffer = &mut self.buffer;
        (buffer.width, buffer.height) = (screen.right as u32, screen.bottom as u32);
        buffer.commands.clear();
        buffer.sources.clear();
        buffer.details.clear();
        buffer.edges.clear();
        buffer.triangles.clear();
        buffer.remaps.clear();
        buffer.light_map.clear();
        buffer.made_images.clear();
        buffer.made_pixels.clear();
        self.clips.clear();
        self.inspect(self.inspector.is_some());
        self.queue.begin();
        self.workbench.begin();
        self.palettes.begin(art);
        self.pictures.begin();
        self.surfaces.begin(self.pictures.frame);
    }
}
