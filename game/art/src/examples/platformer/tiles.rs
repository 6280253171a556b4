//! The tileset: ground for every set of open sides, and then planks, thorns, water and grass.

use crate::canvas::{Canvas, Pixel, positions};
use crate::examples::head_on;
use crate::map::XML;
use crate::materials::{ROPE, bark, plain};
use crate::math::{Dice, Pose, V3, hash, rgb, smooth, v};
use crate::models::cycle;
use crate::output::Output;
use std::f32::consts::TAU;
use std::fmt::Write;
use std::io;

pub const SIDE: i32 = 32;
const CELL: [i32; 4] = [0, 0, SIDE, SIDE];
const COLUMNS: usize = 16;
const WAVES: usize = 8;

// The numbers of the tiles after the ground's. There are two each of thorns and grass.
pub const PLANK: usize = 64;
pub const THORNS: usize = 67;
pub const GRASS: usize = 69;
pub const DEEP: usize = 71;
pub const WATER: usize = 72;

/// The number of the ground for a cell, given which of its top, right, bottom and left are open. Its stones repeat
/// every two cells.
pub fn ground_at(column: i32, row: i32, open: [bool; 4]) -> usize {
    let sides: usize = (0..4).map(|side| usize::from(open[side]) << side).sum();
    (column % 2 + row % 2 * 2) as usize * 16 + sides
}

/// Rounded stones bedded in earth, lit from the upper right.
fn stones(x: i32, y: i32) -> V3 {
    let (size, here) = (v(16., 64. / 6., 0.), v(x as f32, y as f32, 0.));
    let mut near: Vec<(V3, f32)> = positions([-2, -2, 6, 8])
        .map(|(i, j)| {
            let roll = |n| hash(i.rem_euclid(4), j.rem_euclid(6), n);
            let middle = v(i as f32 + 0.7 * roll(1) + 0.5 * (j & 1) as f32, j as f32 + 0.7 * roll(2), 0.) * size;
            ((here - middle) * v(0.75, 1., 0.), roll(3))
        })
        .collect();
    near.sort_by(|a, b| a.0.length().total_cmp(&b.0.length()));
    let ((out, tone), gap) = (near[0], near[1].0.length() - near[0].0.length());
    let relief = out.unit().dot(v(0.45, -0.9, 0.)) * smooth(5., 1.5, gap);
    let stone = rgb(0x6c5038).mix(rgb(0x64606c), tone) * (0.8 + 0.25 * tone + 0.42 * relief);
    rgb(0x241820).mix(stone, smooth(0.5, 1.8, gap))
}

fn ground(number: usize) -> Canvas {
    let (mut canvas, left, top) = (Canvas::new(CELL), number as i32 / 16 % 2 * SIDE, number as i32 / 32 * SIDE);
    for (x, y) in positions(CELL) {
        let from = |side: usize, pixels: i32| if number >> side & 1 == 1 { pixels as f32 + 0.5 } else { 99. };
        let wave = |at: i32, times: f32| (at as f32 / 64. * TAU * times).sin();
        let (rough_x, rough_y) = (0.8 + wave(top + y, 6.), 1.5 + wave(left + x, 3.) + wave(left + x, 7.));
        let (down, up) = (from(0, y), from(2, SIDE - 1 - y) - rough_y);
        let beside = from(1, SIDE - 1 - x).min(from(3, x)) - rough_x * smooth(6., 12., down);
        let inside = 6. - (6. - beside).max(0.).hypot((6. - down.min(up)).max(0.));
        if inside <= 0. {
            continue;
        }
        let turf = 8. + 1.5 * wave(left + x, 3.) + 2. * wave(left + x, 11.).abs() + 2. * hash(left + x, 0, 5);
        let colour = if down < turf {
            let blade = 0.12 * hash(left + x, y / 3, 6);
            rgb(0xa4a848).mix(rgb(0x2c4c28), smooth(-1., turf, down) + blade)
        } else {
            let light = 0.42 + 0.75 * smooth(34., 6., down).max(0.8 * smooth(22., 0., beside.min(up)));
            stones(left + x, top + y) * (light * (0.45 + 0.55 * smooth(0., 4., down - turf)))
        };
        canvas.paint(x, y, colour * if inside < 1. && down > 3. { 0.55 } else { 1. });
    }
    canvas
}

/// The left end, middle and right end of a log with ropes around it.
fn planks() -> [Canvas; 3] {
    let log = head_on(|m| {
        m.rod(v(5., 0., -4.5), v(91., 0., -4.5), [4.8, 4.8], |p| bark(p) * 1.7);
        for x in [12., 15., 81., 84.] {
            m.hoop(Pose::along(v(x, 0., -4.5), v(1., 0., 0.)), 4.6, 1.3, plain(ROPE));
        }
    });
    [0, 1, 2].map(|part| {
        let mut canvas = log.reframed([part * SIDE, 0, (part + 1) * SIDE, SIDE]);
        canvas.bounds = CELL;
        canvas
    })
}

