//! A game's mistakes are skipped and reported once, with their place.

use crate::random::Random;
use crate::{draw, draw_in, plain_art};
use rushlight_commands::raw::{GroupStore, MAX_COMMANDS};
use rushlight_commands::*;

/// Draws the mistake in two frames. Nothing may show, and only the first frame may report.
#[track_caller]
fn assert_reported(words: &str, push: impl Fn(&mut RenderGroup)) {
    let (mut store, art) = (GroupStore::default(), plain_art());
    let first = draw_in(&mut store, &art, [4, 1], &push);
    assert_eq!(first.picture(), "....");
    assert!(
        matches!(&first.problems[..], [one] if one.contains(words) && one.contains("mistakes.rs:")),
        "{:?}",
        first.problems
    );
    assert_eq!(draw_in(&mut store, &art, [4, 1], &push).problems, [""; 0]);
}

#[test]
fn bad_numbers() {
    for bad in [f32::NAN, f32::INFINITY, -1e30, 2e7] {
        assert_reported("NaN", |g| drop(g.sprite("flag", (bad, 0.0))));
        assert_reported("NaN", |g| drop(g.sprite("flag", (0.0, bad))));
        assert_reported("NaN", |g| _ = g.sprite("flag", (0, 0)).scale(bad));
        assert_reported("NaN", |g| _ = g.sprite("flag", (0, 0)).part((bad, 0.0, 1.0, 1.0)));
        assert_reported("NaN", |g| drop(g.rect((0.0, 0.0, bad, 1.0), 1)));
        assert_reported("NaN", |g| drop(g.line((0.0, 0.0), (bad, 0.0), 1)));
        assert_reported("NaN", |g| drop(g.polygon(&[Vec2::ZERO, Vec2::new(bad, 0.0), Vec2::new(0.0, 9.0)], 1)));
        assert_reported("NaN", |g| drop(g.text("a", (bad, 0.0), 1)));
        assert_reported("NaN", |g| g.point_light((bad, 0.0), (9, 9), 9.0));
        assert_reported("NaN", |g| {
            g.layer(Layer::new(0).scroll((bad, 0.0)));
            g.sprite("flag", (0, 0));
        });
    }
    assert_reported("scale is zero", |g| _ = g.sprite("flag", (0, 0)).scale(0.0));
    assert_reported("angle", |g| _ = g.sprite("flag", (0, 0)).rotate(f32::NAN));
    assert_reported("opacity", |g| _ = g.sprite("flag", (0, 0)).opacity(f32::NAN));
    assert_reported("radius", |g| drop(g.circle((0, 0), 1e6, 1)));
    assert_reported("8192", |g| _ = g.surface((), (1e6, 1.0), |g| g.clear(1)));
}

#[test]
fn the_largest_finite_key_is_no_mistake() {
    for sort in [Sort::Y, Sort::Graph] {
        let drawn = crate::picture(3, 1, |g| {
            g.layer(Layer::new(0).sort(sort));
            g.rect((0, 0, 1, 1), b'a').sort_y(f32::MAX);
            g.rect((0, 0, 2, 1), b'b');
            g.rect((0, 0, 3, 1), b'c').sort_y(f32::MIN);
        });
        assert_eq!(drawn, "abc");
    }
}

#[test]
fn no_mixture_of_extreme_numbers_panics() {
    let extremes = [0.0, 1.0, -1.0, 0.001, 1e-30, 900.0, 32_768.0, 1.6e7, -1.6e7, 3e9, f32::MAX, f32::MIN, f32::NAN];
    let (mut random, mut store, art) = (Random(1), GroupStore::default(), plain_art());
    let mut commands = 0;
    for _ in 0..4000 {
        let mut n = || if random.one_in(3) { extremes[random.below(extremes.len())] } else { random.between(0.1, 9.0) };
        let drawn = draw_in(&mut store, &art, [9, 9], |g| {
            let light = Light::Corners([0, 255, 31, 0]);
            g.layer(Layer::new(0).sort(Sort::Graph).scroll((n() / 9.0, n() / 9.0)).zoom(n() / 3.0).light(light));
            g.sprite("post", (n(), n())).stretch((n(), n())).rotate(n()).anchor((n(), n())).flip_x(true).outline(1);
            g.sprite("post", (n(), n())).part((n(), n(), n(), n())).flip_y(true);
            g.panel("frame", (n(), n(), n(), n())).border([0; 4].map(|_| n() as u16));
            g.rect((n(), n(), n(), n()), 1).stroke(n());
            g.circle((n(), n()), n(), 1).stroke(n());
            g.line((n(), n()), (n(), n()), 1).stroke(n());
            g.polygon(&[0; 3].map(|_| Vec2::new(n(), n())), 1);
            g.text("a b", (n(), n()), 1).wrap(n()).size(n() as u16);
            g.point_light((n(), n()), (n(), n()), n());
            g.tiles(&TileGrid::isometric(3, 3, (n(), n())).overhang([n(); 4]), |g, _, _, at| drop(g.sprite("dot", at)));
            let surface = g.surface((), (5, 5), |g| _ = g.rect((0, 0, 5, 5), 1).depth(9));
            g.draw_surface(surface, (n(), n())).occludes();
            g.sprite("dot", (n(), n())).depth(1);
        });
        commands += drawn.commands;
    }
    assert!(commands > 1000);
}

