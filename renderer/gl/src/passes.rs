//! Gathers translucent quads into few draw calls.
//!
//! Darkening needs another blend equation than mixing and adding do, and so another draw call. But order matters only
//! where quads overlap, so shadows and smoke in turn need not cost a call each.

use rushlight_commands::raw::Bounds;

/// Quads that touch the same square of this side are taken to overlap.
const CELL: usize = 16;

#[derive(Default)]
pub(crate) struct Passes {
    /// For each cell, the last pass that draws in it. Odd passes subtract.
    latest: Vec<u32>,
}

impl Passes {
    /// Moves each of `quads`, which are back to front, into the first pass of its kind that keeps the picture the same.
    /// `facts` gives a quad's bounds, which are on the `screen`, and whether it subtracts.
    pub fn gather<T: Copy>(&mut self, quads: &mut [T], screen: Bounds, facts: impl Fn(&T) -> (Bounds, bool)) {
        let columns = (screen.right as usize).div_ceil(CELL);
        self.latest.clear();
        self.latest.resize(columns * (screen.bottom as usize).div_ceil(CELL), 0);
        let place = |quad: &T| {
            let (bounds, subtracts) = facts(quad);
            let [left, top, right, bottom] = bounds.edges().map(|edge| edge as usize);
            let rows = (top / CELL..bottom.div_ceil(CELL))
                .map(|row| row * columns + left / CELL..row * columns + right.div_ceil(CELL));
            let under = rows.clone().flat_map(|row| &self.latest[row]).fold(0, |last, &pass| last.max(pass));
            let pass = under + ((under & 1) ^ u32::from(subtracts));
            rows.for_each(|row| self.latest[row].fill(pass));
            (pass, *quad)
        };
        let mut placed: Vec<_> = quads.iter().map(place).collect();
        placed.sort_by_key(|&(pass, _)| pass);
        quads.iter_mut().zip(placed).for_each(|(quad, (_, placed))| *quad = placed);
    }
}
