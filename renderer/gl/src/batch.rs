//! Turns commands into instances and records, in the layout that the shaders read.

use crate::cover::Cover;
use crate::pages::Pages;
use crate::passes::Passes;
use bytemuck::{Pod, Zeroable};
use rushlight_commands::Blend;
use rushlight_commands::raw::{Atlas, Bounds, CommandBuffer, Drawable, ImageView, IndexSet, flag, kind};
use std::ops::Range;

/// Each command has a depth of its own, and `quad.vert` has room for this many.
pub(crate) const DEPTHS: usize = 4_000_000;
/// A frame is crowded if its commands would cover it this many times.
const CROWDED: u64 = 8;

/// The bits of [`Instance::style`] above its level, which takes five. `quad.vert` has the same.
mod style {
    pub const LIGHT_MAP: u32 = 1 << 5;
    /// Index 0 is a colour, not a hole.
    pub const SHAPE: u32 = 1 << 6;
    /// `address` is that of a record.
    pub const RECORD: u32 = 1 << 7;
    pub const OPACITY_SHIFT: u32 = 8;
    pub const BLEND_SHIFT: u32 = 16;
    /// Two bits hold one more than the step in the pages for a pixel to the right: -1, 0 or 1.
    pub const ACROSS_SHIFT: u32 = 18;
}

/// One quad.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Instance {
    bounds: Bounds,
    /// The command's number, which gives its depth.
    number: u32,
    /// Where in the pages the screen's top left would be, if the image reached that far.
    address: i32,
    /// The step in the pages for a pixel down.
    down: i16,
    palette: u16,
    style: u32,
}

/// Which shader draws a quad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shader {
    /// Opaque, unscaled sprites at one level: two fetches for a pixel.
    Sprite,
    /// Those lit by the map too, and rectangles.
    Lit,
    /// Any opaque command.
    Any,
    /// What `Lit` draws, translucent.
    LitBlended,
    AnyBlended,
}

/// Instances for one draw call.
pub(crate) struct Run {
    pub shader: Shader,
    pub subtracts: bool,
    pub instances: Range<usize>,
}

#[derive(Default)]
pub(crate) struct Batch {
    pub instances: Vec<Instance>,
    pub runs: Vec<Run>,
    /// What does not fit an instance. See `Record` in `quad.frag`.
    pub records: Vec<[i32; 4]>,
    others: Vec<Instance>,
    blended: Vec<Instance>,
    cover: Cover,
    passes: Passes,
}

/// Whether so much of the frame is hidden that finding it on the CPU pays. A sample of the commands is enough to tell.
fn is_crowded(buffer: &CommandBuffer) -> bool {
    let (screen, step) = (buffer.screen(), buffer.commands.len() / 512 + 1);
    let area = |bounds: Bounds| {
        let [left, top, right, bottom] = bounds.intersect(screen).edges();
        (right - left).max(0) as u64 * (bottom - top).max(0) as u64
    };
    let drawn: u64 = buffer.commands.iter().rev().step_by(step).map(|command| area(command.bounds)).sum();
    drawn * step as u64 >= CROWDED * area(screen)
}

impl Batch {
    /// Lays out the commands of `buffer`, adding their images to `pages`.
    pub fn fill(&mut self, buffer: &CommandBuffer, atlas: Atlas, soft: &[IndexSet], pages: &mut Pages) {
        self.instances.clear();
        self.others.clear();
        self.blended.clear();
        self.records.clear();
        let (has_map, is_crowded) = (buffer.light().is_some(), is_crowded(buffer));
        if is_crowded {
            self.cover.reset(buffer.screen());
        }
        for (number, command) in buffer.commands.iter().enumerate().rev() {
            let Some(drawable) = Drawable::new(command, buffer, atlas) else { continue };
            let soft = &soft[usize::from(command.palette)];
            let is_simple = command.kind <= kind::SPRITE
                && command.remap == 0
                && !command.has(flag::SOLID | flag::OUTLINE | flag::CORNERS | flag::DEPTH_TEST);
            let mut is_blended = command.opacity != 255 || drawable.blend != Blend::Normal;
            is_blended |= (drawable.image.is_none() || command.has(flag::SOLID)) && soft.contains(command.color);
            let (mut bounds, mut address, mut across, mut down) = (drawable.bounds, i32::from(command.color), 0, 0);
            let mut is_taken = false;
            if let Some(image) = &drawable.image {
                let entry = pages.image(image);
                is_blended |= soft.meets(&entry.uses);
                (address, across, down) = (entry.address as i32, 1, image.width);
                is_taken = is_crowded && is_simple && !is_blended;
                if is_taken {
                    let mask = entry.mask(image, [command.has(flag::FLIP_X), command.has(flag::FLIP_Y)]);
                    bounds = self.cover.take(bounds, mask, command.origin);
                }
            }
            if bounds.is_empty() || is_crowded && !is_taken && self.cover.hides(bounds) {
                continue;
            }
            let mut style = u32::from(command.level)
                | u32::from(command.opacity) << style::OPACITY_SHIFT
                | u32::from(command.blend) << style::BLEND_SHIFT;
            style |= if command.has(flag::LIGHT_MAP) && has_map { style::LIGHT_MAP } else { 0 };
            if !is_simple {
                is_blended |= command.has(flag::OUTLINE) && soft.contains(command.outline);
                is_blended |= drawable.remap.is_some_and(|table| soft.meets(&pages.remap(table).uses));
                address = self.record(&drawable, address, pages);
                style |= style::RECORD;
            } else if let Some(image) = &drawable.image {
                let [mut x, mut y] = command.origin.map(i32::from);
                if command.has(flag::FLIP_X) {
                    (x, across) = (x + image.width - 1, -across);
                }
                if command.has(flag::FLIP_Y) {
                    (y, down) = (y + image.height - 1, -down);
                }
                address = address.wrapping_sub(across * x + down * y);
            } else {
                style |= style::SHAPE;
            }
            style |= ((across + 1) as u32) << style::ACROSS_SHIFT;
            let list = match (is_blended, is_simple) {
                (true, _) => &mut self.blended,
                (false, false) => &mut self.others,
                (false, true) => &mut self.instances,
            };
            let (number, down) = (number as u32, down as i16);
            list.push(Instance { bounds, number, address, down, palette: command.palette, style });
        }
        self.divide(buffer.screen());
    }

