//! A steady frame allocates nothing, from the first push to the last pixel.

#![allow(unsafe_code)]

use crate::random::{Random, Recipe, TestArt};
use crate::views::add_views;
use rushlight_commands::raw::GroupStore;
use rushlight_commands::*;
use rushlight_cpu::{Rasterizer, Simd};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call goes straight to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn steady_frames_allocate_nothing() {
    let art = TestArt::random(&mut Random(1), true);
    let (art, mut store, mut rasterizer) = (art.art(), GroupStore::default(), Rasterizer::new(Simd::best()));
    rasterizer.draw(Recipe::random(&mut Random(1)).push(&mut store, art), art.atlas);
    let mut frame = |tick: i32| {
        let mut group = RenderGroup::new(&mut store, art, 320, 200);
        group.edit_palette(group.default_palette()).cycle(1..=8, tick as u64);
        group.point_light((tick % 8, 50), (80, 40), 20.0);
        // Never the same twice, so the rasterizer's cache fills and is emptied.
        group.framebuffer().set(tick % 320, tick / 320, 1);
        for (number, sort) in [(1, Sort::Y), (2, Sort::Graph)] {
            group.layer(Layer::new(number).sort(sort).scroll((tick % 8, 0)).light(Light::Map));
            (0..40).for_each(|at| {
                group.sprite("9", (at * 8, at * 37 % 200)).rotate((at % 2) as f32).remap(&[(1, 2)]);
            });
        }
        let gauge = group.surface(3, (40, 8), |group| drop(group.rect((0, 0, 30, 8), 7)));
        group.draw_surface(gauge, (5, 5)).opacity(0.5);
        group.text("Steady 稳", (9, 30), 3).outline(4);
        group.polygon(&[Vec2::ZERO, Vec2::new(50.0, 9.0), Vec2::new(9.0, 50.0)], 5);
        group.view(Perspective::look_at((1, 1, 2), Vec3::ZERO));
        group.mesh("5", Mesh::CUBE, Vec3::ZERO);
        group.billboard("3", Vec3::ZERO, 1.0).opacity(0.5);
        group.finish();
        rasterizer.draw(store.buffer(), art.atlas);
    };
    (0..200).for_each(&mut frame);
    let before = ALLOCATIONS.get();
    assert!(before > 0);
    (200..400).for_each(&mut frame);
    assert_eq!(ALLOCATIONS.get(), before);
}

#[test]
fn steady_views_allocate_nothing() {
    let art = TestArt::random(&mut Random(1), true);
    let (art, mut store, mut rasterizer) = (art.art(), GroupStore::default(), Rasterizer::new(Simd::best()));
    let recipe = Recipe { size: [320, 200], palette_seed: 1, light_seed: 2, calls: Vec::new(), has_any_opacity: true };
    let buffers = [0, 1, 2].map(|seed| {
        let mut buffer = recipe.push(&mut store, art).clone();
        add_views(&mut buffer, 0, &Vec::from_iter(seed * 100..seed * 100 + 100));
        buffer
    });
    let mut frames = || buffers.iter().cycle().take(6).for_each(|buffer| rasterizer.draw(buffer, art.atlas));
    frames();
    let before = ALLOCATIONS.get();
    frames();
    assert_eq!(ALLOCATIONS.get(), before);
}

#[test]
fn an_overlay_of_another_size_allocates_nothing() {
    let art = TestArt::random(&mut Random(1), true);
    let (art, mut store, mut rasterizer) = (art.art(), GroupStore::default(), Rasterizer::new(Simd::best()));
    let [game, overlay] = [(320, 200), (640, 400)].map(|(width, height)| {
        let mut group = RenderGroup::new(&mut store, art, width, height);
        group.sprite("9", (50, 50));
        group.finish();
        store.buffer().clone()
    });
    rasterizer.set_reuse(false);
    let mut window = vec![0; 640 * 400];
    let mut frames = || {
        for _ in 0..3 {
            rasterizer.draw(&game, art.atlas);
            rasterizer.draw_over(&overlay, art.atlas, &mut window);
        }
    };
    frames();
    let before = ALLOCATIONS.get();
    frames();
    assert_eq!(ALLOCATIONS.get(), before);
}
