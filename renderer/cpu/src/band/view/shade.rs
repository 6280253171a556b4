//! Textures and lights the fragments of one triangle, a row of a square at a time. [`Face`] says what the sums mean.
//!
//! [`Face`]: rushlight_commands::raw::Face

use super::{Fragment, Grid, SIDE, SQUARES, Slope, Tile, offsets};
use crate::simd::{Lanes, Words};
use rushlight_commands::raw::{Texture, Triangle, dither, paint};
use std::array::from_fn;

/// Fragments are shaded this many at a time: first all the sums, then all the fetches. In one loop, each row is a chain
/// too long for the processor to overlap with the next.
const BATCH: usize = 8;

/// What a batch's sums leave for its fetches, row by row.
struct Batch {
    offsets: [Lanes; BATCH * SIDE],
    /// All ones at the pixels that are not the fragment's.
    outside: [Lanes; BATCH * SIDE],
    /// The number of the row in its grid.
    places: [u16; BATCH * SIDE],
}

/// The index of each pixel of a tile, with its light byte above, and the room to work them out.
pub(super) struct Keys {
    pub grid: Grid,
    batch: Batch,
}

impl Keys {
    pub fn new() -> Self {
        let rows = [Lanes::default(); BATCH * SIDE];
        let batch = Batch { offsets: rows, outside: rows, places: [0; BATCH * SIDE] };
        Self { grid: [[Lanes::default(); SIDE]; SQUARES], batch }
    }
}

/// A triangle's texture, ready for vectors.
struct Sampler<'a, V> {
    texels: &'a [u8],
    stride: i32,
    last_level: i32,
    most: [V; 2],
    kept: [V; 2],
    left: V,
    lod: V,
}

impl<'a, V: Words> Sampler<'a, V> {
    #[inline(always)]
    fn new(tile: Tile<'a>, triangle: &Triangle) -> Option<Self> {
        let scene = tile.frame.scene;
        triangle.paint.has(paint::TEXTURED).then_some(())?;
        let texture = Texture::new(&triangle.paint, scene.buffer, scene.atlas)?;
        let ([u, v], (texels, stride)) = (texture.limits, texture.image.memory());
        Some(Self {
            texels,
            stride: stride as i32,
            last_level: texture.last_level,
            most: [V::all(u.0), V::all(v.0)],
            kept: [V::all(u.1), V::all(v.1)],
            left: V::all(texture.left),
            lod: V::all(triangle.lod),
        })
    }

    #[inline(always)]
    fn locate(&self, u: V, v: V, distance: V) -> V {
        let u = in_perspective(u, distance, self.most[0]).and(self.kept[0]).add_words(self.left);
        let v = in_perspective(v, distance, self.most[1]).and(self.kept[1]);
        let logarithm = distance.shift_down::<8>();
        let mip = logarithm.add_words(logarithm).add_words(logarithm.add_words(self.lod)).shift_down::<16>();
        V::locate(u, v, mip, self.last_level, self.stride)
    }

    /// Plain loads, since a gather is no faster and would read past the last texel.
    #[inline(always)]
    fn fetch(&self, offsets: &Lanes) -> V {
        let offsets: &[u32; 8] = bytemuck::cast_ref(offsets);
        V::spread(offsets.iter().rev().fold(0, |bytes, &at| bytes << 8 | u64::from(self.texels[at as usize])))
    }
}

#[inline(always)]
fn distance<V: Words>(q: V) -> V {
    V::all(1f32).divide(q.max_floats(V::all(Triangle::LEAST_Q)))
}

#[inline(always)]
fn in_perspective<V: Words>(value: V, distance: V, most: V) -> V {
    value.multiply(distance).max_floats(V::splat(0)).min_floats(most).truncate()
}

/// The rows in which a fragment has pixels, each with its bit in every byte and its number as a float.
struct UsedRows(u8);

impl UsedRows {
    #[inline(always)]
    fn of(fragment: &Fragment) -> Self {
        Self([32, 16, 8].into_iter().fold(fragment.mask, |bits, shift| bits | bits >> shift) as u8)
    }
}

impl Iterator for UsedRows {
    type Item = (usize, u32, f32);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        const BITS: [u32; SIDE] =
            [0x8080_8080, 0x4040_4040, 0x2020_2020, 0x1010_1010, 0x0808_0808, 0x0404_0404, 0x0202_0202, 0x0101_0101];
        const FLOATS: [f32; SIDE] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];
        let row = (SIDE - 1).checked_sub(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some((row, BITS[row], FLOATS[row]))
    }
}

