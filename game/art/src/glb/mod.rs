//! Writes glTF 2.0 binaries: textured meshes, a tree of nodes, skins and clips.
//!
//! Everything here is in glTF's space: metres, +y up, and fronts that wind counter-clockwise.

mod buffer;

use crate::math::{ORIGIN, V3, v};
use buffer::{Buffer, INDICES, VERTICES};
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub position: V3,
    pub normal: V3,
    pub uv: [f32; 2],
    /// Positions in the skin's list of joints.
    pub joints: [u8; 4],
    /// All zero in a mesh without a skin.
    pub weights: [f32; 4],
}

impl Vertex {
    pub fn new(position: V3, normal: V3, uv: [f32; 2]) -> Vertex {
        Vertex { position, normal, uv, joints: [0; 4], weights: [0.; 4] }
    }

    /// Bound to one joint alone.
    pub fn on(self, joint: u8) -> Vertex {
        Vertex { joints: [joint, 0, 0, 0], weights: [1., 0., 0., 0.], ..self }
    }

    /// Its attributes side by side, with the unit normal and the weights that the specification demands.
    fn row(&self) -> [f32; 16] {
        let (p, n) = (self.position, self.normal.unit());
        let total = self.weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        let mut row = [0.; 16];
        row[..8].copy_from_slice(&[p.x, p.y, p.z, n.x, n.y, n.z, self.uv[0], self.uv[1]]);
        for i in (0..4).filter(|&i| self.weights[i] > 0.) {
            (row[8 + i], row[12 + i]) = (f32::from(self.joints[i]), self.weights[i] / total);
        }
        // Adding zero turns -0 into 0, so that equal vertices have equal bits.
        row.map(|f| f + 0.)
    }
}

/// How a material is drawn.
#[derive(Clone, Copy, Default)]
pub struct Finish {
    pub cut_out: bool,
    pub two_sided: bool,
    pub unlit: bool,
}

pub struct Node {
    pub name: String,
    pub translation: V3,
    /// A quaternion: x, y, z, w.
    pub rotation: [f32; 4],
    pub scale: V3,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
    pub extras: Value,
}

impl Node {
    pub fn named(name: &str) -> Node {
        let (rotation, scale) = ([0., 0., 0., 1.], v(1., 1., 1.));
        Node { name: name.into(), translation: ORIGIN, rotation, scale, mesh: None, skin: None, extras: Value::Null }
    }
}

/// A node, and its keys as seconds and values.
pub enum Track {
    Translation(usize, Vec<(f32, V3)>),
    Rotation(usize, Vec<(f32, [f32; 4])>),
}

/// The quaternion of a right-handed turn.
pub fn turn(axis: V3, radians: f32) -> [f32; 4] {
    let a = axis.unit() * (radians / 2.).sin();
    [a.x, a.y, a.z, (radians / 2.).cos()]
}

/// The turn `b` followed by the turn `a`.
pub fn product([x, y, z, w]: [f32; 4], b: [f32; 4]) -> [f32; 4] {
    [
        w * b[0] + x * b[3] + y * b[2] - z * b[1],
        w * b[1] - x * b[2] + y * b[3] + z * b[0],
        w * b[2] + x * b[1] - y * b[0] + z * b[3],
        w * b[3] - x * b[0] - y * b[1] - z * b[2],
    ]
}

/// A file in the making. Each method returns the index by which later ones refer to what it added.
#[derive(Default)]
pub struct Glb {
    buffer: Buffer,
    /// The top-level arrays. glTF forbids empty ones, so each appears with its first item.
    lists: BTreeMap<&'static str, Vec<Value>>,
    /// Each node with its parent.
    nodes: Vec<(Option<usize>, Node)>,
}

impl Glb {
    fn push(&mut self, list: &'static str, item: Value) -> usize {
        let list = self.lists.entry(list).or_default();
        list.push(item);
        list.len() - 1
    }

    pub fn material(&mut self, name: &str, png: &[u8], finish: Finish) -> usize {
        const UNLIT: &str = "KHR_materials_unlit";
        let view = self.buffer.view(png, None);
        let image = self.push("images", json!({"name": name, "bufferView": view, "mimeType": "image/png"}));
        // OpenGL's numbers for the nearest texel of the nearest mip level, and for repeating.
        let sampler =
            self.push("samplers", json!({"magFilter": 9728, "minFilter": 9984, "wrapS": 10497, "wrapT": 10497}));
        let texture = self.push("textures", json!({"source": image, "sampler": sampler}));
        let mut material = json!({
            "name": name,
            "pbrMetallicRoughness": {"baseColorTexture": {"index": texture}, "metallicFactor": 0},
            "alphaMode": if finish.cut_out { "MASK" } else { "OPAQUE" },
            "doubleSided": finish.two_sided,
        });
        if finish.unlit {
            material["extensions"] = json!({UNLIT: {}});
            self.lists.insert("extensionsUsed", vec![json!(UNLIT)]);
        }
        self.push("materials", material)
    }

