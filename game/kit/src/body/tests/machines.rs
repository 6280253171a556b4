use super::*;
use std::f32::consts::FRAC_PI_2;

fn leaf() -> Triangles {
    block((4.0, 0.0, -0.8), (4.06, 2.4, 0.8))
}

fn hinged() -> Object {
    Object::hinged_door("door", leaf(), Vec3::new(4.0, 0.0, -0.8), FRAC_PI_2, 0.6)
}

fn sliding() -> Object {
    Object::sliding_door("door", leaf(), Vec3::Z * 1.6, 0.6)
}

fn doorway(rate: u32, door: Object) -> Trial {
    let walls = [wall((4.0, -9.0), (4.0, -0.8)), wall((4.0, 0.8), (4.0, 9.0))];
    Trial::new(rate, [door, Object::fixed("wall", walls.concat())])
}

/// The lift is at x = 2 to 4, and its upper landing beyond that.
fn shaft(rate: u32, extra: Triangles) -> Trial {
    let lift = Object::lift("lift", block((2.0, -0.1, -1.0), (4.0, 0.1, 1.0)), Vec3::Y * 4.9, 2.0);
    let landing = Object::fixed("landing", block((4.05, 0.0, -3.0), (12.0, 5.0, 3.0)));
    Trial::new(rate, [lift, landing, Object::fixed("extra", extra)])
}

#[test]
fn a_door_opens_for_a_body_and_shuts_behind_it() {
    for rate in RATES {
        for door in [sliding(), hinged()] {
            let mut trial = doorway(rate, door);
            trial.wait(1.0);
            assert_eq!(trial.movers.progress("door"), 0.0);
            trial.walk(1.0, 0.0, 2.5);
            assert_near(trial.feet().x, 8.0, 0.05);
            assert_eq!(trial.movers.progress("door"), 1.0);
            trial.wait(2.0);
            assert_eq!(trial.movers.progress("door"), 0.0);
            trial.walk(-1.0, 0.0, 3.0);
            assert!(trial.feet().x < 2.0, "{rate} {:?}", trial.feet());
        }
    }
}

#[test]
fn a_door_that_swings_one_way_pushes_a_body_aside() {
    let mut trial = doorway(60, hinged().both_ways(false));
    trial.put((4.6, 0.0, 0.3));
    trial.wait(2.0);
    assert_eq!(trial.movers.progress("door"), 1.0);
    assert!(trial.feet().z < -1.1 && trial.feet().x > 4.3, "{:?}", trial.feet());
}

#[test]
fn a_door_is_solid_where_it_is_drawn() {
    let mut trial = doorway(60, hinged());
    trial.movers.hold("door", Some(false));
    trial.walk(1.0, 0.0, 2.0);
    assert_near(trial.feet().x, 4.0 - REACH, 0.002);
    assert_eq!(trial.body.bumped(), Some("door"));

    trial.movers.hold("door", None);
    trial.wait(1.0);
    // A quarter turn about +y takes +z to +x.
    let tip = trial.movers.transform("door").point(Vec3::new(4.0, 1.0, 0.8));
    assert!(tip.distance(Vec3::new(5.6, 1.0, -0.8)) < 0.001, "{tip:?}");
    let hit = trial.world.at(&trial.movers).raycast(Vec3::new(5.0, 1.0, 0.0), Vec3::new(5.0, 1.0, -3.0)).unwrap();
    assert!(hit.object == "door" && hit.normal.distance(Vec3::Z) < 0.001);
    assert_near(hit.distance, 0.8, 0.001);
}

#[test]
fn a_door_does_not_shut_on_a_body() {
    for door in [sliding(), hinged()] {
        let mut trial = doorway(60, door);
        trial.walk(1.0, 0.0, 1.3);
        trial.wait(1.0);
        let feet = trial.feet();
        trial.movers.hold("door", Some(false));
        trial.wait(3.0);
        assert!(trial.feet().distance(feet) < 0.005 && trial.movers.progress("door") > 0.2);
        trial.walk(-1.0, 0.0, 2.0);
        assert_eq!((trial.movers.progress("door"), trial.body.recoveries()), (0.0, 0));
    }
}

