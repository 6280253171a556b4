//! Where a body is, by name, and what it can examine there.

use super::Space;
use super::space::Scope;
use crate::nodes::volume;
use rushlight_api::Vec3;
use rushlight_api::pack::{Model, ModelNode, Role};

/// How far across, and how far up or down, a place gives its name.
const NAMING: (f32, f32) = (32.0, 4.0);
/// Likewise, for examining it.
const EXAMINING: (f32, f32) = (3.0, 1.0);
/// The least dot product of the level directions of the camera and of the place.
const FACING: f32 = 0.75;
/// A place so near is underfoot, and has no direction to speak of.
const UNDERFOOT: f32 = 0.3;
/// Sight runs from this far over the feet...
const EYES: f32 = 1.35;
/// ...to this far over the place, which is at the height of the ground.
const SIGHTED: f32 = 1.0;
/// A ray could slip through the seam between two triangles.
const SIGHT_RADIUS: f32 = 0.005;

/// A model's rooms and places. Answers are their labels.
#[derive(Clone, Copy)]
pub struct Places<'a>(Model<'a>);

impl<'a> Places<'a> {
    /// Those of `model`. This costs nothing, so there is no need to keep it.
    pub fn of(model: Model<'a>) -> Self {
        Self(model)
    }

    /// The room that holds a body whose feet are at `feet`. Where rooms overlap, it is the smallest.
    pub fn room_at(&self, feet: Vec3) -> Option<&'a str> {
        // The feet themselves are on the very edge of a box that starts at the floor.
        let rooms = self.0.with_role(Role::Room).filter(|room| room.contains(feet + Vec3::Y * 0.1));
        rooms.min_by(|a, b| volume(a).total_cmp(&volume(b))).map(|room| room.label())
    }

    /// The nearest place within 32 m across and 4 m up or down.
    pub fn nearest(&self, feet: Vec3) -> Option<&'a str> {
        self.nearest_that(feet, NAMING, &|_| true)
    }

    /// The room, or else the nearest place.
    pub fn name_at(&self, feet: Vec3) -> Option<&'a str> {
        self.room_at(feet).or_else(|| self.nearest(feet))
    }

    /// The nearest place within 3 m across and 1 m up or down, that a camera looking along `forward` faces, and that
    /// the body can see. An object with the place's own name does not hide it.
    pub fn examinable(&self, space: &Space, feet: Vec3, forward: Vec3) -> Option<&'a str> {
        self.nearest_that(feet, EXAMINING, &|place| {
            let way = (place.position() - feet).flat();
            let is_faced = way.length() < UNDERFOOT || way.normalized().dot(forward.flat().normalized()) >= FACING;
            let (from, to) = (feet + Vec3::Y * EYES, place.position() + Vec3::Y * SIGHTED);
            is_faced && space.within(Scope::NotNamed(place.label())).sweep_sphere(from, to, SIGHT_RADIUS).is_none()
        })
    }

    /// Where the place with this label is.
    pub fn position(&self, label: &str) -> Option<Vec3> {
        self.0.with_role(Role::Place).find(|place| place.label() == label).map(|place| place.position())
    }

    fn nearest_that(&self, feet: Vec3, (across, up): (f32, f32), suits: &dyn Fn(ModelNode) -> bool) -> Option<&'a str> {
        let way = |place: &ModelNode| place.position() - feet;
        let is_near = |way: Vec3| way.flat().length() <= across && way.y.abs() <= up;
        let places = self.0.with_role(Role::Place).filter(|place| is_near(way(place)) && suits(*place));
        places.min_by(|a, b| way(a).length().total_cmp(&way(b).length())).map(|place| place.label())
    }
}
