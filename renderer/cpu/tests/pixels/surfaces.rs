//! Cached surfaces, and the depth that they can keep.

use crate::random::{Random, Recipe, TestArt};
use crate::{draw, draw_in, picture, plain_art};
use rushlight_commands::raw::{Bounds, GroupStore};
use rushlight_commands::*;
use rushlight_cpu::{Rasterizer, Simd, reference};

fn scatter(group: &mut RenderGroup) {
    for at in 0..400 {
        group.sprite("frame", (at * 7 % 297, at * 13 % 197));
    }
    group.circle((128, 128), 30.0, b'c');
}

#[test]
fn a_surface_looks_like_its_drawing_and_is_drawn_once_for_each_key() {
    let (mut store, art, mut draws) = (GroupStore::default(), plain_art(), 0);
    for key in [1, 1, 2, 1] {
        let drawn = draw_in(&mut store, &art, [300, 200], |g| {
            let surface = g.surface(key, (300, 200), |g| {
                draws += 1;
                scatter(g);
            });
            g.draw_surface(surface, (0, 0));
        });
        assert_eq!(drawn.picture(), picture(300, 200, scatter));
        assert_eq!(drawn.commands, 6);
    }
    assert_eq!(draws, 2);
}

#[test]
fn a_surface_in_pieces_transforms_like_one_sprite() {
    let mut art = plain_art();
    let pixels: Vec<u8> = draw(300, 200, scatter).colors().into_iter().map(|color| color as u8).collect();
    art.add("whole", 300, &pixels, [0, 0]);
    let options: [fn(&mut Draw<Sprite>); 4] = [
        |draw| _ = draw.rotate(0.4).scale(0.8),
        |draw| _ = draw.flip_x(true).flip_y(true).outline(b'#'),
        |draw| _ = draw.part((100, 90, 120, 70)).scale(1.5).flip_x(true),
        |draw| _ = draw.anchor((150, 100)).rotate(2.0).outline(b'#'),
    ];
    for option in options {
        let pieces = draw_in(&mut GroupStore::default(), &art, [320, 240], |g| {
            let surface = g.surface((), (300, 200), scatter);
            option(&mut g.draw_surface(surface, (60, 10)));
        });
        let whole = draw_in(&mut GroupStore::default(), &art, [320, 240], |g| option(&mut g.sprite("whole", (60, 10))));
        assert!(pieces.pixels == whole.pixels);
    }
}

#[test]
fn a_scene_hides_actors_behind_its_buildings() {
    let drawn = picture(8, 2, |g| {
        // The buildings straddle two of the surface's pieces.
        g.layer(Layer::new(0).scroll((124, 0)));
        let scene = g.surface((), (131, 2), |g| {
            g.rect((0, 0, 131, 2), b'_');
            g.rect((126, 0, 3, 2), b'H').depth(300);
            g.rect((129, 0, 1, 2), b'h').depth(100);
        });
        g.draw_surface(scene, (0, 0)).occludes();
        g.rect((125, 0, 7, 1), b'a').depth(299);
        g.rect((125, 1, 7, 1), b'b').depth(300);
    });
    assert_eq!(drawn, "_aHHHaaa _bbbbbbb");
}

#[test]
fn only_the_animated_part_of_a_scene_is_refreshed() {
    let (mut store, art, mut rasterizer) = (GroupStore::default(), plain_art(), Rasterizer::new(Simd::best()));
    for tick in 0..2 {
        let mut group = RenderGroup::new(&mut store, art.art(), 512, 384);
        let scene = group.surface(tick, (512, 384), |g| {
            scatter(g);
            g.sprite("dot", (140 + tick, 20));
        });
        group.draw_surface(scene, (0, 0));
        group.finish();
        rasterizer.draw(store.buffer(), art.art().atlas);
    }
    assert_eq!(rasterizer.changed(), [0, 32, 64, 96].map(|top| Bounds::new(128, top, 256, top + 32)));
}

#[test]
fn shades_and_blends_in_a_surface_become_the_nearest_index() {
    let drawn = draw(3, 1, |g| {
        let surface = g.surface((), (3, 1), |g| {
            g.rect((0, 0, 2, 1), 200).light(Light::Level(15));
            g.rect((1, 0, 2, 1), 200).opacity(0.2);
        });
        g.draw_surface(surface, (0, 0));
    });
    assert_eq!(drawn.colors(), [100, 120, 0]);
}

