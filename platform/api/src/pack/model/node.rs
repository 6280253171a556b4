//! The nodes of a model, and what their names mean.

use super::{Model, ModelPart};
use crate::pack::layout::NodeRecord;
use crate::pack::{Properties, Value};
use rushlight_commands::{Transform, Vec3};

/// What a node stands for. Its name says so, as in `door:shop`, or else its extra `role` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// A position and a facing, such as where the player starts.
    Anchor,
    /// A spot that has a name and can be examined.
    Place,
    /// A box that has a name. It is not drawn.
    Room,
    /// A box that has a light of its own. It is not drawn.
    Zone,
    /// A point of light.
    Lamp,
    /// Meshes that swing about the node, or slide.
    Door,
    /// Meshes that rise.
    Lift,
}

/// A named place in a [`Model`], which may hold triangles.
#[derive(Clone, Copy)]
pub struct ModelNode<'a> {
    pub(super) model: Model<'a>,
    pub(super) index: usize,
    pub(super) record: &'a NodeRecord,
}

impl<'a> ModelNode<'a> {
    /// Its place among [`Model::nodes`].
    pub fn index(self) -> usize {
        self.index
    }

    /// Its name, or nothing.
    pub fn name(self) -> &'a str {
        self.model.tables.art.text(self.record.name)
    }

    /// Its name without its role, and without the `.001` that Blender gives a copy.
    pub fn label(self) -> &'a str {
        self.model.tables.art.text(self.record.label)
    }

    /// What it stands for, if anything.
    pub fn role(self) -> Option<Role> {
        use Role::*;
        [Anchor, Place, Room, Zone, Lamp, Door, Lift].get(self.record.role.checked_sub(1)? as usize).copied()
    }

    /// The node that it hangs from.
    pub fn parent(self) -> Option<Self> {
        self.model.node_at(self.record.parent as usize).filter(|parent| parent.index < self.index)
    }

    /// Itself or its nearest ancestor that has `role`: the door that a handle belongs to.
    pub fn within(self, role: Role) -> Option<Self> {
        self.lineage().find(|node| node.role() == Some(role))
    }

    /// From its own space to the model's, at rest.
    pub fn transform(self) -> Transform {
        self.record.transform
    }

    /// Where it is in the model, at rest.
    pub fn position(self) -> Vec3 {
        self.record.transform.translation
    }

    /// Its extras, and those of its mesh.
    pub fn properties(self) -> Properties<'a> {
        Properties::new(self.model.tables, self.record.properties)
    }

    /// Its property called `name`, or else that of the nearest ancestor that has one.
    pub fn inherited(self, name: &str) -> Option<Value<'a>> {
        self.lineage().find_map(|node| node.properties().get(name))
    }

    /// Whether things collide with it. The inherited extra `solid` turns that off.
    pub fn is_solid(self) -> bool {
        !self.is_off("solid")
    }

    /// Whether it is drawn. The inherited extra `visible` turns that off.
    pub fn is_visible(self) -> bool {
        !self.is_off("visible")
    }

    /// Its triangles, material by material.
    pub fn parts(self) -> impl ExactSizeIterator<Item = ModelPart<'a>> + Clone {
        self.record.parts.of(self.model.tables.models.parts).iter().map(move |record| ModelPart { node: self, record })
    }

    /// The least and the greatest corner of the box around its mesh, in the model's space and at rest. A node with no
    /// mesh stands for the cube from −1 to 1, as Blender draws it.
    pub fn bounds(self) -> (Vec3, Vec3) {
        self.record.bounds.into()
    }

    /// Whether `point`, in the model's space, is inside its box, which turns with it.
    pub fn contains(self, point: Vec3) -> bool {
        let Some(inverse) = self.record.transform.inverse() else { return false };
        let [least, most] = self.record.own_bounds.map(Vec3::to_array);
        let point = inverse.point(point).to_array();
        (0..3).all(|axis| (least[axis]..=most[axis]).contains(&point[axis]))
    }

    fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    /// Older versions of Blender write a boolean as a number.
    fn is_off(self, name: &str) -> bool {
        matches!(self.inherited(name), Some(Value::Flag(false) | Value::Number(0.0)))
    }
}
