//! OpenGL against the CPU. These need a driver with EGL, such as Mesa, but no window.

#[path = "../../../cpu/tests/pixels/random.rs"]
#[allow(dead_code, missing_docs, reason = "the CPU's tests use more of it")]
mod random;
mod triangles;
#[path = "../../../cpu/tests/pixels/views.rs"]
mod views;

use bytemuck::cast_slice_mut;
use random::{Random, Recipe, TestArt};
use rushlight_commands::raw::{Atlas, Bounds, Command, CommandBuffer, Drawable, GroupStore, OPAQUE, Palette};
use rushlight_commands::{Blend, Light, Rect, RenderGroup};
use rushlight_cpu::{Rasterizer, Simd, reference};
use rushlight_gl::Gl;

fn start() -> Gl {
    let gl = Gl::headless().unwrap();
    println!("{}", gl.driver());
    gl
}

fn drawn(gl: &mut Gl, buffer: &CommandBuffer, atlas: Atlas) -> Vec<u32> {
    let mut pixels = Vec::new();
    gl.draw(buffer, atlas).unwrap();
    gl.read(&mut pixels).unwrap();
    pixels
}

/// For each pixel, the layers over it whose blending a driver may round its own way: those mixed at neither a half nor
/// all. Whatever is opaque starts the count again.
fn allowances(buffer: &CommandBuffer, atlas: Atlas) -> Vec<u8> {
    let mut allowed = vec![0u8; (buffer.width * buffer.height) as usize];
    for drawable in buffer.commands.iter().filter_map(|command| Drawable::new(command, buffer, atlas)) {
        let [left, top, right, bottom] = drawable.bounds.edges();
        for (x, y) in (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y))) {
            let Some(index) = drawable.index(x, y).filter(|_| drawable.blend == Blend::Normal) else { continue };
            let entry = buffer.palettes[usize::from(drawable.command.palette)].color(index);
            let count = &mut allowed[(y * buffer.width as i32 + x) as usize];
            *count = match ((entry >> 24) * u32::from(drawable.command.opacity) + 127) / 255 {
                255 => 0,
                0 | 128 => *count,
                _ => count.saturating_add(1),
            };
        }
    }
    allowed
}

/// Returns how many pixels differ, each within its allowance.
#[track_caller]
fn compare(actual: &[u32], expected: &[u32], buffer: &CommandBuffer, atlas: Atlas, seed: u64) -> usize {
    assert_eq!(actual.len(), expected.len());
    if actual == expected {
        return 0;
    }
    for (at, ((actual, expected), allowed)) in actual.iter().zip(expected).zip(allowances(buffer, atlas)).enumerate() {
        let worst = actual.to_le_bytes().into_iter().zip(expected.to_le_bytes()).map(|(a, b)| a.abs_diff(b)).max();
        let (x, y) = (at as u32 % buffer.width, at as u32 / buffer.width);
        assert!(worst <= Some(allowed), "seed {seed}: ({x}, {y}) is {actual:08x}, not {expected:08x}");
    }
    actual.iter().zip(expected).filter(|(actual, expected)| actual != expected).count()
}

fn random_frames(gl: &mut Gl, seeds: std::ops::Range<u64>, has_any_opacity: bool) -> usize {
    let (mut store, mut cpu, mut differing) = (GroupStore::default(), Rasterizer::new(Simd::best()), 0);
    for seed in seeds {
        let art = TestArt::random(&mut Random(seed / 100), has_any_opacity);
        let buffer = Recipe { has_any_opacity, ..Recipe::random(&mut Random(seed)) }.push(&mut store, art.art());
        cpu.draw(buffer, art.art().atlas);
        differing += compare(&drawn(gl, buffer, art.art().atlas), cpu.pixels(), buffer, art.art().atlas, seed);
    }
    differing
}

#[test]
#[ignore = "needs an OpenGL driver"]
fn a_thousand_random_frames_have_the_cpus_pixels() {
    assert_eq!(random_frames(&mut start(), 0..1000, false), 0);
}

