//! The art that `rushlight new` gives a game: a flame to steer, a star to catch and a glade.

mod glade;
mod sprites;

use crate::models::cycle;
use crate::output::Output;
use crate::palette::Palette;
use std::io;

/// The template's data, from the sample's.
const FOLDER: &str = "../platform/host/src/scaffold/template/data";

pub fn write(sample: &Output) -> io::Result<()> {
    let out = Output { folder: sample.folder.join(FOLDER), palette: Palette::new() };
    out.file("palette.gpl", out.palette.to_gpl())?;
    let sheets = [
        ("hero", cycle(8, sprites::hero)),
        ("star", cycle(8, sprites::star)),
        ("glade", vec![glade::glade(&out.palette)]),
    ];
    sheets.iter().try_for_each(|(name, frames)| out.sheet(name, frames, frames[0].bounds, 1))
}
