//! Shapes: the columns at which each row goes in and out of one become a mask.

use super::Source;
use super::deposit::Depositor;
use crate::damage::cells_of;
use crate::simd::{Rows, Vector};
use crate::{CELL_HEIGHT, CELL_WIDTH};
use rushlight_commands::raw::{Drawable, kind};

pub(super) fn rect<V: Vector>(out: &mut Depositor) {
    V::run(
        #[inline(always)]
        || {
            let (columns, strips) = cells_of(out.bounds);
            for column in columns {
                for strip in strips.clone() {
                    out.deposit::<V>(column, strip, out.open(column, strip), Source::arena(out.look.pixels, 0));
                }
            }
        },
    );
}

pub(super) fn shape<V: Vector>(out: &mut Depositor) {
    let [left, top, right, bottom] = out.bounds.edges();
    let mut masks = std::mem::take(&mut out.workspace.spans);
    masks.resize(masks.len().max(right as usize + CELL_WIDTH), 0);
    for strip in cells_of(out.bounds).1 {
        // Each crossing flips its row's bit at its column, and a running XOR fills the spans between them.
        let (mut first, mut last, mut unclosed) = (right as usize, left as usize, 0);
        let strip_top = (strip * CELL_HEIGHT) as i32;
        for y in top.max(strip_top)..bottom.min(strip_top + CELL_HEIGHT as i32) {
            crossings(&out.drawable, y, |x| {
                let (x, bit) = (x.clamp(left.into(), right.into()) as usize, 0x80 >> (y - strip_top));
                masks[x] ^= bit;
                (first, last, unclosed) = (first.min(x), last.max(x), unclosed ^ bit);
            });
        }
        let last = if unclosed == 0 { last } else { right as usize };
        if first > last {
            continue;
        }
        masks[first..=last].iter_mut().fold(0, |inside, mask| {
            *mask ^= inside;
            *mask
        });
        V::run(
            #[inline(always)]
            || {
                for column in first / CELL_WIDTH..last.div_ceil(CELL_WIDTH) {
                    let mask = V::load(Rows::new(&masks, column * CELL_WIDTH, 0, 1).get(0));
                    out.deposit(column, strip, mask.and(out.open(column, strip)), Source::arena(out.look.pixels, 0));
                }
            },
        );
        masks[first..=last].fill(0);
    }
    out.workspace.spans = masks;
}

/// Gives `cross` each column of row `y` that differs from the one before in being inside the shape.
fn crossings(drawable: &Drawable, y: i32, mut cross: impl FnMut(i64)) {
    let [left, top] = drawable.command.origin.map(i64::from);
    let (down, [a, b, c, d, ..]) = (i64::from(y) - top, drawable.detail.geometry.map(i64::from));
    match drawable.command.kind {
        // A ring is one disc flipped by another.
        kind::CIRCLE if c < d => {
            for room in [c, d].map(|squared| squared - (2 * down + 1 - b).pow(2)).into_iter().filter(|&room| room > 0) {
                let reach = (room - 1).isqrt();
                cross(left + ((a - reach) >> 1));
                cross(left + ((a + reach + 1) >> 1));
            }
        }
        // A line is one half plane flipped by another.
        kind::LINE if d > 0 => {
            for room in [0, d].map(|limit| limit - c - b * down) {
                match a.signum() {
                    1 => cross(left + (room + a - 1).div_euclid(a)),
                    -1 => cross(left + (-room).div_euclid(-a) + 1),
                    _ => cross(if room > 0 { i64::MAX } else { i64::MIN }),
                }
            }
        }
        _ => drawable.edges.iter().filter_map(|edge| edge.crossing(y)).for_each(|x| cross(x.into())),
    }
}
