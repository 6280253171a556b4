//! Tiled maps.

use crate::folder::{Folder, cell, digits};
use rushlight_api::pack::{Orientation, Shape, Value};
use rushlight_api::{Rect, Vec2};

/// Two tiles of 2×1 pixels, "12" and "45", with a margin and spacing. The path is as Windows may write it.
const TILESET: &str = r#"<tileset firstgid="1" tilewidth="2" tileheight="1" margin="1" spacing="1">
    <image source="..\Art\tiles.PNG"/>
    <tile id="1" type="water"><properties><property name="solid" type="bool" value="true"/></properties>
        <animation><frame tileid="1" duration="100"/><frame tileid="0" duration="50"/></animation></tile>
</tileset>"#;

pub fn map(attributes: &str, contents: &str) -> Folder {
    let map = format!(
        "<map width=\"2\" height=\"1\" tilewidth=\"64\" tileheight=\"32\" {attributes}>{TILESET}\n{contents}</map>"
    );
    Folder::new().picture("art/tiles.png", "0000000 0120450 0000000").file("maps/field.tmx", map)
}

pub fn csv(cells: &str) -> String {
    format!("<layer name=\"ground\"><data encoding=\"csv\">{cells}</data></layer>")
}

#[test]
fn tiles_have_pictures_properties_and_animation() {
    let baked = map("", &csv("0,2")).bake();
    let assets = baked.pack().assets();
    let ground = assets.map("maps/field").unwrap().layer("ground").unwrap();
    assert!([(0, 0), (2, 0), (-1, 0), (1, 1)].into_iter().all(|(column, row)| ground.tile(column, row).is_none()));
    let tile = ground.tile(1, 0).unwrap();
    assert_eq!((tile.id(), tile.class(), tile.properties().flag("solid")), (1, "water", true));
    let pictures = [0, 99, 100, 149, 150].map(|time| tile.picture(time).unwrap());
    assert_eq!(pictures.map(|at| digits(cell(&baked, at.sprite, 0, at.frame))), ["45", "45", "12", "12", "45"]);
    assert_eq!(baked.statistics().images, 2, "the sheet should not also be stored whole");
}

#[test]
fn every_encoding_and_an_external_tileset_give_the_same_pack() {
    // The cells 1 and 0x80000002, as Python's base64, zlib and gzip modules and the zstd tool write them.
    let layers = [
        r#"<data encoding="base64">AQAAAAIAAIA=</data>"#,
        r#"<data encoding="base64" compression="zlib">eJxjZGBgYGJgaAAAAJgAhA==</data>"#,
        r#"<data encoding="base64" compression="gzip">H4sIAAAAAAACA2NkYGBgYmBoAABclDnuCAAAAA==</data>"#,
        r#"<data encoding="base64" compression="zstd">KLUv/QRYQQAAAQAAAAIAAIBw2QS2</data>"#,
        r#"<data><tile gid="1"/><tile gid="2147483650"/></data>"#,
    ];
    let expected = map("", &csv("1,\r\n2147483650")).bake();
    for data in layers {
        assert!(
            map("", &format!("<layer name=\"ground\">{data}</layer>")).bake().bytes() == expected.bytes(),
            "{data}"
        );
    }
    let external =
        r#"<map width="2" height="1" tilewidth="64" tileheight="32"><tileset firstgid="5" source="../sets/a.tsx"/>"#;
    let external = format!("{external}{}</map>", csv("5,2147483654"));
    assert!(
        map("", "").file("sets/a.tsx", TILESET).file("maps/field.tmx", external).bake().bytes() == expected.bytes()
    );
}

#[test]
fn objects_are_measured_in_cells_and_keep_their_properties() {
    let objects = r#"<group offsetx="64"><objectgroup name="things">
        <object id="7" name="Ada" class="smith" x="64" y="16"><properties>
            <property name="age" type="int" value="31"/><property name="says">one
two</property></properties><point/></object>
        <object id="8" type="wall" x="0" y="32" width="128" height="16"/>
        <object id="9" x="0" y="0"><polygon points="0,0 64,32"/></object>
        <object id="10" gid="2147483650" x="0" y="0"/></objectgroup></group>"#;
    let cases = [
        ("orthogonal", Orientation::Orthogonal, (2.0, 0.5), (1.0, 1.0, 2.0, 0.5), (1, 1)),
        ("isometric", Orientation::Isometric, (3.0, -0.5), (1.0, 0.0, 4.0, 0.5), (2, 1)),
    ];
    for (name, orientation, position, rect, corner) in cases {
        let baked = map(&format!("orientation=\"{name}\""), objects).bake();
        let assets = baked.pack().assets();
        let map = assets.map("maps/field").unwrap();
        let [ada, wall, polygon, tile] = map.objects().collect::<Vec<_>>()[..] else { panic!("not four objects") };
        assert_eq!(map.orientation(), orientation);
        assert_eq!((ada.id(), ada.name(), ada.class(), ada.shape()), (7, "Ada", "smith", Shape::Point));
        assert!(ada.properties().iter().eq([("age", Value::Number(31.0)), ("says", Value::Text("one\ntwo"))]));
        assert_eq!((ada.position(), wall.rect(), wall.shape()), (position.into(), Rect::from(rect), Shape::Rectangle));
        assert_eq!(polygon.shape(), Shape::Polygon(&[Vec2::ZERO, corner.into()]));
        assert!(
            tile.class() == "water"
                && tile.properties().flag("solid")
                && tile.tile().unwrap().picture(0).unwrap().flip_x
        );
    }
}

