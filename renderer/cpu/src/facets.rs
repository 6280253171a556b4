//! Checks the triangles of each view once for all bands, and shows them to the damage tracker.

use crate::damage::Damage;
use crate::plan::Scene;
use rushlight_commands::raw::{Bounds, Drawable, Face, Paint, Triangle, hash, paint};
use std::ops::Range;

/// Damage is tracked for runs of up to this many triangles. One by one, a walking figure would be more changes in a
/// row than the comparison can look past.
const RUN: usize = 32;

/// A sound triangle that may have pixels.
#[derive(Clone, Copy)]
pub(crate) struct Facet {
    /// Within its view's bounds.
    pub bounds: Bounds,
    /// Its place among the view's triangles.
    pub number: u32,
}

#[derive(Default)]
pub(crate) struct Facets {
    facets: Vec<Facet>,
    views: Vec<Range<usize>>,
}

impl Facets {
    pub fn clear(&mut self) {
        self.facets.clear();
        self.views.clear();
    }

    /// The facets of the view that [`add`](Self::add) gave this number.
    #[inline]
    pub fn of(&self, view: u32) -> &[Facet] {
        &self.facets[self.views[view as usize].clone()]
    }

    /// Lists the triangles of `view`, and returns its number.
    pub fn add(&mut self, view: &Drawable, scene: &Scene, mut damage: Option<&mut Damage>) -> u32 {
        let (first, view_number, mut numbers) = (self.facets.len(), self.views.len() as u32, 0..);
        // Runs start afresh with each mesh, so that one's changes do not shift the runs of the next.
        let meshes = view.triangles.chunk_by(|a, b| (a.source, a.paint) == (b.source, b.paint));
        for run in meshes.flat_map(|mesh| mesh.chunks(RUN)) {
            // The view's number says which triangles share a depth buffer.
            let (mut fingerprint, mut around) = (u64::from(view_number), None);
            for (triangle, number) in run.iter().zip(&mut numbers) {
                let Some(face) = Face::new(triangle, scene.buffer, scene.atlas) else { continue };
                let bounds = triangle.bounds().intersect(view.bounds);
                if bounds.is_empty() {
                    continue;
                }
                self.facets.push(Facet { bounds, number });
                if damage.is_some() {
                    fingerprint = hash::mix(fingerprint, fingerprint_of(&face));
                    around = Some(union(around.unwrap_or(bounds), bounds));
                }
            }
            if let (Some(damage), Some(around)) = (&mut damage, around) {
                let paint = run[0].paint;
                let changed = &scene.shades.palettes[usize::from(paint.palette)].changed;
                let is_textured = paint.has(paint::TEXTURED);
                let is_recolored = if is_textured { !changed.is_empty() } else { changed.contains(paint.color) };
                damage.see(fingerprint, around, is_recolored);
            }
        }
        self.views.push(first..self.facets.len());
        view_number
    }
}

/// A hash of all that decides a triangle's pixels, wherever in the buffer its image is.
#[inline]
fn fingerprint_of(face: &Face) -> u64 {
    let placeless = Triangle { paint: Paint { image: 0, ..face.triangle.paint }, source: 0, ..*face.triangle };
    let words: [u64; size_of::<Triangle>() / 8] = bytemuck::cast(placeless);
    words.into_iter().fold(face.texture.map_or(0, |texture| texture.image.id), hash::mix)
}

#[inline]
fn union(a: Bounds, b: Bounds) -> Bounds {
    let (left, top) = (a.left.min(b.left), a.top.min(b.top));
    Bounds { left, top, right: a.right.max(b.right), bottom: a.bottom.max(b.bottom) }
}
