//! Sprites, and all that can be done to one.

use super::RenderGroup;
use super::brush::Brush;
use super::camera::round;
use super::place::{Piece, Placement, grow, shift};
use super::problems::{BAD_POSITION, Caller};
use super::style::{Draw, Figure, Style};
use super::surface::Surface;
use crate::art::Sheet;
use crate::command::{Command, flag};
use crate::geometry::{Rect, Vec2};
use crate::handle::Name;
use crate::sort::SortKey;

const WHITE: u32 = 0xff_ffff;

/// The options of [`RenderGroup::sprite`] and [`RenderGroup::draw_surface`]. They are set through [`Draw`].
pub struct Sprite {
    source: Source,
    position: Vec2,
    frame: u32,
    direction: u32,
    scale: Vec2,
    angle: f32,
    anchor: Option<Vec2>,
    part: Option<Rect>,
    flags: u8,
    color: u8,
    outline: u8,
    remap: u16,
    tint: u32,
    occludes: bool,
}

pub(super) enum Source {
    Sheet(Sheet),
    Surface(Surface),
    Missing,
}

impl<'a> RenderGroup<'a> {
    /// Draws the sprite called `name` with its anchor at `position`.
    ///
    /// An unknown name draws a chequered placeholder, and is reported with the nearest name that exists.
    #[track_caller]
    pub fn sprite<'n>(&mut self, name: impl Into<Name<'n>>, position: impl Into<Vec2>) -> Draw<'_, 'a, Sprite> {
        let source = self.find_sheet(name.into(), Caller::here()).map_or(Source::Missing, Source::Sheet);
        Draw::new(self, Sprite::new(source, position.into()))
    }
}

impl Draw<'_, '_, Sprite> {
    /// Which frame of its animation to show. The number wraps around.
    pub fn frame(&mut self, frame: u32) -> &mut Self {
        self.figure.frame = frame;
        self
    }

    /// Which of its directions to show. The number wraps around.
    pub fn direction(&mut self, direction: u32) -> &mut Self {
        self.figure.direction = direction;
        self
    }

    /// Mirrors it left to right about its anchor, or in place if the anchor is on its left or right edge.
    pub fn flip_x(&mut self, is_flipped: bool) -> &mut Self {
        self.flag(flag::FLIP_X, is_flipped)
    }

    /// Mirrors it top to bottom about its anchor, or in place if the anchor is on its top or bottom edge.
    pub fn flip_y(&mut self, is_flipped: bool) -> &mut Self {
        self.flag(flag::FLIP_Y, is_flipped)
    }

    /// Scales it about its anchor, by 1/1024 to 1024.
    pub fn scale(&mut self, scale: f32) -> &mut Self {
        self.stretch(Vec2::new(scale, scale))
    }

    /// Scales each axis on its own.
    pub fn stretch(&mut self, scale: impl Into<Vec2>) -> &mut Self {
        self.figure.scale = scale.into();
        self
    }

    /// Turns it clockwise about its anchor, in radians.
    pub fn rotate(&mut self, angle: f32) -> &mut Self {
        self.figure.angle = angle;
        self
    }

    /// Uses another anchor, measured from the top left of the frame or of its [`part`](Self::part).
    pub fn anchor(&mut self, anchor: impl Into<Vec2>) -> &mut Self {
        self.figure.anchor = Some(anchor.into());
        self
    }

    /// Draws only `part` of the frame, with the part's top left where the frame's would be.
    pub fn part(&mut self, part: impl Into<Rect>) -> &mut Self {
        self.figure.part = Some(part.into());
        self
    }

    /// Replaces indices, each pair being an old one and a new one: for team colours.
    pub fn remap(&mut self, pairs: &[(u8, u8)]) -> &mut Self {
        self.figure.remap = self.group.remap_number(pairs, self.style.caller);
        self
    }

    /// Multiplies its colours by `0xRRGGBB`. Each tint of a palette counts as one more palette in the frame.
    pub fn tint(&mut self, color: u32) -> &mut Self {
        self.figure.tint = color & WHITE;
        self
    }

    /// Draws its silhouette in one colour.
    pub fn flash(&mut self, color: u8) -> &mut Self {
        self.figure.color = color;
        self.flag(flag::SOLID, true)
    }

    /// Draws a line one pixel wide around it.
    pub fn outline(&mut self, color: u8) -> &mut Self {
        self.figure.outline = color;
        self.flag(flag::OUTLINE, true)
    }

    /// Makes this surface hide what is pushed later with a lesser [`depth`](Self::depth). It must be drawn whole,
    /// without flips, scale, rotation or zoom.
    pub fn occludes(&mut self) -> &mut Self {
        self.figure.occludes = true;
        self
    }

    fn flag(&mut self, flag: u8, is_set: bool) -> &mut Self {
        self.figure.flags = self.figure.flags & !flag | if is_set { flag } else { 0 };
        self
    }
}

/// How a sprite's options rearrange its frame around the anchor.
struct Layout {
    shift: [i32; 2],
    /// The edges of the frame or part, once shifted.
    cell: [i32; 4],
    /// How far outside those an outline may show.
    margin: i32,
    flips: [bool; 2],
}

impl Layout {
    #[inline]
    fn piece(&self, image: [i32; 4]) -> Piece {
        let flipped = |mut edges: [i32; 4]| {
            for axis in (0..2).filter(|&axis| self.flips[axis]) {
                let (start, end) = (self.cell[axis], self.cell[axis + 2]);
                let mirror = if start == 0 || end == 0 { start + end } else { 0 };
                (edges[axis], edges[axis + 2]) = (mirror - edges[axis + 2], mirror - edges[axis]);
            }
            edges
        };
        let cell = flipped(self.cell);
        Piece { edges: flipped(shift(image, self.shift)), window: grow(cell, self.margin), cell }
    }
}

