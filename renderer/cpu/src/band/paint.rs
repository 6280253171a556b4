//! Paints a strip's opaque patches and blocks into the index and light planes, and resolves those into colours.

use super::{Frame, Plane, Workspace};
use crate::look::Lighting;
use crate::simd::{Lanes, Rows, Vector, prefetch};
use crate::{BAND_STRIPS, CELL_HEIGHT, CELL_WIDTH};
use rushlight_commands::raw::{FULL_LIGHT, OPAQUE};

/// Draws strip number `strip` of the screen into `pixels`, its rows.
pub(super) fn strip<V: Vector>(frame: &Frame, strip: usize, workspace: &mut Workspace, pixels: &mut [u32]) {
    workspace.planes.resize((frame.screen.right as usize).div_ceil(CELL_WIDTH), Default::default());
    // Unless something changes the light, it is read straight from the map and the plane is not used.
    let is_relit = [Lighting::Set, Lighting::Dimmed]
        .iter()
        .any(|&lighting| !workspace.cover.list(lighting as usize, strip).1.is_empty())
        || workspace.blocks[strip % BAND_STRIPS]
            .iter()
            .any(|(_, block)| block.lighting != Lighting::Kept || block.levels.is_some());
    V::run(
        #[inline(always)]
        || paint::<V>(frame, strip, is_relit, workspace),
    );
    V::run(
        #[inline(always)]
        || resolve::<V>(frame, strip, is_relit, &workspace.planes, pixels),
    );
}

/// Fills `plane` with the light map's levels in a cell.
#[inline(always)]
pub(super) fn copy_light<V: Vector>(frame: &Frame, column: usize, strip: usize, plane: &mut Plane) {
    let Some(map) = frame.light_map else {
        return plane.fill(Lanes([FULL_LIGHT; CELL_WIDTH]));
    };
    let width = frame.screen.right as usize;
    let start = strip * CELL_HEIGHT * width + column * CELL_WIDTH;
    if start + (CELL_HEIGHT - 1) * width + CELL_WIDTH <= map.len() {
        let rows = Rows::new(map, start, width as u16, CELL_HEIGHT as u8);
        for (y, row) in plane.iter_mut().enumerate() {
            *row = Lanes(V::load(rows.get(y)).min(V::splat(FULL_LIGHT)).bytes());
        }
    } else {
        // At the very end of the map, a whole cell would reach past it.
        let level = |x: usize, y: usize| map.get(start + y * width + x).map_or(0, |level| FULL_LIGHT.min(*level));
        *plane = std::array::from_fn(|y| Lanes(std::array::from_fn(|x| level(x, y))));
    }
}

/// Nothing that is painted shares a pixel with anything else, so the order does not matter.
#[inline(always)]
fn paint<V: Vector>(frame: &Frame, strip: usize, is_relit: bool, workspace: &mut Workspace) {
    let Workspace { cover, blocks, scratch, planes, .. } = workspace;
    let (arena, cells) = (frame.arena, planes.as_mut_slice());
    for (column, [_, light]) in cells.iter_mut().enumerate() {
        if is_relit && frame.damage.is_marked(column, strip) {
            copy_light::<V>(frame, column, strip, light);
        }
    }
    // Spelled out, so that each loop is compiled for its own lighting.
    macro_rules! patches {
        ($($lighting:expr),*) => {$(
            let (masks, patches) = cover.list($lighting as usize, strip);
            for (mask, patch) in masks.iter().zip(patches) {
                let rows = Rows::new(arena, patch.start(), patch.stride(), CELL_HEIGHT as u8);
                cell(&mut cells[patch.column()], V::load(&mask.0), rows, $lighting, patch.light());
            }
        )*};
    }
    patches!(Lighting::Kept, Lighting::Set, Lighting::Dimmed);
    for (mask, block) in blocks[strip % BAND_STRIPS].iter() {
        let (planes, mask) = (&mut cells[usize::from(block.column)], V::load(&mask.0));
        cell(planes, mask, block.source.rows(arena, scratch), block.lighting, block.light);
        if let Some(levels) = block.levels {
            copy(&mut planes[1], mask, levels.rows(arena, scratch));
        }
    }
}

