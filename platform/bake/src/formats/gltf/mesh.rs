//! One primitive of a mesh, as triangles in the mesh's own space.

use super::data::{Data, valid};
use super::material::Material;
use super::texture::Textures;
use super::{Part, broken, swatches};
use crate::report::Fault;
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked;
use gltf_json::{Accessor, Index};
use rushlight_api::pack::layout::{Influence, JointRecord};
use rushlight_commands::{Vec2, Vec3};

/// Of four joints each.
const MAX_JOINT_SETS: u32 = 8;

/// A primitive's attributes, which must all be as long as its positions.
struct Attributes<'a> {
    data: &'a Data<'a>,
    primitive: &'a Primitive,
    count: usize,
}

/// `None` if it has no triangles. `weights` are those of its morph targets.
pub fn read(
    data: &Data,
    textures: &mut Textures,
    primitive: &Primitive,
    weights: &[f32],
    joints: &[JointRecord],
) -> Result<Option<Part>, Fault> {
    data.spend(256 + 13 * joints.len() as u64)?;
    let mut attributes = Attributes { data, primitive, count: 0 };
    let Some(positions) = attributes.find(Semantic::Positions) else { return Ok(None) };
    let mut part = Part { own_positions: vectors(&data.finite(positions, 3)?), ..Part::default() };
    attributes.count = part.own_positions.len();
    part.triangles = attributes.triangles()?;
    if part.triangles.is_empty() {
        return Ok(None);
    }
    // Exporters give flattened faces NaN for a normal, which is no reason to refuse a model.
    let normals = attributes.find(Semantic::Normals).map(|index| attributes.checked(data.numbers(index, 3)?, 3));
    part.own_normals = vectors(&normals.transpose()?.unwrap_or_default());
    attributes.morph(&mut part, weights)?;
    part.influences = attributes.influences(joints.len())?;
    if !part.influences.is_empty() {
        part.joints = joints.to_vec();
    }

    let material = Material::read(data, primitive.material)?;
    let mut colors = attributes.colors()?;
    part.uvs = vec![Vec2::ZERO; attributes.count];
    if let Some(map) = material.map() {
        match attributes.read(Semantic::TexCoords(map.set), 2)? {
            Some(uvs) => part.uvs = uvs.as_chunks().0.iter().map(|&uv| map.place(uv)).collect(),
            None => data.warn("a textured mesh has no texture coordinates", "unwrap it"),
        }
    }
    let needs_swatches = material.map().is_none() && colors.iter().any(|&color| color != colors[0]);
    let has_normals = part.own_normals.iter().any(|&normal| normal != Vec3::ZERO)
        && part.own_normals.iter().all(|normal| normal.is_finite());
    if needs_swatches || !has_normals {
        data.spend(part.triangles.len() as u64 * 3 * (8 + (part.influences.len() / attributes.count) as u64))?;
        colors = separate(&colors, &part.triangles, attributes.count);
        unweld(&mut part);
    }
    if !has_normals {
        let face = |&[a, b, c]: &[Vec3; 3]| [(b - a).cross(c - a).normalized(); 3];
        part.own_normals = part.own_positions.as_chunks().0.iter().flat_map(face).collect();
    }
    if needs_swatches {
        swatches::paint(&mut part, &material, &colors, textures)?;
    } else {
        textures.dress(&mut part, &material, &colors)?;
    }
    Ok(Some(Part { material: material.name, properties: material.properties, ..part }))
}

