//! The projection and draw order of Jin Yong Qun Xia Zhuan, whose x runs along our rows and whose y along our columns.

use super::bake;
use rushlight_api::SortKey;
use rushlight_api::prelude::*;
use rushlight_commands::raw::GroupStore;
use rushlight_kit::{Camera, Projection};

const DIAMONDS: Projection = Projection::isometric(Vec2::new(36.0, 18.0));

#[test]
fn a_cell_is_offset_from_the_screens_centre_by_18_and_9() {
    let (mut camera, screen) = (Camera::default(), Vec2::new(640.0, 360.0));
    camera.jump_to(DIAMONDS.cell_center((240, 100)));
    for (x, y) in (0..25 * 25).map(|at| (at % 25 - 12, at / 25 - 12)) {
        let pixel = screen / 2.0 + (18 * (y - x), 9 * (x + y)).into();
        assert_eq!(camera.to_screen(DIAMONDS.cell_center((240 + y, 100 + x)), screen), pixel);
        assert_eq!(DIAMONDS.cell_at(camera.to_world(pixel, screen)), (240 + y, 100 + x));
    }
}

#[test]
fn the_world_maps_keys_are_as_the_original_has_them() {
    assert_eq!(SortKey::building((10, 20), (36, 18), (108, 80), 79).y(), 27_668.0);
    for (x, y) in [(0, 0), (10, 20), (479, 479)] {
        assert_eq!(SortKey::cell((x, y)).y(), ((x + y) * 1024 + y) as f32);
    }
}

#[test]
fn a_scene_covers_a_character_where_its_recorded_depth_is_greater() {
    let order = (0..4).flat_map(|m| [(m, m)].into_iter().chain((m + 1..4).flat_map(move |n| [(n, m), (m, n)])));
    let cells: Vec<(i32, i32)> = order.collect();
    let depth = |(x, y): (i32, i32)| (128 * (x + y) + y) as u16;
    // Each cell is a pillar, tall and wide enough to overlap its neighbours.
    let pillar = |(x, y): (i32, i32)| {
        let foot = DIAMONDS.to_pixels((y, x).into());
        Rect::new(foot.x + 54.0, foot.y, 30.0, 30.0)
    };
    let pack = bake(&[]);
    for character in [(0, 0), (2, 1), (1, 2), (3, 3)] {
        let (assets, mut store) = (pack.assets(), GroupStore::default());
        let mut frame = Frame::new(&mut store, assets, 140, 84);
        let scene = frame.surface((), (140, 84), |group| {
            cells.iter().for_each(|&cell| _ = group.rect(pillar(cell), 1).depth(depth(cell)));
        });
        frame.draw_surface(scene, (0, 0)).occludes();
        frame.rect((0, 0, 140, 84), 2).depth(depth(character));
        frame.finish();
        for (at, pixel) in (0..).zip(rushlight_cpu::reference::draw(store.buffer(), assets.art().atlas)) {
            let last = cells.iter().rfind(|&&cell| pillar(cell).contains((at % 140, at / 140).into()));
            let is_covered = last.is_some_and(|&cell| depth(cell) > depth(character));
            assert_eq!(pixel & 255, if is_covered { 1 } else { 2 }, "{character:?} at {at}");
        }
    }
}
