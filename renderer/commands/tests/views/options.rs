use super::*;

/// Fills the screen from two metres behind the origin.
fn wall() -> Transform {
    Transform::at((0, 0, -2)).scaled(4.0)
}

#[test]
fn depth_orders_one_view_and_a_second_is_drawn_over_it() {
    let two = |is_apart: bool| {
        picture(|group| {
            group.mesh("leaf", SQUARE, Vec3::ZERO).cut_out(true);
            if is_apart {
                group.view(front());
            }
            group.solid_mesh(SQUARE, wall(), b'w');
        })
    };
    assert_eq!([two(false), two(true)], ["wwww weww wwhw wwww", "wwww wwww wwww wwww"]);
}

#[test]
fn a_view_is_one_thing_in_its_layer_and_clip() {
    let found = picture(|group| {
        group.layer(Layer::new(1));
        group.push_clip((0, 0, 3, 3));
        group.view(front());
        group.pop_clip();
        group.rect((0, 0, 1, 1), b'h');
        group.layer(Layer::new(0));
        group.rect((0, 0, 4, 4), b's');
        let badge = group.surface(0, (1, 1), |group| _ = group.rect((0, 0, 1, 1), b'b'));
        group.draw_surface(badge, (3, 3));
        group.solid_mesh(SQUARE, wall(), b'w');
    });
    assert_eq!(found, "hwws wwws wwws sssb");
}

#[test]
fn any_sprite_is_a_texture() {
    let uvs = [(-1, 0), (-1, 2), (1, 2), (1, 0)].map(Vec2::from);
    let twice = SQUARE.uvs(&uvs);
    let filled = |name, mesh| picture(|group| _ = group.mesh(name, mesh, wall()).cut_out(true));
    assert_eq!(filled("tile", twice), "abab cdcd abab cdcd");
    assert_eq!(filled("chain", twice), "abab cdcd abab cdcd");
    assert_eq!(filled("trimmed", twice), ".... .t.t .... .t.t");
    assert_eq!(filled("odd", twice), "xxxz xxxz xxxz xxxz");
}

#[test]
fn a_distant_texture_shows_its_smaller_level() {
    let uvs = [(0, 0), (0, 64), (64, 64), (64, 0)].map(Vec2::from);
    let far = |name| {
        draw(4, 4, |group| {
            group.view(front());
            group.mesh(name, SQUARE.uvs(&uvs), wall());
        })
    };
    assert_eq!(far("chain").picture(), "mmmm mmmm mmmm mmmm");
    let palette = Palette::built_in();
    let channel = |shift: u32| (b"abcd".iter().map(|&at| palette.color(at) >> shift & 255).sum::<u32>() / 4) << shift;
    assert_eq!(far("tile").top(1, 2).unwrap().0, palette.nearest_visible([0, 8, 16, 24].map(channel).iter().sum()));
}

#[test]
fn the_calls_light_and_the_layers_shade_darken_the_vertices() {
    let level = |light| {
        let drawn = draw(4, 4, |group| {
            group.layer(Layer::new(0).shade(2));
            group.view(front());
            group.solid_mesh(SQUARE.levels(&[20.0; 4]), wall(), 1).light(light);
        });
        drawn.top(1, 1).unwrap().1
    };
    assert_eq!([Light::Level(31), Light::Level(26), Light::Level(0), Light::Unlit].map(level), [18, 13, 0, 31]);
}

#[test]
fn blended_triangles_come_last_from_far_to_near() {
    let drawn = draw(40, 40, |group| {
        group.view(front());
        group.solid_mesh(SQUARE, Vec3::ZERO, 1).opacity(0.5);
        group.solid_mesh(SQUARE, -Vec3::Z, 2).blend(Blend::Add);
        group.solid_mesh(SQUARE, Vec3::Z, 3).translucent(true);
        group.solid_mesh(SQUARE, Vec3::ZERO, 4);
    });
    assert_eq!(drawn.triangles().iter().map(|it| it.paint.color).collect::<Vec<_>>(), [4, 4, 2, 2, 1, 1, 3, 3]);
}

#[test]
fn a_view_hands_down_its_palette_and_opacity() {
    let drawn = draw(4, 4, |group| {
        let warm = group.add_palette(&[0, 0xff_ffff]);
        group.edit_palette(warm).tint(0xff_8000).dark(0x00_0040);
        group.view(front()).palette(warm).opacity(0.5);
        group.solid_mesh(SQUARE, wall(), 1).opacity(0.5);
    });
    let paint = drawn.triangles()[0].paint;
    let palette = &drawn.store.buffer().palettes[usize::from(paint.palette)];
    assert_eq!((paint.opacity, palette.color(1), palette.dark), (64, 0xffff_8000, 0x40));
}
