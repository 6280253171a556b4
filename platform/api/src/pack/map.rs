//! Maps, with their layers, tiles and objects.
//!
//! Places on a map are measured in cells, whatever its orientation: (2.5, 0.5) is the middle of the third cell in the
//! first row.

use super::layout::{LayerRecord, MapRecord, ObjectRecord, Tables, TileRecord, cell, orientation, shape};
use super::{Assets, Properties};
use rushlight_commands::{Handle, Rect, Vec2};

/// How a map's cells lie on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles: columns run right, and rows run down.
    #[default]
    Orthogonal,
    /// Diamonds: columns run down to the right, and rows down to the left.
    Isometric,
}

/// A map made in Tiled.
#[derive(Clone, Copy)]
pub struct Map<'a> {
    tables: &'a Tables<'a>,
    record: &'a MapRecord,
}

impl<'a> Map<'a> {
    pub(super) fn new(tables: &'a Tables<'a>, record: &'a MapRecord) -> Self {
        Self { tables, record }
    }

    /// Its name.
    pub fn name(self) -> &'a str {
        self.tables.art.text(self.record.name)
    }

    /// The assets that it is one of.
    pub fn assets(self) -> Assets<'a> {
        Assets { tables: *self.tables }
    }

    /// How its cells lie on the screen.
    pub fn orientation(self) -> Orientation {
        if self.record.orientation == orientation::ISOMETRIC { Orientation::Isometric } else { Orientation::Orthogonal }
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

    /// The box that holds every [`TilePicture::rect`] of this map, which tells how far a tile can overhang its cell.
    pub fn tile_reach(self) -> Rect {
        let [left, top, right, bottom] = self.record.reach.map(|edge| edge as f32);
        Rect::new(left, top, right - left, bottom - top)
    }

    /// Its custom properties.
    pub fn properties(self) -> Properties<'a> {
        Properties::new(self.tables, self.record.properties)
    }

    /// Its layers, from the bottom up.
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
}

/// A layer of tiles or of objects.
#[derive(Clone, Copy)]
pub struct MapLayer<'a> {
    map: Map<'a>,
    record: &'a LayerRecord,
}

impl<'a> MapLayer<'a> {
    /// The map that it belongs to.
    pub fn map(self) -> Map<'a> {
        self.map
    }

    /// Its name.
    pub fn name(self) -> &'a str {
        self.map.tables.art.text(self.record.name)
    }

    /// Its class, or nothing.
    pub fn class(self) -> &'a str {
        self.map.tables.art.text(self.record.class)
    }

    /// Whether it holds tiles, and not objects.
    pub fn has_tiles(self) -> bool {
        self.record.cells.count > 0
    }

    /// Whether it is shown in the editor.
    pub fn is_visible(self) -> bool {
        self.record.visible != 0
    }

    /// Its opacity, from 0 to 1.
    pub fn opacity(self) -> f32 {
        self.record.opacity
    }

    /// How far it is drawn from its place, in pixels.
    pub fn offset(self) -> Vec2 {
        self.record.offset.into()
    }

    /// Its custom properties.
    pub fn properties(self) -> Properties<'a> {
        Properties::new(self.map.tables, self.record.properties)
    }

    /// The tile in a cell, unless the cell is empty or off the map.
    pub fn tile(self, column: i32, row: i32) -> Option<Tile<'a>> {
        let column = u32::try_from(column).ok().filter(|&column| column < self.map.columns())?;
        let at = u64::try_from(row).ok()? * u64::from(self.map.columns()) + u64::from(column);
        Tile::new(self.map.tables, *self.record.cells.of(self.map.tables.cells).get(usize::try_from(at).ok()?)?)
    }

    /// Its objects, in the order of the file.
    pub fn objects(self) -> impl Iterator<Item = MapObject<'a>> {
        let tables = self.map.tables;
        self.record.objects.of(tables.objects).iter().map(move |record| MapObject { tables, record })
    }
}

/// A tile as it is placed on a map.
#[derive(Clone, Copy)]
pub struct Tile<'a> {
    tables: &'a Tables<'a>,
    record: &'a TileRecord,
    cell: u32,
}

/// What a [`Tile`] looks like at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TilePicture {
    /// The sprite, whose anchor is its top-left corner. A diagonal flip is already applied to it.
    pub sprite: Handle,
    /// The frame of that sprite.
    pub frame: u32,
    /// Where it goes, in pixels from the bottom-left corner of the box around its cell.
    pub rect: Rect,
    /// Whether it is mirrored from left to right.
    pub flip_x: bool,
    /// Whether it is mirrored from top to bottom.
    pub flip_y: bool,
}

impl<'a> Tile<'a> {
    fn new(tables: &'a Tables<'a>, cell: u32) -> Option<Self> {
        let record = tables.tiles.get((cell & cell::TILE).checked_sub(1)? as usize)?;
        Some(Self { tables, record, cell })
    }

    /// Its number in its tileset.
    pub fn id(self) -> u32 {
        self.record.id
    }

    /// Its class, or nothing.
    pub fn class(self) -> &'a str {
        self.tables.art.text(self.record.class)
    }

    /// Its custom properties.
    pub fn properties(self) -> Properties<'a> {
        Properties::new(self.tables, self.record.properties)
    }

    /// What it shows `milliseconds` after the map began.
    pub fn picture(self, milliseconds: u64) -> Option<TilePicture> {
        let pictures = self.record.pictures.of(self.tables.pictures);
        let time = milliseconds.checked_rem(pictures.last()?.until_ms.into()).unwrap_or(0) as u32;
        let picture = pictures.iter().find(|picture| time < picture.until_ms).unwrap_or(&pictures[0]);
        let ([x, y], [width, height]) = (picture.offset, picture.size);
        Some(TilePicture {
            sprite: picture.sheet,
            frame: picture.frame,
            rect: Rect::new(x.into(), y.into(), width.into(), height.into()),
            flip_x: self.cell & cell::FLIP_X != 0,
            flip_y: self.cell & cell::FLIP_Y != 0,
        })
    }
}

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
}

/// Something placed on an object layer.
#[derive(Clone, Copy)]
pub struct MapObject<'a> {
    tables: &'a Tables<'a>,
    record: &'a ObjectRecord,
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

    /// Its form.
    pub fn shape(self) -> Shape<'a> {
        let points = self.record.points.of(self.tables.points);
        match self.record.shape {
            shape::RECTANGLE => Shape::Rectangle,
            shape::ELLIPSE => Shape::Ellipse,
            shape::POLYGON => Shape::Polygon(points),
            shape::POLYLINE => Shape::Polyline(points),
            shape::TILE => Shape::Tile,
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
