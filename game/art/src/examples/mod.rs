//! The art of the example games.

mod platformer;
mod ship;
mod shooter;
mod tunnel;

use crate::canvas::{Canvas, Pixel};
use crate::math::{ORIGIN, Pose, V3, rgb, v};
use crate::model::Model;
use crate::output::Output;
use crate::palette::{Palette, Ramp};
use crate::render::{RISE, TO_CAMERA, render};
use std::io;

pub fn write(sample: &Output) -> io::Result<()> {
    let data = |name: &str| Output {
        folder: sample.folder.join(format!("../game/examples/{name}/data")),
        palette: Palette::new(),
    };
    platformer::write(&data("platformer"))?;
    shooter::write(&data("shooter"))?;
    tunnel::write(&data("tunnel"))
}

/// Renders what `build` adds as seen straight on: x is right, z is up, and y is toward the viewer.
fn head_on(build: impl FnOnce(&mut Model)) -> Canvas {
    let mut model = Model::new();
    model.grounded = false;
    model.within(Pose { origin: ORIGIN, axes: [v(1., 0., 0.), TO_CAMERA, v(0., -0.5, RISE)] }, build);
    render(&model).only(|pixel| matches!(pixel, Pixel::Surface(..)))
}

/// The colour at `t` in `0..=1` along evenly spaced `keys`.
fn gradient(keys: &[u32], t: f32) -> V3 {
    let at = t * (keys.len() - 1) as f32;
    rgb(keys[at as usize]).mix(rgb(keys[(at as usize + 1).min(keys.len() - 1)]), at.fract())
}

fn entry(colour: V3) -> [u8; 4] {
    let [r, g, b] = [colour.x, colour.y, colour.z].map(|channel| (channel * 255.).round() as u8);
    [r, g, b, 255]
}

/// Colours for one picture, where the sample's palette has too few: a sunset, say.
struct OwnColours(Vec<[u8; 4]>);

impl OwnColours {
    fn new() -> Self {
        Self(vec![[0; 4]])
    }

    fn ramp(&mut self, len: u8, keys: &[u32]) -> Ramp {
        let first = self.0.len() as u8;
        self.0.extend((0..len).map(|i| entry(gradient(keys, f32::from(i) / f32::from(len - 1)))));
        Ramp { first, len }
    }

    fn to_gpl(&self) -> String {
        let lines: String = self.0.iter().map(|[r, g, b, a]| format!("{r:3} {g:3} {b:3} {a:3}\n")).collect();
        format!("GIMP Palette\nChannels: RGBA\n#\n{lines}")
    }

    /// Writes a sheet, and the palette that its settings name.
    fn sheet(self, out: &Output, name: &str, frames: &[Canvas]) -> io::Result<()> {
        let palette = format!("palettes/{name}.gpl");
        out.file(&palette, self.to_gpl())?;
        let mut own = Output { folder: out.folder.clone(), palette: Palette::new() };
        own.palette.entries = self.0;
        own.sheet_with(name, frames, frames[0].bounds, 1, &format!("palette = \"{palette}\"\n"))
    }
}

/// Sets a pixel to the dithered entry of `ramp` for a `level` in `0..=1`.
fn shade(canvas: &mut Canvas, x: i32, y: i32, ramp: Ramp, level: f32) {
    canvas.set(x, y, Pixel::Index(ramp.at(level, x, y).unwrap_or(ramp.first)));
}
