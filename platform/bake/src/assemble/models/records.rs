//! The pack's records of models.

use super::texture_name;
use crate::assemble::{Text, append, property_record};
use crate::formats::gltf::{Clip, Part, Scene, bounds};
use crate::formats::properties::{Properties, Value};
use rushlight_api::pack::layout::{
    Influence, JointRecord, ModelRecord, ModelTables, MotionRecord, NodeRecord, PartRecord, PropertyRecord, Span,
    TrackRecord,
};
use rushlight_commands::{Handle, Vec2, Vec3};

#[derive(Default)]
pub struct Records {
    /// Models add theirs to the section that maps began.
    pub properties: Vec<PropertyRecord>,
    all: Vec<ModelRecord>,
    nodes: Vec<NodeRecord>,
    parts: Vec<PartRecord>,
    vectors: Vec<Vec3>,
    uvs: Vec<Vec2>,
    shades: Vec<u8>,
    triangles: Vec<[u32; 3]>,
    joints: Vec<JointRecord>,
    influences: Vec<Influence>,
    motions: Vec<MotionRecord>,
    tracks: Vec<TrackRecord>,
    times: Vec<f32>,
    keys: Vec<[f32; 4]>,
}

impl Records {
    pub fn after(properties: &[PropertyRecord]) -> Self {
        Self { properties: properties.to_vec(), ..Self::default() }
    }

    pub fn tables(&self) -> ModelTables<'_> {
        let Self { all, nodes, parts, vectors, uvs, shades, triangles, joints, influences, .. } = self;
        let Self { motions, tracks, times, keys, .. } = self;
        ModelTables {
            all,
            nodes,
            parts,
            vectors,
            uvs,
            shades,
            triangles,
            joints,
            influences,
            motions,
            tracks,
            times,
            keys,
        }
    }

    pub(in crate::assemble) fn add(&mut self, name: &str, content_id: u64, scene: &Scene, text: &mut Text) {
        let (mut nodes, mut visible, mut corners) = (Vec::new(), Vec::new(), Vec::new());
        for node in &scene.nodes {
            let parts: Vec<_> = node.parts.iter().map(|part| self.part(name, part, text)).collect();
            let is_visible = match node.properties.get("visible") {
                Some(value) => !matches!(value, Value::Flag(false) | Value::Number(0.0)),
                None => visible.get(node.record.parent as usize).copied().unwrap_or(true),
            };
            visible.push(is_visible);
            corners.extend(parts.iter().filter(|_| is_visible).flat_map(|part| part.bounds));
            nodes.push(NodeRecord {
                name: text.add(&node.name),
                label: text.add(&node.label),
                parts: append(&mut self.parts, parts),
                properties: self.add_properties(&node.properties, text),
                ..node.record
            });
        }
        let clips: Vec<_> = scene.clips.iter().map(|clip| self.clip(clip, text)).collect();
        let record = ModelRecord {
            handle: Handle::new(name),
            content_id,
            name: text.add(name),
            nodes: append(&mut self.nodes, nodes),
            clips: append(&mut self.motions, clips),
            properties: self.add_properties(&scene.properties, text),
            bounds: bounds(&corners).unwrap_or_default(),
        };
        self.all.insert(self.all.partition_point(|other| other.handle < record.handle), record);
    }

    fn part(&mut self, model: &str, part: &Part, text: &mut Text) -> PartRecord {
        PartRecord {
            texture: Handle::new(&texture_name(model, part.texture)),
            material: text.add(&part.material),
            properties: self.add_properties(&part.properties, text),
            positions: copy(&mut self.vectors, &part.positions),
            normals: copy(&mut self.vectors, &part.normals),
            own_positions: copy(&mut self.vectors, &part.own_positions),
            own_normals: copy(&mut self.vectors, &part.own_normals),
            uvs: copy(&mut self.uvs, &part.uvs),
            shades: copy(&mut self.shades, &part.shades),
            triangles: copy(&mut self.triangles, &part.triangles),
            joints: copy(&mut self.joints, &part.joints),
            influences: copy(&mut self.influences, &part.influences),
            bounds: bounds(&part.positions).unwrap_or_default(),
            opacity: part.opacity,
            flags: part.flags,
        }
    }

    fn clip(&mut self, clip: &Clip, text: &mut Text) -> MotionRecord {
        let tracks = clip.tracks.iter().map(|track| TrackRecord {
            node: track.node,
            target: track.target,
            curve: track.curve,
            times: copy(&mut self.times, &track.times),
            keys: copy(&mut self.keys, &track.keys),
        });
        let tracks = append(&mut self.tracks, tracks);
        let properties = self.add_properties(&clip.properties, text);
        MotionRecord { name: text.add(&clip.name), tracks, properties, duration: clip.duration }
    }

    fn add_properties(&mut self, properties: &Properties, text: &mut Text) -> Span {
        append(&mut self.properties, properties.iter().map(|(name, value)| property_record(name, value, text)))
    }
}

fn copy<T: Copy>(section: &mut Vec<T>, records: &[T]) -> Span {
    section.extend_from_slice(records);
    Span { start: (section.len() - records.len()) as u32, count: records.len() as u32 }
}
