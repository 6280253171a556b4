//! The shapes, names and clips of models.

use crate::folder::{Folder, cell};
use crate::gltf::{Gltf, TRIANGLE, corners, read, rounded};
use base64::Engine;
use rushlight_api::pack::{Pose, Role, Value};
use rushlight_api::{Handle, Vec3};
use rushlight_bake::Baked;
use serde_json::json;
use std::f32::consts::FRAC_1_SQRT_2 as HALF_ROOT;

const PLAIN: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
const SQUARE: [f32; 12] = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0];

/// The first part's vertices, so many seconds into the first clip.
fn posed(baked: &Baked, seconds: f32) -> Vec<[f32; 3]> {
    read(baked, |model| {
        let (mut positions, mut normals) = (Vec::new(), Vec::new());
        let posed = Pose::at(model.clip("clip0").unwrap(), seconds).resolve(model);
        posed.deform(model.parts().next().unwrap(), &mut positions, &mut normals);
        positions.into_iter().map(rounded).collect()
    })
}

#[test]
fn a_buffer_may_be_a_chunk_a_data_uri_or_a_file_of_any_name() {
    // At this length the file could also be a palette.
    let mut file = Gltf::new(&TRIANGLE);
    file.buffer.resize(768, 0);
    let uri = format!("data:application/octet-stream;base64,{}", base64::prelude::BASE64_STANDARD.encode(&file.buffer));
    let apart = Folder::empty().file("m.gltf", file.text("b%C3%A4%20r/m.bin")).file("bä r/m.bin", &file.buffer);
    let odd = Folder::empty().file("m.gltf", file.text("m.buffer0")).file("m.buffer0", &file.buffer);
    for folder in [file.folder(), Folder::empty().file("m.gltf", file.text(&uri)), apart, odd] {
        let baked = folder.bake();
        assert_eq!((corners(&baked), baked.warnings().len(), baked.statistics().palettes), (PLAIN.to_vec(), 0, 1));
    }
}

#[test]
fn accessors_may_be_interleaved_normalized_sparse_or_empty() {
    let mut file = Gltf::new(&TRIANGLE);
    let shorts: [i16; 18] = [9, 9, 0, 0, 0, 9, 9, 9, 32767, 0, 0, 9, 9, 9, 0, -32768, 0, 9];
    let at = file.accessor("VEC3", 5122, 3, bytemuck::cast_slice(&shorts));
    file.json["bufferViews"][at]["byteStride"] = 12.into();
    (file.json["accessors"][at]["byteOffset"], file.json["accessors"][at]["normalized"]) = (4.into(), true.into());
    file.primitive()["attributes"]["POSITION"] = at.into();
    assert_eq!(corners(&file.folder().bake()), [[0.0; 3], [1.0, 0.0, 0.0], [0.0, -1.0, 0.0]]);

    let (indices, values) = (file.view(&[1, 2]), file.view(bytemuck::cast_slice(&TRIANGLE[3..])));
    file.json["accessors"][at] = json!({ "type": "VEC3", "componentType": 5126, "count": 3, "sparse": {
        "count": 2, "indices": { "bufferView": indices, "componentType": 5121 }, "values": { "bufferView": values },
    }});
    assert_eq!(corners(&file.folder().bake()), PLAIN);
}

#[test]
fn lists_strips_and_fans_of_any_index_size_face_the_same_way() {
    let (list, fan): ([u16; 6], [u32; 4]) = ([0, 1, 2, 1, 3, 2], [0, 1, 3, 2]);
    let cases: [(u32, u32, usize, &[u8]); 3] = [
        (4, 5123, 6, bytemuck::cast_slice(&list)),
        (5, 5121, 4, &[0, 1, 2, 3]),
        (6, 5125, 4, bytemuck::cast_slice(&fan)),
    ];
    for (mode, component, count, bytes) in cases {
        let mut file = Gltf::new(&SQUARE);
        file.primitive()["indices"] = file.accessor("SCALAR", component, count, bytes).into();
        file.primitive()["mode"] = mode.into();
        let normals = read(&file.folder().bake(), |model| model.parts().next().unwrap().normals().to_vec());
        assert_eq!(normals, [Vec3::Z; 6], "mode {mode}");
    }
}

