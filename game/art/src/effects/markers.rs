//! Marks that lie on a cell, and the arrow over whoever is to move.

use crate::canvas::{Canvas, Pixel, positions};
use crate::ground::CELL;
use crate::math::rgb;
use crate::output::Output;
use crate::palette::{FIRE, FIRE_GLOW, RUNE, RUNE_GLOW, SHADOW};
use std::io;

const INK: u8 = 249;
const RED: u8 = 252;
const GOLD: u8 = 253;

/// A cell painted from each pixel's position and its distance inside the edge, in pixels across.
fn cell(index: impl Fn(i32, i32, i32) -> Option<u8>) -> Canvas {
    let mut canvas = Canvas::new(CELL);
    for (x, y) in positions(CELL) {
        let inside = (63 - (2 * x + 1).abs() - 2 * (2 * y + 1).abs()) / 2;
        if let Some(index) = index(x, y, inside) {
            canvas.set(x, y, Pixel::Index(index));
        }
    }
    canvas
}

/// A tinted cell. It stops short of its edge, so that a group of them can be counted.
fn tinted(outline: u8, rim: u8, fill: u8) -> Canvas {
    cell(|_, _, inside| match inside {
        2..4 => Some(outline),
        4..8 => Some(rim),
        8.. => Some(fill),
        _ => None,
    })
}

fn cursor(inset: i32) -> Canvas {
    cell(|x, y, inside| {
        let corner = (2 * x + 1).abs() < 22 || (2 * y + 1).abs() < 11;
        match inside - inset {
            0..2 if corner => Some(FIRE.first + 14),
            2..4 if corner => Some(GOLD),
            4..6 if corner => Some(SHADOW.first + 5),
            _ => None,
        }
    })
}

fn ring(colour: u8, fill: u8) -> Canvas {
    cell(|x, y, _| match (x as f32 + 0.5).hypot(2. * y as f32 + 1.) {
        ..14.5 => Some(fill),
        ..17. => Some(colour),
        _ => None,
    })
}

fn arrow(lift: i32) -> Canvas {
    let mut canvas = Canvas::new([-8, -16, 8, 1]);
    let within = |x: i32, y: i32| (-8..0).contains(&y) && (2 * x + 1).abs() <= 1 - y * 3 / 2;
    for (x, y) in positions([-8, -10, 8, 1]) {
        if within(x, y) {
            canvas.paint(x, y - lift, rgb(if x < 0 { 0xffdc68 } else { 0xc08420 }));
        } else if [(1, 0), (-1, 0), (0, 1), (0, -1)].iter().any(|(dx, dy)| within(x + dx, y + dy)) {
            canvas.set(x, y - lift, Pixel::Index(INK));
        }
    }
    canvas
}

pub fn write(out: &Output) -> io::Result<()> {
    for (name, marker) in [
        ("reach", tinted(RUNE.first + 5, RUNE_GLOW.first + 2, RUNE_GLOW.first + 1)),
        ("target", tinted(FIRE.first + 6, FIRE_GLOW.first + 2, FIRE_GLOW.first + 1)),
        ("area", tinted(FIRE.first + 12, RED, FIRE_GLOW.first + 3)),
        ("ally", ring(RUNE.first + 6, RUNE_GLOW.first)),
        ("foe", ring(RED, FIRE_GLOW.first)),
    ] {
        out.sheet(&format!("markers/{name}"), &[marker], CELL, 1)?;
    }
    out.clip("markers/cursor", &[1, 2, 4, 2].map(cursor), 1, 140)?;
    out.clip("markers/turn", &[0, 1, 3, 1].map(arrow), 1, 140)
}
