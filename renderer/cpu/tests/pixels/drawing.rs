//! What each drawing call puts on the screen, worked out from its definition.

use crate::random::{Random, TestArt};
use crate::{draw, draw_in, picture};
use rushlight_commands::raw::{GroupStore, OPAQUE, Palette};
use rushlight_commands::*;
use std::f32::consts::{FRAC_PI_2, PI};

#[test]
fn a_sprite_stands_on_its_anchor_and_is_cut_by_the_screen() {
    assert_eq!(picture(5, 3, |g| drop(g.sprite("post", (2, 3)))), "..... .abc. .d...");
    assert_eq!(picture(3, 2, |g| drop(g.sprite("flag", (-1, 0)))), "bc. ...");
    assert_eq!(picture(3, 2, |g| drop(g.sprite("flag", (1.5, 0.4)))), "..a ..d");
    assert_eq!(picture(3, 2, |g| drop(g.sprite("flag", (9e6, -9e6)))), "... ...");
}

#[test]
fn flips_are_about_the_anchor_unless_it_is_on_an_edge() {
    assert_eq!(picture(5, 2, |g| _ = g.sprite("post", (2, 2)).flip_x(true)), "cba.. ..d..");
    assert_eq!(picture(3, 2, |g| _ = g.sprite("flag", (0, 0)).flip_x(true).flip_y(true)), "..d cba");
}

#[test]
fn scale_and_rotation_are_about_the_anchor() {
    assert_eq!(picture(6, 4, |g| _ = g.sprite("post", (2, 4)).scale(2.0)), "aabbcc aabbcc dd.... dd....");
    assert_eq!(picture(3, 3, |g| _ = g.sprite("flag", (2, 0)).rotate(FRAC_PI_2)), "da. .b. .c.");
    assert_eq!(picture(3, 2, |g| _ = g.sprite("flag", (3, 2)).rotate(PI)), "..d cba");
    assert_eq!(picture(6, 2, |g| _ = g.sprite("flag", (0, 0)).stretch((2, 1)).flip_x(true)), "ccbbaa ....dd");
    assert_eq!(picture(4, 2, |g| _ = g.sprite("dot", (-500, -500)).scale(1000.0)), "oooo oooo");
}

#[test]
fn parts_and_anchors_move_the_frame() {
    assert_eq!(picture(3, 2, |g| _ = g.sprite("frame", (0, 0)).part((1, 1, 2, 1))), "+>. ...");
    assert_eq!(picture(4, 2, |g| _ = g.sprite("frame", (0, 0)).part((1, 1, 2, 1)).scale(2.0)), "++>> ++>>");
    assert_eq!(picture(3, 2, |g| _ = g.sprite("frame", (0, 0)).anchor((1, 1))), "+>. v4.");
}

#[test]
fn remap_flash_and_outline() {
    assert_eq!(picture(3, 2, |g| _ = g.sprite("flag", (0, 0)).remap(&[(b'a', b'b'), (b'b', b'x')])), "bxc d..");
    assert_eq!(picture(3, 2, |g| _ = g.sprite("flag", (0, 0)).flash(b'#')), "### #..");
    assert_eq!(picture(5, 4, |g| _ = g.sprite("flag", (1, 1)).outline(b'#')), ".###. #abc# #d##. .#...");
}

#[test]
fn rectangles_lines_and_circles() {
    assert_eq!(picture(4, 3, |g| drop(g.rect((1, 1, 2, 9), b'#'))), ".... .##. .##.");
    assert_eq!(picture(4, 3, |g| _ = g.rect((0, 0, 4, 3), b'#').stroke(1.0)), "#### #..# ####");
    assert_eq!(picture(6, 3, |g| drop(g.line((0, 0), (5, 2), b'#'))), "##.... ..##.. ....##");
    assert_eq!(picture(2, 4, |g| drop(g.line((1, 0), (0, 3), b'#'))), ".# .# #. #.");
    assert_eq!(picture(3, 1, |g| drop(g.line((1, 0), (1, 0), b'#'))), ".#.");
    assert_eq!(picture(3, 3, |g| drop(g.line((-9e6, -9e6), (9e6, 9e6), b'#'))), "#.. .#. ..#");
    assert_eq!(picture(6, 4, |g| _ = g.line((1, 1), (3, 1), b'#').stroke(3.0)), "#####. #####. #####. ......");
    assert_eq!(picture(4, 4, |g| drop(g.circle((2, 2), 2.0, b'#'))), ".##. #### #### .##.");
    assert_eq!(picture(4, 4, |g| _ = g.circle((2, 2), 2.0, b'#').stroke(1.0)), ".##. #..# #..# .##.");
}

