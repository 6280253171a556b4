//! The way from a mesh to the buffer's triangles: transform, cull, clip, set up.

use super::clip::{CLIPPED, Corner, UNSEEN};
use super::coat::Coat;
use super::{Lens, Mesh, Open};
use crate::geometry::Vec2;
use crate::group::RenderGroup;
use crate::group::problems::Caller;
use crate::space::{Transform, Vec3};
use crate::triangle::{Triangle, Vertex};

/// The most triangles in one frame, after culling and clipping. Any more are dropped, with a report.
pub const MAX_TRIANGLES: usize = 1 << 20;
/// Marks a vertex that has a number which is not finite, beside the bits of the frustum.
const BROKEN: u16 = 1 << 15;

/// Memory that is kept from mesh to mesh.
#[derive(Default)]
pub(in crate::group) struct Workbench {
    seen: Vec<Seen>,
    /// The open view's triangles that are not solid, with the numbers that they have in their meshes.
    blended: Vec<(Triangle, [u32; 2])>,
    /// The depth and place of each of those.
    order: Vec<(f32, u32)>,
}

/// A vertex of the mesh in hand.
#[derive(Clone, Copy)]
struct Seen {
    /// It means nothing if the vertex must be clipped.
    vertex: Vertex,
    at: Vec3,
    outside: u16,
}

/// One call's mesh, and how to draw it.
pub(super) struct Job<'j> {
    pub mesh: &'j Mesh<'j>,
    pub to_eye: Transform,
    /// The sign of the area on the screen of a triangle that shows its back, or 0 if backs are drawn too.
    pub back: f64,
    pub coat: Coat,
    /// The texture's size.
    pub size: [u32; 2],
    pub caller: Caller,
}

#[inline]
fn project(lens: &Lens, Corner { at, uv, light }: Corner) -> Vertex {
    // Adding this leaves no bits for less than a sixteenth of a pixel. Snapping here, just as the setup will, lets the
    // facing be judged on the corners that are drawn: a sliver judged on others could leave a hole.
    const SNAP: f32 = 786_432.0;
    let q = 1.0 / at.z;
    let (x, y) = ((lens.center.x + at.x * q + SNAP) - SNAP, (lens.center.y + at.y * q + SNAP) - SNAP);
    Vertex { x, y, depth: lens.near * q, q, u: uv.x, v: uv.y, light }
}

/// Twice the area, exactly. It is positive if the corners run clockwise on the screen.
#[inline]
fn area([a, b, c]: [&Vertex; 3]) -> f64 {
    f64::from(b.x - a.x) * f64::from(c.y - a.y) - f64::from(c.x - a.x) * f64::from(b.y - a.y)
}

impl Workbench {
    /// Forgets a frame that was never finished.
    pub fn begin(&mut self) {
        self.blended.clear();
    }

    /// Takes each vertex to the screen once, however many triangles share it. Returns the bits that all of them have
    /// and the bits that any has.
    fn see(&mut self, view: &Open, job: &Job) -> (u16, u16) {
        let (mut all, mut any) = (UNSEEN, 0);
        let (mesh, coat) = (job.mesh, &job.coat);
        let levels = if coat.is_lit { mesh.levels } else { &[] };
        self.seen.clear();
        self.seen.extend(mesh.positions.iter().enumerate().map(|(number, &position)| {
            let (at, uv) = (job.to_eye.point(position), mesh.uvs.get(number).copied().unwrap_or(Vec2::ZERO));
            let light = levels.get(number).map_or(coat.level, |level| level - coat.darkness());
            let is_finite = (at.x + at.y + at.z + uv.x + uv.y + light).is_finite();
            let outside = view.frustum.outside(at) | if is_finite { 0 } else { BROKEN };
            (all, any) = (all & outside, any | outside);
            Seen { vertex: project(&view.lens, Corner { at, uv, light }), at, outside }
        }));
        (all, any)
    }
}

impl RenderGroup<'_> {
    /// Adds what can be seen of a mesh to `view`.
    pub(super) fn add_triangles(&mut self, view: &Open, job: &Job) {
        let (all, any) = self.store.workbench.see(view, job);
        if any & BROKEN != 0 {
            self.report(job.caller, "a position, uv or level is NaN or infinite, so its triangles are not drawn");
        }
        if all != 0 && !job.mesh.positions.is_empty() {
            return;
        }
        let store = &mut *self.store;
        let source = store.places.number(job.caller, &mut store.buffer);
        let (Workbench { seen, blended, .. }, solid) = (&mut store.workbench, &mut store.buffer.triangles);
        let mut insight = store.inspector.as_mut().map(|inspector| &mut inspector.insight);
        let mesh = insight.as_ref().map_or(0, |insight| insight.meshes.len().saturating_sub(1) as u32);
        let (mut room, is_solid) = (MAX_TRIANGLES - solid.len() - blended.len(), job.coat.paint.is_solid());
        let (mut is_cut_short, mut has_bad_index) = (false, false);
        let mut add = |corners: [&Vertex; 3], number: u32| {
            if area(corners) * job.back > 0.0 {
                return;
            }
            let Some(triangle) = Triangle::new(corners.map(|corner| *corner), job.coat.paint, job.size, source) else {
                return;
            };
            if room == 0 {
                is_cut_short = true;
                return;
            }
            room -= 1;
            if !is_solid {
                return blended.push((triangle, [mesh, number]));
            }
            solid.push(triangle);
            if let Some(insight) = &mut insight {
                insight.triangles.push([mesh, number]);
            }
        };
        for (number, indices) in (0..).zip(job.mesh.triangles) {
            let [Some(a), Some(b), Some(c)] = indices.map(|index| seen.get(index as usize)) else {
                has_bad_index = true;
                continue;
            };
            let (all, any) = (a.outside & b.outside & c.outside, a.outside | b.outside | c.outside);
            if all & UNSEEN != 0 || any & BROKEN != 0 {
                continue;
            }
            if any & CLIPPED == 0 {
                add([&a.vertex, &b.vertex, &c.vertex], number);
                continue;
            }
            let whole = [a, b, c].map(|&Seen { at, vertex, .. }| Corner {
                at,
                uv: Vec2::new(vertex.u, vertex.v),
                light: vertex.light,
            });
            let (corners, count) = view.frustum.clip(whole);
            for last in 2..count {
                add([0, last - 1, last].map(|corner| project(&view.lens, corners[corner])).each_ref(), number);
            }
        }
        if has_bad_index {
            self.report(job.caller, "a triangle names a vertex that the mesh does not have, so it is not drawn");
        }
        if is_cut_short {
            self.report(job.caller, "the frame is cut short at the limit of 1048576 triangles; draw less");
        }
    }

    /// Puts the view's blended triangles after its solid ones, from far to near. Equals keep their order.
    pub(super) fn append_blended(&mut self) {
        let store = &mut *self.store;
        let Workbench { blended, order, .. } = &mut store.workbench;
        order.clear();
        order.extend(blended.iter().zip(0..).map(|((triangle, _), place)| {
            let [a, b, c] = triangle.corners;
            let [x, y] = [0, 1].map(|axis| (a[axis] + b[axis] + c[axis]).div_euclid(3 * 16));
            (triangle.depth_at(x, y), place)
        }));
        order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let sorted = order.iter().map(|&(_, place)| &blended[place as usize]);
        store.buffer.triangles.extend(sorted.clone().map(|(triangle, _)| *triangle));
        if let Some(inspector) = &mut store.inspector {
            inspector.insight.triangles.extend(sorted.map(|(_, origin)| *origin));
        }
        blended.clear();
    }
}
