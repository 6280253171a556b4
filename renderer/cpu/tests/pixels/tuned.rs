//! Every instruction set and thread count gives the reference's pixels.

use crate::assert_same;
use crate::random::{Random, Recipe, TestArt};
use crate::views::add_views;
use rushlight_commands::raw::{Bounds, GroupStore, OPAQUE, flag};
use rushlight_commands::{Blend, Light, RenderGroup};
use rushlight_cpu::{Rasterizer, Simd, reference};
use std::collections::BTreeSet;

fn every_rasterizer() -> Vec<((Simd, usize), Rasterizer)> {
    let choices = Simd::supported().flat_map(|simd| [(simd, 1), (simd, 3)]);
    let build = |(simd, threads)| {
        let mut rasterizer = Rasterizer::new(simd);
        rasterizer.set_threads(threads);
        ((simd, threads), rasterizer)
    };
    choices.map(build).collect()
}

#[test]
fn this_processor_has_its_vector_path() {
    assert_eq!(Simd::Neon.is_supported(), cfg!(target_arch = "aarch64"));
    assert_eq!(Simd::Sse2.is_supported(), cfg!(target_arch = "x86_64"));
    assert!(Simd::supported().all(|simd| simd.to_string().parse() == Ok(simd)));
}

#[test]
fn random_frames_equal_the_reference() {
    let (mut rasterizers, mut store) = (every_rasterizer(), GroupStore::default());
    let (mut kinds, mut flags) = (BTreeSet::new(), 0);
    for seed in 0..500 {
        let art = TestArt::random(&mut Random(seed / 50), seed / 50 % 2 == 0);
        let art = art.art();
        let mut recipe = Recipe::random(&mut Random(seed));
        if seed % 50 == 0 {
            // Large enough that threads share it.
            recipe.size = [701, 499];
        }
        let buffer = recipe.push(&mut store, art);
        kinds.extend(buffer.commands.iter().map(|command| command.kind));
        flags |= buffer.commands.iter().fold(0, |all, command| all | command.flags);
        let expected = reference::draw(buffer, art.atlas);
        for (choice, rasterizer) in &mut rasterizers {
            rasterizer.draw(buffer, art.atlas);
            assert_same(rasterizer.pixels(), &expected, buffer.width, (seed, choice));
        }
    }
    assert_eq!((kinds.len(), flags), (6, 2 * (flag::DEPTH_TEST - 1) + 1), "the frames must use every command");
}

#[test]
fn redrawing_only_changes_equals_the_reference_over_a_thousand_edits() {
    let mut random = Random(7);
    let art = TestArt::random(&mut random, true);
    let art = art.art();
    let calls = (0..30).map(|_| random.next()).collect();
    let mut recipe = Recipe { size: [203, 141], palette_seed: 1, light_seed: 2, calls, has_any_opacity: true };
    let (mut store, mut rasterizer) = (GroupStore::default(), Rasterizer::new(Simd::best()));
    let (mut presented, mut partial_frames) = (vec![0; 203 * 141], 0);
    for frame in 0..1000 {
        let (a, b) = (random.below(recipe.calls.len()), random.below(recipe.calls.len()));
        match random.below(20) {
            0 => recipe.palette_seed = random.next(),
            1 | 2 => recipe.light_seed = random.next(),
            3..=5 => recipe.calls.swap(a, b),
            6 | 7 if recipe.calls.len() < 40 => recipe.calls.insert(a, recipe.calls[b]),
            8 | 9 if recipe.calls.len() > 20 => drop(recipe.calls.remove(a)),
            _ => recipe.calls[a] = random.next(),
        }
        let buffer = recipe.push(&mut store, art);
        rasterizer.draw(buffer, art.atlas);
        // Copy only what it says has changed, as a window would.
        for [left, top, right, bottom] in rasterizer.changed().iter().map(|area| area.edges().map(|edge| edge as usize))
        {
            for row in (top..bottom).map(|y| y * 203 + left..y * 203 + right) {
                presented[row.clone()].copy_from_slice(&rasterizer.pixels()[row]);
            }
        }
        partial_frames += usize::from(rasterizer.changed() != [buffer.screen()]);
        assert_same(&presented, &reference::draw(buffer, art.atlas), 203, frame);
        assert_eq!(presented, rasterizer.pixels());
    }
    assert!(partial_frames > 500, "only {partial_frames} frames reused anything");
}