#[test]
#[ignore = "needs an OpenGL driver"]
fn other_opacities_differ_by_at_most_one_for_each_layer() {
    println!("{} pixels were rounded differently", random_frames(&mut start(), 1000..2000, true));
}

#[test]
#[ignore = "needs an OpenGL driver"]
fn images_past_the_texture_limit_are_split_over_pages() {
    let mut gl = start().with_texture_limit(1024);
    assert_eq!(random_frames(&mut gl, 0..60, false), 0);

    let (mut art, mut random, mut store) = (TestArt::default(), Random(1), GroupStore::default());
    art.add("wide", 3000, &(0..3000 * 1200).map(|_| random.byte()).collect::<Vec<_>>(), [1500, 600]);
    let mut group = RenderGroup::new(&mut store, art.art(), 250, 250);
    group.sprite("wide", (0, 100));
    group.sprite("wide", (125, 125)).scale(0.1).rotate(0.7).outline(9);
    group.finish();
    assert!(drawn(&mut gl, store.buffer(), art.art().atlas) == reference::draw(store.buffer(), art.art().atlas));
    assert!(gl.statistics().pages >= 4);

    let too_wide = CommandBuffer { width: 1025, height: 1, ..CommandBuffer::default() };
    let error = gl.draw(&too_wide, Atlas::default()).unwrap_err().to_string();
    assert_eq!(error, "the frame is too large for OpenGL: it needs a texture of 1025×1, past the driver's 1024");
}

#[test]
#[ignore = "needs an OpenGL driver"]
fn only_changed_art_and_palettes_are_uploaded_and_sprites_share_draw_calls() {
    let (mut gl, mut store) = (start(), GroupStore::default());
    let mut frame = |hero: u8, steps: u64| {
        let mut art = TestArt::default();
        art.add("hero", 10, &[hero; 100], [0, 0]);
        art.add("tree", 50, &[7; 5000], [0, 0]);
        let mut group = RenderGroup::new(&mut store, art.art(), 200, 100);
        group.ambient(9);
        let water = group.fork_palette(group.default_palette());
        group.edit_palette(water).cycle(1..=8, steps);
        for at in 0..2000 {
            let opacity = if at % 3 == 0 { 0.5 } else { 1.0 };
            group.sprite(["hero", "tree"][at as usize % 2], (at % 190, at % 90)).light(Light::Map).opacity(opacity);
        }
        group.finish();
        let before = gl.statistics().uploaded_bytes;
        assert!(drawn(&mut gl, store.buffer(), art.art().atlas) == reference::draw(store.buffer(), art.art().atlas));
        assert_eq!(gl.statistics().draw_calls, 2);
        gl.statistics().uploaded_bytes - before
    };
    frame(1, 0);
    assert_eq!([frame(1, 0), frame(2, 0), frame(2, 1)], [0, 100, 32 * 256 * 4]);
}

#[test]
#[ignore = "needs an OpenGL driver"]
fn the_cpus_frame_is_uploaded_in_rectangles_and_stretched_sharply() {
    let (mut gl, mut shown) = (start(), Vec::new());
    let mut pixels = [0xff00_0000, 0xff00_00fe, 0xfffe_0000, 0xff00_fe00];
    gl.upload(&[OPAQUE; 4], [2, 2], &[]).unwrap();
    gl.upload(&pixels, [2, 2], &[Bounds::new(1, 0, 2, 1), Bounds::new(0, 1, 9, 9)]).unwrap();
    assert_eq!(gl.statistics().uploaded_bytes, 16 + 12);

    gl.read_presented([8, 6], [1, 0, 6, 6], None, &mut shown).unwrap();
    let at = |x: usize, y: usize| if (1..7).contains(&x) { pixels[y / 3 * 2 + (x - 1) / 3] } else { OPAQUE };
    assert_eq!(shown, (0..48).map(|pixel| at(pixel % 8, pixel / 8)).collect::<Vec<_>>());

    // At two and a half times, only the pixel that straddles the seam is mixed.
    pixels[0] = 0xff00_0002;
    gl.upload(&pixels, [2, 2], &[Bounds::new(0, 0, 1, 1)]).unwrap();
    gl.read_presented([5, 2], [0, 0, 5, 2], None, &mut shown).unwrap();
    assert_eq!(shown[..5].iter().map(|pixel| pixel & !OPAQUE).collect::<Vec<_>>(), [2, 2, 128, 254, 254]);
}

