use super::wander::{Judged, wander};
use super::*;
use rushlight_api::{Random, Vec2};

#[test]
fn a_spawn_point_needs_ground_and_room() {
    let trial = Trial::with(60, block((5.0, 1.0, -9.0), (15.0, 1.2, 9.0)));
    let spawn = |at: Point| Body::spawn(&trial.world.at(&trial.movers), at.into(), 0.0);
    for height in [-0.1, 0.0, 1.9] {
        assert_near(spawn((0.0, height, 0.0)).unwrap().position().y, 0.0, 0.001);
    }
    for at in [(0.0, 2.5, 0.0), (50.0, 0.0, 0.0), (f32::NAN, 0.0, 0.0)] {
        assert!(matches!(spawn(at), Err(SpawnError::Unsupported(_))), "{at:?}");
    }
    let error = spawn((10.0, 0.0, 0.0)).unwrap_err().to_string();
    assert!(error.starts_with("the spawn point (10.00, 0.00, 0.00) is blocked by"), "{error}");
}

#[test]
fn leaving_the_world_and_a_reset_both_return_to_the_spawn_and_are_counted() {
    let mut trial = Trial::new(60, []);
    trial.put((39.0, 0.0, 0.0));
    trial.walk(1.0, 0.0, 1.0);
    trial.wait(2.0);
    assert_eq!(trial.body.recoveries(), 1);
    assert!(trial.feet().distance(Vec3::X * 39.0) < 0.001);
    trial.run(Intent::toward(-Vec3::X).jump(true), 0.3);
    trial.body.reset(&trial.world.at(&trial.movers));
    assert_eq!((trial.body.recoveries(), trial.body.is_on_ground(), trial.body.heading()), (2, true, 0.0));
    assert!(trial.feet().distance(Vec3::X * 39.0) < 0.001);
}

#[test]
fn a_body_inside_a_new_wall_is_pushed_out_or_recovered() {
    for (min, max, recoveries) in [(3.2, 3.2, 0), (3.3, 4.0, 0), (2.95, 3.45, 1)] {
        let mut trial = Trial::new(60, []);
        trial.walk(1.0, 0.0, 1.0);
        trial.world = World::new([floor(), Object::fixed("wall", block((min, 0.0, -5.0), (max, 3.0, 5.0)))]);
        assert!(Orbit::behind(&trial.world.at(&trial.movers), &trial.body).eye().is_finite());
        trial.wait(0.5);
        assert!(!(min - 0.3..max + 0.3).contains(&trial.feet().x), "{:?}", trial.feet());
        assert_eq!((trial.body.recoveries(), trial.body.ground()), (recoveries, Some("floor")));
    }
}

#[test]
fn degenerate_triangles_and_numbers_that_are_not_numbers_do_no_harm() {
    let odd = [f32::NAN, f32::INFINITY, 1e30];
    let mut junk = vec![[Vec3::X; 3], [Vec3::X, Vec3::X + Vec3::Y, Vec3::X + Vec3::Y * 2.0]];
    junk.extend(odd.map(|odd| [Vec3::X, Vec3::ONE, Vec3::splat(odd)]));
    let far = || block((9.0, 0.0, 9.0), (10.0, 1.0, 10.0));
    let mut objects = vec![Object::fixed("junk", junk.clone()), Object::lift("hollow", junk, Vec3::Y, 0.0)];
    objects.push(Object::fixed("copies", vec![far()[0]; 500]));
    objects.push(Object::lift("lost", far(), Vec3::splat(f32::NAN), 1.0));
    objects.push(Object::sliding_door("timeless", far(), Vec3::Y, f32::NAN));
    let mut trial = Trial::new(60, objects);
    trial.movers.hold("timeless", Some(true));
    trial.walk(1.0, 0.0, 1.0);
    let mut orbit = Orbit::default();
    for odd in odd.into_iter().chain([0.0, -1.0]) {
        trial.movers.update(&trial.world, &mut trial.body, odd);
        let space = trial.world.at(&trial.movers);
        trial.body.update(&space, Intent::new(Vec2::new(f32::NAN, odd), odd), odd);
        orbit.turn(odd, odd);
        orbit.follow(&space, &trial.body, odd);
        assert!(orbit.eye().is_finite() && space.raycast(Vec3::splat(f32::NAN), Vec3::splat(odd)).is_none());
    }
    assert!(trial.feet().distance(Vec3::X * 3.2) < 0.001 && trial.movers.transform("timeless").is_finite());

    let mut body = Body::default();
    (0..90).for_each(|_| body.update(&World::default().at(&trial.movers), Intent::default(), 1.0 / 60.0));
    assert_eq!(body.recoveries(), 1);
}

#[test]
fn a_body_saved_in_mid_jump_on_a_lift_goes_on_exactly() {
    let start =
        || Trial::new(64, [Object::lift("lift", block((-9.0, -0.1, -9.0), (9.0, 0.1, 9.0)), Vec3::Y * 3.0, 2.0)]);
    let (mut first, mut second, intent) = (start(), start(), Intent::toward(Vec3::X).jump(true));
    first.wait(1.0);
    first.run(intent, 0.2);
    assert!(!first.body.is_on_ground() && first.movers.is_moving("lift"));
    let saved = serde_json::to_string(&(&first.body, &first.movers)).unwrap();
    (second.body, second.movers) = serde_json::from_str(&saved).unwrap();
    assert_eq!(first.run(intent, 2.0), second.run(intent, 2.0));
}

#[test]
fn a_random_walk_through_clutter_passes_through_nothing() {
    let mut random = Random::new(10);
    let mut fixed = block((-8.0, 0.0, -8.0), (8.0, 7.0, 8.0));
    let mut point =
        |height: f32| Vec3::new(random.range(-8.0..8.0), random.range(0.0..height), random.range(-8.0..8.0));
    for number in 0..90 {
        let (at, one, other) = (point(if number % 3 == 0 { 2.5 } else { 0.5 }), point(8.0) / 4.0, point(8.0) / 4.0);
        match number % 2 {
            _ if at.flat().length() < 3.0 => {}
            0 => fixed.push([at, at + one, at + other]),
            _ => fixed.extend(block((at.x, 0.0, at.z), (at.x + one.y, at.y, at.z + other.y))),
        }
    }
    fixed.extend([wall((-2.0, 2.0), (1.0, 2.0)), block((1.5, 3.5, -2.0), (3.0, 3.6, 0.0))].concat());
    let (door, lift) = (block((-1.5, 0.0, 0.0), (-1.45, 2.2, 1.6)), block((0.5, -0.1, -2.5), (2.5, 0.1, -0.5)));
    let world = World::new([
        Object::fixed("clutter", fixed.clone()),
        Object::hinged_door("door", door.clone(), Vec3::new(-1.5, 0.0, 1.6), -1.7, 0.4),
        Object::lift("lift", lift.clone(), Vec3::Y * 3.0, 1.5),
    ]);
    let judged = [("clutter", fixed), ("door", door), ("lift", lift)].map(|(name, faces)| Judged::new(name, faces));
    let walk = wander(&world, &judged, &[Vec3::ZERO], 1, 100_000);
    assert!(walk.metres > 2000.0 && walk.bumps > 10_000 && walk.rides > 100, "too tame: {walk:?}");
}
