//! Turns a command buffer into work for the bands: all that is decided once for each command is decided here.

use crate::damage::Damage;
use crate::facets::Facets;
use crate::look::{Look, Path};
use crate::shades::Shades;
use crate::stencil::{Stencils, mask_pitch};
use crate::{BAND_HEIGHT, CELL_HEIGHT, CELL_WIDTH};
use rushlight_commands::raw::{Atlas, Bounds, Command, CommandBuffer, Drawable, FULL_LIGHT, flag, hash, kind};

/// Enough that the images of one frame seldom share a place.
const MEMOS: usize = 1_024;

/// A command, or the opaque or translucent half of one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Item {
    pub bounds: Bounds,
    /// The top left of its stencil on the screen.
    corner: [i16; 2],
    pub look: u32,
    /// Where its pixels are in the arena: the look's own, or a copy in colour.
    pub pixels: u32,
    pub level: u8,
    /// Whether those pixels are colours.
    pub is_colored: bool,
    /// [`Item::PLAIN`], [`Item::SOFT`] or 0.
    pub role: u8,
}

impl Item {
    /// An opaque stencil with no clip, depth or corner light: nearly every sprite of nearly every frame.
    pub const PLAIN: u8 = 1;
    /// It may show palette entries that have alpha.
    pub const SOFT: u8 = 2;

    /// Where a stencil with these `masks` meets a cell: the upper of two masks, how many rows they must move up, and
    /// how many pixels into the stencil the cell's top left is.
    #[inline(always)]
    pub fn in_cell(&self, look: &Look, masks: u32, column: usize, strip: usize) -> (usize, u32, i32) {
        let x = (column * CELL_WIDTH) as i32 - i32::from(self.corner[0]);
        let y = (strip * CELL_HEIGHT) as i32 - i32::from(self.corner[1]);
        let masks = masks.wrapping_add_signed(((y >> 3) + 1) * i32::from(mask_pitch(look.stride)) + x);
        (masks as usize, y as u32 & 7, y * i32::from(look.stride) + x)
    }
}

/// Finds the look of a sprite that differs from an earlier one only in its place and level.
#[derive(Clone, Copy, Default)]
struct Memo {
    key: [u64; 2],
    pass: u64,
    look: u32,
    pixels: u32,
    copies: Option<u32>,
    /// The role of its opaque half if it is not clipped, and whether it has each half.
    role: u8,
    has_solid: bool,
    has_soft: bool,
    is_recolored: bool,
    /// The stencil's edges around the command's origin.
    extent: Bounds,
    fingerprint: u64,
}

/// All of a command but its place, its level and its detail.
#[inline(always)]
fn key_of(command: &Command) -> [u64; 2] {
    let [_, _, _, image, _, tables, shape, light]: [u32; 8] = bytemuck::cast(*command);
    let light = light & !u32::from_ne_bytes([255, 0, 0, 0]);
    [u64::from(image) << 32 | u64::from(light), u64::from(shape) << 32 | u64::from(tables)]
}

/// Each edge of `edges` moved inside `limits`. Written lane by lane, which compiles to two vector instructions.
#[inline(always)]
fn clamp(edges: [i16; 4], limits: Bounds) -> [i16; 4] {
    let (low, high) = (
        [limits.left, limits.top, limits.left, limits.top],
        [limits.right, limits.bottom, limits.right, limits.bottom],
    );
    std::array::from_fn(|side| edges[side].max(low[side]).min(high[side]))
}

