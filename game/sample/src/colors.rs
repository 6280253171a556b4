//! Indices into `data/palette.gpl` that more than one file draws with.

pub const BRONZE: u8 = 175;
pub const BRASS: u8 = 179;
pub const VIOLET: u8 = 189;
/// The first of 16 colours of flame, which run from dull to bright.
pub const FLAME: u8 = 196;
/// The waypoint's blue.
pub const AZURE: u8 = 220;
pub const INK: u8 = 249;
pub const GREY: u8 = 250;
pub const GREEN: u8 = 251;
pub const RED: u8 = 252;
pub const GOLD: u8 = 253;
pub const PARCHMENT: u8 = 254;
