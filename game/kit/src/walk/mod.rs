//! Paths around obstacles, and walking along them: freely, or tile by tile.
//!
//! ```
//! use rushlight_kit::walk::{Grid, Moves, Steer, Stepper};
//!
//! let mut grid = Grid::new(3, 2);
//! grid.set_open((1, 0), false);
//! let path = grid.path((0, 0), (2, 0), Moves::Four);
//! assert_eq!(path, [(0, 1), (1, 1), (2, 1), (2, 0)]);
//!
//! let mut hero = Stepper::new((0, 0));
//! hero.follow(&path);
//! hero.update(Steer::default(), 4.0, &|from, to| grid.can_step(from, to));
//! assert_eq!(hero.cell(), (2, 0));
//! ```

mod grid;
mod route;
mod search;
mod stepper;

pub use grid::Grid;
pub use route::Route;
pub use search::Moves;
pub use stepper::{Steer, Stepper};

use crate::Cell;

/// The steps to a cell's neighbours. The first four are up, down, left and right. Each is beside its opposite.
const WAYS: [Cell; 8] = [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, 1), (1, -1), (-1, 1)];

fn beside((column, row): Cell, way: usize) -> Cell {
    (column.saturating_add(WAYS[way].0), row.saturating_add(WAYS[way].1))
}
