//! The kit, mostly on small baked maps.

mod classic;
mod clips;
mod collision;
mod drawing;
mod effects;
mod paths;
mod shapes;
mod stepping;

use rushlight_api::pack::{Mode, Pack};
use rushlight_api::prelude::*;
use rushlight_commands::raw::GroupStore;
use rushlight_kit::{Obstacle, Scenery, Solids, draw_map, move_and_slide};
use std::fs;

/// Bakes `files`, with a palette in which index N has N for its blue. Images are digits, with spaces between rows.
fn bake(files: &[(&str, &str)]) -> Pack {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("objects")).unwrap();
    let colors: String = (0..10).map(|blue| format!("0 0 {blue}\n")).collect();
    fs::write(folder.path().join("palette.gpl"), format!("GIMP Palette\n{colors}")).unwrap();
    for &(name, contents) in files {
        let path = folder.path().join(name);
        if name.ends_with(".png") {
            let digits = contents.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0');
            let pixels: Vec<u8> = digits.flat_map(|blue| [0, 0, blue, if blue == 0 { 0 } else { 255 }]).collect();
            let height = contents.split(' ').count() as u32;
            let mut encoder =
                png::Encoder::new(fs::File::create(path).unwrap(), pixels.len() as u32 / 4 / height, height);
            encoder.set_color(png::ColorType::Rgba);
            encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
        } else {
            fs::write(path, contents).unwrap();
        }
    }
    rushlight_bake::bake(folder.path()).unwrap().into_pack()
}

/// The picture of the map called "map", in the same notation.
fn picture(pack: &Pack, scroll: (i32, i32), width: u32, height: u32) -> String {
    let (assets, mut store) = (pack.assets(), GroupStore::default());
    let mut frame = Frame::new(&mut store, assets, width, height);
    frame.layer(Layer::new(0).scroll(scroll));
    draw_map(&mut frame, assets.map("map").unwrap(), 0);
    frame.finish();
    let pixels = rushlight_cpu::reference::draw(store.buffer(), assets.art().atlas);
    let rows = pixels.chunks(width as usize).map(|row| row.iter().map(|pixel| (pixel & 255).to_string()).collect());
    rows.collect::<Vec<String>>().join(" ")
}

#[test]
fn all_eight_flips_are_drawn_as_tiled_draws_them() {
    let cells = (0..8u32).map(|flags| (flags << 29 | 1).to_string()).collect::<Vec<_>>().join(",");
    let map = format!(
        r#"<map orientation="orthogonal" width="8" height="1" tilewidth="2" tileheight="2">
        <tileset firstgid="1" tilewidth="2" tileheight="2"><image source="tile.png"/></tileset>
        <layer><data encoding="csv">{cells}</data></layer></map>"#
    );
    // Plain, diagonal, vertical, both, and then those four mirrored.
    let expected =
        ["12", "13", "34", "24", "21", "31", "43", "42", " ", "34", "24", "12", "13", "43", "42", "21", "31"];
    assert_eq!(picture(&bake(&[("tile.png", "12 34"), ("map.tmx", &map)]), (0, 0), 16, 2), expected.concat());
}

#[test]
fn a_tall_isometric_tile_stands_on_its_cell_and_shows_when_that_is_off_screen() {
    let map = r#"<map orientation="isometric" width="2" height="1" tilewidth="4" tileheight="2">
        <tileset firstgid="1" tilewidth="4" tileheight="4"><image source="tile.png"/></tileset>
        <layer><data encoding="csv">0,1</data></layer>
        <layer visible="0"><data encoding="csv">1,1</data></layer></map>"#;
    let pack = bake(&[("tile.png", "0110 0220 3333 0440"), ("map.tmx", map)]);
    assert_eq!(picture(&pack, (-2, -1), 6, 4), "000110 000220 003333 000440");
    assert_eq!(picture(&pack, (-2, -2), 6, 2), "000000 000110");
}

