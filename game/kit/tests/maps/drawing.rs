//! Maps of every orientation. The pictures marked as Tiled's are what `tmxrasterizer` 1.8.2 makes of the same files.

use super::{bake, picture};
use rushlight_api::pack::{Map, Pack};
use rushlight_api::prelude::*;
use rushlight_commands::raw::GroupStore;
use rushlight_kit::{Projection, Solids, draw_map_still, draw_map_with_actors, map_canvas};

const TILE: &str = "0120 3456 7891 0230";
const ORTHOGONAL: &str = r#"orientation="orthogonal""#;

/// A map of 2 by 2 cells of 4 pixels.
fn map_of(attributes: &str, layers: &str) -> Pack {
    let map = format!(
        r#"<map {attributes} width="2" height="2" tilewidth="4" tileheight="4">
        <tileset firstgid="1" tilewidth="4" tileheight="4"><image source="tile.png"/></tileset>{layers}</map>"#
    );
    bake(&[("tile.png", TILE), ("map.tmx", &map)])
}

fn tiles(attributes: &str, cells: &str) -> String {
    format!(r#"<layer {attributes} width="2" height="2"><data encoding="csv">{cells}</data></layer>"#)
}

fn draw(pack: &Pack, view: Rect, draw: impl Fn(&mut Frame, Map)) -> String {
    let (assets, mut store) = (pack.assets(), GroupStore::default());
    let mut frame = Frame::new(&mut store, assets, view.width as u32, view.height as u32);
    frame.layer(Layer::new(0).scroll(view.min()));
    draw(&mut frame, assets.map("map").unwrap());
    frame.finish();
    let pixels = rushlight_cpu::reference::draw(store.buffer(), assets.art().atlas);
    let rows =
        pixels.chunks(view.width as usize).map(|row| row.iter().map(|pixel| (pixel & 255).to_string()).collect());
    rows.collect::<Vec<String>>().join(" ")
}

fn orientations() -> Vec<String> {
    let mut all = vec![ORTHOGONAL.to_owned(), r#"orientation="isometric""#.to_owned()];
    for kind in ["staggered", "hexagonal"] {
        for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
            all.push(format!(r#"orientation="{kind}" hexsidelength="2" staggeraxis="{axis}" staggerindex="{index}""#));
        }
    }
    all
}

#[test]
fn every_orientation_is_exported_as_tiled_does() {
    let tileds = [
        "01200120 34563456 78917891 02300230 00000120 00003456 00007891 00000230",
        "00012000 00345600 00789120 00023456 00012891 00345630 00789100 00023000",
        "012000 345600 789120 023456 007891 000230 000120 003456 007891 000230",
        "000120 003456 012891 345630 789120 023456 007891 000230 000000 000000",
        "0120012000 3456345600 7891789120 0230023456 0000007891 0000000230",
        "0001200120 0034563456 0078912891 0002345630 0000789100 0000023000",
        "0120000 3456000 7891120 0233456 0007891 0000230 0000120 0003456 0007891 0000230",
        "0000120 0003456 0127891 3456230 7891120 0233456 0007891 0000230 0000000 0000000",
        "0120012000 3456345600 7891789100 0230023120 0000003456 0000007891 0000000230",
        "0001200120 0034563456 0078917891 0002312230 0000345600 0000789100 0000023000",
    ];
    for (orientation, expected) in orientations().iter().zip(tileds) {
        let pack = map_of(orientation, &tiles("", "1,1,0,1"));
        let canvas = map_canvas(pack.assets().map("map").unwrap());
        assert_eq!(draw(&pack, canvas, |frame, map| draw_map_still(frame, map)), expected, "{orientation}");
    }
}

#[test]
fn a_view_of_one_pixel_misses_nothing_on_an_infinite_map() {
    let layers = r#"<layer offsetx="3" offsety="-2"><data encoding="csv">
        <chunk x="-2" y="-2" width="2" height="2">1,536870913,268435457,1</chunk></data></layer>
        <objectgroup><object id="1" gid="1" x="2" y="1" width="8" height="4" rotation="90"/></objectgroup>"#;
    for orientation in orientations() {
        let pack = map_of(&format!(r#"{orientation} infinite="1""#), layers);
        let whole = picture(&pack, (-12, -12), 22, 22);
        assert!(whole.bytes().filter(|&digit| digit > b'0').count() > 40, "{orientation}: {whole}");
        let row = |y| (-12..10).map(|x| picture(&pack, (x, y), 1, 1)).collect::<String>();
        assert_eq!((-12..10).map(row).collect::<Vec<_>>().join(" "), whole, "{orientation}");
    }
}

#[test]
fn a_pixel_belongs_to_the_cell_whose_middle_is_nearest() {
    for orientation in orientations() {
        let pack = map_of(&orientation, &tiles("", "1,1,1,1"));
        let projection = Projection::of(pack.assets().map("map").unwrap());
        let cells = || (-6..6).flat_map(|row| (-6..6).map(move |column| (column, row)));
        let mut random = Random::new(7);
        for _ in 0..300 {
            let mut between = || random.range(-4.0..4.0);
            let pixel = Vec2::new(between(), between());
            let distance = |cell| (projection.cell_center(cell) - pixel).length();
            let nearest = cells().map(distance).fold(f32::MAX, f32::min);
            // These hexagons are not regular, so a border strays a little from halfway.
            let slack = if orientation.contains("hexagonal") { 0.3 } else { 0.001 };
            assert!(distance(projection.cell_at(pixel)) <= nearest + slack, "{orientation}: {pixel:?}");
        }
        assert!(cells().all(|cell| projection.cell_at(projection.cell_center(cell)) == cell));
    }
}

#[test]
fn off_the_map_is_solid_in_every_orientation() {
    for orientation in orientations() {
        let pack = map_of(&orientation, &tiles("", "1,1,1,1"));
        let assets = pack.assets();
        let map = assets.map("map").unwrap();
        let projection = Projection::of(map);
        for (column, row, is_solid) in [(0, 0, false), (1, 1, false), (-1, 0, true), (1, 2, true), (2, 1, true)] {
            let (place, mut obstacles) = (projection.to_cells(projection.cell_center((column, row))), Vec::new());
            Solids::default().add_near(&mut obstacles, map, place, 0.1);
            let covers = |obstacle| matches!(obstacle, rushlight_kit::Obstacle::Rect(rect) if rect.contains(place));
            assert_eq!(obstacles.into_iter().any(covers), is_solid, "{orientation}: {column}, {row}");
        }
    }
}

#[test]
fn an_actor_goes_over_lower_layers_among_its_own_and_under_higher_ones() {
    let layers = [tiles("", "1,0,0,0"), tiles(r#"name="walls""#, "0,1,0,0"), tiles("", "0,0,1,0")];
    let pack = map_of(ORTHOGONAL, &layers.concat());
    let with_actor_at = |y| {
        draw(&pack, Rect::new(2.0, 2.0, 4.0, 4.0), |frame, map| {
            draw_map_with_actors(frame, map, 0, "walls");
            frame.rect((0, 0, 8, 8), 5).sort_y(y);
        })
    };
    assert_eq!(with_actor_at(3.0), "5578 5552 2555 5655");
    assert_eq!(with_actor_at(5.0), "5555 5555 2555 5655");
}

#[test]
fn the_canvas_grows_by_an_images_offset_and_not_by_its_size() {
    let layer = r#"<imagelayer offsetx="2" offsety="3"><image source="wide.png"/></imagelayer>"#;
    let map = format!(r#"<map {ORTHOGONAL} width="1" height="1" tilewidth="4" tileheight="4">{layer}</map>"#);
    let pack = bake(&[("wide.png", "123456789"), ("map.tmx", &map)]);
    assert_eq!(map_canvas(pack.assets().map("map").unwrap()), Rect::new(0.0, 0.0, 6.0, 7.0));
}

#[test]
fn parallax_is_measured_from_the_middle_of_the_view() {
    let pack = map_of(ORTHOGONAL, &tiles(r#"parallaxx="0.5""#, "1,0,0,0"));
    assert_eq!([-4, -2, 0].map(|x| picture(&pack, (x, 1), 8, 1)), ["00003456", "00034560", "00345600"]);
}

#[test]
fn an_image_repeats_in_both_directions_and_takes_its_tint() {
    let image = |attributes: &str| {
        let layer =
            format!(r#"<imagelayer offsetx="1" offsety="0" {attributes}><image source="tile.png"/></imagelayer>"#);
        picture(&map_of(ORTHOGONAL, &layer), (-4, 1), 10, 1)
    };
    assert_eq!(image(""), "0000034560");
    assert_eq!(image(r#"repeatx="1""#), "6345634563");
    assert_eq!(image(r##"tintcolor="#ffff80""##), "0000022330");
}
