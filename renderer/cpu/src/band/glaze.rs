//! Blends a strip's translucent blocks over its colours, eight pixels at a time.

use super::{Frame, Glaze, Plane, Workspace, groups};
use crate::simd::Vector;
use crate::{BAND_STRIPS, CELL_HEIGHT, CELL_WIDTH};
use rushlight_commands::Blend;
use rushlight_commands::raw::OPAQUE;

/// Blends strip number `strip` of the screen over `pixels`, its rows.
pub(super) fn strip<V: Vector>(frame: &Frame, strip: usize, workspace: &Workspace, pixels: &mut [u32]) {
    V::run(
        #[inline(always)]
        || {
            for (mask, glaze) in workspace.glazes[strip % BAND_STRIPS].iter().rev() {
                let mask = V::load(&mask.0);
                match (glaze.blend, glaze.opacity, glaze.is_soft) {
                    (Blend::Normal, 128, false) => block::<V, true>(frame, &workspace.scratch, mask, glaze, pixels),
                    _ => block::<V, false>(frame, &workspace.scratch, mask, glaze, pixels),
                }
            }
        },
    );
}

#[inline(always)]
fn block<V: Vector, const IS_HALF: bool>(frame: &Frame, scratch: &[Plane], mask: V, glaze: &Glaze, pixels: &mut [u32]) {
    let (colors, width) = (frame.scene.shades.colors(glaze.palette), frame.screen.right as usize);
    let indices = glaze.source.rows(frame.arena, scratch);
    let mut keys = [[0; CELL_WIDTH]; CELL_HEIGHT];
    for (y, keys) in keys.iter_mut().enumerate() {
        let levels = match glaze.levels {
            Some(levels) => V::load(levels.rows(frame.arena, scratch).get(y)),
            None => V::splat(glaze.level),
        };
        *keys = V::load(indices.get(y)).widen(levels);
    }
    let keys: &[[u16; 8]; 32] = bytemuck::cast_ref(std::hint::black_box(&keys));
    let own_bit = V::load(bytemuck::cast_ref(&[1u32, 2, 4, 8, 16, 32, 64, 128].map(|bit| bit * 0x0101_0101)));
    let (bits, mut wanted) = groups(mask);
    while wanted != 0 {
        let group = wanted.trailing_zeros() as usize % 32;
        wanted &= wanted - 1;
        let shown = V::splat(bits[group]).and(own_bit).equals(own_bit);
        let source = V::look_up(colors, &keys[group]);
        // A group may hang over into the next row, where its mask leaves the pixels as they are.
        let behind = &mut pixels[group / 4 * width + usize::from(glaze.column) * CELL_WIDTH + group % 4 * 8..];
        match behind.first_chunk_mut() {
            Some(whole) => blend::<V, IS_HALF>(whole, source, shown, glaze),
            None => {
                let mut padded = [0; 8];
                padded[..behind.len()].copy_from_slice(behind);
                blend::<V, IS_HALF>(&mut padded, source, shown, glaze);
                behind.copy_from_slice(&padded[..behind.len()]);
            }
        }
    }
}

#[inline(always)]
fn blend<V: Vector, const IS_HALF: bool>(pixels: &mut [u32; 8], source: V, shown: V, glaze: &Glaze) {
    let (behind, full) = (V::load(bytemuck::cast_ref(pixels)), V::splat(255));
    let mixed = if IS_HALF {
        // At an opacity of 128 the formula comes to half of each, the source rounded up and the other down.
        source.average(V::splat(0)).add(behind.without(V::splat(1)).average(V::splat(0)))
    } else {
        let alpha =
            if glaze.is_soft { source.alphas().scale(V::splat(glaze.opacity)) } else { V::splat(glaze.opacity) };
        match glaze.blend {
            Blend::Add => behind.add_saturating(source.scale(alpha)),
            Blend::Darken => behind.sub_saturating(full.without(source).scale(alpha)),
            _ => source.scale(alpha).add_saturating(behind.scale(full.without(alpha))),
        }
    };
    *pixels = bytemuck::cast(shown.select(mixed.or(V::load(bytemuck::cast_ref(&[OPAQUE; 8]))), behind).bytes());
}
