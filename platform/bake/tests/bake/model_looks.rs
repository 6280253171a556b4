//! The materials and textures of models.

use crate::folder::{Folder, cell, rgba};
use crate::gltf::{Gltf, TRIANGLE, color, read};
use rushlight_api::Handle;
use serde_json::json;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const FIRST: [f32; 3] = [1.0, 0.0, 0.0];
const SECOND: [f32; 3] = [0.0, 1.0, 0.0];

/// Red beside blue, with the second corner at `u`.
fn halves(u: f32) -> Gltf {
    let mut file = Gltf::new(&TRIANGLE);
    file.texture(&rgba(2, &[RED, BLUE, RED, BLUE]), &[0.25, 0.25, u, 0.25, 0.25, 0.75]);
    file
}

#[test]
fn a_texture_keeps_its_colours_and_a_smaller_level_blends_them() {
    let baked = halves(0.75).folder().bake();
    assert_eq!(
        [(FIRST, 0), (SECOND, 0), (FIRST, 1)].map(|(at, level)| color(&baked, at, level)),
        [0xffff_0000, 0xff00_00ff, 0xff80_0080]
    );
}

#[test]
fn a_texture_repeats_clamps_or_mirrors() {
    let is_red = |wrap: u32, u: f32| {
        let mut file = halves(u);
        (file.json["samplers"], file.json["textures"][0]["sampler"]) = (json!([{ "wrapS": wrap }]), 0.into());
        color(&file.folder().bake(), SECOND, 0) == 0xffff_0000
    };
    let along = |wrap| [-0.25, 1.25, 1.75].map(|u| is_red(wrap, u));
    assert_eq!([10497, 33071, 33648].map(along), [[false, true, false], [true, false, false], [true, false, true]]);
}

#[test]
fn a_transform_chooses_and_moves_the_coordinates() {
    let mut file = halves(0.75);
    file.attribute("TEXCOORD_1", "VEC2", &[0.0, 0.0, 1.0, 0.0, 0.0, 1.0]);
    let transform =
        json!({ "texCoord": 1, "offset": [0, 1], "rotation": std::f32::consts::FRAC_PI_2, "scale": [2, 3] });
    file.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
        json!({ "KHR_texture_transform": transform });
    file.json["extensionsRequired"] = json!(["KHR_texture_transform"]);
    let uvs = read(&file.folder().bake(), |model| model.parts().next().unwrap().uvs().to_vec());
    assert_eq!(
        Vec::from_iter(uvs.iter().map(|uv| [uv.x.round(), uv.y.round()])),
        [[0.0, 1.0], [0.0, -1.0], [3.0, 1.0]]
    );
}

#[test]
fn alpha_is_ignored_cut_or_averaged() {
    let look = |mode: &str| {
        let mut file = Gltf::new(&TRIANGLE);
        file.texture(&rgba(2, &[[255, 0, 0, 0], [0, 0, 255, 153]]), &[0.25, 0.0, 0.75, 0.0, 0.0, 1.0]);
        file.json["materials"][0]["alphaMode"] = mode.into();
        let baked = file.folder().bake();
        let flags = read(&baked, |model| model.parts().map(|part| (part.is_cut_out(), part.opacity())).next());
        (color(&baked, FIRST, 0), color(&baked, SECOND, 0), flags.unwrap())
    };
    assert_eq!(look("OPAQUE"), (0xffff_0000, 0xff00_00ff, (false, 1.0)));
    assert_eq!(look("MASK"), (0, 0xff00_00ff, (true, 1.0)));
    assert_eq!(look("BLEND"), (0, 0xff00_00ff, (true, 0.6)));
}

#[test]
fn factors_and_vertex_colours_multiply_in_linear_light() {
    let mut file = Gltf::new(&TRIANGLE);
    assert_eq!(color(&file.folder().bake(), FIRST, 0), 0xffff_ffff);
    file.json["materials"] = json!([{ "pbrMetallicRoughness": { "baseColorFactor": [0.5, 1, 1, 1] } }]);
    file.primitive()["material"] = 0.into();
    file.attribute("COLOR_0", "VEC3", &[1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0]);
    let baked =
        Folder::empty().file("m.glb", file.glb()).file("palette.hex", "000000\nff0000\nbc0000\n800000\n0000ff").bake();
    // Half of the light is level 188.
    assert_eq!([FIRST, SECOND].map(|at| color(&baked, at, 0)), [0xffbc_0000, 0xff00_00ff]);
}

