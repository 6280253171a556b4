use super::*;
use rushlight_api::{Vec2, math};
use std::f32::consts::FRAC_PI_2;

/// It rises along +x from x = 1, for 6 m across, to a platform.
fn ramp(degrees: f32) -> Triangles {
    let top = 6.0 * math::tan(degrees.to_radians());
    let slope = quad([(1.0, 0.0, -30.0), (1.0, 0.0, 30.0), (7.0, top, 30.0), (7.0, top, -30.0)]);
    [slope, block((7.0, 0.0, -30.0), (30.0, top, 30.0))].concat()
}

#[test]
fn walking_and_sprinting_are_relative_to_the_camera() {
    for rate in RATES {
        let mut trial = Trial::new(rate, []);
        trial.run(Intent::new(Vec2::new(0.0, -1.0), FRAC_PI_2), 1.0);
        assert!(trial.feet().distance(Vec3::new(3.2, 0.0, 0.0)) < 0.001, "{:?}", trial.feet());
        assert_near(trial.body.heading(), FRAC_PI_2, 0.001);
        // Looking along +x with +y up, +z is to the right.
        trial.run(Intent::new(Vec2::new(1.0, 0.0), FRAC_PI_2).sprint(true), 1.0);
        assert!(trial.feet().distance(Vec3::new(3.2, 0.0, 5.6)) < 0.001, "{:?}", trial.feet());
        trial.run(Intent::new(Vec2::new(1.0, 1.0), 0.3), 0.5);
        assert_near(trial.body.speed(), 3.2, 0.001);
    }
}

#[test]
fn a_thin_wall_stops_any_speed() {
    for (rate, speed) in [(60, 5.6), (30, 100.0), (64, 2000.0), (4, 100_000.0)] {
        let mut trial = Trial::with(rate, wall((5.0, -9.0), (5.0, 9.0)));
        trial.body.tuning.walk = speed;
        trial.walk(1.0, 0.0, 2.0);
        assert_near(trial.feet().x, 5.0 - REACH, 0.002);
        assert_eq!((trial.body.bumped(), trial.body.ground()), (Some("thing"), Some("floor")));
        assert_near(trial.body.speed(), 0.0, 0.01);
    }
}

#[test]
fn a_step_of_26_cm_is_climbed_and_one_of_27_is_not() {
    for rate in RATES {
        for (pace, aside) in [(1.0, 0.0), (0.15, 0.0), (1.75, 0.0), (1.0, 1.0), (1.0, 4.0)] {
            for (height, end) in [(0.05, 0.05), (0.26, 0.26), (0.27, 0.0), (0.31, 0.0), (0.5, 0.0)] {
                let mut trial = Trial::with(rate, block((0.5, 0.0, -30.0), (30.0, height, 30.0)));
                trial.body.tuning.walk *= pace;
                let trail = trial.walk(1.0, aside, 2.0);
                assert_near(trial.feet().y, end, 0.002);
                assert_near(highest(&trail), end, 0.002);
                assert!(trail.iter().all(Body::is_on_ground), "{rate} {pace} {aside} {height}");
            }
        }
    }
}

#[test]
fn a_stair_is_walked_both_ways_at_full_speed_without_leaving_the_ground() {
    for rate in RATES {
        for (riser, tread, sprint) in [(0.26, 0.28, false), (0.26, 0.28, true), (0.225, 0.4, true), (0.15, 0.3, false)]
        {
            let step = |n: u8| block((1.0 + f32::from(n) * tread, 0.0, -2.0), (30.0, f32::from(n + 1) * riser, 2.0));
            let mut trial = Trial::with(rate, (0..10).flat_map(step).collect());
            for (way, end) in [(Vec3::X, 10.0 * riser), (-Vec3::X, 0.0)] {
                for body in trial.run(Intent::toward(way).sprint(sprint), 2.0) {
                    assert!(body.is_on_ground(), "{rate} {riser} {way:?} {body:?}");
                    assert_near(body.speed(), if sprint { 5.6 } else { 3.2 }, 0.05);
                }
                assert_near(trial.feet().y, end, 0.002);
            }
        }
    }
}

