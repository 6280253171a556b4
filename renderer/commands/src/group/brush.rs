//! The way from a call's options into commands.

use super::RenderGroup;
use super::light::Light;
use super::problems::Caller;
use super::style::Style;
use crate::command::{Command, Detail, FULL_LIGHT, flag};
use crate::geometry::Bounds;
use crate::shade;
use crate::sort::{Rank, SortKey};

/// A style made ready for the current layer. One call may push many commands with it.
pub(super) struct Brush {
    /// Has the palette, light, opacity and blend.
    pub command: Command,
    pub caller: Caller,
    corners: [f64; 4],
    depth: Option<u16>,
    rank: Rank,
    is_member: bool,
}

impl Brush {
    #[inline]
    pub fn has_corners(&self) -> bool {
        self.command.has(flag::CORNERS)
    }

    /// The coefficients of [`Detail::corners`] for light that spans the pixels within `edges`.
    pub fn corners(&self, edges: [i32; 4]) -> [i32; 4] {
        let [left, top, right, bottom] = edges.map(f64::from);
        let (across, down) = ((right - left - 1.0).max(1.0), (bottom - top - 1.0).max(1.0));
        let [top_left, top_right, bottom_left, bottom_right] = self.corners;
        // Rounded before they are moved to the origin, so that an error cannot grow with the distance from it.
        let fixed = |level: f64| libm::round(level * f64::from(1 << 24)) as i64;
        let (b, c) = (fixed((top_right - top_left) / across), fixed((bottom_left - top_left) / down));
        let d = fixed((top_left - top_right - bottom_left + bottom_right) / (across * down));
        // A sixteenth of a level keeps whole levels clear of the dither's first step.
        let a = fixed(top_left + 1.0 / 16.0);
        let [u, v] = [edges[0], edges[1]].map(i64::from);
        [(a - b * u - c * v).wrapping_add((d * u).wrapping_mul(v)), b - d * v, c - d * u, d].map(|term| term as i32)
    }
}

impl RenderGroup<'_> {
    /// Combines `style` with the layer's. `key` and `palette`, one of the pack's, apply where it has none of its own.
    /// Returns nothing if there is nothing to draw.
    #[inline(always)]
    pub(super) fn brush(&mut self, style: &Style, key: SortKey, palette: u32) -> Option<Brush> {
        let (caller, key) = (style.caller, style.key.unwrap_or(key));
        if !key.is_finite() {
            self.report(caller, "a position or sort key is NaN or infinite, so this is not drawn");
            return None;
        }
        let is_member = self.join_aggregate(key, caller);
        let palette = match style.palette {
            Some(id) => self.palette_slot(id, caller)?,
            None => self.store.palettes.slot_of(palette, &self.art),
        };
        let layer = &self.target.layer;
        let opacity = shade::scale(style.opacity.into(), self.target.opacity.into()) as u8;
        let shaded = |level: u8| level.min(FULL_LIGHT).saturating_sub(layer.shade);
        let mut corners = [0.0; 4];
        let (level, flags) = match style.light.unwrap_or(layer.light) {
            Light::Unlit => (FULL_LIGHT, 0),
            Light::Level(level) => (shaded(level), 0),
            Light::Map => (shaded(FULL_LIGHT), flag::LIGHT_MAP),
            Light::Corners(levels) => {
                corners = levels.map(|level| f64::from(level.min(FULL_LIGHT)) - f64::from(layer.shade.min(FULL_LIGHT)));
                (FULL_LIGHT, flag::CORNERS | if self.frame.light.is_dithered { flag::DITHER } else { 0 })
            }
        };
        let command = Command { palette, level, flags, opacity, blend: style.blend as u8, ..Command::default() };
        let rank = Rank { key, front_tag: style.front_tag, behind_tag: style.behind_tag };
        (opacity > 0).then_some(Brush { command, caller, corners, depth: style.depth, rank, is_member })
    }

    /// Clips `command`, gives it its detail, and adds it to the current layer.
    #[inline]
    pub(super) fn emit(&mut self, brush: &Brush, mut command: Command, detail: Option<Detail>) {
        command.bounds = command.bounds.intersect(self.target.clip);
        if !command.bounds.is_empty() {
            self.emit_clipped(brush, command, detail);
        }
    }

    /// Like [`emit`](Self::emit), for bounds that came from [`clipped`](Self::clipped).
    #[inline(always)]
    pub(super) fn emit_clipped(&mut self, brush: &Brush, command: Command, detail: Option<Detail>) {
        match (brush.depth, detail) {
            (None, None) => self.enqueue(command, &brush.rank, brush.is_member, brush.caller),
            (None, Some(detail)) => self.emit_detailed(brush, command, detail),
            (Some(depth), _) => {
                self.emit_deep(brush, command, Detail { depth: depth.into(), ..detail.unwrap_or_default() })
            }
        }
    }

    pub(super) fn emit_detailed(&mut self, brush: &Brush, command: Command, detail: Detail) {
        let details = &mut self.store.buffer.details;
        if self.frame.commands < super::MAX_COMMANDS {
            details.push(detail);
        }
        let command = Command { detail: details.len() as u32, ..command };
        self.enqueue(command, &brush.rank, brush.is_member, brush.caller);
    }

    /// The pixels within `edges` that the clip lets through, if there are any.
    #[inline]
    pub(super) fn clipped(&self, edges: [i32; 4]) -> Option<Bounds> {
        let clip = self.target.clip.edges();
        let [left, top] = [0, 1].map(|edge| edges[edge].max(clip[edge]));
        let [right, bottom] = [2, 3].map(|edge| edges[edge].min(clip[edge]));
        // Edges inside the clip fit 16 bits.
        let bounds = Bounds { left: left as i16, top: top as i16, right: right as i16, bottom: bottom as i16 };
        (left < right && top < bottom).then_some(bounds)
    }
}