    /// Adds a mesh of one primitive for each material and its triangles.
    pub fn mesh(&mut self, name: &str, parts: &[(usize, &[[Vertex; 3]])]) -> usize {
        let filled = parts.iter().filter(|part| !part.1.is_empty());
        let primitives: Vec<Value> = filled.map(|&(material, triangles)| self.primitive(material, triangles)).collect();
        self.push("meshes", json!({"name": name, "primitives": primitives}))
    }

    fn primitive(&mut self, material: usize, triangles: &[[Vertex; 3]]) -> Value {
        let (mut rows, mut seen) = (Vec::new(), BTreeMap::new());
        let index = |row: [f32; 16]| {
            *seen.entry(row.map(f32::to_bits)).or_insert_with(|| {
                rows.push(row);
                rows.len() as u32 - 1
            })
        };
        let indices: Vec<u32> = triangles.iter().flatten().map(Vertex::row).map(index).collect();
        let columns = |wanted: &[usize]| Vec::from_iter(rows.iter().flat_map(|row| wanted.iter().map(|&c| row[c])));
        let buffer = &mut self.buffer;
        let mut attributes = json!({
            "POSITION": buffer.bounded(&columns(&[0, 1, 2]), 3, VERTICES),
            "NORMAL": buffer.floats(&columns(&[3, 4, 5]), 3, VERTICES),
            "TEXCOORD_0": buffer.floats(&columns(&[6, 7]), 2, VERTICES),
        });
        if rows.iter().any(|row| row[12..] != [0.; 4]) {
            let joints = Vec::from_iter(columns(&[8, 9, 10, 11]).iter().map(|&j| j as u32));
            attributes["JOINTS_0"] = json!(buffer.integers(&joints, 4, VERTICES));
            attributes["WEIGHTS_0"] = json!(buffer.floats(&columns(&[12, 13, 14, 15]), 4, VERTICES));
        }
        json!({"attributes": attributes, "indices": buffer.integers(&indices, 1, INDICES), "material": material})
    }

    pub fn node(&mut self, parent: Option<usize>, node: Node) -> usize {
        self.nodes.push((parent, node));
        self.nodes.len() - 1
    }

    /// Binds vertices to nodes as they stand now. None of these, nor their parents, may be turned or scaled.
    pub fn skin(&mut self, joints: &[usize]) -> usize {
        let inverse = |&joint: &usize| {
            let line = std::iter::successors(Some(joint), |&node| self.nodes[node].0);
            let p = line.fold(ORIGIN, |p, node| p - self.nodes[node].1.translation);
            [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., p.x, p.y, p.z, 1.]
        };
        let matrices: Vec<f32> = joints.iter().flat_map(inverse).collect();
        let matrices = self.buffer.floats(&matrices, 16, None);
        self.push("skins", json!({"joints": joints, "inverseBindMatrices": matrices}))
    }

    pub fn clip(&mut self, name: &str, tracks: &[Track], extras: Value) {
        let (mut samplers, mut channels) = (Vec::new(), Vec::new());
        for track in tracks {
            let (node, path, keys): (_, _, Vec<_>) = match track {
                Track::Translation(node, keys) => {
                    (node, "translation", keys.iter().map(|(t, p)| (*t, vec![p.x, p.y, p.z])).collect())
                }
                Track::Rotation(node, keys) => (node, "rotation", keys.iter().map(|(t, q)| (*t, q.to_vec())).collect()),
            };
            let (times, values): (Vec<f32>, Vec<Vec<f32>>) = keys.into_iter().unzip();
            let input = self.buffer.bounded(&times, 1, None);
            let output = self.buffer.floats(&values.concat(), values[0].len(), None);
            channels.push(json!({"sampler": samplers.len(), "target": {"node": node, "path": path}}));
            samplers.push(json!({"input": input, "output": output}));
        }
        let clip = json!({"name": name, "samplers": samplers, "channels": channels, "extras": extras});
        self.push("animations", without_nulls(clip));
    }

    pub fn finish(mut self) -> Vec<u8> {
        let nodes = std::mem::take(&mut self.nodes);
        let under = |parent| Some(Vec::from_iter((0..nodes.len()).filter(|&i| nodes[i].0 == parent)));
        for (i, (_, node)) in nodes.iter().enumerate() {
            let (p, s) = (node.translation, node.scale);
            let node = json!({
                "name": node.name, "mesh": node.mesh, "skin": node.skin, "extras": node.extras,
                "translation": (p != ORIGIN).then_some([p.x, p.y, p.z]),
                "rotation": (node.rotation[3] != 1.).then_some(node.rotation),
                "scale": (s != v(1., 1., 1.)).then_some([s.x, s.y, s.z]),
                "children": under(Some(i)).filter(|children| !children.is_empty()),
            });
            self.push("nodes", without_nulls(node));
        }
        self.push("scenes", json!({"nodes": under(None)}));
        let mut root: Map<_, _> = self.lists.into_iter().map(|(name, list)| (name.into(), list.into())).collect();
        root.insert("asset".into(), json!({"version": "2.0", "generator": "rushlight-art"}));
        root.insert("scene".into(), json!(0));
        self.buffer.wrap(root)
    }
}

fn without_nulls(mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    object
}