fn thorns(seed: i32) -> Canvas {
    let mut dice = Dice::new(seed);
    let bramble = head_on(|m| {
        for spike in 0..9 {
            let root = v(4. + spike as f32 * 3., dice.range(-4., 4.), -33.);
            let tip = v((root.x + dice.range(-5., 5.)).clamp(1., 31.), root.y, -dice.range(10., 21.));
            m.rod(root, tip, [2.8, 0.35], |p: V3| rgb(0x701838).mix(rgb(0xffe8d8), smooth(-2., 8., p.z))).gloss = 0.5;
        }
    });
    bramble.reframed(CELL)
}

/// Blades and flowers, for the cell above the ground.
fn grass(seed: i32) -> Canvas {
    let (mut canvas, mut dice) = (Canvas::new(CELL), Dice::new(seed));
    for _ in 0..22 {
        let (root, height, lean) = (dice.range(4., 28.), dice.range(1.2, 3.).powi(2), dice.range(-3., 3.));
        for up in 0..height as i32 {
            let t = (up + 1) as f32 / height;
            canvas.paint((root + lean * t * t) as i32, SIDE - 1 - up, rgb(0x5c7030).mix(rgb(0xc4bc5c), t));
        }
        if height > 7.8 {
            let (x, y) = ((root + lean) as i32, SIDE - 1 - height as i32);
            for (i, j) in [(0, -1), (-1, 0), (1, 0), (0, 1)] {
                canvas.paint(x + i, y + j, rgb(if seed % 2 == 0 { 0xfcecc4 } else { 0x88b0dc }));
            }
            canvas.paint(x, y, rgb(0xffdc68));
        }
    }
    canvas
}

/// Water that begins `top` pixels down its cell.
fn water(time: f32, top: f32) -> Canvas {
    let mut canvas = Canvas::new(CELL);
    for (x, y) in positions(CELL) {
        let (across, turn) = (x as f32 / SIDE as f32 * TAU, time * TAU);
        let depth = y as f32 - top - (across + turn).sin() - 0.6 * (2. * across - turn).sin();
        let glint = (across + y as f32 * 2.1 + turn * if y % 4 == 0 { 1. } else { -1. }).sin() - depth / 14.;
        let colour = rgb(0x3460a0).mix(rgb(0x142448), smooth(0., 22., depth));
        match depth {
            ..0. => canvas.set(x, y, Pixel::Clear),
            ..1.2 => canvas.paint(x, y, rgb(0xfcc898)),
            _ => canvas.paint(x, y, if y % 2 == 0 && glint > 0.25 { rgb(0x88b0dc) } else { colour }),
        }
    }
    canvas
}

pub fn write(out: &Output) -> io::Result<()> {
    let mut tiles: Vec<Canvas> = (0..PLANK).map(ground).chain(planks()).collect();
    tiles.extend([thorns(1), thorns(2), grass(1), grass(2), water(0., -40.)]);
    tiles.extend(cycle(WAVES, |time| water(time, 8.)));
    let (width, height) = out.grid("tiles", &tiles, CELL, COLUMNS)?;

    let mut text = format!(
        "{XML}<tileset version=\"1.10\" name=\"tiles\" tilewidth=\"{SIDE}\" \
         tileheight=\"{SIDE}\" tilecount=\"{}\" columns=\"{COLUMNS}\">\n \
         <image source=\"tiles.png\" width=\"{width}\" height=\"{height}\"/>\n",
        tiles.len()
    );
    let [solid, one_way] = ["solid", "one_way"]
        .map(|name| format!(r#"<properties><property name="{name}" type="bool" value="true"/></properties>"#));
    let waves: String = (WATER..WATER + WAVES).map(|id| format!(r#"<frame tileid="{id}" duration="120"/>"#)).collect();
    for id in 0..=WATER {
        let _ = match id {
            ..PLANK => writeln!(text, r#" <tile id="{id}">{solid}</tile>"#),
            PLANK..THORNS => writeln!(text, r#" <tile id="{id}">{one_way}</tile>"#),
            _ if (GRASS..DEEP).contains(&id) => continue,
            WATER => writeln!(text, r#" <tile id="{id}" type="deadly"><animation>{waves}</animation></tile>"#),
            _ => writeln!(text, r#" <tile id="{id}" type="deadly"/>"#),
        };
    }
    out.file("tiles.tsx", text + "</tileset>\n")
}
