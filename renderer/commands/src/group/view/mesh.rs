//! Triangle meshes, and the calls that draw them.

use super::triangles::Job;
use crate::art::Sheet;
use crate::geometry::Vec2;
use crate::group::RenderGroup;
use crate::group::problems::Caller;
use crate::group::style::{Draw, Figure, Style};
use crate::handle::Name;
use crate::space::{Transform, Vec3};
use crate::triangle::paint;

/// Triangles to draw. It only borrows its lists, so making one costs nothing.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Mesh<'m> {
    pub(super) positions: &'m [Vec3],
    pub(super) triangles: &'m [[u32; 3]],
    pub(super) uvs: &'m [Vec2],
    pub(super) levels: &'m [f32],
    pub(super) name: &'m str,
}

impl<'m> Mesh<'m> {
    /// A cube one metre wide around the origin. Each face shows the whole texture, and has a light of its own.
    pub const CUBE: Mesh<'static> =
        Mesh::new(&CUBE.positions, &CUBE.triangles).uvs(&CUBE.uvs).levels(&CUBE.levels).named("cube");

    /// Each triangle is three places in `positions`, anticlockwise when seen from the front.
    pub const fn new(positions: &'m [Vec3], triangles: &'m [[u32; 3]]) -> Self {
        Self { positions, triangles, uvs: &[], levels: &[], name: "" }
    }

    /// Where each vertex is on the texture, from (0, 0) at its top left to (1, 1). Past those it repeats.
    pub const fn uvs(self, uvs: &'m [Vec2]) -> Self {
        Self { uvs, ..self }
    }

    /// The light at each vertex, from 0 to 31. Without them it is in full light.
    pub const fn levels(self, levels: &'m [f32]) -> Self {
        Self { levels, ..self }
    }

    /// What the debugger calls it.
    pub const fn named(self, name: &'m str) -> Self {
        Self { name, ..self }
    }
}

struct Cube {
    positions: [Vec3; 24],
    uvs: [Vec2; 24],
    levels: [f32; 24],
    triangles: [[u32; 3]; 12],
}

const CUBE: Cube = {
    let mut cube =
        Cube { positions: [Vec3::ZERO; 24], uvs: [Vec2::ZERO; 24], levels: [0.0; 24], triangles: [[0; 3]; 12] };
    let mut at = 0;
    while at < 24 {
        let (u, v) = [(0.0, 0.0), (0.0, 1.0), (1.0, 1.0), (1.0, 0.0)][at % 4];
        let (right, up, first) = (u - 0.5, 0.5 - v, at as u32 / 4 * 4);
        (cube.positions[at], cube.levels[at]) = match at / 4 {
            0 => (Vec3::new(right, up, 0.5), 26.0),
            1 => (Vec3::new(0.5, up, -right), 20.0),
            2 => (Vec3::new(-right, up, -0.5), 26.0),
            3 => (Vec3::new(-0.5, up, right), 20.0),
            4 => (Vec3::new(right, 0.5, -up), 31.0),
            _ => (Vec3::new(right, -0.5, up), 14.0),
        };
        cube.uvs[at] = Vec2::new(u, v);
        cube.triangles[at / 2] = if at % 4 < 2 { [first, first + 1, first + 2] } else { [first, first + 2, first + 3] };
        at += 1;
    }
    cube
};

/// The options of [`RenderGroup::mesh`] and [`RenderGroup::solid_mesh`]. They are set through [`Draw`].
pub struct PlacedMesh<'m> {
    mesh: Mesh<'m>,
    placed: Transform,
    fill: Fill,
    frame: u32,
    is_two_sided: bool,
    is_cut_out: bool,
    is_translucent: bool,
}

enum Fill {
    Color(u8),
    /// Nothing if there is no such sprite.
    Texture(Option<Sheet>),
}

