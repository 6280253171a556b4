//! A map, and how its cells lie.

use super::layout::{MapRecord, Tables, map_flag, orientation};
use super::{Assets, MapLayer, MapObject, Properties, Tile};
use rushlight_commands::{Rect, Vec2};

/// How a map's cells lie on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles: columns run right, and rows run down.
    #[default]
    Orthogonal,
    /// Diamonds: columns run down to the right, and rows down to the left.
    Isometric,
    /// Diamonds, with every other row or column shifted by half a cell.
    Staggered(Stagger),
    /// Hexagons, shifted likewise.
    Hexagonal(Stagger),
}

/// Which lines of a staggered or hexagonal map are shifted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stagger {
    /// Whether columns are shifted down. Otherwise rows are shifted right.
    pub shifts_columns: bool,
    /// Whether the even ones are shifted, and not the odd.
    pub shifts_even: bool,
    /// The length of the two sides that lie square to the screen, in pixels. It is 0 for diamonds.
    pub side: u32,
}

/// A map made in Tiled.
///
/// Places on a map are measured in cells, so (2.5, 0.5) is the middle of the third cell in the first row. Staggered and
/// hexagonal cells interlock, so there a place is its pixel divided by the size of a cell.
#[derive(Clone, Copy)]
pub struct Map<'a> {
    pub(super) tables: &'a Tables<'a>,
    record: &'a MapRecord,
}

impl<'a> Map<'a> {
    pub(super) fn new(tables: &'a Tables<'a>, record: &'a MapRecord) -> Self {
        Self { tables, record }
    }

    /// Its path in the data folder, without the extension.
    pub fn name(self) -> &'a str {
        self.tables.art.text(self.record.name)
    }

    /// Its class, or nothing.
    pub fn class(self) -> &'a str {
        self.tables.art.text(self.record.class)
    }

    /// The assets that it is one of.
    pub fn assets(self) -> Assets<'a> {
        Assets { tables: *self.tables }
    }

    /// How its cells lie on the screen.
    pub fn orientation(self) -> Orientation {
        let (shifts_columns, shifts_even) = (self.has(map_flag::STAGGER_X), self.has(map_flag::STAGGER_EVEN));
        let stagger = |side| Stagger { shifts_columns, shifts_even, side };
        match self.record.orientation {
            orientation::ISOMETRIC => Orientation::Isometric,
            orientation::STAGGERED => Orientation::Staggered(stagger(0)),
            orientation::HEXAGONAL => Orientation::Hexagonal(stagger(self.record.hex_side)),
            _ => Orientation::Orthogonal,
        }
    }

    /// Whether an orthogonal map's columns, and its rows, are drawn from last to first: Tiled's render order.
    pub fn draws_backward(self) -> (bool, bool) {
        (self.has(map_flag::LEFTWARD), self.has(map_flag::UPWARD))
    }

    /// The column and row at which its cells start. Only on an infinite map are they other than 0.
    pub fn first_cell(self) -> (i32, i32) {
        self.record.origin.into()
    }

    /// The number of columns.
    pub fn columns(self) -> u32 {
        self.record.size[0]
    }

    /// The number of rows.
    pub fn rows(self) -> u32 {
        self.record.size[1]
    }

    /// The size of the box around one cell, in pixels.
    pub fn cell_size(self) -> Vec2 {
        Vec2::new(self.record.tile_size[0] as f32, self.record.tile_size[1] as f32)
    }

    /// The box that holds every [`TilePicture::rect`](super::TilePicture::rect) of this map, which tells how far a
    /// tile can overhang its cell.
    pub fn tile_reach(self) -> Rect {
        let [left, top, right, bottom] = self.record.reach.map(|edge| edge as f32);
        Rect::new(left, top, right - left, bottom - top)
    }

    /// The pixel at which a view must be centred for parallax to move nothing.
    pub fn parallax_origin(self) -> Vec2 {
        self.editor_origin() + self.record.parallax_origin.into()
    }

    /// Its background colour as `0xAARRGGBB`, if it has one.
    pub fn background(self) -> Option<u32> {
        (self.record.background != 0).then_some(self.record.background)
    }

    /// Its custom properties.
    pub fn properties(self) -> Properties<'a> {
        Properties::new(self.tables, self.record.properties)
    }

    /// Its layers, from the bottom up. A group gives way to its members, which take on its looks.
    pub fn layers(self) -> impl DoubleEndedIterator<Item = MapLayer<'a>> {
        self.record.layers.of(self.tables.layers).iter().map(move |record| MapLayer { map: self, record })
    }

    /// The lowest layer called `name`.
    pub fn layer(self, name: &str) -> Option<MapLayer<'a>> {
        self.layers().find(|layer| layer.name() == name)
    }

    /// The tiles of all layers in one cell, from the bottom up.
    pub fn tiles_at(self, column: i32, row: i32) -> impl DoubleEndedIterator<Item = Tile<'a>> {
        self.layers().filter_map(move |layer| layer.tile(column, row))
    }

    /// The objects of all layers.
    pub fn objects(self) -> impl Iterator<Item = MapObject<'a>> {
        self.layers().flat_map(MapLayer::objects)
    }

    /// The pixel that Tiled measures from. On an isometric map it is level with the top corner, above the left one.
    pub(super) fn editor_origin(self) -> Vec2 {
        let width = u64::from(self.record.declared_rows) * u64::from(self.record.tile_size[0]) / 2;
        Vec2::new(if self.record.orientation == orientation::ISOMETRIC { -(width as f32) } else { 0.0 }, 0.0)
    }

    fn has(self, flag: u32) -> bool {
        self.record.flags & flag != 0
    }
}
