//! Outlines that the debugger draws over the game. They are never commands, so no frame or capture has them.

use super::console::shortened;
use super::probe;
use crate::raw::GroupStore;
use crate::{Rect, RenderGroup, Vec2, Vec3, math};
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

/// The most shapes from one tick or one frame.
const MAX_SHAPES: usize = 4_096;
const CIRCLE_SIDES: u8 = 24;
const YELLOW: u32 = 0xff_d75e;

/// An outline, in the pixels of the game's screen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    /// The corners, all finite. One alone marks a point.
    pub points: Vec<Vec2>,
    /// Whether the last corner is joined to the first.
    pub is_closed: bool,
    /// Words to show at the first corner.
    pub label: String,
    /// `0xRRGGBB`.
    pub color: u32,
    /// Whether it belongs to the view of collisions.
    pub is_collision: bool,
}

/// What a shape's corners are measured in.
#[derive(Clone)]
enum Space {
    Screen,
    Layer(i32),
    Ground,
    /// The shape has no corners yet, but these lines in the first view's world. A point is a line of no length.
    View(Vec<[Vec3; 2]>),
}

/// A debug shape that is still taking options. It is on the screen, and yellow, unless they say otherwise.
///
/// One made in `update` shows until the next tick, and one made in `draw` for that frame. Each keeps its first 4,096.
pub struct Mark(Option<(Shape, Space)>);

/// Shows a line.
pub fn line(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Mark {
    let ends = [from.into(), to.into()];
    Mark::new(false, "", &|| ends.into())
}

/// Shows the outline of `area`.
pub fn rect(area: impl Into<Rect>) -> Mark {
    let area = area.into();
    let (min, max) = (area.min(), area.max());
    Mark::new(true, "", &|| vec![min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)])
}

/// Shows the outline of a circle.
pub fn circle(center: impl Into<Vec2>, radius: f32) -> Mark {
    let center = center.into();
    Mark::new(true, "", &|| ring(center, radius))
}

/// Marks a point.
pub fn point(position: impl Into<Vec2>) -> Mark {
    label("", position)
}

/// Marks a point, and writes `text` beside it.
pub fn label(text: &str, position: impl Into<Vec2>) -> Mark {
    let position = position.into();
    Mark::new(false, text, &|| vec![position])
}

/// Shows a line in the world of the frame's first [view](RenderGroup::view). Walls do not hide it.
pub fn line_3d(from: impl Into<Vec3>, to: impl Into<Vec3>) -> Mark {
    let ends = [from.into(), to.into()];
    Mark::in_view("", &|| vec![ends])
}

/// Shows the edges of the box between two corners, in the world of the frame's first view.
pub fn box_3d(min: impl Into<Vec3>, max: impl Into<Vec3>) -> Mark {
    let ends = [min.into(), max.into()];
    let corner = |bits: usize| Vec3::new(ends[bits & 1].x, ends[bits >> 1 & 1].y, ends[bits >> 2].z);
    let edges = (0..8).flat_map(|from| [1, 2, 4].map(|axis| [from, from | axis])).filter(|[from, to]| from != to);
    Mark::in_view("", &|| edges.clone().map(|edge| edge.map(corner)).collect())
}

/// Marks a point in the world of the frame's first view.
pub fn point_3d(position: impl Into<Vec3>) -> Mark {
    label_3d("", position)
}

/// Marks a point in the world of the frame's first view, and writes `text` beside it.
pub fn label_3d(text: &str, position: impl Into<Vec3>) -> Mark {
    let position = position.into();
    Mark::in_view(text, &|| vec![[position; 2]])
}

fn ring(center: Vec2, radius: f32) -> Vec<Vec2> {
    let angles = (0..CIRCLE_SIDES).map(|side| TAU * f32::from(side) / f32::from(CIRCLE_SIDES));
    angles.map(|angle| center + Vec2::new(math::cos(angle), math::sin(angle)) * radius).collect()
}

impl Mark {
    fn new(is_closed: bool, label: &str, points: &dyn Fn() -> Vec<Vec2>) -> Self {
        let is_wanted = probe::with(|probe| {
            (probe.settings.shapes || probe.settings.collisions) && probe.sketches.fresh.len() < MAX_SHAPES
        });
        Self((is_wanted == Some(true)).then(|| {
            let label = shortened(label.into());
            (Shape { points: points(), is_closed, label, color: YELLOW, is_collision: false }, Space::Screen)
        }))
    }

