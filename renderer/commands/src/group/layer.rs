//! Layers: the order, camera and look that drawing calls share.

use super::light::Light;
use crate::command::FULL_LIGHT;
use crate::geometry::Vec2;
use crate::sort::Sort;

/// A sheet of the picture with its own order, camera and look. Higher numbers are in front.
///
/// It is a plain value, which does nothing until it is given to [`RenderGroup::layer`](crate::RenderGroup::layer).
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Layer {
    pub(super) number: i32,
    pub(super) sort: Sort,
    pub(super) opacity: f32,
    pub(super) shade: u8,
    pub(super) light: Light,
    pub(super) scroll: Vec2,
    pub(super) parallax: Vec2,
    pub(super) zoom: f32,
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
            parallax: Vec2::ONE,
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
