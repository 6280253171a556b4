//! Cached surfaces: drawing that is done once and then used as a sprite.
//!
//! A surface is kept in square pieces, each known by a hash of the commands that touch it. When a surface changes,
//! the pieces that did not are found again, so only its animated parts are redrawn, uploaded or presented.

use super::flatten::{Flat, Flattener};
use super::problems::Caller;
use super::queue::Queue;
use super::sprite::{Source, Sprite};
use super::style::Draw;
use super::{FrameState, RenderGroup, Target};
use crate::command::{Command, kind};
use crate::drawable::Drawable;
use crate::geometry::{Bounds, Vec2};
use crate::hash::{self, QuickHasher, QuickMap};
use std::hash::{Hash, Hasher};
use std::mem::{replace, take};

/// The side of a piece. Smaller ones follow changes more closely but cost more commands.
pub(super) const PIECE: i32 = 128;
/// The longest side of a surface.
const MAX_SURFACE: f32 = 8_192.0;
/// A surface is forgotten after this many frames without use.
const LIFETIME: u64 = 256;
/// The id of a piece that has nothing in it.
const BLANK: u64 = 0;

/// A cached picture, for [`RenderGroup::draw_surface`]. It is good in the frame that asked for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surface {
    key: u64,
    frame: u64,
}

#[derive(Default)]
pub(super) struct Surfaces {
    by_key: QuickMap<u64, Cached>,
    spare_queues: Vec<Queue>,
}

struct Cached {
    size: [i32; 2],
    /// Among the pack's palettes.
    palette: u32,
    /// The pictures of each piece's indices and depths, row by row.
    pieces: Vec<[u64; 2]>,
    used_in: u64,
}

impl Surfaces {
    pub fn begin(&mut self, frame: u64) {
        if frame.is_multiple_of(LIFETIME) {
            self.by_key.retain(|_, cached| cached.used_in + LIFETIME >= frame);
        }
    }

    /// The picture of the depths of one piece of `surface`, unless that is off its edge.
    pub fn depths(&self, surface: Surface, column: i32, row: i32) -> Option<u64> {
        let cached = self.by_key.get(&surface.key).filter(|cached| (0..cached.columns()).contains(&column))?;
        cached.pieces.get(usize::try_from(row * cached.columns() + column).ok()?).map(|&[_, depths]| depths)
    }
}

impl Cached {
    fn columns(&self) -> i32 {
        (self.size[0] + PIECE - 1) / PIECE
    }

    fn edges(&self, piece: usize) -> [i32; 4] {
        let (left, top) = (piece as i32 % self.columns() * PIECE, piece as i32 / self.columns() * PIECE);
        [left, top, (left + PIECE).min(self.size[0]), (top + PIECE).min(self.size[1])]
    }

    /// The pieces that `edges`, which lie on the surface, touch.
    fn touched(&self, [left, top, right, bottom]: [i32; 4]) -> impl Iterator<Item = usize> + use<> {
        let columns = self.columns();
        let across = left / PIECE..=(right - 1) / PIECE;
        (top / PIECE..=(bottom - 1) / PIECE)
            .flat_map(move |row| across.clone().map(move |column| (row * columns + column) as usize))
    }
}

impl<'a> RenderGroup<'a> {
    /// Returns a surface of `size` pixels, at most 8,192 a side, calling `draw` to fill it only if it is not cached.
    ///
    /// `key` must hold all that the drawing depends on besides the assets: a gauge's value, say, or the frame of the
    /// ground's animation. A surface holds indices of its first sprite's palette, so it cycles and is lit like any
    /// sprite. Whatever is shaded, translucent or from another palette inside it becomes the nearest colour.
    /// Lights and palette edits do not reach into `draw` or out of it.
    ///
    /// Each line of code that calls this has keys of its own, so two calls may both use `()`.
    #[track_caller]
    pub fn surface(&mut self, key: impl Hash, size: impl Into<Vec2>, draw: impl FnOnce(&mut Self)) -> Surface {
        let caller = Caller::here();
        let mut hasher = QuickHasher::default();
        (key, caller.0).hash(&mut hasher);
        let mut draw = Some(draw);
        self.find_or_draw(hasher.finish(), size.into(), caller, &mut |group| draw.take().map_or((), |draw| draw(group)))
    }

