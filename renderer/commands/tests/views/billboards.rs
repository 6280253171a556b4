use super::*;

#[test]
fn a_billboard_stands_on_its_anchor_and_is_as_tall_as_its_whole_frame() {
    assert_eq!(picture(|group| _ = group.billboard("post", Vec3::ZERO, 4.0)), ".pq. .rs. .... ....");
    assert_eq!(picture(|group| _ = group.billboard("post", (0, -2, 0), 8.0).flip_x(true)), "qqpp qqpp ssrr ssrr");
    assert_eq!(picture(|group| _ = group.billboard("post", Vec3::ZERO, 4.0).anchor((1, 2))), ".... .... ..pq ..rs");
}

#[test]
fn it_turns_with_the_eye_and_shows_the_side_that_the_eye_sees() {
    let seen_from = |eye: Vec3| {
        let drawn = draw(4, 4, |group| {
            group.view(Perspective::look_at(eye * 2.0, Vec3::ZERO).fov(FRAC_PI_2));
            group.billboard("walker", Vec3::ZERO, 1.0).facing(Vec3::Z);
        });
        char::from(drawn.top(2, 1).unwrap().0)
    };
    // From +x, someone who faces +z looks toward the left of the screen.
    assert_eq!([Vec3::Z, Vec3::X, -Vec3::Z, -Vec3::X].map(seen_from), ['S', 'W', 'N', 'E']);
}

#[test]
fn from_above_only_one_that_leans_shows() {
    let from_above = |is_upright| {
        picture(|group| {
            group.view(Perspective::new((0, 2, 0), -Vec3::Y).fov(FRAC_PI_2));
            group.billboard("tile", Vec3::ZERO, 2.0).upright(is_upright);
        })
    };
    assert_eq!([from_above(true), from_above(false)], [".... .... .... ....", ".... .... ..ab ..cd"]);
}

#[test]
fn a_nudge_brings_it_through_a_wall_without_moving_it() {
    let nudged = |metres| {
        picture(|group| {
            group.billboard("post", Vec3::ZERO, 4.0).nudge(metres);
            group.solid_mesh(SQUARE, Transform::at((0.0, 0.0, 0.2)).scaled(9.0), b'w');
        })
    };
    assert_eq!([nudged(0.1), nudged(0.3)], ["wwww wwww wwww wwww", "wpqw wrsw wwww wwww"]);
    assert_eq!(nudged(50.0), nudged(0.3));
}
