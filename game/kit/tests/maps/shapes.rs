//! Tiled's shapes as obstacles.

use super::bake;
use rushlight_api::prelude::*;
use rushlight_kit::walk::{Grid, Moves};
use rushlight_kit::{Collider, Obstacle, Solids, overlaps};

/// A map of 8 by 2 cells, whose one tile is 4 pixels square, with a shape over its three opaque pixels.
fn map(header: &str, cells: &[u32], objects: &str) -> rushlight_api::pack::Pack {
    let cells: Vec<String> = (0..16).map(|at| cells.get(at).unwrap_or(&0).to_string()).collect();
    let map = format!(
        r#"<map {header} width="8" height="2"><tileset firstgid="1" tilewidth="4" tileheight="4">
        <image source="tile.png"/><tile id="0"><objectgroup><object x="1" y="0" width="3" height="1"/></objectgroup>
        </tile></tileset><layer><data encoding="csv">{}</data></layer><objectgroup>{objects}</objectgroup></map>"#,
        cells.join(",")
    );
    bake(&[("tile.png", "0111 0000 0000 0000"), ("map.tmx", &map)])
}

const SQUARES: &str = r#"orientation="orthogonal" tilewidth="4" tileheight="4""#;
const DIAMONDS: &str = r#"orientation="isometric" tilewidth="8" tileheight="4""#;

/// Which pixels are solid, in the notation of `picture`.
fn solid_pixels(pack: &rushlight_api::pack::Pack, corner: (i32, i32), width: i32, height: i32) -> String {
    let (assets, mut solids) = (pack.assets(), Solids::default());
    let map = assets.map("map").unwrap();
    solids.update(map);
    let digit = |x: i32, y: i32| {
        let pixel = Vec2::from((corner.0 + x, corner.1 + y)) + Vec2::new(0.5, 0.5);
        let (place, mut near) = (rushlight_kit::Projection::of(map).to_cells(pixel), Vec::new());
        solids.add_near(&mut near, map, place, 0.01);
        if overlaps(place, Collider::Circle(0.01), &near).is_empty() { '0' } else { '1' }
    };
    (0..height).map(|y| (0..width).map(|x| digit(x, y)).collect()).collect::<Vec<String>>().join(" ")
}

#[test]
fn a_tiles_shapes_lie_where_it_is_drawn_under_all_eight_flips() {
    let pack = map(SQUARES, &[0, 1, 2, 3, 4, 5, 6, 7].map(|flags| flags << 29 | 1), "");
    let drawn = super::picture(&pack, (0, 0), 32, 4);
    assert_eq!((drawn.matches('1').count(), solid_pixels(&pack, (0, 0), 32, 4)), (24, drawn));
}

#[test]
fn so_do_those_of_isometric_tiles_and_of_stretched_and_turned_objects() {
    let pack = map(DIAMONDS, &[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1], "");
    assert_eq!(solid_pixels(&pack, (0, 6), 4, 1), "0111");
    assert_eq!(super::picture(&pack, (0, 6), 4, 1), "0111");

    let pack = map(SQUARES, &[], r#"<object gid="1" x="4" y="0" width="8" height="8" rotation="90"/>"#);
    let drawn = super::picture(&pack, (0, 0), 16, 8);
    assert_eq!((drawn.matches('1').count(), solid_pixels(&pack, (0, 0), 16, 8)), (12, drawn));
}

#[test]
fn walls_of_every_shape_block_and_other_objects_do_not() {
    let solid = |object: &str| solid_pixels(&map(SQUARES, &[], object), (0, 0), 6, 4);
    let wall = |rest: &str| solid(&format!(r#"<object type="wall" {rest}</object>"#));
    assert_eq!(wall(r#"width="6" height="4"><ellipse/>"#), "011110 111111 111111 011110");
    assert_eq!(wall(r#"x="1" width="4" height="4"><ellipse/>"#), "001100 011110 011110 001100");
    assert_eq!(wall(r#"x="3" width="3" height="1" rotation="90">"#), "001000 001000 001000 000000");
    assert_eq!(wall(r#"x="1"><polygon points="0,0 4,0 4,3 3,3 3,1 0,1"/>"#), "011110 000010 000010 000000");
    assert_eq!(wall(r#"x="0.5" y="0.5"><polyline points="0,0 3,3 5,3"/>"#), "100000 010000 001000 000111");
    assert_eq!(solid(r#"<object width="6" height="4"><ellipse/></object>"#), "000000 000000 000000 000000");
}

#[test]
fn a_grid_goes_round_a_fence_that_closes_no_cell() {
    let pack = map(SQUARES, &[], r#"<object type="wall" x="8"><polyline points="0,0 0,4"/></object>"#);
    let (assets, mut solids) = (pack.assets(), Solids::default());
    let map = assets.map("map").unwrap();
    solids.update(map);
    let grid = Grid::of(map, &solids, 0.5, 1);
    assert!((0..16).all(|at| grid.is_open((at % 8, at / 8))));
    assert_eq!(grid.path((1, 0), (2, 0), Moves::Eight), [(1, 1), (2, 1), (2, 0)]);
}

#[test]
fn a_shape_on_an_isometric_map_turns_on_the_screen() {
    // Unturned, it runs from the pixel (0, 4) to (8, 8). A quarter turn clockwise takes that end to (-4, 12).
    let pack = map(DIAMONDS, &[], r#"<object x="4" y="4" rotation="90"><polyline points="0,0 8,0"/></object>"#);
    let assets = pack.assets();
    let map = assets.map("map").unwrap();
    let Some(Obstacle::Polyline(points)) = Obstacle::of(map, map.objects().next().unwrap()) else { panic!("no line") };
    let ends = [0, 1].map(|end| rushlight_kit::Projection::of(map).to_pixels(points[end]).round());
    assert_eq!(ends, [(0, 4), (-4, 12)].map(Vec2::from));
}

#[test]
fn one_way_tiles_and_objects_are_their_tops() {
    let flag = r#"<properties><property name="one_way" type="bool" value="true"/></properties>"#;
    let map = format!(
        r#"<map {SQUARES} width="4" height="3"><tileset firstgid="1" tilewidth="4" tileheight="4">
        <image source="tiles.png"/><tile id="0">{flag}</tile>
        <tile id="1">{flag}<objectgroup><object x="1" y="2" width="2" height="1"/></objectgroup></tile></tileset>
        <layer><data encoding="csv">0,0,0,0, 0,1,2,0, 0,0,0,0</data></layer>
        <objectgroup><object x="2" y="8" width="8" height="2">{flag}</object></objectgroup></map>"#
    );
    let pack = bake(&[("tiles.png", "11112222 11112222 11112222 11112222"), ("map.tmx", &map)]);
    let (assets, mut solids, mut near) = (pack.assets(), Solids::default(), Vec::new());
    let map = assets.map("map").unwrap();
    solids.update(map);
    solids.add_near(&mut near, map, Vec2::new(2.0, 1.5), 1.0);
    let expected = [(0.5, 2.0, 2.0), (1.0, 1.0, 1.0), (2.25, 1.5, 0.5)];
    assert_eq!(near, expected.map(|(x, y, length)| Obstacle::OneWay(Vec2::new(x, y), length)));
}
