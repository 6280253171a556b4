//! How a command is to be drawn, apart from its place and its level. A frame has far fewer looks than commands.

use crate::plan::Scene;
use crate::shades::PLANE_PALETTES;
use crate::stencil::{Stencils, solid_row};
use rushlight_commands::Blend;
use rushlight_commands::raw::{Command, Drawable, FULL_LIGHT, flag, kind};

/// Copies in colour are made only for a palette that has lasted this many frames. While one cycles or fades, they would
/// be thrown away before they had paid for themselves.
const SETTLED_AGE: u32 = 30;

/// How a cell finds out which pixels an item has in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Path {
    Stencil,
    Rect,
    /// A circle, line or polygon.
    Spans,
    Warp,
    /// Pixel by pixel: for a warp that shows index 0, which the warp kernel would take for a hole, and for an image
    /// that there is no room to make a stencil of.
    Exact,
    /// Triangles. The look's `pixels` is the number of its facets.
    View,
}

/// What an item does to the light plane, which starts as the light map, or as full light if there is none. It comes
/// with a light byte: a palette in the high three bits, and a level in the low five.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Lighting {
    /// Nothing, so only the index plane is painted.
    #[default]
    Kept,
    /// Sets it to the byte.
    Set,
    /// Takes away the byte's level, and adds its palette.
    Dimmed,
}

/// Gives the lighting and the light byte for a level.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lamp {
    /// For other levels, and for full light.
    lightings: [Lighting; 2],
    /// The palette's bits. With the light map the level's are set too, which turns a level into a dimming.
    flips: u8,
}

impl Lamp {
    pub fn new(palette: u16, follows_map: bool, has_map: bool) -> Self {
        let (usual, flips) = if follows_map && has_map { (Lighting::Dimmed, FULL_LIGHT) } else { (Lighting::Set, 0) };
        let at_full = if palette == 0 && (follows_map || !has_map) { Lighting::Kept } else { usual };
        Self { lightings: [usual, at_full], flips: (palette as u8) << 5 | flips }
    }

    #[inline(always)]
    pub fn at(&self, level: u8) -> (Lighting, u8) {
        (self.lightings[usize::from(level == FULL_LIGHT)], level ^ self.flips)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    /// Where its pixels are in the stencils' arena, and the masks of its opaque and translucent ones, or 0.
    pub pixels: u32,
    pub solid: u32,
    pub soft: u32,
    /// The first command that had it.
    pub command: u32,
    /// The stencil's width, or 0 for a shape, whose one row is repeated.
    pub stride: u16,
    pub lamp: Lamp,
    pub path: Path,
    /// Whether all of it is blended over the resolved colours, rather than painted into the planes.
    pub is_glaze: bool,
    /// Whether a colour that it shows has changed since the last frame.
    pub is_recolored: bool,
    /// The set of its copies in colour, if it is to be drawn from them.
    pub copies: Option<u32>,
}

impl Look {
    /// The look of `drawable`, which is command number `number`. Unless it is a stencil, `soft` only says whether any
    /// of it may be translucent.
    pub fn of(drawable: &Drawable, number: u32, scene: &Scene, stencils: &mut Stencils) -> Self {
        let command = drawable.command;
        let shade = &scene.shades.palettes[usize::from(command.palette)];
        let is_opaque = command.opacity == 255 && drawable.blend == Blend::Normal;
        let shape = Self {
            pixels: solid_row(command.color),
            solid: 0,
            soft: shade.soft.contains(command.color).into(),
            command: number,
            stride: 0,
            lamp: Lamp::new(command.palette, command.has(flag::LIGHT_MAP), scene.buffer.light().is_some()),
            path: if command.kind == kind::RECT { Path::Rect } else { Path::Spans },
            is_glaze: scene.is_overlay || !is_opaque || usize::from(command.palette) >= PLANE_PALETTES,
            is_recolored: shade.changed.contains(command.color),
            copies: None,
        };
        let Some(image) = &drawable.image else { return shape };
        let Some(&stencil) = stencils.get(drawable, image, shade) else {
            return Self { path: Path::Exact, soft: 1, is_recolored: true, ..shape };
        };
        let path = match command.kind {
            kind::SPRITE => Path::Stencil,
            _ if stencil.uses.contains(0) => Path::Exact,
            _ => Path::Warp,
        };
        let is_recolored = shade.changed.meets(&stencil.uses);
        let is_flat = path == Path::Stencil
            && !command.has(flag::LIGHT_MAP | flag::CORNERS)
            && command.image & Command::MADE == 0;
        let is_copied = is_flat && shape.is_glaze && shade.age >= SETTLED_AGE;
        let copies = is_copied.then(|| stencils.copies.set(&stencil, shade.id)).flatten();
        Self {
            pixels: stencil.pixels,
            solid: stencil.solid,
            soft: stencil.soft,
            stride: stencil.width,
            path,
            is_recolored,
            copies,
            ..shape
        }
    }
}