#[test]
fn a_door_does_not_press_a_body_into_a_wall() {
    let mut trial = Trial::new(60, [sliding(), Object::fixed("wall", wall((0.0, 2.0), (9.0, 2.0)))]);
    trial.put((4.03, 0.0, 1.3));
    trial.wait(2.0);
    assert!((1.6..2.002 - REACH).contains(&trial.feet().z), "{:?}", trial.feet());
    assert!(trial.movers.transform("door").translation.z + 0.8 < trial.feet().z - 0.3);
}

#[test]
fn a_lift_carries_a_body_up_and_down_and_comes_when_called() {
    for rate in RATES {
        let mut trial = shaft(rate, Vec::new());
        trial.walk(1.0, 0.0, 1.0);
        // It leans on the shaft's wall all the way up, and walks off at the top.
        let trail = trial.walk(1.0, 0.0, 3.0);
        assert!(trail.iter().all(Body::is_on_ground));
        assert_eq!(trial.body.ground(), Some("landing"));
        assert_near(trial.movers.transform("lift").translation.y, 4.9, 0.001);

        trial.walk(-1.0, 0.0, (trial.feet().x - 3.0) / 3.2);
        let trail = trial.wait(8.0);
        assert!(trail.iter().all(|body| body.ground() == Some("lift") && body.speed() < 0.01));
        assert_near(trial.feet().y, 0.1, 0.002);
        trial.run(Intent::default().jump(true), 3.0);
        assert_eq!(trial.movers.progress("lift"), 0.0, "its rider never left");

        trial.put((5.0, 5.0, 0.0));
        trial.wait(2.5);
        assert_eq!(trial.movers.progress("lift"), 1.0);
    }
}

#[test]
fn a_lift_rises_for_a_body_at_the_brink_and_stays_up_for_one_under_its_edge() {
    let mut trial = shaft(60, Vec::new());
    trial.put((4.2, 5.0, 0.0));
    trial.wait(2.5);
    assert_eq!(trial.movers.progress("lift"), 1.0);

    // Only its skin is in the shaft.
    trial.put((2.0 - 0.31, 0.0, 0.0));
    trial.wait(1.0);
    assert_eq!(trial.movers.progress("lift"), 1.0);
    trial.put((2.0 - 0.33, 0.0, 0.0));
    trial.wait(2.5);
    assert_eq!(trial.movers.progress("lift"), 0.0);
}

#[test]
fn a_lift_turns_back_rather_than_crush_a_body() {
    let mut trial = shaft(60, block((0.0, 4.0, -3.0), (4.0, 4.1, 3.0)));
    trial.walk(1.0, 0.0, 1.0);
    let trail = trial.wait(5.0);
    assert!((2.15..2.262).contains(&highest(&trail)), "{}", highest(&trail));
    assert_eq!((trial.movers.progress("lift"), trial.body.ground()), (0.0, Some("lift")));

    let mut trial = shaft(60, Vec::new());
    trial.movers.hold("lift", Some(true));
    trial.wait(2.5);
    trial.walk(1.0, 0.0, 1.0);
    trial.movers.hold("lift", Some(false));
    assert!(trial.wait(4.0).iter().all(|body| body.position().y.abs() < 0.002 && body.recoveries() == 0));
    assert!((1.73..1.9).contains(&(trial.movers.transform("lift").translation.y - 0.1)));
}

#[test]
fn a_rising_lift_catches_a_body_that_jumps_on_it() {
    let mut trial = shaft(60, Vec::new());
    trial.walk(1.0, 0.0, 1.0);
    trial.wait(0.8);
    trial.run(Intent::default().jump(true), 3.0);
    assert_near(trial.feet().y, 5.0, 0.002);
}