/// Copies `rows` where `mask` says. Doubling a mask brings the next row's bit to the top.
#[inline(always)]
fn copy<V: Vector>(plane: &mut Plane, mut mask: V, rows: Rows) {
    for (y, row) in plane.iter_mut().enumerate() {
        *row = Lanes(mask.select(V::load(rows.get(y)), V::load(&row.0)).bytes());
        mask = mask.add(mask);
    }
}

#[inline(always)]
fn cell<V: Vector>([indices, levels]: &mut [Plane; 2], mut mask: V, rows: Rows, lighting: Lighting, light: u8) {
    if lighting == Lighting::Kept {
        return copy(indices, mask, rows);
    }
    let (dim, bits) = if lighting == Lighting::Set { (255, light) } else { (light & FULL_LIGHT, light & !FULL_LIGHT) };
    let (dim, bits) = (V::splat(dim), V::splat(bits));
    for y in 0..CELL_HEIGHT {
        indices[y] = Lanes(mask.select(V::load(rows.get(y)), V::load(&indices[y].0)).bytes());
        let old = V::load(&levels[y].0);
        levels[y] = Lanes(mask.select(old.sub_saturating(dim).or(bits), old).bytes());
        mask = mask.add(mask);
    }
}

#[inline(always)]
fn resolve<V: Vector>(frame: &Frame, strip: usize, is_relit: bool, cells: &[[Plane; 2]], pixels: &mut [u32]) {
    let (colors, width) = (frame.scene.shades.colors(0), frame.screen.right as usize);
    let whole_columns = if pixels.len() == CELL_HEIGHT * width { width / CELL_WIDTH } else { 0 };
    // A solid triangle may show an entry that has alpha.
    let opaque = V::load(bytemuck::cast_ref(&[OPAQUE; 8]));
    let mut plain = [Lanes([FULL_LIGHT; CELL_WIDTH]); CELL_HEIGHT];
    let mut keys = [[Lanes::default(); 2]; CELL_HEIGHT];
    for (column, [indices, levels]) in cells.iter().enumerate() {
        if !frame.damage.is_marked(column, strip) {
            continue;
        }
        if !is_relit && frame.light_map.is_some() {
            copy_light::<V>(frame, column, strip, &mut plain);
        }
        let levels = if is_relit { levels } else { &plain };
        for y in 0..CELL_HEIGHT {
            keys[y] = bytemuck::cast(V::load(&indices[y].0).widen(V::load(&levels[y].0)));
        }
        // Hidden from the compiler, which would otherwise pick the keys out of registers one by one.
        let keys: &[[[u16; 8]; 4]; CELL_HEIGHT] = bytemuck::cast_ref(std::hint::black_box(&keys));
        let left = column * CELL_WIDTH;
        if let Some(map) = frame.light_map {
            // The next strip's levels, a cell's worth at a time.
            (0..4).for_each(|line| {
                prefetch(map, (strip + 1) * CELL_HEIGHT * width + column * size_of::<Plane>() + line * 64)
            });
        }
        if column < whole_columns {
            let mut start = left;
            for keys in keys {
                let row = &mut pixels[start..start + CELL_WIDTH];
                for (keys, pixels) in keys.iter().zip(row.as_chunks_mut::<8>().0) {
                    *pixels = bytemuck::cast(V::look_up(colors, keys).or(opaque).bytes());
                }
                start += width;
            }
        } else {
            for (row, keys) in pixels.chunks_exact_mut(width).zip(keys) {
                row[left..]
                    .iter_mut()
                    .zip(keys.as_flattened())
                    .for_each(|(pixel, &key)| *pixel = colors[usize::from(key)] | OPAQUE);
            }
        }
    }
}
