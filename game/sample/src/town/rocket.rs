//! The fireworks over the square, which go up for a visitor to the lookout and once the errand is done.

use crate::colors::FLAME;
use rushlight_api::prelude::*;
use rushlight_kit::light::Flash;

/// Where they are set off, and from there to where they burst.
pub const PLACE: &str = "lookout";
const FLIGHT: Vec3 = Vec3::new(1.5, 4.0, 10.0);
/// The seconds from a launch to its burst, to the last spark, and to the next launch.
const BURST: f32 = 1.0;
const BURNT_OUT: f32 = 2.8;
const PERIOD: f32 = 5.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Rocket {
    /// Of the one that is in the air, in seconds.
    age: Option<f32>,
    /// Whether it burst on this tick.
    pub bursts: bool,
}

impl Rocket {
    pub fn update(&mut self, dt: f32, is_wanted: bool) {
        self.bursts = self.age.is_some_and(|age| age < BURST && age + dt >= BURST);
        self.age = self.age.map(|age| age + dt).filter(|&age| age < PERIOD).or(is_wanted.then_some(0.0));
    }

    pub fn flash(&self, from: Vec3) -> Option<Flash> {
        let left = 1.0 - (self.age? - BURST) / 0.9;
        (0.0..=1.0).contains(&left).then(|| Flash::new(from + FLIGHT, (tweak!(64.0) * left) as u8))
    }

    /// A spark's place follows from its number and the age, so there is nothing to keep.
    pub fn draw(&self, frame: &mut Frame, from: Vec3) {
        let Some(age) = self.age.filter(|&age| age < BURNT_OUT) else { return };
        let mut spark = |at: Vec3, size: f32| {
            frame.billboard("town/glow", at, 2.5 * size).upright(false).light(Light::Unlit).blend(Blend::Add);
            let corners = [Vec3::Y, -Vec3::Y, Vec3::X, -Vec3::X, Vec3::Z, -Vec3::Z].map(|way| way * (0.22 * size));
            let core = Mesh::new(&corners, &[[0, 1, 2], [0, 1, 3], [0, 1, 4], [0, 1, 5]]);
            frame.solid_mesh(core, at, FLAME + 8 + (size * 20.0).min(7.0) as u8).two_sided(true).light(Light::Unlit);
        };
        if age < BURST {
            for trail in 0..6 {
                let left = 1.0 - (age / BURST - 0.025 * trail as f32).max(0.0);
                spark(
                    from + FLIGHT.flat() * (1.0 - left) + Vec3::Y * FLIGHT.y * (1.0 - left * left),
                    0.2 - 0.03 * trail as f32,
                );
            }
            return;
        }
        let (mut random, left) = (Random::new(1), (BURNT_OUT - age) / (BURNT_OUT - BURST));
        for _ in 0..110 {
            let way = Vec3::new(random.range(-1.0..1.0), random.range(-1.0..1.0), random.range(-1.0..1.0)).normalized();
            let fall = Vec3::Y * 1.6 * (1.0 - left) * (1.0 - left);
            spark(from + FLIGHT + way * 3.6 * (1.0 - left * left * left * left) - fall, 0.5 * left.sqrt());
        }
    }
}
