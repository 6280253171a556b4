//! Writes the camp as a Tiled map with two tilesets.

use super::{Layers, float, solid, text, tileset};
use crate::canvas::{Pixel, positions};
use crate::ground::{self, CELL};
use crate::layout::{self, BRIDGE_START, CLEARING, PALISADES, SIZE, VILLAGERS, WAYPOINT};
use crate::math::hash;
use crate::models::bridge::{DECK_HEIGHT, STEP};
use crate::models::{cycle, waypoint};
use crate::output::Output;
use std::io;

/// The frames in each animated tile.
const FRAMES: usize = 8;
/// What happens when the hero opens the stash.
const STASH: &str = "\
flag stash_opened
when true message stash.empty
flag stash_opened
when true stop
animate hero people/hero-kneel
sound sounds/item
give ether
set_flag stash_opened
message stash.found";

fn objects(map: &mut Layers) {
    for (name, mode, at) in layout::objects() {
        let (x, y) = layout::cell(at);
        let mut properties = vec![text("mode", mode)];
        properties.extend((name == "stash").then(|| format!("<property name=\"commands\">{STASH}</property>")));
        let scripted = ["stash", "waypoint", "bonfire", "anvil", "cauldron"].contains(&name);
        map.named(if scripted { name } else { "" }, name, [x, y, 0., 0.], &properties);
    }
}

fn people(map: &mut Layers) {
    map.point("hero", layout::cell((0., 0.)), &[]);
    for (name, at) in VILLAGERS {
        let (x, y) = layout::cell(at);
        let properties = [text("sheet", &format!("people/{name}")), text("script", &format!("scripts/{name}.lua"))];
        map.named(name, "villager", [x, y, 0., 0.], &properties);
    }
}

fn walls(map: &mut Layers) {
    for (_, _, at) in layout::objects().into_iter().filter(|o| o.0.starts_with("tent")) {
        let (x, y) = layout::cell(at);
        map.object("wall", [x - 0.9, y - 0.9, 1.8, 1.8], &[]);
    }
    for (name, (x, y), length) in PALISADES {
        let (x, y, length) = (x as f32, y as f32, length as f32);
        map.object(
            "wall",
            if name == "palisade-x" { [x, y - 0.15, length, 0.3] } else { [x - 0.15, y, 0.3, length] },
            &[],
        );
    }
    // Wide enough that nobody squeezes between two stones.
    for (across, down) in waypoint::stones() {
        let (x, y) = layout::cell((WAYPOINT.0 + across, WAYPOINT.1 + down));
        map.object("wall", [x - 0.17, y - 0.17, 0.34, 0.34], &[]);
    }
    // The forest: a staircase of strips around the clearing.
    let (size, middle) = (SIZE as f32, SIZE as f32 / 2.);
    let depth = middle - CLEARING;
    map.object("wall", [0., 0., size, depth], &[]);
    map.object("wall", [0., size - depth, size, depth], &[]);
    for y in (0..CLEARING as i32).map(|i| depth + 2. * i as f32) {
        let width = (middle - (CLEARING.powi(2) - (y + 1. - middle).powi(2)).sqrt()).round();
        map.object("wall", [0., y, width, 2.], &[]);
        map.object("wall", [size - width, y, width, 2.], &[]);
    }
}

fn bridge(map: &mut Layers) {
    const SPAN: i32 = 3;
    const RAMP: i32 = DECK_HEIGHT / STEP;
    let length = 2 * RAMP + SPAN;
    let (left, top) = (BRIDGE_START.0 as f32, BRIDGE_START.1 as f32);
    let height = |along: i32| (along.min(length - along) * STEP).min(DECK_HEIGHT);
    for (kind, from, to) in [("ramp", 0, RAMP), ("deck", RAMP, RAMP + SPAN), ("ramp", RAMP + SPAN, length)] {
        map.object(
            kind,
            [left + from as f32, top, (to - from) as f32, 1.],
            &[float("height0", height(from)), float("height1", height(to))],
        );
    }
    let mut piece = |sprite: &str, kind, x: f32, y: f32, height| {
        map.point(
            "piece",
            (left + x, top + y),
            &[text("sprite", &format!("bridge/{sprite}")), text("kind", kind), float("height", height)],
        );
    };
    for i in 0..length {
        let (from, to) = (height(i), height(i + 1));
        let (floor, rail) = if from < to {
            ("ramp-up", "rail-up")
        } else if from > to {
            ("ramp-down", "rail-down")
        } else {
            ("deck", "rail")
        };
        piece(floor, "flat", i as f32 + 0.5, 0.5, (from + to) / 2);
        for side in [1. / 32., 31. / 32.] {
            piece(rail, "upright", i as f32 + 0.5, side, (from + to) / 2);
            if i > 0 && !(RAMP + 1..RAMP + SPAN).contains(&i) {
                piece(&format!("post-{from}"), "upright", i as f32, side, 0);
            }
        }
    }
}

/// Writes two clumps of reeds and a ripple, one animation to a row.
fn waterside(out: &Output) -> io::Result<usize> {
    let tiles =
        [cycle(FRAMES, |t| ground::reeds(1, t)), cycle(FRAMES, |t| ground::reeds(2, t)), cycle(FRAMES, ground::ripple)];
    let mut notes = String::new();
    for (row, duration) in [160, 200, 120].into_iter().enumerate() {
        notes += &format!(" <tile id=\"{}\">\n  <animation>\n", row * FRAMES);
        notes.extend(
            (0..FRAMES).map(|i| format!("   <frame tileid=\"{}\" duration=\"{duration}\"/>\n", row * FRAMES + i)),
        );
        notes += "  </animation>\n </tile>\n";
    }
    tileset(out, "waterside", &tiles.concat(), FRAMES, &notes)
}

pub fn write(out: &Output) -> io::Result<()> {
    let first_ground = 1 + waterside(out)?;
    let painting = ground::paint();
    let (mut tiles, mut notes, mut base, mut overlay) = (Vec::new(), String::new(), Vec::new(), Vec::new());
    for (x, y) in positions([0, 0, SIZE, SIZE]) {
        let tile = ground::tile(&painting, x, y);
        let centre = layout::ground(layout::spot(x as f32 + 0.5, y as f32 + 0.5));
        let (outside, roll) = (layout::stream(centre).0, hash(x, y, 1));
        overlay.push(match outside {
            _ if centre.length() > 640. => 0,
            -12.0..12. if roll < 0.7 => 1 + FRAMES * usize::from(roll < 0.35),
            ..-18. if roll < 0.5 => 1 + 2 * FRAMES,
            _ => 0,
        });
        if positions(CELL).all(|(x, y)| tile.get(x, y) == Pixel::Clear) {
            base.push(0);
            continue;
        }
        if outside < 4. {
            notes += &solid(tiles.len());
        }
        base.push(first_ground + tiles.len());
        tiles.push(tile);
    }
    tileset(out, "ground", &tiles, 24, &notes)?;
    let mut map = Layers::default();
    map.tiles("ground", &base);
    map.tiles("waterside", &overlay);
    map.group("objects", objects);
    map.group("people", people);
    map.group("walls", walls);
    map.group("bridge", bridge);
    out.file("camp.tmx", map.finished(SIZE, &[(1, "waterside"), (first_ground, "ground")]))
}
