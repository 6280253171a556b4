//! Finds what blocks the way on a map.

use crate::Obstacle;
use rushlight_api::pack::{Map, MapObject, Shape};
use rushlight_api::{Assets, Handle, Rect, Vec2, scope};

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
        // One ring of cells around the map is enough to hold anything in.
        let span =
            |at: f32, cells: u32| ((at - reach).floor() as i32).max(-1)..=((at + reach) as i32).min(cells as i32);
        for row in span(center.y, map.rows()) {
            for column in span(center.x, map.columns()) {
                let on_map = (0..map.columns() as i32).contains(&column) && (0..map.rows() as i32).contains(&row);
                if !on_map || map.tiles_at(column, row).any(|tile| tile.properties().flag("solid")) {
                    obstacles.push(Obstacle::Rect((column, row, 1, 1).into()));
                }
            }
        }

        let touched = buckets(map, square(center, reach)).filter_map(|bucket| self.buckets.get(bucket));
        let mut near: Vec<usize> = touched.flatten().copied().collect();
        near.sort_unstable();
        near.dedup();
        obstacles.extend(near.into_iter().map(|number| self.obstacles[number]));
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
    let bucket = |at: f32, cells: u32| ((at / cells as f32 * BUCKETS as f32) as usize).min(BUCKETS - 1);
    let columns = bucket(area.x, map.columns())..=bucket(area.max().x, map.columns());
    let rows = bucket(area.y, map.rows())..=bucket(area.max().y, map.rows());
    rows.flat_map(move |row| columns.clone().map(move |column| row * BUCKETS + column))
}
