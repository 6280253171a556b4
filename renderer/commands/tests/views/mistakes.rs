use super::*;

/// Makes a mistake twice. Checks that it is reported once, at a line of this file, and gives the triangles left.
#[track_caller]
fn reported(words: &str, push: impl Fn(&mut RenderGroup)) -> usize {
    let drawn = draw(4, 4, |group| (0..2).for_each(|_| push(group)));
    let [problem] = &drawn.problems[..] else { panic!("{:?}", drawn.problems) };
    assert!(problem.contains("mistakes.rs:") && problem.contains(words), "{problem}");
    drawn.triangles().len() / 2
}

#[test]
fn a_mesh_needs_a_usable_view_on_the_screen() {
    assert_eq!(reported("call view first", |group| _ = group.mesh("tile", SQUARE, Vec3::ZERO)), 0);
    let aimless = [Perspective::look_at(Vec3::ONE, Vec3::ONE), Perspective::new(Vec3::splat(f32::NAN), Vec3::Z)];
    for view in aimless.into_iter().chain([front().fov(60.0), front().near(0.0)]) {
        let push = |group: &mut RenderGroup| {
            group.view(view);
            group.mesh("tile", SQUARE, Vec3::ZERO);
        };
        assert_eq!(reported("a view needs", push), 0);
    }
    let push = |group: &mut RenderGroup| {
        group.surface(0, (4, 4), |group| {
            group.view(front());
            group.mesh("tile", SQUARE, Vec3::ZERO);
        });
    };
    assert_eq!(reported("in a surface", push), 0);
}

#[test]
fn a_bad_vertex_or_index_costs_only_its_own_triangles() {
    let left = |words, name, mesh| {
        reported(words, |group| {
            group.view(front());
            group.mesh(name, mesh, Vec3::ZERO);
        })
    };
    let positions = [Vec3::ZERO, Vec3::X * 2.0, Vec3::Y * 2.0, Vec3::splat(f32::INFINITY)];
    assert_eq!(left("NaN or infinite", "tile", Mesh::new(&positions, &[[0, 1, 2], [0, 1, 3]])), 1);
    assert_eq!(left("does not have", "tile", Mesh::new(&positions[..3], &[[0, 1, u32::MAX], [0, 1, 2], [1, 1, 2]])), 1);
    assert_eq!(left("NaN or infinite", "tile", SQUARE.levels(&[1.0, f32::NAN, 1.0, 1.0])), 1);
    assert_eq!(left("as many uvs and levels", "tile", SQUARE.levels(&[1.0])), 0);
    assert_eq!(left("no sprite named \"tiel\"", "tiel", SQUARE), 2);
}

#[test]
fn wild_numbers_leave_only_sound_triangles() {
    const WILD: [f32; 8] = [0.0, 1e-30, 1e9, -1e19, 3e38, f32::INFINITY, f32::NAN, 2.0];
    let (mut noise, mut count) = (Noise(3), 0);
    let mut number =
        || if noise.number() > 0.85 { WILD[(noise.number().abs() * 7.99) as usize] } else { noise.number() };
    for _ in 0..5_000 {
        let [eye, aim, a, b, c, d] = [(); 6].map(|()| Vec3::new(number(), number(), number()) * 3.0);
        let (uvs, levels) = ([(); 4].map(|()| Vec2::new(number(), number())), [(); 4].map(|()| number() * 31.0));
        let drawn = draw(64, 48, |group| {
            group.view(Perspective::new(eye, aim).area((number() * 9.0, 0.0, 64.0 + number(), 48.0 + number())));
            let (positions, placed) = ([a, b, c, d], Transform::IDENTITY.scaled(number()));
            let mesh = Mesh::new(&positions, &[[0, 1, 2], [0, 2, 3], [1, 1, 3]]).uvs(&uvs).levels(&levels);
            group.mesh("tile", mesh, placed).two_sided(true).opacity(1.0 + number());
            group.billboard("walker", a, number()).facing(b).nudge(number()).anchor(uvs[0]);
        });
        assert!(drawn.triangles().iter().all(Triangle::is_sound));
        count += drawn.triangles().len();
    }
    assert!(count > 500, "{count}");
}

#[test]
fn a_frame_is_cut_short_at_the_limit_of_triangles() {
    let (positions, triangles) = ([Vec3::ZERO, Vec3::X * 2.0, Vec3::Y * 2.0], vec![[0, 1, 2]; MAX_TRIANGLES / 2 + 1]);
    let push = |group: &mut RenderGroup| {
        group.view(front());
        group.solid_mesh(Mesh::new(&positions, &triangles), Vec3::ZERO, 1);
    };
    assert_eq!(reported(&format!("limit of {MAX_TRIANGLES} triangles"), push), MAX_TRIANGLES / 2);
}
