//! Turns the triangles of a view into records, in the layout that the shaders read.

use crate::instance::{Run, Shader, style};
use crate::pages::Pages;
use bytemuck::{Pod, Zeroable};
use rushlight_commands::Blend;
use rushlight_commands::raw::{Atlas, CommandBuffer, Drawable, Face, paint};

/// One triangle, as nine texels. `triangle.vert` has the same.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Record {
    corners: [[i32; 2]; 3],
    palette: i32,
    unused: i32,
    /// Depth and `q` with the origin beside them, `u` and `v` with their limits, and light.
    planes: [[f32; 4]; 5],
    /// The address, the width, the column of level 0, and the last level.
    image: [i32; 4],
    kept_bits: [i32; 2],
    lod: i32,
    /// The paint's flags, then its opacity and blend as a quad has them.
    style: u32,
}

#[derive(Default)]
pub(crate) struct View {
    pub records: Vec<Record>,
    pub runs: Vec<Run>,
}

impl View {
    /// Lays out the solid triangles of `view` and then the others, adding their images to `pages`.
    pub fn fill(&mut self, view: &Drawable, buffer: &CommandBuffer, atlas: Atlas, pages: &mut Pages) {
        self.records.clear();
        self.runs.clear();
        for shader in [Shader::Triangle, Shader::TriangleBlended] {
            let pass = view.triangles.iter().filter(|triangle| triangle.paint.is_solid() != shader.is_blended());
            for face in pass.filter_map(|triangle| Face::new(triangle, buffer, atlas)) {
                let (subtracts, at) = (face.blend == Blend::Darken, self.records.len());
                self.records.push(record(&face, pages));
                match self.runs.last_mut() {
                    Some(run) if (run.shader, run.subtracts) == (shader, subtracts) => run.instances.end += 1,
                    _ => self.runs.push(Run { shader, subtracts, instances: at..at + 1 }),
                }
            }
        }
    }
}

fn record(face: &Face, pages: &mut Pages) -> Record {
    let (triangle, paint) = (face.triangle, face.triangle.paint);
    // One colour is an image of one pixel at the start of the pages, and is never a hole.
    let (mut image, mut limits, mut flags) = ([paint.color.into(), 0, 0, 0], [(0.0, 0); 2], paint.flags);
    if let Some(texture) = &face.texture {
        image = [pages.image(&texture.image).address as i32, texture.image.width, texture.left, texture.last_level];
        limits = texture.limits;
    } else {
        flags &= !paint::CUT_OUT;
    }
    let [left, top] = triangle.origin().map(|at| at as f32);
    let with = |[a, b, c]: [f32; 3], beside: f32| [a, b, c, beside];
    Record {
        corners: triangle.corners,
        palette: paint.palette.into(),
        unused: 0,
        planes: [
            with(triangle.depth, left),
            with(triangle.q, top),
            with(triangle.u, limits[0].0),
            with(triangle.v, limits[1].0),
            with(triangle.light, 0.0),
        ],
        image,
        kept_bits: limits.map(|limit| limit.1),
        lod: triangle.lod,
        style: u32::from(flags)
            | u32::from(paint.opacity) << style::OPACITY_SHIFT
            | u32::from(paint.blend) << style::BLEND_SHIFT,
    }
}
