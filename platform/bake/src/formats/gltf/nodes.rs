//! The tree of nodes: which of them are in the scene, where they are, and what their names mean.

use super::data::Data;
use super::texture::Textures;
use super::{Node, Part, bounds, broken, extras, item, mesh};
use crate::formats::properties::{Properties, Value};
use crate::formats::text::quote;
use crate::report::Fault;
use gltf_json as json;
use rushlight_api::pack::layout::{JointRecord, NO_NODE, NodeRecord, Placement, ROLES, Rig};
use rushlight_commands::{Quat, Transform, Vec3};

const MAX_NODES: usize = 1 << 18;
const MAX_DEPTH: usize = 1024;

/// The nodes that the model keeps.
pub struct Tree<'a> {
    pub scene: Option<&'a json::Scene>,
    /// The place in the model of each of the file's nodes, if it is kept.
    pub places: Vec<Option<u32>>,
    /// The file's index of each kept node, and whether it is in the scene and not only a joint of something there.
    order: Vec<(usize, bool)>,
    parents: Vec<Option<usize>>,
}

impl<'a> Tree<'a> {
    /// Takes the default scene, or else the first that has nodes, or else every node.
    pub fn new(data: &Data<'a>) -> Result<Self, Fault> {
        let (root, count) = (data.root, data.root.nodes.len());
        if count > MAX_NODES {
            return Err(Fault::new(format!("it has more than {MAX_NODES} nodes"), "split it into several models"));
        }
        let scene = match root.scene {
            Some(index) => Some(item(&root.scenes, index.value(), "scene")?),
            None => root.scenes.iter().find(|scene| !scene.nodes.is_empty()),
        };
        if root.scenes.len() > 1 {
            data.warn(format!("only one of its {} scenes was read", root.scenes.len()), "give each a file");
        }
        let parents = parents(root)?;
        let mut shown = vec![scene.is_none(); count];
        for index in scene.iter().flat_map(|scene| &scene.nodes) {
            item(&root.nodes, index.value(), "node")?;
            shown[index.value()] = true;
        }
        let order = walk(root, &parents)?;
        for &at in &order {
            shown[at] |= parents[at].is_some_and(|parent| shown[parent]);
        }
        let mut kept = shown.clone();
        for skin in (0..count).filter(|&at| shown[at]).filter_map(|at| root.nodes[at].skin) {
            let joints = &item(&root.skins, skin.value(), "skin")?.joints;
            data.spend(joints.len() as u64)?;
            for joint in joints {
                item(&root.nodes, joint.value(), "node")?;
                kept[joint.value()] = true;
            }
        }
        for (at, parent) in order.iter().rev().filter_map(|&at| Some((at, parents[at]?))) {
            kept[parent] |= kept[at];
        }
        let order: Vec<_> = order.into_iter().filter(|&at| kept[at]).map(|at| (at, shown[at])).collect();
        let mut places = vec![None; count];
        order.iter().zip(0..).for_each(|(&(at, _), place)| places[at] = Some(place));
        Ok(Self { scene, places, order, parents })
    }

