//! Tiled's JSON, as the elements that its XML would have had.
//!
//! Values stay unparsed slices of the file until they are needed. That gives each its line, and a layer's cells are
//! never held as JSON values.

use super::element::{Element, Lines, MAX_DEPTH, MAX_ELEMENTS, RESAVE, too_deep, too_many};
use crate::report::Fault;
use serde_json::value::RawValue;
use std::collections::BTreeMap;

type Json<'a> = &'a RawValue;
type Fields<'a> = BTreeMap<String, Json<'a>>;

pub fn parse(text: &str, tag: &str) -> Result<Element, Fault> {
    if nests_too_deep(text) {
        return Err(too_deep());
    }
    let root = serde_json::from_str(text).map_err(|error| {
        Fault::new(format!("this is not valid JSON ({error})"), RESAVE).at((error.line() as u32).max(1))
    })?;
    let tag = root_tag(text).unwrap_or(tag);
    Converter { text, lines: Lines::of(text), elements: 0 }.element(tag, root, 0)
}

/// Each level reads what is inside it again, so depth is measured first. An element is an object in an array.
fn nests_too_deep(text: &str) -> bool {
    let (mut depth, mut quoted, mut bytes) = (0usize, false, text.bytes());
    while let Some(byte) = bytes.next().filter(|_| depth <= 2 * MAX_DEPTH) {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => quoted = !quoted,
            b'{' | b'[' if !quoted => depth += 1,
            b'}' | b']' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    depth > 2 * MAX_DEPTH
}

/// What a file holds. Early versions wrote no `type`, and a damaged file can only be searched for telling keys.
pub fn root_tag(text: &str) -> Option<&'static str> {
    let fields = serde_json::from_str::<Fields>(text).ok();
    let has = |key: &str| fields.as_ref().map_or_else(|| text.contains(&format!("\"{key}\"")), |f| f.contains_key(key));
    let said = fields.as_ref().and_then(|fields| scalar(fields.get("type")?));
    match said.as_deref() {
        Some("map") => Some("map"),
        Some("tileset") => Some("tileset"),
        Some("template") => Some("template"),
        _ if has("layers") && (has("tilewidth") || has("nextobjectid")) => Some("map"),
        _ if has("tilewidth") && (has("image") || has("tiles")) => Some("tileset"),
        _ => None,
    }
}

/// A string, number or flag, as an attribute would have it.
fn scalar(value: Json) -> Option<String> {
    match value.get().as_bytes().first()? {
        b'"' => serde_json::from_str(value.get()).ok(),
        b'{' | b'[' | b'n' => None,
        _ => Some(value.get().to_owned()),
    }
}

fn is_list(value: Json) -> bool {
    value.get().starts_with('[')
}

struct Converter<'a> {
    text: &'a str,
    lines: Lines,
    elements: u32,
}

impl<'a> Converter<'a> {
    fn line(&self, value: Json) -> u32 {
        self.lines.at(value.get().as_ptr().addr() - self.text.as_ptr().addr())
    }

