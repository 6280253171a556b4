//! Draws a view's triangles into a band's lists, depth first, so that each pixel is textured only once.
//!
//! The band is cut into tiles, small enough that a tile's depths stay in the first-level cache, and a tile into
//! squares of eight pixels by eight. `depth` finds the pixels that each triangle takes in each square, and keeps them
//! as a fragment. Read backward, the fragments tell which triangle took a pixel last. `shade` then textures and lights
//! only those, and the result joins the band's cells as a sprite's pixels would.

mod depth;
mod shade;

use super::{Block, Frame, Glaze, Plane, Source, Workspace, window};
use crate::facets::Facet;
use crate::look::Lighting;
use crate::shades::PLANE_PALETTES;
use crate::simd::{Lanes, Words};
use crate::{BAND_STRIPS, CELL_HEIGHT, CELL_WIDTH};
use bytemuck::cast;
use depth::Depths;
use rushlight_commands::raw::{Bounds, Face, Triangle};
use shade::Keys;

/// The side of a square in pixels, and of a tile in squares: a vector's worth either way.
const SIDE: usize = 8;
const TILE: usize = SIDE * SIDE;
/// The squares in a tile. They are numbered row by row, so each four in turn are one cell.
const SQUARES: usize = SIDE * SIDE;
const CELL_SQUARES: usize = CELL_WIDTH / SIDE;

/// A word for each pixel of a tile, square by square and row by row.
type Grid = [[Lanes; SIDE]; SQUARES];

/// One triangle's share of one square.
#[derive(Clone, Copy, Default)]
struct Fragment {
    /// As in a cell: a byte for each column, with the top row highest.
    mask: u64,
    triangle: u32,
    square: u8,
}

/// One thread's memory for views, kept between frames.
pub(super) struct Tiles {
    /// For each tile of the band, its solid triangles and its others.
    bins: Vec<[Vec<Facet>; 2]>,
    depths: Depths,
    keys: Keys,
    fragments: Vec<Fragment>,
    glazed: Vec<Fragment>,
}

impl Default for Tiles {
    fn default() -> Self {
        let keys = Keys::new();
        Self { bins: Vec::new(), depths: Depths::new(), keys, fragments: Vec::new(), glazed: Vec::new() }
    }
}

/// One tile of one view.
#[derive(Clone, Copy)]
struct Tile<'a> {
    frame: &'a Frame<'a>,
    triangles: &'a [Triangle],
    /// The screen pixel at its top left.
    corner: [i32; 2],
}

impl<'a> Tile<'a> {
    #[inline(always)]
    fn triangle(&self, number: u32) -> &'a Triangle {
        &self.triangles[number as usize]
    }

    /// The column and strip of one of its cells.
    #[inline(always)]
    fn place(&self, cell: usize) -> (usize, usize) {
        let across = TILE / CELL_WIDTH;
        (self.corner[0] as usize / CELL_WIDTH + cell % across, self.corner[1] as usize / CELL_HEIGHT + cell / across)
    }

    /// Whether the triangle's pixels can go into the index and light planes.
    #[inline(always)]
    fn fits_planes(&self, triangle: &Triangle) -> bool {
        triangle.paint.is_solid()
            && usize::from(triangle.paint.palette) < PLANE_PALETTES
            && !self.frame.scene.is_overlay
    }
}

/// Draws the `facets` of `triangles` within `bounds`, which are inside one band.
pub(super) fn draw<V: Words>(
    frame: &Frame,
    triangles: &[Triangle],
    facets: &[Facet],
    bounds: Bounds,
    workspace: &mut Workspace,
) {
    let mut tiles = workspace.tiles.take().unwrap_or_default();
    let span = |start: i16, end: i16| start as usize / TILE..(end as usize).div_ceil(TILE);
    let (across, rows) = (span(0, bounds.right).end, span(bounds.top, bounds.bottom));
    let count = across * rows.len();
    tiles.bins.resize_with(count.max(tiles.bins.len()), Default::default);
    tiles.bins.as_flattened_mut().iter_mut().for_each(Vec::clear);
    for facet in facets.iter().filter(|facet| (facet.bounds.top < bounds.bottom) & (facet.bounds.bottom > bounds.top)) {
        let (within, pass) = (facet.bounds.intersect(bounds), !triangles[facet.number as usize].paint.is_solid());
        for row in span(within.top, within.bottom) {
            for bin in &mut tiles.bins[(row - rows.start) * across..][span(within.left, within.right)] {
                bin[usize::from(pass)].push(*facet);
            }
        }
    }
    for number in 0..count {
        let corner = [number % across, rows.start + number / across].map(|at| (at * TILE) as i32);
        if tiles.bins[number].iter().any(|bin| !bin.is_empty()) {
            V::run(
                #[inline(always)]
                || tiles.draw::<V>(Tile { frame, triangles, corner }, number, bounds, workspace),
            );
        }
    }
    workspace.tiles = Some(tiles);
}

