use super::*;
use crate::picker::tests::{PICTURE, SIZE, drawn, medley, scene, touched};
use crate::{Canvas, Event};
use rushlight_commands::raw::{Atlas, OPAQUE, blend};
use rushlight_commands::{Blend, Layer, Light, Mesh, Perspective, Rect, Sort, Vec2, Vec3};
use rushlight_cpu::{Rasterizer, Simd, reference};

fn shown(views: &mut Views, view: View, scene: &Scene) -> Vec<u32> {
    views.view = view;
    reference::draw(views.picture(scene), scene.atlas)
}

#[test]
fn overdraw_counts_what_the_reference_touches() {
    let (store, mut views) = (drawn(medley), Views::default());
    let (pixels, touched) = (shown(&mut views, View::Overdraw, &scene(&store)), touched(store.buffer()));
    let counts: Vec<_> = (0..pixels.len()).map(|at| touched.iter().filter(|mask| mask[at]).count() as u32).collect();
    assert_eq!(views.overdraw.counts, counts);
    assert_eq!(views.overdraw.mean, f64::from(counts.iter().sum::<u32>()) / counts.len() as f64);
    assert_eq!(pixels, counts.iter().map(|&count| OPAQUE | overdraw::HEAT[count as usize]).collect::<Vec<_>>());
}

#[test]
fn a_crowded_frame_is_sampled() {
    let store = drawn(|group| _ = group.rect((0, 0, 24, 32), 1));
    let frame = CommandBuffer { commands: store.buffer().commands.repeat(200_000), ..store.buffer().clone() };
    let overdraw = Overdraw::of(&Scene::new(&frame, Atlas::default(), 0));
    assert_eq!((overdraw.step, overdraw.most, overdraw.mean), (9, 200_000, 100_000.0));
}

#[test]
fn the_redrawn_tiles_are_those_under_a_change() {
    let (mut rasterizer, mut views) = (Rasterizer::new(Simd::best()), Views::default());
    for y in [2, 17] {
        rasterizer.draw(drawn(|group| _ = group.rect((40, y, 2, 2), 1)).buffer(), Atlas::default());
    }
    views.set_redrawn(rasterizer.redrawn(), Bounds::new(0, 0, 48, 32), Some(0));
    assert_eq!(views.tiles.redrawn, [Bounds::new(32, 0, 48, 8), Bounds::new(32, 16, 48, 24)]);
    assert_eq!(views.tiles.share(Bounds::new(0, 0, 48, 32)), 1.0 / 6.0);
}

#[test]
fn the_light_view_shows_the_map_or_else_each_commands_own_level() {
    let (store, mut views) = (drawn(medley), Views::default());
    let lit = reference::draw(store.buffer(), Atlas::default()).into_iter().zip(&store.buffer().light_map);
    let over = |(game, &level)| blend(game, light::BARE.shade(level, 0), light::OPACITY, Blend::Normal);
    let expected: Vec<_> = lit.map(over).collect();
    assert_eq!(shown(&mut views, View::Light, &scene(&store)), expected);

    let store = drawn(|group| _ = group.rect((0, 0, 1, 1), 99).light(Light::Level(7)));
    assert_eq!(shown(&mut Views::default(), View::Light, &scene(&store))[0], light::BARE.shade(7, 0));
}

#[test]
fn a_difference_is_counted_and_marked() {
    let (store, mut views) = (drawn(medley), Views::default());
    let cpu = reference::draw(store.buffer(), Atlas::default());
    views.compare(&cpu, &cpu, SIZE[0] as u32);
    assert_eq!(shown(&mut views, View::Difference, &scene(&store)), cpu);

    let (mut gl, places) = (cpu.clone(), [3 * 48 + 40, 20 * 48 + 7]);
    places.into_iter().for_each(|at| gl[at] ^= 0x400);
    views.compare(&cpu, &gl, SIZE[0] as u32);
    let last = views.difference.last.unwrap();
    assert_eq!((last.count, last.bounds, last.gap), (2, Bounds::new(7, 3, 41, 21), 4));
    assert_eq!((last.first, views.difference.frames), (([40, 3], [cpu[places[0]], gl[places[0]]]), [2, 1]));
    let pixels = shown(&mut views, View::Difference, &scene(&store));
    assert_eq!((0..cpu.len()).filter(|&at| pixels[at] == difference::MARK).collect::<Vec<_>>(), places);
}

