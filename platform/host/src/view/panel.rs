//! The window's layout, and the column of facts and controls at its right.

use super::clips::Clip;
use super::playhead::{Playhead, wrap};
use super::stage::{self, GROUNDS};
use super::subject::{Kind, Subject};
use super::window::Viewer;
use super::{swatches, transport};
use crate::terminal::count;
use rushlight_api::Key;
use rushlight_commands::Rect;
use rushlight_commands::raw::FULL_LIGHT;
use rushlight_debug::theme::{AMBER, DIM, GREEN, NIGHT, PANEL, RED, RULE, TEXT};
use rushlight_debug::{Cut, Ui};
use std::time::Duration;

const NEWS_LASTS: Duration = Duration::from_secs(2);
/// No more rows of a list are shown at once.
const MAX_ROWS: usize = 8;

pub(super) fn draw(ui: &mut Ui, viewer: &mut Viewer, subject: &Subject) {
    let (em, kind, mut area) = (ui.em, &subject.kind, ui.room());
    let mut side = area.cut_right((20.0 * em).min(area.width / 2.0).floor());
    let keys = keys(viewer, kind);
    let across = ((area.width - em) / (11.5 * em)).max(1.0) as usize;
    let legend = area.cut_bottom((keys.len().div_ceil(across) as f32 * 1.75 + 1.0) * em);
    let bar = area.cut_bottom(if moves(viewer, kind) { 3.0 * em } else { 0.0 });
    viewer.stage = area;

    ui.within(area, |ui| match kind {
        Kind::Palette(colors) => swatches::grid(ui, area, colors, viewer.light, &mut viewer.swatch),
        Kind::Sound(sound) => sound.draw(ui, area),
        Kind::Sprites(_) | Kind::Map(_) | Kind::Model(_) => stage::guides(ui, viewer, subject),
    });
    if let Some(failure) = &viewer.failure {
        banner(ui, area, failure);
    }
    ui.group.rect(bar, PANEL);
    ui.group.rect(legend, NIGHT);
    ui.group.rect(Rect { height: 1.0, ..bar }, RULE);
    if bar.height > 0.0 {
        transport::draw(ui, bar.inset(em / 2.0), &mut viewer.playhead, kind);
    }
    ui.within(legend.inset(em / 2.0), |ui| keys.chunks(across).for_each(|keys| key_row(ui, keys, across)));

    ui.group.rect(side, PANEL);
    ui.group.rect(side.cut_left(1.0), RULE);
    let mut head = side.cut_top(2.5 * em);
    ui.group.rect(head.cut_bottom(1.0), RULE);
    head.cut_left(0.75 * em);
    head.cut_right(0.75 * em);
    let (news, color) = match viewer.reloaded {
        _ if viewer.failure.is_some() => ("Broken", RED),
        Some(when) if when.elapsed() < NEWS_LASTS => ("Reloaded", GREEN),
        _ => ("", DIM),
    };
    let width = ui.label_right(head, news, color);
    head.cut_right(width + em / 2.0);
    ui.path(head, &viewer.title, TEXT);
    ui.scroll("side", side.inset(0.75 * em), |ui| column(ui, viewer, subject));
}

fn moves(viewer: &Viewer, kind: &Kind) -> bool {
    matches!(kind, Kind::Map(_)) || viewer.playhead.clip(kind).is_some_and(|clip| clip.sheet.frames > 1)
}

type Hint = (&'static [&'static str], &'static str);

/// The keys that do something to this file.
fn keys(viewer: &Viewer, kind: &Kind) -> Vec<Hint> {
    let (moves, clip) = (moves(viewer, kind), viewer.playhead.clip(kind));
    let (is_picture, is_palette) = (kind.is_picture(), matches!(kind, Kind::Palette(_)));
    let hints: [(bool, Hint); 12] = [
        (moves, (&["Space"], "Pause or play")),
        (moves, (&["Left", "Right"], "Step")),
        (kind.clips().len() > 1, (&["Up", "Down"], "Animation")),
        (clip.is_some_and(|clip| clip.sheet.directions > 1), (&["Q", "E"], "Turn")),
        (is_picture, (&["W", "A", "S", "D"], "Pan, or drag")),
        (is_picture, (&["-", "="], "Zoom, or wheel")),
        (is_picture, (&["F"], "Fit")),
        (is_palette, (&["Arrows"], "Choose")),
        (is_picture || is_palette, (&["[", "]"], "Light")),
        (is_picture, (&["B"], "Ground")),
        (matches!(kind, Kind::Sprites(_)), (&["G"], "Anchor and box")),
        (true, (&["Esc"], "Close")),
    ];
    hints.into_iter().filter_map(|(applies, hint)| applies.then_some(hint)).collect()
}

fn key_row(ui: &mut Ui, hints: &[Hint], across: usize) {
    let (em, width) = (ui.em, (ui.width() / across as f32).floor());
    let mut row = ui.take(1.75 * em);
    for (keys, effect) in hints {
        let mut cell = row.cut_left(width);
        for key in *keys {
            let width = ui.keycap(cell, key);
            cell.cut_left(width + em / 8.0);
        }
        cell.cut_left(em / 4.0);
        ui.label(cell, effect, DIM);
    }
}

/// Says over the top of the stage why the picture is an old one.
fn banner(ui: &mut Ui, stage: Rect, failure: &str) {
    let (em, mut area) = (ui.em, stage.inset(ui.em / 2.0));
    let text = ui.group.measure_text(failure, em as u16, Some(area.width - 1.5 * em));
    let area = area.cut_top((text.y + 3.5 * em).min(area.height / 2.0));
    ui.plate(area, NIGHT, RED);
    ui.scroll("failure", area.inset(0.625 * em), |ui| {
        let row = ui.row();
        ui.label(row, "The last save cannot be baked, so this is the one before.", RED);
        ui.paragraph(failure, TEXT);
    });
}

