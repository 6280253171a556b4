//! Worlds and places from a glTF file, through the real baker.

use super::*;
use crate::body::Places;
use rushlight_api::pack::Pack;
use serde_json::{Value, json};

/// Bakes `nodes`. Mesh 0 is the cube from -1 to 1.
fn bake(nodes: Value) -> Pack {
    let cube = block((-1.0, -1.0, -1.0), (1.0, 1.0, 1.0));
    let bytes: Vec<u8> = cube.as_flattened().iter().flat_map(|at| at.to_array()).flat_map(f32::to_le_bytes).collect();
    let all = nodes.as_array().unwrap();
    let is_child =
        |at: &usize| all.iter().any(|node| node["children"].as_array().is_some_and(|it| it.contains(&json!(at))));
    let file = json!({
        "asset": {"version": "2.0"}, "scene": 0,
        "scenes": [{"nodes": (0..all.len()).filter(|at| !is_child(at)).collect::<Vec<_>>()}], "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3", "min": [-1, -1, -1], "max": [1, 1, 1]}
        ],
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
        "buffers": [{"uri": "level.bin", "byteLength": bytes.len()}],
    });
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("level.bin"), bytes).unwrap();
    std::fs::write(folder.path().join("level.gltf"), file.to_string()).unwrap();
    rushlight_bake::bake(folder.path()).unwrap().into_pack()
}

#[test]
fn a_models_nodes_collide_by_name_unless_they_opt_out() {
    let pack = bake(json!([
        {"name": "fern", "mesh": 0, "translation": [3, 0, 0], "extras": {"solid": false}},
        {"name": "crate.001", "mesh": 0, "translation": [6, 0, 0]},
        {"name": "door:gate", "translation": [0, 0, 5], "children": [3], "extras": {"slide_x": 4, "seconds": 0.2}},
        {"name": "leaf", "mesh": 0},
    ]));
    let (assets, mut world, mut movers) = (pack.assets(), World::default(), Movers::default());
    let model = assets.model("level").unwrap();
    assert!(world.update(model) && !world.update(model));
    let look = |movers: &Movers, way: Vec3| {
        world.at(movers).raycast(Vec3::ZERO, way * 8.0).map(|hit| (hit.object, hit.distance))
    };
    assert_eq!((look(&movers, Vec3::X), look(&movers, Vec3::Z)), (Some(("crate", 5.0)), Some(("gate", 4.0))));

    movers.hold("gate", Some(true));
    movers.update(&world, &mut Body::default(), 0.25);
    assert_eq!(look(&movers, Vec3::Z), None);
    assert_eq!(movers.moved(model), [(model.node("gate").unwrap().index(), (Vec3::X * 4.0).into())]);
}

#[test]
fn places_are_named_and_examined_by_their_rules() {
    let pack = bake(json!([
        {"name": "room:hall", "translation": [-10, 1.5, 0], "scale": [4, 1.5, 4]},
        {"name": "room:booth", "translation": [-10, 1.5, 0], "scale": [1, 1.5, 1]},
        {"name": "place:well"},
        {"name": "well", "mesh": 0, "scale": [0.5, 1.2, 0.5]},
        {"name": "screen", "mesh": 0, "translation": [0, 0, 1.5], "scale": [1, 3, 0.01]},
        {"name": "place:gate", "translation": [0, 0, -20]},
    ]));
    let (assets, mut world) = (pack.assets(), World::default());
    let model = assets.model("level").unwrap();
    world.update(model);
    let (places, space) = (Places::of(model), world.at(&Movers::default()));
    for (feet, name) in [
        ((-10.0, 0.0, 0.0), Some("booth")),
        ((-7.0, 0.0, 0.0), Some("hall")),
        ((-7.0, 3.5, 0.0), Some("well")),
        ((0.0, 0.0, -11.0), Some("gate")),
        ((31.9, 3.9, 0.0), Some("well")),
        ((32.1, 0.0, 0.0), None),
        ((0.0, -4.1, 0.0), None),
    ] {
        assert_eq!(places.name_at(feet.into()), name, "{feet:?}");
    }
    // The angle whose cosine is 0.75 is 0.7227.
    for (feet, yaw, is_seen) in [
        ((0.0, 0.9, -2.9), 0.72, true),
        ((0.0, 0.0, -2.9), 0.73, false),
        ((0.0, 0.0, -3.1), 0.0, false),
        ((0.0, 1.1, -2.0), 0.0, false),
        ((0.0, 0.0, 2.0), 3.1, false),
        ((2.0, 0.0, 0.0), -1.6, true),
    ] {
        let found = places.examinable(&space, feet.into(), Vec3::from_yaw_pitch(yaw, -1.0));
        assert_eq!(found, is_seen.then_some("well"), "{feet:?} {yaw}");
    }
}

#[test]
fn a_wall_behind_a_places_own_mesh_still_hides_it() {
    let pack = bake(json!([
        {"name": "place:well"},
        {"name": "well", "mesh": 0, "scale": [1.5, 2, 1.5]},
        {"name": "screen", "mesh": 0, "translation": [0, 0, 1], "scale": [1, 3, 0.01]},
    ]));
    let (assets, mut world) = (pack.assets(), World::default());
    let model = assets.model("level").unwrap();
    world.update(model);
    let look = |way: Vec3| Places::of(model).examinable(&world.at(&Movers::default()), way * -2.5, way);
    assert_eq!([Vec3::Z, -Vec3::Z].map(look), [Some("well"), None]);
}
