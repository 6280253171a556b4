//! The front-to-back pass, which decides for every pixel of a band which item shows there.

use super::deposit::Depositor;
use super::{Block, Frame, Source, Workspace, spans, view, warp, window};
use crate::damage::cells_of;
use crate::look::{Lamp, Path};
use crate::plan::Item;
use crate::simd::{Lanes, Rows, Vector, Words};
use crate::stencil::{mask_pitch, solid_row};
use crate::{BAND_STRIPS, CELL_HEIGHT, CELL_WIDTH};
use rushlight_commands::raw::{Bounds, Drawable, FULL_LIGHT};

/// Fills the workspace's lists from the items in `bin`, for the band whose pixels are `area`.
pub(super) fn band<V: Words>(frame: &Frame, area: Bounds, bin: &[Item], workspace: &mut Workspace) {
    V::run(
        #[inline(always)]
        || reset::<V>(frame, area, workspace),
    );
    let (arena, looks, band) = (frame.arena, frame.plan.looks.as_slice(), cells_of(area).1);
    let mut rest = bin;
    while let Some(item) = rest.last() {
        if item.role != Item::PLAIN {
            other::<V>(frame, area, item, workspace);
            rest = &rest[..rest.len() - 1];
            continue;
        }
        // A run of plain sprites is a function of its own, so that it has the registers to itself.
        let (cover, band) = (&mut workspace.cover, band.clone());
        rest = V::run(
            #[inline(always)]
            move || {
                while let [before @ .., item] = rest
                    && item.role == Item::PLAIN
                {
                    let (columns, strips) = cells_of(item.bounds);
                    cover.add_sprite::<V>(
                        arena,
                        item,
                        &looks[item.look as usize],
                        columns,
                        strips.start.max(band.start)..strips.end.min(band.end),
                    );
                    rest = before;
                }
                rest
            },
        );
    }
    V::run(
        #[inline(always)]
        || background::<V>(frame, area, workspace),
    );
}

/// Whatever is off the screen or needs no redrawing starts out covered, so no later step has to think about it.
#[inline(always)]
fn reset<V: Vector>(frame: &Frame, area: Bounds, workspace: &mut Workspace) {
    let (columns, strips) = cells_of(area);
    for (strip, cells) in strips.zip(workspace.cover.reset(columns.end).chunks_exact_mut(columns.end)) {
        let y = (strip * CELL_HEIGHT) as i32;
        let [inner, last] = [window::<V>(area, 0, y), window::<V>(area, ((columns.end - 1) * CELL_WIDTH) as i32, y)];
        cells.fill(Lanes(V::splat(255).without(inner).bytes()));
        cells[columns.end - 1] = Lanes(V::splat(255).without(last).bytes());
        for (cell, &is_marked) in cells.iter_mut().zip(frame.damage.marks(strip)) {
            *cell = Lanes(V::load(&cell.0).or(V::splat(if is_marked { 0 } else { 255 })).bytes());
        }
    }
    workspace.blocks.iter_mut().for_each(|list| list.clear());
    workspace.glazes.iter_mut().for_each(|list| list.clear());
    workspace.scratch.clear();
}

fn other<V: Words>(frame: &Frame, area: Bounds, item: &Item, workspace: &mut Workspace) {
    let (scene, look) = (frame.scene, frame.plan.looks[item.look as usize]);
    let Some(drawable) = Drawable::new(&scene.buffer.commands[look.command as usize], scene.buffer, scene.atlas) else {
        return;
    };
    let is_soft = item.role == Item::SOFT;
    let out = &mut Depositor {
        frame,
        item: *item,
        look,
        is_soft,
        is_glaze: is_soft || look.is_glaze,
        drawable,
        bounds: item.bounds.intersect(area),
        workspace,
    };
    match look.path {
        Path::Stencil => stencil::<V>(out),
        Path::Rect => spans::rect::<V>(out),
        Path::Spans => spans::shape::<V>(out),
        Path::Warp => warp::sampled::<V>(out),
        Path::Exact => warp::exact::<V>(out),
        Path::View => {
            view::draw::<V>(frame, drawable.triangles, frame.plan.facets.of(look.pixels), out.bounds, out.workspace);
        }
    }
}

fn stencil<V: Vector>(out: &mut Depositor) {
    V::run(
        #[inline(always)]
        || {
            let ((columns, strips), item, look) = (cells_of(out.bounds), out.item, out.look);
            let unit = if item.is_colored { 4 } else { 1 };
            let masks = if out.is_soft { look.soft } else { look.solid };
            let shift = V::shift(item.in_cell(&look, masks, columns.start, strips.start).1);
            for strip in strips {
                for column in columns.clone() {
                    let (masks, _, offset) = item.in_cell(&look, masks, column, strip);
                    let masks = Rows::new(out.frame.arena, masks, mask_pitch(look.stride), 2);
                    let mask = V::load(masks.get(0)).funnel(V::load(masks.get(1)), shift);
                    let source = Source::arena(item.pixels.wrapping_add_signed(offset * unit), look.stride);
                    out.deposit(column, strip, mask.and(out.open(column, strip)), source);
                }
            }
        },
    );
}

/// Gives whatever is still uncovered to entry 0 of the first palette.
#[inline(always)]
fn background<V: Vector>(frame: &Frame, area: Bounds, workspace: &mut Workspace) {
    let (lighting, light) = Lamp::new(0, false, frame.light_map.is_some()).at(FULL_LIGHT);
    let (columns, strips) = cells_of(area);
    for strip in strips {
        for column in columns.clone() {
            let open = V::splat(255).without(workspace.cover.covered(column, strip));
            if open.any() {
                let block = Block {
                    source: Source::arena(solid_row(0), 0),
                    levels: None,
                    column: column as u16,
                    lighting,
                    light,
                };
                workspace.blocks[strip % BAND_STRIPS].push_if_any(open, block);
            }
        }
    }
}