#[test]
fn flips_are_kept_and_mean_turns_on_hexagonal_maps() {
    let shown = |orientation: &str, flags: u32| {
        let baked = map(&format!("orientation=\"{orientation}\""), &csv(&format!("{},0", flags << 28 | 1))).bake();
        let assets = baked.pack().assets();
        let at = assets.map("maps/field").unwrap().tiles_at(0, 0).next().unwrap().picture(0).unwrap();
        (digits(cell(&baked, at.sprite, 0, at.frame)), at.flip_x, at.flip_y, at.rotation.to_degrees().round())
    };
    assert_eq!(shown("orthogonal", 0b1011), ("1 2".into(), true, false, 0.0));
    assert_eq!(shown("staggered", 0b0100), ("12".into(), false, true, 0.0));
    assert_eq!(shown("hexagonal", 0b0010), ("12".into(), false, false, 60.0));
    assert_eq!(shown("hexagonal", 0b1001), ("12".into(), true, false, 120.0));
}

#[test]
fn an_infinite_map_covers_its_chunks_wherever_they_are() {
    let chunks =
        r#"<chunk x="-18" y="-1" width="2" height="1">0,2</chunk><chunk x="4" y="16" width="1" height="2">0,1</chunk>"#;
    let baked = map("infinite=\"1\"", &csv(chunks)).bake();
    let assets = baked.pack().assets();
    let map = assets.map("maps/field").unwrap();
    assert_eq!((map.first_cell(), map.columns(), map.rows()), ((-32, -16), 48, 48));
    let id = |(column, row)| map.layer("ground").unwrap().tile(column, row).map(|tile| tile.id());
    assert_eq!([(-17, -1), (4, 17), (-18, -1), (4, 16)].map(id), [Some(1), Some(0), None, None]);
}

#[test]
fn groups_pass_their_looks_to_their_layers() {
    let layers = r##"<group offsetx="1" opacity="0.5" parallaxx="0.5" tintcolor="#ff8000" visible="0">
        <imagelayer name="sky" offsetx="2" offsety="3" opacity="0.5" parallaxx="0.5" tintcolor="#8080ffff" repeaty="1">
        <image source="../art/tiles.png"/></imagelayer><imagelayer name="bare"><image source=""/></imagelayer></group>"##;
    let baked = map("", layers).bake();
    let assets = baked.pack().assets();
    let [sky, bare] = ["sky", "bare"].map(|name| assets.map("maps/field").unwrap().layer(name).unwrap());
    assert_eq!((sky.offset(), sky.parallax()), ((3, 3).into(), (0.25, 1.0).into()));
    assert_eq!((sky.opacity(), sky.tint(), sky.is_visible(), sky.repeats()), (0.25, 0x8080_8000, false, (false, true)));
    assert_eq!((sky.image().unwrap().rect, bare.image()), (Rect::new(0.0, 0.0, 7.0, 3.0), None));
}

