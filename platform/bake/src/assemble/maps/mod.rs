//! Turns Tiled maps into records.

mod cells;
mod objects;

use super::sheets::Sheets;
use super::tiles::{self, Linked, Tilesets};
use super::{Text, append, property_record};
use crate::formats::properties::Properties;
use crate::formats::tiled::{Contents, Layer, MAX_CELLS, Orientation, TiledMap};
use crate::report::{Fault, Report};
use crate::sources::{Source, Sources};
use cells::{Area, TileKey};
use rushlight_api::pack::layout::*;
use rushlight_commands::raw::hash::QuickMap;
use rushlight_commands::{Handle, Vec2};
use std::collections::BTreeMap;

/// Of properties, points, shapes and frames in one map. Groups, templates and tiles lend theirs many times over.
const MAX_RECORDS: usize = 1 << 21;

/// The sections that hold maps.
#[derive(Default)]
pub struct MapTables {
    maps: Vec<MapRecord>,
    layers: Vec<LayerRecord>,
    cells: Vec<u32>,
    tiles: Vec<TileRecord>,
    pictures: Vec<PictureRecord>,
    objects: Vec<ObjectRecord>,
    points: Vec<Vec2>,
    properties: Vec<PropertyRecord>,
}

impl MapTables {
    pub fn tables(&self) -> Tables<'_> {
        let Self { maps, layers, cells, tiles, pictures, objects, points, properties } = self;
        Tables { maps, layers, cells, tiles, pictures, objects, points, properties, ..Tables::default() }
    }
}

pub fn assemble<'a>(sources: &'a Sources, sheets: &mut Sheets<'a>, text: &mut Text, report: &mut Report) -> MapTables {
    for file in sources.tilesets.iter() {
        Linked { path: file.path, tileset: file.value }.prepare(sources, sheets, report);
    }
    let mut out = MapTables::default();
    for file in sources.maps.iter() {
        let Some(tilesets) = Tilesets::link(sources, file.path, &file.value.tilesets, report) else { continue };
        tilesets.iter().for_each(|linked| linked.prepare(sources, sheets, report));
        let [width, height] = file.value.tile_size.map(|side| side as i32);
        let (known, reach, budget) = (QuickMap::default(), [0, -height, width, 0], MAX_RECORDS);
        let tilesets = &tilesets;
        let record =
            MapBuilder { sources, file, tilesets, known, reach, budget, sheets, text, report, out: &mut out }.map();
        out.maps.extend(record);
    }
    out.maps.sort_by_key(|map| map.handle);
    out
}

/// Adds one map. Its methods return `None` once they have reported an error.
struct MapBuilder<'a, 'b, 'r> {
    sources: &'a Sources,
    file: Source<'a, TiledMap>,
    tilesets: &'b Tilesets<'a>,
    /// The cell for each tile. Only the tiles in use get records.
    known: QuickMap<TileKey, u32>,
    /// What [`MapRecord::reach`] is so far.
    reach: [i32; 4],
    /// What is left of [`MAX_RECORDS`].
    budget: usize,
    sheets: &'b mut Sheets<'a>,
    text: &'b mut Text,
    report: &'b mut Report<'r>,
    out: &'b mut MapTables,
}

