//! The render group: what a game draws into. It turns calls in world coordinates into a sorted command buffer.

mod brush;
mod camera;
mod flatten;
mod font;
mod framebuffer;
mod insight;
mod layer;
mod light;
mod occluder;
mod order;
mod palette;
mod panel;
mod picture;
mod place;
mod problems;
mod queue;
mod shape;
mod sheet;
mod slots;
mod sprite;
mod store;
mod style;
mod surface;
mod text;
mod tiles;
mod view;
mod wrap;

pub use framebuffer::Framebuffer;
pub use insight::{CommandInsight, Insight, MeshInsight, SpriteInsight};
pub use layer::Layer;
pub use light::Light;
pub use palette::{PaletteEdit, PaletteId};
pub use panel::Panel;
pub use queue::MAX_COMMANDS;
pub use shape::Shape;
pub use sprite::Sprite;
pub use store::GroupStore;
pub use style::Draw;
pub use surface::Surface;
pub use text::{Align, Text};
pub use tiles::TileGrid;
pub use view::{Billboard, MAX_TRIANGLES, Mesh, Perspective, PlacedMesh, View};
pub use wrap::Ruler;

use crate::art::{Art, MAX_SIDE};
use crate::geometry::{Bounds, Rect, Vec2};
use camera::Camera;
use problems::Caller;

/// Collects one frame's drawing. A game's `Frame` is one.
///
/// Positions are in the current [`Layer`]'s world, which is the screen until a layer has a camera. Colours are indices
/// into a palette. Each drawing call returns a [`Draw`] for options, and takes effect at the end of the statement:
///
/// ```
/// # use rushlight_commands::{*, raw::*};
/// # let mut store = GroupStore::default();
/// # let mut group = RenderGroup::new(&mut store, Art::default(), 320, 180);
/// group.layer(Layer::new(1).sort(Sort::Y).scroll((40, 0)));
/// group.sprite("hero", (100, 80)).frame(3).light(Light::Map);
/// group.rect((90, 40, 20, 3), 12).opacity(0.5);
/// ```
///
/// Where to look:
///
/// - Drawing: [`sprite`](Self::sprite), [`text`](Self::text), [`rect`](Self::rect), [`line`](Self::line),
///   [`circle`](Self::circle), [`polygon`](Self::polygon), [`panel`](Self::panel) and [`clear`](Self::clear).
/// - Scrolling and order: [`layer`](Self::layer), [`tiles`](Self::tiles) and [`push_clip`](Self::push_clip).
/// - Light: [`ambient`](Self::ambient), [`point_light`](Self::point_light) and [`dither`](Self::dither).
/// - Colour: [`nearest`](Self::nearest), [`palette`](Self::palette) and [`edit_palette`](Self::edit_palette).
/// - Pixels of your own: [`surface`](Self::surface) and [`framebuffer`](Self::framebuffer).
/// - Perspective: [`view`](Self::view), [`mesh`](Self::mesh) and [`billboard`](Self::billboard).
///
/// A call that cannot be drawn, with a NaN position for instance, is skipped and reported once.
pub struct RenderGroup<'a> {
    store: &'a mut GroupStore,
    art: Art<'a>,
    target: Target,
    frame: FrameState,
}

/// Where drawing goes now: the screen, or a surface.
struct Target {
    area: Bounds,
    clip: Bounds,
    /// How many of the store's clips belong to the targets around this one.
    outer_clips: usize,
    layer: Layer,
    camera: Camera,
    /// The layer's, or 0 if it cannot be drawn.
    opacity: u8,
    /// The framebuffer's place among the made images, once the game has asked for it.
    framebuffer: Option<usize>,
    occluder: Option<occluder::Occluder>,
    aggregate: Option<order::Aggregate>,
    viewing: view::Viewing,
    is_surface: bool,
    /// Whether an [`Insight`] is kept. A surface never has one.
    is_inspected: bool,
}

/// What is counted or set over a whole frame.
#[derive(Default)]
struct FrameState {
    commands: usize,
    tags: u32,
    light: light::Settings,
}

