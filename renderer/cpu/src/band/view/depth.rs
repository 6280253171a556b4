//! Finds the pixels of a tile that each triangle covers and is near enough to take.

use super::{Fragment, Grid, SIDE, SQUARES, Slope, TILE, Tile, offsets, shade};
use crate::facets::Facet;
use crate::simd::{Lanes, Words};
use rushlight_commands::raw::{Bounds, Triangle, paint};
use std::array::from_fn;

pub(super) struct Depths {
    pixels: Grid,
    /// The farthest depth in each square. Anything that is farther still is hidden there, without a look at the pixels.
    farthest: [[f32; SIDE]; SIDE],
}

/// One side of a triangle: not negative inside, from the tile's top left.
#[derive(Clone, Copy)]
struct Side<V> {
    start: i32,
    across: i32,
    down: i32,
    /// What it gains in the first eight columns.
    columns: V,
}

impl<V: Words> Side<V> {
    #[inline(always)]
    fn new([a, b, c]: [i64; 3], [x, y]: [i32; 2]) -> Self {
        // The guard band keeps what it gains across a tile under 2^28, so a start beyond the clamp never changes sign.
        let start = (a + b * i64::from(x) + c * i64::from(y)).clamp(-1 << 30, 1 << 30) as i32;
        let (across, down) = (b as i32, c as i32);
        Self { start, across, down, columns: V::of(from_fn(|lane| across.wrapping_mul(lane as i32))) }
    }

    /// Its values in eight columns, from a pixel of the tile.
    #[inline(always)]
    fn at(self, x: usize, y: usize) -> V {
        V::all(self.start + self.across * x as i32 + self.down * y as i32).add_words(self.columns)
    }

    /// The most that it reaches in each square of a row.
    #[inline(always)]
    fn most(self, row: usize) -> V {
        let corner = self.start + (self.across.max(0) + self.down.max(0)) * (SIDE as i32 - 1);
        V::all(corner + self.down * (row * SIDE) as i32).add_words(self.columns.shift_up::<3>())
    }
}

impl Depths {
    pub fn new() -> Self {
        Self { pixels: [[Lanes::default(); SIDE]; SQUARES], farthest: [[0.0; SIDE]; SIDE] }
    }

    /// Starts a tile. Squares with no `open` pixels hide everything.
    #[inline(always)]
    pub fn clear(&mut self, open: &[u64; SQUARES]) {
        self.pixels.as_flattened_mut().fill(Lanes::default());
        for (farthest, &open) in self.farthest.as_flattened_mut().iter_mut().zip(open) {
            *farthest = if open == 0 { f32::INFINITY } else { 0.0 };
        }
    }

    /// Appends the fragments of `facets` that pass the depth test. Solid ones leave their depths.
    pub fn test<V: Words, const IS_SOLID: bool>(&mut self, tile: Tile, facets: &[Facet], out: &mut Vec<Fragment>) {
        V::run(
            #[inline(always)]
            || {
                for facet in facets {
                    let triangle = tile.triangle(facet.number);
                    let [a, b, c] = triangle.sides();
                    let sides = [Side::<V>::new(a, tile.corner), Side::new(b, tile.corner), Side::new(c, tile.corner)];
                    let squares = self.candidates(tile, triangle, facet.bounds, &sides);
                    if !triangle.paint.has(paint::CUT_OUT) {
                        self.scan::<V, IS_SOLID>(tile, facet.number, squares, &sides, out);
                        continue;
                    }
                    // Holes must not write depth, so the texture is read between the test and the writing.
                    let first = out.len();
                    self.scan::<V, false>(tile, facet.number, squares, &sides, out);
                    shade::punch::<V>(tile, &mut out[first..]);
                    if IS_SOLID {
                        self.write::<V>(tile, &out[first..]);
                    }
                }
            },
        );
    }

