//! Finds what blocks the way on a map.

use crate::{Obstacle, Projection};
use rushlight_api::pack::{Map, MapObject, Shape};
use rushlight_api::{Assets, Handle, Rect, Vec2, scope};
use std::ops::Range;

/// Along each side of the map, whatever its size.
const BUCKETS: usize = 32;

/// A map's solid objects, filed by place, so that those far from a walker cost nothing.
///
/// It follows from the assets alone, so a game keeps it in a `#[serde(skip)]` field, and it is rebuilt after a reload.
#[derive(Clone, Debug, Default)]
pub struct Solids {
    /// Identifies the map and the data that the rest was found in.
    source: Option<u64>,
    obstacles: Vec<Obstacle>,
    /// Row by row, the numbers of the obstacles that touch each bucket.
    buckets: Vec<Vec<usize>>,
}

impl Solids {
    /// Looks through `map` if that, or any data, has changed, and returns whether it did. Call it on every tick.
    pub fn update(&mut self, assets: &Assets, map: Map) -> bool {
        let source = Some(assets.art().id ^ Handle::new(map.name()).bits());
        if source == self.source {
            return false;
        }
        scope!("file solids");
        *self = Self { source, obstacles: Vec::new(), buckets: vec![Vec::new(); BUCKETS * BUCKETS] };
        for (obstacle, area) in map.objects().filter_map(|object| solid(assets, object)) {
            buckets(map, area).for_each(|bucket| self.buckets[bucket].push(self.obstacles.len()));
            self.obstacles.push(obstacle);
        }
        true
    }

    /// Adds to `obstacles` whatever on `map` is solid within `reach` cells of `center`, and perhaps a little more:
    ///
    /// - cells off the map, and those with a tile whose `solid` property is true;
    /// - rectangles whose class is `wall`, or whose `solid` property is true;
    /// - objects whose class is in the object table, as circles of its `Radius`.
    pub fn add_near(&self, obstacles: &mut Vec<Obstacle>, map: Map, center: Vec2, reach: f32) {
        add_cells(obstacles, map, square(center, reach));
        let touched = buckets(map, square(center, reach)).filter_map(|bucket| self.buckets.get(bucket));
        let mut near: Vec<usize> = touched.flatten().copied().collect();
        near.sort_unstable();
        near.dedup();
        obstacles.extend(near.into_iter().map(|number| self.obstacles[number]));
    }
}

/// Adds the solid cells that `area` touches. Interlocking cells block as bricks, which also leave no gaps.
fn add_cells(obstacles: &mut Vec<Obstacle>, map: Map, area: Rect) {
    let (projection, (left, top)) = (Projection::of(map), map.first_cell());
    let (columns, rows) =
        (left..left.saturating_add_unsigned(map.columns()), top..top.saturating_add_unsigned(map.rows()));
    let brick = projection.lattice.map(|lattice| projection.to_cells(lattice.step));
    let (step, slack) = brick.map_or((Vec2::new(1.0, 1.0), 0.0), |brick| (brick, 1.0));
    // One ring of cells around the map is enough to hold anything in.
    let span = |start: f32, end: f32, step: f32, cells: &Range<i32>| {
        ((start / step - slack).floor() as i32).max(cells.start.saturating_sub(1))
            ..=((end / step).floor() as i32).min(cells.end)
    };
    for row in span(area.y, area.max().y, step.y, &rows) {
        for column in span(area.x, area.max().x, step.x, &columns) {
            let on_map = columns.contains(&column) && rows.contains(&row);
            if !on_map || map.tiles_at(column, row).any(|tile| tile.properties().flag("solid")) {
                let Vec2 { x, y } = match brick {
                    Some(brick) => projection.to_cells(projection.cell_center(column, row)) - brick / 2.0,
                    None => (column, row).into(),
                };
                obstacles.push(Obstacle::Rect(Rect::new(x, y, step.x, step.y)));
            }
        }
    }
}

/// What `object` blocks, if anything, and the box around that.
fn solid(assets: &Assets, object: MapObject) -> Option<(Obstacle, Rect)> {
    if object.shape() == Shape::Rectangle && (object.class() == "wall" || object.properties().flag("solid")) {
        return Some((Obstacle::Rect(object.rect()), object.rect()));
    }
    let radius = assets.object(object.class())?.radius();
    (radius > 0.0).then(|| (Obstacle::Circle(object.position(), radius), square(object.position(), radius)))
}

fn square(center: Vec2, reach: f32) -> Rect {
    Rect::new(center.x - reach, center.y - reach, 2.0 * reach, 2.0 * reach)
}

/// The buckets that `area` touches. Those at the edge also hold whatever is beyond it.
fn buckets(map: Map, area: Rect) -> impl Iterator<Item = usize> {
    let (left, top) = map.first_cell();
    let area = Rect { x: area.x - left as f32, y: area.y - top as f32, ..area };
    let bucket = |at: f32, cells: u32| ((at / cells as f32 * BUCKETS as f32) as usize).min(BUCKETS - 1);
    let columns = bucket(area.x, map.columns())..=bucket(area.max().x, map.columns());
    let rows = bucket(area.y, map.rows())..=bucket(area.max().y, map.rows());
    rows.flat_map(move |row| columns.clone().map(move |column| row * BUCKETS + column))
}
