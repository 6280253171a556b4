//! Triangles. A driver may divide, or cut a triangle at the screen's edge, in its own way, so 1% of pixels may differ.

use crate::random::{Random, Recipe, TestArt};
use crate::views::add_views;
use crate::{drawn, start};
use bytemuck::cast_slice_mut;
use rushlight_commands::raw::*;
use rushlight_cpu::reference;

/// Two views among sprites and shapes.
fn frame(seed: u64, art: &TestArt) -> CommandBuffer {
    let mut random = Random(seed);
    let size = [100 + random.below(100) as u32, 80 + random.below(50) as u32];
    let mut recipe = Recipe { size, has_any_opacity: false, ..Recipe::random(&mut random) };
    recipe.calls.truncate(15);
    let mut buffer = recipe.push(&mut GroupStore::default(), art.art()).clone();
    add_views(&mut buffer, seed, &[(); 120].map(|()| random.next()));
    mix_by_halves(&mut buffer);
    buffer
}

/// At other opacities the driver's rounding would hide what is looked for.
fn mix_by_halves(buffer: &mut CommandBuffer) {
    let paints = buffer.triangles.iter_mut().map(|triangle| &mut triangle.paint);
    paints.filter(|paint| paint.blend == 0 && paint.opacity != 255).for_each(|paint| paint.opacity = 128);
}

/// Returns how many pixels differ.
#[track_caller]
fn expect_alike(actual: &[u32], expected: &[u32], seed: u64) -> usize {
    let differing = actual.iter().zip(expected).filter(|(actual, expected)| actual != expected).count();
    assert!(actual.len() == expected.len() && differing * 100 <= expected.len(), "seed {seed}: {differing} differ");
    differing
}

#[test]
#[ignore = "needs an OpenGL driver"]
fn random_views_among_sprites_have_the_references_pixels() {
    let (mut gl, art) = (start(), TestArt::random(&mut Random(3), false));
    let (atlas, mut differing, mut worst, mut shown, mut all) = (art.art().atlas, 0, 0.0f64, 0, 0);
    for seed in 0..80 {
        let mut buffer = frame(seed, &art);
        if seed % 4 == 0 {
            // Translucent entries, which solid triangles ignore. Half of a half would be rounded in the driver's way.
            buffer.palettes.iter_mut().flat_map(|it| &mut it.colors[200..]).for_each(|color| *color &= 0x80ff_ffff);
            buffer.triangles.iter_mut().for_each(|triangle| triangle.paint.opacity = 255);
            buffer.commands.iter_mut().for_each(|command| command.opacity = 255);
        }
        let expected = reference::draw(&buffer, atlas);
        let count = expect_alike(&drawn(&mut gl, &buffer, atlas), &expected, seed);
        (differing, worst) = (differing + count, worst.max(count as f64 / expected.len() as f64));
        buffer.triangles.clear();
        shown +=
            reference::draw(&buffer, atlas).iter().zip(&expected).filter(|(without, with)| without != with).count();
        all += expected.len();
    }
    println!("{differing} of {all} pixels differ, and at worst {:.3}% of a frame", 100.0 * worst);
    assert!(shown > all / 2, "the triangles hardly show");
}

#[test]
#[ignore = "needs an OpenGL driver"]
fn damaged_triangles_draw_what_the_reference_does() {
    let (mut gl, art) = (start().with_texture_limit(1024), TestArt::random(&mut Random(5), false));
    for seed in 200..230 {
        let (mut buffer, mut random, atlas) = (frame(seed, &art), Random(seed), art.art().atlas);
        let bytes = cast_slice_mut::<_, u8>(&mut buffer.triangles);
        (0..bytes.len() / 100).for_each(|_| bytes[random.below(bytes.len())] ^= 1 << random.below(8));
        mix_by_halves(&mut buffer);
        expect_alike(&drawn(&mut gl, &buffer, atlas), &reference::draw(&buffer, atlas), seed);
    }
}

#[test]
#[ignore = "needs an OpenGL driver"]
fn an_overlay_may_have_views() {
    let (mut gl, art, mut shown) = (start(), TestArt::random(&mut Random(4), false), Vec::new());
    for seed in 300..310 {
        let (overlay, atlas) = (frame(seed, &art), art.art().atlas);
        let size = [overlay.width, overlay.height];
        let mut expected = vec![0xff20_4060; (size[0] * size[1]) as usize];
        gl.upload(&expected, size, &[overlay.screen()]).unwrap();
        reference::draw_over(&overlay, atlas, &mut expected);
        gl.read_presented(size, overlay.screen().edges(), Some((&overlay, atlas)), &mut shown).unwrap();
        expect_alike(&shown, &expected, seed);
    }
}
