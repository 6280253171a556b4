//! The objects on a map.

use super::layout::{ObjectRecord, Tables, shape};
use super::{Properties, Tile};
use rushlight_commands::{Rect, Vec2};

/// The form of a [`MapObject`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape<'a> {
    /// Only a position.
    Point,
    /// Its [`MapObject::rect`].
    Rectangle,
    /// The ellipse inside its [`MapObject::rect`].
    Ellipse,
    /// A closed outline, relative to its position.
    Polygon(&'a [Vec2]),
    /// An open line, relative to its position.
    Polyline(&'a [Vec2]),
    /// Its [`MapObject::tile`].
    Tile,
    /// Words inside its [`MapObject::rect`].
    Text(&'a str),
}

/// Something placed on an object layer.
#[derive(Clone, Copy)]
pub struct MapObject<'a> {
    pub(super) tables: &'a Tables<'a>,
    pub(super) record: &'a ObjectRecord,
}

impl<'a> MapObject<'a> {
    /// Its id, which stays the same while the map is edited.
    pub fn id(self) -> u32 {
        self.record.id
    }

    /// Its name, or nothing.
    pub fn name(self) -> &'a str {
        self.tables.art.text(self.record.name)
    }

    /// Its class, which some versions of Tiled call its type, or nothing.
    pub fn class(self) -> &'a str {
        self.tables.art.text(self.record.class)
    }

    /// Where it is, in cells.
    pub fn position(self) -> Vec2 {
        self.record.position.into()
    }

    /// Its position and size, in cells.
    pub fn rect(self) -> Rect {
        let ([x, y], [width, height]) = (self.record.position, self.record.size);
        Rect::new(x, y, width, height)
    }

    /// How far it is turned clockwise about its position, in radians.
    pub fn rotation(self) -> f32 {
        self.record.rotation.to_radians()
    }

    /// Where a tile object's position lies in its picture, from (0, 0) at the top left to (1, 1) at the bottom right.
    pub fn anchor(self) -> Vec2 {
        self.record.anchor.into()
    }

    /// Whether it is shown in the editor.
    pub fn is_visible(self) -> bool {
        self.record.hidden == 0
    }

    /// Its form, which says what else it has: a box, points, a tile or words.
    pub fn shape(self) -> Shape<'a> {
        let points = self.record.points.of(self.tables.points);
        match self.record.shape {
            shape::RECTANGLE => Shape::Rectangle,
            shape::ELLIPSE => Shape::Ellipse,
            shape::POLYGON => Shape::Polygon(points),
            shape::POLYLINE => Shape::Polyline(points),
            shape::TILE => Shape::Tile,
            shape::TEXT => Shape::Text(self.tables.art.text(self.record.text)),
            _ => Shape::Point,
        }
    }

    /// Its tile, if it is a tile object.
    pub fn tile(self) -> Option<Tile<'a>> {
        Tile::new(self.tables, self.record.cell)
    }

    /// Its custom properties. A tile object also has those of its tile.
    pub fn properties(self) -> Properties<'a> {
        Properties::new(self.tables, self.record.properties)
    }
}
