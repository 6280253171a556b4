//! What the triangles of a view do to pixels, asked of [`Face`] as the reference rasterizer asks it.

use super::Scene;
use super::hits::{Hit, Share};
use crate::{Ui, theme};
use rushlight_commands::Vec2;
use rushlight_commands::raw::{Bounds, Face, OPAQUE, Triangle};

/// The most triangles of one mesh that are outlined.
const MAX_OUTLINED: usize = 1_000;

/// The triangles of command `number` that touch the pixel, front to back. Their shares are those within the view.
pub(super) fn hits(scene: &Scene, number: usize, [x, y]: [i32; 2]) -> Vec<Hit> {
    let near = scene.faces(number).filter(|(_, _, bounds)| bounds.contains(x, y));
    let mut touching: Vec<_> = near.filter_map(|(at, face, _)| Some((at, face, face.index(x, y)?))).collect();
    let depth = |face: &Face| face.triangle.depth_at(x, y);
    // Of equals the later wins, which is also what `max_by` gives.
    let solids = touching.iter().filter(|(_, face, _)| face.triangle.paint.is_solid() && depth(face) >= 0.0);
    let winner = solids.max_by(|a, b| depth(&a.1).total_cmp(&depth(&b.1))).map(|(at, face, _)| (*at, depth(face)));
    let share = |at: usize, face: &Face| match winner {
        Some((winner, _)) if at == winner => Share::Solid,
        _ if face.triangle.paint.is_solid() || depth(face) < winner.map_or(0.0, |(_, depth)| depth) => Share::Hidden,
        _ => Share::Blended,
    };
    touching.reverse();
    touching.sort_by(|(at, a, _), (other, b, _)| match (share(*at, a), share(*other, b)) {
        (Share::Hidden, Share::Hidden) => depth(b).total_cmp(&depth(a)),
        (first, second) => first.cmp(&second),
    });
    let hit = |(at, face, index): (usize, Face, u8)| {
        let (paint, level) = (face.triangle.paint, face.level(x, y));
        let color = scene.frame.palettes[usize::from(paint.palette)].shade(level, index);
        let color = if paint.is_solid() { color | OPAQUE } else { color };
        Hit { command: number, triangle: Some(at), index, level, color, share: share(at, &face) }
    };
    touching.into_iter().map(hit).collect()
}

/// Outlines triangle `at` of command `number` over the picture, and more faintly the rest of its mesh.
pub(super) fn trace(ui: &mut Ui, scene: &Scene, number: usize, at: usize) {
    let (Some(view), Some(triangle)) = (scene.drawable(number), scene.frame.triangles.get(at)) else { return };
    let area = ui.picture().rect_to_window(super::paint::rect_of(view.bounds));
    ui.group.push_clip(area);
    if let Some([mesh, _]) = scene.origin_of(at) {
        let is_sibling = |(other, ..): &(usize, Face, Bounds)| scene.origin_of(*other).is_some_and(|it| it[0] == mesh);
        for (_, face, _) in scene.faces(number).filter(is_sibling).take(MAX_OUTLINED) {
            wire(ui, face.triangle, theme::TEAL, 1.0, 0.2);
        }
    }
    let width = (ui.em / 8.0).floor();
    wire(ui, triangle, theme::NIGHT, width + 2.0, 1.0);
    wire(ui, triangle, theme::TEAL, width, 1.0);
    ui.group.pop_clip();
}

fn wire(ui: &mut Ui, triangle: &Triangle, color: u8, width: f32, opacity: f32) {
    let [a, b, c] = triangle.corners.map(|[x, y]| ui.picture().to_window(Vec2::from((x, y)) / 16.0));
    for (from, to) in [(a, b), (b, c), (c, a)] {
        ui.group.line(from, to, color).stroke(width).opacity(opacity);
    }
}
