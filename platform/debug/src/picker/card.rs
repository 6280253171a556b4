//! All that is known about the chosen command.

use super::hits::Hit;
use super::{Scene, paint};
use crate::words::{counted, grouped, hex};
use crate::{Cut, Ui, theme};
use rushlight_commands::raw::{Bounds, Drawable, FULL_LIGHT, Face, Texture, flag, kind};
use rushlight_commands::{Blend, Sort};

type Facts = Vec<(&'static str, String)>;

/// `picked` is what the command gave the picked pixel, if it touched it, and that pixel.
pub(super) fn show(ui: &mut Ui, scene: &Scene, number: usize, picked: Option<(&Hit, [i32; 2])>) {
    let hit = picked.map(|(hit, _)| hit);
    let mut title = ui.row();
    let place = format!("command {}", grouped(number + 1));
    let width = ui.measure(&place) + ui.em / 2.0;
    ui.label_right(title.cut_right(width), &place, theme::DIM);
    ui.label(title, hit.map_or(scene.name(number), |hit| scene.name_of(hit)), theme::AMBER);
    let (row, source) = (ui.row(), hit.map_or_else(|| scene.source(number), |hit| scene.source_of(hit)));
    ui.path(row, &source.unwrap_or_else(|| "source unknown".into()), theme::BLUE);
    let Some(drawable) = scene.drawable(number) else {
        return ui.paragraph("It has no pixels on the screen, or is malformed, so it is skipped.", theme::DIM);
    };

    let face = hit.and_then(|hit| scene.face(hit.triangle?));
    let facts = match face.zip(picked) {
        Some((face, (hit, pixel))) => triangle_facts(scene, &face, hit, pixel),
        None => facts(scene, number, &drawable, hit),
    };
    let (line, side) = ((ui.em * 1.25).round(), paint::lens_side(ui));
    let mut body = ui.take((line * facts.len() as f32).max(side + ui.em / 4.0));
    let mut column = body.cut_left(side);
    column.cut_top(ui.em / 4.0);
    let palette = face.map_or(drawable.command.palette, |face| face.triangle.paint.palette);
    let (area, palette) = (column.cut_top(side), &scene.frame.palettes[usize::from(palette)]);
    match face {
        Some(Face { texture: Some(Texture { image, size, left, .. }), .. }) => {
            let texel = |x, y| Some(image.get(left + x, y)).filter(|&index| index != 0);
            paint::thumbnail(ui, area, Bounds::new(0, 0, size[0], size[1]), palette, &texel);
        }
        Some(face) => paint::thumbnail(ui, area, face.triangle.bounds(), palette, &|x, y| face.index(x, y)),
        None => paint::thumbnail(ui, area, drawable.bounds, palette, &|x, y| drawable.index(x, y)),
    }
    body.cut_left(ui.em / 2.0);
    for (name, value) in facts {
        let mut row = body.cut_top(line);
        ui.label(row.cut_left(ui.em * 3.5), name, theme::DIM);
        ui.label(row, &value, theme::TEXT);
    }
}

pub(super) fn facts(scene: &Scene, number: usize, drawable: &Drawable, hit: Option<&Hit>) -> Facts {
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
    facts.push(("Blend", blending(drawable.blend, command.opacity, alpha, command.palette)));
    if command.kind == kind::TRIANGLES {
        facts.push(("Holds", counted(drawable.triangles.len(), "triangle")));
    }
    let [left, top, right, bottom] = drawable.bounds.edges();
    facts.push(("Box", format!("{} x {} at {left}, {top}", right - left, bottom - top)));
    facts
}

pub(super) fn triangle_facts(scene: &Scene, face: &Face, hit: &Hit, [x, y]: [i32; 2]) -> Facts {
    let (paint, mut facts) = (face.triangle.paint, Vec::new());
    let origin = hit.triangle.and_then(|triangle| scene.origin_of(triangle));
    facts.extend(origin.map(|[_, number]| ("Face", format!("triangle {number}"))));
    if let Some(sprite) = hit.triangle.and_then(|triangle| scene.mesh_of(triangle)?.texture.as_ref()) {
        facts.push(("Image", sprite.name.clone()));
        if (sprite.frame, sprite.direction) != (0, 0) {
            facts.push(("Frame", format!("{}, direction {}", sprite.frame, sprite.direction)));
        }
    }
    if let Some(Texture { size: [width, height], .. }) = face.texture {
        facts.push(("Size", format!("{width} x {height}, mip {}", face.mip(x, y))));
    }
    facts.push(("Light", format!("{} of {FULL_LIGHT}", hit.level)));
    facts.push(("Colour", format!("{}, index {}", hex(hit.color), hit.index)));
    facts.push(("Blend", blending(face.blend, paint.opacity, hit.color >> 24, paint.palette)));
    facts.push(("Depth", format!("{:.1} near planes", 1.0 / face.triangle.depth_at(x, y))));
    facts
}

fn blending(blend: Blend, opacity: u8, alpha: u32, palette: u16) -> String {
    let percent = (u32::from(opacity) * alpha * 100 + 255 * 255 / 2) / (255 * 255);
    let paint = match blend {
        Blend::Normal if opacity == 255 && alpha == 255 => "opaque".into(),
        Blend::Add => format!("adds {percent}%"),
        Blend::Darken => format!("darkens {percent}%"),
        _ => format!("{percent}% opaque"),
    };
    format!("{paint}, palette {palette}")
}
