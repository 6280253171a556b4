//! A map and its layers.

use super::xml::Element;
use super::{Gid, Object, Properties, Tileset, cells, objects, properties, tileset};
use crate::report::Fault;
use rushlight_commands::Vec2;
use rushlight_commands::raw::MAX_SIDE;

/// In all layers together.
const MAX_CELLS: usize = 1 << 24;

pub struct TiledMap {
    pub isometric: bool,
    /// Whether cells are drawn left to right, and then down.
    pub usual_order: bool,
    pub size: [u32; 2],
    pub tile_size: [u32; 2],
    pub properties: Properties,
    /// Each with the gid of its first tile, in that order.
    pub tilesets: Vec<(u32, TilesetSource)>,
    /// From the bottom up, without their groups.
    pub layers: Vec<Layer>,
}

pub enum TilesetSource {
    Embedded(Tileset),
    External { line: u32, source: String },
}

pub struct Layer {
    pub line: u32,
    pub name: String,
    pub class: String,
    pub look: Look,
    pub properties: Properties,
    pub contents: Contents,
}

pub enum Contents {
    Cells(Vec<Gid>),
    Objects(Vec<Object>),
}

/// What a group passes on to its layers.
#[derive(Clone, Copy)]
pub struct Look {
    pub offset: Vec2,
    pub opacity: f32,
    pub visible: bool,
}

pub fn read(element: Element, warnings: &mut Vec<Fault>) -> Result<TiledMap, Fault> {
    element.only("orientation", &["orthogonal", "isometric"], "use an orthogonal or isometric map")?;
    element.only("infinite", &["0"], "untick Infinite in the map's properties")?;
    let side = |name| element.number(name, 1..=MAX_SIDE, None);
    let mut map = TiledMap {
        isometric: element.string("orientation").trim().eq_ignore_ascii_case("isometric"),
        usual_order: element.only("renderorder", &["right-down"], "").is_ok(),
        size: [side("width")?, side("height")?],
        tile_size: [side("tilewidth")?, side("tileheight")?],
        properties: properties::read(element)?,
        tilesets: Vec::new(),
        layers: Vec::new(),
    };
    for child in element.all("tileset") {
        let source = match child.get("source") {
            Some(source) => TilesetSource::External { line: child.line(), source: source.to_owned() },
            None => TilesetSource::Embedded(tileset::read(child, warnings)?),
        };
        map.tilesets.push((child.number("firstgid", 1..=u32::MAX, None)?, source));
    }
    map.tilesets.sort_by_key(|&(first, _)| first);

    let (top, mut budget) = (Look { offset: Vec2::ZERO, opacity: 1.0, visible: true }, MAX_CELLS);
    map.add_layers(element, top, &Properties::new(), &mut budget)?;
    Ok(map)
}

impl TiledMap {
    fn add_layers(&mut self, group: Element, look: Look, shared: &Properties, budget: &mut usize) -> Result<(), Fault> {
        for element in group.children() {
            match element.tag() {
                "layer" | "objectgroup" | "group" => {}
                "properties" | "tileset" | "editorsettings" => continue,
                other => {
                    let remedy = "use tile layers, object layers and groups";
                    return Err(element.fault(format!("<{other}> is not supported"), remedy));
                }
            }
            let look = look.within(element)?;
            let mut properties = shared.clone();
            properties.extend(properties::read(element)?);
            let contents = match element.tag() {
                "layer" => Contents::Cells(self.cells(element, budget)?),
                "objectgroup" => Contents::Objects(element.all("object").map(objects::read).collect::<Result<_, _>>()?),
                _ => {
                    self.add_layers(element, look, &properties, budget)?;
                    continue;
                }
            };
            let (line, name, class) = (element.line(), element.string("name"), element.class());
            self.layers.push(Layer { line, name, class, look, properties, contents });
        }
        Ok(())
    }

    fn cells(&self, layer: Element, budget: &mut usize) -> Result<Vec<Gid>, Fault> {
        for (name, cells) in [("x", 0), ("y", 0), ("width", self.size[0]), ("height", self.size[1])] {
            layer.only(name, &[&cells.to_string()], "make the layer cover the map exactly")?;
        }
        let count = self.size[0] as usize * self.size[1] as usize;
        *budget = budget.checked_sub(count).ok_or_else(|| {
            layer.fault(format!("the map's layers have more than {MAX_CELLS} cells"), "split it into smaller maps")
        })?;
        let data =
            layer.child("data").ok_or_else(|| layer.fault("the layer has no <data>", "save it again from Tiled"))?;
        cells::read(data, count)
    }
}

impl Look {
    fn within(self, layer: Element) -> Result<Self, Fault> {
        layer.only("parallaxx", &["1"], "set the layer's parallax to 1, and give it to the game as a property")?;
        layer.only("parallaxy", &["1"], "set the layer's parallax to 1, and give it to the game as a property")?;
        layer.only("tintcolor", &["#ffffff", "#ffffffff"], "clear the layer's tint")?;
        layer.only("mode", &["normal"], "set the layer's blend mode to Normal")?;
        Ok(Self {
            offset: self.offset + Vec2::new(layer.pixels("offsetx")?, layer.pixels("offsety")?),
            opacity: self.opacity * layer.number("opacity", 0.0..=1.0, Some(1.0))?,
            visible: self.visible && layer.number("visible", 0..=1, Some(1))? == 1,
        })
    }
}
