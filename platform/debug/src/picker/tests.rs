use super::hits::{hits, outline};
use super::*;
use crate::{Canvas, Event, Picture};
use rushlight_commands::raw::{Art, Atlas, Drawable, GroupStore, OPAQUE, Palette, blend};
use rushlight_commands::{
    Blend, Layer, Light, Mesh, Perspective, Quat, Rect, RenderGroup, Sort, Transform, Vec2, Vec3,
};
use rushlight_cpu::reference;

pub(crate) const SIZE: [i32; 2] = [48, 32];
/// Stretched unevenly, and away from the window's corner.
pub(crate) const PICTURE: Picture =
    Picture { area: Rect::new(10.0, 20.0, 840.0, 496.0), screen: Vec2::new(SIZE[0] as f32, SIZE[1] as f32) };

pub(crate) fn drawn(draw: impl FnOnce(&mut RenderGroup)) -> GroupStore {
    let mut store = GroupStore::default();
    store.inspect(true);
    let mut group = RenderGroup::new(&mut store, Art::default(), SIZE[0] as u32, SIZE[1] as u32);
    draw(&mut group);
    group.finish();
    store
}

pub(crate) fn scene(store: &GroupStore) -> Scene<'_> {
    Scene::new(store.buffer(), Atlas::default(), 0).with_insight(store.insight())
}

/// Every kind of command, light and blend, overlapping.
pub(crate) fn medley(group: &mut RenderGroup) {
    let palette = group.default_palette();
    group.edit_palette(palette).dark(0x10_2040).set_opacity(77, 0.5);
    group.ambient(9);
    group.point_light((20, 14), (25, 15), 20.0);
    group.rect((2, 2, 44, 25), 100).light(Light::Map);
    group.circle((14, 14), 10.0, 180).light(Light::Corners([0, 31, 12, 20]));
    group.polygon(&[Vec2::new(5.0, 30.0), Vec2::new(25.0, 3.0), Vec2::new(47.0, 28.0)], 30).opacity(0.6);
    group.text("Rush", (8, 8), 210).outline(5);
    let ring = group.surface(1, (9, 9), |group| _ = group.circle((4.5, 4.5), 4.5, 77).stroke(2.0));
    group.draw_surface(ring, (30, 2)).scale(2.5).rotate(0.5);
    group.line((0, 31), (47, 0), 35).blend(Blend::Add);
    group.rect((20, 10, 12, 12), 240).blend(Blend::Darken);
}

pub(crate) fn every_pixel() -> impl Iterator<Item = [i32; 2]> {
    (0..SIZE[0] * SIZE[1]).map(|at| [at % SIZE[0], at / SIZE[0]])
}

/// For each command, the pixels that the reference rasterizer writes when given it alone.
pub(crate) fn touched(frame: &CommandBuffer) -> Vec<Vec<bool>> {
    let alone = |&command| {
        // Whatever it writes is opaque.
        let mut pixels = vec![0; (SIZE[0] * SIZE[1]) as usize];
        reference::draw_over(
            &CommandBuffer { commands: vec![command], ..frame.clone() },
            Atlas::default(),
            &mut pixels,
        );
        pixels.into_iter().map(|pixel| pixel != 0).collect()
    };
    frame.commands.iter().map(alone).collect()
}

#[test]
fn the_hits_are_what_the_reference_touches_and_those_seen_make_its_colour() {
    let store = drawn(medley);
    let (scene, frame) = (scene(&store), store.buffer());
    let (expected, touched) = (reference::draw(frame, scene.atlas), touched(frame));
    let mut shares = Vec::new();
    for (at, pixel) in every_pixel().enumerate() {
        let hits = hits(&scene, usize::MAX, pixel);
        let numbers: Vec<_> = (0..touched.len()).rev().filter(|&number| touched[number][at]).collect();
        assert_eq!(hits.iter().map(|hit| hit.command).collect::<Vec<_>>(), numbers, "{pixel:?}");
        let color = hits.iter().rev().filter(|hit| hit.share != Share::Hidden).fold(OPAQUE, |behind, hit| {
            let drawable = scene.drawable(hit.command).unwrap();
            blend(behind, hit.color, drawable.command.opacity, drawable.blend)
        });
        assert_eq!(color, expected[at], "{pixel:?}");
        assert!(hits.iter().filter(|hit| hit.share == Share::Solid).all(|hit| hit.color >= OPAQUE));
        shares.extend(hits.iter().map(|hit| hit.share));
    }
    assert!([Share::Blended, Share::Solid, Share::Hidden].iter().all(|share| shares.contains(share)));
}

