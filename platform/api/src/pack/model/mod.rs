//! Models: trees of named nodes that hold triangles, and the clips that move them.

mod node;
mod part;
mod pose;

pub use node::{ModelNode, Role};
pub use part::ModelPart;
pub use pose::{ModelClip, Pose, Posed};

use super::layout::{ModelRecord, NodeRecord, Tables};
use super::{Assets, Properties};
use rushlight_commands::Vec3;

/// A scene or a character, from a glTF file.
#[derive(Clone, Copy)]
pub struct Model<'a> {
    tables: &'a Tables<'a>,
    record: &'a ModelRecord,
}

impl<'a> Model<'a> {
    pub(super) fn new(tables: &'a Tables<'a>, record: &'a ModelRecord) -> Self {
        Self { tables, record }
    }

    /// Its path in the data folder, without the extension.
    pub fn name(self) -> &'a str {
        self.tables.art.text(self.record.name)
    }

    /// The assets that it is one of.
    pub fn assets(self) -> Assets<'a> {
        Assets { tables: *self.tables }
    }

    /// A number that changes whenever its file does, under which work on it can be kept.
    pub fn content_id(self) -> u64 {
        self.record.content_id
    }

    /// The extras of its scene.
    pub fn properties(self) -> Properties<'a> {
        Properties::new(self.tables, self.record.properties)
    }

    /// The least and the greatest corner of the box around its visible parts, at rest.
    pub fn bounds(self) -> (Vec3, Vec3) {
        self.record.bounds.into()
    }

    /// Its nodes, each after its parent.
    pub fn nodes(self) -> impl ExactSizeIterator<Item = ModelNode<'a>> + Clone {
        self.node_records().iter().enumerate().map(move |(index, record)| ModelNode { model: self, index, record })
    }

    /// The node with this [index](ModelNode::index).
    pub fn node_at(self, index: usize) -> Option<ModelNode<'a>> {
        Some(ModelNode { model: self, index, record: self.node_records().get(index)? })
    }

    /// The first node called `name`, or else the first with that [label](ModelNode::label).
    pub fn node(self, name: &str) -> Option<ModelNode<'a>> {
        self.nodes().find(|node| node.name() == name).or_else(|| self.nodes().find(|node| node.label() == name))
    }

    /// The nodes that have `role`.
    pub fn with_role(self, role: Role) -> impl Iterator<Item = ModelNode<'a>> + Clone {
        self.nodes().filter(move |node| node.role() == Some(role))
    }

    /// The parts of all its nodes.
    pub fn parts(self) -> impl Iterator<Item = ModelPart<'a>> + Clone {
        self.nodes().flat_map(ModelNode::parts)
    }

    /// Its animations, in the order of the file.
    pub fn clips(self) -> impl ExactSizeIterator<Item = ModelClip<'a>> + Clone {
        self.record.clips.of(self.tables.models.motions).iter().map(move |record| ModelClip { model: self, record })
    }

    /// The first animation called `name`.
    pub fn clip(self, name: &str) -> Option<ModelClip<'a>> {
        self.clips().find(|clip| clip.name() == name)
    }

    fn node_records(self) -> &'a [NodeRecord] {
        self.record.nodes.of(self.tables.models.nodes)
    }
}
