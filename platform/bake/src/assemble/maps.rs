//! Turns Tiled maps into records.

use super::sheets::Sheets;
use super::tiles::{self, Linked, NoPicture};
use super::{Text, append};
use crate::formats::tiled::{Contents, Gid, Layer, Object, Properties, TiledMap, Value};
use crate::report::{Fault, Report};
use crate::sources::{Found, Source, Sources};
use rushlight_api::pack::Mode;
use rushlight_api::pack::layout::*;
use rushlight_commands::raw::hash::QuickMap;
use rushlight_commands::{Handle, Vec2};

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
        let Some(tilesets) = tiles::link(sources, &file, report) else { continue };
        tilesets.iter().for_each(|(_, linked)| linked.prepare(sources, sheets, report));
        let known = QuickMap::default();
        let record = MapBuilder { sources, file, tilesets, known, sheets, text, report, out: &mut out }.map();
        out.maps.extend(record);
    }
    out.maps.sort_by_key(|map| map.handle);
    out
}

/// Adds one map. Its methods return `None` once they have reported an error.
struct MapBuilder<'a, 'b, 'r> {
    sources: &'a Sources,
    file: Source<'a, TiledMap>,
    tilesets: Vec<(u32, Linked<'a>)>,
    /// The cell for each gid, as it is and transposed. Only the tiles in use get records.
    known: QuickMap<(u32, bool), u32>,
    sheets: &'b mut Sheets<'a>,
    text: &'b mut Text,
    report: &'b mut Report<'r>,
    out: &'b mut MapTables,
}

impl<'a> MapBuilder<'a, '_, '_> {
    fn map(&mut self) -> Option<MapRecord> {
        let map = self.file.value;
        let first_picture = self.out.pictures.len();
        let layers: Vec<LayerRecord> = map.layers.iter().map(|layer| self.layer(layer)).collect::<Option<_>>()?;

        let cell = [0, -(map.tile_size[1] as i32), map.tile_size[0] as i32, 0];
        let reach = self.out.pictures[first_picture..].iter().fold(cell, |[left, top, right, bottom], picture| {
            let ([x, y], [width, height]) = (picture.offset.map(i32::from), picture.size.map(i32::from));
            [left.min(x), top.min(y), right.max(x + width), bottom.max(y + height)]
        });
        // The order shows only where tiles overlap, and Tiled ignores it on isometric maps.
        if !map.usual_order && !map.isometric && reach != cell {
            let remedy = "set the map's Tile Render Order to Right Down";
            self.report.error(self.file.path, Fault::new("overlapping tiles are in an unsupported order", remedy));
        }
        Some(MapRecord {
            handle: Handle::new(self.file.name),
            name: self.text.add(self.file.name),
            layers: append(&mut self.out.layers, layers),
            properties: self.properties(&map.properties),
            size: map.size,
            tile_size: map.tile_size,
            reach,
            orientation: if map.isometric { orientation::ISOMETRIC } else { orientation::ORTHOGONAL },
            reserved: 0,
        })
    }

    fn layer(&mut self, layer: &Layer) -> Option<LayerRecord> {
        let mut record = LayerRecord {
            name: self.text.add(&layer.name),
            class: self.text.add(&layer.class),
            properties: self.properties(&layer.properties),
            opacity: layer.look.opacity,
            visible: layer.look.visible.into(),
            ..LayerRecord::default()
        };
        match &layer.contents {
            Contents::Cells(gids) => {
                let cells: Vec<u32> = gids.iter().map(|&gid| self.cell(gid, layer.line)).collect::<Option<_>>()?;
                record.cells = append(&mut self.out.cells, cells);
                record.offset = [layer.look.offset.x, layer.look.offset.y];
            }
            Contents::Objects(objects) => {
                let objects = objects.iter().map(|object| self.object(object, layer.look.offset));
                let objects: Vec<ObjectRecord> = objects.collect::<Option<_>>()?;
                record.objects = append(&mut self.out.objects, objects);
            }
        }
        Some(record)
    }

    fn cell(&mut self, gid: Gid, line: u32) -> Option<u32> {
        if gid.number() == 0 {
            return Some(0);
        }
        let key = (gid.number(), gid.transposed());
        if !self.known.contains_key(&key) {
            let tile = self.tile(gid).map_err(|error| {
                if let NoPicture::NoSuchTile = error {
                    let cause = format!("tile {}, or a frame of its animation, is in no tileset", gid.number());
                    let remedy = "check whether the tileset's image has shrunk, or erase the tile";
                    self.report.error(self.file.path, Fault::new(cause, remedy).at(line));
                }
            });
            self.out.tiles.push(tile.ok()?);
            self.known.insert(key, self.out.tiles.len() as u32);
        }
        Some(self.known[&key] | (u32::from(gid.flip_x()) * cell::FLIP_X) | (u32::from(gid.flip_y()) * cell::FLIP_Y))
    }

