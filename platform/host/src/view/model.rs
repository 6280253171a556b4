//! A model on a turntable, under one lamp.

use super::clips::Clip;
use super::subject::Pose;
use crate::terminal::count;
use rushlight_api::pack::{self, Model, ModelPart, Posed};
use rushlight_commands::raw::{FULL_LIGHT, Sheet};
use rushlight_commands::{Light, Mesh, Perspective, Rect, RenderGroup, Transform, Vec3};
use serde_json::{Value, json};
use std::f32::consts::TAU;

pub(super) const CANVAS: Rect = Rect { x: -256.0, y: -256.0, width: 512.0, height: 512.0 };
const DIRECTIONS: u32 = 8;
/// The frames that `--out` writes of each clip, and the most clips that it does so for.
const SAMPLES: u32 = 8;
const MAX_CLIPS: usize = 64;
const FRAME_MILLISECONDS: u32 = 33;
/// A longer clip gets longer frames.
const MAX_FRAMES: u32 = 10_000;
const FIELD_OF_VIEW: f32 = 0.5;
/// Enough to hold the unit sphere in that field.
const DISTANCE: f32 = 4.1;
const PITCH: f32 = 0.35;

pub(super) struct Turntable {
    /// The model's own, and then its rest pose.
    pub clips: Vec<Clip>,
    /// Shrinks all of its poses into the unit sphere, so that any size of model suits one camera.
    fit: Transform,
}

impl Turntable {
    pub(super) fn new(model: Model) -> Self {
        let entry = |name: &str, seconds: f32| {
            let length = (seconds * 1000.0) as u32;
            let frames = (length / FRAME_MILLISECONDS).clamp(1, MAX_FRAMES);
            Clip {
                name: name.into(),
                detail: if length > 0 { format!("{seconds:.2} s") } else { String::new() },
                sheet: Sheet { frames, directions: DIRECTIONS, ..Sheet::default() },
                canvas: CANVAS,
                steps: (0..frames).map(|frame| (frame, (length / frames).max(1))).collect(),
            }
        };
        let clips = model.clips().map(|clip| entry(clip.name(), clip.duration())).chain([entry("At rest", 0.0)]);

        let (mut least, mut most) = model.bounds();
        let (mut positions, mut normals) = (Vec::new(), Vec::new());
        for (clip, share) in samples(model) {
            let posed = posed(model, clip, share);
            for part in visible(model) {
                posed.deform(part, &mut positions, &mut normals);
                positions.iter().for_each(|&at| (least, most) = (least.min(at), most.max(at)));
            }
        }
        let scale = 2.0 / least.distance(most).max(1e-9);
        Self { clips: clips.collect(), fit: Transform::at(least.lerp(most, 0.5) * -scale).scaled(scale) }
    }

    /// At rest from each side, and then each clip from the front and a little to one side.
    pub(super) fn poses(model: Model) -> Vec<Pose> {
        let around = (0..DIRECTIONS).map(|direction| Pose::Model { clip: usize::MAX, direction, share: 0.0 });
        around.chain(samples(model).map(|(clip, share)| Pose::Model { clip, direction: 1, share })).collect()
    }

    pub(super) fn draw(&self, group: &mut RenderGroup, model: Model, clip: usize, direction: u32, share: f32) {
        // The model turns clockwise, as a sprite's directions do.
        let yaw = TAU * direction as f32 / DIRECTIONS as f32;
        let (eye, lamp) = (Vec3::from_yaw_pitch(yaw, PITCH) * DISTANCE, Vec3::from_yaw_pitch(yaw - 0.6, 0.8));
        group.view(Perspective::look_at(eye, Vec3::ZERO).fov(FIELD_OF_VIEW).near(2.0).area(CANVAS));
        let (posed, mut positions, mut normals) = (posed(model, clip, share), Vec::new(), Vec::new());
        for part in visible(model) {
            posed.deform(part, &mut positions, &mut normals);
            let level = |(at, normal): (usize, &Vec3)| {
                let facing = if part.is_two_sided() && normal.dot(eye) < 0.0 { -*normal } else { *normal };
                let shade = part.shades().get(at).map_or(1.0, |&shade| f32::from(shade) / 255.0);
                f32::from(FULL_LIGHT) * shade * (0.65 + 0.4 * facing.dot(lamp)).clamp(0.45, 1.0)
            };
            let levels: Vec<f32> = normals.iter().enumerate().map(level).collect();
            let mesh = Mesh::new(&positions, part.triangles()).uvs(part.uvs()).levels(&levels);
            let mut draw = group.mesh(part.texture(), mesh, self.fit);
            draw.two_sided(part.is_two_sided()).cut_out(part.is_cut_out()).opacity(part.opacity());
            if part.is_unlit() {
                draw.light(Light::Unlit);
            }
        }
    }
}

pub(super) fn facts(model: Model) -> Vec<(&'static str, String)> {
    let Vec3 { x, y, z } = model.bounds().1 - model.bounds().0;
    vec![
        ("Size", format!("{x:.2} x {y:.2} x {z:.2} m")),
        ("Triangles", triangles(model).to_string()),
        ("Made of", format!("{}, {}", count(model.nodes().len(), "node"), count(model.parts().count(), "part"))),
    ]
}

pub(super) fn info(model: Model) -> Value {
    let clip = |clip: pack::ModelClip| json!({ "name": clip.name(), "seconds": clip.duration() });
    let marker = |node: pack::ModelNode| {
        let role = format!("{:?}", node.role()?).to_lowercase();
        Some(json!({ "role": role, "label": node.label(), "position": node.position().to_array() }))
    };
    json!({
        "kind": "model",
        "triangles": triangles(model),
        "nodes": model.nodes().len(),
        "bounds": [model.bounds().0.to_array(), model.bounds().1.to_array()],
        "clips": model.clips().map(clip).collect::<Vec<_>>(),
        "roles": model.nodes().filter_map(marker).collect::<Vec<_>>(),
    })
}

fn triangles(model: Model) -> usize {
    model.parts().map(|part| part.triangles().len()).sum()
}

fn visible(model: Model<'_>) -> impl Iterator<Item = ModelPart<'_>> {
    model.parts().filter(|part| part.node().is_visible())
}

/// Clips by number, and evenly spaced shares of each.
fn samples(model: Model) -> impl Iterator<Item = (usize, f32)> + use<> {
    (0..model.clips().len().min(MAX_CLIPS))
        .flat_map(|clip| (0..SAMPLES).map(move |at| (clip, at as f32 / SAMPLES as f32)))
}

/// At rest, if there is no such clip.
fn posed(model: Model, clip: usize, share: f32) -> Posed {
    let clip = model.clips().nth(clip);
    clip.map_or_else(|| pack::Pose::rest(model), |clip| pack::Pose::at(clip, clip.duration() * share)).resolve(model)
}
