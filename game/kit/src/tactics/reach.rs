//! Where a unit can walk.

use super::field::{NEIGHBOURS, distance};
use super::{Cell, Field, Unit};
use serde::{Deserialize, Serialize};

/// The cells that a unit can move to, with a shortest path to each.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reach {
    /// In ascending order of cell.
    steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Step {
    cell: Cell,
    cost: i32,
    from: Cell,
}

impl Reach {
    /// Searches breadth-first. `within`, in ascending order, confines a second move.
    pub(super) fn search(field: &Field, units: &[Unit], mover: &Unit, budget: i32, within: Option<&[Cell]>) -> Self {
        let living = || units.iter().filter(|unit| unit.is_alive());
        let enemies: Vec<Cell> = living().filter(|unit| unit.side != mover.side).map(|unit| unit.cell).collect();
        let mut taken = vec![false; field.area()];
        living().for_each(|unit| taken[field.index(unit.cell)] = true);

        // The list of results is also the queue.
        let mut steps = vec![Step { cell: mover.cell, cost: 0, from: mover.cell }];
        let mut next = 0;
        while let Some(&Step { cell: from, cost, .. }) = steps.get(next) {
            next += 1;
            if cost >= budget || cost > 0 && enemies.iter().any(|&enemy| distance(enemy, from) == 1) {
                continue;
            }
            for (x, y) in NEIGHBOURS {
                let cell = (from.0 + x, from.1 + y);
                let allowed = || within.is_none_or(|cells| cells.binary_search(&cell).is_ok());
                if field.is_open(cell) && !taken[field.index(cell)] && allowed() {
                    taken[field.index(cell)] = true;
                    steps.push(Step { cell, cost: cost + 1, from });
                }
            }
        }
        steps.sort_unstable_by_key(|step| step.cell);
        Self { steps }
    }

    /// Every cell, the unit's own included, by ascending column and then row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.steps.iter().map(|step| step.cell)
    }

    /// The steps that it takes to get to `cell`.
    pub fn cost(&self, cell: Cell) -> Option<i32> {
        self.step(cell).map(|step| step.cost)
    }

    /// The way to `cell`, with both ends.
    pub fn path(&self, cell: Cell) -> Option<Vec<Cell>> {
        let back = |step: &Step| self.step(step.from).filter(|before| before.cost < step.cost);
        let mut path: Vec<Cell> = std::iter::successors(Some(self.step(cell)?), back).map(|step| step.cell).collect();
        path.reverse();
        Some(path)
    }

    fn step(&self, cell: Cell) -> Option<Step> {
        self.steps.binary_search_by_key(&cell, |step| step.cell).ok().map(|index| self.steps[index])
    }
}
