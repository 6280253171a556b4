//! Finds what blocks the way on a map.

use crate::Obstacle;
use rushlight_api::pack::{Map, ObjectKind, Shape};
use rushlight_api::{Assets, Rect, Vec2};

/// Adds to `obstacles` whatever on `map` is solid within `reach` cells of `center`:
///
/// - cells off the map, and those with a tile whose `solid` property is true;
/// - rectangles whose class is `wall`, or whose `solid` property is true;
/// - objects whose class is in the object table, as circles of its `Radius`.
pub fn add_solids(obstacles: &mut Vec<Obstacle>, assets: &Assets, map: Map, center: Vec2, reach: f32) {
    // One ring of cells around the map is enough to hold anything in.
    let span = |at: f32, cells: u32| ((at - reach).floor() as i32).max(-1)..=((at + reach) as i32).min(cells as i32);
    for row in span(center.y, map.rows()) {
        for column in span(center.x, map.columns()) {
            let on_map = (0..map.columns() as i32).contains(&column) && (0..map.rows() as i32).contains(&row);
            if !on_map || map.tiles_at(column, row).any(|tile| tile.properties().flag("solid")) {
                obstacles.push(Obstacle::Rect((column, row, 1, 1).into()));
            }
        }
    }

    // Nearly everything is far away, and is dismissed before any name is looked at.
    let margin = reach + assets.objects().map(ObjectKind::radius).fold(0.0, f32::max);
    let is_near = |Rect { x, y, width, height }| {
        Rect::new(x - margin, y - margin, width + 2.0 * margin, height + 2.0 * margin).contains(center)
    };
    for object in map.objects().filter(|object| is_near(object.rect())) {
        if object.shape() == Shape::Rectangle && (object.class() == "wall" || object.properties().flag("solid")) {
            obstacles.push(Obstacle::Rect(object.rect()));
        } else if let Some(kind) = assets.object(object.class()).filter(|kind| kind.radius() > 0.0) {
            obstacles.push(Obstacle::Circle(object.position(), kind.radius()));
        }
    }
}
