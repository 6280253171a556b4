//! Where a walker can stand, and which steps it can take.

use super::{WAYS, beside};
use crate::collision::obstacle::around;
use crate::collision::ray::is_in_the_way;
use crate::{Cell, Obstacle, Projection, Solids};
use rushlight_api::pack::Map;
use rushlight_api::{Rect, Vec2, scope};

/// The most cells along a side.
const MAX_SIDE: u32 = 4096;

/// Cells that are open or closed, and the steps between them.
///
/// One that is made from a map follows from the assets alone. Keep it in a `#[serde(skip)]` field, and make it again
/// whenever [`Solids::update`] returns true.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grid {
    pub(super) first: Cell,
    pub(super) columns: i32,
    pub(super) rows: i32,
    /// How many of its cells span one of the map's.
    per_cell: f32,
    radius: f32,
    pub(super) open: Vec<bool>,
    /// A bit for each of `WAYS` that something too thin to close a cell bars.
    barred: Vec<u8>,
    /// A bit for each of `WAYS` that can be taken. It is kept up to date, so that a search reads one byte a cell.
    pub(super) exits: Vec<u8>,
}

impl Grid {
    /// Open cells, from (0, 0). Each side is held to 4,096.
    pub fn new(columns: u32, rows: u32) -> Self {
        let mut grid = Self::blank((0, 0), columns, rows);
        grid.link(grid.first, grid.last());
        grid
    }

    /// Where a circle of `radius` can walk among the `solids` of `map`, which must be up to date.
    ///
    /// Each of the map's cells is cut into `per_cell` by `per_cell`. At 1 the grid's cells are the map's, as walking
    /// tile by tile needs; 3 or 4 finds the gaps between small things. Each side is held to 4,096.
    pub fn of(map: Map, solids: &Solids, radius: f32, per_cell: u32) -> Self {
        scope!("make grid");
        let (projection, (left, top)) = (Projection::of(map), map.first_cell());
        let mut area = Rect::new(left as f32, top as f32, map.columns() as f32, map.rows() as f32);
        if projection.lattice.is_some() {
            let canvas = crate::map_canvas(map);
            area = around(&[canvas.min(), canvas.max()].map(|corner| projection.to_cells(corner)));
        }
        let per_cell = per_cell.min(MAX_SIDE / (area.width.max(area.height).ceil() as u32).max(1)).max(1) as f32;
        let (start, end) = ((area.min() * per_cell).round(), (area.max() * per_cell).round());
        let blank = Self::blank((start.x as i32, start.y as i32), (end.x - start.x) as u32, (end.y - start.y) as u32);
        // A walker that just fits must not be shut out by rounding.
        let mut grid = Self { per_cell, radius: radius * 0.999, ..blank };

        let mut obstacles = Vec::new();
        solids.add_within(&mut obstacles, map, area.grown(1.0 + radius));
        // Closing first leaves fewer steps to test.
        obstacles.iter().for_each(|obstacle| grid.close(obstacle));
        obstacles.iter().for_each(|obstacle| grid.bar(obstacle));
        grid.link(grid.first, grid.last());
        grid
    }

    /// Keeps the walker clear of one more obstacle. For one that moves, block a clone.
    pub fn block(&mut self, obstacle: &Obstacle) {
        self.close(obstacle);
        self.bar(obstacle);
        let [start, end] = self.near(obstacle);
        self.link(start, end);
    }

    /// Opens or closes a cell. One that is off the grid stays closed.
    pub fn set_open(&mut self, cell: Cell, is_open: bool) {
        if let Some(at) = self.index(cell) {
            self.open[at] = is_open;
            self.link((cell.0 - 1, cell.1 - 1), (cell.0 + 1, cell.1 + 1));
        }
    }