#[test]
fn a_slope_of_45_degrees_is_ground() {
    for (rate, degrees) in [(30, 45.0), (60, 45.0), (64, 45.0), (60, 44.0), (60, 10.0)] {
        let mut trial = Trial::with(rate, ramp(degrees));
        let mut trail = trial.walk(1.0, 0.0, 1.5);
        let halfway = trial.feet();
        trial.wait(1.0);
        assert!(trial.feet().distance(halfway) < 0.002, "it crept");
        trail.extend(trial.walk(1.0, 0.0, 1.5));
        assert_near(trial.feet().y, 6.0 * math::tan(f32::to_radians(degrees)), 0.002);
        trail.extend(trial.run(Intent::toward(-Vec3::X).sprint(true), 2.0));
        assert_near(trial.feet().y, 0.0, 0.002);
        assert!(trail.iter().all(Body::is_on_ground), "{rate} {degrees}");
    }
}

#[test]
fn a_steeper_slope_is_neither_walked_nor_jumped_up() {
    for (rate, degrees) in [(30, 46.0), (60, 46.0), (64, 46.0), (60, 60.0), (60, 80.0)] {
        let mut trial = Trial::with(rate, ramp(degrees));
        assert_near(highest(&trial.walk(1.0, 0.3, 2.0)), 0.0, 0.01);
        for _ in 0..6 {
            assert!(highest(&trial.run(Intent::toward(Vec3::X).jump(true), 0.5)) < 1.2, "{rate} {degrees}");
            trial.walk(1.0, 0.0, 0.5);
        }
        trial.wait(1.0);
        assert_eq!(trial.body.ground(), Some("floor"));
    }
}

#[test]
fn a_jump_is_a_metre_high_from_the_ground_and_once_for_each_press() {
    let jump = Intent::default().jump(true);
    for rate in RATES {
        let mut trial = Trial::new(rate, []);
        let trail = trial.run(jump, 3.0);
        // v² / 2g high, and 2v / g long.
        assert_near(highest(&trail), 1.0, 0.003);
        assert_near(trail.iter().filter(|body| !body.is_on_ground()).count() as f32 / rate as f32, 2.0 / 3.0, 0.04);
        assert_eq!(trial.body.jumps(), 1);

        let trail = [trial.wait(0.1), trial.run(jump, 0.1), trial.wait(0.1), trial.run(jump, 2.0)].concat();
        assert_near(highest(&trail), 1.0, 0.003);
        assert_eq!(trial.body.jumps(), 2);
    }
}

#[test]
fn a_low_ceiling_stops_a_jump_and_a_lower_one_bars_the_way() {
    for rate in RATES {
        let mut trial = Trial::with(rate, block((-2.0, 2.0, -2.0), (2.0, 2.1, 2.0)));
        let trail = trial.run(Intent::default().jump(true), 0.3);
        assert!((0.24..0.261).contains(&highest(&trail)), "{}", highest(&trail));
        assert!(trial.body.is_on_ground(), "it clung to the ceiling");

        for (height, passes) in [(1.75, true), (1.69, false)] {
            let mut trial = Trial::with(rate, block((1.0, height, -2.0), (2.0, 3.0, 2.0)));
            trial.walk(1.0, 0.0, 1.0);
            assert_eq!(trial.feet().x > 1.0, passes);
            assert_near(trial.feet().y, 0.0, 0.002);
        }
        let (sill, lintel) = (block((1.0, 0.0, -2.0), (1.3, 0.12, 2.0)), block((1.0, 1.88, -2.0), (1.3, 3.0, 2.0)));
        let mut trial = Trial::with(rate, [sill, lintel].concat());
        trial.walk(1.0, 0.0, 1.0);
        assert_near(trial.feet().x, 3.2, 0.1);
    }
}

