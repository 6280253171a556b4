//! The way from a layer's world to the screen.

use super::Layer;
use crate::geometry::{Bounds, Rect, Vec2};

/// Beyond this an `f32` no longer counts whole pixels.
const MAX_COORDINATE: f64 = 16_777_216.0;

/// The nearest whole number, with halves rounded up, or nothing for NaN and huge values.
#[inline]
pub(super) fn round(value: f64) -> Option<i32> {
    // A cast truncates toward zero, so it is done on the positive side. `floor` would be a call on plain x86-64.
    const LIFT: i32 = 1 << 25;
    (value.abs() <= MAX_COORDINATE).then(|| (value + (f64::from(LIFT) + 0.5)) as i32 - LIFT)
}

/// `screen = world × zoom − shift`. The shift is whole, so that things keep their distances while it scrolls.
#[derive(Clone, Copy, Debug)]
pub(super) struct Camera {
    pub shift: [i32; 2],
    pub zoom: f64,
}

impl Camera {
    pub const SCREEN: Self = Self { shift: [0; 2], zoom: 1.0 };

    pub fn of(layer: &Layer) -> Option<Self> {
        let zoom = f64::from(layer.zoom);
        let shift = |scroll: f32, parallax: f32| round(f64::from(scroll) * f64::from(parallax) * zoom);
        let shift = [shift(layer.scroll.x, layer.parallax.x)?, shift(layer.scroll.y, layer.parallax.y)?];
        (zoom > 0.0).then_some(Self { shift, zoom })
    }

    /// The pixel corner nearest to `point`.
    #[inline]
    pub fn pixel(&self, point: Vec2) -> Option<[i32; 2]> {
        let along = |world: f32, shift: i32| Some(round(f64::from(world) * self.zoom)? - shift);
        Some([along(point.x, self.shift[0])?, along(point.y, self.shift[1])?])
    }

    /// Exactly where `point` is on the screen.
    pub fn exact(&self, point: Vec2) -> Option<[f64; 2]> {
        self.pixel(point)?;
        let along = |world: f32, shift: i32| f64::from(world) * self.zoom - f64::from(shift);
        Some([along(point.x, self.shift[0]), along(point.y, self.shift[1])])
    }

    /// Like [`exact`](Self::exact), for any point at all.
    pub fn project(&self, point: Vec2) -> Vec2 {
        point * self.zoom as f32 - Vec2::new(self.shift[0] as f32, self.shift[1] as f32)
    }

    pub fn unproject(&self, bounds: Bounds) -> Rect {
        let [left, top, right, bottom] = bounds.edges();
        let world = |screen: i32| (f64::from(screen) / self.zoom) as f32;
        let (width, height) = ((right - left).max(0), (bottom - top).max(0));
        Rect::new(world(left + self.shift[0]), world(top + self.shift[1]), world(width), world(height))
    }
}
