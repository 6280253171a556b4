//! Shortest paths over a grid.
//!
//! A* answers most clicks after a few hundred cells, whatever the size of the map. But in a maze, or with a goal that
//! cannot be reached, it visits every cell, and pays for a hash table and a heap at each. So it has a budget, after
//! which a flood over plain arrays takes over.

use super::{Grid, Route, WAYS};
use crate::Cell;
use pathfinding::prelude::astar;
use rushlight_api::{Vec2, scope};

/// How many cells A* may visit.
const BUDGET: u32 = 1_500;
/// The costs of steps. Seven fifths is within about 1% of the square root of two.
const STRAIGHT: u32 = 5;
const DIAGONAL: u32 = 7;
const UNREACHED: u32 = u32::MAX;

/// The steps that a path may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moves {
    /// Along rows and columns.
    #[default]
    Four,
    /// Diagonally too, though never across the corner of a closed cell.
    Eight,
}

impl Grid {
    /// The cells of a shortest path, without `from` itself.
    ///
    /// If `to` cannot be reached, it ends at the reachable cell that is nearest to it in a straight line, and among
    /// those at the one with the shortest walk. It is empty if that is `from`, or if `from` is off the grid.
    pub fn path(&self, from: Cell, to: Cell, moves: Moves) -> Vec<Cell> {
        scope!("find path");
        let Some(start) = self.index(from) else { return Vec::new() };
        let search = Search {
            grid: self,
            allowed: if moves == Moves::Four { 0x0f } else { 0xff },
            offsets: WAYS.map(|(x, y)| (y * self.columns + x) as isize),
        };
        let goal = self.index(to).filter(|&goal| self.open[goal]);
        let path = goal.and_then(|goal| search.directed(start, goal)).unwrap_or_else(|| search.flood(start, goal, to));
        path[1..].iter().map(|&at| self.cell(at)).collect()
    }

    /// A way for free movement between two places on the map. It ends on `to`, or as near as the grid allows.
    pub fn route(&self, from: Vec2, to: Vec2) -> Route {
        if to.x.is_nan() || to.y.is_nan() {
            return Route::default();
        }
        let goal = self.cell_at(to);
        // Someone who leans on a wall may be in a closed cell, whose exits take no account of thin things.
        let own = self.cell_at(from);
        let around = (0..WAYS.len()).map(|way| super::beside(own, way)).chain([own]).filter(|&cell| self.is_open(cell));
        let gap = |cell: &Cell| self.cell_center(*cell).distance(from);
        let start = around.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(own);

        let mut cells = self.path(start, goal, Moves::Eight);
        let arrives = cells.last().unwrap_or(&start) == &goal && self.is_open(goal);
        if start != own {
            cells.insert(0, start);
        }
        // Only the turns matter. The first cell stays, since `from` is not on the line between centres.
        let step = |at: usize| (cells[at].0 - cells[at - 1].0, cells[at].1 - cells[at - 1].1);
        let turns = (0..cells.len()).filter(|&at| at == 0 || at + 1 >= cells.len() - 1 || step(at) != step(at + 1));
        let mut points: Vec<Vec2> = turns.map(|at| self.cell_center(cells[at])).collect();
        if arrives {
            points.pop();
            points.push(to);
        }
        Route::new(points)
    }
}

struct Search<'a> {
    grid: &'a Grid,
    /// A bit for each of `WAYS`.
    allowed: u8,
    /// What each of `WAYS` adds to an index.
    offsets: [isize; 8],
}

impl Search<'_> {
    /// The index and cost of each step from `at`.
    #[inline]
    fn steps(&self, at: usize, mut exits: u8) -> impl Iterator<Item = (usize, u32)> {
        exits &= self.allowed;
        std::iter::from_fn(move || {
            let way = exits.trailing_zeros() as usize;
            exits &= exits.wrapping_sub(1);
            Some((at.wrapping_add_signed(*self.offsets.get(way)?), if way < 4 { STRAIGHT } else { DIAGONAL }))
        })
    }

    /// A*, which gives nothing if there is no path or its budget runs out.
    fn directed(&self, start: usize, goal: usize) -> Option<Vec<usize>> {
        let (to, mut visited) = (self.grid.cell(goal), 0);
        let corner = if self.allowed > 0x0f { DIAGONAL } else { 2 * STRAIGHT };
        let estimate = |&at: &usize| {
            let (x, y) = self.grid.cell(at);
            let (across, down) = (x.abs_diff(to.0), y.abs_diff(to.1));
            across.min(down) * corner + across.abs_diff(down) * STRAIGHT
        };
        let is_over = |&at: &usize| {
            visited += 1;
            at == goal || visited > BUDGET
        };
        let (path, _) = astar(&start, |&at| self.steps(at, self.grid.exits[at]), estimate, is_over)?;
        (path.last() == Some(&goal)).then_some(path)
    }

    /// Dijkstra's search. No step costs 8, so a ring of 8 lists, one for each cost, does the work of a heap.
    fn flood(&self, start: usize, goal: Option<usize>, to: Cell) -> Vec<usize> {
        let exits = &self.grid.exits[..];
        let (mut costs, mut ring) = (vec![UNREACHED; exits.len()], [const { Vec::<u32>::new() }; 8]);
        let (mut cost, mut quiet) = (0, 0);
        costs[start] = 0;
        ring[0].push(start as u32);
        while quiet < ring.len() && goal.is_none_or(|goal| costs[goal] > cost) {
            let slot = cost as usize % ring.len();
            let mut due = std::mem::take(&mut ring[slot]);
            quiet = if due.is_empty() { quiet + 1 } else { 0 };
            for &at in &due {
                let at = at as usize;
                if costs[at] != cost {
                    continue;
                }
                for (next, step) in self.steps(at, exits[at]) {
                    if cost + step < costs[next] {
                        costs[next] = cost + step;
                        ring[(cost + step) as usize % 8].push(next as u32);
                    }
                }
            }
            due.clear();
            ring[slot] = due;
            cost += 1;
        }

        let mut at = goal.filter(|&goal| costs[goal] != UNREACHED).unwrap_or_else(|| self.nearest(&costs, to));
        let mut path = vec![at];
        while at != start {
            // Steps between open cells go both ways. Only the start may be closed, so it is asked by itself.
            let first = self.steps(start, exits[start]).any(|step| step == (at, costs[at])).then_some(start);
            let back =
                || self.steps(at, exits[at]).find(|&(before, step)| costs[before].saturating_add(step) == costs[at]);
            let Some(before) = first.or_else(|| Some(back()?.0)) else { return vec![start] };
            at = before;
            path.push(at);
        }
        path.reverse();
        path
    }

    /// The index of the reached cell that is nearest to `to`.
    fn nearest(&self, costs: &[u32], to: Cell) -> usize {
        let (columns, (left, top)) = (self.grid.columns as usize, self.grid.first);
        let squared = |a: i32, b: i32| u64::from(a.abs_diff(b)).pow(2);
        let mut best = (u64::MAX, UNREACHED, 0);
        for (y, row) in costs.chunks(columns).enumerate() {
            let down = squared(top + y as i32, to.1);
            if down > best.0 {
                continue;
            }
            for (x, &cost) in row.iter().enumerate() {
                let distance = down.saturating_add(squared(left + x as i32, to.0));
                if cost != UNREACHED && distance <= best.0 {
                    best = best.min((distance, cost, y * columns + x));
                }
            }
        }
        best.2
    }
}