    /// Draws `surface` like a sprite whose anchor is its top left.
    #[track_caller]
    pub fn draw_surface(&mut self, surface: Surface, position: impl Into<Vec2>) -> Draw<'_, 'a, Sprite> {
        Draw::new(self, Sprite::new(Source::Surface(surface), position.into()))
    }

    fn find_or_draw(&mut self, key: u64, size: Vec2, caller: Caller, draw: &mut dyn FnMut(&mut Self)) -> Surface {
        let is_sane = [size.x, size.y].iter().all(|side| (0.0..=MAX_SURFACE).contains(side));
        if !is_sane {
            self.report(caller, "a surface's sides must be from 0 to 8192 pixels, so this one is left empty");
        }
        let size = if is_sane { [size.x, size.y].map(|side| libm::ceilf(side) as i32) } else { [0; 2] };
        let facts = [self.art.id, size[0] as u64, size[1] as u64, self.frame.light.is_dithered.into()];
        let store = &mut *self.store;
        let surface = Surface { key: facts.into_iter().fold(key, hash::mix), frame: store.pictures.frame };
        if let Some(cached) = store.surfaces.by_key.get_mut(&surface.key) {
            cached.used_in = surface.frame;
            if cached.pieces.as_flattened().iter().all(|&id| id == BLANK || store.pictures.keep(id)) {
                return surface;
            }
        }

        let mut queue = store.surfaces.spare_queues.pop().unwrap_or_default();
        queue.begin();
        let outer_queue = replace(&mut store.queue, queue);
        let outer_target =
            replace(&mut self.target, Target::new(size[0] as u32, size[1] as u32, store.clips.len(), true));
        let cached = self.apart_from_frame(|group| {
            draw(group);
            let mut commands = Vec::new();
            group.close_target(&mut commands, &mut Vec::new());
            group.flatten(&commands, size)
        });
        self.target = outer_target;
        let queue = replace(&mut self.store.queue, outer_queue);
        self.store.surfaces.spare_queues.push(queue);
        self.store.surfaces.by_key.insert(surface.key, cached);
        surface
    }

    /// A frame must look the same whichever frame drew its surfaces. So `work` sees nothing of what this frame has
    /// lit, written or used up, and leaves no trace in it.
    fn apart_from_frame(&mut self, work: impl FnOnce(&mut Self) -> Cached) -> Cached {
        let inner = FrameState { commands: 0, tags: self.frame.tags, light: self.frame.light.for_surface() };
        let frame = replace(&mut self.frame, inner);
        let palettes = self.store.palettes.clone();
        self.store.palettes.undo_writes(&self.art);
        let buffer = &mut self.store.buffer;
        let parts =
            (take(&mut buffer.light_map), take(&mut buffer.remaps), take(&mut buffer.details), take(&mut buffer.edges));
        let cached = work(self);
        let buffer = &mut self.store.buffer;
        (buffer.light_map, buffer.remaps, buffer.details, buffer.edges) = parts;
        (self.frame, self.store.palettes) = (frame, palettes);
        cached
    }

