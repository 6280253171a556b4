//! The town's characters, as skinned GLB files with their clips, and the lantern that they carry.

mod body;
mod courier;
mod knight;
mod lantern;
mod loft;
mod rig;

use crate::glb::{self, Finish, Glb, Node, Track, Vertex};
use crate::math::{ORIGIN, V3};
use crate::output::Output;
use loft::{Loft, X, Y, Z};
use rig::{CLIPS, Clip, HEAD, HIPS, JOINTS};
use serde_json::json;
use std::collections::BTreeMap;
use std::io;

/// Keys in each clip. A running foot is down for seven of them.
const KEYS: u8 = 24;

/// How a figure differs from the one that the skeleton and the costumes are measured on.
#[derive(Clone, Copy)]
struct Build {
    scale: f32,
    /// Of the head, beside the rest. A large one reads as young, and keeps a small face legible.
    head: f32,
}

const FULL_SIZE: Build = Build { scale: 1., head: 1. };

pub fn write(out: &Output) -> io::Result<()> {
    figure(out, "knight", &knight::lofts(), Build { scale: 0.98, head: 1.06 })?;
    figure(out, "courier", &courier::lofts(), Build { scale: 0.82, head: 1.2 })?;
    let mut glb = Glb::default();
    let mesh = mesh(out, &mut glb, "lantern", &lantern::lofts(), None)?;
    glb.node(None, Node { mesh: Some(mesh), ..Node::named("lantern") });
    out.file("figures/lantern.glb", glb.finish())
}

fn figure(out: &Output, name: &str, lofts: &[Loft], build: Build) -> io::Result<()> {
    let (mut glb, mut joints) = (Glb::default(), Vec::new());
    for (name, parent, place) in JOINTS {
        let translation = (place - parent.map_or(ORIGIN, |parent| JOINTS[parent].2)) * build.scale;
        joints.push(glb.node(parent.map(|parent| joints[parent]), Node { translation, ..Node::named(name) }));
    }
    let (mesh, skin) = (mesh(out, &mut glb, name, lofts, Some(build))?, glb.skin(&joints));
    glb.node(None, Node { mesh: Some(mesh), skin: Some(skin), ..Node::named(name) });
    for clip in CLIPS {
        let stride = clip.stride * build.scale;
        let extras = json!({ "stride": stride, "speed": stride / clip.seconds });
        glb.clip(clip.name, &tracks(&clip, &joints, build.scale), extras);
    }
    // The town has a capsule to stand in for a figure that is broken.
    out.file(&format!("figures/{name}.toml"), "version = 1\noptional = true\n")?;
    out.file(&format!("figures/{name}.glb"), glb.finish())
}

/// A mesh with a `build` is skinned.
fn mesh(out: &Output, glb: &mut Glb, name: &str, lofts: &[Loft], build: Option<Build>) -> io::Result<usize> {
    let mut parts = BTreeMap::<&str, Vec<[Vertex; 3]>>::new();
    for loft in lofts {
        let vertices: Vec<_> = loft.vertices().iter().map(|vertex| bind(vertex, build)).collect();
        let triangles = loft.triangles().into_iter().map(|corners| corners.map(|at| vertices[at as usize]));
        parts.entry(loft.name).or_default().extend(triangles);
    }
    let mut painted = Vec::new();
    for (name, triangles) in &parts {
        let loft = lofts.iter().find(|loft| loft.name == *name).expect("each part comes from a loft");
        let [width, height] = loft.texels;
        let texel = |(x, y)| out.palette.dither(loft.texel(x, y), x as i32, y as i32);
        let indices: Vec<u8> = (0..width * height).map(|at| texel((at % width, at / width))).collect();
        let finish = Finish { two_sided: loft.arc < 1., ..Finish::default() };
        painted.push((glb.material(name, &out.png(width as _, height as _, &indices)?, finish), triangles.as_slice()));
    }
    Ok(glb.mesh(name, &painted))
}

fn bind(vertex: &loft::Vertex, build: Option<Build>) -> Vertex {
    let (Build { scale, head }, neck) = (build.unwrap_or(FULL_SIZE), JOINTS[HEAD].2);
    let size = if vertex.joints == [HEAD; 2] { head } else { 1. };
    let plain = Vertex::new((neck + (vertex.position - neck) * size) * scale, vertex.normal, vertex.uv);
    match vertex.joints.map(|joint| joint as u8) {
        _ if build.is_none() => plain,
        [one, other] if one == other => plain.on(one),
        [one, other] => Vertex { joints: [one, other, 0, 0], weights: [0.5, 0.5, 0., 0.], ..plain },
    }
}

fn tracks(clip: &Clip, joints: &[usize], scale: f32) -> Vec<Track> {
    let times = (0..=KEYS).map(|key| f32::from(key) / f32::from(KEYS));
    let poses: Vec<_> = times.map(|time| (time * clip.seconds, (clip.pose)(time))).collect();
    let rotation = |V3 { x, y, z }| glb::product(glb::turn(Y, y), glb::product(glb::turn(X, x), glb::turn(Z, z)));
    let turns = |(joint, &node): (usize, &usize)| {
        Track::Rotation(node, poses.iter().map(|(time, pose)| (*time, rotation(pose.angles[joint]))).collect())
    };
    let hips = poses.iter().map(|(time, pose)| (*time, (JOINTS[HIPS].2 + pose.shift) * scale)).collect();
    joints.iter().enumerate().map(turns).chain([Track::Translation(joints[HIPS], hips)]).collect()
}
