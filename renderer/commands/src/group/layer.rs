//! Layers, and the cameras that take their worlds to the screen.

use super::light::Light;
use crate::command::FULL_LIGHT;
use crate::geometry::{Bounds, Rect, Vec2};
use crate::sort::Sort;

/// Beyond this an `f32` no longer counts whole pixels.
const MAX_COORDINATE: f64 = 16_777_216.0;

/// A sheet of the picture with its own order, camera and look. Higher numbers are in front.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Layer {
    pub(super) number: i32,
    pub(super) sort: Sort,
    pub(super) opacity: f32,
    pub(super) shade: u8,
    pub(super) light: Light,
    scroll: Vec2,
    parallax: Vec2,
    zoom: f32,
}

impl Layer {
    /// A layer in screen coordinates, drawn in the order of pushing. Drawing starts in layer 0.
    pub const fn new(number: i32) -> Self {
        Self {
            number,
            sort: Sort::Submission,
            opacity: 1.0,
            shade: 0,
            light: Light::Level(FULL_LIGHT),
            scroll: Vec2::ZERO,
            parallax: Vec2::new(1.0, 1.0),
            zoom: 1.0,
        }
    }

    /// The same camera and look, with the next number.
    pub const fn next(self) -> Self {
        Self { number: self.number.saturating_add(1), ..self }
    }

    /// How the layer is ordered. Layers with one number but different sorts are drawn in the order of first use.
    pub const fn sort(self, sort: Sort) -> Self {
        Self { sort, ..self }
    }

    /// The point of the world that is at the screen's top left.
    pub fn scroll(self, scroll: impl Into<Vec2>) -> Self {
        Self { scroll: scroll.into(), ..self }
    }

    /// The share of the scroll that the layer follows: 0.5 seems far away, and 0 stays put.
    pub fn parallax(self, parallax: impl Into<Vec2>) -> Self {
        Self { parallax: parallax.into(), ..self }
    }

    /// Screen pixels for each pixel of the world.
    pub const fn zoom(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// Multiplies the opacity of each thing in the layer, from 0 to 1.
    pub const fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Darkens everything in the layer by this many levels, except what is [`Light::Unlit`].
    pub const fn shade(self, shade: u8) -> Self {
        Self { shade, ..self }
    }

    /// The light of whatever does not choose its own.
    pub const fn light(self, light: Light) -> Self {
        Self { light, ..self }
    }
}

#[inline]
pub(super) fn opacity_byte(opacity: f32) -> u8 {
    (opacity * 255.0 + 0.5) as u8
}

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
