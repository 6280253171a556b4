//! Vertex colours, which the rasterizer does not have, painted into a texture.

use super::Part;
use super::material::Material;
use super::texels::Texels;
use super::texture::Textures;
use crate::gamma::srgb;
use crate::report::Fault;
use rushlight_commands::Vec2;
use std::collections::BTreeMap;

/// The side of the square that holds one triangle's gradient, where there is room.
const MAX_CELL: usize = 64;
/// Room for one texel of each colour that has 5 bits a channel and 3 of alpha.
const LEAST_ROOM: usize = 512;

/// Gives each different triangle of `part` a cell of a new texture. `colors` has three for each triangle.
pub fn paint(part: &mut Part, material: &Material, colors: &[[f32; 4]], textures: &mut Textures) -> Result<(), Fault> {
    let room = textures.max_side.max(LEAST_ROOM);
    let mut triangles: Vec<[[f32; 4]; 3]> = colors.as_chunks().0.to_vec();
    let (mut cells, mut places) = number(&triangles);
    if cells.len() > room * room / 4 {
        // So many triangles are each too small to show a gradient.
        for corners in &mut triangles {
            let mean = [0, 1, 2, 3].map(|at| corners.iter().map(|color| color[at]).sum::<f32>() / 3.0);
            let square = |root: f32| root * root;
            let coarse = |level: f32, steps: f32| square((level.sqrt() * steps).round() / steps);
            *corners = [[coarse(mean[0], 31.0), coarse(mean[1], 31.0), coarse(mean[2], 31.0), coarse(mean[3], 7.0)]; 3];
        }
        (cells, places) = number(&triangles);
    }
    let across = ((cells.len() - 1).isqrt() + 1).next_power_of_two();
    let is_flat = cells.iter().all(|[a, b, c]| a == b && b == c);
    let cell = if is_flat { 1 } else { (room / 4 / across).clamp(2, MAX_CELL) };
    let side = across * cell;

    // Spare cells repeat the others, so that they tint no mip level.
    let texel = |at: usize| {
        let (x, y) = (at % side, at / side);
        let [a, b, c] = cells[(y / cell * across + x / cell) % cells.len()];
        let [right, down] = [x, y].map(|at| (at % cell) as f32 / (cell - 1).max(1) as f32);
        let total = (right + down).max(1.0);
        let mix = |at: usize| a[at] + ((b[at] - a[at]) * right + (c[at] - a[at]) * down) / total;
        u32::from_be_bytes([(mix(3) * 255.0 + 0.5) as u8, srgb(mix(0)), srgb(mix(1)), srgb(mix(2))])
    };
    let mut texels = Texels { size: [side; 2], colors: (0..side * side).map(texel).collect() };
    texels.tint(material.color);
    texels.add_glow(material.glow, None);
    textures.add(texels, material, None)?.apply(part);

    let corners = |place: usize| {
        let at = |x: usize, y: usize| Vec2::new(x as f32 + 0.5, y as f32 + 0.5) / side as f32;
        let (left, top) = (place % across * cell, place / across * cell);
        [at(left, top), at(left + cell - 1, top), at(left, top + cell - 1)]
    };
    part.uvs = places.into_iter().flat_map(corners).collect();
    Ok(())
}

/// The different triangles, and the place of each of `triangles` among them.
fn number(triangles: &[[[f32; 4]; 3]]) -> (Vec<[[f32; 4]; 3]>, Vec<usize>) {
    let (mut cells, mut known) = (Vec::new(), BTreeMap::<[u32; 12], usize>::new());
    let place = |&corners: &[[f32; 4]; 3]| {
        *known.entry(bytemuck::cast(corners)).or_insert_with(|| {
            cells.push(corners);
            cells.len() - 1
        })
    };
    let places = triangles.iter().map(place).collect();
    (cells, places)
}
