//! Putting an image on the screen: straight when it can be, and otherwise as a fixed-point warp.

use super::RenderGroup;
use super::brush::Brush;
use super::problems::BAD_POSITION;
use crate::command::{Command, Detail, flag, kind};
use crate::drawable::geometry_fits;
use crate::geometry::{Bounds, Vec2};

/// One pixel in 16.16 fixed point.
pub(super) const ONE: f64 = 65_536.0;

/// An image, and where it lies around its anchor. All edges are relative to the anchor, after any flip.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    /// The edges of the image.
    pub edges: [i32; 4],
    /// The edges of what may be shown of it.
    pub window: [i32; 4],
    /// The edges between which corner light is spread.
    pub cell: [i32; 4],
}

impl Piece {
    /// A piece that is shown whole, with a pixel to spare for an outline.
    #[inline]
    pub fn whole(edges: [i32; 4], cell: [i32; 4]) -> Self {
        Self { edges, window: grow(edges, 1), cell }
    }

    /// The edges of what is drawn, if anything is.
    #[inline]
    fn shown(&self, command: &Command) -> Option<[i32; 4]> {
        let ([left, top, right, bottom], window) = (grow(self.edges, command.has(flag::OUTLINE).into()), self.window);
        let shown = [left.max(window[0]), top.max(window[1]), right.min(window[2]), bottom.min(window[3])];
        (shown[0] < shown[2] && shown[1] < shown[3]).then_some(shown)
    }

    /// `edges` relative to the image's own top left.
    pub fn in_image(&self, edges: [i32; 4]) -> [i32; 4] {
        shift(edges, [-self.edges[0], -self.edges[1]])
    }
}

#[inline]
pub(super) fn shift([left, top, right, bottom]: [i32; 4], [x, y]: [i32; 2]) -> [i32; 4] {
    [left + x, top + y, right + x, bottom + y]
}

#[inline]
pub(super) fn grow([left, top, right, bottom]: [i32; 4], margin: i32) -> [i32; 4] {
    [left - margin, top - margin, right + margin, bottom + margin]
}

/// The way from an anchor's surroundings to the screen.
pub(super) enum Placement {
    /// The anchor is at this pixel corner, and nothing is scaled or turned.
    Straight([i32; 2]),
    Warped(Warp),
}

pub(super) struct Warp {
    anchor: [f64; 2],
    /// Where one pixel rightward and one downward in the image lead on the screen.
    axes: [[f64; 2]; 2],
    /// A screen pixel, and its place relative to the anchor in 16.16.
    reference: ([i64; 2], [i64; 2]),
    /// How that place moves for one pixel rightward and one downward on the screen.
    steps: [[i64; 2]; 2],
}

impl RenderGroup<'_> {
    /// The pixel corner nearest to `position`, or nothing, with a report, if it has none.
    #[inline(always)]
    pub(super) fn anchor_pixel(&mut self, brush: &Brush, position: Vec2) -> Option<[i32; 2]> {
        let pixel = self.target.camera.pixel(position);
        if pixel.is_none() {
            self.report(brush.caller, BAD_POSITION);
        }
        pixel
    }

    #[inline]
    pub(super) fn placement(&mut self, brush: &Brush, position: Vec2, scale: Vec2, angle: f32) -> Option<Placement> {
        let camera = self.target.camera;
        let pixel = self.anchor_pixel(brush, position)?;
        let is_plain = scale == Vec2::ONE && angle == 0.0;
        if is_plain && camera.zoom == 1.0 {
            return Some(Placement::Straight(pixel));
        }
        // Tiles under a zoom all measure from the screen's corner, so they round alike and leave no cracks.
        let reference = if is_plain { [0, 0] } else { pixel };
        let scale = [scale.x, scale.y].map(|scale| f64::from(scale) * camera.zoom);
        let warp = Warp::new(camera.exact(position)?, reference, scale, angle.into());
        if warp.is_none() {
            self.report(
                brush.caller,
                "a scale is zero, NaN or outside 1/1024 to 1024, or an angle is NaN, so this is not drawn",
            );
        }
        warp.map(Placement::Warped)
    }

    /// Pushes `piece` with the looks of `command`. `image` gives its number, and is not called if it cannot be seen.
    #[inline(always)]
    pub(super) fn place(
        &mut self,
        brush: &Brush,
        mut command: Command,
        placement: &Placement,
        piece: &Piece,
        image: impl FnOnce(&mut Self) -> Option<u32>,
    ) -> Option<()> {
        let shown = piece.shown(&command)?;
        let mut detail = brush
            .has_corners()
            .then(|| Detail { corners: brush.corners(piece.in_image(piece.cell)), ..Detail::default() });
        match placement {
            Placement::Straight(anchor) => {
                command.kind = kind::SPRITE;
                command.bounds = self.clipped(shift(shown, *anchor))?;
                command.origin = [(anchor[0] + piece.edges[0]) as i16, (anchor[1] + piece.edges[1]) as i16];
            }
            Placement::Warped(warp) => {
                command.kind = kind::WARP;
                command.bounds = self.clipped(warp.cover(shown))?;
                command.origin = [command.bounds.left, command.bounds.top];
                let source = Bounds::from_edges(piece.in_image(shown));
                let geometry = warp.geometry(command.bounds, piece.edges);
                detail = geometry.map(|geometry| Detail { geometry, source, ..detail.unwrap_or_default() });
                if !detail.is_some_and(|detail| geometry_fits(&command, &detail, command.bounds)) {
                    self.report(brush.caller, "this sprite is too thin and long to draw; bring its two scales closer");
                    return None;
                }
            }
        }
        command.image = image(self)?;
        self.emit_clipped(brush, command, detail);
        Some(())
    }
}

