//! The best cell and aim for one shape.
//!
//! Trying every aim from every cell would be 481 cells by up to 4096 aims for each skill. But what a point or an area
//! scores depends only on its aim. So each aim is scored once, and a map of distances says which are within reach of
//! any cell. The cost then depends on the size of the field alone.

use super::field::{NEIGHBOURS, distance};
use super::{Cell, Field, Reach, Shape};

/// A unit's cell, and what hitting it is worth.
pub(super) type Target = (Cell, i32);

#[derive(Clone, Copy)]
pub(super) struct Shot {
    pub score: i32,
    pub from: Cell,
    pub aim: Cell,
}

pub(super) struct Search<'a> {
    field: &'a Field,
    /// Where the unit can stand, in ascending order.
    pub cells: Vec<Cell>,
    /// From each cell of the field to the nearest of those.
    distances: Vec<i32>,
}

impl<'a> Search<'a> {
    pub fn new(field: &'a Field, reach: &Reach) -> Self {
        let cells: Vec<Cell> = reach.cells().collect();
        Self { field, distances: distances(field, cells.iter().map(|&cell| field.index(cell))), cells }
    }

    /// The highest score, if it is above `floor`. Of equals it is the lowest cell, and then the lowest aim.
    pub fn best(&self, shape: Shape, targets: &[Target], floor: i32) -> Option<Shot> {
        match shape {
            Shape::Point { reach } => self.best_square(reach, 0, targets, floor),
            Shape::Area { reach, radius } => self.best_square(reach, radius, targets, floor),
            Shape::Line { reach } => self.best_rays(reach, false, targets, floor),
            Shape::Cross { reach } => self.best_rays(reach, true, targets, floor),
        }
    }

    fn best_rays(&self, reach: i32, all_four: bool, targets: &[Target], mut floor: i32) -> Option<Shot> {
        let mut best = None;
        for &from in &self.cells {
            // In the order of `NEIGHBOURS`.
            let mut rays = [0; 4];
            for &(cell, worth) in targets {
                let (x, y) = (cell.0 - from.0, cell.1 - from.1);
                if (x == 0) != (y == 0) && (x + y).abs() <= reach {
                    rays[if y == 0 { 3 * usize::from(x > 0) } else { 1 + usize::from(y > 0) }] += worth;
                }
            }
            let mut offer = |score: i32, aim: Cell| {
                if score > floor {
                    (floor, best) = (score, Some(Shot { score, from, aim }));
                }
            };
            if all_four {
                offer(rays.iter().sum(), from);
            } else {
                rays.into_iter().zip(NEIGHBOURS).for_each(|(score, (x, y))| offer(score, (from.0 + x, from.1 + y)));
            }
        }
        best
    }

    fn best_square(&self, reach: i32, radius: i32, targets: &[Target], floor: i32) -> Option<Shot> {
        let field = self.field;
        let scores = square_scores(field, radius, targets);
        let in_reach = scores.iter().zip(&self.distances).map(|(&score, &away)| if away <= reach { score } else { 0 });
        let score = in_reach.max().filter(|&score| score > floor)?;

        let to_best = distances(field, (0..scores.len()).filter(|&index| scores[index] == score));
        let from = *self.cells.iter().find(|&&cell| to_best[field.index(cell)] <= reach)?;
        let aim =
            field.square(from, reach).find(|&aim| scores[field.index(aim)] == score && distance(from, aim) <= reach)?;
        Some(Shot { score, from, aim })
    }
}

/// What a square scores around each cell. The aims that catch a target are themselves a square around it: mark its
/// corners, and running sums along both axes fill it in.
fn square_scores(field: &Field, radius: i32, targets: &[Target]) -> Vec<i32> {
    let (width, height) = field.size();
    let radius = radius.min(width + height);
    let mut scores = vec![0; field.area()];
    for &((x, y), worth) in targets {
        for (x, worth) in [((x - radius).max(0), worth), (x + radius + 1, -worth)] {
            for (y, worth) in [((y - radius).max(0), worth), (y + radius + 1, -worth)] {
                if field.contains((x, y)) {
                    scores[field.index((x, y))] += worth;
                }
            }
        }
    }
    let mut before = vec![0; height as usize];
    for column in scores.chunks_exact_mut(height as usize) {
        let mut sum = 0;
        for (score, before) in column.iter_mut().zip(&mut before) {
            sum += *score;
            *before += sum;
            *score = *before;
        }
    }
    scores
}

/// The Manhattan distance from each cell to the nearest of `sources`, which are indices, in one sweep each way.
fn distances(field: &Field, sources: impl Iterator<Item = usize>) -> Vec<i32> {
    const FAR: i32 = i32::MAX / 2;
    let height = field.size().1 as usize;
    let mut distances = vec![FAR; field.area()];
    sources.for_each(|index| distances[index] = 0);
    for _ in 0..2 {
        let mut before = vec![FAR; height];
        for column in distances.chunks_exact_mut(height) {
            let mut above = FAR;
            for (distance, before) in column.iter_mut().zip(&mut before) {
                above = (*distance).min(above.min(*before) + 1);
                (*distance, *before) = (above, above);
            }
        }
        // Reversing turns the field half round, so the same loop sweeps back.
        distances.reverse();
    }
    distances
}
