//! The debugger's keys: which it takes from the game, and the two lists of them.

use crate::theme::{DIM, TEXT};
use crate::{Cut, Ui};
use rushlight_api::Key;
use rushlight_commands::Rect;

/// The keys that never reach the game while the debugger is open. While it is paused, none do.
pub(super) const OWN_KEYS: [Key; 12] = {
    use Key::*;
    [F2, F3, F4, F6, F7, F11, LeftBracket, RightBracket, Backslash, Backquote, PageUp, PageDown]
};

type Line = (&'static [&'static str], &'static str);

const SECTIONS: [(&str, &[Line]); 4] = [
    (
        "Time",
        &[
            (&["F2"], "Pause, or play on"),
            (&["F3", "F4"], "Step back, step forward"),
            (&["F6", "F7"], "Slower, faster"),
            (&["[", "]"], "Start and end a loop here"),
            (&["\\"], "Leave the loop"),
            (&["Wheel"], "Zoom the timeline"),
            (&["F8"], "Save a recording"),
        ],
    ),
    (
        "While paused",
        &[(&["Left", "Right"], "Step a tick"), (&["Space"], "Play on"), (&["Click"], "See what drew a pixel")],
    ),
    (
        "Panels",
        &[
            (&["`"], "Next tab"),
            (&["PgUp", "PgDn"], "Step a command, or a view"),
            (&["F11"], "Write a tweak, export a trace"),
        ],
    ),
    (
        "Window",
        &[
            (&["F1"], "Close the debugger"),
            (&["F9"], "Draw with the CPU or OpenGL"),
            (&["F12"], "Save a shot of the game alone"),
        ],
    ),
];

const HINTS: [Line; 9] = [
    (&["F2"], "Pause or play"),
    (&["F3", "F4"], "Step a tick"),
    (&["F6", "F7"], "Slower, faster"),
    (&["["], "Start a loop"),
    (&["]"], "End it and play it"),
    (&["\\"], "Leave the loop"),
    (&["`"], "Next tab"),
    (&["F8"], "Save a recording"),
    (&["F1"], "Close"),
];

/// The whole list, for its tab.
pub(super) fn panel(ui: &mut Ui) {
    for (title, lines) in SECTIONS {
        ui.heading(title);
        for &line in lines {
            let row = ui.take((1.625 * ui.em).floor());
            draw(ui, row, line, 6.75 * ui.em, TEXT);
        }
        ui.take(ui.em / 4.0);
    }
}

/// The main keys in three columns, for the room under the picture.
pub(super) fn hints(ui: &mut Ui) {
    let (em, area) = (ui.em, ui.room());
    let width = (area.width / 3.0).min(16.0 * em).floor();
    let corner = area.center() - (1.5 * width - em, 2.625 * em).into();
    for (index, line) in HINTS.into_iter().enumerate() {
        let (column, row) = ((index / 3) as f32, (index % 3) as f32);
        let cell = Rect::new((corner.x + column * width).floor(), corner.y + row * 1.75 * em, width, 1.75 * em);
        draw(ui, cell, line, [4.25, 2.0, 2.375][index / 3] * em, DIM);
    }
}

fn draw(ui: &mut Ui, mut row: Rect, (keys, meaning): Line, column: f32, color: u8) {
    let mut caps = row.cut_left(column);
    for key in keys {
        let width = ui.keycap(caps, key);
        caps.cut_left(width + ui.em / 4.0);
    }
    ui.label(row, meaning, color);
}
