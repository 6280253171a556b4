//! The view in perspective: a street of houses, trees and passers-by, seen by a camera that walks down it.

mod shapes;
pub mod textures;

use crate::FRAMES;
use crate::random::Random;
use rushlight_commands::{Handle, Mesh, Perspective, RenderGroup, Vec3};
use shapes::Part;
use textures::{CLOTHES, FENCE, GROUND, LEAVES, SKY, WALLS};

/// Where the eye is in each frame, and which way it looks.
const WALK: [([f32; 3], [f32; 3]); FRAMES] = [
    ([0.0, 2.0, 0.0], [0.0, -0.1, -1.0]),
    ([1.2, 1.9, -0.7], [-0.2, -0.05, -1.0]),
    ([-0.8, 2.4, -1.4], [0.25, -0.2, -1.0]),
    ([0.3, 2.0, -2.1], [0.08, 0.0, -1.0]),
];
const BLOCKS: usize = 12;
/// A house and the alley after it, in metres.
const BLOCK: f32 = 6.0;
const FIGURES: usize = 15;
const NIGHT: u32 = 0x08_0c20;

pub struct Street {
    /// Solid ones from near to far, then cut-outs: the order that suits any depth buffer.
    parts: Vec<Part>,
}

impl Street {
    pub fn generate() -> Self {
        let (mut random, mut parts) = (Random(6), Vec::new());
        let pick = |among: &[Handle], random: &mut Random| among[random.below(among.len() as u32) as usize];
        for block in 0..BLOCKS {
            let z = 2.0 - block as f32 * BLOCK;
            let ahead = Vec3::Z * -BLOCK;
            parts.push(Part::grid(GROUND[0], Vec3::new(-3.0, 0.0, z), Vec3::X * 6.0, ahead));
            for side in [-1.0, 1.0] {
                parts.push(Part::grid(GROUND[1], Vec3::new(side * 6.0 - 3.0, 0.0, z), Vec3::X * 6.0, ahead));
                let (front, height) = (random.between(4.0, 5.5), random.between(5.5, 9.0));
                let corner = Vec3::new(side * (front + 3.5) - 3.5, 0.0, z);
                parts.push(Part::house(pick(&WALLS, &mut random), corner, Vec3::new(7.0, height, BLOCK - 1.0)));
                match (block + usize::from(side > 0.0)) % 3 {
                    0 => parts.push(Part::tree(LEAVES, Vec3::new(side * 3.2, 0.0, z - 3.0))),
                    1 => parts.push(Part::card(FENCE, Vec3::new(side * 3.5, 0.0, z), ahead * 0.7, Vec3::Y * 1.2)),
                    _ => {}
                }
            }
        }
        let end = Vec3::new(-9.0, 0.0, 2.0 - BLOCKS as f32 * BLOCK);
        parts.push(Part::grid(WALLS[0], end, Vec3::X * 18.0, Vec3::Y * 12.0));
        parts.push(Part::sky(SKY));
        for figure in 0..FIGURES {
            let feet = Vec3::new(random.between(-2.5, 2.5), 0.0, -4.5 - 0.25 * (figure * (figure + 4)) as f32);
            parts.push(Part::figure(pick(&CLOTHES, &mut random), feet));
        }
        parts.sort_by_key(|part| (part.is_cut_out, (part.center().length() * 100.0) as u32));
        Self { parts }
    }

    pub fn push(&self, group: &mut RenderGroup, frame: usize) {
        let (eye, direction) = WALK[frame];
        group.edit_palette(group.default_palette()).dark(NIGHT);
        group.dither(true);
        group.view(Perspective::new(Vec3::from(eye), Vec3::from(direction)));
        for part in &self.parts {
            let mesh = Mesh::new(&part.positions, &part.triangles).uvs(&part.uvs).levels(&part.levels);
            group.mesh(part.texture, mesh, Vec3::ZERO).cut_out(part.is_cut_out).two_sided(part.is_cut_out);
        }
    }
}