    /// Reads the nodes and their meshes. Only if the model `can_move` do parts keep what posing needs.
    pub fn read(&self, data: &Data, textures: &mut Textures, can_move: bool) -> Result<Vec<Node>, Fault> {
        let mut nodes: Vec<Node> = Vec::new();
        for &(at, _) in &self.order {
            let source = &data.root.nodes[at];
            let (parent, placement) = (self.parents[at].and_then(|parent| self.places[parent]), placement(source));
            let above = parent.map(|parent| nodes[parent as usize].record.transform).unwrap_or_default();
            // A pose has no room for the shear that some exporters leave in a matrix, but a still model can keep it.
            let exact = source.matrix.filter(|_| !can_move).map(from_matrix);
            let transform = above * exact.unwrap_or_else(|| placement.transform());
            if !transform.is_finite() {
                return Err(too_far(source, at));
            }
            let mesh = source.mesh.map(|mesh| item(&data.root.meshes, mesh.value(), "mesh")).transpose()?;
            data.spend(mesh.map_or(0, |mesh| extras::cost(&mesh.extras)))?;
            let properties = extras::read(mesh.map(|mesh| &mesh.extras).into_iter().chain([&source.extras]));
            let name = source.name.clone().unwrap_or_default();
            let (role, label) = role_and_label(&name, &properties);
            let parent = parent.unwrap_or(NO_NODE);
            let record = NodeRecord { parent, role, placement, transform, ..NodeRecord::default() };
            nodes.push(Node { label: label.to_owned(), name, properties, parts: Vec::new(), record });
        }

        let transforms: Vec<Transform> = nodes.iter().map(|node| node.record.transform).collect();
        for (place, (node, &(at, is_shown))) in nodes.iter_mut().zip(&self.order).enumerate() {
            let source = &data.root.nodes[at];
            if source.extensions.as_ref().is_some_and(|all| all.others.contains_key("EXT_mesh_gpu_instancing")) {
                data.warn("meshes with GPU instances were placed only once", "export each instance as a node");
            }
            if let Some(index) = source.mesh.filter(|_| is_shown) {
                let (mesh, joints) = (&data.root.meshes[index.value()], self.joints(data, source)?);
                let within = |fault: Fault| fault.within(&describe("mesh", &mesh.name, index.value()));
                let weights = source.weights.as_ref().or(mesh.weights.as_ref()).map_or(&[][..], Vec::as_slice);
                for primitive in &mesh.primitives {
                    let part = mesh::read(data, textures, primitive, weights, &joints).map_err(within)?;
                    node.parts.extend(part.map(|part| settle(part, place, &transforms)));
                }
            }
            finish(node, can_move).ok_or_else(|| too_far(source, at))?;
        }
        if nodes.iter().all(|node| node.parts.is_empty()) {
            data.warn("its scene has no triangles", "export it again with its meshes");
        }
        Ok(nodes)
    }

    fn joints(&self, data: &Data, node: &json::Node) -> Result<Vec<JointRecord>, Fault> {
        let Some(index) = node.skin else { return Ok(Vec::new()) };
        let skin = &data.root.skins[index.value()];
        let matrices = match skin.inverse_bind_matrices {
            Some(matrices) => data.elements::<16>(matrices)?.into_iter().map(from_matrix).collect(),
            None => vec![Transform::IDENTITY; skin.joints.len()],
        };
        if matrices.len() < skin.joints.len() {
            return Err(broken(format!("skin {index} has fewer inverse bind matrices than joints")));
        }
        let joint = |(joint, inverse_bind): (&json::Index<json::Node>, _)| JointRecord {
            node: self.places[joint.value()].unwrap_or(NO_NODE),
            inverse_bind,
        };
        Ok(skin.joints.iter().zip(matrices).map(joint).collect())
    }
}

fn parents(root: &json::Root) -> Result<Vec<Option<usize>>, Fault> {
    let mut parents = vec![None; root.nodes.len()];
    for (at, node) in root.nodes.iter().enumerate() {
        for child in node.children.iter().flatten().map(|child| child.value()) {
            let name = &item(&root.nodes, child, "node")?.name;
            if parents[child].replace(at).is_some() {
                return Err(broken(format!("{} has two parents", describe("node", name, child))));
            }
        }
    }
    Ok(parents)
}

/// Every node, depth first. One that no root leads to must hang from a cycle.
fn walk(root: &json::Root, parents: &[Option<usize>]) -> Result<Vec<usize>, Fault> {
    let mut waiting: Vec<_> = (0..parents.len()).rev().filter(|&at| parents[at].is_none()).map(|at| (at, 1)).collect();
    let mut order = Vec::new();
    while let Some((at, depth)) = waiting.pop() {
        if depth > MAX_DEPTH {
            return Err(Fault::new(format!("its nodes nest more than {MAX_DEPTH} deep"), "flatten them"));
        }
        order.push(at);
        waiting.extend(root.nodes[at].children.iter().flatten().rev().map(|child| (child.value(), depth + 1)));
    }
    if order.len() < parents.len() {
        return Err(broken("its nodes form a cycle, in which one is its own ancestor".into()));
    }
    Ok(order)
}

fn placement(node: &json::Node) -> Placement {
    let (translation, rotation, scale) = match node.matrix {
        Some(matrix) => parts(from_matrix(matrix)),
        None => (
            node.translation.map_or(Vec3::ZERO, Vec3::from),
            node.rotation.map_or(Quat::IDENTITY, |rotation| Quat::from(rotation.0).normalized()),
            node.scale.map_or(Vec3::ONE, Vec3::from),
        ),
    };
    Placement { translation, rotation, scale }
}