#[test]
fn what_is_cached_never_changes_a_frame() {
    let art = TestArt::random(&mut Random(2), true);
    let (art, mut used) = (art.art(), GroupStore::default());
    for seed in (0..60).chain(0..60) {
        let recipe = Recipe::random(&mut Random(seed));
        let fresh = reference::draw(recipe.push(&mut GroupStore::default(), art), art.atlas);
        assert!(reference::draw(recipe.push(&mut used, art), art.atlas) == fresh, "seed {seed}");
    }
}

#[test]
fn a_surface_is_rebuilt_after_it_is_evicted_or_the_art_changes() {
    let (mut store, mut art) = (GroupStore::default(), plain_art());
    let frame = |store: &mut GroupStore, art: &TestArt, color: u8, side: i32| {
        let mut is_built = false;
        let drawn = draw_in(store, art, [1, 1], |g| {
            let surface = g.surface(color, (side, side), |g| {
                is_built = true;
                g.clear(color);
            });
            g.draw_surface(surface, (0, 0));
        });
        assert_eq!(drawn.colors(), [color.into()]);
        is_built
    };
    assert!(frame(&mut store, &art, 1, 9) && !frame(&mut store, &art, 1, 9));
    assert!((2..7).all(|color| frame(&mut store, &art, color, 1500)));
    assert!(frame(&mut store, &art, 1, 9));
    art.add("new", 1, b"n", [0, 0]);
    assert!(frame(&mut store, &art, 1, 9));
}

#[test]
fn what_the_frame_did_earlier_is_not_kept_in_a_surface() {
    let earlier: [fn(&mut RenderGroup); 3] = [
        |g| g.ambient(3),
        |g| _ = g.edit_palette(g.default_palette()).set(7, 0xff_0000),
        |g| (0..4096).for_each(|n| _ = g.sprite("dot", (9, 9)).remap(&[(1, n as u8), (2, (n >> 8) as u8)])),
    ];
    let at_the_limit = |g: &mut RenderGroup| (0..raw::MAX_COMMANDS).for_each(|_| drop(g.rect((0, 0, 1, 1), 0)));
    let scene = |g: &mut RenderGroup| {
        let surface = g.surface((), (3, 1), |g| {
            let (level, index) = (g.light_at((0, 0)), g.nearest(7));
            g.rect((0, 0, 1, 1), level);
            g.rect((1, 0, 1, 1), index);
            g.sprite("dot", (2, 0)).remap(&[(b'o', 9)]);
        });
        g.draw_surface(surface, (0, 0));
    };
    for (number, earlier) in earlier.into_iter().chain([at_the_limit as _]).enumerate() {
        let (mut store, art) = (GroupStore::default(), plain_art());
        draw_in(&mut store, &art, [3, 1], |g| {
            earlier(g);
            scene(g);
        });
        assert_eq!(draw_in(&mut store, &art, [3, 1], scene).colors(), [31, 7, 9], "case {number}");
    }
}

#[test]
fn a_surface_leaves_nothing_in_the_frame_that_draws_it() {
    let mut store = GroupStore::default();
    draw_in(&mut store, &plain_art(), [3, 3], |g| {
        g.surface((), (3, 3), |g| {
            g.sprite("dot", (0, 0)).remap(&[(b'o', 9)]);
            g.line((0, 0), (2, 2), 1).stroke(2.0);
        });
    });
    let buffer = store.buffer();
    assert_eq!([buffer.remaps.len(), buffer.details.len(), buffer.edges.len()], [0; 3]);
}

#[test]
fn a_surface_keeps_the_colours_of_a_palette_that_the_game_made() {
    let drawn = draw(1, 1, |g| {
        let made = g.add_palette(&[0, 200]);
        let surface = g.surface((), (1, 1), |g| _ = g.sprite("dot", (0, 0)).flash(1).palette(made));
        g.draw_surface(surface, (0, 0));
    });
    assert_eq!(drawn.colors(), [200]);
}

#[test]
fn a_surface_takes_the_palette_of_its_first_sprite_even_after_a_shape() {
    let mut art = plain_art();
    art.add_palette(std::array::from_fn(|index| raw::OPAQUE | (index as u32) << 16));
    art.palettes[1].handle = Handle::new("reds");
    let drawn = draw_in(&mut GroupStore::default(), &art, [1, 1], |g| {
        let reds = g.palette("reds");
        let surface = g.surface((), (1, 1), |g| {
            g.circle((0, 0), 3.0, 1);
            g.sprite("dot", (0, 0)).palette(reds);
        });
        g.draw_surface(surface, (0, 0));
    });
    assert_eq!(drawn.colors(), [u32::from(b'o') << 16]);
}