#[test]
fn random_views_among_sprites_equal_the_reference() {
    let (mut rasterizers, mut store) = (every_rasterizer(), GroupStore::default());
    let art = TestArt::random(&mut Random(2), true);
    let art = art.art();
    for seed in 0..120 {
        let random = &mut Random(seed);
        let mut recipe = Recipe::random(random);
        recipe.calls.truncate(8);
        if seed % 40 == 0 {
            // Large enough that threads share it.
            recipe.size = [701, 499];
        }
        let mut buffer = recipe.push(&mut store, art).clone();
        add_views(&mut buffer, seed, &(0..random.below(150)).map(|_| random.next()).collect::<Vec<_>>());
        let expected = reference::draw(&buffer, art.atlas);
        for (choice, rasterizer) in &mut rasterizers {
            rasterizer.draw(&buffer, art.atlas);
            assert_same(rasterizer.pixels(), &expected, buffer.width, (seed, choice));
        }
        // As a second pass, everything takes the blended path.
        let mut overlaid = [(); 2].map(|()| vec![OPAQUE | 0x20_4060; expected.len()]);
        let (choice, rasterizer) = &mut rasterizers[seed as usize % (2 * Simd::supported().count())];
        rasterizer.draw_over(&buffer, art.atlas, &mut overlaid[0]);
        reference::draw_over(&buffer, art.atlas, &mut overlaid[1]);
        assert_same(&overlaid[0], &overlaid[1], buffer.width, (seed, choice));
    }
}

#[test]
fn redrawing_only_changed_triangles_equals_the_reference() {
    let random = &mut Random(9);
    let art = TestArt::random(random, true);
    let (art, mut store, mut rasterizer) = (art.art(), GroupStore::default(), Rasterizer::new(Simd::best()));
    let mut recipe = Recipe { size: [203, 141], palette_seed: 1, light_seed: 2, calls: vec![1], has_any_opacity: true };
    let (mut seeds, mut view_seed, mut partial_frames) = ([(); 40].map(|()| random.next()), 0, 0);
    for frame in 0..250 {
        let (a, b) = (random.below(seeds.len()), random.below(seeds.len()));
        match random.below(20) {
            0 => recipe.palette_seed = random.next(),
            1 => recipe.calls[0] = random.next(),
            2 => view_seed = random.next(),
            3..=7 => seeds.swap(a, b),
            _ => seeds[a] = random.next(),
        }
        let mut buffer = recipe.push(&mut store, art).clone();
        add_views(&mut buffer, view_seed, &seeds);
        rasterizer.draw(&buffer, art.atlas);
        partial_frames += usize::from(rasterizer.changed() != [buffer.screen()]);
        assert_same(rasterizer.pixels(), &reference::draw(&buffer, art.atlas), 203, frame);
    }
    assert!(partial_frames > 80, "only {partial_frames} frames reused anything");
}

#[test]
fn only_what_moves_or_cycles_is_redrawn() {
    let art = crate::plain_art();
    let (mut store, mut rasterizer) = (GroupStore::default(), Rasterizer::new(Simd::best()));
    let mut changed = |x: i32, steps: u64| {
        let mut group = RenderGroup::new(&mut store, art.art(), 320, 200);
        group.edit_palette(group.default_palette()).cycle(b'o'..=b'p', steps);
        group.rect((0, 0, 320, 200), 5);
        group.sprite("flag", (x, 40));
        group.sprite("dot", (300, 130));
        group.finish();
        rasterizer.draw(store.buffer(), art.art().atlas);
        rasterizer.changed().to_vec()
    };
    assert_eq!(changed(70, 0), [Bounds::new(0, 0, 320, 200)]);
    assert_eq!(changed(70, 0), []);
    assert_eq!(changed(71, 0), [Bounds::new(64, 32, 96, 64)]);
    assert_eq!(changed(71, 1), [Bounds::new(288, 128, 320, 160)]);
}

