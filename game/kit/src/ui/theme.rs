//! The colours of menus.

use rushlight_api::{Frame, PaletteId};

/// Entry 0 is unused, since that is a palette's transparent one by custom.
const GILDED: [u32; 10] = [0, 0x140f12, 0x050307, 0x5e3c16, 0xb07f2c, 0xf5cf62, 0xeadfc2, 0x8f826c, 0x64201a, 0xff8f6b];

/// Indices into a palette. A theme is good for one frame, as its palette is.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Theme {
    /// The palette that the others are in.
    pub palette: PaletteId,
    /// The panel.
    pub ink: u8,
    /// Shadows, grooves, and the veil over the scene.
    pub shadow: u8,
    /// The dark side of the metal.
    pub trim: u8,
    /// The metal.
    pub brass: u8,
    /// Titles, the focused label, and the metal's gleam.
    pub gold: u8,
    /// Ordinary words.
    pub text: u8,
    /// What is disabled, and the status line.
    pub faint: u8,
    /// Behind the focused widget.
    pub highlight: u8,
    /// Bad news in the status line.
    pub warning: u8,
}

impl Theme {
    /// Gold on dark leather, in a palette of its own, which the game's fades and cycles leave alone.
    pub fn gilded(frame: &mut Frame) -> Self {
        Self::of(frame.add_palette(&GILDED), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9])
    }

    /// The same look in the nearest colours of the game's palette. Set its fields to choose others.
    pub fn nearest(frame: &Frame) -> Self {
        Self::of(frame.default_palette(), GILDED.map(|color| frame.nearest(color)))
    }

    fn of(palette: PaletteId, [_, ink, shadow, trim, brass, gold, text, faint, highlight, warning]: [u8; 10]) -> Self {
        Self { palette, ink, shadow, trim, brass, gold, text, faint, highlight, warning }
    }
}
