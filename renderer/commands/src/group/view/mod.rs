//! Views in perspective. A view is one command, whose triangles share a depth buffer.

mod billboard;
mod clip;
mod coat;
mod mesh;
mod perspective;
mod texture;
mod triangles;

pub use billboard::Billboard;
pub use mesh::{Mesh, PlacedMesh};
pub(super) use perspective::Lens;
pub use perspective::Perspective;
pub use triangles::MAX_TRIANGLES;
pub(super) use triangles::Workbench;

use super::RenderGroup;
use super::problems::Caller;
use super::style::{Draw, Figure, Style};
use crate::command::{Command, Detail, FULL_LIGHT, kind};
use crate::geometry::{Rect, Vec2};
use crate::sort::SortKey;
use crate::space::Vec3;
use clip::Frustum;
use coat::Look;

/// What [`RenderGroup::view`] draws. It has only the options that every [`Draw`] has.
pub struct View(Perspective);

/// What meshes go to now.
#[derive(Clone, Copy, Default)]
pub(super) struct Viewing {
    perspective: Option<Perspective>,
    lens: Option<Lens>,
    /// Nothing if the view cannot be seen.
    open: Option<Open>,
}

/// A view whose command is still gaining triangles.
#[derive(Clone, Copy)]
struct Open {
    lens: Lens,
    frustum: Frustum,
    look: Look,
    /// Its place among the buffer's details.
    detail: usize,
}

impl<'a> RenderGroup<'a> {
    /// Starts a view in perspective, for the [meshes](Self::mesh) and [billboards](Self::billboard) that follow.
    ///
    /// The view is sorted and clipped as one thing, in the layer and clip of this call. What is inside it is ordered by
    /// depth, and where it has nothing, whatever lies behind shows. Each view has depths of its own, so a second one
    /// is drawn wholly over the first. Its palette, light, opacity and blend apply to everything in it.
    ///
    /// ```
    /// # use rushlight_commands::{*, raw::*};
    /// # let mut store = GroupStore::default();
    /// # let mut group = RenderGroup::new(&mut store, Art::default(), 320, 180);
    /// group.view(Perspective::look_at((2, 2, 3), Vec3::ZERO));
    /// group.mesh("crate", Mesh::CUBE, Quat::from_yaw(0.5));
    /// group.billboard("flame", (0.0, 0.5, 0.0), 0.4).blend(Blend::Add);
    /// ```
    #[track_caller]
    pub fn view(&mut self, perspective: Perspective) -> Draw<'_, 'a, View> {
        Draw::new(self, View(perspective))
    }

    /// The perspective of the last [`view`](Self::view).
    pub fn current_view(&self) -> Option<Perspective> {
        self.target.viewing.perspective
    }

    /// Where `point` of the [view](Self::view)'s world shows, measured in the current layer so that a sprite can be put
    /// there. It is `None` behind the near plane, and may lie outside the view.
    pub fn world_to_screen(&self, point: impl Into<Vec3>) -> Option<Vec2> {
        let (camera, pixel) = (self.target.camera, self.target.viewing.lens?.show(point.into())?);
        Some((pixel - camera.project(Vec2::ZERO)) / camera.zoom as f32)
    }

    /// The direction from the view's eye, with length 1, of what shows at `position` of the current layer.
    pub fn screen_to_ray(&self, position: impl Into<Vec2>) -> Option<Vec3> {
        Some(self.target.viewing.lens?.ray(self.target.camera.project(position.into())))
    }

    /// Whether any of the box between two corners may show in the view. It errs toward yes.
    pub fn can_see(&self, min: impl Into<Vec3>, max: impl Into<Vec3>) -> bool {
        self.sees_box(min.into(), max.into())
    }

    fn sees_box(&self, min: Vec3, max: Vec3) -> bool {
        let Some(Open { lens, frustum, .. }) = &self.target.viewing.open else { return false };
        let pick = |corner: u8, bit: u8| if corner & bit == 0 { min } else { max };
        let corners = (0..8).map(|corner| Vec3::new(pick(corner, 1).x, pick(corner, 2).y, pick(corner, 4).z));
        corners.fold(clip::UNSEEN, |all, corner| all & frustum.outside(lens.see(corner))) == 0
    }

    /// The view that `caller` draws into, unless it cannot be seen.
    fn open_view(&mut self, caller: Caller) -> Option<Open> {
        if self.target.viewing.perspective.is_none() {
            self.report(caller, "there is no view to draw this in; call view first");
        }
        self.target.viewing.open
    }

    /// Tells the view's command how many triangles it has.
    pub(super) fn close_view(&mut self) {
        let Some(open) = std::mem::take(&mut self.target.viewing).open else { return };
        self.append_blended();
        let buffer = &mut self.store.buffer;
        if let Some(Detail { geometry: [first, count, ..], .. }) = buffer.details.get_mut(open.detail) {
            *count = buffer.triangles.len() as i32 - *first;
        }
    }

    fn start_view(&mut self, perspective: Perspective, style: &Style) -> Option<()> {
        self.close_view();
        self.target.viewing.perspective = Some(perspective);
        if self.target.is_surface {
            self.report(style.caller, "a view cannot be kept in a surface; draw it on the screen, and give it an area");
            return None;
        }
        let edges = match perspective.area {
            Some(area) => self.project(area, style.caller)?,
            None => self.target.area.edges(),
        };
        let area = Rect::from((edges[0], edges[1], edges[2] - edges[0], edges[3] - edges[1]));
        let Some(lens) = perspective.lens(area) else {
            let problem = "a view needs a finite eye, a direction that is not zero, a fov from 0.01 to 3 radians \
                and a near plane of at least 0.001, so this one is not drawn";
            self.report(style.caller, problem);
            return None;
        };
        self.target.viewing.lens = Some(lens);
        if self.target.is_inspected {
            self.note_lens(lens);
        }

        let bounds = self.clipped(edges)?;
        let bottom = perspective.area.map_or(self.visible().max().y, |area| area.max().y);
        let brush = self.brush(style, SortKey::upright(bottom, 0.0), 0)?;
        let look = self.look(style, &brush);
        let (first, detail) = (self.store.buffer.triangles.len() as i32, self.store.buffer.details.len());
        let command = Command { kind: kind::TRIANGLES, bounds, level: FULL_LIGHT, opacity: 255, ..Command::default() };
        let command = Command { palette: brush.command.palette, ..command };
        self.emit_detailed(&brush, command, Detail { geometry: [first, 0, 0, 0, 0, 0], ..Detail::default() });
        // At the limit of commands there is no detail to fill in.
        self.store.buffer.details.get(detail)?;
        let frustum = Frustum::new(&lens, bounds, self.target.area);
        self.target.viewing.open = Some(Open { lens, frustum, look, detail });
        Some(())
    }
}

impl Figure for View {
    fn push(&self, group: &mut RenderGroup, style: &Style) {
        group.start_view(self.0, style);
    }
}
