//! The level, as a Tiled map, and the tileset of its plants and rocks.

use super::backdrop;
use super::tiles::{self, DEEP, GRASS, PLANK, SIDE, THORNS, WATER};
use crate::canvas::{Pixel, positions, shared_cell};
use crate::map::XML;
use crate::math::hash;
use crate::models::{plants, props};
use crate::output::Output;
use crate::render::render;
use std::fmt::Write;
use std::io;

/// `#` is ground, `=` a plank, `^` thorns, `~` water, `o` an ember, `S` the start and `F` the campfire. Other letters
/// are scenery.
const PLAN: [&str; 16] = [
    "                                                                    ",
    "                                                                    ",
    "                                                                    ",
    "                                                                    ",
    "                                                                    ",
    "                                                  fopor             ",
    "                                             o   ######             ",
    "                                            ===  ######  o          ",
    "           o          o                o                            ",
    "p         ===  o            rof   o   ===  P  b                     ",
    "##                         ####  ===      ######                    ",
    "##     o     r    fB ^^  pb####           ######           Bb  F rP ",
    "## PS f b#####   ##############           ###### ^^^^^^^ f##########",
    "##############   ##############           ##########################",
    "##############~~~##############~~~~~~~~~~~##########################",
    "##############~~~##############~~~~~~~~~~~##########################",
];
const SIZE: [i32; 2] = [PLAN[0].len() as i32, PLAN.len() as i32];
/// The scenery's tileset begins here, which leaves the other room to grow.
const FIRST_SCENERY: usize = 257;

/// What is in a cell. The plan's edges go on for ever.
fn at(x: i32, y: i32) -> u8 {
    PLAN[y.clamp(0, SIZE[1] - 1) as usize].as_bytes()[x.clamp(0, SIZE[0] - 1) as usize]
}

fn cells() -> impl Iterator<Item = (i32, i32)> {
    positions([0, 0, SIZE[0], SIZE[1]])
}

fn ground(x: i32, y: i32) -> Option<usize> {
    let open = [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|(i, j)| at(x + i, y + j) != b'#');
    match at(x, y) {
        b'#' => Some(tiles::ground_at(x, y, open)),
        b'=' => Some(PLANK + usize::from(at(x - 1, y) == b'=') + usize::from(at(x + 1, y) != b'=')),
        _ => None,
    }
}

fn details(x: i32, y: i32) -> Option<usize> {
    // Water runs on behind its banks, whose edges are rough.
    let is_wet = |y| (-1..=1).any(|i| at(x + i, y) == b'~');
    match (at(x, y), at(x, y + 1)) {
        (b'^', _) => Some(THORNS + x as usize % 2),
        _ if is_wet(y) => Some(if is_wet(y - 1) { DEEP } else { WATER }),
        (b'#', _) => None,
        (_, b'#') => Some(GRASS + usize::from(hash(x, y, 1) < 0.5)),
        _ => None,
    }
}

fn tile_layer(id: u32, name: &str, tile: fn(i32, i32) -> Option<usize>) -> String {
    let [width, height] = SIZE;
    let row = |y| (0..width).map(|x| tile(x, y).map_or(0, |tile| tile + 1).to_string()).collect::<Vec<_>>().join(",");
    format!(
        " <layer id=\"{id}\" name=\"{name}\" width=\"{width}\" height=\"{height}\">\n  <data encoding=\"csv\">\n{}\n\
         </data>\n </layer>\n",
        (0..height).map(row).collect::<Vec<_>>().join(",\n")
    )
}