impl Tiles {
    #[inline(always)]
    fn draw<V: Words>(&mut self, tile: Tile, number: usize, bounds: Bounds, workspace: &mut Workspace) {
        let Self { bins, depths, keys, fragments, glazed } = self;
        let mut open = [0; SQUARES];
        for (cell, open) in open.as_chunks_mut::<CELL_SQUARES>().0.iter_mut().enumerate() {
            let (column, strip) = tile.place(cell);
            let inside = window::<V>(bounds, (column * CELL_WIDTH) as i32, (strip * CELL_HEIGHT) as i32);
            if inside.any() {
                *open = cast(inside.without(workspace.cover.covered(column, strip)).bytes());
            }
        }
        if open == [0; SQUARES] {
            return;
        }
        let [solid, others] = &bins[number];
        depths.clear(&open);
        fragments.clear();
        depths.test::<V, true>(tile, solid, fragments);

        // The band's lists run front to back, so what is blended goes in before what it is blended over.
        for facet in others.iter().rev() {
            glazed.clear();
            depths.test::<V, false>(tile, &[*facet], glazed);
            glazed.iter_mut().for_each(|fragment| fragment.mask &= open[usize::from(fragment.square)]);
            glaze::<V>(tile, glazed, keys, workspace);
        }

        let mut free = open;
        let mut first = fragments.len();
        for at in (0..fragments.len()).rev() {
            // Whether it is hidden is hard to predict, so it is always moved, and only the count depends on it.
            let mut fragment = fragments[at];
            let free = &mut free[usize::from(fragment.square) % SQUARES];
            fragment.mask &= *free;
            *free &= !fragment.mask;
            fragments[first - 1] = fragment;
            first -= usize::from(fragment.mask != 0);
        }
        for run in fragments[first..].chunk_by(|a, b| a.triangle == b.triangle) {
            if tile.fits_planes(tile.triangle(run[0].triangle)) {
                shade::fill::<V>(tile, run, keys);
            } else {
                glaze::<V>(tile, run, keys, workspace);
                run.iter().for_each(|fragment| open[usize::from(fragment.square)] &= !fragment.mask);
            }
        }
        for cell in 0..SQUARES / CELL_SQUARES {
            let [open, free] = [&open, &free].map(|masks| masks.as_chunks::<CELL_SQUARES>().0[cell]);
            let taken = V::load(&cast(open)).without(V::load(&cast(free)));
            if taken.any() {
                let ((column, strip), [source, levels]) = (tile.place(cell), planes::<V>(keys, cell, workspace));
                let block =
                    Block { source, levels: Some(levels), column: column as u16, lighting: Lighting::Kept, light: 0 };
                workspace.cover.add(column, strip, taken);
                workspace.blocks[strip % BAND_STRIPS].push_if_any(taken, block);
            }
        }
    }
}

/// Lists the fragments of one triangle to be blended. It touches only their own `keys`.
fn glaze<V: Words>(tile: Tile, fragments: &[Fragment], keys: &mut Keys, workspace: &mut Workspace) {
    let (Some(first), scene) = (fragments.first(), tile.frame.scene) else { return };
    let Some(face) = Face::new(tile.triangle(first.triangle), scene.buffer, scene.atlas) else { return };
    let (paint, cell_of) = (face.triangle.paint, |fragment: &Fragment| usize::from(fragment.square) / CELL_SQUARES);
    let is_soft = !paint.is_solid() && !scene.shades.palettes[usize::from(paint.palette)].soft.is_empty();
    shade::fill::<V>(tile, fragments, keys);
    V::run(
        #[inline(always)]
        || {
            for run in fragments.chunk_by(|a, b| cell_of(a) == cell_of(b)) {
                let (cell, mut masks) = (cell_of(&run[0]), [0; CELL_SQUARES]);
                run.iter().for_each(|fragment| masks[usize::from(fragment.square) % CELL_SQUARES] = fragment.mask);
                let ((column, strip), [source, levels]) = (tile.place(cell), planes::<V>(keys, cell, workspace));
                let glaze = Glaze {
                    source,
                    column: column as u16,
                    levels: Some(levels),
                    level: 0,
                    palette: paint.palette,
                    opacity: paint.opacity,
                    blend: face.blend,
                    is_soft,
                    is_colored: false,
                };
                workspace.glazes[strip % BAND_STRIPS].push_if_any(V::load(&cast(masks)), glaze);
            }
        },
    );
}

/// Puts a cell's indices and light bytes in the scratch.
#[inline(always)]
fn planes<V: Words>(keys: &Keys, cell: usize, workspace: &mut Workspace) -> [Source; 2] {
    let [a, b, c, d] = &keys.grid.as_chunks::<CELL_SQUARES>().0[cell];
    let (mut indices, mut levels) = (Plane::default(), Plane::default());
    for y in 0..SIDE {
        [indices[y].0, levels[y].0] =
            V::split([V::load(&a[y].0), V::load(&b[y].0), V::load(&c[y].0), V::load(&d[y].0)]);
    }
    workspace.scratch.push(indices);
    let source = Source::last_of(&workspace.scratch);
    workspace.scratch.push(levels);
    [source, Source::last_of(&workspace.scratch)]
}

/// A triangle's plane across one square. The sums are the reference's, in its order.
#[derive(Clone, Copy)]
struct Slope<V> {
    columns: V,
    down: V,
}

impl<V: Words> Slope<V> {
    /// For columns that are `dx` from the triangle's origin.
    #[inline(always)]
    fn new([a, b, c]: [f32; 3], dx: V) -> Self {
        Self { columns: V::all(a).add_floats(V::all(b).multiply(dx)), down: V::all(c) }
    }

    #[inline(always)]
    fn at(self, dy: V) -> V {
        self.columns.add_floats(self.down.multiply(dy))
    }
}

/// How far the columns and the top row of a square are from the origin of `triangle`.
#[inline(always)]
fn offsets<V: Words>(tile: Tile, triangle: &Triangle, square: usize) -> (V, V) {
    let [left, top] = triangle.origin();
    let (x, y) = (tile.corner[0] + (square % SIDE * SIDE) as i32, tile.corner[1] + (square / SIDE * SIDE) as i32);
    (V::all((x - left) as f32).add_floats(V::of([0f32, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0])), V::all((y - top) as f32))
}
