//! The named things that a world is made of, and how a model's nodes become them.

use super::mechanism::{Kind, Mechanism};
use crate::nodes;
use rushlight_api::Vec3;
use rushlight_api::pack::{Model, ModelNode, Role, Value};

/// Named triangles, for a [`World`](super::World) that is made by code. They collide from both sides.
#[derive(Clone, Debug)]
pub struct Object {
    pub(super) name: String,
    pub(super) triangles: Vec<[Vec3; 3]>,
    pub(super) mechanism: Option<Mechanism>,
}

impl Object {
    /// Something that never moves.
    pub fn fixed(name: &str, triangles: Vec<[Vec3; 3]>) -> Self {
        Self { name: name.to_owned(), triangles, mechanism: None }
    }

    /// A door that opens by sliding along `travel`. Each door and lift needs a name of its own.
    pub fn sliding_door(name: &str, triangles: Vec<[Vec3; 3]>, travel: Vec3, seconds: f32) -> Self {
        let mechanism = Mechanism { travel, seconds, ..Mechanism::new(Kind::Door) };
        Self { mechanism: Some(mechanism), ..Self::fixed(name, triangles) }
    }

    /// A door that opens by turning `swing` radians about the upright line through `hinge`, away from the body.
    pub fn hinged_door(name: &str, triangles: Vec<[Vec3; 3]>, hinge: Vec3, swing: f32, seconds: f32) -> Self {
        let mechanism = Mechanism { hinge, swing, seconds, ..Mechanism::new(Kind::Door) };
        Self { mechanism: Some(mechanism), ..Self::fixed(name, triangles) }
    }

    /// A lift whose other stop is `travel` away.
    pub fn lift(name: &str, triangles: Vec<[Vec3; 3]>, travel: Vec3, seconds: f32) -> Self {
        let mechanism = Mechanism { travel, seconds, ..Mechanism::new(Kind::Lift) };
        Self { mechanism: Some(mechanism), ..Self::fixed(name, triangles) }
    }

    /// With false, a hinged door always swings the same way, pushing aside a body that stands there.
    #[must_use]
    pub fn both_ways(self, both_ways: bool) -> Self {
        Self { mechanism: self.mechanism.map(|mechanism| Mechanism { both_ways, ..mechanism }), ..self }
    }
}

/// A model's doors and lifts with their names. A label that is taken gains the node's number.
pub(super) fn movers_of(model: Model<'_>) -> Vec<(String, ModelNode<'_>)> {
    let mut movers: Vec<(String, ModelNode)> = Vec::new();
    for node in model.nodes().filter(|&node| moves(node)) {
        let is_taken = movers.iter().any(|(name, _)| name == node.label());
        movers.push((if is_taken { format!("{}#{}", node.label(), node.index()) } else { node.label().into() }, node));
    }
    movers
}

fn moves(node: ModelNode) -> bool {
    matches!(node.role(), Some(Role::Door | Role::Lift))
}

pub(super) fn objects_of(model: Model) -> Vec<Object> {
    let movers = movers_of(model);
    let mut objects: Vec<_> = movers
        .iter()
        .map(|(name, node)| Object { mechanism: Some(mechanism_of(*node)), ..Object::fixed(name, Vec::new()) })
        .collect();
    for node in model.nodes().filter(|node| node.is_solid()) {
        let mut triangles: Vec<_> = node.parts().flat_map(nodes::triangles).collect();
        let owner = nodes::lineage(node).find(|&node| moves(node));
        match owner.and_then(|owner| movers.iter().position(|(_, mover)| mover.index() == owner.index())) {
            Some(mover) => objects[mover].triangles.append(&mut triangles),
            None if triangles.is_empty() => {}
            None => objects.push(Object::fixed(node.label(), triangles)),
        }
    }
    objects
}

fn mechanism_of(node: ModelNode) -> Mechanism {
    let usual = Mechanism::new(if node.role() == Some(Role::Lift) { Kind::Lift } else { Kind::Door });
    let number = |name, otherwise| node.properties().number(name).unwrap_or(otherwise);
    let travel =
        Vec3::new(number("slide_x", 0.0), number("slide_y", 0.0) + number("rise", 0.0), number("slide_z", 0.0));
    let swing = match usual.kind {
        Kind::Door => number("swing", if travel == Vec3::ZERO { 90.0 } else { 0.0 }),
        Kind::Lift => 0.0,
    };
    Mechanism {
        travel,
        hinge: node.position(),
        swing: swing.to_radians(),
        both_ways: !matches!(node.properties().get("both_ways"), Some(Value::Flag(false) | Value::Number(0.0))),
        seconds: number("seconds", usual.seconds),
        wait: number("wait", usual.wait),
        ..usual
    }
}
