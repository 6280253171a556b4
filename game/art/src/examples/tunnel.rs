//! The tunnel's palette, whose loops the game cycles, and its ship.

use super::{OwnColours, entry, gradient, ship};
use crate::math::rgb;
use crate::output::Output;
use std::io;

/// Names, lengths and key colours. Each loop ends where it began.
const LOOPS: [(&str, usize, &[u32]); 2] = [
    ("wall", 64, &[0x3820a0, 0x2060e0, 0x20c8e0, 0xb0fff0, 0x30a8e8, 0x5038d0, 0xb038d0, 0xff70b8, 0x9028b8, 0x3820a0]),
    ("gate", 16, &[0x380810, 0x901810, 0xf86014, 0xffd848, 0x380810]),
];

pub fn write(out: &Output) -> io::Result<()> {
    let mut colours = vec![("background", rgb(0))];
    for (name, len, keys) in LOOPS {
        colours.extend((0..len).map(|i| (name, gradient(keys, i as f32 / len as f32))));
    }
    colours.extend([("ink", rgb(0x060418)), ("white", rgb(0xfff4d8))]);
    let line = |&(name, colour): &(&str, _)| {
        let [r, g, b, _] = entry(colour);
        format!("{r:3} {g:3} {b:3}\t{name}\n")
    };
    out.file("palette.gpl", format!("GIMP Palette\n#\n{}", colours.iter().map(line).collect::<String>()))?;

    // The ship keeps the sample's colours, which do not cycle.
    OwnColours(out.palette.entries.clone()).sheet(out, "ship", &ship::frames(1.15))
}
