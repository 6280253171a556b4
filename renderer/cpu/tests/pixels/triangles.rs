//! What triangles look like: the fill rule, perspective, mip levels, light and depth.

use crate::assert_same;
use crate::random::Random;
use crate::views::{add_image, insert_view};
use rushlight_commands::Blend;
use rushlight_commands::raw::*;
use rushlight_cpu::{Rasterizer, Simd, reference};

/// A frame whose palette entry `n` is the colour `n`.
fn frame(width: u32, height: u32) -> CommandBuffer {
    let palettes = vec![Palette::new(std::array::from_fn(|index| OPAQUE | index as u32))];
    CommandBuffer { width, height, palettes, ..CommandBuffer::default() }
}

/// Adds a view, and gives each pixel's low byte. Every tuned path must agree.
#[track_caller]
fn draw(buffer: &mut CommandBuffer, triangles: &[Triangle]) -> Vec<u8> {
    insert_view(buffer, buffer.commands.len(), buffer.screen(), triangles);
    let pixels = reference::draw(buffer, Atlas::default());
    for simd in Simd::supported() {
        let mut tuned = Rasterizer::new(simd);
        tuned.draw(buffer, Atlas::default());
        assert_same(tuned.pixels(), &pixels, buffer.width, simd);
    }
    pixels.iter().map(|&pixel| pixel as u8).collect()
}

fn vertex([x, y]: [f32; 2]) -> Vertex {
    Vertex { x, y, depth: 0.5, q: 1.0, u: 0.0, v: 0.0, light: 31.0 }
}

/// A rectangle at one depth, with its texture across it once.
fn quad([left, top, right, bottom]: [f32; 4], depth: f32, paint: Paint, size: [u32; 2]) -> Vec<Triangle> {
    let corner =
        |u: f32, v: f32| Vertex { u, v, depth, ..vertex([left + u * (right - left), top + v * (bottom - top)]) };
    let [a, b, c, d] = [corner(0.0, 0.0), corner(1.0, 0.0), corner(1.0, 1.0), corner(0.0, 1.0)];
    [[a, b, c], [a, d, c]].map(|corners| Triangle::new(corners, paint, size, 0).unwrap()).to_vec()
}

/// Triangles that each add 1 to the pixels that they cover.
fn counting(corners: impl IntoIterator<Item = [[f32; 2]; 3]>) -> Vec<Triangle> {
    let paint = Paint { blend: Blend::Add as u8, ..Paint::flat(1) };
    corners.into_iter().filter_map(|corners| Triangle::new(corners.map(vertex), paint, [0; 2], 0)).collect()
}

#[test]
fn centres_on_the_top_and_left_sides_are_inside() {
    let upper = counting([[[0.5, 0.5], [3.5, 0.5], [0.5, 3.5]]]);
    assert_eq!(draw(&mut frame(4, 4), &upper), [1, 1, 1, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0]);
    let lower = counting([[[3.5, 3.5], [3.5, 0.5], [0.5, 3.5]]]);
    assert_eq!(draw(&mut frame(4, 4), &lower), [0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 0]);
}

#[test]
fn fans_and_meshes_cover_every_pixel_once() {
    for seed in 0..40 {
        let random = &mut Random(seed);
        let grain = [2.0, 16.0, 1000.0][seed as usize % 3];
        let mut near = |at: f32, reach: f32| ((at + random.between(-reach, reach)) * grain).round() / grain;

        let (hub, radius) = ([near(40.0, 40.0), near(35.0, 35.0)], [150.0, 32_000.0][seed as usize % 2]);
        let angles = (0..48).map(|spoke| spoke as f32 * std::f32::consts::TAU / 48.0);
        let rim: Vec<_> =
            angles.map(|angle| [angle.cos(), angle.sin()].map(|at| near(40.0 + at * radius, 1.0))).collect();
        let fan = counting((0..48).map(|spoke| [hub, rim[spoke], rim[(spoke + 1) % 48]]));
        assert_eq!(draw(&mut frame(80, 70), &fan), [1; 80 * 70], "fan {seed}");

        let knots: Vec<_> = (0..400).map(|at| [at % 20, at / 20].map(|at| near(at as f32 * 5.0 - 5.0, 1.0))).collect();
        let halves = (0..380).filter(|at| at % 20 != 19).flat_map(|at| [[at, at + 1, at + 21], [at, at + 20, at + 21]]);
        let mesh = counting(halves.map(|corners| corners.map(|at| knots[at])));
        assert_eq!(draw(&mut frame(80, 70), &mesh), [1; 80 * 70], "mesh {seed}");
    }
}

