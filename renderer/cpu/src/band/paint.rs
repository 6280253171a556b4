//! Paints a strip's opaque blocks into the index and light planes, and resolves those into colours.

use super::{Frame, Plane, Workspace};
use crate::simd::{Colors, Lanes, Rows, Vector};
use crate::{BAND_STRIPS, CELL_HEIGHT, CELL_WIDTH};
use rushlight_commands::raw::FULL_LIGHT;

/// Draws strip number `strip` of the screen into `pixels`, its rows.
pub(super) fn strip<V: Vector>(frame: &Frame, strip: usize, workspace: &mut Workspace, pixels: &mut [u32]) {
    workspace.planes.resize(2 * workspace.coverage.len(), Plane::default());
    V::run(
        #[inline(always)]
        || {
            for (column, [_, light]) in workspace.planes.as_chunks_mut::<2>().0.iter_mut().enumerate() {
                if frame.damage.is_marked(column, strip) {
                    copy_light::<V>(frame, column, strip, light);
                }
            }
            blocks::<V>(frame.arena, strip % BAND_STRIPS, workspace);
        },
    );
    V::run(
        #[inline(always)]
        || resolve::<V>(frame, strip, workspace.planes.as_chunks().0, pixels),
    );
}

/// Fills `plane` with the light map's levels in a cell.
#[inline(always)]
pub(super) fn copy_light<V: Vector>(frame: &Frame, column: usize, strip: usize, plane: &mut Plane) {
    let Some(map) = frame.scene.buffer.light() else {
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

/// No two blocks share a pixel, so their order does not matter. Doubling a mask brings the next row's bit to the top.
#[inline(always)]
fn blocks<V: Vector>(arena: &[u8], slot: usize, workspace: &mut Workspace) {
    let Workspace { plain, relit, scratch, planes, .. } = workspace;
    let (planes, scratch) = (planes.as_mut_slice(), scratch.as_slice());
    for (mask, block) in plain[slot].iter() {
        let (mut mask, rows) = (V::load(&mask.0), block.source.rows(block.stride, arena, scratch));
        for (y, row) in planes[usize::from(block.plane)].iter_mut().enumerate() {
            *row = Lanes(mask.select(V::load(rows.get(y)), V::load(&row.0)).bytes());
            mask = mask.add(mask);
        }
    }
    let cells = planes.as_chunks_mut::<2>().0;
    for (mask, block) in relit[slot].iter() {
        let (mut mask, rows) = (V::load(&mask.0), block.source.rows(block.stride, arena, scratch));
        let (dim, bits) = (V::splat(block.relight.dim), V::splat(block.relight.bits));
        let [indices, light] = &mut cells[usize::from(block.plane / 2)];
        for y in 0..CELL_HEIGHT {
            indices[y] = Lanes(mask.select(V::load(rows.get(y)), V::load(&indices[y].0)).bytes());
            let old = V::load(&light[y].0);
            light[y] = Lanes(mask.select(old.sub_saturating(dim).or(bits), old).bytes());
            mask = mask.add(mask);
        }
    }
}

#[inline(always)]
fn resolve<V: Vector>(frame: &Frame, strip: usize, cells: &[[Plane; 2]], pixels: &mut [u32]) {
    let (colors, width) = (frame.scene.shades.colors(0), frame.screen.right as usize);
    for (column, [indices, light]) in cells.iter().enumerate() {
        if !frame.damage.is_marked(column, strip) {
            continue;
        }
        let mut keys = [[0; CELL_WIDTH]; CELL_HEIGHT];
        for y in 0..CELL_HEIGHT {
            keys[y] = V::load(&indices[y].0).widen(V::load(&light[y].0));
        }
        // Hidden from the compiler, which would otherwise pick the keys out of registers one by one.
        let keys = std::hint::black_box(&keys);
        let left = column * CELL_WIDTH;
        for (y, keys) in keys.iter().enumerate() {
            let Some(row) = pixels.get_mut(y * width + left..(y + 1) * width) else { break };
            match row.first_chunk_mut() {
                Some(whole) => look_up::<V>(colors, keys, whole),
                None => row.iter_mut().zip(keys).for_each(|(pixel, &key)| *pixel = colors[usize::from(key)]),
            }
        }
    }
}

#[inline(always)]
fn look_up<V: Vector>(colors: &Colors, keys: &[u16; CELL_WIDTH], pixels: &mut [u32; CELL_WIDTH]) {
    for (keys, pixels) in keys.as_chunks::<8>().0.iter().zip(pixels.as_chunks_mut::<8>().0) {
        *pixels = bytemuck::cast(V::look_up(colors, keys).bytes());
    }
}