#[test]
fn polygons_cover_the_pixel_centres_inside_them() {
    let mut random = Random(4);
    for round in 0..200 {
        let points: Vec<Vec2> = (0..3 + random.below(4)).map(|_| random.point(Vec2::new(40.0, 30.0))).collect();
        let drawn = draw(40, 30, |g| drop(g.polygon(&points, 1)));
        for (at, color) in drawn.colors().into_iter().enumerate() {
            let (x, y) = ((at % 40) as f64 + 0.5, (at / 40) as f64 + 0.5);
            let sides =
                points.iter().zip(points.iter().cycle().skip(1)).map(|(a, b)| [a.x, a.y, b.x, b.y].map(f64::from));
            let crossing = sides.filter(|[_, ay, _, by]| (*ay <= y) != (*by <= y));
            let gaps: Vec<f64> = crossing.map(|[ax, ay, bx, by]| x - ax - (bx - ax) * (y - ay) / (by - ay)).collect();
            if gaps.iter().all(|gap| gap.abs() > 0.01) {
                assert_eq!(
                    color as usize,
                    gaps.iter().filter(|gap| **gap > 0.0).count() % 2,
                    "round {round} at {x}, {y}"
                );
            }
        }
    }
}

#[test]
fn polygons_that_share_sides_cover_each_pixel_once() {
    let corners = [(-3.0, -2.5), (21.5, -4.0), (50.0, 9.5), (44.0, 40.0), (-9.5, 35.5)].map(Vec2::from);
    let drawn = draw(30, 30, |g| {
        for side in 0..5 {
            g.polygon(&[Vec2::new(12.5, 14.5), corners[side], corners[(side + 1) % 5]], 1).blend(Blend::Add);
        }
    });
    assert_eq!(drawn.colors(), [1; 900]);
}

#[test]
fn panels_keep_their_corners() {
    assert_eq!(picture(6, 4, |g| drop(g.panel("frame", (0, 0, 5, 4)))), "1^^^2. <+++>. <+++>. 3vvv4.");
    assert_eq!(picture(2, 2, |g| drop(g.panel("frame", (0, 0, 2, 2)))), "12 34");
    assert_eq!(picture(3, 2, |g| drop(g.panel("frame", (-5000, -1, 5003, 3)))), "++> vv4");
}

#[test]
fn clips_nest() {
    let drawn = picture(5, 2, |g| {
        g.push_clip((1, 0, 3, 2));
        g.push_clip((0, 0, 3, 1));
        g.rect((0, 0, 5, 2), b'a');
        g.pop_clip();
        g.rect((0, 1, 5, 1), b'b');
        g.pop_clip();
        g.rect((4, 0, 1, 1), b'c');
    });
    assert_eq!(drawn, ".aa.c .bbb.");
}

#[test]
fn layers_have_an_order_and_a_camera() {
    let drawn = picture(6, 2, |g| {
        g.layer(Layer::new(2).scroll((8, 0)).parallax((0.5, 1.0)));
        g.rect((5, 0, 1, 1), b'x');
        g.layer(Layer::new(1).scroll((8, 0)).zoom(2.0));
        assert_eq!(g.visible(), Rect::new(8.0, 0.0, 3.0, 1.0));
        g.sprite("flag", (8, 0));
        g.clear(b'-');
    });
    assert_eq!(drawn, "axbbcc aabbcc");
}

#[test]
fn zoomed_tiles_leave_no_cracks() {
    let mut art = crate::plain_art();
    let diamond: Vec<u8> =
        (0..128).map(|at: i32| u8::from((2 * (at % 16) - 15).abs() + 2 * (2 * (at / 16) - 7).abs() < 16)).collect();
    art.add("diamond", 16, &diamond, [8, 0]);
    for zoom in [0.7, 1.0, 1.37, 2.0, 5.9] {
        let drawn = draw_in(&mut GroupStore::default(), &art, [150, 70], |g| {
            g.layer(Layer::new(0).zoom(zoom).scroll((-77.7, 313.3)));
            g.tiles(&TileGrid::isometric(99, 99, (16, 8)), |g, _, _, at| _ = g.sprite("diamond", at).blend(Blend::Add));
        });
        assert_eq!(drawn.colors(), [1; 150 * 70], "zoom {zoom}");
    }
}

