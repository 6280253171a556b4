//! Draws a model that moves.

use super::glow::Glow;
use super::motion::Motion;
use super::{apply_shades, draw_part, moved_bounds, shapes, sight};
use crate::light::FULL;
use rushlight_api::pack::{Model, ModelPart, Pose};
use rushlight_api::prelude::*;

/// A shadow has faded away when its figure is this far above it.
const SHADOW_HEIGHT: f32 = 3.0;

/// A character, a prop or a held thing, as it is in one frame. Make it in `draw`.
#[derive(Clone, Copy)]
#[must_use]
pub struct Figure<'a> {
    shape: Shape<'a>,
    transform: Transform,
    motion: Option<&'a Motion>,
    glow: Option<Glow<'a>>,
    ground: Option<f32>,
    is_held: bool,
}

#[derive(Clone, Copy)]
enum Shape<'a> {
    Model(Model<'a>),
    Capsule { height: f32, radius: f32, color: u8 },
}

impl<'a> Figure<'a> {
    /// `model` at rest and in full light, at a position or a transform.
    pub fn new(model: Model<'a>, transform: impl Into<Transform>) -> Self {
        Self::of(Shape::Model(model), transform.into())
    }

    /// A plain capsule that stands on its origin, to take the place of a model.
    pub fn capsule(height: f32, radius: f32, transform: impl Into<Transform>, color: u8) -> Self {
        Self::of(Shape::Capsule { height, radius, color }, transform.into())
    }

    fn of(shape: Shape<'a>, transform: Transform) -> Self {
        Self { shape, transform, motion: None, glow: None, ground: None, is_held: false }
    }

    /// Checks that `model` has all of `clips`.
    ///
    /// # Errors
    /// Names the model, the clips that it lacks and those that it has.
    pub fn check(model: Model, clips: &[&str]) -> Result<(), String> {
        let lacking: Vec<_> = clips.iter().copied().filter(|clip| model.clip(clip).is_none()).collect();
        if lacking.is_empty() {
            return Ok(());
        }
        let own: Vec<_> = model.clips().map(|clip| clip.name()).collect();
        let own = if own.is_empty() { "none".to_owned() } else { own.join(", ") };
        let (name, lacking) = (model.name(), lacking.join(", "));
        Err(format!("the model \"{name}\" lacks these clips: {lacking}. It has {own}; add or rename its animations"))
    }

    /// Poses it as `motion` says.
    pub fn motion(self, motion: &'a Motion) -> Self {
        Self { motion: Some(motion), ..self }
    }

    /// Lights it by `glow`, and by the flashes, distance and fog of the lighting that `glow` came from.
    pub fn lit(self, glow: Glow<'a>) -> Self {
        Self { glow: Some(glow), ..self }
    }

    /// Gives it a shadow on the ground, which is at `height`.
    pub fn shadow(self, height: f32) -> Self {
        Self { ground: Some(height), ..self }
    }

    /// Draws it over all that is in the view so far, with its transform taken from the camera: x is right, y is up
    /// and −z is ahead. That starts a new depth buffer, so draw it last.
    pub fn held(self) -> Self {
        Self { is_held: true, ..self }
    }

    /// Draws it in the current view.
    #[track_caller]
    pub fn draw(mut self, group: &mut RenderGroup) {
        scope!("figure");
        if let Some(camera) = group.current_view().filter(|_| self.is_held) {
            group.view(camera);
            self.transform = camera.transform() * self.transform;
        }
        let (min, max) = moved_bounds(self.bounds(), self.transform);
        if let Some(ground) = self.ground {
            let feet = self.transform.translation;
            let strength = 1.0 - (feet.y - ground).max(0.0) / SHADOW_HEIGHT;
            // From its height as well, since a figure at rest may hold its arms out.
            let (low, high) = self.bounds();
            let radius = (0.75 * (high.x - low.x).max(high.z - low.z)).min(0.27 * (high.y - low.y));
            let radius = radius * self.transform.y.length();
            if strength > 0.0 && radius > 0.0 {
                shapes::shadow(group, Vec3::new(feet.x, ground, feet.z), radius * (0.6 + 0.4 * strength), strength);
            }
        }
        let mut levels = Vec::new();
        let model = match self.shape {
            Shape::Model(model) => model,
            Shape::Capsule { height, radius, color } => {
                let (positions, normals, triangles) = shapes::capsule(height, radius);
                self.light(group, &mut levels, &positions, &normals, None);
                let mesh = Mesh::new(&positions, &triangles).levels(&levels).named("capsule");
                group.solid_mesh(mesh, self.transform, color);
                return;
            }
        };
        // A clip can reach well outside the box at rest.
        let margin = Vec3::splat(min.distance(max));
        if group.current_view().is_some() && !group.can_see(min - margin, max + margin) {
            return;
        }
        let posed = self.motion.map_or_else(|| Pose::rest(model), |motion| motion.pose(model)).resolve(model);
        let (mut positions, mut normals) = (Vec::new(), Vec::new());
        for part in model.parts().filter(|part| part.node().is_visible()) {
            posed.deform(part, &mut positions, &mut normals);
            self.light(group, &mut levels, &positions, &normals, Some(part));
            draw_part(group, part, &positions, &levels, self.transform);
        }
    }

    fn bounds(&self) -> (Vec3, Vec3) {
        match self.shape {
            Shape::Model(model) => model.bounds(),
            Shape::Capsule { height, radius, .. } => {
                (Vec3::new(-radius, 0.0, -radius), Vec3::new(radius, height, radius))
            }
        }
    }

    /// Fills `levels` with the light at each vertex.
    fn light(
        &self,
        group: &RenderGroup,
        levels: &mut Vec<f32>,
        positions: &[Vec3],
        normals: &[Vec3],
        part: Option<ModelPart>,
    ) {
        let (eye, ahead) = sight(group);
        let to_eye = (eye - self.transform.translation).normalized();
        levels.clear();
        levels.extend(
            normals.iter().map(|&normal| self.glow.map_or(FULL, |glow| glow.on(self.transform.normal(normal), to_eye))),
        );
        part.into_iter().for_each(|part| apply_shades(levels, part));
        if let Some(glow) = self.glow {
            for (level, &position) in levels.iter_mut().zip(positions) {
                let place = self.transform.point(position);
                *level = glow.lighting.level(*level, place, (place - eye).dot(ahead));
            }
        }
    }
}
