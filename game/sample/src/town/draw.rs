//! Draws the town: its walls, the figure, the flames and fireworks, and last the lantern.

use super::{MODEL, NO_MODEL, Town, rocket};
use crate::hud::{INK, PARCHMENT};
use crate::settings::Quality;
use rushlight_api::Blend;
use rushlight_api::pack::{Model, Role};
use rushlight_api::prelude::*;
use rushlight_kit::body::Places;
use rushlight_kit::light::Lighting;
use rushlight_kit::model::{Figure, Level};

/// The scale at which the flame and its halo are painted.
const PIXELS_PER_METRE: f32 = 64.0;
/// From the eye: to the right, down and ahead.
const HAND: Vec3 = Vec3::new(0.3, 0.02, -0.55);

impl Town {
    pub fn draw(&self, frame: &mut Frame, quality: Quality) {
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
        let lighting = lighting.darkest(tweak!(0.2)).fog(tweak!(24.0), tweak!(90.0));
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

    /// An anchor whose label starts with `flame` or `glow` gets that sprite. Only high quality has the halos.
    fn draw_flames(&self, frame: &mut Frame, model: Model, quality: Quality) {
        let assets = frame.assets();
        let (Some(flame), Some(glow)) = (assets.sprite("town/flame"), assets.sprite("town/glow")) else { return };
        for (number, anchor) in (0..).zip(model.with_role(Role::Anchor)) {
            let (at, scale) = (anchor.position(), anchor.properties().number("size").unwrap_or(1.0) / PIXELS_PER_METRE);
            if anchor.label().starts_with("flame") {
                // Each starts at its own frame, or the whole street would flicker in step.
                let now = ((self.seconds * 14.0) as u32).wrapping_add(5 * number) % flame.frames();
                frame.billboard("town/flame", at, flame.bounds(0, 0).height * scale).frame(now).light(Light::Unlit);
            } else if anchor.label().starts_with("glow") && quality == Quality::High {
                let mut halo = frame.billboard("town/glow", at, glow.bounds(0, 0).height * scale);
                halo.upright(false).nudge(0.4).light(Light::Unlit).blend(Blend::Add);
            }
        }
    }
}