fn column(ui: &mut Ui, viewer: &mut Viewer, subject: &Subject) {
    let clip = viewer.playhead.clip(&subject.kind);
    subject.facts(clip).iter().for_each(|(name, value)| ui.fact(name, value));
    ui.gap();
    match &subject.kind {
        Kind::Sprites(_) | Kind::Model(_) => animations(ui, &mut viewer.playhead, subject.kind.clips()),
        Kind::Palette(colors) => swatches::read_out(ui, colors, viewer.swatch),
        Kind::Sound(_) => ui.paragraph("The viewer does not play sounds.", DIM),
        Kind::Map(_) => {}
    }
    if let Some(clip) = clip.filter(|clip| clip.sheet.directions > 1) {
        directions(ui, &mut viewer.playhead.direction, clip.sheet.directions);
    }
    if !matches!(subject.kind, Kind::Sound(_)) {
        look(ui, viewer, &subject.kind);
    }
    if !subject.warnings.is_empty() {
        ui.heading(&count(subject.warnings.len(), "warning"));
        subject.short_warnings().for_each(|warning| ui.paragraph(warning, TEXT));
    }
}

/// -1, 0 or 1, by which of two keys has been pressed.
pub(super) fn axis(ui: &Ui, less: Key, more: Key) -> isize {
    isize::from(ui.pressed(more)) - isize::from(ui.pressed(less))
}

fn animations(ui: &mut Ui, playhead: &mut Playhead, clips: &[Clip]) {
    if clips.len() < 2 {
        return;
    }
    ui.heading(&match clips.len() > MAX_ROWS {
        true => format!("Animation {} of {}", playhead.clip + 1, clips.len()),
        false => "Animations".into(),
    });
    // The list follows the choice, and the wheel moves the choice, so that it is never out of sight.
    let list = Rect { height: clips.len().min(MAX_ROWS) as f32 * 1.5 * ui.em, ..ui.room() };
    let turn = if clips.len() > MAX_ROWS { ui.wheel(list).round() as isize } else { 0 };
    let by = axis(ui, Key::Up, Key::Down) - turn;
    if by != 0 {
        playhead.choose(wrap(playhead.clip, by, clips.len()));
    }
    let first = (playhead.clip / MAX_ROWS * MAX_ROWS).min(clips.len().saturating_sub(MAX_ROWS));
    for (at, clip) in clips.iter().enumerate().skip(first).take(MAX_ROWS) {
        let mut row = ui.row();
        if ui.item(row, at == playhead.clip) {
            playhead.choose(at);
        }
        row.cut_left(ui.em / 2.0);
        row.cut_right(ui.em / 4.0);
        let width = ui.label_right(row, &clip.detail, DIM);
        row.cut_right(width + ui.em / 2.0);
        ui.label(row, &clip.name, if at == playhead.clip { AMBER } else { TEXT });
    }
    ui.gap();
}

fn directions(ui: &mut Ui, chosen: &mut u32, count: u32) {
    *chosen = wrap(*chosen as usize, axis(ui, Key::Q, Key::E), count as usize) as u32;
    ui.heading("Direction");
    for first in (0..count).step_by(8) {
        let (width, mut row) = ((ui.width() / 8.0).floor(), ui.take(1.75 * ui.em));
        for direction in first..count.min(first + 8) {
            if ui.chip(row.cut_left(width), &direction.to_string(), direction == *chosen) {
                *chosen = direction;
            }
        }
    }
    ui.gap();
}

fn look(ui: &mut Ui, viewer: &mut Viewer, kind: &Kind) {
    let em = ui.em;
    let named_row = |ui: &mut Ui, name| {
        let mut row = ui.take(1.875 * em);
        ui.label(row.cut_left(6.0 * em), name, DIM);
        row
    };
    ui.heading("View");
    let mut row = named_row(ui, "Light");
    let mut level = f64::from(viewer.light) + axis(ui, Key::LeftBracket, Key::RightBracket) as f64;
    let number = row.cut_right(1.75 * em);
    ui.slider("light", row, &mut level, 0.0..=FULL_LIGHT.into());
    viewer.light = (level.round() as u8).min(FULL_LIGHT);
    ui.label_right(number, &viewer.light.to_string(), TEXT);
    if matches!(kind, Kind::Palette(_)) {
        return ui.gap();
    }

    let (mut row, camera) = (named_row(ui, "Zoom"), &mut viewer.camera);
    let width = (row.width / 3.0).floor();
    if ui.chip(row.cut_right(width), "Fit", camera.is_fitted()) {
        camera.fit();
    }
    let (closer, further) = (ui.button(row.cut_right(2.0 * em), "+"), ui.button(row.cut_left(2.0 * em), "-"));
    camera.zoom_by(i32::from(closer) - i32::from(further), None);
    ui.label_center(row, &format!("{:.0}%", camera.zoom() * 100.0), TEXT);

    let mut row = named_row(ui, "Ground");
    viewer.ground = wrap(viewer.ground, ui.pressed(Key::B).into(), GROUNDS.len());
    for (at, (name, _)) in GROUNDS.iter().enumerate() {
        if ui.chip(row.cut_left(width), name, at == viewer.ground) {
            viewer.ground = at;
        }
    }
    if matches!(kind, Kind::Sprites(_)) {
        let row = named_row(ui, "Guides");
        viewer.shows_guides ^= ui.pressed(Key::G);
        ui.toggle(row, "Anchor and box", &mut viewer.shows_guides);
    }
    ui.gap();
}