#[test]
fn instances_take_their_parents_transforms_and_a_mirror_keeps_its_front() {
    let mut file = Gltf::new(&TRIANGLE);
    file.json["nodes"] = json!([
        { "mesh": 0, "scale": [-2, 1, 1] },
        { "mesh": 0, "rotation": [0, 0, HALF_ROOT, HALF_ROOT] },
        { "children": [0, 1], "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1] },
        { "mesh": 0 },
    ]);
    file.json["scenes"] = json!([{}, { "nodes": [2] }, { "nodes": [3] }]);
    file.json["scene"].take();
    let [origin, up] = [[0.0, 0.0, 5.0], [0.0, 1.0, 5.0]];
    assert_eq!(corners(&file.folder().bake()), [origin, up, [-2.0, 0.0, 5.0], origin, up, [-1.0, 0.0, 5.0]]);
}

#[test]
fn names_and_extras_give_roles() {
    let mut file = Gltf::new(&TRIANGLE);
    file.json["nodes"] = json!([
        { "name": "Door:shop.001", "children": [1], "extras": { "solid": 0, "slide": [1, 2] } },
        { "name": "handle", "mesh": 0 },
        { "name": "room:back", "translation": [10, 0, 0], "scale": [3, 1, 1],
          "rotation": [0, HALF_ROOT, 0, HALF_ROOT] },
        { "name": "cellar", "mesh": 0, "extras": { "role": "zone" } },
    ]);
    file.json["scenes"][0]["nodes"] = json!([0, 2, 3]);
    read(&file.folder().bake(), |model| {
        let [handle, room, zone] = ["handle", "back", "cellar"].map(|name| model.node(name).unwrap());
        assert_eq!(handle.within(Role::Door).unwrap().label(), "shop");
        assert_eq!((handle.is_solid(), handle.inherited("slide.1")), (false, Some(Value::Number(2.0))));
        assert!(room.contains(Vec3::new(10.0, 0.0, 2.9)) && !room.contains(Vec3::new(12.0, 0.0, 0.0)));
        assert_eq!((zone.role(), zone.parts().len(), zone.bounds().1), (Some(Role::Zone), 0, Vec3::new(1.0, 1.0, 0.0)));
    });
}

#[test]
fn clips_step_slide_turn_and_curve_as_the_specification_says() {
    let second_vertex = |path, curve, values: &[f32], seconds| {
        let mut file = Gltf::new(&TRIANGLE);
        file.animate(0, path, curve, &[1.0, 3.0], values);
        posed(&file.folder().bake(), seconds)[1]
    };
    let line = [0.0, 0.0, 0.0, 0.0, 0.0, 8.0];
    assert_eq!([2.9, 3.0].map(|at| second_vertex("translation", "STEP", &line, at)[2]), [0.0, 8.0]);
    assert_eq!([0.0, 1.5, 9.0].map(|at| second_vertex("translation", "LINEAR", &line, at)[2]), [0.0, 2.0, 8.0]);
    // A third of a quarter turn, whose end is written the long way round.
    let turn = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, -HALF_ROOT, -HALF_ROOT];
    assert_eq!(second_vertex("rotation", "LINEAR", &turn, 1.0 + 2.0 / 3.0), [0.866, 0.5, 0.0]);
    // At a quarter: 2 × 0.140625 × 4 + 0.15625 × 8 + 2 × −0.046875 × 16.
    let spline = [99.0, 0.0, 4.0, 16.0, 8.0, 99.0].map(|z| [0.0, 0.0, z]).concat();
    assert_eq!(second_vertex("translation", "CUBICSPLINE", &spline, 1.5)[2], 0.875);
}

#[test]
fn a_skin_mixes_five_joints_and_ignores_its_own_node() {
    let mut file = Gltf::new(&TRIANGLE);
    file.json["nodes"] =
        json!([{ "mesh": 0, "skin": 0, "scale": [7, 7, 7] }, {}, {}, {}, {}, { "translation": [0, 0, 5] }]);
    file.json["skins"] = json!([{ "joints": [1, 2, 3, 4, 5] }]);
    for (set, joints, weights) in [(0, [0, 1, 2, 3], [0.2; 4]), (1, [4, 0, 0, 0], [0.2, 0.0, 0.0, 0.0])] {
        file.primitive()["attributes"][format!("JOINTS_{set}")] =
            file.accessor("VEC4", 5121, 3, &joints.repeat(3)).into();
        file.attribute(&format!("WEIGHTS_{set}"), "VEC4", &weights.repeat(3));
    }
    file.animate(5, "translation", "LINEAR", &[0.0], &[0.0, 0.0, 15.0]);
    let baked = file.folder().bake();
    assert_eq!((corners(&baked)[1], posed(&baked, 0.0)[1]), ([1.0, 0.0, 1.0], [1.0, 0.0, 3.0]));

    let back = |z| [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, z, 1.0];
    file.json["skins"][0]["inverseBindMatrices"] =
        file.floats("MAT4", &[0.0, 0.0, 0.0, 0.0, -5.0].map(back).concat()).into();
    let baked = file.folder().bake();
    assert_eq!((corners(&baked), posed(&baked, 0.0)[1]), (PLAIN.to_vec(), [1.0, 0.0, 2.0]));
}