fn yard(objects: &str) -> Pack {
    let table = "Name\tFrameCnt0\tFrameCnt1\tFrameCnt2\tFrameDelta1\tFrameDelta2\tCycleAnim2\tSync\tRadius\n\
                 chest\t1\t2\t1\t256\t0\t0\t1\t0.5\n\
                 torch\t0\t0\t9\t0\t200\t1\t0\t0\n";
    let map = format!(
        r#"<map orientation="orthogonal" width="4" height="3" tilewidth="1" tileheight="1">
        <tileset firstgid="1" tilewidth="1" tileheight="1"><image source="rock.png"/>
        <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>
        <layer><data encoding="csv">0,0,1,0, 0,0,0,0, 0,0,0,0</data></layer><objectgroup>{objects}</objectgroup></map>"#
    );
    bake(&[
        ("objects.txt", table),
        ("map.tmx", &map),
        ("rock.png", "1"),
        ("objects/chest-nu.png", "1"),
        ("objects/chest-op.png", "23"),
        ("objects/chest-op.toml", "frames = 2"),
        ("objects/chest-on.png", "4"),
        ("objects/torch-on.png", "123456789"),
        ("objects/torch-on.toml", "frames = 9"),
    ])
}

const CHEST: &str = r#"<object id="1" type="chest" x="2" y="1.5"/>"#;

fn step(scenery: &mut Scenery, pack: &Pack, beats: u32) -> Vec<(Mode, u32)> {
    let assets = pack.assets();
    let map = assets.map("map").unwrap();
    scenery.update(map, beats);
    scenery.props(map).map(|prop| (prop.mode, prop.frame)).collect()
}

/// How many objects are in the game's state.
fn held(scenery: &Scenery) -> usize {
    serde_json::to_value(scenery).unwrap()["playing"].as_array().unwrap().len()
}

