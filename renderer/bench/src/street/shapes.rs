//! The street's meshes, with lamplight at their vertices.

use libm::{sincosf, sinf};
use rushlight_commands::{Handle, Vec2, Vec3};
use std::f32::consts::{PI, TAU};

/// Walls and floors are cut into cells of about this many metres, so that light can vary over them.
const CELL: f32 = 1.5;
/// The metres after which a wall's or a floor's texture repeats.
const TILE: f32 = 3.0;
const LAMP_SPACING: f32 = 12.0;

/// One mesh, in the world.
pub struct Part {
    pub texture: Handle,
    pub is_cut_out: bool,
    pub positions: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    pub levels: Vec<f32>,
    pub triangles: Vec<[u32; 3]>,
}

impl Part {
    fn new(texture: Handle, is_cut_out: bool) -> Self {
        Self { texture, is_cut_out, positions: vec![], uvs: vec![], levels: vec![], triangles: vec![] }
    }

    /// A flat rectangle, from whose front `across` runs right and `up` runs up.
    pub fn grid(texture: Handle, corner: Vec3, across: Vec3, up: Vec3) -> Self {
        let mut part = Self::new(texture, false);
        part.add_grid(corner, across, up);
        part
    }

    /// Four walls, from the ground at the left of the one that faces +z.
    pub fn house(texture: Handle, mut corner: Vec3, size: Vec3) -> Self {
        let mut part = Self::new(texture, false);
        for across in [Vec3::X * size.x, Vec3::Z * -size.z, Vec3::X * -size.x, Vec3::Z * size.z] {
            part.add_grid(corner, across, Vec3::Y * size.y);
            corner += across;
        }
        part
    }

    /// A band around the far end, behind all that is above the horizon.
    pub fn sky(texture: Handle) -> Self {
        let mut part = Self::new(texture, false);
        part.add([16, 4], |s, t| {
            let (sin, cos) = sincosf((s - 0.5) * PI);
            (Vec3::new(sin, 0.8 * t - 0.1, -cos) * 150.0, Vec2::new(8.0 * s, -2.0 * t))
        });
        part
    }

    /// A cut-out that repeats along `across`.
    pub fn card(texture: Handle, corner: Vec3, across: Vec3, up: Vec3) -> Self {
        let mut part = Self::new(texture, true);
        part.add([3, 1], |s, t| (corner + across * s + up * t, Vec2::new(3.0 * s, 1.0 - t)));
        part
    }

    /// Three crossed cut-outs.
    pub fn tree(texture: Handle, foot: Vec3) -> Self {
        let mut part = Self::new(texture, true);
        for turn in 0..3 {
            let (sin, cos) = sincosf(turn as f32 * PI / 3.0);
            let across = Vec3::new(cos, 0.0, sin) * 2.6;
            part.add([1, 2], |s, t| (foot + across * (s - 0.5) + Vec3::Y * (4.5 * t), Vec2::new(s, 1.0 - t)));
        }
        part
    }

    /// A head, a body and four limbs, in 360 triangles.
    pub fn figure(texture: Handle, feet: Vec3) -> Self {
        let mut part = Self::new(texture, false);
        // Each is a spindle: how far to the side, its bottom, its length, and its radius.
        let limbs = [-1.0, 1.0].map(|side| [[side * 0.11, 0.0, 0.95, 0.11], [side * 0.3, 0.75, 0.7, 0.07]]);
        for &[x, bottom, length, radius] in
            [[0.0, 1.45, 0.28, 0.13], [0.0, 0.7, 0.8, 0.26]].iter().chain(limbs.as_flattened())
        {
            part.add([6, 5], |s, t| {
                let ((sin, cos), radius) = (sincosf(s * TAU), radius * sinf(0.2 + t * (PI - 0.4)).sqrt());
                let height = bottom + t * length;
                (feet + Vec3::new(x + radius * sin, height, radius * cos), Vec2::new(s, 1.0 - height / 1.75))
            });
        }
        part
    }

    pub fn center(&self) -> Vec3 {
        self.positions.iter().fold(Vec3::ZERO, |sum, &position| sum + position) * (1.0 / self.positions.len() as f32)
    }

    fn add_grid(&mut self, corner: Vec3, across: Vec3, up: Vec3) {
        let [width, height] = [across.length(), up.length()];
        self.add([width, height].map(|side| (side / CELL).round() as u32), |s, t| {
            (corner + across * s + up * t, Vec2::new(s * width / TILE, -t * height / TILE))
        });
    }

    /// Adds a sheet of cells. `vertex` is given how far across and up it is, from 0 to 1.
    fn add(&mut self, [columns, rows]: [u32; 2], vertex: impl Fn(f32, f32) -> (Vec3, Vec2)) {
        for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column))) {
            let (position, uv) = vertex(column as f32 / columns as f32, row as f32 / rows as f32);
            if row < rows && column < columns {
                let here = self.positions.len() as u32;
                let above = here + columns + 1;
                self.triangles.extend([[here, here + 1, above + 1], [here, above + 1, above]]);
            }
            let lamp = Vec3::new(0.0, 3.0, ((position.z + 6.0) / LAMP_SPACING).round() * LAMP_SPACING - 6.0);
            self.levels.push((40.0 - 2.8 * position.distance(lamp) + 0.15 * position.z).clamp(4.0, 31.0));
            self.positions.push(position);
            self.uvs.push(uv);
        }
    }
}