impl MapBuilder<'_, '_, '_> {
    fn map(&mut self) -> Option<MapRecord> {
        let (map, area) = (self.file.value, Area::of(self.file.value));
        let tile_layers = map.layers.iter().filter(|layer| matches!(layer.contents, Contents::Cells(_))).count();
        if area.count().saturating_mul(tile_layers) > MAX_CELLS {
            let [width, height] = area.size;
            let cause = format!("its tile layers, of {width}x{height} each, have more than {MAX_CELLS} cells");
            return self.fail(Fault::new(cause, "erase stray tiles far from the rest, or split it into smaller maps"));
        }
        // Every layer is tried, so that one run finds all that is missing.
        let layers: Vec<Option<LayerRecord>> = map.layers.iter().map(|layer| self.layer(layer, area)).collect();
        let layers: Vec<LayerRecord> = layers.into_iter().collect::<Option<_>>()?;
        Some(MapRecord {
            handle: Handle::new(self.file.name),
            name: self.text.add(self.file.name),
            class: self.text.add(&map.class),
            layers: append(&mut self.out.layers, layers),
            properties: self.properties([&map.properties])?,
            origin: area.corner,
            size: area.size,
            declared_rows: map.size[1],
            tile_size: map.tile_size,
            reach: self.reach,
            orientation: match map.orientation {
                Orientation::Orthogonal => orientation::ORTHOGONAL,
                Orientation::Isometric => orientation::ISOMETRIC,
                Orientation::Staggered => orientation::STAGGERED,
                Orientation::Hexagonal => orientation::HEXAGONAL,
            },
            flags: flags([
                (map.stagger_x, map_flag::STAGGER_X),
                (map.stagger_even, map_flag::STAGGER_EVEN),
                (map.reversed[0], map_flag::LEFTWARD),
                (map.reversed[1], map_flag::UPWARD),
            ]),
            hex_side: if map.orientation == Orientation::Hexagonal { map.hex_side } else { 0 },
            parallax_origin: [map.parallax_origin.x, map.parallax_origin.y],
            background: map.background.unwrap_or(0),
            ..MapRecord::default()
        })
    }

    fn layer(&mut self, layer: &Layer, area: Area) -> Option<LayerRecord> {
        let look = layer.look;
        let mut record = LayerRecord {
            name: self.text.add(&layer.name),
            class: self.text.add(&layer.class),
            properties: self.properties(layer.properties.iter().map(|list| &**list))?,
            offset: [look.offset.x, look.offset.y],
            parallax: [look.parallax.x, look.parallax.y],
            tint: u32::from_be_bytes(look.tint.map(|factor| (factor * 255.0).round() as u8)),
            opacity: look.opacity,
            visible: look.visible.into(),
            ..LayerRecord::default()
        };
        match &layer.contents {
            Contents::Cells(chunks) => record.cells = self.cells(chunks, area, layer.line)?,
            Contents::Objects { objects, top_down } => {
                let objects: Vec<_> = objects.iter().map(|object| self.object(object, look.offset)).collect();
                record.objects = append(&mut self.out.objects, objects.into_iter().collect::<Option<Vec<_>>>()?);
                record.flags = flags([(!top_down, layer_flag::INDEX_ORDER)]);
            }
            Contents::Image { image: None, .. } => {}
            Contents::Image { image: Some(image), repeat } => {
                let picture =
                    tiles::image_part(self.file.path, image, [0; 4], false, self.sources, self.sheets, self.report)?;
                record.image = append(&mut self.out.pictures, [picture]);
                record.flags = flags([(repeat[0], layer_flag::REPEAT_X), (repeat[1], layer_flag::REPEAT_Y)]);
            }
        }
        Some(record)
    }

    /// Adds the properties of all `lists`, of which later ones win.
    fn properties<'p>(&mut self, lists: impl IntoIterator<Item = &'p Properties>) -> Option<Span> {
        let mut merged = BTreeMap::new();
        for list in lists {
            self.spend(list.len())?;
            merged.extend(list);
        }
        let records = merged.into_iter().map(|(name, value)| property_record(name, value, self.text));
        Some(append(&mut self.out.properties, records))
    }

    fn spend(&mut self, records: usize) -> Option<()> {
        if records > self.budget {
            let cause = format!("it has more than {MAX_RECORDS} properties, points and frames");
            self.budget = 0;
            return self.fail(Fault::new(cause, "split it into smaller maps"));
        }
        self.budget -= records;
        Some(())
    }

    fn fail<T>(&mut self, fault: Fault) -> Option<T> {
        self.report.error(self.file.path, fault);
        None
    }
}

/// The bits whose conditions hold.
fn flags<const N: usize>(bits: [(bool, u32); N]) -> u32 {
    bits.into_iter().filter(|&(set, _)| set).map(|(_, bit)| bit).sum()
}