#[test]
fn tile_grids_visit_just_the_cells_that_reach_the_view() {
    let mut random = Random(9);
    for round in 0..300 {
        let overhang = [0; 4].map(|_| random.below(70) as f32);
        let (is_isometric, mut whole) = (round % 2 == 0, |low, high| random.between(low, high).floor());
        let view = Rect::new(whole(-500.0, 500.0), whole(-200.0, 500.0), whole(1.0, 300.0), whole(1.0, 300.0));
        let grid =
            if is_isometric { TileGrid::isometric(20, 27, (32, 16)) } else { TileGrid::orthogonal(20, 27, (32, 16)) };
        let mut visited = Vec::new();
        grid.overhang(overhang).visit(view, &mut |column, row| visited.push((column, row)));
        assert!(visited.is_sorted_by(|a, b| grid.position(a.0, a.1).y <= grid.position(b.0, b.1).y));
        visited.sort();
        let reaches = |&(column, row): &(u32, u32)| {
            let at = grid.position(column, row) - Vec2::new(if is_isometric { 16.0 } else { 0.0 }, 0.0);
            at.x - overhang[0] < view.max().x
                && at.x + 32.0 + overhang[2] > view.x
                && at.y - overhang[1] < view.max().y
                && at.y + 16.0 + overhang[3] > view.y
        };
        let cells = (0..20).flat_map(|column| (0..27).map(move |row| (column, row)));
        assert_eq!(visited, cells.filter(reaches).collect::<Vec<_>>(), "round {round}");
    }
}

#[test]
fn the_framebuffer_is_one_more_sprite_and_starts_clear() {
    let (mut store, art) = (GroupStore::default(), crate::plain_art());
    let drawn = draw_in(&mut store, &art, [4, 1], |g| {
        g.rect((0, 0, 2, 1), b'a');
        g.framebuffer().pixels()[1..].fill(b'f');
        g.rect((3, 0, 1, 1), b'b');
        g.framebuffer().set(-1, 0, b'!');
        assert_eq!([-1, 0, 1, 4].map(|x| g.framebuffer().get(x, 0)), [0, 0, b'f', 0]);
    });
    assert_eq!(drawn.picture(), "affb");
    assert_eq!(draw_in(&mut store, &art, [4, 1], |g| g.framebuffer().set(2, 0, b'g')).picture(), "..g.");
}

#[test]
fn levels_scale_toward_the_dark_colour() {
    let drawn = draw(5, 1, |g| {
        g.edit_palette(g.default_palette()).set(1, 0x80_40ff).dark(0x00_2000);
        for (x, level) in [(0, 31), (1, 15), (2, 0)] {
            g.rect((x, 0, 1, 1), 1).light(Light::Level(level));
        }
        g.layer(Layer::new(1).shade(16));
        g.rect((3, 0, 1, 1), 1);
        g.rect((4, 0, 1, 1), 1).light(Light::Unlit);
    });
    assert_eq!(drawn.colors(), [0x80_40ff, 0x40_307f, 0x04_2107, 0x40_307f, 0x80_40ff]);
}

/// Entry 32 of the plain palette is the blue 32, so at level `l` it reads `l + 1`.
fn levels(width: u32, height: u32, push: impl FnOnce(&mut RenderGroup)) -> Vec<u32> {
    draw(width, height, push).colors().into_iter().map(|color| color - 1).collect()
}

