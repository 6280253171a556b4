//! The records of models, and the skinning that the baker and a game must do alike.

use super::{Span, records};
use bytemuck::{Pod, Zeroable};
use rushlight_commands::raw::TextRange;
use rushlight_commands::{Handle, Quat, Transform, Vec2, Vec3};

/// The parent of a node that has none.
pub const NO_NODE: u32 = u32::MAX;

records! {
    /// Sorted by handle. Nodes are numbered within their model.
    pub struct ModelRecord {
        pub handle: Handle,
        pub content_id: u64,
        pub name: TextRange,
        pub nodes: Span,
        pub clips: Span,
        pub properties: Span,
        pub bounds: [Vec3; 2],
    }

    /// A node's place within its parent.
    pub struct Placement {
        pub translation: Vec3,
        pub rotation: Quat,
        pub scale: Vec3,
    }

    /// It comes after its parent.
    pub struct NodeRecord {
        pub name: TextRange,
        pub label: TextRange,
        pub parts: Span,
        pub properties: Span,
        pub parent: u32,
        /// One more than a place in [`ROLES`], or 0.
        pub role: u32,
        pub placement: Placement,
        /// To the model's space, at rest.
        pub transform: Transform,
        /// In the model's space, and then in its own.
        pub bounds: [Vec3; 2],
        pub own_bounds: [Vec3; 2],
    }

    pub struct PartRecord {
        pub texture: Handle,
        pub material: TextRange,
        pub properties: Span,
        /// Vectors in the model's space, at rest.
        pub positions: Span,
        pub normals: Span,
        /// Vectors as the mesh has them, or none if nothing can move it. A rest pose cannot always be undone.
        pub own_positions: Span,
        pub own_normals: Span,
        pub uvs: Span,
        pub shades: Span,
        pub triangles: Span,
        /// None, if it only follows its node.
        pub joints: Span,
        /// The same number for each vertex.
        pub influences: Span,
        pub bounds: [Vec3; 2],
        pub opacity: f32,
        pub flags: u32,
    }

    pub struct JointRecord {
        pub node: u32,
        pub inverse_bind: Transform,
    }

    pub struct Influence {
        /// Among its part's joints.
        pub joint: u32,
        pub weight: f32,
    }

    pub struct MotionRecord {
        pub name: TextRange,
        pub tracks: Span,
        pub properties: Span,
        pub duration: f32,
    }

    /// How one property of one node changes in a clip.
    pub struct TrackRecord {
        pub node: u32,
        pub target: u16,
        pub curve: u16,
        pub times: Span,
        /// One for each time, or on a cubic curve three: the slope in, the value and the slope out.
        pub keys: Span,
    }
}

/// The prefixes of nodes' names, in the order of [`Role`](crate::pack::Role).
pub const ROLES: [&str; 7] = ["anchor", "place", "room", "zone", "lamp", "door", "lift"];

pub mod part_flag {
    pub const TWO_SIDED: u32 = 1;
    pub const CUT_OUT: u32 = 2;
    pub const UNLIT: u32 = 4;
    pub const TRANSLUCENT: u32 = 8;
}

pub mod target {
    pub const TRANSLATION: u16 = 0;
    pub const ROTATION: u16 = 1;
    pub const SCALE: u16 = 2;
}

pub mod curve {
    pub const STEP: u16 = 0;
    pub const LINEAR: u16 = 1;
    pub const CUBIC: u16 = 2;
}

/// The sections that hold models.
#[derive(Clone, Copy, Default)]
pub struct ModelTables<'a> {
    pub all: &'a [ModelRecord],
    pub nodes: &'a [NodeRecord],
    pub parts: &'a [PartRecord],
    pub vectors: &'a [Vec3],
    pub uvs: &'a [Vec2],
    pub shades: &'a [u8],
    pub triangles: &'a [[u32; 3]],
    pub joints: &'a [JointRecord],
    pub influences: &'a [Influence],
    pub motions: &'a [MotionRecord],
    pub tracks: &'a [TrackRecord],
    pub times: &'a [f32],
    pub keys: &'a [[f32; 4]],
}

impl Placement {
    pub fn transform(&self) -> Transform {
        Transform::new(self.translation, self.rotation, self.scale)
    }
}

/// Vertices, and what moves them.
pub struct Rig<'a> {
    pub node: usize,
    pub positions: &'a [Vec3],
    pub normals: &'a [Vec3],
    pub joints: &'a [JointRecord],
    pub influences: &'a [Influence],
}

impl Rig<'_> {
    /// Appends the vertices as they lie when the model's nodes have these `transforms`.
    pub fn deform(&self, transforms: &[Transform], positions: &mut Vec<Vec3>, normals: &mut Vec<Vec3>) {
        let of_node = |node: usize| transforms.get(node).copied().unwrap_or_default();
        let each = self.influences.len().checked_div(self.positions.len()).unwrap_or(0);
        if each == 0 {
            let transform = of_node(self.node);
            positions.extend(self.positions.iter().map(|&position| transform.point(position)));
            normals.extend(self.normals.iter().map(|&normal| transform.normal(normal)));
            return;
        }
        let joints: Vec<Transform> =
            self.joints.iter().map(|joint| of_node(joint.node as usize) * joint.inverse_bind).collect();
        let vertices = self.positions.iter().zip(self.normals);
        for ((&position, &normal), influences) in vertices.zip(self.influences.chunks_exact(each)) {
            let mut mixed = Transform::zeroed();
            for &Influence { joint, weight } in influences.iter().filter(|influence| influence.weight != 0.0) {
                let Some(joint) = joints.get(joint as usize) else { continue };
                mixed.x += joint.x * weight;
                mixed.y += joint.y * weight;
                mixed.z += joint.z * weight;
                mixed.translation += joint.translation * weight;
            }
            positions.push(mixed.point(position));
            normals.push(mixed.normal(normal));
        }
    }
}
