//! Doors that open for a body, and lifts that carry it.

use super::mechanism::{Kind, Placement};
use super::object::movers_of;
use super::space::Scope;
use super::stride::Stride;
use super::world::Mover;
use super::{Body, Space, World, steps};
use rushlight_api::pack::Model;
use rushlight_api::{Transform, Vec3};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How near to a door's edge a body opens it.
const DOOR_REACH: f32 = 2.0;
/// How near to a lift's shaft a body calls it.
const LIFT_REACH: f32 = 2.5;
/// How far over or under a door or a stop a body may be, and still be at it.
const SAME_FLOOR: f32 = 1.5;

/// Where a world's doors and lifts are, by name.
///
/// A door opens while a body is near. A lift leaves soon after a body boards it, and comes to one that waits at its
/// other stop. Neither ever squeezes a body: if it has nowhere to go, a door waits or reopens and a lift turns back.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Movers(BTreeMap<String, State>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct State {
    progress: f32,
    /// Whether it is bound for its far end, or there.
    open: bool,
    moving: bool,
    held: Option<bool>,
    /// For how long a door has been left alone, or a lift has had its rider.
    waited: f32,
    /// A door swings against its usual way.
    reversed: bool,
    /// A lift's rider has not left since the last trip.
    served: bool,
    /// Follows from the progress, but is kept so that drawing needs no world.
    placement: Placement,
}

impl Movers {
    /// Moves every door and lift for one tick, and `body` with them. Call it before the body's own update.
    pub fn update(&mut self, world: &World, body: &mut Body, dt: f32) {
        for dt in steps(dt) {
            for (group, mover) in world.groups.iter().enumerate().filter_map(|(at, it)| Some((at, it.mover.as_ref()?)))
            {
                let name = &world.names[mover.object];
                let mut state = self.state(name);
                match mover.mechanism.kind {
                    Kind::Door => state.watch_door(mover, body, dt),
                    Kind::Lift => state.watch_lift(mover, body, body.rides(name), dt),
                }
                state.open = state.held.unwrap_or(state.open);
                state.moving = false;
                if state.progress != f32::from(state.open) {
                    state.advance(&world.at(self), group, mover, body, dt);
                }
                state.placement = mover.mechanism.placement(state.progress, state.reversed);
                match self.0.get_mut(name) {
                    Some(kept) => *kept = state,
                    None => _ = self.0.insert(name.clone(), state),
                }
            }
        }
    }

    /// Sends a door or lift to its far end (`Some(true)`) or its first (`Some(false)`) and keeps it there, as a lock
    /// or a lever does. With `None` it answers to the body again.
    pub fn hold(&mut self, name: &str, open: Option<bool>) {
        self.0.entry(name.to_owned()).or_default().held = open;
    }

    /// From 0, where it was modelled, to 1 at its far end.
    pub fn progress(&self, name: &str) -> f32 {
        self.state(name).progress
    }

    /// Whether it moved at the end of the last tick.
    pub fn is_moving(&self, name: &str) -> bool {
        self.state(name).moving
    }

    /// Takes it from where it was modelled to where it is.
    pub fn transform(&self, name: &str) -> Transform {
        self.placement(name).transform()
    }

    /// For drawing: the node's number and the [`transform`](Self::transform) of each door and lift in `model`.
    pub fn moved(&self, model: Model) -> Vec<(usize, Transform)> {
        movers_of(model).into_iter().map(|(name, node)| (node.index(), self.transform(&name))).collect()
    }

    pub(super) fn placement(&self, name: &str) -> Placement {
        self.state(name).placement
    }

    fn state(&self, name: &str) -> State {
        self.0.get(name).copied().unwrap_or_default()
    }
}

impl State {
    fn watch_door(&mut self, mover: &Mover, body: &Body, dt: f32) {
        let (feet, (min, max), mechanism) = (body.position(), mover.bounds, mover.mechanism);
        let is_near = mover.across(feet) <= DOOR_REACH && (min.y - SAME_FLOOR..max.y).contains(&feet.y);
        self.waited = if is_near || !self.open { 0.0 } else { self.waited + dt };
        self.open = is_near || (self.open && self.waited < mechanism.wait);
        if self.progress == 0.0 && self.open {
            let opening = Vec3::Y.cross((min + max) / 2.0 - mechanism.hinge) * mechanism.swing;
            self.reversed = mechanism.both_ways && opening.dot(feet - mechanism.hinge) > 0.0;
        }
    }

    fn watch_lift(&mut self, mover: &Mover, body: &Body, is_ridden: bool, dt: f32) {
        if self.progress != f32::from(self.open) {
            (self.waited, self.served) = (0.0, true);
            return;
        }
        let from_stop = |far: bool| {
            let feet = body.position() - mover.mechanism.travel * f32::from(far);
            (mover.across(feet), (feet.y - mover.deck).abs())
        };
        let ((here, over_here), (there, over_there)) = (from_stop(self.open), from_stop(!self.open));
        // A jump on the spot is not a new boarding.
        self.served &= is_ridden || (here < body.tuning.radius && over_here < SAME_FLOOR && !body.is_on_ground());
        self.waited = if is_ridden && !self.served { self.waited + dt } else { 0.0 };
        let is_waiting = body.is_on_ground() && !is_ridden && over_there < SAME_FLOOR;
        // Unless it comes from below, it would only have to turn back from a body that reaches into its shaft.
        let would_rise = if self.open { -mover.mechanism.travel.y } else { mover.mechanism.travel.y } > 0.0;
        let clear = if would_rise { 0.0 } else { body.tuning.radius + body.tuning.skin };
        let is_called = is_waiting && (clear..LIFT_REACH).contains(&there) && there + over_there < here + over_here;
        self.open ^= is_called || self.waited > mover.mechanism.wait.max(0.0);
    }

    fn advance(&mut self, space: &Space, group: usize, mover: &Mover, body: &mut Body, dt: f32) {
        let (mechanism, feet) = (mover.mechanism, body.position());
        let pace = mechanism.pace(dt);
        let progress = (self.progress + if self.open { pace } else { -pace }).clamp(0.0, 1.0);
        let (now, next) = (self.placement, mechanism.placement(progress, self.reversed));

        // The mover running into the body is the body running, the other way, into the mover where it now is.
        let (alone, others) = (space.within(Scope::Only(group)), space.within(Scope::Except(group)));
        let meets = |end: Vec3| Stride::new(&alone, body.tuning).sweep(feet, now.to_world(next.to_local(end)) - feet);
        let carried = |share: f32| {
            let motion = (next.to_world(now.to_local(feet)) - feet) * share;
            Stride::new(&others, body.tuning).slide(feet, motion, &mut |_, touch| touch.normal.y > 0.7).0
        };
        let may_push = match mechanism.kind {
            Kind::Door => self.open,
            Kind::Lift => next.offset.y >= now.offset.y,
        };
        let end = match meets(feet) {
            _ if body.rides(&space.world.names[mover.object]) => carried(1.0),
            Some(touch) if may_push => carried(1.0 - touch.amount),
            _ => feet,
        };
        if meets(end).is_none() {
            body.carry_to(end);
            (self.progress, self.moving) = (progress, true);
        } else {
            (self.open, self.waited) = (mechanism.kind == Kind::Door || !self.open, 0.0);
        }
    }
}

impl Mover {
    /// The level distance from `point` to the box around it, at rest.
    fn across(&self, point: Vec3) -> f32 {
        (point - point.max(self.bounds.0).min(self.bounds.1)).flat().length()
    }
}