#[test]
fn a_cycle_is_followed_all_the_way_round() {
    let store = drawn(|group| {
        group.layer(Layer::new(0).sort(Sort::Graph));
        let tags = [group.tag(), group.tag(), group.tag()];
        (0..3).for_each(|at| _ = group.rect((at as i32, 0, 9, 9), 1).over(tags[at]).under(tags[(at + 1) % 3]));
    });
    let mut order = order::Order::default();
    order.study(&scene(&store));
    let (&[[front, behind]], &[last, first]) = (&store.insight().unwrap().broken[..], &order.rings[..]) else {
        panic!("expected one broken edge, and two more in its ring: {:?}", order.rings);
    };
    assert_eq!([first[0], first[1], last[1]], [behind, last[0], front]);
    assert_eq!(order::ring(&[[0, 1], [2, 3]], [3, 0]), [[0; 2]; 0]);
}

#[test]
fn a_layer_sorted_by_y_has_an_edge_for_each_overlap() {
    let store = drawn(|group| {
        group.layer(Layer::new(0).sort(Sort::Y));
        [(0, 8), (30, 4), (5, 0)].into_iter().for_each(|(x, y)| _ = group.rect((x, y, 10, 10), 1));
    });
    let mut order = order::Order::default();
    order.study(&scene(&store));
    assert_eq!((order.sorted, order.edges), (vec![0, 1, 2], vec![[2, 0]]));
}

/// Runs a frame of the panel and its marks.
fn paint(canvas: &mut Canvas, views: &mut Views, scene: &Scene) {
    views.picture(scene);
    canvas.paint([1280, 720], PICTURE, |ui| {
        views.over_picture(ui, scene, &[], true);
        ui.within(Rect::new(880.0, 40.0, 384.0, 600.0), |ui| views.panel(ui, scene, &[]));
    });
}

#[test]
fn the_shade_table_has_the_games_own_colours() {
    let store = drawn(|group| {
        let palette = group.default_palette();
        group.edit_palette(palette).dark(0x00_2040);
    });
    let (palette, mut canvas, mut views) = (&store.buffer().palettes[0], Canvas::default(), Views::default());
    views.view = View::Palettes;
    paint(&mut canvas, &mut views, &scene(&store));
    let mut rasterizer = Rasterizer::new(Simd::best());
    rasterizer.draw(canvas.commands(), Atlas::default());
    let colors: std::collections::BTreeSet<_> = rasterizer.pixels().iter().collect();
    assert!((0..32).all(|level| (0..=255).all(|index| colors.contains(&palette.shade(level, index)))));
    assert_eq!(palettes::read_out(palette, 180, 15), "index 180, level 15: #7F1020");
}

#[test]
fn a_key_goes_round_the_views_whatever_the_frame() {
    let store = drawn(medley);
    for frame in [store.buffer(), &CommandBuffer::default()] {
        let (mut canvas, mut views) = (Canvas::default(), Views::default());
        canvas.send(Event::Pointer(Vec2::new(400.0, 250.0)));
        for (view, _) in VIEWS.iter().cycle().skip(1).take(VIEWS.len()) {
            canvas.send(Event::Key(Key::PageDown));
            paint(&mut canvas, &mut views, &Scene::new(frame, Atlas::default(), 0));
            assert_eq!(views.view(), *view);
        }
    }
}

#[test]
fn the_views_look_inside_a_perspective() {
    // The cube's front covers the 16 pixels square in the middle, and hides its other faces.
    let store = drawn(|group| {
        group.view(Perspective::look_at((0.0, 0.0, 1.5), Vec3::ZERO).fov(std::f32::consts::FRAC_PI_2).near(0.125));
        group.solid_mesh(Mesh::CUBE, Vec3::ZERO, 99).two_sided(true);
    });
    let (scene, mut views) = (scene(&store), Views::default());
    let [outside, edge, inside] = [(2, 2), (16, 20), (26, 12)].map(|(x, y)| y * SIZE[0] as usize + x);
    shown(&mut views, View::Overdraw, &scene);
    assert_eq!(views.overdraw.counts.iter().sum::<u32>(), 2 * 16 * 16);
    assert_eq!(shown(&mut views, View::Light, &scene)[inside], light::BARE.shade(26, 0));

    let wires = shown(&mut views, View::Wireframe, &scene);
    assert_eq!([outside, edge, inside].map(|at| wires[at] == OPAQUE | solids::WIRES[0]), [false, true, false]);
    assert_eq!((views.solids.seen, store.buffer().triangles.len()), (2, 12));
    let depths = shown(&mut views, View::Depth, &scene);
    assert_eq!([depths[outside], depths[inside]], [OPAQUE, u32::MAX]);
}
