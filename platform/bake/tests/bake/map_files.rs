//! Tiled's two syntaxes, in all their layouts, and files that are damaged or hostile.

use crate::folder::{Folder, PALETTE, cell, digits, gif};
use crate::maps::{csv, map};
use rushlight_api::pack::Value;
use rushlight_bake::bake;

const XML: &str = r##"<?xml version="1.0"?>
<map orientation="hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="2" renderorder="left-up" infinite="1"
    width="3" height="3" tilewidth="4" tileheight="2" backgroundcolor="#102030">
  <tileset firstgid="1" tilewidth="2" tileheight="1" margin="1" spacing="1" objectalignment="top">
    <tileoffset x="1" y="-2"/><image source="../art/tiles.png" trans="ff0000"/>
    <tile id="1" class="water"><animation><frame tileid="0" duration="50"/></animation>
      <objectgroup><object id="1" x="1" width="1" height="1"><ellipse/></object></objectgroup></tile>
  </tileset>
  <group opacity="0.5" parallaxx="2" tintcolor="#80ff0000">
    <layer name="ground" visible="0"><data encoding="csv"><chunk x="-2" y="0" width="2" height="1">1,2</chunk></data></layer>
    <imagelayer name="sky" offsetx="3" repeatx="1"><image source="../art/tiles.png"/></imagelayer>
  </group>
  <objectgroup draworder="index">
    <object id="1" type="path" x="4" y="2" rotation="30"><polyline points="0,0 1.5,2"/><properties>
      <property name="stats" type="class"><properties><property name="hp" type="int" value="3"/></properties></property>
      <property name="keys" type="list"><item type="bool" value="true"/></property></properties></object>
    <object id="2" width="8" height="4"><text bold="1">Hi</text></object>
    <object id="3" gid="2147483650" visible="0"/>
  </objectgroup>
</map>"##;

const JSON: &str = r##"{"type": "map", "orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "even",
  "hexsidelength": 2, "renderorder": "left-up", "infinite": true, "width": 3, "height": 3, "tilewidth": 4,
  "tileheight": 0.2e1, "backgroundcolor": "#102030",
  "tilesets": [{"firstgid": 1, "tilewidth": 2, "tileheight": 1, "margin": 1, "spacing": 1, "objectalignment": "top",
    "tileoffset": {"x": 1, "y": -2}, "image": "..\/art\/tiles.png", "transparentcolor": "#ff0000",
    "tiles": [{"id": 1, "type": "water", "animation": [{"tileid": 0, "duration": 50}],
      "objectgroup": {"type": "objectgroup", "objects": [{"id": 1, "x": 1, "width": 1, "height": 1, "ellipse": true}]}}]}],
  "layers": [
    {"type": "group", "opacity": 0.5, "parallaxx": 2, "tintcolor": "#80ff0000", "layers": [
      {"type": "tilelayer", "name": "ground", "visible": false,
        "chunks": [{"x": -2, "y": 0, "width": 2, "height": 1, "data": [1.0, 2]}]},
      {"type": "imagelayer", "name": "sky", "offsetx": 3, "repeatx": true, "image": "../art/tiles.png"}]},
    {"type": "objectgroup", "draworder": "index", "objects": [
      {"id": 1, "class": "path", "x": 4, "y": 2, "rotation": 30, "polyline": [{"x": 0, "y": 0}, {"x": 1.5, "y": 2}],
        "properties": [{"name": "stats", "type": "class", "value": {"hp": 3}},
          {"name": "keys", "type": "list", "value": [{"type": "bool", "value": true}]}]},
      {"id": 2, "width": 8, "height": 4, "text": {"text": "Hi", "bold": true}},
      {"id": 3, "gid": 2147483650, "visible": false}]}]}"##;

fn holding(path: &str, contents: impl AsRef<[u8]>) -> Folder {
    Folder::new().picture("art/tiles.png", "0000000 0120450 0000000").file(path, contents)
}

#[test]
fn either_syntax_gives_the_same_pack_under_any_extension() {
    let expected = holding("maps/field.tmx", XML).bake();
    let windows = |text: &str| format!("\u{feff}\r\n{}", text.replace('\n', "\r\n"));
    for (extension, text) in [("tmj", JSON), ("json", JSON), ("tmx", JSON), ("xml", XML)] {
        let baked = holding(&format!("maps/field.{extension}"), windows(text)).bake();
        assert!(baked.bytes() == expected.bytes(), "{extension}");
    }
    let assets = expected.pack().assets();
    let map = assets.map("maps/field").unwrap();
    let path = map.objects().next().unwrap();
    assert!(path.properties().iter().eq([("keys.0", Value::Flag(true)), ("stats.hp", Value::Number(3.0))]));
    let keyed = map.layer("ground").unwrap().tile(-2, 0).unwrap().picture(0).unwrap();
    assert_eq!(digits(cell(&expected, keyed.sprite, 0, keyed.frame)), "02");
}

