//! Turns a command buffer into work for the bands: all that is decided once for each command is decided here.

use crate::BAND_HEIGHT;
use crate::damage::Damage;
use crate::shades::{PLANE_PALETTES, Shades};
use crate::stencil::{Stencils, solid_row};
use rushlight_commands::Blend;
use rushlight_commands::raw::{Atlas, Bounds, CommandBuffer, Drawable, FULL_LIGHT, flag, kind};

/// How a cell finds out which pixels an item has in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Path {
    /// An opaque stencil with no clip, depth or corner light: nearly every sprite of nearly every frame.
    Sprite,
    /// Any other stencil.
    Stencil,
    Rect,
    /// A circle, line or polygon.
    Spans,
    Warp,
    /// Pixel by pixel, for a warp that shows index 0, which the warp kernel would take for a hole.
    Exact,
}

/// What an item does to the light plane: `light = (light - dim) | bits`, never going below 0. The plane starts as
/// the light map, so this one form gives a fixed level, the map's level, or a shaded map, in any of eight palettes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Relight {
    pub dim: u8,
    pub bits: u8,
}

impl Relight {
    /// Leaves the plane as it is, so that only the index plane needs painting.
    pub const NONE: Self = Self { dim: 0, bits: 0 };

    #[inline]
    pub fn new(level: u8, palette: u8, follows_map: bool, has_map: bool) -> Self {
        match follows_map || !has_map && level == FULL_LIGHT {
            true => Self { dim: FULL_LIGHT - level, bits: palette << 5 },
            false => Self { dim: 255, bits: palette << 5 | level },
        }
    }
}

/// A command, or the opaque or translucent half of one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Item {
    /// Where its pixels and masks are in the stencils' arena.
    pub pixels: usize,
    pub masks: usize,
    pub bounds: Bounds,
    /// The top left of its stencil on the screen.
    pub corner: [i32; 2],
    pub command: u32,
    /// The stencil's width, or 0 for a shape, whose one row is repeated.
    pub stride: u16,
    pub relight: Relight,
    pub path: Path,
    /// Whether it is blended over the resolved colours, rather than painted into the planes.
    pub is_glaze: bool,
    /// Whether it may show palette entries that have alpha.
    pub is_soft: bool,
}

#[derive(Default)]
pub(crate) struct Plan {
    pub items: Vec<Item>,
    /// For each band, the items that touch it, back to front.
    pub bins: Vec<Vec<u32>>,
}

/// What a frame is drawn from.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub buffer: &'a CommandBuffer,
    pub atlas: Atlas<'a>,
    pub shades: &'a Shades,
    /// Whether it is drawn over existing pixels, in which case everything is a glaze.
    pub is_overlay: bool,
}

impl Plan {
    /// Lists the items of `scene`, and shows each command to `damage` if there is one.
    pub fn gather(&mut self, scene: Scene, stencils: &mut Stencils, mut damage: Option<&mut Damage>) {
        let Scene { buffer, atlas, shades, is_overlay } = scene;
        let (screen, has_map) = (buffer.screen(), buffer.light().is_some());
        self.items.clear();
        for (number, command) in buffer.commands.iter().enumerate() {
            let Some(drawable) = Drawable::new(command, buffer, atlas) else { continue };
            let shade = &shades.palettes[usize::from(command.palette)];
            let in_planes = usize::from(command.palette) < PLANE_PALETTES;
            let is_glaze = is_overlay || !in_planes || command.opacity != 255 || drawable.blend != Blend::Normal;
            let palette = if in_planes { command.palette as u8 } else { 0 };
            let mut item = Item {
                pixels: solid_row(command.color),
                masks: 0,
                bounds: drawable.bounds,
                corner: [0; 2],
                command: number as u32,
                stride: 0,
                relight: Relight::new(command.level, palette, command.has(flag::LIGHT_MAP), has_map),
                path: if command.kind == kind::RECT { Path::Rect } else { Path::Spans },
                is_glaze,
                is_soft: false,
            };
            let Some(image) = &drawable.image else {
                let is_soft = shade.soft.contains(command.color);
                self.items.push(Item { is_soft, is_glaze: is_glaze || is_soft, ..item });
                if let Some(damage) = &mut damage {
                    damage.see(&drawable, shade.changed.contains(command.color));
                }
                continue;
            };
            let stencil = stencils.get(&drawable, image, shade);
            if let Some(damage) = &mut damage {
                damage.see(&drawable, shade.changed.meets(&stencil.uses));
            }
            (item.pixels, item.stride) = (stencil.pixels, stencil.width);
            if command.kind == kind::WARP {
                let (path, is_soft) =
                    (if stencil.uses.contains(0) { Path::Exact } else { Path::Warp }, stencil.soft.is_some());
                self.items.push(Item { path, is_soft, is_glaze: is_glaze || is_soft, ..item });
                continue;
            }
            let [left, top, right, bottom] = drawable.extent();
            let [x, y] = command.origin.map(i32::from);
            item.corner = [x + left, y + top];
            if let Some(masks) = stencil.soft {
                self.items.push(Item { masks, path: Path::Stencil, is_glaze: true, is_soft: true, ..item });
            }
            if let Some(masks) = stencil.solid {
                let is_whole = item.bounds == screen.intersect(Bounds::new(x + left, y + top, x + right, y + bottom));
                let is_simple = is_whole && !is_glaze && !command.has(flag::CORNERS | flag::DEPTH_TEST);
                self.items.push(Item { masks, path: if is_simple { Path::Sprite } else { Path::Stencil }, ..item });
            }
        }
    }

    /// Files the items under their bands, leaving out those that touch nothing to be redrawn.
    pub fn bin(&mut self, screen: Bounds, damage: &Damage) {
        let bands = (screen.bottom as usize).div_ceil(BAND_HEIGHT);
        self.bins.resize_with(bands.max(self.bins.len()), Vec::new);
        self.bins.iter_mut().for_each(Vec::clear);
        for (number, item) in self.items.iter().enumerate() {
            if damage.may_touch(item.bounds) {
                let (first, last) =
                    (item.bounds.top as usize / BAND_HEIGHT, (item.bounds.bottom - 1) as usize / BAND_HEIGHT);
                self.bins[first..=last].iter_mut().for_each(|bin| bin.push(number as u32));
            }
        }
    }
}
