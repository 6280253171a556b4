//! Command buffers with random damage, as a broken game library might send.

use crate::assert_same;
use crate::random::{Random, Recipe, TestArt};
use crate::views::add_views;
use rushlight_commands::raw::{CommandBuffer, GroupStore, Image};
use rushlight_cpu::{Rasterizer, Simd, reference};

/// Overwrites some bytes and words of a buffer, or cuts a part short, by the route that crosses the seam.
fn damage(buffer: &CommandBuffer, random: &mut Random) -> CommandBuffer {
    let mut damaged = CommandBuffer::default();
    for (index, part) in buffer.parts().into_iter().enumerate() {
        let mut bytes = part.to_vec();
        let is_size = index < 2;
        for _ in 0..if is_size || bytes.len() < 4 { 0 } else { random.below(1 + bytes.len().min(1000) / 12) } {
            let at = random.below(bytes.len() - 3);
            let extreme = [0, 1, u32::MAX, 1 << 31, u32::MAX >> 1, 0x8000_8000, 0x7fff_7fff][random.below(7)];
            match random.below(3) {
                0 => bytes[at] = random.byte(),
                1 => bytes[at] ^= 1 << random.below(8),
                _ => bytes[at & !3..][..4].copy_from_slice(&extreme.to_le_bytes()),
            }
        }
        if !is_size && random.one_in(40) {
            bytes.truncate(random.below(bytes.len() + 1) & !15);
        }
        let _ = damaged.set_part(index, &bytes);
    }
    damaged
}

/// Set `RUSHLIGHT_FUZZ_ROUNDS` for a long run, under a sanitizer for instance.
#[test]
fn damaged_buffers_draw_what_the_reference_does() {
    let rounds = std::env::var("RUSHLIGHT_FUZZ_ROUNDS").map_or(400, |rounds| rounds.parse().unwrap());
    let art = TestArt::random(&mut Random(11), true);
    let (art, mut store) = (art.art(), GroupStore::default());
    let mut rasterizers: Vec<_> = Simd::supported().map(Rasterizer::new).collect();
    for seed in 0..rounds {
        let mut random = Random(seed);
        let mut buffer = Recipe::random(&mut random).push(&mut store, art).clone();
        if seed % 2 == 0 {
            add_views(&mut buffer, seed, &[(); 16].map(|()| random.next()));
        }
        let mut buffer = damage(&buffer, &mut random);
        // Snapping is slow in the reference, and is not what this is about.
        buffer.palettes.iter_mut().for_each(|palette| palette.snapped = 0);
        // With ids that lie about their pixels, any picture is allowed, but no crash.
        rasterizers[seed as usize % Simd::supported().count()].draw(&buffer, art.atlas);
        for index in 0..buffer.made_images.len() {
            let Some(view) = buffer.made().view(index as u32) else { continue };
            let pixels: Vec<u8> = (0..view.height).flat_map(|y| view.row(y)).copied().collect();
            buffer.made_images[index].id = !Image::content_id(view.width as u16, view.height as u16, &pixels);
        }
        let expected = reference::draw(&buffer, art.atlas);
        for rasterizer in &mut rasterizers {
            rasterizer.draw(&buffer, art.atlas);
            assert_same(rasterizer.pixels(), &expected, buffer.width, seed);
        }
    }
}

#[test]
fn a_buffer_crosses_as_bytes_and_malformed_parts_are_refused() {
    let art = TestArt::random(&mut Random(1), true);
    let mut store = GroupStore::default();
    let buffer = Recipe::random(&mut Random(5)).push(&mut store, art.art());
    let mut copy = CommandBuffer::default();
    assert!(buffer.parts().into_iter().enumerate().all(|(index, part)| copy.set_part(index, part)));
    assert!(!copy.set_part(0, &u32::MAX.to_le_bytes()) && !copy.set_part(2, &[0; 31]) && !copy.set_part(99, &[]));
    assert_eq!(&copy, buffer);
}

#[test]
fn screens_with_no_pixels_or_the_longest_side_draw() {
    let art = TestArt::random(&mut Random(1), true);
    let (mut store, mut rasterizer) = (GroupStore::default(), Rasterizer::new(Simd::best()));
    for size in [[0, 0], [0, 9], [9, 0], [16_384, 3], [3, 16_384], [u32::MAX, 1]] {
        let calls = (0..50).collect();
        let recipe = Recipe { size, palette_seed: 0, light_seed: 1, calls, has_any_opacity: true };
        let buffer = &mut recipe.push(&mut store, art.art()).clone();
        add_views(buffer, 0, &Vec::from_iter(0..200));
        rasterizer.draw(buffer, art.art().atlas);
        assert_same(rasterizer.pixels(), &reference::draw(buffer, art.art().atlas), buffer.width, size);
    }
}
