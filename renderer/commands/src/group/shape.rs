//! Rectangles, lines, circles and polygons, in one colour.

use super::RenderGroup;
use super::brush::Brush;
use super::place::{ONE, shift};
use super::problems::{BAD_POSITION, Caller};
use super::style::{Draw, Figure, Style};
use crate::command::{Command, Detail, Edge, FULL_LIGHT, kind};
use crate::geometry::{Bounds, Rect, Vec2};
use crate::sort::{Rank, Sort, SortKey};

/// The largest radius on the screen whose squares fit 32 bits.
const MAX_RADIUS: f64 = 16_000.0;
/// The most corners of a polygon. A back end may look at every side for every pixel.
const MAX_POINTS: usize = 4_096;
/// The most sides of all the polygons in a frame.
const MAX_SIDES: usize = 1 << 22;

/// The options of the shape calls, such as [`RenderGroup::rect`]. They are set through [`Draw`].
pub struct Shape<'p> {
    form: Form<'p>,
    color: u8,
    stroke: Option<f32>,
}

enum Form<'p> {
    Rect(Rect),
    Line(Vec2, Vec2),
    Circle(Vec2, f32),
    Polygon(&'p [Vec2]),
}

impl<'a> RenderGroup<'a> {
    /// Sets the background, behind every layer. Without this it is entry 0 of the default palette.
    #[track_caller]
    pub fn clear(&mut self, color: u8) {
        let command =
            Command { bounds: self.target.area, color, level: FULL_LIGHT, opacity: 255, ..Command::default() };
        self.store.queue.select(i32::MIN, Sort::Submission);
        self.enqueue(command, &Rank::default(), false, Caller::here());
        self.store.queue.select(self.target.layer.number, self.target.layer.sort);
    }

    /// Fills `area`.
    #[track_caller]
    pub fn rect(&mut self, area: impl Into<Rect>, color: u8) -> Draw<'_, 'a, Shape<'static>> {
        Draw::new(self, Shape { form: Form::Rect(area.into()), color, stroke: None })
    }

    /// Draws a line one screen pixel wide, including the pixels at both ends.
    #[track_caller]
    pub fn line(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>, color: u8) -> Draw<'_, 'a, Shape<'static>> {
        Draw::new(self, Shape { form: Form::Line(from.into(), to.into()), color, stroke: None })
    }

    /// Fills a circle of up to 16,000 screen pixels in radius.
    #[track_caller]
    pub fn circle(&mut self, center: impl Into<Vec2>, radius: f32, color: u8) -> Draw<'_, 'a, Shape<'static>> {
        Draw::new(self, Shape { form: Form::Circle(center.into(), radius), color, stroke: None })
    }

    /// Fills a polygon of up to 4,096 points by the even-odd rule. Polygons that share a side neither overlap nor gape.
    #[track_caller]
    pub fn polygon<'p>(&mut self, points: &'p [Vec2], color: u8) -> Draw<'_, 'a, Shape<'p>> {
        Draw::new(self, Shape { form: Form::Polygon(points), color, stroke: None })
    }
}

impl Draw<'_, '_, Shape<'_>> {
    /// Draws only the border, `width` thick: inside a rectangle or circle, and centred on a polygon's sides.
    /// For a line, sets its width.
    pub fn stroke(&mut self, width: f32) -> &mut Self {
        self.figure.stroke = Some(width);
        self
    }
}