#[derive(Default)]
pub(crate) struct Plan {
    pub looks: Vec<Look>,
    pub facets: Facets,
    items: Vec<Item>,
    /// For each band, the items that touch it, back to front.
    pub bins: Vec<Vec<Item>>,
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
    pub fn gather(&mut self, scene: &Scene, stencils: &mut Stencils, mut damage: Option<&mut Damage>) {
        let screen = scene.buffer.screen();
        self.looks.clear();
        self.facets.clear();
        self.items.clear();
        self.memos.resize(MEMOS, Memo::default());
        self.pass += 1;
        for command in &scene.buffer.commands {
            let slot = (command.image as usize ^ (usize::from(command.flags) * MEMOS / 2)) % MEMOS;
            let (memo, key) = (&self.memos[slot], key_of(command));
            let differs = (memo.key[0] ^ key[0]) | (memo.key[1] ^ key[1]) | (memo.pass ^ self.pass);
            let is_known = differs | u64::from(command.detail | u32::from(command.level & !FULL_LIGHT)) == 0;
            if !is_known && !self.study(scene, command, slot, stencils, damage.as_deref_mut()) {
                continue;
            }
            let memo = &self.memos[slot];
            let extent: [i16; 4] = bytemuck::cast(memo.extent);
            let edges: [i16; 4] = std::array::from_fn(|side| extent[side].saturating_add(command.origin[side % 2]));
            let whole: Bounds = bytemuck::cast(clamp(edges, screen));
            let mut item = Item {
                bounds: whole,
                corner: [edges[0], edges[1]],
                look: memo.look,
                pixels: memo.pixels,
                is_colored: false,
                level: command.level,
                role: memo.role,
            };
            if bytemuck::cast::<_, u64>(whole) != bytemuck::cast(command.bounds) {
                item.bounds = whole.intersect(command.bounds);
                item.role = if item.bounds == whole { item.role } else { 0 };
            }
            if item.bounds.is_empty() {
                continue;
            }
            if let Some(damage) = &mut damage {
                let place = u64::from(bytemuck::cast::<_, u32>(command.origin)) << 8 | u64::from(command.level);
                damage.see(hash::mix(memo.fingerprint, place), item.bounds, memo.is_recolored);
            }
            if let Some(pixels) =
                memo.copies.and_then(|set| stencils.copy(set, command.level, scene.shades, command.palette))
            {
                (item.pixels, item.is_colored) = (pixels, true);
            }
            if memo.has_solid {
                self.items.push(item);
            }
            if memo.has_soft {
                self.items.push(Item { role: Item::SOFT, ..item });
            }
        }
    }

    /// Checks a command that has no memo. Returns true after making one for a stencil, and lists anything else itself.
    #[inline(never)]
    fn study(
        &mut self,
        scene: &Scene,
        command: &Command,
        slot: usize,
        stencils: &mut Stencils,
        mut damage: Option<&mut Damage>,
    ) -> bool {
        let Some(drawable) = Drawable::new(command, scene.buffer, scene.atlas) else { return false };
        let number = scene.buffer.commands.element_offset(command).unwrap_or(0) as u32;
        let (mut look, index) = (Look::of(&drawable, number, scene, stencils), self.looks.len() as u32);
        if command.kind == kind::TRIANGLES {
            (look.path, look.pixels) = (Path::View, self.facets.add(&drawable, scene, damage.take()));
        }
        self.looks.push(look);
        if look.path != Path::Stencil {
            if let Some(damage) = damage {
                damage.see(drawable.fingerprint(), drawable.bounds, look.is_recolored);
            }
            let role = if look.soft != 0 { Item::SOFT } else { 0 };
            self.items.push(Item {
                bounds: drawable.bounds,
                corner: [0; 2],
                look: index,
                pixels: look.pixels,
                is_colored: false,
                level: command.level,
                role,
            });
            return false;
        }
        // These depend on the command's own place, so no other may share its look.
        let is_unique = command.detail != 0 || command.has(flag::CORNERS | flag::DEPTH_TEST);
        let placeless = Command { bounds: Bounds::default(), origin: [0; 2], level: 0, ..*command };
        self.memos[slot] = Memo {
            key: key_of(command),
            pass: if is_unique { 0 } else { self.pass },
            look: index,
            pixels: look.pixels,
            copies: look.copies,
            role: if is_unique || look.is_glaze { 0 } else { Item::PLAIN },
            has_solid: look.solid != 0,
            has_soft: look.soft != 0,
            is_recolored: look.is_recolored,
            extent: Bounds::from_edges(drawable.extent()),
            fingerprint: damage.map_or(0, |_| Drawable { command: &placeless, ..drawable }.fingerprint()),
        };
        true
    }

    /// Files the items under their bands, leaving out those that touch nothing to be redrawn.
    pub fn bin(&mut self, screen: Bounds, damage: &Damage) {
        let bands = (screen.bottom as usize).div_ceil(BAND_HEIGHT);
        self.bins.resize_with(bands.max(self.bins.len()), Vec::new);
        self.bins.iter_mut().for_each(Vec::clear);
        for item in self.items.iter().filter(|item| damage.may_touch(item.bounds)) {
            let [first, last] =
                [item.bounds.top, item.bounds.bottom - 1].map(|row| usize::from(row as u16) / BAND_HEIGHT);
            self.bins[first..last + 1].iter_mut().for_each(|bin| bin.push(*item));
        }
    }
}
