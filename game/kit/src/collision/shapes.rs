//! Turns the shapes that Tiled draws into obstacles on the ground.

use super::Obstacle;
use super::obstacle::{around, corners};
use crate::Projection;
use crate::map::layers::Pose;
use rushlight_api::pack::{Map, MapLayer, MapObject, Shape, Tile, TilePicture};
use rushlight_api::{Rect, Vec2};
use std::f32::consts::TAU;

/// The sides of the polygon that stands for an ellipse. They stray by under half a percent of its longer radius.
const ELLIPSE_SIDES: u8 = 32;

impl Obstacle {
    /// The ground that an object of `map` covers, solid or not: a trigger's area, say. Points and text cover none.
    pub fn of(map: Map, object: MapObject) -> Option<Self> {
        let (projection, position, turn) = (Projection::of(map), object.position(), object.rotation());
        if let Some(picture) = object.tile().and_then(|tile| tile.picture(0)) {
            let place = on_tile_object(map, object, picture);
            return Some(polygon(&corners(Rect { x: 0.0, y: 0.0, ..picture.rect }).map(place)));
        }
        match object.shape() {
            Shape::Rectangle if turn == 0.0 => Some(Self::Rect(object.rect())),
            _ if turn == 0.0 => outline(object, &|point| position + point),
            // Tiled turns a shape on the screen, where cells need not be square.
            _ => outline(object, &|point| position + projection.to_cells(projection.to_pixels(point).rotated(turn))),
        }
    }
}

/// Adds the collision shapes of the tile in one cell. A one-way tile that has none is a platform on top of the cell.
pub(super) fn add_of_cell(obstacles: &mut Vec<Obstacle>, layer: MapLayer, column: i32, row: i32) {
    let Some(tile) = layer.tile(column, row) else { return };
    if tile.shapes().next().is_none() {
        return obstacles.extend(is_one_way(tile).then(|| Obstacle::OneWay((column, row).into(), 1.0)));
    }
    let (Some(picture), projection) = (tile.picture(0), Projection::of(layer.map())) else { return };
    let bottom_left = projection.cell_corner(column, row) + Vec2::new(0.0, projection.cell_box().y) + layer.offset();
    let (middle, half) = (bottom_left + picture.rect.center(), picture.rect.size() / 2.0);
    add_of_tile(obstacles, tile, &picture, &|pixel| {
        projection.to_cells(middle + (pixel - half).rotated(picture.rotation))
    });
}

/// Adds the collision shapes of an object's tile, if it has one.
pub(super) fn add_of_tile_object(obstacles: &mut Vec<Obstacle>, map: Map, object: MapObject) {
    if let Some((tile, picture)) = object.tile().and_then(|tile| Some((tile, tile.picture(0)?))) {
        add_of_tile(obstacles, tile, &picture, &on_tile_object(map, object, picture));
    }
}

/// From a pixel of a tile object's picture to the ground.
fn on_tile_object(map: Map, object: MapObject, picture: TilePicture) -> impl Fn(Vec2) -> Vec2 + use<> {
    let (projection, pose) = (Projection::of(map), Pose::of(map, object, &picture, Vec2::ZERO));
    move |pixel| projection.to_cells(pose.corner + (pixel * pose.scale).rotated(pose.rotation))
}

/// `place` takes a pixel of the picture, once that is stretched and flipped, to the ground.
fn add_of_tile(obstacles: &mut Vec<Obstacle>, tile: Tile, picture: &TilePicture, place: &dyn Fn(Vec2) -> Vec2) {
    let flip = |at: f32, is_flipped: bool, length: f32| if is_flipped { length - at } else { at };
    let shapes = tile.shapes().filter_map(|shape| {
        outline(shape, &|point| {
            let Vec2 { x, y } = (shape.position() + point.rotated(shape.rotation())) * picture.scale;
            place(Vec2::new(flip(x, picture.flip_x, picture.rect.width), flip(y, picture.flip_y, picture.rect.height)))
        })
    });
    obstacles.extend(shapes.map(|shape| if is_one_way(tile) { shape.top() } else { shape }));
}

pub(super) fn is_one_way(tile: Tile) -> bool {
    tile.properties().flag("one_way")
}

/// `place` takes a point that is measured from the object's position to the ground.
fn outline(object: MapObject, place: &dyn Fn(Vec2) -> Vec2) -> Option<Obstacle> {
    let area = Rect { x: 0.0, y: 0.0, ..object.rect() };
    let placed = |points: &[Vec2]| points.iter().copied().map(place).collect();
    Some(match object.shape() {
        Shape::Rectangle => polygon(&corners(area).map(place)),
        Shape::Polygon(points) => Obstacle::Polygon(placed(points)),
        Shape::Polyline(points) => Obstacle::Polyline(placed(points)),
        Shape::Ellipse => {
            let half = area.center();
            let rim = |side: u8| Vec2::from_angle(f32::from(side) / f32::from(ELLIPSE_SIDES) * TAU);
            let points: Vec<Vec2> = (0..ELLIPSE_SIDES).map(|side| place(half + rim(side) * half)).collect();
            let center = place(half);
            let radius = center.distance(points[0]);
            match points.iter().all(|&point| (center.distance(point) - radius).abs() <= radius / 1000.0) {
                true => Obstacle::Circle(center, radius),
                false => Obstacle::Polygon(points.into()),
            }
        }
        _ => return None,
    })
}

/// A plain rectangle is quicker to test, so one that is still upright stays one.
fn polygon(corners: &[Vec2; 4]) -> Obstacle {
    let is_upright =
        (0..4).all(|at| corners[at].x == corners[(at + 1) % 4].x || corners[at].y == corners[(at + 1) % 4].y);
    if is_upright { Obstacle::Rect(around(corners)) } else { Obstacle::Polygon(corners[..].into()) }
}
