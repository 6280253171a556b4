//! The binary chunk of a GLB file, the views and accessors that describe it, and the container.

use serde_json::{Map, Value, json};

pub const VERTICES: Option<u32> = Some(34962);
pub const INDICES: Option<u32> = Some(34963);

#[derive(Default)]
pub struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    pub fn view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len(), "target": target});
        self.views.push(super::without_nulls(view));
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    /// Adds an accessor of elements that are `width` numbers each.
    pub fn floats(&mut self, values: &[f32], width: usize, target: Option<u32>) -> usize {
        let view = self.view(&Vec::from_iter(values.iter().flat_map(|f| f.to_le_bytes())), target);
        self.accessor(view, 5126, values.len(), width)
    }

    /// As [`Buffer::floats`], with the bounds that positions and times must state.
    pub fn bounded(&mut self, values: &[f32], width: usize, target: Option<u32>) -> usize {
        let index = self.floats(values, width, target);
        for (name, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
            let bound = |column| values.iter().skip(column).step_by(width).copied().reduce(pick);
            self.accessors[index][name] = json!(Vec::from_iter((0..width).map(bound)));
        }
        index
    }

    /// As [`Buffer::floats`], in 16 bits where they fit.
    pub fn integers(&mut self, values: &[u32], width: usize, target: Option<u32>) -> usize {
        // 65535 would restart the primitive, so it is not a valid index.
        let (size, component) = if values.iter().all(|&i| i < 65535) { (2, 5123) } else { (4, 5125) };
        let bytes: Vec<u8> = values.iter().flat_map(|i| i.to_le_bytes().into_iter().take(size)).collect();
        let view = self.view(&bytes, target);
        self.accessor(view, component, values.len(), width)
    }

    fn accessor(&mut self, view: usize, component: u32, numbers: usize, width: usize) -> usize {
        let kind = match width {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{width}"),
        };
        let count = numbers / width;
        self.accessors.push(json!({"bufferView": view, "componentType": component, "count": count, "type": kind}));
        self.accessors.len() - 1
    }

    /// The whole file, given the rest of its JSON.
    pub fn wrap(self, mut root: Map<String, Value>) -> Vec<u8> {
        root.insert("buffers".into(), json!([{"byteLength": self.bytes.len()}]));
        root.insert("bufferViews".into(), self.views.into());
        root.insert("accessors".into(), self.accessors.into());
        let mut text = Value::Object(root).to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |n: usize| (n as u32).to_le_bytes();
        let header = [*b"glTF", word(2), word(28 + text.len() + self.bytes.len()), word(text.len()), *b"JSON"];
        [header.as_flattened(), &text, &word(self.bytes.len()), b"BIN\0", &self.bytes].concat()
    }
}
