//! Which pixels nearer sprites have already taken, at one bit each.
//!
//! A software driver pays for each pixel of a quad, even one that fails the depth test, so each quad is first shrunk to
//! the part that shows, or dropped. A real GPU rejects hidden pixels faster than this can find them.

use rushlight_commands::raw::{Bounds, Command, ImageView};

/// The pixels in a word of the screen. Words are worked on in pairs, so one pair holds a sprite as wide as this.
const COLUMN: usize = 32;
/// The rows in a word of [`Cover::full`].
const BAND: usize = 64;

/// One in how many commands should [take](Cover::take) their pixels, or nothing if culling would not pay.
///
/// Taking costs several times what [trimming](Cover::trim) does, and some of a crowd hide nearly as much as all of it.
pub(crate) fn stride(commands: &[Command], screen: Bounds) -> Option<usize> {
    // How many times over the screen must be covered before culling starts, and how many of those layers take.
    let (fewest, taking) = (2, 64);
    let step = commands.len() / 512 + 1;
    let area = |bounds: Bounds| {
        let [left, top, right, bottom] = bounds.intersect(screen).edges();
        (right - left).max(0) as u64 * (bottom - top).max(0) as u64
    };
    let sample: u64 = commands.iter().rev().step_by(step).map(|command| area(command.bounds)).sum();
    let layers = (sample * step as u64).checked_div(area(screen))?;
    (layers >= fewest).then(|| layers.div_ceil(taking).max(1) as usize)
}

/// An image's opaque pixels, lowest bit leftmost. Each row has a clear word on both sides.
pub(crate) struct Mask {
    words: Vec<u64>,
    pitch: usize,
}

impl Mask {
    pub fn new(image: &ImageView, [flip_x, flip_y]: [bool; 2]) -> Self {
        let (width, height) = (image.width as usize, image.height as usize);
        let pitch = width.div_ceil(64) + 1;
        let mut words = vec![0; height * pitch + 1];
        for (y, row) in (0..image.height).zip(words[1..].chunks_exact_mut(pitch)) {
            for (x, &index) in image.row(if flip_y { image.height - 1 - y } else { y }).iter().enumerate() {
                let x = if flip_x { width - 1 - x } else { x };
                row[x / 64] |= u64::from(index != 0) << (x % 64);
            }
        }
        Self { words, pitch }
    }
}

#[derive(Default)]
pub(crate) struct Cover {
    /// A bit for each pixel, row by row. What lies past the right edge is set.
    taken: Vec<u32>,
    /// For each band and column, a bit for each row that is wholly taken. Such rows are never looked at again.
    full: Vec<u64>,
    columns: usize,
}

/// Bits `from..to` of a word, where `from < to <= 64`.
#[inline]
fn bits(from: usize, to: usize) -> u64 {
    u64::MAX << from & u64::MAX >> (64 - to)
}

impl Cover {
    /// Starts a frame with nothing taken.
    pub fn reset(&mut self, screen: Bounds) {
        let (width, height) = (screen.right as usize, screen.bottom as usize);
        self.columns = width / COLUMN + 2;
        self.taken.clear();
        self.taken.resize(self.columns * height, 0);
        for row in self.taken.chunks_exact_mut(self.columns) {
            row[width / COLUMN..].copy_from_slice(&[u32::MAX << (width % COLUMN), u32::MAX]);
        }
        self.full.clear();
        self.full.resize(self.columns * height.div_ceil(BAND), 0);
    }

    /// `bounds`, which are on the screen and not empty, less the rows at either end that are known to be taken.
    #[inline(always)]
    pub fn trim(&self, bounds: Bounds) -> Bounds {
        let [left, top, right, bottom] = bounds.edges().map(|edge| edge as usize);
        let (first, last) = (left / COLUMN, (right - 1) / COLUMN);
        let (mut from, mut to, mut y) = (bottom, top, top / BAND * BAND);
        while y < bottom {
            let full = &self.full[y / BAND * self.columns..];
            let mut hidden = full[first] & full[last];
            if last > first + 1 {
                hidden = full[first + 1..last].iter().fold(hidden, |hidden, full| hidden & full);
            }
            let open = bits(top.saturating_sub(y), (bottom - y).min(BAND)) & !hidden;
            if open != 0 {
                (from, to) = (from.min(y + open.trailing_zeros() as usize), y + 1 + open.ilog2() as usize);
            }
            y += BAND;
        }
        Bounds { top: from as i16, bottom: to as i16, ..bounds }
    }

    /// Takes the pixels of `mask`, with its top left at `origin`, that are within `bounds`. Those lie inside both the
    /// mask and the screen. Returns the bounds of the pixels that were still free, which may be empty.
    #[inline]
    pub fn take(&mut self, bounds: Bounds, mask: &Mask, origin: [i16; 2]) -> Bounds {
        let [left, top, right, bottom] = bounds.edges().map(|edge| edge as usize);
        let mut shown = [right, bottom, left, top];
        let mut x = left / COLUMN * COLUMN;
        while x < right {
            let across = bits(left.saturating_sub(x), (right - x).min(64));
            // Counted from the clear word before the mask's row, so that it is never negative.
            let start = (x + 64).wrapping_sub(origin[0] as usize);
            let mut y = top / BAND * BAND;
            while y < bottom {
                let full = &mut self.full[y / BAND * self.columns + x / COLUMN..][..2];
                let mut open = bits(top.saturating_sub(y), (bottom - y).min(BAND)) & !(full[0] & full[1]);
                let (mut columns, mut rows, mut filled) = (0u64, 0u64, [0; 2]);
                while open != 0 {
                    let (row, bit) = (y + open.trailing_zeros() as usize, open & open.wrapping_neg());
                    let source = &mask.words[row.wrapping_sub(origin[1] as usize) * mask.pitch + start / 64..][..2];
                    let opaque = ((u128::from(source[1]) << 64 | u128::from(source[0])) >> (start % 64)) as u64;
                    let taken = &mut self.taken[row * self.columns + x / COLUMN..][..2];
                    let before = u64::from(taken[1]) << 32 | u64::from(taken[0]);
                    let new = opaque & across & !before;
                    let after = [(before | new) as u32, ((before | new) >> 32) as u32];
                    taken.copy_from_slice(&after);
                    columns |= new;
                    rows |= if new != 0 { bit } else { 0 };
                    filled[0] |= if after[0] == u32::MAX { bit } else { 0 };
                    filled[1] |= if after[1] == u32::MAX { bit } else { 0 };
                    open ^= bit;
                }
                full[0] |= filled[0];
                full[1] |= filled[1];
                if rows != 0 {
                    shown = [
                        shown[0].min(x + columns.trailing_zeros() as usize),
                        shown[1].min(y + rows.trailing_zeros() as usize),
                        shown[2].max(x + 1 + columns.ilog2() as usize),
                        shown[3].max(y + 1 + rows.ilog2() as usize),
                    ];
                }
                y += BAND;
            }
            x += 2 * COLUMN;
        }
        let [left, top, right, bottom] = shown.map(|edge| edge as i16);
        Bounds { left, top, right, bottom }
    }
}