#[test]
#[ignore = "needs an OpenGL driver"]
fn an_overlay_has_the_cpus_pixels() {
    let (mut gl, mut store, mut shown) = (start(), GroupStore::default(), Vec::new());
    let art = TestArt::random(&mut Random(4), false);
    let atlas = art.art().atlas;
    for seed in 0..30 {
        let recipe = Recipe { has_any_opacity: false, ..Recipe::random(&mut Random(seed)) };
        let mut expected = drawn(&mut gl, recipe.push(&mut store, art.art()), atlas);
        let [width, height] = recipe.size;
        let overlay = Recipe { size: recipe.size, has_any_opacity: false, ..Recipe::random(&mut Random(!seed)) }
            .push(&mut store, art.art());
        reference::draw_over(overlay, atlas, &mut expected);
        gl.read_presented([width, height], [0, 0, width as i32, height as i32], Some((overlay, atlas)), &mut shown)
            .unwrap();
        assert!(shown == expected, "seed {seed}");
    }
}

#[test]
#[ignore = "needs an OpenGL driver"]
fn empty_frames_and_two_contexts_on_one_thread() {
    let (mut first, mut second) = (start(), start());
    assert_eq!(drawn(&mut first, &CommandBuffer::default(), Atlas::default()), [0; 0]);
    assert_eq!(random_frames(&mut second, 0..3, false) + random_frames(&mut first, 3..6, false), 0);
    drop(second);
    assert_eq!(
        drawn(&mut first, &CommandBuffer { width: 2, height: 1, ..CommandBuffer::default() }, Atlas::default()),
        [OPAQUE; 2]
    );
}

#[test]
#[ignore = "needs an OpenGL driver"]
fn crowded_frames_drop_hidden_quads_and_keep_their_pixels() {
    let (mut gl, mut store, mut cpu) = (start(), GroupStore::default(), Rasterizer::new(Simd::best()));
    let (mut commands, mut quads) = (0, 0);
    for seed in 0..60 {
        let mut random = Random(seed);
        let art = TestArt::random(&mut random, false);
        let (recipe, atlas) = (Recipe { has_any_opacity: false, ..Recipe::random(&mut random) }, art.art().atlas);
        let mut buffer = recipe.push(&mut store, art.art()).clone();
        let mut group = RenderGroup::new(&mut store, art.art(), buffer.width, buffer.height);
        for _ in 0..400 {
            let (size, name) = (group.size(), random.below(16).to_string());
            group.push_clip(if random.one_in(3) { random.rect(size) } else { Rect::new(0.0, 0.0, size.x, size.y) });
            group.sprite(&name, random.point(size)).flip_x(random.one_in(2)).flip_y(random.one_in(2));
            group.pop_clip();
        }
        group.finish();
        // The crowd goes in among commands of every other kind.
        for &sprite in store.buffer().commands.iter().filter(|command| command.detail == 0) {
            buffer.commands.insert(random.below(buffer.commands.len() + 1), sprite);
        }
        if seed % 10 == 0 {
            // Empty commands in between spread the frame over several parts.
            let spread = |&command| std::iter::once(command).chain([Command::default(); 150]);
            buffer.commands = buffer.commands.iter().flat_map(spread).collect();
        }
        cpu.draw(&buffer, atlas);
        assert_eq!(compare(&drawn(&mut gl, &buffer, atlas), cpu.pixels(), &buffer, atlas, seed), 0);
        commands += buffer.commands.iter().filter_map(|command| Drawable::new(command, &buffer, atlas)).count();
        quads += gl.statistics().quads;
    }
    let is_as_expected = if gl.is_software() { quads * 2 < commands } else { quads == commands };
    assert!(is_as_expected, "{quads} quads for {commands} commands");
}