    /// Whether a walker can stand in `cell`.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|at| self.open[at])
    }

    /// Whether `to` is an open neighbour of `from` with nothing between. A diagonal step cuts no corner.
    ///
    /// `from` may be closed, so that a walker can leave a cell that closed around it.
    pub fn can_step(&self, from: Cell, to: Cell) -> bool {
        let way = (0..WAYS.len()).find(|&way| beside(from, way) == to);
        self.index(from).zip(way).is_some_and(|(at, way)| self.exits[at] >> way & 1 != 0)
    }

    /// The grid's cell at a place on the map. It may be off the grid.
    pub fn cell_at(&self, place: Vec2) -> Cell {
        let Vec2 { x, y } = (place * self.per_cell).floor();
        (x as i32, y as i32)
    }

    /// The place on the map at the middle of one of the grid's cells.
    pub fn cell_center(&self, cell: Cell) -> Vec2 {
        (Vec2::from(cell) + Vec2::new(0.5, 0.5)) / self.per_cell
    }

    pub(super) fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.0.checked_sub(self.first.0)?, cell.1.checked_sub(self.first.1)?);
        ((0..self.columns).contains(&x) && (0..self.rows).contains(&y)).then(|| (y * self.columns + x) as usize)
    }

    pub(super) fn cell(&self, index: usize) -> Cell {
        (self.first.0 + index as i32 % self.columns, self.first.1 + index as i32 / self.columns)
    }

    fn blank(first: Cell, columns: u32, rows: u32) -> Self {
        let [columns, rows] = [columns, rows].map(|side| side.min(MAX_SIDE) as i32);
        let count = (columns * rows) as usize;
        let (open, barred, exits) = (vec![true; count], vec![0; count], vec![0; count]);
        Self { first, columns, rows, per_cell: 1.0, radius: 0.0, open, barred, exits }
    }

    fn last(&self) -> Cell {
        (self.first.0 + self.columns - 1, self.first.1 + self.rows - 1)
    }

    /// The first and last cell from which a step could meet `obstacle`.
    fn near(&self, obstacle: &Obstacle) -> [Cell; 2] {
        let area = obstacle.bounds().grown(self.radius + 1.0 / self.per_cell);
        [area.min(), area.max()].map(|corner| self.cell_at(corner))
    }

    /// The cells from `start` to `end` that are on the grid, with their indices.
    fn cells(&self, start: Cell, end: Cell) -> impl Iterator<Item = (Cell, usize)> + use<> {
        let (first, last, columns) = (self.first, self.last(), self.columns);
        (start.1.max(first.1)..=end.1.min(last.1)).flat_map(move |y| {
            (start.0.max(first.0)..=end.0.min(last.0))
                .map(move |x| ((x, y), ((y - first.1) * columns + (x - first.0)) as usize))
        })
    }

    fn close(&mut self, obstacle: &Obstacle) {
        let [start, end] = self.near(obstacle);
        for (cell, at) in self.cells(start, end) {
            self.open[at] = self.open[at] && obstacle.distance(self.cell_center(cell)).0 > self.radius;
        }
    }

    fn bar(&mut self, obstacle: &Obstacle) {
        let ([start, end], bounds) = (self.near(obstacle), obstacle.bounds().grown(self.radius + 0.001));
        for (cell, at) in self.cells(start, end) {
            // The other four are tested from their other ends.
            for way in (0..WAYS.len()).step_by(2) {
                let next = beside(cell, way);
                let Some(to) = self.index(next).filter(|&to| self.open[at] && self.open[to]) else { continue };
                let step = [self.cell_center(cell), self.cell_center(next)];
                if bounds.overlaps(around(&step)) && is_in_the_way(obstacle, step, self.radius) {
                    self.barred[at] |= 1 << way;
                    self.barred[to] |= 2 << way;
                }
            }
        }
    }

    fn link(&mut self, start: Cell, end: Cell) {
        for (cell, at) in self.cells(start, end) {
            let is_free = |&way: &usize| {
                let next = beside(cell, way);
                self.is_open(next) && (way < 4 || self.is_open((next.0, cell.1)) && self.is_open((cell.0, next.1)))
            };
            self.exits[at] = (0..WAYS.len()).filter(is_free).fold(0, |exits, way| exits | 1 << way) & !self.barred[at];
        }
    }
}