impl<'a> RenderGroup<'a> {
    /// Draws `mesh` in the current [`view`](Self::view), covered with `texture`: one of a model's, or any sprite.
    ///
    /// A sprite repeats and gets mip levels if its sides are powers of two. Otherwise it holds its edges.
    #[track_caller]
    pub fn mesh<'n, 'm>(
        &mut self,
        texture: impl Into<Name<'n>>,
        mesh: Mesh<'m>,
        transform: impl Into<Transform>,
    ) -> Draw<'_, 'a, PlacedMesh<'m>> {
        let fill = Fill::Texture(self.find_sheet(texture.into(), Caller::here()));
        Draw::new(self, PlacedMesh::new(mesh, transform.into(), fill))
    }

    /// Draws `mesh` in the current [`view`](Self::view), in one colour.
    #[track_caller]
    pub fn solid_mesh<'m>(
        &mut self,
        mesh: Mesh<'m>,
        transform: impl Into<Transform>,
        color: u8,
    ) -> Draw<'_, 'a, PlacedMesh<'m>> {
        Draw::new(self, PlacedMesh::new(mesh, transform.into(), Fill::Color(color)))
    }
}

impl Draw<'_, '_, PlacedMesh<'_>> {
    /// Which frame of the texture's animation to show. The number wraps around.
    pub fn frame(&mut self, frame: u32) -> &mut Self {
        self.figure.frame = frame;
        self
    }

    /// Draws the backs of its triangles too.
    pub fn two_sided(&mut self, is_two_sided: bool) -> &mut Self {
        self.figure.is_two_sided = is_two_sided;
        self
    }

    /// Leaves holes where the texture is clear, for leaves and railings. It is slower.
    pub fn cut_out(&mut self, is_cut_out: bool) -> &mut Self {
        self.figure.is_cut_out = is_cut_out;
        self
    }

    /// Blends it even at full opacity, so that the palette's translucent colours show as such. It then hides nothing.
    pub fn translucent(&mut self, is_translucent: bool) -> &mut Self {
        self.figure.is_translucent = is_translucent;
        self
    }
}

impl<'m> PlacedMesh<'m> {
    fn new(mesh: Mesh<'m>, placed: Transform, fill: Fill) -> Self {
        Self { mesh, placed, fill, frame: 0, is_two_sided: false, is_cut_out: false, is_translucent: false }
    }

    fn draw(&self, group: &mut RenderGroup, style: &Style) -> Option<()> {
        let (mesh, caller) = (&self.mesh, style.caller);
        let view = group.open_view(caller)?;
        if [mesh.uvs.len(), mesh.levels.len()].iter().any(|&count| count != 0 && count != mesh.positions.len()) {
            group.report(caller, "a mesh needs as many uvs and levels as positions, or none, so this is not drawn");
            return None;
        }
        let sheet = if let Fill::Texture(sheet) = &self.fill { sheet.as_ref() } else { None };
        let mut coat = group.coat(style, &view.look, sheet.map_or(0, |sheet| sheet.palette))?;
        let mut size = [1, 1];
        match (&self.fill, sheet) {
            (Fill::Color(color), _) => coat.paint.color = *color,
            (_, Some(sheet)) => size = group.texture(sheet, self.frame, &mut coat.paint)?,
            (_, None) => size = group.missing_texture(&mut coat)?,
        }
        // What is blended has no use for the background's colour, which is what a clear texel would show.
        let has_holes = self.is_cut_out || self.is_translucent || !coat.paint.is_solid();
        coat.paint.flags |= if has_holes { paint::CUT_OUT } else { 0 };
        coat.paint.flags |= if self.is_translucent { paint::SOFT } else { 0 };
        if group.target.is_inspected {
            group.note_mesh(mesh.name, sheet.map(|sheet| (sheet, 0, self.frame)));
        }
        // A mirror turns the fronts of triangles into their backs.
        let back = if self.is_two_sided { 0.0 } else { self.placed.determinant().signum().into() };
        group.add_triangles(&view, &Job { mesh, to_eye: view.lens.see_model(&self.placed), back, coat, size, caller });
        Some(())
    }
}

impl Figure for PlacedMesh<'_> {
    fn push(&self, group: &mut RenderGroup, style: &Style) {
        self.draw(group, style);
    }
}
