//! What a debugger may ask about a frame: where each command came from, and why it sorted as it did.
//!
//! Nearly all of it is read off the layers as they are closed. Only a sprite's name must be noted as it is pushed,
//! since frames of several sheets can share one image.

use super::camera::Camera;
use super::view::Lens;
use super::{GroupStore, RenderGroup};
use crate::art::Sheet;
use crate::command::{Command, kind};
use crate::geometry::Vec2;
use crate::hash::QuickMap;
use crate::sort::{Rank, Sort, SortKey};
use crate::space::Vec3;
use serde::{Deserialize, Serialize};

/// The most edges given for a frame. A crowd can have millions, and no picture of them would be of use.
const MAX_EDGES: usize = 20_000;

/// The story of one frame's commands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Insight {
    /// One for each of the buffer's commands, in the same order.
    pub commands: Vec<CommandInsight>,
    /// Overlapping pairs in [`Sort::Graph`] layers: the number of the command in front, then of the one behind.
    /// There are at most 20,000.
    pub edges: Vec<[u32; 2]>,
    /// The edges that were ignored to break cycles.
    pub broken: Vec<[u32; 2]>,
    /// The meshes and billboards, in the order of their calls.
    #[serde(default)]
    pub meshes: Vec<MeshInsight>,
    /// For each of the buffer's triangles: which of the meshes it is from, and its number there.
    #[serde(default)]
    pub triangles: Vec<[u32; 2]>,
}

/// What is known of a mesh or a billboard.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MeshInsight {
    /// Its name, which may be empty.
    pub name: String,
    /// Nothing if it is one colour.
    pub texture: Option<SpriteInsight>,
}

/// What is known of a command besides its pixels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CommandInsight {
    /// Nothing for a shape, text or a surface.
    pub sprite: Option<SpriteInsight>,
    /// Its layer's number. The background of [`RenderGroup::clear`] is in `i32::MIN`.
    pub layer: i32,
    /// Its layer's order.
    pub sort: Sort,
    /// What it was sorted by. [`Sort::Submission`] needs no key.
    pub key: Option<SortKey>,
}

/// One frame of a named sprite.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SpriteInsight {
    /// The sprite's name.
    pub name: String,
    /// Its direction, after wrapping around.
    pub direction: u32,
    /// Its frame, after wrapping around.
    pub frame: u32,
}

#[derive(Default)]
pub(super) struct Inspector {
    pub insight: Insight,
    /// By the layer's place in the queue and the place of the sprite's first command in it: the sprite, and its image.
    sprites: QuickMap<(usize, usize), (SpriteInsight, u32)>,
    /// The first camera that each layer was given.
    cameras: QuickMap<i32, Camera>,
    /// That of the first view.
    lens: Option<Lens>,
}

/// A layer whose order is settled.
pub(super) struct Closed<'a> {
    pub place: usize,
    pub number: i32,
    pub sort: Sort,
    pub commands: &'a [Command],
    pub ranks: &'a [Rank],
}

impl Inspector {
    /// Adds a layer. `order` is empty in submission order, and `broken` is given if the graph sorted it.
    #[cold]
    pub fn add(&mut self, layer: Closed, order: &[u32], broken: Option<&[(u32, u32)]>) {
        let first = self.insight.commands.len();
        let mut numbers: Vec<u32> = (first..first + layer.commands.len()).map(|number| number as u32).collect();
        for (drawn, &pushed) in order.iter().enumerate() {
            numbers[pushed as usize] = (first + drawn) as u32;
        }
        self.insight.commands.resize(first + numbers.len(), CommandInsight::default());

        // One call may push several commands, or none if it is off the screen.
        let mut last = None;
        for (pushed, command) in layer.commands.iter().enumerate() {
            let has_image = matches!(command.kind, kind::SPRITE | kind::WARP);
            last = self.sprites.remove(&(layer.place, pushed)).or(last);
            last = last.filter(|&(_, image)| has_image && image == command.image);
            self.insight.commands[numbers[pushed] as usize] = CommandInsight {
                sprite: last.as_ref().map(|(sprite, _)| sprite.clone()),
                layer: layer.number,
                sort: layer.sort,
                key: layer.ranks.get(pushed).map(|rank| rank.key),
            };
        }
        if let Some(broken) = broken {
            let edges = broken.iter().map(|&(front, behind)| [front, behind].map(|pushed| numbers[pushed as usize]));
            self.insight.broken.extend(edges.take(MAX_EDGES));
            self.add_edges(&layer, &numbers);
        }
    }