#[test]
fn a_collection_has_sparse_ids_parts_of_images_and_a_render_size() {
    let placed = |attributes: &str| {
        let tileset = format!(
            r#"<tileset firstgid="10" {attributes}><tile id="70" x="4" y="1" width="2" height="2">
            <image source="../art/tiles.png"/></tile></tileset>"#
        );
        let baked = map("", &(tileset + &csv("80,0"))).bake();
        let assets = baked.pack().assets();
        let at = assets.map("maps/field").unwrap().tiles_at(0, 0).next().unwrap().picture(0).unwrap();
        assert_eq!(digits(cell(&baked, at.sprite, 0, at.frame)), "45 00");
        at.rect
    };
    assert_eq!(placed(""), Rect::new(0.0, -2.0, 2.0, 2.0));
    assert_eq!(placed(r#"tilerendersize="grid""#), Rect::new(0.0, -32.0, 64.0, 32.0));
    assert_eq!(placed(r#"tilerendersize="grid" fillmode="preserve-aspect-fit""#), Rect::new(16.0, -32.0, 32.0, 32.0));
}

#[test]
fn a_template_gives_what_an_object_leaves_unsaid() {
    let template = r#"{"type": "template", "tileset": {"firstgid": 7, "source": "../sets/a.tsx"},
        "object": {"gid": 8, "name": "well", "width": 64, "height": 32, "rotation": 90, "properties": [
            {"name": "depth", "type": "int", "value": 3}, {"name": "dry", "type": "bool", "value": false}]}}"#;
    let objects = r#"<objectgroup><object template="..\Kinds\well.tj" x="64" width="128">
        <properties><property name="depth" type="int" value="9"/></properties></object>
        <object template="../kinds/well.tj" gid="1" name="pit"/><object><text wrap="1">Keep out</text></object></objectgroup>"#;
    let tileset = TILESET.replace("margin", "objectalignment=\"center\" margin");
    let baked = map("", objects).file("kinds/well.tj", template).file("sets/a.tsx", tileset).bake();
    let assets = baked.pack().assets();
    let map = assets.map("maps/field").unwrap();
    let [well, pit, sign] = map.objects().collect::<Vec<_>>()[..] else { panic!("not three objects") };
    assert_eq!((well.name(), well.class(), well.rect()), ("well", "water", Rect::new(1.0, 0.0, 2.0, 1.0)));
    assert_eq!((well.tile().unwrap().id(), well.anchor(), well.rotation()), (1, (0.5, 0.5).into(), 90f32.to_radians()));
    let expected = [("depth", Value::Number(9.0)), ("dry", Value::Flag(false)), ("solid", Value::Flag(true))];
    assert!(well.properties().iter().eq(expected));
    assert_eq!((pit.name(), pit.tile().unwrap().id(), pit.anchor()), ("pit", 0, (0, 1).into()));
    assert_eq!((sign.shape(), sign.properties().flag("text.wrap")), (Shape::Text("Keep out"), true));
}

#[test]
fn a_tile_keeps_its_collision_shapes_in_pixels() {
    let tileset = r#"<tileset firstgid="3"><tile id="0"><image source="../art/tiles.png"/><objectgroup>
        <object type="trunk" x="1" y="2" width="3" height="1"><ellipse/></object>
        <object width="4" height="2"><capsule/></object></objectgroup></tile></tileset>"#;
    let baked = map("", &format!("{tileset}{}", csv("3,0"))).bake();
    let assets = baked.pack().assets();
    let map = assets.map("maps/field").unwrap();
    let shapes: Vec<_> = map.tiles_at(0, 0).flat_map(|tile| tile.shapes()).collect();
    let [trunk, capsule] = shapes[..] else { panic!("not two shapes") };
    assert_eq!((trunk.class(), trunk.shape(), trunk.rect()), ("trunk", Shape::Ellipse, Rect::new(1.0, 2.0, 3.0, 1.0)));
    let Shape::Polygon(outline) = capsule.shape() else { panic!("not a polygon") };
    assert!([(4, 1), (3, 2), (1, 2), (0, 1), (1, 0), (3, 0)].iter().all(|&corner| outline.contains(&corner.into())));
    assert_eq!(map.objects().count(), 0);
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    map("orientation=\"round\"", "").fails_with("maps/field.tmx:1: the orientation of <map> cannot be \"round\"");
    let cases = [
        ("<layer><data encoding=\"base64\" compression=\"xz\"/></layer>", "the compression of <data> cannot be \"xz\""),
        ("<objectgroup><object template=\"a.tx\"/></objectgroup>", "a.tx is missing, or is not a template"),
        ("<objectgroup><object x=\"NaN\"/></objectgroup>", "the x of <object> cannot be \"NaN\""),
        (&csv("1"), "the layer should have 2 cells, and has 1"),
        (&csv("1,3"), "tile 3, or a frame of its animation, is in no tileset"),
        ("<tileset firstgid=\"9\" source=\"gone.tsx\"/>", "gone.tsx is missing, or is not a tileset"),
        ("<tileset firstgid=\"9\" source=\"../../a.tsx\"/>", "../../a.tsx is outside the data folder"),
    ];
    for (contents, cause) in cases {
        map("", contents).fails_with(&format!("maps/field.tmx:6: {cause}; "));
    }
}