/// A floor one unit under the eye, from 1 to 40 units away, through a lens of 100 pixels. The horizon is the top of the
/// screen, and the texture repeats every `span` units.
fn floor(paint: Paint, side: u32, span: f32, light: impl Fn(f32) -> f32) -> Vec<Triangle> {
    let [a, b, c, d] = [[-40.0, 1.0], [40.0, 1.0], [40.0, 40.0], [-40.0, 40.0]].map(|[x, z]| Vertex {
        depth: 1.0 / z,
        q: 1.0 / z,
        u: x / span,
        v: z / span,
        light: light(z),
        ..vertex([80.0 + 100.0 * x / z, 100.0 / z])
    });
    [[a, b, c], [a, c, d]].map(|corners| Triangle::new(corners, paint, [side; 2], 0).unwrap()).to_vec()
}

/// For each pixel below the far end of the floor, its number and where its ray lands.
fn floor_points() -> impl Iterator<Item = (usize, f64, f64)> {
    (3 * 160..100 * 160).map(|at| {
        let z = 100.0 / ((at / 160) as f64 + 0.5);
        (at, ((at % 160) as f64 + 0.5 - 80.0) * z / 100.0, z)
    })
}

#[test]
fn a_floor_shows_the_texels_that_rays_hit() {
    let mut buffer = frame(160, 100);
    let image = add_image(&mut buffer, 16, &(0..=255).collect::<Vec<u8>>());
    let pixels =
        draw(&mut buffer, &floor(Paint::textured(image, paint::REPEAT_U | paint::REPEAT_V), 16, 1.0, |_| 31.0));
    for (at, x, z) in floor_points() {
        // A ray that lands on the line between two texels may have either.
        let hits = |units: f64, texel: u8| {
            [-0.01, 0.01].iter().any(|off| (units * 16.0 + off).rem_euclid(16.0) as u8 == texel)
        };
        assert!(hits(x, pixels[at] % 16) && hits(z, pixels[at] / 16), "pixel {at} has {} at {x}, {z}", pixels[at]);
    }
}

#[test]
fn the_mip_level_follows_the_texels_in_a_pixel() {
    let mut buffer = frame(160, 100);
    let image = add_image(&mut buffer, 128, &mip_chain(64, 64, |level, _, _| level as u8));
    let paint = Paint::textured(image, paint::MIPPED | paint::REPEAT_U | paint::REPEAT_V);
    let pixels = draw(&mut buffer, &floor(paint, 64, 1.0, |_| 31.0));
    for (at, _, z) in floor_points() {
        let (across, down) = (64.0 * z / 100.0, 64.0 * z * z / 100.0);
        let ideal = (across * down).sqrt().log2().clamp(0.0, 6.0);
        assert!((f64::from(pixels[at]) - ideal).abs() <= 0.75, "pixel {at} has level {}, not {ideal}", pixels[at]);
    }
    assert!((0..=6).all(|level| pixels[3 * 160..].contains(&level)));

    // Seen square on, a texture at its own size or half of it has exactly that level.
    for (side, level) in [(128.0, 0), (64.0, 0), (32.0, 1), (16.0, 2)] {
        assert_eq!(draw(&mut buffer, &quad([0.0, 0.0, side, side], 0.5, paint, [64; 2]))[0], level);
    }
}

#[test]
fn light_is_interpolated_in_perspective_and_dithered() {
    // Entry 32 has the colour `level + 1`.
    let fog = |z: f32| 35.0 - 2.0 * z;
    let pixels = draw(&mut frame(160, 100), &floor(Paint::flat(32), 0, 1.0, fog));
    for (at, _, z) in floor_points() {
        assert!((f32::from(pixels[at] - 1) - fog(z as f32).clamp(0.0, 31.0)).abs() < 0.57, "pixel {at}");
    }
    let dithered = Paint { flags: paint::DITHER, ..Paint::flat(32) };
    for (light, brighter) in [(20.0, 0), (20.25, 4), (20.5, 8)] {
        let pixels = draw(&mut frame(160, 100), &floor(dithered, 0, 1.0, |_| light));
        let square: Vec<u8> = (0..16).map(|at| pixels[(40 + at / 4) * 160 + at % 4] - 1).collect();
        assert_eq!([20, 21].map(|level| square.iter().filter(|&&own| own == level).count()), [16 - brighter, brighter]);
    }
}