/// Writes the scenery's pictures and tileset, and returns the objects that place them.
fn scenery(out: &Output, next_id: &mut impl FnMut() -> u32) -> io::Result<String> {
    let kinds = [
        (b'P', "tall-pine", plants::pine(2, 185.)),
        (b'p', "pine", plants::pine(3, 110.)),
        (b'B', "birch", plants::birch()),
        (b'b', "bush", plants::bush()),
        (b'f', "fern", plants::fern()),
        (b'r', "rocks", props::rocks(20, 16.)),
    ];
    let (mut objects, mut tiles) = (String::new(), String::new());
    for (number, (letter, name, model)) in kinds.iter().enumerate() {
        let picture = render(model).only(|pixel| matches!(pixel, Pixel::Surface(..)));
        let cell = shared_cell([&picture]);
        let (width, height) = out.grid(&format!("scenery/{name}"), &[picture], cell, 1)?;
        let size = format!(r#"width="{width}" height="{height}""#);
        let _ = writeln!(tiles, r#" <tile id="{number}"><image source="scenery/{name}.png" {size}/></tile>"#);
        for (x, y) in cells().filter(|&(x, y)| at(x, y) == *letter) {
            let (id, gid) = (next_id(), FIRST_SCENERY + number);
            let (x, y) = (x * SIDE + SIDE / 2 + cell[0], (y + 1) * SIDE + cell[3]);
            let _ = writeln!(objects, r#"  <object id="{id}" gid="{gid}" x="{x}" y="{y}" {size}/>"#);
        }
    }
    let tileset = format!(
        "{XML}<tileset version=\"1.10\" name=\"scenery\" tilewidth=\"{SIDE}\" tileheight=\"{SIDE}\" \
         tilecount=\"{}\" columns=\"0\">\n{tiles}</tileset>\n",
        kinds.len()
    );
    out.file("scenery.tsx", tileset)?;
    Ok(objects)
}

pub fn write(out: &Output) -> io::Result<()> {
    let mut last_id = 0;
    let mut next_id = || {
        last_id += 1;
        last_id
    };
    let scenery = scenery(out, &mut next_id)?;
    let mut things = String::new();
    for (letter, class, down) in [(b'S', "start", 20), (b'F', "campfire", 26), (b'o', "ember", 12)] {
        for (x, y) in cells().filter(|&(x, y)| at(x, y) == letter) {
            let (id, x, y) = (next_id(), x * SIDE + SIDE / 2, y * SIDE + down);
            let _ = writeln!(things, r#"  <object id="{id}" type="{class}" x="{x}" y="{y}"><point/></object>"#);
        }
    }

    // The backdrops fill the screen when the view is at the map's bottom left, so that is the origin of parallax.
    let ([columns, rows], [width, height]) = (SIZE, backdrop::SIZE);
    let top = rows * SIDE - height;
    let mut text = format!(
        "{XML}<map version=\"1.10\" orientation=\"orthogonal\" renderorder=\"right-down\" width=\"{columns}\" \
         height=\"{rows}\" tilewidth=\"{SIDE}\" tileheight=\"{SIDE}\" infinite=\"0\" parallaxoriginx=\"{}\" \
         parallaxoriginy=\"{}\" backgroundcolor=\"#141840\" nextlayerid=\"9\" nextobjectid=\"{}\">\n \
         <tileset firstgid=\"1\" source=\"tiles.tsx\"/>\n \
         <tileset firstgid=\"{FIRST_SCENERY}\" source=\"scenery.tsx\"/>\n",
        width / 2,
        top + height / 2,
        next_id()
    );
    for (id, (name, share)) in (1..).zip([("sky", 0.), ("mountains", 0.08), ("far-forest", 0.2), ("near-forest", 0.4)])
    {
        let _ = writeln!(
            text,
            " <imagelayer id=\"{id}\" name=\"{name}\" offsetx=\"0\" offsety=\"{top}\" parallaxx=\"{share}\" parallaxy=\"{share}\" \
             repeatx=\"1\">\n  <image source=\"{name}.png\" width=\"{width}\" height=\"{height}\"/>\n </imagelayer>"
        );
    }
    text += &format!(" <objectgroup id=\"5\" name=\"scenery\" draworder=\"index\">\n{scenery} </objectgroup>\n");
    text += &format!(" <objectgroup id=\"6\" name=\"things\">\n{things} </objectgroup>\n");
    text += &tile_layer(7, "details", details);
    text += &tile_layer(8, "ground", ground);
    out.file("level.tmx", text + "</map>\n")
}
