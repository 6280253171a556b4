//! Small glTF scenes, baked, lit and drawn by the reference rasterizer.

mod figures;
mod levels;

use rushlight_api::pack::{Model, Pack};
use rushlight_api::prelude::*;
use rushlight_commands::raw::GroupStore;
use serde_json::{Value, json};
use std::fs;

/// The side of a picture, in pixels.
const SIDE: u32 = 33;

/// A glTF scene of white surfaces.
#[derive(Default)]
struct Scene {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    meshes: Vec<Value>,
    nodes: Vec<Value>,
    clips: Vec<Value>,
}

impl Scene {
    fn numbers(&mut self, kind: &str, width: usize, numbers: &[f32]) -> usize {
        let ends = |pick: fn(f32, f32) -> f32| -> Vec<_> {
            (0..width).map(|axis| numbers.iter().copied().skip(axis).step_by(width).reduce(pick)).collect()
        };
        self.accessors.push(json!({"bufferView": self.views.len(), "componentType": 5126, "type": kind,
            "count": numbers.len() / width, "min": ends(f32::min), "max": ends(f32::max)}));
        self.views.push(json!({"buffer": 0, "byteOffset": self.bytes.len(), "byteLength": numbers.len() * 4}));
        self.bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        self.views.len() - 1
    }

    /// A rectangle in cells of half a metre, whose front is `across × along`.
    fn sheet(mut self, name: &str, corner: (i32, i32, i32), across: Vec3, along: Vec3) -> Self {
        let (columns, rows, mut points) = ((across.length() * 2.0) as u32, (along.length() * 2.0) as u32, Vec::new());
        for cell in 0..columns * rows {
            for (x, y) in [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)] {
                let (x, y) = ((cell % columns + x) as f32 / columns as f32, (cell / columns + y) as f32 / rows as f32);
                points.extend((Vec3::from(corner) + across * x + along * y).to_array());
            }
        }
        let positions = self.numbers("VEC3", 3, &points);
        self.nodes.push(json!({"name": name, "mesh": self.meshes.len()}));
        self.meshes.push(json!({"primitives": [{"attributes": {"POSITION": positions}}]}));
        self
    }

    /// A floor from −4 to 4 on both axes, in two halves that meet at x = 0.
    fn floor() -> Self {
        let half = |scene: Self, x| scene.sheet("floor", (x, 0, -4), Vec3::Z * 8.0, Vec3::X * 4.0);
        half(half(Self::default(), -4), 0)
    }

    fn empty(mut self, name: &str, place: [f32; 3], extras: Value) -> Self {
        self.nodes.push(json!({"name": name, "translation": place, "extras": extras}));
        self
    }

    /// A clip that slides the first node along x, in one second.
    fn clip(mut self, name: &str, from: f32, to: f32) -> Self {
        let times = self.numbers("SCALAR", 1, &[0.0, 1.0]);
        let places = self.numbers("VEC3", 3, &[from, 0.0, 0.0, to, 0.0, 0.0]);
        self.clips.push(json!({"name": name, "samplers": [{"input": times, "output": places}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}));
        self
    }

    /// The pack in which it is called "scene", with this `brightness` outside all zones.
    fn bake(self, brightness: i32) -> Pack {
        let folder = tempfile::tempdir().unwrap();
        let mut gltf = json!({"asset": {"version": "2.0"}, "scene": 0,
            "scenes": [{"nodes": (0..self.nodes.len()).collect::<Vec<_>>(), "extras": {"brightness": brightness}}],
            "nodes": self.nodes, "meshes": self.meshes, "accessors": self.accessors, "bufferViews": self.views,
            "buffers": [{"uri": "scene.bin", "byteLength": self.bytes.len()}]});
        if !self.clips.is_empty() {
            gltf["animations"] = self.clips.into();
        }
        fs::write(folder.path().join("palette.gpl"), "GIMP Palette\n0 0 0\n255 255 255\n255 0 0\n").unwrap();
        fs::write(folder.path().join("scene.gltf"), gltf.to_string()).unwrap();
        fs::write(folder.path().join("scene.bin"), self.bytes).unwrap();
        rushlight_bake::bake(folder.path()).unwrap_or_else(|errors| panic!("{errors}")).into_pack()
    }
}

/// The light level of the white that is seen at `target` from `eye`, or −1 for nothing.
fn seen(pack: &Pack, eye: Vec3, target: Vec3, draw: &dyn Fn(&mut Frame, Model)) -> i32 {
    let (assets, mut store) = (pack.assets(), GroupStore::default());
    let mut frame = Frame::new(&mut store, assets, SIDE, SIDE);
    frame.view(Perspective::look_at(eye, target));
    draw(&mut frame, assets.model("scene").unwrap());
    frame.finish();
    let pixels = rushlight_cpu::reference::draw(store.buffer(), assets.art().atlas);
    ((pixels[pixels.len() / 2] >> 8 & 255) as i32 + 4) / 8 - 1
}

/// The same for the floor at `x` and `z`, from just above.
fn floor(pack: &Pack, x: f32, z: f32, draw: &dyn Fn(&mut Frame, Model)) -> i32 {
    seen(pack, Vec3::new(x, 1.0, z + 0.2), Vec3::new(x, 0.0, z), draw)
}