#[test]
fn a_still_object_has_no_state_until_it_is_operated_and_then_stays_on() {
    let (pack, mut scenery) = (yard(CHEST), Scenery::default());
    assert_eq!((step(&mut scenery, &pack, 5), held(&scenery)), (vec![(Mode::Neutral, 0)], 0));

    let assets = pack.assets();
    let mut set = |id, mode| scenery.set_mode(assets.map("map").unwrap(), id, mode);
    assert_eq!([set(2, Mode::On), set(1, Mode::S1), set(1, Mode::Operating)], [false, false, true]);
    let seen = [0, 1, 1, 9].map(|beats| step(&mut scenery, &pack, beats)[0]);
    assert_eq!(seen, [(Mode::Operating, 0), (Mode::Operating, 1), (Mode::On, 0), (Mode::On, 0)]);

    // An edit of the map adds a torch, and leaves the chest open.
    let edited = yard(&format!(r#"{CHEST}<object id="2" type="torch"/>"#));
    assert_eq!((step(&mut scenery, &edited, 1)[0], held(&scenery)), ((Mode::On, 0), 2));
}

#[test]
fn an_objects_phase_depends_on_its_position_alone() {
    let frames = |objects: &str| {
        let (pack, mut scenery) = (yard(objects), Scenery::default());
        [(); 30].map(|()| step(&mut scenery, &pack, 1).pop())
    };
    let torch = frames(r#"<object id="1" type="torch" x="1"/>"#);
    assert_eq!(torch, frames(r#"<object id="1" type="torch"/><object id="7" type="torch" x="1"/>"#));
    assert_ne!(torch, frames(r#"<object id="1" type="torch" x="2"/>"#));
}

#[test]
fn tiles_objects_walls_and_the_maps_edge_are_solid() {
    let pack = yard(&format!(r#"{CHEST}<object id="2" type="wall" x="3" y="2" width="1" height="1"/>"#));
    let (assets, mut solids) = (pack.assets(), Solids::default());
    let map = assets.map("map").unwrap();
    assert!(solids.update(map) && !solids.update(map));
    for (y, motion, stop) in [(0.5, 3.0, 1.75), (1.5, 3.0, 1.25), (2.5, 3.0, 2.75), (2.5, -3.0, 0.25)] {
        let (start, mut obstacles) = (Vec2::new(0.5, y), Vec::new());
        solids.add_near(&mut obstacles, map, start, 3.25);
        let end = move_and_slide(start, 0.25, Vec2::new(motion, 0.0), &obstacles);
        assert!((end - Vec2::new(stop, y)).length() < 0.001, "{end:?}");
    }
}

#[test]
fn solids_are_found_only_nearby_and_follow_the_data() {
    let wall = Obstacle::Rect(Rect::new(3.0, 2.0, 1.0, 1.0));
    let mut solids = Solids::default();
    let mut count = |objects: &str, x: f32| {
        let (pack, mut obstacles) = (yard(objects), Vec::new());
        let assets = pack.assets();
        let map = assets.map("map").unwrap();
        solids.update(map);
        solids.add_near(&mut obstacles, map, Vec2::new(x, 2.5), 0.25);
        obstacles.iter().filter(|&obstacle| *obstacle == wall).count()
    };
    let walled = r#"<object id="2" type="wall" x="3" y="2" width="1" height="1"/>"#;
    assert_eq!([count(walled, 2.8), count(walled, 3.5), count(walled, 0.5), count(CHEST, 2.8)], [1, 1, 0, 0]);
}

const ONE_TILE: &str = r#"<map orientation="isometric" width="2" height="2" tilewidth="4" tileheight="2">
    <tileset firstgid="1" tilewidth="2" tileheight="2"><image source="tile.png"/></tileset>
    <layer><data encoding="csv">0,1,0,0</data></layer></map>"#;

#[test]
fn every_command_has_the_games_own_line() {
    let pack = bake(&[("tile.png", "12 34"), ("map.tmx", ONE_TILE)]);
    let (assets, mut store) = (pack.assets(), GroupStore::default());
    let (map, grid) = (assets.map("map").unwrap(), rushlight_api::TileGrid::orthogonal(1, 1, (4, 4)));
    let mut frame = Frame::new(&mut store, assets, 32, 32);
    let surface = frame.surface((), (4, 4), |group| group.clear(1));
    let first = line!() + 1;
    frame.clear(1);
    draw_map(&mut frame, map, 0);
    rushlight_kit::draw_map_layer(&mut frame, map.layers().next().unwrap(), 0);
    frame.sprite("tile", (8, 8)).rotate(1.0).outline(2);
    frame.sprite("missing", (8, 8));
    frame.panel("tile", (0, 0, 9, 9));
    frame.panel("missing", (0, 0, 9, 9));
    frame.rect((0, 0, 9, 9), 1).stroke(1.0);
    frame.line((0, 0), (9, 9), 1).stroke(3.0);
    frame.circle((8, 8), 4.0, 1);
    frame.polygon(&[(0, 0), (9, 0), (0, 9)].map(Vec2::from), 1);
    frame.text("a b", (0, 0), 1).outline(2).wrap(8.0);
    frame.draw_surface(surface, (0, 0));
    frame.tiles(&grid, |group, _, _, at| drop(group.sprite("tile", at)));
    frame.framebuffer().set(0, 0, 1);
    let end = line!();
    frame.finish();

    let buffer = store.buffer();
    let mut sources: Vec<_> = (0..buffer.commands.len()).map(|index| buffer.source(index).unwrap()).collect();
    sources.dedup();
    assert_eq!(sources, (first..end).map(|line| (file!(), line)).collect::<Vec<_>>());
}

#[test]
fn insight_names_each_sprite_and_follows_the_sort() {
    use rushlight_api::SortKey;
    // The two sprites have the same pixels, so only the call can tell them apart.
    let pack = bake(&[("one.png", "12 34"), ("two.png", "12 34")]);
    let mut store = GroupStore::default();
    store.inspect(true);
    let mut frame = Frame::new(&mut store, pack.assets(), 32, 32);
    frame.layer(Layer::new(2).sort(Sort::Graph));
    frame.sprite("one", (4, 4)).sort_y(9.0).frame(5);
    frame.sprite("two", (4, 4)).sort_y(3.0);
    frame.sprite("one", (400, 4));
    frame.rect((20, 20, 2, 2), 1);
    frame.layer(Layer::new(1));
    frame.sprite("two", (4, 4));
    // Three in a ring, each over the next.
    frame.layer(Layer::new(3).sort(Sort::Graph));
    let tags = [(); 3].map(|()| frame.tag());
    for at in 0..3 {
        frame.rect((0, 0, 2, 2), 1).over(tags[at]).under(tags[(at + 1) % 3]);
    }
    frame.finish();

    let insight = store.insight().unwrap();
    assert_eq!(insight.commands.len(), store.buffer().commands.len());
    let told = insight.commands.iter().take(4).map(|command| {
        (
            command.sprite.as_ref().map(|sprite| (&*sprite.name, sprite.frame)),
            command.layer,
            command.key.map(SortKey::y),
        )
    });
    let [one, two] = [Some(("one", 0)), Some(("two", 0))];
    assert_eq!(
        told.collect::<Vec<_>>(),
        [(two, 1, None), (two, 2, Some(3.0)), (one, 2, Some(9.0)), (None, 2, Some(22.0))]
    );
    assert_eq!((insight.edges.len(), insight.edges[0]), (4, [2, 1]));
    // An edge is broken exactly when what should be in front is drawn first.
    let backward: Vec<_> = insight.edges.iter().copied().filter(|[front, behind]| front < behind).collect();
    assert_eq!((backward.len(), &backward), (1, &insight.broken));
}
