//! The triangles of a model.

use super::ModelNode;
use crate::pack::Properties;
use crate::pack::layout::{ModelTables, PartRecord, Rig, part_flag};
use rushlight_commands::{Handle, Vec2, Vec3};

/// The triangles of one node that share a material.
///
/// Its vertices are in the model's space, at rest, so a level is drawn and collided with as it is.
/// [`Posed::deform`](super::Posed::deform) moves them.
#[derive(Clone, Copy)]
pub struct ModelPart<'a> {
    pub(super) node: ModelNode<'a>,
    pub(super) record: &'a PartRecord,
}

impl<'a> ModelPart<'a> {
    /// The node that holds it.
    pub fn node(self) -> ModelNode<'a> {
        self.node
    }

    /// Where each vertex is.
    pub fn positions(self) -> &'a [Vec3] {
        self.record.positions.of(self.tables().vectors)
    }

    /// The way that the surface faces at each vertex.
    pub fn normals(self) -> &'a [Vec3] {
        self.record.normals.of(self.tables().vectors)
    }

    /// Each vertex's place in the texture, which spans 0 to 1 from its top left, and repeats.
    pub fn uvs(self) -> &'a [Vec2] {
        self.record.uvs.of(self.tables().uvs)
    }

    /// How bright each vertex was painted, up to 255. Empty unless vertex colours darken a texture.
    pub fn shades(self) -> &'a [u8] {
        self.record.shades.of(self.tables().shades)
    }

    /// The vertices of each triangle, which run anticlockwise when seen from the front.
    pub fn triangles(self) -> &'a [[u32; 3]] {
        self.record.triangles.of(self.tables().triangles)
    }

    /// The least and the greatest corner of the box around it.
    pub fn bounds(self) -> (Vec3, Vec3) {
        self.record.bounds.into()
    }

    /// Its texture. A plain colour is a tiny one.
    pub fn texture(self) -> Handle {
        self.record.texture
    }

    /// The name of its material, or nothing.
    pub fn material(self) -> &'a str {
        self.node.model.tables.art.text(self.record.material)
    }

    /// The extras of its material.
    pub fn properties(self) -> Properties<'a> {
        Properties::new(self.node.model.tables, self.record.properties)
    }

    /// Whether it is seen from behind too.
    pub fn is_two_sided(self) -> bool {
        self.has(part_flag::TWO_SIDED)
    }

    /// Whether its texture has holes.
    pub fn is_cut_out(self) -> bool {
        self.has(part_flag::CUT_OUT)
    }

    /// Whether it keeps its colours in the dark.
    pub fn is_unlit(self) -> bool {
        self.has(part_flag::UNLIT)
    }

    /// Whether what is behind it shows through, by its [opacity](Self::opacity).
    pub fn is_translucent(self) -> bool {
        self.has(part_flag::TRANSLUCENT)
    }

    /// From 0 to 1.
    pub fn opacity(self) -> f32 {
        self.record.opacity
    }

    /// `None` if nothing can move it.
    pub(super) fn rig(self) -> Option<Rig<'a>> {
        let (record, tables) = (self.record, self.tables());
        (record.own_positions.count > 0).then(|| Rig {
            node: self.node.index,
            positions: record.own_positions.of(tables.vectors),
            normals: record.own_normals.of(tables.vectors),
            joints: record.joints.of(tables.joints),
            influences: record.influences.of(tables.influences),
        })
    }

    fn tables(self) -> &'a ModelTables<'a> {
        &self.node.model.tables.models
    }

    fn has(self, flag: u32) -> bool {
        self.record.flags & flag != 0
    }
}
