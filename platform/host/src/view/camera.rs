//! Which part of the picture is on the stage, and how large.

use super::panel;
use rushlight_api::Key;
use rushlight_commands::{Layer, Rect, Vec2};
use rushlight_debug::{Cut, Ui};

/// Whole numbers and their inverses, so that all of a picture's pixels are the same size.
const ZOOMS: [f32; 16] =
    [0.0625, 0.125, 0.25, 1.0 / 3.0, 0.5, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 24.0, 32.0, 48.0];

#[derive(Default)]
pub(super) struct Camera {
    /// A place in `ZOOMS`.
    step: usize,
    /// The point of the picture that is in the middle of the stage.
    center: Vec2,
    stage: Rect,
    /// Until the user moves it, it keeps the whole picture in view.
    is_moved: bool,
    /// Where the pointer was in the last frame of a drag.
    grip: Option<Vec2>,
    /// What a touchpad has turned that is not yet a whole notch.
    turn: f32,
}

impl Camera {
    pub(super) fn zoom(&self) -> f32 {
        ZOOMS[self.step]
    }

    pub(super) fn is_fitted(&self) -> bool {
        !self.is_moved
    }

    pub(super) fn fit(&mut self) {
        self.is_moved = false;
    }

    /// Zooms by `steps`, keeping the picture still under `pivot`, or else in the middle.
    pub(super) fn zoom_by(&mut self, steps: i32, pivot: Option<Vec2>) {
        let (reach, before) = (pivot.map_or(Vec2::ZERO, |pivot| pivot - self.stage.center()), self.zoom());
        self.step = self.step.saturating_add_signed(steps as isize).min(ZOOMS.len() - 1);
        self.center += reach / before - reach / self.zoom();
        self.is_moved |= steps != 0;
    }

    /// Moves the view by so many of the window's pixels.
    pub(super) fn pan(&mut self, by: Vec2) {
        self.center += by / self.zoom();
        self.is_moved |= by != Vec2::ZERO;
    }

    /// Follows the mouse and the keys over `stage`, which shows `canvas`.
    pub(super) fn steer(&mut self, ui: &mut Ui, stage: Rect, canvas: Rect) {
        self.stage = stage;
        let grip = ui.drag("stage", stage);
        if let Some((before, now)) = std::mem::replace(&mut self.grip, grip).zip(grip) {
            self.pan(before - now);
        }
        self.turn += ui.wheel(stage);
        self.zoom_by(self.turn as i32, Some(ui.pointer()));
        self.turn = self.turn.fract();
        let axis = |less, more| panel::axis(ui, less, more) as i32;
        self.zoom_by(axis(Key::Minus, Key::Equal) + axis(Key::NumpadMinus, Key::NumpadPlus), None);
        self.pan(Vec2::from((axis(Key::A, Key::D), axis(Key::W, Key::S))) * 3.0 * ui.em);
        self.is_moved &= !ui.pressed(Key::F);

        if self.is_moved {
            let (min, max) = (canvas.min(), canvas.max());
            self.center = Vec2::new(self.center.x.max(min.x).min(max.x), self.center.y.max(min.y).min(max.y));
        } else {
            let room = stage.inset(ui.em);
            let fits = |zoom: &f32| canvas.width * zoom <= room.width && canvas.height * zoom <= room.height;
            (self.step, self.center) = (ZOOMS.iter().rposition(fits).unwrap_or(0), canvas.center());
        }
    }

    /// The whole pixel of the window at which the picture's origin lies.
    fn origin(&self) -> Vec2 {
        let origin = self.stage.center() - self.center * self.zoom();
        Vec2::new(origin.x.round(), origin.y.round())
    }

    pub(super) fn layer(&self, number: i32) -> Layer {
        Layer::new(number).zoom(self.zoom()).scroll(-self.origin() / self.zoom())
    }

    pub(super) fn to_window(&self, area: Rect) -> Rect {
        let corner = self.origin() + area.min() * self.zoom();
        Rect::new(corner.x, corner.y, area.width * self.zoom(), area.height * self.zoom())
    }

    pub(super) fn to_picture(&self, point: Vec2) -> Vec2 {
        (point - self.origin()) / self.zoom()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_keeps_the_pixel_under_the_pointer() {
        let mut camera = Camera { step: 5, stage: Rect::new(0.0, 0.0, 800.0, 600.0), ..Camera::default() };
        let pointer = Vec2::new(500.0, 260.0);
        camera.zoom_by(3, Some(pointer));
        assert_eq!((camera.zoom(), camera.to_picture(pointer)), (4.0, Vec2::new(100.0, -40.0)));
    }
}
