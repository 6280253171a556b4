//! A map's layers.

use super::layout::{LayerRecord, layer_flag};
use super::{Map, MapObject, Properties, Tile, TilePicture};
use rushlight_commands::Vec2;

/// A layer of tiles, of objects, or of one image.
#[derive(Clone, Copy)]
pub struct MapLayer<'a> {
    pub(super) map: Map<'a>,
    pub(super) record: &'a LayerRecord,
}

impl<'a> MapLayer<'a> {
    /// The map that it belongs to.
    pub fn map(self) -> Map<'a> {
        self.map
    }

    /// Its name in Tiled, which other layers may share.
    pub fn name(self) -> &'a str {
        self.map.tables.art.text(self.record.name)
    }

    /// Its class, or nothing.
    pub fn class(self) -> &'a str {
        self.map.tables.art.text(self.record.class)
    }

    /// Whether it holds tiles.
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

    /// How far it is drawn from its place, in pixels. The positions of its objects already include this.
    pub fn offset(self) -> Vec2 {
        self.record.offset.into()
    }

    /// The share of the view's movement that it follows: 0.5 seems far away, and 0 stays put.
    pub fn parallax(self) -> Vec2 {
        self.record.parallax.into()
    }

    /// The colour that multiplies its own, as `0xAARRGGBB`. Opaque white changes nothing.
    pub fn tint(self) -> u32 {
        self.record.tint
    }

    /// The picture of an image layer. Its box is in the map's pixels, before the layer's offset.
    pub fn image(self) -> Option<TilePicture> {
        let picture = self.record.image.of(self.map.tables.pictures).first()?;
        Some(TilePicture::new(picture, self.map.editor_origin(), 0))
    }

    /// Whether its image repeats across, and down.
    pub fn repeats(self) -> (bool, bool) {
        (self.record.flags & layer_flag::REPEAT_X != 0, self.record.flags & layer_flag::REPEAT_Y != 0)
    }

    /// Whether its objects are drawn from the top of the screen down, and not in the order of the file.
    pub fn sorts_objects(self) -> bool {
        self.record.flags & layer_flag::INDEX_ORDER == 0
    }

    /// Its custom properties.
    pub fn properties(self) -> Properties<'a> {
        Properties::new(self.map.tables, self.record.properties)
    }

    /// The tile in a cell, unless the cell is empty or off the map.
    pub fn tile(self, column: i32, row: i32) -> Option<Tile<'a>> {
        let (left, top) = self.map.first_cell();
        let (column, row) = (column.checked_sub(left)?, row.checked_sub(top)?);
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
