//! The front-to-back pass, which decides for every pixel of a band which item shows there.

use super::deposit::Depositor;
use super::{Block, Frame, Source, Workspace, spans, warp, window};
use crate::damage::cells_of;
use crate::plan::{Item, Path, Relight};
use crate::simd::{Lanes, Rows, Vector};
use crate::stencil::{mask_pitch, solid_row};
use crate::{BAND_STRIPS, CELL_HEIGHT, CELL_WIDTH};
use rushlight_commands::raw::{Bounds, Drawable, FULL_LIGHT};

/// Fills the workspace's lists from the items in `bin`, for the band whose pixels are `area`.
pub(super) fn band<V: Vector>(frame: &Frame, area: Bounds, bin: &[u32], workspace: &mut Workspace) {
    V::run(
        #[inline(always)]
        || {
            reset::<V>(frame, area, workspace);
            for &number in bin.iter().rev() {
                let item = &frame.plan.items[number as usize];
                match item.path {
                    Path::Sprite => sprite::<V>(frame.arena, area, item, workspace),
                    _ => other::<V>(frame, area, item, workspace),
                }
            }
            background::<V>(frame, area, workspace);
        },
    );
}

/// Whatever is off the screen or needs no redrawing starts out covered, so no later step has to think about it.
#[inline(always)]
fn reset<V: Vector>(frame: &Frame, area: Bounds, workspace: &mut Workspace) {
    let (columns, strips) = cells_of(area);
    workspace.coverage.resize(columns.end, Default::default());
    for (column, coverage) in workspace.coverage.iter_mut().enumerate() {
        for (strip, covered) in strips.clone().zip(coverage) {
            let inside = window::<V>(area, (column * CELL_WIDTH) as i32, (strip * CELL_HEIGHT) as i32);
            let open = if frame.damage.is_marked(column, strip) { inside } else { V::splat(0) };
            *covered = Lanes(V::splat(255).without(open).bytes());
        }
    }
    workspace.plain.iter_mut().chain(&mut workspace.relit).for_each(|list| list.clear());
    workspace.glazes.iter_mut().for_each(|list| list.clear());
    workspace.scratch.clear();
}

/// Walks down one column of cells over a stencil.
struct Descent<'a, V: Vector> {
    masks: Rows<'a>,
    row: usize,
    upper: V,
    shift: V::Shift,
    /// The stencil's pixel at the top left of the next cell.
    pixels: usize,
    stride: u16,
}

impl<'a, V: Vector> Descent<'a, V> {
    #[inline(always)]
    fn new(arena: &'a [u8], item: &Item, column: usize, strips: &std::ops::Range<usize>) -> Self {
        let x = (column * CELL_WIDTH) as isize - item.corner[0] as isize;
        let y = (strips.start * CELL_HEIGHT) as isize - item.corner[1] as isize;
        let pitch = mask_pitch(item.stride);
        let start = item.masks.wrapping_add_signed(((y >> 3) + 1) * pitch as isize + x);
        let masks = Rows::new(arena, start, pitch, (strips.end - strips.start) as u8 + 1);
        let pixels = item.pixels.wrapping_add_signed(y * item.stride as isize + x);
        Self { masks, row: 0, upper: V::load(masks.get(0)), shift: V::shift(y as u32 & 7), pixels, stride: item.stride }
    }

    /// The stencil's mask and pixels in the next cell.
    #[inline(always)]
    fn step(&mut self) -> (V, Source) {
        self.row += 1;
        let lower = V::load(self.masks.get(self.row));
        let step = (self.upper.funnel(lower, self.shift), Source { start: self.pixels });
        self.upper = lower;
        self.pixels += CELL_HEIGHT * usize::from(self.stride);
        step
    }
}

/// The hot loop: one load, one test and one append for each cell that a sprite touches.
#[inline(always)]
fn sprite<V: Vector>(arena: &[u8], area: Bounds, item: &Item, workspace: &mut Workspace) {
    let (columns, strips) = cells_of(item.bounds.intersect(area));
    let lists = if item.relight == Relight::NONE { &mut workspace.plain } else { &mut workspace.relit };
    for column in columns {
        let coverage = &mut workspace.coverage[column];
        let mut descent = Descent::<V>::new(arena, item, column, &strips);
        for strip in strips.clone() {
            let (mask, source) = descent.step();
            let covered = V::load(&coverage[strip % BAND_STRIPS].0);
            coverage[strip % BAND_STRIPS] = Lanes(covered.or(mask).bytes());
            let block = Block { source, stride: item.stride, plane: 2 * column as u16, relight: item.relight };
            lists[strip % BAND_STRIPS].push_if_any(mask.without(covered), block);
        }
    }
}

/// Everything else, kept out of line so that the hot loop has the registers to itself.
#[inline(never)]
fn other<V: Vector>(frame: &Frame, area: Bounds, item: &Item, workspace: &mut Workspace) {
    let scene = frame.scene;
    let Some(drawable) = Drawable::new(&scene.buffer.commands[item.command as usize], scene.buffer, scene.atlas) else {
        return;
    };
    let out = &mut Depositor { frame, item, drawable, bounds: item.bounds.intersect(area), workspace };
    match item.path {
        Path::Sprite | Path::Stencil => stencil::<V>(out),
        Path::Rect => spans::rect::<V>(out),
        Path::Spans => spans::shape::<V>(out),
        Path::Warp => warp::sampled::<V>(out),
        Path::Exact => warp::exact::<V>(out),
    }
}

fn stencil<V: Vector>(out: &mut Depositor) {
    V::run(
        #[inline(always)]
        || {
            let (columns, strips) = cells_of(out.bounds);
            for column in columns {
                let mut descent = Descent::<V>::new(out.frame.arena, out.item, column, &strips);
                for strip in strips.clone() {
                    let (mask, source) = descent.step();
                    out.deposit(column, strip, mask.and(out.open(column, strip)), source, out.item.stride);
                }
            }
        },
    );
}

/// Gives whatever is still uncovered to entry 0 of the first palette.
#[inline(always)]
fn background<V: Vector>(frame: &Frame, area: Bounds, workspace: &mut Workspace) {
    let relight = Relight::new(FULL_LIGHT, 0, false, frame.scene.buffer.light().is_some());
    let lists = if relight == Relight::NONE { &mut workspace.plain } else { &mut workspace.relit };
    for (column, coverage) in workspace.coverage.iter().enumerate() {
        let block = Block { source: Source { start: solid_row(0) }, stride: 0, plane: 2 * column as u16, relight };
        for (list, covered) in lists.iter_mut().zip(coverage).take(cells_of(area).1.len()) {
            list.push_if_any(V::splat(255).without(V::load(&covered.0)), block);
        }
    }
}
