//! Models that are broken, or lack something.

use crate::folder::{Folder, rgba};
use crate::gltf::{Gltf, TRIANGLE};
use rushlight_api::Random;
use rushlight_bake::{Baker, Layer, bake};
use serde_json::{Value, json};

#[test]
fn a_model_is_named_with_what_it_lacks() {
    let mut file = Gltf::new(&TRIANGLE);
    Folder::empty().file("m.gltf", file.text("a%20b.bin")).fails_with("m.gltf: its buffer \"a b.bin\" is missing; ");
    file.folder()
        .file("m.toml", "clips = [\"Run\"]")
        .fails_with("m.glb: it has no clip called \"Run\" (it has none); ");
    file.texture(b"RIFF", &[0.0; 6]);
    file.folder().fails_with("m.glb: in its mesh 0: in its texture 0: it is neither PNG nor JPEG; ");
    file.json["images"] = json!([{ "uri": "wood.jpg" }]);
    file.folder().fails_with("m.glb: its texture \"wood.jpg\" is missing; ");
    file.json["images"] = json!([{ "uri": "wood.webp" }]);
    let folder = file.folder().file("wood.webp", "RIFF");
    folder.fails_with("m.glb: in its mesh 0: in its texture \"wood.webp\": it is neither PNG nor JPEG; ");
    file.json["images"] = json!([{ "uri": "wood.png" }]);
    let folder = file.folder().file("wood.png", b"\xff\xd8\xff");
    folder.fails_with("m.glb: in its mesh 0: in its texture \"wood.png\": the JPEG is damaged");
    file.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    file.folder().fails_with("m.glb: it requires the extension \"KHR_draco_mesh_compression\"");
}

#[test]
fn settings_of_the_wrong_kind_are_pointed_out() {
    let folder = Gltf::new(&TRIANGLE).folder().file("m.toml", "directions = 16");
    let baked = folder.file("p.png", rgba(1, &[[255; 4]])).file("p.toml", "sprite_height = 9").bake();
    let [model, image] = baked.warnings() else { panic!("{:?}", baked.warnings()) };
    assert!(model.to_string().contains("m.toml: its settings for an image were ignored"));
    assert!(image.to_string().contains("p.toml: its settings for a model were ignored"));
}

#[test]
fn impossible_numbers_are_refused() {
    let cases = [
        ("/nodes", json!([{ "children": [1] }, { "children": [0] }]), "its nodes form a cycle"),
        ("/nodes/0/mesh", json!(4), "it refers to mesh 4"),
        ("/nodes/0", json!({ "mesh": 0, "scale": [1e39, 1, 1] }), "its node 0 lies at infinity"),
        ("/accessors/0/count", json!(u64::MAX), "in its mesh 0: it is too large"),
        ("/accessors/0/count", json!(4), "in its mesh 0: accessor 0 reaches beyond its data"),
        ("/asset/version", json!("1.0"), "it is in version \"1.0\" of glTF"),
    ];
    for (place, value, cause) in cases {
        let mut file = Gltf::new(&TRIANGLE);
        *file.json.pointer_mut(place).unwrap() = value;
        file.folder().fails_with(&format!("m.glb: {cause}"));
    }
    Gltf::new(&[f32::NAN; 9]).folder().fails_with("m.glb: in its mesh 0: accessor 0 holds a NaN");
    let mut file = Gltf::new(&TRIANGLE);
    file.primitive()["indices"] = file.accessor("SCALAR", 5121, 3, &[0, 1, 3]).into();
    file.folder().fails_with("m.glb: in its mesh 0: it refers to vertex 3, and has only 3");
}

#[test]
fn a_mods_model_reads_nothing_outside_the_data() {
    let file = Gltf::new(&TRIANGLE);
    let folder = Folder::empty().file("outside.bin", &file.buffer);
    let absolute = folder.0.path().join("outside.bin").display().to_string();
    let mut baker = Baker::layered(Layer::empty(), [Layer::confined(&folder.0.path().join("mod"))]);
    ["../outside.bin", "%2e%2e%2foutside.bin", &absolute].into_iter().fold(folder, |folder, uri| {
        let folder = folder.file("mod/m.gltf", file.text(uri));
        assert!(baker.bake().unwrap_err().to_string().contains("is outside the data folder"), "{uri}");
        folder
    });
}