impl Target {
    fn new(width: u32, height: u32, outer_clips: usize, is_surface: bool) -> Self {
        let area = Bounds::new(0, 0, width.min(MAX_SIDE) as i32, height.min(MAX_SIDE) as i32);
        let (layer, camera) = (Layer::new(0), Camera::SCREEN);
        Self {
            area,
            clip: area,
            outer_clips,
            layer,
            camera,
            opacity: 255,
            framebuffer: None,
            occluder: None,
            aggregate: None,
            viewing: view::Viewing::default(),
            is_surface,
            is_inspected: false,
        }
    }
}

impl<'a> RenderGroup<'a> {
    /// Starts a frame of `width` by `height` pixels. Only the engine does this, so like `raw` it may change.
    #[doc(hidden)]
    pub fn new(store: &'a mut GroupStore, art: Art<'a>, width: u32, height: u32) -> Self {
        let target = Target { is_inspected: store.inspector.is_some(), ..Target::new(width, height, 0, false) };
        store.begin(target.area, &art);
        Self { store, art, target, frame: FrameState::default() }
    }

    /// Sorts the frame and leaves it in the store. Only the engine does this, so like `raw` it may change.
    #[doc(hidden)]
    pub fn finish(mut self) {
        let mut commands = std::mem::take(&mut self.store.buffer.commands);
        let mut sources = std::mem::take(&mut self.store.buffer.sources);
        self.close_target(&mut commands, &mut sources);
        self.finish_light();
        let buffer = &mut self.store.buffer;
        (buffer.commands, buffer.sources) = (commands, sources);
        self.store.palettes.resolve(&mut buffer.palettes);
    }

    /// The size of the screen, or of the surface being drawn.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.target.area.right.into(), self.target.area.bottom.into())
    }

    /// The part of the current layer's world that can be seen, within the clip.
    pub fn visible(&self) -> Rect {
        self.target.camera.unproject(self.target.clip)
    }

    /// Where `point` of the current layer's world is on the screen. Inside a surface there is no telling.
    ///
    /// For a point of a view in perspective, see [`world_to_screen`](Self::world_to_screen).
    pub fn to_screen(&self, point: impl Into<Vec2>) -> Option<Vec2> {
        (!self.target.is_surface).then(|| self.target.camera.project(point.into()))
    }

    /// The layer that drawing goes to now.
    pub fn current_layer(&self) -> Layer {
        self.target.layer
    }

    /// Sends what follows to `layer`, through its camera. A layer may be returned to any number of times.
    #[track_caller]
    pub fn layer(&mut self, layer: Layer) {
        let camera = Camera::of(&layer);
        if camera.is_none() {
            self.report(Caller::here(), "this layer's scroll or zoom is NaN, huge or not positive, so it is not drawn");
        }
        if layer.opacity.is_nan() {
            self.report(Caller::here(), "this layer's opacity is NaN, so it is not drawn");
        }
        (self.target.layer, self.target.camera) = (layer, camera.unwrap_or(Camera::SCREEN));
        self.target.opacity = camera.map_or(0, |_| layer::opacity_byte(layer.opacity));
        self.store.queue.select(layer.number, layer.sort);
        if self.target.is_inspected {
            self.note_camera();
        }
    }

    /// Confines drawing to `area` until the matching [`pop_clip`](Self::pop_clip). Clips nest.
    #[track_caller]
    pub fn push_clip(&mut self, area: impl Into<Rect>) {
        self.clip_to(area.into(), Caller::here());
    }

    fn clip_to(&mut self, area: Rect, caller: Caller) {
        self.store.clips.push((self.target.clip, caller));
        let edges = self.project(area, caller);
        self.target.clip = self.target.clip.intersect(edges.map_or(Bounds::default(), Bounds::from_edges));
    }

    /// Ends the innermost clip.
    #[track_caller]
    pub fn pop_clip(&mut self) {
        if self.store.clips.len() <= self.target.outer_clips {
            self.report(Caller::here(), "pop_clip has no push_clip to match; remove it");
        } else if let Some((outer, _)) = self.store.clips.pop() {
            self.target.clip = outer;
        }
    }

    /// The screen edges of `area`, or nothing, with a report, if it has none.
    fn project(&mut self, area: Rect, caller: Caller) -> Option<[i32; 4]> {
        let camera = self.target.camera;
        let corners = camera.pixel(area.min()).zip(camera.pixel(area.max()));
        if corners.is_none() {
            self.report(caller, problems::BAD_POSITION);
        }
        corners.map(|([left, top], [right, bottom])| [left, top, right, bottom])
    }
}
