//! Draws a map's tiles.

use crate::show_ground;
use rushlight_api::pack::{Map, MapLayer, Orientation};
use rushlight_api::{RenderGroup, TileGrid, Vec2, scope};

/// Draws the tiles of `map` that the current layer can see, as they look `milliseconds` into their animations.
///
/// Layers hidden in the editor are skipped. Tiles are pushed from back to front, so the layer needs no sort.
#[track_caller]
pub fn draw_map(group: &mut RenderGroup, map: Map, milliseconds: u64) {
    show_ground(group, map);
    for layer in map.layers().filter(|layer| layer.has_tiles() && layer.is_visible()) {
        draw_tile_layer(group, layer, milliseconds);
    }
}

/// Draws one layer as [`draw_map`] does, even if it is hidden, so that actors can go between layers.
#[track_caller]
pub fn draw_tile_layer(group: &mut RenderGroup, layer: MapLayer, milliseconds: u64) {
    scope!("tile layer");
    let map = layer.map();
    show_ground(group, map);
    let (cell, reach, offset) = (map.cell_size(), map.tile_reach(), layer.offset());
    let (grid, left) = match map.orientation() {
        Orientation::Isometric => (TileGrid::isometric(map.columns(), map.rows(), cell), -cell.x / 2.0),
        _ => (TileGrid::orthogonal(map.columns(), map.rows(), cell), 0.0),
    };
    let (min, max) = (reach.min() + offset, reach.max() + offset);
    let grid = grid.overhang([-min.x, -min.y - cell.y, max.x - cell.x, max.y]);

    // A closure would hide the caller from `track_caller`, so the cells are listed first.
    let mut cells = Vec::with_capacity(512);
    grid.visit(group.visible(), &mut |column, row| cells.push((column, row)));
    for (column, row) in cells {
        let tile = layer.tile(column as i32, row as i32);
        let Some(picture) = tile.and_then(|tile| tile.picture(milliseconds)) else { continue };
        let bottom_left = grid.position(column, row) + Vec2::new(left, cell.y) + offset;
        group
            .sprite(picture.sprite, bottom_left + picture.rect.min())
            .frame(picture.frame)
            .flip_x(picture.flip_x)
            .flip_y(picture.flip_y)
            .opacity(layer.opacity());
    }
}
