//! Objects, and the templates that they can start from.

use super::element::{Element, RESAVE};
use super::{Gid, Link, Properties, TilesetSource, Value, cells, link, map, properties};
use crate::formats::text::quote;
use crate::report::Fault;
use rushlight_commands::Vec2;

/// An object, measured in Tiled's pixels. What it leaves unsaid comes from its template.
#[derive(Clone)]
pub struct Object {
    pub line: u32,
    pub template: Option<Link>,
    pub id: u32,
    pub position: Vec2,
    pub name: Option<String>,
    pub class: String,
    pub size: [Option<f32>; 2],
    /// In degrees, clockwise about its position.
    pub rotation: Option<f32>,
    pub visible: Option<bool>,
    /// Unless it is a rectangle or a tile.
    pub shape: Option<Shape>,
    pub gid: Option<Gid>,
    pub properties: Properties,
}

#[derive(Clone)]
pub enum Shape {
    Point,
    Ellipse,
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
    Text(String),
}

pub struct Template {
    pub object: Object,
    /// What the object's gid counts in.
    pub tilesets: Vec<(u32, TilesetSource)>,
}

impl Object {
    /// Fills in what this object leaves unsaid, except for its tile, whose gid means something else in the template.
    pub fn over(&self, template: &Self) -> Self {
        let own = self.clone();
        Self {
            name: own.name.or_else(|| template.name.clone()),
            class: if own.class.is_empty() { template.class.clone() } else { own.class },
            size: [0, 1].map(|axis| own.size[axis].or(template.size[axis])),
            rotation: own.rotation.or(template.rotation),
            visible: own.visible.or(template.visible),
            shape: own.shape.or_else(|| template.shape.clone()),
            properties: template.properties.clone().into_iter().chain(own.properties).collect(),
            ..own
        }
    }
}

pub fn template(element: &Element) -> Result<Template, Fault> {
    let object = element.child("object").ok_or_else(|| element.fault("the template has no object", RESAVE))?;
    if object.given("template").is_some() {
        return Err(object.fault("a template cannot refer to a template", "detach its object"));
    }
    Ok(Template { object: read(object)?, tilesets: map::tilesets(element)? })
}

pub fn read(element: &Element) -> Result<Object, Fault> {
    let (mut shape, mut properties) = (None, properties::read(element)?);
    for child in &element.children {
        shape = Some(match child.tag.as_str() {
            "point" => Shape::Point,
            "ellipse" => Shape::Ellipse,
            "capsule" => Shape::Polygon(capsule(Vec2::new(element.pixels("width")?, element.pixels("height")?))),
            "polygon" => Shape::Polygon(points(child)?),
            "polyline" => Shape::Polyline(points(child)?),
            "text" => {
                properties = text_style(child)?.into_iter().chain(properties).collect();
                Shape::Text(child.text.clone())
            }
            _ => continue,
        });
    }
    Ok(Object {
        line: element.line,
        template: link(element, "template"),
        id: element.number("id", 0..=u32::MAX, Some(0))?,
        position: Vec2::new(element.pixels("x")?, element.pixels("y")?),
        name: element.get("name").filter(|name| !name.is_empty()).map(str::to_owned),
        class: element.class(),
        size: [element.measure("width")?, element.measure("height")?],
        rotation: element.measure("rotation")?,
        visible: element.flag("visible")?,
        shape,
        gid: cells::gid(element)?.filter(|gid| gid.number() != 0),
        properties,
    })
}

fn points(element: &Element) -> Result<Vec<Vec2>, Fault> {
    let number = |text: &str| text.parse().ok().filter(|number: &f32| number.abs() <= 1e8);
    let point = |pair: &str| {
        let point = pair.split_once(',').and_then(|(x, y)| Some(Vec2::new(number(x)?, number(y)?)));
        point.ok_or_else(|| element.fault(format!("{} is not a point", quote(pair)), "write it as x,y"))
    };
    element.get("points").unwrap_or_default().split_whitespace().map(point).collect()
}

/// The outline of a box whose ends are half circles.
fn capsule(size: Vec2) -> Vec<Vec2> {
    // A table, because sines differ between systems and a pack must not.
    const QUARTER: [(f32, f32); 4] = [(1.0, 0.0), (0.866, 0.5), (0.5, 0.866), (0.0, 1.0)];
    let radius = size.x.min(size.y) / 2.0;
    let (right, bottom) = (size.x - radius, size.y - radius);
    let (mut arc, mut outline) = (QUARTER, Vec::new());
    for (x, y) in [(right, bottom), (radius, bottom), (radius, radius), (right, radius)] {
        outline.extend(arc.map(|(across, down)| Vec2::new(x + across * radius, y + down * radius)));
        arc = arc.map(|(across, down)| (-down, across));
    }
    outline.dedup();
    if outline.first() == outline.last() {
        outline.pop();
    }
    outline
}

/// How a text object is set, where that is not Tiled's default, as properties named `text.bold` and so on.
fn text_style(text: &Element) -> Result<Properties, Fault> {
    let mut style = Vec::new();
    for name in ["fontfamily", "color", "halign", "valign"] {
        style.push((name, text.given(name).map(|word| Value::Text(word.to_owned()))));
    }
    for name in ["wrap", "bold", "italic", "underline", "strikeout", "kerning"] {
        style.push((name, text.flag(name)?.map(Value::Flag)));
    }
    style.push(("pixelsize", text.measure("pixelsize")?.map(|size| Value::Number(size.into()))));
    Ok(style.into_iter().filter_map(|(name, value)| Some((format!("text.{name}"), value?))).collect())
}
