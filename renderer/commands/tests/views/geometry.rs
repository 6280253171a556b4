use super::*;

#[test]
fn a_back_shows_only_if_two_sided_and_a_mirror_keeps_its_front() {
    let (turned, mirror) = (Quat::from_yaw(std::f32::consts::PI), Transform { x: -Vec3::X, ..Transform::IDENTITY });
    assert_eq!(picture(|group| _ = group.mesh("tile", SQUARE, Vec3::ZERO)), ".... .ab. .cd. ....");
    assert_eq!(picture(|group| _ = group.mesh("tile", SQUARE, turned)), ".... .... .... ....");
    assert_eq!(picture(|group| _ = group.mesh("tile", SQUARE, turned).two_sided(true)), ".... .ba. .dc. ....");
    assert_eq!(picture(|group| _ = group.mesh("tile", SQUARE, mirror)), ".... .ba. .dc. ....");
}

#[test]
fn a_closed_room_has_no_cracks_from_anywhere_inside() {
    let (mut noise, mut folds) = (Noise(1), 0);
    for round in 0..400 {
        let side = [1.0, 30.0, 5_000.0][round % 3];
        // A hand's breadth from one wall, whose triangles then reach far behind the eye and past the guard band.
        let eye = Vec3 { y: 0.1 - side / 2.0, ..noise.vector() * side * 0.4 };
        let view = Perspective::new(eye, noise.vector()).up(noise.vector()).near(0.01).fov(1.2 + noise.number());
        let drawn = draw(64, 48, |group| {
            group.view(view);
            group.solid_mesh(Mesh::CUBE, Transform::IDENTITY.scaled(side), 1).two_sided(true);
        });
        for (x, y) in (0..64 * 48).map(|at| (at % 64, at / 64)) {
            let count = drawn.triangles().iter().filter(|triangle| triangle.covers(x, y)).count();
            // Snapping can turn over a sliver at the horizon. That folds the surface, which then has three layers.
            assert_eq!(count % 2, 1, "pixel {x}, {y} in round {round}");
            folds += count / 2;
        }
    }
    assert!(folds < 100, "{folds} of a million pixels");
}

#[test]
fn a_clipped_floor_has_the_depth_and_light_that_a_ray_finds() {
    let floor = Transform::from(Quat::from_axis_angle(Vec3::X, -FRAC_PI_2)).scaled(40.0);
    let mut noise = Noise(2);
    for _ in 0..50 {
        let eye = Vec3 { y: 1.5, ..noise.vector() * 20.0 };
        let view = Perspective::new(eye, Vec3::from_yaw_pitch(noise.number() * 3.0, -1.0));
        let drawn = draw(64, 48, |group| {
            group.view(view);
            group.solid_mesh(SQUARE.levels(&[0.0, 0.0, 31.0, 31.0]), floor, 1);
        });
        for (x, y) in (0..64 * 48).step_by(7).map(|at| (at % 64, at / 64)) {
            let ray = view.screen_to_ray((x as f32 + 0.5, y as f32 + 0.5), (64, 48)).unwrap();
            let way = ray * (eye.y / -ray.y);
            let triangle = drawn.triangles().iter().find(|triangle| triangle.covers(x, y)).unwrap();
            assert!((0.1 / triangle.depth_at(x, y) / way.dot(view.direction()) - 1.0).abs() < 0.01);
            let level = (eye.x + way.x + 40.0) / 80.0 * 31.0;
            assert!((f32::from(drawn.top(x, y).unwrap().1) - level).abs() < 0.7);
        }
    }
}

#[test]
fn points_and_rays_are_measured_in_the_current_layer() {
    draw(200, 100, |group| {
        assert_eq!(group.world_to_screen(Vec3::ZERO), None);
        group.view(front().area((100, 0, 100, 100)));
        assert_eq!(group.world_to_screen((1, 1, 0)).map(Vec2::round), Some(Vec2::new(175.0, 25.0)));
        assert_eq!(group.world_to_screen((0, 0, 3)), None);
        group.layer(Layer::new(1).scroll((10, 0)).zoom(5.0));
        assert_eq!(group.world_to_screen((1, 1, 0)).map(Vec2::round), Some(Vec2::new(45.0, 5.0)));
        assert!(group.screen_to_ray((45, 5)).unwrap().distance(Vec3::new(1.0, 1.0, -2.0).normalized()) < 1e-5);
    });
}

#[test]
fn a_box_can_be_seen_if_it_reaches_into_the_view() {
    draw(100, 100, |group| {
        group.view(front());
        let sees = |center: (i32, i32, i32), half: f32| {
            group.can_see(Vec3::from(center) - Vec3::splat(half), Vec3::from(center) + Vec3::splat(half))
        };
        assert_eq!([sees((0, 0, 0), 0.1), sees((0, 0, 2), 90.0), sees((3, 0, 0), 1.0)], [true; 3]);
        assert_eq!([sees((0, 0, 4), 1.0), sees((5, 0, 0), 1.0), sees((0, -5, 0), 1.0)], [false; 3]);
    });
}

#[test]
fn looking_straight_down_has_north_at_the_top() {
    let point = Perspective::new((0, 2, 0), -Vec3::Y).fov(FRAC_PI_2).world_to_screen(Vec3::new(1.0, 0.0, -1.0), (4, 4));
    assert_eq!(point.map(Vec2::round), Some(Vec2::new(3.0, 1.0)));
}
