//! The bar under the picture: play, pause, step, and a track with a cell for each frame.

use super::clips::Clip;
use super::playhead::Playhead;
use super::subject::Kind;
use rushlight_api::Key;
use rushlight_commands::Rect;
use rushlight_debug::theme::{AMBER, DIM, EMBER, RAISED, TEXT, WELL};
use rushlight_debug::{Cut, Ui};

pub(super) fn draw(ui: &mut Ui, mut row: Rect, playhead: &mut Playhead, kind: &Kind) {
    let em = ui.em;
    let bar = |left: f32| [(left, -0.375), (left + 0.1875, -0.375), (left + 0.1875, 0.375), (left, 0.375)];
    let arrow = |from: f32, to: f32| [(from, -0.4), (to, 0.0), (from, 0.4)];
    let [back, play, on] = [2.0, 3.0, 2.0].map(|width| row.cut_left(width * em));
    if ui.button(back, "") || ui.pressed(Key::Left) {
        playhead.nudge(kind, -1);
    }
    if ui.button(on, "") || ui.pressed(Key::Right) {
        playhead.nudge(kind, 1);
    }
    playhead.is_paused ^= ui.chip(play, "", playhead.is_paused) || ui.pressed(Key::Space);
    ui.icon(back.center(), arrow(0.1, -0.45), TEXT);
    ui.icon(back.center(), bar(0.1875), TEXT);
    ui.icon(on.center(), arrow(-0.1, 0.45), TEXT);
    ui.icon(on.center(), bar(-0.375), TEXT);
    if playhead.is_paused {
        ui.icon(play.center(), arrow(-0.3, 0.45), AMBER);
    } else {
        ui.icon(play.center(), bar(-0.3125), TEXT);
        ui.icon(play.center(), bar(0.125), TEXT);
    }

    row.cut_left(em);
    match playhead.clip(kind) {
        Some(clip) => {
            let (frame, duration) = clip.steps.get(playhead.step(clip)).copied().unwrap_or_default();
            ui.label(row.cut_left(5.5 * em), &format!("Frame {frame}"), TEXT);
            ui.label(row.cut_left(4.5 * em), &format!("{duration} ms"), DIM);
            track(ui, row.inset(ui.hairline()), playhead, clip);
        }
        None => _ = ui.label(row, &format!("{:.1} s", playhead.time.as_secs_f32()), TEXT),
    }
}

/// Each cell is as wide as its frame is long.
fn track(ui: &mut Ui, area: Rect, playhead: &mut Playhead, clip: &Clip) {
    let (current, scale) = (playhead.step(clip), f64::from(area.width) / clip.length().max(1) as f64);
    let held = ui.drag("track", area).map(|at| at.x.min(area.max().x.floor() - 1.0).max(area.x));
    ui.group.rect(area, WELL);
    let (mut left, mut end) = (area.x.floor(), 0.0);
    for (step, &(frame, duration)) in clip.steps.iter().enumerate() {
        end += f64::from(duration);
        let right = (area.x + (end * scale) as f32).floor();
        if held.is_some_and(|x| (left..right).contains(&x)) {
            playhead.seek(clip, step);
        }
        if right > left || step == current {
            let (cell, text) = (Rect { x: left, width: (right - left - 1.0).max(1.0), ..area }, frame.to_string());
            let (fill, ink) = if step == current { (EMBER, AMBER) } else { (RAISED, DIM) };
            ui.group.rect(cell, fill);
            if step == current {
                ui.group.rect(Rect { height: ui.em / 8.0, ..cell }, AMBER);
            }
            if ui.measure(&text) + 2.0 < cell.width {
                ui.label_center(cell, &text, ink);
            }
        }
        left = right;
    }
}
