//! Renders a model's clips into a sprite of eight directions, as games of the 1990s made their characters.
//!
//! The game's rasterizer is no use here: it draws palette indices, and smooth edges need true colour.

use super::Records;
use crate::assemble::Text;
use crate::formats::gltf::{Scene, Texels};
use crate::formats::settings::ModelSettings;
use crate::formats::sprite::{Animation, Frame, Order, Sprite, check_size};
use crate::report::Fault;
use rushlight_api::pack::layout::Tables;
use rushlight_api::pack::{Model, ModelPart, Pose};
use rushlight_commands::{Quat, Vec2, Vec3};
use std::f32::consts::TAU;

const DIRECTIONS: u32 = 8;
/// In all frames together.
const MAX_TRIANGLES: u64 = 1 << 28;
/// Samples along each side of a pixel.
const FINE: usize = 2;
/// From the upper left, and in front.
const LAMP: Vec3 = Vec3::new(-0.48, 0.64, 0.6);
const AMBIENT: f32 = 0.45;

/// A visible part, and the mip levels of its texture.
type Surface<'a> = (ModelPart<'a>, &'a [Texels]);
/// A frame's pose, and its milliseconds.
type Step = (Pose, u32);

pub fn render(scene: &Scene, settings: &ModelSettings) -> Result<Sprite, Fault> {
    // Posing is the game's own, which reads a pack.
    let (mut records, mut text) = (Records::default(), Text::default());
    records.add("", 0, scene, &mut text);
    let mut tables = Tables { models: records.tables(), properties: &records.properties, ..Tables::default() };
    tables.art.text = &text.bytes;
    let pack = tables.to_pack();
    let assets = pack.assets();
    let model = assets.model("").filter(|model| model.bounds().1.y > model.bounds().0.y);
    let model = model.ok_or_else(|| Fault::new("it has no height to make a sprite of", "remove `sprite_height`"))?;

    let levels = |texture: &Sprite| texture.frames.iter().map(|level| Texels::of(&level.picture)).collect();
    let textures = scene.textures.iter().map(levels).collect::<Result<Vec<Vec<Texels>>, Fault>>()?;
    let sources = scene.nodes.iter().flat_map(|node| &node.parts);
    let parts = model.parts().zip(sources.map(|part| textures[part.texture].as_slice()));
    let surfaces: Vec<Surface> = parts.filter(|(part, _)| part.node().is_visible()).collect();
    let (poses, animations) = poses(model, settings)?;
    let triangles: u64 = surfaces.iter().map(|(part, _)| part.triangles().len() as u64).sum();
    if triangles * poses.len() as u64 * u64::from(DIRECTIONS) > MAX_TRIANGLES {
        let cause = format!("the frames of its sprite would hold more than {MAX_TRIANGLES} triangles");
        return Err(Fault::new(cause, "lower `sprite_rate`, name fewer `clips`, or simplify it"));
    }
    let (least, most) = model.bounds();
    let scale = settings.sprite_height.unwrap_or(1) as f32 / (most.y - least.y);
    let pitch = Quat::from_axis_angle(Vec3::X, (settings.sprite_pitch as f32).to_radians());

    let mut frames = Vec::new();
    for direction in 0..DIRECTIONS {
        // Direction 0 faces the viewer, and the others follow clockwise.
        let turn = pitch * Quat::from_yaw(-TAU * direction as f32 / DIRECTIONS as f32);
        for (pose, duration_ms) in &poses {
            let (posed, mut shapes) = (pose.resolve(model), vec![(Vec::new(), Vec::new()); surfaces.len()]);
            for ((part, _), (positions, normals)) in surfaces.iter().zip(&mut shapes) {
                posed.deform(*part, positions, normals);
                positions.iter_mut().for_each(|at| *at = turn * *at * Vec3::new(scale, -scale, scale));
                normals.iter_mut().for_each(|normal| *normal = turn * *normal);
            }
            let mut canvas = Canvas::around(&shapes, DIRECTIONS * poses.len() as u32)?;
            surfaces.iter().zip(&shapes).for_each(|(&surface, shape)| canvas.draw(surface, &shape.0, &shape.1));
            frames.push(canvas.into_frame(*duration_ms));
        }
    }
    Sprite::new(frames, DIRECTIONS, animations)
}

/// The pose and duration of each frame, for the clips that the settings name, or else all.
fn poses(model: Model, settings: &ModelSettings) -> Result<(Vec<Step>, Vec<Animation>), Fault> {
    const MAX_POSES: usize = 1024;
    let (mut poses, mut animations) = (Vec::new(), Vec::new());
    for clip in
        model.clips().filter(|clip| settings.clips.is_empty() || settings.clips.iter().any(|c| c == clip.name()))
    {
        let count = ((clip.duration() * settings.sprite_rate as f32).round() as usize).max(1);
        if count > MAX_POSES - poses.len() {
            let cause = format!("its sprite would have more than {MAX_POSES} frames in each direction");
            return Err(Fault::new(cause, "lower `sprite_rate`, or name fewer `clips`"));
        }
        let (first, step) = (poses.len() as u32, clip.duration() / count as f32);
        poses.extend((0..count).map(|at| (Pose::at(clip, at as f32 * step), (step * 1000.0).round() as u32)));
        let (name, last) = (clip.name().to_owned(), poses.len() as u32 - 1);
        animations.push(Animation { name, first, last, order: Order::Forward, repeat: 0 });
    }
    if poses.is_empty() {
        poses.push((Pose::rest(model), 0));
    }
    Ok((poses, animations))
}

