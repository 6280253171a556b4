//! The picture itself, on its chequered ground, and the guides over it.

use super::subject::{Pose, Subject};
use super::window::Viewer;
use rushlight_commands::{Layer, Light, Rect, RenderGroup, Vec2};
use rushlight_debug::theme::{AMBER, DIM, NIGHT, RULE, SHADOW, TEXT};
use rushlight_debug::{Cut, Ui};

/// The names of the grounds, and the two colours of their squares.
pub(super) const GROUNDS: [(&str, [u32; 2]); 3] =
    [("Dark", [0x1b1f2e, 0x262b3e]), ("Grey", [0x70747e, 0x80848e]), ("Light", [0xd4d6dc, 0xf0f1f4])];
const SURROUND: u32 = 0x0b0d14;
const SQUARE: f32 = 16.0;

/// Draws with the subject's own art, as a game would.
pub(super) fn draw(group: &mut RenderGroup, viewer: &Viewer, subject: &Subject) {
    let [even, odd] = GROUNDS[viewer.ground].1;
    let palette = group.add_palette(&[SURROUND, even, odd]);
    let size = group.size();
    group.layer(Layer::new(i32::MIN));
    group.rect((0.0, 0.0, size.x, size.y), 0).palette(palette);
    if !subject.kind.is_picture() {
        return;
    }

    group.push_clip(viewer.stage);
    group.push_clip(viewer.camera.to_window(canvas(viewer, subject)));
    group.rect(viewer.stage, 1).palette(palette);
    for row in 0..=(viewer.stage.max().y / SQUARE) as i32 {
        for column in (row % 2..=(viewer.stage.max().x / SQUARE) as i32).step_by(2) {
            group.rect((column as f32 * SQUARE, row as f32 * SQUARE, SQUARE, SQUARE), 2).palette(palette);
        }
    }
    let layer = viewer.camera.layer(0).light(Light::Level(viewer.light));
    subject.draw(group, layer, viewer.playhead.pose(&subject.kind));
    group.pop_clip();
    group.pop_clip();
}

/// The box around all frames of what is playing.
pub(super) fn canvas(viewer: &Viewer, subject: &Subject) -> Rect {
    viewer.playhead.clip(&subject.kind).map_or_else(|| subject.canvas(), |clip| clip.canvas)
}

/// Moves the camera, and draws the anchor, the stored part of the frame and the pointer's place.
pub(super) fn guides(ui: &mut Ui, viewer: &mut Viewer, subject: &Subject) {
    let (em, canvas, mut area) = (ui.em, canvas(viewer, subject), viewer.stage);
    viewer.camera.steer(ui, area, canvas);
    let camera = &viewer.camera;
    ui.group.rect(camera.to_window(canvas).inset(-1.0), RULE).stroke(1.0);
    if let Pose::Frame { sheet, direction, frame } = viewer.playhead.pose(&subject.kind)
        && let Some(sprite) = subject.assets().sprite(sheet).filter(|_| viewer.shows_guides)
    {
        let bounds = sprite.bounds(direction, frame);
        if bounds.width > 0.0 {
            ui.group.rect(camera.to_window(bounds).inset(-1.0), DIM).stroke(1.0).opacity(0.5);
        }
        let Vec2 { x, y } = camera.to_window(Rect::default()).min();
        for (color, half) in [(SHADOW, 2.0), (AMBER, 1.0)] {
            let reach = em / 2.0 + half;
            ui.group.rect((x - reach, y - half, 2.0 * reach, 2.0 * half), color);
            ui.group.rect((x - half, y - reach, 2.0 * half, 2.0 * reach), color);
        }
    }

    let at = camera.to_picture(ui.pointer());
    if ui.hovers(area) && canvas.contains(at) {
        let text = format!("{}, {}", at.x.floor() as i32, at.y.floor() as i32);
        let label = area.cut_bottom(2.25 * em).cut_left(ui.measure(&text) + 1.5 * em).inset(em / 4.0);
        ui.plate(label, NIGHT, RULE);
        ui.label_center(label, &text, TEXT);
    }
}
