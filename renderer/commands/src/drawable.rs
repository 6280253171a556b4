//! What a command means: whether it can be drawn, and which index and light it gives each pixel.
//!
//! This is written for reading, one pixel at a time. The reference rasterizer is a loop over it, and every faster
//! path is tested against that.

use crate::art::{Atlas, ImageView};
use crate::buffer::CommandBuffer;
use crate::command::{Blend, Command, Detail, Edge, FULL_LIGHT, flag, kind};
use crate::geometry::Bounds;
use crate::triangle::{Face, Triangle};
use crate::{hash, shade};

static NO_DETAIL: Detail = Detail {
    geometry: [0; 6],
    source: Bounds { left: 0, top: 0, right: 0, bottom: 0 },
    corners: [0; 4],
    depth_image: 0,
    depth_origin: [0; 2],
    depth: 0,
    reserved: 0,
};

/// A command that has been checked, with all that it refers to. None of its geometry overflows inside its bounds.
#[derive(Clone, Copy, Debug)]
pub struct Drawable<'a> {
    /// The command.
    pub command: &'a Command,
    /// Its detail, or zeros.
    pub detail: &'a Detail,
    /// The pixels that it may touch: never empty, and all on the screen.
    pub bounds: Bounds,
    /// Its blend.
    pub blend: Blend,
    /// The image of a sprite or a warp.
    pub image: Option<ImageView<'a>>,
    /// Its remap table.
    pub remap: Option<&'a [u8; 256]>,
    /// The depths that it is tested against.
    pub depths: Option<ImageView<'a>>,
    /// The sides of a polygon.
    pub edges: &'a [Edge],
    /// The triangles of a view. Each is checked by [`Face::new`].
    pub triangles: &'a [Triangle],
}

impl<'a> Drawable<'a> {
    /// Checks `command`. Returns nothing if it is malformed or has no pixels, in which case back ends skip it.
    #[inline]
    pub fn new(command: &'a Command, buffer: &'a CommandBuffer, atlas: Atlas<'a>) -> Option<Self> {
        Self::within(buffer.screen(), command, buffer, atlas)
    }

    #[inline]
    pub(crate) fn within(
        area: Bounds,
        command: &'a Command,
        buffer: &'a CommandBuffer,
        atlas: Atlas<'a>,
    ) -> Option<Self> {
        if usize::from(command.palette) >= buffer.palettes.len() || command.level > FULL_LIGHT {
            return None;
        }
        let view = |image: u32| buffer.image(image, atlas);
        let detail = match command.detail {
            0 => &NO_DETAIL,
            number => buffer.details.get(number as usize - 1)?,
        };
        let mut drawable = Self {
            command,
            detail,
            bounds: command.bounds.intersect(area),
            blend: Blend::from_byte(command.blend)?,
            image: if matches!(command.kind, kind::SPRITE | kind::WARP) { Some(view(command.image)?) } else { None },
            remap: match command.remap {
                0 => None,
                number => Some(buffer.remaps.get(usize::from(number) - 1)?),
            },
            depths: if command.has(flag::DEPTH_TEST) { Some(view(detail.depth_image)?) } else { None },
            edges: &[],
            triangles: &[],
        };
        match command.kind {
            kind::SPRITE => {
                let [left, top, right, bottom] = drawable.extent();
                let [x, y] = command.origin.map(i32::from);
                drawable.bounds = drawable.bounds.intersect(Bounds::new(x + left, y + top, x + right, y + bottom));
            }
            kind::POLYGON => {
                let [first, count, ..] = detail.geometry.map(|value| value as u32 as usize);
                drawable.edges = buffer.edges.get(first..)?.get(..count)?;
            }
            kind::TRIANGLES => {
                let [first, count, ..] = detail.geometry.map(|value| value as u32 as usize);
                drawable.triangles = buffer.triangles.get(first..)?.get(..count)?;
            }
            kind::RECT => {}
            _ => geometry_fits(command, detail, drawable.bounds).then_some(())?,
        }
        (!drawable.bounds.is_empty()).then_some(drawable)
    }

    /// The edges of the image with its outline, in the image's own pixels.
    #[inline]
    pub fn extent(&self) -> [i32; 4] {
        let margin = i32::from(self.command.has(flag::OUTLINE));
        self.image.map_or([0; 4], |image| [-margin, -margin, image.width + margin, image.height + margin])
    }

    /// The palette index at (`x`, `y`), which must be inside the bounds, or nothing if the command leaves it alone.
    /// A view has no one index: see [`pick`](Self::pick).
    pub fn index(&self, x: i32, y: i32) -> Option<u8> {
        if self.is_hidden(x, y) {
            return None;
        }
        let (u, v) = self.local(x, y);
        let [a, b, c, d, ..] = self.detail.geometry;
        let covered = match self.command.kind {
            kind::SPRITE => return self.texel(u, v),
            kind::WARP => return self.detail.source.contains(u, v).then(|| self.texel(u, v)).flatten(),
            kind::CIRCLE => (c..d).contains(&((2 * u + 1 - a).pow(2) + (2 * v + 1 - b).pow(2))),
            kind::LINE => (0..d).contains(&plane(c, a, b, u, v)),
            kind::POLYGON => {
                self.edges.iter().filter(|edge| edge.crossing(y).is_some_and(|at| at <= x)).count() % 2 == 1
            }
            kind::TRIANGLES => false,
            _ => true,
        };
        covered.then_some(self.command.color)
    }

