//! Clips, and the poses that they give a model.

use super::{Model, ModelPart};
use crate::pack::Properties;
use crate::pack::layout::{MotionRecord, Placement, TrackRecord, curve, target};
use rushlight_commands::{Quat, Transform, Vec3};

/// An animation of a [`Model`].
#[derive(Clone, Copy)]
pub struct ModelClip<'a> {
    pub(super) model: Model<'a>,
    pub(super) record: &'a MotionRecord,
}

impl<'a> ModelClip<'a> {
    /// Its name. Where the file gives none, it is `clip` and its place in the file, from 0.
    pub fn name(self) -> &'a str {
        self.model.tables.art.text(self.record.name)
    }

    /// The time of its last key, in seconds.
    pub fn duration(self) -> f32 {
        self.record.duration
    }

    /// Its extras.
    pub fn properties(self) -> Properties<'a> {
        Properties::new(self.model.tables, self.record.properties)
    }
}

/// Where each node of a model is within its parent. Poses can be blended, and are then [resolved](Self::resolve).
#[derive(Clone, Debug)]
pub struct Pose {
    nodes: Vec<Placement>,
}

impl Pose {
    /// The pose that the model was saved in.
    pub fn rest(model: Model) -> Self {
        Self { nodes: model.node_records().iter().map(|node| node.placement).collect() }
    }

    /// The pose `seconds` into `clip`, which holds still before its start and after its end.
    pub fn at(clip: ModelClip, seconds: f32) -> Self {
        let (mut pose, tables) = (Self::rest(clip.model), &clip.model.tables.models);
        for track in clip.record.tracks.of(tables.tracks) {
            let value = sample(track, track.times.of(tables.times), track.keys.of(tables.keys), seconds);
            let (Some(node), Some([x, y, z, w])) = (pose.nodes.get_mut(track.node as usize), value) else { continue };
            match track.target {
                target::TRANSLATION => node.translation = Vec3::new(x, y, z),
                target::ROTATION => node.rotation = Quat::new(x, y, z, w).normalized(),
                _ => node.scale = Vec3::new(x, y, z),
            }
        }
        pose
    }

    /// Moves `share` of the way to another pose of the same model.
    pub fn blend(&mut self, other: &Self, share: f32) {
        for (own, other) in self.nodes.iter_mut().zip(&other.nodes) {
            own.translation = own.translation.lerp(other.translation, share);
            own.rotation = own.rotation.slerp(other.rotation, share);
            own.scale = own.scale.lerp(other.scale, share);
        }
    }

    /// Works out where that leaves each node of `model`.
    pub fn resolve(&self, model: Model) -> Posed {
        let mut transforms: Vec<Transform> = Vec::with_capacity(self.nodes.len());
        for (placement, node) in self.nodes.iter().zip(model.node_records()) {
            let own = placement.transform();
            transforms.push(transforms.get(node.parent as usize).map_or(own, |&parent| parent * own));
        }
        Posed { transforms }
    }
}

/// A model in a [`Pose`].
#[derive(Clone, Debug)]
pub struct Posed {
    transforms: Vec<Transform>,
}

impl Posed {
    /// From the space of the node with this index to the model's: where a hand is, to put a sword in it.
    pub fn transform(&self, node: usize) -> Transform {
        self.transforms.get(node).copied().unwrap_or_default()
    }

    /// Replaces `positions` and `normals` with those of `part`, in the model's space. It may be skinned or rigid.
    pub fn deform(&self, part: ModelPart, positions: &mut Vec<Vec3>, normals: &mut Vec<Vec3>) {
        positions.clear();
        normals.clear();
        match part.rig() {
            Some(rig) => rig.deform(&self.transforms, positions, normals),
            None => {
                positions.extend_from_slice(part.positions());
                normals.extend_from_slice(part.normals());
            }
        }
    }
}

/// A track's value, by the formulas of glTF's appendix on interpolation.
fn sample(track: &TrackRecord, times: &[f32], keys: &[[f32; 4]], seconds: f32) -> Option<[f32; 4]> {
    let value = |at: usize| keys.get(if track.curve == curve::CUBIC { 3 * at + 1 } else { at }).copied();
    let next = times.partition_point(|&time| time <= seconds);
    if next == 0 || next == times.len() || track.curve == curve::STEP {
        return value(next.saturating_sub(1));
    }
    let (from, to, span) = (value(next - 1)?, value(next)?, times[next] - times[next - 1]);
    let t = (seconds - times[next - 1]) / span;
    Some(if track.curve == curve::CUBIC {
        let (leaving, arriving) = (keys.get(3 * next - 1)?, keys.get(3 * next)?);
        let (ease, rest) = (t * t * (3.0 - 2.0 * t), 1.0 - t);
        let slope = |at: usize| span * t * rest * (rest * leaving[at] - t * arriving[at]);
        std::array::from_fn(|at| from[at] + (to[at] - from[at]) * ease + slope(at))
    } else if track.target == target::ROTATION {
        Quat::from(from).slerp(to.into(), t).to_array()
    } else {
        std::array::from_fn(|at| from[at] + (to[at] - from[at]) * t)
    })
}