#[test]
fn what_glows_is_unlit() {
    let mut file = Gltf::new(&TRIANGLE);
    (file.json["materials"], file.primitive()["material"]) = (json!([{ "emissiveFactor": [1, 0.5, 0] }]), 0.into());
    let baked = file.folder().bake();
    assert_eq!(color(&baked, FIRST, 0), 0xffff_bc00);
    assert!(read(&baked, |model| model.parts().all(|part| part.is_unlit())));
}

#[test]
fn an_image_beside_a_model_is_its_texture_and_follows_every_save() {
    let mut file = halves(0.75);
    file.json["images"] = json!([{ "uri": "skin%20tone.png" }]);
    let mut folder = file.folder().file("skin tone.png", rgba(3, &[RED; 3]));
    let mut baker = rushlight_bake::Baker::new(folder.0.path());
    assert_eq!(color(&baker.bake().unwrap(), FIRST, 0), 0xffff_0000);
    folder = folder.file("skin tone.png", rgba(1, &[BLUE]));
    let baked = baker.bake().unwrap();
    assert_eq!((color(&baked, FIRST, 0), baked.bytes()), (0xff00_00ff, folder.bake().bytes()));
    assert!(baked.pack().assets().sprite("skin tone").is_none());
}

#[test]
fn the_projects_palette_may_be_a_texture_too() {
    let mut file = halves(0.75);
    file.json["images"] = json!([{ "uri": "palette.png" }]);
    let baked = file.folder().file("palette.png", rgba(2, &[[0, 0, 0, 255], BLUE])).bake();
    let palette = read(&baked, |model| model.assets().art().palettes[0].colors[1]);
    assert_eq!((color(&baked, SECOND, 0), palette), (0xff00_00ff, 0xff00_00ff));
}

#[test]
fn a_map_of_bumps_need_not_be_readable() {
    let mut file = halves(0.75);
    file.json["images"].as_array_mut().unwrap().push(json!({ "uri": "bumps.png" }));
    file.json["textures"] = json!([{ "source": 0 }, { "source": 1 }]);
    file.json["materials"][0]["normalTexture"] = json!({ "index": 1 });
    assert_eq!(color(&file.folder().file("bumps.png", b"\x89PNG").bake(), FIRST, 0), 0xffff_0000);
}

#[test]
fn copies_of_a_material_share_its_texture() {
    let mut file = halves(0.75);
    let (material, primitive) = (file.json["materials"][0].clone(), file.primitive().clone());
    file.json["materials"] = json!([material, material, material]);
    file.json["materials"][2]["pbrMetallicRoughness"]["baseColorFactor"] = json!([0.5, 1, 1, 1]);
    let primitives = [0, 1, 2].map(|at| json!({ "attributes": primitive["attributes"], "material": at }));
    file.json["meshes"][0]["primitives"] = json!(primitives);
    let textures = read(&file.folder().bake(), |model| Vec::from_iter(model.parts().map(|part| part.texture())));
    assert!(textures[0] == textures[1] && textures[0] != textures[2], "{textures:?}");
}

#[test]
fn a_sprite_blends_stripes_that_are_finer_than_its_pixels() {
    let mut file = Gltf::new(&TRIANGLE);
    file.texture(&rgba(64, &[RED, BLUE].repeat(32 * 64)), &[0.0, 0.0, 1.0, 0.0, 0.0, 1.0]);
    file.json["materials"][0]["extensions"] = json!({ "KHR_materials_unlit": {} });
    let folder = file.folder().file("m.toml", "sprite_height = 8\nsprite_pitch = 0");
    let baked = folder.file("palette.hex", "000000\nff0000\n0000ff\n800080").bake();
    let mut indices = cell(&baked, Handle::new("m"), 0, 0).concat();
    indices.retain(|&index| index != 0);
    assert!(indices.len() > 20 && indices.iter().all(|&index| index == 3), "{indices:?}");
}
