//! Finds what blocks the way on a map.

use super::{Obstacle, shapes};
use crate::cache::source_id;
use crate::{Cell, Projection};
use rushlight_api::pack::{Map, MapObject, Shape, Tile};
use rushlight_api::{Rect, Vec2, scope};
use std::ops::Range;

/// Along each side of the map, whatever its size.
const BUCKETS: usize = 32;

/// A map's solid objects and its tiles' shapes, filed by place, so that those far from a walker cost nothing.
///
/// It follows from the assets alone, so a game keeps it in a `#[serde(skip)]` field, and it is rebuilt after a reload.
#[derive(Clone, Debug, Default)]
pub struct Solids {
    /// Identifies the map and the data that the rest was found in.
    source: Option<u64>,
    /// Each with the box around it.
    obstacles: Vec<(Rect, Obstacle)>,
    /// Row by row, the numbers of the obstacles that touch each bucket.
    buckets: Vec<Vec<usize>>,
}

impl Solids {
    /// Looks through `map` if that, or any data, has changed, and returns whether it did. Call it on every tick.
    pub fn update(&mut self, map: Map) -> bool {
        let source = Some(source_id(&map.assets(), map.name()));
        if source == self.source {
            return false;
        }
        *self = Self { source, ..Self::file(map, &|_| true) };
        true
    }

    /// For one look at a small part of a large map. It leaves out the shapes of tiles that are far from there.
    pub(super) fn only_near(map: Map, center: Vec2, reach: f32) -> Self {
        const OVERHANG: f32 = 8.0;
        let (projection, area) = (Projection::of(map), square(center, reach + OVERHANG));
        Self::file(map, &|(x, y)| area.contains(projection.to_cells(projection.cell_corner(x, y))))
    }

    fn file(map: Map, is_wanted: &dyn Fn(Cell) -> bool) -> Self {
        scope!("file solids");
        let mut obstacles = Vec::new();
        map.objects().for_each(|object| add_object(&mut obstacles, map, object));
        let (columns, rows) = extent(map);
        for row in rows {
            for column in columns.clone().filter(|&x| is_wanted((x, row))) {
                map.layers().for_each(|layer| shapes::add_of_cell(&mut obstacles, layer, column, row));
            }
        }
        let mut filed = vec![Vec::new(); BUCKETS * BUCKETS];
        let obstacles: Vec<_> = obstacles.into_iter().map(|obstacle| (obstacle.bounds(), obstacle)).collect();
        for (number, (area, _)) in obstacles.iter().enumerate() {
            buckets(map, *area).for_each(|bucket| filed[bucket].push(number));
        }
        Self { source: None, obstacles, buckets: filed }
    }

    /// Adds to `obstacles` whatever on `map` is solid within `reach` cells of `center`, and perhaps a little more:
    ///
    /// - cells off the map, and those with a tile whose `solid` property is true and which has no shapes of its own;
    /// - the collision shapes of tiles, in cells or placed as objects;
    /// - objects of any shape whose class is `wall`, or whose `solid` property is true;
    /// - objects whose class is in the object table, as circles of its `Radius`;
    /// - the tops of tiles and objects whose `one_way` property is true, as [`Obstacle::OneWay`].
    pub fn add_near(&self, obstacles: &mut Vec<Obstacle>, map: Map, center: Vec2, reach: f32) {
        self.add_within(obstacles, map, square(center, reach));
    }

    pub(crate) fn add_within(&self, obstacles: &mut Vec<Obstacle>, map: Map, area: Rect) {
        add_cells(obstacles, map, area);
        let touched = buckets(map, area).filter_map(|bucket| self.buckets.get(bucket));
        let mut near: Vec<usize> =
            touched.flatten().copied().filter(|&at| self.obstacles[at].0.overlaps(area)).collect();
        near.sort_unstable();
        near.dedup();
        obstacles.extend(near.into_iter().map(|number| self.obstacles[number].1.clone()));
    }
}

/// Adds the solid cells that `area` touches. Interlocking cells block as bricks, which also leave no gaps.
fn add_cells(obstacles: &mut Vec<Obstacle>, map: Map, area: Rect) {
    let (projection, (columns, rows)) = (Projection::of(map), extent(map));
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
            if !on_map || map.tiles_at(column, row).any(fills_its_cell) {
                let Vec2 { x, y } = match brick {
                    Some(brick) => projection.to_cells(projection.cell_center((column, row))) - brick / 2.0,
                    None => (column, row).into(),
                };
                obstacles.push(Obstacle::Rect(Rect::new(x, y, step.x, step.y)));
            }
        }
    }
}

fn fills_its_cell(tile: Tile) -> bool {
    tile.properties().flag("solid") && tile.shapes().next().is_none() && !shapes::is_one_way(tile)
}

/// Adds what `object` blocks, if anything.
fn add_object(obstacles: &mut Vec<Obstacle>, map: Map, object: MapObject) {
    let (before, radius) = (obstacles.len(), map.assets().object(object.class()).map_or(0.0, |kind| kind.radius()));
    shapes::add_of_tile_object(obstacles, map, object);
    // A tile's picture is seldom its footprint, so a radius says more than `solid` does.
    let has_better = obstacles.len() > before || (object.shape() == Shape::Tile && radius > 0.0);
    let is_one_way = object.properties().flag("one_way");
    if !has_better && (is_one_way || object.class() == "wall" || object.properties().flag("solid")) {
        obstacles.extend(Obstacle::of(map, object));
    }
    if obstacles.len() == before && radius > 0.0 {
        obstacles.push(Obstacle::Circle(object.position(), radius));
    }
    obstacles[before..].iter_mut().filter(|_| is_one_way).for_each(|obstacle| *obstacle = obstacle.top());
}

/// The map's columns and rows.
fn extent(map: Map) -> (Range<i32>, Range<i32>) {
    let (left, top) = map.first_cell();
    (left..left.saturating_add_unsigned(map.columns()), top..top.saturating_add_unsigned(map.rows()))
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
