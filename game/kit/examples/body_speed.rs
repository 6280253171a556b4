//! Times a body and its camera: `cargo run --release -p rushlight-kit --features body --example body_speed`.

use rushlight_api::{Random, Vec3};
use rushlight_kit::body::{Body, Intent, Movers, Object, Orbit, SpawnError, World};
use std::time::Instant;

const SIDE: usize = 160;
const TICKS: u32 = 200_000;

/// Ground in cells of half a metre, where one corner in twelve is a spike and the rim is a cliff.
fn rough_ground(random: &mut Random) -> Vec<[Vec3; 3]> {
    let corner = |number: usize| {
        let (x, z) = (number % (SIDE + 1), number / (SIDE + 1));
        let at = Vec3::new(x as f32 - SIDE as f32 / 2.0, 0.0, z as f32 - SIDE as f32 / 2.0) / 2.0;
        let is_spike = at.length() > 2.0 && random.chance(1.0 / 12.0);
        let most = if is_spike { 1.5 } else { 0.1 };
        at + Vec3::Y * if x % SIDE == 0 || z % SIDE == 0 { 9.0 } else { random.range(0.0..most) }
    };
    let corners: Vec<Vec3> = (0..(SIDE + 1) * (SIDE + 1)).map(corner).collect();
    let cell = |number: usize| {
        let [a, b, c, d] = [0, SIDE + 1, SIDE + 2, 1].map(|step| corners[number + number / SIDE + step]);
        [[a, b, c], [a, c, d]]
    };
    (0..SIDE * SIDE).flat_map(cell).collect()
}

fn main() -> Result<(), SpawnError> {
    let (mut random, dt) = (Random::new(1), 1.0 / 60.0);
    let triangles = rough_ground(&mut random);
    let (count, start) = (triangles.len(), Instant::now());
    let (world, mut movers) = (World::new([Object::fixed("ground", triangles)]), Movers::default());
    println!("filing {count} triangles: {:.1} ms", start.elapsed().as_secs_f64() * 1e3);

    let mut body = Body::spawn(&world.at(&movers), Vec3::Y, 0.0)?;
    let (mut orbit, mut intent) = (Orbit::behind(&world.at(&movers), &body), Intent::default());
    let start = Instant::now();
    for _ in 0..TICKS {
        if random.chance(0.02) {
            intent = Intent::new(random.direction(), orbit.yaw).sprint(random.chance(0.5));
        }
        movers.update(&world, &mut body, dt);
        let space = world.at(&movers);
        body.update(&space, intent.jump(random.chance(0.005)), dt);
        orbit.turn(0.01, 0.0);
        orbit.follow(&space, &body, dt);
    }
    let micros = start.elapsed().as_secs_f64() * 1e6 / f64::from(TICKS);
    println!("a tick of body and camera: {micros:.1} µs, with {} recoveries", body.recoveries());
    Ok(())
}
