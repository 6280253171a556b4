//! The player's figure: which clip it plays, and how fast.

use rushlight_api::pack::Model;
use rushlight_api::prelude::*;
use rushlight_kit::body::Body;
use rushlight_kit::model::{Figure, Motion};

/// The models in `data/figures/` that `--character` accepts, the usual one first.
pub const CHARACTERS: [&str; 2] = ["knight", "courier"];
const CLIPS: [&str; 4] = ["Idle", "Walk", "Run", "Jump"];
/// In metres a second. Below it the figure stands.
const CREEP: f32 = 0.15;

#[derive(Default, Serialize, Deserialize)]
pub struct Character {
    name: String,
    pub(super) motion: Motion,
    /// How far the feet are from one footfall to the next, from 0 to 1.
    step: f32,
    /// Why a capsule is shown instead.
    pub trouble: Option<String>,
}

impl Character {
    pub fn new(name: &str) -> Self {
        Self { name: if name.is_empty() { CHARACTERS[0] } else { name }.into(), ..Self::default() }
    }

    pub fn model<'a>(&self, assets: &'a Assets) -> Result<Model<'a>, String> {
        let name = format!("figures/{}", self.name);
        let missing = || format!("The model data/{name}.glb is missing or broken. Replace it, or change --character.");
        let model = assets.model(&name).ok_or_else(missing)?;
        Figure::check(model, &CLIPS).map(|()| model)
    }

    /// Follows what the body really did, so that pushing at a wall is standing. Returns whether a foot came down.
    pub fn update(&mut self, host: &mut Host, body: &Body, dt: f32) -> bool {
        let assets = host.assets();
        let model = self.model(&assets);
        if model.as_ref().err() != self.trouble.as_ref() {
            self.trouble = model.clone().err();
            self.trouble.iter().for_each(|why| host.fail(why));
        }
        let is_moving = body.is_on_ground() && body.speed() > CREEP;
        match () {
            _ if !body.is_on_ground() => self.motion.once("Jump"),
            _ if !is_moving => self.motion.play("Idle"),
            _ if body.speed() < (body.tuning.walk + body.tuning.sprint) / 2.0 => self.motion.play("Walk"),
            _ => self.motion.play("Run"),
        }
        // A clip's `speed` is that of the ground under its feet. One that does not say plays as it was made.
        let clip = model.ok().and_then(|model| model.clip(self.motion.clip()));
        let speed = clip.and_then(|clip| clip.properties().number("speed")).filter(|&speed| speed > 0.0);
        let rate = speed.filter(|_| is_moving).map_or(1.0, |speed| body.speed() / speed);
        self.motion.set_rate(rate);
        self.motion.update(dt);

        let cycle = clip.map_or(0.6, |clip| clip.duration().max(0.1));
        let step = if is_moving { self.step + 2.0 * rate * dt / cycle } else { 0.0 };
        self.step = step.fract();
        step >= 1.0
    }
}