#[test]
fn a_body_slides_along_a_wall_of_many_pieces_and_off_its_end() {
    for rate in RATES {
        let piece = |n: i8| wall((1.0, f32::from(n) * 0.25), (1.0, f32::from(n + 1) * 0.25));
        let mut trial = Trial::with(rate, (-8..24).flat_map(piece).collect());
        trial.walk(0.6, 0.8, 1.0);
        for body in trial.walk(0.6, 0.8, 1.0) {
            assert_near(body.speed(), 3.2 * 0.8, 0.005);
            assert_near(body.position().x, 1.0 - REACH, 0.002);
            assert_near(body.heading(), 0.0, 0.01);
        }
        trial.walk(0.6, 0.8, 1.5);
        assert!(trial.feet().x > 2.0);
        assert_near(trial.body.speed(), 3.2, 0.005);
    }
}

#[test]
fn the_seams_of_a_floor_are_not_felt_even_far_from_the_origin() {
    for far in [0.0, 500.0] {
        let tile = |n: u16| {
            let (x, z) = (far + f32::from(n % 30) * 0.25, far + f32::from(n / 30) * 0.25);
            quad([(x, 3.0, z), (x, 3.0, z + 0.25), (x + 0.25, 3.0, z + 0.25), (x + 0.25, 3.0, z)])
        };
        let mut trial = Trial::with(64, (0..900).flat_map(tile).collect());
        for (x, z) in [(1.0, 0.0), (1.0, 1.0), (0.3, 1.0)] {
            trial.put((far + 0.5, 3.0, far + 0.5));
            for body in trial.walk(x, z, 2.0) {
                assert_near(body.speed(), 3.2, 0.005);
                assert_near(body.position().y, 3.0, 0.001);
            }
        }
    }
}

#[test]
fn a_body_rests_in_an_inner_corner_and_can_leave_it() {
    for rate in RATES {
        for half_width in [0.7, 4.0, 9.0] {
            let walls = [wall((3.0, 0.0), (-1.0, half_width + 0.5)), wall((3.0, 0.0), (-1.0, -half_width - 0.5))];
            let mut trial = Trial::with(rate, walls.concat());
            trial.walk(1.0, 0.1, 2.0);
            let (rest, heading) = (trial.feet(), trial.body.heading());
            for body in trial.walk(1.0, 0.1, 1.0) {
                assert!(body.position().distance(rest) < 0.002 && body.heading() == heading, "it trembled");
            }
            assert_near(highest(&trial.run(Intent::toward(Vec3::X).jump(true), 1.0)), 1.0, 0.003);
            trial.walk(-1.0, 0.0, 0.5);
            assert_near(trial.feet().x, rest.x - 1.6, 0.01);
        }
    }
}

#[test]
fn a_body_falls_from_a_ledge_and_can_jump_out_of_a_steep_gully() {
    let mut trial = Trial::with(60, block((1.0, 0.0, -2.0), (3.0, 2.0, 2.0)));
    trial.put((2.0, 2.0, 0.0));
    let trail = trial.walk(1.0, 0.0, 1.5);
    assert!(trail.iter().any(|body| body.rise() < -7.0) && trial.body.ground() == Some("floor"));

    let side = |x| quad([(5.0, 1.0, -3.0), (5.0, 1.0, 3.0), (x, 3.0, 3.0), (x, 3.0, -3.0)]);
    let mut trial = Trial::with(60, [side(4.0), side(6.0)].concat());
    trial.put((5.0, 2.5, 0.0));
    assert!(trial.wait(0.5).iter().all(Body::is_on_ground));
    let bottom = trial.feet().y;
    assert_near(highest(&trial.run(Intent::default().jump(true), 1.0)), bottom + 1.0, 0.005);
    assert!(trial.body.is_on_ground());
}
