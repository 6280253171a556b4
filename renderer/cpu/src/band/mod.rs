//! Draws one band of the screen. The kernels here are written once, over [`Vector`].

mod cover;
mod cull;
mod deposit;
mod glaze;
mod list;
mod paint;
mod spans;
mod view;
mod warp;

use crate::damage::{Damage, cells_of};
use crate::look::Lighting;
use crate::plan::{Plan, Scene};
use crate::simd::{Kernel, Lanes, Rows, Vector, Words};
use crate::{BAND_HEIGHT, BAND_STRIPS, CELL_HEIGHT, CELL_WIDTH};
use cover::Cover;
use list::List;
use rushlight_commands::Blend;
use rushlight_commands::raw::Bounds;

/// What all bands of a frame share.
pub(crate) struct Frame<'a> {
    pub scene: Scene<'a>,
    pub screen: Bounds,
    pub plan: &'a Plan,
    /// The stencils' pixels and masks.
    pub arena: &'a [u8],
    pub light_map: Option<&'a [u8]>,
    pub damage: &'a Damage,
}

pub(crate) struct Band<'a> {
    pub frame: &'a Frame<'a>,
    pub number: usize,
    pub pixels: &'a mut [u32],
    pub workspace: &'a mut Workspace,
}

/// A cell's worth of bytes, row by row.
type Plane = [Lanes; CELL_HEIGHT];

/// One thread's memory, kept between frames.
#[derive(Default)]
pub(crate) struct Workspace {
    cover: Cover,
    /// For each strip, what is opaque but not a plain sprite.
    blocks: [List<Block>; BAND_STRIPS],
    /// For each strip, the translucent blocks, front to back.
    glazes: [List<Glaze>; BAND_STRIPS],
    /// Indices and levels that were worked out for this band, because no stencil has them.
    scratch: Vec<Plane>,
    /// The index plane and the light plane of each cell in one strip.
    planes: Vec<[Plane; 2]>,
    /// A strip's worth of mask, for shapes.
    spans: Vec<u8>,
    /// Made when the first view is drawn.
    tiles: Option<Box<view::Tiles>>,
}

/// Where a cell's worth of bytes is: in the stencils' arena, or in the workspace's scratch.
#[derive(Clone, Copy, Default)]
struct Source {
    start: u32,
    stride: u16,
    is_scratch: bool,
}

impl Source {
    #[inline(always)]
    fn arena(start: u32, stride: u16) -> Self {
        Self { start, stride, is_scratch: false }
    }

    /// The last plane in `scratch`.
    #[inline(always)]
    fn last_of(scratch: &[Plane]) -> Self {
        Self { start: scratch.len() as u32 - 1, stride: CELL_WIDTH as u16, is_scratch: true }
    }

    #[inline(always)]
    fn rows<'a>(self, arena: &'a [u8], scratch: &'a [Plane]) -> Rows<'a> {
        let start = self.start as usize;
        let bytes = if self.is_scratch { bytemuck::bytes_of(&scratch[start]) } else { &arena[start..] };
        Rows::new(bytes, 0, self.stride, CELL_HEIGHT as u8)
    }
}

/// One opaque item's share of one cell. The list that holds it has the mask of its visible pixels.
#[derive(Clone, Copy, Default)]
struct Block {
    source: Source,
    /// A plane of light bytes, which takes the place of the lighting.
    levels: Option<Source>,
    column: u16,
    lighting: Lighting,
    light: u8,
}

/// One translucent item's share of one cell.
#[derive(Clone, Copy, Default)]
struct Glaze {
    source: Source,
    column: u16,
    /// A plane of levels, unless all its pixels have `level`.
    levels: Option<Source>,
    level: u8,
    palette: u16,
    opacity: u8,
    blend: Blend,
    is_soft: bool,
    /// Whether the source holds colours, four bytes each, rather than indices.
    is_colored: bool,
}

/// The pixels of the cell at (`x`, `y`) that are within `bounds`.
#[inline(always)]
fn window<V: Vector>(bounds: Bounds, x: i32, y: i32) -> V {
    const RAMP: [[u8; CELL_WIDTH]; 2] = [[255; CELL_WIDTH], [0; CELL_WIDTH]];
    let [left, top, right, bottom] = bounds.edges();
    let ramp = |edge: i32| Rows::new(RAMP.as_flattened(), (32 - (edge - x).clamp(0, 32)) as usize, 0, 1).get(0);
    let rows_from = |edge: i32| (255u32 >> (edge - y).clamp(0, 8)) as u8;
    V::load(ramp(right)).without(V::load(ramp(left))).and(V::splat(rows_from(top) & !rows_from(bottom)))
}

/// The pixels of a mask in groups of eight, four to a row: a byte of bits for each, and a bit for each that has any.
#[inline(always)]
fn groups<V: Vector>(mut mask: V) -> ([u8; 32], u32) {
    let mut rows = [[0; 4]; CELL_HEIGHT];
    for row in &mut rows {
        *row = mask.top_bits().to_le_bytes();
        mask = mask.add(mask);
    }
    let bits = bytemuck::cast(rows);
    (bits, !V::load(&bits).equals(V::splat(0)).top_bits())
}

impl Kernel for Band<'_> {
    fn run<V: Words>(self) {
        let Band { frame, number, pixels, workspace } = self;
        let top = (number * BAND_HEIGHT) as i32;
        let area = frame.screen.intersect(Bounds::new(0, top, i32::MAX, top + BAND_HEIGHT as i32));
        if !frame.damage.may_touch(area) {
            return;
        }
        cull::band::<V>(frame, area, &frame.plan.bins[number], workspace);
        let width = area.right as usize;
        for (strip, pixels) in cells_of(area).1.zip(pixels.chunks_mut(width * CELL_HEIGHT)) {
            if !frame.scene.is_overlay {
                paint::strip::<V>(frame, strip, workspace, pixels);
            }
            glaze::strip::<V>(frame, strip, workspace, pixels);
        }
    }
}
