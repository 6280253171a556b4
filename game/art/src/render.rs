//! The ray marcher: a 2:1 isometric camera, a warm key light, a cold rim and an occluded sky.
//!
//! Each of a pixel's nine samples sees its own slightly different key light and its own part of the
//! sky, so averaging them gives smooth edges, soft shadows and ambient occlusion at once.

use crate::canvas::{Canvas, Pixel, positions};
use crate::math::{ORIGIN, Pose, UP, V3, ring, smooth, v};
use crate::model::{Model, Solid};
use crate::palette::SHADOW;

/// Screen pixels per unit of height, from a camera 30° above the ground.
pub const RISE: f32 = 0.866_025_4;
pub const TO_CAMERA: V3 = v(0., RISE, 0.5);
/// Axes that tilt an upright model back until it faces the camera.
pub const FACING_CAMERA: [V3; 3] = [v(1., 0., 0.), TO_CAMERA, v(0., -0.5, RISE)];
pub const TO_KEY: V3 = v(-0.54, 0.46, 0.705);
const TO_RIM: V3 = v(0.85, -0.3, 0.43);
const SAMPLES: usize = 9;
const GOLDEN_ANGLE: f32 = 2.399_963;

pub fn project(p: V3) -> (f32, f32) {
    (p.x, p.y * 0.5 - p.z * RISE)
}

/// Casts rays that all run one way, so the solids can be binned by where they lie across it.
struct Beam<'a> {
    pose: Pose,
    bins: Vec<Vec<&'a Solid>>,
}

const BINS: usize = 96;

fn bin(coordinate: f32) -> usize {
    ((coordinate / 5. + BINS as f32 / 2.) as usize).min(BINS - 1)
}

impl<'a> Beam<'a> {
    fn new(model: &'a Model, direction: V3) -> Self {
        let pose = Pose::along(ORIGIN, direction);
        let mut bins = vec![Vec::new(); BINS * BINS];
        for solid in &model.solids {
            let (at, reach) = (pose.local(solid.pose.origin), solid.reach);
            for y in bin(at.y - reach)..=bin(at.y + reach) {
                for x in bin(at.x - reach)..=bin(at.x + reach) {
                    bins[y * BINS + x].push(solid);
                }
            }
        }
        Beam { pose, bins }
    }

    fn direction(&self) -> V3 {
        self.pose.axes[2]
    }

    /// The nearest solid within `limit` of `from`, and its distance.
    fn cast(&self, from: V3, mut limit: f32) -> Option<(&'a Solid, f32)> {
        let at = self.pose.local(from);
        let mut nearest = None;
        for &solid in &self.bins[bin(at.y) * BINS + bin(at.x)] {
            let offset = self.pose.local(solid.pose.origin) - at;
            let chord = solid.reach * solid.reach - offset.x * offset.x - offset.y * offset.y;
            if chord <= 0. {
                continue;
            }
            let (start, step) = (solid.pose.local(from), solid.pose.unrotate(self.direction()));
            let mut t = (offset.z - chord.sqrt()).max(0.);
            while t < limit.min(offset.z + chord.sqrt()) {
                let distance = (solid.distance)(start + step * t);
                if distance < 0.04 {
                    (nearest, limit) = (Some((solid, t)), t);
                    break;
                }
                // Folds and bumps make the distances overestimates, so step short.
                t += distance * 0.75;
            }
        }
        nearest
    }

    fn open(&self, from: V3, limit: f32) -> f32 {
        if self.cast(from, limit).is_some() { 0. } else { 1. }
    }
}

/// The lights as one of the samples sees them.
struct Lights<'a> {
    key: Beam<'a>,
    sky: [Beam<'a>; 2],
}

impl<'a> Lights<'a> {
    fn new(model: &'a Model, sample: usize) -> Self {
        let sky = |i: usize| {
            let z = 0.3 + 0.7 * (i as f32 + 0.5) / (2 * SAMPLES) as f32;
            Beam::new(model, ring(i as f32 * GOLDEN_ANGLE, (1. - z * z).sqrt(), z))
        };
        let spread = ring(sample as f32 * GOLDEN_ANGLE, 0.04 * (sample as f32).sqrt(), 0.);
        Lights { key: Beam::new(model, TO_KEY + spread), sky: [sky(sample), sky(sample + SAMPLES)] }
    }