impl Warp {
    fn new(anchor: [f64; 2], reference: [i32; 2], [wide, tall]: [f64; 2], angle: f64) -> Option<Self> {
        let is_sane = |scale: f64| (1.0 / 1024.0..=1024.0).contains(&scale.abs());
        if !is_sane(wide) || !is_sane(tall) || !angle.is_finite() {
            return None;
        }
        // libm gives the same digits on every system, which `f64::sin` does not.
        let (sin, cos) = libm::sincos(angle);
        let back = |[x, y]: [f64; 2]| [(x * cos + y * sin) / wide, (y * cos - x * sin) / tall];
        let fixed = |place: [f64; 2]| place.map(|value| libm::floor(value * ONE + 0.5) as i64);
        let center = [0, 1].map(|axis| f64::from(reference[axis]) + 0.5 - anchor[axis]);
        Some(Self {
            anchor,
            axes: [[cos * wide, sin * wide], [-sin * tall, cos * tall]],
            reference: (reference.map(i64::from), fixed(back(center))),
            steps: [fixed(back([1.0, 0.0])), fixed(back([0.0, 1.0]))],
        })
    }

    /// Screen edges that hold all of `edges`.
    fn cover(&self, edges: [i32; 4]) -> [i32; 4] {
        let [left, top, right, bottom] = edges.map(f64::from);
        let [across, down] = self.axes;
        let span = |axis: usize| {
            let (xs, ys) = ([left, right].map(|x| x * across[axis]), [top, bottom].map(|y| y * down[axis]));
            let anchor = self.anchor[axis];
            [anchor + xs[0].min(xs[1]) + ys[0].min(ys[1]), anchor + xs[0].max(xs[1]) + ys[0].max(ys[1])]
        };
        let (xs, ys) = (span(0), span(1));
        // The steps are rounded, so the image drifts a little with the distance from the reference pixel.
        let far = |span: [f64; 2], from: i64| (span[0] - from as f64).abs().max((span[1] - from as f64).abs());
        let distance = far(xs, self.reference.0[0]) + far(ys, self.reference.0[1]);
        let drift = (distance + 1.0) / ONE * (across[0].abs() + across[1].abs() + down[0].abs() + down[1].abs());
        [xs[0] - drift, ys[0] - drift, xs[1] + drift, ys[1] + drift].map(|edge| libm::floor(edge + 0.5) as i32)
    }

    fn geometry(&self, bounds: Bounds, image: [i32; 4]) -> Option<[i32; 6]> {
        let ([x, y], place) = self.reference;
        let (dx, dy) = (i64::from(bounds.left) - x, i64::from(bounds.top) - y);
        let [across, down] = self.steps;
        let start = |axis: usize| {
            i32::try_from(place[axis] + across[axis] * dx + down[axis] * dy - (i64::from(image[axis]) << 16)).ok()
        };
        Some([start(0)?, start(1)?, across[0] as i32, across[1] as i32, down[0] as i32, down[1] as i32])
    }
}