    /// The triangle of a view that is drawn last at (`x`, `y`), which must be inside the bounds.
    pub fn pick(&self, buffer: &'a CommandBuffer, atlas: Atlas<'a>, x: i32, y: i32) -> Option<Face<'a>> {
        let (mut nearest, mut picked) = (0.0, None);
        for is_solid in [true, false] {
            let pass = self.triangles.iter().filter(|triangle| triangle.paint.is_solid() == is_solid);
            for face in pass.filter_map(|triangle| Face::new(triangle, buffer, atlas)) {
                let depth = face.triangle.depth_at(x, y);
                if depth >= nearest && face.index(x, y).is_some() {
                    (nearest, picked) = (if is_solid { depth } else { nearest }, Some(face));
                }
            }
        }
        picked
    }

    /// Whether something deeper in the depth image hides the pixel.
    #[inline]
    pub fn is_hidden(&self, x: i32, y: i32) -> bool {
        self.depths.is_some_and(|depths| {
            let (x, y) = (x - i32::from(self.detail.depth_origin[0]), y - i32::from(self.detail.depth_origin[1]));
            u32::from(u16::from_le_bytes([depths.get(2 * x, y), depths.get(2 * x + 1, y)])) > self.detail.depth
        })
    }

    /// Where a screen pixel falls in the image, or for a shape how far it is from the origin.
    #[inline]
    pub fn local(&self, x: i32, y: i32) -> (i32, i32) {
        let (dx, dy) = (x - i32::from(self.command.origin[0]), y - i32::from(self.command.origin[1]));
        if self.command.kind != kind::WARP {
            return (dx, dy);
        }
        let [u, v, ux, vx, uy, vy] = self.detail.geometry;
        (plane(u, ux, uy, dx, dy) >> 16, plane(v, vx, vy, dx, dy) >> 16)
    }

    /// The image's index at (`u`, `v`), after flipping, recolouring and outlining.
    #[inline]
    pub fn texel(&self, u: i32, v: i32) -> Option<u8> {
        let (command, image) = (self.command, self.image?);
        let u = if command.has(flag::FLIP_X) { image.width - 1 - u } else { u };
        let v = if command.has(flag::FLIP_Y) { image.height - 1 - v } else { v };
        match image.get(u, v) {
            0 if command.has(flag::OUTLINE) => {
                let beside = image.get(u - 1, v) | image.get(u + 1, v) | image.get(u, v - 1) | image.get(u, v + 1);
                (beside != 0).then_some(command.outline)
            }
            0 => None,
            _ if command.has(flag::SOLID) => Some(command.color),
            index => Some(self.remap.map_or(index, |table| table[usize::from(index)])),
        }
    }

    /// The light level at (`x`, `y`), where the light map holds `map`.
    #[inline]
    pub fn level(&self, x: i32, y: i32, map: u8) -> u8 {
        let command = self.command;
        if command.has(flag::LIGHT_MAP) {
            map.min(FULL_LIGHT).saturating_sub(FULL_LIGHT - command.level)
        } else if command.has(flag::CORNERS) {
            let (u, v) = self.local(x, y);
            let [a, b, c, d] = self.detail.corners;
            let fine = plane(a, b, c, u, v).wrapping_add(d.wrapping_mul(u).wrapping_mul(v));
            let eighths = (fine >> 21) + if command.has(flag::DITHER) { shade::dither(x, y).into() } else { 4 };
            (eighths >> 3).clamp(0, FULL_LIGHT.into()) as u8
        } else {
            command.level
        }
    }

    /// A hash of all that decides its indices and levels, but for the light map and a view's triangles. It does not
    /// depend on where in the buffer the command or its parts happen to be.
    #[inline]
    pub fn fingerprint(&self) -> u64 {
        let command = Command { image: 0, detail: 0, remap: 0, ..*self.command };
        let words: [u64; 4] = bytemuck::cast(command);
        let mut hash = words.into_iter().fold(self.image.map_or(0, |image| image.id), hash::mix);
        if self.command.detail != 0 {
            let is_run = matches!(self.command.kind, kind::POLYGON | kind::TRIANGLES);
            let geometry = if is_run { [0; 6] } else { self.detail.geometry };
            hash = hash::bytes(hash, bytemuck::bytes_of(&Detail { depth_image: 0, geometry, ..*self.detail }));
            hash = hash::bytes(hash ^ self.depths.map_or(0, |depths| depths.id), bytemuck::cast_slice(self.edges));
        }
        self.remap.map_or(hash, |table| hash::bytes(hash, table))
    }
}

/// `start + across × dx + down × dy`. The products may wrap where the sum does not.
#[inline]
fn plane(start: i32, across: i32, down: i32, dx: i32, dy: i32) -> i32 {
    start.wrapping_add(across.wrapping_mul(dx)).wrapping_add(down.wrapping_mul(dy))
}

/// Whether a warp, circle or line can be worked out in 32 bits at every pixel of `bounds`.
pub(crate) fn geometry_fits(command: &Command, detail: &Detail, bounds: Bounds) -> bool {
    let [left, top, right, bottom] = bounds.edges().map(i64::from);
    let [x, y] = command.origin.map(i64::from);
    let corners = [(left, top), (right - 1, top), (left, bottom - 1), (right - 1, bottom - 1)];
    let within = |limit: i64, start: i64, across: i64, down: i64| {
        corners.iter().all(|corner| (start + across * (corner.0 - x) + down * (corner.1 - y)).abs() <= limit)
    };
    let [a, b, c, d, e, f] = detail.geometry.map(i64::from);
    let largest = i64::from(i32::MAX);
    match command.kind {
        kind::WARP => within(largest, a, c, e) && within(largest, b, d, f),
        kind::CIRCLE => within(32_767, 1 - a, 2, 0) && within(32_767, 1 - b, 0, 2),
        kind::LINE => within(largest, c, a, b),
        _ => false,
    }
}
