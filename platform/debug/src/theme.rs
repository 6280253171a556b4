//! The debugger's colours, as indices into its own palette: cold night for the furniture, firelight for what matters.

use rushlight_commands::raw::OPAQUE;

/// Black, for shadows and outlines.
pub const SHADOW: u8 = 0;
/// The darkest ground, around the picture.
pub const NIGHT: u8 = 1;
/// The ground of panels.
pub const PANEL: u8 = 2;
/// The ground of what is sunk into a panel: plots, tracks and text fields.
pub const WELL: u8 = 3;
/// The ground of buttons, and of a row under the pointer.
pub const RAISED: u8 = 4;
/// Lines and borders.
pub const RULE: u8 = 5;
/// Names, units and hints.
pub const DIM: u8 = 6;
/// Ordinary text.
pub const TEXT: u8 = 7;
/// Mistakes.
pub const RED: u8 = 8;
/// What is chosen, and the present moment.
pub const AMBER: u8 = 9;
/// Reloads, and all that went well.
pub const GREEN: u8 = 10;
/// Places in the source.
pub const BLUE: u8 = 11;
/// Edits and tweaks.
pub const VIOLET: u8 = 12;
/// The loop.
pub const TEAL: u8 = 13;
/// One more colour for charts.
pub const ROSE: u8 = 14;
/// The ground of what is chosen.
pub const EMBER: u8 = 15;

/// Colours that tell the lines or bars of a chart apart.
pub const SERIES: [u8; 6] = [AMBER, BLUE, GREEN, VIOLET, TEAL, ROSE];

const COLORS: [u32; 16] = [
    0x000000, 0x0b0d14, 0x151824, 0x0e1019, 0x232839, 0x343b52, 0x99a2ba, 0xe6e9f2, 0xff6b5e, 0xffb454, 0x7fd88f,
    0x7cb8ff, 0xc49bff, 0x5fd7d0, 0xff8fb8, 0x3d2f22,
];

/// The named colours, and then a cube of six levels each of red, green and blue.
pub(crate) fn palette() -> [u32; 256] {
    let cube = |at: usize| (((at / 36 % 6) << 16 | (at / 6 % 6) << 8 | (at % 6)) * 0x33) as u32;
    std::array::from_fn(|index| OPAQUE | COLORS.get(index).copied().unwrap_or_else(|| cube(index - COLORS.len())))
}

/// A colour near to `0xRRGGBB`.
pub(crate) fn nearest(color: u32) -> u8 {
    let level = |shift: u32| ((color >> shift & 0xff) + 0x19) / 0x33;
    (COLORS.len() as u32 + 36 * level(16) + 6 * level(8) + level(0)) as u8
}

/// The height of text in a window of this size. Every other length is a multiple of it, and the font is crisp at each.
pub fn em([width, height]: [u32; 2]) -> f32 {
    match width.min(height * 16 / 9) {
        ..1100 => 12.0,
        1100..1540 => 16.0,
        1540..2260 => 24.0,
        2260..3080 => 32.0,
        _ => 48.0,
    }
}
