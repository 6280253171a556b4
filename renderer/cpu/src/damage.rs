//! Finds the cells that must be redrawn, by comparing a frame's commands with the last frame's.
//!
//! Commands that appear in both frames, in the same order, cannot have changed a pixel. Every other command marks the
//! cells under its bounds. That is tighter than hashing each tile's commands, and costs nothing for each tile.

use crate::{CELL_HEIGHT, CELL_WIDTH};
use rushlight_commands::raw::{Bounds, CommandBuffer};
use std::ops::Range;

/// How many of the last frame's commands may vanish in a row before the comparison loses its place. It then marks
/// more than it needs to, for one frame.
const LOOK_AHEAD: usize = 48;
/// Changes are reported in rectangles this many strips high, so that there are few to upload.
const REPORT_STRIPS: usize = 4;

#[derive(Default)]
pub(crate) struct Damage {
    screen: Bounds,
    columns: usize,
    /// The fingerprint and bounds of each command.
    before: Vec<(u64, Bounds)>,
    now: Vec<(u64, Bounds)>,
    light_map: Vec<u8>,
    /// Whether each cell is marked. Not kept up while `is_total`.
    cells: Vec<bool>,
    /// For each strip, its marked columns modulo 64.
    folded: Vec<u64>,
    marked: usize,
    is_total: bool,
    /// Whether `before` and `light_map` describe the pixels as they are.
    has_history: bool,
    pub rectangles: Vec<Bounds>,
}

/// The columns and strips of the cells that `bounds` touch.
#[inline(always)]
pub(crate) fn cells_of(bounds: Bounds) -> (Range<usize>, Range<usize>) {
    let [left, top, right, bottom] =
        [bounds.left, bounds.top, bounds.right, bounds.bottom].map(|edge| usize::from(edge as u16));
    // `div_ceil` takes twice the instructions, to guard against an overflow that cannot happen here.
    let cells = |start: usize, end: usize, side: usize| start / side..(end + side - 1) >> side.ilog2();
    (cells(left, right, CELL_WIDTH), cells(top, bottom, CELL_HEIGHT))
}

#[inline]
fn fold(columns: &Range<usize>) -> u64 {
    (u64::MAX >> (64 - columns.len().clamp(1, 64))).rotate_left(columns.start as u32 % 64)
}

impl Damage {
    /// Starts a frame. With `is_total`, all of it will be redrawn whatever its commands are.
    pub fn begin(&mut self, screen: Bounds, is_total: bool) {
        let (columns, strips) = cells_of(screen);
        self.is_total = is_total || screen != self.screen || !self.has_history;
        (self.screen, self.columns, self.marked, self.has_history) = (screen, columns.end, 0, false);
        self.cells.clear();
        self.cells.resize(columns.end * strips.end, false);
        self.folded.clear();
        self.folded.resize(strips.end, 0);
        std::mem::swap(&mut self.before, &mut self.now);
        self.now.clear();
    }

    /// Notes the frame's next command. One that `is_recolored` is redrawn even if it is the same.
    #[inline]
    pub fn see(&mut self, fingerprint: u64, bounds: Bounds, is_recolored: bool) {
        self.now.push((fingerprint, bounds));
        if is_recolored {
            self.mark(bounds);
        }
    }

    /// Marks what differs from the last frame, once all commands have been seen.
    pub fn compare(&mut self, buffer: &CommandBuffer) {
        let (before, now) = (std::mem::take(&mut self.before), std::mem::take(&mut self.now));
        let same_tail = before.iter().rev().zip(now.iter().rev()).take_while(|(old, new)| old == new).count();
        let mut old = &before[..before.len() - same_tail];
        for new in &now[..now.len() - same_tail] {
            if self.is_total {
                break;
            }
            match old.iter().take(LOOK_AHEAD).position(|old| old == new) {
                Some(skipped) => {
                    old[..skipped].iter().for_each(|gone| self.mark(gone.1));
                    old = &old[skipped + 1..];
                }
                None => {
                    self.mark(new.1);
                    // It may stand in for an old one, as in a run of animated tiles, and that run may be long.
                    if old.first().is_some_and(|old| old.1 == new.1) {
                        old = &old[1..];
                    }
                }
            }
        }
        old.iter().for_each(|gone| self.mark(gone.1));
        (self.before, self.now) = (before, now);
        self.compare_light(buffer.light().unwrap_or_default());
        self.has_history = true;
    }