/// As [`Transform::parts`], but an axis that is scaled to nothing takes its direction from the other two.
fn parts(matrix: Transform) -> (Vec3, Quat, Vec3) {
    let axes = [matrix.x, matrix.y, matrix.z];
    let is_flat = axes.map(|axis| axis == Vec3::ZERO);
    let [x, y, z] =
        [0, 1, 2].map(|at| if is_flat[at] { axes[(at + 1) % 3].cross(axes[(at + 2) % 3]) } else { axes[at] });
    let (translation, rotation, scale) = Transform { x, y, z, ..matrix }.parts();
    (translation, rotation, scale * Vec3::from(is_flat.map(|is_flat| if is_flat { 0.0 } else { 1.0 })))
}

fn from_matrix(matrix: [f32; 16]) -> Transform {
    Transform::from_columns(bytemuck::cast(matrix))
}

/// As [`NodeRecord::role`] has it.
fn role_and_label<'n>(name: &'n str, properties: &Properties) -> (u32, &'n str) {
    let number = |role: &str| Some(ROLES.iter().position(|known| known.eq_ignore_ascii_case(role.trim()))? as u32 + 1);
    let is_copy = |digits: &str| digits.len() == 3 && digits.bytes().all(|byte| byte.is_ascii_digit());
    let name = name.rsplit_once('.').filter(|(_, digits)| is_copy(digits)).map_or(name, |(name, _)| name);
    match (name.split_once(':').and_then(|(role, label)| Some((number(role)?, label.trim()))), properties.get("role")) {
        (Some(both), _) => both,
        (None, Some(Value::Text(role))) => (number(role).unwrap_or(0), name),
        (None, _) => (0, name),
    }
}

/// Puts the vertices of a part of node number `node` where they lie at rest.
fn settle(mut part: Part, node: usize, transforms: &[Transform]) -> Part {
    let Part { own_positions, own_normals, joints, influences, positions, normals, .. } = &mut part;
    let rig = Rig { node, positions: own_positions, normals: own_normals, joints, influences };
    rig.deform(transforms, positions, normals);
    // A skinned mesh takes no notice of its own node.
    let moved = influences.first().map_or(transforms[node], |influence| {
        let joint = joints[influence.joint as usize];
        transforms[joint.node as usize] * joint.inverse_bind
    });
    if moved.determinant() < 0.0 {
        part.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }
    part
}

/// Measures a node, and drops what the pack will not need. `None` if it lies beyond all numbers.
fn finish(Node { parts, record, .. }: &mut Node, can_move: bool) -> Option<()> {
    let [least, most] = bounds(parts.iter().flat_map(|part| &part.own_positions)).unwrap_or([-Vec3::ONE, Vec3::ONE]);
    let pick = |corner: u32, axis: u32, low: f32, high: f32| if corner >> axis & 1 == 0 { low } else { high };
    let corner = |at| [pick(at, 0, least.x, most.x), pick(at, 1, least.y, most.y), pick(at, 2, least.z, most.z)];
    let corners: Vec<Vec3> = (0..8).map(|at| record.transform.point(corner(at).into())).collect();
    let positions = parts.iter().flat_map(|part| &part.positions);
    record.own_bounds = [least, most];
    record.bounds = bounds(positions.clone()).or_else(|| bounds(&corners))?;
    if !positions.chain(&record.bounds).all(|position| position.is_finite()) {
        return None;
    }
    if matches!(ROLES.get((record.role as usize).wrapping_sub(1)), Some(&("room" | "zone"))) {
        parts.clear();
    }
    for part in parts.iter_mut().filter(|_| !can_move) {
        (part.own_positions, part.own_normals, part.joints, part.influences) = Default::default();
    }
    Some(())
}

fn too_far(node: &json::Node, index: usize) -> Fault {
    Fault::new(format!("{} lies at infinity", describe("node", &node.name, index)), "check its place and scale")
}

fn describe(what: &str, name: &Option<String>, index: usize) -> String {
    format!("its {what} {}", name.as_deref().map_or_else(|| index.to_string(), quote))
}