#[test]
fn a_second_pass_equals_the_reference_and_leaves_the_first_alone() {
    let art = TestArt::random(&mut Random(3), true);
    let (art, mut store) = (art.art(), GroupStore::default());
    for (choice, mut rasterizer) in every_rasterizer() {
        for seed in 0..20 {
            let recipe = Recipe::random(&mut Random(seed));
            let first = recipe.push(&mut store, art).clone();
            rasterizer.draw(&first, art.atlas);
            let (mut actual, mut expected) = (rasterizer.pixels().to_vec(), rasterizer.pixels().to_vec());
            let second = Recipe { size: recipe.size, ..Recipe::random(&mut Random(!seed)) }.push(&mut store, art);
            rasterizer.draw_over(second, art.atlas, &mut actual);
            reference::draw_over(second, art.atlas, &mut expected);
            assert_same(&actual, &expected, second.width, (seed, choice));
            rasterizer.draw(&first, art.atlas);
            assert_eq!(rasterizer.changed(), []);
        }
    }
}

#[test]
fn every_source_and_destination_blends_by_the_formula() {
    let mut art = TestArt::default();
    art.add_palette(std::array::from_fn(|index| OPAQUE | (index as u32 * 0x01_0101)));
    let mut store = GroupStore::default();
    for (opacity, blend) in
        [1, 77, 127, 128, 254].into_iter().flat_map(|a| [Blend::Normal, Blend::Add, Blend::Darken].map(|b| (a, b)))
    {
        let mut group = RenderGroup::new(&mut store, art.art(), 256, 256);
        (0..256).for_each(|x| drop(group.rect((x, 0, 1, 256), x as u8)));
        for y in 0..256 {
            group.rect((0, y, 256, 1), y as u8).opacity(opacity as f32 / 255.0).blend(blend).light(Light::Unlit);
        }
        group.finish();
        let expected: Vec<u32> = (0..1 << 16)
            .map(|at: u32| {
                let (source, behind) = (at / 256, at % 256);
                let grey = match blend {
                    Blend::Normal => (source * opacity + 127) / 255 + (behind * (255 - opacity) + 127) / 255,
                    Blend::Add => behind + (source * opacity + 127) / 255,
                    _ => behind.saturating_sub(((255 - source) * opacity + 127) / 255),
                };
                OPAQUE | (grey.min(255) * 0x01_0101)
            })
            .collect();
        assert_same(&reference::draw(store.buffer(), art.art().atlas), &expected, 256, (opacity, blend));
        for simd in Simd::supported() {
            let mut rasterizer = Rasterizer::new(simd);
            rasterizer.draw(store.buffer(), art.art().atlas);
            assert_same(rasterizer.pixels(), &expected, 256, (opacity, blend, simd));
        }
    }
}

/// Translucent sprites get copies in colour only once their palette has held still for a while.
#[test]
fn palettes_that_hold_still_and_then_change_equal_the_reference() {
    let art = TestArt::random(&mut Random(5), true);
    let (art, mut store, mut rasterizers) = (art.art(), GroupStore::default(), every_rasterizer());
    for frame in 0..200 {
        let recipe = Recipe { palette_seed: frame / 50 % 3, ..Recipe::random(&mut Random(frame)) };
        let buffer = recipe.push(&mut store, art);
        let expected = reference::draw(buffer, art.atlas);
        for (choice, rasterizer) in &mut rasterizers {
            rasterizer.draw(buffer, art.atlas);
            assert_same(rasterizer.pixels(), &expected, buffer.width, (frame, choice));
        }
    }
}