    /// A bit for each square that the triangle may reach and is not wholly hidden in. A row of squares is one vector.
    #[inline(always)]
    fn candidates<V: Words>(&self, tile: Tile, triangle: &Triangle, bounds: Bounds, [a, b, c]: &[Side<V>; 3]) -> u64 {
        let ([left, top, right, bottom], [x, y]) = (bounds.edges(), tile.corner);
        let first = |edge: i32| edge.max(0) as usize / SIDE;
        let last = |edge: i32| (edge.min(TILE as i32) - 1) as usize / SIDE;
        let columns = (255 << first(left - x)) & (255 >> (SIDE - 1 - last(right - x)));
        // Rounding never reverses an order, so the nearest pixel of a square is exactly one of its corners.
        let nearer_end = |slope: f32| if slope > 0.0 { SIDE as i32 - 1 } else { 0 };
        let [origin_x, origin_y] = triangle.origin();
        let (dx, dy) = (x - origin_x + nearer_end(triangle.depth[1]), y - origin_y + nearer_end(triangle.depth[2]));
        let steps = V::of([0f32, 8.0, 16.0, 24.0, 32.0, 40.0, 48.0, 56.0]);
        let depth = Slope::new(triangle.depth, V::all(dx as f32).add_floats(steps));
        let mut squares = 0;
        for row in first(top - y)..last(bottom - y) + 1 {
            let hidden = depth.at(V::all((dy + (row * SIDE) as i32) as f32)).less(V::of(self.farthest[row % SIDE]));
            let missed = hidden.or(a.most(row)).or(b.most(row)).or(c.most(row));
            squares |= u64::from(columns & !missed.signs()) << (row * SIDE);
        }
        squares
    }

    #[inline(always)]
    fn scan<V: Words, const WRITES: bool>(
        &mut self,
        tile: Tile,
        number: u32,
        mut squares: u64,
        [a, b, c]: &[Side<V>; 3],
        out: &mut Vec<Fragment>,
    ) {
        let triangle = tile.triangle(number);
        while squares != 0 {
            let square = squares.trailing_zeros() as usize % SQUARES;
            squares &= squares - 1;
            let (x, y) = (square % SIDE * SIDE, square / SIDE * SIDE);
            let (dx, mut dy) = offsets::<V>(tile, triangle, square);
            let (slope, mut sides) = (Slope::new(triangle.depth, dx), [a.at(x, y), b.at(x, y), c.at(x, y)]);
            let (mut failures, mut farthest) = (V::splat(0), V::all(f32::INFINITY));
            for row in &mut self.pixels[square] {
                let (old, new) = (V::load(&row.0), slope.at(dy));
                let fails = sides[0].or(sides[1]).or(sides[2]).shift_down::<31>().or(new.less(old));
                failures = failures.add_words(failures).add_words(fails);
                if WRITES {
                    let kept = fails.select(old, new);
                    (*row, farthest) = (Lanes(kept.bytes()), farthest.min_floats(kept));
                }
                sides = [
                    sides[0].add_words(V::all(a.down)),
                    sides[1].add_words(V::all(b.down)),
                    sides[2].add_words(V::all(c.down)),
                ];
                dy = dy.add_floats(V::all(1f32));
            }
            if WRITES {
                self.farthest.as_flattened_mut()[square] = farthest.least();
            }
            // Each failure counted as minus its row's bit, and one less than a negation has the opposite bits.
            let mask = failures.add_words(V::all(-1)).low_bytes();
            out.push(Fragment { mask, triangle: number, square: square as u8 });
            out.truncate(out.len() - usize::from(mask == 0));
        }
    }

    /// Writes the depths of fragments that have passed.
    #[inline(always)]
    fn write<V: Words>(&mut self, tile: Tile, fragments: &[Fragment]) {
        for fragment in fragments {
            let (triangle, square) = (tile.triangle(fragment.triangle), usize::from(fragment.square));
            let (dx, mut dy) = offsets::<V>(tile, triangle, square);
            let (slope, mut mask) = (Slope::new(triangle.depth, dx), V::spread(fragment.mask).shift_up::<24>());
            let mut farthest = V::all(f32::INFINITY);
            for row in &mut self.pixels[square] {
                let kept = mask.shift_down::<31>().select(slope.at(dy), V::load(&row.0));
                (*row, farthest) = (Lanes(kept.bytes()), farthest.min_floats(kept));
                (mask, dy) = (mask.add_words(mask), dy.add_floats(V::all(1f32)));
            }
            self.farthest.as_flattened_mut()[square] = farthest.least();
        }
    }
}
