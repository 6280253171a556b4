//! Turns a command buffer into work for the bands: all that is decided once for each command is decided here.

use crate::damage::Damage;
use crate::shades::{PLANE_PALETTES, Shades};
use crate::stencil::{Stencils, mask_pitch, solid_row};
use crate::{BAND_HEIGHT, CELL_HEIGHT, CELL_WIDTH};
use rushlight_commands::Blend;
use rushlight_commands::raw::{Atlas, Bounds, Command, CommandBuffer, Drawable, FULL_LIGHT, flag, hash, kind};

/// Enough that the images of one frame seldom share a place.
const MEMOS: usize = 1_024;

/// How a cell finds out which pixels an item has in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Path {
    /// An opaque stencil with no clip, depth or corner light: nearly every sprite of nearly every frame.
    #[default]
    Sprite,
    /// Any other stencil.
    Stencil,
    Rect,
    /// A circle, line or polygon.
    Spans,
    Warp,
    /// Pixel by pixel: for a warp that shows index 0, which the warp kernel would take for a hole, and for an image
    /// that there is no room to make a stencil of.
    Exact,
}

/// What an item does to the light plane, which starts as the light map, or as full light if there is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Lighting {
    /// Nothing, so only the index plane is painted.
    #[default]
    Kept,
    /// Sets it to [`Item::light`].
    Set,
    /// Takes away the level in [`Item::light`], and adds its palette.
    Dimmed,
}

impl Lighting {
    /// How to get `level` of `palette`, or the map's level dimmed as far, and the [`Item::light`] that goes with it.
    #[inline(always)]
    pub fn choose(level: u8, palette: u16, follows_map: bool, has_map: bool) -> (Self, u8) {
        let palette = (palette as u8) << 5;
        match (follows_map && has_map, level == FULL_LIGHT && palette == 0) {
            (true, true) => (Self::Kept, 0),
            (true, false) => (Self::Dimmed, palette | (FULL_LIGHT - level)),
            (false, is_full) => (if is_full && !has_map { Self::Kept } else { Self::Set }, palette | level),
        }
    }
}

/// A command, or the opaque or translucent half of one.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Item {
    /// Where its pixels and masks are in the stencils' arena. For a placed stencil, where they would be at the
    /// screen's top left if it reached that far.
    pub pixels: u32,
    masks: u32,
    pub bounds: Bounds,
    pub command: u32,
    /// The stencil's width, or 0 for a shape, whose one row is repeated.
    pub stride: u16,
    /// How many rows its masks must move up to meet the strips.
    pub shift: u8,
    /// A palette in the high three bits, and a level in the low five.
    pub light: u8,
    pub lighting: Lighting,
    pub path: Path,
    /// Whether it is blended over the resolved colours, rather than painted into the planes.
    pub is_glaze: bool,
    /// Whether it may show palette entries that have alpha.
    pub is_soft: bool,
}

impl Item {
    /// The item with the top left of its stencil put at (`x`, `y`).
    #[inline(always)]
    fn placed(self, x: i32, y: i32) -> Self {
        let pixels = self.pixels.wrapping_add_signed(-y * i32::from(self.stride) - x);
        let masks = self.masks.wrapping_add_signed(((-y >> 3) + 1) * i32::from(mask_pitch(self.stride)) - x);
        Self { pixels, masks, shift: -y as u8 & 7, ..self }
    }

    /// Where a placed stencil has the upper of the two masks that meet a cell, and the cell's top left pixel.
    #[inline(always)]
    pub fn in_cell(&self, column: usize, strip: usize) -> (usize, usize) {
        let (x, strip) = ((column * CELL_WIDTH) as u32, strip as u32);
        let masks = self.masks.wrapping_add(strip * u32::from(mask_pitch(self.stride)) + x);
        (masks as usize, self.pixels.wrapping_add(strip * CELL_HEIGHT as u32 * u32::from(self.stride) + x) as usize)
    }
}

/// What was worked out for a sprite, to be used for the next in this frame that differs only in place and level.
#[derive(Clone, Copy, Default)]
struct Memo {
    look: [u32; 5],
    pass: u64,
    /// Not yet placed. Its masks are the opaque ones, or 0.
    item: Item,
    soft_masks: u32,
    /// The stencil's edges around the command's origin.
    extent: Bounds,
    fingerprint: u64,
    is_recolored: bool,
}

/// All of a command but its place and level.
#[inline(always)]
fn look(command: &Command) -> [u32; 5] {
    let [_, _, _, image, detail, tables, shape, light] = bytemuck::cast(*command);
    [image, detail, tables, shape, light & !u32::from_ne_bytes([255, 0, 0, 0])]
}

