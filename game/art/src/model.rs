//! Models: lists of solids, each a signed distance function with a paint.

use crate::math::{ORIGIN, Pose, V3, noise, v};

/// Gives the colour at a point in a solid's own space. Long solids lie along z.
pub trait Paint: Fn(V3) -> V3 + 'static {}
impl<F: Fn(V3) -> V3 + 'static> Paint for F {}

pub struct Solid {
    pub pose: Pose,
    /// The radius of a sphere around the pose's origin that holds the solid.
    pub reach: f32,
    pub distance: Box<dyn Fn(V3) -> f32>,
    pub paint: Box<dyn Paint>,
    pub layer: u8,
    /// The strength of its highlight.
    pub gloss: f32,
}

/// A light within the model, such as the fire that its logs surround.
pub struct Lamp {
    pub at: V3,
    pub colour: V3,
    pub reach: f32,
}

pub struct Model {
    pub solids: Vec<Solid>,
    pub lamp: Option<Lamp>,
    /// Whether it stands on the ground, which hides what is below and takes its shadow.
    pub grounded: bool,
    /// The layer of solids added from now on.
    pub layer: u8,
    pose: Pose,
}

pub fn box_distance(p: V3, half: V3, bevel: f32) -> f32 {
    let q = p.map(f32::abs) - half + v(bevel, bevel, bevel);
    q.map(|c| c.max(0.)).length() + q.x.max(q.y).max(q.z).min(0.) - bevel
}

pub fn ball_distance(p: V3, radii: V3) -> f32 {
    ((p * radii.map(f32::recip)).length() - 1.) * radii.x.min(radii.y).min(radii.z)
}

/// The union of two shapes, with a fillet of the given width.
pub fn blend(a: f32, b: f32, width: f32) -> f32 {
    let h = (width - (a - b).abs()).max(0.) / width;
    a.min(b) - h * h * width / 4.
}

impl Model {
    pub fn new() -> Model {
        Model::turned(0.)
    }

    pub fn turned(angle: f32) -> Model {
        Model { solids: Vec::new(), lamp: None, grounded: true, layer: 0, pose: Pose::turned(ORIGIN, angle) }
    }

    /// Adds whatever `build` adds, placed at `pose`.
    pub fn within(&mut self, pose: Pose, build: impl FnOnce(&mut Model)) {
        let outer = self.pose;
        self.pose = outer.then(pose);
        build(self);
        self.pose = outer;
    }

    pub fn shape(
        &mut self,
        pose: Pose,
        reach: f32,
        distance: impl Fn(V3) -> f32 + 'static,
        paint: impl Paint,
    ) -> &mut Solid {
        let last = self.solids.len();
        self.solids.push(Solid {
            pose: self.pose.then(pose),
            reach,
            distance: Box::new(distance),
            paint: Box::new(paint),
            layer: self.layer,
            gloss: 0.,
        });
        &mut self.solids[last]
    }

    pub fn ball(&mut self, at: V3, radii: V3, paint: impl Paint) -> &mut Solid {
        let reach = radii.x.max(radii.y).max(radii.z);
        self.shape(Pose::at(at), reach, move |p| ball_distance(p, radii), paint)
    }

    pub fn block(&mut self, at: V3, half: V3, paint: impl Paint) -> &mut Solid {
        self.shape(Pose::at(at), half.length(), move |p| box_distance(p, half, 0.5), paint)
    }

    /// A squared timber.
    pub fn beam(&mut self, from: V3, to: V3, [width, depth]: [f32; 2], paint: impl Paint) -> &mut Solid {
        let half = v(width, depth, (to - from).length()) * 0.5;
        self.shape(Pose::along(from.mix(to, 0.5), to - from), half.length(), move |p| box_distance(p, half, 0.4), paint)
    }

    /// A tapering rod with round ends.
    pub fn rod(&mut self, from: V3, to: V3, [r0, r1]: [f32; 2], paint: impl Paint) -> &mut Solid {
        let half = (to - from).length() / 2.;
        let distance = move |p: V3| {
            let z = p.z.clamp(-half, half);
            v(p.x, p.y, p.z - z).length() - (r0 + (r1 - r0) * (0.5 + 0.5 * z / half))
        };
        self.shape(Pose::along(from.mix(to, 0.5), to - from), half + r0.max(r1), distance, paint)
    }

    /// A cylinder with sawn ends.
    pub fn drum(&mut self, from: V3, to: V3, radius: f32, paint: impl Paint) -> &mut Solid {
        let half = (to - from).length() / 2.;
        let distance = move |p: V3| (p.radius() - radius).max(p.z.abs() - half);
        self.shape(Pose::along(from.mix(to, 0.5), to - from), half.hypot(radius), distance, paint)
    }

    pub fn hoop(&mut self, pose: Pose, radius: f32, thickness: f32, paint: impl Paint) -> &mut Solid {
        self.shape(pose, radius + thickness, move |p| v(p.radius() - radius, p.z, 0.).length() - thickness, paint)
    }

    /// A boulder: an ellipsoid with faces split off it.
    pub fn rock(&mut self, at: V3, radii: V3, seed: i32, paint: impl Paint) {
        let mut dice = crate::math::Dice::new(seed);
        let faces: [(V3, f32); 22] = std::array::from_fn(|_| {
            let normal = dice.direction();
            (normal, (normal * radii).length() * dice.range(0.58, 0.8))
        });
        let distance = move |p: V3| {
            let cut = faces.iter().fold(ball_distance(p, radii), |d, &(n, depth)| d.max(p.dot(n) - depth));
            cut + 0.35 * noise(p * 0.3)
        };
        self.shape(Pose::at(at), radii.x.max(radii.y).max(radii.z) + 1., distance, paint);
    }
}