    /// The tileset that holds `gid`, and the tile's id there.
    fn locate(&self, gid: Gid) -> Option<(Linked<'a>, u32)> {
        let &(first, linked) = self.tilesets.iter().rfind(|(first, _)| *first <= gid.number())?;
        Some((linked, gid.number() - first))
    }

    fn tile(&mut self, gid: Gid) -> Result<TileRecord, NoPicture> {
        let (linked, id) = self.locate(gid).ok_or(NoPicture::NoSuchTile)?;
        let data = linked.tileset.tiles.get(&id);
        let still = [(id, 0)];
        let frames = data.map(|data| &data.animation[..]).filter(|frames| !frames.is_empty()).unwrap_or(&still);

        let (mut pictures, mut until_ms) = (Vec::new(), 0u32);
        for &(id, duration) in frames {
            until_ms = until_ms.saturating_add(duration);
            let picture = linked.picture(id, gid.transposed(), self.sources, self.sheets, self.report)?;
            pictures.push(PictureRecord { until_ms, ..picture });
        }
        Ok(TileRecord {
            class: self.text.add(data.map_or("", |data| &data.class)),
            properties: data.map(|data| self.properties(&data.properties)).unwrap_or_default(),
            pictures: append(&mut self.out.pictures, pictures),
            id,
        })
    }

    fn object(&mut self, object: &Object, layer_offset: Vec2) -> Option<ObjectRecord> {
        let tile = self.locate(object.gid).and_then(|(linked, id)| linked.tileset.tiles.get(&id));
        let class = tile.filter(|_| object.class.is_empty()).map_or(&object.class, |tile| &tile.class);
        let mut properties = tile.map(|tile| tile.properties.clone()).unwrap_or_default();
        properties.extend(object.properties.clone());
        self.check_mode(class, &properties, object.line);

        // On an isometric map Tiled measures both axes in tile heights, but a layer's offset is still on the screen.
        let map = self.file.value;
        let [width, height] = map.tile_size.map(|side| side as f32);
        let in_cells =
            |pixels: Vec2| Vec2::new(pixels.x / if map.isometric { height } else { width }, pixels.y / height);
        let (across, down) = (layer_offset.x / width, layer_offset.y / height);
        let shift = if map.isometric { Vec2::new(down + across, down - across) } else { Vec2::new(across, down) };
        let (position, size) = (in_cells(object.position) + shift, in_cells(object.size));
        Some(ObjectRecord {
            name: self.text.add(&object.name),
            class: self.text.add(class),
            properties: self.properties(&properties),
            points: append(&mut self.out.points, object.points.iter().copied().map(in_cells)),
            position: [position.x, position.y],
            size: [size.x, size.y],
            id: object.id,
            shape: object.shape,
            cell: self.cell(object.gid, object.line)?,
        })
    }

    /// An object from the object table can only start in a mode that it has.
    fn check_mode(&mut self, class: &str, properties: &Properties, line: u32) {
        let Some(Value::Text(code)) = properties.get("mode") else { return };
        let row = match self.sources.object_tables.find("objects") {
            Found::Sound(table) => table.value.iter().find(|row| row.name == class),
            Found::Broken => return,
            Found::Missing => None,
        };
        let fault = match row {
            Some(row) => {
                let modes = || Mode::ALL.into_iter().filter(|&mode| row.modes[mode as usize].frames > 0);
                if modes().any(|mode| Mode::from_code(code) == Some(mode)) {
                    return;
                }
                let remedy = format!("set its mode to {}", modes().map(Mode::code).collect::<Vec<_>>().join(" or "));
                Fault::new(format!("this {class} starts in a mode that objects.txt does not give it"), remedy).at(line)
            }
            // A game may have its own use for a property called `mode`. A sheet of that name shows that it does not.
            None if matches!(self.sources.pictures.find(&format!("objects/{class}-{code}")), Found::Missing) => return,
            None => Fault::new(format!("objects.txt is missing, or has no row for {class}"), "restore it"),
        };
        self.report.error(self.file.path, fault);
    }

    fn properties(&mut self, properties: &Properties) -> Span {
        let records = properties.iter().map(|(name, value)| {
            let (kind, text, number) = match value {
                Value::Text(text) => (property::TEXT, text.as_str(), 0.0),
                Value::Number(number) => (property::NUMBER, "", *number),
                Value::Flag(flag) => (property::FLAG, "", f64::from(*flag)),
            };
            PropertyRecord { name: self.text.add(name), text: self.text.add(text), number, kind, reserved: 0 }
        });
        append(&mut self.out.properties, records)
    }
}