#[test]
fn unbalanced_clips_and_aggregates() {
    assert_reported("pop_clip has no push_clip", |g| g.pop_clip());
    assert_reported("never popped", |g| g.push_clip((0, 0, 1, 1)));
    assert_reported("never ended", |g| g.begin_aggregate());
    assert_reported("no begin_aggregate", |g| _ = g.end_aggregate());
    assert_reported("cannot nest", |g| {
        (0..2).for_each(|_| g.begin_aggregate());
        (0..2).for_each(|_| _ = g.end_aggregate());
    });
    assert_reported("cannot mix", |g| {
        g.begin_aggregate();
        g.rect((9, 9, 1, 1), 1).key(SortKey::upright(1.0, 1.0));
        g.rect((9, 9, 1, 1), 1).key(SortKey::flat(1.0, 2.0, 1.0));
        g.end_aggregate();
    });
}

#[test]
fn handles_from_another_frame_are_stale() {
    let (mut store, art, mut kept) = (GroupStore::default(), plain_art(), None);
    draw_in(&mut store, &art, [2, 1], |g| kept = Some((g.add_palette(&[1, 2]), g.surface((), (2, 1), |g| g.clear(1)))));
    let (palette, surface) = kept.unwrap();
    let drawn = draw_in(&mut store, &art, [2, 1], |g| {
        g.add_palette(&[3, 4]);
        g.rect((0, 0, 2, 1), 1).palette(palette);
        g.draw_surface(surface, (0, 0));
    });
    assert_eq!(drawn.picture(), "..");
    assert_eq!(drawn.problems.iter().filter(|problem| problem.contains("from another frame")).count(), 2);
}

#[test]
fn an_unknown_sprite_shows_a_placeholder_and_names_the_nearest() {
    let drawn = draw(16, 16, |g| {
        g.layer(Layer::new(0).light(Light::Level(0)));
        (0..3).for_each(|_| drop(g.sprite("falg", (8, 8))));
        g.sprite(Handle::new("gone"), (99, 99));
    });
    assert_eq!(drawn.colors().iter().filter(|color| **color == 0xff_00ff).count(), 128);
    assert_eq!(drawn.problems.len(), 2);
    assert!(drawn.problems[0].ends_with(r#"there is no sprite named "falg"; did you mean "flag"?"#));
    assert!(drawn.problems[1].contains("renamed or removed"));
}

#[test]
fn a_frame_is_cut_short_at_the_command_limit() {
    let drawn = draw(2, 1, |g| {
        (0..MAX_COMMANDS).for_each(|_| drop(g.rect((0, 0, 1, 1), b'a')));
        (0..9).for_each(|_| drop(g.rect((1, 0, 1, 1), b'b')));
    });
    assert_eq!((drawn.picture().as_str(), drawn.commands), ("a.", 1_048_576));
    assert!(matches!(&drawn.problems[..], [one] if one.contains("cut short at the limit of 1048576 commands")));
}

#[test]
fn each_command_knows_the_line_that_pushed_it() {
    let mut store = GroupStore::default();
    draw_in(&mut store, &plain_art(), [9, 9], |g| {
        g.layer(Layer::new(0).sort(Sort::Y));
        g.sprite("dot", (0, 5));
        g.sprite("dot", (0, 1));
    });
    let here = line!();
    assert_eq!(
        [0, 1].map(|index| store.buffer().source(index)),
        [Some((file!(), here - 2)), Some((file!(), here - 3))]
    );
}

#[test]
fn a_nan_is_reported_where_it_would_only_hide_something() {
    assert_reported("radius", |g| _ = g.circle((0, 0), f32::NAN, 1).sort_y(0.0));
    assert_reported("opacity", |g| {
        g.layer(Layer::new(0).opacity(f32::NAN));
        g.sprite("flag", (0, 0));
    });
    assert_reported("NaN", |g| g.tiles(&TileGrid::orthogonal(9, 9, (f32::NAN, 1.0)), |g, _, _, _| g.clear(1)));
}

#[test]
fn an_endless_grid_seen_from_afar_is_refused() {
    for grid in [TileGrid::orthogonal, TileGrid::isometric].map(|grid| grid(u32::MAX, u32::MAX, (1e-6, 1e-6))) {
        assert_reported("cells", |g| g.tiles(&grid, |_, _, _, _| panic!("a cell was visited")));
    }
}

#[test]
fn polygons_past_a_limit_are_reported() {
    let zigzag: Vec<_> = (0..4096).map(|n| Vec2::new(1.0, (n % 2) as f32)).collect();
    let mut store = GroupStore::default();
    let mut problems = |push: &dyn Fn(&mut RenderGroup)| {
        let mut group = RenderGroup::new(&mut store, raw::Art::default(), 2, 1);
        push(&mut group);
        store.take_problems().concat()
    };
    assert!(problems(&|g| (0..1100).for_each(|_| drop(g.polygon(&zigzag, 1)))).contains("4194304 sides"));
    let after_the_last_command = |g: &mut RenderGroup| {
        (0..MAX_COMMANDS).for_each(|_| drop(g.rect((0, 0, 1, 1), 1)));
        g.polygon(&zigzag[..3], 1);
    };
    assert!(problems(&after_the_last_command).contains("cut short"));
}

#[test]
fn a_name_without_its_folder_and_suffix_is_recognised() {
    let mut art = plain_art();
    art.add("people/smith-idle", 1, b"s", [0, 0]);
    let drawn = draw_in(&mut GroupStore::default(), &art, [1, 1], |g| drop(g.sprite("smith", (0, 0))));
    assert!(drawn.problems[0].ends_with(r#"did you mean "people/smith-idle"?"#), "{:?}", drawn.problems);
}