#[test]
fn json_from_before_tiled_1_2_is_read() {
    let early = r#"{"width": 1, "height": 1, "tilewidth": 2, "tileheight": 1,
        "properties": {"depth": "4", "title": "7"}, "propertytypes": {"depth": "int"},
        "layers": [{"type": "tilelayer", "name": "ground", "encoding": "base64", "data": "AgAAAA=="}],
        "tilesets": [{"firstgid": 1, "tilewidth": 2, "tileheight": 1, "image": "art/tiles.png",
            "tiles": {"1": {"type": "water"}}, "tileproperties": {"1": {"solid": true}}}]}"#;
    let baked = holding("field.json", early).bake();
    let assets = baked.pack().assets();
    let map = assets.map("field").unwrap();
    assert!(map.properties().iter().eq([("depth", Value::Number(4.0)), ("title", Value::Text("7"))]));
    let tile = map.layer("ground").unwrap().tile(0, 0).unwrap();
    assert_eq!((tile.id(), tile.class(), tile.properties().flag("solid")), (1, "water", true));
}

#[test]
fn faults_in_json_have_their_line() {
    holding("maps/a.json", JSON.replace("[1.0, 2]", "[1]")).fails_with("maps/a.json:11: the chunk should have 2 cells");
    holding("maps/a.json", &JSON[..JSON.len() - 9]).fails_with("maps/a.json:18: this is not valid JSON");
}

#[test]
fn json_that_is_empty_or_begins_with_a_comment_is_never_dropped_silently() {
    for text in [String::new(), format!("// The field\n{JSON}")] {
        let baked = holding("maps/a.json", &text).bake();
        assert!(matches!(baked.warnings(), [only] if only.to_string().contains("a.json: this file was left out")));
        holding("maps/a.tmj", &text).fails_with("maps/a.tmj");
    }
}

#[test]
fn a_tilesets_image_may_be_a_gif() {
    let map = r#"<map width="1" height="1" tilewidth="2" tileheight="1">
        <tileset firstgid="1" tilewidth="2" tileheight="1"><image source="tiles.gif"/></tileset>
        <layer name="ground"><data encoding="csv">2</data></layer></map>"#;
    let baked = Folder::new().file("tiles.gif", gif(4, &PALETTE, None, &[1, 2, 4, 1])).file("field.tmx", map).bake();
    let assets = baked.pack().assets();
    let picture = assets.map("field").unwrap().layer("ground").unwrap().tile(0, 0).unwrap().picture(0).unwrap();
    assert_eq!(digits(cell(&baked, picture.sprite, 0, picture.frame)), "41");
}

#[test]
fn cycles_nesting_and_huge_claims_are_refused() {
    let template = r#"<template><object template="a.tx"/></template>"#;
    holding("a.tx", template).fails_with("a.tx:1: a template cannot refer to a template");
    holding("a.tsx", r#"<tileset source="a.tsx"/>"#).fails_with("a.tsx:1: a tileset file cannot refer to a tileset");
    holding("a.tmx", "<!DOCTYPE map [<!ENTITY a \"b\">]><map/>").fails_with("a.tmx:1: it declares an XML entity");
    let deep = format!("{}{}", r#"{"type":"map","layers":["#.repeat(5000), "]}".repeat(5000));
    holding("a.tmj", deep).fails_with("a.tmj: elements nest more than 64 deep");

    let chunks = |chunks: &str| map("infinite=\"1\"", &csv(chunks));
    chunks(r#"<chunk width="99999" height="99999"/>"#).fails_with("maps/field.tmx:6: the map's layers have more than");
    chunks(r#"<chunk>1,1</chunk><chunk x="-99999" y="99999">1,1</chunk>"#)
        .fails_with("maps/field.tmx: its tile layers");
}

/// Set `RUSHLIGHT_FUZZ_ROUNDS` for a longer run.
#[test]
fn mutated_maps_give_a_pack_or_an_error_that_names_them() {
    const WORDS: [&str; 10] = ["", "0", "-1", "4294967295", "1048576", "1e38", "null", "{}", "[]", "é"];
    let rounds = std::env::var("RUSHLIGHT_FUZZ_ROUNDS").map_or(150, |rounds| rounds.parse().unwrap());
    let mut state = 1u64;
    let mut below = |end: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % end
    };
    let (mut folder, mut refused) = (holding("maps/a.tmx", ""), 0);
    for round in 0..rounds {
        let mut text = [XML, JSON][round % 2].to_owned();
        let numbers: Vec<usize> = text.match_indices(char::is_numeric).map(|(at, _)| at).collect();
        let (at, length) =
            if below(3) == 0 { (below(text.len() - 9), below(9)) } else { (numbers[below(numbers.len())], 1) };
        text.replace_range(at..at + length, WORDS[below(WORDS.len())]);
        folder = folder.file("maps/a.tmx", &text);
        if let Err(errors) = bake(folder.0.path()) {
            assert!(errors.problems().iter().all(|problem| problem.path().ends_with("a.tmx")), "{errors}\n{text}");
            refused += 1;
        }
    }
    assert!((rounds / 10..rounds * 9 / 10).contains(&refused), "{refused} of {rounds} were refused");
}
