//! Vectors, placements and repeatable noise.
//!
//! Model space has x to the right, y towards the viewer and z up. One unit is one pixel across.

use std::ops::{Add, Mul, Sub};

/// A point, a direction, or a colour with channels from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct V3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

pub const fn v(x: f32, y: f32, z: f32) -> V3 {
    V3 { x, y, z }
}

pub const ORIGIN: V3 = v(0., 0., 0.);
pub const UP: V3 = v(0., 0., 1.);

/// The colour written as `0xRRGGBB`.
pub const fn rgb(hex: u32) -> V3 {
    v((hex >> 16) as f32 / 255., (hex >> 8 & 255) as f32 / 255., (hex & 255) as f32 / 255.)
}

/// The point at `angle` on a level circle.
pub fn ring(angle: f32, radius: f32, z: f32) -> V3 {
    v(angle.cos() * radius, angle.sin() * radius, z)
}

impl Add for V3 {
    type Output = V3;
    fn add(self, o: V3) -> V3 {
        v(self.x + o.x, self.y + o.y, self.z + o.z)
    }
}

impl Sub for V3 {
    type Output = V3;
    fn sub(self, o: V3) -> V3 {
        v(self.x - o.x, self.y - o.y, self.z - o.z)
    }
}

impl Mul<f32> for V3 {
    type Output = V3;
    fn mul(self, k: f32) -> V3 {
        v(self.x * k, self.y * k, self.z * k)
    }
}

impl Mul for V3 {
    type Output = V3;
    fn mul(self, o: V3) -> V3 {
        v(self.x * o.x, self.y * o.y, self.z * o.z)
    }
}

impl V3 {
    pub fn dot(self, o: V3) -> f32 {
        self.x * o.x + self.y * o.y + self.z * o.z
    }

    pub fn cross(self, o: V3) -> V3 {
        v(self.y * o.z - self.z * o.y, self.z * o.x - self.x * o.z, self.x * o.y - self.y * o.x)
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// Distance from the z axis.
    pub fn radius(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// Angle around the z axis.
    pub fn angle(self) -> f32 {
        self.y.atan2(self.x)
    }

    pub fn unit(self) -> V3 {
        self * (1. / self.length().max(1e-9))
    }

    pub fn mix(self, o: V3, t: f32) -> V3 {
        self + (o - self) * t.clamp(0., 1.)
    }

    pub fn map(self, f: impl Fn(f32) -> f32) -> V3 {
        v(f(self.x), f(self.y), f(self.z))
    }
}

/// A position and three perpendicular axes.
#[derive(Clone, Copy)]
pub struct Pose {
    pub origin: V3,
    pub axes: [V3; 3],
}

impl Pose {
    pub fn at(origin: V3) -> Pose {
        Pose::turned(origin, 0.)
    }

    /// Turned clockwise, as seen on screen, about the vertical.
    pub fn turned(origin: V3, angle: f32) -> Pose {
        let (s, c) = angle.sin_cos();
        Pose { origin, axes: [v(c, s, 0.), v(-s, c, 0.), UP] }
    }

    /// With z along `direction` and x level.
    pub fn along(origin: V3, direction: V3) -> Pose {
        let z = direction.unit();
        let x = if z.radius() < 1e-3 { v(1., 0., 0.) } else { z.cross(UP).unit() };
        Pose { origin, axes: [x, z.cross(x), z] }
    }

    pub fn rotate(&self, d: V3) -> V3 {
        self.axes[0] * d.x + self.axes[1] * d.y + self.axes[2] * d.z
    }

    pub fn unrotate(&self, d: V3) -> V3 {
        v(d.dot(self.axes[0]), d.dot(self.axes[1]), d.dot(self.axes[2]))
    }

    pub fn local(&self, p: V3) -> V3 {
        self.unrotate(p - self.origin)
    }

    /// `inner`, given relative to this pose, in the space this pose is given in.
    pub fn then(&self, inner: Pose) -> Pose {
        Pose { origin: self.origin + self.rotate(inner.origin), axes: inner.axes.map(|a| self.rotate(a)) }
    }
}

/// Eases from 0 at `from` to 1 at `to`, in either order.
pub fn smooth(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0., 1.);
    t * t * (3. - 2. * t)
}

/// A number in `0..1` that depends on nothing but the arguments.
pub fn hash(x: i32, y: i32, z: i32) -> f32 {
    let mut h = (x as u32).wrapping_mul(0x8da6_b343)
        ^ (y as u32).wrapping_mul(0xd816_3841)
        ^ (z as u32).wrapping_mul(0xcb1a_b31f);
    h = (h ^ h >> 15).wrapping_mul(0x2c1b_3c6d);
    h = (h ^ h >> 12).wrapping_mul(0x297a_2d39);
    ((h ^ h >> 15) >> 8) as f32 / (1 << 24) as f32
}

/// Smooth value noise in `-1..1`, with features about one unit wide.
pub fn noise(p: V3) -> f32 {
    let cell = p.map(f32::floor);
    let t = (p - cell).map(|f| f * f * (3. - 2. * f));
    let lerp = |a: f32, b: f32, t: f32| a + (b - a) * t;
    let (x, y, z) = (cell.x as i32, cell.y as i32, cell.z as i32);
    let row = |y, z| lerp(hash(x, y, z), hash(x + 1, y, z), t.x);
    let plane = |z| lerp(row(y, z), row(y + 1, z), t.y);
    lerp(plane(z), plane(z + 1), t.z) * 2. - 1.
}

/// Three octaves of noise, each turned so that the lattice does not show.
pub fn fractal(p: V3) -> f32 {
    let next = |p: V3| v(1.6 * p.x - 1.3 * p.y + 7., 1.3 * p.x + 1.6 * p.y, p.z * 2.1 + 3.);
    0.6 * noise(p) + 0.35 * noise(next(p)) + 0.2 * noise(next(next(p)))
}

/// A seeded stream of numbers.
pub struct Dice {
    seed: i32,
    rolls: i32,
}

impl Dice {
    pub fn new(seed: i32) -> Dice {
        Dice { seed, rolls: 0 }
    }

    pub fn range(&mut self, low: f32, high: f32) -> f32 {
        self.rolls += 1;
        low + (high - low) * hash(self.rolls, self.seed, 77)
    }

    pub fn chance(&mut self, p: f32) -> bool {
        self.range(0., 1.) < p
    }

    pub fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[self.range(0., from.len() as f32) as usize % from.len()]
    }

    pub fn direction(&mut self) -> V3 {
        v(self.range(-1., 1.), self.range(-1., 1.), self.range(-1., 1.)).unit()
    }
}
