//! The tiles on a map, and their pictures.

use super::layout::{PictureRecord, Tables, TileRecord, cell};
use super::{MapObject, Properties};
use rushlight_commands::{Handle, Rect, Vec2};
use std::f32::consts::FRAC_PI_3;

/// A tile as it is placed on a map.
#[derive(Clone, Copy)]
pub struct Tile<'a> {
    tables: &'a Tables<'a>,
    record: &'a TileRecord,
    cell: u32,
}

/// What a [`Tile`] or an image layer looks like at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TilePicture {
    /// The sprite, whose anchor is its top-left corner. A diagonal flip is already applied to it.
    pub sprite: Handle,
    /// The frame of that sprite.
    pub frame: u32,
    /// Where it goes, in pixels from the bottom-left corner of the box around its cell.
    pub rect: Rect,
    /// How far the frame is stretched to fill that.
    pub scale: Vec2,
    /// Whether it is mirrored from left to right.
    pub flip_x: bool,
    /// Whether it is mirrored from top to bottom.
    pub flip_y: bool,
    /// How far it is then turned clockwise about its middle, in radians. Only hexagons turn.
    pub rotation: f32,
}

impl TilePicture {
    pub(super) fn new(picture: &PictureRecord, origin: Vec2, cell: u32) -> Self {
        let ([x, y], [width, height]) = (picture.offset.map(f32::from), picture.size.map(f32::from));
        let stretch = |drawn: f32, own: u16| if own == 0 { 1.0 } else { drawn / f32::from(own) };
        let sixths = u8::from(cell & cell::TURN_60 != 0) + 2 * u8::from(cell & cell::TURN_120 != 0);
        Self {
            sprite: picture.sheet,
            frame: picture.frame,
            rect: Rect::new(origin.x + x, origin.y + y, width, height),
            scale: Vec2::new(stretch(width, picture.frame_size[0]), stretch(height, picture.frame_size[1])),
            flip_x: cell & cell::FLIP_X != 0,
            flip_y: cell & cell::FLIP_Y != 0,
            rotation: f32::from(sixths) * FRAC_PI_3,
        }
    }
}

impl<'a> Tile<'a> {
    pub(super) fn new(tables: &'a Tables<'a>, cell: u32) -> Option<Self> {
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

    /// Its collision shapes. They are measured in pixels from its top left, and not in cells. As with its picture, a
    /// diagonal flip is already applied, and the other two are not.
    pub fn shapes(self) -> impl Iterator<Item = MapObject<'a>> {
        self.record.shapes.of(self.tables.objects).iter().map(move |record| MapObject { tables: self.tables, record })
    }

    /// What it shows `milliseconds` after the map began.
    pub fn picture(self, milliseconds: u64) -> Option<TilePicture> {
        let pictures = self.record.pictures.of(self.tables.pictures);
        let time = milliseconds.checked_rem(pictures.last()?.until_ms.into()).unwrap_or(0) as u32;
        let picture = pictures.iter().find(|picture| time < picture.until_ms).unwrap_or(&pictures[0]);
        Some(TilePicture::new(picture, Vec2::ZERO, self.cell))
    }
}