#[test]
fn depth_decides_within_a_view_and_order_between_views() {
    let mut buffer = frame(8, 1);
    let strip = |left: f32, right: f32, depth: f32, paint: Paint| quad([left, -3.0, right, 4.0], depth, paint, [2, 1]);
    let fence = Paint::textured(add_image(&mut buffer, 2, &[0, 50]), paint::CUT_OUT);
    let glow = Paint { blend: Blend::Add as u8, ..Paint::flat(1) };
    let view = [
        strip(0.0, 8.0, 0.5, glow),
        strip(0.0, 2.0, 0.8, Paint::flat(10)),
        strip(4.0, 6.0, 0.9, fence),
        strip(1.0, 7.0, 0.2, Paint::flat(20)),
        strip(3.0, 4.0, 0.2, Paint::flat(30)),
    ];
    assert_eq!(draw(&mut buffer, &view.concat()), [10, 10, 21, 31, 21, 50, 21, 1]);

    let view = Drawable::new(&buffer.commands[0], &buffer, Atlas::default()).unwrap();
    let picked = [0, 4, 5].map(|x| view.pick(&buffer, Atlas::default(), x, 0).unwrap().triangle.paint);
    assert_eq!(picked, [Paint::flat(10), glow, fence]);

    assert_eq!(draw(&mut buffer, &strip(0.0, 1.0, 0.01, Paint::flat(60))), [60, 10, 21, 31, 21, 50, 21, 1]);
}

#[test]
fn a_clamped_texture_holds_its_edges() {
    let mut buffer = frame(7, 1);
    let paint = Paint::textured(add_image(&mut buffer, 3, &[1, 2, 3]), 0);
    let corners = [[-20.0, 9.0], [20.0, 9.0], [0.0, -9.0]].map(|at| Vertex { u: (at[0] - 2.0) / 3.0, ..vertex(at) });
    assert_eq!(draw(&mut buffer, &[Triangle::new(corners, paint, [3, 1], 0).unwrap()]), [1, 1, 1, 2, 3, 3, 3]);
}

#[test]
fn vertices_that_make_no_triangle_are_refused() {
    let good = [[0.0, 0.0], [9.0, 0.0], [0.0, 9.0]].map(vertex);
    let made = |corners| Triangle::new(corners, Paint::textured(0, paint::REPEAT_U), [8, 8], 0).is_some();
    assert!(made(good));
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        for at in 0..3 * 7 {
            let mut corners = good;
            let Vertex { x, y, depth, q, u, v, light } = &mut corners[at / 7];
            *[x, y, depth, q, u, v, light][at % 7] = bad;
            assert!(!made(corners), "{corners:?}");
        }
    }
    for third in [vertex([4.0, 0.0]), good[0], vertex([0.0, 40_000.0]), Vertex { q: 0.0, ..good[2] }] {
        assert!(!made([good[0], good[1], third]), "{third:?}");
    }
}

#[test]
fn a_still_view_redraws_only_the_mesh_that_moves() {
    let mut rasterizer = Rasterizer::new(Simd::best());
    let mut changed = |x: f32| {
        let mut buffer = frame(160, 100);
        let view = [quad([x, 40.0, x + 9.0, 50.0], 0.9, Paint::flat(9), [0; 2]), floor(Paint::flat(5), 0, 1.0, |z| z)];
        insert_view(&mut buffer, 0, Bounds::new(0, 0, 160, 100), &view.concat());
        rasterizer.draw(&buffer, Atlas::default());
        rasterizer.changed().to_vec()
    };
    assert_eq!(changed(70.0), [Bounds::new(0, 0, 160, 100)]);
    assert_eq!(changed(70.0), []);
    assert_eq!(changed(71.0), [Bounds::new(64, 32, 96, 64)]);
}