#[test]
#[ignore = "needs an OpenGL driver"]
fn shadows_and_smoke_in_turn_share_draw_calls() {
    let (mut gl, mut store, art) = (start(), GroupStore::default(), TestArt::random(&mut Random(1), false));
    let mut group = RenderGroup::new(&mut store, art.art(), 320, 320);
    for at in 0..100 {
        let [x, y] = [at % 10, at / 10].map(|cell| 32.0 * cell as f32);
        group.rect(Rect::new(x, y, 20.0, 20.0), 5).opacity(0.5);
        group.rect(Rect::new(x + 5.0, y, 20.0, 20.0), 6).blend(Blend::Darken);
        group.rect(Rect::new(x, y + 5.0, 20.0, 20.0), 7).blend(Blend::Add);
    }
    group.finish();
    assert!(drawn(&mut gl, store.buffer(), art.art().atlas) == reference::draw(store.buffer(), art.art().atlas));
    assert_eq!(gl.statistics().draw_calls, 3);
}

#[test]
#[ignore = "needs an OpenGL driver"]
fn damaged_commands_draw_what_the_reference_does() {
    let (mut gl, mut store, art) = (start(), GroupStore::default(), TestArt::random(&mut Random(2), true));
    for seed in 0..200 {
        let (mut random, atlas) = (Random(seed), art.art().atlas);
        let mut buffer = Recipe::random(&mut random).push(&mut store, art.art()).clone();
        for bytes in [cast_slice_mut::<_, u8>(&mut buffer.commands), cast_slice_mut(&mut buffer.details)] {
            (0..bytes.len() / 24).for_each(|_| bytes[random.below(bytes.len())] ^= 1 << random.below(8));
        }
        compare(&drawn(&mut gl, &buffer, atlas), &reference::draw(&buffer, atlas), &buffer, atlas, seed);
    }
}

#[test]
#[ignore = "needs an OpenGL driver"]
fn an_overlay_of_another_size_than_the_window_is_not_stretched() {
    let (mut gl, mut store, mut shown) = (start(), GroupStore::default(), Vec::new());
    let art = TestArt::random(&mut Random(1), false);
    let mut group = RenderGroup::new(&mut store, art.art(), 2, 1);
    group.clear(9);
    group.finish();
    gl.upload(&[OPAQUE], [1, 1], &[]).unwrap();
    gl.read_presented([3, 2], [0, 0, 3, 2], Some((store.buffer(), art.art().atlas)), &mut shown).unwrap();
    let color = store.buffer().palettes[0].color(9);
    assert_eq!(shown, [color, color, OPAQUE, OPAQUE, OPAQUE, OPAQUE]);
}

#[test]
#[ignore = "needs an OpenGL driver"]
fn four_million_commands_keep_their_order_and_more_are_refused() {
    let (mut gl, palette) = (start(), Palette::built_in());
    let mut buffer = CommandBuffer { width: 1, height: 1, palettes: vec![palette], ..CommandBuffer::default() };
    let dot = |color| Command { bounds: Bounds::new(0, 0, 1, 1), color, level: 31, opacity: 255, ..Command::default() };
    buffer.commands.resize(3_999_998, Command::default());
    buffer.commands.extend([dot(1), Command { blend: Blend::Add as u8, ..dot(6) }]);
    assert_eq!(drawn(&mut gl, &buffer, Atlas::default()), [palette.color(7)]);
    buffer.commands.push(dot(3));
    let error = gl.draw(&buffer, Atlas::default()).unwrap_err().to_string();
    assert_eq!(error, "the frame is too large for OpenGL: it has more than 4000000 commands");
}
