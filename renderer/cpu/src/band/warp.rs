//! Scaled and rotated sprites. Sampling is the dear part, so only pixels that are still uncovered are sampled.

use super::deposit::{Depositor, corner, mask_where};
use super::{Plane, Source, groups};
use crate::damage::cells_of;
use crate::simd::{Texture, Vector};
use crate::{CELL_HEIGHT, CELL_WIDTH};
use rushlight_commands::raw::Bounds;
use std::array::from_fn;

/// One coordinate of the image, in 16.16, over the screen.
#[derive(Clone, Copy)]
struct Axis {
    /// Its value at the screen's top left, measured from the start of what is shown.
    start: i64,
    across: i64,
    down: i64,
    /// The extent of what is shown.
    length: i64,
}

impl Axis {
    #[inline(always)]
    fn at(&self, x: i32, y: i32) -> i64 {
        self.start + self.across * i64::from(x) + self.down * i64::from(y)
    }

    /// Columns outside which the strip from row `top` has nothing of the image.
    #[inline(always)]
    fn columns(&self, top: i32) -> (i32, i32) {
        let (upper, lower) = (self.at(0, top), self.at(0, top + CELL_HEIGHT as i32 - 1));
        let (least, most) = (-upper.max(lower), self.length - upper.min(lower));
        if self.across == 0 {
            return (i32::MIN, i32::MAX);
        }
        let (a, b) = (least as f64 / self.across as f64, most as f64 / self.across as f64);
        ((a.min(b) - 0.001) as i32, (a.max(b) + 1.001) as i32)
    }
}

pub(super) fn sampled<V: Vector>(out: &mut Depositor) {
    let (drawable, look) = (out.drawable, out.look);
    let extent = drawable.extent();
    let shown = drawable.detail.source.intersect(Bounds::from_edges(extent));
    if shown.is_empty() {
        return;
    }
    let edges = shown.edges();
    let size = [0, 1].map(|axis| (edges[axis + 2] - edges[axis]) as u16);
    let start = look.pixels as usize
        + (edges[1] - extent[1]) as usize * usize::from(look.stride)
        + (edges[0] - extent[0]) as usize;
    let texture = Texture::new(out.frame.arena, start, look.stride, size);
    let (geometry, [x, y]) = (drawable.detail.geometry.map(i64::from), drawable.command.origin.map(i64::from));
    let [u, v] = [0, 1].map(|axis| {
        let (across, down) = (geometry[axis + 2], geometry[axis + 4]);
        let start = geometry[axis] - (i64::from(edges[axis]) << 16) - across * x - down * y;
        Axis { start, across, down, length: i64::from(size[axis]) << 16 }
    });

    V::run(
        #[inline(always)]
        || {
            let steps = [u, v].map(|axis| from_fn(|lane| axis.across.wrapping_mul(lane as i64) as u32));
            let to_group: [[u32; 32]; 2] = [u, v].map(|axis| {
                from_fn(|group| {
                    (axis.across as u32)
                        .wrapping_mul(group as u32 % 4 * 8)
                        .wrapping_add((axis.down as u32).wrapping_mul(group as u32 / 4))
                })
            });
            for strip in cells_of(out.bounds).1 {
                let top = corner(0, strip).1;
                let (by_u, by_v) = (u.columns(top), v.columns(top));
                let reach =
                    out.bounds.intersect(Bounds::new(by_u.0.max(by_v.0), i32::MIN, by_u.1.min(by_v.1), i32::MAX));
                if reach.is_empty() {
                    continue;
                }
                for column in cells_of(reach).0 {
                    let left = corner(column, strip).0;
                    let open: V = out.open_within(reach, column, strip);
                    if !open.any() {
                        continue;
                    }
                    let first = [u.at(left, top) as u32, v.at(left, top) as u32];
                    let mut plane = Plane::default();
                    let samples: &mut [[u8; 8]; 32] = bytemuck::cast_mut(&mut plane);
                    let mut wanted = groups(open).1;
                    while wanted != 0 {
                        let group = wanted.trailing_zeros() as usize % 32;
                        wanted &= wanted - 1;
                        let start =
                            [first[0].wrapping_add(to_group[0][group]), first[1].wrapping_add(to_group[1][group])];
                        samples[group] = V::sample(&texture, start, &steps);
                    }
                    let mut holes = V::splat(0);
                    for row in &plane {
                        holes = holes.add(holes).or(V::load(&row.0).equals(V::splat(0)).and(V::splat(1)));
                    }
                    keep(out, column, strip, open.without(holes), &plane);
                }
            }
        },
    );
}

/// Asks the command itself about each pixel.
pub(super) fn exact<V: Vector>(out: &mut Depositor) {
    let (columns, strips) = cells_of(out.bounds);
    for (column, strip) in strips.flat_map(|strip| columns.clone().map(move |column| (column, strip))) {
        let mut plane = Plane::default();
        let mask = mask_where(column, strip, |x, y| {
            let index = out.bounds.contains(x, y).then(|| out.drawable.index(x, y)).flatten();
            plane[y as usize % CELL_HEIGHT].0[x as usize % CELL_WIDTH] = index.unwrap_or(0);
            index.is_some()
        });
        V::run(
            #[inline(always)]
            || keep(out, column, strip, V::load(&mask).and(out.open(column, strip)), &plane),
        );
    }
}

#[inline(always)]
fn keep<V: Vector>(out: &mut Depositor, column: usize, strip: usize, visible: V, indices: &Plane) {
    if visible.any() {
        out.workspace.scratch.push(*indices);
        out.deposit(column, strip, visible, Source::last_of(&out.workspace.scratch));
    }
}
