//! Turns commands into instances and records, and cuts them into draw calls.

use crate::cover::{self, Cover};
use crate::instance::{Instance, Run, Shader, style};
use crate::pages::Pages;
use crate::passes::Passes;
use rushlight_commands::Blend;
use rushlight_commands::raw::{
    Atlas, Bounds, Command, CommandBuffer, Drawable, FULL_LIGHT, ImageView, IndexSet, flag, kind,
};
use std::ops::Range;

#[derive(Default)]
pub(crate) struct Batch {
    pub instances: Vec<Instance>,
    pub runs: Vec<Run>,
    /// What does not fit an instance. See `Record` in `quad.frag`.
    pub records: Vec<[i32; 4]>,
    others: Vec<Instance>,
    blended: Vec<Instance>,
    cover: Cover,
    /// See [`cover::stride`].
    stride: Option<usize>,
    /// By their place in the atlas.
    known: Vec<Option<Known>>,
    passes: Passes,
    /// The number of the hindmost command.
    first: usize,
}

/// An image that this frame has already checked, and found opaque in a palette.
#[derive(Clone, Copy)]
struct Known {
    address: i32,
    size: [i16; 2],
    palette: u16,
}

/// Whether `command` is the commonest kind of sprite, for which an image that is [`Known`] leaves nothing to check.
#[inline]
fn is_plain(command: &Command) -> bool {
    let extras =
        command.detail | u32::from(command.remap) | u32::from(command.flags & !flag::LIGHT_MAP | command.blend);
    command.kind == kind::SPRITE && extras == 0 && command.opacity == 255 && command.level <= FULL_LIGHT
}

/// Whether any of `instances` has any of these `bits` of style.
fn has(instances: &[Instance], bits: u32) -> bool {
    instances.iter().fold(0, |all, instance| all | instance.style) & bits != 0
}

impl Batch {
    /// Starts on some `commands` of `buffer`.
    pub fn begin(&mut self, buffer: &CommandBuffer, commands: Range<usize>, atlas: Atlas, is_software: bool) {
        self.first = commands.start;
        self.blended.clear();
        self.records.clear();
        self.known.clear();
        self.known.resize(atlas.images.len(), None);
        self.stride = if is_software { cover::stride(&buffer.commands[commands], buffer.screen()) } else { None };
        if self.stride.is_some() {
            self.cover.reset(buffer.screen());
        }
    }

    /// Lays out a `part` of the commands, adding their images to `pages`. Parts come front to back, and all translucent
    /// quads wait for the last.
    pub fn fill(
        &mut self,
        buffer: &CommandBuffer,
        part: Range<usize>,
        atlas: Atlas,
        soft: &[IndexSet],
        pages: &mut Pages,
    ) {
        self.instances.clear();
        self.others.clear();
        let (screen, has_map, is_crowded) = (buffer.screen(), buffer.light().is_some(), self.stride.is_some());
        let mut until_taking = 1;
        for (number, command) in part.clone().zip(&buffer.commands[part.clone()]).rev() {
            until_taking -= 1;
            let takes = until_taking == 0;
            if takes {
                until_taking = self.stride.unwrap_or(usize::MAX);
            }
            let mut style = u32::from(command.level)
                | u32::from(command.opacity) << style::OPACITY_SHIFT
                | u32::from(command.blend) << style::BLEND_SHIFT;
            style |= if command.has(flag::LIGHT_MAP) && has_map { style::LIGHT_MAP } else { 0 };
            if let Some(&Some(Known { address, size: [width, height], palette })) =
                self.known.get(command.image as usize)
                && !takes
                && palette == command.palette
                && is_plain(command)
            {
                let [x, y] = command.origin;
                let image =
                    Bounds { left: x, top: y, right: x.saturating_add(width), bottom: y.saturating_add(height) };
                let mut bounds = command.bounds.intersect(screen).intersect(image);
                if is_crowded && !bounds.is_empty() {
                    bounds = self.cover.trim(bounds);
                }
                if !bounds.is_empty() {
                    let address = address.wrapping_sub(i32::from(x) + i32::from(width) * i32::from(y));
                    let (number, style) = (number as u32, style | 2 << style::ACROSS_SHIFT);
                    self.instances.push(Instance { bounds, number, address, down: width, palette, style });
                }
                continue;
            }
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
                if !is_blended && let Some(known) = self.known.get_mut(command.image as usize) {
                    let size = [image.width as i16, image.height as i16];
                    *known = Some(Known { address, size, palette: command.palette });
                }
                is_taken = is_crowded && takes && is_simple && !is_blended;
                if is_taken {
                    let mask = entry.mask(image, [command.has(flag::FLIP_X), command.has(flag::FLIP_Y)]);
                    bounds = self.cover.take(bounds, mask, command.origin);
                }
            }
            if is_crowded && !is_taken {
                bounds = self.cover.trim(bounds);
            }
            if bounds.is_empty() {
                continue;
            }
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
        self.divide_opaque();
        if part.start == self.first {
            self.divide_blended(screen);
        }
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
    fn divide_opaque(&mut self) {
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
    }

    /// Appends the translucent quads, back to front.
    fn divide_blended(&mut self, screen: Bounds) {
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
