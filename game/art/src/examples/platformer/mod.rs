//! The platformer's fox, tiles, scenery and map.

mod backdrop;
mod fox;
mod level;
mod tiles;

use super::shade;
use crate::canvas::{Canvas, positions};
use crate::math::smooth;
use crate::models::{cycle, fires};
use crate::output::Output;
use crate::palette::{FIRE, FIRE_GLOW};
use std::f32::consts::TAU;
use std::io;

pub fn write(out: &Output) -> io::Result<()> {
    out.file("palette.gpl", out.palette.to_gpl())?;
    out.clip("fox-run", &cycle(8, |time| fox::fox(time, 1.)), 1, 50)?;
    out.clip("fox-stand", &cycle(8, |time| fox::fox(time, 0.)), 1, 130)?;
    out.clip("ember", &cycle(12, ember), 1, 70)?;
    out.clip("campfire", &fires::bonfire(), 1, 70)?;
    backdrop::write(out)?;
    tiles::write(out)?;
    level::write(out)
}

/// A drop of fire that bobs in its own glow.
fn ember(time: f32) -> Canvas {
    let (mut canvas, turn) = (Canvas::new([-16, -18, 16, 16]), time * TAU);
    for (column, row) in positions(canvas.bounds) {
        let (x, y) = (column as f32 + 0.5, row as f32 - 1.5 - (1.6 * turn.sin()).round());
        let rise = (-y / 11.).max(0.);
        let across = (x - 2. * rise * (rise * 4. - 2. * turn).sin()) / (5.2 * (1. - 0.6 * rise));
        let out = across.hypot(if y > 0. { y / 5. } else { rise });
        match out < 1. {
            true => shade(&mut canvas, column, row, FIRE, 1.02 - 0.7 * out * out),
            false => canvas.veil(column, row, FIRE_GLOW, smooth(16., 3., x.hypot(y + 2.))),
        }
    }
    canvas
}
