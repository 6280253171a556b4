//! Blends a strip's translucent blocks over its colours, eight pixels at a time.

use super::{Frame, Glaze, Plane, Workspace, groups};
use crate::simd::{Vector, prefetch};
use crate::{BAND_STRIPS, CELL_HEIGHT, CELL_WIDTH};
use rushlight_commands::Blend;
use rushlight_commands::raw::OPAQUE;

/// Blends strip number `strip` of the screen over `pixels`, its rows.
pub(super) fn strip<V: Vector>(frame: &Frame, strip: usize, workspace: &Workspace, pixels: &mut [u32]) {
    V::run(
        #[inline(always)]
        || {
            let glazes = workspace.glazes[strip % BAND_STRIPS].iter().rev();
            let mut later = glazes.clone().skip(2);
            for (mask, glaze) in glazes {
                // Copies in colour are too large for the nearer caches.
                if let Some((_, Glaze { source, is_colored: true, .. })) = later.next() {
                    for y in 0..CELL_HEIGHT {
                        let row = source.start as usize + y * usize::from(source.stride) * 4;
                        prefetch(frame.arena, row + 32);
                        prefetch(frame.arena, row + 96);
                    }
                }
                let mask = V::load(&mask.0);
                let is_half = (glaze.blend, glaze.opacity, glaze.is_soft) == (Blend::Normal, 128, false);
                match (is_half, glaze.is_colored) {
                    (true, true) => colored::<V, true>(frame, mask, glaze, pixels),
                    (false, true) => colored::<V, false>(frame, mask, glaze, pixels),
                    (true, false) => indexed::<V, true>(frame, &workspace.scratch, mask, glaze, pixels),
                    (false, false) => indexed::<V, false>(frame, &workspace.scratch, mask, glaze, pixels),
                }
            }
        },
    );
}

#[inline(always)]
fn indexed<V: Vector, const IS_HALF: bool>(
    frame: &Frame,
    scratch: &[Plane],
    mask: V,
    glaze: &Glaze,
    pixels: &mut [u32],
) {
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
    let (bits, mut wanted) = groups(mask);
    let pixels = &mut pixels[usize::from(glaze.column) * CELL_WIDTH..];
    while wanted != 0 {
        let group = wanted.trailing_zeros() as usize % 32;
        wanted &= wanted - 1;
        eight::<V, IS_HALF>(
            &mut pixels[group / 4 * width + group % 4 * 8..],
            V::look_up(colors, &keys[group]),
            bits[group],
            glaze,
        );
    }
}

#[inline(always)]
fn colored<V: Vector, const IS_HALF: bool>(frame: &Frame, mask: V, glaze: &Glaze, pixels: &mut [u32]) {
    let (width, stride) = (frame.screen.right as usize, usize::from(glaze.source.stride));
    let colors: &[[u8; 4]] = frame.arena[glaze.source.start as usize..].as_chunks().0;
    let (bits, mut wanted) = groups(mask);
    let pixels = &mut pixels[usize::from(glaze.column) * CELL_WIDTH..];
    while wanted != 0 {
        let group = wanted.trailing_zeros() as usize % 32;
        wanted &= wanted - 1;
        let (x, y) = (group % 4 * 8, group / 4);
        let source = V::load(&colors[y * stride + x..y * stride + x + 8].as_flattened().as_chunks().0[0]);
        eight::<V, IS_HALF>(&mut pixels[y * width + x..], source, bits[group], glaze);
    }
}

/// Blends `source` over those of the first eight `pixels` that have `bits`. The eight may hang over into the next
/// row, where they have none.
#[inline(always)]
fn eight<V: Vector, const IS_HALF: bool>(pixels: &mut [u32], source: V, bits: u8, glaze: &Glaze) {
    let own_bit = V::load(bytemuck::cast_ref(&[1u32, 2, 4, 8, 16, 32, 64, 128].map(|bit| bit * 0x0101_0101)));
    let shown = V::splat(bits).and(own_bit).equals(own_bit);
    if let Some(whole) = pixels.first_chunk_mut() {
        return blend::<V, IS_HALF>(whole, source, shown, glaze);
    }
    let mut padded = std::array::from_fn(|at| pixels.get(at).copied().unwrap_or(0));
    blend::<V, IS_HALF>(&mut padded, source, shown, glaze);
    pixels.iter_mut().zip(padded).for_each(|(pixel, blended)| *pixel = blended);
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
