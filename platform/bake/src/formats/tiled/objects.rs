//! The objects of an object layer.

use super::xml::Element;
use super::{Gid, Properties, properties};
use crate::formats::text::quote;
use crate::report::Fault;
use rushlight_api::pack::layout::shape;
use rushlight_commands::Vec2;

/// An object, measured in Tiled's pixels.
pub struct Object {
    pub line: u32,
    pub id: u32,
    pub name: String,
    pub class: String,
    pub position: Vec2,
    pub size: Vec2,
    /// One of [`shape`].
    pub shape: u32,
    pub points: Vec<Vec2>,
    pub gid: Gid,
    pub properties: Properties,
}

pub fn read(element: Element) -> Result<Object, Fault> {
    element.only("template", &[], "detach the object from its template")?;
    element.only("rotation", &["0"], "set the object's rotation to 0, or draw it as a polygon")?;
    let gid = Gid(element.number("gid", 0..=u32::MAX, Some(0))?);
    let size = Vec2::new(element.pixels("width")?, element.pixels("height")?);
    let (shape, points) = match element.children().find(|child| child.tag() != "properties") {
        None if gid.number() != 0 => (shape::TILE, Vec::new()),
        // Before Tiled had points, people made them by clicking with the rectangle tool.
        None if size == Vec2::ZERO => (shape::POINT, Vec::new()),
        None => (shape::RECTANGLE, Vec::new()),
        Some(child) => match child.tag() {
            "point" => (shape::POINT, Vec::new()),
            "ellipse" => (shape::ELLIPSE, Vec::new()),
            "polygon" => (shape::POLYGON, points(child)?),
            "polyline" => (shape::POLYLINE, points(child)?),
            other => {
                let remedy = "use a point, rectangle, ellipse, polygon or tile";
                return Err(child.fault(format!("{other} objects are not supported"), remedy));
            }
        },
    };
    Ok(Object {
        line: element.line(),
        id: element.number("id", 0..=u32::MAX, Some(0))?,
        name: element.string("name"),
        class: element.class(),
        position: Vec2::new(element.pixels("x")?, element.pixels("y")?),
        size,
        shape,
        points,
        gid,
        properties: properties::read(element)?,
    })
}

fn points(element: Element) -> Result<Vec<Vec2>, Fault> {
    let number = |text: &str| text.parse().ok().filter(|number: &f32| number.is_finite());
    let point = |pair: &str| {
        let point = pair.split_once(',').and_then(|(x, y)| Some(Vec2::new(number(x)?, number(y)?)));
        point.ok_or_else(|| element.fault(format!("{} is not a point", quote(pair)), "write it as x,y"))
    };
    element.get("points").unwrap_or_default().split_whitespace().map(point).collect()
}
