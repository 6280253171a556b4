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
    // The cells 1 and 0x80000002, as Python's base64, zlib and gzip modules write them.
    let layers = [
        r#"<data encoding="base64">AQAAAAIAAIA=</data>"#,
        r#"<data encoding="base64" compression="zlib">eJxjZGBgYGJgaAAAAJgAhA==</data>"#,
        r#"<data encoding="base64" compression="gzip">H4sIAAAAAAACA2NkYGBgYmBoAABclDnuCAAAAA==</data>"#,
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
fn what_cannot_be_shown_is_refused_by_name() {
    map("orientation=\"hexagonal\"", "").fails_with("maps/field.tmx:1: orientation=\"hexagonal\" is not supported");
    map("infinite=\"1\"", "").fails_with("maps/field.tmx:1: infinite=\"1\" is not supported");
    let cases = [
        ("<imagelayer/>", "<imagelayer> is not supported"),
        ("<group parallaxx=\"0.5\"/>", "parallaxx=\"0.5\" is not supported"),
        ("<layer><data encoding=\"base64\" compression=\"zstd\"/></layer>", "compression=\"zstd\" is not supported"),
        ("<objectgroup><object template=\"a.tx\"/></objectgroup>", "template=\"a.tx\" is not supported"),
        ("<objectgroup><object rotation=\"45\"/></objectgroup>", "rotation=\"45\" is not supported"),
        ("<objectgroup><object x=\"NaN\"/></objectgroup>", "the x of <object> cannot be \"NaN\""),
        (&csv("1"), "the layer should have 2 cells, and has 1"),
        (&csv("1,3"), "tile 3, or a frame of its animation, is in no tileset"),
        ("<tileset firstgid=\"9\" source=\"gone.tsx\"/>", "gone.tsx is missing"),
        ("<tileset firstgid=\"9\" source=\"../../a.tsx\"/>", "../../a.tsx is outside the data folder"),
    ];
    for (contents, cause) in cases {
        map("", contents).fails_with(&format!("maps/field.tmx:6: {cause}; "));
    }
}