impl Attributes<'_> {
    fn find(&self, semantic: Semantic) -> Option<Index<Accessor>> {
        self.primitive.attributes.get(&Checked::Valid(semantic)).copied()
    }

    fn read(&self, semantic: Semantic, width: usize) -> Result<Option<Vec<f32>>, Fault> {
        self.find(semantic).map(|index| self.checked(self.data.finite(index, width)?, width)).transpose()
    }

    fn checked(&self, numbers: Vec<f32>, width: usize) -> Result<Vec<f32>, Fault> {
        if numbers.len() == self.count * width {
            return Ok(numbers);
        }
        Err(broken(format!("an attribute has {} values for {} vertices", numbers.len() / width, self.count)))
    }

    fn triangles(&self) -> Result<Vec<[u32; 3]>, Fault> {
        let indices: Vec<u32> = match self.primitive.indices {
            Some(index) => self.data.finite(index, 1)?.into_iter().map(|index| index as u32).collect(),
            None => (0..self.count as u32).collect(),
        };
        if let Some(index) = indices.iter().find(|&&index| index as usize >= self.count) {
            return Err(broken(format!("it refers to vertex {index}, and has only {}", self.count)));
        }
        let runs = indices.windows(3);
        let mut triangles: Vec<[u32; 3]> = match valid(&self.primitive.mode, "primitive mode")? {
            Mode::Triangles => indices.as_chunks().0.to_vec(),
            Mode::TriangleStrip => {
                runs.enumerate().map(|(at, run)| [run[0], run[1 + at % 2], run[2 - at % 2]]).collect()
            }
            Mode::TriangleFan => runs.map(|run| [run[1], run[2], indices[0]]).collect(),
            _ => {
                self.data.warn("its points and lines were left out", "model them as triangles");
                Vec::new()
            }
        };
        triangles.retain(|&[a, b, c]| a != b && b != c && c != a);
        Ok(triangles)
    }

    fn morph(&self, part: &mut Part, weights: &[f32]) -> Result<(), Fault> {
        let targets = self.primitive.targets.as_deref().unwrap_or_default();
        if !targets.is_empty() {
            self.data.warn("its morph targets stay at their default weights", "animate it with bones");
        }
        for (target, &weight) in targets.iter().zip(weights).filter(|&(_, &weight)| weight != 0.0) {
            for (moved, by) in [(&mut part.own_positions, target.positions), (&mut part.own_normals, target.normals)] {
                let Some(by) = by else { continue };
                let offsets = vectors(&self.checked(self.data.finite(by, 3)?, 3)?);
                moved.iter_mut().zip(offsets).for_each(|(vector, offset)| *vector += offset * weight);
            }
        }
        Ok(())
    }

    /// In linear light, or none.
    fn colors(&self) -> Result<Vec<[f32; 4]>, Fault> {
        let Some(index) = self.find(Semantic::Colors(0)) else { return Ok(Vec::new()) };
        let width = self.data.width(index)?.clamp(3, 4);
        let color = |given: &[f32]| [0, 1, 2, 3].map(|at| given.get(at).map_or(1.0, |level| level.clamp(0.0, 1.0)));
        Ok(self.read(Semantic::Colors(0), width)?.unwrap_or_default().chunks_exact(width).map(color).collect())
    }

    /// As many for each vertex as the busiest needs, strongest first and summing to 1.
    fn influences(&self, joints: usize) -> Result<Vec<Influence>, Fault> {
        let mut sets = Vec::new();
        for set in (0..MAX_JOINT_SETS).filter(|_| joints > 0) {
            sets.extend(self.read(Semantic::Joints(set), 4)?.zip(self.read(Semantic::Weights(set), 4)?));
        }
        let (each, mut needed) = (4 * sets.len(), 1);
        let mut all = vec![Influence::default(); self.count * each];
        for (vertex, own) in all.chunks_exact_mut(each.max(1)).enumerate() {
            let given = sets.iter().flat_map(|(joints, weights)| {
                joints[4 * vertex..][..4].iter().zip(&weights[4 * vertex..]).filter(|&(_, &weight)| weight > 0.0)
            });
            let total: f32 = given.clone().map(|(_, weight)| weight).sum();
            // With no weight at all, a vertex would collapse to the origin.
            own[0].weight = 1.0;
            for (at, (&joint, weight)) in given.enumerate() {
                if joint as usize >= joints {
                    return Err(broken(format!("a vertex follows joint {joint}, and its skin has only {joints}")));
                }
                (own[at], needed) = (Influence { joint: joint as u32, weight: weight / total }, needed.max(at + 1));
            }
            own.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        }
        Ok(all.chunks_exact(each.max(1)).flat_map(|own| &own[..needed]).copied().collect())
    }
}

fn vectors(numbers: &[f32]) -> Vec<Vec3> {
    bytemuck::cast_slice(numbers).to_vec()
}

/// Gives each triangle vertices of its own.
fn unweld(part: &mut Part) {
    let (triangles, count) = (&part.triangles, part.own_positions.len());
    part.own_positions = separate(&part.own_positions, triangles, count);
    part.own_normals = separate(&part.own_normals, triangles, count);
    part.uvs = separate(&part.uvs, triangles, count);
    part.influences = separate(&part.influences, triangles, count);
    part.triangles = (0..triangles.len() as u32).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]).collect();
}

/// The values of each corner in turn, where each of `count` vertices has the same number of `values`.
fn separate<T: Copy>(values: &[T], triangles: &[[u32; 3]], count: usize) -> Vec<T> {
    let each = values.len() / count;
    triangles.as_flattened().iter().flat_map(|&vertex| &values[vertex as usize * each..][..each]).copied().collect()
}