impl Figure for Shape<'_> {
    fn push(&self, group: &mut RenderGroup, style: &Style) {
        let (top, bottom) = match self.form {
            Form::Rect(area) => (area.y, area.max().y),
            Form::Line(from, to) => (from.y.min(to.y), from.y.max(to.y)),
            Form::Circle(center, radius) => (center.y - radius, center.y + radius),
            Form::Polygon([]) => return,
            Form::Polygon(points) if points.len() > MAX_POINTS => {
                return group.report(style.caller, "a polygon has at most 4096 points; split this one");
            }
            Form::Polygon(points) => {
                points.iter().fold((f32::MAX, f32::MIN), |ys, point| (ys.0.min(point.y), ys.1.max(point.y)))
            }
        };
        let Some(brush) = group.brush(style, SortKey::upright(bottom, bottom - top), 0) else { return };
        let stroke = self.stroke.map(|width| f64::from(width) * group.target.camera.zoom);
        let mut pen = Pen { group, brush, color: self.color };
        let drawn = match (&self.form, stroke) {
            (_, Some(width)) if !(0.0..=MAX_RADIUS).contains(&width) => None,
            (_, Some(0.0)) => Some(()),
            (&Form::Rect(area), _) => pen.rect(area, stroke),
            (&Form::Line(from, to), _) => pen.line(from, to, stroke.unwrap_or(1.0)),
            (&Form::Circle(center, radius), _) => pen.circle(center, radius, stroke),
            (Form::Polygon(points), None) => {
                let camera = pen.group.target.camera;
                pen.polygon(points.len(), |index| camera.exact(points[index]))
            }
            (Form::Polygon(points), Some(width)) => {
                points.iter().zip(points.iter().cycle().skip(1)).try_for_each(|(from, to)| pen.line(*from, *to, width))
            }
        };
        if drawn.is_none() {
            group.report(style.caller, BAD_POSITION);
        }
    }
}

/// Draws one shape. Its methods return nothing for bad coordinates.
struct Pen<'g, 'a> {
    group: &'g mut RenderGroup<'a>,
    brush: Brush,
    color: u8,
}

impl Pen<'_, '_> {
    /// Pushes the part of a shape within `edges`, lit as a whole within `lit`. `geometry` is given the origin.
    fn emit(&mut self, kind: u8, edges: [i32; 4], lit: [i32; 4], geometry: impl FnOnce([i32; 2]) -> [i32; 6]) {
        let Some(bounds) = self.group.clipped(edges) else { return };
        let origin = [bounds.left, bounds.top];
        let [x, y] = origin.map(i32::from);
        let corners = if self.brush.has_corners() { self.brush.corners(shift(lit, [-x, -y])) } else { [0; 4] };
        let detail = Detail { geometry: geometry([x, y]), corners, ..Detail::default() };
        let command = Command { kind, bounds, origin, color: self.color, ..self.brush.command };
        self.group.emit(&self.brush, command, (kind != kind::RECT || self.brush.has_corners()).then_some(detail));
    }

    fn rect(&mut self, area: Rect, stroke: Option<f64>) -> Option<()> {
        let camera = self.group.target.camera;
        let ([left, top], [right, bottom]) = (camera.pixel(area.min())?, camera.pixel(area.max())?);
        let whole = [left, top, right, bottom];
        let mut fill = |edges: [i32; 4]| self.emit(kind::RECT, edges, whole, |_| [0; 6]);
        match stroke.map(|width| ((width + 0.5) as i32).max(1)) {
            Some(width) if 2 * width < (right - left).min(bottom - top) => {
                fill([left, top, right, top + width]);
                fill([left, top + width, left + width, bottom - width]);
                fill([right - width, top + width, right, bottom - width]);
                fill([left, bottom - width, right, bottom]);
            }
            _ => fill(whole),
        }
        Some(())
    }

    fn circle(&mut self, center: Vec2, radius: f32, stroke: Option<f64>) -> Option<()> {
        let camera = self.group.target.camera;
        let radius = f64::from(radius) * camera.zoom;
        let [x, y] = camera.exact(center)?.map(|at| libm::floor(at * 2.0 + 0.5) as i32);
        if radius > MAX_RADIUS || radius.is_nan() {
            self.group.report(self.brush.caller, "a circle's radius is NaN or over 16000 pixels, so this is not drawn");
        } else if radius > 0.0 {
            let squared = |radius: f64| libm::ceil(4.0 * radius * radius) as i32;
            let inner = stroke.map_or(0, |width| squared((radius - width).max(0.0)));
            let reach = libm::ceil(radius * 2.0) as i32;
            let edges = [x - reach, y - reach, x + reach + 1, y + reach + 1].map(|edge| edge >> 1);
            self.emit(kind::CIRCLE, edges, edges, |[left, top]| {
                [x - 2 * left, y - 2 * top, inner, squared(radius), 0, 0]
            });
        }
        Some(())
    }