    /// Makes the pictures of those pieces that are not known already.
    fn flatten(&mut self, commands: &[Command], size: [i32; 2]) -> Cached {
        let store = &mut *self.store;
        store.palettes.resolve(&mut store.buffer.palettes);
        let plain: Vec<_> =
            (0..store.buffer.palettes.len()).map(|slot| store.palettes.plain(slot as u16, &self.art)).collect();
        // Only the pack's palettes outlast the frame.
        let mut lasting = commands.iter().filter(|command| plain[usize::from(command.palette)].1.is_some());
        let is_art = |command: &&Command| {
            matches!(command.kind, kind::SPRITE | kind::WARP) && command.image & Command::MADE == 0
        };
        let own = usize::from(lasting.clone().find(is_art).or(lasting.next()).map_or(0, |command| command.palette));
        let palettes: Vec<_> = plain.iter().map(|(palette, _)| *palette).collect();
        let palette_ids: Vec<u64> =
            palettes.iter().map(|palette| hash::bytes(0, bytemuck::bytes_of(palette))).collect();

        let mut cached =
            Cached { size, palette: plain[own].1.unwrap_or(0), pieces: Vec::new(), used_in: store.pictures.frame };
        let mut lists: Vec<Vec<Drawable>> =
            vec![Vec::new(); (cached.columns() * ((size[1] + PIECE - 1) / PIECE)) as usize];
        for command in commands {
            if let Some(drawable) = Drawable::within(self.target.area, command, &store.buffer, self.art.atlas) {
                cached.touched(drawable.bounds.edges()).for_each(|piece| lists[piece].push(drawable));
            }
        }
        let mut flattener = Flattener::new(&palettes, own);
        for (piece, list) in lists.iter().enumerate() {
            let area = Bounds::from_edges(cached.edges(piece));
            let id = list.iter().fold(hash::mix(palette_ids[own], bytemuck::cast(area)), |id, drawable| {
                hash::mix(hash::mix(id, drawable.fingerprint()), palette_ids[usize::from(drawable.command.palette)])
            });
            let has_depth = list.iter().any(|drawable| drawable.detail.depth != 0);
            let ids = [if list.is_empty() { BLANK } else { id }, if has_depth { hash::mix(id, 1) } else { BLANK }];
            if !ids.iter().all(|&id| id == BLANK || store.pictures.keep(id)) {
                let Flat { indices, depths } = flattener.draw(list, area);
                let [width, height] = [area.right - area.left, area.bottom - area.top].map(|side| side as u16);
                store.pictures.insert(ids[0], [width, height], indices);
                if has_depth {
                    store.pictures.insert(ids[1], [2 * width, height], depths.into_flattened());
                }
            }
            cached.pieces.push(ids);
        }
        cached
    }

    /// The edges and default palette of `surface`, or nothing, with a report, if it is stale.
    pub(super) fn surface_facts(&mut self, surface: Surface, caller: Caller) -> Option<([i32; 4], u32)> {
        let cached =
            self.store.surfaces.by_key.get(&surface.key).filter(|_| surface.frame == self.store.pictures.frame);
        let facts = cached.map(|cached| ([0, 0, cached.size[0], cached.size[1]], cached.palette));
        if facts.is_none() {
            self.report(caller, "this surface is from another frame, so it is not drawn; ask for it in each frame");
        }
        facts
    }

    /// The picture and edges of piece `number`, or nothing past the last. With `is_whole` there is only one.
    pub(super) fn surface_piece(&mut self, surface: Surface, number: usize, is_whole: bool) -> Option<(u64, [i32; 4])> {
        let cached = self.store.surfaces.by_key.get(&surface.key)?;
        let [id, _] = *cached.pieces.get(number)?;
        if !is_whole {
            return Some((id, cached.edges(number)));
        }
        if number > 0 {
            return None;
        }
        let pictures = &mut self.store.pictures;
        let id = hash::bytes(0, bytemuck::cast_slice(&cached.pieces))
            ^ hash::mix(cached.size[0] as u64, cached.size[1] as u64);
        if !pictures.keep(id) {
            let width = cached.size[0] as usize;
            let mut whole = vec![0; width * cached.size[1] as usize];
            for (piece, [piece_id, _]) in cached.pieces.iter().enumerate() {
                let [left, top, right, _] = cached.edges(piece).map(|edge| edge as usize);
                for (y, row) in pictures.pixels(*piece_id).chunks_exact(right - left).enumerate() {
                    whole[(top + y) * width..][left..right].copy_from_slice(row);
                }
            }
            pictures.insert(id, cached.size.map(|side| side as u16), whole);
        }
        Some((id, [0, 0, cached.size[0], cached.size[1]]))
    }
}