    fn shade(&self, model: &Model, solid: &Solid, at: V3) -> V3 {
        let local = solid.pose.local(at);
        let slope = |d: V3| (solid.distance)(local + d * 0.1) - (solid.distance)(local - d * 0.1);
        let normal = solid.pose.rotate(v(slope(v(1., 0., 0.)), slope(v(0., 1., 0.)), slope(UP))).unit();
        let lifted = at + normal * 0.45;
        let lit = self.key.open(lifted, 200.);
        let sky = (self.sky[0].open(lifted, 24.) + self.sky[1].open(lifted, 24.)) / 2.;
        let mut light = v(0.25, 0.24, 0.29)
            + v(0.29, 0.28, 0.29) * sky
            + v(0.94, 0.76, 0.5) * (lit * normal.dot(TO_KEY).max(0.))
            + v(0.14, 0.24, 0.42) * normal.dot(TO_RIM).max(0.).powi(2);
        if let Some(lamp) = &model.lamp {
            let to = lamp.at - at;
            light = light
                + lamp.colour * (smooth(lamp.reach, 0., to.length()) * (normal.dot(to.unit()) * 0.8 + 0.2).max(0.));
        }
        let highlight = normal.dot((TO_KEY + TO_CAMERA).unit()).max(0.).powi(18) * solid.gloss * lit;
        (solid.paint)(local) * light + v(1., 0.92, 0.75) * highlight
    }

    /// How dark the ground is. Long shadows fade, since the game's fires light it from all sides.
    fn shadow(&self, at: V3) -> f32 {
        let block = |beam: &Beam, limit| beam.cast(at, limit).map_or(0., |(_, t)| smooth(limit, limit * 0.2, t));
        0.62 * block(&self.key, 80.) + 0.62 * (block(&self.sky[0], 30.) + block(&self.sky[1], 30.))
    }
}

fn screen_bounds(model: &Model) -> [i32; 4] {
    let mut b = [0; 4];
    for solid in &model.solids {
        let at = solid.pose.origin;
        let below = v(at.x, at.y, 0.);
        for (x, y) in [at, below, below - v(TO_KEY.x, TO_KEY.y, 0.) * (at.z / TO_KEY.z).min(80.)].map(project) {
            let (x, y, r) = (x as i32, y as i32, solid.reach as i32 + 14);
            b = [b[0].min(x - r), b[1].min(y - r), b[2].max(x + r), b[3].max(y + r)];
        }
    }
    b
}

/// Renders `model` with its origin at the canvas's anchor.
pub fn render(model: &Model) -> Canvas {
    const EYE: f32 = 500.;
    let camera = Beam::new(model, TO_CAMERA * -1.);
    let lights: Vec<Lights> = (0..SAMPLES).map(|i| Lights::new(model, i)).collect();
    let mut canvas = Canvas::new(screen_bounds(model));
    for (x, y) in positions(canvas.bounds) {
        let (mut colour, mut shadow, mut hits, mut layers) = (ORIGIN, 0., 0, [0; 8]);
        for (i, lights) in lights.iter().enumerate() {
            let offset = |n: usize| 0.2 + 0.3 * n as f32;
            let ground = v(x as f32 + offset(i % 3), (y as f32 + offset(i / 3)) * 2., 0.);
            let eye = ground + TO_CAMERA * EYE;
            if let Some((solid, t)) = camera.cast(eye, if model.grounded { EYE } else { 2. * EYE }) {
                colour = colour + lights.shade(model, solid, eye - TO_CAMERA * t);
                layers[usize::from(solid.layer)] += 1;
                hits += 1;
            } else if model.grounded {
                shadow += lights.shadow(ground);
            }
        }
        if hits >= 4 {
            let layer = (0..8).max_by_key(|&l| layers[usize::from(l)]).unwrap_or(0);
            // Partly covered pixels darken, which draws a faint outline against any ground.
            let edge = 0.55 + 0.45 * hits as f32 / SAMPLES as f32;
            canvas.set(x, y, Pixel::Surface(colour * (edge / hits as f32), layer));
        } else {
            canvas.veil(x, y, SHADOW, (shadow + 1.6 * hits as f32) / SAMPLES as f32);
        }
    }
    canvas
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sphere_becomes_a_disc_at_its_projected_centre() {
        let mut model = Model::new();
        model.ball(v(0., 0., 30. / RISE), v(10., 10., 10.), |_| UP);
        let canvas = render(&model);
        for (x, y) in positions(canvas.bounds) {
            let distance = (x as f32 + 0.5).hypot(y as f32 + 30.5);
            if (distance - 10.).abs() > 0.5 {
                assert_eq!(matches!(canvas.get(x, y), Pixel::Surface(..)), distance < 10., "at {x}, {y}");
            }
        }
    }
}