    /// The sort stores no edges, so they are found again by a sweep from left to right.
    fn add_edges(&mut self, layer: &Closed, numbers: &[u32]) {
        let bounds = |pushed: usize| layer.commands[pushed].bounds;
        let mut sweep: Vec<usize> = (0..numbers.len()).collect();
        sweep.sort_by_key(|&pushed| bounds(pushed).left);
        for (at, &one) in sweep.iter().enumerate() {
            let near = sweep[at + 1..].iter().take_while(|&&other| bounds(other).left < bounds(one).right);
            for &other in near.filter(|&&other| !bounds(one).intersect(bounds(other)).is_empty()) {
                if self.insight.edges.len() == MAX_EDGES {
                    return;
                }
                let (earlier, later) = (one.min(other), one.max(other));
                let is_earlier_in_front = layer.ranks[earlier].is_in_front_of(&layer.ranks[later]);
                let edge = if is_earlier_in_front { [earlier, later] } else { [later, earlier] };
                self.insight.edges.push(edge.map(|pushed| numbers[pushed]));
            }
        }
    }
}

impl RenderGroup<'_> {
    /// Notes that the next commands, if there are any, show this frame of `sheet`.
    #[cold]
    pub(super) fn note_sprite(&mut self, sheet: &Sheet, direction: u32, frame: u32) {
        let Some(shown) = self.art.frame(sheet, direction, frame) else { return };
        let sprite = self.sprite_insight(sheet, direction, frame);
        if let Some(inspector) = &mut self.store.inspector {
            inspector.sprites.insert(self.store.queue.next_place(), (sprite, shown.image));
        }
    }

    /// Notes that the next triangles are of this mesh, and show this direction and frame of a sheet.
    #[cold]
    pub(super) fn note_mesh(&mut self, name: &str, texture: Option<(&Sheet, u32, u32)>) {
        let texture = texture.map(|(sheet, direction, frame)| self.sprite_insight(sheet, direction, frame));
        if let Some(inspector) = &mut self.store.inspector {
            inspector.insight.meshes.push(MeshInsight { name: name.into(), texture });
        }
    }

    /// The sheet must have frames.
    fn sprite_insight(&self, sheet: &Sheet, direction: u32, frame: u32) -> SpriteInsight {
        let name = self.art.text(sheet.name).into();
        SpriteInsight { name, direction: direction % sheet.directions, frame: frame % sheet.frames }
    }

    #[cold]
    pub(super) fn note_lens(&mut self, lens: Lens) {
        if let Some(inspector) = &mut self.store.inspector {
            inspector.lens.get_or_insert(lens);
        }
    }

    #[cold]
    pub(super) fn note_camera(&mut self) {
        if let Some(inspector) = &mut self.store.inspector {
            inspector.cameras.entry(self.target.layer.number).or_insert(self.target.camera);
        }
    }
}

impl GroupStore {
    /// Says whether the next frames are to keep an [`Insight`], which makes them slower.
    pub fn inspect(&mut self, is_wanted: bool) {
        self.inspector = is_wanted.then(Box::default);
    }

    /// The story of the last frame, if it was [inspected](Self::inspect).
    pub fn insight(&self) -> Option<&Insight> {
        self.inspector.as_ref().map(|inspector| &inspector.insight)
    }

    /// Where `point` of a layer's world was on the screen, in a frame that was [inspected](Self::inspect).
    pub fn to_screen(&self, layer: i32, point: Vec2) -> Vec2 {
        let camera = self.inspector.as_ref().and_then(|inspector| inspector.cameras.get(&layer));
        camera.map_or(point, |camera| camera.project(point))
    }

    /// The ends on the screen of what the first view saw of a line, in a frame that was [inspected](Self::inspect).
    pub fn line_to_screen(&self, ends: [Vec3; 2]) -> Option<[Vec2; 2]> {
        self.inspector.as_ref()?.lens?.show_line(ends)
    }
}
