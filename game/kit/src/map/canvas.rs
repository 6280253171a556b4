//! The extent of a map's picture.

use super::Projection;
use rushlight_api::pack::{Map, Orientation};
use rushlight_api::{Rect, Vec2};

/// The pixels that Tiled's own image export covers: the map's grid, widened for layers' offsets.
///
/// Tall tiles, objects and images may reach outside it. An infinite isometric map is covered whole, where Tiled 1.8
/// cuts off one side.
pub fn map_canvas(map: Map) -> Rect {
    let grid = grid(map);
    let (mut min, mut max) = (grid.min(), grid.max());
    for layer in map.layers() {
        (min, max) = (min.min(grid.min() + layer.offset()), max.max(grid.max() + layer.offset()));
    }
    let (left, top) = (min.x.floor(), min.y.floor());
    Rect::new(left, top, max.x.ceil() - left, max.y.ceil() - top)
}

/// The box around all cells.
fn grid(map: Map) -> Rect {
    let (projection, cell, (column, row)) = (Projection::of(map), map.cell_size(), map.first_cell());
    let (counts, first) = (Vec2::new(map.columns() as f32, map.rows() as f32), projection.cell_corner(column, row));
    let (corner, size) = if let Some(lattice) = projection.lattice {
        let (counts, step, size) =
            (lattice.swapped(counts), lattice.swapped(lattice.step), lattice.swapped(lattice.size));
        let (shift, point) = (size.x / 2.0, step.y - lattice.stagger.side as f32);
        let is_staggered = counts.y > 1.0;
        let size = Vec2::new(counts.x * step.x + if is_staggered { shift } else { 0.0 }, counts.y * step.y + point);
        let unshifted = Vec2::new(column as f32 * lattice.step.x, row as f32 * lattice.step.y);
        (if is_staggered { unshifted } else { first }, lattice.swapped(size))
    } else if map.orientation() == Orientation::Isometric {
        let size = cell * (counts.x + counts.y) / 2.0;
        let left = first.x - (counts.y - 1.0) * cell.x / 2.0;
        (Vec2::new(left.ceil(), first.y), Vec2::new(size.x.floor(), size.y.floor()))
    } else {
        (first, Vec2::new(counts.x * cell.x, counts.y * cell.y))
    };
    Rect::new(corner.x, corner.y, size.x, size.y)
}
