//! A map and its layers.

use super::cells::{self, MAX_CELLS, MAX_REACH};
use super::element::Element;
use super::{Chunk, ImageLink, Link, Object, Properties, Tileset, link, objects, properties, tileset};
use crate::formats::text::quote;
use crate::report::Fault;
use rushlight_commands::Vec2;
use rushlight_commands::raw::MAX_SIDE;
use std::sync::Arc;

pub struct TiledMap {
    pub class: String,
    pub orientation: Orientation,
    /// Whether the render order goes to the left, and whether it goes up.
    pub reversed: [bool; 2],
    /// Whether columns are staggered, not rows.
    pub stagger_x: bool,
    /// Whether the even ones are shifted, not the odd.
    pub stagger_even: bool,
    pub hex_side: u32,
    /// An infinite map's `size` means nothing.
    pub infinite: bool,
    pub size: [u32; 2],
    pub tile_size: [u32; 2],
    pub parallax_origin: Vec2,
    /// As `0xAARRGGBB`.
    pub background: Option<u32>,
    pub properties: Properties,
    /// Each with the gid of its first tile, in that order.
    pub tilesets: Vec<(u32, TilesetSource)>,
    /// From the bottom up, without their groups.
    pub layers: Vec<Layer>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Orientation {
    Orthogonal,
    Isometric,
    Staggered,
    Hexagonal,
}

pub enum TilesetSource {
    Embedded(Tileset),
    External(Link),
}

pub struct Layer {
    pub line: u32,
    pub name: String,
    pub class: String,
    pub look: Look,
    /// Those of each group that it is in, from the outside in, and then its own.
    pub properties: Vec<Arc<Properties>>,
    pub contents: Contents,
}

pub enum Contents {
    Cells(Vec<Chunk>),
    /// `top_down` draws them by height on the map, not in the order listed.
    Objects {
        objects: Vec<Object>,
        top_down: bool,
    },
    Image {
        image: Option<ImageLink>,
        repeat: [bool; 2],
    },
}

/// What a group passes on to its layers.
#[derive(Clone, Copy)]
pub struct Look {
    pub offset: Vec2,
    pub parallax: Vec2,
    pub opacity: f32,
    /// Factors for alpha, red, green and blue.
    pub tint: [f32; 4],
    pub visible: bool,
}

pub fn read(element: &Element, warnings: &mut Vec<Fault>) -> Result<TiledMap, Fault> {
    use Orientation::*;
    const ORIENTATIONS: [(&str, Orientation); 4] =
        [("orthogonal", Orthogonal), ("isometric", Isometric), ("staggered", Staggered), ("hexagonal", Hexagonal)];
    const ORDERS: [(&str, [bool; 2]); 4] = [
        ("right-down", [false, false]),
        ("right-up", [false, true]),
        ("left-down", [true, false]),
        ("left-up", [true, true]),
    ];
    let infinite = element.flag("infinite")? == Some(true);
    let cells = |name| element.number(name, u32::from(!infinite)..=MAX_REACH as u32, infinite.then_some(0));
    let pixels = |name| element.number(name, 1..=MAX_SIDE, None);
    let mut map = TiledMap {
        class: element.string("class"),
        orientation: element.choice("orientation", &ORIENTATIONS)?.unwrap_or(Orthogonal),
        reversed: element.choice("renderorder", &ORDERS)?.unwrap_or_default(),
        stagger_x: element.choice("staggeraxis", &[("x", true), ("y", false)])? == Some(true),
        stagger_even: element.choice("staggerindex", &[("even", true), ("odd", false)])? == Some(true),
        hex_side: element.number("hexsidelength", 0..=MAX_SIDE, Some(0))?,
        infinite,
        size: [cells("width")?, cells("height")?],
        tile_size: [pixels("tilewidth")?, pixels("tileheight")?],
        parallax_origin: Vec2::new(element.pixels("parallaxoriginx")?, element.pixels("parallaxoriginy")?),
        background: element.color("backgroundcolor")?,
        properties: properties::read(element)?,
        tilesets: tilesets(element)?,
        layers: Vec::new(),
    };
    let top = Look { offset: Vec2::ZERO, parallax: Vec2::new(1.0, 1.0), opacity: 1.0, tint: [1.0; 4], visible: true };
    LayerReader { map: &mut map, budget: MAX_CELLS, warnings }.group(element, top, &[])?;
    Ok(map)
}

/// The tilesets of a map or a template, each with the gid of its first tile, in that order.
pub fn tilesets(owner: &Element) -> Result<Vec<(u32, TilesetSource)>, Fault> {
    let mut all = Vec::new();
    for child in owner.all("tileset") {
        let source = match link(child, "source") {
            Some(link) => TilesetSource::External(link),
            None => TilesetSource::Embedded(tileset::read(child)?),
        };
        all.push((child.number("firstgid", 1..=u32::MAX, None)?, source));
    }
    all.sort_by_key(|&(first, _)| first);
    Ok(all)
}

struct LayerReader<'a> {
    map: &'a mut TiledMap,
    /// How many more cells there may be.
    budget: usize,
    warnings: &'a mut Vec<Fault>,
}