#[test]
fn morph_targets_take_their_default_weights_with_a_warning() {
    let mut file = Gltf::new(&TRIANGLE);
    file.primitive()["targets"] = json!([{ "POSITION": 0 }]);
    file.json["meshes"][0]["weights"] = json!([0.5]);
    let baked = file.folder().bake();
    assert_eq!(corners(&baked)[1], [1.5, 0.0, 0.0]);
    assert!(baked.warnings()[0].to_string().contains("morph targets"));
}

#[test]
fn a_sprite_turns_clockwise_about_the_models_origin() {
    // A flag that points the way the model faces, and rises.
    let mut file = Gltf::new(&[0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 0.0]);
    (file.json["materials"], file.primitive()["material"]) = (json!([{ "doubleSided": true }]), 0.into());
    file.animate(0, "translation", "LINEAR", &[0.0, 1.0], &[0.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
    let baked = file.folder().file("m.toml", "sprite_height = 16\nsprite_rate = 2\nsprite_pitch = 0").bake();
    let sprite = baked.pack().assets().sprite("m").unwrap();
    assert_eq!((sprite.directions(), sprite.frames(), sprite.frame_at("clip0", 600)), (8, 2, Some(1)));
    let (west, east) = (sprite.bounds(2, 0), sprite.bounds(6, 1));
    assert!(west.x <= -15.0 && west.max().x == 0.0 && west.max().y == 0.0, "{west:?}");
    assert!(east.x == 0.0 && east.max().x >= 15.0 && east.max().y == -8.0, "{east:?}");
    let drawn = cell(&baked, Handle::new("m"), 2, 0).concat().into_iter().filter(|&index| index != 0).count();
    assert!((120..=136).contains(&drawn), "{drawn}");
}

#[test]
fn an_integer_may_be_written_with_a_point_or_an_exponent() {
    let file = Gltf::new(&TRIANGLE);
    let folder = |count: &str| {
        let text = file.text("m.bin").replace("\"count\":3", &format!("\n\"count\":{count}"));
        Folder::empty().file("m.gltf", text).file("m.bin", &file.buffer)
    };
    assert_eq!(["3.0", "0.3e1"].map(|count| corners(&folder(count).bake())), [PLAIN; 2]);
    folder("3.5").fails_with("m.gltf:2: it is not valid glTF");

    // The file's own text stops at the mended number, so the later error has no line.
    Folder::empty()
        .file("m.gltf", r#"{"asset": {"version": "2.0"}, "scene": 0.0, "nodes": 7}"#)
        .fails_with("m.gltf: it is not valid glTF (invalid type: integer `7`, expected a sequence); export");
}

#[test]
fn a_matrix_may_flatten_a_node_or_shear_a_still_one() {
    let mut file = Gltf::new(&TRIANGLE);
    file.json["nodes"][0]["matrix"] = json!([1, 0, 0, 0, 2, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
    assert_eq!(corners(&file.folder().bake())[1..], [[1.0, 0.0, 0.0], [2.0, 1.0, 0.0]]);

    file.json["nodes"] = json!([{ "mesh": 0, "matrix": [0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1] }, {}]);
    file.animate(1, "translation", "STEP", &[0.0], &[0.0; 3]);
    assert_eq!(posed(&file.folder().bake(), 0.0)[1..], [[0.0, 2.0, 0.0], [-2.0, 0.0, 0.0]]);
}

#[test]
fn normals_that_are_all_zero_count_as_missing() {
    let mut file = Gltf::new(&TRIANGLE);
    file.attribute("NORMAL", "VEC3", &[0.0; 9]);
    assert_eq!(read(&file.folder().bake(), |model| model.parts().next().unwrap().normals().to_vec()), [Vec3::Z; 3]);
}
