//! Triangles. A driver may divide, or cut a triangle at the screen's edge, in its own way, so 1% of pixels may differ.

use crate::random::{Random, Recipe, TestArt};
use crate::{drawn, start};
use bytemuck::cast_slice_mut;
use rushlight_commands::raw::*;
use rushlight_cpu::reference;

/// Adds a made image, and returns a paint of it with its size.
fn add_texture(buffer: &mut CommandBuffer, random: &mut Random) -> (Paint, [u32; 2]) {
    let is_mipped = !random.one_in(3);
    let size = [0; 2].map(|_| if is_mipped { 1 << random.below(7) } else { 1 + random.below(40) as u32 });
    let mut texel = || if random.one_in(4) { 0 } else { random.byte() };
    let pixels = match is_mipped {
        true => mip_chain(size[0], size[1], |_, _, _| texel()),
        false => (0..size[0] * size[1]).map(|_| texel()).collect(),
    };
    let (width, height) = ((pixels.len() as u32 / size[1]) as u16, size[1] as u16);
    let (id, offset) = (Image::content_id(width, height, &pixels), buffer.made_pixels.len() as u64);
    let image = buffer.made_images.len() as u32 | Command::MADE;
    buffer.made_images.push(Image { id, offset, stride: width.into(), width, height });
    buffer.made_pixels.extend(pixels);
    let flags = if is_mipped { paint::MIPPED | random.byte() & (paint::REPEAT_U | paint::REPEAT_V) } else { 0 };
    (Paint::textured(image, flags), size)
}

/// Puts a view of random triangles somewhere among the commands.
fn add_view(buffer: &mut CommandBuffer, random: &mut Random) {
    let textures = [(); 3].map(|()| add_texture(buffer, random));
    let (first, width, height) = (buffer.triangles.len(), buffer.width as f32, buffer.height as f32);
    for _ in 0..random.below(40) {
        let (mut paint, size) = textures.get(random.below(4)).copied().unwrap_or((Paint::flat(random.byte()), [1; 2]));
        paint.flags |= random.byte() & (paint::CUT_OUT | paint::DITHER);
        paint.palette = random.below(buffer.palettes.len()) as u16;
        if random.one_in(4) {
            (paint.blend, paint.opacity) = (random.below(3) as u8, [128, 255][random.below(2)]);
            paint.flags |= random.byte() & paint::SOFT;
        }
        let margin = [0.0, 30.0, 30.0, 3_000.0][random.below(4)];
        let vertices = [(); 3].map(|()| {
            let (x, y) = (random.between(-margin, width + margin), random.between(-margin, height + margin));
            let (q, u, v) = (1.0 / random.between(1.0, 30.0), random.between(-2.0, 3.0), random.between(-2.0, 3.0));
            Vertex { x, y, depth: q, q, u, v, light: random.between(-5.0, 36.0) }
        });
        buffer.triangles.extend(Triangle::new(vertices, paint, size, 0));
        if random.one_in(5) {
            // A decal: at the very same depth, the later triangle wins.
            buffer.triangles.extend(Triangle::new(vertices, Paint::flat(random.byte()), size, 0));
        }
    }
    let geometry = [first as i32, (buffer.triangles.len() - first) as i32, 0, 0, 0, 0];
    buffer.details.push(Detail { geometry, ..Detail::default() });
    let [left, top, right, bottom] = [(); 4].map(|()| random.below(20) as i32);
    let bounds = Bounds::new(left - 10, top - 10, width as i32 + 10 - right, height as i32 + 10 - bottom);
    let detail = buffer.details.len() as u32;
    let view = Command { kind: kind::TRIANGLES, bounds, detail, opacity: 255, ..Command::default() };
    buffer.commands.insert(random.below(buffer.commands.len() + 1), view);
}

/// One to three views among sprites and shapes.
fn frame(seed: u64, art: &TestArt) -> CommandBuffer {
    let mut random = Random(seed);
    let size = [100 + random.below(100) as u32, 80 + random.below(50) as u32];
    let mut recipe = Recipe { size, has_any_opacity: false, ..Recipe::random(&mut random) };
    recipe.calls.truncate(15);
    let mut buffer = recipe.push(&mut GroupStore::default(), art.art()).clone();
    (0..=random.below(3)).for_each(|_| add_view(&mut buffer, &mut random));
    buffer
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
        // At other opacities the driver's rounding would hide what is looked for.
        buffer.triangles.iter_mut().filter(|it| it.paint.opacity != 255).for_each(|it| it.paint.opacity = 128);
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
