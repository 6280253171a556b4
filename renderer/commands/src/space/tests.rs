use super::*;
use std::f32::consts::{FRAC_PI_2, PI};

#[track_caller]
fn assert_near(found: Vec3, expected: impl Into<Vec3>) {
    let expected = expected.into();
    assert!(found.distance(expected) < 1e-4, "{found:?} is not {expected:?}");
}

#[test]
fn turns_follow_the_right_hand() {
    assert_eq!(Vec3::X.cross(Vec3::Y), Vec3::Z);
    assert_near(Quat::from_axis_angle(Vec3::Z, FRAC_PI_2) * Vec3::X, Vec3::Y);
    assert_near(Quat::from_yaw(FRAC_PI_2) * Vec3::Z, Vec3::X);
    // The right-hand factor acts first: y goes to z, and z then goes to x.
    assert_near(Quat::from_yaw(FRAC_PI_2) * Quat::from_axis_angle(Vec3::X, FRAC_PI_2) * Vec3::Y, Vec3::X);
}

#[test]
fn a_model_faces_what_it_looks_at_and_stays_upright() {
    let placed = Transform::look_at(Vec3::ONE, Vec3::new(4.0, 5.0, 1.0));
    assert_near(placed.z, (0.6, 0.8, 0.0));
    assert_near(placed.y, (-0.8, 0.6, 0.0));
    assert_near(Vec3::from_yaw_pitch(placed.z.yaw(), placed.z.pitch()), placed.z);
}

#[test]
fn slerp_takes_the_short_way_at_an_even_speed() {
    let (from, to) = (Quat::from_yaw(0.8 * PI), Quat::from_yaw(-0.8 * PI));
    for (share, turns) in [(0.0, 0.8), (0.25, 0.9), (0.5, 1.0), (1.0, 1.2)] {
        assert_near(from.slerp(to, share) * Vec3::Z, Vec3::from_yaw_pitch(turns * PI, 0.0));
    }
    assert_near(from.slerp(from, 0.3) * Vec3::Z, from * Vec3::Z);
}

#[test]
fn a_transform_scales_then_turns_then_moves() {
    let placed = Transform::new(Vec3::new(10.0, 0.0, 0.0), Quat::from_yaw(FRAC_PI_2), Vec3::new(1.0, 2.0, 3.0));
    assert_near(placed.point(Vec3::ONE), (13.0, 2.0, -1.0));
    assert_near((placed * Transform::at((0, 0, 1))).translation, (13.0, 0.0, 0.0));
    assert_eq!(Transform::from_columns(placed.to_columns()), placed);
}

#[test]
fn inverses_parts_and_normals_hold_for_any_turn_and_for_mirrors() {
    for step in 0..200 {
        let t = step as f32;
        let axis = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::from_yaw_pitch(t, t * 0.37)][step % 4];
        let scale = Vec3::new(if step % 3 == 0 { -2.0 } else { 2.0 }, 0.5, 1.5);
        let placed = Transform::new(Vec3::new(1.0, -2.0, 3.0), Quat::from_axis_angle(axis, t * 0.1), scale);
        let point = Vec3::new(0.3, -4.0, 2.0);
        assert_near(placed.inverse().unwrap().point(placed.point(point)), point);
        let (translation, rotation, found) = placed.parts();
        assert_near(found, scale);
        assert_near(Transform::new(translation, rotation, found).point(point), placed.point(point));
        let normal = placed.normal(Vec3::new(1.0, 1.0, 0.0));
        assert!(normal.dot(placed.vector(Vec3::new(1.0, -1.0, 0.0))).abs() < 1e-4);
        assert!(normal.dot(placed.vector(Vec3::new(1.0, 1.0, 0.0))) > 0.0);
    }
}

#[test]
fn what_has_no_direction_or_inverse_says_so() {
    assert_eq!(Vec3::splat(f32::NAN).normalized(), Vec3::ZERO);
    assert_eq!(Quat::new(0.0, 0.0, 0.0, 0.0).normalized(), Quat::IDENTITY);
    assert_eq!(Transform::IDENTITY.scaled(0.0).inverse(), None);
}
