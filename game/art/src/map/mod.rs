//! Writes Tiled's maps and tilesets.

mod camp;

pub use camp::write;

use crate::canvas::Canvas;
use crate::ground::CELL;
use crate::output::Output;
use std::io;

pub const XML: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

/// The map's layers as XML, and the ids given out so far.
#[derive(Default)]
pub struct Layers {
    text: String,
    layers: u32,
    objects: u32,
}

pub fn text(name: &str, value: &str) -> String {
    format!("<property name=\"{name}\" value=\"{value}\"/>")
}

pub fn float(name: &str, value: i32) -> String {
    format!("<property name=\"{name}\" type=\"float\" value=\"{value}\"/>")
}

/// A tileset's note that a tile blocks walking.
pub fn solid(tile: usize) -> String {
    format!(
        " <tile id=\"{tile}\"><properties><property name=\"solid\" type=\"bool\" value=\"true\"/></properties></tile>\n"
    )
}

impl Layers {
    /// The whole file of a square map. Each tileset is given with the id of its first tile.
    pub fn finished(&self, size: i32, tilesets: &[(usize, &str)]) -> String {
        let mut file = format!(
            "{XML}<map version=\"1.10\" orientation=\"isometric\" renderorder=\"right-down\" width=\"{size}\" \
             height=\"{size}\" tilewidth=\"64\" tileheight=\"32\" infinite=\"0\" backgroundcolor=\"#05070f\" \
             nextlayerid=\"{}\" nextobjectid=\"{}\">\n",
            self.layers + 1,
            self.objects + 1
        );
        for (first, name) in tilesets {
            file += &format!(" <tileset firstgid=\"{first}\" source=\"tiles/{name}.tsx\"/>\n");
        }
        file + &self.text + "</map>\n"
    }

    pub fn tiles(&mut self, name: &str, ids: &[usize]) {
        self.layers += 1;
        let size = ids.len().isqrt();
        let rows: Vec<String> =
            ids.chunks(size).map(|row| row.iter().map(usize::to_string).collect::<Vec<_>>().join(",")).collect();
        self.text += &format!(
            " <layer id=\"{}\" name=\"{name}\" width=\"{size}\" height=\"{size}\">\n  <data encoding=\"csv\">\n{}\n\
             </data>\n </layer>\n",
            self.layers,
            rows.join(",\n")
        );
    }

    pub fn group(&mut self, name: &str, fill: fn(&mut Layers)) {
        self.layers += 1;
        self.text += &format!(" <objectgroup id=\"{}\" name=\"{name}\">\n", self.layers);
        fill(self);
        self.text += " </objectgroup>\n";
    }

    /// Adds a rectangle, or a point if it has no size. Tiled counts a tile height to a cell on both axes.
    fn object(&mut self, kind: &str, area: [f32; 4], properties: &[String]) {
        self.named("", kind, area, properties);
    }

    /// Adds an object that scripts can refer to.
    fn named(&mut self, name: &str, kind: &str, area: [f32; 4], properties: &[String]) {
        self.objects += 1;
        let name = if name.is_empty() { String::new() } else { format!(" name=\"{name}\"") };
        let [x, y, width, height] = area.map(|cells| (cells * 64.).round() / 2.);
        let (size, shape) = if width > 0. {
            (format!(" width=\"{width}\" height=\"{height}\""), "")
        } else {
            (String::new(), "<point/>")
        };
        let properties = if properties.is_empty() {
            String::new()
        } else {
            format!("<properties>{}</properties>", properties.concat())
        };
        self.text += &format!(
            "  <object id=\"{}\"{name} type=\"{kind}\" x=\"{x}\" y=\"{y}\"{size}>{properties}{shape}</object>\n",
            self.objects
        );
    }

    pub fn point(&mut self, kind: &str, (x, y): (f32, f32), properties: &[String]) {
        self.object(kind, [x, y, 0., 0.], properties);
    }
}

pub fn tileset(out: &Output, name: &str, tiles: &[Canvas], columns: usize, notes: &str) -> io::Result<usize> {
    let (width, height) = out.grid(&format!("tiles/{name}"), tiles, CELL, columns)?;
    let count = tiles.len().next_multiple_of(columns);
    out.file(
        &format!("tiles/{name}.tsx"),
        format!(
            "{XML}<tileset version=\"1.10\" name=\"{name}\" tilewidth=\"64\" tileheight=\"32\" \
         tilecount=\"{count}\" columns=\"{columns}\">\n \
         <image source=\"{name}.png\" width=\"{width}\" height=\"{height}\"/>\n{notes}</tileset>\n"
        ),
    )?;
    Ok(count)
}