/// Sets the `keys` of the pixels in `fragments`.
pub(super) fn fill<V: Words>(tile: Tile, fragments: &[Fragment], keys: &mut Keys) {
    V::run(
        #[inline(always)]
        || {
            let triangle = tile.triangle(fragments[0].triangle);
            match Sampler::<V>::new(tile, triangle) {
                Some(sampler) => fill_from(tile, triangle, Some(&sampler), fragments, keys),
                None => fill_from::<V>(tile, triangle, None, fragments, keys),
            }
        },
    );
}

#[inline(always)]
fn fill_from<V: Words>(
    tile: Tile,
    triangle: &Triangle,
    sampler: Option<&Sampler<V>>,
    fragments: &[Fragment],
    Keys { grid, batch }: &mut Keys,
) {
    // Three bits up, the palette can be added along with the rounding, and lands just above the level.
    let palette = V::all(if tile.fits_planes(triangle) { i32::from(triangle.paint.palette) << 8 } else { 0 });
    let mut rounding = [palette.add_words(V::all(4)); 4];
    if triangle.paint.has(paint::DITHER) {
        for (y, rounding) in (0..).zip(&mut rounding) {
            *rounding = palette.add_words(V::of(from_fn(|x| i32::from(dither(x as i32, y)))));
        }
    }
    let color = V::all(if sampler.is_some() { 0 } else { u32::from(triangle.paint.color) });
    for fragments in fragments.chunks(BATCH) {
        let mut count = 0;
        for fragment in fragments {
            let square = usize::from(fragment.square) % SQUARES;
            let (dx, top) = offsets::<V>(tile, triangle, square);
            let (q, light) = (Slope::new(triangle.q, dx), Slope::new(triangle.light, dx));
            let (u, v) = (Slope::new(triangle.u, dx), Slope::new(triangle.v, dx));
            // Each column's byte four times over, so that a test of bytes selects whole words.
            let mask = V::spread(fragment.mask);
            let mask = mask.or(mask.shift_up::<8>());
            let mask = mask.or(mask.shift_up::<16>());
            for (row, bit, down) in UsedRows::of(fragment) {
                let dy = top.add_floats(V::all(down));
                let distance = distance(q.at(dy));
                let eighths = in_perspective(light.at(dy), distance, V::all(Triangle::MOST_LIGHT));
                let new = eighths.add_words(rounding[row % 4]).shift_down::<3>().shift_up::<8>().or(color);
                let (old, outside) = (&mut grid[square][row], mask.and(V::all(bit)).equals(V::splat(0)));
                *old = Lanes(outside.select(V::load(&old.0), new).bytes());
                if let Some(sampler) = sampler {
                    let at = count % (BATCH * SIDE);
                    batch.offsets[at] = Lanes(sampler.locate(u.at(dy), v.at(dy), distance).bytes());
                    (batch.outside[at], batch.places[at]) = (Lanes(outside.bytes()), (square * SIDE + row) as u16);
                    count += 1;
                }
            }
        }
        let Some(sampler) = sampler else { continue };
        for ((offsets, outside), &place) in batch.offsets[..count].iter().zip(&batch.outside).zip(&batch.places) {
            let keys = &mut grid.as_flattened_mut()[usize::from(place) % (SQUARES * SIDE)];
            *keys = Lanes(sampler.fetch(offsets).without(V::load(&outside.0)).or(V::load(&keys.0)).bytes());
        }
    }
}

/// Takes the holes of a cut-out texture out of `fragments`.
pub(super) fn punch<V: Words>(tile: Tile, fragments: &mut [Fragment]) {
    let Some(triangle) = fragments.first().map(|first| tile.triangle(first.triangle)) else { return };
    V::run(
        #[inline(always)]
        || {
            let Some(sampler) = Sampler::<V>::new(tile, triangle) else { return };
            for fragment in fragments {
                let (dx, top) = offsets::<V>(tile, triangle, fragment.square.into());
                let (q, u, v) = (Slope::new(triangle.q, dx), Slope::new(triangle.u, dx), Slope::new(triangle.v, dx));
                let (mut rows, mut holes) = ([Lanes::default(); SIDE], V::splat(0));
                for (row, _, down) in UsedRows::of(fragment) {
                    let dy = top.add_floats(V::all(down));
                    rows[row] = Lanes(sampler.locate(u.at(dy), v.at(dy), distance(q.at(dy))).bytes());
                }
                for (row, bit, _) in UsedRows::of(fragment) {
                    holes = holes.or(sampler.fetch(&rows[row]).equals(V::splat(0)).and(V::all(bit)));
                }
                fragment.mask &= !holes.low_bytes();
            }
        },
    );
}
