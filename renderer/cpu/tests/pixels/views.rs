//! Seeded random views of triangles, put straight into a command buffer.

use crate::random::Random;
use rushlight_commands::raw::*;

/// Adds an image to the buffer's own, and returns its number.
pub fn add_image(buffer: &mut CommandBuffer, width: u32, pixels: &[u8]) -> u32 {
    let (offset, height) = (buffer.made_pixels.len() as u64, (pixels.len() / width as usize) as u16);
    let id = Image::content_id(width as u16, height, pixels);
    buffer.made_images.push(Image { id, offset, stride: width, width: width as u16, height });
    buffer.made_pixels.extend(pixels);
    (buffer.made_images.len() as u32 - 1) | Command::MADE
}

/// Makes `triangles` a view, and command number `at`.
pub fn insert_view(buffer: &mut CommandBuffer, at: usize, bounds: Bounds, triangles: &[Triangle]) {
    let geometry = [buffer.triangles.len() as i32, triangles.len() as i32, 0, 0, 0, 0];
    buffer.details.push(Detail { geometry, ..Detail::default() });
    buffer.triangles.extend(triangles);
    let detail = buffer.details.len() as u32;
    buffer.commands.insert(at, Command { kind: kind::TRIANGLES, bounds, detail, opacity: 255, ..Command::default() });
}

/// Puts two views among the buffer's commands. Each of `seeds` is a triangle or two, of the first if it is even.
pub fn add_views(buffer: &mut CommandBuffer, seed: u64, seeds: &[u64]) {
    let random = &mut Random(seed);
    let textures = [[1, 1], [64, 64], [8, 32], [128, 2], [16, 4], [13, 7]].map(|[width, height]: [u32; 2]| {
        let is_mipped = width != 13 && width != 16;
        let mut texel = || if random.one_in(4) { 0 } else { random.byte() };
        if is_mipped {
            let image = add_image(buffer, 2 * width, &mip_chain(width, height, |_, _, _| texel()));
            (Paint::textured(image, paint::MIPPED), [width, height])
        } else {
            let pixels: Vec<u8> = (0..width * height).map(|_| texel()).collect();
            (Paint::textured(add_image(buffer, width, &pixels), 0), [width, height])
        }
    });
    for view in 0..2 {
        let own = seeds.iter().filter(|&&seed| seed % 2 == view);
        let triangles: Vec<_> = own.flat_map(|&seed| triangles(&mut Random(seed), buffer, &textures)).collect();
        let [left, top, right, bottom] = buffer.screen().edges();
        let mut inset = || if view == 0 { 0 } else { random.below(40) as i32 - 10 };
        let bounds = Bounds::new(left + inset(), top + inset(), right - inset(), bottom - inset());
        let count = buffer.commands.len();
        insert_view(buffer, count - random.below(count / 2 + 1), bounds, &triangles);
    }
}

fn triangles(random: &mut Random, buffer: &CommandBuffer, textures: &[(Paint, [u32; 2])]) -> Vec<Triangle> {
    let (mut paint, size) = textures.get(random.below(8)).copied().unwrap_or((Paint::flat(random.byte()), [0; 2]));
    paint.flags |= random.byte() & (paint::REPEAT_U | paint::REPEAT_V | paint::CUT_OUT | paint::DITHER);
    paint.palette = random.below(buffer.palettes.len()) as u16;
    match random.below(12) {
        0 => paint.flags |= paint::SOFT,
        1 => paint.opacity = 128,
        2 => (paint.opacity, paint.blend) = (random.byte(), random.byte() % 3),
        _ => {}
    }
    let centre = [buffer.width, buffer.height].map(|side| random.between(0.0, side as f32));
    let reach = if random.one_in(20) { 30_000.0 } else { [2.0, 12.0, 50.0, 200.0][random.below(4)] };
    // Corners on the centres of pixels, and equal depths, are where the rules for ties matter.
    let (is_aligned, is_level, repeats) = (random.one_in(4), random.one_in(6), [0.3, 2.0, 60.0][random.below(3)]);
    let corners = [(); 4].map(|()| {
        let at = centre.map(|at| at + random.between(-reach, reach));
        let [x, y] = if is_aligned { at.map(|at| (at / 4.0).floor() * 4.0 + 0.5) } else { at };
        let q = 1.0 / random.between(1.0, 40.0);
        let [u, v] = [(); 2].map(|()| random.between(-repeats, repeats));
        Vertex { x, y, depth: if is_level { 0.1 } else { q }, q, u, v, light: random.between(-4.0, 38.0) }
    });
    corners
        .array_windows()
        .take(1 + random.below(2))
        .filter_map(|&three| Triangle::new(three, paint, size, 0))
        .collect()
}
