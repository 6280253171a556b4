//! The options that every drawing call shares, as they apply to triangles.

use crate::command::{Blend, FULL_LIGHT};
use crate::group::brush::Brush;
use crate::group::style::Style;
use crate::group::{Light, RenderGroup};
use crate::shade;
use crate::triangle::{Paint, paint};

/// What a view and its layer hand down to the things in it.
#[derive(Clone, Copy)]
pub(super) struct Look {
    palette: Option<u16>,
    light: Light,
    shade: u8,
    opacity: u8,
    blend: Blend,
}

/// A style made ready for the current view.
#[derive(Clone, Copy)]
pub(super) struct Coat {
    pub paint: Paint,
    /// The level of a vertex that is in full light.
    pub level: f32,
    /// Whether a mesh's own levels count.
    pub is_lit: bool,
}

impl Coat {
    /// The levels that are taken from each vertex.
    #[inline]
    pub fn darkness(&self) -> f32 {
        f32::from(FULL_LIGHT) - self.level
    }
}

impl RenderGroup<'_> {
    /// The look of a view that has this `style`, from which `brush` was made.
    pub(super) fn look(&self, style: &Style, brush: &Brush) -> Look {
        let layer = &self.target.layer;
        Look {
            palette: style.palette.map(|_| brush.command.palette),
            light: style.light.unwrap_or(layer.light),
            shade: layer.shade,
            opacity: brush.command.opacity,
            blend: style.blend,
        }
    }

    /// Combines `style` with the view's. `palette`, one of the pack's, applies where neither has its own. Returns
    /// nothing if there is nothing to draw.
    pub(super) fn coat(&mut self, style: &Style, look: &Look, palette: u32) -> Option<Coat> {
        let palette = match (style.palette, look.palette) {
            (Some(id), _) => self.palette_slot(id, style.caller)?,
            (None, Some(slot)) => slot,
            (None, None) => self.store.palettes.slot_of(palette, &self.art),
        };
        let light = style.light.unwrap_or(look.light);
        let level = match light {
            Light::Unlit => FULL_LIGHT,
            Light::Level(level) => level.min(FULL_LIGHT).saturating_sub(look.shade),
            // These belong to the screen's plane, and mean nothing at a depth.
            Light::Map | Light::Corners(_) => FULL_LIGHT.saturating_sub(look.shade),
        };
        let opacity = shade::scale(style.opacity.into(), look.opacity.into()) as u8;
        let blend = if style.blend == Blend::Normal { look.blend } else { style.blend } as u8;
        let flags = if self.frame.light.is_dithered { paint::DITHER } else { 0 };
        let paint = Paint { palette, flags, opacity, blend, ..Paint::default() };
        (opacity > 0).then_some(Coat { paint, level: level.into(), is_lit: light != Light::Unlit })
    }
}