    fn line(&mut self, from: Vec2, to: Vec2, width: f64) -> Option<()> {
        let camera = self.group.target.camera;
        let (from, to) = (camera.pixel(from)?, camera.pixel(to)?);
        let [dx, dy] = [0, 1].map(|axis| f64::from(to[axis] - from[axis]));
        if width >= 1.5 {
            // A box around the centres of the end pixels, with square caps so that lines join.
            let length = (dx * dx + dy * dy).sqrt();
            let [x, y] =
                if length > 0.0 { [dx, dy].map(|part| part / length * width / 2.0) } else { [width / 2.0, 0.0] };
            let corners = [(from, y - x, -x - y), (to, x + y, y - x), (to, x - y, x + y), (from, -x - y, x - y)];
            return self.polygon(4, |index| {
                let (end, x, y) = corners[index];
                Some([f64::from(end[0]) + 0.5 + x, f64::from(end[1]) + 0.5 + y])
            });
        }
        // One pixel for each step along the longer axis: those within half a step of the true line.
        const STEP: f64 = 32_768.0;
        let longer = if dx.abs() >= dy.abs() { dx } else { dy };
        let [a, b] = if longer == 0.0 { [0.0; 2] } else { [dy, -dx].map(|part| part / longer * STEP) };
        let edges = [from[0].min(to[0]), from[1].min(to[1]), from[0].max(to[0]) + 1, from[1].max(to[1]) + 1];
        self.emit(kind::LINE, edges, edges, |[x, y]| {
            let c = a * f64::from(x - from[0]) + b * f64::from(y - from[1]) + STEP / 2.0;
            [a, b, c, STEP, 0.0, 0.0].map(|term| libm::floor(term + 0.5) as i32)
        });
        Some(())
    }

    fn polygon(&mut self, count: usize, point: impl Fn(usize) -> Option<[f64; 2]>) -> Option<()> {
        let mut edges = [i32::MAX, i32::MAX, i32::MIN, i32::MIN];
        for index in 0..count {
            let [x, y] = point(index)?.map(first_center_from);
            edges = [edges[0].min(x - 1), edges[1].min(y), edges[2].max(x + 1), edges[3].max(y)];
        }
        if self.group.clipped(edges).is_none() {
            return Some(());
        }
        if self.group.frame.commands >= super::MAX_COMMANDS {
            self.group.report_limit(self.brush.caller);
        } else if self.group.store.buffer.edges.len() + count > MAX_SIDES {
            self.group.report(self.brush.caller, "a frame's polygons have at most 4194304 sides in all; draw fewer");
        } else {
            let sides = &mut self.group.store.buffer.edges;
            let first = sides.len();
            for index in 0..count {
                add_side(sides, self.group.target.area, point(index)?, point((index + 1) % count)?);
            }
            let count = sides.len() - first;
            self.emit(kind::POLYGON, edges, edges, |_| [first as i32, count as i32, 0, 0, 0, 0]);
        }
        Some(())
    }
}

/// The first pixel whose centre is at or past `at`.
fn first_center_from(at: f64) -> i32 {
    libm::ceil(at - 0.5) as i32
}

/// Adds the side between two points. Only its stretch over the `screen` is kept sloping, so that it fits fixed point.
fn add_side(sides: &mut Vec<Edge>, screen: Bounds, a: [f64; 2], b: [f64; 2]) {
    let (upper, lower) = if a[1] <= b[1] { (a, b) } else { (b, a) };
    let (top, bottom) = (first_center_from(upper[1]).max(0), first_center_from(lower[1]).min(screen.bottom.into()));
    if top >= bottom {
        return;
    }
    let slope = (lower[0] - upper[0]) / (lower[1] - upper[1]);
    let limits = [-1.0, f64::from(screen.right) + 1.0];
    let x_at = |row: i32| (upper[0] + slope * (f64::from(row) + 0.5 - upper[1])).clamp(limits[0], limits[1]);
    let crossings =
        limits.map(|x| if slope == 0.0 { top } else { first_center_from(upper[1] + (x - upper[0]) / slope) });
    let [enters, leaves] =
        [crossings[0].min(crossings[1]), crossings[0].max(crossings[1])].map(|row| row.clamp(top, bottom));
    for (top, bottom) in [(top, enters), (enters, leaves), (leaves, bottom)].into_iter().filter(|rows| rows.0 < rows.1)
    {
        let slope = (x_at(bottom - 1) - x_at(top)) / f64::from((bottom - 1 - top).max(1));
        let x = libm::ceil((x_at(top) + 0.5) * ONE) as i32 - 1;
        sides.push(Edge { top, bottom, x, slope: libm::floor(slope * ONE) as i32 });
    }
}