/// The samples of one frame.
struct Canvas {
    /// In pixels from the model's origin.
    corner: [i32; 2],
    texels: Texels,
    depths: Vec<f32>,
}

impl Canvas {
    /// Refuses a size of which `frames` would be too many.
    fn around(shapes: &[(Vec<Vec3>, Vec<Vec3>)], frames: u32) -> Result<Self, Fault> {
        let [least, most] = crate::formats::gltf::bounds(shapes.iter().flat_map(|shape| &shape.0)).unwrap_or_default();
        let corner = [least.x.floor(), least.y.floor()];
        let size = [most.x - corner[0], most.y - corner[1]].map(|side| (side as u32).saturating_add(1));
        check_size(size[0], size[1], frames).map_err(|fault| fault.within("its sprite"))?;
        let texels = Texels::filled(size.map(|side| side as usize * FINE), 0);
        Ok(Self { corner: corner.map(|at| at as i32), depths: vec![f32::MIN; texels.colors.len()], texels })
    }

    fn draw(&mut self, (part, levels): Surface, positions: &[Vec3], normals: &[Vec3]) {
        let corner = Vec2::new(self.corner[0] as f32, self.corner[1] as f32);
        let ([width, height], uvs, shades) = (self.texels.size, part.uvs(), part.shades());
        for triangle in part.triangles() {
            let vertices = triangle.map(|vertex| vertex as usize);
            let [a, b, c] = vertices.map(|at| (Vec2::new(positions[at].x, positions[at].y) - corner) * FINE as f32);
            // With y down, the front runs the other way round.
            let area = (b - a).cross(c - a);
            if area == 0.0 || (area > 0.0 && !part.is_two_sided()) {
                continue;
            }
            let texture = level(levels, vertices.map(|at| uvs[at]), area);
            let lights = vertices.map(|at| {
                let lit = AMBIENT + 0.65 * (normals[at].dot(LAMP) * -area.signum()).max(0.0);
                let painted = shades.get(at).map_or(1.0, |&shade| f32::from(shade) / 255.0);
                painted * if part.is_unlit() { 1.0 } else { lit }
            });
            let span =
                |[a, b, c]: [f32; 3], side| a.min(b).min(c) as usize..(a.max(b).max(c).ceil() as usize).min(side);
            for y in span([a.y, b.y, c.y], height) {
                for x in span([a.x, b.x, c.x], width) {
                    let (at, sample) = (Vec2::new(x as f32 + 0.5, y as f32 + 0.5), y * width + x);
                    let shares =
                        [(b - at).cross(c - at) / area, (c - at).cross(a - at) / area, (a - at).cross(b - at) / area];
                    if shares[0] < 0.0 || shares[1] < 0.0 || shares[2] < 0.0 {
                        continue;
                    }
                    let mix = |values: [f32; 3]| values[0] * shares[0] + values[1] * shares[1] + values[2] * shares[2];
                    let depth = mix(vertices.map(|at| positions[at].z));
                    let color = texel(texture, [mix(vertices.map(|at| uvs[at].x)), mix(vertices.map(|at| uvs[at].y))]);
                    if depth > self.depths[sample] && color >> 24 != 0 {
                        let [_, r, g, b] = color.to_be_bytes().map(|level| (f32::from(level) * mix(lights)) as u8);
                        (self.depths[sample], self.texels.colors[sample]) = (depth, u32::from_be_bytes([255, r, g, b]));
                    }
                }
            }
        }
    }

    fn into_frame(self, duration_ms: u32) -> Frame {
        let mut texels = self.texels.resized(self.texels.size.map(|side| side / FINE));
        texels.colors.iter_mut().for_each(|color| *color = if *color >> 24 >= 128 { *color | 0xff00_0000 } else { 0 });
        Frame { picture: texels.into(), offset: self.corner, duration_ms }
    }
}

/// The mip level with about one texel to a sample, for a triangle whose `area` in samples is given doubled. A finer one
/// would sparkle from frame to frame.
fn level(levels: &[Texels], [a, b, c]: [Vec2; 3], area: f32) -> &Texels {
    let texels = (b - a).cross(c - a).abs() * levels[0].colors.len() as f32;
    // However small the triangle, a texel that is larger than its whole patch would mix in its neighbours' colours.
    let each = (texels / area.abs().max(1.0)).round() as u32;
    &levels[(each.max(1).ilog2() as usize / 2).min(levels.len() - 1)]
}

fn texel(texture: &Texels, uv: [f32; 2]) -> u32 {
    let [x, y] = [0, 1].map(|axis| (uv[axis] * texture.size[axis] as f32).floor() as i64 as usize % texture.size[axis]);
    texture.colors[y * texture.size[0] + x]
}
