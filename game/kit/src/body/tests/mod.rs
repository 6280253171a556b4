mod camera;
mod machines;
mod models;
mod moving;
mod outlines;
mod robust;
mod wander;

use super::{Body, Intent, Movers, Object, Orbit, SpawnError, World};
use rushlight_api::Vec3;

const RATES: [u32; 3] = [30, 60, 64];
/// The radius and the skin.
const REACH: f32 = 0.32;

type Triangles = Vec<[Vec3; 3]>;
type Point = (f32, f32, f32);

fn quad(corners: [Point; 4]) -> Triangles {
    let [a, b, c, d] = corners.map(Vec3::from);
    vec![[a, b, c], [a, c, d]]
}

fn block((x, y, z): Point, (u, v, w): Point) -> Triangles {
    [
        [(x, v, z), (x, v, w), (u, v, w), (u, v, z)],
        [(x, y, z), (u, y, z), (u, y, w), (x, y, w)],
        [(x, y, z), (x, y, w), (x, v, w), (x, v, z)],
        [(u, y, z), (u, v, z), (u, v, w), (u, y, w)],
        [(x, y, z), (x, v, z), (u, v, z), (u, y, z)],
        [(x, y, w), (u, y, w), (u, v, w), (x, v, w)],
    ]
    .into_iter()
    .flat_map(quad)
    .collect()
}

/// With no thickness, from one level point to another.
fn wall((x, z): (f32, f32), (u, w): (f32, f32)) -> Triangles {
    quad([(x, 0.0, z), (u, 0.0, w), (u, 3.0, w), (x, 3.0, z)])
}

fn floor() -> Object {
    Object::fixed("floor", quad([(-40.0, 0.0, -40.0), (-40.0, 0.0, 40.0), (40.0, 0.0, 40.0), (40.0, 0.0, -40.0)]))
}

#[track_caller]
fn assert_near(found: f32, expected: f32, margin: f32) {
    assert!((found - expected).abs() <= margin, "{found} is not within {margin} of {expected}");
}

/// A body at the origin, among some objects on a floor.
struct Trial {
    world: World,
    movers: Movers,
    body: Body,
    rate: u32,
}

impl Trial {
    fn new(rate: u32, objects: impl IntoIterator<Item = Object>) -> Self {
        let (world, movers) = (World::new(objects.into_iter().chain([floor()])), Movers::default());
        Self { body: Body::spawn(&world.at(&movers), Vec3::ZERO, 0.0).unwrap(), world, movers, rate }
    }

    fn with(rate: u32, triangles: Triangles) -> Self {
        Self::new(rate, [Object::fixed("thing", triangles)])
    }

    fn put(&mut self, at: Point) {
        self.body = Body::spawn(&self.world.at(&self.movers), at.into(), 0.0).unwrap();
    }

    /// Returns the body after each tick.
    fn run(&mut self, intent: Intent, seconds: f32) -> Vec<Body> {
        let dt = 1.0 / self.rate as f32;
        let tick = |_| {
            self.movers.update(&self.world, &mut self.body, dt);
            self.body.update(&self.world.at(&self.movers), intent, dt);
            self.body.clone()
        };
        (0..(seconds / dt).round() as u32).map(tick).collect()
    }

    fn walk(&mut self, x: f32, z: f32, seconds: f32) -> Vec<Body> {
        self.run(Intent::toward(Vec3::new(x, 0.0, z).normalized()), seconds)
    }

    fn wait(&mut self, seconds: f32) -> Vec<Body> {
        self.run(Intent::default(), seconds)
    }

    fn feet(&self) -> Vec3 {
        self.body.position()
    }
}

fn highest(trail: &[Body]) -> f32 {
    trail.iter().map(|body| body.position().y).fold(f32::MIN, f32::max)
}
