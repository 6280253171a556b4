//! A seeded random walk, and a judge of it that shares no geometry code with the body. The sample's tests use it too.

use super::{Body, Intent, Movers, Orbit, World};
use rushlight_api::{Random, Vec3};
use std::collections::HashMap;

/// An object's triangles, filed in cubes of a metre.
pub struct Judged {
    name: String,
    cells: HashMap<[i32; 3], Vec<[Vec3; 3]>>,
    bounds: (Vec3, Vec3),
}

#[derive(Debug, Default)]
pub struct Walk {
    pub metres: f32,
    /// Ticks in which the body ran into something.
    pub bumps: u32,
    /// Ticks in which it stood on something that moved.
    pub rides: u32,
}

fn bounds(points: &[Vec3]) -> (Vec3, Vec3) {
    points.iter().fold((Vec3::splat(f32::MAX), Vec3::splat(f32::MIN)), |(min, max), &at| (min.min(at), max.max(at)))
}

fn overlap(one: (Vec3, Vec3), other: (Vec3, Vec3)) -> bool {
    let shared = one.1.min(other.1) - one.0.max(other.0);
    shared.x >= 0.0 && shared.y >= 0.0 && shared.z >= 0.0
}

fn cells((min, max): (Vec3, Vec3)) -> impl Iterator<Item = [i32; 3]> {
    let span = |min: f32, max: f32| min.floor() as i32..=max.floor() as i32;
    span(min.x, max.x)
        .flat_map(move |x| span(min.y, max.y).flat_map(move |y| span(min.z, max.z).map(move |z| [x, y, z])))
}

/// A line crosses a triangle if its ends are on either side, and it passes all three edges the same way round.
fn crosses([from, to]: [Vec3; 2], [a, b, c]: [Vec3; 3]) -> bool {
    let volume = |p: Vec3, q: Vec3, r: Vec3, s: Vec3| (q - p).cross(r - p).dot(s - p);
    volume(a, b, c, from) * volume(a, b, c, to) < 0.0 && {
        let turns = [volume(from, to, a, b), volume(from, to, b, c), volume(from, to, c, a)];
        turns.iter().all(|&turn| turn >= 0.0) || turns.iter().all(|&turn| turn <= 0.0)
    }
}

impl Judged {
    pub fn new(name: &str, triangles: Vec<[Vec3; 3]>) -> Self {
        let mut filed = HashMap::<_, Vec<_>>::new();
        for triangle in &triangles {
            cells(bounds(triangle)).for_each(|cell| filed.entry(cell).or_default().push(*triangle));
        }
        Self { name: name.to_owned(), cells: filed, bounds: bounds(triangles.as_flattened()) }
    }

    fn first_crossing(&self, lines: &[[Vec3; 2]]) -> Option<([Vec3; 2], [Vec3; 3])> {
        let area = Some(bounds(lines.as_flattened())).filter(|&area| overlap(area, self.bounds))?;
        let near = cells(area).filter_map(|cell| self.cells.get(&cell)).flatten();
        near.filter(|triangle| overlap(area, bounds(*triangle)))
            .find_map(|&triangle| Some((*lines.iter().find(|&&line| crosses(line, triangle))?, triangle)))
    }
}

/// Mashes the controls for `ticks`, from each of `starts` in turn and at three tick rates. Panics if the body's path,
/// its spine, its shoulders or the camera's line to it ever crosses a triangle, or if it has to be recovered.
pub fn wander(world: &World, objects: &[Judged], starts: &[Vec3], seed: u64, ticks: u32) -> Walk {
    const SPELL: u32 = 1000;
    let (mut random, mut walk, mut intent) = (Random::new(seed), Walk::default(), Intent::default());
    let (mut movers, mut body, mut orbit) = (Movers::default(), Body::default(), Orbit::default());
    for tick in 0..ticks {
        let spell = (tick / SPELL) as usize;
        if tick % SPELL == 0 {
            movers = Movers::default();
            body = Body::spawn(&world.at(&movers), starts[spell % starts.len()], 0.0).unwrap();
        }
        if random.chance(0.03) {
            let way = random.direction() * *random.pick(&[0.0, 0.3, 1.0, 1.0, 1.0, 1.0]).unwrap();
            intent = Intent::new(way, orbit.yaw).sprint(random.chance(0.5));
        }
        let dt = 1.0 / [60.0, 64.0, 30.0][spell / starts.len() % 3];
        let (before, movers_before) = (body.position(), movers.clone());
        movers.update(world, &mut body, dt);
        body.update(&world.at(&movers), intent.jump(random.chance(0.015)), dt);
        let feet = body.position();
        assert_eq!(body.recoveries(), 0, "seed {seed}, tick {tick}: recovered from {before:?}");
        let has_camera = tick % 8 == 0;
        if has_camera {
            orbit.turn(random.range(-1.0..1.0), random.range(-0.3..0.3));
            orbit.follow(&world.at(&movers), &body, 8.0 * dt);
        }

        for object in objects {
            let [then, now] = [&movers_before, &movers].map(|at| at.transform(&object.name).inverse().unwrap());
            let (then, here) = (then.point(before), now.point(feet));
            let at = |x: f32, y: f32, z: f32| here + Vec3::new(x, y, z);
            let mut lines = vec![[at(0.0, 0.01, 0.0), at(0.0, 1.72, 0.0)]];
            for y in [0.32, 0.87, 1.42] {
                lines.push([then + Vec3::Y * y, at(0.0, y, 0.0)]);
                lines.extend([[at(-0.3, y, 0.0), at(0.3, y, 0.0)], [at(0.0, y, -0.3), at(0.0, y, 0.3)]]);
            }
            let sight = [[now.point(orbit.target()), now.point(orbit.eye() - orbit.forward() * 0.18)]];
            let crossing = object.first_crossing(&lines).or_else(|| object.first_crossing(&sight[..has_camera.into()]));
            assert_eq!(crossing, None, "seed {seed}, tick {tick}: `{}`, from {before:?} to {feet:?}", object.name);
        }
        walk.metres += feet.distance(before);
        walk.bumps += u32::from(body.bumped().is_some());
        walk.rides += u32::from(body.ground().is_some_and(|ground| movers.is_moving(ground)));
    }
    walk
}
