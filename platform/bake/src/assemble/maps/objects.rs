//! A map's objects, completed from their templates and tiles.

use super::cells::Placing;
use super::{MapBuilder, append};
use crate::assemble::tiles::{self, Linked, Tilesets};
use crate::formats::properties::{Properties, Value};
use crate::formats::tiled::{Object, Orientation, Shape, Template};
use crate::report::Fault;
use crate::sources::{Found, Source};
use rushlight_api::pack::Mode;
use rushlight_api::pack::layout::{ObjectRecord, Span, shape};
use rushlight_commands::Vec2;

impl<'a> MapBuilder<'a, '_, '_> {
    pub(super) fn object(&mut self, own: &Object, layer_offset: Vec2) -> Option<ObjectRecord> {
        let (object, template) = self.complete(own, self.file.path)?;
        let tile = match (own.gid, template.and_then(|file| Some((file, file.value.object.gid?)))) {
            (Some(gid), _) => Some((gid, self.tilesets.locate(gid))),
            (None, Some((file, gid))) => {
                Some((gid, Tilesets::link(self.sources, file.path, &file.value.tilesets, self.report)?.locate(gid)))
            }
            (None, None) => None,
        };
        let found = tile.and_then(|(_, found)| found);
        let data = found.and_then(|(linked, id)| linked.data(id));
        let class = data.filter(|_| object.class.is_empty()).map_or(&object.class, |data| &data.class);
        let inherited = found.map(|(linked, _)| &linked.tileset.properties).into_iter();
        let lists: Vec<&Properties> =
            inherited.chain(data.map(|data| &data.properties)).chain([&object.properties]).collect();
        if let Some(Value::Text(code)) = lists.iter().rev().find_map(|list| list.get("mode")) {
            self.check_mode(class, code, object.line);
        }

        // On an isometric map Tiled measures both axes in tile heights, but a layer's offset is still on the screen.
        let isometric = self.file.value.orientation == Orientation::Isometric;
        let [width, height] = self.file.value.tile_size.map(|side| side as f32);
        let (across, down) = (layer_offset.x / width, layer_offset.y / height);
        let shift = if isometric { [down + across, down - across] } else { [across, down] };
        let mut record = self.outline(&object, [if isometric { height } else { width }, height])?;
        record.position = [0, 1].map(|axis| record.position[axis] + shift[axis]);
        record.class = self.text.add(class);
        record.properties = self.properties(lists)?;
        if let Some((gid, found)) = tile {
            record.shape = shape::TILE;
            record.cell = self.cell(gid, found, Placing::Object, object.line)?;
            record.anchor = found?.0.tileset.alignment.unwrap_or([if isometric { 0.5 } else { 0.0 }, 1.0]);
        }
        Some(record)
    }

    /// Adds a tile's collision shapes, which stay in pixels. They take a diagonal flip here, as its picture does.
    pub(super) fn shapes(&mut self, tileset: Linked, shapes: &[Object], transposed: bool) -> Option<Span> {
        self.spend(shapes.len())?;
        let mut records = Vec::new();
        for shape in shapes {
            // A template's tile is not followed from here, where it could lead back to this tileset.
            let (shape, _) = self.complete(shape, tileset.path)?;
            let (class, properties) = (self.text.add(&shape.class), self.properties([&shape.properties])?);
            let first_point = self.out.points.len();
            let mut record = ObjectRecord { class, properties, ..self.outline(&shape, [1.0, 1.0])? };
            if transposed {
                record.position.reverse();
                record.size.reverse();
                record.rotation = -record.rotation;
                self.out.points[first_point..].iter_mut().for_each(|point| *point = Vec2::new(point.y, point.x));
            }
            records.push(record);
        }
        Some(append(&mut self.out.objects, records))
    }

    /// An object of the file `from` with all that its template gives it, and that template.
    fn complete(&mut self, object: &Object, from: &str) -> Option<(Object, Option<Source<'a, Template>>)> {
        let Some(link) = &object.template else { return Some((object.clone(), None)) };
        let template = tiles::follow(&self.sources.templates, "a template", from, link, self.report)?;
        // Once the map is known to be too large, copying templates would only delay the news.
        self.spend(1)?;
        Some((object.over(&template.value.object), Some(template)))
    }

    /// The name, place and shape of an object, measured in `unit`s of pixels.
    fn outline(&mut self, object: &Object, unit: [f32; 2]) -> Option<ObjectRecord> {
        let size = object.size.map(|side| side.unwrap_or(0.0));
        let (shape, points, text): (_, &[Vec2], _) = match &object.shape {
            // Before Tiled had points, people made them by clicking with the rectangle tool.
            None if size == [0.0, 0.0] => (shape::POINT, &[], ""),
            None => (shape::RECTANGLE, &[], ""),
            Some(Shape::Point) => (shape::POINT, &[], ""),
            Some(Shape::Ellipse) => (shape::ELLIPSE, &[], ""),
            Some(Shape::Polygon(points)) => (shape::POLYGON, points, ""),
            Some(Shape::Polyline(points)) => (shape::POLYLINE, points, ""),
            Some(Shape::Text(text)) => (shape::TEXT, &[], text.as_str()),
        };
        self.spend(points.len())?;
        let points = points.iter().map(|point| Vec2::new(point.x / unit[0], point.y / unit[1]));
        Some(ObjectRecord {
            name: self.text.add(object.name.as_deref().unwrap_or_default()),
            text: self.text.add(text),
            points: append(&mut self.out.points, points),
            position: [object.position.x / unit[0], object.position.y / unit[1]],
            size: [size[0] / unit[0], size[1] / unit[1]],
            rotation: object.rotation.unwrap_or(0.0),
            hidden: (object.visible == Some(false)).into(),
            id: object.id,
            shape,
            ..ObjectRecord::default()
        })
    }

    /// An object from the object table can only start in a mode that it has.
    fn check_mode(&mut self, class: &str, code: &str, line: u32) {
        let row = match self.sources.object_tables.find("objects") {
            Found::Good(table) => table.value.iter().find(|row| row.name == class),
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
}