#[derive(Default)]
pub(crate) struct Plan {
    pub items: Vec<Item>,
    /// For each band, the items that touch it, back to front.
    pub bins: Vec<Vec<u32>>,
    memos: Vec<Memo>,
    pass: u64,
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
        let (screen, has_map) = (scene.buffer.screen(), scene.buffer.light().is_some());
        self.items.clear();
        self.memos.resize(MEMOS, Memo::default());
        self.pass += 1;
        for (number, command) in (0..).zip(&scene.buffer.commands) {
            let slot = (command.image as usize ^ (usize::from(command.flags) * MEMOS / 2)) % MEMOS;
            let memo = &self.memos[slot];
            let is_known = memo.pass == self.pass && memo.look == look(command) && command.level <= FULL_LIGHT;
            if !is_known && !self.study(scene, number, slot, stencils, damage.as_deref_mut()) {
                continue;
            }
            let memo = &self.memos[slot];
            let ([x, y], [left, top, right, bottom]) = (command.origin.map(i32::from), memo.extent.edges());
            let (x, y, right, bottom) = (x + left, y + top, x + right, y + bottom);
            let whole = [x.max(0), y.max(0), right.min(screen.right.into()), bottom.min(screen.bottom.into())];
            let clip = command.bounds.edges();
            let edges = [whole[0].max(clip[0]), whole[1].max(clip[1]), whole[2].min(clip[2]), whole[3].min(clip[3])];
            if edges[0] >= edges[2] || edges[1] >= edges[3] {
                continue;
            }
            let bounds =
                Bounds { left: edges[0] as i16, top: edges[1] as i16, right: edges[2] as i16, bottom: edges[3] as i16 };
            if let Some(damage) = &mut damage {
                let place = u64::from(bytemuck::cast::<_, u32>(command.origin)) << 8 | u64::from(command.level);
                damage.see(hash::mix(memo.fingerprint, place), bounds, memo.is_recolored);
            }
            let (lighting, light) =
                Lighting::choose(command.level, command.palette, command.has(flag::LIGHT_MAP), has_map);
            let item = Item { bounds, command: number, lighting, light, ..memo.item };
            if memo.soft_masks != 0 {
                let soft = Item { masks: memo.soft_masks, path: Path::Stencil, is_glaze: true, is_soft: true, ..item };
                self.items.push(soft.placed(x, y));
            }
            if item.masks != 0 {
                self.items
                    .push(Item { path: if edges == whole { item.path } else { Path::Stencil }, ..item }.placed(x, y));
            }
        }
    }

    /// Checks a command that has no memo. Returns true after making one for a stencil. Anything else is dealt with here.
    #[inline(never)]
    fn study(
        &mut self,
        scene: Scene,
        number: u32,
        slot: usize,
        stencils: &mut Stencils,
        damage: Option<&mut Damage>,
    ) -> bool {
        let (buffer, command) = (scene.buffer, &scene.buffer.commands[number as usize]);
        let Some(drawable) = Drawable::new(command, buffer, scene.atlas) else { return false };
        let shade = &scene.shades.palettes[usize::from(command.palette)];
        let is_opaque = command.opacity == 255 && drawable.blend == Blend::Normal;
        let is_glaze = scene.is_overlay || !is_opaque || usize::from(command.palette) >= PLANE_PALETTES;
        let (lighting, light) =
            Lighting::choose(command.level, command.palette, command.has(flag::LIGHT_MAP), buffer.light().is_some());
        let mut item = Item { bounds: drawable.bounds, command: number, lighting, light, is_glaze, ..Item::default() };
        let mut is_recolored = true;
        match drawable.image.map(|image| stencils.get(&drawable, &image, shade)) {
            None => {
                item.path = if command.kind == kind::RECT { Path::Rect } else { Path::Spans };
                (item.pixels, item.is_soft) = (solid_row(command.color), shade.soft.contains(command.color));
                is_recolored = shade.changed.contains(command.color);
            }
            Some(None) => (item.path, item.is_soft) = (Path::Exact, true),
            Some(Some(stencil)) => {
                (item.pixels, item.stride, is_recolored) =
                    (stencil.pixels, stencil.width, shade.changed.meets(&stencil.uses));
                if command.kind == kind::SPRITE {
                    let is_plain = !is_glaze && !command.has(flag::CORNERS | flag::DEPTH_TEST);
                    let [left, top, right, bottom] = drawable.extent();
                    let placeless = Command { bounds: Bounds::default(), origin: [0; 2], level: 0, ..*command };
                    self.memos[slot] = Memo {
                        look: look(command),
                        pass: self.pass,
                        item: Item {
                            masks: stencil.solid,
                            path: if is_plain { Path::Sprite } else { Path::Stencil },
                            ..item
                        },
                        soft_masks: stencil.soft,
                        extent: Bounds::new(left, top, right, bottom),
                        fingerprint: damage.map_or(0, |_| Drawable { command: &placeless, ..drawable }.fingerprint()),
                        is_recolored,
                    };
                    return true;
                }
                (item.path, item.is_soft) =
                    (if stencil.uses.contains(0) { Path::Exact } else { Path::Warp }, stencil.soft != 0);
            }
        }
        if let Some(damage) = damage {
            damage.see(drawable.fingerprint(), drawable.bounds, is_recolored);
        }
        self.items.push(Item { is_glaze: is_glaze || item.is_soft, ..item });
        false
    }

    /// Files the items under their bands, leaving out those that touch nothing to be redrawn.
    pub fn bin(&mut self, screen: Bounds, damage: &Damage) {
        let bands = (screen.bottom as usize).div_ceil(BAND_HEIGHT);
        self.bins.resize_with(bands.max(self.bins.len()), Vec::new);
        self.bins.iter_mut().for_each(Vec::clear);
        for (number, item) in (0..).zip(&self.items) {
            if damage.may_touch(item.bounds) {
                let (first, last) =
                    (item.bounds.top as usize / BAND_HEIGHT, (item.bounds.bottom - 1) as usize / BAND_HEIGHT);
                self.bins[first..last + 1].iter_mut().for_each(|bin| bin.push(number));
            }
        }
    }
}