#[test]
fn an_outline_follows_the_pixels() {
    let store = drawn(|group| {
        let corner = group.surface(0, (2, 2), |group| group.framebuffer().pixels().copy_from_slice(&[1, 0, 1, 1]));
        group.draw_surface(corner, (10, 20));
    });
    let drawable = Drawable::new(&store.buffer().commands[0], store.buffer(), Atlas::default()).unwrap();
    let (across, down) = (
        [[10, 20, 11, 20], [11, 21, 12, 21], [10, 22, 12, 22]],
        [[10, 20, 10, 22], [11, 20, 11, 21], [12, 21, 12, 22]],
    );
    assert_eq!(outline(&drawable), [across, down].concat());
}

/// Sends `events`, and runs the picker until it has seen them all. Returns the pixels that it last showed.
fn operate(picker: &mut Picker, scene: &Scene, events: &[Event]) -> Vec<u32> {
    let (mut canvas, mut pixels) = (Canvas::default(), Vec::new());
    events.iter().for_each(|&event| canvas.send(event));
    for _ in 0..=events.len() {
        pixels = reference::draw(picker.picture(scene), scene.atlas);
        canvas.paint([1280, 720], PICTURE, |ui| {
            picker.over_picture(ui, scene);
            ui.within(Rect::new(880.0, 40.0, 384.0, 600.0), |ui| picker.panel(ui, scene, &pixels));
        });
    }
    pixels
}

fn click(x: f32, y: f32) -> [Event; 3] {
    [Event::Pointer(PICTURE.to_window(Vec2::new(x + 0.5, y + 0.5))), Event::Button(true), Event::Button(false)]
}

#[test]
fn a_click_chooses_what_lies_under_a_glow_and_names_its_line() {
    let mut line = 0;
    let store = drawn(|group| {
        group.clear(3);
        group.layer(Layer::new(4).sort(Sort::Y));
        line = line!() + 1;
        group.rect((30, 10, 6, 8), 180).light(Light::Level(15));
        group.layer(Layer::new(5));
        group.rect((0, 0, 48, 32), 40).blend(Blend::Add);
    });
    let (scene, mut picker) = (scene(&store), Picker::default());
    operate(&mut picker, &scene, &click(35.0, 17.0));
    assert_eq!((picker.pixel, picker.chosen(&scene)), (Some([35, 17]), Some(1)));
    assert_eq!(scene.short_source(1), format!("tests.rs:{line}"));
    let facts = card::facts(&scene, 1, &scene.drawable(1).unwrap(), picker.hits.value.get(1));
    let fact = |name: &str| &facts.iter().find(|fact| fact.0 == name).unwrap().1;
    // Entry 180 is pure red, and level 15 is half of it.
    assert_eq!(["Layer", "Light", "Colour"].map(fact), ["4, sorted by y", "15 of 31", "#7F0000, index 180"]);
    assert!(fact("Key").contains("18"));

    operate(&mut picker, &scene, &[Event::Key(Key::Down); 3]);
    assert_eq!(picker.chosen(&scene).map(|number| scene.name(number)), Some("background"));
}

#[test]
fn stepping_shows_the_frame_up_to_a_command() {
    let store = drawn(|group| (1..=4).for_each(|color| _ = group.rect((0, 0, 48, 32), color)));
    let (scene, mut picker) = (scene(&store), Picker::default());
    let steps =
        [(Key::PageUp, 3), (Key::Home, 1), (Key::PageUp, 0), (Key::PageUp, 0), (Key::PageDown, 1), (Key::End, 4)];
    for (key, color) in steps {
        assert_eq!(operate(&mut picker, &scene, &[Event::Key(key)])[0], Palette::built_in().color(color), "{key:?}");
        assert_eq!(picker.chosen(&scene), usize::from(color).checked_sub(1));
    }
    assert!(std::ptr::eq(picker.picture(&scene), store.buffer()));
}