    /// Appends the record of `drawable`, whose image is at `address`, and returns where it is.
    fn record(&mut self, drawable: &Drawable, address: i32, pages: &mut Pages) -> i32 {
        let (command, detail, start) = (drawable.command, drawable.detail, self.records.len() as i32);
        let pair = |[low, high]: [i16; 2]| i32::from(high) << 16 | i32::from(low as u16);
        let size = |image: Option<ImageView>| image.map_or(0, |image| image.height << 16 | image.width);
        let remap = drawable.remap.map_or(0, |table| pages.remap(table).address as i32);
        let depths = drawable.depths.map_or(0, |depths| pages.image(&depths).address as i32);
        let [a, b, c, d, e, f] = detail.geometry;
        let Bounds { left, top, right, bottom } = detail.source;
        self.records.extend([
            [
                i32::from_le_bytes([command.kind, command.flags, command.color, command.outline]),
                pair(command.origin),
                address,
                size(drawable.image),
            ],
            if command.kind == kind::POLYGON { [start + 6, b, 0, 0] } else { [a, b, c, d] },
            [e, f, pair([left, top]), pair([right, bottom])],
            detail.corners,
            [depths, size(drawable.depths), pair(detail.depth_origin), detail.depth.min(0xffff) as i32],
            [remap, 0, 0, 0],
        ]);
        self.records.extend_from_slice(bytemuck::cast_slice(drawable.edges));
        start
    }

    /// Joins the lists and cuts them into draw calls. Depth keeps opaque quads in order, so all of a kind go together.
    fn divide(&mut self, screen: Bounds) {
        let has = |instances: &[Instance], bits: u32| {
            instances.iter().fold(0, |all, instance| all | instance.style) & bits != 0
        };
        self.runs.clear();
        // A clear is behind all else, and need not make the sprites use a slower shader.
        let shapes = self.instances.iter().rev().take_while(|instance| instance.style & style::SHAPE != 0).count();
        let sprites = self.instances.len() - shapes;
        let shader =
            if has(&self.instances[..sprites], style::LIGHT_MAP | style::SHAPE) { Shader::Lit } else { Shader::Sprite };
        let opaque = self.instances.len();
        self.instances.extend_from_slice(&self.others);
        let runs = [(shader, 0..sprites), (Shader::Any, opaque..self.instances.len()), (Shader::Lit, sprites..opaque)];
        self.runs.extend(runs.into_iter().filter(|run| !run.1.is_empty()).map(|(shader, instances)| Run {
            shader,
            subtracts: false,
            instances,
        }));

        self.blended.reverse();
        let subtracts = |instance: &Instance| instance.style >> style::BLEND_SHIFT & 3 == Blend::Darken as u32;
        if self.blended.chunk_by(|a, b| subtracts(a) == subtracts(b)).nth(2).is_some() {
            self.passes.gather(&mut self.blended, screen, |instance| (instance.bounds, subtracts(instance)));
        }
        for run in self.blended.chunk_by(|a, b| subtracts(a) == subtracts(b)) {
            let shader = if has(run, style::RECORD) { Shader::AnyBlended } else { Shader::LitBlended };
            let instances = self.instances.len()..self.instances.len() + run.len();
            self.runs.push(Run { shader, subtracts: subtracts(&run[0]), instances });
            self.instances.extend_from_slice(run);
        }
    }
}