    fn in_view(label: &str, lines: &dyn Fn() -> Vec<[Vec3; 2]>) -> Self {
        let mut mark = Self::new(false, label, &Vec::new);
        mark.change(|_, space| *space = Space::View(lines()));
        mark
    }

    /// Colours it `0xRRGGBB`.
    pub fn color(&mut self, color: u32) -> &mut Self {
        self.change(|shape, _| shape.color = color)
    }

    /// Puts it in the world of the layer with this number, as the frame's first camera for that layer sees it.
    pub fn layer(&mut self, number: i32) -> &mut Self {
        self.lay(Space::Layer(number))
    }

    /// Lays it on the ground, measured in the cells of the map that the frame draws. Without a map, that is layer 0.
    pub fn ground(&mut self) -> &mut Self {
        self.lay(Space::Ground)
    }

    /// Shows it only in the view of collisions.
    pub fn collision(&mut self) -> &mut Self {
        self.change(|shape, _| shape.is_collision = true)
    }

    /// Moves a flat shape to another plane. One in a view stays there.
    fn lay(&mut self, plane: Space) -> &mut Self {
        self.change(|_, space| {
            if !matches!(space, Space::View(_)) {
                *space = plane;
            }
        })
    }

    fn change(&mut self, change: impl FnOnce(&mut Shape, &mut Space)) -> &mut Self {
        if let Some((shape, space)) = &mut self.0 {
            change(shape, space);
        }
        self
    }
}

impl Drop for Mark {
    fn drop(&mut self) {
        let Some((shape, space)) = self.0.take() else { return };
        probe::with(|probe| {
            if if shape.is_collision { probe.settings.collisions } else { probe.settings.shapes } {
                probe.sketches.fresh.push((shape, space));
            }
        });
    }
}

/// Whether [`Mark::collision`] shapes are wanted, so that the work of finding them can be skipped.
///
/// Let nothing else depend on it, or a recording will not replay.
pub fn wants_collisions() -> bool {
    probe::with(|probe| probe.settings.collisions) == Some(true)
}

/// Says where [`Mark::ground`] is: `axes` are a cell's two sides in the current layer's world. The kit does this as it
/// draws a map. Only a frame's first call outside a surface counts, and returns true.
pub fn set_ground(group: &RenderGroup, axes: [Vec2; 2]) -> bool {
    let corners = [Vec2::ZERO, axes[0], axes[1]].map(|corner| group.to_screen(corner));
    let [Some(origin), Some(x), Some(y)] = corners else { return false };
    let ground = [origin, x - origin, y - origin];
    probe::with(|probe| probe.sketches.ground.is_none().then(|| probe.sketches.ground = Some(ground)))
        .flatten()
        .is_some()
}

/// Shapes that wait for the end of a frame, when the cameras are known.
#[derive(Default)]
pub(super) struct Sketches {
    /// Those of the call in progress.
    fresh: Vec<(Shape, Space)>,
    from_tick: Vec<(Shape, Space)>,
    /// The ground's origin and axes on the screen.
    ground: Option<[Vec2; 3]>,
}

impl Sketches {
    pub fn begin(&mut self) {
        self.fresh.clear();
        self.ground = None;
    }

    pub fn keep_for_tick(&mut self) {
        std::mem::swap(&mut self.fresh, &mut self.from_tick);
    }

    /// The frame's shapes and then the tick's, as the frame in `store` sees them.
    pub fn on_screen(&self, store: &GroupStore) -> Vec<Shape> {
        let place = |point: Vec2, space: &Space| match (space, self.ground) {
            (Space::Screen | Space::View(_), _) => point,
            (Space::Layer(number), _) => store.to_screen(*number, point),
            (Space::Ground, Some([origin, x, y])) => origin + x * point.x + y * point.y,
            (Space::Ground, None) => store.to_screen(0, point),
        };
        let placed = self.fresh.iter().chain(&self.from_tick).flat_map(|(shape, space)| {
            let outlines: Vec<Vec<Vec2>> = match space {
                Space::View(lines) => {
                    let seen = lines.iter().filter_map(|&line| store.line_to_screen(line));
                    seen.map(|[from, to]| if from == to { vec![from] } else { vec![from, to] }).collect()
                }
                _ => vec![shape.points.iter().map(|&point| place(point, space)).collect()],
            };
            outlines.into_iter().map(|points| Shape { points, label: shape.label.clone(), ..*shape })
        });
        placed.filter(|shape| shape.points.iter().all(|point| (point.x + point.y).is_finite())).collect()
    }
}