#[test]
fn a_pick_outlives_the_frame_that_it_was_made_in() {
    let (store, mut picker) = (drawn(medley), Picker::default());
    operate(&mut picker, &scene(&store), &[&click(22.0, 14.0)[..], &[Event::Key(Key::PageUp)]].concat());
    assert!(!picker.hits.value.is_empty());
    let unpainted = CommandBuffer { palettes: Vec::new(), ..store.buffer().clone() };
    for (serial, frame) in (1..).zip([CommandBuffer::default(), unpainted]) {
        operate(&mut picker, &Scene::new(&frame, Atlas::default(), serial), &[Event::Key(Key::Down)]);
        assert_eq!(picker.hits.value, []);
    }
}

/// Two cubes that cross, one of glass among them, and a second view and a glow over those.
pub(crate) fn cubes(group: &mut RenderGroup) {
    let perspective = Perspective::look_at((1.0, 1.0, 2.0), Vec3::ZERO);
    group.clear(3);
    group.view(perspective);
    group.solid_mesh(Mesh::CUBE, (0.4, 0.1, 0.2), 200).opacity(0.5).two_sided(true);
    group.mesh("missing", Mesh::CUBE, Quat::from_yaw(0.7)).cut_out(true);
    group.solid_mesh(Mesh::CUBE, (-0.5, 0.2, -0.3), 100);
    group.view(perspective.area((20, 12, 28, 20)));
    group.solid_mesh(Mesh::CUBE, Vec3::ZERO, 30);
    group.rect((0, 0, 24, 16), 40).blend(Blend::Add);
}

#[test]
fn the_triangles_that_are_seen_make_the_references_colour() {
    let store = drawn(cubes);
    let (scene, expected) = (scene(&store), reference::draw(store.buffer(), Atlas::default()));
    let mut shares = Vec::new();
    for (pixel, expected) in every_pixel().zip(expected) {
        let hits = hits(&scene, usize::MAX, pixel);
        assert!(hits.is_sorted_by_key(|hit| hit.share), "{pixel:?}");
        let color = hits.iter().rev().filter(|hit| hit.share != Share::Hidden).fold(OPAQUE, |behind, hit| {
            let drawable = scene.drawable(hit.command).unwrap();
            match hit.triangle.and_then(|triangle| scene.face(triangle)) {
                Some(face) => blend(behind, hit.color, face.triangle.paint.opacity, face.blend),
                None => blend(behind, hit.color, drawable.command.opacity, drawable.blend),
            }
        });
        assert_eq!(color, expected, "{pixel:?}");
        shares.extend(hits.iter().filter(|hit| hit.triangle.is_some()).map(|hit| hit.share));
    }
    assert!([Share::Blended, Share::Solid, Share::Hidden].iter().all(|share| shares.contains(share)));
}

#[test]
fn a_click_on_a_mesh_names_its_line_and_triangle() {
    let mut line = 0;
    let store = drawn(|group| {
        group.view(Perspective::look_at((0.0, 0.0, 2.5), Vec3::ZERO));
        group.solid_mesh(Mesh::CUBE.named("glass"), (0.0, 0.0, 0.5), 40).opacity(0.5);
        line = line!() + 1;
        group.solid_mesh(Mesh::CUBE.named("crate"), Vec3::ZERO, 180).light(Light::Level(20));
        group.solid_mesh(Mesh::CUBE.named("wall"), Transform::at((0, 0, -3)).scaled(3.0), 9);
    });
    let (scene, mut picker) = (scene(&store), Picker::default());
    operate(&mut picker, &scene, &click(27.0, 13.0));
    assert_eq!(picker.hits.value.iter().map(|hit| scene.name_of(hit)).collect::<Vec<_>>(), ["glass", "crate", "wall"]);
    let hit = picker.chosen_hit(&scene).unwrap();
    assert_eq!(without_folders(scene.source_of(hit)), format!("tests.rs:{line}"));
    let facts = card::triangle_facts(&scene, &scene.face(hit.triangle.unwrap()).unwrap(), hit, [27, 13]);
    let fact = |name: &str| &facts.iter().find(|fact| fact.0 == name).unwrap().1;
    // The cube's front is at level 26, less the 11 that the call takes, and is two metres away.
    let expected = ["triangle 1", "15 of 31", "#7F0000, index 180", "20.0 near planes"];
    assert_eq!(["Face", "Light", "Colour", "Depth"].map(fact), expected);
}
