//! Which of a map's cells can be seen, and the order to draw them in.

use super::{Cell, Projection};
use rushlight_api::pack::{Map, Orientation};
use rushlight_api::{Rect, TileGrid, Vec2};

/// The column and row of each cell whose tile may reach into `view`, from back to front.
pub(super) fn cells(map: Map, view: Rect) -> Vec<Cell> {
    let (projection, cell, reach) = (Projection::of(map), map.cell_size(), map.tile_reach());
    let (left, top) = map.first_cell();
    let (grid, origin, slack) = match (map.orientation(), projection.lattice) {
        // The slack is room for the shift, and for turned tiles.
        (_, Some(lattice)) => (
            TileGrid::orthogonal(map.columns(), map.rows(), lattice.step),
            projection.cell_corner(left, top),
            reach.width.max(reach.height),
        ),
        (Orientation::Isometric, _) => {
            (TileGrid::isometric(map.columns(), map.rows(), cell), projection.to_pixels((left, top).into()), 0.0)
        }
        _ => (TileGrid::orthogonal(map.columns(), map.rows(), cell), projection.cell_corner(left, top), 0.0),
    };
    let (min, max) = (reach.min(), reach.max());
    let grid = grid.overhang([-min.x, -min.y - cell.y, max.x - cell.x, max.y].map(|side| side + slack));

    let mut cells = Vec::with_capacity(512);
    let Vec2 { x, y } = view.min() - origin;
    grid.visit(Rect { x, y, ..view }, &mut |column, row| {
        cells.push((left.wrapping_add_unsigned(column), top.wrapping_add_unsigned(row)));
    });
    if let Some(lattice) = projection.lattice.filter(|lattice| lattice.stagger.shifts_columns) {
        cells.sort_by_key(|&(column, row)| (row, lattice.is_shifted(column)));
    } else if map.orientation() == Orientation::Orthogonal && map.draws_backward() != (false, false) {
        let (leftward, upward) = map.draws_backward();
        cells.sort_by_key(|&(column, row)| (if upward { !row } else { row }, if leftward { !column } else { column }));
    }
    cells
}
