//! Collision shapes, for the debugger's view of them. They cost nothing while that is closed.

use super::obstacle::corners;
use super::{Obstacle, Solids};
use crate::Projection;
use rushlight_api::pack::Map;
use rushlight_api::{RenderGroup, debug};

/// What blocks the way.
pub(crate) const SOLID: u32 = 0x4f_d6c8;
/// What a mover was tested against in the last tick.
const TESTED: u32 = 0xff_a53d;
pub(crate) const MOVER: u32 = 0x8c_f06a;

impl Obstacle {
    /// Shows it in the debugger's view of collisions. A map's solids and whatever meets
    /// [`move_and_slide`](crate::move_and_slide) are shown without this.
    pub fn show(self) {
        self.outline(SOLID);
    }

    fn outline(&self, color: u32) {
        match *self {
            Self::Circle(center, radius) => _ = debug::circle(center, radius).ground().collision().color(color),
            Self::Rect(rect) => _ = debug::rect(rect).ground().collision().color(color),
            _ => self.edges().for_each(|[start, end]| _ = debug::line(start, end).ground().collision().color(color)),
        }
    }
}

pub(super) fn show_move(mover: &Obstacle, obstacles: &[Obstacle]) {
    if debug::wants_collisions() {
        obstacles.iter().for_each(|obstacle| obstacle.outline(TESTED));
        mover.outline(MOVER);
    }
}

/// Tells the debugger that the current layer shows `map`, and shows it the solids in view.
///
/// [`draw_map`](crate::draw_map) does this by itself, unless it draws into a surface. A frame's first map is the one
/// that counts.
pub fn show_ground(group: &RenderGroup, map: Map) {
    let projection = Projection::of(map);
    let axes = [(1, 0), (0, 1)].map(|side| projection.to_pixels(side.into()));
    if !debug::set_ground(group, axes) || !debug::wants_collisions() {
        return;
    }
    let corners = corners(group.visible()).map(|corner| projection.to_cells(corner));
    let center = (corners[0] + corners[2]) / 2.0;
    let reach =
        corners.iter().map(|&corner| corner - center).fold(0.0, |most, way| way.x.abs().max(way.y.abs()).max(most));

    let mut obstacles = Vec::new();
    Solids::only_near(map, center, reach).add_near(&mut obstacles, map, center, reach);
    obstacles.into_iter().for_each(Obstacle::show);
}
