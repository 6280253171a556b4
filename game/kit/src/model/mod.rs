//! Draws the pack's models in the current view, by the rules of [`light`](crate::light).
//!
//! A [`Level`] stands still and brings its own lamps and zones. A [`Figure`] moves through it, posed by a [`Motion`]
//! and lit by the [`Glow`] that the level has there. Only a `Motion` belongs in a game's state.

mod baked;
mod figure;
mod glow;
mod level;
mod motion;
mod rays;
mod shapes;
mod sources;

pub use figure::Figure;
pub use glow::Glow;
pub use level::Level;
pub use motion::Motion;

use crate::light::FULL;
use rushlight_api::pack::ModelPart;
use rushlight_api::prelude::*;

/// Draws `part` as its material asks. One that is unlit needs no `levels`.
#[track_caller]
fn draw_part(group: &mut RenderGroup, part: ModelPart, positions: &[Vec3], levels: &[f32], transform: Transform) {
    let mesh = Mesh::new(positions, part.triangles()).uvs(part.uvs()).named(part.node().name());
    let mut drawn = group.mesh(part.texture(), if part.is_unlit() { mesh } else { mesh.levels(levels) }, transform);
    drawn.two_sided(part.is_two_sided()).cut_out(part.is_cut_out() || part.is_translucent());
    if part.is_unlit() {
        drawn.light(Light::Unlit);
    }
    if part.is_translucent() {
        drawn.translucent(true).opacity(part.opacity());
    }
}

/// Darkens `levels` by the colours that the artist gave the vertices of `part`.
fn apply_shades(levels: &mut [f32], part: ModelPart) {
    for (level, &shade) in levels.iter_mut().zip(part.shades()) {
        *level = level.min(FULL) * f32::from(shade) / 255.0;
    }
}

/// The eye of the current view, and the way that it looks.
fn sight(group: &RenderGroup) -> (Vec3, Vec3) {
    group.current_view().map_or((Vec3::ZERO, Vec3::Z), |view| (view.eye(), view.direction()))
}

/// The upright box around a box that has been moved.
fn moved_bounds((min, max): (Vec3, Vec3), transform: Transform) -> (Vec3, Vec3) {
    let (middle, half) = (transform.point((min + max) * 0.5), (max - min) * 0.5);
    let reach = transform.x.abs() * half.x + transform.y.abs() * half.y + transform.z.abs() * half.z;
    (middle - reach, middle + reach)
}
