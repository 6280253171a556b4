//! Builds `town.glb` from the plan in `town.toml`.

mod house;
mod mesh;
mod paint;
mod plan;
mod props;
mod sight;
mod sky;
#[cfg(test)]
mod tests;
mod textures;
mod weld;
mod works;

use crate::glb::{Glb, Node, Vertex};
use crate::math::{ORIGIN, v};
use crate::output::Output;
use mesh::{Face, Mesh, Y};
use plan::{Plan, items};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{fs, io};

pub fn write(out: &Output) -> io::Result<()> {
    let usual = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("town.toml");
    let path = std::env::var_os("TOWN_PLAN").map_or_else(usual, PathBuf::from);
    let plan = fs::read(&path).map_err(|error| error.to_string()).and_then(|bytes| Plan::read(&bytes));
    let plan = plan.map_err(|fault| io::Error::other(format!("{}: {fault}", path.display())))?;
    let (bytes, triangles) = encode(out, build(&plan))?;
    println!("  {triangles} triangles, {} KiB", bytes.len() / 1024);
    out.file("town.glb", bytes)?;
    sky::write_sprites(out)
}

fn build(plan: &Plan) -> Mesh {
    let mut mesh = Mesh::new();
    let m = &mut mesh;
    let openings: Vec<_> = items(&plan.openings).collect();
    m.lamps = plan.lamps.iter().map(|lamp| lamp.at.0).collect();
    for house in items(&plan.houses) {
        m.at(house.at.0, house.facing.degrees(), |m| m.fill(house.extent()));
    }
    for block in &plan.blocks {
        m.fill([block.area.0[0] - Y, block.area.0[1] + Y * block.top.0]);
    }
    for stair in items(&plan.stairs) {
        // What is under a step is also under all those after it.
        let under = |[low, high]: [crate::math::V3; 2]| [v(low.x, -99., low.z), v(high.x, high.y, stair.run.0)];
        m.at(stair.foot.0, stair.facing.degrees(), |m| stair.steps().for_each(|step| m.fill(under(step))));
    }
    plan.roads.iter().for_each(|road| road.build(m));
    plan.blocks.iter().for_each(|block| block.build(m));
    for house in items(&plan.houses) {
        m.begin("house", ORIGIN, Value::Null);
        m.at(house.at.0, house.facing.degrees(), |m| house.build(m, &openings));
    }
    let viewpoints = sight::viewpoints(plan);
    m.faces.retain(|face| sight::is_seen(face, &m.solids, &viewpoints));
    // The rest may stand inside houses.
    m.solids.clear();
    for stair in items(&plan.stairs) {
        m.begin("steps", ORIGIN, Value::Null);
        m.at(stair.foot.0, stair.facing.degrees(), |m| stair.build(m));
    }
    for railing in items(&plan.railings) {
        m.begin("railing", ORIGIN, Value::Null);
        m.coarsely(|m| railing.build(m));
    }
    items(&plan.rooms).for_each(|room| room.build(m, &openings));
    openings.iter().for_each(|opening| m.at(opening.at.0, opening.facing.degrees(), |m| opening.build(m)));
    plan.lifts.iter().for_each(|lift| m.at(lift.area.middle(0.), 0., |m| lift.build(m)));
    for prop in items(&plan.props) {
        m.begin(&prop.kind, ORIGIN, Value::Null);
        let kinds = props::ALL.iter().filter(|kind| kind.0 == prop.kind);
        kinds.for_each(|kind| m.at(prop.at.0, prop.turn.0, kind.1));
    }
    for (i, lamp) in plan.lamps.iter().enumerate() {
        m.begin("fixture", ORIGIN, Value::Null);
        m.at(lamp.at.0, lamp.turn.0, |m| props::lamps::build(m, lamp.kind));
        let (pattern, strength) = (lamp.pattern.0, lamp.strength.0);
        let light =
            json!({"brightness": lamp.darkness.0, "radius": lamp.radius.0, "pattern": pattern, "strength": strength});
        m.mark(&format!("lamp:{}", i + 1), lamp.at.0, 0., light);
    }
    for (role, marks) in [("anchor", &plan.anchors), ("place", &plan.places)] {
        items(marks).for_each(|mark| m.mark(&format!("{role}:{}", mark.name), mark.at.0, mark.turn.0, Value::Null));
    }
    for zone in &plan.zones {
        let (middle, light) =
            (zone.area.middle(zone.from.0 + zone.height.0 / 2.), json!({"brightness": zone.darkness.0}));
        m.volume(&format!("zone:{}", zone.name), middle, zone.area.size(zone.height.0), light);
    }
    m.volume("zone:outdoors", ORIGIN, v(300., 300., 300.), json!({"brightness": plan.darkness.0}));
    // Cracks matter only where faces close off what is behind them, and stay where they are.
    let moves = |face: &Face| mesh.nodes[face.node].name.contains(':');
    let seals =
        |face: &&mut Face| face.material.solid && !face.material.finish.cut_out && !moves(face) && face.is_broad();
    weld::weld(&mut Vec::from_iter(mesh.faces.iter_mut().filter(seals)));
    mesh
}

/// The file, and how many triangles are in it.
fn encode(out: &Output, mesh: Mesh) -> io::Result<(Vec<u8>, usize)> {
    let (mut glb, mut materials, mut count) = (Glb::default(), BTreeMap::new(), 0);
    // For each node, and for its solid and its other faces, the triangles of each material.
    let mut groups = vec![[BTreeMap::<usize, Vec<[Vertex; 3]>>::new(), BTreeMap::new()]; mesh.nodes.len()];
    for Face { material, mut corners, node } in mesh.faces {
        if !materials.contains_key(material.name) {
            let paint = (material.paint)();
            let png = out.png(paint.width as usize, paint.height as usize, &paint.indices())?;
            materials.insert(material.name, glb.material(&material.name.to_lowercase(), &png, material.finish));
        }
        corners.iter_mut().for_each(|corner| corner.position = corner.position - mesh.nodes[node].translation);
        let triangles = weld::triangles(corners);
        count += triangles.len();
        groups[node][usize::from(!material.solid)].entry(materials[material.name]).or_default().extend(triangles);
    }
    for (node, group) in mesh.nodes.into_iter().zip(groups) {
        let [solid, trim] = group.map(|parts| {
            let parts: Vec<_> = parts.iter().map(|(&material, triangles)| (material, &triangles[..])).collect();
            parts.iter().any(|part| !part.1.is_empty()).then(|| glb.mesh(&node.name, &parts))
        });
        let parent = glb.node(None, Node { mesh: solid, ..node });
        if trim.is_some() {
            glb.node(Some(parent), Node { mesh: trim, extras: json!({"solid": false}), ..Node::named("trim") });
        }
    }
    let dome = sky::dome(out, &mut glb)?;
    glb.node(None, Node { mesh: Some(dome), extras: json!({"solid": false}), ..Node::named("sky") });
    Ok((glb.finish(), count))
}