impl Sprite {
    #[inline]
    pub(super) fn new(source: Source, position: Vec2) -> Self {
        Self {
            source,
            position,
            frame: 0,
            direction: 0,
            scale: Vec2::ONE,
            angle: 0.0,
            anchor: None,
            part: None,
            flags: 0,
            color: 0,
            outline: 0,
            remap: 0,
            tint: WHITE,
            occludes: false,
        }
    }

    #[inline]
    fn is_plain(&self) -> bool {
        let is_as_drawn = self.anchor.is_none() && self.part.is_none() && self.tint == WHITE;
        is_as_drawn && self.flags == 0 && self.scale == Vec2::ONE && self.angle == 0.0 && !self.occludes
    }

    #[inline]
    fn layout(&self, cell: [i32; 4]) -> Option<Layout> {
        let whole = |point: Vec2| Some([round(point.x.into())?, round(point.y.into())?]);
        let corner = match self.anchor {
            Some(anchor) => whole(-anchor)?,
            None => [cell[0], cell[1]],
        };
        let (start, end) = match self.part {
            Some(part) => (whole(part.min())?, whole(part.max())?),
            None => ([0, 0], [cell[2] - cell[0], cell[3] - cell[1]]),
        };
        Some(Layout {
            shift: [0, 1].map(|axis| corner[axis] - cell[axis] - start[axis]),
            cell: shift([0, 0, end[0] - start[0], end[1] - start[1]], corner),
            margin: self.part.is_none().into(),
            flips: [flag::FLIP_X, flag::FLIP_Y].map(|flip| self.flags & flip != 0),
        })
    }

    /// Works out all that the pieces of a sprite with this `cell` and default `palette` share.
    #[inline]
    fn prepare(
        &self,
        group: &mut RenderGroup,
        style: &Style,
        cell: [i32; 4],
        palette: u32,
    ) -> Option<(Brush, Command, Placement, Layout)> {
        let Some(layout) = self.layout(cell) else {
            group.report(style.caller, BAD_POSITION);
            return None;
        };
        // `min` also drops a NaN, which `placement` has better words for.
        let top = -layout.cell[1] as f32 * self.scale.y.abs().min(1024.0);
        let brush = group.brush(style, SortKey::upright(self.position.y, top), palette)?;
        let placement = group.placement(&brush, self.position, self.scale, self.angle)?;
        let flags = brush.command.flags | self.flags;
        let mut command =
            Command { flags, color: self.color, outline: self.outline, remap: self.remap, ..brush.command };
        if self.tint != WHITE {
            command.palette = group.tinted_slot(command.palette, self.tint, style.caller);
        }
        Some((brush, command, placement, layout))
    }

    fn push_frame(&self, group: &mut RenderGroup, style: &Style, sheet: &Sheet) -> Option<()> {
        if group.target.is_inspected {
            group.note_sprite(sheet, self.direction, self.frame);
        }
        let frame = group.art.frame(sheet, self.direction, self.frame)?;
        let (image, cell) = group.frame_edges(frame);
        if self.is_plain() && group.target.camera.zoom == 1.0 {
            // Most sprites come this way. Without a layout or a warp to carry, they cost much less.
            let brush = group.brush(style, SortKey::upright(self.position.y, -cell[1] as f32), sheet.palette)?;
            let placement = Placement::Straight(group.anchor_pixel(&brush, self.position)?);
            let command = Command { remap: self.remap, ..brush.command };
            return group.place(&brush, command, &placement, &Piece::whole(image, cell), |_| frame.drawn_image());
        }
        let (brush, command, placement, layout) = self.prepare(group, style, cell, sheet.palette)?;
        if self.occludes {
            group.report(style.caller, "only a surface can occlude; draw this sprite into one");
        }
        group.place(&brush, command, &placement, &layout.piece(image), |_| frame.drawn_image())
    }

    fn push_surface(&self, group: &mut RenderGroup, style: &Style, surface: Surface) -> Option<()> {
        let (cell, palette) = group.surface_facts(surface, style.caller)?;
        let (brush, command, placement, layout) = self.prepare(group, style, cell, palette)?;
        if self.occludes {
            match placement {
                Placement::Straight(anchor) if layout.flips == [false; 2] && self.part.is_none() => {
                    group.occlude_with(surface, [anchor[0] + layout.shift[0], anchor[1] + layout.shift[1]]);
                }
                _ => group.report(
                    style.caller,
                    "a surface occludes only when whole and not flipped, scaled, turned or zoomed",
                ),
            }
        }
        // An outline would show the joints between pieces, so it needs the surface in one.
        let is_whole = command.has(flag::OUTLINE);
        for number in 0.. {
            let (id, edges) = group.surface_piece(surface, number, is_whole)?;
            group.place(&brush, command, &placement, &layout.piece(edges), |group| group.picture(id));
        }
        None
    }
}

impl Figure for Sprite {
    fn push(&self, group: &mut RenderGroup, style: &Style) {
        match &self.source {
            Source::Sheet(sheet) => self.push_frame(group, style, sheet),
            Source::Surface(surface) => self.push_surface(group, style, *surface),
            Source::Missing => group.placeholder(style, self.position),
        };
    }
}
