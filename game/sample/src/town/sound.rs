//! What the player hears of the town.

use super::Town;
use rushlight_api::pack::{Model, Role};
use rushlight_api::prelude::*;
use rushlight_kit::body::{Body, Places};

impl Town {
    /// `before` is the body as it was a tick ago.
    pub(super) fn play_sounds(
        &mut self,
        model: Model,
        host: &mut Host,
        random: &mut Random,
        before: &Body,
        stepped: bool,
    ) {
        let (body, feet) = (&self.body, self.body.position());
        if stepped {
            let is_on_lift = model.with_role(Role::Lift).any(|lift| body.ground() == Some(lift.label()));
            let floor = if is_on_lift || Places::of(model).room_at(feet).is_some() { "wood" } else { "stone" };
            host.play_sound(&format!("sounds/step-{floor}-{}", 1 + random.below(4))).pitch(random.range(0.94..1.06));
        }
        if body.jumps() != before.jumps() {
            host.play_sound("sounds/jump");
        }
        if body.is_on_ground() && !before.is_on_ground() {
            host.play_sound("sounds/land").volume((-before.rise() / 6.0).clamp(0.2, 1.0));
        }
        if self.rocket.bursts {
            host.play_sound("sounds/pop");
        }

        // What is to the right of the camera is heard on the right.
        let ahead = self.orbit.forward().flat().normalized();
        let heard = |at: Vec3| {
            Vec2::new((at - feet).dot(ahead.cross(Vec3::Y)), (at - feet).slide(ahead.cross(Vec3::Y)).length())
        };
        for lift in model.with_role(Role::Lift).filter(|lift| self.movers.is_moving(lift.label())) {
            host.loop_sound("sounds/lift").at(heard(self.movers.transform(lift.label()).point(lift.position())), 14.0);
        }
        let door = model.with_role(Role::Door).find(|door| self.movers.is_moving(door.label()));
        if let Some(door) = door.filter(|_| !self.is_door_moving) {
            host.play_sound("sounds/door").at(heard(door.position()), 14.0);
        }
        self.is_door_moving = door.is_some();
    }
}