    fn fields(&self, value: Json<'a>) -> Result<Fields<'a>, Fault> {
        serde_json::from_str(value.get())
            .map_err(|_| Fault::new("a JSON object is missing here", RESAVE).at(self.line(value)))
    }

    fn list(&self, value: Json<'a>) -> Result<Vec<Json<'a>>, Fault> {
        serde_json::from_str(value.get())
            .map_err(|_| Fault::new("a JSON array is missing here", RESAVE).at(self.line(value)))
    }

    fn blank(&mut self, tag: &str, place: Json) -> Result<Element, Fault> {
        self.elements += 1;
        if self.elements > MAX_ELEMENTS {
            return Err(too_many());
        }
        Ok(Element { tag: tag.to_owned(), line: self.line(place), ..Element::default() })
    }

    fn each(&mut self, tag: &str, list: Json<'a>, depth: usize) -> Result<Vec<Element>, Fault> {
        self.list(list)?.into_iter().map(|item| self.element(tag, item, depth + 1)).collect()
    }

    fn element(&mut self, tag: &str, value: Json<'a>, depth: usize) -> Result<Element, Fault> {
        if depth >= MAX_DEPTH {
            return Err(too_deep());
        }
        let (mut element, mut fields) = (self.blank(tag, value)?, self.fields(value)?);
        fields.retain(|_, value| value.get() != "null");
        // On an object, a tile or a property, `type` is the user's. Elsewhere it says what the element is.
        let kind = if matches!(tag, "object" | "tile") { None } else { fields.remove("type").and_then(scalar) };
        if tag == "layer" {
            element.tag = kind.filter(|kind| kind != "tilelayer").unwrap_or_else(|| tag.to_owned());
        }
        let attribute = |(key, &value): (&String, &Json)| Some((key.clone(), scalar(value)?));
        element.attributes = fields.iter().filter(|(key, _)| *key != "data").filter_map(attribute).collect();
        for (key, &value) in &fields {
            match key.as_str() {
                "layers" => element.children.extend(self.each("layer", value, depth)?),
                "tilesets" => element.children.extend(self.each("tileset", value, depth)?),
                "objects" => element.children.extend(self.each("object", value, depth)?),
                "tiles" if is_list(value) => element.children.extend(self.each("tile", value, depth)?),
                "data" if tag == "chunk" => element.text = cells(value),
                _ => element.children.extend(self.child(tag, key, &fields, depth)?),
            }
        }
        if tag == "tileset" {
            element.children.extend(self.early_tiles(&fields, depth)?);
        }
        Ok(element)
    }

    /// The one element, if any, that the field `key` of a `parent` stands for.
    fn child(&mut self, parent: &str, key: &str, fields: &Fields<'a>, depth: usize) -> Result<Option<Element>, Fault> {
        let value = fields[key];
        let copy = |from: &str, to: &str| Some((to.to_owned(), scalar(fields.get(from)?)?));
        Ok(Some(match key {
            "tileset" | "object" | "objectgroup" | "tileoffset" => self.element(key, value, depth + 1)?,
            "text" if parent == "object" => {
                let text = self.element(key, value, depth + 1)?;
                Element { text: text.string("text"), ..text }
            }
            "point" | "ellipse" | "capsule" if value.get() == "true" => self.blank(key, value)?,
            "polygon" | "polyline" => {
                let pair = |point: &Element| format!("{},{} ", point.string("x"), point.string("y"));
                let points = self.each("point", value, depth)?.iter().map(pair).collect();
                Element { attributes: vec![("points".to_owned(), points)], ..self.blank(key, value)? }
            }
            "animation" => Element { children: self.each("frame", value, depth)?, ..self.blank(key, value)? },
            "image" => {
                let attributes = [copy("image", "source"), copy("transparentcolor", "trans")];
                Element { attributes: attributes.into_iter().flatten().collect(), ..self.blank(key, value)? }
            }
            "data" | "chunks" => {
                let mut data = self.blank("data", value)?;
                data.attributes.push(copy("encoding", "encoding").unwrap_or(("encoding".into(), "csv".into())));
                data.attributes.extend(copy("compression", "compression"));
                match key {
                    "data" => data.text = cells(value),
                    _ => data.children = self.each("chunk", value, depth)?,
                }
                data
            }
            "properties" => self.properties(value, fields.get("propertytypes").copied(), depth)?,
            _ => return Ok(None),
        }))
    }

    /// Before Tiled 1.2, tiles were listed by id, and their properties and the types of those in two more lists.
    fn early_tiles(&mut self, tileset: &Fields<'a>, depth: usize) -> Result<Vec<Element>, Fault> {
        let by_id = |key| match tileset.get(key) {
            Some(&value) if !is_list(value) => self.fields(value),
            _ => Ok(Fields::new()),
        };
        let (listed, properties, types) = (by_id("tiles")?, by_id("tileproperties")?, by_id("tilepropertytypes")?);
        let mut tiles = BTreeMap::new();
        for (id, value) in listed {
            tiles.insert(id, self.element("tile", value, depth + 1)?);
        }
        for (id, value) in properties {
            let properties = self.properties(value, types.get(&id).copied(), depth)?;
            tiles.entry(id).or_insert(self.blank("tile", value)?).children.push(properties);
        }
        let with_id = |(id, mut tile): (String, Element)| {
            tile.attributes.push(("id".to_owned(), id));
            tile
        };
        Ok(tiles.into_iter().map(with_id).collect())
    }

    /// A list of properties, or values by name: the layout before Tiled 1.2, and that of a class's members.
    fn properties(&mut self, value: Json<'a>, types: Option<Json<'a>>, depth: usize) -> Result<Element, Fault> {
        let mut all = self.blank("properties", value)?;
        if is_list(value) {
            for item in self.list(value)? {
                all.children.push(self.listed_property("property", item, depth)?);
            }
        } else {
            let types = types.map(|types| self.fields(types)).transpose()?.unwrap_or_default();
            for (name, value) in self.fields(value)? {
                let kind = types.get(&name).copied().and_then(scalar);
                all.children.push(self.property("property", name, kind, value, depth)?);
            }
        }
        Ok(all)
    }

    fn listed_property(&mut self, tag: &str, item: Json<'a>, depth: usize) -> Result<Element, Fault> {
        let fields = self.fields(item)?;
        let [name, kind] = ["name", "type"].map(|key| fields.get(key).copied().and_then(scalar));
        let missing = || Fault::new("the property has no value", RESAVE).at(self.line(item));
        let value = *fields.get("value").ok_or_else(missing)?;
        self.property(tag, name.unwrap_or_default(), kind, value, depth)
    }

    fn property(
        &mut self,
        tag: &str,
        name: String,
        kind: Option<String>,
        value: Json<'a>,
        depth: usize,
    ) -> Result<Element, Fault> {
        if depth >= MAX_DEPTH {
            return Err(too_deep());
        }
        let mut property = self.blank(tag, value)?;
        let evident = match value.get().as_bytes().first() {
            Some(b'{') => {
                property.children.push(self.properties(value, None, depth + 2)?);
                "class"
            }
            Some(b'[') => {
                for item in self.list(value)? {
                    property.children.push(self.listed_property("item", item, depth + 1)?);
                }
                "list"
            }
            Some(b't' | b'f') => "bool",
            Some(b'"' | b'n') => "string",
            _ => "float",
        };
        property.text = scalar(value).unwrap_or_default();
        property.attributes = vec![("name".into(), name), ("type".into(), kind.unwrap_or_else(|| evident.into()))];
        Ok(property)
    }
}

/// A string of base64, or an array, which is CSV but for its brackets.
fn cells(value: Json) -> String {
    scalar(value).unwrap_or_else(|| value.get().trim_matches(['[', ']']).to_owned())
}