    fn compare_light(&mut self, map: &[u8]) {
        let mut known = std::mem::take(&mut self.light_map);
        self.is_total |= known.len() != map.len();
        let width = self.screen.right.max(1) as usize;
        for (y, (old, new)) in known.chunks(width).zip(map.chunks(width)).enumerate().take(self.screen.bottom as usize)
        {
            if self.is_total || old == new {
                continue;
            }
            for (column, (old, new)) in old.chunks(CELL_WIDTH).zip(new.chunks(CELL_WIDTH)).enumerate() {
                if !self.cells[y / CELL_HEIGHT * self.columns + column] && old != new {
                    let (x, y) = ((column * CELL_WIDTH) as i32, y as i32);
                    self.mark(Bounds::new(x, y, x + 1, y + 1));
                }
            }
        }
        known.clear();
        known.extend_from_slice(map);
        self.light_map = known;
    }

    fn mark(&mut self, bounds: Bounds) {
        if self.is_total {
            return;
        }
        let (columns, strips) = cells_of(bounds);
        for strip in strips {
            self.folded[strip] |= fold(&columns);
            for cell in &mut self.cells[strip * self.columns..][columns.clone()] {
                self.marked += usize::from(!std::mem::replace(cell, true));
            }
        }
        // Past this, comparing costs more than it can save.
        self.is_total = self.marked > self.cells.len() * 7 / 8;
    }

    /// The number of cells to redraw.
    pub fn cell_count(&self) -> usize {
        if self.is_total { self.cells.len() } else { self.marked }
    }

    #[inline(always)]
    pub fn is_marked(&self, column: usize, strip: usize) -> bool {
        self.is_total || self.cells[strip * self.columns + column]
    }

    /// The cells to redraw, strip by strip.
    pub fn marked_cells(&self) -> impl Iterator<Item = Bounds> {
        let places = (0..self.cells.len()).map(|cell| (cell % self.columns, cell / self.columns));
        places.filter(|&(column, strip)| self.is_marked(column, strip)).map(|(column, strip)| {
            let (left, top) = ((column * CELL_WIDTH) as i32, (strip * CELL_HEIGHT) as i32);
            Bounds::new(left, top, left + CELL_WIDTH as i32, top + CELL_HEIGHT as i32).intersect(self.screen)
        })
    }

    /// Whether each cell of a strip is marked, or nothing if all are.
    #[inline(always)]
    pub fn marks(&self, strip: usize) -> &[bool] {
        if self.is_total { &[] } else { &self.cells[strip * self.columns..][..self.columns] }
    }

    /// Never false if `bounds` touch a marked cell.
    #[inline]
    pub fn may_touch(&self, bounds: Bounds) -> bool {
        self.is_total || {
            let (columns, strips) = cells_of(bounds);
            self.folded[strips].iter().fold(0, |all, marked| all | marked) & fold(&columns) != 0
        }
    }

    /// Fills [`rectangles`](Self::rectangles) so that they hold every marked cell.
    pub fn report(&mut self) {
        self.rectangles.clear();
        if self.is_total {
            return self.rectangles.extend(Some(self.screen).filter(|screen| !screen.is_empty()));
        }
        for (row, cells) in self.cells.chunks((REPORT_STRIPS * self.columns).max(1)).enumerate() {
            let (top, height) = ((row * REPORT_STRIPS * CELL_HEIGHT) as i32, (REPORT_STRIPS * CELL_HEIGHT) as i32);
            for column in
                (0..self.columns).filter(|&column| cells[column..].iter().step_by(self.columns).any(|&cell| cell))
            {
                let left = (column * CELL_WIDTH) as i32;
                let cell = Bounds::new(left, top, left + CELL_WIDTH as i32, top + height).intersect(self.screen);
                match self.rectangles.last_mut() {
                    Some(last) if (last.top, last.right) == (cell.top, cell.left) => last.right = cell.right,
                    _ => self.rectangles.push(cell),
                }
            }
        }
    }
}