impl LayerReader<'_> {
    fn group(&mut self, group: &Element, look: Look, shared: &[Arc<Properties>]) -> Result<(), Fault> {
        for element in &group.children {
            let contents = match element.tag.as_str() {
                "layer" => {
                    Some(Contents::Cells(cells::read(element, self.map.size, self.map.infinite, &mut self.budget)?))
                }
                "objectgroup" => Some(Contents::Objects {
                    objects: element.all("object").map(objects::read).collect::<Result<_, _>>()?,
                    top_down: element.choice("draworder", &[("topdown", true), ("index", false)])? != Some(false),
                }),
                "imagelayer" => Some(Contents::Image {
                    image: tileset::image(element)?,
                    repeat: [element.flag("repeatx")? == Some(true), element.flag("repeaty")? == Some(true)],
                }),
                "group" => None,
                "properties" | "tileset" | "editorsettings" => continue,
                other => {
                    let remedy = "use tile, object and image layers, and groups";
                    self.warnings.push(element.fault(format!("{} was left out", quote(other)), remedy));
                    continue;
                }
            };
            if let Some(mode) = element.given("mode").filter(|mode| !mode.eq_ignore_ascii_case("normal")) {
                let cause = format!("the blend mode {} is drawn as Normal", quote(mode));
                self.warnings.push(element.fault(cause, "set the layer's blend mode to Normal"));
            }
            let look = look.within(element)?;
            let properties = [shared, &[Arc::new(properties::read(element)?)]].concat();
            let (line, name, class) = (element.line, element.string("name"), element.class());
            match contents {
                Some(contents) => self.map.layers.push(Layer { line, name, class, look, properties, contents }),
                None => self.group(element, look, &properties)?,
            }
        }
        Ok(())
    }
}

impl Look {
    fn within(self, layer: &Element) -> Result<Self, Fault> {
        // Before layers had offsets, an image layer had a position in pixels.
        let early = layer.tag == "imagelayer" && layer.get("offsetx").is_none();
        let [x, y] = if early && layer.get("offsety").is_none() { ["x", "y"] } else { ["offsetx", "offsety"] };
        let factor = |name, outer: f32| Ok((outer * layer.measure(name)?.unwrap_or(1.0)).clamp(-1e8, 1e8));
        let tint = layer.color("tintcolor")?.unwrap_or(u32::MAX).to_be_bytes();
        Ok(Self {
            offset: self.offset + Vec2::new(layer.pixels(x)?, layer.pixels(y)?),
            parallax: Vec2::new(factor("parallaxx", self.parallax.x)?, factor("parallaxy", self.parallax.y)?),
            opacity: self.opacity * layer.number("opacity", 0.0..=1.0, Some(1.0))?,
            tint: [0, 1, 2, 3].map(|channel| self.tint[channel] * f32::from(tint[channel]) / 255.0),
            visible: self.visible && layer.flag("visible")? != Some(false),
        })
    }
}
