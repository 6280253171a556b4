//! All that is known about the chosen command.

use super::hits::Hit;
use super::scene::{grouped, hex};
use super::{Scene, paint};
use crate::{Cut, Ui, theme};
use rushlight_commands::raw::{Drawable, FULL_LIGHT, flag};
use rushlight_commands::{Blend, Sort};

/// `hit` is what the command gave the picked pixel, if it touched it.
pub(super) fn show(ui: &mut Ui, scene: &Scene, number: usize, hit: Option<&Hit>) {
    let mut title = ui.row();
    let place = format!("command {}", grouped(number + 1));
    let width = ui.measure(&place) + ui.em / 2.0;
    ui.label_right(title.cut_right(width), &place, theme::DIM);
    ui.label(title, scene.name(number), theme::AMBER);
    let row = ui.row();
    ui.path(row, &scene.source(number).unwrap_or_else(|| "source unknown".into()), theme::BLUE);
    let Some(drawable) = scene.drawable(number) else {
        return ui.paragraph("It has no pixels on the screen, or is malformed, so it is skipped.", theme::DIM);
    };

    let facts = facts(scene, number, &drawable, hit);
    let (line, side) = ((ui.em * 1.25).round(), paint::lens_side(ui));
    let mut body = ui.take((line * facts.len() as f32).max(side + ui.em / 4.0));
    let mut column = body.cut_left(side);
    column.cut_top(ui.em / 4.0);
    paint::thumbnail(ui, column.cut_top(side), &drawable, &scene.frame.palettes[usize::from(drawable.command.palette)]);
    body.cut_left(ui.em / 2.0);
    for (name, value) in facts {
        let mut row = body.cut_top(line);
        ui.label(row.cut_left(ui.em * 3.5), name, theme::DIM);
        ui.label(row, &value, theme::TEXT);
    }
}

pub(super) fn facts(
    scene: &Scene,
    number: usize,
    drawable: &Drawable,
    hit: Option<&Hit>,
) -> Vec<(&'static str, String)> {
    let (command, mut facts) = (drawable.command, Vec::new());
    if let Some(insight) = scene.insight_of(number) {
        if let Some(sprite) = &insight.sprite {
            facts.push(("Frame", format!("{}, direction {}", sprite.frame, sprite.direction)));
        }
        facts.push(match (insight.layer, insight.sort) {
            (i32::MIN, _) => ("Layer", "behind all".into()),
            (layer, Sort::Submission) => ("Layer", format!("{layer}, in call order")),
            (layer, Sort::Y) => ("Layer", format!("{layer}, sorted by y")),
            (layer, Sort::Graph) => ("Layer", format!("{layer}, sorted by graph")),
            (layer, _) => ("Layer", layer.to_string()),
        });
        facts.extend(insight.key.map(|key| ("Key", key.to_string())));
    }

    let varies = [(flag::LIGHT_MAP, "light map"), (flag::CORNERS, "corners")];
    let varies = varies.into_iter().find(|&(flag, _)| command.has(flag)).map(|(_, origin)| origin);
    let light = match (varies, hit) {
        (Some(origin), Some(hit)) => format!("{} of {FULL_LIGHT}, {origin}", hit.level),
        (Some(origin), None) => origin.into(),
        (None, _) if command.level == FULL_LIGHT => "full".into(),
        (None, _) => format!("{} of {FULL_LIGHT}", command.level),
    };
    facts.push(("Light", light));
    facts.extend(hit.map(|hit| ("Colour", format!("{}, index {}", hex(hit.color), hit.index))));

    let alpha = hit.map_or(255, |hit| hit.color >> 24);
    let percent = (u32::from(command.opacity) * alpha * 100 + 255 * 255 / 2) / (255 * 255);
    let paint = match drawable.blend {
        Blend::Normal if command.opacity == 255 && alpha == 255 => "opaque".into(),
        Blend::Add => format!("adds {percent}%"),
        Blend::Darken => format!("darkens {percent}%"),
        _ => format!("{percent}% opaque"),
    };
    facts.push(("Blend", format!("{paint}, palette {}", command.palette)));
    let [left, top, right, bottom] = drawable.bounds.edges();
    facts.push(("Box", format!("{} x {} at {left}, {top}", right - left, bottom - top)));
    facts
}
