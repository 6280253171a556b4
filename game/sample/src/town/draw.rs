//! Draws the town: its walls, the figure, the flames and fireworks, and last the lantern.

use super::errand::Errand;
use super::{MODEL, NO_MODEL, Town, rocket};
use crate::colors::{AZURE, INK, PARCHMENT};
use crate::settings::Quality;
use rushlight_api::pack::{Model, Role};
use rushlight_api::prelude::*;
use rushlight_kit::body::Places;
use rushlight_kit::light::Lighting;
use rushlight_kit::model::{Figure, Level};

/// How tall the frames of the flame and of its halo are, in metres, at a `size` of 1.
const FLAME: f32 = 1.64;
const GLOW: f32 = 1.11;
/// From the eye: x is to the right, y up, and -z ahead.
const HAND: Vec3 = Vec3::new(0.36, -0.03, -0.62);

impl Town {
    pub fn draw(&self, frame: &mut Frame, quality: Quality, errand: &Errand) {
        let assets = frame.assets();
        frame.clear(INK);
        let Some(model) = assets.model(MODEL) else {
            frame.text(NO_MODEL, (8, 64), PARCHMENT);
            return;
        };
        let launch = Places::of(model).position(rocket::PLACE);
        let lighting = self.lighting(quality, launch);
        lighting.tint(frame);
        frame.dither(quality == Quality::High);
        frame.layer(Layer::new(0));
        frame.view(Perspective::new(self.orbit.eye(), self.orbit.forward()).fov(tweak!(60.0_f32).to_radians()));

        let movers = self.movers.moved(model).into_iter();
        let level = movers.fold(Level::new(model, &lighting), |level, (node, transform)| level.moved(node, transform));
        level.draw(frame);
        if !self.orbit.hides_body() {
            self.draw_figure(frame, &level);
        }
        self.draw_flames(frame, model, quality);
        for place in errand.goals().filter_map(|goal| Places::of(model).position(goal)) {
            self.draw_marker(frame, place);
        }
        launch.into_iter().for_each(|launch| self.rocket.draw(frame, launch));
        if let Some(lantern) = assets.model("figures/lantern").filter(|_| self.orbit.hides_body()) {
            let sway = math::sin(5.0 * (self.seconds % 3600.0) as f32) * (0.03 + 0.03 * self.body.speed());
            Figure::new(lantern, Transform::at(HAND).turned(Quat::from_axis_angle(Vec3::Z, sway))).held().draw(frame);
        }
    }

    /// At low quality the lamps are steady and nothing flashes.
    fn lighting(&self, quality: Quality, launch: Option<Vec3>) -> Lighting {
        let is_alive = quality != Quality::Low;
        let lighting = Lighting::at(if is_alive { (self.seconds * 1000.0) as u64 } else { 0 });
        let lighting = lighting.darkest(tweak!(0.1)).fog(tweak!(24.0), tweak!(90.0));
        let flash = launch.filter(|_| is_alive).and_then(|launch| self.rocket.flash(launch));
        flash.into_iter().fold(lighting, Lighting::flash)
    }

    fn draw_figure(&self, frame: &mut Frame, level: &Level) {
        let (assets, body) = (frame.assets(), &self.body);
        let stance = Transform::at(body.position()).turned(Quat::from_yaw(body.heading()));
        let figure = match self.character.model(&assets) {
            Ok(model) => Figure::new(model, stance).motion(&self.character.motion),
            Err(_) => Figure::capsule(body.tuning.height, body.tuning.radius, stance, PARCHMENT),
        };
        figure.lit(level.light_at(body.position())).shadow(self.floor).draw(frame);
    }

    /// A turning gem over a place that the errand needs. Without it, nothing would say which way to face.
    fn draw_marker(&self, frame: &mut Frame, place: Vec3) {
        const CORNERS: [Vec3; 6] = [
            Vec3::X,
            Vec3::Z,
            Vec3::new(-1.0, 0.0, 0.0),
            Vec3::new(0.0, 0.0, -1.0),
            Vec3::Y,
            Vec3::new(0.0, -2.0, 0.0),
        ];
        const FACES: [[u32; 3]; 8] =
            [[1, 0, 4], [2, 1, 4], [3, 2, 4], [0, 3, 4], [0, 1, 5], [1, 2, 5], [2, 3, 5], [3, 0, 5]];
        let angle = 2.0 * (self.seconds % 3600.0) as f32;
        let at = Vec3::new(place.x, place.y + 2.1 + 0.06 * math::sin(angle), place.z);
        let gem = Mesh::new(&CORNERS, &FACES).levels(&[31.0, 20.0, 31.0, 20.0, 31.0, 26.0]).named("marker");
        frame.solid_mesh(gem, Transform::at(at).turned(Quat::from_yaw(angle)).scaled(0.11), AZURE);
    }

    /// An anchor whose label starts with `flame` or `glow` gets that sprite. Only high quality has the halos.
    fn draw_flames(&self, frame: &mut Frame, model: Model, quality: Quality) {
        for (number, anchor) in (0..).zip(model.with_role(Role::Anchor)) {
            let (at, scale) = (anchor.position(), anchor.properties().number("size").unwrap_or(1.0));
            if anchor.label().starts_with("flame") {
                // Each starts at its own frame, or the whole street would flicker in step.
                let now = ((self.seconds * 14.0) as u32).wrapping_add(5 * number);
                frame.billboard("town/flame", at, FLAME * scale).frame(now).light(Light::Unlit);
            } else if anchor.label().starts_with("glow") && quality == Quality::High {
                let mut halo = frame.billboard("town/glow", at, GLOW * scale);
                halo.upright(false).nudge(0.4).light(Light::Unlit).blend(Blend::Add);
            }
        }
    }
}
