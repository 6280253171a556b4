//! What the hero hears of the camp.

use super::walker::Walker;
use super::{Camp, World};
use rushlight_api::prelude::*;

pub const STEPS: [&str; 4] = ["sounds/step-1", "sounds/step-2", "sounds/step-3", "sounds/step-4"];

impl Camp {
    /// Places are in the screen's pixels, so that what is seen on the left is heard on the left.
    pub(super) fn play_sounds(&self, world: World, host: &mut Host, random: &mut Random) {
        let ear = self.hero.pixel(world);
        if let Some(fire) = self.fire {
            host.loop_sound("sounds/fire").at(world.projection.to_pixels(fire) - ear, tweak!(420.0));
        }
        let mut step = |walker: &Walker, volume| {
            if walker.stepped {
                // No two are quite alike, and planks sound deeper than earth.
                let pitch = random.range(0.94..1.06) * if walker.height > 0.0 { 0.75 } else { 1.0 };
                let sound = STEPS[random.below(4) as usize];
                host.play_sound(sound).pitch(pitch).volume(volume).at(walker.pixel(world) - ear, 200.0);
            }
        };
        step(&self.hero, 1.0);
        self.villagers.iter().for_each(|villager| step(&villager.walker, 0.5));
    }
}
