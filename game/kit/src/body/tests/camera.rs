use super::*;
use rushlight_api::math;

#[test]
fn in_the_open_it_aims_from_its_full_distance_within_its_pitch() {
    let trial = Trial::new(60, []);
    let space = trial.world.at(&trial.movers);
    let mut orbit = Orbit::behind(&space, &trial.body);
    for (down, degrees) in [(9.0, 66f32), (-9.0, -7.0)] {
        orbit.turn(0.0, down);
        orbit.follow(&space, &trial.body, 1.0 / 60.0);
        let pitch = degrees.to_radians();
        let expected = Vec3::new(0.0, 1.35 + 3.8 * math::sin(pitch), -3.8 * math::cos(pitch));
        assert!(orbit.eye().distance(expected) < 0.001 && !orbit.hides_body(), "{orbit:?}");
    }
    orbit.turn(0.5, f32::NAN);
    assert!(orbit.forward().x < 0.0, "facing +z, the right is -x");
}

#[test]
fn a_wall_brings_it_in_at_once_and_it_backs_away_gently() {
    let mut trial = Trial::with(60, wall((-5.0, -1.0), (5.0, -1.0)));
    let mut orbit = Orbit::behind(&trial.world.at(&trial.movers), &trial.body);
    orbit.pitch = 0.0;
    orbit.follow(&trial.world.at(&trial.movers), &trial.body, 1.0 / 60.0);
    assert_near(orbit.distance(), 1.0 - 0.18 - 0.04, 0.001);
    assert!(orbit.hides_body());

    trial.put((0.0, 0.0, 9.0));
    orbit.follow(&trial.world.at(&trial.movers), &trial.body, 1.0 / 60.0);
    assert!((0.8..1.3).contains(&orbit.distance()) && !orbit.hides_body());
    (0..120).for_each(|_| orbit.follow(&trial.world.at(&trial.movers), &trial.body, 1.0 / 60.0));
    assert_near(orbit.distance(), 3.8, 0.001);
}

#[test]
fn it_settles_at_once_even_if_it_is_tuned_never_to_back_away() {
    let (trial, mut orbit) = (Trial::new(60, []), Orbit::default());
    orbit.tuning.ease_out = 0.0;
    orbit.follow(&trial.world.at(&trial.movers), &trial.body, f32::INFINITY);
    assert_eq!(orbit.distance(), 3.8);
}

#[test]
fn in_a_doorway_it_keeps_clear_of_the_frame_at_every_angle() {
    let boxes =
        [((-6.0, 0.0, 1.0), (-0.5, 4.0, 1.3)), ((0.5, 0.0, 1.0), (6.0, 4.0, 1.3)), ((-0.5, 2.1, 1.0), (0.5, 4.0, 1.3))];
    let clearance = |point: Vec3| {
        let to = |(min, max): (Point, Point)| point.distance(point.max(min.into()).min(max.into()));
        boxes.map(to).into_iter().fold(point.y, f32::min)
    };
    let mut trial = Trial::with(30, boxes.into_iter().flat_map(|(min, max)| block(min, max)).collect());
    for body in trial.walk(0.0, 1.0, 1.0) {
        for turn in 0..96u8 {
            let mut orbit = Orbit::default();
            orbit.turn(f32::from(turn / 4) * 0.2618, f32::from(turn % 4) * 0.45 - 0.15);
            orbit.follow(&trial.world.at(&trial.movers), &body, f32::INFINITY);
            let along = |share: u8| clearance(orbit.target().lerp(orbit.eye(), f32::from(share) / 20.0));
            assert!((0..=20).all(|share| along(share) > 0.218), "{orbit:?}");
            assert!(orbit.distance() == 3.8 || along(20) < 0.222, "it came in for nothing: {orbit:?}");
        }
    }
    assert_near(trial.feet().z, 3.2, 0.001);
}