#[test]
fn corner_light_is_interpolated_and_dithered() {
    let corners = levels(3, 3, |g| _ = g.rect((0, 0, 3, 3), 32).light(Light::Corners([0, 20, 8, 28])));
    assert_eq!(corners, [0, 10, 20, 4, 14, 24, 8, 18, 28]);
    let scaled =
        levels(6, 1, |g| _ = g.sprite("flag", (0, 0)).flash(32).scale(2.0).light(Light::Corners([31, 1, 0, 0])));
    assert_eq!(scaled, [31, 31, 16, 16, 1, 1]);
    let dithered = levels(4, 4, |g| {
        g.dither(true);
        g.rect((-5000, 0, 10_001, 4), 32).light(Light::Corners([10, 11, 10, 11]));
    });
    assert_eq!(dithered, [10, 11, 10, 11, 11, 10, 11, 10, 10, 11, 10, 11, 11, 10, 11, 10]);
}

#[test]
fn a_point_light_falls_off_to_the_ambient() {
    let lit = levels(300, 9, |g| {
        g.ambient(4);
        g.point_light((150, 4), (140, 70), 20.0);
        assert_eq!((g.light_at((0, 4)), g.light_at((80, 4))), (4, 15));
        g.rect((0, 0, 300, 9), 32).light(Light::Map);
    });
    for (at, level) in lit.into_iter().enumerate() {
        let (x, y) = (((at % 300) as f32 - 150.0) / 140.0, ((at / 300) as f32 - 4.0) / 70.0);
        let exact = 4.0 + 20.0 * (1.0 - x * x - y * y).max(0.0).powi(2);
        assert!((level as f32 - exact).abs() <= 0.63, "{level} is not {exact}");
    }
}

#[test]
fn opacity_and_soft_entries_mix() {
    let drawn = draw(3, 1, |g| {
        g.clear(100);
        g.edit_palette(g.default_palette()).set(b'o', 200).set_opacity(b'o', 0.2).set(1, 200);
        g.sprite("dot", (0, 0));
        g.sprite("dot", (1, 0)).opacity(0.5);
        g.layer(Layer::new(1).opacity(0.5));
        g.rect((2, 0, 1, 1), 1).opacity(0.5);
    });
    assert_eq!(drawn.colors(), [40 + 80, 20 + 90, 50 + 75]);
}

#[test]
fn forty_palettes_each_keep_their_colours() {
    let drawn = draw(40, 1, |g| {
        for x in 0..40 {
            let palette = g.add_palette(&[0, 0x20_0000 + 6 * x as u32]);
            g.sprite("dot", (x, 0)).flash(1).palette(palette).light(Light::Level(15));
        }
    });
    assert_eq!(drawn.colors(), (0..40).map(|x| 0x10_0000 + 3 * x).collect::<Vec<_>>());
}

#[test]
fn water_cycles_while_a_portrait_stays_and_a_write_reaches_both() {
    let drawn = picture(6, 1, |g| {
        let water = g.default_palette();
        let portrait = g.fork_palette(water);
        g.sprite("flag", (0, 0));
        g.sprite("flag", (3, 0)).palette(portrait);
        g.edit_palette(water).cycle(b'a'..=b'c', 4).set(b'b', b'W'.into());
    });
    assert_eq!(drawn, "caWaWc");
}

#[test]
fn fades_reach_lit_and_dark_pixels_alike() {
    let faded = |amount: f32| {
        draw(2, 1, |g| {
            g.edit_palette(g.default_palette()).fade(0xff_ffff, amount);
            g.rect((0, 0, 1, 1), 100);
            g.rect((1, 0, 1, 1), 100).light(Light::Level(0));
        })
    };
    assert_eq!(faded(1.0).colors(), [0xff_ffff; 2]);
    assert_eq!(faded(0.2).colors()[0], 0x33_3333 + 80);
}

#[test]
fn a_snapped_table_holds_only_the_palettes_colours() {
    let mut art = TestArt::default();
    art.add_palette(std::array::from_fn(|index| OPAQUE | [0, 0x40_0000, 0x90_0000, 0xff_0000][index.min(3)]));
    let drawn = draw_in(&mut GroupStore::default(), &art, [4, 1], |g| {
        g.edit_palette(g.default_palette()).snap(true);
        (0..4).for_each(|x| _ = g.rect((x, 0, 1, 1), 3).light(Light::Level([0, 7, 15, 28][x as usize])));
    });
    assert_eq!(drawn.colors(), [0, 0x40_0000, 0x90_0000, 0xff_0000]);
    assert_eq!(Palette::built_in().color(Palette::built_in().nearest(0xfe_3401)), 0xffff_3300);
}
