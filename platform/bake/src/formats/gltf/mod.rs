//! Models in glTF 2.0, as `.gltf` or `.glb`.
//!
//! A file is first parsed alone, into a [`Document`]. Once the files that it names are found, [`build`] makes a
//! [`Scene`] of it. The `gltf` crate's plain records are used rather than its readers, which trust a file's numbers
//! and panic on bad ones.

mod clips;
mod data;
mod document;
mod extras;
mod material;
mod mesh;
mod nodes;
mod swatches;
mod texels;
mod texture;

pub use document::{Document, Link, decode, recognize};
pub use texels::Texels;

use super::Decoded;
use super::properties::Properties;
use super::sprite::{Picture, Sprite};
use crate::report::Fault;
use rushlight_api::pack::layout::{Influence, JointRecord, NodeRecord};
use rushlight_commands::{Vec2, Vec3};
use std::collections::BTreeMap;

/// The remedy for a file that breaks the specification.
const REEXPORT: &str = "export it again";

/// A file that a model names.
#[derive(Clone, Copy)]
pub enum Attachment<'a> {
    Bytes(&'a [u8]),
    Picture(&'a Picture),
}

/// A model with nothing left to look up.
#[derive(Default)]
pub struct Scene {
    /// Each after its parent.
    pub nodes: Vec<Node>,
    pub clips: Vec<Clip>,
    /// The frames of each are its mip levels.
    pub textures: Vec<Sprite>,
    pub properties: Properties,
}

pub struct Node {
    pub name: String,
    pub label: String,
    pub properties: Properties,
    pub parts: Vec<Part>,
    /// Complete but for its text and spans.
    pub record: NodeRecord,
}

/// See [`PartRecord`](rushlight_api::pack::layout::PartRecord).
#[derive(Clone, Default)]
pub struct Part {
    pub material: String,
    pub properties: Properties,
    pub texture: usize,
    pub flags: u32,
    pub opacity: f32,
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub own_positions: Vec<Vec3>,
    pub own_normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    pub shades: Vec<u8>,
    pub triangles: Vec<[u32; 3]>,
    pub joints: Vec<JointRecord>,
    pub influences: Vec<Influence>,
}

pub struct Clip {
    pub name: String,
    pub properties: Properties,
    pub tracks: Vec<Track>,
    pub duration: f32,
}

/// See [`TrackRecord`](rushlight_api::pack::layout::TrackRecord).
pub struct Track {
    pub node: u32,
    pub target: u16,
    pub curve: u16,
    pub times: Vec<f32>,
    pub keys: Vec<[f32; 4]>,
}

/// Makes the scene of `document`, given the `files` that it [needs](Document::links), by their references. No texture's
/// side will be over `texture_size`.
pub fn build(
    document: &Document,
    files: &BTreeMap<&str, Attachment>,
    texture_size: u32,
) -> Result<Decoded<Scene>, Fault> {
    let data = data::Data::new(document, files)?;
    let tree = nodes::Tree::new(&data)?;
    let clips = clips::read(&data, &tree)?;
    let mut textures = texture::Textures::new(&data, texture_size);
    let nodes = tree.read(&data, &mut textures, !clips.is_empty())?;
    let properties = extras::read(tree.scene.map(|scene| &scene.extras));
    let scene = Scene { nodes, clips, textures: textures.finish(), properties };
    Ok(Decoded { value: scene, warnings: data.into_warnings() })
}

/// The least and the greatest corner of the box around `points`, if there are any.
pub fn bounds<'a>(points: impl IntoIterator<Item = &'a Vec3>) -> Option<[Vec3; 2]> {
    let mut points = points.into_iter();
    let first = *points.next()?;
    Some(points.fold([first; 2], |[least, most], &point| [least.min(point), most.max(point)]))
}

fn broken(cause: String) -> Fault {
    Fault::new(cause, REEXPORT)
}

/// Follows an index into the file's list of `what`.
fn item<'a, T>(list: &'a [T], index: usize, what: &str) -> Result<&'a T, Fault> {
    list.get(index).ok_or_else(|| broken(format!("it refers to {what} {index}, which it does not have")))
}