/// Where each number is in `value`.
fn numbers(value: &Value, place: String) -> Vec<String> {
    match value {
        Value::Number(_) => vec![place],
        Value::Array(all) => {
            all.iter().enumerate().flat_map(|(at, item)| numbers(item, format!("{place}/{at}"))).collect()
        }
        Value::Object(all) => all.iter().flat_map(|(key, item)| numbers(item, format!("{place}/{key}"))).collect(),
        _ => Vec::new(),
    }
}

/// `RUSHLIGHT_FUZZ_ROUNDS` sets the number of rounds for a longer search.
#[test]
fn a_damaged_model_is_refused_or_comes_out_whole() {
    let mut sound = Gltf::new(&TRIANGLE);
    sound.texture(&rgba(2, &[[9, 9, 9, 255]; 2]), &[0.0, 0.0, 2.0, 0.0, 0.0, 1.0]);
    sound.json["nodes"] = json!([{ "mesh": 0, "skin": 0, "children": [1] }, { "scale": [1, 1, 1] }]);
    sound.json["skins"] = json!([{ "joints": [0, 1] }]);
    (sound.json["samplers"], sound.json["textures"][0]["sampler"]) = (json!([{ "wrapS": 33071 }]), 0.into());
    sound.primitive()["indices"] = sound.accessor("SCALAR", 5121, 3, &[0, 1, 2]).into();
    sound.primitive()["attributes"]["JOINTS_0"] = sound.accessor("VEC4", 5121, 3, &[1; 12]).into();
    sound.attribute("WEIGHTS_0", "VEC4", &[0.25; 12]);
    sound.attribute("COLOR_0", "VEC3", &TRIANGLE);
    sound.animate(1, "scale", "LINEAR", &[0.0, 1.0], &[1.0; 6]);

    let (places, mut random, mut accepted) = (numbers(&sound.json, String::new()), Random::new(10), 0);
    let mut below = |count: usize| (random.bits() % count as u64) as usize;
    let mut folder = Folder::empty().file("m.toml", "sprite_height = 2\nsprite_rate = 1");
    for round in 0..std::env::var("RUSHLIGHT_FUZZ_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap()) {
        let mut file = sound.clone();
        if round % 2 == 0 {
            let value = [0, 1, 2, 3, 5, 5122, 33648, u32::MAX.into(), u64::MAX][below(9)];
            *file.json.pointer_mut(&places[below(places.len())]).unwrap() = value.into();
        } else {
            file.buffer[below(sound.buffer.len())] = [0, 0x7e, 0x7f, 0xff, below(256) as u8][below(5)];
        }
        folder = folder.file("m.glb", file.glb());
        let Ok(baked) = bake(folder.0.path()) else { continue };
        accepted += 1;
        for part in baked.pack().assets().model("m").unwrap().parts() {
            let count = part.positions().len();
            assert!(part.triangles().iter().flatten().all(|&at| (at as usize) < count), "round {round}");
            assert!(part.positions().iter().all(|at| at.is_finite()), "round {round}");
            assert_eq!((part.normals().len(), part.uvs().len()), (count, count), "round {round}");
        }
    }
    assert!(accepted > 50, "only {accepted} were accepted");
}

#[test]
fn an_optional_model_that_fails_is_left_out_with_a_warning() {
    let file = Gltf::new(&TRIANGLE);
    let cases = [
        (Folder::empty().file("m.glb", &file.glb()[..40]), "m.glb: the GLB is cut short"),
        (Folder::empty().file("m.gltf", file.text("m.bin")), "m.gltf: its buffer \"m.bin\" is missing"),
        (file.folder(), "m.glb: it has no clip called \"Run\""),
        (Folder::empty(), "m.toml: there is no model called m"),
    ];
    for (folder, message) in cases {
        let folder = folder.file("m.toml", "optional = true\nclips = \"Run\"").file("sound.glb", file.glb());
        let baked = folder.bake();
        let [warning] = baked.warnings() else { panic!("{:?}", baked.warnings()) };
        assert!(warning.to_string().contains(message), "{warning}");
        assert_eq!(["m", "sound"].map(|name| baked.pack().assets().model(name).is_some()), [false, true]);
        folder.file("sound.glb", "glTF").fails_with("sound.glb: the GLB is cut short");
    }
    let folder = Folder::empty().file("m.glb", "glTF").file("m.toml", "optional = true");
    assert!(Baker::of_file(&folder.0.path().join("m.glb"), None).bake().is_err());
}
