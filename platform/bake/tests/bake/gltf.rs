//! Writes small glTF files, field by field as the specification has them.

use crate::folder::Folder;
use rushlight_api::pack::Model;
use rushlight_bake::Baked;
use serde_json::{Value, json};

pub const TRIANGLE: [f32; 9] = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];

#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Gltf {
    /// One node, whose mesh has these positions as accessor 0.
    pub fn new(positions: &[f32]) -> Self {
        let json = json!({
            "asset": { "version": "2.0" }, "scene": 0, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }], "accessors": [], "bufferViews": [],
        });
        let mut file = Self { json, buffer: Vec::new() };
        file.floats("VEC3", positions);
        file
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let views = self.json["bufferViews"].as_array_mut().unwrap();
        views.push(json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() }));
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        views.len() - 1
    }

    pub fn accessor(&mut self, kind: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        let accessors = self.json["accessors"].as_array_mut().unwrap();
        accessors.push(json!({ "bufferView": view, "type": kind, "componentType": component, "count": count }));
        accessors.len() - 1
    }

    pub fn floats(&mut self, kind: &str, numbers: &[f32]) -> usize {
        let width = if kind == "MAT4" { 16 } else { kind.strip_prefix("VEC").map_or(1, |n| n.parse().unwrap()) };
        self.accessor(kind, 5126, numbers.len() / width, bytemuck::cast_slice(numbers))
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn attribute(&mut self, name: &str, kind: &str, numbers: &[f32]) {
        self.primitive()["attributes"][name] = self.floats(kind, numbers).into();
    }

    /// Gives the mesh a material with this PNG as its colour.
    pub fn texture(&mut self, png: &[u8], uvs: &[f32]) {
        self.json["images"] = json!([{ "bufferView": self.view(png), "mimeType": "image/png" }]);
        self.json["textures"] = json!([{ "source": 0 }]);
        self.json["materials"] = json!([{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }]);
        self.primitive()["material"] = 0.into();
        self.attribute("TEXCOORD_0", "VEC2", uvs);
    }

    /// Gives the model its only clip.
    pub fn animate(&mut self, node: usize, path: &str, curve: &str, times: &[f32], values: &[f32]) {
        let input = self.floats("SCALAR", times);
        let output = self.floats(if path == "rotation" { "VEC4" } else { "VEC3" }, values);
        self.json["animations"] = json!([{
            "samplers": [{ "input": input, "output": output, "interpolation": curve }],
            "channels": [{ "sampler": 0, "target": { "node": node, "path": path } }],
        }]);
    }

    /// As a `.gltf` whose buffer is at `uri`.
    pub fn text(&self, uri: &str) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "uri": uri, "byteLength": self.buffer.len() }]);
        json.to_string()
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "byteLength": self.buffer.len() }]);
        let mut text = json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let [whole, first, second] = [28 + text.len() + self.buffer.len(), text.len(), self.buffer.len()]
            .map(|size| (size as u32).to_le_bytes());
        [&b"glTF\x02\0\0\0"[..], &whole, &first, b"JSON", &text, &second, b"BIN\0", &self.buffer].concat()
    }

    /// A folder with no palette, in which it is the model `m`.
    pub fn folder(&self) -> Folder {
        Folder::empty().file("m.glb", self.glb())
    }
}

pub fn read<T>(baked: &Baked, look: impl FnOnce(Model) -> T) -> T {
    look(baked.pack().assets().model("m").unwrap())
}

/// The corners of every triangle, to three places.
pub fn corners(baked: &Baked) -> Vec<[f32; 3]> {
    read(baked, |model| {
        let parts = model.parts();
        let all =
            parts.flat_map(|part| part.triangles().iter().flatten().map(move |&at| part.positions()[at as usize]));
        all.map(rounded).collect()
    })
}

pub fn rounded(vector: rushlight_api::Vec3) -> [f32; 3] {
    vector.to_array().map(|axis| (axis * 1000.0).round() / 1000.0)
}

/// The colour in a mip level of the first part's texture, at these `shares` of its first triangle's corners.
pub fn color(baked: &Baked, shares: [f32; 3], level: u32) -> u32 {
    read(baked, |model| {
        let (part, art) = (model.parts().next().unwrap(), model.assets().art());
        let [a, b, c] = part.triangles()[0].map(|at| part.uvs()[at as usize]);
        let (uv, sheet) = (a * shares[0] + b * shares[1] + c * shares[2], art.sheet(part.texture()).unwrap());
        let frame = art.frame(sheet, 0, 0).unwrap();
        let [width, height] = frame.cell_size.map(|side| f32::from(side >> level));
        let (x, y) = (width + uv.x.rem_euclid(1.0) * width, uv.y.rem_euclid(1.0) * height);
        match art.atlas.view(frame.image).unwrap().get(x as i32, y as i32) {
            0 => 0,
            index => art.palettes[sheet.palette as usize].colors[usize::from(index)],
        }
    })
}
